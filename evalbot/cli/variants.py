"""`evalbot variants`: choose a model."""

import re

import typer

from evalbot import workspace
from evalbot.archive.store import write_atomically
from evalbot.cli.evaluate import CaseOption, TagOption, load_version
from evalbot.cli.options import (
    DEFAULT_CONFIG,
    ConfigOption,
    Format,
    FormatOption,
    OutOption,
    name_page,
    name_results,
)
from evalbot.console import print_report
from evalbot.errors import BadInput, CannotEvaluate, Problem
from evalbot.experiments.variants import run_variants
from evalbot.foreground import in_foreground
from evalbot.messages import say
from evalbot.report.comment import ReportContext
from evalbot.report.data import as_text
from evalbot.report.folder import PAGE
from evalbot.report.markdown import markdown
from evalbot.report.terminal import terminal
from evalbot.report.variants import variant_blocks, variant_data
from evalbot.verdict.variants import side_by_side


def variants(
    config: ConfigOption = DEFAULT_CONFIG,
    out: OutOption = None,
    format: FormatOption = Format.text,
    case: CaseOption = None,
    tag: TagOption = None,
) -> None:
    """Run the suite on each of the configuration's `variants`, and compare them in one table."""
    version = load_version(config)
    if not version.suite.config.variants:
        raise BadInput(Problem(say("variants.none"), say("variants.none_fix"), str(config)))
    chosen = workspace.select(version.suite, case or (), tag or ())
    with workspace.result_folder(out, config.parent) as folder:
        runs = run_variants(version, chosen, in_foreground)
        report = runs, side_by_side(runs), version.suite.config.translator
        blocks = list(variant_blocks(*report))
        texts = {Format.markdown: markdown(blocks), Format.json: as_text(variant_data(*report))}
        print_report(texts.get(format) or terminal(blocks))
        write_atomically(folder / "variants.md", f"{texts[Format.markdown]}\n".encode())
        write_atomically(folder / "variants.json", f"{texts[Format.json]}\n".encode())
        for place, (name, run) in enumerate(runs.items(), 1):
            own = folder / re.sub(r"[^\w.-]+", "-", f"{place}-{name}")[:60]
            own.mkdir(exist_ok=True)
            workspace.save(run, ReportContext(), own)
            name_page(own / PAGE, open_page=False)
        name_results(folder)
    raise typer.Exit(0 if all(run.complete for run in runs.values()) else CannotEvaluate.status)
