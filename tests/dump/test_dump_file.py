"""How `dump` replaces a file."""

import os
import stat
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from pydantic import BaseModel

from layermodes import ScaleMode, dump, load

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
