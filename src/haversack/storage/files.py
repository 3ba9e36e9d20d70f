"""Size-limited reads and atomic writes."""

import contextlib
import errno
import os
import stat
import sys
import time
from collections.abc import Iterator
from pathlib import Path
lazy import fcntl

from haversack.core import file_errors
from haversack.core.errors import HaversackError
from haversack.core.file_errors import FileOperation, FileOperationError
from haversack.core.limits import MAX_FILE_BYTES

_RETRY_DELAYS_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


@contextlib.contextmanager
def wrap_file_errors(operation: FileOperation, path: Path | str) -> Iterator[None]:
    """Convert a HaversackError or OSError to FileOperationError. A Path is reported by its name, a str in full."""
    name = (path.name or str(path)) if isinstance(path, Path) else path
    try:
        yield
    except (HaversackError, OSError) as error:
        directory = Path(path).parent
        is_directory_missing = isinstance(error, FileNotFoundError) and not directory.is_dir()
        raise FileOperationError(operation, name, error, directory if is_directory_missing else None) from error


def read_file(path: Path, max_length: int = MAX_FILE_BYTES + 1) -> bytes:
    """Pass a smaller `max_length` to check a smaller limit on the result."""
    if path.is_dir():  # Windows would report a permission error
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
    with path.open("rb") as file:
        data = file.read(max_length)
    if len(data) > MAX_FILE_BYTES:
        raise file_errors.FileTooLargeError
    return data


def decode_text(data: bytes) -> str:
    with contextlib.suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    raise file_errors.EncodingError


def write_atomic(path: Path, data: bytes) -> None:
    """Replace a file completely or not at all. Follows symbolic links, and keeps the owner and mode."""
    target = Path(os.path.realpath(path))
    old_status = target.stat() if target.exists() else None
    if old_status and not stat.S_ISREG(old_status.st_mode):
        raise file_errors.NotRegularFileError
    if old_status and not (old_status.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise file_errors.ReadOnlyFileError
    temporary = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.tmp")
    mode = stat.S_IMODE(old_status.st_mode) if old_status else 0o666
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            _sync_to_disk(file.fileno())
        if old_status:
            _copy_metadata(old_status, temporary)
        _replace_file(temporary, target)
    except BaseException:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise
    _sync_directory(target.parent)


def _copy_metadata(status: os.stat_result, path: Path) -> None:
    """FAT and some mounts have no owners or modes. `path` was created with no more than the old permissions."""
    if os.name == "posix":
        with contextlib.suppress(OSError):
            os.chown(path, status.st_uid if os.geteuid() == 0 else -1, status.st_gid)
    with contextlib.suppress(OSError):
        path.chmod(stat.S_IMODE(status.st_mode))


def _sync_to_disk(descriptor: int) -> None:
    if sys.platform == "darwin":
        with contextlib.suppress(OSError):  # fsync stops at the drive's cache, but is all that some mounts have
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.ENOTSUP, errno.EINVAL, errno.ENOSYS):
            raise


def _replace_file(source: Path, target: Path) -> None:
    """Retry, because on Windows a virus scanner or a sync client briefly blocks the rename."""
    for delay in _RETRY_DELAYS_SECONDS:
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(delay)
    source.replace(target)


def _sync_directory(directory: Path) -> None:
    """Make a rename durable. Windows cannot open a directory."""
    with contextlib.suppress(OSError):
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            _sync_to_disk(descriptor)
        finally:
            os.close(descriptor)


def write_private(path: Path, data: bytes) -> None:
    """Write atomically, creating the parent directory with access for the user only."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomic(path, data)
