"""What a campaign asks. A form is data: built in, or read from YAML."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, Self, TypeVar, cast

import msgspec
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from msgspec.structs import replace

from labeling.errors import Refusal
from labeling.forms import notation, validity
from labeling.support.characters import UNSTORABLE

Value = bool | int | str
Answer = Value | list[Value] | None  # None is "unsure".
Answers = dict[str, Answer]

MAX_TEXT_LENGTH = 10_000
ANSWER_WORDS: dict[str, Answer] = {"yes": True, "no": False, "unsure": None}

Name = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z][A-Za-z0-9_-]{0,63}\Z")]
Key = Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9]?\Z")]


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Of a form."""


class Option(Part, frozen=True):
    value: Value
    label: str
    help: str = ""
    key: Key = ""

    @property
    def word(self) -> str:
        """The value as a file or a URL spells it."""
        return str(self.value).lower() if isinstance(self.value, bool) else str(self.value)

    def is_in(self, answer: object) -> bool:
        """By type too, for Python takes True for 1."""
        chosen = answer if isinstance(answer, list) else [answer]
        return any(type(each) is type(self.value) and each == self.value for each in chosen)


class Question(Part, frozen=True):
    name: Name
    label: str
    type: Literal["yes_no", "choice", "multiple", "checkbox", "text"] = "yes_no"
    help: str = ""
    tie: Answer = None  # The verdict when the votes are split evenly.
    revert_suggests: bool | None = None  # Lets the revert prior answer until there are labels.
    keys: Annotated[str, msgspec.Meta(pattern=r"^([a-z0-9]{3})?\Z")] = ""  # Yes, no and unsure.
    key: Key = ""  # Ticks a checkbox, or moves to a text box.
    options: Annotated[list[Option], msgspec.Meta(max_length=100)] = []
    multiline: bool = False
    required: bool = False
    default: Value | None = None  # What a choice stores when it is left alone.

    @property
    def is_judgment(self) -> bool:
        """Checkboxes and text are asides: nobody is right or wrong about them."""
        return self.type not in {"checkbox", "text"}

    @property
    def blank(self) -> Answer:
        """The answer of someone who leaves the question alone."""
        return False if self.type == "checkbox" else "" if self.type == "text" else self.default

    def chosen(self, answer: object) -> list[Option]:
        return [option for option in self.options if option.is_in(answer)]

    def allows(self, answer: object) -> bool:
        match self.type, answer:
            case (_, None) | ("yes_no" | "checkbox", bool()):
                return True
            case "text", str(text):
                return not UNSTORABLE.search(text)
            case "choice", bool() | int() | str():
                return bool(self.chosen(answer))
            case "multiple", list(values):
                return len(self.chosen(values)) == len(values)
        return False

    def clean(self, answer: object) -> Answer:
        """The answer as it is stored."""
        if not self.allows(answer):
            raise _invalid(self.name)
        if self.type == "text" and len(str(answer)) > MAX_TEXT_LENGTH:
            message = _("“%(name)s” may take at most %(limit)d characters.")
            raise Refusal(message % {"name": self.name, "limit": MAX_TEXT_LENGTH})
        if isinstance(answer, list):
            return [option.value for option in self.chosen(answer)]
        return self.blank if answer is None else cast(Answer, answer)

    def is_answered(self, answer: Answer) -> bool:
        if self.type in {"yes_no", "choice"}:
            return answer is not None
        return bool(answer.strip() if isinstance(answer, str) else answer)

    def category(self, answer: Answer) -> Hashable | None:
        """Equal for equal answers, whatever the order of a list."""
        if self.options and answer is not None:
            return tuple(option.word for option in self.chosen(answer))
        return cast(Hashable, answer)

    def in_words(self, answer: Answer) -> str:
        answer = self.blank if answer is None else answer
        if answer is None:
            return _("Unsure")
        if self.type == "text":
            return str(answer)
        if self.options:
            return ", ".join(option.label for option in self.chosen(answer)) or _("None of these")
        return _("Yes") if answer else _("No")


class Target(NamedTuple):
    """What one model predicts: a yes/no question, or whether one option is chosen."""

    name: str  # "damaging", or "wp10.Stub".
    question: Question
    option: Option | None = None

    @property
    def label(self) -> str:
        if self.option is None:
            return self.question.label
        stem = self.question.label
        return f"{stem}{':' if stem[-1:].isalnum() else ''} {self.option.label}"

    @property
    def revert_suggests(self) -> bool | None:
        return None if self.option else self.question.revert_suggests

    def answer_in(self, answers: Mapping[str, Answer] | None) -> bool | None:
        given = (answers or {}).get(self.question.name)
        if given is None or self.option is None:
            return cast(bool | None, given)
        return self.option.is_in(given)


class Shortcut(Part, frozen=True):
    """One button that answers every question."""

    label: str
    answers: Answers
    key: Key = ""
    help: str = ""
    tone: Literal["good", "doubtful", "bad", "neutral"] = "neutral"


Worded = TypeVar("Worded", Question, Option, Shortcut)


class Questionnaire(Part, frozen=True):
    questions: Annotated[list[Question], msgspec.Meta(min_length=1, max_length=50)]
    shortcuts: list[Shortcut] = []
    guide: str = ""  # Plain text beside the questions, such as a rubric.
    translations: dict[str, dict[str, str]] = {}  # By language, then by the form's own wording.

    def __post_init__(self) -> None:
        validity.check(self)

    @classmethod
    def from_yaml(cls, text: bytes) -> Self:
        return notation.read(text, cls)

    def to_yaml(self) -> str:
        return notation.write(self)

    @property
    def names(self) -> list[str]:
        return [question.name for question in self.questions]

    @property
    def targets(self) -> list[Target]:
        found = []
        for question in self.questions:
            if question.type == "yes_no":
                found.append(Target(question.name, question))
            for option in question.options:
                found.append(Target(f"{question.name}.{option.word}", question, option))
        return found

    def complete(self, answers: Mapping[str, object], *, partial: bool = False) -> Answers:
        """Every question's answer, blank if left out. `partial` waives `required`, for imports."""
        if unknown := answers.keys() - self.names:
            raise _invalid(min(unknown))
        cleaned = {each.name: each.clean(answers.get(each.name)) for each in self.questions}
        for question in () if partial else self.questions:
            if question.required and not question.is_answered(cleaned[question.name]):
                raise Refusal(_("“%s” needs an answer.") % question.label)
        return cleaned

    def agrees(self, given: Answers, known: Answers) -> bool:
        """Whether `given` matches every judgment that `known` is sure of."""
        return all(
            each.category(given.get(each.name)) == each.category(known[each.name])
            for each in self.questions
            if each.is_judgment and known.get(each.name) is not None
        )

    def describe(self, answers: Mapping[str, Answer] | None) -> list[tuple[str, str]]:
        """Each question's label, and its answer in words."""
        given = answers or {}
        return [(each.label, each.in_words(given.get(each.name))) for each in self.questions]

    def localised(self) -> "Questionnaire":
        return _localised(msgspec.json.encode(self), get_language() or "")

    def wording(self) -> Iterator[str]:
        options = [option for question in self.questions for option in question.options]
        yield self.guide
        for parts in (self.questions, options, self.shortcuts):
            yield from (text for part in parts for text in (part.label, part.help))


@lru_cache(maxsize=256)
def _localised(definition: bytes, language: str) -> Questionnaire:
    from labeling.forms.built_in import BUILT_IN_FORMS  # They are made of these classes.

    form = msgspec.json.decode(definition, type=Questionnaire)
    words = {text: _(text) for each in BUILT_IN_FORMS.values() for text in each.wording() if text}
    own = {code.lower().replace("_", "-"): texts for code, texts in form.translations.items()}
    for code in (language.partition("-")[0], language):
        words |= own.get(code.lower(), {})

    def say(text: str) -> str:
        return words.get(text) or text

    return Questionnaire(
        questions=[
            replace(_reworded(each, say), options=[_reworded(x, say) for x in each.options])
            for each in form.questions
        ],
        shortcuts=[_reworded(each, say) for each in form.shortcuts],
        guide=say(form.guide),
    )


def _reworded(part: Worded, say: Callable[[str], str]) -> Worded:
    return replace(part, label=say(part.label), help=say(part.help))


def _invalid(name: str) -> Refusal:
    return Refusal(_("“%s” is not a question of this form with a valid answer.") % name)
