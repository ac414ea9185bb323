"""How code's grades compare with people's marks, for people and for scripts."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evalbot.calibration.marks import check_name
from evalbot.calibration.mends import Mend
from evalbot.calibration.regrading import Regraded, Regrading
from evalbot.calibration.report import kappa_json, rate_json, rate_text
from evalbot.grading.trust import AgreementStats, paired, tally
from evalbot.messages import say
from evalbot.suite.config import Config
from evalbot.suite.editing import Addition
from evalbot.suite.judge import Compared
from evalbot.text import excerpt
from evalbot.values import Json

_LONGEST = 301
_RATES = ("agreement", "missed_failures", "false_alarms", "not_graded")


@dataclass(frozen=True)
class RulesReport:
    regrading: Regrading
    mends: Sequence[Mend]
    config: Config

    def as_json(self) -> dict[str, Json]:
        return {
            **_figures_json(self.regrading.settled),
            "checks": {name: _figures_json(each) for name, each in self._by_check.items()},
            "disagreements": [_mend_json(each) for each in self.mends],
            "disputed": [{"id": e.item.id, "case": e.case.id} for e in self.regrading.disputed],
            "obsolete": self.regrading.obsolete,
        }

    def as_text(self) -> str:
        entries = ("\n    ".join(self._entry(mend)) for mend in self.mends)
        head = say("label.code_disagreements", n=len(self.mends))
        return "\n\n".join([head, *entries, "\n".join(self._figures())])

    @property
    def _by_check(self) -> dict[str, list[Regraded]]:
        groups: dict[str, list[Regraded]] = {}
        for each in self.regrading.settled:
            groups.setdefault(each.item.question, []).append(each)
        return dict(sorted(groups.items()))

    def _entry(self, mend: Mend) -> Iterator[str]:
        wrong = mend.disagreement
        name = check_name(wrong.item.question, self.config)
        yield f"  {say(f'label.{_kind(wrong)}')} · {wrong.case.id} · {name}"
        if wrong.case.holdout:
            yield say("label.held_out")
            return
        lines = [f"{say('label.assistant')} {wrong.item.reply}"]
        views = [("Code", wrong.code.reason or say("label.no_alarm")), *wrong.reasons.items()]
        lines += [say("label.reason", name=who, reason=why) for who, why in views if why]
        yield from (excerpt(line, _LONGEST) for line in lines)
        if mend.example:
            yield say(f"label.example_{mend.example.item['verdict']}")
        for edit in mend.edits:
            key = "label.edit_config" if edit.case is None else "label.edit_case"
            place = ".".join(step for step in edit.place if isinstance(step, str))
            yield say(key, place=place, phrase=json.dumps(edit.item, ensure_ascii=False))
        if wrong.item.masked:
            yield say("label.masked")

    def _figures(self) -> Iterator[str]:
        found = self.regrading
        yield say("label.code_figures")
        rows = {check_name(name, self.config): each for name, each in self._by_check.items()}
        rows[say("label.all")] = list(found.settled)
        for name, each in rows.items():
            figures = _tally(each)
            missed, alarms = figures.missed_failures, figures.false_alarms
            errors = say(
                "label.errors",
                missed=f"{missed.seen}/{missed.of}",
                alarms=f"{alarms.seen}/{alarms.of}",
            )
            rate = rate_text(figures.agreement)
            yield f"  {name:<{max(map(len, rows))}}  {rate:<26} {errors}"
        if found.disputed:
            yield say("label.marks_to_arbitrate", n=len(found.disputed))
        if found.obsolete:
            yield say("label.obsolete_marks", n=found.obsolete)


def _compared(marked: Sequence[Regraded]) -> list[Compared]:
    return [
        Compared(
            question=each.item.question,
            reply=each.item.reply_id,
            expect=True,
            people=each.people,
            judge=each.code.passed,
        )
        for each in marked
    ]


def _tally(marked: Sequence[Regraded]) -> AgreementStats:
    return tally(_compared(marked))


def _figures_json(marked: Sequence[Regraded]) -> dict[str, Json]:
    figures = _tally(marked)
    rates = {name: rate_json(getattr(figures, name)) for name in _RATES}
    return {"replies": figures.replies, **rates, "kappa": kappa_json(paired(_compared(marked)))}


def _kind(wrong: Regraded) -> str:
    return {True: "missed_failure", False: "false_alarm", None: "ungraded"}[wrong.code.passed]


def _mend_json(mend: Mend) -> dict[str, Json]:
    wrong = mend.disagreement
    brief = {"id": wrong.item.id, "case": wrong.case.id, "check": wrong.item.question}
    if wrong.case.holdout:
        return brief | {"kind": _kind(wrong)}
    return brief | {
        "kind": _kind(wrong),
        "reply": wrong.item.reply,
        "people": {"passed": wrong.people, "reasons": wrong.reasons},
        "code": {"passed": wrong.code.passed, "reason": wrong.code.reason},
        "example": mend.example and mend.example.item,
        "edits": [_edit_json(each) for each in mend.edits],
    }


def _edit_json(edit: Addition) -> dict[str, Json]:
    return {"case": edit.case, "place": edit.place, "add": edit.item}
