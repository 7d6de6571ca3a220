"""The OpenAPI schema, and a page that is made from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from threading import Lock
from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.settings import patched_settings
from rest_framework.request import Request
from rest_framework.response import Response

from labeling.api.authentication import BearerAuthentication
from labeling.api.base import CrossOrigin

Json = dict[str, Any]

TAGS = ["Labeling", "Campaigns", "Pool", "People", "Review", "Results"]
SETTINGS = {
    "TITLE": "Winnow",
    "DESCRIPTION": "Set up campaigns, label, review and export.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [],  # The default one names enums, and here their names clash.
    "TAGS": [{"name": name} for name in TAGS],
}
_generating = Lock()  # The generator's settings are global.


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> Json:
        return {"type": "http", "scheme": "bearer"}


@cache
def _schema() -> Json:
    with _generating, patched_settings(SETTINGS):
        return cast(Json, SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]


class SchemaView(CrossOrigin):
    authentication_classes = []
    permission_classes = []
    schema = None

    def get(self, request: Request) -> Response:
        return Response(_schema())


@dataclass(frozen=True)
class Field:
    name: str
    type: str
    is_required: bool
    description: str


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html", {"sections": _sections(_schema())})


def _sections(schema: Json) -> dict[str, list[Json]]:
    sections: dict[str, list[Json]] = {tag: [] for tag in TAGS}
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            status, reply = next(iter(operation["responses"].items()))
            query = [
                _field(each["name"], each["schema"] | each, False)
                for each in operation.get("parameters", [])
                if each["in"] == "query"
            ]
            sections[operation["tags"][0]].append(
                {
                    "method": method.upper(),
                    "path": path,
                    "description": operation["description"],
                    "role": operation.get("x-role"),
                    "status": status,
                    "query": query,
                    "body": list(_fields(schema, _shape(operation.get("requestBody", {})))),
                    "reply": list(_fields(schema, _shape(reply))),
                }
            )
    return sections


def _shape(message: Json) -> Json:
    return next((each["schema"] for each in message.get("content", {}).values()), {})


def _fields(schema: Json, shape: Json, prefix: str = "") -> Iterator[Field]:
    if "$ref" in shape:
        shape = schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]]
    for name, each in shape.get("properties", {}).items():
        yield _field(prefix + name, each, name in shape.get("required", []))
        yield from _fields(schema, each.get("items", {}), f"{prefix}{name}[].")


def _field(name: str, shape: Json, is_required: bool) -> Field:
    choices = " | ".join(filter(None, shape.get("enum", [])))
    kind = choices or shape.get("type", "object")
    return Field(name, kind, is_required, shape.get("description", ""))
