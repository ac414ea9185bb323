"""Runs the command line in a fork of a process that has already imported it.

Each command is still a process of its own, but start-up would be most of the tests' time.
"""

import atexit
import gc
import importlib
import json
import os
import pkgutil
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

_local = threading.local()


def run(args, cwd, env, stdin):
    """Like `subprocess.run`. Variables that Python reads as it starts get a real start."""
    changed = (name for name in env if env[name] != _AT_START.get(name))
    if any(name.startswith(("PYTHON", "LC_", "LANG")) for name in changed):
        command = [sys.executable, "-m", "evalbot", *args]
        options = {"capture_output": True, "encoding": "utf-8", "timeout": 180}
        return subprocess.run(command, cwd=cwd, env=env, input=stdin, **options)
    if not hasattr(_local, "server"):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        _local.server = subprocess.Popen([sys.executable, "-P", __file__], env=_AT_START, **pipes)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "0").write_text(stdin, encoding="utf-8")
        print(
            json.dumps([args, str(cwd.absolute()), env, folder]),
            file=_local.server.stdin,
            flush=True,
        )
        status = int(_local.server.stdout.readline())
        out, err = (Path(folder, name).read_text(encoding="utf-8") for name in "12")
    return subprocess.CompletedProcess(args, status, out, err)


def _serve():
    import evalbot
    from evalbot.formats.text import decode
    from evalbot.messages import Translator
    from evalbot.values import Value

    for module in pkgutil.walk_packages(evalbot.__path__, "evalbot."):
        if not {"inside", "__main__"} & set(module.name.split(".")):
            importlib.import_module(module.name)
    for model in _subclasses(Value):
        model.model_rebuild()
    with tempfile.TemporaryDirectory() as out:  # compiles the patterns and the templates
        evalbot.run(Path(__file__).parents[1] / "fixtures/worked-example/evalbot.yml", out=out)
    Translator("fr")("comment.criterion")
    decode("é".encode(), "chardet's models")
    gc.freeze()  # or each child would copy every page that the collector walks
    for line in sys.stdin:
        if child := os.fork():
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
        else:
            _become(*json.loads(line))


def _subclasses(model):
    return [each for child in model.__subclasses__() for each in (child, *_subclasses(child))]


def _become(args, cwd, env, folder):
    from evalbot.cli import main

    for number, mode in enumerate((os.O_RDONLY, os.O_WRONLY, os.O_WRONLY)):
        os.dup2(os.open(f"{folder}/{number}", mode | os.O_CREAT | os.O_APPEND), number)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv, status = ["evalbot", *args], 1
    signal.alarm(180)
    try:
        main()
    except SystemExit as stop:
        status = stop.code or 0
    finally:
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)


_AT_START = dict(os.environ)

if __name__ == "__main__":
    _serve()
