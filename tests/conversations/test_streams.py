import json
import random

import pytest

from evalbot.clients.errors import BotError
from evalbot.conversations.streams import from_events, read_stream, start_of_stream
from evalbot.targets.reply import parse_reply
from evalbot.trace import Usage

TOOL, ARGS, HALVES = "cancel_order", {"id": "A"}, ('{"id":', ' "A"}')


def chat(end=None, **delta):
    return {"choices": [{"delta": delta, "finish_reason": end}]}


def fragment(arguments, name=None, **keys):
    return chat(tool_calls=[{"function": {"name": name, "arguments": arguments}, **keys}])


def typed(kind, **keys):
    return {"type": kind, **keys}


def message(kind, content, **keys):
    return typed(kind, content=content, additional_kwargs={}, **keys)


def run_item(name, item):
    return typed("run_item_stream_event", name=name, item={"raw_item": item})


def gemini(*parts, end=None):
    return {"candidates": [{"content": {"parts": list(parts)}, "finishReason": end}]}


def adk(*parts, partial=None):
    return {"author": "a", "invocation_id": "i", "partial": partial, "content": {"parts": [*parts]}}


def bedrock(**delta):
    return {"contentBlockDelta": {"contentBlockIndex": 0, "delta": delta}}


def anthropic(kind, **keys):
    return typed("content_block_delta", index=0, delta=typed(kind, **keys))


def pydantic(kind, **part):
    return {"event_kind": kind, "index": 0, "part": part}


ITEM = typed("function_call", call_id="a", name=TOOL, arguments=json.dumps(ARGS))
ASKS = message("ai", "", id="1", tool_calls=[{"name": TOOL, "args": ARGS, "id": "a"}])
FAILS = message("tool", "Shipped", id="2", tool_call_id="a", status="error")
SAYS = message("ai", [typed("reasoning", reasoning="Hm"), typed("text", text="Done.")], id="3")
EARLIER = [
    message("ai", "Old", id="o", tool_calls=[{"name": "old", "args": {}, "id": "z"}]),
    message("human", "Hi", id="h"),
]
RESPONSE = {"id": "a", "name": TOOL, "response": {"error": "Shipped"}}

# In each, the tool is called and fails, the model thinks "Hm", and it says "Done."
STREAMS = {
    "chat": [
        fragment(HALVES[0], TOOL, index=0, id="a"),
        fragment(HALVES[1], index=0),
        chat("tool_calls"),
        {"role": "tool", "tool_call_id": "a", "content": "Error: Shipped"},
        chat(reasoning_content="Hm"),
        chat(content="Done."),
        chat("stop"),
    ],
    "agents": [
        typed("raw_response_event", data=typed("response.created")),
        typed("raw_response_event", data=typed("response.completed", response={"output": [ITEM]})),
        run_item("tool_called", ITEM),
        run_item(
            "tool_output", typed("function_call_output", call_id="a", output="Error: Shipped")
        ),
        run_item("handoff_requested", ITEM | {"call_id": "h", "name": "transfer_to_billing"}),
        run_item("handoff_occured", typed("function_call_output", call_id="h", output="{}")),
        typed("response.created"),
        typed("response.reasoning_summary_text.delta", delta="Hm"),
        typed("response.output_text.delta", delta="Done."),
        typed("response.output_item.done", item=typed("message", content=[{"text": "Done."}])),
        typed(
            "response.completed",
            response={"output": [typed("message", content=[{"text": "Done."}])]},
        ),
    ],
    "anthropic": [
        typed("message_start"),
        typed(
            "content_block_start",
            index=0,
            content_block=typed("tool_use", id="a", name=TOOL, input={}),
        ),
        *(anthropic("input_json_delta", partial_json=half) for half in HALVES),
        typed("message_stop"),
        typed("tool_result", tool_use_id="a", content="Shipped", is_error=True),
        typed("message_start"),
        typed("ping"),
        anthropic("thinking_delta", thinking="Hm"),
        anthropic("text_delta", text="Done."),
        typed("message_stop"),
    ],
    "vercel": [
        typed("start-step"),
        typed("tool-input-available", toolCallId="a", toolName=TOOL, input=ARGS),
        typed("tool-output-error", toolCallId="a", errorText="Shipped"),
        typed("reasoning-delta", delta="Hm"),
        typed("text-delta", delta="Done."),
        typed("finish"),
    ],
    "bedrock": [
        {"messageStart": {"role": "assistant"}},
        {
            "contentBlockStart": {
                "contentBlockIndex": 0,
                "start": {"toolUse": {"toolUseId": "a", "name": TOOL}},
            }
        },
        *(bedrock(toolUse={"input": half}) for half in HALVES),
        {"toolResult": {"toolUseId": "a", "status": "error", "content": [{"text": "Shipped"}]}},
        bedrock(reasoningContent={"text": "Hm"}),
        bedrock(text="Done."),
        {"messageStop": {"stopReason": "end_turn"}},
    ],
    "gemini": [
        gemini({"functionCall": {"name": TOOL, "args": ARGS}}, end="STOP"),
        {"role": "user", "parts": [{"functionResponse": RESPONSE | {"id": None}}]},
        gemini({"text": "Hm", "thought": True}),
        gemini({"text": "Done."}, end="STOP"),
    ],
    "adk": [
        adk({"function_call": {"id": "a", "name": TOOL, "args": ARGS}, "text": None}),
        adk({"function_response": RESPONSE}),
        adk({"text": "Done."}, partial=True),
        adk({"text": "Hm", "thought": True}, {"text": "Done."}),
    ],
    "pydantic-ai": [
        pydantic("part_start", part_kind="tool-call", tool_call_id="a", tool_name=TOOL, args=""),
        pydantic(
            "function_tool_call", part_kind="tool-call", tool_call_id="a", tool_name=TOOL, args=ARGS
        ),
        pydantic(
            "function_tool_result", part_kind="retry-prompt", tool_call_id="a", content="Shipped"
        ),
        pydantic("part_start", part_kind="thinking", content="Hm"),
        pydantic("part_start", part_kind="text", content="Done."),
    ],
    "updates": [
        {"agent": {"messages": [ASKS]}},
        {"tools": {"messages": [FAILS]}},
        {"agent": {"messages": [SAYS]}},
    ],
    "values": [{"messages": [*EARLIER, ASKS, FAILS, SAYS][:n]} for n in (2, 3, 4, 5)],
    "messages": [
        [it, {"langgraph_node": "tools"}] for it in (ASKS, FAILS, SAYS | {"type": "AIMessageChunk"})
    ],
}
ENDED = ("chat", "agents", "anthropic", "vercel", "bedrock", "gemini", "adk")


def server_sent(events):
    return "".join(f"data: {json.dumps(event)}\n\n" for event in events)


def json_lines(events):
    return "\n".join(map(json.dumps, events))


@pytest.mark.parametrize("frame", [server_sent, json_lines])
@pytest.mark.parametrize("name", STREAMS)
def test_each_format_is_read_by_its_content(name, frame):
    told = read_stream(frame(STREAMS[name]))
    reply = parse_reply(told)[0]
    assert (reply.text, told["reasoning"], told.get("unread")) == ("Done.", "Hm", None)
    assert [(it.tool, it.args, "Shipped" in it.error) for it in reply.calls] == [(TOOL, ARGS, True)]


@pytest.mark.parametrize("name", ENDED)
def test_a_stream_without_its_end_is_an_error(name):
    with pytest.raises(BotError, match="cut short"):
        from_events(STREAMS[name][:-1])


@pytest.mark.parametrize(
    "event",
    [
        typed("response.failed", response={"error": {"message": "Oops"}}),
        {"throttlingException": {"message": "Oops"}, "messageStop": {}},
        adk() | {"error_code": "500", "error_message": "Oops"},
        typed("error", errorText="Oops"),
    ],
)
def test_a_failed_stream_is_an_error(event):
    with pytest.raises(BotError, match="Oops"):
        from_events([event])


def test_a_refusal_and_a_reply_out_of_tokens():
    assert from_events([chat(refusal="No."), chat("stop")]) == {"text": "No.", "refused": True}
    assert from_events([chat("length", content="It")]) == {"text": "It", "truncated": True}


@pytest.mark.parametrize("keys", [({}, {}), ({"index": 0, "id": "a"}, {"index": 0, "id": "b"})])
@pytest.mark.parametrize("second", ["get", TOOL])
def test_parallel_calls_stay_apart(keys, second):
    events = [fragment("{}", "get", **keys[0]), fragment("{}", second, **keys[1]), chat("stop")]
    assert [call["tool"] for call in from_events(events)["calls"]] == ["get", second]


@pytest.mark.parametrize(
    ("key", "kept"), [("agent_name", False), ("agentName", False), ("reason", True)]
)
def test_a_transfer_that_names_no_agent_is_a_call_streamed_or_whole(key, kept):
    call = {"functionCall": {"name": "transfer_to_agent", "args": {key: "billing"}}}
    response = gemini(call, {"text": "Done."}, end="STOP")
    for told in (response, from_events([response])):
        reply = parse_reply(told)[0]
        assert (bool(reply.calls), reply.unread) == (kept, ())


def test_geminis_tokens_count_alike_streamed_or_whole():
    counts = {"promptTokenCount": 8, "toolUsePromptTokenCount": 2, "candidatesTokenCount": 7}
    response = gemini({"text": "Done."}, end="STOP") | {"usageMetadata": counts}
    for told in (response, from_events([response])):
        assert parse_reply(told)[0].usage == Usage(input_tokens=10, output_tokens=7)


def test_the_data_stream_and_an_array_of_chunks():
    text = (
        '9:{"toolCallId":"1","toolName":"get","args":{}}\na:{"toolCallId":"1","result":5}\n0:"Hi"'
    )
    assert read_stream(text) == {"text": "Hi", "calls": [{"tool": "get", "args": {}, "result": 5}]}
    assert read_stream(json.dumps(STREAMS["gemini"], indent=1))["text"] == "Done."
    for cut in (text[:-1], json.dumps(STREAMS["gemini"])[:-9]):
        with pytest.raises(BotError, match="cut short"):
            read_stream(cut)


@pytest.mark.parametrize(
    "text",
    [
        "data: 5 GB a month",
        "data: 5 GB\ncalls: unlimited",
        "1: Open the app\n2: Log in",
        'a:"yes"\nb:"no"',
        'We send:\n```\ndata: {"text": "a"}\n\n```',
        '{"type": "billing"}\n{"type": "refund"}',
        "[1, 2]",
        json.dumps([ASKS, FAILS, SAYS]),
        json.dumps(STREAMS["adk"]),
    ],
)
def test_prose_and_whole_answers_are_no_streams(text):
    assert (read_stream(text), start_of_stream(text)) == (None, None)


def test_a_stream_is_found_after_logs_and_in_a_generators_strings():
    assert start_of_stream("Loading\n" + server_sent(STREAMS["chat"])) == len("Loading\n")
    assert from_events([server_sent([it]) for it in STREAMS["chat"]])["text"] == "Done."
    assert from_events(["data", ": 5 GB"])["text"] == "data: 5 GB"


def test_a_mapping_over_a_known_stream_keeps_the_results():
    paths = {"calls": "type == 'tool-input-available' && [{tool: toolName, args: input}]"}
    assert from_events(STREAMS["vercel"], paths)["calls"][0]["error"] == "Shipped"


@pytest.mark.parametrize(
    ("event", "harmless"),
    [
        (typed("ping"), True),
        (typed("step", name="writing"), True),
        ({"conversation_id": "1", "metadata": {"model": "m"}}, True),
        (typed("step", tool=TOOL), False),
        (typed("tool_start", text=TOOL), False),
        (typed("order_cancelled", order="A"), False),
        ({TOOL: ARGS}, False),
    ],
)
def test_an_event_that_might_be_an_action_is_said_unless_calls_are_mapped(event, harmless):
    events = [{"text": "Hi"}, event]
    assert ("unread" not in from_events(events)) == harmless
    assert "unread" not in from_events(events, {"calls": "mine"})


def test_a_stream_with_no_text_shows_its_start_and_what_to_write():
    with pytest.raises(BotError, match=r'reply\.text.*"piece": "Hi"'):
        read_stream(server_sent([{"piece": "Hi"}]))


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def disguise(events, rng):
    holder, key = rng.choice(list(places(events)))
    value, way = holder[key], rng.choice(["key", "value", "object", "list"])
    if way == "key" and isinstance(holder, dict):
        holder["other"] = holder.pop(key)
    elif way == "value" and isinstance(value, str) and value != TOOL:
        holder[key] = "other"
    else:
        holder[key] = [value] if way == "list" else {"other": value}


@pytest.mark.parametrize("name", STREAMS)
def test_renaming_or_wrapping_any_part_never_loses_a_write_in_silence(name):
    rng = random.Random(name)
    for _ in range(400):
        events = json.loads(json.dumps(STREAMS[name]))
        disguise(events, rng)
        try:
            told = from_events(events)
        except BotError:
            continue
        assert told.get("unread") or TOOL in [it["tool"] for it in told.get("calls", [])], events


QUESTION, CRITIQUE = message("human", "Hi", id="q"), message("human", "Try again", id="c")
THIS_TURN = [ASKS, FAILS, CRITIQUE, SAYS]
OLD_TURN = [message("human", "Before", id="b"), *EARLIER[:2]]


@pytest.mark.parametrize(
    "events",
    [
        [{"messages": [*OLD_TURN, QUESTION, *THIS_TURN[:n]]} for n in range(5)],
        [{"messages": [*OLD_TURN, QUESTION, *THIS_TURN[:n]]} for n in (0, 4)],
        [{"node": {"messages": step}} for step in ([ASKS], [FAILS, CRITIQUE], [SAYS])],
        [{"node": {"messages": [each]}} for each in THIS_TURN]
        + [{"messages": [*OLD_TURN, QUESTION, *THIS_TURN]}],
        [{"messages": each} for each in (OLD_TURN, [*OLD_TURN, QUESTION, ASKS, FAILS, SAYS])],
    ],
    ids=["values", "one step", "updates", "updates, then the state", "a checkpoint first"],
)
def test_a_graph_that_writes_in_the_users_name_hides_no_call(events):
    reply, _ = parse_reply(from_events(events))
    assert [(call.tool, call.error) for call in reply.calls] == [(TOOL, "Shipped")]
    assert (reply.text, reply.unread) == ("Done.", ())


def test_a_call_that_only_a_teams_own_messages_show_is_unread():
    def calling(tool):
        return {"role": "assistant", "tool_calls": [{"id": tool, "function": {"name": tool}}]}

    told = {"messages": [calling("old"), {"role": "user", "content": "Hi"}, calling(TOOL)]}
    events = [typed("text-start"), typed("text-delta", delta="Hi"), told, typed("finish")]
    [unread] = parse_reply(from_events(events))[0].unread
    assert TOOL in unread
