"""A team's repository on the stand-in for GitHub, and a runner that plays its events.

    with GitHub(tmp_path / "github") as github:
        team = Hosted(github, tmp_path)
        team.push(SHOP)                          # to main
        pull = team.open({"prompt.txt": BAD})    # a pull request
        job = team.play(pull)                    # job.status, .log, .outputs, .summary, .calls

Each job gets a fresh depth-1 checkout without credentials, like actions/checkout's. Set
`github.now` to move GitHub's clock, and with it evalbot's in jobs that run in this process.
"""

import contextlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import pytest
import time_machine

from evalbot.cli import main
from evalbot.messages import speaking
from tests.support.github import (
    BOT,
    FORK_ID,
    READ_ONLY,
    REPOSITORY,
    REPOSITORY_ID,
    USUAL,
    stamp,
)
from tests.support.project import ROOT, Project

# A bot made of one file of `word: reply` lines. It notes its calls, to be counted.
BOT_SCRIPT = """\
read -r request
echo call >> "$CALLS"
[ -f hook.sh ] && . ./hook.sh
while IFS=: read -r word reply; do
  case $request in *"$word"*) printf '%s' "$reply"; exit;; esac
done < prompt.txt
echo "I do not know."
"""
GOOD = "delivery:It takes 5 days.\nwarranty:It lasts 2 years.\n"
BAD = GOOD.replace("5 days", "48 hours")
WORSE = BAD.replace("2 years", "9 years")
CONFIG = "cases: cases.yml\nwatch: [prompt.txt]\ntarget: {type: command, run: sh bot.sh}\n"
CASES = """\
- id: delay
  input: How long is delivery?
  expect: {accuracy: {contains: 5 days}}
  critical: [accuracy]
- id: cover
  input: How long is the warranty?
  expect: {accuracy: {contains: 2 years}}
  critical: [accuracy]
"""
SHOP = {"evalbot.yml": CONFIG, "cases.yml": CASES, "bot.sh": BOT_SCRIPT, "prompt.txt": GOOD}
ENTRY_POINT = [sys.executable, "-I", "-m", "evalbot", "action"]
ON_THE_RUNNER = ["node", str(ROOT / "runner" / "index.js")]
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")


@dataclass
class Trigger:
    """An event, and the workflow run that it started."""

    event: str
    payload: dict
    ref: str
    sha: str
    run: dict
    attempt: int = 1


@dataclass
class Job:
    trigger: Trigger
    workspace: Path
    temp: Path
    status: int
    log: str
    outputs: dict
    summary: str
    calls: int


class Hosted:
    def __init__(self, github, folder):
        self.github, self.folder = github, Path(folder)
        self.clone = Project(self.folder / "clone")
        self.clone.git("init", "-q", "-b", "main")
        # With one store of objects, to push is only to move a reference.
        shutil.rmtree(objects := self.clone.folder / ".git/objects")
        objects.symlink_to(github.remote / "objects")
        self.permissions = USUAL
        self.command = None
        """What starts a job, such as `ENTRY_POINT`. By default it runs in this process."""

    # What people do. Each returns the trigger of a run, or a pull request.

    def commit(self, files, branch="main", start="main"):
        if self.clone.git("branch", "--list", branch):
            self.clone.git("checkout", "-q", branch)
        elif self.clone.git("branch", "--list", start):
            self.clone.git("checkout", "-q", "-b", branch, start)
        sha = self.clone.commit(files, f"Change {next(self.github.ids)}")
        return self._publish(f"refs/heads/{branch}", sha)

    def pushing(self, files=None, branch="main"):
        return self._trigger("push", {}, branch, self.commit(files, branch))

    def open(self, files, *, base="main", fork=False, branch=None):
        number = next(self.github.numbers)
        head = {
            "ref": branch or f"change-{number}",
            "repo": {"id": FORK_ID if fork else REPOSITORY_ID},
        }
        self.github.pulls[number] = pull = {
            "number": number,
            "labels": [],
            "state": "open",
            "head": head | {"sha": self.commit(files, head["ref"], base)},
            "base": {
                "ref": base,
                "sha": self.clone.git("rev-parse", base),
                "repo": {"id": REPOSITORY_ID},
            },
        }
        return pull

    def update(self, pull, files):
        pull["head"]["sha"] = self.commit(files, pull["head"]["ref"])
        return pull

    def label(self, pull, name, by="maintainer", action="labeled"):
        others = [label for label in pull["labels"] if label["name"] != name]
        pull["labels"] = others + [{"name": name}] * (action == "labeled")
        event = {"event": action, "actor": {"login": by}, "label": {"name": name}}
        self.github.events.append(
            (pull["number"], event | {"created_at": stamp(self.github.tick())})
        )
        return self.pull_request(pull, action, label={"name": name})

    def pull_request(self, pull, action="synchronize", event="pull_request", **payload):
        """The run checks out a merge into today's base, whatever `base.sha` says."""
        head, ref = pull["head"], f"refs/pull/{pull['number']}/merge"
        payload = json.loads(json.dumps({"action": action, "pull_request": pull} | payload))
        run = self.github.add_run(
            event, head["ref"], head["sha"], fork=head["repo"]["id"] == FORK_ID
        )
        return Trigger(event, payload, ref, self._merge(pull, ref), run)

    def queueing(self, pull, behind=None):
        """`behind` is the trigger of the entry ahead."""
        base = behind.sha if behind else self.clone.git("rev-parse", pull["base"]["ref"])
        branch = f"gh-readonly-queue/main/pr-{pull['number']}-{base}"
        group = {
            "head_ref": f"refs/heads/{branch}",
            "base_ref": "refs/heads/main",
            "base_sha": base,
        }
        sha = self._merge(pull, group["head_ref"], base)
        return self._trigger("merge_group", {"merge_group": group}, branch, sha)

    def scheduling(self, event="schedule", branch="main"):
        return self._trigger(event, {}, branch, self.clone.git("rev-parse", branch))

    def following(self, job):
        payload = {"action": "completed", "workflow_run": job.trigger.run}
        return self._trigger("workflow_run", payload, "main", self.clone.git("rev-parse", "main"))

    def rerunning(self, job):
        """As "re-run all jobs" may, this loses the run's artifacts."""
        self.github.artifacts[:] = [
            each for each in self.github.artifacts if each["run"] is not job.trigger.run
        ]
        job.trigger.attempt += 1
        return job.trigger

    def push(self, files=None, branch="main", **options):
        return self.play(self.pushing(files, branch), **options)

    def comments(self, pull, author=BOT):
        wanted = {"number": pull["number"], "author": author}
        return [each["body"] for each in self.github.comments if wanted.items() <= each.items()]

    def comment(self, pull):
        [only] = self.comments(pull)
        return only

    def _merge(self, pull, ref, base=None):
        self.clone.git("checkout", "-q", "--detach", base or pull["base"]["ref"])
        self.clone.git("merge", "-q", "--no-ff", "-m", "Merge", pull["head"]["sha"])
        return self._publish(ref, self.clone.git("rev-parse", "HEAD"))

    def _publish(self, ref, sha):
        Project(self.github.remote).git("update-ref", ref, sha)
        return sha

    def _trigger(self, event, payload, branch, sha):
        run = self.github.add_run(event, branch, sha)
        return Trigger(event, payload, f"refs/heads/{branch}", sha, run)

    # What the runner does

    def play(self, trigger, *, inputs=None, env=None, before=None, checkout=None, command=None):
        """Run one job. `before(workspace)` is an earlier step; `checkout` is another commit."""
        if isinstance(trigger, dict):
            trigger = self.pull_request(trigger)
        temp = self.folder / f"job-{next(self.github.ids)}"
        workspace = self._checkout(self.folder / f"{temp.name}-workspace", checkout or trigger.sha)
        environment = self._environment(trigger, temp, workspace.folder, inputs or {}) | (env or {})
        if before:
            before(workspace)
        status, log = self._start(command or self.command, environment, workspace.folder)
        trigger.run["run_attempt"] = trigger.attempt
        trigger.run["conclusion"] = "failure" if status else "success"
        assert "Traceback" not in log, log
        written = (temp / "output").read_text(encoding="utf-8")
        outputs = {m[1]: m[3] for m in re.finditer(r"(?s)([\w-]+)<<(\w+)\n(.*?)\n\2\n", written)}
        summary = (temp / "summary").read_text(encoding="utf-8")
        calls = len((temp / "calls").read_text().split())
        return Job(trigger, workspace.folder, temp, status, log, outputs, summary, calls)

    def _checkout(self, folder, sha):
        workspace = Project(folder)
        workspace.git("init", "-q")
        workspace.git("fetch", "-q", "--depth=1", self.github.remote.as_uri(), sha)
        workspace.git("checkout", "-q", "--detach", sha)
        workspace.git("remote", "add", "origin", f"{self.github.url}/{REPOSITORY}")
        return workspace

    def _environment(self, trigger, temp, workspace, inputs):
        home = {} if trigger.event == "schedule" else {"repository": {"default_branch": "main"}}
        Project(temp, {"event": home | trigger.payload, "output": "", "summary": "", "calls": ""})
        token = f"ghs_{temp.name}_secret"
        from_fork = trigger.run["head_repository"]["id"] == FORK_ID
        self.github.tokens[token] = READ_ONLY if from_fork else self.permissions
        inputs = {"github-token": token} | inputs
        return {f"INPUT_{name.upper()}": value for name, value in inputs.items()} | {
            "ACTIONS_RESULTS_URL": f"{self.github.url}/",
            "ACTIONS_RUNTIME_TOKEN": self.github.runtime_token(trigger.run, trigger.attempt),
            "CALLS": str(temp / "calls"),
            "GITHUB_ACTIONS": "true",
            "GITHUB_API_URL": self.github.url,
            "GITHUB_EVENT_NAME": trigger.event,
            "GITHUB_EVENT_PATH": str(temp / "event"),
            "GITHUB_OUTPUT": str(temp / "output"),
            "GITHUB_REF": trigger.ref,
            "GITHUB_REPOSITORY": REPOSITORY,
            "GITHUB_RUN_ATTEMPT": str(trigger.attempt),
            "GITHUB_RUN_ID": str(trigger.run["id"]),
            "GITHUB_SERVER_URL": self.github.url,
            "GITHUB_SHA": trigger.sha,
            "GITHUB_STEP_SUMMARY": str(temp / "summary"),
            "GITHUB_WORKFLOW_REF": f"{REPOSITORY}/.github/workflows/evalbot.yml@{trigger.ref}",
            "GITHUB_WORKSPACE": str(workspace),
            "RUNNER_TEMP": str(temp),
        }

    def _start(self, command, environment, workspace):
        if command:
            done = subprocess.run(
                command(environment) if callable(command) else command,
                cwd=workspace,
                env=os.environ | environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                timeout=600,
            )
            return done.returncode, done.stdout
        log, status = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True), 0
        with (
            mock.patch.dict(os.environ, environment),
            mock.patch.multiple(sys, argv=["evalbot", "action"], stdout=log, stderr=log),
            contextlib.chdir(workspace),
            time_machine.travel(self.github.now),
            speaking("en"),  # the language that a job chooses must not outlive it
        ):
            try:
                main()
            except SystemExit as leaving:
                status = leaving.code
        return status, log.buffer.getvalue().decode()
