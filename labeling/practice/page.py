"""The story of one page: its good edits, with damage and repairs in between."""

from dataclasses import dataclass
from enum import StrEnum

from labeling.practice.chance import Chance
from labeling.practice.content import Article, Rule, Stock, written_rules
from labeling.practice.editors import Editor, pick_editor
from labeling.practice.growth import Draft, drafts
from labeling.practice.merge import merge
from labeling.practice.summaries import automatic_summary, with_section

STOCK_VANDALISM_PER_PAGE = 7
STOCK_MISTAKES_PER_PAGE = 1
# Stands for the id of the revision being undone, which is known once all pages are merged.
PARENT_ID = "{parent_id}"


class Intent(StrEnum):
    good = "good"
    mistake = "mistake"
    vandalism = "vandalism"


@dataclass(frozen=True)
class Edit:
    text: str
    summary: str
    editor: Editor
    intent: Intent
    minor: bool
    follows_quickly: bool


def edits(article: Article, stock: Stock, chance: Chance) -> list[Edit]:
    versions = drafts(article, stock, chance)
    detours = _plan_detours(article, stock, versions, chance)
    page = _Page(stock, chance)
    for place, version in enumerate(versions):
        page.improve(version)
        if place in detours:
            upcoming = versions[place + 1] if place + 1 < len(versions) else None
            page.detour(*detours[place], upcoming)
        elif place and _adds_source(*page.edits[-2:]) and chance.happens(0.2):
            page.revert_wrongly_and_restore()
    return page.edits


def _adds_source(old: Edit, new: Edit) -> bool:
    return new.text.count("<ref>") > old.text.count("<ref>")


def _plan_detours(
    article: Article, stock: Stock, versions: list[Draft], chance: Chance
) -> dict[int, tuple[Rule, Intent]]:
    """Gives each edit that will not last a version of its own to start from."""
    wanted = [(rule, Intent.mistake) for rule in written_rules(article.mistakes)]
    wanted += [(rule, Intent.vandalism) for rule in written_rules(article.vandalism)]
    for rules, intent, count in (
        (stock.vandalism, Intent.vandalism, STOCK_VANDALISM_PER_PAGE),
        (stock.mistakes, Intent.mistake, STOCK_MISTAKES_PER_PAGE),
        (stock.disputed, Intent.good, 1),
    ):
        deck = [rule for rule in rules for _ in range(rule.times)]
        wanted += [(chance.deal(f"{intent} rules", deck), intent) for _ in range(count)]

    planned: dict[int, tuple[Rule, Intent]] = {}
    for rule, intent in wanted:
        for place in chance.sample(range(len(versions)), len(versions)):
            if place not in planned and rule.fits(versions[place].text):
                planned[place] = rule, intent
                break
    return planned


class _Page:
    def __init__(self, stock: Stock, chance: Chance) -> None:
        self.edits: list[Edit] = []
        self._stock = stock
        self._chance = chance
        self._overlooked: tuple[str, Intent] | None = None

    def improve(self, version: Draft) -> None:
        """Saves the next good version, then repairs any damage that its author overlooked."""
        editor = pick_editor(version.by, self._chance)
        if self._overlooked is None:
            self._write(version.text, version.summary, editor, Intent.good)
            return
        (damaged, intent), self._overlooked = self._overlooked, None
        self._write(damaged, version.summary, editor, Intent.good)
        summary = self._chance.phrase(f"repair_{intent}")
        self._write(version.text, summary, pick_editor("anyone", self._chance), Intent.good)

    def detour(self, rule: Rule, intent: Intent, upcoming: Draft | None) -> None:
        chance, sound = self._chance, self.edits[-1].text
        changed = chance.apply(rule, sound)
        if changed is None:
            return
        crowd = {Intent.good: "anyone", Intent.mistake: "blunderer", Intent.vandalism: "vandal"}
        editor = pick_editor(crowd[intent], chance)
        self._write(*changed, editor, intent)

        if intent is Intent.good:
            self._revert(sound, f"{chance.phrase('undo')} {rule.objection}", editor)
        elif upcoming and chance.happens(0.2) and (kept := merge(sound, changed[0], upcoming.text)):
            self._overlooked = kept, intent
        elif chance.happens(0.08):
            self._save(sound, chance.phrase("self_revert"), editor, Intent.good, quickly=True)
        elif intent is Intent.vandalism and chance.happens(0.1):
            self._vandalise_again(editor)
            self._revert(sound, chance.phrase("rollback"), editor)
        elif intent is Intent.vandalism and chance.happens(0.15):
            self._revert(sound, chance.phrase("bot_revert"), editor, by="SentryBot")
        else:
            self._revert(sound, chance.fill(chance.phrase(f"revert_{intent}")), editor)

    def revert_wrongly_and_restore(self) -> None:
        before, sourced = self.edits[-2:]
        summary = self._chance.fill(self._chance.phrase("wrong_revert"))
        self._revert(before.text, summary, sourced.editor, intent=Intent.mistake)
        self._save(sourced.text, self._chance.phrase("restore"), sourced.editor, Intent.good)

    def _vandalise_again(self, editor: Editor) -> None:
        rule = self._chance.choice(self._stock.vandalism)
        if changed := self._chance.apply(rule, self.edits[-1].text):
            self._save(*changed, editor, Intent.vandalism, quickly=True)

    def _revert(
        self,
        text: str,
        template: str,
        target: Editor,
        by: str = "regular",
        intent: Intent = Intent.good,
    ) -> None:
        reverter = pick_editor(by, self._chance)
        while reverter == target:
            reverter = pick_editor(by, self._chance)
        restored = next(edit for edit in reversed(self.edits) if edit.text == text)
        link = f"[[Special:Contributions/{target.name}|{target.name}]]"
        summary = (
            template.replace("{user}", f"{link} ([[User talk:{target.name}|talk]])")
            .replace("{name}", link)
            .replace("{restored}", restored.editor.name)
        )
        self._save(text, summary, reverter, intent, quickly=True)

    def _write(self, text: str, summary: str, editor: Editor, intent: Intent) -> None:
        """Saves through the edit form, which adds to the summary."""
        if self.edits:
            old = self.edits[-1].text
            summary = summary or automatic_summary(old, text)
            if not editor.name.endswith("Bot") and self._chance.happens(0.7):
                summary = with_section(summary, old, text)
        self._save(text, summary, editor, intent)

    def _save(
        self, text: str, summary: str, editor: Editor, intent: Intent, quickly: bool = False
    ) -> None:
        small = bool(self.edits) and abs(len(text) - len(self.edits[-1].text)) < 30
        may_mark = editor.id is not None and not editor.name.startswith("~")
        minor = may_mark and (small or quickly) and self._chance.happens(0.55)
        self.edits.append(Edit(text, summary, editor, intent, minor, quickly))
