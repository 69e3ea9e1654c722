"""Replaces a file's content, in one step if the system allows it, and keeps who may access it."""

import errno
import os
import shutil
import sys
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import FileIO

_UNSUPPORTED = (errno.ENOSYS, errno.EOPNOTSUPP, errno.ENOTSUP, errno.EPERM)
"""The errors of a mount that lacks an operation, as one for S3 lacks renaming and `chmod`."""

_NO_RENAME = (*_UNSUPPORTED, errno.EACCES, errno.EROFS, errno.EBUSY, errno.EXDEV, errno.EINVAL)
"""Those, and the errors for a read-only folder, a mounted file and a group that we cannot give."""

_PRIVATE, _USUAL = 0o600, 0o666


def replace_file(file: str, old: bytes | None, new: bytes, *, is_secret: bool) -> None:
    """Write the file that a name leads to. Raises `OSError`, and then leaves it as it was."""
    # The old file may be private, and whoever opened the new one early could read it later.
    mode = _PRIVATE if is_secret or old is not None else _USUAL
    try:
        _replace(os.path.realpath(file), old, new, mode)
    except OSError as error:
        raise OSError(error.errno, error.strerror, file) from None


def _replace(target: str, old: bytes | None, new: bytes, mode: int) -> None:
    with _unless(_NO_RENAME):
        _by_renaming(target, new, mode, exists=old is not None)
        return
    if old is not None:
        with _unless(_UNSUPPORTED):
            _in_place(target, new)
            return
    _by_truncating(target, old, new, mode)


@contextmanager
def _unless(errors: Container[int | None]) -> Iterator[None]:
    """Go on after the block if it fails with one of these errors."""
    try:
        yield
    except OSError as error:
        if error.errno not in errors:
            raise


def _by_renaming(target: str, data: bytes, mode: int, *, exists: bool) -> None:
    if exists:  # Renaming would ask only for the folder's permission.
        os.close(os.open(target, os.O_WRONLY))
    temporary = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.tmp")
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


def _by_truncating(target: str, old: bytes | None, new: bytes, mode: int) -> None:
    """Write a file from its start to its end, which is all that some mounts can do."""

    def write(data: bytes) -> None:
        with open(target, "wb", opener=partial(os.open, mode=mode)) as stream:
            stream.write(data)

    try:
        write(new)
    except BaseException:
        with suppress(OSError):
            if old is None:
                os.remove(target)
            else:
                write(old)
        raise
