"""What a campaign asks. A form is data: built in, or read from YAML."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self, cast

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from labeling.errors import Refusal

Answer = bool | None  # None is "unsure".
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


class Question(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    label: str
    type: Literal["yes_no"] = "yes_no"
    help: str = ""
    tie: Answer = None  # The verdict when the votes are split evenly.
    revert_suggests: Answer = None  # Lets the revert prior answer until there are labels.
    keys: Annotated[str, msgspec.Meta(pattern=r"^([a-z0-9]{3})?\Z")] = ""  # Yes, no and unsure.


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

    def complete(self, answers: Mapping[str, object]) -> Answers:
        """Every question's answer, with unsure for any that is left out."""
        for name, value in answers.items():
            if name not in self.names or not isinstance(value, bool | None):
                raise Refusal(_("“%s” is not a question of this form with a valid answer.") % name)
        return {name: cast(Answer, answers.get(name)) for name in self.names}


def _clashes(values: list[str], reserved: set[str]) -> list[str]:
    return [value for value in values if value in reserved or values.count(value) > 1]


DEFAULT_FORM = "damaging_and_goodfaith"
BUILT_IN_FORMS = {
    DEFAULT_FORM: Questionnaire(
        questions=[
            Question(
                name="damaging",
                label=gettext_noop("Damaging?"),
                help=gettext_noop(
                    "Is the page worse for this edit, so that you would undo it? "
                    "Judge the change, not the rest of the page."
                ),
                tie=False,
                revert_suggests=True,
                keys="qwe",
            ),
            Question(
                name="goodfaith",
                label=gettext_noop("Good faith?"),
                help=gettext_noop("Does the editor seem to be trying to help, however clumsily?"),
                tie=True,
                revert_suggests=False,
                keys="iop",
            ),
        ],
        shortcuts=[
            Shortcut(
                label=gettext_noop("Good"),
                answers={"damaging": False, "goodfaith": True},
                key="1",
                help=gettext_noop("The edit can stay. It need not be perfect."),
                tone="good",
            ),
            Shortcut(
                label=gettext_noop("Damaging, good faith"),
                answers={"damaging": True, "goodfaith": True},
                key="2",
                help=gettext_noop(
                    "An honest mistake that should be undone: broken markup, an opinion, "
                    "a comment in the wrong place."
                ),
                tone="doubtful",
            ),
            Shortcut(
                label=gettext_noop("Vandalism"),
                answers={"damaging": True, "goodfaith": False},
                key="3",
                help=gettext_noop(
                    "Damage done on purpose: graffiti, hoaxes, spam, blanking, false figures."
                ),
                tone="bad",
            ),
        ],
    )
}
