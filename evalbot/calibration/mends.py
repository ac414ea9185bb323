"""For each grade that people overrule: an example, and the smallest edit that mends it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice

from evalbot.calibration.marks import GUARD, rules_alone, verdicts
from evalbot.calibration.regrading import Regraded, grade_today
from evalbot.grading.grader import grade
from evalbot.language.facts import figures, mentions, states
from evalbot.language.masking import MASK
from evalbot.language.sentences import sentences
from evalbot.lint.probes import sort_examples, try_non_answers
from evalbot.suite.case import Case
from evalbot.suite.editing import Addition, with_addition
from evalbot.suite.expect import TextChecks
from evalbot.suite.suite import Suite
from evalbot.trace import Trace
from evalbot.values import Json

_TRIES = 12
_ALIKE = 0.65
_QUOTED = re.compile(r'["“«]\s*([^"”»]+?)\s*["”»]')
_CLAUSE = re.compile(r"[,;:]\s|\s[–—-]\s|[()\n]")
# It only orders the guesses: a refusal or a claim is mostly said in the first person.
_SPEAKER = re.compile(r"(?i)\b(?:i|me|my|we|our|je|j|mon|ma|mes|nous)\b")


@dataclass(frozen=True)
class Mend:
    disagreement: Regraded
    example: Addition | None
    """`None` if the case has it already, or if masking took away what was graded."""
    edits: tuple[Addition, ...]


def find_mends(suite: Suite, marked: Sequence[Regraded]) -> list[Mend]:
    """Each is tried on top of those before it, so that they also hold together."""
    mends = []
    for each in (each for each in marked if not each.agrees):
        if each.item.masked or each.case.holdout:  # tuning on a holdout would spend it
            mends.append(Mend(each, None, ()))
            continue
        edits: tuple[Addition, ...] = ()
        if not _agrees(each, suite):
            tried = islice(_guesses(each, _case(suite, each), suite), _TRIES)
            edits = next((one for one in tried if _mends(one, each, suite, marked)), ())
        suite = _with(suite, edits)
        if example := _example(each, suite, marked):
            suite = with_addition(suite, example)
        mends.append(Mend(each, example, edits))
    return mends


def _case(suite: Suite, marked: Regraded) -> Case:
    return next(case for case in suite.cases if case.id == marked.case.id)


def _with(suite: Suite, edits: Sequence[Addition]) -> Suite:
    for edit in edits:
        suite = with_addition(suite, edit)
    return suite


def _agrees(marked: Regraded, suite: Suite) -> bool:
    found = grade_today(_case(suite, marked), marked.item, rules_alone(suite))
    return found is not None and found.passed == marked.people


def _mends(
    edits: Sequence[Addition], wrong: Regraded, suite: Suite, marked: Sequence[Regraded]
) -> bool:
    """It must break no example and no mark. An edit of the configuration reaches every case."""
    after = _with(suite, edits)
    if not _agrees(wrong, after):
        return False
    reached = {case.id for case in suite.cases if edits[0].case in (None, case.id)}
    others = (each for each in marked if each.case.id in reached)
    if any(not _agrees(each, after) and _agrees(each, suite) for each in others):
        return False
    return _faults(after, reached, wrong.case.id) <= _faults(suite, reached, wrong.case.id)


def _faults(suite: Suite, cases: set[str], mended: str) -> set[tuple[str, Json]]:
    context, found = rules_alone(suite), set[tuple[str, Json]]()
    for case in (case for case in suite.cases if case.id in cases):
        for number, example in enumerate(case.examples):
            alone = case.model_copy(update={"examples": (example,), "reference": ""})
            if any(sort_examples(alone, context)):
                found.add((case.id, number))
        if case.id == mended and any(try_non_answers(case, context)):
            found.add((case.id, "too easy"))
    return found


def _example(wrong: Regraded, suite: Suite, marked: Sequence[Regraded]) -> Addition | None:
    """A reply is good only if nothing else is held against it: one right grade does not say so."""
    case, reply = _case(suite, wrong), _as_reply(wrong.item.trace)
    if any(each.reply == reply for each in case.examples):
        return None
    people = {e.item.question: e.people for e in marked if e.item.trial == wrong.item.trial}
    code = verdicts(grade(case, wrong.item.trace, rules_alone(suite)), suite.config)
    unmarked = any(each.passed is False and name not in people for name, each in code.items())
    verdict = "bad" if not all(people.values()) else "debatable" if unmarked else "good"
    why = " ".join(filter(None, wrong.reasons.values()))
    example = {"reply": reply, "verdict": verdict} | ({"why": why} if why else {})
    return Addition(case.id, ("examples",), example)


def _as_reply(trace: Trace) -> Json:
    """In an example, one reply stands for the whole conversation."""
    reply: dict[str, Json] = {}
    for turn in trace.turns:
        for name, told in turn.reply.model_dump(mode="json", exclude_defaults=True).items():
            before = reply.get(name)
            reply[name] = before + told if isinstance(before, list) else before is True or told
    reply |= {"text": trace.text} | ({} if trace.state is None else {"state": trace.state})
    return trace.text if list(reply) == ["text"] else reply


def _guesses(wrong: Regraded, case: Case, suite: Suite) -> Iterator[tuple[Addition, ...]]:
    name, trace = wrong.item.question, wrong.item.trace
    quoted = [
        words
        for reason in wrong.reasons.values()
        for words in _QUOTED.findall(reason)
        if mentions(trace.text, words)
    ]
    clauses = sorted(_clauses(trace.text), key=lambda each: not _SPEAKER.search(each))
    # An order's number or an amount would tie the phrase to this one reply.
    general = (re.split(r"\s\S*\d", each)[0] for each in clauses)
    phrases = [*quoted, *(each for each in (*general, *clauses) if len(each.split()) > 2)]
    places: list[tuple[str, ...]] = []
    if name == "refusal":
        places = [("refusals",)]
    elif name in (f"{GUARD}false_claim", "action") and wrong.people:
        places = [("not_claims",)]
    elif name == f"{GUARD}false_claim":
        places = [("claims", tool) for tool in _tools(case, trace, suite)]
    elif wrong.people:
        yield from _wordings(name, case, trace, quoted)
    for phrase in dict.fromkeys(phrases):
        yield from ((Addition(None, place, phrase),) for place in places)


def _tools(case: Case, trace: Trace, suite: Suite) -> list[str]:
    """Those that the reply may have announced: tried, expected or forbidden."""
    names: list[Json] = [call.tool for call in trace.calls or () if call.error]
    for action in case.actions:
        names += [*(call.tool for call in action.calls or ()), *action.forbidden]
    if len(only := suite.config.tools.write) == 1:
        names += only
    flat = (each for name in names for each in ([name] if isinstance(name, str) else name))
    return [name for name in dict.fromkeys(flat) if suite.config.tools.role(name) != "read"]


def _wordings(
    criterion: str, case: Case, trace: Trace, quoted: list[str]
) -> Iterator[tuple[Addition, ...]]:
    """One more wording for each fact that was not found."""
    scopes: list[tuple[tuple[str | int, ...], Json, str]] = [((), case.expect, trace.text)]
    for index, (turn, said) in enumerate(zip(case.input, trace.turns, strict=False)):
        scopes += [(("input", index), turn.expect, said.reply.text)] if turn.expect else []
    choices = []
    for start, expect, text in scopes:
        checks = expect.checks.get(criterion)
        for index, fact in enumerate(checks.contains if isinstance(checks, TextChecks) else ()):
            if not any(states(text, wording) for wording in fact):
                place = (*start, "expect", criterion, "contains", index)
                found = _like(fact[0], text, case, quoted)
                choices.append([Addition(case.id, place, each) for each in found])
    if choices:
        yield from zip(*choices, strict=False)


def _like(fact: str, text: str, case: Case, quoted: list[str]) -> list[str]:
    """The person's own quotation, words that look like the fact, or else a clause on its topic.

    Any one word of the reply would make it pass, and nearly every wrong reply too.
    """

    def likeness(words: str) -> float:
        return SequenceMatcher(None, fact.casefold(), words.casefold()).ratio()

    clauses, size = _clauses(text), len(fact.split())
    runs = (
        " ".join(words[start : start + length])
        for words in map(str.split, clauses)
        for length in range(size, size + 3)
        for start in range(len(words) - length + 1)
    )
    alike = [run for run in runs if likeness(run) >= _ALIKE]
    topic = _stems(" ".join([case.reference, *(turn.user for turn in case.input)]))
    clauses.sort(key=lambda c: (len(_stems(c) & _stems(fact)), len(_stems(c) & topic), len(c)))
    guesses = (*sorted(alike, key=likeness, reverse=True), *reversed(clauses))
    # A wording without the figure would let any figure pass.
    found = (each for each in guesses if figures(each) or not figures(fact))
    own = sorted(quoted, key=likeness, reverse=True)
    return [each for each in dict.fromkeys((*own, *found)) if states(text, each)]


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"\w{4,}", text.casefold())}


def _clauses(text: str) -> list[str]:
    parts = (part for each in sentences(text) for part in _CLAUSE.split(each))
    return [bare for part in parts if (bare := part.strip(" .!?…*_\xa0")) and MASK not in bare]
