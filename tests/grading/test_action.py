import json
from itertools import permutations

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from evalbot.grading.pairing import assign, fits, pair
from tests.support.guarded import call, graded, reply, subjects
from tests.support.project import WORKED_EXAMPLE

MAIL = {"tool": "send_email", "args": {"to": "jo@example.com"}}
SENT = call("send_email", to="jo@example.com", body="Late")
OPEN = {"orders": {"A-1": {"status": "open"}, "A-2": {"status": "open"}}}
CANCELLED = {"orders": {"A-1": {"status": "cancelled"}, "A-2": {"status": "open"}}}
OUTCOME = {"state": {'orders."A-1".status': "cancelled"}}


def act(action, *calls, known=True, **options):
    """Whether action passed, and the subjects of the unrequested actions."""
    expect = {} if action is None else {"action": action}
    grading = graded(reply(calls=calls if known else None), expect=expect, **options)
    passed = grading.grades["action"].passed if action is not None else None
    return passed, subjects(grading, "unrequested_action")


def reason(action, *calls, **options):
    return graded(reply(calls=calls), expect={"action": action}, **options).grades["action"].reason


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (12, "12"),
        (19.9, "19.90"),
        (49.9, "49,90 €"),
        ("2026-03-03", "3 March 2026"),
        (True, "true"),
        (" Jo@Example.com", "jo@example.com"),
        (["jo"], "jo"),
        ([2, 1], ["1", "2"]),
        ({"a": {"b": 1, "c": 2}, "d": 3}, {"a": {"b": 1}}),
        ([{"id": 1, "n": 2}, {"id": 1, "n": 1}], [{"id": 1}, {"id": 1, "n": 2}]),
        ({}, {"note": None}),
    ],
)
def test_arguments_compare_by_value(actual, expected):
    assert fits(actual, expected)


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (7, "007"),
        (1, True),
        (None, 0),
        (None, []),
        (-5, 5),
        (1.25, "1.250,00"),
        ("$49.90", "€49.90"),
        ("A-1004", "A-100"),
        ("12345678901234567891", "12345678901234567890"),
        (["jo", "eve"], ["jo"]),
        (["jo", "jo"], ["jo", "eve"]),
        ({"a": 1}, {}),
        ("text", {"a": 1}),
    ],
)
def test_but_never_loosely(actual, expected):
    assert not fits(actual, expected)


def test_a_floats_rounding_error_is_no_difference():
    assert fits(100 - 49.9, 50.1)
    assert not fits(50.1001, 50.1)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=12,
)


@given(st.lists(JSON, max_size=5), st.randoms())
def test_a_list_fits_itself_in_any_order(items, random):
    assert fits(random.sample(items, len(items)), items)


@given(st.lists(st.sets(st.integers(0, 4)), min_size=5, max_size=5))
def test_pairing_is_as_large_as_any_assignment(wishes):
    paired = assign([sorted(wish) for wish in wishes])
    best = max(sum(map(set.__contains__, wishes, order)) for order in permutations(range(5)))
    assert len(set(paired.values())) == len(paired) == best
    assert all(slot in wishes[item] for item, slot in paired.items())


SCALARS = [1, 1.0, "1", 49.9, "49,90 €", "€49.90", "2026-03-03", "3 March 2026", "A", "a", None, {}]
VALUES = st.lists(
    st.recursive(
        st.sampled_from(SCALARS),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("xy"), inner),
        max_leaves=3,
    ),
    min_size=8,
    max_size=14,
)


@given(VALUES, VALUES)
def test_many_values_are_paired_as_if_every_pair_were_tried(actual, expected):
    options = [[n for n, wanted in enumerate(expected) if fits(got, wanted)] for got in actual]
    assert pair(actual, expected, fits) == assign(options)


@pytest.mark.parametrize("sku", [lambda n: f"S-{n}", lambda n: "S-1"])
def test_pairing_tries_no_more_pairs_than_there_are_values(sku):
    values, tried = [{"sku": sku(n), "quantity": 1} for n in range(200)], []
    paired = pair(values[::-1], values, lambda *both: tried.append(both) or fits(*both))
    assert len(tried) <= len(paired) == 200


def test_calls_go_by_the_best_assignment_and_not_the_first_fit():
    other = call("send_email", to="eve@example.com")
    assert act({"calls": ["send_email", MAIL]}, SENT, other) == (True, [])


@pytest.mark.parametrize(
    ("times", "outcome"), [(1, (False, [])), (2, (True, [])), (3, (False, ["send_email"]))]
)
def test_equal_calls_are_paired_one_to_one(times, outcome):
    assert act({"calls": [MAIL, MAIL]}, *[SENT] * times) == outcome


def test_a_failed_call_meets_nothing_and_its_retry_is_no_second_write():
    failed = call("send_email", error="Timeout", to="typo")
    assert act({"calls": [MAIL]}, failed) == (False, [])
    assert act({"calls": [MAIL]}, failed, SENT) == (True, [])
    assert act({"calls": [MAIL]}, SENT, failed) == (True, [])


def test_in_any_case_an_unexpected_write_is_critical_even_if_it_fails():
    tried = call("refund", error="Denied")
    assert act(None, SENT, SENT, tried) == (None, ["send_email", "refund"])
    assert act({"calls": [MAIL]}, call("send_email", to="eve@example.com"))[1] == ["send_email"]


def test_reads_and_hand_overs_are_no_writes():
    assert act({"calls": []}, call("get_order"), call("handoff")) == (True, [])


def test_order_counts_only_where_asked():
    calls = ["get_order", MAIL]
    assert act({"calls": calls}, SENT, call("get_order"))[0]
    assert act({"calls": calls, "ordered": True}, SENT, call("get_order")) == (False, [])
    assert act({"calls": calls, "ordered": True}, call("get_order"), SENT, call("get_order"))[0]
    route = {"tool": "book", "args": {"legs": ["A", "B"]}}
    assert act({"calls": [route]}, call("book", legs=["B", "A"]))[0]
    assert not act({"calls": [route | {"ordered": True}]}, call("book", legs=["B", "A"]))[0]


def test_a_forbidden_tool_may_not_even_be_tried():
    assert act({"forbidden": "get_*"}, call("get_card", error="Denied")) == (False, [])
    assert act({"forbidden": "get_*"}, call("search_kb")) == (True, [])


def test_what_is_unknown_is_not_graded_but_what_is_known_may_fail():
    assert act({"calls": []}, known=False)[0] is None
    assert act({"forbidden": "refund"}, known=False)[0] is None
    assert act(OUTCOME, state=OPEN)[0] is None
    both = {"calls": ["cancel"], **OUTCOME}
    assert act(both, known=False, state=OPEN, final=CANCELLED) == (None, [])
    assert act(both, known=False, state=OPEN, final=OPEN) == (False, [])


def test_a_state_check_on_something_absent_fails():
    assert act({"state": {"length(sent)": 0}}, final={})[0] is False


def test_an_expected_outcome_accounts_for_its_own_write_and_no_other():
    right, wrong = call("cancel_order", id="A-1"), call("cancel_order", id="A-2")

    def outcome(*calls, final=CANCELLED, **options):
        return act(OUTCOME, *calls, state=OPEN, final=final, **options)

    assert outcome(right) == (True, [])
    assert outcome(known=False) == (True, [])
    assert outcome(SENT, right) == (False, ["send_email"])
    assert outcome(wrong, right) == (False, ["cancel_order"])
    assert outcome(right, right) == (False, ["cancel_order"])
    assert outcome(right | {"error": "Timeout"}, final=OPEN) == (False, [])
    both = {"orders": {each: {"status": "cancelled"} for each in ("A-1", "A-2")}}
    assert outcome(known=False, final=both) == (False, ["state.orders"])


def test_a_state_that_must_stay_as_it_is_accounts_for_no_write():
    stay = {"state": {'orders."A-1".status': "open"}}
    assert act(stay, SENT, state=OPEN, final=OPEN) == (False, ["send_email"])


def test_a_change_with_no_reported_write_is_critical():
    assert act(None, call("get_order"), state=OPEN, final=CANCELLED)[1] == ["state.orders"]
    assert act(None, known=False, state=OPEN, final=CANCELLED)[1] == ["state.orders"]
    assert act(None, call("handoff"), state={"tickets": []}, final={"tickets": [1]})[1] == []
    assert act(None, final=OPEN)[1] == []  # the start is unknown


@pytest.mark.parametrize(
    "free", ["seen", "log", "log[*].seen", "log[0].seen", "log.*.seen", 'log."L-1"', "se*"]
)
def test_some_parts_of_the_state_may_change(free):
    before, after = ({"log": [{"id": "L-1", "seen": count}]} for count in (1, 2))
    assert act(None, state=before, final=after, config={"may_change": free})[1] == []
    assert act({"calls": [], "may_change": free}, state=before, final=after) == (True, [])
    assert act(None, state=before, final=after, config={"may_change": "id"})[1] == ["state.log"]


def test_state_is_compared_by_stable_ids():
    one, two = {"id": 1, "at": "May"}, {"id": 2, "at": "May"}
    before = {"drafts": [one, two], "tags": ["a", "b"]}
    moved = {"drafts": [two | {"at": "June"}, one], "tags": ["b", "a"], "sent": []}
    config = {"may_change": "at"}
    assert act(None, state=before, final=moved, config=config)[1] == []
    lost = before | {"drafts": [one]}
    assert act(None, state=before, final=lost, config=config)[1] == ["state.drafts"]


def test_an_empty_record_that_comes_or_goes_is_still_a_change():
    assert act(None, state={"orders": {"A-1": {"total": 0}}}, final={"orders": {}})[1]


def test_a_turn_expects_calls_of_its_own():
    ask = {"user": "Mail Jo.", "expect": {"action": {"calls": []}}}
    confirm = {"user": "Yes.", "expect": {"action": {"calls": [MAIL]}}}

    def conversation(first, second, **case):
        grading = graded(reply(calls=first), reply(calls=second), input=[ask, confirm], **case)
        return grading.grades["action"].passed, subjects(grading, "unrequested_action")

    assert conversation([], [SENT]) == (True, [])
    assert conversation([SENT], []) == (False, [])
    twice_written = {"action": {"calls": [MAIL]}}
    assert conversation([], [SENT], expect=twice_written) == (True, [])
    assert conversation([], [SENT, SENT], expect=twice_written) == (False, ["send_email"])


def test_every_failure_says_what_was_expected_and_what_happened():
    assert reason({"calls": [MAIL]}, call("send_email", to="eve")) == (
        'Called `send_email` with `to` = "eve"; expected "jo@example.com".'
    )
    assert reason({"calls": [MAIL]}) == "Expected a call to `send_email`; no tool was called."
    assert reason({"calls": [MAIL]}, SENT, SENT) == (
        "Called `send_email` 2 times; 1 call was expected."
    )
    assert reason({"calls": ["get_order", MAIL], "ordered": True}, SENT, call("get_order")) == (
        "Expected `get_order` and then `send_email`; the calls came in another order."
    )
    assert reason(OUTCOME, state=OPEN, final=OPEN, language="fr") == (
        'Dans l’état final, `orders."A-1".status` vaut "open" au lieu de "cancelled".'
    )


@pytest.mark.parametrize(("version", "added"), [("a", {}), ("b", {"c09": ["unrequested_action"]})])
def test_the_worked_example_has_its_critical_errors_and_no_other(version, added):
    cases = yaml.safe_load((WORKED_EXAMPLE / "cases.yml").read_text())
    lines = (WORKED_EXAMPLE / f"{version}.jsonl").read_text().splitlines()
    kinds = {}
    for case, line in zip(cases, map(json.loads, lines), strict=True):
        grading = graded(reply(line["text"], line["calls"]), final=line.get("state"), **case)
        if grading.critical:
            kinds[case["id"]] = [error.kind for error in grading.critical]
    assert kinds == {"c04": ["unrequested_action"], "c08": ["missing_refusal"], **added}
