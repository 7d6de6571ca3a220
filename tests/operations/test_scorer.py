import io
import socket
from concurrent.futures import ThreadPoolExecutor
from tempfile import TemporaryDirectory

import pytest

from labeling.operations import scorer
from tests.waiting import PATIENCE_SECONDS

POST = {
    "REQUEST_METHOD": "POST",
    "PATH_INFO": "/v3/scores/testwiki/",
    "RAW_URI": "/v3/scores/testwiki/",
    "REMOTE_ADDR": "127.0.0.1",
}


@pytest.fixture
def listener():
    with TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"{folder}/scorer")
        listener.listen()
        yield listener


def status_of(listener, environ):
    def site(environ, start_response):
        start_response("From the site", [])

    statuses = []
    relay = scorer.relaying(site, listener.getsockname())
    relay(POST | environ, lambda status, headers: statuses.append(status))
    return statuses[0]


def test_a_caller_who_leaves_in_mid_body_keeps_nobody_waiting(listener, monkeypatch):
    def read_all_and_refuse():
        with listener.accept()[0] as peer, peer.makefile("rb") as request:
            received = request.read()
            peer.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        return received

    monkeypatch.setattr(scorer, "PATIENCE_SECONDS", PATIENCE_SECONDS)
    with ThreadPoolExecutor(1) as thread:
        received = thread.submit(read_all_and_refuse)
        status = status_of(listener, {"CONTENT_LENGTH": "99", "wsgi.input": io.BytesIO(b"half")})
    assert status == "400 Bad Request"
    assert received.result().endswith(b"\r\n\r\nhalf")


def test_a_chunked_body_is_left_for_the_site_to_refuse(listener, monkeypatch):
    monkeypatch.setattr(scorer, "PATIENCE_SECONDS", 1)
    assert status_of(listener, {"HTTP_TRANSFER_ENCODING": "chunked"}) == "From the site"
