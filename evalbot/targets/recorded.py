"""The `recorded` target: replies that were made elsewhere, one JSON object to a line."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from evalbot.clients.checkout import Checkout
from evalbot.clients.data import as_text, storable
from evalbot.clients.errors import BotError
from evalbot.conversations.transcript import is_transcript
from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.formats.text import read_text
from evalbot.messages import say
from evalbot.suite.answers import messages_for
from evalbot.suite.case import Case
from evalbot.targets.reply import Answer, is_reply, parse_reply
from evalbot.trace import Exchange, Reply, Trace
from evalbot.values import Json

_MAX_PROBLEMS = 20

Take = tuple[list[Answer], str | None]
"""The replies of one trial, and what ended it early: a recorded error, or an unreadable reply."""


class Recording:
    def __init__(self, name: str, checkout: Checkout, encoding: str | None) -> None:
        self._name = name
        self._takes: dict[str, list[Take]] = {}
        if checkout.main and Path(name).is_absolute():
            # Compared with itself, a recording would make every error a known one.
            raise CannotEvaluate(say("recording.outside", file=name))
        path = checkout.folder / name
        if not path.is_file():
            raise BadInput(Problem(say("recording.missing"), say("recording.missing_fix"), name))
        if problems := self._read(read_text(path, encoding)):
            raise BadInput(*problems)

    def traces(self, case: Case) -> list[Trace]:
        takes = self._takes.get(case.id)
        if not takes:
            return [Trace(error=say("recording.no_line", file=self._name))]
        return [self._trace(case, take) for take in takes]

    def _read(self, text: str) -> list[Problem]:
        problems = []
        for line, record in _records(text):
            try:
                case, take = _take(record)
                self._takes.setdefault(case, []).append(take)
            except BotError as error:
                problems.append(Problem(str(error)[:200], say("recording.shape"), self._name, line))
            if len(problems) == _MAX_PROBLEMS:
                break
        return problems

    def _trace(self, case: Case, take: Take) -> Trace:
        answers, error = take
        users = messages_for(case, (reply for reply, _ in answers))
        if len(answers) == 1 and not (case.answers or any(t.expect for t in case.input[:-1])):
            users = ["\n\n".join(users)]  # one reply stands for the whole conversation
        if len(answers) != len(users) and not error:
            key = "recording.turns_with_answers" if case.answers else "recording.turns"
            return Trace(error=say(key, turns=len(users), file=self._name, replies=len(answers)))
        turns = tuple(
            Exchange(user=user, reply=reply, state=state)
            for user, (reply, state) in zip(users, answers, strict=False)
        )
        states = [turn.state for turn in turns if turn.state is not None]
        return Trace(turns=turns, state=states[-1] if states else None, error=error)


def _records(text: str) -> Iterator[tuple[int, Json]]:
    """Each value with its line, or a `BotError` in its place. Indented JSON works too."""
    decoder = json.JSONDecoder()
    filler = re.compile(r"[\s,\[\]\ufeff]*")
    position, counted, line = 0, 0, 1
    while (position := filler.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", counted, position)
        counted = position
        try:
            record, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            column = getattr(error, "colno", None)
            record = BotError(
                say("recording.not_json", column=column) if column else say("recording.too_large")
            )
            position = text.find("\n{", position) % (len(text) + 1)
        yield line, record


def _take(record: Json) -> tuple[str, Take]:
    if isinstance(record, BotError):
        raise record
    if not isinstance(record, dict) or not isinstance(record.get("case"), str | int | float):
        raise BotError(say("recording.no_case"))
    case = as_text(storable(record.pop("case"))).strip()
    turns = record["turns"] if isinstance(record.get("turns"), list) else None
    if not (turns or is_reply(record)) and isinstance(record.get("reply"), list | dict):
        turns = [record["reply"]]  # the only place for a bare list, or for a key called `case`
    if not (turns or is_reply(record) or is_transcript(record)):
        raise BotError(say("recording.no_text"))
    answers: list[Answer] = []
    try:
        for turn in turns or [record]:
            answers.append(parse_reply(turn))
        if turns and record.get("state") is not None:
            answers[-1] = answers[-1][0], storable(record["state"])
    except BotError as error:
        if error.calls:
            answers.append((Reply(text="", calls=error.calls), None))
        return case, (answers, str(error))
    return case, (answers, None)
