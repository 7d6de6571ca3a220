"""Scoring needs scikit-learn, so a web process passes such requests to one that may be large."""

import socket
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse
from string import punctuation
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import is_hop_by_hop

PREFIX = "/v3/scores/"
PATIENCE_SECONDS = 120
CHUNK_SIZE = 1 << 16
UNAVAILABLE = b'{"error": {"code": "service unavailable", "message": "The scorer is restarting."}}'
UNAVAILABLE_HEADERS = [
    ("Content-Type", "application/json"),
    ("Access-Control-Allow-Origin", "*"),
    ("Retry-After", "5"),
]


def relaying(site: WSGIApplication, socket_path: str) -> WSGIApplication:
    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # A chunked body cannot be passed on, and the site says so.
        if not environ["PATH_INFO"].startswith(PREFIX) or "HTTP_TRANSFER_ENCODING" in environ:
            return site(environ, start_response)
        try:
            with closing(HTTPConnection("scorer")) as scorer:
                reply = _ask(scorer, socket_path, environ)
                body = reply.read()
        except (OSError, HTTPException):
            start_response("503 Service Unavailable", UNAVAILABLE_HEADERS)
            return [UNAVAILABLE]
        headers = [header for header in reply.getheaders() if not is_hop_by_hop(header[0])]
        start_response(f"{reply.status} {reply.reason}", headers)
        return [body]

    return application


def _ask(scorer: HTTPConnection, socket_path: str, environ: WSGIEnvironment) -> HTTPResponse:
    scorer.sock = socket.socket(socket.AF_UNIX)
    scorer.sock.settimeout(PATIENCE_SECONDS)
    scorer.sock.connect(socket_path)
    # The PROXY protocol, so that rate limits count the caller and not this process.
    peer = environ["REMOTE_ADDR"].partition("%")[0]
    scorer.send(f"PROXY TCP{6 if ':' in peer else 4} {peer} {peer} 0 0\r\n".encode())
    target = quote(environ["RAW_URI"], safe=punctuation, encoding="latin-1")
    with suppress(BrokenPipeError, ConnectionResetError):  # It has refused the body unread.
        scorer.request(environ["REQUEST_METHOD"], target, _body(environ), _headers(environ))
        scorer.sock.shutdown(socket.SHUT_WR)  # Or it would wait for the rest of a broken-off body.
    return scorer.getresponse()


def _headers(environ: WSGIEnvironment) -> dict[str, str]:
    headers = {
        key.removeprefix("HTTP_").replace("_", "-").title(): value
        for key, value in environ.items()
        if key.startswith(("HTTP_", "CONTENT_"))
    }
    passed = {name: value for name, value in headers.items() if not is_hop_by_hop(name)}
    return {"Content-Length": "0", "Connection": "close"} | passed


def _body(environ: WSGIEnvironment) -> Iterator[bytes]:
    while environ.get("CONTENT_LENGTH") and (chunk := environ["wsgi.input"].read(CHUNK_SIZE)):
        yield chunk
