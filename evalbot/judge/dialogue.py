"""Labelling in a terminal. Answers are whole lines, so a pipe can give them too."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence

from evalbot.console import show
from evalbot.errors import BadInput, Problem
from evalbot.grading.opinions import worded
from evalbot.judge.labels import Item, Label, Labelled, Step
from evalbot.messages import Say
from evalbot.suite.sheets.rows import flag

_SKIP = ("s", "skip", "p", "passer")
_QUIT = ("q", "quit", "quitter")
_PIPED = "Give two lines for each reply: the answer, then the reason, which may be empty."


def interview(
    items: Sequence[Item], name: str, say: Say, disputes: Mapping[str, Labelled]
) -> Iterator[Label]:
    """Each label as soon as it is given. Others' labels are shown only for `disputes`."""
    previous = None
    for number, item in enumerate(items, 1):
        show(f"\n━━ {number}/{len(items)} · {item.case} " + "━" * 30)
        same = previous is not None and previous.material == item.material
        show(
            say("label.same_reply") if same else f"{background(item, say)}{conversation(item, say)}"
        )
        if item.id in disputes:
            show("\n" + "\n".join(said(label, say) for label in disputes[item.id].current))
        show(f"\n{question(item, say)}")
        previous, typed = item, _choice(say)
        if typed in _QUIT:
            return
        if (answer := flag(typed)) is not None:
            reason = _line(say("label.why"))
            yield item.labelled(answer, reason or "", name)
            if reason is None:
                return


def question(item: Item, say: Say) -> str:
    text = worded(item.question, say)
    return say("label.last_reply_only", question=text) if item.last_reply_only else text


def background(item: Item, say: Say) -> str:
    parts = [(say("label.source", name=name), text) for name, text in item.sources.items()]
    parts += [(say("label.context"), _json(item.context) if item.context else "")]
    parts += [(say("label.reference"), item.reference)]
    return "".join(f"{_titled(title, text)}\n" for title, text in parts if text)


def conversation(item: Item, say: Say) -> str:
    return "\n".join(_step(step, say) for step in item.conversation)


def said(label: Label, say: Say) -> str:
    return answered(label.by, label.answer, label.reason or "", say)


def answered(who: str, answer: bool | None, reason: str, say: Say) -> str:
    word = say({True: "judge.yes", False: "judge.no", None: "label.no_verdict"}[answer])
    return " ".join(say("label.answered", who=who, answer=word, reason=reason).split())


def _step(step: Step, say: Say) -> str:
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


def _choice(say: Say) -> str:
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
        show("")
        return None
