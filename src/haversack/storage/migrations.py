"""The migration chain from each released sheet format to the current one."""

from collections.abc import Callable, Sequence
from typing import Any

from haversack.core.file_errors import NewerFormatError
from haversack.storage.format_2 import migrate_to_format_2

type Document = dict[str, Any]
type Migration = Callable[[Document], Document]

# MIGRATIONS[n - 1] is a pure function from format n to format n + 1. It need not set the "format" key.
MIGRATIONS: tuple[Migration, ...] = (migrate_to_format_2,)


def migrate_document(document: Document, migrations: Sequence[Migration] = MIGRATIONS) -> Document:
    """Apply every migration from the document's format on. An invalid format number is left for validation."""
    version = document["format"]
    if version > len(migrations) + 1:
        raise NewerFormatError(version)
    for migration in migrations[version - 1 :] if version >= 1 else ():
        version += 1
        document = migration(document) | {"format": version}
    return document
