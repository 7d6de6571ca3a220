"""Keys for a form that was made for the mouse."""

from string import ascii_lowercase

from msgspec.structs import replace

from labeling.forms.questions import RESERVED_KEYS, Question, Shortcut

DIGITS = "1234567890"
NEIGHBOURS = ("qwe", "iop", "jkl", "fgh", "rty")  # For yes, no and unsure.


class Keyboard:
    """Hands out each key once. When none is left, Tab still reaches the control."""

    def __init__(self, taken: str) -> None:
        self.free = [key for key in ascii_lowercase + DIGITS if key not in {*RESERVED_KEYS, *taken}]

    def take_all(self, keys: str) -> str:
        if not set(keys) <= set(self.free):
            return ""
        self.free = [key for key in self.free if key not in keys]
        return keys

    def take_for(self, label: str) -> str:
        """An initial of the label if one is free, or else another of its letters."""
        initials = [word[0] for word in label.lower().split()]
        wanted = (*initials, *label.lower(), *self.free)
        return self.take_all(next((key for key in wanted if key in self.free), ""))


def with_keys(questions: list[Question], shortcuts: list[Shortcut]) -> list[Question]:
    keyboard = Keyboard("".join([*(q.keys for q in questions), *(s.key for s in shortcuts)]))
    # Yes/no questions choose first, while neighbouring keys are free.
    keyed = {
        position: _with_keys(question, keyboard)
        for position, question in sorted(enumerate(questions), key=lambda q: q[1].type != "yes_no")
    }
    return [keyed[position] for position in sorted(keyed)]


def _with_keys(question: Question, keyboard: Keyboard) -> Question:
    if question.type == "yes_no":
        found = question.keys or next(filter(None, map(keyboard.take_all, NEIGHBOURS)), "")
        return replace(question, keys=found)
    if question.type in {"checkbox", "text"}:
        return replace(question, key=keyboard.take_for(question.name.rpartition("-")[2]))
    wanted = len(question.options)
    digits = keyboard.take_all(DIGITS[:wanted]) if wanted <= len(DIGITS) else ""
    options = [
        replace(option, key=digits[position] if digits else keyboard.take_for(option.label))
        for position, option in enumerate(question.options)
    ]
    return replace(question, options=options)
