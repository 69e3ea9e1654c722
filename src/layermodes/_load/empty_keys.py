"""Rewords the problems about a YAML key that has nothing after it."""

from .._findings.display import clip
from .._findings.finding import Code, Problem
from .._formats.parsed_file import ParsedFile
from .._outline.outline import Outline
from .error_types import ASKS_FOR, EXTRA

_EMPTY = {"a mapping": "{}", "a list": "[]"}


def about_an_empty_key(
    problem: Problem, config: ParsedFile, outline: Outline, *, is_secret: bool
) -> Problem:
    """Return the problem as it is, unless it is at such a key."""
    key = problem.path[-1]
    if problem.code != Code.MODEL_ERROR or not isinstance(key, str):
        return problem
    if not config.is_left_empty(problem.path):
        return problem
    if is_secret and not outline.is_field(key):
        return _hiding_the_key(problem, config)

    # The keys of a section have all been commented out.
    if problem.error and (empty := _EMPTY.get(ASKS_FOR.get(problem.error["type"], ""))):
        hint = f'nothing follows the key; write "{clip(key)}: {empty}", or delete the line'
        return problem._replace(hint=hint)
    return problem


def _hiding_the_key(problem: Problem, config: ParsedFile) -> Problem:
    """Hide a key that may hold a password, as the one of `{password:hunter2}` does."""
    [problem] = config.placed([problem._replace(on_key=True)])
    if problem.error and problem.error["type"] in EXTRA:
        problem = problem._replace(message="the model has no field for this key")
    hint = "this key has no value; put a space after a colon, and quotes around a text with a comma"
    return problem._replace(path=problem.path[:-1], hint=hint)
