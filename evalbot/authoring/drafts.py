"""From a real conversation, in a log or a result, to a draft case in the suite."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from evalbot.authoring.anonymise import Anonymiser
from evalbot.authoring.frozen import frozen
from evalbot.authoring.plan import create, place_for
from evalbot.clients.data import reading, storable
from evalbot.clients.errors import BotError
from evalbot.conversations.steps import Asked, Steps, Unread, start_of
from evalbot.conversations.transcript import is_transcript, read, read_whole
from evalbot.conversations.turns import turns_of
from evalbot.errors import BadInput, Problem
from evalbot.formats.documents import Document, parse_yaml
from evalbot.formats.globs import find_files
from evalbot.jsondata import leaves
from evalbot.messages import Translator
from evalbot.result import Result
from evalbot.secrets import Scrubber
from evalbot.suite.case import Case
from evalbot.suite.suite import Suite
from evalbot.suite.writing import cases_bytes, id_from, plain, to_yaml
from evalbot.trace import Reply
from evalbot.values import Json

MOST = 1000
"""Conversations in one log. Each becomes a draft that a person has to annotate."""

_HOLDERS = ("request", "body", "messages", "contents", "events", "input")
_FIX = 'Give a framework\'s messages as they are, or: [{"role": "user", "content": "…"}, …].'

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
    script: Case | None = None
    """For a simulated conversation: the case that replays it."""
    brief: Json = None
    """What its customer was told."""


def from_log(log: Document) -> list[LoggedConversation]:
    """A list of messages, an object that holds one, or a list of either."""
    several = isinstance(log.data, list) and all(map(_holds_messages, log.data))
    entries = [log.part(index) for index in range(len(log.data))] if several else [log]
    if not entries:
        raise BadInput(log.problem((), "There is no conversation here.", _FIX))
    if len(entries) > MOST:
        cause = f"There are more conversations than the limit of {MOST:,}."
        raise BadInput(log.problem((), cause, "Keep those that deserve a case."))
    return [_conversation(entry) for entry in entries]


def _holds_messages(value: Json) -> bool:
    if not isinstance(value, dict):
        return isinstance(value, list)
    return not value.keys().isdisjoint(_HOLDERS)


def _conversation(entry: Document) -> LoggedConversation:
    record = entry.data if isinstance(entry.data, dict) else {}
    steps = _steps(entry)
    # A gateway logs the last answer apart from the request's messages.
    if "choices" in record and _holds_messages(record):
        steps += _read(entry, {"choices": record["choices"]})
    elif is_transcript(record.get("response")):
        steps += _read(entry.part("response"), record["response"])
    questions: list[str] = []
    replies: list[Reply] = []
    names = []
    for turn in turns_of(steps):
        if not turn.asked:
            continue
        text = turn.asked.text
        # People send one thought in several messages, which the bot sees together.
        questions.append(f"{questions.pop()}\n{text}" if len(questions) > len(replies) else text)
        names += [turn.asked.name] if turn.asked.name else []
        if turn.answered:
            replies.append(turn.reply())
    if not questions:
        raise BadInput(entry.problem((), "This conversation holds no message from a user.", _FIX))
    if unread := [part for reply in replies for part in reply.unread]:
        raise BadInput(entry.problem((), f"This cannot be read: {unread[0]}", _FIX))
    known = {key: record[key] for key in ("context", "state") if isinstance(record.get(key), dict)}
    return LoggedConversation(questions, replies, **known, names=names)


def _steps(whole: Document) -> Steps:
    entry = whole
    for key in _HOLDERS:
        if isinstance(entry.data, dict) and key in entry.data:
            entry = entry.part(key)
    if isinstance(entry.data, list):
        return [
            step for at, message in enumerate(entry.data) for step in _read(entry.part(at), message)
        ]
    if isinstance(entry.data, str) and entry.data and entry is not whole:
        return [Asked(entry.data)]
    if not is_transcript(entry.data):
        raise BadInput(entry.problem((), "This is not a conversation.", _FIX))
    return _read(entry, entry.data)


def _read(place: Document, message: Json) -> Steps:
    """A draft must not lose a turn or a call without a word."""
    try:
        with reading():
            value = storable(message)
            steps = (read_whole(value) if isinstance(value, dict) else None) or read(value)
    except BotError as error:
        raise BadInput(place.problem((), str(error), _FIX)) from None
    for step in steps if value else [Unread(value)]:
        if isinstance(step, Unread) and step.copy_of is None:
            raise BadInput(place.problem((), f"This cannot be read: {start_of(step.value)}", _FIX))
    return steps


def from_result(
    result: Result, name: str, case_id: str | None, trial: int | None
) -> LoggedConversation:
    cases = {case.id: case for case in result.suite.cases if result.traces.get(case.request)}
    if case_id not in cases:
        whole = "This result holds a whole suite."
        cause = f"No trace of `{case_id}` is here." if case_id else whole
        listed = ", ".join(list(cases)[:10]) + ("…" if len(cases) > 10 else "")
        raise BadInput(Problem(cause, f"Choose one with `--case`: {listed}", name))
    case = cases[case_id]
    traces = result.traces[case.request]
    trial = trial or (_first_failed(result, case) if case.customer else 1)
    if trial > len(traces):
        cause = f"`{case.id}` has no trial {trial}."
        raise BadInput(Problem(cause, f"Its last is `--trial {len(traces)}`.", name))
    trace = traces[trial - 1]
    replies = [turn.reply for turn in trace.turns]
    if case.customer:
        if not replies:
            cause = f"Trial {trial} of `{case.id}` holds no conversation."
            raise BadInput(Problem(cause, "Choose another with `--trial`, or run it again.", name))
        script = frozen(case, trace)
        questions = [turn.user for turn in script.input]
        return LoggedConversation(questions, replies, script=script, brief=plain(case)["customer"])
    answers = [turn.user for turn in trace.turns[len(case.input) :]]
    return LoggedConversation(
        questions=[turn.user for turn in case.input] + answers,
        replies=replies,
        context=case.context,
        state=case.state,
        private=case.private,
    )


def _first_failed(result: Result, case: Case) -> int:
    """Critical errors come first. A simulator's fault is no failure."""
    trials = zip(result.traces[case.request], result.grades.get(case.id, ()), strict=False)
    ranked = [
        (not grading.critical, trace.error is not None, grading.resolved, number)
        for number, (trace, grading) in enumerate(trials, 1)
        if grading
    ]
    return min(ranked)[-1] if ranked else 1


def draft_of(
    conversation: LoggedConversation,
    suite: Suite,
    hidden: Sequence[str],
    taken: Collection[str],
    environ: Mapping[str, str],
) -> tuple[Draft, int]:
    """The draft, and how many personal values were replaced in it."""
    script = plain(conversation.script) if conversation.script else {}
    told = {
        "input": conversation.questions,
        "context": conversation.context,
        "state": conversation.state,
        "private": list(conversation.private),
        "reply": _reply(conversation),
    }
    # A record may hold secrets of its own, under keys such as `token` and `password`.
    told = Scrubber(environ, suite.config.target, *told.values()).clean_json(told)
    # What the suite already holds stays, or the script would no longer fit its annotations.
    held = (str(item) for _, item in leaves([script | {"input": None}, conversation.brief]))
    anonymiser = Anonymiser([*suite.config.public, *suite.knowledge.values(), *held])
    anonymiser.learn(told, names=[*conversation.names], others=[*hidden, *conversation.private])
    clean = {key: anonymiser.clean(value) for key, value in told.items()}
    questions, reply = clean.pop("input"), clean.pop("reply")
    draft = {"id": id_from(questions[0], taken), "draft": True}
    draft["input"] = questions if len(questions) > 1 else questions[0]
    draft |= {key: value for key, value in clean.items() if value}
    if conversation.script:
        turns = zip(conversation.script.input, questions, strict=True)
        cleaned = tuple(turn.model_copy(update={"user": said}) for turn, said in turns)
        script = plain(conversation.script.model_copy(update={"input": cleaned}))
        draft |= script | {"id": id_from(f"{script['id']}-frozen", taken)}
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
