"""When a change replaces a fact of the knowledge base: whether its case and the bot followed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from evalbot.evaluation.updates import follow_knowledge
from evalbot.jsondata import leaves
from evalbot.language.facts import mentions
from evalbot.language.masking import mask
from evalbot.lint.replacements import KnowledgeEdit
from evalbot.lint.sources import ExpectedFact, all_facts, forbidden_facts, holds
from evalbot.suite.case import Case
from evalbot.suite.expect import Expect
from evalbot.text import excerpt
from evalbot.trace import Trace
from evalbot.verdict.cases import CaseResult, Replacement, Revision

Successors = Mapping[ExpectedFact, ExpectedFact]
"""Each replaced fact, and what stands in its place now."""


@dataclass(frozen=True)
class RevisedCase:
    """One case, as it reads with the old facts and with the new ones."""

    before: Case
    after: Case
    successors: Successors
    case_follows: bool
    sure: bool = True
    """If not, only a bot that gives the new facts shows that they are this case's."""
    tied: bool = True
    """If not, only its figures tie the case to the lines that changed."""

    def revision(self, graded: Callable[[Case], CaseResult]) -> Revision | None:
        """From the pull request's replies. `None` if it gave none, or leaves a doubt."""
        result = graded(self.after)
        if not (accuracy := result.grades.get("accuracy")):
            return None
        traces = [trial.trace for trial in result.planned]
        follows, private = accuracy.passed is not False, self.after.private
        from_tools = not self.tied and all(holds(_returned(traces), it) for it in self.successors)
        if from_tools or not (self.sure or follows):
            return None
        replacements = (
            Replacement(
                excerpt(mask(fact[0], private)),
                excerpt(mask(", ".join(now), private)),
                still_said=not follows and any(holds(each.text, fact) for each in traces),
            )
            for fact, now in self.successors.items()
        )
        forbidden = [] if self.case_follows else forbidden_facts(self.before)
        allowed = (each for each in forbidden if each not in forbidden_facts(self.after))
        return Revision(
            tuple(sorted(replacements, key=lambda each: not each.still_said)),
            self.case_follows,
            follows,
            tuple(excerpt(mask(each, private)) for each in allowed),
        )


def revise(old: Case | None, new: Case, edit: KnowledgeEdit) -> RevisedCase | None:
    """`old` is main's form of the case, if it has one."""
    if old is None:
        return _written_after(new, edit)
    behind = left_behind(new, edit, old)
    return behind if behind and behind.sure else _brought_along(old, new, edit) or behind


def left_behind(case: Case, edit: KnowledgeEdit, old: Case) -> RevisedCase | None:
    """If the case still expects a figure that the edit took from its `old` form."""
    kept = set(all_facts(case))
    lost = [each for each in edit.lost_facts(old) if each.successors and each.fact in kept]
    if not (lost := [each for each in lost if each.sure] or lost):
        return None
    successors = {each.fact: each.successors for each in lost}
    sure, tied = lost[0].sure, any(each.tied for each in lost)
    return RevisedCase(case, _expecting(case, successors), successors, False, sure, tied)


def _written_after(case: Case, edit: KnowledgeEdit) -> RevisedCase | None:
    """If a new case, or a renamed one, expects a figure that the edit put in another's place."""
    if not (undone := left_behind(case, edit.reverse, case)) or not undone.sure:
        return None
    successors = {was: now[:1] for now, was in undone.successors.items()}
    return RevisedCase(undone.after, case, successors, True, tied=undone.tied)


def _brought_along(old: Case, new: Case, edit: KnowledgeEdit) -> RevisedCase | None:
    """If the knowledge base bears out an edit of the case's facts."""
    if old == new:
        return None
    pairs = zip(all_facts(old), all_facts(follow_knowledge(old, new, edit)), strict=True)
    if not (successors := {was: now[:1] for was, now in pairs if was != now}):
        return None
    return RevisedCase(follow_knowledge(new, old, edit.reverse), new, successors, True)


def _returned(traces: Sequence[Trace]) -> str:
    results = [call.result for trace in traces for call in trace.calls or ()]
    return "\n\n".join(str(value) for _, value in leaves(results))


def _expecting(case: Case, successors: Successors) -> Case:
    true_now = "\n\n".join(word for fact in successors.values() for word in fact)

    def revised(expect: Expect | None) -> Expect | None:
        if not (expect and expect.accuracy):
            return expect
        facts = tuple(successors.get(fact, fact) for fact in expect.accuracy.contains)
        wrong = tuple(it for it in expect.accuracy.not_contains if not mentions(true_now, it))
        accuracy = expect.accuracy.model_copy(update={"contains": facts, "not_contains": wrong})
        return expect.model_copy(update={"accuracy": accuracy})

    turns = tuple(turn.model_copy(update={"expect": revised(turn.expect)}) for turn in case.input)
    return case.model_copy(update={"expect": revised(case.expect), "input": turns})
