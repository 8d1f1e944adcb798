"""A loopback HTTP server that serves files, or misbehaves as real servers do."""

import hashlib
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from pitchrank.sources.feeds import FeedSettings


class Server(ThreadingHTTPServer):
    """`routes` maps a path, with or without its query, to bytes, a reply or a list of them.

    A list is served in turn, and its last item from then on. `log` holds (path, status).
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.routes = {}
        self.log = []
        self.closing = threading.Event()

    def add_folder(self, folder, under=""):
        self.routes |= {f"{under}/{path.name}": path.read_bytes() for path in folder.iterdir()}

    def settings(self, **changes):
        """Settings in which every default feed is on this server, and retries do not wait."""
        here = {
            "men_url": f"{self.url}/men/",
            "women_url": f"{self.url}/women/",
            "squads_url": f"{self.url}/squads/",
            "fifa_archive_url": f"{self.url}/archive.csv",
            "fifa_api_url": f"{self.url}/api/",
            "fifa_overview_url": f"{self.url}/overview",
            "retry_wait_seconds": 0,
        }
        return FeedSettings(**here | changes)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        routes = self.server.routes
        reply = routes.get(self.path, routes.get(self.path.partition("?")[0], status(404)))
        if isinstance(reply, list):
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        with suppress(ConnectionError):
            (file(reply) if isinstance(reply, bytes) else reply)(self)

    def begin(self, code, headers):
        self.server.log.append((self.path, code))
        self.send_response(code)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


def status(code, headers=None, body=b""):
    def reply(handler):
        handler.begin(code, {"Content-Length": len(body)} | (headers or {}))
        handler.wfile.write(body)

    return reply


def file(body, validator="ETag"):
    """Answers 304 to a request that names the version it would serve."""
    ask, version = {
        "ETag": ("If-None-Match", f'"{hashlib.sha256(body).hexdigest()}"'),
        "Last-Modified": ("If-Modified-Since", "Mon, 01 Jan 2024 00:00:00 GMT"),
    }[validator]

    def reply(handler):
        unchanged = handler.headers.get(ask) == version
        (status(304) if unchanged else status(200, {validator: version}, body))(handler)

    return reply


def cut_off(body):
    return status(200, {"Content-Length": len(body)}, body[: len(body) // 2])


def stall(handler):
    handler.server.closing.wait()


def drip(opening):
    """Never silent for long, and never done."""

    def reply(handler):
        handler.wfile.write(opening)
        while not handler.server.closing.wait(0.02):
            handler.wfile.write(b"x")

    return reply


def endless(code=200, headers=None):
    def reply(handler):
        handler.begin(code, headers or {})
        while not handler.server.closing.is_set():
            handler.wfile.write(b"x" * 65536)

    return reply


html_page = status(200, {"Content-Type": "text/html"}, b"<!DOCTYPE html><html>Sign in</html>")
