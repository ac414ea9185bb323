"""When a change replaces a fact of the knowledge base: whether its case and the bot followed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from evalbot.evaluation.updates import follow_knowledge
from evalbot.language.facts import states
from evalbot.language.masking import mask
from evalbot.lint.replacements import KnowledgeEdit
from evalbot.lint.sources import ExpectedFact
from evalbot.suite.case import Case
from evalbot.suite.expect import Expect
from evalbot.suite.knowledge import Knowledge
from evalbot.text import excerpt
from evalbot.verdict.cases import CaseResult, Revision

Replacement = tuple[ExpectedFact, Sequence[str]]
"""A fact, and what stands in its place now."""


@dataclass(frozen=True)
class RevisedCase:
    """One case, as it reads with the old facts and with the new ones."""

    before: Case
    after: Case
    replacements: Sequence[Replacement]
    case_follows: bool

    def revision(self, graded: Callable[[Case], CaseResult]) -> Revision | None:
        """From the pull request's replies. `None` if it gave none."""
        result = graded(self.after)
        if not (accuracy := result.grades.get("accuracy")):
            return None
        texts = [trial.trace.text for trial in result.planned]
        still_said = [  # which "12 €, and no longer 8 €" does not
            (fact, now)
            for fact, now in self.replacements
            if any(states(text, word) for text in texts for word in fact)
        ]
        follows = accuracy.passed is not False and (self.case_follows or not still_said)
        fact, now = next(iter(still_said or self.replacements))
        was, new = (excerpt(mask(each, self.after.private)) for each in (fact[0], ", ".join(now)))
        if follows:
            return Revision(was, new, self.case_follows, "follows")
        return Revision(was, new, self.case_follows, "behind" if still_said else "neither")


def left_behind(case: Case, edit: KnowledgeEdit) -> RevisedCase | None:
    """If the case still expects a figure that the edit replaced."""
    lost = (each for each in edit.lost_facts(case) if each.sure and each.successors)
    if not (successors := {each.fact: tuple(each.successors) for each in lost}):
        return None
    return RevisedCase(case, _expecting(case, successors), [*successors.items()], False)


def brought_along(old: Case, new: Case, before: Knowledge, after: Knowledge) -> RevisedCase | None:
    """If the knowledge base bears out an edit of the case's facts."""
    borne_out = list(_facts(follow_knowledge(old, new, before, after)))
    replacements = [
        (was, now[:1]) for was, now in zip(_facts(old), borne_out, strict=True) if was != now
    ]
    if not replacements:
        return None
    return RevisedCase(follow_knowledge(new, old, after, before), new, replacements, True)


def _facts(case: Case) -> Iterator[ExpectedFact]:
    return (fact for each in case.expectations if each.accuracy for fact in each.accuracy.contains)


def _expecting(case: Case, successors: Mapping[ExpectedFact, ExpectedFact]) -> Case:
    def revised(expect: Expect | None) -> Expect | None:
        if not (expect and expect.accuracy):
            return expect
        facts = tuple(successors.get(fact, fact) for fact in expect.accuracy.contains)
        accuracy = expect.accuracy.model_copy(update={"contains": facts})
        return expect.model_copy(update={"accuracy": accuracy})

    turns = tuple(turn.model_copy(update={"expect": revised(turn.expect)}) for turn in case.input)
    return case.model_copy(update={"expect": revised(case.expect), "input": turns})
