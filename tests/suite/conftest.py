import pytest


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty current folder, as messages name files from there."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
