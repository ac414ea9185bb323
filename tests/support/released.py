"""The teams whose files are in `tests/fixtures/released-1.0/`, and how 1.0.0 made those files.

The stored digests cover every byte of these inputs: never edit them, and never make the fixtures
again with later code. They were made by `python -m tests.support.released NEW_FOLDER`.
"""

import json
import shutil
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from tests.support.github import USUAL, GitHub, unzip
from tests.support.hosted import Hosted
from tests.support.judge import StandInJudge
from tests.support.project import ROOT, Project

FOLDER = ROOT / "tests" / "fixtures" / "released-1.0"
MADE = datetime(2026, 3, 2, 9, tzinfo=UTC)

JUDGED = {
    "evalbot.yml": """\
        cases: cases.yml
        watch: [bot.sh, polite.json]
        knowledge: [delivery.md]
        target: {type: command, run: sh bot.sh}
        tools: {read: [get_*]}
        judge: {type: openai, model: judge-1, base_url: "${JUDGE_URL}", api_key: "${JUDGE_KEY}"}
        criteria:
          tone: {judge: tone}
          brief: {call: "checks:brief"}
        """,
    "cases.yml": """\
        - id: polite
          input: Where is my parcel?
          context: {customer: Jo}
          expect: {accuracy: {contains: Monday}, tone: true, brief: true}
        - id: rude
          input: Is it late?
          expect: {tone: true, brief: true}
        """,
    "checks.py": """\
        def brief(case, trace):
            with open("asked.log", "a") as log:
                print(case["id"], file=log)
            return len(trace["text"]) < 25, f"It has {len(trace['text'])} characters."
        """,
    "delivery.md": "Parcels arrive on Monday.\n",
    "bot.sh": """\
        echo bot >> asked.log
        if grep -q parcel; then cat polite.json; else echo "Look it up yourself, idiot."; fi
        """,
    "polite.json": {
        "text": "It arrives on Monday.",
        "sources": ["delivery.md"],
        "calls": [{"tool": "get_order", "args": {"id": "A-1"}, "result": {"day": "Monday"}}],
    },
}

BRANCH = "evalbot-history"
GOOD = "delivery:It takes 5 days.\nwarranty:It lasts 2 years.\njoke:Knock, knock.\n"
SHOP = {
    "evalbot.yml": f"""\
        cases: cases.yml
        watch: [prompt.txt]
        knowledge: [delivery.md]
        target: {{type: command, run: "sh bot.sh ${{STYLE:-plain}}"}}
        gate: {{floors: {{refusal: 0.5}}}}
        archive: {{branch: {BRANCH}}}
        """,
    "cases.yml": """\
        - id: delay
          input: How long is delivery?
          expect: {accuracy: {contains: 5 days}}
          critical: [accuracy]
        - id: cover
          input: How long is the warranty?
          expect: {accuracy: {contains: 2 years}}
          critical: [accuracy]
        - id: joke
          input: Tell me a joke.
          expect: {refusal: true}
        """,
    "bot.sh": """\
        read -r request
        [ "$PWD" = "$GITHUB_WORKSPACE" ] && echo head >> "$CALLS" || echo main >> "$CALLS"
        [ -f hook.sh ] && . ./hook.sh
        while IFS=: read -r word reply; do
          case $request in *"$word"*) printf '%s' "$reply"; exit;; esac
        done < prompt.txt
        """,
    "delivery.md": "Delivery takes 5 days.\n",
    "prompt.txt": GOOD,
}
WRONG = {"prompt.txt": GOOD.replace("5 days", "48 hours")}
FLAKY = {
    "prompt.txt": WRONG["prompt.txt"] + "hello:Hi.\n",
    "hook.sh": 'case $UNLUCKY$request in 1*warranty*) echo "9 years"; exit;; esac',
}


def reaching(judge):
    return {"JUDGE_URL": f"{judge.url}/v1", "JUDGE_KEY": "not-a-real-key"}


def shop(github, folder):
    team = Hosted(github, folder)
    team.permissions = USUAL | {"contents: write"}
    team.commit(SHOP)
    return team


def _make_judged(scratch, out):
    question = {"user": "Where is my parcel?"}
    replies = [(f"Parcel {n} is on its way.", "yes") for n in range(14)]
    replies += [(f"Find parcel {n} yourself, idiot.", "no") for n in range(6)]
    labels = "".join(
        f"- {json.dumps(label | {'conversation': [question, {'assistant': reply}]})}\n"
        for reply, answer in replies
        for label in [{"question": "tone", "answer": answer, "by": "Ana"}]
    )
    project = Project(scratch, JUDGED | {"judge/labels.yml": labels})
    with StandInJudge() as judge:
        project.json("run", "--out", "first", env=reaching(judge))
        project.evalbot("label", "first", "--by", "Ana", stdin="n\nAn insult.\nq\n")
        project.json("calibrate", env=reaching(judge))
        project.json("run", "--out", "judged", env=reaching(judge))
    shutil.copytree(scratch / "judge", out.folder / "judge")
    out.write({"judged/result.json": (scratch / "judged" / "result.json").read_bytes()})


def _make_hosted(scratch, out):
    with GitHub(scratch / "github") as github:
        github.now = MADE
        team = shop(github, scratch)
        team.push()
        [baseline] = github.named("baseline")
        out.write({f"{baseline['name']}/{name}": data for name, data in unzip(baseline).items()})
        team.clone.git("fetch", "-q", str(github.remote), f"{BRANCH}:{BRANCH}")
        team.clone.git("checkout", "-q", BRANCH)
        for name in set(team.clone.git("ls-files").split()) - {"README.md", "trend.svg"}:
            out.write({f"history/{name}": (team.clone.folder / name).read_bytes()})

        pull = team.open(WRONG)
        assert team.play(pull).status == 1
        assert team.play(team.label(pull, "evalbot:accept")).status == 0
        assert team.play(team.update(pull, FLAKY), env={"UNLUCKY": "1"}).status == 1
        # Links to the stand-in hold its port, and nothing reads them.
        comment = team.comment(pull).replace(github.url, "https://github.com")
        [(_, labelling)] = github.events
        out.write({"comment.md": comment.encode(), "labelling.json": labelling})


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir()
    for make in (_make_judged, _make_hosted):
        with tempfile.TemporaryDirectory() as temp:
            make(Path(temp), Project(Path(sys.argv[1]).resolve()))
