"""The table of `evalbot variants`, and its JSON. It names each variant, and never its keys."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import NamedTuple

from evalbot.language.masking import mask
from evalbot.messages import Translator
from evalbot.report.data import summary_data
from evalbot.report.document import DETAIL_LEVELS, Block, Heading, Paragraph, Span, Table
from evalbot.report.view import case_name, criterion_name, kind_name, listed, note_text, rates
from evalbot.text import cut
from evalbot.values import Count, Json
from evalbot.verdict.summary import RunSummary
from evalbot.verdict.variants import Column

Runs = Mapping[str, RunSummary]
Columns = Mapping[str, Column]


class _Row(NamedTuple):
    measure: str
    label: str
    cells: list[str | None]
    """`None` where it is not known."""


def variant_blocks(runs: Runs, columns: Columns, say: Translator) -> Iterator[Block]:
    level = DETAIL_LEVELS[1]
    shared = next((each.shared.critical.of for each in columns.values()), 0)
    yield Heading(say("variants.title", n=len(runs), cases=shared), level=2)
    yield from (Paragraph(["⚠️ ", each]) for each in _gaps(runs, columns, say))
    if rows := list(_rows(list(columns.values()), say)):
        marks = [_by_chance(row, columns) for row in rows]
        cells = [
            [row.label, *map(_cell, row.cells, (name in marked for name in columns))]
            for row, marked in zip(rows, marks, strict=True)
        ]
        yield Table(["", *(cut(name, 60) for name in columns)], cells)
        if any(marks):
            yield Paragraph([say("variants.chance", first=next(iter(columns)))])
    if errors := list(_critical_errors(runs, say)):
        yield Heading(say("variants.errors"))
        yield level.items(errors, say)
    if notes := [[each] for each in _notes(columns, say)]:
        yield Heading(say("comment.notes"))
        yield level.items(notes, say)


def variant_data(runs: Runs, columns: Columns, say: Translator) -> dict[str, Json]:
    rows = list(_rows(list(columns.values()), say))
    variants: dict[str, Json] = {}
    for name, run in runs.items():
        variants[name] = {"ran": name in columns, "why_not": None if run.complete else _why(run)}
        if column := columns.get(name):
            figures = summary_data(column.shared, run.result)
            whole = summary_data(run.summary, run.result)
            variants[name] |= figures | {
                **{key: whole[key] for key in ("cases", "not_evaluated", "not_graded")},
                "cost": figures["cost"] | {"tokens": column.tokens, "money": column.money},
                "latency": column.latency and asdict(column.latency),
                "noise": sorted({row.measure for row in rows if name in _by_chance(row, columns)}),
            }
    return {
        "complete": all(run.complete for run in runs.values()),
        "reference": next(iter(columns), None),
        "variants": variants,
        "notes": [*_gaps(runs, columns, say), *_notes(columns, say)],
    }


def _cell(text: str | None, by_chance: bool) -> str:
    return "?" if text is None else f"≈ {text}" if by_chance else text


def _by_chance(row: _Row, columns: Columns) -> set[str]:
    first = row.cells[0]
    return {
        name
        for (name, column), cell in zip(columns.items(), row.cells, strict=True)
        if row.measure and first and cell not in (first, None) and row.measure not in column.real
    }


def _rows(columns: list[Column], say: Translator) -> Iterator[_Row]:
    def counts(each: Iterator[Count | None]) -> list[str | None]:
        return [str(count) if count and count.of else None for count in each]

    def figure(value: float | None, decimals: int, unit: str = "") -> str | None:
        return None if value is None else f"{say.number(value, decimals)} {unit}".strip()

    shared = [each.shared for each in columns]
    rows = [_Row("critical", say("variants.critical"), counts(each.critical for each in shared))]
    names = dict.fromkeys(name for each in shared for name in each.criteria)
    for name in (*names, "resolution"):
        cells = counts(rates(each).get(name) for each in shared)
        rows.append(_Row(name, criterion_name(say, name), cells))
    held = counts(each.holdout.critical if each.holdout else None for each in shared)
    rows.append(_Row("", say("variants.holdout"), held))
    rows.append(_Row("tokens", say("variants.tokens"), [figure(c.tokens, 0) for c in columns]))
    money = [figure(c.money, 4, c.prices.currency) if c.prices else None for c in columns]
    rows.append(_Row("money", say("variants.money"), money))
    for key in ("median", "p95"):
        times = [figure(getattr(c.latency, key), 2, "s") if c.latency else None for c in columns]
        rows.append(_Row("latency", say(f"variants.{key}"), times))
    return (row for row in rows if any(row.cells))


def _gaps(runs: Runs, columns: Columns, say: Translator) -> Iterator[str]:
    for name, run in runs.items():
        missing = sum(not each.evaluated for each in run.outcomes)
        if name not in columns:
            yield say("variants.not_run", name=name, why=_why(run))
        elif missing:
            yield say("variants.unanswered", name=name, n=missing, why=_why(run))
        elif not run.complete:
            key = "variants.stopped" if run.result.stopped else "variants.not_graded"
            yield say(key, name=name, why=_why(run))


def _why(run: RunSummary) -> str:
    """What a held-out case came to is not told."""
    shown = run.summary.outcomes.values()
    errors = (trace.error for each in shown for trace in each.errors)
    ungraded = (each.grades[name].reason for each in shown for name in each.not_graded)
    why = run.result.stopped or next(filter(None, (*errors, *ungraded)), "")
    return cut(mask(why, [value for each in run.outcomes for value in each.case.private]), 400)


def _critical_errors(runs: Runs, say: Translator) -> Iterator[list[Span]]:
    """In every case, even one that another variant did not answer."""
    for name, run in runs.items():
        for result in (each for each in run.summary.outcomes.values() if each.critical):
            kinds = listed(say, list(dict.fromkeys(kind_name(say, e) for e in result.critical)))
            yield [f"`{name}` · ", *case_name(result.case), say("comment.because", why=kinds)]


def _notes(columns: Columns, say: Translator) -> Iterator[str]:
    about: dict[str, list[str]] = {}
    for name, column in columns.items():
        found = column.run.caveats
        texts = [note_text(say, each) for each in found if not each.effect]
        if column.shared.outcomes and column.money is None:
            texts.append(say("variants.no_prices" if column.tokens else "variants.no_usage"))
        if column.shared.outcomes and not column.latency:
            texts.append(say("variants.no_latency"))
        for text in texts:
            about.setdefault(text, []).append(f"`{name}`")
    for text, names in about.items():
        yield listed(say, names) + say("comment.because", why=text)
