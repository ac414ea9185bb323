"""What a person sees of a reply to label, and the spreadsheet that takes their answers."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import get_args

from evalbot.calibration.labels import Item, Label, Step
from evalbot.calibration.marks import Graded, check_name
from evalbot.errors import BadInput, Problem
from evalbot.formats.sheets import flag, fold, read_records, sheet_bytes
from evalbot.formats.text import display_path
from evalbot.grading.judgements import worded
from evalbot.messages import Language, Translator, say
from evalbot.suite.config import Config

SUFFIXES = (".xlsx", ".csv", ".tsv")
_RIGHT = {"right": True, "juste": True, "wrong": False}


def answer_in(typed: str) -> bool | None:
    return _RIGHT.get(typed.strip().casefold(), flag(typed))


def question(item: Item, config: Config) -> str:
    if isinstance(item, Graded):
        key = "label.is_pass_right" if item.passed else "label.is_fail_right"
        reason = " ".join(item.why.split()) or say("label.no_alarm")
        return say(key, check=check_name(item.question, config), reason=reason)
    text = worded(item.question, say)
    return say("label.last_reply_only", question=text) if item.last_reply_only else text


def background(item: Item) -> str:
    parts = [(say("label.source", name=name), text) for name, text in item.sources.items()]
    parts += [(say("label.context"), _json(item.context) if item.context else "")]
    parts += [(say("label.reference"), item.reference)]
    if isinstance(item, Graded):
        cited = (source for turn in item.trace.turns for source in turn.reply.sources or ())
        parts += [(say("label.cited"), ", ".join(cited))]
        parts += [(say("label.state"), _json(item.trace.state) if item.trace.state else "")]
    return "".join(f"{_titled(title, text)}\n" for title, text in parts if text)


def conversation(item: Item) -> str:
    return "\n".join(_step(step) for step in item.conversation)


def said(label: Label, item: Item) -> str:
    answer = label.answer == item.passed if isinstance(item, Graded) else label.answer
    return answered(label.by, answer, label.reason or "")


def answered(who: str, answer: bool | None, reason: str) -> str:
    word = say({True: "judge.yes", False: "judge.no", None: "label.no_verdict"}[answer])
    return " ".join(say("label.answered", who=who, answer=word, reason=reason).split())


def _step(step: Step) -> str:
    if step.tool is not None:
        outcome = _json(step.result) if step.error is None else f"✗ {step.error}"
        return _titled(say("label.tool"), f"{step.tool}({_json(step.args or {})}) → {outcome}")
    if step.user is not None:
        return _titled(say("label.user"), step.user)
    return _titled(say("label.assistant"), step.assistant or "")


def _titled(title: str, text: str) -> str:
    """Indented, so that no line of a reply can pass for another speaker's."""
    return f"{title} " + text.strip().replace("\n", "\n    ")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def export(items: Sequence[Item], path: Path, name: str, config: Config) -> bytes:
    if path.suffix.lower() not in SUFFIXES:
        fix = say("label.not_a_sheet_fix", suffixes=", ".join(SUFFIXES))
        raise BadInput(Problem(say("label.not_a_sheet"), fix, display_path(path)))
    if path.exists():
        raise BadInput(Problem(say("label.exists"), say("label.exists_fix"), display_path(path)))
    rows = [
        (
            *(item.row, item.case, background(item).strip(), conversation(item)),
            *(question(item, config), "", "", name),
        )
        for item in items
    ]
    separator = ";" if say.language == "fr" else ","
    return sheet_bytes([_header(say.language), *rows], path.suffix, separator)


def read_back(
    path: Path, items: Mapping[str, Item], name: str, encoding: str | None
) -> list[Label]:
    """Every answered row, or every problem. `name` serves where a row gives none."""
    labels: dict[tuple[str, str], tuple[int, Label]] = {}
    problems = []
    for number, key, typed, reason, by in _answered_rows(path, encoding):
        by, answer = by or name, answer_in(typed)
        earlier = labels.get((key, by))
        if key not in items:
            problem = say("label.unknown_id", id=key[:40]), say("label.unknown_id_fix")
        elif answer is None:
            problem = say("label.not_an_answer", text=typed[:40]), say("label.not_an_answer_fix")
        elif not by:
            problem = say("label.nameless"), say("label.nameless_fix")
        elif earlier and earlier[1].answer != items[key].labelled(answer, "", by).answer:
            cause = say("label.contradicted", by=by, row=earlier[0])
            problem = cause, say("label.contradicted_fix")
        else:
            labels[key, by] = number, items[key].labelled(answer, reason, by)
            continue
        problems.append(Problem(*problem, display_path(path), number))
    if problems:
        raise BadInput(*problems)
    return [label for _, label in labels.values()]


def _header(language: Language) -> list[str]:
    return Translator(language)("label.header").split(",")


def _answered_rows(path: Path, encoding: str | None) -> list[tuple[int, str, str, str, str]]:
    """Each one's number, id, answer, reason and name, whichever language it was exported in."""
    columns = [[fold(name) for name in _header(each)[-3:]] for each in get_args(Language)]
    records, rows = read_records(path, required=("id",), encoding=encoding), []
    for number, row in records:
        if names := next((names for names in columns if names[0] in row), None):
            answer, reason, by = (row.get(name, "").strip() for name in names)
            rows.append((number, row["id"].strip().lower(), answer, reason, by))
    if records and not rows:
        cause, fix = say("label.no_column"), say("label.no_column_fix")
        raise BadInput(Problem(cause, fix, display_path(path)))
    return [row for row in rows if row[2]]
