"""Which rules apply to which files."""

import os
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from .._display import show
from .._findings import UsageError
from .._formats import format_of
from .rule import Rule
from .settings import Settings


class Plan(NamedTuple):
    rules_by_file: dict[str, Sequence[Rule]]
    uncovered: int = 0


def plan_for_arguments(paths: Sequence[str], rules: Sequence[Rule]) -> Plan:
    if not paths:
        raise UsageError("--at and --model need a file or a folder to check")
    return Plan(dict.fromkeys(_expand(paths).values(), rules))


def plan_for_settings(paths: Sequence[str], settings: Settings) -> Plan:
    """With no `paths`, every file that a rule names."""
    covered: dict[str, list[Rule]] = {}
    glob = cache(partial(_glob, settings.file))  # Rules often share a pattern.
    for rule in settings.rules:
        for pattern in rule.files:
            files = glob(pattern)
            if not files and not paths:
                raise UsageError(f"{settings.file}: no file matches {show(pattern)}")
            for file in files:
                if rule not in (rules := covered.setdefault(file, [])):
                    rules.append(rule)
    if not paths:
        return Plan({os.path.relpath(file): covered[file] for file in sorted(covered)})

    given = _expand(paths)
    # A pattern can reach where the walk of a folder does not, as into a hidden folder.
    folders = tuple(os.path.join(os.path.realpath(p), "") for p in paths if os.path.isdir(p))
    for file in sorted(covered):
        if file.startswith(folders):
            given.setdefault(file, os.path.relpath(file))
    # A path that names no file stays in, to be reported.
    chosen: dict[str, Sequence[Rule]] = {
        name: covered.get(file, [])
        for file, name in given.items()
        if file in covered or not os.path.isfile(name)
    }
    return Plan(chosen, uncovered=len(given) - len(chosen))


def _expand(paths: Sequence[str]) -> dict[str, str]:
    """Each file once, by identity, with the name that it was first given."""
    files: dict[str, str] = {}
    for path in paths:
        names = list(_walk(path)) if os.path.isdir(path) else [path]
        if not names:
            raise UsageError(f"the folder {path} has no JSON, YAML or TOML file")
        for name in names:
            files.setdefault(_identity(name), name)
    return files


def _walk(folder: str) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise error

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        for name in sorted(files):
            if format_of(name) and not _is_hidden(name):
                yield os.path.join(parent, name).removeprefix(os.curdir + os.sep)


def _glob(settings_file: Path, pattern: str) -> list[str]:
    """The identity of each file that matches."""
    root, parts = settings_file.parent, Path(pattern).parts
    if not parts or Path(pattern).anchor or any("**" in p and p != "**" for p in parts):
        raise UsageError(
            f"{settings_file}: {show(pattern)} is not a relative pattern such as "
            '"configs/**/*.yaml"'
        )
    # Before Python 3.13, a last `**` matches only folders.
    matches = root.glob(f"{pattern}/*" if parts[-1] == "**" else pattern)
    wants_hidden, depth = any(map(_is_hidden, parts)), len(root.parts)
    return [
        _identity(str(file))
        for file in matches
        if (wants_hidden or not any(map(_is_hidden, file.parts[depth:]))) and not file.is_dir()
    ]


def _is_hidden(name: str) -> bool:
    return name.startswith(".") and name != os.pardir


def _identity(file: str) -> str:
    """Links among the folders are resolved. A linked file keeps its name, and so its rules."""
    folder, name = os.path.split(os.path.join(os.getcwd(), file))
    return os.path.join(_real_folder(folder), name)


_real_folder = lru_cache(maxsize=256)(os.path.realpath)
