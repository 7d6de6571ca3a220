"""The manual's example, which has a question of every type."""

import re
from pathlib import Path

from labeling.forms.questions import Questionnaire

MANUAL = (Path(__file__).parents[1] / "docs/forms.md").read_text()
EXAMPLE = "".join(re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL))
EVERY_TYPE = Questionnaire.from_yaml(EXAMPLE.encode())
BLANK = {"spam": None, "extent": None, "touches": None, "example": False, "notes": ""}
FULL = {
    "spam": True,
    "extent": "small",
    "touches": ["prose", "links"],
    "example": True,
    "notes": "Hm",
}


def form_of(question):
    """A form of one question, named q."""
    return Questionnaire.from_yaml(f"questions: [{{name: q, label: Q, {question}}}]".encode())


def options(*values):
    return f"options: [{', '.join(f'{{value: {each}, label: L}}' for each in values)}]"
