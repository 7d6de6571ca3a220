from contextlib import closing
from hashlib import sha1
from itertools import chain

import mwreverts
import mwxml
import pytest
from hypothesis import given
from hypothesis import strategies as st

from labeling.sources.archives import read_chunks
from labeling.sources.dumps import read_revisions
from labeling.sources.reverts import Step, trace_reverts
from labeling.sources.survey import Survey


def trace(texts, editors=None, radius=15):
    editors = editors or [f"editor {n}" for n in range(len(texts))]
    steps = (Step(n, n, editors[n], text and text.encode()) for n, text in enumerate(texts))
    return list(trace_reverts(steps, radius))


def first_reverts(checksums_and_ids, radius=15):
    found = {}
    for revert in mwreverts.detect(checksums_and_ids, radius=radius):
        for reverted in revert.reverteds:
            found.setdefault(reverted, revert.reverting)
    return found


@given(st.text("abcdef", max_size=40), st.integers(1, 6))
def test_agrees_with_mwreverts(texts, radius):
    ours = {s.id: s.reverted_by for s in trace(texts, radius=radius) if s.reverted_by is not None}
    assert ours == first_reverts(((text, n) for n, text in enumerate(texts)), radius)


@pytest.mark.parametrize(
    ("texts", "editors", "damaging"),
    [
        pytest.param("aba", "xyz", [1], id="reverted by another"),
        pytest.param("aba", "xyy", [], id="self-revert"),
        pytest.param("abab", "xyzw", [2], id="restored by another"),
        pytest.param("abab", "xyzy", [1, 2], id="restored by its own author"),
        pytest.param(
            "abcba", "xyyzw", [1, 2, 3], id="a revert that stopped short restores nothing"
        ),
        pytest.param("aba", ["x", None, None], [1], id="hidden editors are not one person"),
        pytest.param([None, "b", None], "xyz", [], id="hidden texts never match"),
    ],
)
def test_reverted_for_damage(texts, editors, damaging):
    assert [step.id for step in trace(texts, editors) if step.reverted_for_damage] == damaging


@pytest.mark.parametrize(("pattern", "count"), [("Rocket-*.xml.xz", 1273), ("chwiki-*", None)])
def test_agrees_with_mwreverts_on_real_history(corpus, tmp_path, pattern, count):
    paths = sorted((corpus / "dumps").glob(pattern))
    pages = {}
    for path in paths:
        with (tmp_path / "plain.xml").open("w+b") as plain:
            plain.writelines(read_chunks(path))
            plain.seek(0)
            for page in mwxml.Dump.from_file(plain):
                pages.setdefault(page.id, []).extend(
                    (r.sha1 or sha1((r.text or "").encode()).hexdigest(), r.id) for r in page
                )
    expected = {key: value for page in pages.values() for key, value in first_reverts(page).items()}

    revisions = chain.from_iterable(map(read_revisions, reversed(paths)))
    with closing(Survey(revisions)) as survey:
        assert survey.reverts() == expected
    assert len(expected) == count if count else len(expected) > 500
