"""Times layermodes and its peers on the same work, and prints ratios as a Markdown table."""

import os
import platform
import subprocess
from importlib.metadata import version

from . import checker, library

print("| Work | Ours | Peer | Peer's | Ours / peer's | Target |")
print("|---|---:|---|---:|---:|---|")
for race in (*library.races(), *checker.races()):
    for row in race.rows():
        print(row, flush=True)
print(f"\n{library.memory_kept()}")

packages = ["pydantic", "orjson", "msgspec", "check-jsonschema"]
node = subprocess.check_output(["node", "--version"], text=True).strip()
print(
    f"\n{os.cpu_count()} cores, Python {platform.python_version()}, Node.js {node}, "
    + ", ".join(f"{package} {version(package)}" for package in packages)
)
