"""`evalbot show`: one case in full."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import typer

from evalbot import workspace
from evalbot.archive.store import read_result
from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption, Format, FormatOption
from evalbot.console import print_report
from evalbot.errors import BadInput, Problem
from evalbot.evaluation.pairing import regrade
from evalbot.messages import Translator, say
from evalbot.report.case import case_blocks, case_data, row_of
from evalbot.report.data import as_text
from evalbot.report.document import Block, Paragraph
from evalbot.report.markdown import markdown
from evalbot.report.rows import Grid, Row
from evalbot.report.terminal import terminal
from evalbot.report.view import Subject
from evalbot.result import Result, Selection


@dataclass(frozen=True)
class _Shown:
    row: Row
    say: Translator
    main_note: str
    """Where main's conversation comes from, or why there is none."""
    main_from: Path | None = None
    """Another result, which main's conversation was taken from."""

    def blocks(self, *notes: str) -> list[Block]:
        data = case_data(self.row, self.say)
        return list(case_blocks(data, self.say, [*notes, self.main_note]))


def show(
    case: Annotated[str, typer.Argument(help="The id of a case.")],
    result: Annotated[
        Path | None, typer.Argument(help="A result folder, file or zip. By default, the latest.")
    ] = None,
    config: ConfigOption = DEFAULT_CONFIG,
    format: FormatOption = Format.text,
) -> None:
    """Print one case's conversation, calls and grades, with main's beside them."""
    results = [(result, read_result(result))] if result else workspace.local_results(config)
    path, latest, grid, row = _find(case, results)
    shown, words = _with_main(row, grid, config), grid.view.say
    notes = [words("show.from", result=path, date=f"{grid.view.head.date:%Y-%m-%d %H:%M %Z}")]
    if path != latest:
        notes.append(words("show.earlier", latest=latest))
    if format == Format.json:
        base = shown.row.base and str(shown.main_from or path)
        places = {"result": str(path), "base_result": base, "notes": [*notes, shown.main_note]}
        print_report(as_text(case_data(shown.row, words) | places))
    else:
        render = markdown if format == Format.markdown else terminal
        print_report(render(shown.blocks(*notes)))


def named_cases(subject: Subject, ids: Iterable[str], config: Path) -> Iterator[Block]:
    """What `--case` adds to a report."""
    grid = Grid.of(subject)
    for case_id in dict.fromkeys(ids):
        if row := row_of(grid, case_id):
            yield from _with_main(row, grid, config).blocks()
        elif any(case.id == case_id for case in grid.view.head.cases):
            yield Paragraph([grid.view.say("show.holdout", case=case_id)])


def _find(case_id: str, results: Iterable[tuple[Path, Result]]) -> tuple[Path, Path, Grid, Row]:
    """The newest result that holds the case, the newest of all, and what the first says."""
    latest, known = None, set[str]()
    for path, result in results:
        latest = latest or path
        if any(case.id == case_id and case.holdout for case in result.suite.cases):
            raise BadInput(Problem(say("show.holdout", case=case_id)))
        known |= {case.id for case in result.suite.cases if not case.holdout}
        # The latest may also tell of a case that was removed.
        if path == latest or any(case.id == case_id for case in result.cases):
            grid = Grid.of(workspace.reopen(path))
            if row := row_of(grid, case_id):
                return path, latest, grid, row
    if latest is None:
        raise BadInput(Problem(say("show.no_results"), say("show.no_results_fix")))
    run_it = say("show.run_it", case=case_id)
    fix = run_it if case_id in known else workspace.suggestion(case_id, known, run_it)
    raise BadInput(Problem(say("show.no_case", case=case_id), fix))


def _with_main(row: Row, grid: Grid, config: Path) -> _Shown:
    """A plain run borrows main's conversation, and grades it by its own annotations."""
    head, words = grid.view.head, grid.view.say
    if grid.view.comparison:
        return _Shown(row, words, words("show.own_main" if row.base else "show.main_not_run"))
    alone = head.model_copy(update={"selection": Selection(cases=(row.case.id,))})
    for path, base in workspace.local_bases(config):
        if base.traces.get(row.case.request) and (
            twin := row_of(Grid.of(regrade(alone, base)), row.case.id)
        ):
            both = replace(row, base=twin.base, hidden=(*row.hidden, *twin.hidden))
            return _Shown(both, words, words("show.main_from", result=path), path)
    return _Shown(row, words, words("show.no_main", case=row.case.id))
