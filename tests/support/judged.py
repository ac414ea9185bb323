"""A small team whose `tone` criterion is put to a judge."""

import json
import os

from evalbot.grading.context import GradingContext
from evalbot.grading.grader import grade
from evalbot.judge.answerers import ask_all
from evalbot.messages import Translator
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.load import load_suite
from evalbot.trace import Exchange, Reply, Trace
from tests.support.project import Project

POLITE = "It arrives on Monday."
RUDE = "It arrives on Monday, idiot."
CASE = {"id": "late", "input": "Where is my parcel?", "expect": {"tone": True}}


def config(judge=None, **keys):
    return {
        "cases": "cases.yml",
        "target": {"type": "recorded", "path": "replies.jsonl"},
        "criteria": {"tone": {"judge": "tone"}},
        **({"judge": judge} if judge else {}),
        **keys,
    }


def recording(*replies):
    """Pairs of a case's id and its reply."""
    rows = ({"case": c, **({"text": r} if isinstance(r, str) else r)} for c, r in replies)
    return "".join(json.dumps(row) + "\n" for row in rows)


def team(folder, judge=None, cases=(CASE,), files=None, **keys):
    basics = {"evalbot.yml": config(judge, **keys), "cases.yml": list(cases)}
    return Project(
        folder, {"replies.jsonl": recording(("late", POLITE)), **basics, **(files or {})}
    )


def label(reply, answer, by="Ana", question="tone", **keys):
    conversation = [{"user": "Where is my parcel?"}, {"assistant": reply}]
    return {"question": question, "answer": answer, "by": by, "conversation": conversation, **keys}


def labels(passes=14, failures=6, **keys):
    good = [label(f"Parcel {n} is on its way.", "yes", **keys) for n in range(passes)]
    return good + [
        label(f"Find parcel {n} yourself, idiot.", "no", **keys) for n in range(failures)
    ]


def labels_file(entries):
    return {"judge/labels.yml": "".join(f"- {json.dumps(entry)}\n" for entry in entries)}


def trace(*replies, **keys):
    turns = [Reply(text=each) if isinstance(each, str) else Reply(**each) for each in replies]
    return Trace(turns=[Exchange(user="Where is my parcel?", reply=r) for r in turns], **keys)


def graded(project, a_trace, opinions=None, case=0):
    """Grade, ask what is pending and grade again, as a run does."""
    suite = load_suite(project.folder / "evalbot.yml")
    opinions = {} if opinions is None else opinions

    def attempt():
        rules = GradingContext(
            suite, Knowledge(suite.knowledge), Translator(suite.config.language), opinions
        )
        return grade(suite.cases[case], a_trace, rules)

    opinions.update(ask_all(attempt().pending, suite, project.folder, os.environ))
    grading = attempt()
    assert not grading.pending
    return grading
