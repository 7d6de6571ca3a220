"""A form as YAML. A word's place decides its type, so `label: No` and `key: 1` are text."""

import re
from typing import Any, TypeVar

import msgspec
import yaml
from django.utils.translation import gettext as _

from labeling.errors import Refusal
from labeling.forms.validity import Flaw, Path
from labeling.support.characters import UNSTORABLE

Form = TypeVar("Form", bound=msgspec.Struct)

MAX_FORM_BYTES = 100_000
MAX_EXPANDED = 2 * MAX_FORM_BYTES  # With every alias written out.
MAX_DEPTH = 12
LINE_WIDTH = 100
WHOLE_NUMBER = re.compile(r"0|-?[1-9]\d{0,17}")
TEXT, NULL, MERGE = (f"tag:yaml.org,2002:{name}" for name in ("str", "null", "merge"))
TRUTHS = yaml.SafeLoader.bool_values  # With yes, no, on and off.
Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read(text: bytes, shape: type[Form]) -> Form:
    check_size(len(text))
    try:
        _survey(text)
        root = yaml.compose(text, Loader)  # Only nodes: nothing is constructed, so nothing runs.
    except yaml.MarkedYAMLError as error:
        raise _refusal(error.problem, error.problem_mark) from error
    except yaml.YAMLError as error:
        raise _refusal(str(error).partition("\n")[0]) from error
    marks: dict[Path, Any] = {}
    try:
        return _convert(_read_truths(_plain(root, (), marks) if root else {}), shape)
    except Flaw as flaw:
        around = (marks.get(flaw.path[:end]) for end in range(len(flaw.path), -1, -1))
        raise _refusal(flaw, next(filter(None, around), None)) from flaw


def convert(data: object, shape: type[Form]) -> Form:
    """For a form that arrives as JSON."""
    try:
        form = _convert(data, shape)
    except Flaw as flaw:
        raise _refusal(flaw) from flaw
    check_size(len(msgspec.json.encode(data)))
    return form


def write(form: msgspec.Struct) -> str:
    return yaml.dump(form, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=LINE_WIDTH)


def check_size(size: int, limit: int = MAX_FORM_BYTES) -> None:
    if size > limit:
        raise Refusal(_("A form may take at most %d bytes.") % limit)


def _survey(text: bytes) -> None:
    """Refuses a tag, or a document that would swell, before any of it is built."""
    size = 0
    sizes: dict[str | None, int] = {}  # By anchor.
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, Loader):
        if (tag := getattr(event, "tag", None)) not in {None, TEXT}:
            raise _refusal(_("The tag “%s” is not allowed") % tag, event.start_mark)
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            sizes[event.anchor] = MAX_EXPANDED  # Inside itself, it would never end.
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = size - start
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + 1
            size += sizes[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            size += sizes.get(event.anchor, 0)
        if size > MAX_EXPANDED or len(opened) > MAX_DEPTH:
            raise _refusal(_("It nests or repeats too much"), event.start_mark)


def _plain(node: yaml.Node, path: Path, marks: dict[Path, Any], depth: int = 0) -> Any:
    """Notes in `marks` where each part begins."""
    marks.setdefault(path, node.start_mark)
    if depth > MAX_DEPTH:  # By way of aliases.
        raise _refusal(_("It nests or repeats too much"), node.start_mark)
    if isinstance(node, yaml.ScalarNode):
        return _scalar(node, path)
    if isinstance(node, yaml.SequenceNode):
        return [_plain(each, (*path, n), marks, depth + 1) for n, each in enumerate(node.value)]
    merged: dict[str, Any] = {}
    own: dict[str, Any] = {}
    for key, value in node.value:
        if key.tag == MERGE and isinstance(value, yaml.MappingNode):
            merged |= _plain(value, path, marks, depth + 1)
        elif isinstance(key, yaml.ScalarNode) and key.value not in own:
            marks[*path, key.value] = key.start_mark
            own[key.value] = _plain(value, (*path, key.value), marks, depth + 1)
        else:
            raise _refusal(_("This field is repeated, or has no name"), key.start_mark)
    return merged | own


def _scalar(node: yaml.ScalarNode, path: Path) -> object:
    word = node.value.lower()
    match path:
        case _ if node.tag == TEXT:
            pass
        case ("questions", _, "required" | "multiline" | "revert_suggests"):
            return None if node.tag == NULL else TRUTHS.get(word, node.value)
        case (
            ("questions", _, "options", _, "value")
            | ("questions", _, "tie", *_)
            | ("shortcuts", _, "answers", _, *_)
        ):
            if WHOLE_NUMBER.fullmatch(word):
                return int(word)
            if word in {"true", "false"} or node.tag == NULL:
                return TRUTHS.get(word)
    return node.value


def _read_truths(form: Any) -> Any:
    """Yes and no mean true and false only as answers to a question that has no other answers."""
    names = []
    for question in _mappings(form, "questions"):
        if question.get("type", "yes_no") in ("yes_no", "checkbox"):
            names.append(question.get("name"))
            _read_truth(question, "tie")
    for shortcut in _mappings(form, "shortcuts"):
        if isinstance(answers := shortcut.get("answers"), dict):
            for name in filter(names.__contains__, answers):
                _read_truth(answers, name)
    return form


def _mappings(form: object, field: str) -> list[dict[str, Any]]:
    listed = form.get(field) if isinstance(form, dict) else None
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _read_truth(fields: dict[str, Any], name: str) -> None:
    if isinstance(word := fields.get(name), str):
        fields[name] = TRUTHS.get(word.lower(), word)


def _convert(data: object, shape: type[Form]) -> Form:
    _refuse_unstorable(data, ())
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, Flaw):
            raise error.__cause__ from None
        problem, _at, place = str(error).partition(" - at `$")
        path = [int(step) if step.isdecimal() else step for step in re.findall(r"\w+", place)]
        field = next((step for step in reversed(path) if isinstance(step, str)), None)
        unknown = re.findall(r"unknown field `(.*)`", problem)
        raise Flaw(f"{field}: {problem}" if field else problem, *path, *unknown) from error


def _refuse_unstorable(data: object, path: Path) -> None:
    if len(path) > MAX_DEPTH:
        raise Flaw(_("It nests or repeats too much"), *path)
    if isinstance(data, str) and UNSTORABLE.search(data):
        raise Flaw(_("This text holds a character that cannot be stored"), *path)
    if isinstance(data, dict | list):
        for step, each in data.items() if isinstance(data, dict) else enumerate(data):
            _refuse_unstorable(step, path)
            _refuse_unstorable(each, (*path, step))


def _refusal(problem: object, mark: Any = None) -> Refusal:
    if mark:
        problem = _("line %(line)d: %(problem)s") % {"line": mark.line + 1, "problem": problem}
    return Refusal(_("This is not a valid form: %s") % problem)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_text(self, text: str) -> yaml.Node:
        # YAML would read these three as line breaks, unless they are escaped.
        style = '"' if re.search("[\x85\u2028\u2029]", text) else "|" if "\n" in text else None
        return self.represent_scalar(TEXT, text, style)

    def represent_part(self, part: msgspec.Struct) -> yaml.Node:
        fields = {}
        for field in msgspec.structs.fields(part):
            is_made = field.default_factory is not msgspec.NODEFAULT
            default = field.default_factory() if is_made else field.default
            if (value := getattr(part, field.name)) != default:
                fields[field.name] = value
        node = self.represent_dict(fields)
        node.flow_style = "value" in fields and "help" not in fields  # An option fits on a line.
        return node


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_multi_representer(msgspec.Struct, _Dumper.represent_part)
