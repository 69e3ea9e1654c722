"""From what a run found to lines of output: one small renderer for each format."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import NamedTuple

from .._checker.report import Tally
from .._display import Paint, Style, count, inert, with_path
from .._findings import Finding, as_text, with_hint


class Output(NamedTuple):
    report: list[str]
    """For standard output."""
    asides: list[str]
    """For standard error: what the format has no place for."""


def _text(tally: Tally, paint: Paint) -> Output:
    listing = [paint(Style.DIM, inert(line)) for line in tally.listing]
    findings = [as_text(finding, paint) for finding in tally.findings]
    summary = paint(Style.RED if findings else Style.GREEN, _summary(tally))
    return Output([*listing, *findings, summary], [])


def _json(tally: Tally, paint: Paint) -> Output:
    counts = {"files": tally.files, "values": tally.values, "skipped": tally.skipped}
    report = json.dumps(counts | {"findings": tally.findings}, default=asdict)
    summary = [_summary(tally)] if tally.uncovered else []
    return Output([inert(report)], [*map(inert, tally.listing), *summary])


def _github(tally: Tally, paint: Paint) -> Output:
    annotations = map(_annotation, tally.findings)
    return Output([*map(inert, tally.listing), *annotations, _summary(tally)], [])


RENDERERS: dict[str, Callable[[Tally, Paint], Output]] = {
    "text": _text,
    "json": _json,
    "github": _github,
}


def _annotation(finding: Finding) -> str:
    file = inert(finding.file).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
    properties = f"file={file},line={finding.line},col={finding.column},title={finding.code}"
    said = inert(with_path(finding.path, with_hint(finding))).replace("%", "%25")
    return f"::error {properties}::{said}"


def _summary(tally: Tally) -> str:
    summary = f"Checked {count(tally.values, 'value')} in {count(tally.files, 'file')}"
    summary += f": {count(len(tally.findings), 'finding') if tally.findings else 'no findings'}."
    if tally.skipped:
        summary += f" Passed over {count(tally.skipped, 'allowed value')}."
    if tally.uncovered:
        summary += f" No rule covers {count(tally.uncovered, 'file')}."
    return summary
