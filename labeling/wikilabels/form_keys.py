"""Keys for a form that was made for the mouse."""

from msgspec.structs import replace

from labeling.forms.keyboard import DIGITS, Keyboard
from labeling.forms.questions import Question, Shortcut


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
        return replace(question, keys=question.keys or keyboard.take_neighbours())
    if question.type in {"checkbox", "text"}:
        return replace(question, key=keyboard.take_for(question.name.rpartition("-")[2]))
    wanted = len(question.options)
    digits = keyboard.take_all(DIGITS[:wanted]) if wanted <= len(DIGITS) else ""
    options = [
        replace(option, key=digits[position] if digits else keyboard.take_for(option.label))
        for position, option in enumerate(question.options)
    ]
    return replace(question, options=options)
