"""The forms that come with Winnow."""

from functools import cache
from pathlib import Path

from django.utils.translation import gettext_noop

from labeling.forms.questions import Option, Question, Questionnaire, Shortcut

FOLDER = Path(__file__).parent
DEFAULT_FORM = "damaging_and_goodfaith"
# Those with translated wording. The others are the YAML files in this folder.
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
    ),
    "newcomer": Questionnaire(
        questions=[
            Question(
                name="goodfaith",
                label=gettext_noop("Good faith?"),
                help=gettext_noop(
                    "Taken together, do these edits come from someone who is trying to help, "
                    "however clumsily?"
                ),
                tie=True,
                revert_suggests=False,
                keys="123",
            )
        ]
    ),
    "message_tone": Questionnaire(
        questions=[
            Question(
                name="tone",
                label=gettext_noop("What does this message do?"),
                type="multiple",
                help=gettext_noop("Choose all that apply, or none."),
                options=[
                    Option(
                        "praise",
                        gettext_noop("Praise or thanks"),
                        gettext_noop("It welcomes, thanks or commends the receiver."),
                        "1",
                    ),
                    Option(
                        "criticism",
                        gettext_noop("Criticism"),
                        gettext_noop("It finds fault with the receiver or their edits."),
                        "2",
                    ),
                    Option(
                        "teaching",
                        gettext_noop("Teaching"),
                        gettext_noop("It explains how the wiki works, or where to learn."),
                        "3",
                    ),
                    Option(
                        "warning",
                        gettext_noop("Warning"),
                        gettext_noop("It tells the receiver to stop, or speaks of a block."),
                        "4",
                    ),
                ],
            )
        ]
    ),
}


def built_in_names() -> list[str]:
    return [*BUILT_IN_FORMS, *sorted(path.stem for path in FOLDER.glob("*.yaml"))]


def built_in_form(name: str) -> Questionnaire | None:
    return BUILT_IN_FORMS.get(name) or (_read(name) if name in built_in_names() else None)


@cache
def _read(name: str) -> Questionnaire:
    return Questionnaire.from_yaml((FOLDER / f"{name}.yaml").read_bytes())
