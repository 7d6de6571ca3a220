"""Putting right a form that stores the wrong thing, and the labels that were made with it."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count

from django.utils.text import slugify
from django.utils.translation import gettext as _

from labeling.forms.questions import Value
from labeling.forms.validity import LATER_RESERVED_NAMES, RESERVED_NAMES
from labeling.wikilabels.form_messages import ENGLISH
from labeling.wikilabels.form_widgets import Choice, Field, as_text

RESERVED = RESERVED_NAMES | LATER_RESERVED_NAMES
TRUTH_OF_WORD = {"yes": True, "true": True, "no": False, "false": False}


@dataclass
class Repairs:
    """How Winnow's form differs from Wiki Labels', by the name of Winnow's question."""

    inverted: list[str] = field(default_factory=list)
    # Each new value, with the one that Wiki Labels stored for that option.
    revalued: dict[str, dict[Value, Value | float]] = field(default_factory=dict)
    renamed: dict[str, str] = field(default_factory=dict)  # From "" where it had no name.

    @property
    def notes(self) -> list[str]:
        revalued = _(
            "Options of “%(name)s” stored the same value, or an unusable one. They now store "
            "%(values)s. An old answer that fits several counts as unsure."
        )
        inverted = _("“%s” stored yes as false and no as true. Old and new answers are put right.")
        unnamed = _("A widget had no name, so its answers were lost. It is now “%s”.")
        renamed = _("The name “%(old)s” cannot be used. It is now “%(new)s”.")
        return [
            *(
                revalued % {"name": name, "values": ", ".join(map(str, values))}
                for name, values in self.revalued.items()
            ),
            *(inverted % name for name in self.inverted),
            *(
                renamed % {"old": old, "new": new} if old else unnamed % new
                for new, old in self.renamed.items()
            ),
        ]

    def meaning(self, name: str, data: Mapping[str, object]) -> object:
        """Of an old label's answer to one question."""
        stored = data.get(self.renamed.get(name) or name)
        if isinstance(stored, list):
            return [self._meaning(name, value) for value in stored]
        return self._meaning(name, stored)

    def _meaning(self, name: str, stored: object) -> object:
        if name in self.inverted and stored in (False, True):
            return not stored
        fits = [
            new for new, old in self.revalued.get(name, {}).items() if repr(old) == repr(stored)
        ]
        if not fits:
            return stored
        return fits[0] if len(fits) == 1 else None


def repair(fields: list[Field]) -> Repairs:
    """Changes the fields in place."""
    repairs = Repairs()
    taken = {*RESERVED, *(asked.name for asked in fields)}
    for asked in fields:
        if asked.name in RESERVED or not re.fullmatch(r"[A-Za-z][\w-]*", asked.name, re.A):
            name = _unused(_better_name(asked), taken)
            repairs.renamed[name], asked.name = asked.name, name
        if is_yes_no(asked) and all(said(choice) is (not choice.value) for choice in asked.choices):
            repairs.inverted.append(asked.name)
            for choice in asked.choices:
                choice.value = not choice.value
        elif _needs_new_values(asked.choices):
            repairs.revalued[asked.name] = _revalue(asked.choices)
    return repairs


def is_yes_no(asked: Field) -> bool:
    values = sorted(repr(choice.value) for choice in asked.choices)  # As text: True equals 1.
    return asked.type == "choice" and values == ["False", "True"]


def said(choice: Choice) -> bool | None:
    """Whether an option reads as yes or as no. The key of a missing message has to tell."""
    words = [choice.label[ENGLISH].lower()] if choice.label else choice.message.split("-")
    return next((TRUTH_OF_WORD[word] for word in words if word in TRUTH_OF_WORD), None)


def _better_name(asked: Field) -> str:
    if asked.name:
        return f"answer_{slugify(asked.name)}"
    return "notes" if asked.type == "text" else "answer"


def _needs_new_values(choices: list[Choice]) -> bool:
    values = [choice.value for choice in choices]
    return len(set(map(as_text, values))) < len(values) or any(isinstance(v, float) for v in values)


def _revalue(choices: list[Choice]) -> dict[Value, Value | float]:
    """A word that one option alone stores is kept."""
    uses = Counter(as_text(choice.value) for choice in choices)
    kept = {c.value for c in choices if isinstance(c.value, str) and uses[c.value] == 1}
    taken, old_values = set(kept), dict[Value, Value | float]()
    for choice, words in zip(choices, _telling_words(choices), strict=True):
        if choice.value not in kept:
            value = _unused(words or "option", taken)
            old_values[value], choice.value = choice.value, value
    return old_values


def _telling_words(choices: list[Choice]) -> list[str]:
    """Those that set each option apart: "film", of `<film-choice-label>`."""
    names = [slugify(c.message or c.label.get(ENGLISH, "")).split("-") for c in choices]
    uses = Counter(word for words in names for word in set(words))
    return ["-".join(word for word in words if uses[word] < len(names)) for words in names]


def _unused(name: str, taken: set[str]) -> str:
    candidates = (f"{name}-{number}" if number > 1 else name for number in count(1))
    taken.add(found := next(candidate for candidate in candidates if candidate not in taken))
    return found
