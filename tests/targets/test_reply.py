import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalbot.clients.errors import BotError
from evalbot.targets.reply import parse_reply
from evalbot.trace import Call, Exchange, Reply, Trace, Usage


def reply(value):
    return parse_reply(value)[0]


def test_plain_text_says_nothing_of_calls_sources_or_state():
    assert parse_reply("Hello") == (Reply(text="Hello"), None)


def test_no_calls_key_is_unknown_and_an_empty_list_is_none():
    assert reply({"text": "Hi"}).calls is None
    assert reply({"text": "Hi", "calls": []}).calls == ()


@pytest.mark.parametrize(
    "text", ['{"category":  "billing"}', "[1, 2]", "42", "null", '"quoted"', '{"amount": 1,', "{a}"]
)
def test_json_that_is_the_answer_stays_as_it_was_written(text):
    assert reply(text) == Reply(text=text)


def test_an_object_of_the_bots_own_becomes_json_text():
    assert json.loads(reply({"intent": "été"}).text) == {"intent": "été"}
    assert json.loads(reply({"text": {"intent": "refund"}}).text) == {"intent": "refund"}


def test_sources_as_objects():
    sources = [
        {"path": "kb/a.md", "section": "delays"},
        {"page_content": "…", "id": "17", "metadata": {"source": "kb/b.md"}},
        {"title": "C", "url": "https://example.com/c"},
        None,
    ]
    expected = ("kb/a.md#delays", "kb/b.md", "https://example.com/c")
    assert reply({"text": "Hi", "sources": sources}).sources == expected
    assert reply({"text": "Hi", "sources": "kb/a.md"}).sources == ("kb/a.md",)


@pytest.mark.parametrize(
    ("sent", "read"),
    [
        ({"tool": "t", "args": '{"id": 1}', "ms": 3}, {"args": {"id": 1}}),
        (
            {"name": "t", "arguments": {"id": 1}, "output": "ok"},
            {"args": {"id": 1}, "result": "ok"},
        ),
        ({"function": {"name": "t", "arguments": '{"id"'}}, {"args": '{"id"'}),
        ({"tool": "t", "args": None, "error": False}, {}),
        ({"tool": "t", "error": ""}, {}),
        ({"tool": "t", "error": True}, {"error": "failed"}),
        ({"tool": "t", "error": {"message": "No such order"}}, {"error": "No such order"}),
        ({"tool": "t", "error": {"code": 404}}, {"error": '{"code": 404}'}),
        ({"tool": "t", "result": {"error": "E4"}}, {"result": {"error": "E4"}, "error": "E4"}),
        ({"tool": "t", "result": "Error: no"}, {"result": "Error: no", "error": "Error: no"}),
        ({"tool": "t", "result": "Error E4", "error": False}, {"result": "Error E4"}),
        ("t", {}),
    ],
)
def test_calls_in_their_usual_shapes(sent, read):
    assert reply({"text": "Hi", "calls": [sent]}).calls == (Call(tool="t", **read),)


@pytest.mark.parametrize(
    "usage",
    [
        {"input_tokens": 7, "output_tokens": 2},
        {"prompt_tokens": 7, "completion_tokens": 2, "total_tokens": 9, "details": {}},
        {"inputTokens": "7", "outputTokens": 2.0},
        {"input_tokens": 3, "cache_read_input_tokens": 4, "output_tokens": 2},
    ],
)
def test_usage_under_its_usual_names(usage):
    assert reply({"text": "", "usage": usage}).usage == Usage(input_tokens=7, output_tokens=2)


def test_messages_count_from_the_users_last_turn():
    def called(name):
        return {"id": "same", "function": {"name": name, "arguments": '{"id": "A-1"}'}}

    messages = [
        {"role": "user", "content": "Hi"},
        {"role": "assistant", "content": "Earlier", "tool_calls": [called("earlier")]},
        {"role": "user", "content": "Cancel A-1"},
        {"role": "assistant", "content": None, "tool_calls": [called("get"), called("cancel")]},
        {"role": "tool", "tool_call_id": "same", "content": '{"status": "sent"}'},
        {"role": "tool", "tool_call_id": "same", "content": "Error: too late"},
        {"role": "assistant", "content": [{"type": "text", "text": "Too late."}]},
    ]
    read, state = parse_reply({"messages": messages, "state": {"n": 1}})
    assert (read.text, state) == ("Too late.", {"n": 1})
    assert [(call.tool, call.result, call.error) for call in read.calls] == [
        ("get", {"status": "sent"}, None),
        ("cancel", "Error: too late", "Error: too late"),
    ]


def test_a_chat_completion_does_not_prove_that_nothing_was_called():
    read = reply({"choices": [{"message": {"content": "Hi"}, "finish_reason": "length"}]})
    assert read == Reply(text="Hi", truncated=True)


@pytest.mark.parametrize(
    ("value", "why"),
    [
        (None, "returned nothing"),
        ({"text": None}, "no `text`"),
        ({"answer": "Done", "calls": [{"tool": "refund"}]}, "no `text`"),
        ({"messages": [{"role": "user", "content": "Hi"}]}, "no `text`"),
        ({"choices": [{"message": {"role": "user"}}]}, "no `text`"),
        ({"error": "overloaded"}, "reported an error: overloaded"),
        ({"text": "", "error": {"code": 1}}, "reported an error"),
        ('{"text": "Half a rep', "not valid JSON"),
        ("{'text': 'A Python dict'}", "not valid JSON"),
        ({"text": "Hi", "calls": [{"args": {}}]}, "names no `tool`"),
        ({"text": "Hi", "refused": "maybe"}, "must be true or false"),
        ('{"text": "Hi", "state": ' + "[" * 150 + "]" * 150 + "}", "nested"),
        ('{"text": "Hi", "state": ' + "[" * 100_000, "nested"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_no_reply_is_an_error_and_never_text(value, why):
    with pytest.raises(BotError, match=why):
        parse_reply(value)


def test_half_an_emoji_and_nan_are_replaced():
    read, state = parse_reply('{"text": "a\\ud83d b\\ud83d\\ude00", "state": [NaN, 1e999, 1.5]}')
    assert (read.text, state) == ("a\ufffd b😀", [None, None, 1.5])


def test_the_deepest_json_allowed_can_be_stored_and_read_back():
    deep = "[" * 99 + "]" * 99
    read, state = parse_reply({"text": "", "calls": [{"tool": "t", "args": deep}], "state": deep})
    trace = Trace(turns=[Exchange(user="", reply=read, state=state)])
    assert Trace.model_validate_json(trace.model_dump_json()) == trace


KEYS = (
    "text sources calls state usage refused messages choices message role type content tool args "
    "error function tool_calls tool_call_id metadata input_tokens category"
)
ANYTHING = st.recursive(
    st.one_of(
        st.none(),
        st.booleans(),
        st.floats(),
        st.integers(),
        st.sampled_from(["assistant", "tool", "text", "\ud800", '{"a": "\\udc00"}', "[NaN]", ""]),
    ),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS.split()), inner)
    ),
    max_leaves=12,
)


@given(st.dictionaries(st.sampled_from(KEYS.split()), ANYTHING), st.booleans())
def test_anything_is_a_fault_or_a_trace_that_can_be_stored(value, with_text):
    try:
        read, state = parse_reply(value | {"text": "Hi"} if with_text else value)
    except BotError as fault:
        assert str(fault).encode()
    else:
        trace = Trace(turns=[Exchange(user="", reply=read)], state=state)
        assert Trace.model_validate_json(trace.model_dump_json()) == trace


@pytest.mark.parametrize("count", [12, 12.0, "12", "12.0", "12.00"])
def test_a_count_of_tokens_however_it_is_written(count):
    assert reply({"text": "Hi", "usage": {"input_tokens": count}}).usage == Usage(input_tokens=12)


@pytest.mark.parametrize("count", [float("nan"), float("inf"), "NaN", -1, 1e300, 10**30, 1.5, True])
def test_what_is_no_count_of_tokens_is_unknown(count):
    assert reply({"text": "Hi", "usage": {"input_tokens": count}}).usage is None


@pytest.mark.parametrize(
    "value",
    [
        {"text": "Hi", "usage": {"input_tokens": 10**5000}},
        {"text": "Hi", "category": 10**5000},
    ],
    ids=["count", "category"],
)
def test_a_reply_that_cannot_be_read_is_the_bots_error(value):
    with pytest.raises(BotError, match="cannot be read"):
        parse_reply(value)
