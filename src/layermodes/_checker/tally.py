"""Counts what a run did. Each file's notes give one tally, and the tallies are added up."""

from collections.abc import Container, Hashable, Sequence
from dataclasses import dataclass, field, fields
from operator import itemgetter

from .._findings.display import is_inside, show, with_path
from .._findings.finding import Finding
from .._formats.parsed_file import ParsedFile
from .._types.enum_bases import Mode
from .notes import Note, Status, show_meaning
from .only import Only
from .report import InferredMode, Report, ValidValue
from .same.sides import SideModes


@dataclass
class Tally:
    """Counts what was found in some files. It starts with the fields of a `Report`."""

    files: set[str] = field(default_factory=set)
    values: int = 0
    skipped: int = 0
    unrecognized: int = 0
    findings: list[Finding] = field(default_factory=list)
    modes: list[ValidValue] = field(default_factory=list)
    by_name: int = 0
    compared: int = 0
    inferred: list[InferredMode] = field(default_factory=list)

    defaults: int = 0
    """How many defaults were checked against `only`."""
    known_defaults: int = 0
    """How many defaults were found, whether or not anything judged them."""
    ignored: int = 0
    partly_checked: list[str] = field(default_factory=list)
    listing: list[str] = field(default_factory=list)
    """The lines that `-v` prints, one for each value that has no problem."""
    families: set[str] = field(default_factory=set)
    """The families that checked or passed over a value."""
    unread: list[Finding] = field(default_factory=list)
    """The files that families could not read, and that may or may not be theirs."""
    matched: set[str] = field(default_factory=set)
    """The labels of the rules that found something to check."""
    sides: dict[tuple[str, str], SideModes] = field(default_factory=dict)
    """What each side has, by its file and its text."""
    exempt_lines: set[tuple[str, int]] = field(default_factory=set)
    """The lines that a comment exempts in those files, each after its file."""
    bare_numbers: dict[str, str] = field(default_factory=dict)
    """The keys that hold unrecognized numbers, each with a file where they hold nothing else."""

    def add(self, other: "Tally") -> None:
        totals = vars(self)
        for name, part in filter(itemgetter(1), vars(other).items()):
            if isinstance(part, (set, dict)):
                totals[name] |= part
            else:
                totals[name] += part

    @property
    def has_checked(self) -> bool:
        """Tell whether anything was checked."""
        if self.skipped and self.matched:  # The user wrote a rule that passes over these values.
            return True
        return any([self.values, self.by_name, self.defaults, self.compared])


@dataclass
class Result(Tally):
    """Holds the tally of all of a run's files, and what is known only of the run as a whole."""

    verbose: bool = False
    uncovered: int = 0
    not_compared: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    failure: str = ""
    """Why a run with no findings is no pass: it checked nothing, or a pair compared nothing."""

    def report(self) -> Report:
        given = {key.name: getattr(self, key.name) for key in fields(Report)}
        given["files"] = len(self.files)
        return Report(**given)


def tally_of(
    file: str,
    config: ParsedFile,
    notes: Sequence[Note],
    only: Only,
    ignore: Container[str],
    verbose: bool,
) -> Tally:
    """Count one file's notes, and turn their problems into findings."""
    unique: dict[Hashable, Note] = {}
    for note in notes:
        origin = None if note.status is Status.NO_VALUE else config.origin(note.path)
        unique.setdefault((origin, note.status, note.checked_by), note)
    notes = list(unique.values())
    statuses = [note.status for note in notes]
    defaults = [note for note in notes if note.default_of and note.meaning]

    problems = [note.problem for note in notes if note.problem]
    if problems and config.exempt_lines:  # Look the positions up once, for both uses.
        problems = config.placed(problems)
    exempt = config.are_exempt(problems, ignore)
    reported = [problem for problem, skip in zip(problems, exempt, strict=True) if not skip]
    tally = Tally(
        values=statuses.count(Status.CHECKED) + statuses.count(Status.DOCUMENT),
        skipped=statuses.count(Status.ALLOWED) + statuses.count(Status.PASSED_OVER),
        unrecognized=statuses.count(Status.UNRECOGNIZED),
        by_name=statuses.count(Status.NAME),
        defaults=sum(note.type in only for note in defaults),
        known_defaults=len(defaults),
        findings=config.findings(file, reported),
        ignored=sum(exempt),
        partly_checked=[file] if Status.PARTLY_CHECKED in statuses else [],
        families={note.family for note in notes if note.family},
    )
    if tally.unrecognized:
        tally.bare_numbers = dict.fromkeys(_keys_of_bare_numbers(notes), file)
    tally.files = {file} if tally.has_checked or tally.skipped or problems else set()
    if verbose:
        _list(file, config, notes, tally)
    return tally


def _keys_of_bare_numbers(notes: Sequence[Note]) -> set[str]:
    """Return the keys that hold unrecognized numbers, and nothing else."""
    bare: set[str] = set()
    others: set[str] = set()
    for note in notes:
        if not note.path:  # It is about the whole file.
            continue
        is_a_number = note.status is Status.UNRECOGNIZED and type(note.value) is int
        if is_a_number and not is_inside(note.path):
            bare.add(str(note.path[-1]))
        else:
            others.add(str(note.path[-1]))
    return bare - others


def _list(file: str, config: ParsedFile, notes: Sequence[Note], tally: Tally) -> None:
    """Fill the lists of a verbose run."""
    said: set[Hashable] = set()  # Two rules may reach one value.
    for note, at in config.with_positions(file, [note for note in notes if not note.problem]):
        remark = _remark(note)
        if not remark or (key := (config.origin(note.path), remark)) in said:
            continue
        said.add(key)
        tally.listing.append(f"{at}: {with_path(at.path, at.about(remark))}")
        mode = note.meaning if isinstance(note.meaning, Mode) else None
        entry = file, at.line, at.column, at.path, note.value, mode
        if note.status in (Status.CHECKED, Status.FIELD):
            tally.modes.append(ValidValue(*entry))
        elif note.status in (Status.NAME, Status.DEFAULT):
            tally.inferred.append(InferredMode(*entry, "default" if note.default_of else "name"))


def _remark(note: Note) -> str | None:
    match note.status:
        case Status.CHECKED | Status.FIELD if isinstance(note.meaning, Mode):
            return f"{show(note.value)} = {show_meaning(note.meaning)}"
        case Status.CHECKED:
            return f"{note.show()} is valid, and none of our modes"
        case Status.NAME:
            return f"{note.show()} is known by name alone"
        case Status.DEFAULT | Status.IMPLIED if note.meaning is not None:
            return f"the mode is {note.show()}"
        case Status.ALLOWED | Status.PASSED_OVER | Status.UNRECOGNIZED:
            return f"{show(note.value)} is {note.status.name.lower().replace('_', ' ')}"
    return None
