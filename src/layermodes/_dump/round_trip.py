"""Loads a text that we have written, and checks that it gives the value back."""

from typing import Any, NamedTuple

from .._findings.display import show_path, with_path
from .._findings.finding import Code, FullPath, Problem, with_hint
from .._formats import parse
from .._formats.documents import ROOT, dates_as_text
from .._formats.parsed_file import ParsedFile, Unreadable
from .._load.error_types import MISSING
from .causes import NOT_WRITTEN, cause_in_the_format
from .draft import Target, draft_of
from .drafted import DraftedPart, parts_with_keys, root_of, unwritable_in
from .losses import Comparison
from .refusals import DoesNotLoad, Refusal


class Version(NamedTuple):
    """Holds a file's bytes, and what they parse and load as."""

    data: bytes
    config: ParsedFile
    value: object

    @property
    def document(self) -> Any:
        return self.config.documents_to_load()[0]


class RoundTrip:
    """Holds the draft of a value, and checks texts against that value."""

    def __init__(self, value: object, target: Target) -> None:
        self.target = target
        self.draft = draft_of(value, target)

    def load(self, data: bytes, config: ParsedFile | None = None) -> Version:
        """Read a text back, which `config` may have parsed. Raises `Refusal`."""
        if config is None:
            try:
                config = parse(data, self.target.format)
            except Unreadable as error:
                raise DoesNotLoad(error.finding("", is_secret=True).message, ROOT) from None
        reading = self.target.model.read_file(config, self.target.tags)
        if reading.problems:
            troubles = [problem.path for problem in reading.problems]
            raise self._explain(reading.problems[0], troubles)
        return Version(data, config, reading.instance)

    def checked(self, version: Version) -> Version:
        """Return a version if it has lost nothing of the value, and raise `Refusal` otherwise."""
        written = version.document
        if version.config.has_dates:
            written = dates_as_text(written)
        if loss := Comparison(self.draft, self.target).first_loss(version.value, written):
            raise loss
        return version

    def _explain(self, problem: Problem, troubles: list[FullPath]) -> Refusal:
        """Explain why the model refuses a text, without its own words, which may quote a secret."""
        path, error = problem.path, problem.error
        if problem.code != Code.MODEL_ERROR:  # It is about a mode, and so is safe to show.
            return DoesNotLoad(with_path(show_path(path), with_hint(problem)), path, troubles)

        if error is None:
            cause = (
                "the model refuses it (an exception in a validator); validate the value to see why"
            )
        elif error["type"] not in MISSING:
            cause = f"the model refuses it ({error['type']}); validate the value to see why"
        else:
            if problem.on_key:  # The problem points at a key that looks like the missing one.
                path = path[:-1]
            path, cause = (*path, error["loc"][-1]), NOT_WRITTEN

        if part := self._part_at(path):
            if cause is NOT_WRITTEN and (refusal := unwritable_in(self.target.model.outline, part)):
                return refusal
            cause = cause_in_the_format(part.value, self.target.format) or cause
        return DoesNotLoad(with_path(show_path(path), cause), path, troubles)

    def _part_at(self, path: FullPath) -> DraftedPart | None:
        part: DraftedPart | None = root_of(self.draft)
        while part and part.path != path:
            children = (child for _, child in parts_with_keys(self.target.model.outline, part))
            part = next((one for one in children if one.path == path[: len(one.path)]), None)
        return part
