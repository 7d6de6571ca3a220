"""Strategies that damage a valid input, since random bytes never get past a reader's first line."""

import os
import re
from copy import deepcopy

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

# FUZZ_EXAMPLES=5000 explores further.
fuzzed = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 40)),
    phases=[Phase.generate],  # A few changes to a sample are small enough without shrinking.
    suppress_health_check=list(HealthCheck),
)

WORDS = [
    *("", " ", "\n", "\r", "\t", "\0", "\x1b[2J", "\ufeff", "\ufffe", "\ufffc", "\u2028", "\x85"),
    *("0", "-1", "1.5", "1e999", "nan", "inf", "²", "٣", "①", "1,234", "9" * 19, "9" * 5000),
    *("2147483648", "true", "null", "unsure", "ß", "İ", "ǆ", "😀", "x" * 300, "%s", "{0}", "\\"),
    *("0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "2020-13-45", "UTC+99", "[::"),
    *"\"'<>[]{}|&*!:;,=#/.-_(",
    *("[[", "]]", "{{", "}}", "<!--", "&#0;", "&#xD800;", "&#x110000;", "\\u0000", "\\ud800"),
    *("[[User:", "<body>", "</body>", "</html>", "<frameset>", "<plaintext>", "<a:b c:d>"),
    *("!!python/name:os.getcwd ", "&a ", "*a", "<<: ", "? ", "---\n", "http://[", "sep=\r"),
]
words = st.sampled_from(WORDS)
texts = words | st.lists(words | st.text(max_size=4), max_size=5).map("".join)
numbers = st.sampled_from([0, -1, 2**31, 2**63 - 1, 2**63, 10**400]) | st.floats()
values = st.recursive(
    st.none() | st.booleans() | numbers | texts | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=4,
)


@st.composite
def damaged_text(draw, *samples):
    """With a few of its words replaced, added to or exchanged."""
    tokens = re.findall(r"\w+|\W", draw(st.sampled_from(samples)))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.sampled_from(range(len(tokens))))
        tokens[at] = draw(texts | st.sampled_from(tokens)) + tokens[at] * draw(st.booleans())
    return "".join(tokens)


@st.composite
def damaged_bytes(draw, *samples):
    content = bytearray(draw(st.sampled_from(samples)))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.sampled_from(range(len(content))))
        content[at : at + draw(st.integers(0, 2))] = draw(st.binary(max_size=2))
    return bytes(content)


@st.composite
def damaged_value(draw, *samples):
    """With one of its parts, at any depth, replaced or taken out."""
    whole = deepcopy(draw(st.sampled_from(samples)))
    parent, key = draw(st.sampled_from(list(_places(whole))))
    if draw(st.integers(0, 5)):
        parent[key] = draw(values)
    else:
        del parent[key]
    return whole


def _places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
