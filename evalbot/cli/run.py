import typer

from evalbot.archive.journal import journal, read_journal
from evalbot.archive.store import RESULT, read_result
from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption, Format, FormatOption, OutOption
from evalbot.cli.output import deliver_result, result_folder, resumed_folder
from evalbot.cli.selecting import CaseOption, ResumeOption, ShardOption, TagOption, selection
from evalbot.console import tell
from evalbot.job.side import Side, blank_result
from evalbot.pipeline import evaluate
from evalbot.version import read_version


def run(
    config: ConfigOption = DEFAULT_CONFIG,
    out: OutOption = None,
    format: FormatOption = Format.text,
    case: CaseOption = None,
    tag: TagOption = None,
    shard: ShardOption = None,
    resume: ResumeOption = False,
) -> None:
    """Run and grade the suite, and write a result folder."""
    version = read_version(config)
    for warning in version.suite.warnings:
        tell(warning)
    chosen = selection(version.suite, case, tag, shard)
    earlier = []
    if resume:
        last = resumed_folder(out, config.parent)
        unfinished = read_journal(last)
        finished = read_result(last) if (last / RESULT).exists() else None
        earlier = [each for each in (unfinished, finished) if each]
        if not any(each.fingerprint == version.fingerprint for each in earlier):
            tell(f"{last} holds no answer of this version of the bot, so everything runs.")
    folder = result_folder(out, config.parent)
    with journal(folder, Side(blank_result(version, chosen)).result(), earlier) as record:
        result = evaluate(version, chosen, earlier, on_trace=record)
        status = deliver_result(result, folder, format)
    raise typer.Exit(status)
