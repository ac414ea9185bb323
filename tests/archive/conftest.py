import pytest

from tests.support.archived import Team
from tests.support.github import GitHub


@pytest.fixture
def team(tmp_path):
    with GitHub(tmp_path / "github") as github:
        yield Team(github, tmp_path)
