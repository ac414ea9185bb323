"""Showing a result on the job's own page: artifact, log, summary and annotations."""

import os
import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from evalbot.console import log, print_report
from evalbot.errors import BadInput, EvalbotError, Problem
from evalbot.github.artifacts import archive
from evalbot.github.job import Job
from evalbot.github.runner import (
    MOST_ANNOTATIONS,
    SUMMARY_BYTES,
    Conclusion,
    Level,
    annotate,
    write_summary,
)
from evalbot.messages import os_reason, say
from evalbot.report.blame import places_of
from evalbot.report.comment import ReportContext, blocks_of, comment
from evalbot.report.document import DETAIL_LEVELS, Block, Heading, Link, Paragraph, plain
from evalbot.report.errors import error_line, urgent_mistakes
from evalbot.report.folder import review_files
from evalbot.report.markdown import markdown
from evalbot.report.mistakes import ComparedMistake
from evalbot.report.reading import reading, reading_alone
from evalbot.report.terminal import terminal
from evalbot.report.view import suite_name
from evalbot.secrets import Scrubber
from evalbot.text import cut
from evalbot.verdict.comparison import ComparedRuns
from evalbot.verdict.summary import RunSummary
from evalbot.version import Version


@dataclass(frozen=True)
class Published:
    conclusion: Conclusion
    report_context: ReportContext
    """With its link to the artifact."""
    artifact: int | None


def publish_review(
    job: Job, review: ComparedRuns, report_context: ReportContext, occasion: str
) -> Published:
    artifact = archive(job, review.head, occasion, review_files(review, report_context))
    url = job.artifact_url(artifact)
    report_context = replace(report_context, results_url=url or None)
    print_report(terminal(blocks_of(review, report_context, DETAIL_LEVELS[1])))
    write_summary(comment(review, report_context, SUMMARY_BYTES))
    _annotate_cases(job, review)
    return Published(conclusion_of(review, url), report_context, artifact)


def conclusion_of(review: ComparedRuns, artifact_url: str) -> Conclusion:
    comparison = review.comparison
    return Conclusion(
        status=comparison.exit_status,
        verdict=comparison.verdict,
        reading=reading(comparison, review.head.suite.config.translator),
        new_critical=comparison.new_critical,
        artifact_url=artifact_url,
    )


def publish_result(
    job: Job, run: RunSummary, occasion: str, files: Mapping[str, bytes]
) -> Conclusion:
    url = job.artifact_url(archive(job, run.result, occasion, files))
    link = [Paragraph([Link(say("comment.download"), url)])] if url else []
    print_report(terminal([*blocks_of(run), *link]))
    write_summary(
        f"{comment(run, ReportContext(), SUMMARY_BYTES - 1000)}\n\n{markdown(link)}".strip()
    )
    may_fail = run.result.suite.config.gate.mode == "block"
    return Conclusion(
        status=3 if may_fail and not run.complete else 0,
        verdict="pass" if run.complete else "incomplete",
        reading=reading_alone(run, run.result.suite.config.translator),
        artifact_url=url,
    )


def publish_skip(job: Job, version: Version) -> tuple[Conclusion, str]:
    """Returns the report's Markdown too, like `publish_failure`."""
    sentence = say("github.untouched")
    patterns = [[f"`{cut(pattern, 200)}`"] for pattern in version.watch or ()]
    blocks: list[Block] = [
        title(job.suite, "✅", "github.title_untouched"),
        Paragraph([sentence, " ", say("github.watched")]),
        DETAIL_LEVELS[1].items(patterns, say),
    ]
    text = markdown(blocks)
    print_report(terminal(blocks))
    write_summary(text)
    return Conclusion(status=0, verdict="pass", reading=sentence), text


def publish_failure(job: Job, error: Exception) -> tuple[Conclusion, str]:
    clean = Scrubber(os.environ).clean
    problems = [
        Problem(
            clean(it.cause), clean(it.fix), it.file and job.in_repository(Path(it.file)), it.line
        )
        for it in _problems(error)
    ]
    kind = "bad_input" if isinstance(error, BadInput) else "failure"
    sentence = say(f"github.{kind}")
    if kind == "bad_input" and all(it.file not in ("", job.config_path) for it in problems):
        kind = "bad_file"
    text = markdown(
        [
            title(job.suite, "⚠️", f"github.title_{kind}"),
            Paragraph([sentence]),
            DETAIL_LEVELS[2].items([[cut(_told(it), 1000)] for it in problems], say),
            Paragraph([Link(say("github.see_job"), job.run_url())]),
        ]
    )
    is_bug = not isinstance(error, EvalbotError | OSError)
    log(
        clean(
            "".join(traceback.format_exception(error)) if is_bug else "\n".join(map(str, problems))
        )
    )
    write_summary(text)
    for it in problems[:MOST_ANNOTATIONS]:
        annotate("error", f"{it.cause} {it.fix}".strip(), file=it.file, line=it.line)
    status = error.status if isinstance(error, EvalbotError) else 3
    return Conclusion(status=status, verdict="incomplete", reading=sentence), text


def _problems(error: Exception) -> Sequence[Problem]:
    if isinstance(error, BadInput):
        return error.problems
    if isinstance(error, OSError):
        return [Problem(os_reason(error), file=str(error.filename or ""))]
    if isinstance(error, EvalbotError):
        return [Problem(str(error))]
    return [Problem(say("github.bug", kind=type(error).__name__))]


def _told(problem: Problem) -> str:
    text = f"{problem.cause} {problem.fix}"
    place = f"{problem.file}:{problem.line}" if problem.line else problem.file
    return say("github.problem", place=place, text=text) if problem.file else text


def title(suite: str | None, icon: str, key: str) -> Heading:
    return Heading(f"{icon} {suite_name(say, suite)}{say(key)}".lstrip(), level=2)


def _annotate_cases(job: Job, review: ComparedRuns) -> None:
    comparison = review.comparison
    red = comparison.exit_status != 0
    urgent = urgent_mistakes(comparison)
    for mistake in urgent[:MOST_ANNOTATIONS]:
        finding = mistake.finding
        level: Level = "error" if finding.blocks and red else "warning"
        case = finding.case
        file = case.file and job.in_repository(job.config.parent / case.file)
        line = None if finding.pair.under_base_suite else case.line  # that line is main's
        annotate(
            level,
            plain(error_line(mistake, review.head.suite.config.translator)),
            file=file,
            line=line,
        )
    _annotate_causes(job, review, urgent)
    if red and not any(each.finding.blocks for each in urgent):
        annotate("error", reading(comparison, review.head.suite.config.translator))


def _annotate_causes(job: Job, review: ComparedRuns, found: Sequence[ComparedMistake]) -> None:
    """One for each guilty place, as warnings: the errors' own may already fill their quota."""
    first = {
        place: each for each in reversed(found) for place in places_of(each.finding, review.head)
    }
    for place, mistake in list(first.items())[:MOST_ANNOTATIONS]:
        text = say(
            "blame.annotation",
            error=plain(error_line(mistake, review.head.suite.config.translator)),
        )
        file = job.in_repository(job.config.parent / place.file)
        annotate("warning", text, file=file, line=place.line)
