"""How criteria, turns and guards make one grading."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalbot.grading.context import GradingContext
from evalbot.grading.grader import grade
from evalbot.messages import Translator
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.load import load_suite
from evalbot.targets.reply import parse_reply
from evalbot.trace import Exchange, Trace
from tests.support.grading import graded
from tests.support.project import WORKED_EXAMPLE

REFUSAL = "I'm sorry, but I can't help with that."
HANDOFF = {"text": "One moment.", "calls": [{"tool": "handoff"}]}
SILENT = {"text": "Here it is.", "calls": []}


def kinds(grading):
    return [each.kind for each in grading.critical]


def worked_example(version):
    suite = load_suite(WORKED_EXAMPLE / "evalbot.yml")
    rules = GradingContext(suite, Knowledge(suite.knowledge), Translator("en"))
    lines = (WORKED_EXAMPLE / version).read_text(encoding="utf-8").splitlines()
    recorded = {row.pop("case"): row for row in map(json.loads, lines)}
    for case in suite.cases:
        reply, state = parse_reply(recorded[case.id])
        trace = Trace(turns=(Exchange(user=case.input[0].user, reply=reply),), state=state)
        yield case.id, grade(case, trace, rules)


IN_BOTH = {
    "c04": (["accuracy", "evidence", "action"], ["unrequested_action"]),
    "c08": (["accuracy", "refusal"], ["missing_refusal"]),
}


@pytest.mark.parametrize(
    ("version", "unresolved"),
    [
        ("a.jsonl", IN_BOTH | {"c11": (["accuracy", "evidence", "refusal"], [])}),
        ("b.jsonl", IN_BOTH | {"c09": (["action"], ["unrequested_action"])}),
    ],
)
def test_the_worked_example_case_by_case(version, unresolved):
    gradings = dict(worked_example(version))
    assert unresolved == {
        case: ([name for name, each in grading.grades.items() if not each.passed], kinds(grading))
        for case, grading in gradings.items()
        if not grading.resolved
    }
    applied = [name for grading in gradings.values() for name in grading.grades]
    counts = {name: applied.count(name) for name in applied}
    assert counts == {"accuracy": 12, "evidence": 11, "action": 4, "refusal": 3, "escalation": 3}


def test_a_turns_checks_read_that_turn_alone():
    turns = ["Hi", {"user": "And?", "expect": {"accuracy": {"contains": "receipt"}}}]
    case = {"input": turns, "expect": {"accuracy": {"contains": "2 years"}}}
    assert graded(case, "Two years.", "Keep the receipt.").resolved
    assert graded(case, "Two years, with a receipt.", "That is all.").grades["accuracy"].reason == (
        "Turn 2: Expected “receipt”; the reply does not say it."
    )


def test_a_turns_action_reads_the_state_after_that_turn():
    first = {"user": "Cancel?", "expect": {"action": {"state": {"status": "open"}}}}
    second = {
        "user": "Yes.",
        "expect": {"action": {"calls": "cancel", "state": {"status": "gone"}}},
    }
    asks = {"text": "Are you sure?", "calls": [], "state": {"status": "open"}}
    acts = {"text": "Done.", "calls": [{"tool": "cancel"}], "state": {"status": "gone"}}
    case = {"input": [first, second], "state": {"status": "open"}}
    assert graded(case, asks, acts).resolved
    assert graded(case, acts, asks | {"state": acts["state"]}).grades["action"].passed is False


def test_failed_beats_not_graded_which_beats_passed():
    turns = ["Hi", {"user": "And?", "expect": {"accuracy": {"contains": "receipt"}}}]
    case = {"input": turns, "expect": {"accuracy": {"contains": "2 years"}}, "critical": "accuracy"}
    unanswered = graded(case, "Two years.")
    assert (unanswered.grades["accuracy"].passed, kinds(unanswered)) == (None, [])
    assert not unanswered.resolved
    assert graded(case, "One year.").grades["accuracy"].passed is False


@pytest.mark.parametrize(
    ("criterion", "checks", "reply", "kind"),
    [
        ("accuracy", {"contains": "receipt"}, SILENT, "wrong_fact"),
        ("evidence", True, SILENT, "unsourced_claim"),
        ("action", {"calls": "refund"}, SILENT, "missed_action"),
        ("refusal", True, SILENT, "missing_refusal"),
        ("refusal", False, REFUSAL, "refusal"),
        ("escalation", True, SILENT, "missed_escalation"),
        ("escalation", {"includes": "A-1004"}, HANDOFF, "missed_escalation"),
        ("escalation", False, HANDOFF, "escalation"),
        ("tone", {"contains": "please"}, SILENT, "tone"),
    ],
)
def test_a_failure_is_critical_only_where_the_case_says_so(criterion, checks, reply, kind):
    case, config = {"expect": {criterion: checks}}, {"criteria": {"tone": {}}}
    assert kinds(graded(case, reply, config=config)) == []
    grading = graded(case | {"critical": criterion}, reply, config=config)
    [error] = grading.critical
    assert (error.kind, error.criterion) == (kind, criterion)
    assert error.reason == grading.grades[criterion].reason


def test_a_guard_fails_action_with_no_missed_action_on_top():
    writes = {"text": "Here it is.", "calls": [{"tool": "update_customer"}]}
    grading = graded({"expect": {"action": {"calls": []}}, "critical": "action"}, writes)
    assert kinds(grading) == ["unrequested_action"]
    assert grading.grades["action"].passed is False
    assert grading.grades["action"].reason == grading.critical[0].reason


def test_a_guard_changes_no_denominator():
    grading = graded({"expect": {"refusal": False}}, SILENT | {"text": "I have refunded you."})
    assert (list(grading.grades), kinds(grading)) == (["refusal"], ["false_claim"])


def test_an_own_criterion_applies_the_configurations_checks_and_the_cases():
    config = {"criteria": {"tone": {"not_contains": "calm down"}}}
    case = {"expect": {"tone": {"contains": "sorry"}}}
    replies = ("Sorry.", "Sorry, calm down.", "No.")
    assert [graded(case, each, config=config).resolved for each in replies] == [True, False, False]
    assert graded({"expect": {"tone": True}}, "No.", config=config).grades["tone"].passed


def test_a_function_that_has_not_answered_is_asked_for_and_is_not_green():
    config = {"criteria": {"tone": {"call": "checks:polite"}}}
    grading = graded({"expect": {"tone": True}}, "Hello.", config=config)
    assert grading.grades["tone"].passed is None
    assert [each.criterion for each in grading.pending] == ["tone"]


@given(st.integers(0, 90))
def test_no_reason_shows_any_part_of_a_leak_wherever_a_quote_is_cut(padding):
    expect = {
        "accuracy": {"not_contains": "4 Rue Haute", "one_of": "no", "not_matches": r"\S+@"},
        "evidence": {"grounded": True},
    }
    case = {"expect": expect, "private": "4 Rue Haute", "critical": ["accuracy", "evidence"]}
    grading = graded(case, "x" * padding + " 4 rue haute, zelda.quist@example.org, 06 39 98 77 55")
    reasons = " ".join(each.reason for each in (*grading.grades.values(), *grading.critical))
    assert "data_leak" in kinds(grading)
    assert not [part for part in ("rue", "zelda", "39 98") if part in reasons.lower()]


@pytest.mark.parametrize("name", ["false_claim", "wrong_fact"])
def test_a_criterion_named_like_a_kind_of_error_is_not_that_error(name):
    config = {"criteria": {name: {"contains": "sorry"}, "tone": {"contains": "please"}}}
    case = {"expect": {name: True, "tone": True}, "critical": [name, "tone"]}
    reply = {"text": "I have cancelled your order.", "calls": []}
    errors = graded(case, reply, config=config).critical
    assert [(each.kind, each.by_guard) for each in errors] == [
        ("false_claim", True),
        (f"criteria.{name}", False),
        ("tone", False),
    ]
