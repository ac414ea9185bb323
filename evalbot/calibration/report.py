"""What a calibration found, for people and for scripts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

from evalbot.calibration.labelling import answered, question, said
from evalbot.calibration.labels import Item
from evalbot.calibration.run import CalibrationRun, CalibrationSet, Prediction
from evalbot.grading.judgements import worded
from evalbot.grading.trust import (
    COUNTING,
    JudgeStatus,
    Ratio,
    judge_statuses,
    kappa,
    paired,
    shortfalls,
    tally,
)
from evalbot.messages import Translator
from evalbot.suite.judge import Judge
from evalbot.suite.suite import Suite
from evalbot.values import Json

_Z = 1.96

Interval = tuple[float, float]


def wilson(ratio: Ratio) -> Interval:
    if not ratio.of:
        return 0, 1
    centre = ratio.count + _Z**2 / 2
    margin = _Z * sqrt(ratio.count * (1 - ratio.value) + _Z**2 / 4)
    return max((centre - margin) / (ratio.of + _Z**2), 0), min(
        (centre + margin) / (ratio.of + _Z**2), 1
    )


def agreement(pairs: Sequence[tuple[bool, bool]]) -> Ratio:
    return Ratio(sum(a == b for a, b in pairs), len(pairs))


def kappa_interval(pairs: Sequence[tuple[bool, bool]]) -> Interval:
    """Wilson's interval of the agreement, on kappa's scale.

    The usual standard error is zero where every answer agrees, however few there are.
    """
    if len({answer for pair in pairs for answer in pair}) < 2:
        return -1, 1
    first, second = (sum(side) / len(pairs) for side in zip(*pairs, strict=True))
    by_chance = first * second + (1 - first) * (1 - second)
    low, high = ((bound - by_chance) / (1 - by_chance) for bound in wilson(agreement(pairs)))
    return max(low, -1), high


_LONGEST = 300
_RATES = ("missed_failures", "false_alarms", "not_graded", "agreement")

Pairs = Sequence[tuple[bool, bool]]


@dataclass(frozen=True)
class CalibrationReport:
    exam: CalibrationSet
    outcome: CalibrationRun
    judge: Judge
    suite: Suite

    def as_json(self) -> dict[str, Json]:
        figures, people = tally(self.outcome.record.compared), self.exam.pairs_of_people
        return {
            "counts": any(standing in COUNTING for standing in self._standings.values()),
            "shortfalls": shortfalls(figures, self.judge.thresholds),
            "questions": self._standings,
            "replies": figures.replies,
            **{name: _rate_json(getattr(figures, name)) for name in _RATES},
            "kappa": _kappa_json(self._pairs),
            "people": {"agreement": _rate_json(agreement(people)), "kappa": _kappa_json(people)}
            if people
            else None,
            "disagreements": [self._heard_json(each) for each in self._disagreements],
            "disputed": [{"id": e.item.id, "case": e.item.case} for e in self.exam.disputed],
            "usage": {"calls": self.outcome.calls, **self.outcome.usage.model_dump()},
        }

    def as_text(self) -> str:
        parts = (self._differences(), self._disputes(), self._figures(), self._conclusion())
        return "\n\n".join(text for part in parts if (text := "\n".join(part)))

    @cached_property
    def _say(self) -> Translator:
        return Translator(self.suite.config.language)

    @cached_property
    def _standings(self) -> dict[str, JudgeStatus]:
        return judge_statuses(self.suite.model_copy(update={"calibration": self.outcome.record}))

    @cached_property
    def _held_out(self) -> set[str]:
        return {case.id for case in self.suite.cases if case.holdout}

    @property
    def _pairs(self) -> Pairs:
        return paired(self.outcome.record.compared)

    @property
    def _disagreements(self) -> list[Prediction]:
        order = ("missed_failure", "false_alarm", "ungraded")
        found = (each for each in self.outcome.heard if not each.agrees)
        return sorted(found, key=lambda each: order.index(_kind(each)))

    def _heard_json(self, heard: Prediction) -> dict[str, Json]:
        known, item = heard.known, heard.known.item
        brief = {"id": item.id, "case": item.case, "kind": _kind(heard)}
        if item.case in self._held_out:
            return brief
        return brief | {
            "question": item.question,
            "reply": item.reply,
            "people": {"answer": known.answer, "reasons": dict(known.reasons)},
            "judge": {"answer": heard.opinion.answer, "reason": heard.opinion.reason},
        }

    def _differences(self) -> Iterator[str]:
        say = self._say
        yield say("label.disagreements", n=len(self._disagreements))
        for heard in self._disagreements:
            known, opinion = heard.known, heard.opinion
            views = [answered(who, known.answer, why, say) for who, why in known.reasons]
            views.append(answered(say("label.judge"), opinion.answer, opinion.reason, say))
            yield self._entry(say(f"label.{_kind(heard)}"), known.item, views)

    def _disputes(self) -> Iterator[str]:
        if self.exam.disputed:
            yield self._say("label.to_arbitrate", n=len(self.exam.disputed))
        for each in self.exam.disputed:
            views = [said(label, self._say) for label in each.current]
            yield self._entry(self._say("label.dispute"), each.item, views)

    def _entry(self, title: str, item: Item, views: list[str]) -> str:
        # Whoever reads this is about to tune the questions, which is what a holdout must escape.
        lines = [self._say("label.held_out")]
        if item.case not in self._held_out:
            reply = f"{self._say('label.assistant')} {item.reply}"
            lines = [question(item, self._say), reply, *views]
        return "\n    ".join([f"\n  {title} · {item.case or item.id}", *map(_one_line, lines)])

    def _figures(self) -> Iterator[str]:
        say, figures = self._say, tally(self.outcome.record.compared)
        limits = self.judge.thresholds
        unmet = shortfalls(figures, limits)
        rows = {"replies": str(figures.replies)}
        rows |= {name: self._rate(getattr(figures, name)) for name in _RATES}
        rows["kappa"] = self._kappa(self._pairs)
        yield say("label.figures", model=self.judge.model)
        for name, text in rows.items():
            limit = getattr(limits, name)
            needs = say(
                f"label.needs_{name}", limit=self._decimal(limit, "g"), share=f"{100 * limit:g}"
            )
            yield f"  {'✗' if name in unmet else '✓'} {say(f'label.{name}'):<20} {text:<28} {needs}"
        if "both_verdicts" in unmet:
            yield f"  ✗ {say('label.both_verdicts')}"
        yield ""
        yield from self._asides()

    def _asides(self) -> Iterator[str]:
        say, people, usage = self._say, self.exam.pairs_of_people, self.outcome.usage
        if people:
            yield say("label.people", rate=self._rate(agreement(people)), kappa=self._kappa(people))
        else:
            yield say("label.one_person")
        if self.exam.obsolete:
            yield say("label.obsolete", n=self.exam.obsolete)
        if self.exam.set_aside:
            yield say("label.set_aside", n=self.exam.set_aside)
        money = ""
        if prices := self.judge.prices:
            amount = prices.of(usage.input_tokens, usage.output_tokens)
            money = f", {self._decimal(amount, '.4f')} {prices.currency}"
        tokens = usage.input_tokens + usage.output_tokens
        yield say("label.cost", n=self.outcome.calls, tokens=tokens, money=money)

    def _conclusion(self) -> Iterator[str]:
        say, compared = self._say, self.outcome.record.compared
        if self.judge.counts != "calibrated":
            yield say(f"judge.note_{self.judge.counts}", model=self.judge.model)
        elif shortfalls(tally(compared), self.judge.thresholds):
            yield say("label.advisory")
        elif set(self._standings.values()) == {"counts"}:
            yield say("label.counts")
        else:
            yield say("label.counts_in_part")
            for ask, standing in self._standings.items():
                if standing != "counts":
                    own = tally([each for each in compared if each.question == ask]).agreement
                    why = say(f"label.{standing}", count=own.count, of=own.of)
                    yield f"  {_one_line(worded(ask, say))} ({why})"

    def _rate(self, ratio: Ratio) -> str:
        if not ratio.of:
            return "0/0"
        low, high = (round(100 * bound) for bound in wilson(ratio))
        share = round(100 * ratio.value)
        return self._say(
            "label.rate", count=ratio.count, of=ratio.of, share=share, low=low, high=high
        )

    def _kappa(self, pairs: Pairs) -> str:
        value, low, high = (
            self._decimal(x, "z.2f") for x in (kappa(pairs), *kappa_interval(pairs))
        )
        return self._say("label.interval", value=value, low=low, high=high)

    def _decimal(self, number: float, spec: str) -> str:
        return format(number, spec).replace(".", "," if self._say.language == "fr" else ".")


def _kind(heard: Prediction) -> str:
    if heard.opinion.answer is None:
        return "ungraded"
    return "missed_failure" if heard.opinion.answer == heard.known.expect else "false_alarm"


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST else f"{line[:_LONGEST]}…"


def _rate_json(ratio: Ratio) -> dict[str, Json]:
    value = ratio.value if ratio.of else None
    return {"count": ratio.count, "of": ratio.of, "value": value, "interval": wilson(ratio)}


def _kappa_json(pairs: Pairs) -> dict[str, Json]:
    return {"value": kappa(pairs), "interval": kappa_interval(pairs)}
