"""Dialogs of read-only text."""

from collections.abc import Mapping, Sequence
from html import escape

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QWidget

from haversack.core.i18n import _
from haversack.ui.common.widgets import create_column


def _show_html(parent: QWidget, title: str, html: str) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    browser = QTextBrowser(openLinks=False)
    browser.setAccessibleName(title)
    browser.document().setDocumentMargin(14)
    browser.setHtml(html)
    buttons = QDialogButtonBox()
    buttons.addButton(_("Close"), QDialogButtonBox.ButtonRole.RejectRole)
    buttons.rejected.connect(dialog.reject)
    layout = create_column(browser, buttons, spacing=10)
    layout.setContentsMargins(12, 12, 12, 12)
    dialog.setLayout(layout)
    dialog.resize(660, 580)
    dialog.exec()
    dialog.deleteLater()


def _format_paragraphs(paragraphs: Sequence[str]) -> str:
    return "".join(f'<p style="margin: 4px 0">{escape(paragraph)}</p>' for paragraph in paragraphs)


def show_paragraphs(parent: QWidget, title: str, paragraphs: Sequence[str]) -> None:
    _show_html(parent, title, _format_paragraphs(paragraphs))


def show_preformatted(parent: QWidget, title: str, introduction: str, text: str) -> None:
    _show_html(parent, title, f'{_format_paragraphs([introduction])}<pre style="font-size: 11px">{escape(text)}</pre>')


def show_sections(parent: QWidget, title: str, sections: Mapping[str, Sequence[str]]) -> None:
    body = "".join(f"<h3>{escape(heading)}</h3>{_format_paragraphs(texts)}" for heading, texts in sections.items())
    _show_html(parent, title, f"<h2>{escape(title)}</h2>{body}")


def show_tables(parent: QWidget, title: str, tables: Mapping[str, Sequence[tuple[str, str]]]) -> None:
    def format_rows(rows: Sequence[tuple[str, str]]) -> str:
        return "".join(f'<tr><td width="340">{escape(k)}</td><td><b>{escape(v)}</b></td></tr>' for k, v in rows)

    sections = (f"<h3>{escape(heading)}</h3><table>{format_rows(rows)}</table>" for heading, rows in tables.items())
    _show_html(parent, title, "".join(sections))
