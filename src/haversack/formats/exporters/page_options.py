"""Options of the paged formats."""

from enum import Enum, StrEnum, auto

lazy from haversack.engine.stats.report import CharacterReport


class Paper(StrEnum):
    """The values are those of `--paper` and of the stored setting."""

    A4 = auto()
    LETTER = auto()


class PageContent(Enum):
    FULL = auto()
    THRESHOLDS = auto()
    BLANK = auto()

    @property
    def shows_character(self) -> bool:
        """Whether the name, attributes and thresholds are printed."""
        return self is not PageContent.BLANK

    @property
    def shows_inventory(self) -> bool:
        """Whether the entries, and the values that change during play, are printed."""
        return self is PageContent.FULL


class SheetParts(Enum):
    """Whether the character is written as well as the gear."""

    AUTOMATIC = auto()  # if the player has filled in the character
    GEAR_ONLY = auto()
    ALL = auto()  # also for a person who has no character data, as on a blank sheet

    def includes_character(self, report: CharacterReport) -> bool:
        if self is SheetParts.ALL and report.rules.has_character_page and report.character.capabilities.is_person:
            return True
        return self is not SheetParts.GEAR_ONLY and report.has_character_data
