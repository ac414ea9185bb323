"""Main's side of a review: stored where possible, run now where needed."""

from collections.abc import Sequence
from dataclasses import replace

from evalbot.evaluation.run import Side, blank_result
from evalbot.language.masking import mask
from evalbot.result import ComparisonContext, Note, Origin, Result, Selection, note
from evalbot.running.runner import Runner
from evalbot.suite.case import Case
from evalbot.suite.suite import Suite
from evalbot.suite.target import HttpTarget
from evalbot.variables import variables_in
from evalbot.version import Version


class Main(Side):
    def __init__(
        self,
        base: Version | None,
        baseline: Result | None,
        head: Version,
        selection: Selection | None,
        runner: Runner | None,
    ) -> None:
        self._base = base
        self._baseline = baseline if baseline and baseline.selection is None else None
        self._exact = self._baseline if _stands_for(self._baseline, base) else None
        obstacle = _obstacle(base, self._exact, head) if base else None
        self._notes = [obstacle] if obstacle else []
        if self._exact:
            blank = _blank_from(self._exact, base, selection)
        else:
            # With nothing of main's, its side stays empty under the pull request's suite.
            blank = blank_result(base or replace(head, origin=Origin()), selection)
        super().__init__(blank, None if self._notes else runner)

    def is_same_bot(self, head: Side) -> bool:
        """When only annotations changed, one set of replies serves both sides."""
        target = head.blank.suite.config.target
        remote = isinstance(target, HttpTarget) and not target.start
        comparable = self._base is not None and (self._exact is not None or not remote)
        return comparable and head.made(self.blank)

    def recall(self, cases: Sequence[Case], earlier: Sequence[Result]) -> None:
        self.reuse(cases, earlier)
        if self._exact:
            self._adopt_stored(cases, self._exact)

    def fall_back(self, cases: Sequence[Case]) -> None:
        """If main gave no answer, the baseline of an older version is better than none."""
        if self.fault:
            private = [value for case in cases for value in case.private]
            self._notes.append(note("note.main_failed", why=mask(self.fault, private)))
        if self._baseline and not self._exact and not self.answered:
            blank = _blank_from(self._baseline, self._base, self.blank.selection)
            super().__init__(blank)
            self._adopt_stored(cases, self._baseline)
            self._notes.append(note("note.older_baseline", date=f"{blank.date:%Y-%m-%d}"))

    def notes(self) -> list[Note]:
        if self.interrupted:
            return [Note(key="note.stopped", values={"why": self.fault or ""}, effect="incomplete")]
        if not (self._base and self._base.borrowed_suite):
            return self._notes
        alone = Note(key="note.first_alone", effect="advisory")
        return [note("note.first") if self.answered else alone, *self._notes]

    def _adopt_stored(self, cases: Sequence[Case], baseline: Result) -> None:
        stored = {
            request: [trace.model_copy(update={"reused": True}) for trace in traces]
            for request, traces in baseline.traces.items()
        }
        self.adopt(cases, stored)


def stale_recording(head: Version, base: Version | None) -> list[Note]:
    """A committed recording says nothing of a bot that changed after it was made."""
    path = head.recording
    if not (path and base) or base.borrowed_suite or head.files.get(path) != base.files.get(path):
        return []
    ours, mains = head.bot_files, base.bot_files
    differing = (name for name in ours | mains if ours.get(name) != mains.get(name))
    changed = sorted(name for name in differing if name not in head.workflows)
    values = {"recording": path, "file": next(iter(changed), "")}
    return [Note(key="note.stale_recording", values=values, effect="incomplete")] if changed else []


def _stands_for(baseline: Result | None, base: Version | None) -> bool:
    """Files that a workflow generates change the fingerprint, but not the commit."""
    if baseline is None or base is None:
        return baseline is not None
    same_commit = baseline.commit is not None and baseline.commit == base.origin.commit
    return same_commit or baseline.fingerprint == base.fingerprint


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
    if baseline is None:
        return None
    # This names the pull request's own deployment, so it differs by design.
    own = variables_in(target.url) if isinstance(target, HttpTarget) else set()
    for name, value in base.settings.items():
        if name not in own and baseline.settings.get(name, value) != value:
            return note("note.base_settings", variable=name)
    return None


def _texts(suite: Suite) -> set[str]:
    return {*suite.knowledge, *suite.prompts}


def _blank_from(baseline: Result, base: Version | None, selection: Selection | None) -> Result:
    """Main's annotations of today, over the knowledge that the stored replies came from."""
    annotations = base.suite if base and not base.obstacle else baseline.suite
    content = {"knowledge": baseline.suite.knowledge, "prompts": baseline.suite.prompts}
    suite = annotations.model_copy(update=content)
    update = {"suite": suite, "selection": selection, "circumstances": ComparisonContext()}
    return baseline.model_copy(update={**update, "verdict": None})
