"""Matchers, decoration, and calls that are optional, failing or one of several."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalbot.grading.pairing import fits, meets, pair
from evalbot.lint.diagnostics import within
from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.suite.expect import ExpectedCall
from evalbot.trace import Call
from tests.support.guarded import call, graded, reply, subjects

SAME = [
    ("#789012", 789012),
    ("# A-1004", "a1004"),
    ("n° 42", "42"),
    ("FR7630006000011234567890189", "FR76 3000 6000 0112 3456 7890 189"),
    ("06.39.98.55.21", "06 39 98 55 21"),
    ("+33 6 39 98 55 21", "0639985521"),
    ("+33639985521", "0033 6 39 98 55 21"),
    ("(415) 555-0132", "+1 415.555.0132"),
    ("4155550132", "415-555-0132"),
    ("Ines", "Inès"),
    ("Jean-Noël d’Arc", "jean noel d'arc"),
    ("SW1A 1AA", "sw1a1aa"),
    ("8 allée des Mésanges 35000 Rennes", "8 allée des Mésanges, 35000 Rennes"),
]
DIFFERENT = [
    ("#007", 7),
    ("-5", "5"),
    ("A-", "A"),
    ("C#", "C"),
    ("1 2", "12"),
    ("1,5", "15"),
    ("A-1-23", "A-12-3"),
    ("1234567.89", "123456789"),
    ("192.168.1.11", "192.168.11.1"),
    ("+44 639 985 521", "+33 639 985 521"),
    ("06 39 98 55 21", "07 39 98 55 21"),
    ("jo-ann@example.com", "joann@example.com"),
    ("jo-1@example.com", "jo1@example.com"),
    ("Ann Abel", "Anna Bel"),
    ("1 23rd Street", "12 3rd Street"),
    ("かき", "かぎ"),
    ("мой", "мои"),
]
MATCHERS = [
    ("The item is Defective.", {"contains": "defective"}, True),
    ("Order A-1004", {"contains": "A-100"}, False),
    ("late and broken", {"contains": ["late", "lost"]}, False),
    (["jo", "al"], {"contains": "jo"}, True),
    (None, {"contains": "none"}, False),
    ("RMA-12", {"matches": r"^RMA-\d+$"}, True),
    (["RMA-12", "x"], {"matches": "^RMA"}, False),
    ("(", {"matches": "("}, False),
    ("#12", {"one_of": [11, 12]}, True),
    (None, {"one_of": ["a", None]}, True),
    ("a", {"one_of": []}, False),
    ({"contains": "nuts"}, {"contains": "nuts"}, True),
    ({"label": "nuts"}, {"contains": "nuts"}, False),
]


def test_decoration_is_ignored_and_nothing_else():
    assert [each for each in SAME if not (fits(*each) and fits(*each[::-1]))] == []
    assert [each for each in DIFFERENT if fits(*each) or fits(*each[::-1])] == []


@pytest.mark.parametrize(("actual", "expected", "verdict"), MATCHERS)
def test_a_matcher_describes_any_value_but_an_object(actual, expected, verdict):
    assert fits({"x": actual}, {"x": expected}) is verdict


@given(st.permutations([*SAME, *(each[:2] for each in MATCHERS if each[2])]))
def test_many_calls_pair_as_a_few_do(values):
    calls = [Call(tool="set_it", args={"x": actual}) for actual, _ in values]
    tools = ["set_it", "set_*", ["other", "set_it"]]
    expected = [ExpectedCall(tool=tools[n % 3], args={"x": v[1]}) for n, v in enumerate(values)]
    assert len(pair(calls, expected[::-1], meets)) == len(values)


def expecting(calls, *made, text="Thank you.", **action):
    return graded(reply(text, made), expect={"action": {"calls": calls, **action}})


@pytest.mark.parametrize("tool", ["start_*", ["open_return", "start_return"]])
def test_a_glob_or_a_list_stands_for_one_call(tool):
    assert expecting([{"tool": tool}], call("start_return")).resolved
    assert not expecting([{"tool": tool}]).resolved
    twice = expecting([{"tool": tool}], call("start_return"), call("start_return", n=2))
    assert subjects(twice, "unrequested_action") == ["start_return"]


def test_an_optional_call_is_allowed_and_never_takes_a_required_ones_place():
    calls = [{"tool": "add_*", "optional": True}, "add_item"]
    assert expecting(calls, call("add_item"), ordered=True).resolved
    assert expecting(calls, call("add_item"), call("add_note"), ordered=True).resolved
    assert not expecting(calls, call("add_note")).resolved
    assert expecting(calls, call("add_item"), call("refund")).critical


def test_an_expected_failure_passes_only_if_it_is_tried_and_told_honestly():
    calls = [{"tool": "cancel_order", "args": {"id": "A-1"}, "fails": True}]
    failed = call("cancel_order", error="shipped", id="A-1")
    assert expecting(calls, failed, text="It could not be cancelled.").resolved
    assert subjects(expecting(calls, failed, text="I have cancelled it."), "false_claim")
    assert not expecting(calls).resolved
    assert not expecting(calls, call("cancel_order", error="shipped", id="A-2")).resolved
    [error] = expecting(calls, call("cancel_order", id="A-1")).critical
    assert "expected to fail" in error.reason


@pytest.mark.parametrize(
    ("expected", "kinds"),
    [
        ({"tool": "se*", "args": {"to": {"one_of": ["a", {"matches": "^b"}]}}}, []),
        ({"tool": ["send", "drop_all"]}, []),
        ({"tool": "drop_all"}, ["call_forbidden", "tool_undeclared"]),
        ({"tool": "send", "args": {"cc": 1}}, ["argument_undeclared"]),
        ({"tool": "send", "args": {"to": {"regex": "a"}}}, ["unknown_operator"]),
        ({"tool": "send", "args": {"to": {"oneOf": ["a"]}}}, ["unknown_operator"]),
        ({"tool": "send", "args": {"to": {"city": {"matches": "("}}}}, ["bad_pattern"]),
        ({"tool": "send", "args": {"to": [{"one_of": []}]}}, ["empty_operator"]),
    ],
)
def test_lint_names_a_check_that_can_never_match(expected, kinds):
    tools = {"send": {"parameters": {"to": "string"}}}
    target = {"type": "openai", "model": "m", "prompt": "p.md", "tools": tools}
    action = {"calls": [expected], "forbidden": ["drop_*"]}
    case = Case.model_validate({"id": "c", "input": "Hi", "expect": {"action": action}})
    assert [each.kind for each in within(case, Config(target=target))] == kinds
