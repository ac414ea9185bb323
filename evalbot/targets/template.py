"""Fills the `{{placeholders}}` of a URL, of headers and of a body. What goes in stays data."""

from collections.abc import Mapping
from urllib.parse import quote, urlencode

from evalbot.clients.data import as_text, dump, search
from evalbot.suite.target import PLACEHOLDER
from evalbot.targets.bot import Conversation
from evalbot.values import Json


def fill_url(url: str, conversation: Conversation) -> str:
    def encoded(expression: str) -> str:
        return quote(_text(expression, conversation), safe="", errors="replace")

    return PLACEHOLDER.sub(lambda found: encoded(found[1]), url)


def fill_headers(headers: Mapping[str, str], conversation: Conversation) -> dict[str, str]:
    return {name: as_text(value) for name, value in _fill(dict(headers), conversation).items()}


def fill_body(body: Json, headers: Mapping[str, str], conversation: Conversation) -> bytes:
    """JSON, unless the headers announce a form or text. With no template, the plain request."""
    if body is None:
        return dump(conversation.request)
    kind = next((value for name, value in headers.items() if name.lower() == "content-type"), "")
    filled = _fill(body, conversation)
    if "x-www-form-urlencoded" in kind and isinstance(filled, dict):
        return urlencode({key: as_text(value) for key, value in filled.items()}).encode()
    return as_text(filled).encode(errors="replace") if kind.startswith("text/") else dump(filled)


def _fill(template: Json, conversation: Conversation) -> Json:
    """A placeholder that stands alone keeps its type. If it finds nothing, its key is left out."""
    if isinstance(template, dict):
        filled = {key: _fill(item, conversation) for key, item in template.items()}
        return {
            key: item for key, item in filled.items() if item is not None or template[key] is None
        }
    if isinstance(template, list):
        return [_fill(item, conversation) for item in template]
    if not isinstance(template, str):
        return template
    if (first := PLACEHOLDER.match(template)) and first.end() == len(template):
        return _value(first[1], conversation)
    return PLACEHOLDER.sub(lambda found: _text(found[1], conversation), template)


def _text(expression: str, conversation: Conversation) -> str:
    value = _value(expression, conversation)
    return "" if value is None else as_text(value)


def _value(expression: str, conversation: Conversation) -> Json:
    messages = conversation.messages
    known = conversation.request | {
        "message": messages[-1]["content"] if messages else None,
        "history": messages[:-1],
        "previous": conversation.previous,
        "headers": dict(conversation.headers or {}),
    }
    return search(expression, known)
