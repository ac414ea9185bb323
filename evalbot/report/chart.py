"""The trend as a picture: one band for each measure. It has no script and no style sheet."""

from collections.abc import Sequence
from dataclasses import dataclass

from evalbot.archive.entry import Entry
from evalbot.archive.trend import CRITICAL, RESOLUTION, Measure, Point, Trend
from evalbot.messages import Translator
from evalbot.report.html import render
from evalbot.report.view import criterion_name
from evalbot.text import cut, printable
from evalbot.values import Count

_LEFT, _RIGHT, _TOP = 220, 880, 34
_BAND, _PLOT = 62, 38
_MOST_DOTS = 100
_MOST_DATES = 6


@dataclass(frozen=True)
class _Mark:
    x: float
    y: float
    shape: str
    """`run`, `drift` or `incomplete`."""
    title: str


@dataclass(frozen=True)
class _Band:
    name: str
    latest: str
    colour: str
    top: int
    scale: tuple[str, str]
    lines: list[str]
    marks: list[_Mark]


def measure_name(measure: Measure, say: Translator) -> str:
    return criterion_name(say, measure.name) if measure.is_rate else say("page.critical_errors")


def count_of(entry: Entry, name: str) -> Count | None:
    """One of the two figures that every run has."""
    return {"critical": CRITICAL, "resolution": RESOLUTION}[name].count(entry)


def figure(count: Count | None) -> str:
    return str(count) if count else "–"


def chart(trend: Trend, say: Translator) -> bytes:
    """Runs are evenly spaced, so that a busy day stays as readable as a quiet month."""
    points = trend.points
    step = (_RIGHT - _LEFT - 20) / max(len(points) - 1, 1)
    xs = [round(_LEFT + 10 + index * step, 1) for index in range(len(points))]
    bands = [
        _band(each, _TOP + row * _BAND, points, xs, say) for row, each in enumerate(trend.measures)
    ]
    last = len(points) - 1
    every = max(1, -(-last // (_MOST_DATES - 1)))
    dated = [*range(0, last - every // 2, every), last] if points else []
    return render(
        "trend.svg",
        say=say,
        left=_LEFT,
        right=_RIGHT,
        plot=_PLOT,
        bottom=_TOP + len(bands) * _BAND - 12,
        bands=bands,
        changes=[x - step / 2 for x, point in zip(xs, points, strict=True) if point.new_suite],
        dates=[(xs[index], f"{points[index].entry.date:%Y-%m-%d}") for index in dated],
    )


def _band(
    measure: Measure, top: int, points: Sequence[Point], xs: list[float], say: Translator
) -> _Band:
    counts = [measure.count(point.entry) for point in points]
    levels = [measure.level(count) for count in counts if count]
    if not measure.is_rate:
        low, high = 0.0, max([1, *levels])
        scale = f"{high:.0f}", "0"
    else:
        low, high = min([0.9, *levels]) * 100 // 10 / 10, 1
        scale = say("history.percent", n=100), say("history.percent", n=round(low * 100))
    lines: list[list[str]] = [[]]
    marks, latest = [], None
    for x, point, count in zip(xs, points, counts, strict=True):
        entry = point.entry
        if point.new_suite:
            lines.append([])  # the two sides of a change of suite cannot be compared
        if count is None:
            continue
        y = round(top + _PLOT * (high - measure.level(count)) / (high - low), 1)
        if point.normal:
            # In steps: main stays as it was until its next run.
            lines[-1].append(f"H{x}V{y}" if lines[-1] else f"M{x} {y}")
            latest = count
        if not point.normal or len(points) <= _MOST_DOTS or len(lines[-1]) == 1:
            shape = "run" if point.normal else "drift" if entry.kind == "drift" else "incomplete"
            title = f"{entry.date:%Y-%m-%d} {printable(entry.commit or '')[:7]} · {figure(count)}"
            marks.append(_Mark(x, y, shape, title))
    return _Band(
        name=cut(printable(measure_name(measure, say)), 20),
        latest=figure(latest),
        colour="#3b76e0" if measure.is_rate else "#d6404a",
        top=top,
        scale=scale,
        lines=["".join(line) for line in lines if line],
        marks=marks,
    )
