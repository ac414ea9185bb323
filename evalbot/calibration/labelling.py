"""What a person sees of a reply to label, and the spreadsheet that takes their answers."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from evalbot.calibration.labels import Item, Label, Step
from evalbot.calibration.marks import Graded, check_name
from evalbot.errors import BadInput, Problem
from evalbot.formats.sheets import flag, read_records, sheet_bytes
from evalbot.formats.text import display_path
from evalbot.grading.judgements import worded
from evalbot.messages import Translator

SUFFIXES = (".xlsx", ".csv", ".tsv")
_RIGHT = {"right": True, "juste": True, "wrong": False}
_HEADER = ("id", "case", "sources", "conversation", "question", "answer", "reason", "by")


def answer_in(typed: str) -> bool | None:
    return _RIGHT.get(typed.strip().casefold(), flag(typed))


def question(item: Item, say: Translator) -> str:
    if isinstance(item, Graded):
        key = "label.is_pass_right" if item.passed else "label.is_fail_right"
        reason = " ".join(item.why.split()) or say("label.no_alarm")
        return say(key, check=check_name(item.question, say), reason=reason)
    text = worded(item.question, say)
    return say("label.last_reply_only", question=text) if item.last_reply_only else text


def background(item: Item, say: Translator) -> str:
    parts = [(say("label.source", name=name), text) for name, text in item.sources.items()]
    parts += [(say("label.context"), _json(item.context) if item.context else "")]
    parts += [(say("label.reference"), item.reference)]
    if isinstance(item, Graded):
        cited = (source for turn in item.trace.turns for source in turn.reply.sources or ())
        parts += [(say("label.cited"), ", ".join(cited))]
        parts += [(say("label.state"), _json(item.trace.state) if item.trace.state else "")]
    return "".join(f"{_titled(title, text)}\n" for title, text in parts if text)


def conversation(item: Item, say: Translator) -> str:
    return "\n".join(_step(step, say) for step in item.conversation)


def said(label: Label, item: Item, say: Translator) -> str:
    answer = label.answer == item.passed if isinstance(item, Graded) else label.answer
    return answered(label.by, answer, label.reason or "", say)


def answered(who: str, answer: bool | None, reason: str, say: Translator) -> str:
    word = say({True: "judge.yes", False: "judge.no", None: "label.no_verdict"}[answer])
    return " ".join(say("label.answered", who=who, answer=word, reason=reason).split())


def _step(step: Step, say: Translator) -> str:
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


def export(items: Sequence[Item], path: Path, name: str, say: Translator) -> bytes:
    if path.suffix.lower() not in SUFFIXES:
        fix = f"End its name with one of: {', '.join(SUFFIXES)}."
        raise BadInput(Problem("This is not a spreadsheet's name.", fix, display_path(path)))
    if path.exists():
        fix = "It may hold someone's answers: choose another name, or delete it."
        raise BadInput(Problem("This file already exists.", fix, display_path(path)))
    rows = [
        (
            *(item.row, item.case, background(item, say).strip(), conversation(item, say)),
            *(question(item, say), "", "", name),
        )
        for item in items
    ]
    return sheet_bytes([_HEADER, *rows], path.suffix, ";" if say.language == "fr" else ",")


def read_back(
    path: Path, items: Mapping[str, Item], name: str, encoding: str | None
) -> list[Label]:
    """Every answered row, or every problem. `name` serves where a row gives none."""
    labels: dict[tuple[str, str], tuple[int, Label]] = {}
    problems = []
    for number, row in read_records(path, required=("id", "answer"), encoding=encoding):
        if not row["answer"].strip():
            continue
        key, by = row["id"].strip().lower(), row.get("by", "").strip() or name
        answer = answer_in(row["answer"])
        earlier = labels.get((key, by))
        if key not in items:
            problem = f"No reply has the id `{key[:40]}`.", "Give the result that was exported."
        elif answer is None:
            problem = f"`{row['answer'][:40]}` is not an answer.", "Write yes or no, or nothing."
        elif not by:
            problem = "This answer has no name.", "Fill the column `by`, or pass --by NAME."
        elif earlier and earlier[1].answer != items[key].labelled(answer, "", by).answer:
            problem = f"{by} gave the other answer on row {earlier[0]}.", "Keep only one."
        else:
            labels[key, by] = number, items[key].labelled(answer, row.get("reason", "").strip(), by)
            continue
        problems.append(Problem(*problem, display_path(path), number))
    if problems:
        raise BadInput(*problems)
    return [label for _, label in labels.values()]
