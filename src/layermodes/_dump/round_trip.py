"""Loads a text that we have written, and checks that it gives the value back."""

from typing import Any, NamedTuple

from .._findings.display import show_path, with_path
from .._findings.finding import Code, Problem, with_hint
from .._formats import parse
from .._formats.documents import ABSENT, ROOT, dates_as_text
from .._formats.parsed_file import ParsedFile, Unreadable
from .._load.error_types import MISSING
from .._load.tags import TagResults
from .._outline.sources import sources
from .causes import NOT_WRITTEN, cause_in_the_format
from .draft import Loss, Target, draft_of
from .losses import Comparison


class Version(NamedTuple):
    """Holds a file's bytes, and what they parse and load as."""

    data: bytes
    config: ParsedFile
    value: object
    tag_results: TagResults

    @property
    def document(self) -> Any:
        return self.config.documents_to_load()[0]


class RoundTrip:
    """Holds the draft of a value, and checks texts against that value."""

    def __init__(self, value: object, target: Target) -> None:
        self.target = target
        self.draft = draft_of(value, target)

    def fields_set(self) -> Any:
        """Return the draft's document without the fields that were never set."""
        return draft_of(self.draft.value, self.target, exclude_unset=True).data

    def load(self, data: bytes, config: ParsedFile | None = None) -> Version:
        """Read a text back, which `config` may have parsed. Raises `Loss` if it does not load."""
        if config is None:
            try:
                config = parse(data, self.target.format)
            except Unreadable as error:
                message = error.finding("", is_secret=True).message
                raise Loss(f"it would not load again: {message}") from None
        reading = self.target.model.read_file(config, self.target.tags)
        if reading.problems:
            paths = [problem.path for problem in reading.problems]
            raise Loss(f"it would not load again: {self._explain(reading.problems[0])}", paths)
        return Version(data, config, reading.instance, reading.tag_results)

    def checked(self, version: Version) -> Version:
        """Return a version if it has lost nothing of the value, and raise `Loss` otherwise."""
        written = version.document
        if version.config.has_dates:
            written = dates_as_text(written)
        if loss := Comparison(self.draft, self.target).first_loss(version.value, written):
            raise loss
        return version

    def _explain(self, problem: Problem) -> str:
        """Explain why the model refuses a text, without its own words, which may quote a secret."""
        path, error = problem.path, problem.error
        if problem.code != Code.MODEL_ERROR:  # It is about a mode, and so is safe to show.
            return with_path(show_path(path), with_hint(problem))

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

        parts = sources(self.target.model.outline, self.draft.value, self.draft.data)
        given = next((part.value for part in parts if ROOT + part.path == path), ABSENT)
        return with_path(show_path(path), cause_in_the_format(given, self.target.format) or cause)
