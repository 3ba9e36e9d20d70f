"""Errors in the environment that Qt needs."""

from haversack.core.errors import HaversackError


class MissingLibraryError(HaversackError):
    library_name: str


class NoDisplayError(HaversackError): ...


class DisplayConnectionError(HaversackError):
    display: str
