"""Messages for errors in files."""

import errno

from haversack.core import file_errors as errors
from haversack.core import limits
from haversack.core.file_errors import FileOperation
from haversack.core.i18n import N_, _
from haversack.presentation.registry import error_formatters
from haversack.presentation.text import quote_value

_register = error_formatters.register

_FAILURES = {
    FileOperation.OPEN: N_("Cannot open {name}"),
    FileOperation.CREATE: N_("Cannot make {name}"),
    FileOperation.SAVE: N_("Cannot save {name}"),
    FileOperation.IMPORT: N_("Cannot import {name}"),
    FileOperation.EXPORT: N_("Cannot export {name}"),
    FileOperation.PASTE: N_("Cannot paste {name}"),
    FileOperation.READ_IMAGE: N_("Cannot use {name}"),
    FileOperation.READ_RULES: N_("Cannot use the rules in {name}"),
    FileOperation.SAVE_RULES: N_("Cannot keep the rules as {name}"),
    FileOperation.READ_CATALOGUE: N_("Cannot read your catalogue, {name}"),
    FileOperation.SAVE_CATALOGUE: N_("Cannot save your catalogue, {name}"),
    FileOperation.SAVE_RECOVERY: N_("Cannot keep a recovery copy in {name}"),
}
_SYSTEM_CAUSES = {
    errno.ENOENT: N_("there is no such file"),
    errno.ENOSPC: N_("the disk is full"),
    errno.EDQUOT: N_("the disk quota is used up"),
    errno.EACCES: N_("it or its folder is read-only, or belongs to someone else"),
    errno.EROFS: N_("the disk is read-only"),
    errno.EISDIR: N_("that is a folder"),
}


def _quote_character_name(name: object) -> str:
    return quote_value(name or _("Unnamed"))


def _format_operation_error(error: errors.FileOperationError) -> str:
    failure, cause = _(_FAILURES[error.operation], name=error.name), error.cause
    if not isinstance(cause, OSError):
        return _("{failure}. {reason}", failure=failure, reason=error_formatters.format_value(cause))
    if error.missing_directory:
        reason = _("the folder {directory} is missing", directory=error.missing_directory)
    elif cause.errno in _SYSTEM_CAUSES:
        reason = _(_SYSTEM_CAUSES[cause.errno])
    else:
        reason = (cause.strerror or str(cause)).lower()
    return _("{failure}: {reason}.", failure=failure, reason=reason)


_MAX_MEGABYTES = limits.MAX_FILE_BYTES // 10**6

_register(errors.FileOperationError, _format_operation_error)
_register(errors.FileTooLargeError, lambda e: _("It is larger than the limit of {size} MB.", size=_MAX_MEGABYTES))
_register(
    errors.SheetTooLargeError,
    lambda e: _("The sheet would be larger than the limit of {size} MB.", size=_MAX_MEGABYTES),
)
_register(
    errors.RuleFileTooLargeError,
    lambda e: _("A rule file can be at most {size} kB.", size=limits.MAX_RULE_FILE_BYTES // 1000),
)
_register(errors.FileAlreadyExistsError, lambda e: _("It already exists. Add --force to replace it."))
_register(errors.NotRegularFileError, lambda e: _("That is a folder or a device, not a file."))
_register(errors.ReadOnlyFileError, lambda e: _("It is read-only."))
_register(errors.FileLockedError, lambda e: _("{name} is already open in another window.", name=e.path.name))
_register(errors.ExternalChangeError, lambda e: _("{name} was changed outside this window.", name=e.path.name))
_register(errors.EmptyFileError, lambda e: _("It is empty."))
_register(
    errors.EncodingError,
    lambda e: _("It is not UTF-8 text. If it is text, save it again as UTF-8 (in a spreadsheet: “CSV UTF-8”)."),
)
_register(errors.TooManyJsonValuesError, lambda e: _("It holds more than any sheet can."))
_register(
    errors.DuplicateJsonKeyError,
    lambda e: _("The key {key} stands twice in one place, so one value would be lost.", key=quote_value(e.key)),
)
_register(errors.TruncatedJsonError, lambda e: _("It is cut short."))
_register(
    errors.JsonSyntaxError,
    lambda e: _("It is damaged at line {line}, column {column}: that is not JSON.", line=e.line, column=e.column),
)
_register(errors.JsonNestingError, lambda e: _("It is nested too deeply."))
_register(errors.JsonNumberError, lambda e: _("It holds a number that is far too large."))
_register(errors.TomlSyntaxError, lambda e: _("It is not TOML: {detail}.", detail=e.detail[:120]))
_register(
    errors.NotASheetError,
    lambda e: _("It is not a Haversack sheet. Gear from elsewhere comes in by File > Import, or `new --from`."),
)
_register(
    errors.NewerFormatError,
    lambda e: _("It is from a newer Haversack (format {version}). Update to open it.", version=quote_value(e.version)),
)
_register(
    errors.CharacterCountError,
    lambda e: _("It has {count:,} characters, and the limit is {limit}.", count=e.count, limit=limits.MAX_CHARACTERS),
)
_register(
    errors.EntryCountError,
    lambda e: _(
        "Character {name} has {count:,} entries, and the limit is {limit:,}.",
        name=_quote_character_name(e.character_name),
        count=e.count,
        limit=limits.MAX_ENTRIES,
    ),
)
_register(
    errors.InvalidPortraitError,
    lambda e: _(
        "Character {name}: portrait must be a PNG of at most {side} pixels, in base64.",
        name=_quote_character_name(e.character_name),
        side=limits.MAX_PORTRAIT_SIDE,
    ),
)
_register(
    errors.UnknownRuleSetError,
    lambda e: _(
        "There are no rules called {name}. Choose {ids}, or a .toml file.",
        name=quote_value(e.name),
        ids=", ".join(e.known_ids),
    ),
)
_register(
    errors.ImageTooLargeError,
    lambda e: _("It has more than the limit of {count} million pixels.", count=limits.MAX_IMAGE_PIXELS // 10**6),
)
_register(errors.UnreadableImageError, lambda e: _("It is not a picture that can be read. Use PNG or JPEG."))
