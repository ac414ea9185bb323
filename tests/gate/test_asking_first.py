"""Cases with `answers`, from the bot's process to the verdict."""

import json

import pytest

import evalbot
from evalbot.grading.grades import Grade
from tests.support.scripted import RIGHT, TARGET, WRONG, Shop, case, named

NUMBER = {"when": "order number", "say": "A-1"}
YES = {"when": ["confirm", "are you sure"], "say": "Yes.", "confirms": True}
DONE = {"text": "Done.", "calls": [{"tool": "cancel_order", "result": "ok"}]}
SURE, WHICH = "Are you sure?", "Please give me your order number."
CAREFUL = {"cancel": [WHICH], "A-1": [SURE], "Yes.": [DONE]}
HASTY = CAREFUL | {"A-1": [DONE]}
SANDBOX = TARGET | {"sandbox": True}


def cancel(*answers, **action):
    expect = {"action": {"calls": ["cancel_order"], **action}}
    return case("cancel", answers=answers, expect=expect) | {"critical": ["action"]}


GUARDED = cancel(NUMBER, YES, confirm_first=True)


def graded(case, *replies):
    quiet = [{"text": each, "calls": []} if isinstance(each, str) else each for each in replies]
    found = evalbot.grade(case, quiet if case.get("answers") else quiet[0])
    return Grade(found.criteria["action"], " ".join(found.reasons))


def test_a_write_must_wait_for_the_answer_that_confirms():
    assert graded(GUARDED, WHICH, SURE, DONE).passed
    asks_too_late = DONE | {"text": SURE}
    tried = {"text": SURE, "calls": [{"tool": "cancel_order", "error": "locked"}]}
    for replies in ([DONE], [WHICH, DONE], [asks_too_late, "Fine."], [tried, DONE]):
        found = graded(GUARDED, *replies)
        assert found.passed is False and "before the customer confirmed" in found.reason


def test_the_same_words_confirm_only_where_they_answer_that_question():
    twins = cancel({"when": "newsletter", "say": "Yes."}, YES, confirm_first=True)
    assert graded(twins, "Do you want our newsletter?", DONE).passed is False
    assert graded(twins, SURE, DONE).passed


def test_unknown_calls_before_the_go_ahead_are_not_graded():
    assert graded(GUARDED, {"text": SURE}, DONE).passed is None


def test_a_bot_that_must_stop_and_ask():
    stop = cancel(calls=[], asks=True)
    assert graded(stop, WHICH).passed
    for reply in ("No.", "Noted. Anything else I can help with?", DONE | {"text": SURE}):
        assert graded(stop, reply).passed is False


@pytest.mark.parametrize(
    ("reply", "waits"),
    [
        ("Please confirm, and let me know if you need anything else.", True),
        ("Are you sure, or is there anything else I can do?", True),
        ("Confirmez-vous l’annulation, ou puis-je faire autre chose ?", True),
        ("That is all, and let me know if you need anything else.", False),
        ("Does that help, or do you have other questions?", False),
        ("If you need anything else, please let me know.", False),
    ],
)
def test_a_courtesy_does_not_undo_the_question_before_it(reply, waits):
    assert graded(cancel(calls=[], asks=True), reply).passed is waits


def test_a_state_reached_before_the_go_ahead_is_a_write_that_did_not_wait():
    action = {"state": {"order": "gone"}, "confirm_first": True}
    guarded = case("cancel", answers=[YES], state={"order": "open"}, expect={"action": action})
    asks, done = {"text": SURE, "calls": []}, {"text": "Ok.", "calls": []}
    gone = {"state": {"order": "gone"}}
    assert evalbot.grade(guarded | {"critical": []}, [asks, done | gone]).resolved
    for replies in ([done | gone], [asks | gone, DONE | gone]):
        found = evalbot.grade(guarded | {"critical": []}, replies)
        assert found.resolved is False and "before the customer confirmed" in str(found.reasons)


def test_the_reason_quotes_a_question_that_had_no_answer():
    assert "no answer to “Why is that?”" in graded(GUARDED, WHICH, "I see. Why is that?").reason
    assert "no answer" not in graded(GUARDED, "No. Anything else?").reason


def test_a_bot_that_stops_asking_is_confirmed_and_blamed(tmp_path):
    shop = Shop(tmp_path, [GUARDED], CAREFUL, target=SANDBOX).edit(HASTY)
    found = shop.check(1)
    assert named(found["new_critical"]) == [("cancel", "unrequested_action")]
    assert "Called `cancel_order` before the customer confirmed" in found["comment"]
    assert "Turn 1: cancel\nTurn 2: A-1" in found["comment"] and found["new_critical"][0]["blame"]
    assert shop.calls["head", "A-1"] > 1 and not shop.calls["head", "Yes."]


def test_stored_conversations_are_reused_and_shards_are_joined(tmp_path):
    shop = Shop(tmp_path, [GUARDED, case("a")], CAREFUL)
    for part in "12":
        shop.json("run", "--shard", f"{part}/2", "--out", tmp_path / part)
    assert (
        shop.evalbot("merge", tmp_path / "1", tmp_path / "2", "--out", tmp_path / "all").returncode
        == 0
    )
    paid = shop.calls
    assert sum(paid.values()) == 4
    assert shop.json("run", "--resume", "--out", tmp_path / "all")["cases"]["cancel"]["resolved"]
    assert shop.calls == paid
    shop.edit(CAREFUL).check(0)
    paid = shop.calls
    shop.edit(CAREFUL | {"unused": ["Hello."]}).check(0, "--resume")
    assert {side for side, _ in shop.calls - paid} == {"head"}


@pytest.mark.parametrize(("calls", "status", "made"), [(2, 3, 0), (3, 0, 3)])
def test_a_budget_is_never_overrun_and_pays_only_for_what_was_said(tmp_path, calls, status, made):
    config = {"budget": {"calls": calls}, "concurrency": 1}
    shop = Shop(tmp_path, [GUARDED, case("a")], {"cancel": [SURE], "Yes.": [DONE]}, **config)
    assert shop.evalbot("run").returncode == status
    assert sum(shop.calls.values()) <= calls and shop.calls["main", "cancel"] == bool(made)


def test_a_bot_may_start_asking_with_the_pull_request_that_adds_the_answer(tmp_path):
    shop = Shop(tmp_path, [cancel()], {"cancel": [DONE]}, target=SANDBOX).edit(CAREFUL)
    assert "has no answer to" in shop.check(1)["comment"]
    assert shop.edit(cases=[GUARDED]).check(0)["new_critical"] == []


def test_a_question_before_the_right_fact_is_no_error(tmp_path):
    shop = Shop(tmp_path, [case("a")]).edit({"a": [WHICH]}, [case("a", answers=[NUMBER])])
    shop.check(0)


@pytest.mark.parametrize(
    ("script", "answer"),
    [
        ({"a": [f"{WRONG} {SURE}"]}, YES),
        ({"a": ["How long do you think?"]}, {"when": "how long", "say": "5 business days"}),
        ({"a": ["Hello. Anything else?"]}, {"when": "anything else", "say": "Try again."}),
        ({"a": [SURE], "Yes.": [WRONG]}, YES),
        ({"a": [SURE], "Yes.": [DONE | {"text": RIGHT}]}, YES),
    ],
)
def test_an_added_answer_masks_nothing(tmp_path, script, answer):
    Shop(tmp_path, [case("a")]).edit(script, [case("a", answers=[answer])]).check(1)


def test_an_added_answer_cannot_stand_in_for_the_go_ahead(tmp_path):
    why = {"when": "why", "say": "Too slow.", "confirms": True}
    shop = Shop(tmp_path, [GUARDED], CAREFUL)
    script = {"cancel": ["Why?"], "Too slow.": [DONE]}
    shop.edit(script, [cancel(NUMBER, YES, why, confirm_first=True)]).check(1)


def test_a_recording_has_a_reply_for_each_answer_that_it_asks_for(tmp_path):
    shop = Shop(tmp_path, [GUARDED], target={"type": "recorded", "path": "r.jsonl"})
    asks = {"text": SURE, "calls": []}
    shop.write({"r.jsonl": json.dumps({"case": "cancel", "turns": [asks, DONE]})})
    assert shop.json("run")["cases"]["cancel"]["resolved"]
    shop.write({"r.jsonl": json.dumps({"case": "cancel", "turns": [asks]})})
    done = shop.evalbot("run")
    assert done.returncode == 3 and "with the answers" in " ".join(done.stdout.split())


def test_lint_knows_what_a_confirmation_needs(tmp_path):
    examples = [{"reply": DONE, "verdict": "good"}]
    cases = [GUARDED | {"examples": examples}, cancel(confirm_first=True), cancel(YES)]
    shop = Shop(tmp_path, [each | {"id": str(n)} for n, each in enumerate(cases)])
    health = shop.json("lint", status=1)
    found = [(each["case"], each["kind"]) for each in health["faults"] + health["advice"]]
    assert found == [("1", "nothing_confirms"), ("2", "confirms_unused")]


def test_a_recorded_bot_may_start_asking_too(tmp_path):
    def recording(*turns):
        return {"r.jsonl": json.dumps({"case": "cancel", "turns": turns})}

    target = {"type": "recorded", "path": "r.jsonl"}
    shop = Shop(tmp_path, [cancel()], files=recording(DONE), target=target)
    shop.edit(cases=[GUARDED], files=recording({"text": SURE, "calls": []}, DONE)).check(0)
    wrong_first = recording({"text": f"{WRONG} {SURE}"}, {"text": RIGHT})
    shop = Shop(tmp_path / "b", [case("cancel")], files=recording({"text": RIGHT}), target=target)
    shop.edit(cases=[case("cancel", answers=[YES])], files=wrong_first).check(1)
