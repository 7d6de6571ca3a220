"""Fetching a campaign and its form from a running Wiki Labels."""

from collections.abc import Generator
from contextlib import closing
from pathlib import PurePosixPath
from urllib.parse import quote

import httpx
from django.conf import settings

from labeling.errors import Refusal
from labeling.sources.api.replies import chunks_of, http_client
from labeling.wikilabels.documents import Document, joined, read_document
from labeling.wikilabels.forms import MAX_REPLY_BYTES

TIMEOUT_SECONDS = 300  # Wiki Labels builds its whole reply before it sends any.


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def download_document(address: str) -> Document:
    # Wiki Labels ignores `answers`, which is for another Winnow.
    url = _parsed(address).copy_merge_params({"tasks": "", "answers": ""})
    with closing(_chunks(url)) as chunks:
        return read_document(_name(url), chunks)


def download_form(address: str, name: str) -> bytes:
    """From the server that has the campaign at `address`."""
    campaign = _parsed(address)
    root = campaign.path.partition("/campaigns/")[0]
    url = campaign.copy_with(path=f"{root}/forms/{quote(name, safe='')}/")
    # Another Winnow's campaigns each have their own copy of a form.
    url = url.copy_set_param("campaign", PurePosixPath(campaign.path).name)
    with closing(_chunks(url.copy_remove_param("tasks"))) as chunks:
        return joined(_name(url), chunks, MAX_REPLY_BYTES)


def _parsed(address: str) -> httpx.URL:
    try:
        return httpx.URL(address)
    except httpx.InvalidURL as error:
        raise Refusal(f"This is not a valid address: {error}.") from error


def _name(url: httpx.URL) -> str:
    """Without any password or read key, since it is shown and stored."""
    return str(url.copy_with(query=None, userinfo=b""))


def _chunks(url: httpx.URL) -> Generator[bytes, None, None]:
    contact = settings.CONTACT or "local"
    try:
        with http_client(contact, TIMEOUT_SECONDS) as http, http.stream("GET", url) as response:
            if response.status_code != httpx.codes.OK:
                raise Refusal(f"{_name(url)} answered HTTP {response.status_code}.")
            yield from chunks_of(response)
    except httpx.HTTPError as error:
        raise Refusal(f"{_name(url)} could not be read: {error}") from error
