"""Checks config files. Their bytes become documents, then findings, and then a report."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

from .._findings.finding import UsageError
from .._types.enum_bases import Mode
from .report import Report, ValidValue
from .run import run
from .settings.options import Options

__all__ = ["Report", "ValidValue", "check"]

_Name = str | os.PathLike[str]


def check(
    paths: _Name | Iterable[_Name] = (),
    *,
    at: Iterable[str] = (),
    model: object = None,
    serde: bool = False,
    config: _Name | None = None,
    only: str | Mode | Iterable[str | Mode] = (),
    ignore: Iterable[str] = (),
    exclude: Iterable[str] = (),
    same: Iterable[Sequence[str]] = (),
    strict: bool = False,
    verbose: bool = False,
) -> Report:
    """Run `layermodes check` and return its report. Each argument is the flag of that name.

    `model` is the class itself. Raises `ValueError` where the command would exit with 2.
    """
    if isinstance(model, str):
        raise UsageError(f"model must be the class itself, not its name: {model}")
    options = Options(
        paths=_listed(paths),
        at=_listed(at),
        models=[] if model is None else [model],
        serde=serde,
        config=None if config is None else os.fspath(config),
        only=[mode.name if isinstance(mode, Mode) else mode for mode in _each(only)],
        ignore=_listed(ignore),
        exclude=_listed(exclude),
        same=list(same),
        strict=strict,
        verbose=verbose,
    )
    result = run(options)
    if result.failure:
        raise UsageError(result.failure)
    return result.report()


def _listed(names: _Name | Iterable[_Name]) -> list[str]:
    return [os.fspath(name) for name in _each(names)]


def _each(names: Any) -> Iterable[Any]:
    """Treat a single name or member as a list of one."""
    return [names] if isinstance(names, str | os.PathLike | Mode) else list(names)
