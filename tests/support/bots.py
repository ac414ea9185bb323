"""Bots on real sockets and in real processes, and a short way to run cases against them."""

import json
import math
import os
import shlex
import sys
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from evalbot.foreground import in_foreground
from evalbot.running.budget import Spending
from evalbot.suite.assets import read_texts
from evalbot.suite.case import Case
from evalbot.suite.config import Config

PYTHON = shlex.quote(sys.executable)


@dataclass
class Seen:
    method: str
    path: str
    headers: dict
    content: bytes
    time: float = field(default_factory=time.monotonic)

    @property
    def json(self):
        return json.loads(self.content)

    @property
    def message(self):
        return self.json["messages"][-1]["content"]


@dataclass
class Sent:
    """A body that is a generator is sent piece by piece, until the connection closes."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


HANG_UP = object()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def respond(self):
        content = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.seen.append(request := Seen(self.command, self.path, headers, content))
        answer = self.server.answer(request)
        self.close_connection = answer is HANG_UP
        if answer is not HANG_UP:
            self.write(answer if isinstance(answer, Sent) else Sent(answer))

    do_GET = do_POST = do_PUT = do_DELETE = do_CONNECT = respond

    def write(self, sent):
        body, headers = sent.body, {}
        if isinstance(body, dict | list):
            body, headers = json.dumps(body), {"content-type": "application/json"}
        body = body.encode() if isinstance(body, str) else body
        whole = isinstance(body, bytes)
        headers |= {"content-length": len(body)} if whole else {"connection": "close"}
        self.send_response(sent.status)
        for name, value in (headers | sent.headers).items():
            self.send_header(name, value)
        self.end_headers()
        for piece in [body] if whole else body:
            self.wfile.write(piece)

    def handle(self):
        with suppress(OSError):  # the client may leave first
            super().handle()

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def serve(answer, tls=None):
    """`answer` goes from a `Seen` to a `Sent`, or to its body. The server has `url` and `seen`."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.answer, server.seen = answer, []
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def in_turn(*answers):
    """Gives each answer once, and the last one for ever."""
    left = list(answers)
    return lambda request: left.pop(0) if len(left) > 1 else left[0]


def as_case(value, number=0):
    fields = value if isinstance(value, dict) else {"input": value}
    return Case.model_validate({"id": f"c{number}"} | fields)


def runner_for(folder, target, *, main=False, commit=None, working_folder=None, **settings):
    config = Config.model_validate({"target": target} | settings)
    spending = Spending(config.budget, config.prices)
    return in_foreground(
        config,
        folder,
        environ=os.environ,
        knowledge=read_texts(folder, config.knowledge, config.encoding),
        main=main,
        commit=commit,
        spending=spending,
        working_folder=working_folder or (Path.cwd() if main else None),
    )


@dataclass
class Played:
    traces: list
    stopped: str | None

    @property
    def trace(self):
        assert len(self.traces) == 1, self
        return self.traces[0]

    @property
    def texts(self):
        """`None` for a trial that the bot could not answer."""
        return [None if trace.error else trace.text for trace in self.traces]


def play(folder, target, *cases, trials=1, **settings):
    """Each case is a message, a list of turns, or its fields."""
    wanted = [(as_case(case, number), trials) for number, case in enumerate(cases or ["Hello"])]
    with runner_for(folder, target, **settings) as runner:
        traces = runner.run(wanted)
    return Played([trace for each in traces.values() for trace in each], runner.stopped)


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def is_gone(pid):
    """A dead process that nobody has reaped yet counts as gone."""
    try:
        os.kill(int(pid), 0)
        return "\nState:\tZ" in Path(f"/proc/{int(pid)}/status").read_text()
    except ProcessLookupError:
        return True
    except FileNotFoundError:
        return False


LONG = 1000
"""A time-out, in seconds, that only `Clock.skip` can make run out."""


class Clock:
    """Time that a test or a bot skips by growing a file, a byte for each millisecond."""

    def __init__(self, path):
        self.path = path
        path.touch()

    def skipped(self):
        return self.path.stat().st_size / 1000

    def skip(self, seconds):
        os.truncate(self.path, self.path.stat().st_size + math.ceil(seconds * 1000))

    def code(self, seconds):
        """`skip`, as an expression for a bot that imports `os`."""
        path = repr(str(self.path))
        return f"os.truncate({path}, os.path.getsize({path}) + {math.ceil(seconds * 1000)})"

    def hang(self):
        """For a bot that imports `os` and `time`. One skip may come before its timer is set."""
        return f"[{self.code(LONG)} or time.sleep(0.2) for _ in range(3000)]"
