"""The records of Langfuse, LangSmith and OpenTelemetry, under one set of names."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from evalbot.clients.data import holds, load_or_keep
from evalbot.conversations.steps import Node, listed
from evalbot.formats.documents import Document
from evalbot.formats.sheets import fold
from evalbot.values import Json

_LISTS = (
    "data result trace traces session observations runs child_runs examples batches spans "
    "resource_spans scope_spans resource_logs scope_logs log_records"
)
# The first that a record has, among its keys, its attributes and its metadata.
_NAMES = {
    "id": "span_id context.span_id run_id id",
    "trace": "trace_id context.trace_id",
    "parent": "parent_span_id parent_observation_id parent_run_id parent_id",
    "session": "metadata.thread_id metadata.session_id metadata.conversation_id thread_id "
    "gen_ai.conversation.id session.id langfuse.session.id session_id",
    "start": "start_time_unix_nano time_unix_nano start_time timestamp",
    "kind": "gen_ai.operation.name openinference.span.kind traceloop.span.kind "
    "langfuse.observation.type langsmith.span.kind run_type span_kind type",
    "name": "gen_ai.tool.name tool.name traceloop.entity.name ai.tool_call.name name",
    "error": "error error.type exception.message",
    "input": "gen_ai.input.messages llm.input_messages gen_ai.prompt ai.prompt.messages ai.prompt "
    "gen_ai.tool.call.arguments ai.tool_call.args traceloop.entity.input "
    "langfuse.observation.input langfuse.trace.input input.value inputs input",
    "output": "gen_ai.output.messages llm.output_messages gen_ai.completion ai.response.text "
    "gen_ai.tool.call.result ai.tool_call.result traceloop.entity.output "
    "langfuse.observation.output langfuse.trace.output output.value outputs output response",
}
_SIGNS = ("trace_id", "span_id", "context.span_id", "run_type", "session_id", "event_name")
_COLUMNS = {
    name.replace("_", ""): name
    for name in " ".join([*_NAMES.values(), *_SIGNS, _LISTS, "status_message"]).split()
}
_TOOLS = ("tool", "execute_tool")
_ASIDES = ("retriever", "retrieval", "embedding", "embeddings", "reranker", "parser", "prompt")
_CHECKS = ("guardrail", "evaluator")
_EVENT = re.compile(r"gen_ai\.(?:(system|user|assistant|tool)\.message|choice)")
# OpenInference wraps each item of a list in its own name.
_WRAPPER = re.compile(r"(?<=\d\.)(message|tool_call|message_content)\.")


@dataclass
class Span:
    place: Document
    fields: dict[str, Json]
    """By the keys of `_NAMES`."""
    messages: list[Json] = field(default_factory=list)
    """Those that came as events, the answer included."""

    def text(self, name: str) -> str:
        return str(self.fields.get(name) or "")

    @property
    def is_tool(self) -> bool:
        return self.text("kind").lower() in _TOOLS or self.text("name") == "ai.toolCall"

    @property
    def may_converse(self) -> bool:
        return not self.is_tool and self.text("kind").lower() not in (*_ASIDES, *_CHECKS)


def traces_in(log: Document) -> list[list[Span]]:
    """Traces and their spans, oldest first. There is none if the log is no such export."""
    records = list(_records(log))
    if not any(_is_span(record.data) for record in records):
        return []
    spans: dict[tuple[str, str], Span] = {}
    answers = 0
    for number, record in enumerate(records):
        span = _span(record)
        # Events of no span follow each other up to the model's answer.
        name = span.text("id") or (f"events {answers}" if span.messages else f"record {number}")
        answers += any("choices" in message for message in span.messages)
        span.fields |= {"id": name, "trace": span.text("trace") or name}
        if (known := spans.setdefault((span.text("trace"), name), span)) is not span:
            known.fields = span.fields | known.fields
            known.messages += span.messages if span.messages != known.messages else []
    traces: dict[str, list[Span]] = {}
    for span in sorted(spans.values(), key=lambda span: span.text("start")):
        traces.setdefault(span.text("trace"), []).append(span)
    return list(traces.values())


def column_name(header: str) -> str:
    """`traceId`, `Trace ID` and `TRACEID` are one column."""
    name = _snake(header) if "." in header else fold(header)
    return _COLUMNS.get(name.replace("_", ""), name)


def decoded(value: Json) -> Json:
    """Exports keep JSON in strings, some of them twice over."""
    if isinstance(value, str) and value.startswith('"'):
        with suppress(ValueError):
            value = json.loads(value)
    return load_or_keep(value)


def _records(log: Document) -> Iterator[Document]:
    if isinstance(log.data, list):
        for index in range(len(log.data)):
            yield from _records(log.part(index))
        return
    keys = log.data if isinstance(log.data, dict) else {}
    lists = [key for key in keys if _snake(key) in _LISTS.split() and _holds_records(keys[key])]
    if not lists or _is_span(log.data):
        yield log
    for key in lists:
        yield from _records(log.part(key))


def _snake(key: object) -> str:
    return next(iter(Node({str(key): True})))


def _holds_records(value: Json) -> bool:
    return bool(value) and all(isinstance(each, dict) for each in listed(value))


def _is_span(record: Json) -> bool:
    if not isinstance(record, dict):
        return False
    keys = {_snake(key) for key in record}
    if keys & {"role", "messages", "request", "contents", "choices"}:
        return False
    sides = {re.split("[._]", key)[0].removesuffix("s") for key in keys}
    if "attribute" in sides:
        return bool(keys & {*_SIGNS, "context", "body"})
    if "input" in sides:
        return "output" in sides or bool(keys & {*_SIGNS})
    return "event_name" in keys and "body" in keys


def _span(place: Document) -> Span:
    record = place.data if isinstance(place.data, dict) else {}
    flat = _flat(record)
    events = [*listed(decoded(flat.get("events"))), record]
    told = [_flat(event) for event in events if isinstance(event, dict)]
    for event in told[:-1]:
        flat = {k: v for k, v in event.items() if k.startswith(("gen_ai.", "exception."))} | flat
    if "run_type" in flat:  # LangSmith's session is the whole project
        flat.pop("session_id", None)
    fields = {}
    for name, keys in _NAMES.items():
        found = (_gathered(flat, key) for key in keys.split())
        if (value := next((each for each in found if each not in (None, "")), None)) is not None:
            fields[name] = value
    if flat.get("level") == "ERROR" or flat.get("status.code") in (2, "STATUS_CODE_ERROR"):
        fields.setdefault("error", flat.get("status_message") or flat.get("status.message") or True)
    return Span(place, fields, [message for event in told if (message := _message(event))])


def _flat(record: dict[str, Json]) -> dict[str, Json]:
    """Keys and attributes together, with dots for what is nested."""
    flat: dict[str, Json] = {}
    own = {_snake(key): _plain(value) for key, value in record.items() if value is not None}
    attributes = own.pop("attributes", None)
    own |= _pairs(attributes) if isinstance(attributes, list) else {}
    own |= decoded(attributes) if isinstance(decoded(attributes), dict) else {}
    for name, value in own.items():
        key = _snake(name).removeprefix("attributes.")
        if key == "extra" and isinstance(extra := decoded(value), dict):
            key, value = "metadata", extra.get("metadata")
        if key in ("context", "metadata", "status") and isinstance(inner := decoded(value), dict):
            flat |= {f"{key}.{_snake(each)}": item for each, item in inner.items()}
        # A data set's CSV has a column for each key, such as `input_question`.
        flat[
            re.sub(
                r"^(input|output)_(?=question|answer|messages?$|input|output|query)", r"\1s.", key
            )
        ] = value
    return flat


def _pairs(items: list[Json]) -> dict[str, Json]:
    return {str(e["key"]): _plain(e.get("value")) for e in items if holds([e], "key")}


def _plain(value: Json) -> Json:
    """OTLP wraps each value in the name of its type."""
    match value:
        case {"kvlistValue": dict(inner)} | {"kvlist_value": dict(inner)}:
            return _pairs(listed(inner.get("values")))
        case {"arrayValue": dict(inner)} | {"array_value": dict(inner)}:
            return [_plain(each) for each in listed(inner.get("values"))]
        case dict() if len(value) == 1:
            [(key, item)] = value.items()
            if re.fullmatch("(string|int|double|bool)(Value|_value)", str(key)):
                return item
    return value


def _gathered(flat: dict[str, Json], name: str) -> Json:
    """A value, or what the keys below it spell out: `gen_ai.prompt.0.role`."""
    below = {key[len(name) + 1 :]: v for key, v in flat.items() if key.startswith(f"{name}.")}
    if name in flat and not any(key[:1].isdecimal() for key in below):
        value = decoded(flat[name])
        if not holds(value, "message.role"):
            return value
        below = {f"{n}.{key}": item for n, each in enumerate(value) for key, item in each.items()}
    tree: dict[str, Json] = {}
    for key, value in below.items():
        *path, last = _WRAPPER.sub("", key).replace("contents.", "content.").split(".")[:20]
        node = tree
        for step in path:
            if not isinstance(node.get(step), dict):
                node[step] = {}
            node = node[step]
        node.setdefault(last, value)
    return _with_lists(tree) or None


def _with_lists(tree: Json) -> Json:
    if not isinstance(tree, dict):
        return tree
    if tree and all(str(key).isdecimal() for key in tree):
        return [_with_lists(tree[key]) for key in sorted(tree, key=lambda key: (len(key), key))]
    return {key: _with_lists(item) for key, item in tree.items()}


def _message(event: dict[str, Json]) -> Json:
    """One of the events by which OpenTelemetry tells a conversation, as a chat message."""
    name = event.get("event.name") or event.get("event_name") or event.get("name")
    if not (found := _EVENT.fullmatch(str(name))):
        return None
    body = decoded(event.get("body") or event.get("gen_ai.event.content"))
    if not isinstance(body, dict):
        keys = ("content", "tool_calls", "id", "message", "index")
        body = {key: event[key] for key in keys if key in event} or {"content": body}
    if found[1] == "tool":
        return {
            "role": "tool",
            "tool_call_id": body.get("id") or "",
            "content": body.get("content"),
        }
    if found[1]:
        return body | {"role": found[1]}
    message = decoded(body.get("message", body))
    choice = {"message": message if isinstance(message, dict) else {"content": message}}
    return None if body.get("index") not in (None, 0, "0") else {"choices": [choice]}
