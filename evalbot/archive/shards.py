"""Putting the shards of one run back together."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from evalbot.errors import BadInput, Problem
from evalbot.result import ComparisonContext, Note, Result, Selection
from evalbot.suite.config import Config

T = TypeVar("T")


def parse_shard(text: str, config: Config) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,4})\s*/\s*(\d{1,4})\s*", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise BadInput(Problem(f"`{text}` is not a shard.", "Write 2/8 for the second of eight."))
    if config.target.shares_environment and int(found[2]) > 1:
        cause = "This target's trials share one environment, so shards would disturb each other."
        fix = "Run the suite in one job, or set `isolated: true` if each session has its own."
        raise BadInput(Problem(cause, fix))
    return int(found[1]), int(found[2])


def merge(shards: Sequence[tuple[str, Result]]) -> Result:
    """The whole result, from every shard once. Each comes with a name for messages."""
    if problems := list(_problems(shards)):
        raise BadInput(*problems)
    return _joined([result for _, result in shards])


def merge_bases(bases: Sequence[Result]) -> Result | None:
    """Main's sides of sharded reviews. A shard that lacks one leaves a gap on main."""
    if not bases:
        return None
    return _joined([each for each in bases if each.fingerprint == bases[0].fingerprint])


def _problems(shards: Sequence[tuple[str, Result]]) -> Iterator[Problem]:
    if not shards:
        yield Problem("There is no shard to merge.", "Check that the shards' jobs ran.")
        return
    first_name, first = shards[0]
    seen: dict[int, str] = {}
    total = 0
    for name, result in shards:
        shard = result.selection and result.selection.shard
        if not shard:
            yield Problem("This result is not a shard.", "Make it with `--shard`.", name)
            continue
        total = total or shard[1]
        difference = "number of shards" if shard[1] != total else _difference(result, first)
        if difference:
            cause = f"This shard is foreign: its {difference} differs from that of {first_name}."
            yield Problem(cause, "Merge the shards of one run.", name)
        elif shard[0] in seen:
            cause = f"Shard {shard[0]}/{total} is given twice, here and as {seen[shard[0]]}."
            yield Problem(cause, "Give each shard once.", name)
        else:
            seen[shard[0]] = name
    if missing := [f"{index}/{total}" for index in range(1, total + 1) if index not in seen]:
        yield Problem(f"Missing shards: {', '.join(missing)}.", "Run them, then merge again.")


def _difference(result: Result, other: Result) -> str | None:
    ours, theirs = (
        {
            "commit": each.commit,
            "version of the bot": (each.fingerprint, each.settings),
            "suite": (each.suite.config, each.suite.cases),
            "selection of cases": _unsharded(each),
        }
        for each in (result, other)
    )
    return next((name for name in ours if ours[name] != theirs[name]), None)


def _unsharded(result: Result) -> Selection | None:
    selection = result.selection
    if selection and (selection.cases or selection.tags):
        return selection.model_copy(update={"shard": None})
    return None


def _joined(results: Sequence[Result]) -> Result:
    contexts = [result.circumstances for result in results]
    notes: list[Note] = _distinct([note for each in contexts for note in each.notes])
    circumstances = ComparisonContext(
        notes=tuple(notes),
        # Each shard took its own cases' trials out of these counts, so the lowest is the true one.
        earlier=dict(
            sorted(
                (item for each in contexts for item in each.earlier.items()),
                key=lambda item: -item[1].of,
            )
        ),
        cut_short=next(filter(None, (each.cut_short for each in contexts)), None),
        acceptances=tuple(_distinct([one for each in contexts for one in each.acceptances])),
    )
    update: dict[str, object] = {
        "date": max(result.date for result in results),
        "selection": _unsharded(results[0]),
        "stopped": next(filter(None, (result.stopped for result in results)), None),
        "circumstances": circumstances,
        "verdict": None,
    }
    for field in ("traces", "grades", "opinions", "recent", "blame"):
        update[field] = {key: each for one in results for key, each in getattr(one, field).items()}
    return results[0].model_copy(update=update)


def _distinct(items: list[T]) -> list[T]:
    return [item for index, item in enumerate(items) if item not in items[:index]]
