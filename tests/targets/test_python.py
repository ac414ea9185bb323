import asyncio
import os
import subprocess
import sys
import zipfile

import pytest

from evalbot.clients.checkout import Checkout
from evalbot.clients.process import BotEnvironment
from evalbot.clients.worker import Worker
from tests.support.bots import LONG, as_case, eventually, is_gone, play, runner_for
from tests.support.project import Project

TARGET = {"type": "python", "call": "bot:reply"}
SAYS_VERSION = "import shop\ndef reply(request): return shop.VERSION"


def virtualenv(folder):
    """Gives its site-packages."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    return next(folder.glob("lib/*/site-packages"))


@pytest.mark.parametrize(
    "bot",
    [
        "def reply(request): return 'Hi'",
        "async def reply(request): return {'text': 'Hi'}",
        "def reply(request): yield from 'Hi'",
        "async def reply(request):\n yield 'H'\n yield 'i'",
        "def reply(request): yield from ({'text': letter} for letter in 'Hi')",
        "class Run:\n client = object()\n"
        " def new_messages(self): return [{'role': 'assistant', 'content': 'Hi'}]\n"
        "async def reply(request): return Run()",
        "import dataclasses\n@dataclasses.dataclass\nclass R: text: str\nreply = lambda _: R('Hi')",
    ],
)
def test_functions_of_every_sort(tmp_path, bot):
    (tmp_path / "bot.py").write_text(bot)
    assert play(tmp_path, TARGET).texts == ["Hi"]


@pytest.mark.parametrize("call", ["app.bot:Bot.reply", "app/bot.py:Bot.reply"])
def test_a_function_in_a_package_leaves_no_pycache(tmp_path, call):
    Project(tmp_path, {"app/bot.py": "class Bot:\n reply = staticmethod(lambda request: 'Hi')"})
    assert play(tmp_path, TARGET | {"call": call}).texts == ["Hi"]
    assert list(tmp_path.rglob("__pycache__")) == []


def test_prints_go_to_the_log_and_never_to_the_reply(tmp_path, capfd, caplog):
    caplog.set_level("INFO", "evalbot")
    bot = """
        import os, sys
        print("importing")
        def reply(request):
            print("::error::thinking", sys.stdin.read())
            os.system("echo from a child")
            return "Hi"
    """
    Project(tmp_path, {"bot.py": bot})
    trace = play(tmp_path, TARGET).trace
    assert (trace.text, trace.log) == ("Hi", "::error::thinking \nfrom a child\n")
    assert "thinking" not in "".join(capfd.readouterr())
    assert [line.startswith("Calling bot:reply with /") for line in caplog.messages] == [True]


def test_each_fault_costs_its_own_trial_and_no_process_is_left(tmp_path, clock):
    bot = """
        import os, sys, time
        def reply(request):
            print(os.getpid(), file=open("pids", "a"))
            return eval(request["messages"][-1]["content"])
    """
    Project(tmp_path, {"bot.py": bot})
    faults = {
        "1 / 0": "raised ZeroDivisionError",
        "os._exit(7)": "exited with status 7",
        "sys.exit('Bye')": "It printed: Bye",
        clock.hang(): f"No reply within {LONG} s",
        "None": "returned nothing",
        "'x' * 11_000_000": "over 10 MB",
    }
    cases = [each for fault in faults for each in (fault, "'ok'")]
    played = play(tmp_path, TARGET, *cases, timeout=LONG, concurrency=1)
    assert played.texts == [None, "ok"] * len(faults)
    for trace, why in zip(played.traces[::2], faults.values(), strict=True):
        assert why in trace.error
    assert eventually(lambda: all(map(is_gone, (tmp_path / "pids").read_text().split())))


def test_a_conversation_stays_with_one_process_and_one_event_loop(tmp_path):
    bot = """
        import asyncio, os
        async def reply(request):
            await asyncio.sleep(0.01)
            return f"{os.getpid()} {id(asyncio.get_running_loop())}"
    """
    Project(tmp_path, {"bot.py": bot})
    traces = play(tmp_path, TARGET, ["a", "b", "c"], trials=6, concurrency=2).traces
    assert [len({turn.reply.text for turn in trace.turns}) for trace in traces] == [1] * 6


@pytest.mark.parametrize(
    ("bot", "why"),
    [
        ("import not_installed", r"No module named 'not_installed'. Check the name; install"),
        ("def answer(request): pass", "has no attribute 'reply'"),
        ("def reply(:", "SyntaxError"),
        ("raise SystemExit('No key')", "No key"),
    ],
)
def test_a_function_that_cannot_be_loaded_stops_the_run(tmp_path, bot, why):
    (tmp_path / "bot.py").write_text(bot)
    played = play(tmp_path, TARGET, "One", "Two")
    assert played.traces == []
    assert why in played.stopped


def test_the_named_interpreter_serves_main_too_though_git_does_not_track_it(tmp_path):
    head, main = tmp_path / "head", tmp_path / "main"
    Project(head, {"bot.py": SAYS_VERSION})
    Project(main, {"bot.py": SAYS_VERSION})
    (virtualenv(head / ".venv") / "shop.py").write_text("VERSION = 'installed'")
    named = {"python": ".venv/bin/python"}
    assert play(head, TARGET | named).texts == ["installed"]
    run = {"type": "command", "run": "python -c 'import shop; print(shop.VERSION)'"}
    assert play(main, run | named, main=True, working_folder=head).texts == ["installed"]
    assert "no interpreter" in play(main, TARGET | named).stopped


def test_evalbots_own_interpreter_serves_if_only_it_has_the_packages(tmp_path, monkeypatch):
    virtualenv(tmp_path / "bare")
    monkeypatch.setenv("PATH", str(tmp_path / "bare/bin"))
    (tmp_path / "bot.py").write_text("import sniffio, sys\nreply = lambda request: sys.prefix")
    assert play(tmp_path, TARGET).texts == [sys.prefix]


@pytest.mark.parametrize("pointer", ["PYTHONPATH", "editable install"])
def test_main_imports_mains_files(tmp_path, monkeypatch, pointer):
    for name in ("head", "main"):
        Project(tmp_path / name, {"evals/bot.py": SAYS_VERSION, "lib/shop.py": f"VERSION='{name}'"})
    target = TARGET
    if pointer == "PYTHONPATH":
        monkeypatch.setenv("PYTHONPATH", str(tmp_path / "head/lib"))
    else:
        (virtualenv(tmp_path / "venv") / "shop.pth").write_text(str(tmp_path / "head/lib"))
        target = TARGET | {"python": str(tmp_path / "venv/bin/python")}
    working = tmp_path / "head/evals"
    assert play(working, target).texts == ["head"]
    assert play(tmp_path / "main/evals", target, main=True, working_folder=working).texts == [
        "main"
    ]


def write_wheel(folder, version):
    about = f"shop-{version}.dist-info"
    with zipfile.ZipFile(folder / f"shop-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("shop.py", f"VERSION = '{version}'")
        wheel.writestr(
            f"{about}/METADATA", f"Metadata-Version: 2.1\nName: shop\nVersion: {version}"
        )
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{about}/RECORD", "")


def test_setup_runs_once_and_each_version_keeps_its_own_packages(tmp_path):
    for name, version in (("head", "2"), ("main", "1")):
        Project(tmp_path / name, {"bot.py": f"import sniffio\n{SAYS_VERSION}"})
        write_wheel(tmp_path / name, version)
    install = "pip install -q --no-index --disable-pip-version-check ./*.whl"
    target = {
        "type": "command",
        "setup": [install, "echo once >> setups"],
        "run": "python -c 'import bot; print(bot.reply({}))'",
    }
    wanted = [(case := as_case("Hi"), 1)]
    with (
        runner_for(tmp_path / "head", target) as head,
        runner_for(tmp_path / "main", target, main=True, working_folder=tmp_path / "head") as main,
    ):
        texts = [side.run(wanted)[case.request][0].text for side in (head, main, head, main)]
    assert texts == ["2", "1", "2", "1"]
    assert (tmp_path / "head/setups").read_text() == "once\n"
    assert subprocess.run([sys.executable, "-c", "import shop"], capture_output=True).returncode


def test_a_failed_setup_stops_the_run(tmp_path):
    played = play(tmp_path, TARGET | {"setup": "echo No such package; exit 1"})
    assert played.stopped == "`setup` exited with status 1. It printed: No such package"


def test_a_worker_takes_several_arguments(tmp_path):
    (tmp_path / "checks.py").write_text("def tone(case, trace): return case < trace, 'why'")

    async def call():
        environment = BotEnvironment(Checkout(tmp_path, os.environ))
        try:
            return await Worker(environment, "checks:tone").call(1, 2, timeout=30)
        finally:
            await environment.close()

    assert asyncio.run(call()) == [True, "why"]


@pytest.mark.parametrize("kind", ["def", "async def"])
def test_a_generator_with_no_end_is_stopped(tmp_path, kind):
    (tmp_path / "bot.py").write_text(f"{kind} reply(request):\n while True: yield 'x' * 100_000")
    assert "over 10 MB" in play(tmp_path, TARGET).trace.error


@pytest.mark.parametrize(
    ("importing", "first", "replying", "workers"),
    [(5, 0.02, 0.02, 1), (5, 3, 0.02, 1), (50, 1, 1, 4), (0.05, 0.1, 0.1, 4)],
    ids=["quick bot", "slow first reply", "slow bot", "light import"],
)
def test_another_worker_starts_only_when_it_pays(
    tmp_path, clock, monkeypatch, importing, first, replying, workers
):
    monkeypatch.setattr("evalbot.targets.python.monotonic", clock.skipped)
    bot = f"""
        import os
        if not os.path.exists("pids"):
            {clock.code(importing)}
        print(os.getpid(), file=open("pids", "a"))
        def reply(request):
            first = request["messages"][0]["content"] == "0"
            {clock.code(first)} if first else {clock.code(replying)}
            return "Hi"
    """
    Project(tmp_path, {"bot.py": bot})
    played = play(tmp_path, TARGET, *map(str, range(40)), concurrency=4, timeout=LONG)
    assert played.texts == ["Hi"] * 40
    assert len((tmp_path / "pids").read_text().split()) == workers


def test_a_first_reply_that_never_ends_does_not_hold_up_the_others(tmp_path):
    bot = """
        import os, time
        def reply(request):
            open(request["messages"][0]["content"], "w").close()
            while not all(map(os.path.exists, "abc")):
                time.sleep(0.01)
            return "Hi"
    """
    Project(tmp_path, {"bot.py": bot})
    assert play(tmp_path, TARGET, *"abc").texts == ["Hi"] * 3


def test_a_number_too_long_to_read_costs_its_own_trial(tmp_path):
    bot = """
        import sys
        sys.set_int_max_str_digits(0)
        def reply(request):
            return {"text": "Hi", "usage": {"input_tokens": eval(request["context"]["count"])}}
    """
    Project(tmp_path, {"bot.py": bot})
    cases = [{"input": "Hi", "context": {"count": count}} for count in ("10**5000", "1")]
    assert play(tmp_path, TARGET, *cases).texts == [None, "Hi"]
