"""Why an edit has its score: how far the score falls when one aspect of it is made ordinary."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from learner.estimators import safe_logit
from learner.features import reputation
from learner.features.reading import Bag
from learner.published import Published
from learner.table import BAG_BITS, Array, Table

ASPECTS: dict[str, tuple[tuple[str, ...], tuple[Bag, ...]]] = {
    "editor": (("logged_out", "account_age", "streak", *reputation.NAMES), ()),
    "summary": (
        ("summary_length", "summary_links", "summary_upper_share", "section_edit", "minor"),
        (Bag.SUMMARY_WORDS, Bag.SUMMARY_LETTERS),
    ),
    "wording": (
        ("pronouns", "pronoun_share", "novelty", "mean_word", "similarity"),
        (Bag.ADDED_WORDS, Bag.ADDED_LETTERS, Bag.ADDED_SEQUENCE, Bag.ADDED_BYTES, Bag.PRODUCTIONS),
    ),
    "typing": (
        (
            *("upper_share", "shouted_share", "lower_share", "capitalised_share", "digit_share"),
            *("exclamations", "longest_run", "longest_word", "letter_variety", "word_variety"),
            *("punctuation_share", "ends_cleanly"),
        ),
        (Bag.ADDED_SHAPES,),
    ),
    "markup": (
        (
            "markup_share",
            "links_change",
            "external_links_change",
            "references_change",
            "templates_change",
        ),
        (),
    ),
    "removal": (
        (
            *("removed_length", "removed_words", "removed_digit_share", "removed_markup_share"),
            *("size_change", "relative_change"),
        ),
        (Bag.REMOVED_WORDS,),
    ),
    "extent": (
        (
            "added_length",
            "added_words",
            "changes",
            "hunks",
            "kept_length",
            "at_line_start",
            "at_line_end",
        ),
        (),
    ),
    "time": (("hour_sine", "hour_cosine", "weekend"), ()),
}


def contributions(
    published: Published, question: str, table: Table, ordinary: Table, *, tries: int = 3
) -> dict[str, Array]:
    """For each aspect, the log odds that each row loses when given an ordinary row's."""
    rng = np.random.default_rng(0)
    repeated = table[np.repeat(np.arange(len(table)), tries)]
    donors = ordinary[rng.integers(len(ordinary), size=len(repeated))]
    one = replace(published, models={question: published.models[question]})
    variants = sum((_swapped(repeated, donors, *aspect) for aspect in ASPECTS.values()), table)
    log_odds = safe_logit(one.probabilities(variants)[question])
    own, swapped = np.split(log_odds, [len(table)])
    losses = own - swapped.reshape(len(ASPECTS), len(table), tries).mean(axis=2)
    return dict(zip(ASPECTS, losses, strict=True))


def _swapped(table: Table, donors: Table, names: tuple[str, ...], bags: tuple[Bag, ...]) -> Table:
    values = np.where(np.isin(table.names, names), donors.values, table.values)
    rows, tokens = [], []
    for source, is_given in [(table.tokens, False), (donors.tokens, True)]:
        taken = np.isin(source.indices >> BAG_BITS, bags) == is_given
        rows.append(np.repeat(np.arange(len(table)), np.diff(source.indptr))[taken])
        tokens.append(source.indices[taken])
    owners = np.concatenate(rows)
    order = np.argsort(owners, kind="stable")
    starts = np.searchsorted(owners[order], np.arange(len(table) + 1)).astype(np.int32)
    parts = np.ones(len(order), np.float32), np.concatenate(tokens)[order], starts
    return replace(table, values=values, tokens=sparse.csr_array(parts, table.tokens.shape))
