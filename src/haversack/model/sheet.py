"""A sheet: one rule set and the characters that use it."""

from copy import replace
from typing import Annotated, Literal

from pydantic import Field

from haversack.core.errors import HaversackError
from haversack.core.limits import MAX_CHARACTERS
from haversack.model.base import FrozenModel
from haversack.model.character import Character
from haversack.model.rules.rule_set import RuleSet

FORMAT_VERSION = 2


class CharacterNotFoundError(HaversackError):
    character_id: int


class Sheet(FrozenModel):
    format: Literal[2]
    characters: Annotated[tuple[Character, ...], Field(min_length=1, max_length=MAX_CHARACTERS, fail_fast=True)]
    rules: RuleSet

    @property
    def carriers(self) -> list[Character]:
        """The characters that carry a load."""
        return [character for character in self.characters if character.capabilities.carries_load]

    def get_character(self, character_id: int) -> Character:
        for character in self.characters:
            if character.id == character_id:
                return character
        raise CharacterNotFoundError(character_id)

    def replace_character(self, character: Character) -> Sheet:
        return replace(self, characters=tuple(character if c.id == character.id else c for c in self.characters))

    def extract_character(self, character_id: int) -> Sheet:
        """Return a sheet with the same rules and only that character."""
        return replace(self, characters=(self.get_character(character_id),))


def create_sheet(rules: RuleSet) -> Sheet:
    return Sheet.parse_data({"format": FORMAT_VERSION, "rules": rules, "characters": [{"id": 1}]})
