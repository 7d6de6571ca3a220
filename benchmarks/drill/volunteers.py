"""People at the labeling page, which keeps each answer until the server has acknowledged it."""

import json
import random
import re
import time
from collections import deque
from dataclasses import dataclass, field
from threading import Event
from uuid import uuid4

import httpx

SHORTCUTS = [
    {"damaging": False, "goodfaith": True},
    {"damaging": True, "goodfaith": True},
    {"damaging": True, "goodfaith": False},
]
SKIPS, CORRECTIONS, LOST_REPLIES = 0.05, 0.1, 0.05  # Shares of all key presses.
PAUSE_SECONDS = 0.6  # Between two presses, on average.
FIRST_RETRY, LAST_RETRY = 1, 15  # As in courier.js.
MOST_PRESSES = 1000


@dataclass
class Save:
    labeler: str
    task: int
    shortcut: int | None  # None is a skip.
    id: str = field(default_factory=lambda: uuid4().hex)
    pressed_at: float = field(default_factory=time.monotonic)
    wait: float = 0  # Until it was acknowledged.
    failures: int = 0

    @property
    def answers(self) -> dict[str, bool] | None:
        return None if self.shortcut is None else SHORTCUTS[self.shortcut]


class Volunteer:
    def __init__(self, client: httpx.Client, invitation: str, name: str) -> None:
        self.client, self.name, self.chance = client, name, random.Random(name)
        self.outbox: deque[Save] = deque()
        self.acknowledged: list[Save] = []
        self.refusals: list[str] = []
        self.answered: list[int] = []
        client.get(invitation)
        client.headers["X-CSRFToken"] = client.cookies["winnow_csrf"]
        account = {"username": name, "password1": "tern-gull-9", "password2": "tern-gull-9"}
        page = client.post(invitation, data=account, follow_redirects=True).raise_for_status()
        client.headers.update({"X-CSRFToken": client.cookies["winnow_csrf"], "HX-Request": "true"})
        self.url = page.url
        [self.id] = re.findall(r'data-volunteer="(\d+)"', page.text)
        self.ask_for_cards()

    def ask_for_cards(self) -> None:
        self.hand: list[int] = json.loads(self.client.get(self.url).headers["Winnow-Receipt"])

    def work(self, stop: Event) -> None:
        retry_at = 0.0
        for _ in range(MOST_PRESSES):
            if stop.wait(self.chance.uniform(0, 2 * PAUSE_SECONDS)):
                break
            self.press()
            if time.monotonic() >= retry_at and not self.deliver():
                delay = FIRST_RETRY * 2 ** (self.outbox[0].failures - 1)
                retry_at = time.monotonic() + min(delay, LAST_RETRY)
        self.deliver()

    def press(self) -> None:
        """Goes back to correct a recent answer, or else answers or skips the next card."""
        waiting = [task for task in self.hand if task not in self.answered]
        if not waiting:
            return
        luck, shortcut = self.chance.random(), self.chance.randrange(len(SHORTCUTS))
        recent = [save.task for save in self.acknowledged[-3:] if save.answers]
        if luck < CORRECTIONS and recent:
            self.outbox.append(Save(self.name, self.chance.choice(recent), shortcut))
        else:
            self.outbox.append(Save(self.name, waiting[0], None if luck > 1 - SKIPS else shortcut))
            self.answered.append(waiting[0])

    def deliver(self) -> bool:
        """Sends the outbox in order, and says whether it is empty."""
        while self.outbox:
            save = self.outbox[0]
            if (reply := self._post(save)) is None:
                save.failures += 1
                return False
            if self.chance.random() < LOST_REPLIES:
                continue
            self.outbox.popleft()
            if reply.is_success:
                self.hand = json.loads(reply.headers["Winnow-Receipt"])
                save.wait = time.monotonic() - save.pressed_at
                self.acknowledged.append(save)
            else:
                self.refusals.append(reply.text)
        return True

    def _post(self, save: Save) -> httpx.Response | None:
        fields = {"task": save.task, "volunteer": self.id, "save_id": save.id}
        fields |= {"skip": 1} if save.shortcut is None else {"shortcut": save.shortcut}
        fields["have"] = " ".join(map(str, self.hand))
        try:
            reply = self.client.post(self.url.join("../answer/"), data=fields)
        except httpx.TransportError:
            return None
        return reply if "Winnow-Receipt" in reply.headers else None
