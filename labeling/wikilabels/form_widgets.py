"""Flattening Wiki Labels' tree of OOUI widgets into the fields that it asks."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.forms.questions import Value
from labeling.wikilabels.form_messages import Phrase, Wording, join, message_key

FieldType = Literal["choice", "multiple", "checkbox", "text"]

MAX_WIDGETS = 2000  # YAML's aliases let a short file describe any number.
FIELD_TYPES: dict[str, FieldType] = {
    "ButtonSelectWidget": "choice",
    "RadioSelectWidget": "choice",
    "DropdownInputWidget": "choice",
    "SemanticsSelector": "multiple",
    "CheckboxInputWidget": "checkbox",
    "TextInputWidget": "text",
    "MultilineTextInputWidget": "text",
}


class Widget(msgspec.Struct, rename="camel"):
    """Any node of the tree, an option included. Keys that only style it are ignored."""

    kind: str = msgspec.field(name="class", default="")
    name: str = ""
    label: Any = None
    meanings_label: Any = None
    content: Any = None
    help: Any = None
    title: Any = None
    icon_title: Any = None
    indicator_title: Any = None
    description: Any = None
    data: Value | float | None = None
    value: Value | float | None = None
    multiline: bool = False
    required: bool = False
    field_widget: Any = None
    items: list[Any] = []
    options: list[Any] = []
    meanings: list[Any] = []

    @property
    def starts_on_first(self) -> bool:
        match self.kind, self.options:
            case "DropdownInputWidget", [{"data": first}, *_others]:
                return first not in (None, "")
        return False

    @property
    def hint(self) -> Any:
        return (
            self.help or self.description or self.title or self.icon_title or self.indicator_title
        )


@dataclass
class Choice:
    value: Value | float
    label: Phrase
    help: Phrase
    message: str  # The key of its label, if it has one.


@dataclass
class Field:
    name: str
    type: FieldType
    label: Phrase
    help: Phrase
    choices: list[Choice]
    multiline: bool
    required: bool
    starts_on_first: bool = False  # As a dropdown does, so that it always stores something.


@dataclass
class Layout:
    """What a tree of widgets comes to."""

    wording: Wording
    fields: list[Field] = field(default_factory=list)
    guide: list[Phrase] = field(default_factory=list)
    unsupported: list[Widget] = field(default_factory=list)
    widgets_read: int = 0

    def add(self, nodes: list[Any], outer_label: Phrase, outer_help: Phrase) -> None:
        """A layout's label and help pass to the widgets inside it."""
        for widget in self._read(nodes):
            own_label = self.wording.phrase(widget.label or widget.meanings_label)
            label = join(": ", outer_label, own_label)
            help = self.wording.phrase(widget.hint) or outer_help
            if widget.kind in FIELD_TYPES:
                self.fields.append(self._field(widget, label, help))
            elif widget.kind in {"LabelWidget", "HtmlSnippet"}:
                if text := own_label or self.wording.phrase({"content": widget.content}):
                    self.guide.append(join(": ", outer_label, text))
            elif widget.kind.endswith("Layout"):
                self.add(
                    [widget.field_widget] if widget.field_widget else widget.items, label, help
                )
            else:
                self.unsupported.append(widget)

    def _field(self, widget: Widget, label: Phrase, help: Phrase) -> Field:
        return Field(
            name=widget.name,
            type=FIELD_TYPES[widget.kind],
            label=label,
            help=help,
            choices=list(self._choices(widget)),
            multiline=widget.multiline or widget.kind == "MultilineTextInputWidget",
            required=widget.required,
            starts_on_first=widget.starts_on_first,
        )

    def _choices(self, widget: Widget) -> Iterator[Choice]:
        for option in self._read(widget.items or widget.options or widget.meanings):
            value = option.value if option.data is None else option.data
            if value is None or value == "":  # Every question can be answered "unsure".
                continue
            if widget.kind == "DropdownInputWidget":
                value = as_text(value)
            label, help = self.wording.phrase(option.label), self.wording.phrase(option.hint)
            yield Choice(value, label, help, message_key(option.label))

    def _read(self, nodes: list[Any]) -> list[Widget]:
        self.widgets_read += len(nodes)
        if self.widgets_read > MAX_WIDGETS:
            raise Refusal(_("A form may have at most %d widgets.") % MAX_WIDGETS)
        return msgspec.convert(nodes, list[Widget])


def as_text(value: Value | float) -> str:
    """As JavaScript writes it."""
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()
