"""Handlers of the export and print actions."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from haversack.core.i18n import _
from haversack.document.file_binding import FileBinding
from haversack.engine.stats.report import build_reports
from haversack.formats.exporters.base import Exporter, ExportRequest
from haversack.formats.exporters.page_options import PageContent, SheetParts
from haversack.formats.exporters.registry import EXPORTERS
from haversack.model.sheet import Sheet
from haversack.presentation.names import format_character_name
from haversack.presentation.text import truncate_text
from haversack.ui.actions.ids import ActionId
from haversack.ui.actions.manager import ActionManager
from haversack.ui.common.notifier import Notifier
from haversack.ui.common.progress import run_with_progress
from haversack.ui.common.prompts import ask_choice, ask_confirmation, ask_save_path
from haversack.ui.common.selection import SelectionState
lazy from haversack.formats.exporters.export import render_export, write_export
lazy from haversack.printing.renderer import QtPageRenderer
lazy from haversack.ui.features.files import printer


class _Scope(NamedTuple):
    sheet: Sheet
    parts: SheetParts = SheetParts.AUTOMATIC


@dataclass
class ExportActions:
    parent: QWidget
    binding: FileBinding
    selection: SelectionState
    notifier: Notifier

    def bind_actions(self, actions: ActionManager) -> None:
        actions.bind_action(ActionId.EXPORT, self._export_sheet)
        actions.bind_action(ActionId.EXPORT_BLANK, self._export_blank, lambda: self.selection.report.carries_load)
        actions.bind_action(ActionId.PAGE_SETUP, lambda: printer.run_page_setup(self.parent))
        actions.bind_action(ActionId.PRINT_PREVIEW, self._preview_print)
        actions.bind_action(ActionId.PRINT, self._print_sheet)

    def _ask_scope(self, *, is_paged: bool = True) -> _Scope | None:
        """Ask for the members and, if `is_paged` and there is a front page, the parts. Return None if cancelled."""
        sheet, character = self.binding.document.sheet, self.selection.character
        front_ids = [r.character.id for r in build_reports(sheet) if r.has_character_data] if is_paged else []
        if len(sheet.characters) == 1:
            if not front_ids:
                return _Scope(sheet)
            labels = {SheetParts.AUTOMATIC: _("Character and gear"), SheetParts.GEAR_ONLY: _("Gear alone")}
            question = _("The character on the front and the gear on the back, or the gear alone?")
            parts = ask_choice(self.parent, _("Which pages?"), question, labels)
            return _Scope(sheet, parts) if parts else None
        name = truncate_text(format_character_name(character), 24)
        choices = {
            (True, SheetParts.AUTOMATIC): _("Everybody"),
            (False, SheetParts.AUTOMATIC): _("Only {name}", name=name),
        }
        if front_ids:
            choices[True, SheetParts.GEAR_ONLY] = _("All gear alone")
        if character.id in front_ids:
            choices[False, SheetParts.GEAR_ONLY] = _("{name}'s gear alone", name=name)
        if not (choice := ask_choice(self.parent, _("Whose sheet?"), _("The whole party, or one member?"), choices)):
            return None
        is_whole_party, parts = choice
        return _Scope(sheet if is_whole_party else sheet.extract_character(character.id), parts)

    def _export_sheet(self, exporter: Exporter) -> None:
        if not (scope := self._ask_scope(is_paged=exporter.supports_blank)):
            return
        stem = _("Party") if len(scope.sheet.characters) > 1 else format_character_name(self.selection.character)
        if self.binding.path and scope.sheet is self.binding.document.sheet:
            stem = self.binding.path.stem
        self._write_export(scope, exporter, PageContent.FULL, stem)

    def _export_blank(self) -> None:
        sheet = self.binding.document.sheet.extract_character(self.selection.character_id)
        question = _("A sheet for {rules} with no gear on it, as a PDF.", rules=sheet.rules.name)
        choices = {
            (PageContent.THRESHOLDS, SheetParts.ALL): _("With this character's thresholds"),
            (PageContent.BLANK, SheetParts.ALL): _("Wholly blank"),
        }
        if SheetParts.ALL.includes_character(self.selection.report):
            choices[PageContent.THRESHOLDS, SheetParts.GEAR_ONLY] = _("Gear alone, with thresholds")
            choices[PageContent.BLANK, SheetParts.GEAR_ONLY] = _("Gear alone, blank")
        if choice := ask_choice(self.parent, _("Blank sheet"), question, choices):
            content, parts = choice
            self._write_export(_Scope(sheet, parts), EXPORTERS[0], content, _("{rules} blank", rules=sheet.rules.name))

    def _write_export(self, scope: _Scope, exporter: Exporter, content: PageContent, default_stem: str) -> None:
        suffixes = (other.suffix for other in EXPORTERS)
        if path := ask_save_path(self.parent, _("Export"), default_stem, _(exporter.name), exporter.suffix, suffixes):
            request = ExportRequest(
                [scope.sheet], printer.get_paper(), content, scope.parts, page_renderer=QtPageRenderer()
            )
            write_export(path, run_with_progress(self.parent, _("Exporting…"), partial(render_export, request, path)))
            self.notifier.show_message(_("Exported {file}.", file=path.name))

    def _print_sheet(self) -> None:
        if not printer.has_printer():
            text = _("No printer is set up on this computer. A PDF can be printed elsewhere.")
            if ask_confirmation(self.parent, _("No printer"), text, _("Export a PDF…")):
                self._export_sheet(EXPORTERS[0])
        elif (scope := self._ask_scope()) and printer.run_print_dialog(self.parent, scope.sheet, scope.parts):
            self.notifier.show_message(_("Sent to the printer."))

    def _preview_print(self) -> None:
        if scope := self._ask_scope():
            printer.run_print_preview(self.parent, scope.sheet, scope.parts, self.notifier)
