import json

import pytest

from evalbot.authoring.logs import conversations_in
from evalbot.clients.errors import BotError
from evalbot.formats.documents import parse_json
from evalbot.targets.reply import parse_reply
from evalbot.trace import Reply
from tests.conversations.transcripts import ARGS, ASKED, SAID, TOOL, transcripts

DONE = {"role": "assistant", "content": SAID}
LISTS = [name for name, value in transcripts().items() if isinstance(value, list)]


def reply(value):
    return parse_reply(value)[0]


def called(tool, result):
    return [
        {"type": "function_call", "call_id": "1", "name": tool, "arguments": "{}"},
        {"type": "function_call_output", "call_id": "1", "output": result},
    ]


@pytest.mark.parametrize("name", transcripts())
def test_each_format_is_read_whole(name):
    value = transcripts()[name]
    for form in [value, json.dumps(value), *([{"messages": value * 2}] if name in LISTS else [])]:
        read = reply(form)
        assert (read.text, read.unread) == (SAID, ())
        assert [(call.tool, call.args, call.error) for call in read.calls] == [(TOOL, ARGS, None)]
        assert "ok" in str(read.calls[0].result)


@pytest.mark.parametrize("options", [{"result": "Error: locked"}, {"result": "no", "failed": True}])
def test_a_failure_by_its_flag_or_its_words(options):
    read = {name: reply(value) for name, value in transcripts(**options).items()}
    assert [name for name, each in read.items() if not each.calls[0].error] == []


@pytest.mark.parametrize("name", LISTS)
def test_a_log_is_read_turn_by_turn(name):
    [logged] = conversations_in(parse_json(json.dumps(transcripts()[name] * 2), "log.json"))
    assert logged.questions == [ASKED, ASKED]
    assert [(each.text, len(each.calls)) for each in logged.replies] == [(SAID, 1)] * 2


@pytest.mark.parametrize(
    "value",
    [
        {"choices": [{"message": DONE}]},
        {"object": "response", "text": {"format": {}}, "output": [DONE]},
        {"type": "message", "role": "assistant", "content": [{"type": "text", "text": SAID}]},
        {"type": "ai", "content": SAID, "tool_calls": []},
        {"candidates": [{"content": {"parts": [{"text": SAID}]}}]},
        {"output": {"message": {"role": "assistant", "content": [{"text": SAID}]}}},
        [{"recipient_id": "u", "text": SAID}, {"recipient_id": "u", "image": "a.png"}],
    ],
)
def test_a_single_completion_does_not_show_that_nothing_was_called(value):
    assert reply(value) == Reply(text=SAID)


@pytest.mark.parametrize(
    ("tool", "result", "kept"),
    [
        ("transfer_to_billing_agent", '{"assistant": "Billing agent"}', False),
        ("transfer_to_human", "Ticket T-1", True),
        ("transfer_to_account", '{"assistant": "Billing"}', True),
        ("final_result_upload", "Sent", True),
    ],
)
def test_only_a_frameworks_own_workings_are_no_calls(tool, result, kept):
    assert bool(reply([*called(tool, result), DONE]).calls) == kept


def test_an_output_tool_gives_the_answer():
    read = reply(called("final_result", "Final result processed."))
    assert (read.text, read.calls) == ("{}", ())


@pytest.mark.parametrize(
    "odd",
    [
        {"role": "robot", "content": "Hi"},
        {"role": "assistant", "content": [{"type": "deed", "what": "refund"}]},
        {"role": "tool", "tool_call_id": "9", "content": "refunded"},
        DONE | {"deeds": ["refund"]},
    ],
)
def test_what_is_left_over_is_said_unless_the_bot_lists_its_calls(odd):
    messages = [*called("get", "ok"), odd, DONE]
    assert (len(reply(messages).calls), len(reply(messages).unread)) == (1, 1)
    assert reply({"messages": messages, "calls": []}).unread == ()


def test_harmless_parts_are_not_left_over():
    parts = [
        {"type": "image_url", "image_url": {"url": "a.png"}},
        {"type": "source-url", "url": "https://example.com"},
        {"type": "text", "text": SAID, "citations": [{"title": "Returns"}]},
    ]
    message = DONE | {"content": parts, "metadata": {"tags": ["a"]}}
    assert reply({"messages": [message], "customer": {"name": "A"}}) == Reply(text=SAID, calls=())


@pytest.mark.parametrize(
    "value",
    [
        {"messages": ["Hello", "Bye"]},
        {"messages": [{"type": "info", "body": "Hello"}]},
        {"intent": "refund", "messages": []},
        {"output": [1], "content": "Hello"},
        {"role": "admin", "content": "Hello"},
        {"events": [{"type": "concert", "day": "Monday"}]},
        [{"type": "product", "name": "Tent"}],
    ],
)
def test_a_bots_own_json_stays_an_answer(value):
    assert reply(value) == Reply(text=json.dumps(value))


@pytest.mark.parametrize("value", [[], {"messages": []}])
def test_no_message_is_an_empty_reply(value):
    assert reply(value) == Reply(text="")


def test_a_transcript_that_cannot_be_read_shows_its_start_and_the_mapping():
    with pytest.raises(BotError, match=r'\{"data": \{"history".*`reply: '):
        reply({"data": {"history": [DONE]}})
