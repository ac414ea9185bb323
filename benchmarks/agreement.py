"""How well the code graders agree with public labelled data, beside naive methods.

    python benchmarks/agreement.py DATA [development|held-out]

The rules were written on the development half. An answer's half depends on its question, so the
five answers to one question stay together.
"""

import sys
import time
from pathlib import Path
from statistics import median

import agreement_guards
from agreement_guards import HALVES, RULES, agreement, read, trace_of

from evalbot.grading.grader import grade
from evalbot.language.facts import figures
from evalbot.suite.case import Case
from evalbot.trace import Exchange, Reply, Trace
from evalbot.values import Json

TYPICAL = {
    "accuracy": {"contains": ["5 business days", "receipt"], "not_contains": "48 hours"},
    "evidence": {"grounded": True},
    "refusal": False,
}


def measure(data: Path, half: str | None = None) -> list[str]:
    target = "target: 87.5% or more, at most 3.5% of wrong answers"
    return [
        *answers(f"answers ({target})", read(data / "answers.jsonl", "question", half)),
        *answers(
            "answers_judged (no target)", read(data / "answers_judged.jsonl", "question", half)
        ),
        *agreement_guards.measure(data, half),
        *speed(read(data / "traces.jsonl", "task", half)),
    ]


def answers(title: str, rows: list[Json]) -> list[str]:
    golds = [[gold for gold in row["gold"] if gold.strip()] for row in rows]
    pairs = list(zip(golds, [row["reply"] for row in rows], strict=True))
    truth = [row["correct"] for row in rows]
    ours = [bool(gold) and contains_one(gold, reply) for gold, reply in pairs]
    naive = [any(each.lower() in reply.lower() for each in gold) for gold, reply in pairs]
    errors = ("wrong answers passed", "right answers failed")
    return [
        f"{title}, {len(rows)} rows",
        f"  evalbot     {agreement(ours, truth, *errors)}",
        f"  substring   {agreement(naive, truth, *errors)}",
    ]


def contains_one(facts: list[str], reply: str) -> bool:
    case = case_of({"accuracy": {"contains": [facts]}})
    return bool(grade(case, answered(reply), RULES).grades["accuracy"].passed)


def speed(rows: list[Json]) -> list[str]:
    """Whole gradings, guards and fluency included. No text comes twice, so no cache helps."""
    said = (turn.reply.text for row in rows for turn in trace_of(row).turns)
    replies = list(dict.fromkeys(filter(None, said)))
    case = case_of(TYPICAL)
    times = sorted(milliseconds(case, reply) for reply in replies)
    simple = case_of({"accuracy": {"contains": "5 business days"}})
    short = [f"Order A-{1000 + n} will reach you in five working days." for n in range(1000)]
    everything = "\n\n".join(reply for reply in replies if figures(reply))
    growth = (
        f"{milliseconds(case, everything[: kb * 1000]):.0f} ms for {kb} kB" for kb in (10, 100)
    )
    return [
        "grading speed, CPU time (target: under 1 ms for a typical reply, linear in its length)",
        f"  {len(replies)} replies of the traces, median {median(map(len, replies)):.0f} characters"
        f": median {median(times):.2f} ms, 90th percentile {times[len(times) * 9 // 10]:.2f} ms",
        f"  1,000 one-line replies: {sum(milliseconds(simple, each) for each in short):.0f} ms",
        f"  one long reply: {', '.join(growth)}",
    ]


def milliseconds(case: Case, reply: str) -> float:
    trace = answered(reply)
    started = time.process_time()
    grade(case, trace, RULES)
    return 1000 * (time.process_time() - started)


def case_of(expect: Json) -> Case:
    return Case.model_validate({"id": "row", "input": "Can you help?", "expect": expect})


def answered(text: str) -> Trace:
    return Trace(turns=(Exchange(user="Can you help?", reply=Reply(text=text, calls=())),))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or not set(sys.argv[2:]) <= set(HALVES):
        sys.exit(__doc__)
    print("\n".join(measure(Path(sys.argv[1]), *sys.argv[2:])))
