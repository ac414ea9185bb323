"""Whether a judge has earned its vote, question by question."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from evalbot.grading.questions import questions_in
from evalbot.suite.judge import ON_DOUBTS, Calibration, Compared, Judge, Thresholds
from evalbot.suite.suite import Suite
from evalbot.values import Count

JudgeStatus = Literal[
    "counts",
    "always",
    "never",
    "no_judge",
    "no_record",
    "other_model",
    "other_setup",
    "new_question",
    "falls_short",
    "weak_question",
]
COUNTING: tuple[JudgeStatus, ...] = ("counts", "always")


@dataclass(frozen=True)
class AgreementStats:
    """The figures of some comparisons. What the judge did not grade enters `not_graded` alone."""

    replies: int
    both_verdicts: bool
    agreement: Count
    kappa: float
    missed_failures: Count
    false_alarms: Count
    not_graded: Count


def tally(compared: Sequence[Compared]) -> AgreementStats:
    graded = [each for each in compared if each.judge is not None]
    good = [each for each in graded if each.people == each.expect]
    bad = [each for each in graded if each.people != each.expect]
    return AgreementStats(
        replies=len({each.reply for each in graded}),
        both_verdicts=bool(good and bad) and len({each.people for each in graded}) == 2,
        agreement=Count(seen=_agreed(graded), of=len(graded)),
        kappa=kappa(paired(compared)),
        missed_failures=Count(seen=len(bad) - _agreed(bad), of=len(bad)),
        false_alarms=Count(seen=len(good) - _agreed(good), of=len(good)),
        not_graded=Count(seen=len(compared) - len(graded), of=len(compared)),
    )


def paired(compared: Sequence[Compared]) -> list[tuple[bool, bool]]:
    """People's and the judge's answers, as yes/no or as pass/fail: whichever flatters less.

    They differ where some questions expect no. A judge that always says yes, or always passes,
    then looks skilled in one of the two.
    """
    graded = [each for each in compared if each.judge is not None]
    answers = [(each.people, bool(each.judge)) for each in graded]
    verdicts = [(each.people == each.expect, each.judge == each.expect) for each in graded]
    return min(answers, verdicts, key=kappa)


def kappa(pairs: Sequence[tuple[bool, bool]]) -> float:
    """Cohen's: agreement beyond chance. Zero where either side always gives one answer."""
    total = len(pairs)
    first, second = sum(a for a, _ in pairs), sum(b for _, b in pairs)
    by_chance = first * second + (total - first) * (total - second)
    if by_chance == total**2:
        return 0
    return (total * sum(a == b for a, b in pairs) - by_chance) / (total**2 - by_chance)


def shortfalls(figures: AgreementStats, limits: Thresholds) -> list[str]:
    """The names of the requirements that are not met."""
    met = {
        "replies": figures.replies >= limits.replies,
        "both_verdicts": figures.both_verdicts,
        "agreement": figures.agreement.rate >= limits.agreement,
        "kappa": figures.kappa >= limits.kappa,
        "missed_failures": figures.missed_failures.rate <= limits.missed_failures,
        "false_alarms": figures.false_alarms.rate <= limits.false_alarms,
        "not_graded": figures.not_graded.rate <= limits.not_graded,
    }
    return [name for name, holds in met.items() if not holds]


def judge_statuses(suite: Suite) -> dict[str, JudgeStatus]:
    """For each question that the suite asks."""
    judge, record = suite.config.judge, suite.calibration
    asked = [each.ask for case in suite.cases for _, each, _ in questions_in(case, suite.config)]
    if judge is None:
        return dict.fromkeys(asked, "no_judge")
    if status := _whatever_the_figures(judge, record):
        return dict.fromkeys(asked, status)
    # What was measured on a question that is no longer asked vouches for nothing.
    evidence: dict[str, list[Compared]] = {ask: [] for ask in asked}
    for each in record.compared if record else ():
        if each.question in evidence:
            evidence[each.question].append(each)
    overall = tally([each for rows in evidence.values() for each in rows])
    earned = not shortfalls(overall, judge.thresholds)
    return {ask: _status(rows, earned, judge.thresholds) for ask, rows in evidence.items()}


def arbitration_status(suite: Suite) -> JudgeStatus | None:
    """Of the second opinion, on all kinds of doubt together. `None` unless the suite wants one."""
    judge, record = suite.config.judge, suite.calibration
    if judge is None or not judge.arbitrate:
        return None
    if status := _whatever_the_figures(judge, record):
        return status
    rows = [each for each in (record.compared if record else ()) if each.question in ON_DOUBTS]
    return _status(rows, not shortfalls(tally(rows), judge.thresholds), judge.thresholds)


def _whatever_the_figures(judge: Judge, record: Calibration | None) -> JudgeStatus | None:
    if judge.counts != "calibrated":
        return judge.counts
    if record is None:
        return "no_record"
    # A model whose variable is missing cannot be asked. That must stop the check, not the judge.
    if record.model != judge.model and "${" not in judge.model:
        return "other_model"
    return "other_setup" if record.setup != judge.setup else None


def _status(compared: Sequence[Compared], earned: bool, limits: Thresholds) -> JudgeStatus:
    if not compared:
        return "new_question"
    if not earned:
        return "falls_short"
    # Good figures on one question must not carry another. A few replies only tell agreement.
    unmet = set(shortfalls(tally(compared), limits))
    weak = "agreement" in unmet if unmet & {"replies", "both_verdicts"} else bool(unmet)
    return "weak_question" if weak else "counts"


def _agreed(compared: Iterable[Compared]) -> int:
    return sum(each.people == each.judge for each in compared)
