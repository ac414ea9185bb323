"""From a real conversation, in a log or a result, to a draft case in the suite."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from evalbot.authoring.anonymise import Anonymiser
from evalbot.authoring.plan import create, place_for
from evalbot.clients.data import text_of
from evalbot.clients.errors import BotError
from evalbot.errors import BadInput, Problem
from evalbot.formats.documents import Document, parse_yaml
from evalbot.formats.globs import find_files
from evalbot.messages import Translator
from evalbot.result import Result
from evalbot.secrets import Scrubber
from evalbot.suite.suite import Suite
from evalbot.suite.writing import cases_bytes, id_from, to_yaml
from evalbot.targets.reply import parse_reply
from evalbot.trace import Reply
from evalbot.values import Json

MOST = 1000
"""Conversations in one log. Each becomes a draft that a person has to annotate."""

_USER, _BOT = ("user", "human"), ("assistant", "ai")
_ROLES = (*_USER, *_BOT, "tool", "system", "developer")
_FIX = 'Give OpenAI-style messages: [{"role": "user", "content": "…"}, …].'

Draft = dict[str, Json]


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
            replies.append(_logged_reply(messages[start:end], entry))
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


def _logged_reply(messages: list[dict[str, Json]], entry: Document) -> Reply:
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
        whole = "This result holds a whole suite."
        cause = f"No trace of `{case_id}` is here." if case_id else whole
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


def draft_of(
    conversation: LoggedConversation,
    suite: Suite,
    hidden: Sequence[str],
    taken: Collection[str],
    environ: Mapping[str, str],
) -> tuple[Draft, int]:
    """The draft, and how many personal values were replaced in it."""
    told = {
        "input": conversation.questions,
        "context": conversation.context,
        "state": conversation.state,
        "private": list(conversation.private),
        "reply": _reply(conversation),
    }
    # A record may hold secrets of its own, under keys such as `token` and `password`.
    told = Scrubber(environ, suite.config.target, *told.values()).clean_json(told)
    anonymiser = Anonymiser([*suite.config.public, *suite.knowledge.values()])
    anonymiser.learn(told, names=[*conversation.names], others=[*hidden, *conversation.private])
    clean = {key: anonymiser.clean(value) for key, value in told.items()}
    questions, reply = clean.pop("input"), clean.pop("reply")
    draft = {"id": id_from(questions[0], taken), "draft": True}
    draft["input"] = questions if len(questions) > 1 else questions[0]
    draft |= {key: value for key, value in clean.items() if value}
    if reply:
        why = Translator(suite.config.language)("init.what_it_said")
        draft["examples"] = [{"reply": reply, "verdict": "debatable", "why": why}]
    return draft, len(anonymiser)


def _reply(conversation: LoggedConversation) -> Json:
    """All the bot's turns as one, which is how facts and calls are graded."""
    replies = conversation.replies
    if not replies:
        return None
    whole: dict[str, Json] = {"text": "\n\n".join(reply.text for reply in replies)}
    if sources := [source for reply in replies for source in reply.sources or ()]:
        whole["sources"] = sources
    if any(reply.calls is not None for reply in replies):
        calls = (call for reply in replies for call in reply.calls or ())
        whole["calls"] = [call.model_dump(exclude_defaults=True) for call in calls]
    flags = ("refused", "escalated")
    return whole | {flag: True for flag in flags if any(getattr(each, flag) for each in replies)}


def save(drafts: list[Draft], suite: Suite, folder: Path) -> Path:
    """In a new file that the suite reads; else after its last case; else beside its cases."""
    patterns, name = suite.config.cases, drafts[0]["id"] if len(drafts) == 1 else "drafts"
    if not place_for(folder, patterns, "drafts", ".yml"):
        for path in find_files(folder, patterns):
            if path.endswith((".yml", ".yaml")) and _append(folder / path, drafts):
                return folder / path
    for number in count(1):
        stem = f"{id_from(name)}-{number}".removesuffix("-1")
        place = place_for(folder, patterns, stem, ".yml") or folder / f"{stem}.yml"
        if create(place, cases_bytes(drafts, place.suffix, suite.config.language)):
            break
    return place


def _append(path: Path, drafts: list[Draft]) -> bool:
    """Only if the file then reads as it did, plus the drafts: not every YAML list can go on."""
    try:
        before = path.read_bytes().decode("utf-8-sig")
        addition = ("\n" if before.endswith("\n") else "\n\n") + to_yaml(drafts)
        old, new = (parse_yaml(text, path.name).data or [] for text in (before, before + addition))
    except (UnicodeDecodeError, BadInput):
        return False
    if not isinstance(old, list) or new[: len(old)] != old or len(new) != len(old) + len(drafts):
        return False
    with path.open("a", encoding="utf-8", newline="\r\n" if "\r\n" in before else "\n") as file:
        file.write(addition)
    return True
