"""How large a request may be, and how often one may come. docs/limits.md lists every limit."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from math import ceil
from threading import Lock

from django.http import HttpRequest

MAX_BODY_BYTES = 4 << 20
MAX_UPLOAD_BYTES = 200 << 20
MAX_LEXICON_BYTES = 30 << 20  # SentiWordNet 3.0 has 13 MB.
MAX_EDIT_BYTES = 26 << 20  # Two 2 MB texts, with every character escaped.
MAX_CALLERS = 20_000
MINUTE = 60


@dataclass(frozen=True, eq=False)
class Rate:
    """Requests a minute, which may all come at once. Each rate has counters of its own."""

    person: int
    address: int


ANYTHING = Rate(person=30_000, address=1200)
# Apart from the rest, so that a crawler does not shut out those who share its address.
ENTRANCES = Rate(person=1200, address=1200)
PASSWORDS = Rate(person=120, address=120)
SCORES = Rate(person=6000, address=600)
EXPORTS = Rate(person=120, address=60)
UPLOADS = Rate(person=120, address=60)

# By the route's name.
UPLOAD_SIZES = {
    **dict.fromkeys(("setup-source", "pool", "api-jobs"), MAX_UPLOAD_BYTES),
    "patterns": MAX_LEXICON_BYTES,
}
RATES = {
    **dict.fromkeys(("sign-in", "sign-in-link", "invitation"), ENTRANCES),
    **dict.fromkeys(("oauth", "oauth-callback"), ENTRANCES),
    **dict.fromkeys(("scored-wikis", "scores", "revision-scores", "model-score"), SCORES),
    **dict.fromkeys(("export", "download", "account-data"), EXPORTS),
}
POST_RATES = RATES | {
    **dict.fromkeys(("sign-in", "invitation", "account"), PASSWORDS),
    **dict.fromkeys(UPLOAD_SIZES, UPLOADS),
}


class Counters:
    """For each caller, the moment when their allowance will be whole again."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._whole_at: OrderedDict[Hashable, float] = OrderedDict()
        self._lock = Lock()

    def take(self, caller: Hashable, per_minute: int) -> int:
        """Counts a request and returns 0, or else returns the seconds to wait."""
        with self._lock:
            now = self._clock()
            owed = max(0, self._whole_at.get(caller, now) - now) + MINUTE / per_minute
            if (wait := ceil(round(owed - MINUTE, 4))) > 0:
                return wait
            self._whole_at[caller] = now + owed
            self._whole_at.move_to_end(caller)
            if len(self._whole_at) > MAX_CALLERS:
                self._whole_at.popitem(last=False)
            return 0


counters = Counters()


def seconds_to_wait(request: HttpRequest, person_id: int | None) -> int:
    """People are counted by account, so that nobody else can use up a volunteer's allowance."""
    rate = _rate_of(request)
    if person_id is None:
        return counters.take((rate, _address(request)), rate.address)
    return counters.take((rate, person_id), rate.person)


def route_of(request: HttpRequest) -> str:
    return (request.resolver_match and request.resolver_match.url_name) or ""


def _rate_of(request: HttpRequest) -> Rate:
    route = route_of(request)
    if route == "wikilabels-campaign" and "tasks" in request.GET:
        return EXPORTS
    return (POST_RATES if request.method == "POST" else RATES).get(route, ANYTHING)


def _address(request: HttpRequest) -> str:
    """A proxy on a private network is believed, but only about the entry that it added."""
    peer: str = request.META.get("REMOTE_ADDR", "")
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip()
    with suppress(ValueError):
        is_proxied = forwarded and (not peer or ip_address(peer).is_private)
        address = ip_address(forwarded if is_proxied else peer)
        if address.version == 4:
            return str(address)
        # One subscriber has a whole /64.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return peer
