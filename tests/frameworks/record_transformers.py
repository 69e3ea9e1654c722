"""Records the default `resample` of each image processor in the installed transformers.

Usage: python tests/frameworks/record_transformers.py

It adds this version to the package's data file, and keeps the other versions. A type has a number
for each of its classes, such as the slow and the fast one, or null for a class with no default.
"""

import json
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from trials import import_torchvision

import_torchvision()
import transformers  # noqa: E402

FILE = Path(__file__).parents[2] / "src/layermodes/_checker/families/tables/transformers.json"

defaults = defaultdict(set)
for name in sorted(dir(transformers)):
    if parts := re.fullmatch(r"(?!Auto|Base)(\w+?)ImageProcessor(Fast|Pil)?", name):
        with suppress(Exception):  # It needs arguments, or a library that is not installed.
            resample = getattr(getattr(transformers, name)(), "resample", None)
            defaults[parts[1]].add(None if resample is None else int(resample))

assert defaults, "no image processor could be made"
versions = json.loads(FILE.read_text()) if FILE.exists() else {}
versions[transformers.__version__] = {name: sorted(one, key=str) for name, one in defaults.items()}
lines = (f'"{version}": {json.dumps(types)}' for version, types in sorted(versions.items()))
FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
