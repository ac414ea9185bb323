import pytest

from tests.support.github import GitHub
from tests.support.hosted import SHOP, Hosted


@pytest.fixture
def github(tmp_path):
    with GitHub(tmp_path / "github") as stand_in:
        yield stand_in


@pytest.fixture
def team(github, tmp_path):
    """A repository whose main holds a small bot, and has not run yet."""
    hosted = Hosted(github, tmp_path)
    hosted.commit(SHOP)
    return hosted
