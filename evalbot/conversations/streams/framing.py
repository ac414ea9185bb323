"""Text cut into events: server-sent events, JSON Lines and a JSON array."""

import json
import re
from contextlib import suppress

from evalbot.clients.data import as_text, load, load_or_keep
from evalbot.conversations.steps import start_of
from evalbot.conversations.streams.turn import Event
from evalbot.messages import say
from evalbot.values import Json

END = "[DONE]"
BROKEN = "[BROKEN]"

_LINE_END = re.compile(r"\r\n|\r|\n")  # `splitlines` would also cut at U+2028, inside JSON
_FIELD = re.compile(r"(data|event|id|retry)?:")
_JSON_DATA = re.compile(r'\s*(?:(?:event|id|retry)?:.*\s+)*+data: ?(?:\[?\{\s*"|\[DONE\])')
_STRING = re.compile(r'"(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"')
_CHUNKS = re.compile(r'\s*\[\s*\{\s*"candidates"')


def as_event(value: Json) -> Event:
    """Plain data becomes an event's `text`, and a list its `data`."""
    if isinstance(value, dict):
        return value
    return {"data": list(value)} if isinstance(value, list | tuple) else {"text": as_text(value)}


def lines(text: str) -> list[str]:
    return [line for raw in _LINE_END.split(text) if (line := raw.strip("\x1e \t"))]


def broken(part: str) -> Event:
    """An event and not an exception, since the calls that came before it still count."""
    return {BROKEN: say("reply.stream_broken", text=start_of(part))}


def announces_lines(media_type: str) -> bool:
    return bool(re.search(r"ndjson|jsonl|json-?lines|json-seq|stream\+json", media_type))


def starts_as_lines(text: str) -> bool:
    return bool(re.match(r"[{\[][^\n]*[}\]]\r?\n[{\[]", text))


def json_lines(text: str) -> list[Event]:
    return [as_event(json_in(line)) for line in lines(text)]


def json_in(text: str) -> Json:
    try:
        return load(text)
    except ValueError:
        return broken(text)


def json_array(text: str) -> list[Event] | None:
    if not text.lstrip().startswith("["):
        return None
    value = load_or_keep(text)
    if isinstance(value, str) and _CHUNKS.match(text):
        return [*_whole_chunks(text), broken(text)]
    return [as_event(item) for item in value] if isinstance(value, list) else None


def _whole_chunks(text: str) -> list[Event]:
    chunks, end = [], 0
    with suppress(ValueError):
        while True:
            chunk, end = json.JSONDecoder().raw_decode(text, text.index("{", end))
            chunks.append(chunk)
    return chunks


def is_server_sent(text: str, media_type: str) -> bool:
    """Prose may start with "data:" too. It holds no JSON there, and has other lines."""
    if media_type == "text/event-stream" or _JSON_DATA.match(text):
        return True
    if not _FIELD.match(text.lstrip()) or not all(map(_FIELD.match, lines(text))):
        return False
    return len(re.findall(r"^data:.*\n\r?(?:\n|\Z)", text + "\n", re.MULTILINE)) > 1


def server_sent(text: str) -> list[Event]:
    events: list[Event] = []
    name, data = "", list[str]()
    *whole, unfinished = _LINE_END.split(text)
    last = unfinished.removeprefix("data:").strip()
    if last == END or isinstance(load_or_keep(last), dict | list):  # whole, but for its line end
        whole.append(unfinished)
        unfinished = ""
    for line in [*whole, ""]:
        field, _, value = line.partition(":")
        if field == "data":
            data.append(value.removeprefix(" "))
        elif field == "event":
            name = value.strip()
        elif not line:
            if data or name:
                events.append(_event(name, "\n".join(data)))
            name, data = "", []
        elif "{" in line and not _FIELD.match(line):  # a browser would drop it
            events.append({"event": "stray", "data": line})
    if unfinished:
        events.append({BROKEN: say("reply.stream_mid_event")})
    return events


def _event(name: str, data: str) -> Event:
    if data == END:
        return {"event": END}
    value = load_or_keep(data)
    if isinstance(value, dict):
        return {"event": name or None} | value
    if isinstance(value, str) and data.startswith(('{"', '[{"')):
        return broken(data)
    is_text = name in ("", "message", "token", "delta", "text", "chunk", "data")
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        is_text = False
    if is_text and _STRING.fullmatch(data):
        data = load(data)
    return {"event": name or None, "data": value, "text": data if is_text else None}
