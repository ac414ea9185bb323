"""Tell a case that follows its knowledge base from one that was loosened."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from evalbot.language.edits import changed_lines
from evalbot.language.facts import figures, mentions
from evalbot.language.facts.values import Quantity
from evalbot.lint.replacements import KnowledgeEdit
from evalbot.suite.case import Case
from evalbot.suite.expect import Evidence, Expect, TextChecks
from evalbot.suite.knowledge import Knowledge

Hunk = tuple[str, str]
"""Some lines of the knowledge base, before and after."""


def follow_knowledge(old: Case, new: Case, edit: KnowledgeEdit) -> Case:
    """Main's case, with those of the pull request's edits that the knowledge base bears out."""
    before, after = edit.before, edit.now
    if before.files == after.files:
        return old

    def follow(was: Expect, now: Expect) -> Expect:
        update: dict[str, object] = {}
        if was.accuracy and now.accuracy and was.accuracy != now.accuracy:
            update["accuracy"] = _follow_facts(old, was.accuracy, now.accuracy, edit)
        if (
            was.evidence
            and _sources(now.evidence)
            and not all(map(after.has, _sources(was.evidence)))
        ):
            # A file or a heading was renamed, so the old name can no longer be cited.
            update["evidence"] = was.evidence.model_copy(
                update={"sources": now.evidence and now.evidence.sources}
            )
        return was.model_copy(update=update)

    turns = list(old.input)
    for index, (was, now) in enumerate(zip(old.input, new.input, strict=False)):
        if was.expect and now.expect:
            turns[index] = was.model_copy(update={"expect": follow(was.expect, now.expect)})
    return old.model_copy(update={"expect": follow(old.expect, new.expect), "input": tuple(turns)})


def _follow_facts(case: Case, was: TextChecks, now: TextChecks, edit: KnowledgeEdit) -> TextChecks:
    edits = cache(lambda: list(_edits(_sources(case.expect.evidence), was, edit.before, edit.now)))
    added = [word for fact in now.contains if fact not in was.contains for word in fact]

    def replaces(fact: tuple[str, ...], word: str) -> bool:
        told = edit.bears_out(case, fact, word)
        return any(_replaces(each, fact, word) for each in edits()) if told is None else told

    def successor(fact: tuple[str, ...]) -> tuple[str, ...]:
        if fact in now.contains:
            return fact
        # Alternatives that the edit does not bear out could hide a wrong reply.
        return tuple(word for word in added if replaces(fact, word)) or fact

    still_wrong = [
        fact
        for fact in was.not_contains
        if fact in now.not_contains or not any(mentions(new, fact) for _, new in edits())
    ]
    return was.model_copy(
        update={"contains": tuple(map(successor, was.contains)), "not_contains": tuple(still_wrong)}
    )


def _replaces(edit: Hunk, old_fact: Sequence[str], new_word: str) -> bool:
    old_lines, new_lines = edit
    if not (_holds(old_lines, old_fact) and mentions(new_lines, new_word)):
        return False
    is_new_there = not mentions(old_lines, new_word)
    if _holds(new_lines, old_fact):  # "7 days instead of 5 days" replaces; "5 days, for €4" adds
        return is_new_there and bool(_units(old_fact) & _units([new_word]))
    return is_new_there or bool(figures(new_word))


def _units(words: Sequence[str]) -> set[str]:
    values = (figure.value for word in words for figure in figures(word))
    return {each.unit if isinstance(each, Quantity) else type(each).__name__ for each in values}


def _edits(
    cited: list[str], checks: TextChecks, before: Knowledge, after: Knowledge
) -> Iterator[Hunk]:
    """What was rewritten in the case's own sources, or anywhere if they do not hold its facts."""
    words = [word for fact in checks.contains for word in fact]
    places = [(before.text(each), after.text(each)) for each in cited if after.has(each)]
    if not any(_holds(old, words) for old, _ in places):
        places = [_changed_files(before, after)]
    for old, new in places:
        for change in chain.from_iterable(changed_lines(old, new)):
            if change.old and change.new:
                yield "\n".join(change.old), "\n".join(change.new)


def _changed_files(before: Knowledge, after: Knowledge) -> Hunk:
    old = (text for path, text in before.files.items() if after.files.get(path) != text)
    new = (text for path, text in after.files.items() if before.files.get(path) != text)
    return "\n".join(old), "\n".join(new)


def _holds(text: str, alternatives: Sequence[str]) -> bool:
    return any(mentions(text, word) for word in alternatives)


def _sources(evidence: Evidence | None) -> list[str]:
    if evidence is None or evidence.sources is True:
        return []
    return [source for alternatives in evidence.sources for source in alternatives]
