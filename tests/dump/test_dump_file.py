"""How `dump` replaces a file."""

import errno
import fcntl
import os
import shutil
import stat
import struct
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from pydantic import BaseModel

from layermodes import ScaleMode, dump, load
from layermodes._dump import locking, replacing

IS_ROOT = os.geteuid() == 0
USER, OTHER_USER, GROUP = 60001, 60002, 60003
needs_root = pytest.mark.skipif(not IS_ROOT, reason="only root can give a file away")

BEFORE = '{"scale": "kUNIFORM"}'


class Config(BaseModel):
    scale: ScaleMode = ScaleMode.kCHANNEL


@pytest.fixture(autouse=True)
def folder(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:  # Other users cannot enter pytest's own.
        os.chmod(folder, 0o777)
        monkeypatch.chdir(folder)
        yield


@contextmanager
def as_a_user():
    """Act as an ordinary user in `GROUP`, since root may write anything."""
    if not IS_ROOT:
        yield
        return
    Path("imports.json").write_text(BEFORE)
    dump(Config(), "imports.json")  # That user may not be able to read the packages.
    groups = os.getgroups()
    os.setgroups([GROUP])
    os.seteuid(USER)
    try:
        yield
    finally:
        os.seteuid(0)
        os.setgroups(groups)


def test_a_read_only_file_is_left_alone():
    Path("a.json").write_text(BEFORE)
    os.chmod("a.json", 0o444)
    with as_a_user(), pytest.raises(PermissionError, match=r"a\.json"):
        dump(Config(), "a.json")
    assert Path("a.json").read_text() == BEFORE


def others_file():
    Path("a.json").write_text(BEFORE)
    os.chown("a.json", OTHER_USER, GROUP)
    os.chmod("a.json", 0o664)
    return Path("a.json")


@needs_root
def test_root_keeps_the_owner():
    dump(Config(), file := others_file())
    assert (file.stat().st_uid, file.stat().st_gid) == (OTHER_USER, GROUP)


@needs_root
def test_a_user_keeps_the_group():
    file = others_file()
    with as_a_user():
        dump(Config(), file)
    assert (file.stat().st_uid, file.stat().st_gid) == (USER, GROUP)


def test_a_link_and_the_permissions_stay():
    real, link = Path("real.json"), Path("link.json")
    real.write_text(BEFORE)
    real.chmod(0o640)
    link.symlink_to(real)
    dump(Config(), link)
    assert (link.is_symlink(), stat.S_IMODE(real.stat().st_mode)) == (True, 0o640)
    assert load(Config, real) == Config()


def test_a_new_file_has_the_usual_permissions():
    dump(Config(), "a.json")
    Path("usual").touch()
    assert os.stat("a.json").st_mode == os.stat("usual").st_mode


def test_a_full_disk_loses_nothing(monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    Path("a.json").write_text(BEFORE)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left on device: 'a\.json'"):
        dump(Config(), "a.json")
    assert (os.listdir(), Path("a.json").read_text()) == (["a.json"], BEFORE)


def test_only_a_file_is_replaced():
    os.mkfifo("pipe.json")
    with pytest.raises(OSError, match="not a regular file"):
        dump(Config(), "pipe.json")
    with pytest.raises(FileNotFoundError, match=r"absent/a\.json"):
        dump(Config(), "absent/a.json")


def test_a_save_with_no_change_needs_no_right_to_write():
    Path("a.json").write_text("{}")
    os.chmod("a.json", 0o444)
    with as_a_user():
        dump(Config(), "a.json")
    assert Path("a.json").read_text() == "{}"


def test_a_file_in_a_read_only_folder_is_written_in_place():
    os.mkdir("closed")
    (file := Path("closed/a.json")).write_text(BEFORE)
    file.chmod(0o666)
    os.chmod("closed", 0o555)
    with as_a_user():
        dump(Config(), file)
    assert (os.listdir("closed"), load(Config, file)) == (["a.json"], Config())


@needs_root
def test_so_is_one_whose_group_we_may_not_give():
    file = others_file()
    os.chown(file, USER, GROUP + 1)
    with as_a_user():
        dump(Config(), file)
    assert (file.stat().st_gid, load(Config, file)) == (GROUP + 1, Config())


@pytest.fixture
def mounted(monkeypatch):
    """A file that is mounted into a container, to which Linux allows no rename."""

    def busy(source, target):
        raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))

    monkeypatch.setattr(os, "replace", busy)
    Path("a.json").write_text(BEFORE.replace(" ", " " * 99))
    return Path("a.json")


def test_so_is_a_mounted_file(mounted):
    dump(Config(), mounted, overwrite=True)
    assert (os.listdir(), load(Config, mounted)) == (["a.json"], Config())


def test_a_write_in_place_that_fails_is_undone(mounted, monkeypatch):
    def full_the_second_time(descriptor):
        calls.append(descriptor)
        if len(calls) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    calls, before = [], mounted.read_text()
    monkeypatch.setattr(os, "fsync", full_the_second_time)
    with pytest.raises(OSError, match="No space left"):
        dump(Config(), mounted, overwrite=True)
    assert mounted.read_text() == before


def give_an_acl(name, kind):
    """Let `OTHER_USER` read. The entries are as in Linux's `posix_acl_xattr.h`."""
    entries = [(1, 6, -1), (2, 4, OTHER_USER), (4, 0, -1), (16, 4, -1), (32, 0, -1)]
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    try:
        os.setxattr(name, f"system.posix_acl_{kind}", acl)
    except OSError:
        pytest.skip("this file system has no ACLs")


@pytest.mark.parametrize(("name", "kind"), [("a.json", "access"), (".", "default")])
def test_the_file_has_the_acl_that_it_had(name, kind):
    def access():
        return os.stat("a.json").st_mode, {
            n: os.getxattr("a.json", n) for n in os.listxattr("a.json")
        }

    Path("a.json").write_text(BEFORE)
    give_an_acl(name, kind)
    before = access()
    dump(Config(), "a.json")
    assert (access(), load(Config, "a.json")) == (before, Config())


def test_the_new_file_is_private_until_it_has_the_old_mode_and_has_its_own_time(monkeypatch):
    def copystat(source, copy, real=shutil.copystat):
        modes.append(stat.S_IMODE(os.stat(copy).st_mode))
        real(source, copy)

    modes = []
    monkeypatch.setattr(shutil, "copystat", copystat)
    Path("a.json").write_text(BEFORE)
    os.utime("a.json", (0, 0))
    dump(Config(), "a.json")
    assert (modes, os.stat("a.json").st_mtime > 0) == ([0o600], True)


@pytest.mark.parametrize("number", [errno.ENOSYS, errno.EOPNOTSUPP, errno.EPERM])
@pytest.mark.parametrize("exists", [False, True])
def test_a_mount_that_can_only_truncate_and_write_is_written_directly(monkeypatch, number, exists):
    def lacking(*arguments, **options):
        raise OSError(number, os.strerror(number))

    def only_new_content(path, flags, *arguments, real=os.open, **options):
        if flags & os.O_WRONLY and not flags & (os.O_TRUNC | os.O_EXCL):
            lacking()
        return real(path, flags, *arguments, **options)

    def only_one_way(path, mode, **options):
        return lacking() if "+" in mode else open(path, mode, **options)

    if exists:
        Path("a.json").write_text(BEFORE)
    for owner, name in [(os, "replace"), (os, "chmod"), (fcntl, "flock")]:
        monkeypatch.setattr(owner, name, lacking)
    monkeypatch.setattr(os, "open", only_new_content)
    monkeypatch.setattr(replacing, "open", only_one_way, raising=False)
    dump(Config(), "a.json")
    assert (os.listdir(), load(Config, "a.json")) == (["a.json"], Config())


def test_a_save_gives_up_on_a_folder_that_stays_locked(monkeypatch):
    monkeypatch.setattr(locking, "_PATIENCE", 0.01)
    folder = os.open(".", os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    with pytest.raises(TimeoutError, match="keeps the folder locked"):
        dump(Config(), "a.json")
    os.close(folder)
    assert os.listdir() == []
