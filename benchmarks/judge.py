"""Calibrate two real judges on public labels, through `evalbot calibrate` itself.

    python benchmarks/judge.py DATA_DIR
    python benchmarks/judge.py DATA_DIR --url http://127.0.0.1:18431/v1 --model smollm2-135m

The first replays GPT-4's stored verdicts on answers_judged.jsonl from a server on loopback, then
replays them as the second opinion of `evalbot run`. With --url, the model served there also judges
a seeded sample of grounded.jsonl.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from evalbot.archive.store import read_result
from evalbot.grading.arbitration import arbitration_requests
from evalbot.grading.context import GradingContext
from evalbot.grading.questions import least_favourable
from evalbot.grading.trust import shortfalls, tally
from evalbot.messages import Translator
from evalbot.suite.judge import Compared, Thresholds
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.writing import to_yaml
from tests.support.judge import Raw, StandInJudge
from tests.support.judged import recording, team
from tests.support.project import Project

PEOPLE = ("first", "second", "third")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--url", help="an OpenAI-compatible server")
    parser.add_argument("--model", default="local")
    parser.add_argument("--key", default="test")
    parser.add_argument("--rows", type=int, default=100)
    args = parser.parse_args()
    rows = read_rows(args.data / "answers_judged.jsonl")
    with StandInJudge(replaying(rows)) as server:
        calibrate_gpt4(rows, server)
        second_opinion(rows, server)
    if args.url:
        sample = random.Random(0).sample(read_rows(args.data / "grounded.jsonl"), args.rows)
        judge = {"type": "openai", "model": args.model, "base_url": args.url, "api_key": args.key}
        ask_real_model(sample, judge)


def replaying(rows):
    stored = {(row["question"], row["reply"].strip()): row["gpt4"] or "" for row in rows}

    def decide(request):
        text = stored[request.material["conversation"][0]["user"], request.said.strip()]
        word = re.match(r"(Yes|No)\b", text)
        return (word[1].lower(), text) if word else Raw(text)

    return decide


def calibrate_gpt4(rows, server):
    labels = [
        label("reference", vote, name, row["question"], row["reply"])
        | {"reference": " or ".join(row["gold"])}
        for row in rows
        for name, vote in zip(PEOPLE, row["people"], strict=True)
        if vote is not None
    ]
    calibrate("answers_judged.jsonl", server.section(model="gpt-4"), labels)


def second_opinion(rows, server):
    """With `counts: always`, so that no label that is scored has served to calibrate."""
    for arbitrate in (False, True):
        server.requests.clear()
        result = run(rows, server.section(model="gpt-4", arbitrate=arbitrate, counts="always"))
        passed = [result.grades[f"q{n}"][0].grades["accuracy"].passed for n in range(len(rows))]
        seen = Counter(zip((row["correct"] for row in rows), passed, strict=True))
        right = sum(row["correct"] for row in rows)
        print(
            f"== arbitrate: {arbitrate}, {len(server.requests)} calls:",
            f"agreement {share(seen[True, True] + seen[False, False], len(rows))},",
            f"wrong answers passed {share(seen[False, True], len(rows) - right)},",
            f"right answers failed {share(seen[True, False], right)}",
        )
    figures = tally(list(on_doubts(rows, result)))
    unmet = shortfalls(figures, Thresholds())
    print(f"On the grades in doubt: {figures}\nDefault thresholds not met: {unmet or 'none'}")


def run(rows, judge):
    cases = [
        {"id": f"q{n}", "input": row["question"], "expect": {"accuracy": {"contains": [gold]}}}
        for n, row in enumerate(rows)
        for gold in [[each for each in row["gold"] if each.strip()]]
    ]
    replies = recording(*((f"q{n}", row["reply"]) for n, row in enumerate(rows)))
    with tempfile.TemporaryDirectory() as folder:
        team(folder, judge, cases, {"replies.jsonl": replies})
        command = [sys.executable, "-m", "evalbot", "run", "--out", "out"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode > 1:
            sys.exit(done.stdout + done.stderr)
        return read_result(Path(folder) / "out")


def on_doubts(rows, result):
    """What a record of these grades would hold."""
    context = GradingContext(result.suite, Knowledge({}), Translator("en"))
    for row, case in zip(rows, result.cases, strict=True):
        for each in arbitration_requests(case, result.traces[case.request][0], context):
            given = [result.opinions[request.key] for request in each.requests]
            yield Compared(
                question=each.requests[0].question,
                reply=case.id,
                expect=each.expect,
                people=row["correct"] == each.expect,
                judge=least_favourable(given, each.expect).answer,
            )


def share(seen, of):
    return f"{seen}/{of} ({seen / of:.1%})"


def ask_real_model(rows, judge):
    labels = [
        label("faithfulness", row["grounded"], "BEGIN", row["user"], row["reply"])
        | {"sources": {"passage": row["source"]}}
        for row in rows
    ]
    settings = {"options": {"temperature": 0}, "max_tokens": 200, "concurrency": 1, "timeout": 300}
    calibrate("grounded.jsonl", judge | settings, labels)


def label(question, answer, by, user, reply):
    conversation = [{"user": user}, {"assistant": reply}]
    return {"question": question, "answer": answer, "by": by, "conversation": conversation}


def calibrate(title, judge, labels):
    expect = {"accuracy": {"judge": labels[0]["question"]}}
    case = {"id": "any", "input": "Any question", "reference": "Any answer", "expect": expect}
    config = {"cases": "cases.yml", "target": {"type": "command", "run": "true"}, "judge": judge}
    with tempfile.TemporaryDirectory() as folder:
        files = {"evalbot.yml": config, "cases.yml": [case]}
        Project(folder, files | {"judge/labels.yml": to_yaml(labels).encode()})
        start = time.monotonic()
        command = [sys.executable, "-m", "evalbot", "calibrate"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    print(f"== {title}: exit status {done.returncode} in {time.monotonic() - start:.0f} s")
    # The figures follow the disagreements, which run to hundreds of lines.
    print(done.stdout[done.stdout.rfind(f"`{judge['model']}`") :] + done.stderr)


def read_rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


if __name__ == "__main__":
    main()
