"""Putting the shards of one run back together."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from evalbot.errors import BadInput, Problem
from evalbot.messages import say
from evalbot.result import ComparisonContext, Note, Result, Selection
from evalbot.suite.config import Config

T = TypeVar("T")


def parse_shard(text: str, config: Config) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,4})\s*/\s*(\d{1,4})\s*", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise BadInput(Problem(say("shard.unreadable", text=text), say("shard.unreadable_fix")))
    if config.target.shares_environment and int(found[2]) > 1:
        raise BadInput(Problem(say("shard.shared"), say("shard.shared_fix")))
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
        yield Problem(say("shard.none"), say("shard.none_fix"))
        return
    first_name, first = shards[0]
    seen: dict[int, str] = {}
    total = 0
    for name, result in shards:
        shard = result.selection and result.selection.shard
        if not shard:
            yield Problem(say("shard.whole"), say("shard.whole_fix"), name)
            continue
        total = total or shard[1]
        difference = "total" if shard[1] != total else _difference(result, first)
        if difference:
            cause = say(f"shard.other_{difference}", first=first_name)
            yield Problem(cause, say("shard.other_fix"), name)
        elif shard[0] in seen:
            cause = say("shard.twice", index=shard[0], total=total, other=seen[shard[0]])
            yield Problem(cause, say("shard.twice_fix"), name)
        else:
            seen[shard[0]] = name
    if missing := [f"{index}/{total}" for index in range(1, total + 1) if index not in seen]:
        yield Problem(say("shard.missing", shards=", ".join(missing)), say("shard.missing_fix"))


def _difference(result: Result, other: Result) -> str | None:
    ours, theirs = (
        {
            "commit": each.commit,
            "version": (each.fingerprint, each.settings),
            "suite": (each.suite.config, each.suite.cases),
            "selection": _unsharded(each),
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
