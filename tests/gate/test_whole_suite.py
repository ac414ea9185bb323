"""Many cases each a little worse, main's memory, and the cases near an edit."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import simulated
from evalbot.evaluation.pairing import regrade
from evalbot.pipeline import PriorResults, evaluate, review
from evalbot.report.comment import ReportContext, comment
from evalbot.report.data import as_data
from evalbot.report.folder import PAGE, reports
from evalbot.result import Acceptance, ComparisonContext, Recent
from evalbot.verdict import memory
from evalbot.verdict.broad import _score

WRITE = ("unrequested_action", "cancel_order")


class Life:
    """Main is pushed to, then a pull request is judged against its last baseline."""

    def __init__(self, cases=1, seed=0, writes=False, **config):
        self.suite, self.baseline = simulated.suite(cases, **config), None
        self.bots = simulated.Bots({}, random.Random(seed), writes=writes)

    def set(self, side, rate):
        self.bots.rates[side] = {case.id: rate for case in self.suite.cases}

    def push(self, *rates):
        for rate in rates:
            self.set("main", rate)
            main = simulated.version("main", self.suite)
            self.baseline = evaluate(
                main, as_baseline=True, previous=self.baseline, connect=self.bots.connect
            )
        return self

    def pull(self, rate, suite=None, context=None):
        self.set("head", rate)
        self.bots.calls = 0
        head, main = (
            simulated.version("head", suite or self.suite),
            simulated.version("main", self.suite),
        )
        return review(head, main, PriorResults(self.baseline), context, connect=self.bots.connect)


def test_a_broad_rise_blocks_leads_the_reading_and_can_be_accepted():
    life = Life(50, gate={"unconfirmed": "warn"}).push(0.15)
    judged = life.pull(0.4)
    data = as_data(judged)
    assert data["verdict"] == "blocked" and data["broad"]["rose"]
    assert data["reading"].startswith("Critical errors rose across many cases")
    assert "a broad rise in critical errors blocks" in comment(judged, ReportContext())
    assert life.bots.calls <= 50 + 1000
    assert as_data(regrade(judged.head, judged.base)) == data
    label = Acceptance(by="lead", date=judged.head.date, keys=judged.comparison.blocking_keys)
    context = judged.head.circumstances.model_copy(update={"acceptances": (label,)})
    assert regrade(judged.head.with_context(context), judged.base).comparison.verdict == "pass"


def test_a_broad_rise_may_only_warn_once_main_says_so():
    warn = {"unconfirmed": "warn", "broad": "warn", "max_trials": 5}
    life = Life(50, gate=warn).push(0.4)
    data = as_data(life.pull(0.75))
    assert data["broad"]["rose"] and not data["broken_rules"] and "rose across" in data["notes"][0]
    strict = Life(50, gate=warn | {"broad": "block"}).push(0.4)
    assert as_data(strict.pull(0.75, life.suite))["broken_rules"]


def test_a_model_that_drifted_everywhere_is_no_broad_rise():
    life = Life(50, gate={"max_trials": 6}).push(0.1)
    life.set("main", 0.6)
    data = as_data(life.pull(0.6))
    assert not data["broad"]["rose"] and any("set aside" in each for each in data["notes"])


def test_a_real_fall_is_no_noise_and_a_doubt_is_said():
    fell = as_data(Life(50, critical=False).push(0.15).pull(0.45))
    assert fell["noise"] == [] and "fell" in fell["reading"] and fell["verdict"] == "pass"
    no_more = {"critical": False, "trials": 3, "gate": {"max_trials": 3}}
    lives = (Life(30, seed, **no_more).push(0.1) for seed in range(9))
    doubts = (as_data(each.pull(0.18)) for each in lives)
    doubt = next(each for each in doubts if each["unsettled"])
    assert "cannot tell whether accuracy" in doubt["reading"] and "accuracy" not in doubt["noise"]


@given(st.lists(st.tuples(*[st.lists(st.booleans(), min_size=1, max_size=5)] * 2), max_size=30))
def test_the_score_takes_no_side_and_ignores_cases_that_never_vary(strata):
    swapped = [(base, head) for head, base in strata]
    assert _score(swapped, 0.51) == pytest.approx(-_score(strata, 0.51))
    assert _score([*strata, ([True], [True]), ([False], [False])], 0.51) == _score(strata, 0.51)


@pytest.mark.parametrize(
    ("history", "verdict"),
    [
        ([0, 0, 1, 0, 0, 0], "pass"),
        ([0, 0, 0, 0], "blocked"),
        ([1, 1, 1, 0], "blocked"),
        ([0, 1, 1, 1, 1, 1, 0], "blocked"),
        ([0, 0, 1, 1, 0, 0], "blocked"),
        ([0, 1, *[0] * 30], "blocked"),
    ],
)
def test_memory_excuses_a_write_that_came_and_went_but_not_one_that_was_mended(history, verdict):
    life = Life(writes=True).push(*history)
    judged = life.pull(1)
    assert (judged.comparison.verdict, life.bots.calls) == (verdict, 1)
    assert regrade(judged.head, judged.base).comparison.verdict == verdict


def test_a_remembered_error_is_shown_with_its_count_and_its_case_as_flaky():
    judged = Life(writes=True).push(0, 0, 1, 0, 0).pull(1)
    assert "main showed it in 1 of its last 5 trials" in comment(judged, ReportContext())
    assert b"The flakiest cases on main" in reports(judged, ReportContext())[PAGE]


@pytest.mark.parametrize(
    "config", [{"target": {"type": "command", "run": "bot", "sandbox": True}}, {"trials": 4}]
)
def test_memory_never_excuses_an_error_that_is_steady_here(config):
    life = Life(writes=True, **config).push(0)
    key = memory.memory_key(life.suite.cases[0])
    recent = Recent(trials=6, errors={WRITE[0]: {WRITE[1]: "010100"}})
    life.baseline = life.baseline.model_copy(update={"recent": {key: recent}})
    assert life.pull(1).comparison.verdict == "blocked"
    if "target" in config:  # nor does giving up the sandbox earn an excuse
        assert life.pull(1, simulated.suite(1)).comparison.verdict == "blocked"


def test_memory_lasts_while_the_case_does_and_counts_no_trial_twice():
    life = Life(writes=True).push(0, 1, 0)
    main = simulated.version("main", life.suite)
    again = evaluate(main, None, [life.baseline], as_baseline=True, connect=life.bots.connect)
    assert list(again.recent.values()) == [Recent(trials=3, errors={WRITE[0]: {WRITE[1]: "010"}})]
    life.suite = simulated.suite(1, critical=False)
    assert list(life.push(0).baseline.recent.values()) == [Recent(trials=1)]


def test_an_outage_during_main_s_push_excuses_nothing():
    life = Life().push(1)
    life.set("main", 0)
    data = as_data(life.pull(1))
    assert data["new_critical"][0]["confirmed"] and any("outage" in each for each in data["notes"])


@pytest.mark.parametrize(("cases", "extra"), [(4, 0), (10, 2), (50, 3)])
def test_cases_near_the_edit_get_extra_trials_within_a_fifth_of_the_cost(cases, extra):
    life = Life(cases)
    life.suite, after = simulated.around_an_edit(life.suite)
    judged = life.push(0).pull(0, after, ComparisonContext())
    assert life.bots.calls == cases + extra
    assert judged.comparison.head.criteria["accuracy"].of == cases
