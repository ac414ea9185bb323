"""Real conversations, from a log of chat messages or from a result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from evalbot.clients.data import text_of
from evalbot.clients.errors import BotError
from evalbot.errors import BadInput, Problem
from evalbot.formats.documents import Document
from evalbot.result import Result
from evalbot.targets.reply import parse_reply
from evalbot.trace import Reply
from evalbot.values import Json

MOST = 1000
"""Conversations in one log. Each becomes a draft that a person has to annotate."""

_USER, _BOT = ("user", "human"), ("assistant", "ai")
_ROLES = (*_USER, *_BOT, "tool", "system", "developer")
_FIX = 'Give OpenAI-style messages: [{"role": "user", "content": "…"}, …].'


@dataclass(frozen=True)
class LoggedConversation:
    questions: list[str]
    replies: list[Reply]
    context: dict[str, Json] = field(default_factory=dict)
    state: dict[str, Json] = field(default_factory=dict)
    private: Sequence[str] = ()
    names: Sequence[str] = ()
    """Of the people who spoke."""


def from_log(log: Document) -> list[LoggedConversation]:
    """A list of messages, an object that holds one, or a list of either."""
    several = isinstance(log.data, list) and not any(map(_is_message, log.data))
    entries = [log.part(index) for index in range(len(log.data))] if several else [log]
    if not entries:
        raise BadInput(log.problem((), "There is no conversation here.", _FIX))
    if len(entries) > MOST:
        cause = f"There are more conversations than the limit of {MOST:,}."
        raise BadInput(log.problem((), cause, "Keep those that deserve a case."))
    return [_conversation(entry) for entry in entries]


def _conversation(entry: Document) -> LoggedConversation:
    record = entry.data if isinstance(entry.data, dict) else {}
    messages = [*_messages(entry), *_completion(record)]
    asked = [index for index, message in enumerate(messages) if _role(message) in _USER]
    if not asked:
        raise BadInput(entry.problem((), "This conversation holds no message from a user.", _FIX))
    questions: list[str] = []
    replies: list[Reply] = []
    for start, end in zip(asked, [*asked[1:], None], strict=True):
        text = _text(messages[start].get("content"))
        # People send one thought in several messages, which the bot sees together.
        questions.append(f"{questions.pop()}\n{text}" if len(questions) > len(replies) else text)
        if any(_role(message) in _BOT for message in messages[start:end]):
            replies.append(_reply(messages[start:end], entry))
    known = {key: record[key] for key in ("context", "state") if isinstance(record.get(key), dict)}
    names = [str(messages[index]["name"]) for index in asked if messages[index].get("name")]
    return LoggedConversation(questions, replies, **known, names=names)


def _messages(entry: Document) -> Iterator[dict[str, Json]]:
    for key in ("request", "body", "messages"):
        if isinstance(entry.data, dict) and key in entry.data:
            entry = entry.part(key)
    if _is_message(entry.data):
        entry = Document([entry.data], entry.file, entry.line)
    if not isinstance(entry.data, list):
        raise BadInput(entry.problem((), "This is not a conversation.", _FIX))
    for index, message in enumerate(entry.data):
        if flaw := _flaw(message):
            raise BadInput(entry.problem((index,), flaw, _FIX))
        yield message | {"role": _role(message)}


def _completion(record: dict[str, Json]) -> list[dict[str, Json]]:
    """A gateway logs the last answer apart from the request's messages."""
    match record.get("response", record):
        case {"choices": [{"message": dict(message)}, *_]}:
            return [message | {"role": "assistant"}]
    return []


def _reply(messages: list[dict[str, Json]], entry: Document) -> Reply:
    try:
        return parse_reply({"messages": messages})[0]
    except BotError as error:
        raise BadInput(entry.problem((), str(error), _FIX)) from None


def _is_message(value: Json) -> bool:
    return isinstance(value, dict) and bool(_role(value))


def _role(message: dict[str, Json]) -> str:
    kind = message.get("type")  # LangChain's name for it
    return str(message.get("role") or (kind if kind in _ROLES else "")).strip().lower()


def _flaw(message: Json) -> str | None:
    """What would make the draft lose a turn or a call without a word."""
    if not _is_message(message):
        return "This message has no `role`."
    if _role(message) not in _ROLES:
        return f"The role `{_role(message)[:40]}` is none of user, assistant, tool and system."
    parts = message["content"] if isinstance(message.get("content"), list) else []
    kinds = [part.get("type") for part in parts if isinstance(part, dict)]
    if "tool_use" in kinds or "tool_result" in kinds or message.get("function_call"):
        return "This message holds a call in another form than `tool_calls`."
    return None


def _text(content: Json) -> str:
    """A picture has no place in a case."""
    if isinstance(content, list):
        parts = (part.get("text") if isinstance(part, dict) else part for part in content)
        return "\n".join(part for part in parts if isinstance(part, str))
    return text_of(content)


def from_result(result: Result, name: str, case_id: str | None, trial: int) -> LoggedConversation:
    cases = {case.id: case for case in result.suite.cases if result.traces.get(case.request)}
    if case_id not in cases:
        cause = (
            f"No trace of `{case_id}` is here." if case_id else "This result holds a whole suite."
        )
        listed = ", ".join(list(cases)[:10]) + ("…" if len(cases) > 10 else "")
        raise BadInput(Problem(cause, f"Choose one with `--case`: {listed}", name))
    case = cases[case_id]
    traces = result.traces[case.request]
    if trial > len(traces):
        cause = f"`{case.id}` has no trial {trial}."
        raise BadInput(Problem(cause, f"Its last is `--trial {len(traces)}`.", name))
    return LoggedConversation(
        questions=[turn.user for turn in case.input],
        replies=[turn.reply for turn in traces[trial - 1].turns],
        context=case.context,
        state=case.state,
        private=case.private,
    )
