"""A bot that breaks off has given no answer, but what it is known to have done still counts."""

import json
import threading

import pytest

from tests.support.bots import LONG, PYTHON, Sent, play, serve

CALL = {"index": 0, "id": "1", "function": {"name": "cancel", "arguments": '{"id": 7}'}}
STREAM = f"data: {json.dumps({'choices': [{'delta': {'tool_calls': [CALL]}}]})}\n\n".encode()
REPLY = json.dumps({"text": "Done", "calls": [{"tool": "cancel", "args": {"id": 7}}]}).encode()
OUTPUTS = [STREAM, STREAM + 'data: {"token": "é'.encode()[:-1], REPLY]


def check(trace, why):
    assert why in trace.error
    assert [(call.tool, call.args) for call in trace.calls] == [("cancel", {"id": 7})]
    assert not trace.text


@pytest.mark.parametrize("output", OUTPUTS)
def test_a_connection_that_drops(tmp_path, output):
    sent = Sent(iter([output]), headers={"content-length": 9999})
    with serve(lambda request: sent) as server:
        check(play(tmp_path, {"type": "http", "url": server.url}).trace, "connection was lost")


def test_a_server_error_that_tells_of_calls(tmp_path):
    with serve(lambda request: Sent(REPLY, 500)) as server:
        check(play(tmp_path, {"type": "http", "url": server.url}).trace, "answered 500")


@pytest.mark.parametrize("output", OUTPUTS)
def test_a_command_that_fails(tmp_path, output):
    (tmp_path / "output").write_bytes(b"Loading...\n" + output)
    check(play(tmp_path, {"type": "command", "run": "cat output; exit 1"}).trace, "status 1")


# Far more than a socket or a pipe holds: once it is written, what came before has been read.
PADDING = b": " + b"x" * 9_000_000 + b"\n\n"


def test_a_stream_that_times_out(tmp_path, clock):
    over = threading.Event()

    def hang():
        yield STREAM + PADDING
        clock.skip(LONG)
        over.wait(30)

    with serve(lambda request: Sent(hang())) as server:
        played = play(tmp_path, {"type": "http", "url": server.url}, timeout=LONG)
        over.set()
    check(played.trace, "No reply within")


def test_a_command_that_times_out(tmp_path, clock):
    (tmp_path / "output").write_bytes(STREAM + PADDING[:1_000_000])
    (tmp_path / "skip.py").write_text(f"import os, time; {clock.hang()}")
    target = {"type": "command", "run": f"cat output; {PYTHON} skip.py"}
    check(play(tmp_path, target, timeout=LONG).trace, "No reply within")
