"""A turn that fails, pauses or talks to itself still did what it did."""

import json
import sys

import pytest

from evalbot.clients.errors import BotError
from evalbot.targets.reply import parse_reply
from tests.support.project import Project

CALL = {"tool": "cancel_order", "args": {"id": "1"}}
ITEM = {"type": "function_call", "call_id": "1", "name": "cancel_order", "arguments": "{}"}
EVENT = {"type": "tool-input-available", "toolCallId": "1", "toolName": "cancel_order", "input": {}}
SENT = f'data: {{"type": "start-step"}}\n\ndata: {json.dumps(EVENT)}\n\n'
CONTENT = {"role": "model", "parts": [{"functionCall": {"name": "cancel_order", "args": {}}}]}
ADK = {"author": "bot", "invocationId": "1"}
FAILED = [
    SENT,
    SENT + 'data: {"type": "te',
    SENT + 'data: {"type": "error", "errorText": "Oops"}\n\n',
    "[" + json.dumps({"candidates": [{"content": CONTENT}]}) + ', {"candi',
    {"error": "Oops", "calls": [CALL]},
    {"error": "Oops", "messages": [ITEM]},
    {"object": "response", "status": "failed", "output": [ITEM]},
    [ADK | {"content": CONTENT}, ADK | {"errorCode": "500"}],
]


def tools(calls):
    return [call.tool for call in calls]


@pytest.mark.parametrize("reply", FAILED)
def test_the_error_holds_the_calls(reply):
    with pytest.raises(BotError) as raised:
        parse_reply(reply)
    assert tools(raised.value.calls) == ["cancel_order"]


@pytest.mark.parametrize(
    "target",
    [
        {"type": "recorded", "path": "replies.jsonl"},
        {"type": "command", "run": "cat cut.txt"},
        {"type": "python", "call": "bot:reply", "python": sys.executable},
    ],
)
def test_the_write_blocks(tmp_path, target):
    files = {
        "evalbot.yml": {"target": target, "tools": {"write": ["cancel_order"]}},
        "cases/all.yml": [
            {"id": "c1", "input": "Where is my order?", "expect": {"action": {"calls": []}}}
        ],
        "replies.jsonl": {"case": "c1", "text": "On its way.", "calls": []},
        "cut.txt": {"text": "On its way.", "calls": []},
        "bot.py": "def reply(request):\n    return {'text': 'On its way.', 'calls': []}\n",
    }
    project = Project(tmp_path)
    project.commit(files)
    project.git("checkout", "-q", "-b", "change")
    project.commit(
        {
            "replies.jsonl": {"case": "c1", "error": "Oops", "calls": [CALL]},
            "cut.txt": SENT,
            "bot.py": f"def reply(request):\n    yield {EVENT}\n    raise OSError('Oops')\n",
        }
    )
    done = project.evalbot("check")
    assert (done.returncode, "cancel_order" in done.stdout) == (1, True), done.stdout + done.stderr


def test_a_message_in_the_users_name_hides_no_call():
    asked, said = {"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}
    picture = {"role": "user", "content": [{"type": "image_url", "image_url": {"url": "a"}}]}
    nudge = {"role": "user", "content": "Now sum up."}
    assert tools(parse_reply([asked, ITEM, picture, said])[0].calls) == ["cancel_order"]
    assert tools(parse_reply([asked, ITEM, nudge, said], "Hi")[0].calls) == ["cancel_order"]
    assert tools(parse_reply([asked, ITEM, said, asked, said], "Hi")[0].calls) == []


def graph(tool, *results, **state):
    call = {"type": "ai", "content": "Done", "tool_calls": [{"name": tool, "args": {}, "id": "1"}]}
    answers = [{"type": "tool", "tool_call_id": "1", "content": it} for it in results]
    return {"messages": [call, *answers], **state}


@pytest.mark.parametrize(
    ("state", "calls"),
    [
        (graph("transfer_to_billing", "Successfully transferred to billing"), []),
        (graph("transfer_to_human", "Successfully transferred to human"), [False]),
        (graph("cancel_order", __interrupt__=[{"value": "Sure?"}]), [True]),
        ({"messages": [{"type": "ai", "content": [{"type": "image", "url": "a"}, "Hi"]}]}, []),
    ],
)
def test_a_stream_and_a_whole_reply_agree(state, calls):
    for value in (state, {"events": [state], "yielded": True}):
        reply, _ = parse_reply(value)
        assert ([bool(call.error) for call in reply.calls], reply.unread) == (calls, ())


@pytest.mark.parametrize("extra", ["images", "sources", "thinking_blocks", "parsed_output"])
def test_what_servers_add_to_a_message_is_harmless_unless_it_holds_a_call(extra):
    said = {"role": "assistant", "content": "Hi"}
    assert not parse_reply([said | {extra: [{"url": "a"}]}])[0].unread
    assert parse_reply([said | {extra: [ITEM]}])[0].unread


def test_a_telephone_call_is_no_tools():
    assert not parse_reply({"text": "Hi", "type": "voice_call", "call_id": "7"})[0].unread
    answer = '{"call_id": "7", "type": "support", "output": "A refund"}'
    assert parse_reply(answer)[0].text == answer
