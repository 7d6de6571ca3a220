"""Consecutive edits resemble each other, so a split must not fall between them."""

import numpy as np

from learner.table import Array

BLOCK_EDITS = 100
MIN_BLOCKS = 12


def runs(places: Array) -> Array:
    """Numbers each row's run of one editor's consecutive edits, in order of page and time."""
    order = np.lexsort((places["id"], places["time"], places["page"]))
    ordered = places[order]
    known = ordered["editor"][1:] != 0
    same_page = (ordered["page"][1:] == ordered["page"][:-1]) & (ordered["page"][1:] != 0)
    chained = (ordered["parent"][1:] == ordered["id"][:-1]) & (ordered["parent"][1:] != 0)
    same_editor = ordered["editor"][1:] == ordered["editor"][:-1]
    continues = np.where(known, same_editor & (same_page | chained), chained)
    numbers = np.empty(len(places), int)
    numbers[order] = np.cumsum(np.r_[False, ~continues])[: len(places)]
    return numbers


def people(places: Array) -> Array:
    """Numbers each row's person. A row that names nobody is a person of its own."""
    editors = places["editor"]
    strangers = np.where(editors == 0, np.arange(len(places)), -1)
    return np.unique(np.c_[editors, strangers], axis=0, return_inverse=True)[1].ravel()


def folds(places: Array, count: int) -> tuple[Array, Array]:
    """Each row's fold, and whether it is clear of the other folds and so may be trained on.

    A page stays in one fold unless it is long. Then it is cut between runs, and the runs on either
    side of a cut are not clear: one may be the other's revert.
    """
    run = runs(places)
    sizes = np.bincount(run)
    pages = np.zeros(len(sizes), int)
    pages[run] = places["page"]
    new_page = np.r_[True, (pages[1:] != pages[:-1]) | (pages[1:] == 0)]
    before = np.cumsum(sizes) - sizes
    within_page = before - np.maximum.accumulate(np.where(new_page, before, 0))
    block = within_page // max(1, min(BLOCK_EDITS, len(places) // MIN_BLOCKS))
    cut = ~new_page & (np.diff(block, prepend=0) != 0)
    fold = np.cumsum(new_page | cut) % count
    return fold[run], ~(cut | np.r_[cut[1:], False])[run]
