"""Reading a `?tasks` document: a Wiki Labels campaign with all its tasks and labels."""

import codecs
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from typing import Annotated, Any

import msgspec

from labeling.errors import Refusal
from labeling.sources.files.json_values import bracket_count, check_shape, holds_nul, may_be_crowded
from labeling.sources.files.limits import MAX_JSON_DEPTH, MAX_JSON_DOCUMENT, MAX_LINE
from labeling.sources.files.times import to_time

MAX_ID = 10**15
MAX_VALUES = 10_000_000
MAX_TASKS = 1_000_000
BATCH_BYTES = 2 << 20

Id = Annotated[int, msgspec.Meta(ge=0, le=MAX_ID)]
Count = Annotated[int, msgspec.Meta(ge=1)]
Time = float | str


class OldCampaign(msgspec.Struct):
    id: Id
    wiki: str
    name: str
    form: str
    view: str
    created: Time
    labels_per_task: Count
    tasks_per_assignment: Count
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
    answers: dict[str, Any] | None = None  # What another Winnow made of the data.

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


class _Numbered(msgspec.Struct):
    id: int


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

    def batches(self, most: int) -> Iterator[list[OldTask]]:
        """Large tasks come fewer at a time."""
        batch, size = [], 0
        for encoded, task in zip(self.encoded_tasks, self.tasks(), strict=True):
            batch.append(task)
            if (size := size + len(encoded)) > BATCH_BYTES or len(batch) == most:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def refusal(self, task: int | str, problem: str) -> Refusal:
        return Refusal(f"{self.name}, task {task}: {problem}.")


def read_document(name: str, chunks: Iterable[bytes]) -> Document:
    content = joined(name, chunks, MAX_JSON_DOCUMENT)
    if (commas := content.count(b",")) > MAX_VALUES:
        raise Refusal(f"{name} holds more than {MAX_VALUES:,} values.")
    body = memoryview(content)[len(codecs.BOM_UTF8) if content.startswith(codecs.BOM_UTF8) else 0 :]
    try:
        if commas > MAX_TASKS:
            _count_tasks(name, body)
        outline = msgspec.json.decode(body, type=_Outline)
        campaign = msgspec.json.decode(_storable(outline.campaign), type=OldCampaign)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{name} is not a campaign’s ?tasks document: {error}.") from error
    return Document(name, len(content), campaign, outline.tasks)


def joined(name: str, chunks: Iterable[bytes], limit: int) -> bytes:
    content = io.BytesIO()  # It hands its bytes over without a copy.
    for chunk in chunks:
        if content.tell() + content.write(chunk) > limit:
            raise Refusal(f"{name} is larger than the limit of {limit:,} bytes.")
    return content.getvalue()


def _count_tasks(name: str, body: memoryview) -> None:
    """Stops at the limit, where decoding the outline would first hold every one."""
    seen = count(1)

    class Skipped(msgspec.Struct, gc=False):
        def __post_init__(self) -> None:
            if next(seen) > MAX_TASKS:
                raise Refusal(f"{name} holds more than {MAX_TASKS:,} tasks.")

    class Tasks(msgspec.Struct):
        tasks: list[Skipped]

    msgspec.json.decode(body, type=Tasks)


def _moment(time: Time) -> datetime:
    """Unix seconds, which some servers send as a string, or else a written date."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(float(time), UTC)
    with suppress(ValueError):
        return to_time(time)
    raise ValueError(f"{str(time)[:50]!r} is not a time")


def _storable(encoded: msgspec.Raw) -> str:
    if len(encoded) > MAX_LINE:
        raise ValueError(f"It is larger than {MAX_LINE >> 20} MB")
    if holds_nul(bytes(encoded)):  # No database of Wiki Labels' can hold one either.
        raise ValueError("It holds a NUL character")
    if bracket_count(text := str(encoded, "utf-8")) > MAX_JSON_DEPTH or may_be_crowded(text):
        check_shape(text)
    return text


def _task_id(encoded: msgspec.Raw, place: int) -> int | str:
    with suppress(ValueError, RecursionError):
        return msgspec.json.decode(encoded, type=_Numbered).id
    return f"number {place} in the list"
