import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pitchrank.orchestration.local_server import lasting_server
from tests.orchestration.prefect_api import PrefectApi


@pytest.fixture(scope="module")
def team_server(tmp_path_factory):
    """A full Prefect server, as a team would have configured one. Even idle, it takes time."""
    with lasting_server(tmp_path_factory.mktemp("team-server"), 0) as server:
        server.wait_until_ready()
        yield PrefectApi(server.api_url)


class Receiver(BaseHTTPRequestHandler):
    """Keeps what is posted. A request for `/stall...` gets no answer until the test ends."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posted.append(json.loads(body))
        self.do_GET()

    def do_GET(self):
        if self.path.startswith("/stall"):
            self.server.stalling.set()
            self.server.finished.wait()
        else:
            self.send_response(500 if self.path.startswith("/broken") else 200)
            self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def receiver():
    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.posted, server.stalling, server.finished = [], threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield server
        server.finished.set()
        server.shutdown()
