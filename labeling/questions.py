"""What a campaign asks. A form is data: built in, or read from YAML."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple, Self, cast

import msgspec
from django.utils.translation import gettext as _

from labeling.errors import Refusal

Value = bool | int | str
Answer = Value | list[Value] | None  # None is "unsure".
Answers = dict[str, Answer]

MAX_FORM_BYTES = 100_000
ANSWER_WORDS: dict[str, Answer] = {"yes": True, "no": False, "unsure": None}
RESERVED_KEYS = {"s", "b", "x"}  # Skip, back and expand, on every form.
# A question's name becomes a key of the export, beside these.
RESERVED_NAMES = {
    *("id", "rev_id", "wiki", "auto_labeled", "autolabel", "reverted_for_damage", "vote_count"),
    *("votes", "label_source", "split", "weight", "strategy", "round", "rank"),
    *("pool_probability", "draw_probability", "page_title", "user", "comment"),
    *("added_text", "removed_text"),
}

Name = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z][A-Za-z0-9_-]{0,63}\Z")]
Key = Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9]?\Z")]


class Option(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    value: Value
    label: str
    help: str = ""
    key: Key = ""


class Question(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    label: str
    type: Literal["yes_no", "choice", "multiple", "checkbox", "text"] = "yes_no"
    help: str = ""
    tie: Answer = None  # The verdict when the votes are split evenly.
    revert_suggests: bool | None = None  # Lets the revert prior answer until there are labels.
    keys: Annotated[str, msgspec.Meta(pattern=r"^([a-z0-9]{3})?\Z")] = ""  # Yes, no and unsure.
    key: Key = ""  # Ticks a checkbox, or moves to a text box.
    options: list[Option] = []
    multiline: bool = False
    required: bool = False


class Target(NamedTuple):
    """What one model predicts: a yes/no question, or whether one option is chosen."""

    name: str  # "damaging", or "wp10.Stub".
    question: Question
    option: Option | None = None

    @property
    def revert_suggests(self) -> bool | None:
        return None if self.option else self.question.revert_suggests

    def answer_in(self, answers: Answers | None) -> bool | None:
        given = (answers or {}).get(self.question.name)
        if given is None or self.option is None:
            return cast(bool | None, given)
        return self.option.value in given if isinstance(given, list) else given == self.option.value


class Shortcut(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One button that answers every question."""

    label: str
    answers: Answers
    key: Key = ""
    help: str = ""
    tone: Literal["good", "doubtful", "bad", "neutral"] = "neutral"


class Questionnaire(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    questions: Annotated[list[Question], msgspec.Meta(min_length=1, max_length=50)]
    shortcuts: list[Shortcut] = []
    guide: str = ""  # Plain text beside the questions, such as a rubric.
    translations: dict[str, dict[str, str]] = {}  # By language, then by the form's own wording.

    def __post_init__(self) -> None:
        names = self.names
        keys = [key for question in self.questions for key in question.keys]
        keys += [shortcut.key for shortcut in self.shortcuts if shortcut.key]
        if taken := _clashes(names, RESERVED_NAMES):
            raise ValueError(_("The question name “%s” is taken") % taken[0])
        if taken := _clashes(keys, RESERVED_KEYS):
            raise ValueError(_("The key “%s” is taken") % taken[0])
        for shortcut in self.shortcuts:
            if shortcut.answers.keys() != set(names):
                raise ValueError(_("The shortcut “%s” must answer each question") % shortcut.label)

    @classmethod
    def from_yaml(cls, text: bytes) -> Self:
        if len(text) > MAX_FORM_BYTES:
            raise Refusal(_("A form may take at most %d bytes.") % MAX_FORM_BYTES)
        try:
            return msgspec.yaml.decode(text, type=cls)
        except (msgspec.MsgspecError, RecursionError) as error:
            raise Refusal(_("This is not a valid form: %s") % error) from error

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
                word = str(option.value).lower() if isinstance(option.value, bool) else option.value
                found.append(Target(f"{question.name}.{word}", question, option))
        return found

    def complete(self, answers: Mapping[str, object]) -> Answers:
        """Every question's answer, with unsure for any that is left out."""
        for name, value in answers.items():
            if name not in self.names or not isinstance(value, bool | None):
                raise Refusal(_("“%s” is not a question of this form with a valid answer.") % name)
        return {name: cast(Answer, answers.get(name)) for name in self.names}


def _clashes(values: list[str], reserved: set[str]) -> list[str]:
    return [value for value in values if value in reserved or values.count(value) > 1]
