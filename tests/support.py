"""What several test files share."""

import json
from pathlib import Path

import layermodes
from layermodes import dialects

ROOT = Path(__file__).parent.parent

TYPES = [
    layermodes.MLCPoolingType,
    layermodes.ScaleMode,
    layermodes.MPSGraphPaddingStyle,
    layermodes.InterpolateModeDescription,
]
DIALECTS = [getattr(dialects, name) for name in dialects.__all__]

# serde_json's own answers. A row with no "output" is one that it refuses.
VECTORS = list(map(json.loads, (ROOT / "tests/serde/vectors.jsonl").read_bytes().splitlines()))
