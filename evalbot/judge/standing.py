"""What every report says of the judge's vote, unless it simply counts."""

from evalbot.grading.vote import COUNTING, Standing, standings
from evalbot.result import Note
from evalbot.suite.suite import Suite

_LONGEST_QUESTION = 80


def notes(head: Suite, base: Suite | None) -> list[Note]:
    now = standings(head)
    by_standing: dict[Standing, list[str]] = {}
    for ask, standing in now.items():
        if standing != "counts":
            by_standing.setdefault(standing, []).append(ask)
    found = [_note(standing, asks, head) for standing, asks in by_standing.items()]
    counted = [ask for ask, then in standings(base).items() if then in COUNTING] if base else []
    if base and (silenced := [ask for ask in counted if now.get(ask) not in COUNTING]):
        found.append(_note("silenced" if head.config.judge else "removed", silenced, base))
    return found


def _note(name: str, asks: list[str], suite: Suite) -> Note:
    judge, record = suite.config.judge, suite.calibration
    first = asks[0] if len(asks[0]) <= _LONGEST_QUESTION else f"{asks[0][:_LONGEST_QUESTION]}…"
    return Note(
        key=f"judge.note_{name}",
        values={
            "n": len(asks),
            "questions": f"`{first}`" + (f", +{len(asks) - 1}" if asks[1:] else ""),
            "model": judge.model if judge else "",
            "recorded": record.model if record else "",
            "replies": judge.thresholds.replies if judge else 0,
        },
    )
