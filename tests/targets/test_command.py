import json
import shutil

import pytest

from tests.support.bots import LONG, PYTHON, eventually, is_gone, play
from tests.support.project import Project


def command(run, **keys):
    return {"type": "command", "run": run, **keys}


def test_the_request_holds_no_id_and_no_annotation(tmp_path):
    case = {
        "id": "late",
        "title": "Late",
        "tags": ["x"],
        "input": "Où ?",
        "context": {"customer": "C-9"},
        "state": {"drafts": []},
        "expect": {"refusal": False},
    }
    play(tmp_path, command("cat > request.json"), case)
    request = json.loads((tmp_path / "request.json").read_text())
    assert request.pop("session")
    assert request == {
        "messages": [{"role": "user", "content": "Où ?"}],
        "context": {"customer": "C-9"},
        "state": {"drafts": []},
    }


def test_turns_carry_history_and_state_and_every_trial_starts_afresh(tmp_path):
    bot = """
        import json, sys
        request = json.load(sys.stdin)
        state = {"seen": request["state"]["seen"] + [len(request["messages"])]}
        print(json.dumps({"text": request["session"], "state": state}))
    """
    Project(tmp_path, {"bot.py": bot})
    case = {"input": ["One", "Two"], "state": {"seen": []}}
    traces = play(tmp_path, command("python bot.py"), case, trials=2).traces
    for trace in traces:
        assert [turn.state for turn in trace.turns] == [{"seen": [1]}, {"seen": [1, 3]}]
        assert trace.state == {"seen": [1, 3]}
    sessions = [{turn.reply.text for turn in trace.turns} for trace in traces]
    assert list(map(len, sessions)) == [1, 1]
    assert sessions[0] != sessions[1]


def test_a_crash_is_an_error_with_the_end_of_stderr(tmp_path):
    trace = play(tmp_path, command(f'{PYTHON} -c "1/0"')).trace
    assert trace.error == (
        "The bot exited with status 1. It printed: ZeroDivisionError: division by zero"
    )
    assert "Traceback" in trace.log


@pytest.mark.parametrize(
    ("run", "why"),
    [
        (r"printf 'caf\351'", "not valid UTF-8"),
        ("""printf '{"text": "Hal'""", "not valid JSON"),
        ("""printf 'Loading\\n{"text": "Hal'""", "not valid JSON"),
        ("""printf '{"text": "a"}\\n{"text": "b"}'""", "printed 2 replies"),
        ("""printf 'Loading\\n{"calls": [], "text": "Hal'""", "not valid JSON"),
        ("yes", "over 10 MB"),
        ("echo Fine; kill -9 $$", "killed by signal 9"),
        ("echo Fine; exit 4", "status 4"),
    ],
)
def test_a_broken_reply_is_an_error(tmp_path, run, why):
    assert why in play(tmp_path, command(run)).trace.error


def test_what_a_library_prints_around_the_reply_goes_to_the_log(tmp_path):
    reply = json.dumps({"text": "Done", "calls": [{"tool": "refund"}]}, indent=2)
    (tmp_path / "out").write_text(f'Loading…\n{{"level": "info"}}\n{reply}\nBye')
    trace = play(tmp_path, command("cat out")).trace
    assert (trace.text, [call.tool for call in trace.calls]) == ("Done", ["refund"])
    assert "Loading…" in trace.log


def test_an_example_of_json_in_a_text_reply_is_not_the_reply(tmp_path):
    (tmp_path / "out").write_text(text := 'Send this:\n```json\n{"text": "Hi"}\n```')
    assert play(tmp_path, command("cat out")).texts == [text]


def test_a_hang_costs_one_trial_and_leaves_no_process(tmp_path, clock):
    (tmp_path / "skip.py").write_text(f"import os, time; {clock.hang()}")
    run = "if grep -q hang; then sleep 600 & echo $! > pid; python skip.py; wait; fi; echo ok"
    played = play(tmp_path, command(run), "hang", "fine", timeout=LONG, concurrency=1)
    assert played.texts == [None, "ok"]
    assert f"No reply within {LONG} s" in played.traces[0].error
    assert eventually(lambda: is_gone((tmp_path / "pid").read_text()))


def test_a_child_left_behind_neither_holds_up_the_reply_nor_survives(tmp_path):
    pid = play(tmp_path, command("sleep 600 & echo $!")).trace.text
    assert eventually(lambda: is_gone(pid))


def test_a_bot_that_never_reads_a_long_request_still_answers(tmp_path):
    assert play(tmp_path, command("echo ok"), "x" * 1_000_000).texts == ["ok"]


def test_a_flood_on_stderr_is_cut_and_never_reaches_our_log(tmp_path, capfd):
    run = "yes ::error::flood | head -n 500000 >&2; echo end >&2; echo ok"
    trace = play(tmp_path, command(run)).trace
    assert (trace.text, len(trace.log), trace.log[-4:]) == ("ok", 2000, "end\n")
    assert capfd.readouterr() == ("", "")


def test_a_program_that_does_not_exist_stops_the_run(tmp_path):
    played = play(tmp_path, command("no-such-bot"), *["Hi"] * 100)
    assert "no-such-bot" in played.stopped
    assert len(played.traces) < 30


def test_python_works_where_there_is_none_on_the_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert shutil.which("python3") is None
    assert play(tmp_path, command("python -c 'print(6 * 7)'")).texts == ["42"]


def test_githubs_tokens_and_command_files_never_reach_the_bot(tmp_path, monkeypatch):
    withheld = {
        "GITHUB_TOKEN": "token-of-the-job",
        "GH_TOKEN": "token-of-the-cli",
        "INPUT_GITHUB-TOKEN": "token-of-the-input",
        "ACTIONS_RUNTIME_TOKEN": "token-of-the-runner",
        "ACTIONS_RESULTS_URL": "http://127.0.0.1/",
        "INPUT_CONFIG": "evalbot.yml",
        "COPY": "token-of-the-input",
        "REMOTE": "https://x:token-of-the-job@example.com/",
    } | {f"GITHUB_{file}": "file" for file in ("OUTPUT", "ENV", "PATH", "STEP_SUMMARY", "STATE")}
    for name, value in (withheld | {"BOT_KEY": "its-own-key", "GITHUB_SHA": "abc"}).items():
        monkeypatch.setenv(name, value)
    names = set(
        play(tmp_path, command("python -c 'import os; print(*os.environ)'")).trace.text.split()
    )
    assert names.isdisjoint(withheld)
    assert {"BOT_KEY", "GITHUB_SHA"} <= names
    assert "GITHUB_TOKEN" in play(tmp_path, command("echo ${GITHUB_TOKEN}")).stopped


def test_an_unfinished_line_before_the_reply_hides_no_call(tmp_path):
    (tmp_path / "out").write_text('50%\r100%{"text": "Done", "calls": [{"tool": "refund"}]}')
    trace = play(tmp_path, command("cat out")).trace
    assert (trace.text, [call.tool for call in trace.calls]) == ("Done", ["refund"])
    (tmp_path / "out").write_text(text := 'Send {"text": "Hi"}')
    assert play(tmp_path, command("cat out")).texts == [text]


@pytest.mark.parametrize("line", ["data: {}\n\n", "{}\n"])
def test_a_stream_is_read_apart_from_the_logs_before_it(tmp_path, line):
    events = [{"type": "text-delta", "text": piece} for piece in ("5 ", "days")]
    stream = "".join(line.format(json.dumps(event)) for event in events)
    (tmp_path / "out").write_text(f"Loading\n{stream}")
    assert play(tmp_path, command("cat out")).texts == ["5 days"]
