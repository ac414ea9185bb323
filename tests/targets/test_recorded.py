import json

import pytest

from evalbot.errors import BadInput
from tests.support.bots import play

TARGET = {"type": "recorded", "path": "replies.jsonl"}


def record(folder, *lines):
    text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    (folder / "replies.jsonl").write_text(text)


def test_a_cases_lines_are_its_trials_whatever_count_is_asked(tmp_path):
    record(tmp_path, *({"case": "c0", "text": text} for text in "abc"), {"case": "x", "text": "d"})
    assert play(tmp_path, TARGET, trials=1).texts == ["a", "b", "c"]
    assert play(tmp_path, TARGET, trials=9).texts == ["a", "b", "c"]


def test_a_missing_line_or_a_recorded_error_is_an_unanswered_trial(tmp_path):
    record(tmp_path, {"case": "c0", "error": "timeout"})
    errors = [trace.error for trace in play(tmp_path, TARGET, "One", "Two").traces]
    assert errors == [
        "The bot reported an error: timeout",
        "`replies.jsonl` has no line for this case.",
    ]


def test_every_malformed_line_is_named(tmp_path):
    good = {"case": "c0", "text": "Hi"}
    record(tmp_path, good, "", '{"case": "c1", "text"', {"text": "?"}, {"case": "c2"}, good, "{")
    with pytest.raises(BadInput) as raised:
        play(tmp_path, TARGET)
    places = [(problem.file, problem.line) for problem in raised.value.problems]
    assert places == [("replies.jsonl", line) for line in (3, 4, 5, 7)]


@pytest.mark.parametrize(
    "save",
    [
        lambda line: f"\ufeff{json.dumps(line, ensure_ascii=False)}\r\n\r\n".encode(),
        lambda line: json.dumps(line, ensure_ascii=False).encode("utf-16"),
        lambda line: json.dumps([line], indent=2).encode(),
    ],
)
def test_a_recording_as_people_save_it(tmp_path, save):
    (tmp_path / "replies.jsonl").write_bytes(save({"case": 7, "text": "Été\u2028là"}))
    assert play(tmp_path, TARGET, {"id": "7", "input": "Hi"}).texts == ["Été\u2028là"]


def test_a_conversation_has_a_reply_for_each_turn(tmp_path):
    record(tmp_path, {"case": "c0", "turns": ["Which?", {"text": "Done"}], "state": {"n": 1}})
    trace = play(tmp_path, TARGET, ["Cancel", "A-1"]).trace
    assert [(turn.user, turn.reply.text) for turn in trace.turns] == [
        ("Cancel", "Which?"),
        ("A-1", "Done"),
    ]
    assert trace.state == {"n": 1}
    assert "has 3 turns" in play(tmp_path, TARGET, ["a", "b", "c"]).trace.error


def test_one_reply_stands_for_a_conversation_unless_an_earlier_turn_has_checks(tmp_path):
    record(tmp_path, {"case": "c0", "text": "Done"})
    assert play(tmp_path, TARGET, ["Cancel", "A-1"]).texts == ["Done"]
    checked = [{"user": "Cancel", "expect": {"refusal": False}}, "A-1"]
    assert "under `turns`" in play(tmp_path, TARGET, checked).trace.error


def test_a_missing_recording_is_bad_input_but_on_main_only_a_gap(tmp_path):
    with pytest.raises(BadInput, match="no such recording"):
        play(tmp_path, TARGET)
    assert "no such recording" in play(tmp_path, TARGET, main=True).stopped


def test_main_never_replays_the_pull_requests_own_recording(tmp_path):
    record(tmp_path, {"case": "c0", "text": "Hi"})
    played = play(tmp_path, TARGET | {"path": str(tmp_path / "replies.jsonl")}, main=True)
    assert played.traces == []
    assert "main has no recording" in played.stopped


def test_an_unreadable_reply_costs_only_its_trial(tmp_path):
    record(tmp_path, {"case": "c0", "text": "a", "refused": "maybe"}, {"case": "c0", "text": "b"})
    played = play(tmp_path, TARGET)
    assert played.texts == [None, "b"]
    assert "`refused` must be true or false" in played.traces[0].error
