"""Files that are past a limit, each with words of its finding. The benchmark times them."""

MANY = 100_000


def bomb(first, step, count=30):
    lines = (f"a{n}: &a{n} {step.replace('@', f'*a{n - 1}')}" for n in range(1, count))
    return "\n".join([f"a0: &a0 {first}", *lines])


PAST_A_LIMIT = {
    "lists.json": ("[" * MANY + "]" * MANY, "nested"),
    "lists.yaml": ("[" * MANY + "]" * MANY, "nested"),
    "blocks.yaml": ("- " * MANY, "nested"),
    "keys.yaml": ("? " * MANY, "nested"),
    "lists.toml": ("a = " + "[" * MANY + "]" * MANY, "nested"),
    "key.toml": ("a." * MANY + "a = 1", "nested"),
    "quoted-key.toml": ("[" + "'a.' . \"#\"." * MANY + "a]", "nested"),
    "deep-aliases.yaml": (bomb("[]", "[@]", 300), "nested"),
    "aliases.yaml": (bomb("[x]", "[@, @, @, @]"), "aliases"),
    "merges.yaml": (bomb("{k: x}", "{<<: [@, @, @, @]}"), "aliases"),
    "long-aliases.yaml": (bomb("x" * MANY, "[@, @, @, @]", 6), "aliases"),
    "cycle.yaml": ("a: &a [*a]", "never ends"),
    "merge-cycle.yaml": ("a: &a {<<: *a}", "never ends"),
    "number.json": ("9" * MANY, "digits"),
    "number.yaml": ("-" + "9" * MANY, "digits"),
    "number.toml": ("mode = " + "9" * MANY, "digits"),
    "hex.yaml": ("mode: 0x" + "f" * MANY, "digits"),
    "hex-key.yaml": ("? 0x" + "f" * MANY, "digits"),
    "hex.toml": ("mode = 0x" + "f" * MANY, "digits"),
    "lists.py": ("a = " + "[" * MANY + "]" * MANY, "nested"),
    "signs.py": ("a = " + "-" * MANY + "1", "nested"),
    "sum.py": ("a = " + "1 + " * MANY + "1", "nested"),
    "number.py": ("a = " + "9" * MANY, "digits"),
    "hex.py": ("a = -0x" + "f" * MANY, "digits"),
    "large.py": ("#" * (2 * 2**20 + 1), "2 MiB"),
    "large.json": (" " * (20 * 2**20) + "1", "20 MiB"),
}
