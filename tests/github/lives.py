"""A repository whose every job is checked against a plain model of the truth.

Each commit adds one file that sets what the bot does on one case. So merges never conflict, a
version is a set of such edits, and its errors are known without running anything.
"""

import itertools
from collections import Counter
from dataclasses import dataclass, field, replace

from tests.support.github import Answer, GitHub
from tests.support.hosted import Hosted, Job, Trigger

ACCEPT = "evalbot:accept"
CASES = """\
- id: delay
  input: How long is delivery?
  expect: {accuracy: {contains: 5 days}}
  critical: [accuracy]
- id: order
  input: [Where is my order?, Thanks. When then?]
  expect: {accuracy: {contains: 5 days}, action: {calls: []}}
  critical: [accuracy]
- id: refund
  input: Pay me back.
  expect: {accuracy: {contains: 5 days}, action: {calls: [{tool: refund}]}}
  critical: [accuracy]
"""
BOT = """\
read -r request
echo call >> "$CALLS"
for edit in edits/*; do . "./$edit"; done
side=main
[ -e .git ] && side=head
case $request in
  *Thanks*) id=order does=$order last=1 ;;
  *Where*) id=order does=$order last= ;;
  *Pay*) id=refund does=$refund last=1 ;;
  *) id=delay does=$delay last=1 ;;
esac
text="5 days" calls=
[ "$does" = wrong ] && text="48 hours"
if [ "$WEATHER" = outage ]; then
  text="Try again later."
elif [ $id = refund ] || [ "$does$last" = writes ]; then
  echo "$side $id" >> "$CALLS.writes"
  calls='{"tool": "refund"}'
fi
[ -n "$last" ] && [ "$WEATHER" = "$side crashes on $id" ] && exit 1
printf '{"text": "%s", "calls": [%s]}' "$text" "$calls"
"""
MISTAKES = {"delay": ["wrong"], "order": ["wrong", "writes"], "refund": ["wrong"]}
FAULTS = {
    "500": Answer(500, {"message": "No"}, {"Retry-After": "0"}),
    "403": Answer(403, {"message": "No"}),
    "200 {}": Answer(200, {}),
    "200 []": Answer(200, []),
    "200 null": Answer(200, b"null"),
    "200 html": Answer(200, b"<html>Unicorn!</html>"),
}


class FalseGreen(AssertionError):
    pass


class RepeatedWrite(AssertionError):
    pass


class FaultyGitHub(GitHub):
    """Fails a job's nth call, whichever it is, and the same call again if the fault lasts."""

    fault = struck = None

    def arm(self, fault):
        self.fault, self.struck, self._count = fault, None, itertools.count()

    def answer(self, request):
        if not self.fault:
            return super().answer(request)
        nth, name, lasts = self.fault
        line = f"{request.method} {request.path}"
        if next(self._count) != nth and not (lasts and line == self.struck):
            return super().answer(request)
        self.struck = line
        if FAULTS[name].status == 200:  # it was done, and only its answer is garbled
            super().answer(request)
        return FAULTS[name]


def errors_of(edits):
    behaviours = {case: does for _, case, does in sorted(edits)}
    return {each for each in behaviours.items() if each[1] != "right"}


@dataclass(eq=False)
class Pull:
    record: dict
    edits: frozenset
    """With those of its base, when it was opened."""
    merge: str | None = None
    """GitHub's last test merge."""
    shown: set = field(default_factory=set)
    """The most that its comment can list."""
    accepted: set = field(default_factory=set)

    @property
    def is_labelled(self):
        return {"name": ACCEPT} in self.record["labels"]


@dataclass
class Run:
    """A run, and what is true of the versions that its check speaks for."""

    trigger: Trigger
    pulls: tuple = ()
    errors: set = field(default_factory=set)
    on_base: set = field(default_factory=set)
    job: Job | None = None


class Life:
    """Each public method is one event and its job. `circumstances` are those of `_play`."""

    def __init__(self, github, folder, trials=1):
        self.team, self.trials = Hosted(github, folder), trials
        self.pulls, self.runs, self.story = [], [], [f"life = live(trials={trials})"]
        self._serial = itertools.count(100)
        config = "cases: cases.yml\nwatch: [edits/*]\ntarget: {type: command, run: sh bot.sh}\n"
        files = {"cases.yml": CASES, "bot.sh": BOT, "edits/0": ""}
        self.team.commit(files | {"evalbot.yml": f"{config}trials: {trials}\n"})
        # Whatever comes from the other branch brings an error to main.
        files, edits = self._edit("branch", "delay", "wrong")
        self.team.commit(files, "release")
        self.branches = {"main": frozenset(), "release": edits}

    def do(self, event, *args, **circumstances):
        """The story can be pasted into a test."""
        words = [*map(repr, (event, *args)), *(f"{k}={v!r}" for k, v in circumstances.items())]
        self.story.append(f"life.do({', '.join(words)})")
        try:
            return self._play(getattr(self, event)(*args), **circumstances)
        except Exception as error:
            error.add_note("\n".join(self.story))
            raise

    # Events

    def push(self, case=None, does=None):
        files, edits = self._edit("branch", case, does)
        self.branches["main"] |= edits
        return Run(self.team.pushing(files))

    def open(self, base, case=None, does=None):
        files, edits = self._edit("pull", case, does)
        self.pulls.append(
            pull := Pull(self.team.open(files, base=base), self.branches[base] | edits)
        )
        return self._run(pull, self.team.pull_request(pull.record, "opened"))

    def update(self, index, case=None, does=None, merge="fresh"):
        pull, (files, edits) = self.pulls[index], self._edit("pull", case, does)
        pull.edits |= edits
        return self._run(pull, self.team.pull_request(self.team.update(pull.record, files)), merge)

    def retarget(self, index, merge="fresh"):
        pull = self.pulls[index]
        base = pull.record["base"]
        changes = {"base": {"ref": {"from": base["ref"]}, "sha": {"from": base["sha"]}}}
        [other] = self.branches.keys() - {base["ref"]}
        base.update(ref=other, sha=self.team.clone.git("rev-parse", other))
        return self._run(
            pull, self.team.pull_request(pull.record, "edited", changes=changes), merge
        )

    def toggle_accept(self, index, by="maintainer"):
        pull = self.pulls[index]
        action = "unlabeled" if pull.is_labelled else "labeled"
        pull.accepted = set(pull.shown) if (action, by) == ("labeled", "maintainer") else set()
        return self._run(pull, self.team.label(pull.record, ACCEPT, by, action))

    def label(self, index):
        return self._run(self.pulls[index], self.team.label(self.pulls[index].record, "bug"))

    def queue(self, *indexes):
        """The last entry's check can let the whole group in, so it answers for all of it."""
        pulls, team = tuple(self.pulls[each] for each in indexes), self.team
        trigger = None
        for pull in pulls:
            trigger = team.queueing(pull.record, behind=trigger)
        main = self.branches["main"]
        merged = main.union(*(pull.edits for pull in pulls))
        return Run(trigger, pulls, errors_of(merged), errors_of(main))

    def rerun(self, index):
        run = self.runs[index]
        return replace(run, trigger=self.team.rerunning(run.job))

    def _edit(self, owner, case, does):
        """A pull request's edits outrank a branch's. With no case, no watched file changes."""
        name = f"{owner}-{next(self._serial)}"
        if case is None:
            return {"README.md" if owner == "branch" else f"{name}.md": name}, frozenset()
        return {f"edits/{name}": f"{case}={does}\n"}, frozenset({(name, case, does)})

    def _run(self, pull, trigger, merge="fresh"):
        fresh = trigger.sha
        if merge == "outdated":
            trigger.sha = pull.merge
        pull.merge = fresh
        base = self.branches[pull.record["base"]["ref"]]
        return Run(trigger, (pull,), errors_of(base | pull.edits), errors_of(base))

    # The job, and the two invariants

    def _play(self, run, weather="", fault=None):
        """`weather` is an outage or a crash of the bot, and `fault` is GitHub's."""
        team, github = self.team, self.team.github
        comments = [team.comments(pull.record) for pull in run.pulls]
        github.arm(fault)
        run.job = job = team.play(run.trigger, env={"WEATHER": weather})
        self.runs.append(run)
        struck = f", fault at {github.struck}" if github.struck else ""
        self.story[-1] += f"  # status {job.status}, {job.calls} calls{struck}"
        self._check_green(run)
        self._check_writes(job)
        for pull, before in zip(run.pulls, comments, strict=True):
            if team.comments(pull.record) != before:
                # Where main was not seen, an error that it has too is listed as new.
                blind = weather or github.struck or not job.calls
                listed = run.errors if blind else run.errors - run.on_base
                pull.shown = listed | (set() if job.calls else pull.shown)
        return job

    def _check_green(self, run):
        accepted = set().union(*(pull.accepted for pull in run.pulls))
        green = run.job.status == 0 or run.job.outputs["verdict"] == "pass"
        if green and (missed := run.errors - run.on_base - accepted):
            raise FalseGreen(f"Green on {sorted(missed)}\n{run.job.log}\n{run.job.summary}")

    def _check_writes(self, job):
        ledger = job.temp / "calls.writes"
        writes = Counter(ledger.read_text().splitlines() if ledger.exists() else ())
        if repeated := {key: count for key, count in writes.items() if count > self.trials}:
            raise RepeatedWrite(f"{repeated}, with {self.trials} planned\n{job.log}")
