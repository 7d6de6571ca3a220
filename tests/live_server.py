"""A web server for one test, which has finished every request before the database is emptied.

pytest-django's lasts the whole session, so a request that nobody waited for would meet the flush,
or the next test's rows.
"""

import socket
from contextlib import suppress

import pytest
from django.core.servers.basehttp import ThreadedWSGIServer
from pytest_django.live_server_helper import LiveServer


class FinishingServer(ThreadedWSGIServer):
    daemon_threads = False  # So that `server_close` waits for them.

    def __init__(self, *arguments, **options):
        self.clients = []
        super().__init__(*arguments, **options)

    def serve_forever(self):
        super().serve_forever(poll_interval=0.02)  # Stopping takes up to one interval.

    def process_request(self, request, client_address):
        self.clients.append(request)
        super().process_request(request, client_address)

    def server_close(self):
        for client in self.clients:  # A thread would wait for ever on a connection kept alive.
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)
        super().server_close()


@pytest.fixture
def live_server(transactional_db):
    server = LiveServer("localhost", start=False)
    server.thread.server_class = FinishingServer
    server.start()
    yield server
    server.stop()
