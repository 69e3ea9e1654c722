"""Replaces a file in one step, so that no program sees half of it."""

import errno
import os
import stat
from contextlib import suppress


def writable_status(file: str) -> os.stat_result | None:
    """Return a file's status if it exists. Raises `OSError` unless we may replace it."""
    try:
        status = os.stat(file)
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "not a regular file", file)
    os.close(os.open(file, os.O_WRONLY))  # Renaming needs only the folder's permission.
    return status


def replace_file(file: str, data: bytes, before: os.stat_result | None) -> None:
    """Replace the file that a name leads to, and keep its owner and permissions."""
    target = os.path.realpath(file)
    temporary = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as stream:
            if before:
                with suppress(AttributeError, OSError):  # Windows has no owners.
                    os.chown(temporary, -1, before.st_gid)
                    os.chown(temporary, before.st_uid, -1)  # Only root may, so this comes last.
                os.chmod(temporary, stat.S_IMODE(before.st_mode))
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(temporary, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, file) from None
    finally:
        with suppress(OSError):
            os.remove(temporary)
