"""Main over time: for the terminal, as a page, and as the history branch's README."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from evalbot.archive.branch import folder_of
from evalbot.archive.entry import Entry
from evalbot.archive.index import StoredRun
from evalbot.archive.trend import CRITICAL, RESOLUTION, CaseHistory, Measure, Point, Trend
from evalbot.grading.grades import Critical
from evalbot.messages import Translator
from evalbot.report.document import (
    DETAIL_LEVELS,
    Block,
    Heading,
    Link,
    Paragraph,
    Quote,
    Rate,
    Span,
    Table,
)
from evalbot.report.html import Html, framed, render
from evalbot.report.markdown import markdown
from evalbot.report.view import criterion_name, kind_name, listed, suite_name
from evalbot.text import cut, printable
from evalbot.values import Count, Json

_LEFT, _TOP = 52, 40
_BAND, _PLOT = 76, 38
_WIDE, _NARROW = 920, 340
_DOT, _DATE, _KEY = 8, 130, 165
"""The width that a run's dot, a date and an entry of the key need."""
HISTORY_PAGE = "history.html"
PICTURE = "trend.svg"
_BARS = "▁▂▃▄▅▆▇█"
_WIDEST_SPARK = 50
_MOST_ROWS = 200


def _measure_name(measure: Measure, say: Translator) -> str:
    return criterion_name(say, measure.name) if measure.is_rate else say("page.critical_errors")


def _figure(count: Count | None) -> str:
    return str(count) if count else "–"


def history_blocks(trend: Trend, say: Translator, rows: int) -> list[Block]:
    blocks = _opening(trend, say)
    if trend.normal:
        blocks += [_sparklines(trend, say), Paragraph([say("history.key")])]
    return [*blocks, *_troubles(trend, say), *_runs(trend, say, rows)]


def history_files(trend: Trend, say: Translator) -> dict[str, bytes]:
    html, picture = Html(), _chart(trend, say)
    newest = Trend(trend.points[-(_NARROW - _LEFT) // _DOT :])
    sections = [_troubles(trend, say), _runs(trend, say, len(trend.points))]
    page = framed(
        "history.html",
        language=say.language,
        title=_title(trend, say),
        opening=html.blocks(_opening(trend, say)),
        picture=picture.decode(),
        phone_picture=_chart(newest, say, _NARROW).decode(),
        sections=list(filter(None, map(html.blocks, sections))),
    )
    return {HISTORY_PAGE: page, PICTURE: picture}


def branch_pages(entries: Sequence[Entry], folders: Collection[str]) -> dict[str, bytes]:
    trend, say = Trend.of(entries), Translator(entries[-1].language, entries[-1].names)
    rest = [
        *_troubles(trend, say),
        *_runs(trend, say, _MOST_ROWS, folders),
        Paragraph([say("history.about")]),
    ]
    parts = (
        markdown(_opening(trend, say)),
        f"![{say('history.picture')}]({PICTURE})",
        markdown(rest),
    )
    return {"README.md": ("\n\n".join(parts) + "\n").encode(), PICTURE: _chart(trend, say)}


def listing(runs: Sequence[tuple[StoredRun, Entry]], say: Translator) -> Table:
    """What `archive list` prints."""
    columns = "result date of commit verdict critical resolved kept commit_title"
    rows = [
        [
            entry.name,
            f"{entry.date:%Y-%m-%d %H:%M}",
            _of(entry, say),
            (entry.commit or "–")[:7],
            say(f"history.verdict_{entry.verdict}"),
            *(_figure(measure.count(entry)) for measure in (CRITICAL, RESOLUTION)),
            "+".join(say(f"history.in_{place}") for place in run.places),
            _commit_title(entry, say),
        ]
        for run, entry in runs
    ]
    return Table([say(f"history.{name}") for name in columns.split()], rows)


def _of(entry: Entry, say: Translator) -> str:
    facts = {"drift": entry.kind == "drift", "partial": entry.partial}
    of = f"#{entry.pull_request}" if entry.pull_request else entry.branch or "–"
    return " ".join([of, *(f"({say(f'history.{name}')})" for name in facts if facts[name])])


def case_blocks(history: CaseHistory, trend: Trend, say: Translator) -> list[Block]:
    return [Paragraph([_case_text(history, say)]), *_set_apart(trend, say)]


def _set_apart(trend: Trend, say: Translator) -> list[Block]:
    count = len(trend.uncommitted)
    return [Paragraph([say("history.set_apart", n=count)])] if count else []


def _case_text(history: CaseHistory, say: Translator) -> str:
    case = f"`{cut(history.case, 80)}`"
    case = f"{_prose(history.title)} ({case})" if history.title else case
    if history.drift:
        what = _what(history.drift, history.case, say)
        return say("history.drifted", case=case, what=what, date=history.drift.date)
    if history.latest is None:
        return say("history.never_judged", case=case)
    if history.since is None:
        return say("history.passes", case=case, run=_run(history.latest, say))
    what, since = _what(history.latest, history.case, say), _run(history.since, say)
    if history.passed is None:
        return say("history.always_failed", case=case, what=what, run=since)
    text = say("history.fails", case=case, what=what, run=since, passed=_run(history.passed, say))
    return f"{text} {say('history.edited')}" if history.edited else text


def entry_data(entry: Entry) -> dict[str, Json]:
    """Figures have the keys of `evalbot run --format json`."""
    rates = {name: {"passed": each.seen, "of": each.of} for name, each in entry.rates.items()}
    told = {"name", "date", "kind", "commit", "branch", "pull_request", "verdict", "partial"}
    return entry.model_dump(mode="json", include={*told, "commit_title", "uncommitted"}) | {
        "critical": {"cases": entry.critical.seen, "of": entry.critical.of},
        "resolution": rates.pop("resolution", {"passed": 0, "of": 0}),
        "criteria": rates,
    }


def trend_data(trend: Trend) -> dict[str, Json]:
    return {
        "runs": [
            entry_data(each.entry) | {"normal": each.normal, "suite_changed": each.new_suite}
            for each in trend.points
        ],
        "failing": list(map(case_history_data, trend.troubles)),
    }


def case_history_data(history: CaseHistory) -> dict[str, Json]:
    runs = {"fails_since": history.since, "last_passed": history.passed, "drifted": history.drift}
    told = {"name", "date", "commit", "commit_title"}
    return {
        "case": history.case,
        "title": history.title,
        **{key: run and run.model_dump(mode="json", include=told) for key, run in runs.items()},
        "case_edited": history.edited,
    }


def _title(trend: Trend, say: Translator) -> str:
    suite = trend.points[-1].entry.suite if trend.points else None
    return suite_name(say, suite) + say("history.title", n=len(trend.points))


def _opening(trend: Trend, say: Translator) -> list[Block]:
    reading = say("history.no_normal")
    if normal := trend.normal:
        ends = [normal[0], normal[-1]][: len(normal)]
        critical, resolved = (
            " → ".join(_figure(measure.count(each)) for each in ends)
            for measure in (CRITICAL, RESOLUTION)
        )
        dates = " → ".join(dict.fromkeys(f"{each.date:%Y-%m-%d}" for each in ends))
        reading = say("history.reading", dates=dates, critical=critical, resolved=resolved)
    if changes := sum(point.new_suite for point in trend.points):
        reading += f" {say('history.suite_changes', n=changes)}"
    return [Heading(_title(trend, say), level=2), Quote(reading), *_set_apart(trend, say)]


def _sparklines(trend: Trend, say: Translator) -> Table:
    runs = trend.normal[-_WIDEST_SPARK:]
    rows = [
        [_measure_name(each, say), _spark(runs, each), _figure(each.count(runs[-1]))]
        for each in trend.measures
    ]
    return Table(["", say("history.runs", n=len(runs)), say("history.latest")], rows)


def _spark(runs: Sequence[Entry], measure: Measure) -> str:
    counts = [measure.count(run) for run in runs]
    high = max([1, *(measure.level(count) for count in counts if count)])
    text = ""
    for index, (run, count) in enumerate(zip(runs, counts, strict=True)):
        text += "┊" if index and run.annotations != runs[index - 1].annotations else ""
        # Only a perfect rate fills the bar, and only no error at all leaves it empty.
        share = measure.level(count) / high * (len(_BARS) - 1) if count else 0
        text += _BARS[max(int(share), share > 0)] if count else " "
    return text


def _troubles(trend: Trend, say: Translator) -> Iterator[Block]:
    if histories := trend.troubles:
        yield Heading(say("history.failing", n=len(histories)))
        yield DETAIL_LEVELS[0].items([[_case_text(each, say)] for each in histories], say)


def _runs(
    trend: Trend, say: Translator, most: int, folders: Collection[str] = ()
) -> Iterator[Block]:
    measures = trend.measures
    names = [say("history.critical"), *(_measure_name(each, say) for each in measures[1:])]
    committed = [point for point in trend.points if not point.entry.uncommitted]
    for title, points in (("latest_runs", committed), ("uncommitted_runs", trend.uncommitted)):
        rows: list[list[Span]] = [
            [
                _when(point.entry, folders, say),
                *(Rate(count) if (count := each.count(point.entry)) else "–" for each in measures),
                _remarks(point, say),
            ]
            for point in points[::-1][:most]
        ]
        if rows:
            yield Heading(say(f"history.{title}"))
            yield Table([say("history.run"), *names, ""], rows)


def _when(entry: Entry, folders: Collection[str], say: Translator) -> Span:
    text = _label(entry, say)
    return Link(text, quote(folder_of(entry))) if folder_of(entry) in folders else text


def _label(entry: Entry, say: Translator) -> str:
    parts = f"{entry.date:%Y-%m-%d}", (entry.commit or "")[:7], _commit_title(entry, say)
    return " ".join(filter(None, parts))


def _commit_title(entry: Entry, say: Translator) -> str:
    """Edits that no commit holds never go under a commit's title."""
    if entry.uncommitted:
        return f"+ {say('history.uncommitted')}"
    return cut(_prose(entry.commit_title or ""), 50)


def _prose(title: str) -> str:
    """A stray backtick would pair with that of the id beside it."""
    return title.replace("`", "")


def _remarks(point: Point, say: Translator) -> str:
    entry = point.entry
    facts = {
        "drift": entry.kind == "drift",
        "incomplete": not entry.complete,
        "new_suite": point.new_suite,
    }
    return ", ".join(say(f"history.{name}") for name, holds in facts.items() if holds)


def _run(entry: Entry, say: Translator) -> str:
    """A local run is named by its date: 1.0 did not record whether it held uncommitted edits."""
    title = say("history.titled", title=_commit_title(entry, say)) if entry.commit_title else ""
    if entry.commit and entry.kind != "local":
        return say("history.of_commit", commit=entry.commit[:7], date=entry.date) + title
    at = f" (`{entry.commit[:7]}`{title})" if entry.commit else ""
    return say("history.dated_run", date=entry.date, at=at)


def _what(entry: Entry, case: str, say: Translator) -> str:
    criteria = [say.name("criterion", name) for name in entry.failing[case]]
    kinds = [kind_name(say, Critical(kind, "")) for kind in entry.errors.get(case, ())]
    critical = [say("history.is_critical", kinds=listed(say, kinds))] if kinds else []
    return ", ".join([*criteria, *critical])


@dataclass(frozen=True)
class _Mark:
    x: float
    y: float
    shape: str
    """`whole`, `drift`, `incomplete` or `uncommitted`."""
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


def _chart(trend: Trend, say: Translator, width: int = _WIDE) -> bytes:
    """Runs are evenly spaced, so that a busy day stays as readable as a quiet month."""
    points, right = trend.points, width - 16
    step = (right - _LEFT - 20) / max(len(points) - 1, 1)
    xs = [round(_LEFT + 10 + index * step, 1) for index in range(len(points))]
    bands = [
        _band(each, _TOP + row * _BAND, points, xs, say) for row, each in enumerate(trend.measures)
    ]
    last = len(points) - 1
    dated = range(last, -1, -math.ceil(_DATE / step))
    keys = ["whole", "drift", "incomplete", "new_suite", *["uncommitted"] * bool(trend.uncommitted)]
    across = width // _KEY
    return render(
        "trend.svg",
        say=say,
        left=_LEFT,
        right=right,
        width=width,
        plot=_PLOT,
        bottom=_TOP + len(bands) * _BAND - 30,
        bands=bands,
        changes=[x - step / 2 for x, point in zip(xs, points, strict=True) if point.new_suite],
        dates=[(xs[index], f"{points[index].entry.date:%Y-%m-%d}") for index in dated],
        keys=[(key, 16 + at % across * _KEY, at // across * 20) for at, key in enumerate(keys)],
    )


def _band(
    measure: Measure, top: int, points: Sequence[Point], xs: list[float], say: Translator
) -> _Band:
    counts = [measure.count(point.entry) for point in points]
    roomy = len(xs) < 2 or xs[1] - xs[0] >= _DOT - 1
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
        if not point.normal or roomy or len(lines[-1]) == 1:
            title = printable(f"{_label(entry, say)} · {_figure(count)}")
            marks.append(_Mark(x, y, _shape(point), title))
    return _Band(
        name=cut(printable(_measure_name(measure, say)), 30),
        latest=_figure(latest),
        colour="#3b76e0" if measure.is_rate else "#d6404a",
        top=top,
        scale=scale,
        lines=["".join(line) for line in lines if line],
        marks=marks,
    )


def _shape(point: Point) -> str:
    if point.entry.uncommitted:
        return "uncommitted"
    return "whole" if point.normal else "drift" if point.entry.kind == "drift" else "incomplete"
