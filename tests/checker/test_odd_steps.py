"""Steps of every notation, mixed with tags, aliases, merges and odd values."""

from random import Random

import pytest

CLASSES = [
    *("Spacingd", "RandZoomd", "Resized", "AsDiscreted", "Compose", "Resize", "ResizeImage"),
    *("torch.nn.Upsample", "albumentations.Resize", "torchvision.transforms.Resize", "Conv2D"),
]
NAMING_KEYS = ["_target_"] * 5 + ["class_path", "class_name", "type", "__class_fullname__"]
KEYS = [
    *("mode", "keys", "_disabled_", "interpolation", "to_onehot", "align_corners") * 3,
    *("interp", "backend", "init_args", "config", "transforms", "post", "padding", "resample"),
    *("area_for_downscale", "do_resize", "_partial_", "Preprocess", "Layers", "head", "a", "b"),
    *("architecture", "pretrained_cfg", "module", "0", "~", "1.5", "? [k] ", "!Own key"),
]
VALUES = [
    *("nearest", "bilinear", "bilnear", "true", "false", "null", "''", "2", "-1", "1.5", ".nan"),
    *("'@ref'", "'${x}'", "???", "scan", "[]", "{}", "[scan, organs]", "[bilinear, nearest]"),
    *("[true, null]", "[-1, 1, nn.Upsample, [null, 2, nearest]]"),
]
FLAGS = [[], ["-v", "--only=Nearest"], ["--same", "$.a", "$.b", "--strict"]]


def config(random):
    anchors = []

    def value(depth):
        pick = random.random()
        if anchors and pick < 0.1:
            return f"*{random.choice(anchors)[0]}"
        if not depth or pick < 0.5:
            text = random.choice(VALUES)
        elif pick < 0.65:
            text = f"[{', '.join(value(depth - 1) for _ in range(random.randint(1, 3)))}]"
        else:
            text = step(depth - 1)
        if random.random() < 0.15:
            text = f"{random.choice(['!ENV', '!!python/tuple'])} {text}"
        if random.random() < 0.2:
            anchors.append((f"n{len(anchors)}", text.endswith("}")))
            return f"&{anchors[-1][0]} {text}"
        return text

    def step(depth):
        name, merged = random.choice(CLASSES), [name for name, is_map in anchors if is_map]
        pairs = [f"<<: *{random.choice(merged)}"] if merged and random.random() < 0.2 else []
        pairs += ["keys: [scan, organs]", "mode: [bilinear, nearest]"][: random.randint(0, 2)]
        pairs += (f"{key}: {value(depth)}" for key in random.sample(KEYS, random.randint(0, 4)))
        if random.random() < 0.2:
            return f"[{{{name}: {{{', '.join(pairs)}}}}}]"
        return f"{{{', '.join([f'{random.choice(NAMING_KEYS)}: {name}', *pairs])}}}"

    return f"a: [{step(3)}, {step(2)}]\nb: {step(3)}\n"


@pytest.mark.parametrize("flags", FLAGS, ids=" ".join)
def test_no_mix_gives_a_traceback(project, flags):
    for seed in range(600):
        project.write(f"{seed}.yaml", config(Random(seed)).replace("???", "'???'"))
    result = project.check(*flags)
    codes = {finding["code"] for finding in result.findings}
    assert {"invalid_mode", "blended_label"} <= codes
    assert "syntax_error" not in codes
    assert result.report["skipped"] > 100
