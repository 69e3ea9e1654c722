"""The paths that we follow ourselves match what the JSONPath library matches."""

import jsonpath_rfc9535
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from layermodes._checker.rules.jsonpath import JsonPath

documents = st.recursive(
    st.sampled_from([None, 0, "a", "ab"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["a", "b_1", "0", "*", "", "aé"]), inner, max_size=3)
    ),
)
PIECES = [".a", ".b_1", ".*", "[*]"] * 4 + [".0", "a", "é", ".", "*", "[0]", " ", "$", "\n"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=4), documents)
def test_matches_and_refusals_are_the_librarys(pieces, document):
    text = "$" + "".join(pieces)
    try:
        nodes = jsonpath_rfc9535.find(text, document)
    except jsonpath_rfc9535.JSONPathError:
        with pytest.raises(ValueError, match="not a valid JSONPath"):
            JsonPath(text)
    else:
        assert JsonPath(text).find([document]) == [((0, *n.location), n.value) for n in nodes]
