"""Tells the user why a run left values unchecked, and what to do about it."""

import shlex
from collections.abc import Sequence

from .._findings.display import show
from .pairs import Pair
from .planning.plan import Plan
from .settings.options import Settings
from .settings.pyproject import WRITE_A_RULE
from .tally import Tally


def how_to_check_more(tally: Tally) -> str:
    """Say how to check what the families did not recognize."""
    if not tally.bare_numbers:
        return f"{WRITE_A_RULE}, or try one with --at"
    key, file = min(tally.bare_numbers.items())
    command = shlex.join(["layermodes", "check", file, "--at", f"$..{key}=interpolation:pillow"])
    return (
        f"{WRITE_A_RULE}. Are the numbers under {show(key)} Pillow's or OpenCV's? "
        f"Try this, with pillow or opencv at its end: {command}"
    )


def why_nothing(plan: Plan, settings: Settings, idle: Sequence[str], tally: Tally) -> str:
    """Explain a run that checked nothing. `idle` names the rules that matched nowhere."""
    if tally.skipped:
        return (
            "the only modes are placeholders or computed values, which are never resolved; "
            f"check the files that have their values, or {WRITE_A_RULE}"
        )
    if tally.known_defaults:
        return "the only modes are classes' defaults; check them with --only or --same"
    files = "no file that could be read" if tally.unread else "no file"
    reasons = [f"{files} names a mode that we know"] if settings.families else []
    if any(job.rules for job in plan.jobs):
        reasons.append(
            f"{', '.join(idle)} matched nowhere" if idle else "the rules found no values"
        )
        return f"{', and '.join(reasons)}; compare the path with the keys in your files"
    if settings.from_arguments:
        return "every file is excluded"
    if settings.rules:
        return ", and ".join([*reasons, not_covered(settings)])
    return f"{reasons[0]}; to say where yours are, {how_to_check_more(tally)}"


def why_nothing_compared(pair: Pair, obstacles: Sequence[str], settings: Settings) -> str:
    absent = "either name" if pair.first.name else "a mode on either side"
    reason = obstacles[0] if obstacles else f"no file of the run has {absent}"
    if not (settings.families or settings.from_arguments):
        reason += '; beside rules, the families run only with "families = true"'
    return f"{pair} were compared nowhere: {reason}"


def not_covered(settings: Settings) -> str:
    patterns = dict.fromkeys(pattern for rule in settings.rules for pattern in rule.files)
    return (
        f'no rule covers these files, or they are excluded; "files" in {settings.file} has '
        f"{', '.join(map(show, patterns))}"
    )
