"""Labelling in a terminal, where answers are whole lines, or in a spreadsheet."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from evalbot.calibration.labels import Item, Label, Labelled, Step
from evalbot.console import print_report
from evalbot.errors import BadInput, Problem
from evalbot.formats.sheets import flag, read_records, sheet_bytes
from evalbot.formats.text import display_path
from evalbot.grading.judgements import worded
from evalbot.messages import Translator

_SKIP = ("s", "skip", "p", "passer")
_QUIT = ("q", "quit", "quitter")
_PIPED = "Give two lines for each reply: the answer, then the reason, which may be empty."


def interview(
    items: Sequence[Item], name: str, say: Translator, disputes: Mapping[str, Labelled]
) -> Iterator[Label]:
    """Each label as soon as it is given. Others' labels are shown only for `disputes`."""
    previous = None
    for number, item in enumerate(items, 1):
        print_report(f"\n━━ {number}/{len(items)} · {item.case} " + "━" * 30)
        same = previous is not None and previous.material == item.material
        print_report(
            say("label.same_reply") if same else f"{background(item, say)}{conversation(item, say)}"
        )
        if item.id in disputes:
            print_report("\n" + "\n".join(said(label, say) for label in disputes[item.id].current))
        print_report(f"\n{question(item, say)}")
        previous, typed = item, _choice(say)
        if typed in _QUIT:
            return
        if (answer := flag(typed)) is not None:
            reason = _line(say("label.why"))
            yield item.labelled(answer, reason or "", name)
            if reason is None:
                return


def question(item: Item, say: Translator) -> str:
    text = worded(item.question, say)
    return say("label.last_reply_only", question=text) if item.last_reply_only else text


def background(item: Item, say: Translator) -> str:
    parts = [(say("label.source", name=name), text) for name, text in item.sources.items()]
    parts += [(say("label.context"), _json(item.context) if item.context else "")]
    parts += [(say("label.reference"), item.reference)]
    return "".join(f"{_titled(title, text)}\n" for title, text in parts if text)


def conversation(item: Item, say: Translator) -> str:
    return "\n".join(_step(step, say) for step in item.conversation)


def said(label: Label, say: Translator) -> str:
    return answered(label.by, label.answer, label.reason or "", say)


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


def _choice(say: Translator) -> str:
    while (line := _line(say("label.choices"))) is not None:
        typed = line.casefold()
        if typed in (*_SKIP, *_QUIT) or flag(typed) is not None:
            return typed
        if not sys.stdin.isatty():
            # Reading on would pin the next answers to the wrong replies.
            raise BadInput(Problem(f"`{line[:40]}` is not y, n, s or q.", _PIPED, "standard input"))
    return "q"


def _line(prompt: str) -> str | None:
    try:
        return input(f"{prompt} ").strip()
    except (EOFError, KeyboardInterrupt):
        print_report("")
        return None


SUFFIXES = (".xlsx", ".csv", ".tsv")
_HEADER = ("id", "case", "sources", "conversation", "question", "answer", "reason", "by")


def export(items: Sequence[Item], path: Path, name: str, say: Translator) -> bytes:
    if path.suffix.lower() not in SUFFIXES:
        fix = f"End its name with one of: {', '.join(SUFFIXES)}."
        raise BadInput(Problem("This is not a spreadsheet's name.", fix, display_path(path)))
    if path.exists():
        fix = "It may hold someone's answers: choose another name, or delete it."
        raise BadInput(Problem("This file already exists.", fix, display_path(path)))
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
        problems.append(Problem(*fault, display_path(path), number))
    if problems:
        raise BadInput(*problems)
    return [label for _, label in labels.values()]
