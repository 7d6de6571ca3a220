"""A wiki on loopback that signs people in as Wikimedia documents it, and describes accounts."""

import json
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
import pytest
from django.urls import reverse

from tests.live.servers import running

CLIENT = {"client_id": "consumer", "client_secret": "consumer-secret"}
TOKEN = "the-access-token"
NAME = "Ада Лавлейс (WMF)"


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/w"
        self.profile, self.account, self.grants, self.agents = {}, {}, {}, []

    def exchange(self, asked):
        grant = self.grants.pop(asked["code"], {})
        digest = urlsafe_b64encode(sha256(asked["code_verifier"].encode()).digest())
        if (
            CLIENT.items() <= asked.items()
            and grant.get("code_challenge_method") == "S256"
            and grant["code_challenge"] == digest.decode().rstrip("=")
            and grant["redirect_uri"] == asked["redirect_uri"]
        ):
            return {"token_type": "Bearer", "expires_in": 14400, "access_token": TOKEN}
        return None

    def query(self, asked):
        if asked.get("list") == "users":
            return {"users": [{"name": asked["ususers"], **self.account}]}
        general = {"wikiid": "testwiki", "server": "http://127.0.0.1", "lang": "en"}
        return {"general": general, "namespaces": {}}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        parts = urlsplit(self.path)
        asked = dict(parse_qsl(parts.query))
        if parts.path == "/w/rest.php/oauth2/authorize":
            self.server.grants[code := secrets.token_hex()] = asked
            query = urlencode({"code": code, "state": asked["state"]})
            self.send_response(302)
            self.send_header("Location", f"{asked['redirect_uri']}?{query}")
            self.end_headers()
        elif parts.path == "/w/rest.php/oauth2/resource/profile":
            is_known = self.headers["Authorization"] == f"Bearer {TOKEN}"
            self.reply(self.server.profile if is_known else None)
        else:
            self.reply({"query": self.server.query(asked)} if parts.path == "/w/api.php" else None)

    def do_POST(self):
        asked = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        is_known = self.path == "/w/rest.php/oauth2/access_token"
        self.reply(self.server.exchange(asked) if is_known else None)

    def reply(self, body):
        self.server.agents.append(self.headers["User-Agent"])
        self.send_response(400 if body is None else 200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def oauth_wiki(db, settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with running(Provider()) as server:
        server.profile = {"sub": 7, "username": NAME, "blocked": False}
        settings.OAUTH_URL = f"{server.url}/rest.php"
        settings.OAUTH_CLIENT_ID, settings.OAUTH_SECRET = CLIENT.values()
        settings.CONTACT, settings.REQUESTS_PER_MINUTE = "ops@example.org", 100_000
        yield server


def authorize(client, **query):
    there = client.get(reverse("oauth"), query).url
    return httpx.get(there, trust_env=False).headers["Location"]


def sign_in(client, **query):
    return client.get(authorize(client, **query))
