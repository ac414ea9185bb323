"""What was paid for survives a kill, a full disk, a bad `--out` and a neighbour."""

import fcntl
import json
import os
import resource
import subprocess
import sys

import pytest

from evalbot import workspace
from tests.support.scripted import BOT, RIGHT, WRONG, Shop, case

# The bot's parent is a shell at most, and the test leaves evalbot's own pid in a file.
KILLER = BOT.replace(
    "    print(entry, file=log)",
    """    log.seek(0)
    if len(log.read().splitlines()) == int(os.environ.get("KILL_AT", -1)):
        os.kill(int(open(os.environ["CALLS"] + ".pid").read()), 9)
        sys.exit()
    print(entry, file=log)""",
)


def killed(shop, command, after):
    script = 'echo $$ > "$CALLS.pid"; exec "$0" -m evalbot "$1"'
    env = os.environ | {"CALLS": str(shop.log), "KILL_AT": str(after)}
    done = subprocess.run(["sh", "-c", script, sys.executable, command], cwd=shop.folder, env=env)
    assert done.returncode == -9


@pytest.mark.parametrize(
    ("command", "after", "calls"), [("run", 2, 3), ("check", 2, 6), ("check", 5, 6)]
)
def test_a_killed_job_resumes_on_either_side(tmp_path, command, after, calls):
    shop = Shop(tmp_path, list(map(case, "abc")), files={"bot.py": KILLER}, concurrency=1).edit({})
    killed(shop, command, after)
    shop.json(command, "--resume")
    assert (shop.calls.total(), set(shop.calls.values())) == (calls, {1})


def test_a_confirming_trial_stays_out_of_the_rates_when_resumed(tmp_path):
    shop = Shop(tmp_path, [case("a")], files={"bot.py": KILLER}, concurrency=1)
    killed(shop.edit({"a": [WRONG, RIGHT]}), "check", after=4)
    resumed = shop.json("check", "--resume", status=1)
    assert resumed["head"]["criteria"]["accuracy"] == {"passed": 0, "of": 1}


def test_a_reformatted_result_is_still_no_part_of_the_bot(tmp_path):
    shop = Shop(tmp_path, watch=None)
    shop.json("run", "--out", "out")
    result = shop.folder / "out/result.json"
    result.write_text(json.dumps(json.loads(result.read_text()), indent=2, sort_keys=True))
    shop.json("run", "--out", "out", "--resume")
    assert shop.calls.total() == 2


@pytest.mark.parametrize("name", ["TOP_PASSAGES", "KEYWORDS", "AUTHOR_TONE", "MAX_TOKENS"])
def test_a_variable_that_only_looks_secret_ends_the_reuse(tmp_path, name):
    shop = Shop(
        tmp_path, [case("a")], target={"type": "command", "run": f"python -S bot.py ${{{name}}}"}
    )
    shop.json("run", env={name: "3"})
    shop.json("run", "--resume", env={name: "5"})
    assert shop.calls.total() == 2


@pytest.mark.parametrize(
    ("command", "out"), [("run", "bot.py"), ("check", "bot.py/out"), ("run", "full")]
)
def test_an_unwritable_out_is_refused_before_any_call(tmp_path, command, out):
    shop = Shop(tmp_path, files={"full/result.json/file": ""}).edit({})
    done = shop.evalbot(command, "--out", out)
    assert (done.returncode, shop.calls.total()) == (2, 0)
    assert done.stderr.startswith(out) and "Give `--out` another folder." in done.stderr


@pytest.mark.parametrize(
    ("reply", "verdict", "status"), [(WRONG, "blocked", 1), (RIGHT, "pass", 3)]
)
def test_a_full_disk_still_prints_the_verdict_and_names_the_path(tmp_path, reply, verdict, status):
    shop = Shop(tmp_path).edit({"a": [reply]})
    done = subprocess.run(
        [sys.executable, "-B", "-m", "evalbot", "check", "--out", "../out", "--format", "json"],
        cwd=shop.folder,
        env=os.environ | {"CALLS": str(shop.log)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        capture_output=True,
        text=True,
    )
    assert (json.loads(done.stdout)["verdict"], done.returncode) == (verdict, status)
    assert "../out: the results could not be written" in done.stderr


def test_two_runs_of_one_second_get_a_folder_each(tmp_path, time_machine):
    time_machine.move_to(0, tick=False)
    with (
        workspace.result_folder(None, tmp_path) as one,
        workspace.result_folder(None, tmp_path) as two,
    ):
        assert one != two


def test_a_folder_that_another_run_is_writing_is_refused(tmp_path):
    shop, held = Shop(tmp_path), os.open(tmp_path, os.O_RDONLY)
    fcntl.flock(held, fcntl.LOCK_EX)
    done = shop.evalbot("run", "--out", tmp_path)
    os.close(held)
    assert (done.returncode, shop.calls.total()) == (2, 0)
    assert "Another run is writing here" in done.stderr
