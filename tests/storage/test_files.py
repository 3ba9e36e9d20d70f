import errno
import os
import sys
from pathlib import Path

import pytest

from haversack.storage.files import read_file, write_atomic


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX links and modes")
def test_write_atomic_through_symlink_keeps_link_and_mode(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_bytes(b"old")
    target.chmod(0o640)
    link.symlink_to(target)
    write_atomic(link, b"new")
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (True, b"new", 0o640)
    assert sorted(tmp_path.iterdir()) == [link, target]


def raise_os_error(code):
    def raise_error(*_arguments, **_options):
        raise OSError(code, os.strerror(code))

    return raise_error


@pytest.mark.parametrize("function", ["chmod", "chown", "fsync"])
@pytest.mark.parametrize("code", [errno.ENOTSUP, errno.EINVAL, errno.ENOSYS])
def test_write_succeeds_on_file_system_without_an_operation(tmp_path, monkeypatch, function, code):
    (path := tmp_path / "sheet").write_bytes(b"old")
    monkeypatch.setattr(os, function, raise_os_error(code), raising=False)
    write_atomic(path, b"new")
    assert path.read_bytes() == b"new"


def test_write_fails_if_fsync_reports_an_io_error(tmp_path, monkeypatch):
    (path := tmp_path / "sheet").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", raise_os_error(errno.EIO))
    monkeypatch.setattr(sys, "platform", "linux")
    with pytest.raises(OSError):
        write_atomic(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_write_retries_while_another_process_holds_the_file(tmp_path, monkeypatch):
    attempts = iter([*[raise_os_error(errno.EACCES)] * 3, os.replace])
    monkeypatch.setattr(os, "replace", lambda *paths: next(attempts)(*paths))
    write_atomic(tmp_path / "sheet", b"new")
    assert (tmp_path / "sheet").read_bytes() == b"new"


def test_write_uses_full_fsync_on_macos(tmp_path, monkeypatch):
    fcntl, commands = pytest.importorskip("fcntl"), []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _descriptor, command: commands.append(command))
    write_atomic(tmp_path / "sheet", b"new")
    assert commands == [51, 51]  # the file and its directory


def test_write_keeps_a_symbolic_link_and_separates_a_hard_link(tmp_path):
    (path := tmp_path / "sheet").write_bytes(b"old")
    (tmp_path / "symbolic").symlink_to(path)
    (tmp_path / "hard").hardlink_to(path)
    write_atomic(tmp_path / "symbolic", b"new")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {
        "sheet": b"new",
        "symbolic": b"new",
        "hard": b"old",
    }


def test_read_of_directory_names_the_cause_where_open_reports_a_permission_error(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "open", raise_os_error(errno.EACCES))
    with pytest.raises(IsADirectoryError):
        read_file(tmp_path)
