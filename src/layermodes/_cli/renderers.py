"""Writing a report: one small renderer for each output format."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TextIO

from .._display import count, printable
from .._findings import Report, Where

_BOLD, _DIM, _RED, _GREEN, _CYAN = "1", "2", "31", "32", "36"

# GitHub's runner obeys `::command` at the start of a line, and `##[command]` anywhere in one.
_COMMAND = re.compile(r"^ *:(?=:)|#(?=#\[)")


def inert(text: str) -> str:
    """Text that neither a terminal nor a CI runner acts on."""
    return _COMMAND.sub(_escape_last, printable(text))


def write(lines: Iterable[str], stream: TextIO | None) -> None:
    if stream is None:  # It was closed before Python started.
        return
    try:
        stream.writelines(f"{line}\n" for line in lines)
        stream.flush()
    except OSError as error:
        # Python flushes again as it exits, and would print that failure too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if not isinstance(error, BrokenPipeError):
            raise


def _text(report: Report) -> Iterator[str]:
    colour = sys.stdout.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"

    def paint(style: str, text: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if colour else text

    yield from (paint(_DIM, line) for line in _meanings(report))
    for where, (code, message, hint) in report.findings:
        said = inert(_about(where, message))
        yield f"{paint(_BOLD, inert(_position(where)))} {said} {paint(_RED, f'[{code}]')}"
        if hint:
            yield f"  {paint(_CYAN, 'hint:')} {inert(hint)}"
    yield paint(_RED if report.findings else _GREEN, _summary(report))


def _json(report: Report) -> Iterator[str]:
    # What the object has no key for goes to people, on the other stream.
    write([*_meanings(report), *([_summary(report)] if report.uncovered else [])], sys.stderr)
    findings = [
        where._asdict()
        | {"code": code, "message": printable(message), "hint": hint and printable(hint)}
        for where, (code, message, hint) in report.findings
    ]
    counts = {"files": report.files, "values": report.values, "skipped": report.skipped}
    yield inert(json.dumps(counts | {"findings": findings}))


def _github(report: Report) -> Iterator[str]:
    yield from _meanings(report)
    for where, problem in report.findings:
        file = inert(where.file).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
        properties = f"file={file},line={where.line},col={where.column},title={problem.code}"
        said = inert(_about(where, problem.in_one_line())).replace("%", "%25")
        yield f"::error {properties}::{said}"
    yield _summary(report)


RENDERERS: dict[str, Callable[[Report], Iterator[str]]] = {
    "text": _text,
    "json": _json,
    "github": _github,
}


def _escape_last(match: re.Match[str]) -> str:
    """An escape that JSON reads back as the character."""
    return f"{match[0][:-1]}\\u{ord(match[0][-1]):04x}"


def _position(where: Where) -> str:
    return f"{where.file}:{where.line}:{where.column}:"


def _about(where: Where, message: str) -> str:
    return message if where.path == "$" else f"{where.path}: {message}"


def _meanings(report: Report) -> Iterator[str]:
    return (inert(f"{_position(where)} {_about(where, said)}") for where, said in report.meanings)


def _summary(report: Report) -> str:
    summary = f"Checked {count(report.values, 'value')} in {count(report.files, 'file')}"
    summary += f": {count(len(report.findings), 'finding') if report.findings else 'no findings'}."
    if report.skipped:
        summary += f" Passed over {count(report.skipped, 'allowed value')}."
    if report.uncovered:
        summary += f" No rule covers {count(report.uncovered, 'file')}."
    return summary
