"""What a calibration found, for people and for scripts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

from evalbot.calibration.labelling import answered, question, said
from evalbot.calibration.labels import Item
from evalbot.calibration.run import CalibrationRun, CalibrationSet, Prediction
from evalbot.grading import trust
from evalbot.grading.judgements import worded
from evalbot.grading.trust import JudgeStatus, kappa, shortfalls, tally
from evalbot.messages import say
from evalbot.suite.judge import Judge
from evalbot.suite.suite import Suite
from evalbot.text import excerpt
from evalbot.values import Count, Json

_Z = 1.96
_LONGEST = 301
_RATES = ("missed_failures", "false_alarms", "not_graded", "agreement")

Interval = tuple[float, float]
Pairs = Sequence[tuple[bool, bool]]


def wilson(count: Count) -> Interval:
    if not count.of:
        return 0, 1
    centre = count.seen + _Z**2 / 2
    margin = _Z * sqrt(count.seen * (1 - count.rate) + _Z**2 / 4)
    total = count.of + _Z**2
    return max((centre - margin) / total, 0), min((centre + margin) / total, 1)


def agreement(pairs: Pairs) -> Count:
    return Count(seen=sum(a == b for a, b in pairs), of=len(pairs))


def kappa_interval(pairs: Pairs) -> Interval:
    """Wilson's interval of the agreement, on kappa's scale.

    The usual standard error is zero where every answer agrees, however few there are.
    """
    if len({answer for pair in pairs for answer in pair}) < 2:
        return -1, 1
    first, second = (sum(side) / len(pairs) for side in zip(*pairs, strict=True))
    by_chance = first * second + (1 - first) * (1 - second)
    low, high = ((bound - by_chance) / (1 - by_chance) for bound in wilson(agreement(pairs)))
    return max(low, -1), high


@dataclass(frozen=True)
class CalibrationReport:
    dataset: CalibrationSet
    run: CalibrationRun
    judge: Judge
    suite: Suite
    on_doubts: bool = False
    """It is about the second opinion, and not the cases' questions."""

    def as_json(self) -> dict[str, Json]:
        figures, people = tally(self.run.record.compared), self.dataset.pairs_of_people
        return {
            "counts": any(status in trust.COUNTING for status in self._statuses.values()),
            "shortfalls": shortfalls(figures, self.judge.thresholds),
            "questions": self._statuses,
            "replies": figures.replies,
            **{name: rate_json(getattr(figures, name)) for name in _RATES},
            "kappa": kappa_json(self._pairs),
            "people": {"agreement": rate_json(agreement(people)), "kappa": kappa_json(people)}
            if people
            else None,
            "disagreements": [self._prediction_json(each) for each in self._disagreements],
            "disputed": [{"id": e.item.id, "case": e.item.case} for e in self.dataset.disputed],
            "usage": {"calls": self.run.calls, **self.run.usage.model_dump()},
        }

    def as_text(self) -> str:
        title = [say("label.second_opinion")] if self.on_doubts else []
        parts = (title, self._differences(), self._disputes(), self._figures(), self._conclusion())
        return "\n\n".join(text for part in parts if (text := "\n".join(part)))

    @cached_property
    def _statuses(self) -> dict[str, JudgeStatus]:
        suite = self.suite.model_copy(update={"calibration": self.run.record})
        if self.on_doubts:
            return {"second_opinion": trust.arbitration_status(suite) or "no_judge"}
        return trust.judge_statuses(suite)

    @cached_property
    def _held_out(self) -> set[str]:
        return {case.id for case in self.suite.cases if case.holdout}

    @property
    def _pairs(self) -> Pairs:
        return trust.paired(self.run.record.compared)

    @property
    def _disagreements(self) -> list[Prediction]:
        order = ("missed_failure", "false_alarm", "ungraded")
        found = (each for each in self.run.predictions if not each.agrees)
        return sorted(found, key=lambda each: order.index(_kind(each)))

    def _prediction_json(self, prediction: Prediction) -> dict[str, Json]:
        gold, item = prediction.gold, prediction.gold.item
        brief = {"id": item.id, "case": item.case, "kind": _kind(prediction)}
        if item.case in self._held_out:
            return brief
        return brief | {
            "question": item.question,
            "reply": item.reply,
            "people": {"answer": gold.answer, "reasons": dict(gold.reasons)},
            "judge": {"answer": prediction.judgement.answer, "reason": prediction.judgement.reason},
        }

    def _differences(self) -> Iterator[str]:
        yield say("label.disagreements", n=len(self._disagreements))
        for prediction in self._disagreements:
            gold, judgement = prediction.gold, prediction.judgement
            views = [answered(who, gold.answer, why) for who, why in gold.reasons]
            views.append(answered(say("label.judge"), judgement.answer, judgement.reason))
            yield self._entry(say(f"label.{_kind(prediction)}"), gold.item, views)

    def _disputes(self) -> Iterator[str]:
        if self.dataset.disputed:
            yield say("label.to_arbitrate", n=len(self.dataset.disputed))
        for each in self.dataset.disputed:
            views = [said(label, each.item) for label in each.current]
            yield self._entry(say("label.dispute"), each.item, views)

    def _entry(self, title: str, item: Item, views: list[str]) -> str:
        # Whoever reads this is about to tune the questions, which is what a holdout must escape.
        lines = [say("label.held_out")]
        if item.case not in self._held_out:
            reply = f"{say('label.assistant')} {item.reply}"
            lines = [question(item, self.suite.config), reply, *views]
        return "\n    ".join(
            [f"\n  {title} · {item.case or item.id}", *(excerpt(line, _LONGEST) for line in lines)]
        )

    def _figures(self) -> Iterator[str]:
        figures = tally(self.run.record.compared)
        limits = self.judge.thresholds
        unmet = shortfalls(figures, limits)
        rows = {"replies": str(figures.replies)}
        rows |= {name: rate_text(getattr(figures, name)) for name in _RATES}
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
        people, usage = self.dataset.pairs_of_people, self.run.usage
        if people:
            yield say("label.people", rate=rate_text(agreement(people)), kappa=self._kappa(people))
        else:
            yield say("label.one_person")
        if self.dataset.obsolete:
            yield say("label.obsolete", n=self.dataset.obsolete)
        if self.dataset.set_aside:
            yield say("label.set_aside", n=self.dataset.set_aside)
        money = ""
        if prices := self.judge.prices:
            amount = prices.of(usage.input_tokens, usage.output_tokens)
            money = f", {self._decimal(amount, '.4f')} {prices.currency}"
        tokens = usage.input_tokens + usage.output_tokens
        yield say("label.cost", n=self.run.calls, tokens=tokens, money=money)

    def _conclusion(self) -> Iterator[str]:
        compared = self.run.record.compared
        if self.judge.counts != "calibrated":
            yield say(f"judge.note_{self.judge.counts}", model=self.judge.model)
        elif shortfalls(tally(compared), self.judge.thresholds):
            yield say("label.advisory")
        elif set(self._statuses.values()) == {"counts"}:
            yield say("label.counts")
        else:
            yield say("label.counts_in_part")
            for ask, status in self._statuses.items():
                if status != "counts":
                    own = tally([each for each in compared if each.question == ask]).agreement
                    why = say(f"label.{status}", count=own.seen, of=own.of)
                    yield f"  {excerpt(worded(ask, say), _LONGEST)} ({why})"

    def _kappa(self, pairs: Pairs) -> str:
        value, low, high = (
            self._decimal(x, "z.2f") for x in (kappa(pairs), *kappa_interval(pairs))
        )
        return say("label.interval", value=value, low=low, high=high)

    def _decimal(self, number: float, spec: str) -> str:
        return format(number, spec).replace(".", "," if say.language == "fr" else ".")


def _kind(prediction: Prediction) -> str:
    if prediction.judgement.answer is None:
        return "ungraded"
    passes = prediction.judgement.answer == prediction.gold.expect
    return "missed_failure" if passes else "false_alarm"


def rate_json(count: Count) -> dict[str, Json]:
    value = count.rate if count.of else None
    return {"count": count.seen, "of": count.of, "value": value, "interval": wilson(count)}


def kappa_json(pairs: Pairs) -> dict[str, Json]:
    return {"value": kappa(pairs), "interval": kappa_interval(pairs)}


def rate_text(count: Count) -> str:
    if not count.of:
        return "0/0"
    low, high = (round(100 * bound) for bound in wilson(count))
    share = round(100 * count.rate)
    return say("label.rate", count=count.seen, of=count.of, share=share, low=low, high=high)
