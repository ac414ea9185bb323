"""The conversations in a log, an export of traces or a pasted text, each of them once."""

import logging
import re
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from evalbot.authoring.spans import Span, column_name, decoded, traces_in
from evalbot.clients.data import holds, reading, storable
from evalbot.clients.errors import BotError
from evalbot.conversations.formats.chat import ROLES
from evalbot.conversations.steps import Asked, Called, Node, Returned, Said, Steps, Unread, start_of
from evalbot.conversations.transcript import is_transcript, read, read_whole
from evalbot.conversations.turns import turns_of
from evalbot.errors import BadInput, Problem
from evalbot.formats import limits
from evalbot.formats.documents import Document, parse_json
from evalbot.formats.sheets import fold, header_index, read_delimited
from evalbot.formats.text import tidy
from evalbot.language import lexicon
from evalbot.messages import say
from evalbot.suite.case import Case
from evalbot.trace import Reply
from evalbot.values import Json

MOST = 1000
"""Conversations in one log. Each becomes a draft that a person has to annotate."""

_HOLDERS = ("request", "body", "messages", "contents", "events", "input")

# Where an application's own function has the question, what came before it, and the answer.
_QUESTION = (
    "messages contents question query user_input user_message user_query message input prompt "
    "text content kwargs args inputs request body"
)
_HISTORY = "chat_history history"
_ANSWER = (
    "messages generations answer reply response output final_output result message text content "
    "completion generation outputs"
)
_TIME = r"(?:[\[(]?\d[\d:/.,hT -]*(?:[AP]M)?[\])]?[ \t-]*)?"
_SPEAKER = re.compile(
    rf"[\s>*_•-]*{_TIME}[*_]*(?P<who>[^\W\d_]+(?: [^\W\d_]+){{0,2}})\s*"
    rf"(?:[\[(](?P<about>[^\n\])]{{0,40}})[\])])?[*_\s]*[:：](?:\*\*|__)?\s*"
)

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Logged:
    questions: list[str]
    replies: list[Reply]
    """The last question may have none."""
    known: dict[str, Json] = field(default_factory=dict)
    """`context` and `state`."""
    names: tuple[str, ...] = ()
    """Of the people who spoke."""
    private: tuple[str, ...] = ()
    script: Case | None = None
    """For a simulated conversation: the case that replays it."""
    brief: Json = None
    """What its customer was told."""


def parse_log(text: str, file: str) -> Document:
    """By its content: standard input has no suffix."""
    if "\x1b" in text:  # copied from a terminal, with its colours
        from rich.text import Text

        text = Text.from_ansi(text).plain
    if not text.strip() or re.match(r"\s*(\{|\[\s*([\[\]{\"]|\Z))", text):
        return parse_json(text, file)
    if file.lower().endswith((".json", ".jsonl", ".ndjson")) and not _SPEAKER.match(text):
        return parse_json(text, file)
    return _table(text, file) or _pasted(text, file)


def _table(text: str, file: str) -> Document | None:
    def score(cells: list[str]) -> int:
        names = [
            fold(cell).removeprefix("attributes_") for cell in cells if " " not in cell.strip()
        ]
        sides = {name.split("_")[0].removesuffix("s") for name in names}
        return len(names) if {"input", "output"} <= sides or "attribute" in sides else 0

    if not any(score(re.split('[,;\t|"]', line)) for line in text.split("\n", 10)[:10]):
        return None
    grid = read_delimited(text, file, score)
    if (at := header_index(grid, score)) is None:
        return None
    header, *rows = grid.rows[at:]
    names = [column_name(name) for name in header.texts()]
    rows = [row for row in rows if [column_name(cell[:200]) for cell in row.texts()] != names]
    for row in rows:
        if any(row.cells[len(header.cells) :]):
            cause = say("logs.long_row")
            raise BadInput(Problem(cause, say("logs.long_row_fix"), file, row.number))
    records = [
        {
            name: None if cell in ("", "null") else cell
            for name, cell in zip_longest(names, row.texts()[: len(header.cells)])
        }
        for row in rows
    ]
    return Document(records, file, lambda at: rows[int(at[0])].number if at else header.number)


def _pasted(text: str, file: str) -> Document:
    speakers = lexicon.table("logs.speakers")
    roles = {who: role for role, names in speakers.items() for who in names.split()}
    # A whole exchange may stand on one line: "Client : … / Bot : …".
    inline = rf"(?i)\s[/|]\s(?=(?:{'|'.join(roles)})\s?:)"
    messages: list[dict[str, str]] = []
    lines = []
    strangers: dict[int, tuple[str, int]] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for part in re.split(inline, line):
            found = _SPEAKER.match(part[:200])
            if found and (role := roles.get(fold(found["who"]))):
                name = {"name": found["about"]} if (found["about"] or "").istitle() else {}
                messages.append({"role": role, "content": part[found.end() :]} | name)
                lines.append(number)
            elif messages:
                if found:
                    strangers.setdefault(len(messages), (found["who"], number))
                messages[-1]["content"] += f"\n{part}"
            elif part.strip():
                lines = lines or [-number]
    if not messages:
        raise BadInput(
            Problem(say("logs.not_a_conversation"), say("logs.paste_fix"), file, -lines[0])
        )
    if lines[0] < 0:
        cause = say("logs.preamble")
        _log.warning("%s", Problem(cause, "", file, -lines.pop(0)))
    for after, (who, number) in strangers.items():
        # "Note:" may start a line of a message. It is a speaker if a turn is missing.
        following = messages[after]["role"] if after < len(messages) else "user"
        if following == messages[after - 1]["role"]:
            cause = say("logs.stranger", who=who)
            _log.warning("%s", Problem(cause, say("logs.stranger_fix"), file, number))
    data = [each | {"content": each["content"].strip()} for each in messages]
    return Document(data, file, lambda at: lines[int(at[0]) if at else 0])


def conversations_in(log: Document) -> list[Logged]:
    try:
        with reading():
            traces = traces_in(log)
            found = _exported(traces) if traces else _listed(log)
    except BotError as error:
        raise _refused(log, str(error)) from None
    if not found:
        raise _refused(log, say("logs.empty"))
    return _each_once(found, log)


def _refused(place: Document, cause: str) -> BadInput:
    return BadInput(place.problem((), cause, say("logs.give_messages")))


def _listed(log: Document) -> list[Logged]:
    """A list of messages, an object that holds one, or a list of either."""
    several = isinstance(log.data, list) and all(map(_holds_messages, log.data))
    entries = [log.part(index) for index in range(len(log.data))] if several else [log]
    return [_logged(entry, _steps(entry) + _response(entry)) for entry in entries]


def _holds_messages(value: Json) -> bool:
    if not isinstance(value, dict):
        return isinstance(value, list)
    return not value.keys().isdisjoint(_HOLDERS)


def _response(entry: Document) -> Steps:
    """A gateway logs the last answer apart from the request's messages."""
    record = entry.data if isinstance(entry.data, dict) else {}
    if "choices" in record and _holds_messages(record):
        return _read(entry, {"choices": record["choices"]})
    if is_transcript(record.get("response")):
        return _read(entry.part("response"), record["response"])
    return []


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
        raise _refused(entry, say("logs.not_a_conversation"))
    return _read(entry, entry.data)


def _read(place: Document, message: Json) -> Steps:
    """A draft must not lose a turn or a call without a word."""
    try:
        with reading():
            value = storable(message)
            steps = (read_whole(value) if isinstance(value, dict) else None) or read(value)
    except BotError as error:
        raise _refused(place, str(error)) from None
    for step in steps if value else [Unread(value)]:
        if isinstance(step, Unread) and step.copy_of is None:
            raise _refused(place, say("logs.unreadable", value=start_of(step.value)))
    return steps


def _logged(entry: Document, steps: Steps) -> Logged:
    questions: list[str] = []
    replies: list[Reply] = []
    names = []
    for turn in turns_of(steps):
        if not turn.asked:
            continue
        text = tidy(turn.asked.text).strip()
        # People send one thought in several messages, which the bot sees together.
        if len(questions) > len(replies):
            text = f"{questions.pop()}\n{text}".strip()
        questions.append(text)
        names += [turn.asked.name] if turn.asked.name else []
        if turn.answered:
            replies.append(turn.reply())
    if not any(questions):
        raise _refused(entry, say("logs.no_user"))
    if unread := [part for reply in replies for part in reply.unread]:
        raise _refused(entry, say("logs.unreadable", value=unread[0]))
    record = entry.data if isinstance(entry.data, dict) else {}
    known = {key: record[key] for key in ("context", "state") if isinstance(record.get(key), dict)}
    known = {key: value for key, value in known.items() if "span_id" not in value}
    return Logged(questions, replies, known, tuple(names))


def _exported(traces: list[list[Span]]) -> list[Logged]:
    """An export holds more than conversations, so that a trace is left out and not refused."""
    sessions: dict[str | int, list[Logged]] = {}
    problems: list[Problem] = []
    for number, spans in enumerate(traces):
        session = next(filter(None, (span.text("session") for span in spans)), None)
        for each in _in_trace(spans, problems):
            held = sessions.setdefault(session or number, [])
            held.append(_continued(held.pop(), each) if held and session else each)
    if not sessions:
        raise BadInput(*problems[: limits.PROBLEMS])
    for problem in problems[: limits.PROBLEMS]:
        _log.warning("%s", replace(problem, fix=say("logs.left_out")))
    if more := problems[limits.PROBLEMS :]:
        _log.warning(say("logs.more_left_out", file=more[0].file, n=len(more)))
    return [each for held in sessions.values() for each in held]


def _in_trace(spans: list[Span], problems: list[Problem]) -> list[Logged]:
    """The outermost spans tell what the user wrote and saw. Those within add history and calls."""
    told: dict[str, Logged] = {}
    faults: dict[str, Problem] = {}
    for span in spans:
        if span.may_converse and (span.messages or "input" in span.fields):
            try:
                told[span.text("id")] = _logged(span.place, _span_steps(span))
            except BadInput as error:
                faults[span.text("id")] = error.problems[0]
    if not told:
        cause = say("logs.silent_trace")
        fix = say("logs.silent_trace_fix")
        problems.append(next(iter(faults.values()), spans[0].place.problem((), cause, fix)))
        return []
    told = {name: each for name, each in told.items() if each.replies} or told
    above = _ancestors(spans)
    around = {name for each in told for name in above[each]}
    problems += [p for n, p in faults.items() if n not in around and not above[n] & told.keys()]
    # A check and then the answer may both be asked of a model: the last is the answer.
    names = sorted(told, key=lambda name: any(reply.text for reply in told[name].replies[-1:]))
    outer = {tuple(told[name].questions): name for name in names if not above[name] & told.keys()}
    nameless = (span for span in spans if span.is_tool and not span.text("name"))
    problems += [span.place.problem((), say("logs.no_tool")) for span in nameless]
    named = [span for span in spans if span.is_tool and span.text("name")]
    found = []
    for name in outer.values():
        whole = told[name]
        for inner in (each for n, each in told.items() if name in above[n]):
            whole = _enriched(whole, inner)
        tools = [s for s in named if len(outer) == 1 or name in above[s.text("id")]]
        found.append(_with_tools(whole, tools))
    return found


def _ancestors(spans: list[Span]) -> dict[str, set[str]]:
    """Langfuse's topmost observations name no parent but their trace."""
    parents = {span.text("id"): span.text("parent") or span.text("trace") for span in spans}
    above: dict[str, set[str]] = {}
    for span in spans:
        name = step = span.text("id")
        seen = {name}
        while (step := parents.get(step, span.text("trace"))) not in seen:
            seen.add(step)
        above[name] = seen - {name}
    return above


def _span_steps(span: Span) -> Steps:
    if span.messages:
        return _side(span.place, span.messages, "user")
    asked = _side(span.place, span.fields["input"], "user")
    answered = _side(span.place, span.fields.get("output"), "assistant")
    # A graph returns its whole state, the question included.
    return answered if any(isinstance(step, Asked) for step in answered) else asked + answered


def _side(place: Document, value: Json, role: str) -> Steps:
    """A span's input or output: text, messages, or the arguments or result that hold them."""
    match value := decoded(value):
        case None | "" | [] | {} if not value:
            return []
        case str():
            return [Asked(value) if role == "user" else Said(value)]
        case [str(who), content] if who in ROLES:
            return _read(place, {"role": who, "content": content})
        case [str(), _, *_]:  # nothing tells which of several arguments is the question
            pass
        case list():
            return [step for item in value for step in _side(place, item, role)]
        case {"role": _, "content": str(content)} if holds(
            parts := decoded(content), "type", "text"
        ):
            return _read(place, value | {"content": parts})
        case {"type": "ChatGeneration" | "ChatGenerationChunk", "message": message}:
            return _read(place, message)
        case dict():
            node = Node(value)
            if not node.keys().isdisjoint(("role", "lc", "choices", "candidates", "tool_calls")):
                return _read(place, {"role": role} | value if "tool_calls" in node else value)
            if read_whole(value) is not None and "messages" not in node:
                return _read(place, value)
            keys = (_QUESTION if role == "user" else _ANSWER).split()
            key = next((key for key in keys if node.get(key)), None)
            if key or len(node) == 1:
                before = node.take(*_HISTORY.split()) if key and role == "user" else None
                history = _side(place, before, role) if is_transcript(before) else []
                return history + _side(place, node[key or next(iter(node))], role)
    raise _refused(place, say("logs.unreadable", value=start_of(value)))


def _enriched(outer: Logged, inner: Logged) -> Logged:
    """With the history and the calls that the model was given for the same question."""
    if inner.questions[-len(outer.questions) :] != outer.questions:
        if outer.questions[-len(inner.questions) :] != inner.questions:
            return outer
        inner = replace(outer, replies=[*outer.replies[: -len(inner.questions)], *inner.replies])
    earlier = len(inner.questions) - len(outer.questions)
    pairs = zip_longest(outer.replies, inner.replies[earlier:])
    replies = [_fuller(a, b).model_copy(update={"text": (a or b).text}) for a, b in pairs]
    return replace(outer, questions=inner.questions, replies=inner.replies[:earlier] + replies)


def _with_tools(logged: Logged, tools: list[Span]) -> Logged:
    """Tools' own spans tell the calls, where the messages do not."""
    if not tools:
        return logged
    steps: Steps = []
    for span in tools:
        name, result = span.text("name"), span.fields.get("output")
        if isinstance(result, dict) and result.keys() == {"output"}:  # LangSmith's
            result = result["output"]
        if isinstance(result, dict) and "tool_call_id" in result:
            result = result.get("content")
        args = span.fields.get("input") or {}
        args = args if isinstance(args, dict) else {"input": args}
        steps += [Called(None, name, args), Returned(None, result, span.fields.get("error"), name)]
    *earlier, last = [*logged.replies, Reply(text="")][: len(logged.questions)]
    ran = last.model_copy(update={"calls": turns_of(steps)[0].reply().calls})
    return replace(logged, replies=[*earlier, _fuller(last, ran)])


def _fuller(one: Reply | None, other: Reply | None) -> Reply:
    """Two records of one reply. A history often keeps the text and drops the calls."""
    both = [each for each in (one, other) if each is not None]
    calls = max(
        (each.calls or () for each in both),
        key=lambda calls: (len(calls), sum(bool(call.result or call.error) for call in calls)),
    )
    return max(both, key=lambda each: len(each.text)).model_copy(update={"calls": calls})


def _agree(one: Reply, other: Reply) -> bool:
    calls = [[(call.tool, call.args) for call in each.calls or ()] for each in (one, other)]
    short, long = sorted((one.text.strip(), other.text.strip()), key=len)
    same_calls = all(a == b for a, b in zip(*calls, strict=False))
    return same_calls and (not short or f"\n\n{short}\n\n" in f"\n\n{long}\n\n")


def _joined(earlier: Logged, later: Logged, start: int) -> Logged | None:
    """As one, if `later` tells what `earlier` does from that turn on."""
    questions, replies = earlier.questions[start:], earlier.replies[start:]
    if any(a != b for a, b in zip(questions, later.questions, strict=False)):
        return None
    if not all(map(_agree, replies, later.replies)):
        return None
    before = [*earlier.replies, Reply(text="")][:start]
    return Logged(
        earlier.questions[:start] + max(questions, later.questions, key=len),
        before + [_fuller(*pair) for pair in zip_longest(replies, later.replies)],
        later.known | earlier.known,
        (*earlier.names, *later.names),
    )


def _continued(earlier: Logged, later: Logged) -> Logged:
    """A session's next trace, which may repeat all of the history, some of it, or none."""
    size = len(earlier.questions)
    is_answered = len(earlier.replies) == size and bool(earlier.replies[-1].text)
    first = max(0, size - len(later.questions) + is_answered)
    return next(filter(None, (_joined(earlier, later, at) for at in range(first, size + 1))))


def _each_once(found: list[Logged], log: Document) -> list[Logged]:
    """A log that has each turn with its history holds one conversation many times."""
    kept: list[Logged] = []
    for each in found:
        for index, other in enumerate(kept):
            same_start = other.questions[0] == each.questions[0] and other.known == each.known
            if same_start and (both := _joined(other, each, 0)):
                kept[index] = both
                break
        else:
            kept.append(each)
        if len(kept) > MOST:
            cause = say("logs.too_many", n=MOST)
            raise BadInput(log.problem((), cause, say("logs.too_many_fix")))
    return kept
