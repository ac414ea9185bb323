"""Labelling in a spreadsheet, for people who have no terminal."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from evalbot.errors import BadInput, Problem
from evalbot.judge.dialogue import background, conversation, question
from evalbot.judge.labels import Item, Label
from evalbot.messages import Say
from evalbot.suite.sheets.rows import flag, read_records, sheet_bytes
from evalbot.suite.text import shown

SUFFIXES = (".xlsx", ".csv", ".tsv")
_HEADER = ("id", "case", "sources", "conversation", "question", "answer", "reason", "by")


def export(items: Sequence[Item], path: Path, name: str, say: Say) -> bytes:
    if path.suffix.lower() not in SUFFIXES:
        fix = f"End its name with one of: {', '.join(SUFFIXES)}."
        raise BadInput(Problem("This is not a spreadsheet's name.", fix, shown(path)))
    if path.exists():
        fix = "It may hold someone's answers: choose another name, or delete it."
        raise BadInput(Problem("This file already exists.", fix, shown(path)))
    rows = [
        (
            *(item.id, item.case, background(item, say).strip(), conversation(item, say)),
            *(question(item, say), "", "", name),
        )
        for item in items
    ]
    return sheet_bytes([_HEADER, *rows], path.suffix, ";" if say.language == "fr" else ",")


def read_back(path: Path, items: Mapping[str, Item], name: str) -> list[Label]:
    """Every answered row, or every problem. `name` serves where a row gives none."""
    labels: dict[tuple[str, str], tuple[int, Label]] = {}
    problems = []
    for number, row in read_records(path, required=("id", "answer")):
        if not row["answer"].strip():
            continue
        key, by = row["id"].strip().lower(), row.get("by", "").strip() or name
        answer = flag(row["answer"])
        earlier = labels.get((key, by))
        if key not in items:
            fault = f"No reply has the id `{key[:40]}`.", "Give the result that was exported."
        elif answer is None:
            fault = f"`{row['answer'][:40]}` is not an answer.", "Write yes or no, or nothing."
        elif not by:
            fault = "This answer has no name.", "Fill the column `by`, or pass --by NAME."
        elif earlier and earlier[1].answer != answer:
            fault = f"{by} gave the other answer on row {earlier[0]}.", "Keep only one."
        else:
            labels[key, by] = number, items[key].labelled(answer, row.get("reason", "").strip(), by)
            continue
        problems.append(Problem(*fault, shown(path), number))
    if problems:
        raise BadInput(*problems)
    return [label for _, label in labels.values()]
