import asyncio
import json
import signal
import subprocess
import sys
import threading
import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from evalbot.clients import retry
from evalbot.clients.errors import Throttled
from evalbot.targets.http import free_port
from tests.support.bots import Sent, as_case, eventually, in_turn, is_gone, play, runner_for, serve
from tests.support.project import Project

MANY = [str(number) for number in range(200)]


def http(server):
    return {"type": "http", "url": server.url}


@pytest.mark.parametrize("status", [429, 503])
def test_what_the_bot_did_not_take_is_sent_again_but_not_the_turn_before(tmp_path, status):
    with serve(in_turn("One", Sent("", status), Sent("", status), "Two")) as server:
        assert play(tmp_path, http(server), ["a", "b"]).texts == ["One\n\nTwo"]
    assert [request.message for request in server.seen] == ["a", "b", "b", "b"]


def test_retry_after_is_waited_out_beside_the_time_out(tmp_path, clock, monkeypatch):
    async def skip(seconds):
        clock.skip(seconds)

    monkeypatch.setattr(asyncio, "sleep", skip)
    with serve(in_turn(Sent("", 429, {"retry-after": "110"}), "Hi")) as server:
        trace = play(tmp_path, http(server), timeout=100).trace
    assert server.seen[1].time - server.seen[0].time + clock.skipped() >= 110
    assert trace.text == "Hi"


@pytest.mark.parametrize("wait", ["86400", formatdate(time.time() + 86400, usegmt=True)], ids="sd")
def test_a_wait_of_a_day_stops_the_run(tmp_path, wait):
    with serve(lambda request: Sent("Daily quota", 429, {"retry-after": wait})) as server:
        played = play(tmp_path, http(server), *MANY)
    assert "waits at most 120 s" in played.stopped
    assert len(server.seen) <= 8


def test_a_limit_that_outlasts_the_usual_retries_is_waited_out(tmp_path):
    with serve(in_turn("Hi", *[Sent("", 429)] * 10, "Hi")) as server:
        assert play(tmp_path, http(server), trials=3, concurrency=1).texts == ["Hi"] * 3


def test_it_slows_down_to_what_the_bot_can_take(monkeypatch):
    """Time passes only while the limiter waits, and a reply takes three turns of the loop."""
    now, active, attempts, turn = 0, 0, 0, asyncio.sleep

    async def wait(seconds):
        nonlocal now
        end = now + seconds + 1e-9
        await turn(0)
        now = max(now, end)

    async def bot():
        nonlocal active, attempts
        attempts += 1
        taken = active < 2
        active += taken
        for _ in range(3 if taken else 1):
            await turn(0)
        if not taken:
            raise Throttled("429")
        active -= 1
        return "Hi"

    async def run():
        limiter, queue = retry.RateLimiter(), iter(range(100))

        async def work():
            return [await limiter.send(bot) for _ in queue]

        shares = await asyncio.gather(*(work() for _ in range(32)))
        return [text for share in shares for text in share]

    monkeypatch.setattr(retry, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(asyncio, "sleep", wait)
    assert asyncio.run(run()) == ["Hi"] * 100
    assert attempts < 200


@pytest.mark.parametrize("concurrency", [1, 8])
@pytest.mark.parametrize(
    ("status", "why"),
    [(401, "Check the key"), (404, "Check the URL"), (429, "429"), (500, "in a row"), (503, "503")],
)
def test_a_bot_that_fails_everything_stops_the_run_early(tmp_path, status, why, concurrency):
    with serve(lambda request: Sent("No", status)) as server:
        played = play(tmp_path, http(server), *MANY, concurrency=concurrency)
    assert why in played.stopped
    assert len(played.traces) <= 20


def test_once_stopped_a_runner_runs_nothing_more(tmp_path):
    with runner_for(tmp_path, {"type": "http", "url": f"http://127.0.0.1:{free_port()}"}) as runner:
        runner.run([(as_case("Hi"), 1)])
        assert runner.run([(as_case("Hi"), 1)]) == {}
    assert "Nothing answers" in runner.stopped
    assert not runner.interrupted


def test_a_bot_that_goes_down_midway_keeps_its_answers(tmp_path):
    with serve(in_turn(*["Hi"] * 30, Sent("", 502))) as server:
        played = play(tmp_path, http(server), *MANY)
    assert played.texts.count("Hi") == 30
    assert "502" in played.stopped
    assert len(played.traces) < 70


@pytest.mark.parametrize("concurrency", [1, 8, 40])
@pytest.mark.parametrize("status", [403, 500, 503])
@pytest.mark.parametrize("bad", [range(15), range(45, 60), range(0, 60, 2)], ids=str)
def test_bad_cases_never_stop_a_healthy_run(tmp_path, bad, status, concurrency):
    # Of the trials that start together, the failures come back first.
    failed = {number: threading.Event() for number in bad if number < concurrency}

    def bot(request):
        if (number := int(request.message)) in bad:
            failed.get(number, threading.Event()).set()
            return Sent("No", status)
        for event in failed.values():
            event.wait()
        return "Hi"

    with serve(bot) as server:
        played = play(tmp_path, http(server), *MANY[:60], concurrency=concurrency)
    assert (played.texts.count("Hi"), played.stopped) == (60 - len(bad), None)


def test_one_case_that_always_fails_is_no_outage_however_often_it_runs(tmp_path):
    with serve(lambda request: Sent("No", 500)) as server:
        played = play(tmp_path, http(server), trials=20)
    assert (played.texts, played.stopped) == ([None] * 20, None)


@pytest.mark.parametrize(
    ("budget", "answered", "why"),
    [
        ({"calls": 7}, 3, "7 calls"),
        ({"tokens": 500}, 3, "500 tokens"),
        ({"money": 0.5}, 2, "0.5 EUR"),
    ],
)
def test_a_budget_stops_the_run(tmp_path, budget, answered, why):
    prices = {"input": 1000, "output": 6000, "currency": "EUR"}
    with serve(
        lambda _: {"text": "", "usage": {"input_tokens": 90, "output_tokens": 10}}
    ) as server:
        played = play(
            tmp_path,
            http(server),
            ["a", "b"],
            trials=9,
            concurrency=1,
            budget=budget,
            prices=prices,
        )
    assert (len(played.traces), len(server.seen)) == (answered, answered * 2)
    assert why in played.stopped


def test_a_budget_that_is_just_enough_stops_nothing(tmp_path):
    with serve(lambda request: "Hi") as server:
        played = play(tmp_path, http(server), trials=5, budget={"calls": 5})
    assert (len(played.traces), played.stopped) == (5, None)


def test_minutes_cut_short_a_trial_in_flight(tmp_path):
    played = play(tmp_path, {"type": "command", "run": "sleep 600"}, budget={"minutes": 0.005})
    assert played.traces == []
    assert "0.005 minutes" in played.stopped


def test_money_cannot_be_counted_without_prices(tmp_path):
    done = suite(tmp_path, {"type": "command", "run": "true"}, "a", budget={"money": 1}).evalbot(
        "run"
    )
    assert done.returncode == 2 and "Add `prices`." in done.stderr


def suite(folder, target, inputs, **settings):
    expect = {"accuracy": {"not_contains": "48 hours"}}
    cases = [{"id": f"c{n}", "input": text, "expect": expect} for n, text in enumerate(inputs)]
    config = {"cases": "cases.json", "target": target, **settings}
    return Project(folder, {"cases.json": cases, "evalbot.yml": config})


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_keeps_finished_traces_and_leaves_no_process(tmp_path, number):
    run = "if grep -q hang; then sleep 600 & echo $! > new; mv new pid; wait; fi; echo ok"
    suite(tmp_path, {"type": "command", "run": run}, ["a", "b", "hang", "d"], concurrency=1)
    command = [sys.executable, "-m", "evalbot", "run", "--out", "out"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        assert eventually((tmp_path / "pid").exists)
        process.send_signal(number)
    result = json.loads((tmp_path / "out/result.json").read_text())
    assert (process.returncode, result["stopped"]) == (3, "The run was interrupted.")
    assert [key[:2] for key, traces in result["traces"].items() if traces] == ["c0", "c1"]
    assert eventually(lambda: is_gone((tmp_path / "pid").read_text()))


def test_a_signal_between_runs_stops_both_versions(tmp_path):
    target, before = {"type": "command", "run": "echo Hi"}, signal.getsignal(signal.SIGTERM)
    with runner_for(tmp_path, target) as head, runner_for(tmp_path, target, main=True) as main:
        assert head.run([(as_case("Hi"), 1)])
        signal.raise_signal(signal.SIGTERM)
        assert head.run([(as_case("Hi"), 1)]) == main.run([(as_case("Hi"), 1)]) == {}
    assert head.interrupted and main.interrupted
    assert signal.getsignal(signal.SIGTERM) == before


def test_a_crashing_command_is_never_green(tmp_path):
    done = suite(tmp_path, {"type": "command", "run": 'python -c "1/0"'}, "ab").evalbot("run")
    assert done.returncode == 3
    assert "ZeroDivisionError" in done.stdout + done.stderr


def test_a_rejected_key_exits_with_3_and_is_written_nowhere(tmp_path):
    key = "s3cr3t-Value"
    with serve(lambda request: Sent(f"Bad key: {request.headers}", 401)) as server:
        target = http(server) | {"headers": {"Authorization": "Bearer ${BOT}"}}
        done = suite(tmp_path, target, MANY).evalbot("run", "--out", "out", env={"BOT": key})
    written = [done.stdout, done.stderr, *(path.read_text() for path in tmp_path.glob("out/*"))]
    assert done.returncode == 3
    assert "Bearer [secret]" in done.stdout + done.stderr
    assert not any(key in text for text in written)


def test_the_progress_bar_shows_on_a_terminal_only(tmp_path, monkeypatch, capsys):
    target = {"type": "command", "run": "echo Hi"}
    play(tmp_path, target, trials=3)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    play(tmp_path, target, trials=3)
    assert "3/3" in capsys.readouterr().err


def test_a_budget_says_once_that_it_cannot_count_tokens(tmp_path, caplog):
    play(tmp_path, {"type": "command", "run": "echo Hi"}, trials=2, budget={"tokens": 1})
    assert caplog.text.count("no `usage`") == 1
