"""What a result does not show, said aloud."""

from collections.abc import Iterator, Sequence

from evalbot.result import Note, Result, note
from evalbot.verdict.exams import Exam
from evalbot.verdict.outcome import Outcome


def caveats(result: Result, outcomes: Sequence[Outcome]) -> Iterator[Note]:
    if result.stopped:
        yield Note(key="note.stopped", values={"why": result.stopped}, effect="incomplete")
    if result.selection:
        yield note("note.partial", n=len(outcomes), of=len(result.suite.cases))
    if result.suite.drafts:
        yield note("note.drafts", n=len(result.suite.drafts))
    if result.suite.config.target.unverified:
        yield note("note.unverified")
    if silent := sum(any(one.trace.calls is None for one in each.planned) for each in outcomes):
        yield note("note.calls_unknown", n=silent)
    if faults := sum(len(each.errors) for each in outcomes if each.evaluated):
        yield note("note.faults", n=faults)


def gaps(exams: Sequence[Exam], head: Result, has_base: bool) -> Iterator[Note]:
    """What main did not answer, and what could not be tried of main's own suite."""
    answered = [exam for exam in exams if not exam.former and exam.head.evaluated]
    missing = sum(not exam.base.evaluated for exam in answered)
    if missing:
        yield note("note.main_gaps", n=missing) if has_base else note("note.no_base")
    open_requests = {exam.case.request for exam in exams if not exam.former and _unjudged(exam)}
    untried = [
        exam
        for exam in exams
        if exam.former and _unjudged(exam) and exam.case.request not in open_requests
    ]
    # A recording need not answer a removed case, and stored results cannot be asked anew.
    live = head.suite.config.target.type != "recorded"
    failed = [exam for exam in untried if exam.head.not_graded or (live and exam.head.errors)]
    if failed:
        yield Note(key="note.former_failed", values={"n": len(failed)}, effect="incomplete")
    if len(untried) > len(failed):
        yield note("note.former_untried", n=len(untried) - len(failed))


def _unjudged(exam: Exam) -> bool:
    """Main's checks on calls may be dropped if main's own bot reports none: they judged nothing."""
    silent = exam.base.evaluated and all(trial.trace.calls is None for trial in exam.base.trials)
    hopeless = {"action", "escalation"} if exam.former and silent else set()
    return not exam.head.evaluated or bool(set(exam.head.not_graded) - hopeless)
