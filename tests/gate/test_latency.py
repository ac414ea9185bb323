"""`gate.max_latency_growth`, on given timings."""

import random

import pytest

from evalbot.pipeline import PriorResults, compare_stored, evaluate, review
from evalbot.report.data import comparison_data
from evalbot.running.runner import Runner
from evalbot.trace import Exchange, Reply, Trace
from evalbot.verdict.broad import is_higher
from evalbot.version import read_version
from tests.support.project import Project
from tests.support.scripted import RIGHT, TARGET, case

NAME = "`gate.max_latency_growth`"


class Timed:
    """Two versions of a bot, whose replies are said to take `seconds`."""

    def __init__(self, folder, cases=8):
        config = {"cases": "cases.json", "target": TARGET, "gate": {"max_latency_growth": 0.5}}
        files = {"evalbot.yml": config, "cases.json": [case(f"c{n}") for n in range(cases)]}
        for name in ("head", "main"):
            Project(folder / name, files | {"bot.py": name})
        self.head, self.main = (read_version(folder / n / "evalbot.yml") for n in ("head", "main"))
        self.calls = 0

    def taking(self, **seconds):
        bot = self

        class Given(Runner):
            def run(self, wanted):
                turns = (Exchange(user="?", reply=Reply(text=RIGHT, calls=())),)
                trace = Trace(turns=turns, seconds=seconds[self._checkout.folder.name])
                bot.calls += sum(count for _, count in wanted)
                return {each.request: [trace] * count for each, count in wanted}

        return Given

    def review(self, prior=None, **seconds):
        return review(self.head, self.main, prior or PriorResults(), connect=self.taking(**seconds))


def said(runs):
    data = comparison_data(runs)
    return data["verdict"], " ".join(data["broken_rules"] + data["notes"])


@pytest.mark.parametrize(
    ("cases", "head", "main", "verdict", "text"),
    [
        (8, 2, 1, "blocked", f"100% longer, where {NAME} allows 50%"),
        (8, 1.4, 1, "pass", ""),
        (8, 0.1, 0.01, "pass", ""),
        (2, 2, 1, "pass", "Chance could explain"),
        (8, 0, 0, "pass", f"{NAME} was not checked"),
    ],
)
def test_only_a_clear_and_noticeable_growth_blocks(tmp_path, cases, head, main, verdict, text):
    found, notes = said(Timed(tmp_path, cases).review(head=head, main=main))
    assert found == verdict and text in notes and (NAME in notes) == bool(text)


def test_a_stored_baseline_is_timed_again_or_not_compared(tmp_path):
    bot = Timed(tmp_path)
    prior = PriorResults(evaluate(bot.main, connect=bot.taking(main=1)))
    assert said(bot.review(prior, head=3, main=3)) == ("pass", "")
    assert said(bot.review(prior, head=3, main=1))[0] == "blocked"
    verdict, notes = said(review(bot.head, None, prior, connect=bot.taking(head=3)))
    assert verdict == "pass" and "was not checked" in notes


def test_an_earlier_job_counts_for_both_sides_or_for_neither(tmp_path):
    bot = Timed(tmp_path)
    first = bot.review(head=3, main=1)
    calls, both = bot.calls, PriorResults(head=[first.head], base=[first.base])
    assert said(bot.review(both, head=1, main=1))[0] == "blocked" and bot.calls == calls
    later = bot.review(PriorResults(base=[first.base]), head=3, main=3)
    assert said(later) == said(compare_stored(later.head, later.base)) == ("pass", "")
    assert "not checked" in said(bot.review(PriorResults(head=[first.head]), head=1, main=1))[1]


def test_chance_alone_is_seldom_higher():
    chance = random.Random(0)

    def suite(factor):
        sizes = [chance.uniform(1, 5) for _ in range(20)]
        return [tuple([s * f * chance.lognormvariate(0, 0.3)] for f in (factor, 1)) for s in sizes]

    assert sum(is_higher(suite(1)) for _ in range(300)) <= 6
    assert sum(is_higher(suite(2)) for _ in range(100)) >= 95
