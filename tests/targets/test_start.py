import pytest

from evalbot.targets.http import free_port
from tests.support.bots import LONG, as_case, eventually, is_gone, play, runner_for, serve
from tests.support.project import Project

SERVER = """
    import http.server, os, pathlib, socketserver, time

    class Bot(http.server.BaseHTTPRequestHandler):
        warm = False

        def do_GET(self):
            self.send(200 if Bot.warm else 503, "")
            Bot.warm = True

        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            if b"hang" in body:
                time.sleep(600)
            if b"crash" in body:
                print("Out of memory", flush=True)
                os._exit(1)
            self.send(200, f"{pathlib.Path.cwd().name} {os.getpid()} {Bot.warm}")

        def send(self, status, text):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(text.encode())

    socketserver.TCPServer.allow_reuse_address = True
    socketserver.TCPServer(("127.0.0.1", int(os.environ["PORT"])), Bot).serve_forever()
"""
TARGET = {"type": "http", "start": "python server.py", "url": "http://127.0.0.1:${PORT}/chat"}


def in_turns(folder, target):
    """What the head, main, then the head again answer: their folder, process and readiness."""
    for name in ("head", "main"):
        Project(folder / name, {"server.py": SERVER})
    wanted = [(case := as_case("Hi"), 1)]
    with (
        runner_for(folder / "head", target) as head,
        runner_for(folder / "main", target, main=True) as main,
    ):
        return [side.run(wanted)[case.request][0].text.split() for side in (head, main, head)]


def test_both_versions_stay_up_between_runs_and_are_stopped_at_the_end(tmp_path):
    names, pids, ready = zip(*in_turns(tmp_path, TARGET | {"ready": "/health"}), strict=True)
    assert names == ("head", "main", "head")
    assert pids[0] == pids[2]
    assert set(ready) == {"True"}
    assert eventually(lambda: all(map(is_gone, pids)))


def test_on_a_fixed_port_the_versions_take_turns(tmp_path):
    answers = in_turns(tmp_path, TARGET | {"url": f"http://127.0.0.1:{free_port()}/"})
    assert [name for name, *_ in answers] == ["head", "main", "head"]


def test_another_program_on_the_port_is_never_tested_in_the_bots_place(tmp_path):
    with serve(lambda request: "Not the bot") as other:
        assert "already listens" in play(tmp_path, TARGET | {"url": other.url}).stopped


def test_nothing_starts_unless_a_trial_is_wanted(tmp_path):
    target = TARGET | {"setup": "touch set-up", "start": "touch started ${UNSET}"}
    with runner_for(tmp_path, target) as runner:
        assert runner.run([]) == runner.run([(as_case("Hi"), 0)]) == {}
    assert (runner.stopped, list(tmp_path.iterdir())) == (None, [])


@pytest.mark.parametrize("keys", [{}, {"reset": "/reset"}])
def test_a_crashed_server_is_started_again(tmp_path, keys):
    Project(tmp_path, {"server.py": SERVER})
    played = play(tmp_path, TARGET | keys, "One", "crash", "Three", concurrency=1)
    assert [text is None for text in played.texts] == [False, True, False]
    assert "Out of memory" in played.traces[1].log


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"start": "echo No key; exit 2"}, "`start` exited with status 2. It printed: No key"),
        ({"start": "sleep 600", "start_timeout": 0.2}, "within 0.2 s"),
    ],
)
def test_a_server_that_never_gets_ready_stops_the_run(tmp_path, keys, why):
    assert why in play(tmp_path, TARGET | keys).stopped


def test_a_stuck_server_is_replaced(tmp_path, clock):
    hanging = SERVER.replace("time.sleep(600)", f"{clock.code(LONG)}; time.sleep(600)")
    Project(tmp_path, {"server.py": hanging})
    played = play(tmp_path, TARGET, "hang", "Two", "Three", concurrency=1, timeout=LONG)
    stuck, second, third = played.texts
    assert stuck is None
    assert second == third is not None


def test_a_wrong_ready_path_is_named(tmp_path, clock):
    # Time runs out during the second request, so the first has had its answer.
    status = f"({clock.code(LONG)} or time.sleep(600)) if Bot.warm else 404"
    Project(tmp_path, {"server.py": SERVER.replace("200 if Bot.warm else 503", status)})
    played = play(tmp_path, TARGET | {"ready": "/helth", "start_timeout": LONG})
    assert "`ready` answered 404" in played.stopped


def test_a_command_finds_the_url_with_braces_too(tmp_path):
    Project(tmp_path, {"server.py": SERVER})
    play(tmp_path, TARGET | {"reset": "echo ${EVALBOT_URL} > url"})
    assert (tmp_path / "url").read_text().endswith("/chat\n")
