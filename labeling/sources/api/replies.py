"""Reading another server's reply, which may be of any size and may never end."""

import time
from collections.abc import Iterator
from importlib.metadata import version

import httpx

MAX_SECONDS = 900  # httpx's timeout starts again with every byte.


def http_client(contact: str, timeout: float) -> httpx.Client:
    agent = f"Winnow/{version('wiki-winnow')} ({contact}) httpx/{httpx.__version__}"
    # A piece of gzip swells a thousandfold at most. Brotli has no such bound, nor has gzip twice.
    return httpx.Client(
        headers={b"User-Agent": agent.encode(), b"Accept-Encoding": b"gzip"},
        timeout=timeout,
        follow_redirects=True,
        event_hooks={"response": [_check]},
    )


def chunks_of(response: httpx.Response) -> Iterator[bytes]:
    deadline = time.monotonic() + MAX_SECONDS
    for chunk in response.iter_bytes():
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout(f"its reply took over {MAX_SECONDS // 60} minutes")
        yield chunk


def _check(response: httpx.Response) -> None:
    if response.has_redirect_location:  # httpx would read all of its body, only to drop it.
        response.stream.close()  # type: ignore[union-attr]
        response.stream = httpx.ByteStream(b"")
    elif response.headers.get("Content-Encoding", "").lower() not in {"", "identity", "gzip"}:
        raise httpx.DecodingError("its reply is packed in a way that was not asked for")
