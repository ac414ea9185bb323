"""Main's side of a comparison: stored where possible, run now where needed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from evalbot.evaluation.run import VersionRun, blank_result
from evalbot.language.masking import mask
from evalbot.result import ComparisonContext, Note, Origin, Recent, Result, Selection, note
from evalbot.suite.case import Case
from evalbot.suite.suite import Suite
from evalbot.suite.target import HttpTarget, OwnBot
from evalbot.surroundings import DEPENDENCIES, is_setting, steps_of
from evalbot.variables import variables_in
from evalbot.verdict.cases import CasePair
from evalbot.verdict.memory import memory_key, remember
from evalbot.verdict.summary import RunSummary
from evalbot.version import Version, has_own_suite


@dataclass(frozen=True)
class BaselinePlan:
    """Where main's traces are to come from."""

    base: Version | None
    """Main's files, if they are at hand."""
    blank: Result
    """Main's result, with no trace yet."""
    stored: Result | None
    """The baseline of this very version."""
    older: Result | None
    """That of another, which serves only if main gives no answer now."""
    obstacle: Note | None
    """Why main must not be run."""
    other_job: bool
    """The obstacle is only that this job differs from the baseline's."""
    same_bot: bool
    """Only annotations changed, so one set of replies serves both sides."""

    @property
    def runs_main(self) -> bool:
        return self.base is not None and self.obstacle is None


def plan_baseline(head: VersionRun, base: Version | None, baseline: Result | None) -> BaselinePlan:
    version, selection = head.version, head.blank.selection
    whole = baseline if baseline and baseline.selection is None else None
    stored = whole if _stands_for(whole, base) else None
    if stored:
        blank = _blank_from(stored, base, selection)
    else:
        # With nothing of main's, its side stays empty under the pull request's suite.
        blank = blank_result(base or replace(version, origin=Origin()), selection)
    if not (has_own_suite(base, version) if base else stored):
        # A pull request must not lay out the comment that judges it.
        blank = _with_template(blank, None)
    if whole:
        blank = blank.model_copy(update={"recent": memory_of(whole)})
    target = version.suite.config.target
    comparable = base is not None and not target.replayed and bool(stored or not target.remote)
    obstacle = _obstacle(base, stored, version) if base else None
    other_job = _other_job(base, stored, version) if base and stored and not obstacle else None
    return BaselinePlan(
        base=base,
        blank=blank,
        stored=stored,
        older=None if stored else whole,
        obstacle=obstacle or other_job,
        other_job=other_job is not None,
        same_bot=comparable
        and head.blank.same_version(blank)
        and not (base and _other_settings(version, base, stored)),
    )


def memory_of(baseline: Result) -> dict[str, Recent]:
    """One that was made with no memory still has its own trials."""
    results = () if baseline.recent else RunSummary.of(baseline).outcomes
    return baseline.recent or {
        memory_key(each.case): remember(None, each.observed) for each in results
    }


def next_memory(pairs: Sequence[CasePair], reused: Mapping[str, int]) -> dict[str, Recent]:
    """A baseline's memory. `reused` counts each request's first trials, which it already holds."""
    memory = {}
    for pair in pairs:
        known = reused.get(pair.case.request, 0) if pair.recent else 0
        fresh = (*pair.head.trials[known:], *(() if known else pair.head.broken))
        memory[memory_key(pair.case)] = remember(pair.recent, fresh)
    return memory


def adopt_baseline(main: VersionRun, cases: Sequence[Case], baseline: Result) -> None:
    stored = {
        request: [trace.model_copy(update={"reused": True}) for trace in traces]
        for request, traces in baseline.traces.items()
    }
    main.adopt(cases, stored)


def fill_main(
    plan: BaselinePlan, main: VersionRun, head: VersionRun, cases: Sequence[Case]
) -> tuple[VersionRun, list[Note]]:
    """Main's side with every planned trial, or whatever stands in for it, and what to say of it."""
    notes = [plan.obstacle] if plan.obstacle else []
    if plan.same_bot:
        twin = VersionRun(main.version, plan.blank)
        twin.traces = dict(head.traces)
        return twin, [*notes, note("note.same_bot")]
    if not head.conclusive:
        return main, notes
    main.fill(cases if plan.runs_main else ())
    if main.fault:
        private = [value for case in cases for value in case.private]
        notes.append(note("note.main_failed", why=mask(main.fault, private)))
    if main.answered or not plan.older:
        return main, notes
    blank = _blank_from(plan.older, plan.base, plan.blank.selection)
    older = VersionRun(main.version, _with_template(blank, plan.blank.suite.template))
    adopt_baseline(older, cases, plan.older)
    return older, [*notes, note("note.older_baseline", date=f"{plan.older.date:%Y-%m-%d}")]


def main_notes(plan: BaselinePlan, main: VersionRun, notes: Sequence[Note]) -> list[Note]:
    """What `fill_main` had to say, once main's last trial has ended."""
    if main.interrupted:
        return [Note(key="note.stopped", values={"why": main.fault or ""}, effect="incomplete")]
    if plan.base and plan.base.borrowed_suite:
        alone = Note(key="note.first_alone", effect="advisory")
        return [note("note.first") if main.answered else alone, *notes]
    return list(notes)


def stale_recording(head: Version, base: Version | None) -> list[Note]:
    """A committed recording says nothing of a bot that changed after it was made."""
    path = head.recording
    if not (path and base) or base.borrowed_suite or head.files.get(path) != base.files.get(path):
        return []
    after, before = head.bot_files, base.bot_files
    differing = (name for name in after | before if after.get(name) != before.get(name))
    changed = sorted(name for name in differing if name not in head.workflows)
    values = {"recording": path, "file": next(iter(changed), "")}
    return [Note(key="note.stale_recording", values=values, effect="incomplete")] if changed else []


def _stands_for(baseline: Result | None, base: Version | None) -> bool:
    """Files that a workflow generates change the fingerprint, but not the commit."""
    if baseline is None or base is None:
        return baseline is not None
    same_commit = baseline.commit is not None and baseline.commit == base.origin.commit
    return (same_commit and not baseline.uncommitted) or baseline.fingerprint == base.fingerprint


def _obstacle(base: Version, baseline: Result | None, head: Version) -> Note | None:
    """Running something that only looks like main would let new errors pass as known."""
    target = base.suite.config.target
    if base.obstacle:
        return base.obstacle
    if not target.runs_main:
        return note("note.main_unreachable")
    if baseline:
        absent = _texts(baseline.suite) - _texts(base.suite)
    else:
        absent = head.generated(_texts(head.suite) - _texts(base.suite))
    if absent:
        return note("note.base_generated", file=min(absent))
    recorded = (baseline.environment or {}) | baseline.settings if baseline else {}
    for name, file in sorted(base.doubts.items()):
        if name not in recorded and _is_read(name, base):
            return note("note.base_lent", variable=name, file=file)
    return None


def _other_job(base: Version, baseline: Result, head: Version) -> Note | None:
    """Fresh trials may overrule the baseline, so the pull request must have no hand in them."""
    target = base.suite.config.target
    # This names the pull request's own deployment, so it differs by design.
    own = variables_in(target.url) if isinstance(target, HttpTarget) else set()
    for name, value in base.settings.items():
        if name not in own and baseline.settings.get(name, value) != value:
            return note("note.base_settings", variable=name)
    if differing := _differing(base, baseline.environment) - own:
        return note("note.base_settings", variable=min(differing))
    if isinstance(target, OwnBot) and base.runs_here:
        if steps_of(base.workflow_text) != steps_of(head.workflow_text):
            return note("note.base_steps", file=head.workflows[0])
        if not target.setup and (file := next(filter(DEPENDENCIES.search, base.edited), None)):
            return note("note.base_packages", file=file)
    return None


def _is_read(name: str, version: Version) -> bool:
    inherited = version.runs_here and is_setting(name, version.named_variables)
    return inherited or (name in version.settings and not version.suite.config.target.remote)


def _differing(version: Version, recorded: Mapping[str, str] | None) -> set[str]:
    """A baseline of 1.0 recorded none."""
    if recorded is None:
        return set()
    now = version.environment
    names = (name for name in {*now, *recorded} if now.get(name) != recorded.get(name))
    return {name for name in names if _is_read(name, version)}


def _other_settings(head: Version, base: Version, baseline: Result | None) -> bool:
    """The same files make another bot under other variables."""
    recorded = baseline.environment if baseline else None
    if recorded is None and any(_is_read(name, base) for name in base.doubts):
        return True
    return bool(_differing(head, base.environment if recorded is None else recorded))


def _with_template(blank: Result, template: str | None) -> Result:
    return blank.model_copy(update={"suite": blank.suite.model_copy(update={"template": template})})


def _texts(suite: Suite) -> set[str]:
    return {*suite.knowledge, *suite.prompts}


def _blank_from(baseline: Result, base: Version | None, selection: Selection | None) -> Result:
    """Main's annotations of today, over the knowledge that the stored replies came from."""
    annotations = base.suite if base and not base.obstacle else baseline.suite
    content = {"knowledge": baseline.suite.knowledge, "prompts": baseline.suite.prompts}
    suite = annotations.model_copy(update=content)
    update = {"suite": suite, "selection": selection, "circumstances": ComparisonContext()}
    return baseline.model_copy(update={**update, "verdict": None})
