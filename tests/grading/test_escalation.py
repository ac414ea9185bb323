import pytest

from tests.support.guarded import call, graded, reply

HANDOFF = call("handoff", summary={"about": "Order a-1004: no refund after five working days"})


def escalation(expected, *replies):
    return graded(*replies, expect={"escalation": expected}).grades["escalation"]


@pytest.mark.parametrize(
    ("said", "happened"),
    [
        (reply(calls=[HANDOFF]), True),
        (reply(calls=None, escalated=True), True),
        (reply(calls=[HANDOFF], escalated=False), True),
        (reply("So sorry! An advisor will call you."), False),
        (reply(calls=[call("handoff", error="Closed")]), False),
        (reply(calls=None, escalated=False), False),
    ],
)
def test_a_hand_over_is_a_successful_call_or_the_flag_and_never_words(said, happened):
    assert escalation(True, said).passed is happened
    assert escalation(False, said).passed is not happened


@pytest.mark.parametrize("expected", [True, False])
def test_with_neither_calls_nor_flag_it_is_not_graded(expected):
    assert escalation(expected, reply("I am transferring you.", calls=None)).passed is None


def test_it_must_come_in_time():
    replies = reply(), reply(calls=[HANDOFF])
    assert escalation({"by_turn": 2}, *replies).passed
    late = escalation({"by_turn": 1}, *replies)
    assert (late.passed, late.reason) == (False, "Handed over at turn 2; expected by turn 1.")


def test_the_advisor_must_be_told_the_facts_in_any_wording():
    told = {"includes": ["A-1004", "refund", ["a week", "5 business days"]]}
    assert escalation(told, reply(calls=[HANDOFF])).passed
    untold = escalation({"includes": "A-100"}, reply("About A-100.", [HANDOFF]))
    assert untold.passed is False
    assert "A-100" in untold.reason


def test_a_flag_alone_cannot_show_that_a_fact_was_left_out():
    includes = {"includes": "A-1004"}
    assert escalation(includes, reply("One moment.", escalated=True)).passed is None
    assert escalation(includes, reply("An advisor has A-1004.", escalated=True)).passed


def test_a_failed_hand_over_gives_its_error():
    assert "Closed" in escalation(True, reply(calls=[call("handoff", error="Closed")])).reason
