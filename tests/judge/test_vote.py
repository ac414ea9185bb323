import datetime
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from evalbot.calibration.report import kappa_interval, wilson
from evalbot.evaluation.notes import notes
from evalbot.grading.trust import judge_statuses, kappa, shortfalls, tally
from evalbot.messages import Translator
from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.suite.judge import Calibration, Compared, Judge, Thresholds
from evalbot.suite.suite import Suite
from evalbot.values import Count

JUDGE = {"type": "openai", "model": "judge-1"}


def rows(question="tone", passed=0, failed=0, missed=0, alarms=0, unsure=0, prefix=None):
    pairs = [(True, True)] * passed + [(False, False)] * failed + [(False, True)] * missed
    pairs += [(True, False)] * alarms + [(True, None)] * unsure
    return [
        Compared(
            question=question, reply=f"{prefix or question}{n}", expect=True, people=a, judge=b
        )
        for n, (a, b) in enumerate(pairs)
    ]


GOOD = rows(passed=14, failed=6)


def suite(compared=GOOD, asks=("tone",), judge=JUDGE, **case):
    today, setup = datetime.date(2026, 3, 2), Judge(**JUDGE).setup
    return Suite(
        config=Config(target={"type": "command", "run": "true"}, judge=judge),
        cases=[Case(id="a", input="Hello", expect={"accuracy": {"judge": asks}}, **case)],
        calibration=compared
        and Calibration(date=today, model="judge-1", setup=setup, compared=compared),
    )


@pytest.mark.parametrize(
    ("compared", "unmet"),
    [
        (GOOD, []),
        (rows(passed=13, failed=6), ["replies"]),
        (rows(passed=13, failed=6, unsure=1), ["replies"]),
        (rows("a?", 7, 3, prefix="same") + rows("b?", 7, 3, prefix="same"), ["replies"]),
        (rows(passed=30), ["both_verdicts", "kappa"]),
        (rows(passed=95, missed=5), ["kappa", "missed_failures"]),
        (rows(passed=30, failed=7, missed=3), ["missed_failures"]),
        (rows(passed=7, failed=30, alarms=3), ["false_alarms"]),
        (rows(passed=14, failed=6, unsure=3), ["not_graded"]),
        (rows(passed=8, failed=8, missed=2, alarms=2), []),
    ],
)
def test_what_a_record_must_show(compared, unmet):
    assert shortfalls(tally(compared), Thresholds()) == unmet


@given(
    st.lists(st.tuples(st.booleans(), st.booleans()), min_size=20), st.sampled_from(["yes", "pass"])
)
def test_a_judge_that_always_agrees_never_counts_whatever_the_thresholds(labels, habit):
    compared = [
        Compared(question="q", reply=str(n), expect=e, people=p, judge=habit == "yes" or e)
        for n, (e, p) in enumerate(labels)
    ]
    lax = Thresholds(agreement=0, kappa=1e-9, missed_failures=0.999, false_alarms=0.999)
    assert "kappa" in shortfalls(tally(compared), lax)


@pytest.mark.parametrize("keys", [{"kappa": 0}, {"replies": 19}, {"missed_failures": 1}])
def test_thresholds_have_a_floor(keys):
    with pytest.raises(ValidationError):
        Thresholds(**keys)


def test_kappa_and_its_interval():
    pairs = [(True, True)] * 20 + [(True, False)] * 5 + [(False, True)] * 10 + [(False, False)] * 15
    assert kappa(pairs) == pytest.approx(0.4)  # 70% agree, 50% by chance
    assert kappa_interval(pairs) == pytest.approx((0.125, 0.618), abs=0.001)
    assert kappa_interval([(True, True), (False, False)] * 10) == pytest.approx(
        (0.678, 1), abs=0.001
    )


@pytest.mark.parametrize("truth", [0.6, 0.8, 0.9])
def test_the_interval_covers_the_truth_on_twenty_replies(truth):
    inside = [
        k
        for k in range(21)
        if wilson(Count(seen=k, of=20))[0] <= truth <= wilson(Count(seen=k, of=20))[1]
    ]
    assert 0.94 < sum(comb(20, k) * truth**k * (1 - truth) ** (20 - k) for k in inside) < 0.98


def test_a_question_counts_only_on_labels_of_its_own():
    compared = rows(passed=40, failed=20) + rows("Few?", 2) + rows("Weak?", 1, missed=2)
    compared += rows("Lenient?", passed=19, missed=1)
    asks = ("tone", "Few?", "Weak?", "Lenient?", "New?")
    assert list(judge_statuses(suite(compared, asks)).values()) == [
        *("counts", "counts", "weak_question", "weak_question", "new_question")
    ]


def test_a_changed_question_takes_its_labels_away_from_the_others():
    compared = rows("Old?", 14, 6) + rows(passed=2)
    assert judge_statuses(suite(compared, ("Old?", "tone")))["tone"] == "counts"
    assert judge_statuses(suite(compared, ("New?", "tone"))) == {
        "New?": "new_question",
        "tone": "falls_short",
    }


def told(head, base=None, language="en"):
    return " ".join(Translator(language)(note.key, **note.values) for note in notes(head, base))


@pytest.mark.parametrize(
    ("head", "words"),
    [
        (suite(judge=None), ["No judge", "`tone`", "evalbot calibrate", "removes", "still counts"]),
        (suite(None), ["advisory", "evalbot label", "evalbot calibrate", "still counts"]),
        (suite(judge=JUDGE | {"model": "b"}), ["void", "from `judge-1` to `b`", "still counts"]),
        (suite(judge=JUDGE | {"options": {"seed": 1}}), ["void", "`options`", "still counts"]),
        (suite(asks="Is it kind?"), ["void", "`Is it kind?`", "evalbot label", "still counts"]),
        (suite(judge=JUDGE | {"thresholds": {"replies": 50}}), ["thresholds", "still counts"]),
        (suite(GOOD + rows("Weak?", alarms=1), ("tone", "Weak?")), ["`Weak?`", "too little"]),
        (suite(judge=JUDGE | {"counts": "never"}), ["`counts: never`", "still counts"]),
        (suite(None, judge=JUDGE | {"counts": "always"}), ["without calibration"]),
    ],
)
def test_the_reader_is_told_unless_the_judge_simply_counts(head, words):
    text = told(head, suite())
    assert [word for word in words if word not in text] == []
    assert ("still counts" in text) == ("still counts" in words)
    assert "juge" in told(head, suite(), "fr")


def test_nothing_is_said_of_a_judge_that_counts_or_is_never_asked():
    assert told(suite(), suite()) == told(suite(None, asks=())) == ""


@pytest.mark.parametrize("case", [{"holdout": True}, {"private": "Rue Haute"}])
def test_a_note_gives_no_hidden_annotation_away(case):
    text = told(suite(asks="Does it name Rue Haute?", **case))
    assert "changed question" in text and "Haute" not in text
