"""Saving, and the prompts for unsaved and conflicting changes."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QWidget

from haversack.core.errors import HaversackError
from haversack.core.file_errors import ExternalChangeError
from haversack.core.i18n import N_, _
from haversack.document.file_binding import FileBinding
from haversack.presentation.errors import format_error
from haversack.presentation.text import truncate_text
from haversack.storage.sheet_file import SHEET_SUFFIX, serialise_sheet
from haversack.ui.common.notifier import Banner, Notifier, Suggestion
from haversack.ui.common.progress import run_with_progress
from haversack.ui.common.prompts import ask_choice, ask_confirmation, ask_save_path
from haversack.ui.common.settings import add_recent_file


class ConflictChoice(Enum):
    KEEP_BOTH = auto()
    RELOAD = auto()
    OVERWRITE = auto()


_CHOICE_TEXTS = {
    ConflictChoice.KEEP_BOTH: N_("Keep both"),
    ConflictChoice.RELOAD: N_("Load theirs"),
    ConflictChoice.OVERWRITE: N_("Replace with mine"),
}


@dataclass(eq=False)
class SaveController:
    """The methods that save return whether the window's changes are saved, or discarded by the user."""

    parent: QWidget
    binding: FileBinding
    notifier: Notifier

    @property
    def document_name(self) -> str:
        path, first_name = self.binding.path, self.binding.document.sheet.characters[0].name
        return path.name if path else truncate_text(first_name or _("Untitled"))

    def confirm_close(self) -> bool:
        if not self.binding.document.is_modified:
            return True
        question = _("Save the changes to {name}?", name=self.document_name)
        should_save = ask_choice(self.parent, _("Unsaved changes"), question, {True: _("Save"), False: _("Discard")})
        return should_save is not None and (not should_save or self.save_sheet())

    def save_sheet(self) -> bool:
        return self._save_to(self.binding.path) if self.binding.path else self.save_sheet_as()

    def save_sheet_as(self) -> bool:
        stem = self.binding.path.stem if self.binding.path else self.binding.document.sheet.characters[0].name
        path = ask_save_path(self.parent, _("Save as"), stem, _("Haversack sheet"), SHEET_SUFFIX)
        return path is not None and self._save_to(path)

    def offer_conflict_choices(self) -> None:
        """Use a banner, because the user may be typing."""
        suggestions = (
            Suggestion(_(text), partial(self._apply_choice, choice)) for choice, text in _CHOICE_TEXTS.items()
        )
        self.notifier.show_banner(Banner(ConflictChoice, self._describe_conflict(), tuple(suggestions)))

    def withdraw_conflict_choices(self) -> None:
        self.notifier.dismiss_banner(ConflictChoice)

    def _resolve_conflict(self) -> bool:
        choices = {choice: _(text) for choice, text in _CHOICE_TEXTS.items()}
        return self._apply_choice(
            ask_choice(self.parent, _("Changed outside"), self._describe_conflict(), choices, _("Not now"))
        )

    def _describe_conflict(self) -> str:
        assert self.binding.path
        return _(
            "{file} was changed outside this window, and you have changes too. Keep both saves yours as {copy}.",
            file=self.binding.path.name,
            copy=_find_copy_path(self.binding.path).name,
        )

    def _apply_choice(self, choice: ConflictChoice | None) -> bool:
        path = self.binding.path
        assert path
        match choice:
            case ConflictChoice.KEEP_BOTH:
                return self._save_to(_find_copy_path(path))
            case ConflictChoice.OVERWRITE:
                self.binding.allow_overwrite()
                return self._save_to(path)
            case ConflictChoice.RELOAD:
                self.binding.reload_file()
        return False

    def _save_to(self, path: Path) -> bool:
        sheet = self.binding.document.sheet
        data = run_with_progress(self.parent, _("Saving…"), partial(serialise_sheet, sheet))
        try:
            self.binding.save_sheet(path, data if sheet is self.binding.document.sheet else None)
        except ExternalChangeError:
            return self._resolve_conflict()
        except HaversackError as error:
            text = _(
                "{reason}\n\nYour sheet is still here, and any older file is as it was.", reason=format_error(error)
            )
            return ask_confirmation(self.parent, _("Not saved"), text, _("Save As…")) and self.save_sheet_as()
        add_recent_file(path.absolute())
        self.notifier.show_message(_("Saved {file}.", file=path.name))
        return True


def _find_copy_path(path: Path) -> Path:
    stems = (
        _("{name} (my copy {number})", name=path.stem, number=number)
        if number > 1
        else _("{name} (my copy)", name=path.stem)
        for number in count(1)
    )
    return next(candidate for candidate in map(path.with_stem, stems) if not candidate.exists())
