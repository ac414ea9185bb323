"""evalbot from Python. Nothing here prints, catches a signal or needs the event loop to itself."""

import csv
import json
import logging
import os
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from contextvars import copy_context
from pathlib import Path
from threading import Event
from typing import Any, TypeVar, Unpack

from evalbot import pipeline, workspace
from evalbot.archive.store import Journal, check_baseline, read_result
from evalbot.clients.errors import BotError
from evalbot.errors import BadInput, CannotEvaluate, EvalbotError, Problem
from evalbot.evaluation.grades import GradeCache
from evalbot.evaluation.pairing import judge_pairs, plan_pairs
from evalbot.evaluation.run import VersionRun, blank_result
from evalbot.formats import limits
from evalbot.grading.hiding import Hider
from evalbot.messages import say, speaking
from evalbot.report.comment import ReportContext, comment
from evalbot.report.data import as_data, case_data
from evalbot.result import Origin, Result, Selection, Verdict
from evalbot.running.runner import Connect, Runner, RunnerOptions
from evalbot.suite.answers import messages_for
from evalbot.suite.case import Case, Turn
from evalbot.suite.case_files import case_from_data
from evalbot.suite.config import Config
from evalbot.suite.language import language_in
from evalbot.suite.load import load_suite
from evalbot.suite.suite import Suite
from evalbot.targets.reply import parse_reply
from evalbot.trace import Exchange, Trace
from evalbot.verdict.cases import CaseResult
from evalbot.verdict.comparison import ComparedRuns
from evalbot.verdict.summary import RunSummary
from evalbot.version import Version, read_version

__all__ = [
    "CaseGrades",
    "Comparison",
    "EvalbotError",
    "Run",
    "check",
    "compare",
    "grade",
    "load",
    "run",
]

T = TypeVar("T")
S = TypeVar("S", RunSummary, ComparedRuns)
PathLike = str | os.PathLike[str]

_log = logging.getLogger("evalbot")
_log.addHandler(logging.NullHandler())


class CaseGrades:
    """What one case came to."""

    def __init__(self, result: CaseResult) -> None:
        self._result = result

    @property
    def resolved(self) -> bool:
        """Everything that applies was graded and passed, with no critical error."""
        return bool(self._result.resolved)

    @property
    def criteria(self) -> dict[str, bool | None]:
        """Whether each criterion that applies passed. `None` is "not graded"."""
        return {name: each.passed for name, each in self._result.grades.items()}

    @property
    def critical(self) -> list[str]:
        """The kinds of its critical errors."""
        return list(dict.fromkeys(error.kind for error in self._result.critical))

    @property
    def reasons(self) -> list[str]:
        """Why it is not resolved."""
        result = self._result
        found = [error.reason for error in result.critical]
        found += [each.reason for each in result.grades.values() if not each.passed]
        found += [] if result.evaluated else [trace.error or "" for trace in result.errors]
        return list(dict.fromkeys(found))

    def to_dict(self) -> dict[str, Any]:
        """As under `cases` in what `--format json` prints."""
        return case_data(self._result)

    def __repr__(self) -> str:
        return f"CaseGrades(resolved={self.resolved}, reasons={self.reasons})"


class Run:
    """One version of a bot, run and graded."""

    def __init__(self, summary: RunSummary) -> None:
        self._summary = summary

    @property
    def complete(self) -> bool:
        """Every case was answered, and every check graded."""
        return self._summary.complete

    @property
    def cases(self) -> dict[str, CaseGrades]:
        """By id. Holdout cases are left out."""
        return {key: CaseGrades(each) for key, each in self._summary.summary.outcomes.items()}

    def to_dict(self) -> dict[str, Any]:
        """What `evalbot run --format json` prints."""
        return _plain(as_data(self._summary))

    def to_markdown(self) -> str:
        return comment(self._summary, ReportContext())

    def __repr__(self) -> str:
        return f"Run(complete={self.complete}, cases={len(self.cases)})"


class Comparison:
    """Two versions, and the gate's verdict."""

    def __init__(self, runs: ComparedRuns, context: ReportContext) -> None:
        self._runs, self._context = runs, context

    @property
    def verdict(self) -> Verdict:
        """`pass`, `blocked` or `incomplete`."""
        return self._runs.comparison.verdict

    @property
    def reading(self) -> str:
        """The result in one sentence."""
        return str(self.to_dict()["reading"])

    def to_dict(self) -> dict[str, Any]:
        """What `evalbot check --format json` prints."""
        return _plain(as_data(self._runs))

    def to_markdown(self) -> str:
        """The comment."""
        return comment(self._runs, self._context)

    def __repr__(self) -> str:
        return f"Comparison(verdict={self.verdict!r}, reading={self.reading!r})"


def run(
    config: PathLike = "evalbot.yml",
    *,
    cases: Collection[str] = (),
    tags: Collection[str] = (),
    out: PathLike | None = None,
) -> Run:
    """Run and grade the suite. With `out`, also write a result folder there."""

    def job(journal: Journal | None, connect: Connect) -> RunSummary:
        return RunSummary.of(pipeline.evaluate(version, chosen, journal=journal, connect=connect))

    with _speaking_as(config):
        version, chosen = _read(Path(config), cases, tags)
        return Run(_perform(job, out, ReportContext()))


def check(
    config: PathLike = "evalbot.yml",
    base: str = "main",
    *,
    cases: Collection[str] = (),
    tags: Collection[str] = (),
    out: PathLike | None = None,
) -> Comparison:
    """Judge the working tree against a branch or a commit."""
    context = ReportContext(base_ref=base, config=str(config))

    def job(journal: Journal | None, connect: Connect) -> ComparedRuns:
        with workspace.against(version, Path(config), base) as (head, main):
            prior = pipeline.PriorResults()
            return pipeline.review(
                head, main, prior, None, chosen, journal=journal, connect=connect
            )

    with _speaking_as(config):
        version, chosen = _read(Path(config), cases, tags)
        return Comparison(_perform(job, out, context), context)


def compare(base: Run | Comparison | PathLike, head: Run | Comparison | PathLike) -> Comparison:
    """Judge one run against another, with no call to the bot. A path names a stored result."""
    before = _result(base)
    context = ReportContext(base_ref=(before.commit or "main")[:12])
    with speaking(before.suite.config.language):
        check_baseline(before)
        return Comparison(pipeline.compare_stored(_result(head), before), context)


def load(path: PathLike) -> Run | Comparison:
    """A result folder, its `result.json` or an artifact's zip, as what wrote it."""
    subject = workspace.reopen(Path(path))
    return Run(subject) if isinstance(subject, RunSummary) else Comparison(subject, ReportContext())


def grade(
    case: Mapping[str, Any] | str, reply: Any, *, config: PathLike | None = None
) -> CaseGrades:
    """Grade a reply with no bot. A case of several turns takes a list of replies, one for each.

    `case` is written as in a file of cases, or is the id of one in the suite of `config`.
    """
    path, has_suite = Path(config or "evalbot.yml"), config or isinstance(case, str)
    with _speaking_as(path) if has_suite else nullcontext():
        if has_suite:
            _allow_long_cells()
            suite = load_suite(path, cases_required=False)
        else:
            no_bot = Config.model_validate({"target": {"type": "recorded", "path": "-"}})
            suite = Suite(config=no_bot, cases=())
        if isinstance(case, str):
            chosen = _named(suite, case)
        else:
            chosen = case_from_data({"id": "case", **case}, suite.config, suite.knowledge)
        return CaseGrades(_graded(suite, path, chosen, _trace(chosen, reply)))


def try_replies(
    suite: Suite, config: Path, name: str, replies: list[str]
) -> tuple[CaseResult, list[str]]:
    """For `evalbot try`, with what it assumed of the things that a typed sentence cannot tell."""
    case, assumed = _named(suite, name), []
    if len(replies) == 1 < len(case.input):
        whole = Turn(user="\n".join(turn.user for turn in case.input), expect=case.input[-1].expect)
        case = case.model_copy(update={"input": (whole,)})
        assumed.append("one_reply")
    trace = _trace(case, replies[0] if len(replies) == 1 else replies, len(replies))
    silent = [turn.reply.calls is None for turn in trace.turns]
    if any(silent) and trace.state is None:
        turns = (
            turn.model_copy(
                update={"reply": turn.reply.model_copy(update={"calls": turn.reply.calls or ()})}
            )
            for turn in trace.turns
        )
        trace = trace.model_copy(
            update={
                "turns": tuple(turns),
                "state": case.state if all(silent) and case.state else None,
            }
        )
        assumed.append("no_calls")
    return _graded(suite, config, case, trace), assumed


def _named(suite: Suite, name: str) -> Case:
    return (workspace.select(suite, [name], ()) or Selection()).pick(suite.cases)[0]


def _graded(suite: Suite, path: Path, chosen: Case, trace: Trace) -> CaseResult:
    suite = suite.model_copy(update={"cases": (chosen,)})
    version = Version(path.absolute().parent, suite, Origin(), None, {})
    alone = VersionRun(version, blank_result(version, None))
    alone.traces[chosen.request] = [Hider(suite, version.environ).trace(chosen, trace)]
    pairing = plan_pairs(alone.blank, None)
    pairs = _in_own_thread(lambda _: judge_pairs(pairing, alone, None, GradeCache({})))
    return pairs[0].head


def _trace(case: Case, reply: Any, given: int = 1) -> Trace:
    # With `answers`, a list is the conversation's replies, so a transcript goes within one.
    several = bool(case.answers) and isinstance(reply, list | tuple)
    replies = [reply] if len(case.input) == given == 1 and not several else reply
    try:
        parsed = (
            [parse_reply(each) for each in replies] if isinstance(replies, list | tuple) else []
        )
    except BotError as error:
        raise BadInput(Problem(str(error))) from None
    users = messages_for(case, (answer for answer, _ in parsed))
    if not len(case.input) <= len(parsed) <= len(users):
        key = "label.turns_with_answers" if case.answers else "label.turns"
        raise BadInput(Problem(say(key, case=case.id, n=len(users)), say("label.turns_fix")))
    turns, state = [], None
    for user, (answer, told) in zip(users, parsed, strict=False):
        state = state if told is None else told
        turns.append(Exchange(user=user, reply=answer, state=told))
    return Trace(turns=tuple(turns), state=state)


def _speaking_as(config: PathLike) -> AbstractContextManager[None]:
    return speaking(language_in(Path(config), os.environ))


def _read(
    config: Path, cases: Collection[str], tags: Collection[str]
) -> tuple[Version, Selection | None]:
    _allow_long_cells()
    version = read_version(config)
    for warning in version.suite.warnings:
        _log.warning(warning)
    return version, workspace.select(version.suite, _many(cases), _many(tags))


def _allow_long_cells() -> None:
    """As the command line does. Python has one limit for the process, so it is never lowered."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_MB * 2**20))


def _many(names: Collection[str]) -> Collection[str]:
    return [names] if isinstance(names, str) else names


def _result(source: Run | Comparison | PathLike) -> Result:
    if isinstance(source, Run):
        return source._summary.result
    return source._runs.head if isinstance(source, Comparison) else read_result(Path(source))


def _plain(data: Mapping[str, Any]) -> dict[str, Any]:
    return dict(json.loads(json.dumps(data)))


def _perform(
    job: Callable[[Journal | None, Connect], S], out: PathLike | None, context: ReportContext
) -> S:
    if out is None:
        return _in_own_thread(lambda connect: job(None, connect))
    with workspace.result_folder(Path(out), Path()) as folder:
        subject = _in_own_thread(lambda connect: job(Journal(folder), connect))
        try:
            workspace.save(subject, context, folder)
        except CannotEvaluate as error:  # the caller still gets what was paid for
            _log.error(str(error))
        return subject


def _in_own_thread(job: Callable[[Connect], T]) -> T:
    """A job has event loops of its own, and the caller's thread may be running one."""
    runners: list[Runner] = []
    interrupted = Event()

    def connect(config: Config, folder: Path, /, **options: Unpack[RunnerOptions]) -> Runner:
        runners.append(Runner(config, folder, **options))
        if interrupted.is_set():  # while the job was still reading its files
            runners[-1].interrupt()
        return runners[-1]

    with ThreadPoolExecutor(1) as pool:
        try:
            # A new thread would forget the language.
            return pool.submit(copy_context().run, job, connect).result()
        except KeyboardInterrupt:
            interrupted.set()
            for runner in runners:
                runner.interrupt()
            raise
