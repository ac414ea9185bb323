"""The messages of a chat, as other tools' test files hold them."""

from contextlib import suppress

from evalbot.clients.data import reading
from evalbot.clients.errors import BotError
from evalbot.conversations.formats.chat import ROLES
from evalbot.conversations.steps import Asked, Inside
from evalbot.conversations.transcript import read_message
from evalbot.errors import BadInput
from evalbot.formats.documents import parse_json
from evalbot.values import Json

_ROLES = ROLES | {"bot": "assistant"}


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
    return [(_ROLES[role.lower()], wording(content)) for role, content in pairs]


def said(messages: list[tuple[str, str]], role: str = "user") -> list[str]:
    return [text for speaker, text in messages if speaker == role]


def wording(message: Json) -> str:
    """Of a message, of its parts, or of a plain value. Empty if it has none that can be read."""
    while isinstance(message, dict):
        message = message.get("content") or message.get("parts") or message.get("text")
    if not isinstance(message, list):
        return "" if message is None else str(message)
    with suppress(BotError), reading():
        steps = read_message(Inside(message, "user"))
        return "".join(step.text for step in steps if isinstance(step, Asked))
    return ""
