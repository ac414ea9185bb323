import asyncio
import os
import sys
import time
from pathlib import Path

import pytest

from evalbot.clients import retry
from tests.support.bots import Clock


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(retry, "FIRST_WAIT", 0.002)


@pytest.fixture(autouse=True)
def _this_python_first(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.fixture
def clock(monkeypatch, tmp_path_factory):
    clock, real = Clock(tmp_path_factory.mktemp("clock") / "skipped"), time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: real() + clock.skipped())
    # An idle event loop must look at the clock now and then.
    monkeypatch.setattr(asyncio.base_events, "MAXIMUM_SELECT_TIMEOUT", 0.01)
    return clock
