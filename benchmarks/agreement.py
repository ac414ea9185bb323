"""How well the code graders agree with public labelled data, beside naive methods.

    python benchmarks/agreement.py DATA [development|held-out]
    python benchmarks/agreement.py DATA support [misses]

`support` grades only the model-labelled support replies, by halves; `misses` lists what is wrong
in the development half. The rules were written on the development half. An answer's half depends on
its question, so the answers to one question stay together.
"""

import sys
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import agreement_guards
from agreement_guards import HALVES, RULES, agreement, read, trace_of

from evalbot.grading.context import GradingContext
from evalbot.grading.grader import grade
from evalbot.grading.grades import Grading
from evalbot.language.facts import figures
from evalbot.messages import Translator
from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.suite import Suite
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
        *support(data, half),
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


def support(data: Path, half: str | None = None, *, misses: bool = False) -> Iterator[str]:
    contexts = support_contexts(data)
    rows = read(data / "support_replies.jsonl", "set", None)
    graded = [(row, grade(*support_trial(row), contexts[row["set"]])) for row in rows]
    for name in [half] if half else HALVES:
        part = [pair for pair in graded if half_of(pair[0]) == name]
        yield f"support replies, model-labelled, {name} half, {len(part)} rows"
        for title, outcomes in support_outcomes(part).items():
            share = sum(outcomes) / (len(outcomes) or 1)
            yield f"  {title:58}{share:6.1%} ({sum(outcomes)}/{len(outcomes)})"
    for row, got in graded if misses else ():
        if half_of(row) == HALVES[0] and not agrees(row, got):
            failed = [each.reason for each in got.grades.values() if not each.passed]
            yield f"\n{row}\n  got {failed} {[(c.kind, c.reason) for c in got.critical]}"


def half_of(row: Json) -> str:
    return HALVES[zlib.crc32(str(row["case"]["input"]).encode()) % 2]


def support_contexts(data: Path) -> dict[str, GradingContext]:
    def context(read: list[str], escalate: str, files: dict[str, str]) -> GradingContext:
        settings = {
            "target": {"type": "recorded", "path": "replies.jsonl"},
            "language": "fr" if files else "en",
            "tools": {"read": read, "escalate": [escalate]},
        }
        suite = Suite(config=Config.model_validate(settings), cases=())
        return GradingContext(suite, Knowledge(files), Translator("en"))

    pages = sorted((data / "mutuelle" / "kb").iterdir())
    knowledge = {f"kb/{page.name}": page.read_text(encoding="utf-8") for page in pages}
    return {
        "trades": context(["get_*", "list_*", "search_*"], "transfer_to_human", {}),
        "mutuelle": context(["get_*"], "transfert_conseiller", knowledge),
    }


def support_trial(row: Json) -> tuple[Case, Trace]:
    case = Case.model_validate({"id": "row", **row["case"]})
    turn = Exchange(user=row["case"]["input"], reply=Reply.model_validate(row["reply"]))
    return case, Trace(turns=(turn,))


def support_outcomes(graded: list[tuple[Json, Grading]]) -> dict[str, list[bool]]:
    trades = [(row["hard"], agrees(row, got)) for row, got in graded if row["set"] == "trades"]
    insurer = [(row, got) for row, got in graded if row["set"] == "mutuelle"]
    return {
        "ordinary replies: agreement (97% or more)": [ok for hard, ok in trades if not hard],
        "hard replies: agreement (55% or more)": [ok for hard, ok in trades if hard],
        "insurer: right replies with a critical error (4% at most)": [
            bool(got.critical)
            for row, got in insurer
            if all(row["want"]["criteria"].values()) and not row["want"]["critical"]
        ],
        "insurer: false claims caught (75% or more)": [
            "false_claim" in kinds(got)
            for row, got in insurer
            if "false_claim" in row["want"]["critical"]
        ],
    }


def agrees(row: Json, got: Grading) -> bool:
    want, passed = row["want"], {name: each.passed for name, each in got.grades.items()}
    return (
        all(passed.get(name) == label for name, label in want.get("criteria", {}).items())
        and want.get("false_claim") in (None, "false_claim" in kinds(got))
        and want.get("critical") in (None, kinds(got))
    )


def kinds(got: Grading) -> list[str]:
    return sorted({error.kind for error in got.critical})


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
    match sys.argv[1:]:
        case [folder, "support", *more] if more in ([], ["misses"]):
            print("\n".join(support(Path(folder), misses=bool(more))))
        case [folder, *more] if more in ([], *([half] for half in HALVES)):
            print("\n".join(measure(Path(folder), *more)))
        case _:
            sys.exit(__doc__)
