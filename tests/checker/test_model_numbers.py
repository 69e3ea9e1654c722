"""A model rule reports a number that serde reads, but that names no mode."""

from pathlib import Path
from typing import Annotated

import pytest
from pydantic import create_model

from layermodes import Dialect, MLCPoolingType, MLCPoolingTypeModel, check, load

pytestmark = pytest.mark.usefixtures("project")


def checked(field, text, default=..., **options):
    model = create_model("M", it=(field, default))
    Path("a.yaml").write_text(text)
    load(model, "a.yaml")
    return check("a.yaml", model=model, **options).findings


@pytest.mark.parametrize(
    ("field", "marked"),
    [
        (MLCPoolingType, "^11"),
        (MLCPoolingType | None, "^4"),
        (MLCPoolingTypeModel, "^0"),
        (list[MLCPoolingType], "[1, ^11]"),
        (set[MLCPoolingType], "[1, ^11]"),
        (dict[MLCPoolingType, int], "{1: 11, ^11: 1}"),
        (tuple[int, MLCPoolingType], "[11, ^11]"),
    ],
)
@pytest.mark.parametrize("only", [[], ["Max"]])
def test_it_is_reported_once_where_it_is_and_still_loads(field, marked, only):
    [finding] = checked(field, f"it: {marked.replace('^', '')}", only=only)
    assert (finding.code, finding.column) == ("not_a_mode", marked.index("^") + 5)


def test_the_message_is_that_of_a_path_rule():
    assert checked(MLCPoolingType, "it: 4") == check("a.yaml", at="it=pooling").findings


def test_an_exempt_line_a_default_and_a_dialects_own_number_pass():
    assert not checked(MLCPoolingType, "it: 11  # layermodes: ignore")
    assert not checked(MLCPoolingType, "other: 1", default=MLCPoolingType(11))
    own = Dialect("own", {MLCPoolingType(11): [11]})
    assert not checked(Annotated[MLCPoolingType, own], "it: 11")
