"""Turns what a run found into lines of output, with one renderer for each format."""

import json
import os
from collections import Counter
from collections.abc import Callable
from dataclasses import fields
from typing import Any, NamedTuple

from .._checker.advice import how_to_check_more
from .._checker.report import Entry
from .._checker.tally import Result
from .._findings.display import DIM, GREEN, RED, count, inert, paint, show_position, with_path
from .._findings.finding import Code, Finding, as_text, with_hint
from .._types.spelling import name_of


class Output(NamedTuple):
    report: list[str]
    """For standard output."""
    asides: list[str]
    """For standard error: what the format has no place for."""


def _text(result: Result, colour: bool) -> Output:
    listed = [paint(DIM, line, colour) for line in listing(result)]
    findings = [as_text(finding, colour) for finding in result.findings]
    summary = paint(RED if findings else GREEN, _summary(result), colour)
    return Output([*listed, *findings, summary, *gaps(result)], [])


def _json(result: Result, colour: bool) -> Output:
    report = _keys(result.report())
    if not result.verbose:
        del report["modes"], report["inferred"]
    says_more = result.uncovered or result.families or result.by_name or result.defaults
    summary = [_summary(result)] if says_more else []
    asides = [*listing(result), *summary, *gaps(result)]
    return Output([inert(json.dumps(report, default=_keys))], asides)


def _github(result: Result, colour: bool) -> Output:
    annotations = map(_annotation, result.findings)
    return Output([*listing(result), *annotations, _summary(result), *gaps(result)], [])


RENDERERS: dict[str, Callable[[Result, bool], Output]] = {
    "text": _text,
    "json": _json,
    "github": _github,
}


def _keys(record: Any) -> dict[str, Any]:
    keys = {key.name: getattr(record, key.name) for key in fields(record)}
    if isinstance(record, Entry):
        keys["mode"] = record.mode and name_of(record.mode)
    return keys


def _annotation(finding: Finding) -> str:
    file = inert(finding.file.replace(os.sep, "/"))
    escaped = file.replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
    properties = f"file={escaped},line={finding.line},col={finding.column},title={finding.code}"
    # GitHub shows only ten annotations. Its log has the other messages, so they need a position.
    position = show_position(file, finding.line, finding.column)
    said = inert(f"{position} {with_path(finding.path, with_hint(finding))}")
    return f"::error {properties}::{said.replace('%', '%25')}"


def _summary(result: Result) -> str:
    """Sum a run up. The first sentence says what it did and found, and the others add to that."""
    skipped = count(result.skipped, "value" if result.families else "allowed value")
    why = "; their readers are unknown" if result.values else ""
    work = [
        (result.values, f"Checked {count(result.values, 'value')}"),
        (result.by_name, f"Knew {count(result.by_name, 'mode')} by name alone{why}"),
        (result.defaults, f'Held {count(result.defaults, "default")} to "only"'),
        (result.compared, f"Compared {count(result.compared, 'pair')}"),
        (result.skipped, f"Passed over {skipped}"),
    ]
    lead, *others = [words for amount, words in work if amount] or [work[0][1]]
    found = count(len(result.findings), "finding") if result.findings else "no findings"
    summary = f"{lead} in {count(len(result.files), 'file')}: {found}."
    if result.families:
        summary += f" Families: {', '.join(sorted(result.families))}."
    summary += "".join(f" {words}." for words in others)
    if result.ignored:
        summary += f" Ignored {count(result.ignored, 'finding')}."
    if result.uncovered:
        summary += f" No rule covers {count(result.uncovered, 'file')}."
    return summary


def listing(result: Result) -> list[str]:
    """Return the lines that `-v` adds."""
    unread = [f"{found.file} was not read: {with_hint(found)}" for found in result.unread]
    return list(map(inert, result.listing + result.not_compared + unread)) if result.verbose else []


def gaps(result: Result) -> list[str]:
    """Return the lines that say what the run could not check."""
    lines = [
        f"{file} was only partly checked: a value that was passed over stopped the model."
        for file in dict.fromkeys(result.partly_checked)
    ]
    see = "" if result.verbose else " (-v lists them)"
    if result.not_compared:
        lines.append(f"Could not compare {count(len(result.not_compared), 'pair')}{see}.")
    if result.unread:
        lines.append(
            f"Could not read {count(len(result.unread), 'file')} that may hold modes{see}."
        )
        # Unlike syntax errors, these have few causes, and each has a cure.
        causes = Counter(with_hint(f) for f in result.unread if f.code == Code.UNREADABLE_FILE)
        lines += [f"  {count(files, 'file')}: {cause}" for cause, files in causes.items()]
    if result.unrecognized:
        values = count(result.unrecognized, "unrecognized value")
        advice = "" if result.failure else f" To check them, {how_to_check_more(result)}"
        lines.append(f"Left {values}{see}.{advice}")
    return list(map(inert, lines))
