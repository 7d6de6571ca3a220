"""Every page and API route, and the exports: python -m benchmarks.pages [SIZE...]

Requests pass through all the middleware, in this process. What they change is rolled back.
"""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from typing import Any, NamedTuple

from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from benchmarks import downloads
from benchmarks.crowd import add_labels
from benchmarks.markdown import paragraphs, span, table
from benchmarks.site import campaign_with_pool
from labeling.community.accounts import invite
from labeling.judging import queue, reviews
from labeling.learning.rounds import run_round_now
from labeling.learning.summing import keep_summaries
from labeling.models import Campaign, Job, Membership, Role, Task
from labeling.support import limits

LABELS, RUNS, SHOWN = 100_000, 5, 6
ROLES = Role.ADMIN, Role.REVIEWER, Role.VOLUNTEER
GOOD = {"damaging": False, "goodfaith": True}
LAST = "page=1000000"
QUERIES = {  # Tried besides the bare address.
    "reviews": [LAST, "show=decided", "show=all", f"show=all&{LAST}"],
    "history": [LAST],
    "log": [LAST],
    "api-reviews": ["page=last"],
    "api-members": ["page=last"],
    "export": ["all=1", "all=1&votes=1&text=1", "all=1&csv=1"],
    "wikilabels-campaigns": ["campaigns=stats"],
    "wikilabels-campaign": ["campaign=stats", "tasks"],
}
IN_STATES = {
    Campaign.Status.DRAFT: ["setup", "setup-source", "setup-preview"],
    Campaign.Status.PAUSED: ["label"],
    Campaign.Status.COMPLETE: ["label", "campaign"],
}


class Case(NamedTuple):
    route: str
    note: str = ""
    query: str = ""
    method: str = "GET"
    data: Any = None
    arguments: dict[str, Any] = {}

    def __str__(self) -> str:
        query = f"?{self.query}" if self.query else ""
        return f"{self.method} `{self.route}{query}`{', ' if self.note else ''}{self.note}"


def routes(resolver: URLResolver | None = None, *inherited: str) -> dict[str, tuple[str, ...]]:
    """The names of each route's arguments."""
    found = {}
    for each in (resolver or get_resolver()).url_patterns:
        arguments = (*inherited, *each.pattern.regex.groupindex)
        is_group = isinstance(each, URLResolver)
        found |= routes(each, *arguments) if is_group else {each.name: arguments}
    return found


class Visitor:
    """One of the busiest volunteers, in a role, with something behind every route."""

    def __init__(self, member: Membership, other: Membership) -> None:
        self.member, self.routes, campaign = member, routes(), member.campaign
        self.client = Client(headers={"host": "localhost", "accept-encoding": "gzip"})
        self.client.force_login(member.user)
        self.held = queue.deal(member)[0]
        own = campaign.labels.filter(user=member.user_id).values("task")
        task = reviews.reviewable(campaign).filter(pk__in=own).first()
        Task.objects.filter(pk=task.pk).update(gold=Task.Gold.PRACTICE, verdict_source="review")
        invite(campaign)
        self.values = {
            "campaign_id": campaign.pk,
            "wiki": campaign.wiki.name,
            "task_id": task.pk,
            "item_id": task.item_id,
            "rev_id": task.item.edit.rev_id,
            "member_id": other.pk,
            "job_id": campaign.jobs.create(kind=Job.Kind.TEXTS, arguments={}, status="failed").pk,
            "invitation_id": campaign.invitations.last().pk,
            "model": "damaging",
            "name": "datasheet.md",
            "secret": "spent",
            "rest": "1/",
            "step": 1,
        }

    def reads(self) -> Iterator[Case]:
        for route in self.routes:
            yield from (Case(route, query=query) for query in ("", *QUERIES.get(route, ())))
        for name in ("model.zip", "model-card.md"):
            yield Case("download", name, arguments={"name": name})
        yield Case("wikilabels-form", "wp10", arguments={"name": "wp10"})

    def writes(self) -> Iterator[Case]:
        held, answers, other = {"task_id": self.held}, {"answers": GOOD}, self.values["member_id"]
        vote = {"task": self.held, "volunteer": self.member.user_id, "shortcut": 0}
        more = {"labels_per_task": self.member.campaign.labels_per_task + 1}
        posts = [
            Case("answer", data=vote),
            Case("review", "a decision", data={"shortcut": 0}),
            Case("people", "excluding a volunteer", data={"action": "exclude", "id": other}),
            Case("people", "invitations", data={"count": 10, "role": Role.VOLUNTEER}),
            Case("campaign-settings", "closing", data={"status": Campaign.Status.CLOSED}),
            Case("recipes", "a budget", data={"action": "goals", "label_budget": 10**6}),
            Case("adopt", data={"strategy": "random"}),
            Case("api-next", data={}),
            Case("api-label", data=answers, arguments=held),
            Case("api-skip", data={}, arguments=held),
            Case("api-patrol", data=answers | {"rev_id": 2**40}),
            Case("api-decision", data=answers),
            Case("api-clone", data={"name": "A copy"}),
        ]
        yield from (case._replace(method="POST") for case in posts)
        yield Case("api-settings", "instructions", method="PATCH", data={"instructions": "Look."})
        yield Case("api-settings", "labels per task", method="PATCH", data=more)

    def send(self, case: Case) -> tuple[int, float]:
        """The status, and the seconds to the whole reply or a download's first bytes."""
        values = self.values | case.arguments
        url = reverse(case.route, kwargs={key: values[key] for key in self.routes[case.route]})
        is_json = case.data is not None and case.route.startswith("api-")
        options = {"content_type": "application/json"} if is_json else {}
        request = getattr(self.client, case.method.lower())
        with _undone():
            start = time.perf_counter()
            if (response := request(f"{url}?{case.query}", case.data, **options)).streaming:
                _read_rows(response, wait="csv" not in case.query)
            seconds = time.perf_counter() - start
            if response.streaming:
                _abandon(response)
        return response.status_code, seconds

    def time(self, case: Case) -> float | None:
        """In milliseconds. None if the route has no such method."""
        limits.counters = limits.Counters()  # Nobody would download this often.
        status, _cold = self.send(case)
        if status == 405:
            return None
        is_refused = status >= 400 and case.method != "GET" and self.member.is_admin
        if is_refused or status in {429, 500}:
            raise SystemExit(f"{case} answered {status}.")
        return median(self.send(case)[1] for _ in range(RUNS)) * 1000


@contextmanager
def _undone() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def _unlogged() -> Iterator[None]:
    """Many of the requests are refused, as they should be."""
    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _read_rows(response: Any, *, wait: bool) -> None:
    """Until some have come, after the gzip header. A CSV's only come once all have been read."""
    for _ in range(2 if wait else 1):
        next(response.streaming_content, None)


def _abandon(response: Any) -> None:
    """`close` would also end the database connection, and with it the transaction."""
    for close in response._resource_closers:
        close()


def timings(campaign: Campaign) -> Iterator[tuple[float | None, Case, str]]:
    this = Campaign.objects.filter(pk=campaign.pk)
    for role in ROLES:
        with _undone(), _unlogged():
            this.update(is_published=True, publishes_scores=True)
            member, other = this.get().memberships.order_by("-tasks_labelled")[:2]
            member.role, member.has_practised = role, True
            member.save()
            visitor = Visitor(member, other)
            for case in (*visitor.reads(), *visitor.writes()):
                yield visitor.time(case), case, role
            for status, names in IN_STATES.items():
                this.update(status=status)
                for case in (Case(name, f"when {status}") for name in names):
                    yield visitor.time(case), case, role


def tables(campaign: Campaign) -> str:
    """For an open campaign with labels and a round."""
    keep_summaries(campaign)  # As its next round would, had the database been built earlier.
    slowest: dict[str, tuple[float, str]] = {}
    for taken, case, role in timings(campaign):
        if taken is not None:
            slowest[str(case)] = max(slowest.get(str(case), (0.0, "")), (taken, role))
    ranked = sorted(((*worst, name) for name, worst in slowest.items()), reverse=True)
    rest = [taken for taken, _role, _name in ranked[SHOWN:]]
    rows = [(name, role, f"{taken:.0f} ms") for taken, role, name in ranked[:SHOWN]]
    rows.append((f"The other {len(rest)}", "", f"{span(rest)} ms"))
    return paragraphs(table(["Request", "Slowest as", "Median"], rows), downloads.tables(campaign))


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or ["20000", "200000", "1000000"]):
        timed = campaign_with_pool(size)
        add_labels(timed, LABELS)
        run_round_now(timed)
        print(f"## {size:,} tasks\n\n{tables(timed)}\n", flush=True)
