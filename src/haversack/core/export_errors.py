"""Errors in exporting and printing."""

from haversack.core.errors import HaversackError


class UnknownExportFormatError(HaversackError):
    known_suffixes: tuple[str, ...]


class BlankExportUnsupportedError(HaversackError):
    supported_suffixes: tuple[str, ...]


class PrintAreaTooSmallError(HaversackError): ...


class PrintJobError(HaversackError): ...


class EmptyPageRangeError(HaversackError):
    page_count: int


class TooManyImagePagesError(HaversackError):
    page_count: int
    max_page_count: int
