"""What makes a form usable, beyond the types of its fields."""

import re
import reprlib
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from labeling.errors import Refusal

if TYPE_CHECKING:
    from labeling.forms.questions import Question, Questionnaire, Shortcut

Path = tuple[str | int, ...]

RESERVED_KEYS = {"s", "b", "x"}  # Skip, back and expand, on every form.
# A question's name becomes a key of the export, beside these.
RESERVED_NAMES = {
    *("id", "rev_id", "wiki", "auto_labeled", "autolabel", "reverted_for_damage", "vote_count"),
    *("votes", "label_source", "split", "weight", "strategy", "round", "rank"),
    *("pool_probability", "draw_probability", "page_title", "user", "comment"),
    *("added_text", "removed_text"),
}
# A stored form may have these, and must still open.
LATER_RESERVED_NAMES = {
    *("parent_id", "merged_edits", "user_id", "rev_ids", "message_part"),
    "automated",  # Marks a machine's label in Wiki Labels' documents.
}
TYPES_WITH = {
    "options": {"choice", "multiple"},
    "default": {"choice"},
    "keys": {"yes_no"},
    "key": {"checkbox", "text"},
    "multiline": {"text"},
    "revert_suggests": {"yes_no"},
    "tie": {"yes_no", "choice", "multiple", "checkbox"},
}
LANGUAGE = re.compile(r"[A-Za-z]{2,8}([-_][A-Za-z0-9]{1,8})*")


class Flaw(ValueError):
    """What is wrong with a form, and where."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


def check(form: "Questionnaire") -> None:
    names = ((each.name, ("questions", n, "name")) for n, each in enumerate(form.questions))
    _refuse_repeats(names, RESERVED_NAMES, _("The question name “%s” is taken"))
    for number, question in enumerate(form.questions):
        _check_question(question, ("questions", number))
    _refuse_repeats(keys_of(form), RESERVED_KEYS, _("The key “%s” is taken"))
    for number, shortcut in enumerate(form.shortcuts):
        _check_shortcut(shortcut, form.questions, ("shortcuts", number, "answers"))
    for code in form.translations:
        if not LANGUAGE.fullmatch(code):
            raise Flaw(_("“%s” is not a language code") % code, "translations", code)


def check_new_names(form: "Questionnaire", inherited: Collection[str] = ()) -> None:
    """For a form on its way into a campaign. `inherited` are the names in its predecessor."""
    for name in form.names:
        if name in LATER_RESERVED_NAMES and name not in inherited:
            problem = _("The question name “%s” is taken") % name
            raise Refusal(_("This is not a valid form: %s") % problem)


def _check_question(question: "Question", path: Path) -> None:
    for field, types in TYPES_WITH.items():
        unset = [None] if field in {"tie", "default", "revert_suggests"} else ["", [], False]
        if question.type not in types and getattr(question, field) not in unset:
            message = _("A %(type)s question takes no “%(field)s”")
            raise Flaw(message % {"type": question.type, "field": field}, *path, field)
    if question.type in TYPES_WITH["options"] and not question.options:
        raise Flaw(_("“%s” needs options") % question.name, *path)
    # By spelling, for 1 and "1" would share a model's name and a spreadsheet's cell.
    words = ((each.word, (*path, "options", n, "value")) for n, each in enumerate(question.options))
    _refuse_repeats(words, set(), _("The value “%s” is taken"))
    for field in ("tie", "default"):
        if not question.allows(answer := getattr(question, field)):
            raise _no_answer(answer, question, (*path, field))


def _check_shortcut(shortcut: "Shortcut", questions: list["Question"], path: Path) -> None:
    judged = {question.name for question in questions if question.is_judgment}
    if not judged <= shortcut.answers.keys() <= {question.name for question in questions}:
        raise Flaw(_("The shortcut “%s” must answer each question") % shortcut.label, *path)
    for question in questions:
        answer = shortcut.answers.get(question.name)
        is_needed = question.required and question.name in judged
        if not question.allows(answer) or (is_needed and not question.is_answered(answer)):
            raise _no_answer(answer, question, (*path, question.name))


def keys_of(form: "Questionnaire") -> Iterator[tuple[str, Path]]:
    for number, question in enumerate(form.questions):
        yield from ((key, ("questions", number, "keys")) for key in question.keys)
        yield from ((key, ("questions", number, "key")) for key in question.key)
        for n, option in enumerate(question.options):
            yield from ((key, ("questions", number, "options", n, "key")) for key in option.key)
    for number, shortcut in enumerate(form.shortcuts):
        yield from ((key, ("shortcuts", number, "key")) for key in shortcut.key)


def _refuse_repeats(found: Iterable[tuple[str, Path]], reserved: set[str], message: str) -> None:
    taken = set(reserved)
    for text, path in found:
        if text in taken:
            raise Flaw(message % text, *path)
        taken.add(text)


def _no_answer(answer: object, question: "Question", path: Path) -> Flaw:
    message = _("%(answer)s is not an answer to “%(name)s”")
    return Flaw(message % {"answer": reprlib.repr(answer), "name": question.name}, *path)
