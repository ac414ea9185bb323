"""Calibrate two real judges on public labels, through `evalbot calibrate` itself.

    python benchmarks/judge.py DATA_DIR
    python benchmarks/judge.py DATA_DIR --url http://127.0.0.1:18431/v1 --model smollm2-135m

The first replays GPT-4's stored verdicts on answers_judged.jsonl from a server on loopback. With
--url, the model served there also judges a seeded sample of grounded.jsonl.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from evalbot.suite.writing import to_yaml
from tests.support.judge import Raw, StandInJudge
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
    replay_gpt4(read_rows(args.data / "answers_judged.jsonl"))
    if args.url:
        sample = random.Random(0).sample(read_rows(args.data / "grounded.jsonl"), args.rows)
        judge = {"type": "openai", "model": args.model, "base_url": args.url, "api_key": args.key}
        ask_real_model(sample, judge)


def replay_gpt4(rows):
    stored = {(row["question"], row["reply"].strip()): row["gpt4"] or "" for row in rows}

    def decide(request):
        text = stored[request.material["conversation"][0]["user"], request.said.strip()]
        word = re.match(r"(Yes|No)\b", text)
        return (word[1].lower(), text) if word else Raw(text)

    labels = [
        label("reference", vote, name, row["question"], row["reply"])
        | {"reference": " or ".join(row["gold"])}
        for row in rows
        for name, vote in zip(PEOPLE, row["people"], strict=True)
        if vote is not None
    ]
    with StandInJudge(decide) as server:
        calibrate("answers_judged.jsonl", server.section(model="gpt-4"), labels)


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
