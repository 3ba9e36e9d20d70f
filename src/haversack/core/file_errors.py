"""Errors in reading, parsing and writing files."""

from enum import Enum, auto
from pathlib import Path

from haversack.core.errors import HaversackError


class FileOperation(Enum):
    OPEN = auto()
    CREATE = auto()
    SAVE = auto()
    IMPORT = auto()
    EXPORT = auto()
    PASTE = auto()
    READ_IMAGE = auto()
    READ_RULES = auto()
    SAVE_RULES = auto()
    READ_CATALOGUE = auto()
    SAVE_CATALOGUE = auto()
    SAVE_RECOVERY = auto()


class FileOperationError(HaversackError):
    """`operation` failed on the file that is displayed as `name`."""

    operation: FileOperation
    name: str
    cause: HaversackError | OSError
    missing_directory: Path | None = None


class FileTooLargeError(HaversackError): ...


class SheetTooLargeError(HaversackError): ...


class RuleFileTooLargeError(HaversackError): ...


class FileAlreadyExistsError(HaversackError): ...


class NotRegularFileError(HaversackError): ...


class ReadOnlyFileError(HaversackError): ...


class FileLockedError(HaversackError):
    path: Path


class ExternalChangeError(HaversackError):
    path: Path


class EmptyFileError(HaversackError): ...


class EncodingError(HaversackError): ...


class TooManyJsonValuesError(HaversackError): ...


class DuplicateJsonKeyError(HaversackError):
    key: str


class TruncatedJsonError(HaversackError): ...


class JsonSyntaxError(HaversackError):
    line: int
    column: int


class JsonNestingError(HaversackError): ...


class JsonNumberError(HaversackError): ...


class TomlSyntaxError(HaversackError):
    detail: str


class NotASheetError(HaversackError): ...


class NewerFormatError(HaversackError):
    version: int


class CharacterCountError(HaversackError):
    count: int


class EntryCountError(HaversackError):
    character_name: object
    count: int


class InvalidPortraitError(HaversackError):
    character_name: str


class UnknownRuleSetError(HaversackError):
    name: str
    known_ids: tuple[str, ...]


class ImageTooLargeError(HaversackError): ...


class UnreadableImageError(HaversackError): ...
