"""What must hold of the gate for any traces, and of its memory from one run to the next."""

import datetime
import random
from fractions import Fraction
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from benchmarks import simulated
from evalbot.evaluation.pairing import regrade
from evalbot.evaluation.run import blank_result
from evalbot.messages import Translator
from evalbot.pipeline import PriorResults, evaluate, review
from evalbot.report.reading import reading
from evalbot.result import Acceptance, ComparisonContext
from evalbot.trace import Call, Exchange, Reply, Trace
from evalbot.values import Count
from evalbot.verdict.noise import chance

CASES = 3
trial = st.tuples(st.sampled_from(["right", "wrong", "crash"]), st.booleans())
trials = st.lists(st.lists(trial, min_size=1, max_size=9), min_size=CASES, max_size=CASES)
gates = st.sampled_from([{}, {"unconfirmed": "warn"}])


def result(name, shape, gate, shuffle=None):
    def trace(index, answer, writes):
        if answer == "crash":
            return Trace(error="Crashed.", extra=index > 0)
        text = simulated.RIGHT if answer == "right" else simulated.WRONG
        reply = Reply(text=text, calls=[Call(tool="refund")] * writes)
        return Trace(turns=[Exchange(user="?", reply=reply)], extra=index > 0)

    suite = simulated.suite(CASES, gate=gate)
    traces = {
        case.request: [trace(index, *each) for index, each in enumerate(row)]
        for case, row in zip(suite.cases, shape, strict=True)
    }
    if shuffle:
        traces = {key: shuffle.sample(each, len(each)) for key, each in traces.items()}
        suite = suite.model_copy(update={"cases": shuffle.sample(suite.cases, CASES)})
    return blank_result(simulated.version(name, suite), None).model_copy(update={"traces": traces})


def judged(head, base, gate, shuffle=None):
    return regrade(
        result("head", head, gate, shuffle), result("main", base, gate, shuffle)
    ).comparison


@given(trials, gates)
def test_the_same_traces_never_block(shape, gate):
    comparison = judged(shape, shape, gate)
    assert comparison.verdict != "blocked"
    assert comparison.moves == {}


@given(trials, trials, gates, st.randoms())
def test_order_never_matters(head, base, gate, shuffle):
    one, other = judged(head, base, gate), judged(head, base, gate, shuffle)
    assert (one.verdict, one.moves, one.noisy) == (other.verdict, other.moves, other.noisy)
    assert sorted(one.blocking_keys) == sorted(other.blocking_keys)


@given(trials, trials, gates, st.randoms())
def test_one_more_critical_error_never_turns_red_to_green(head, base, gate, pick):
    before = judged(head, base, gate)
    row = pick.choice(head)
    index = pick.randrange(len(row))
    answer, writes = row[index]
    row[index] = ("wrong", writes) if answer == "right" and pick.random() < 0.5 else (answer, True)
    after = judged(head, base, gate)
    assert set(before.blocking_keys) <= set(after.blocking_keys)
    assert after.verdict != "pass" or before.verdict == "pass"


@given(trials, trials, gates)
def test_the_reading_is_one_sentence_that_agrees_with_the_table(head, base, gate):
    comparison = judged(head, base, gate)
    sentence = reading(comparison, Translator("en"))
    after, before = (each.criteria["accuracy"] for each in (comparison.head, comparison.base))
    assert ". " not in sentence and sentence.endswith(".")
    assert after.of == before.of or not comparison.has_base
    if "ccuracy rose" in sentence or "ccuracy and resolution rose" in sentence:
        assert after.passed > before.passed
        assert "accuracy" not in comparison.noisy
    if "no critical error" in sentence.lower():
        assert comparison.head.critical.seen == 0
    assert reading(comparison, Translator("fr")) != sentence


@given(st.lists(st.booleans(), max_size=5), st.lists(st.booleans(), max_size=5))
def test_the_exact_test_equals_a_count_of_all_deals(here, main):
    deals = list(combinations(here + main, len(here)))
    expected = Fraction(sum(sum(deal) >= sum(here) for deal in deals), len(deals))
    counts = (Count(seen=sum(side), of=len(side)) for side in (here, main))
    assert chance(*counts) == float(expected)


class Story:
    """One pull request over a stored baseline, whose bots' error rates may change."""

    def __init__(self, on_main, here):
        suite = simulated.suite(2)
        self.base, self.head = simulated.version("main", suite), simulated.version("head", suite)
        self.rates = {"main": {"c0": on_main}, "head": {"c0": here}}
        self.bots = simulated.Bots(self.rates, random.Random(1))
        self.baseline = evaluate(self.base, as_baseline=True, connect=self.bots.connect)

    def review(self, reusing=None, **circumstances):
        self.bots.calls = 0
        stored = PriorResults(self.baseline, *([[reusing.head], [reusing.base]] if reusing else []))
        given = ComparisonContext(**circumstances)
        return review(self.head, self.base, stored, given, connect=self.bots.connect)


def test_an_error_that_the_baseline_knows_to_be_steady_costs_one_call_of_main():
    story = Story(1, 1)
    assert story.bots.calls == 2 + 3
    assert story.review().comparison.verdict == "pass"
    assert story.bots.calls == 2 + 1


def test_a_model_that_drifted_is_not_blamed_on_the_author():
    story = Story(0, 1)
    story.rates["main"]["c0"] = 1
    assert [each.status for each in story.review().comparison.findings] == ["known"]


def test_running_again_until_it_is_green_does_not_work():
    story = Story(0, 1)
    judged = story.review()
    story.rates["head"]["c0"] = 0
    for _ in range(25):
        judged = story.review(earlier=judged.comparison.to_remember)
        assert judged.comparison.verdict == "blocked"
    assert judged.comparison.findings[0].head.seen == 7


def test_reused_traces_cost_nothing_and_count_once():
    story = Story(0, 1)
    first = story.review()
    second = story.review(reusing=first, earlier=first.comparison.to_remember)
    assert story.bots.calls == 0
    assert second.comparison.to_remember == first.comparison.to_remember
    assert regrade(second.head, second.base).comparison.findings[0].head == Count(seen=7, of=7)


def test_an_acceptance_covers_exactly_the_errors_that_it_lists():
    story = Story(0, 1)
    keys = story.review().comparison.blocking_keys
    accepted = [Acceptance(by="lead", date=datetime.datetime.now(datetime.UTC), keys=keys)]
    assert story.review(acceptances=accepted).comparison.verdict == "pass"
    story.rates["head"]["c1"] = 1
    comparison = story.review(acceptances=accepted).comparison
    assert [each.case.id for each in comparison.findings if each.blocks] == ["c1"]
