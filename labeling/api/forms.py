"""Forms and answers, as the API takes and describes them."""

from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from labeling.forms import notation
from labeling.forms.questions import Answers, Questionnaire


def _schema(part: msgspec.inspect.Type) -> dict[str, Any]:
    """In OpenAPI 3.0, which msgspec's own JSON Schema is too new for."""
    kinds = msgspec.inspect
    match part:
        case kinds.StructType(fields=fields):
            return {
                "type": "object",
                "properties": {field.name: _schema(field.type) for field in fields},
                "required": [field.name for field in fields if field.required],
            }
        case kinds.ListType(item_type=item):
            return {"type": "array", "items": _schema(item)}
        case kinds.DictType(value_type=value):
            return {"type": "object", "additionalProperties": _schema(value)}
        case kinds.LiteralType(values=values):
            return {"type": "string", "enum": list(values)}
        case kinds.UnionType(types=types, includes_none=nullable):
            first, *rest = (_schema(x) for x in types if not isinstance(x, kinds.NoneType))
            return {"anyOf": [first | {"nullable": nullable}, *rest]}
    return {"type": {kinds.BoolType: "boolean", kinds.IntType: "integer"}.get(type(part), "string")}


@extend_schema_field(_schema(msgspec.inspect.type_info(Answers)))
class AnswersField(serializers.DictField):
    """The form checks the values. A `BooleanField` would take "no" and 0 too."""

    def __init__(self, **options: Any) -> None:
        help_text = (
            "By question: true or false, an option's value, a list of values, or text. "
            "Null is unsure, and a question that is left out is blank."
        )
        super().__init__(allow_empty=False, help_text=help_text, **options)


@extend_schema_field(_schema(msgspec.inspect.type_info(Questionnaire)))
class FormField(serializers.Field[Questionnaire, Any, Any, Any]):
    def to_representation(self, value: Questionnaire) -> Any:
        return msgspec.to_builtins(value)

    def to_internal_value(self, data: Any) -> Questionnaire:
        return notation.convert(data, Questionnaire)
