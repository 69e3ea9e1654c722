"""Turns what a run found into lines of output, with one renderer for each format."""

import json
import os
from collections import Counter
from collections.abc import Callable
from dataclasses import fields
from typing import Any, NamedTuple

from .._checker.advice import how_to_check_more
from .._checker.report import Entry
from .._checker.tally import Tally
from .._display import DIM, GREEN, RED, count, inert, paint, show_position, with_path
from .._findings import Code, Finding, as_text, with_hint
from .._spelling import name_of


class Output(NamedTuple):
    report: list[str]
    """For standard output."""
    asides: list[str]
    """For standard error: what the format has no place for."""


def _text(tally: Tally, colour: bool) -> Output:
    listed = [paint(DIM, line, colour) for line in listing(tally)]
    findings = [as_text(finding, colour) for finding in tally.findings]
    summary = paint(RED if findings else GREEN, _summary(tally), colour)
    return Output([*listed, *findings, summary, *gaps(tally)], [])


def _json(tally: Tally, colour: bool) -> Output:
    report = _keys(tally.report())
    if not tally.verbose:
        del report["modes"], report["inferred"]
    says_more = tally.uncovered or tally.families or tally.by_name or tally.defaults
    summary = [_summary(tally)] if says_more else []
    asides = [*listing(tally), *summary, *gaps(tally)]
    return Output([inert(json.dumps(report, default=_keys))], asides)


def _github(tally: Tally, colour: bool) -> Output:
    annotations = map(_annotation, tally.findings)
    return Output([*listing(tally), *annotations, _summary(tally), *gaps(tally)], [])


RENDERERS: dict[str, Callable[[Tally, bool], Output]] = {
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


def _summary(tally: Tally) -> str:
    """Sum a run up. The first sentence says what it did and found, and the others add to that."""
    skipped = count(tally.skipped, "value" if tally.families else "allowed value")
    why = "; their readers are unknown" if tally.values else ""
    work = [
        (tally.values, f"Checked {count(tally.values, 'value')}"),
        (tally.by_name, f"Knew {count(tally.by_name, 'mode')} by name alone{why}"),
        (tally.defaults, f'Held {count(tally.defaults, "default")} to "only"'),
        (tally.compared, f"Compared {count(tally.compared, 'pair')}"),
        (tally.skipped, f"Passed over {skipped}"),
    ]
    lead, *others = [words for amount, words in work if amount] or [work[0][1]]
    result = count(len(tally.findings), "finding") if tally.findings else "no findings"
    summary = f"{lead} in {count(len(tally.files), 'file')}: {result}."
    if tally.families:
        summary += f" Families: {', '.join(sorted(tally.families))}."
    summary += "".join(f" {words}." for words in others)
    if tally.ignored:
        summary += f" Ignored {count(tally.ignored, 'finding')}."
    if tally.uncovered:
        summary += f" No rule covers {count(tally.uncovered, 'file')}."
    return summary


def listing(tally: Tally) -> list[str]:
    """Return the lines that `-v` adds."""
    unread = [f"{found.file} was not read: {with_hint(found)}" for found in tally.unread]
    return list(map(inert, tally.listing + tally.not_compared + unread)) if tally.verbose else []


def gaps(tally: Tally) -> list[str]:
    """Return the lines that say what the run could not check."""
    lines = [
        f"{file} was only partly checked: a value that was passed over stopped the model."
        for file in dict.fromkeys(tally.partly_checked)
    ]
    see = "" if tally.verbose else " (-v lists them)"
    if tally.not_compared:
        lines.append(f"Could not compare {count(len(tally.not_compared), 'pair')}{see}.")
    if tally.unread:
        lines.append(f"Could not read {count(len(tally.unread), 'file')} that may hold modes{see}.")
        # Unlike syntax errors, these have few causes, and each has a cure.
        causes = Counter(with_hint(f) for f in tally.unread if f.code == Code.UNREADABLE_FILE)
        lines += [f"  {count(files, 'file')}: {cause}" for cause, files in causes.items()]
    if tally.unrecognized:
        values = count(tally.unrecognized, "unrecognized value")
        advice = "" if tally.failure else f" To check them, {how_to_check_more(tally)}"
        lines.append(f"Left {values}{see}.{advice}")
    return list(map(inert, lines))
