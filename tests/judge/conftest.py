import io
import sys
from contextvars import copy_context
from types import SimpleNamespace

import pytest

from evalbot.cli import main
from tests.support.judge import StandInJudge


@pytest.fixture
def judge():
    with StandInJudge() as server:
        yield server


@pytest.fixture
def evalbot(tmp_path, monkeypatch, capsys):
    """The command line in `tmp_path`, without the cost of a process."""
    monkeypatch.chdir(tmp_path)

    def run(*args, stdin=""):
        monkeypatch.setattr(sys, "argv", ["evalbot", *map(str, args)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        with pytest.raises(SystemExit) as stop:
            copy_context().run(main)  # or its language would outlast it
        out, err = capsys.readouterr()
        assert "Traceback" not in err, err
        return SimpleNamespace(status=stop.value.code, out=out, err=err)

    return run
