"""Options that several commands share."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from evalbot.archive.shards import parse_shard
from evalbot.errors import BadInput, Problem
from evalbot.result import Selection
from evalbot.suite.suite import Suite

DEFAULT_CONFIG = Path("evalbot.yml")


class Format(StrEnum):
    text = "text"
    markdown = "markdown"
    json = "json"


ConfigOption = Annotated[Path, typer.Option("-c", "--config", help="The configuration file.")]
OutOption = Annotated[Path | None, typer.Option("--out", help="The folder to write.")]
FormatOption = Annotated[Format, typer.Option("--format", help="What to print.")]


CaseOption = Annotated[
    list[str] | None, typer.Option("--case", help="Run only this case. May be repeated.")
]
TagOption = Annotated[
    list[str] | None, typer.Option("--tag", help="Run only the cases with this tag.")
]
ShardOption = Annotated[
    str | None, typer.Option("--shard", help="Run one part of the suite, such as 2/8.")
]
ResumeOption = Annotated[
    bool,
    typer.Option(
        "--resume", help="Keep the answers in --out (or the latest result), and run only the rest."
    ),
]


def selection(
    suite: Suite, cases: list[str] | None, tags: list[str] | None, shard: str | None
) -> Selection | None:
    problems = [
        *_unknown("id", cases or (), {case.id for case in suite.cases}),
        *_unknown("tag", tags or (), {tag for case in suite.cases for tag in case.tags}),
    ]
    if problems:
        raise BadInput(*problems)
    part = parse_shard(shard, suite.config) if shard else None
    chosen = Selection(cases=tuple(cases or ()), tags=tuple(tags or ()), shard=part)
    return chosen if cases or tags or part else None


def _unknown(what: str, asked: Collection[str], known: set[str]) -> Iterator[Problem]:
    for name in asked:
        if name not in known:
            close = get_close_matches(name, sorted(known), n=1)
            fix = f"Did you mean `{close[0]}`?" if close else "Check the spelling."
            yield Problem(f"No case has the {what} `{name}`.", fix)
