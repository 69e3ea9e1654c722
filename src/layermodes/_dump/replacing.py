"""Replaces a file's content, in one step if the system allows it, and keeps who may access it."""

import errno
import os
import shutil
import sys
from contextlib import suppress
from functools import partial
from io import FileIO

from .._formats import Format, read_bytes

_FORBIDDEN = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY, errno.EXDEV, errno.EINVAL)
"""The errors for a read-only folder, a file that is mounted, and a group that we cannot give."""


def read_existing(file: str, format: Format) -> bytes | None:
    """Return a file's bytes, or `None` if there is no such file. Raises `OSError`."""
    try:
        return read_bytes(file, format)
    except FileNotFoundError:
        return None


def replace_file(file: str, data: bytes) -> None:
    """Write the file that a name leads to. Raises `OSError`, and then leaves it as it was."""
    target = os.path.realpath(file)
    try:
        if os.path.exists(target):
            _replace(target, data)
        else:
            _by_renaming(target, data, exists=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, file) from None


def _replace(target: str, data: bytes) -> None:
    os.close(os.open(target, os.O_WRONLY))  # Renaming would ask only for the folder's permission.
    try:
        _by_renaming(target, data, exists=True)
    except OSError as error:
        if error.errno not in _FORBIDDEN:
            raise
        _in_place(target, data)


def _by_renaming(target: str, data: bytes, *, exists: bool) -> None:
    temporary = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.tmp")
    # The old file may be private, and whoever opened the new one early could read it later.
    mode = 0o600 if exists else 0o666
    try:
        with open(temporary, "xb", opener=partial(os.open, mode=mode)) as stream:
            if exists:
                _copy_access(target, temporary)  # This copies the times too, so write afterwards.
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(temporary, target)
    finally:
        with suppress(OSError):
            os.remove(temporary)


def _copy_access(source: str, copy: str) -> None:
    """Give a copy the owner, the group, the mode and the ACL of its source."""
    status = os.stat(source)
    if status.st_gid != os.stat(copy).st_gid:  # On Windows, both are 0.
        # If we may not, the mode would open the file to another group. So let this fail.
        os.chown(copy, -1, status.st_gid)
    with suppress(AttributeError, OSError):  # Only root may do this.
        os.chown(copy, status.st_uid, -1)
    if sys.platform == "linux":
        with suppress(OSError):  # The folder may have given it an ACL that the source lacks.
            os.removexattr(copy, "system.posix_acl_access")
    shutil.copystat(source, copy)


def _in_place(target: str, data: bytes) -> None:
    with open(target, "r+b", buffering=0) as stream:
        old = stream.readall()
        try:
            _overwrite(stream, data)
        except BaseException:  # A full disk or Ctrl-C must not leave half of each text.
            _overwrite(stream, old)
            raise


def _overwrite(stream: FileIO, data: bytes) -> None:
    stream.seek(0)
    while stream.tell() < len(data):
        stream.write(data[stream.tell() :])
    stream.truncate()
    os.fsync(stream.fileno())
