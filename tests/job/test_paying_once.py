"""Selection, shards and `--resume`: each trace is paid for once, and none goes missing."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from evalbot.version import read_version
from tests.support.scripted import BOT, RIGHT, WRONG, Shop, case, named

FIVE = [case(name, tags=["vowel"] * (name in "ae")) for name in "abcde"]


def test_resume_pays_only_for_errors_and_new_cases(tmp_path):
    shop = Shop(tmp_path, script={"a": ["crash", RIGHT]})
    assert shop.json("run", status=3)["not_evaluated"] == ["a"]
    stricter = case("renamed", input="b", expect={"accuracy": {"contains": "48 hours"}})
    summary = shop.edit(cases=[case("a"), stricter, case("c")]).json("run", "--resume")
    assert shop.calls == {("main", "a"): 2, ("main", "b"): 1, ("main", "c"): 1}
    assert summary["cases"]["renamed"]["critical"] == ["wrong_fact"]
    assert shop.git("status", "--porcelain") == "M cases.json"


@pytest.mark.parametrize("command", ["run", "check"])
def test_resuming_some_cases_loses_neither_a_result_nor_a_trace(tmp_path, command):
    shop = Shop(tmp_path, FIVE).edit({})
    shop.json(command)
    (first,) = shop.folder.glob(".evalbot/results/*/result.json")
    paid, whole = shop.calls, first.read_bytes()
    some = shop.json(command, "--resume", "--case", "a")
    assert list(some.get("head", some)["cases"]) == ["a"]
    shop.json(command, "--resume")
    assert (shop.calls, first.read_bytes()) == (paid, whole)


def test_a_model_s_address_in_the_environment_is_part_of_the_version(tmp_path, monkeypatch):
    target = {"type": "openai", "model": "small", "prompt": "prompt.md"}
    shop, settings = Shop(tmp_path, target=target, files={"prompt.md": "Help."}), []
    for port in (1, 2):
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{port}")
        settings.append(read_version(shop.folder / "evalbot.yml").settings)
    assert settings[0] != settings[1]


def test_a_first_report_with_no_answer_does_not_promise_not_to_block(tmp_path):
    shop = Shop(tmp_path, script={"a": ["crash"], "b": ["crash"]})
    shop.git("rm", "-q", "--cached", "evalbot.yml")
    shop.git("commit", "-qm", "Before evalbot")
    assert "does not block" not in shop.check(3)["comment"]


@pytest.mark.parametrize("change", ["prompt", "bot", "state", "variable", "none"])
def test_whatever_may_change_a_reply_ends_the_reuse(tmp_path, change):
    target = {"type": "command", "run": "python -S bot.py ${MODEL:-small} ${API_KEY:-none}"}
    shop = Shop(tmp_path, [case("a")], target=target)
    shop.json("run")
    shop.edit(
        {} if change == "prompt" else None,
        [case("a", state={"orders": []})] if change == "state" else None,
        {"bot.py": BOT + "\n"} if change == "bot" else {"README.md": "Not watched."},
    )
    shop.json(
        "run", "--resume", env={"MODEL": "big" * (change == "variable"), "API_KEY": "rotated"}
    )
    assert shop.calls.total() == (1 if change == "none" else 2)


def test_results_inside_a_folder_where_everything_is_watched_are_not_the_bot(tmp_path):
    shop = Shop(tmp_path)
    del shop.config["watch"]
    shop.edit().json("run", "--out", "results")
    shop.json("run", "--out", "results", "--resume")
    assert shop.calls.total() == 2


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_run_that_is_stopped_keeps_every_finished_trace(tmp_path, how):
    waiting = "import time\nwhile question == 'c' and not os.path.exists('go'): time.sleep(0.02)\n"
    shop = Shop(tmp_path, FIVE, files={"bot.py": BOT + waiting}, concurrency=1)
    command = [sys.executable, "-m", "evalbot", "run", "--out", "out"]
    env = os.environ | {"CALLS": str(shop.log)}
    with subprocess.Popen(command, cwd=shop.folder, env=env, stdout=subprocess.DEVNULL) as process:
        while ("main", "c") not in shop.calls and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(how)
    shop.write({"go": ""})
    assert process.returncode == (-how if how == signal.SIGKILL else 3)
    assert shop.json("run", "--out", "out", "--resume")["resolution"] == {"passed": 5, "of": 5}
    assert shop.calls == {("main", name): 1 + (name == "c") for name in "abcde"}


def test_a_partial_result_says_so_and_is_never_a_baseline(tmp_path):
    shop = Shop(tmp_path, FIVE)
    summary = shop.json("run", "--tag", "vowel", "--case", "b", "--out", "part")
    assert (list(summary["cases"]), summary["partial"]) == (["a", "b", "e"], True)
    shop.json("run", "--out", "whole")
    assert "no baseline" in shop.evalbot("compare", "part", "whole").stderr
    found = shop.json("compare", "whole", "part", status=3)
    assert found["suite_changes"] == found["lost"] == []
    mistyped = shop.evalbot("run", "--tag", "vowels")
    assert (mistyped.returncode, "Did you mean `vowel`?" in mistyped.stderr) == (2, True)


def test_shards_make_the_whole_and_nothing_less(tmp_path):
    shop = Shop(tmp_path, FIVE)
    for index in "123":
        shop.json("run", "--shard", f"{index}/3", "--out", index)
    summary = shop.json("merge", "3", "1", "2", "--out", "whole")
    assert (list(summary["cases"]), summary["partial"]) == (list("abcde"), False)
    assert shop.calls.total() == 5
    shop.edit({}).json("run", "--shard", "3/3", "--out", "other")
    for shards, words in [
        (["1", "3"], "Missing shards: 2/3"),
        (["1", "2", "2", "3"], "given twice"),
        (["1", "2", "other"], "foreign"),
        (["whole"], "not a shard"),
    ]:
        done = shop.evalbot("merge", *shards)
        assert (done.returncode, words in done.stderr) == (2, True)


def test_each_shard_confirms_its_own_cases_and_the_removed_ones(tmp_path):
    shop = Shop(tmp_path, FIVE, gate={"max_trials": 4})
    shop.edit({"b": [WRONG], "e": [WRONG]}, FIVE[:4])
    for index in "12":
        shop.json("check", "--shard", f"{index}/2", "--out", index, status=1)
    found = shop.json("merge", "1", "2", status=1)
    assert named(found["new_critical"] + found["masked_critical"]) == [
        ("b", "wrong_fact"),
        ("e", "wrong_fact"),
    ]
    assert shop.calls["head", "b"] == shop.calls["head", "e"] == 4


def test_a_key_written_in_clear_is_not_stored(tmp_path):
    key = "sk-live-9f8e7d6c5b4a39281706"
    target = {"type": "http", "url": "${UNSET_URL}", "headers": {"Authorization": f"Bearer {key}"}}
    shop = Shop(tmp_path, target=target)
    done = shop.evalbot("run", "--out", "out")
    assert done.returncode == 3
    assert not any(key.encode() in each.read_bytes() for each in (shop.folder / "out").iterdir())
    assert json.loads((shop.folder / "out/result.json").read_text())["stopped"]
