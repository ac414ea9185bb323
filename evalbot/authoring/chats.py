"""The messages of a chat, as other tools' test files hold them."""

from contextlib import suppress

from evalbot.errors import BadInput
from evalbot.formats.documents import parse_json
from evalbot.values import Json

REPLAYED = "Of a chat history, only the user's messages are sent: the bot gives its own replies."

_ROLES = {
    **dict.fromkeys(("user", "human"), "user"),
    **dict.fromkeys(("assistant", "ai", "model", "bot"), "assistant"),
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("tool", "function"), "tool"),
}


def chat(value: Json) -> list[tuple[str, str]]:
    """Each message's role and text; none if the value is anything but a chat."""
    if isinstance(value, str) and value.lstrip().startswith("["):
        with suppress(BadInput):
            value = parse_json(value, "").data
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        return []
    pairs: list[tuple[str, Json]] = []
    for item in value:
        role = item.get("role") or item.get("type")
        pairs += [(role, item)] if role else item.items()
    if not all(str(role).lower() in _ROLES for role, _ in pairs):
        return []
    return [(_ROLES[role.lower()], text_of(content)) for role, content in pairs]


def said(messages: list[tuple[str, str]], role: str = "user") -> list[str]:
    return [text for speaker, text in messages if speaker == role]


def text_of(content: Json) -> str:
    """Of a message, of its parts, or of a plain value."""
    if isinstance(content, dict):
        return text_of(content.get("content") or content.get("parts") or content.get("text"))
    if isinstance(content, list):
        return "\n".join(filter(None, map(text_of, content)))
    return "" if content is None else str(content)
