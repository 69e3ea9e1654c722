"""From each row of the tables to its trials: which of its values were run, and which only read."""

import json
from collections import defaultdict

from frameworks.configs import SLOT, as_file
from support import ANSWERS

from layermodes._checker.families.calls import calls_in, mappings
from layermodes._checker.families.tables import FAMILIES, TABLES
from layermodes._formats import format_of, parse
from layermodes._formats.documents import value_at

TRIALS = [trial for trial in ANSWERS if trial["family"] in FAMILIES]
ROWS = [(table, row) for table in TABLES for row in table.rows]


def on_trial(trial):
    """Return the argument that has a trial's slot."""
    config = parse(as_file(trial["file"], trial["config"]), format_of(trial["file"]))
    [argument] = [
        argument
        for *_, arguments in calls_in(trial["file"], mappings(config.documents), config)
        for argument in arguments
        if value_at(argument.call.arguments, argument.rows[0].path) == SLOT
    ]
    return argument


def _key(table, row, name):
    return table, name, row.path, str(row.when)


_RAN = defaultdict(set)
for _trial in TRIALS:
    _argument = on_trial(_trial)
    _name = _argument.call.name.rpartition(".")[2]
    _RAN[_key(_argument.table, _argument.rows[0], _name)] |= {
        json.dumps(value) for run in _trial["runs"] for value in run["values"]
    }


def not_run(table, row):
    """Return, for each class of a row, the accepted values that no trial ran with success."""
    return {
        name: [
            value
            for value in (*row.accepts, *row.member_names)
            if json.dumps(value) not in _RAN[_key(table, row, name)]
        ]
        for name in row.classes.split() or [""]
    }
