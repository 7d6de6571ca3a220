"""The good edits of an article, found by taking its finished text apart one step at a time."""

import re
from dataclasses import dataclass

from labeling.practice.chance import Chance
from labeling.practice.content import Article, Rule, Stock

MARKED_EDIT = re.compile(r"«([^¦]*)¦([^¦]*)¦([^»]*)»")
TYPOS_PER_ARTICLE = 3


@dataclass(frozen=True)
class Draft:
    text: str
    summary: str
    by: str = "anyone"


def drafts(article: Article, stock: Stock, chance: Chance) -> list[Draft]:
    """Every undamaged version of the article, oldest first."""
    marked = article.text.rstrip()
    steps: list[Rule | str] = [edit[0] for edit in MARKED_EDIT.finditer(marked)]
    steps += [rule for rule in stock.upkeep for _ in range(rule.times)]
    steps += _typos(marked, stock, chance)
    chance.shuffle(steps)

    newest_first = []
    seen = {_wikitext(marked)}
    for step in steps:
        undone = _undo(step, marked, chance)
        # Meeting a version twice would look like a revert.
        if undone is None or _wikitext(undone[0]) in seen:
            continue
        by = step.by if isinstance(step, Rule) else "anyone"
        newest_first.append(Draft(_wikitext(marked), undone[1], by))
        marked = undone[0]
        seen.add(_wikitext(marked))
    newest_first.append(Draft(_wikitext(marked), chance.phrase("creation"), "regular"))
    return newest_first[::-1]


def _undo(step: Rule | str, marked: str, chance: Chance) -> tuple[str, str] | None:
    if isinstance(step, str):
        before, _, summary = step[1:-1].split("¦")
        return marked.replace(step, before, 1), summary
    undone = chance.apply(step, marked)
    # A marked edit must stay as written, or its summary would no longer describe it.
    if undone and MARKED_EDIT.findall(undone[0]) == MARKED_EDIT.findall(marked):
        return undone
    return None


def _typos(marked: str, stock: Stock, chance: Chance) -> list[Rule]:
    unmarked = MARKED_EDIT.sub("", marked)
    rules = [
        Rule(f"(?<= ){right}(?=[ ,.])", wrong, ["$typo", "$typo", f"{wrong} → {right}"])
        for right, wrong in stock.misspellings.items()
        if f" {right} " in unmarked
    ]
    return chance.sample(rules, min(TYPOS_PER_ARTICLE, len(rules)))


def _wikitext(marked: str) -> str:
    return MARKED_EDIT.sub(r"\2", marked).rstrip()
