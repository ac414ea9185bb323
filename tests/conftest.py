"""Fixtures for every test. Helpers that are not fixtures live in `tests/support/`."""

import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# The bots' `python` is the tests' own: a version manager's shim takes ten times as long to start.
os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
SUPPORT = Path(__file__).with_name("support")
os.environ["GIT_CONFIG_GLOBAL"] = str(SUPPORT / "gitconfig")
# No real authority is trusted. Loading them all would be a fifth of each job's time.
os.environ["SSL_CERT_DIR"] = str(SUPPORT)
os.environ.pop("SSL_CERT_FILE", None)
os.environ.pop("NODE_EXTRA_CA_CERTS", None)


def pytest_collection_finish():
    gc.freeze()  # or every collection walks all the modules and all the tests


@pytest.fixture(autouse=True)
def _away_from_the_real_world(monkeypatch):
    """No test may find the tokens, the proxies or the GitHub of the machine that runs it."""
    for name in list(os.environ):
        outside = name.startswith(("GITHUB_", "ACTIONS_", "INPUT_", "GH_", "OPENAI_", "ANTHROPIC_"))
        if outside or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
