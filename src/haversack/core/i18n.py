"""Message translation. Placeholders are named, as in `_("Saved {name}.", name=path.name)`."""

import gettext
from pathlib import Path

_translations = gettext.NullTranslations()


def load_translations(locale_directory: Path) -> None:
    """Select the catalog of the language in LANGUAGE, LC_ALL, LC_MESSAGES or LANG. The fallback is English."""
    set_translations(gettext.translation("haversack", locale_directory, fallback=True))


def set_translations(translations: gettext.NullTranslations) -> None:
    global _translations
    _translations = translations


def _(message: str, /, **values: object) -> str:
    translated = _translations.gettext(message)
    return translated.format_map(values) if values else translated


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate with plural forms. `count` is also available as the placeholder `{count}`."""
    return _translations.ngettext(singular, plural, count).format_map({"count": count, **values})


def N_(message: str) -> str:
    """Mark `message` for extraction only. Pass the result to `_` when it is displayed."""
    return message
