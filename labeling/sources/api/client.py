"""Every request to a wiki goes through here."""

import logging
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from email.utils import parsedate_to_datetime
from typing import Any, Protocol

import httpx
import msgspec

from labeling.errors import Refusal
from labeling.sources.api.replies import chunks_of, http_client
from labeling.sources.files.json_values import check_shape, holds_nul
from labeling.sources.files.limits import MAX_JSON_VALUES
from labeling.support.characters import printable

logger = logging.getLogger(__name__)

ATTEMPTS = 8
TIMEOUT_SECONDS = 60
MAX_WAIT_SECONDS = 900
MAX_REPLY_BYTES = 64 << 20  # MediaWiki stops at 8 MB, before escaping.
PASSING_STATUSES = {429, 502, 503, 504}
PASSING_ERRORS = ("maxlag", "ratelimited", "readonly", "internal_api_error_DB")
PARTS = ("query", "continue", "warnings", "error")
FIXED = {"format": "json", "formatversion": 2, "maxlag": 5}
READS_ONLY = {"Promise-Non-Write-API-Action": "true"}  # So that a replica may answer a POST.

Json = dict[str, Any]


class WikiError(Refusal):
    """The wiki did not give an answer. It says nothing about what the wiki holds."""


class Budget(Protocol):
    def turn(self) -> AbstractContextManager[None]:
        """Waits until a request may be sent."""

    def pause(self, seconds: float) -> None:
        """Holds back every request."""


class Client:
    def __init__(
        self, url: str, *, contact: str, budget: Budget, timeout: float = TIMEOUT_SECONDS
    ) -> None:
        self.url, self._budget = url, budget
        self._http = http_client(contact, timeout)

    def close(self) -> None:
        self._http.close()

    def query(self, **parameters: Any) -> Iterator[Json]:
        """The `query` of each reply, following continuation. Lists are joined with `|`."""
        fixed = {"action": "query", **FIXED}
        for name, value in parameters.items():
            fixed[name] = "|".join(map(str, value)) if isinstance(value, list | tuple) else value
        continuation: Json = {}
        while True:
            reply = self._ask(fixed | continuation)
            yield reply.get("query", {})
            if "continue" not in reply:
                return
            if reply["continue"] == continuation:
                raise Stuck(f"{self.url} cannot fit its next result into one reply.")
            continuation = reply["continue"]

    def parse(self, **parameters: Any) -> str:
        """HTML from the wiki's parser."""
        parsed = self._ask({"action": "parse", **FIXED, "prop": "text", **parameters}).get("parse")
        if not isinstance(parsed, dict) or not isinstance(parsed.get("text"), str):
            raise WikiError(f"{self.url} gave an answer that makes no sense.")
        return str(parsed["text"])

    def _ask(self, parameters: Json) -> Json:
        for attempt in range(ATTEMPTS):
            wait = 2.0**attempt
            try:
                with self._budget.turn():
                    response, body = self._send(parameters)
            except (httpx.ConnectError, httpx.UnsupportedProtocol, httpx.InvalidURL) as error:
                if attempt or not isinstance(error, httpx.ConnectError):
                    raise WikiError(f"{self.url} cannot be reached: {error}") from error
                problem = str(error)
            except httpx.HTTPError as error:
                problem = str(error) or type(error).__name__
            else:
                wait = _retry_after(response) or wait
                if response.status_code in PASSING_STATUSES:
                    problem = f"HTTP {response.status_code}"
                elif not (problem := self._passing_error(reply := self._parse(response, body))):
                    return reply
            if wait > MAX_WAIT_SECONDS:
                break
            logger.warning("%s: %s. Waiting %.0f s.", self.url, printable(problem), wait)
            self._budget.pause(wait)
        raise WikiError(f"{self.url} is not answering now ({problem}). Try again later.")

    def _send(self, parameters: Json) -> tuple[httpx.Response, bytearray]:
        body = bytearray()
        if "text" in parameters:  # It may be too long for an address.
            request = self._http.stream("POST", self.url, data=parameters, headers=READS_ONLY)
        else:
            request = self._http.stream("GET", self.url, params=parameters)
        with request as response:
            for chunk in chunks_of(response):
                body += chunk
                if len(body) > MAX_REPLY_BYTES:
                    raise WikiError(f"{self.url} sent over {MAX_REPLY_BYTES >> 20} MB at once.")
        return response, body

    def _parse(self, response: httpx.Response, body: bytearray) -> Json:
        if response.status_code != httpx.codes.OK:
            raise WikiError(f"{self.url} answered HTTP {response.status_code}.")
        if holds_nul(body) or _is_crowded(body):
            raise WikiError(f"{self.url} gave an answer that makes no sense.")
        try:
            reply = msgspec.json.decode(body, type=Json)
        except (ValueError, RecursionError):
            raise WikiError(f"{self.url} is not a MediaWiki API.") from None
        if not all(isinstance(reply.get(part, {}), dict) for part in PARTS):
            raise WikiError(f"{self.url} gave an answer that makes no sense.")
        return reply

    def _passing_error(self, reply: Json) -> str:
        """Errors arrive with HTTP 200. Those that waiting cannot mend are raised."""
        for module, warning in reply.get("warnings", {}).items():
            logger.log(logging.INFO if module == "result" else logging.WARNING, "%r", warning)
        error = reply.get("error")
        if error and not str(error.get("code")).startswith(PASSING_ERRORS):
            code = str(error.get("code"))
            raise Declined(f"{self.url} refused: {error.get('info')} ({code})", code)
        return str(error["code"]) if error else ""


class Declined(WikiError):
    """The wiki understood, and answered with an error."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


class Stuck(WikiError):
    """One result is larger than a reply may be, so continuation goes nowhere."""


def _is_crowded(body: bytearray) -> bool:
    try:
        if sum(map(body.count, b"[{,")) > MAX_JSON_VALUES:
            check_shape(body.decode("latin-1").lstrip())  # A byte a character, whatever it holds.
    except ValueError:
        return True
    return False


def _retry_after(response: httpx.Response) -> float | None:
    header = response.headers.get("Retry-After", "")
    if header.isdecimal():
        return float(header)
    with suppress(ValueError, OverflowError):
        return max(0, parsedate_to_datetime(header).timestamp() - time.time())
    return None
