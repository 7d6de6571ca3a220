"""Reading a `?tasks` document: a Wiki Labels campaign with all its tasks and labels."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any

import msgspec

from labeling.errors import Refusal
from labeling.sources.files.json_values import bracket_count, check_shape, holds_nul
from labeling.sources.files.limits import MAX_JSON_DEPTH, MAX_JSON_DOCUMENT
from labeling.sources.files.times import to_time

MAX_ID = 10**15
MAX_VALUES = 10_000_000

Id = Annotated[int, msgspec.Meta(ge=0, le=MAX_ID)]
Time = float | str


class OldCampaign(msgspec.Struct):
    id: Id
    wiki: str
    name: str
    form: str
    view: str
    created: Time
    labels_per_task: int
    tasks_per_assignment: int
    active: bool
    info_url: str | None = None

    def __post_init__(self) -> None:
        _moment(self.created)

    @property
    def created_at(self) -> datetime:
        return _moment(self.created)


class OldLabel(msgspec.Struct, dict=True):
    user_id: Annotated[int, msgspec.Meta(ge=-MAX_ID, le=MAX_ID)]
    timestamp: Time
    data: Any

    def __post_init__(self) -> None:
        self.created_at = _moment(self.timestamp)

    @property
    def is_automatic(self) -> bool:
        """The key's presence is what counts, as it does for editquality."""
        return isinstance(self.data, dict) and "automated" in self.data


class OldTask(msgspec.Struct):
    id: Id
    data: Any
    labels: list[OldLabel] = []

    def __post_init__(self) -> None:
        if len({(label.user_id, label.is_automatic) for label in self.labels}) < len(self.labels):
            raise ValueError("One user has two labels on it")


class _Outline(msgspec.Struct):
    campaign: msgspec.Raw
    tasks: list[msgspec.Raw]


@dataclass(frozen=True)
class Document:
    name: str
    size: int
    campaign: OldCampaign
    encoded_tasks: list[msgspec.Raw]  # Decoded one by one, they take little memory.

    def tasks(self) -> Iterator[OldTask]:
        seen = set()
        for place, encoded in enumerate(self.encoded_tasks, 1):
            try:
                task = msgspec.json.decode(_storable(encoded), type=OldTask, strict=False)
            except (ValueError, RecursionError) as error:
                raise self.refusal(_task_id(encoded, place), str(error)) from error
            if task.id in seen:
                raise self.refusal(task.id, "Its id is listed twice")
            seen.add(task.id)
            yield task

    def refusal(self, task: int | str, problem: str) -> Refusal:
        return Refusal(f"{self.name}, task {task}: {problem}.")


def read_document(name: str, chunks: Iterable[bytes]) -> Document:
    content = joined(name, chunks, MAX_JSON_DOCUMENT)
    if content.count(b",") > MAX_VALUES:
        raise Refusal(f"{name} holds more than {MAX_VALUES:,} values.")
    try:
        outline = msgspec.json.decode(content.removeprefix(b"\xef\xbb\xbf"), type=_Outline)
        campaign = msgspec.json.decode(_storable(outline.campaign), type=OldCampaign)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{name} is not a campaign’s ?tasks document: {error}.") from error
    return Document(name, len(content), campaign, outline.tasks)


def joined(name: str, chunks: Iterable[bytes], limit: int) -> bytes:
    content = bytearray()
    for chunk in chunks:
        content += chunk
        if len(content) > limit:
            raise Refusal(f"{name} is larger than the limit of {limit:,} bytes.")
    return bytes(content)


def _moment(time: Time) -> datetime:
    """Unix seconds, which some servers send as a string, or else a written date."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(float(time), UTC)
    with suppress(ValueError):
        return to_time(time)
    raise ValueError(f"{str(time)[:50]!r} is not a time")


def _storable(encoded: msgspec.Raw) -> str:
    if holds_nul(bytes(encoded)):  # No database of Wiki Labels' can hold one either.
        raise ValueError("It holds a NUL character")
    if bracket_count(text := str(encoded, "utf-8")) > MAX_JSON_DEPTH:
        check_shape(text)
    return text


def _task_id(encoded: msgspec.Raw, place: int) -> int | str:
    with suppress(ValueError, KeyError, RecursionError):
        fields = msgspec.json.decode(encoded, type=dict[str, msgspec.Raw])
        return msgspec.json.decode(fields["id"], type=int)
    return f"number {place} in the list"
