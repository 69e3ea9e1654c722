"""Times layermodes and its peers on the same work, and prints ratios as a Markdown table."""

import os
import platform
import subprocess
from argparse import ArgumentParser
from functools import partial
from importlib.metadata import version
from pathlib import Path

from . import checker, library, loading, repository, saving

parser = ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument("trees", nargs="*", type=Path, metavar="DIR", help="real repositories to check")
parser.add_argument("--same", nargs=2, metavar="SIDE", help="a pair to compare in each DIR")
parser.add_argument(
    "--only", choices=["repository", "loading", "saving", "checker", "library"], help="run one part"
)
arguments = parser.parse_args()

parts = {
    "repository": (repository.races(arguments.trees, arguments.same), repository.memory),
    "loading": (loading.races(), str),
    "saving": (saving.races(arguments.trees), partial(saving.diffs, arguments.trees)),
    "checker": (checker.races(), str),
    "library": (library.races(), library.memory_kept),
}
chosen = [parts[arguments.only]] if arguments.only else list(parts.values())

print("| Work | Ours | Peer | Peer's | Ours / peer's | Target |")
print("|---|---:|---|---:|---:|---|")
for races, _ in chosen:
    for race in races:
        print(*race.rows(), sep="\n", flush=True)
print("", *filter(None, (remark() for _, remark in chosen)), sep="\n")

packages = ["pydantic", "orjson", "pyyaml", "ruamel.yaml", "msgspec", "check-jsonschema"]
node = subprocess.check_output(["node", "--version"], text=True).strip()
print(
    f"\n{os.cpu_count()} cores, Python {platform.python_version()}, Node.js {node}, "
    + ", ".join(f"{package} {version(package)}" for package in packages)
)
