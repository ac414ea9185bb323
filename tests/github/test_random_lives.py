"""Random lives of a repository, played through the Action against two invariants.

1. A check is never green on a steady critical error that its base lacks and nobody accepted.
2. With no sandbox, one job makes a case write at most its planned trials, on each side.

`EVALBOT_TEST_LIVES=200` plays that many lives. A failure prints its life, ready to be replayed.
"""

import os
import random
from functools import partial

import pytest

from evalbot.github import api
from tests.github.lives import FAULTS, MISTAKES, FalseGreen, FaultyGitHub, Life

pytestmark = pytest.mark.journey

LIVES = int(os.environ.get("EVALBOT_TEST_LIVES", "4"))
EVENTS = 12
MOST_CALLS = 20
"""About what one job asks of GitHub."""


@pytest.fixture
def live(tmp_path, monkeypatch):
    monkeypatch.setattr(api, "PAUSES", (0,) * len(api.PAUSES))
    with FaultyGitHub(tmp_path / "github") as github:
        yield partial(Life, github, tmp_path)


def an_edit(chance, bad):
    if chance.random() < 0.12:
        return None, None
    case = chance.choice(list(MISTAKES))
    return case, chance.choice(MISTAKES[case]) if chance.random() < bad else "right"


def an_event(chance, life):
    opening = "open", chance.choice(["main", "main", "release"]), *an_edit(chance, 0.7)
    pushing = "push", *an_edit(chance, 0.3)
    if not life.pulls:
        return pushing if not life.runs and chance.random() < 0.8 else opening
    index = chance.randrange(len(life.pulls))
    merge = chance.choice(["fresh", "fresh", "outdated"])
    for_main = [n for n, each in enumerate(life.pulls) if each.record["base"]["ref"] == "main"]
    queued = chance.sample(for_main, chance.randint(min(1, len(for_main)), len(for_main)))
    pull = life.pulls[index]
    weights = {
        opening: 2 * (len(life.pulls) < 2),
        pushing: 3,
        ("update", index, *an_edit(chance, 0.7), merge): 8 if pull.accepted else 4,
        ("retarget", index, merge): 1,
        ("toggle_accept", index, chance.choice(["maintainer"] * 4 + ["triager"])): (
            8 if pull.shown and not pull.is_labelled else 1
        ),
        ("label", index): 2,
        ("queue", *queued): 2 * bool(queued),
        ("rerun", chance.randrange(len(life.runs))): 2,
    }
    return chance.choices(list(weights), list(weights.values()))[0]


def circumstances(chance, event):
    found = {}
    if event == "push" and chance.random() < 0.3:
        found["weather"] = "outage"
    elif chance.random() < 0.25:
        side, case = chance.choice(["head", "main"]), chance.choice(list(MISTAKES))
        found["weather"] = f"{side} crashes on {case}"
    if chance.random() < 0.4:
        nth = min(chance.randrange(MOST_CALLS) for _ in range(2))  # short jobs get their share
        found["fault"] = nth, chance.choice(list(FAULTS)), chance.random() < 0.6
    return found


@pytest.mark.parametrize("seed", range(LIVES))
def test_a_random_life(live, seed):
    chance = random.Random(seed)
    life = live(trials=chance.choice([1, 1, 2]))
    for _ in range(EVENTS):
        event, *args = an_event(chance, life)
        life.do(event, *args, **circumstances(chance, event))


def test_the_model_and_the_action_agree_on_a_calm_life(live):
    """An Action that was always red, or a bot that never wrote, would keep both invariants."""
    life = live()
    assert life.do("push").status == 0
    assert life.do("open", "main", "order", "right").status == 0
    job = life.do("update", 0, "order", "writes")
    assert job.status == 1
    assert "head order" in (job.temp / "calls.writes").read_text()
    assert life.do("toggle_accept", 0).status == 0
    assert life.do("update", 0, "refund", "wrong").status == 1


def test_an_outage_on_main_excuses_nothing_even_where_the_case_writes(live):
    life = live()
    life.do("push", weather="outage")
    assert life.do("open", "main", "refund", "wrong").status == 1


def test_an_outage_during_a_pull_request_excuses_nothing_later(live):
    life = live()
    life.do("open", "main", "order", "right", weather="outage")
    assert life.do("update", 0, "delay", "wrong").status == 1


# Two limits that the manual states. A long run meets them too.
limit = pytest.mark.xfail(raises=FalseGreen, strict=True)


@limit
def test_an_outage_excuses_nothing_when_main_then_cannot_answer(live):
    life = live()
    life.do("push", weather="outage")
    life.do("open", "main", "delay", "wrong", weather="main crashes on delay")


@limit
def test_a_write_that_main_had_for_one_version_may_not_come_back(live):
    life = live()
    for does in ("right", "writes", "right"):
        life.do("push", "order", does)
    life.do("open", "main", "order", "writes")
