"""`evalbot history`."""

from difflib import get_close_matches
from typing import Annotated

import typer

from evalbot.archive.shelf import Query, opened
from evalbot.archive.store import write_atomically
from evalbot.archive.trend import Trend
from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption, Format, FormatOption, OutOption
from evalbot.cli.shelves import (
    BranchOption,
    FromOption,
    RepoOption,
    SinceOption,
    UntilOption,
    open_shelf,
)
from evalbot.console import show, tell
from evalbot.errors import BadInput, Problem
from evalbot.messages import Say
from evalbot.report.data import as_text
from evalbot.report.document import Paragraph
from evalbot.report.history import (
    PAGE,
    history_blocks,
    history_files,
    story_data,
    story_text,
    trend_data,
)
from evalbot.report.markdown import markdown
from evalbot.report.terminal import terminal


def history(
    case: Annotated[str | None, typer.Option(help="Since which commit does it fail?")] = None,
    since: SinceOption = "",
    until: UntilOption = "",
    branch: BranchOption = None,
    limit: Annotated[int, typer.Option(min=1, help="The most runs in the table.")] = 20,
    source: FromOption = None,
    repo: RepoOption = None,
    config: ConfigOption = DEFAULT_CONFIG,
    out: OutOption = None,
    format: FormatOption = Format.text,
) -> None:
    """Draw main's critical errors and each criterion over time. --out also writes a page."""
    with open_shelf(config, source, repo) as shelf:
        query = Query(since=since, until=until, branch=branch or shelf.main)
        runs = [run for run in shelf.runs if run.label.kind != "review"]
        wanted = [run for run in runs if query.admits(run.label)]
        trend = Trend.of(entry for _, entry in opened(wanted))
    if not trend.points:
        cause = "No whole run was found: reviews of a change and partial results are left out."
        raise BadInput(Problem(cause, "`evalbot archive list` shows what is kept."))
    if len(wanted) < len(runs) and not (branch or since or until):
        tell(f"These are the runs of `{shelf.main}`; --branch shows another's.")
    say = Say(trend.points[-1].entry.language)
    if out:
        for name, data in history_files(trend, say).items():
            write_atomically(out / name, data)
        tell(f"Page: {out / PAGE}")
    story = trend.story(_known(case, trend)) if case else None
    if format == Format.json:
        show(as_text(story_data(story) if story else trend_data(trend)))
    else:
        blocks = (
            [Paragraph([story_text(story, say)])] if story else history_blocks(trend, say, limit)
        )
        show((markdown if format == Format.markdown else terminal)(blocks))


def _known(case: str, trend: Trend) -> str:
    if any(case in point.entry.cases for point in trend.points):
        return case
    near = get_close_matches(case, trend.points[-1].entry.cases, 1)
    fix = f"Did you mean `{near[0]}`?" if near else "Holdout cases are only counted."
    raise BadInput(Problem(f"No run holds a case `{case}`.", fix))
