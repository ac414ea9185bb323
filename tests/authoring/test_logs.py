import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from langchain_core.load import dumpd
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

from evalbot.authoring.logs import conversations_in, parse_log
from evalbot.errors import BadInput

Q1, A1, Q2, A2 = "Où est mon colis ?", "Quel numéro ?", "A-1", "Il part demain."
ARGS, RESULT = {"order": "A-1"}, {"ships": "tomorrow"}
CALL = {"id": "c", "type": "function", "function": {"name": "find", "arguments": json.dumps(ARGS)}}
CHAT = [
    {"role": "user", "content": Q1},
    {"role": "assistant", "content": A1},
    {"role": "user", "content": Q2},
    {"role": "assistant", "tool_calls": [CALL]},
    {"role": "tool", "tool_call_id": "c", "content": json.dumps(RESULT)},
    {"role": "assistant", "content": A2},
]
MODEL_CALLS = ((1, "t1"), (3, "t2"), (5, "t2"))


def read(log):
    text = log if isinstance(log, str) else json.dumps(log)
    return conversations_in(parse_log(text, "log"))


def texts(log):
    return [(each.questions, [reply.text for reply in each.replies]) for each in read(log)]


def lines(records):
    return "\n".join(map(json.dumps, records))


def table(records):
    out = io.StringIO()
    writer = csv.DictWriter(out, list({key: None for each in records for key in each}))
    writer.writeheader()
    for each in records:
        writer.writerow({k: v if isinstance(v, str) else json.dumps(v) for k, v in each.items()})
    return out.getvalue()


def langfuse():
    def span(name, trace, kind, asked, answered):
        own = {"id": name, "traceId": trace, "type": kind, "name": name, "startTime": trace + name}
        return own | {"parentObservationId": None, "input": asked, "output": answered}

    def trace(name, question, answer):
        asked = {"args": [], "kwargs": {"question": question, "lang": "fr"}}
        return {"id": name, "timestamp": name, "sessionId": "s", "input": asked, "output": answer}

    return [
        trace("t2", Q2, A2),
        trace("t1", Q1, A1),
        span("check", "t2", "GENERATION", [{"role": "user", "content": "Is A-1 rude?"}], "No"),
        span("find", "t2", "TOOL", ARGS, RESULT),
        span("search", "t1", "RETRIEVER", "colis", [{"page_content": "…"}]),
    ]


def generations():
    return [
        {"id": n, "traceId": t, "type": "GENERATION", "input": CHAT[:n], "output": CHAT[n]}
        for n, t in MODEL_CALLS
    ]


def langsmith(root=True):
    asks = AIMessage("", tool_calls=[{"id": "c", "name": "find", "args": ARGS}])
    result = ToolMessage(json.dumps(RESULT), tool_call_id="c")
    chat = [HumanMessage(Q1), AIMessage(A1), HumanMessage(Q2), asks, result, AIMessage(A2)]
    runs = []
    for n, trace in MODEL_CALLS:
        generation = {"text": chat[n].content, "type": "ChatGeneration", "message": dumpd(chat[n])}
        run = {"id": str(n), "trace_id": trace, "parent_run_id": trace, "session_id": "project"}
        run["inputs"] = {"messages": [[dumpd(each) for each in chat[:n]]]}
        run["outputs"] = {"generations": [[generation]], "llm_output": {}, "type": "LLMResult"}
        runs.append(run | {"run_type": "llm"})
    state = {"messages": [each.model_dump() for each in chat]}
    graph = {"id": "t2", "trace_id": "t2", "run_type": "chain", "outputs": state}
    return runs + [graph | {"inputs": {"messages": [["user", Q2]]}}] * root


def wrapped(value):
    if isinstance(value, dict):
        return {"kvlistValue": {"values": pairs(value)}}
    if isinstance(value, list):
        return {"arrayValue": {"values": list(map(wrapped, value))}}
    return {"stringValue": value} if isinstance(value, str) else {"intValue": str(value)}


def pairs(attributes):
    return [{"key": key, "value": wrapped(value)} for key, value in attributes.items()]


def otlp(attributes=lambda _: {}, events=lambda _: []):
    spans = [{"traceId": "t2", "spanId": "http", "attributes": pairs({"http.route": "/chat"})}]
    for n, trace in MODEL_CALLS:
        own = {"traceId": trace, "spanId": str(n), "parentSpanId": "http"}
        told = [{"name": name, "attributes": pairs(body)} for name, body in events(n)]
        spans.append(own | {"attributes": pairs(attributes(n)), "events": told})
    return {"resourceSpans": [{"resource": {}, "scopeSpans": [{"spans": spans}]}]}


def gen_ai(n):
    parts = [{"type": "text", "content": each.get("content")} for each in CHAT]
    parts[3] = {"type": "tool_call", "id": "c", "name": "find", "arguments": ARGS}
    parts[4] = {"type": "tool_call_response", "id": "c", "response": RESULT}
    chat = [{"role": m["role"], "parts": [part]} for m, part in zip(CHAT, parts, strict=True)]
    return {"gen_ai.input.messages": json.dumps(chat[:n]), "gen_ai.output.messages": [chat[n]]}


def numbered(asked, answered, message="", call="", function=""):
    def attributes(n):
        flat = {}
        for at, each in enumerate(CHAT[: n + 1]):
            start = (f"{asked}.{at}." if at < n else f"{answered}.0.") + message
            flat |= {start + key: value for key, value in each.items() if key != "tool_calls"}
            if "tool_calls" in each:
                start += f"tool_calls.0.{call}"
                flat |= {start + function + key: v for key, v in CALL["function"].items()}
                flat[f"{start}id"] = "c"
        return flat

    return attributes


def events(n):
    for each in CHAT[:n]:
        body = {key.replace("tool_call_", ""): v for key, v in each.items() if key != "role"}
        yield f"gen_ai.{each['role']}.message", body
    yield "gen_ai.choice", {"index": 0, "finish_reason": "stop", "message": CHAT[n]}


def log_records():
    records = [
        {"traceId": trace, "spanId": str(n), "eventName": name, "body": wrapped(body)}
        for n, trace in MODEL_CALLS
        for name, body in events(n)
    ]
    return {"resourceLogs": [{"scopeLogs": [{"logRecords": records}]}]}


OPENINFERENCE = numbered(
    "llm.input_messages", "llm.output_messages", "message.", "tool_call.", "function."
)
EXPORTS = {
    "langfuse": langfuse(),
    "langfuse lines": lines(langfuse()),
    "langfuse csv": table(langfuse()),
    "langfuse session": {"traces": langfuse()[:2], "observations": langfuse()[2:]},
    "langfuse api": {"data": generations(), "meta": {}},
    "langfuse generations csv": table(generations()[::-1]),
    "langsmith": lines(langsmith()),
    "langsmith models": langsmith(root=False),
    "langsmith csv": table(langsmith()),
    "attributes": otlp(gen_ai),
    "details event": otlp(events=lambda n: [("gen_ai.client.inference.details", gen_ai(n))]),
    "span events": otlp(events=events),
    "log records": log_records(),
    "openllmetry": otlp(numbered("gen_ai.prompt", "gen_ai.completion")),
    "openinference": otlp(OPENINFERENCE),
    "console": "\n".join(
        json.dumps({"context": {"trace_id": t, "span_id": n}, "attributes": gen_ai(n)}, indent=4)
        for n, t in MODEL_CALLS
    ),
    "gateway": lines(
        {"messages": CHAT[:n], "choices": [{"message": CHAT[n]}]} for n, _ in MODEL_CALLS
    ),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_its_conversation_once(name, caplog):
    assert texts(EXPORTS[name]) == [([Q1, Q2], [A1, A2])]
    [logged] = read(EXPORTS[name])
    calls = [[(c.tool, c.args, c.result) for c in reply.calls] for reply in logged.replies]
    assert calls == [[], [("find", ARGS, RESULT)]]
    assert not logged.known
    assert not caplog.records


@pytest.mark.parametrize("change", [str.lower, str.upper, str.title, str.swapcase])
@pytest.mark.parametrize("name", [name for name in EXPORTS if name.endswith("csv")])
def test_the_case_of_a_header_means_nothing(name, change):
    header, rows = EXPORTS[name].split("\n", 1)
    assert read(f"{change(header)}\n{rows}") == read(EXPORTS[name])
    assert read(f"{EXPORTS[name]}{change(header)}\n") == read(EXPORTS[name])


@pytest.mark.parametrize(
    ("on", "off"),
    [
        ("\x1b[1;32m", "\x1b[0m"),
        ("\x1b[01;31m\x1b[K", "\x1b[m\x1b[K"),
        ("\x1b[38:5:2m", "\x1b(B\x1b[m"),
    ],
)
def test_a_terminals_colours_mean_nothing(on, off):
    pasted = f"{on}Client:{off} {Q1}\n{on}Bot{off}: {on}{A1}{off}\n"
    assert texts(pasted) == texts(f"{on}{json.dumps(CHAT[:2])}{off}") == [([Q1], [A1])]


def test_langsmiths_project_is_no_conversation_but_its_thread_is():
    runs = [
        {"id": q, "run_type": "chain", "session_id": "p", "inputs": {"q": q}, "outputs": {"a": a}}
        for q, a in ((Q1, A1), (Q2, A2))
    ]
    assert texts(runs) == [([Q1], [A1]), ([Q2], [A2])]
    thread = {"extra": {"metadata": {"thread_id": "1"}}}
    assert texts([run | thread for run in runs]) == [([Q1, Q2], [A1, A2])]


def test_a_session_may_go_round_in_circles():
    traces = [{"id": n, "sessionId": "s", "input": "Yes", "output": "Sorry?"} for n in "ab"]
    assert texts(traces) == [(["Yes", "Yes"], ["Sorry?", "Sorry?"])]


@given(st.integers(1, 6), st.integers(0, 6), st.randoms())
def test_a_session_is_whole_whatever_history_and_order_it_has(turns, window, random):
    chat = [{"role": r, "content": f"{r} {n}"} for n in range(turns) for r in ("user", "assistant")]
    traces = [
        {"id": f"t{n}", "timestamp": f"2026-01-0{n + 1}", "sessionId": "s"}
        | {"input": chat[max(0, n - window) * 2 : n * 2 + 1], "output": chat[n * 2 + 1]}
        for n in range(turns)
    ]
    random.shuffle(traces)
    said = [each["content"] for each in chat]
    assert texts(traces) == [(said[::2], said[1::2])]


@pytest.mark.parametrize(("form", "first"), [(lines, 2), (table, 3)])
def test_what_cannot_be_read_is_said_with_its_line(form, first, caplog):
    traces = [
        {"id": "a", "input": Q1, "output": A1},
        {"id": "b", "input": {"x": 1, "y": 2}, "output": A1},
        {"id": "c", "input": " ", "output": A1},
    ]
    assert texts(form(traces)) == [([Q1], [A1])]
    assert f"log:{first}: This cannot be read" in caplog.messages[0]
    assert f"log:{first + 1}: " in caplog.messages[1]
    with pytest.raises(BadInput, match=f"log:{first - 1}: This cannot be read"):
        read(form(traces[1:]))


@pytest.mark.parametrize(
    "text",
    [
        f"Client : {Q1}\nBot : {A1}\n\nCliente\xa0: {Q2}\nBot\u202f: {A2}\n",
        f"Client : {Q1} / Bot : {A1} / Client : {Q2} / Bot : {A2}",
        f"**User:** {Q1}\n**Assistant**: {A1}\n> customer:\n{Q2}\n- AI: {A2}",
        f"[10:32] Client: {Q1}\n[10:32] Bot: {A1}\nClient (10:33) : {Q2}\n10:34 - Bot : {A2}",
    ],
)
def test_a_pasted_conversation(text):
    assert texts(text) == [([Q1, Q2], [A1, A2])]


def test_a_pasted_message_goes_on_and_a_heading_is_said(caplog):
    assert texts("Ticket 4\nUser: Hi\nBot: Yes.\nNote: soon") == [(["Hi"], ["Yes.\nNote: soon"])]
    assert caplog.messages == ["log:1: What comes before the first speaker is left out."]
    read("User: Hi\nBot: Yes.\nMarie: When?\nBot: Soon.")
    assert "log:3: `Marie` is no known speaker" in caplog.text


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ("\nHello there", "log:2: This is not a conversation"),
        ("Client :\nBot : Oui.", "log:1: .* no message from a user"),
        ([{"role": "user", "content": " "}], "no message from a user"),
        (otlp(), "log:1: No message from a user can be read"),
    ],
)
def test_nothing_empty_is_read(log, message):
    with pytest.raises(BadInput, match=message):
        read(log)
