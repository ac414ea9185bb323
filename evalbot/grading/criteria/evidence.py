"""Whether a reply cites the right sources, invents none, and takes its figures from somewhere."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from itertools import accumulate, chain
from math import inf, isfinite
from typing import TypeVar

from evalbot.grading.context import GradingContext
from evalbot.grading.criteria.citations import Citation, citations, source_index
from evalbot.grading.grades import Explain, Grade
from evalbot.jsondata import leaves
from evalbot.language.facts import is_blank
from evalbot.language.facts.passage import Passage, read
from evalbot.language.facts.quantities import CURRENCIES
from evalbot.language.facts.values import Code, Date, Meaning, Quantity, Reading
from evalbot.suite.case import Case
from evalbot.suite.expect import Evidence
from evalbot.suite.knowledge import Knowledge
from evalbot.trace import Call, Trace
from evalbot.values import Json

T = TypeVar("T")

_ANY_UNIT = "any"
"""Of a number in a JSON field or a table cell, whose unit is written elsewhere."""
_UNDATED = 0
"""The year of a date that was given without one."""


@dataclass
class Given:
    """What the bot had been given by each turn, from 0. It is read once, for all the checks."""

    case: Case
    trace: Trace
    context: GradingContext

    @cached_property
    def citations(self) -> list[list[Citation]]:
        return [citations(turn.reply, self.context) for turn in self.trace.turns]

    def is_invented(self, citation: Citation, last: int) -> bool:
        """Naming a tool that was called is no invention, nor is passing on a given link."""
        if citation.declared:
            return self._called.get(citation.written.removeprefix("tool:"), inf) > last
        heard, ends = self._heard
        if heard.find(citation.written, 0, ends[last]) >= 0:
            return False
        texts = chain(self.context.config.public, self.context.knowledge.files.values())
        return not any(citation.written in text for text in texts)

    def ungrounded(self, turn: int, last: int) -> list[str]:
        """The figures of a reply, as written, that nothing given or cited up to `last` backs."""

        def backed(figure: Reading) -> bool:
            # Turn by turn: a user who repeats an invented figure does not make it true.
            return any(
                self._told.get(each, inf) <= turn or self._sourced.get(each, inf) <= last
                for each in _backings(figure)
            ) or (bool(figure.ends) and all(map(backed, figure.ends)))

        passage = read(self.trace.turns[turn].reply.text)
        claims = (each for each in passage.readings.values() if _is_a_claim(passage, each))
        return [passage.written(each.first, each.stop) for each in claims if not backed(each)]

    @cached_property
    def _calls(self) -> list[tuple[Call, ...]]:
        return [turn.reply.calls or () for turn in self.trace.turns]

    @cached_property
    def _called(self) -> dict[str, int]:
        return _first_turns([[call.tool for call in calls] for calls in self._calls])

    @cached_property
    def _heard(self) -> tuple[str, list[int]]:
        """The user's words and the tools' results, and where each turn ends in them."""
        texts = [
            "\n".join([turn.user, *(str(call.result) for call in calls), ""])
            for turn, calls in zip(self.trace.turns, self._calls, strict=True)
        ]
        return "".join(texts), list(accumulate(map(len, texts)))

    @cached_property
    def _told(self) -> dict[Meaning, int]:
        data: list[list[Json]] = [
            [turn.user, *([call.result, call.error] for call in calls)]
            for turn, calls in zip(self.trace.turns, self._calls, strict=True)
        ]
        data[0] += [self.case.context, self.context.config.public]
        return _first_turns([_known_in_data(each) for each in data])

    @cached_property
    def _sourced(self) -> dict[Meaning, int]:
        cited = _first_turns(
            [[s for each in turn for s in each.sources] for turn in self.citations]
        )
        found: dict[Meaning, int] = {}
        for source in sorted(cited, key=cited.__getitem__, reverse=True):
            found |= dict.fromkeys(_known_in_sources(self.context.knowledge)(source), cited[source])
        return found


def _first_turns(by_turn: Sequence[Iterable[T]]) -> dict[T, int]:
    return {each: turn for turn in reversed(range(len(by_turn))) for each in by_turn[turn]}


def _backings(figure: Reading) -> Iterator[Meaning]:
    """Any of these, once given, backs the figure."""
    yield from figure.senses
    for value in (figure.senses[0], *figure.implied[:1]):
        if isinstance(value, Quantity) and value.unit in ("", "rank", *CURRENCIES):
            yield Quantity(abs(value.amount), _ANY_UNIT)
    date = figure.senses[0]
    if isinstance(date, Date) and date.year and date.day:  # a year added to the user's "3 May"
        yield date._replace(year=_UNDATED)


def _is_a_claim(text: Passage, figure: Reading) -> bool:
    """Not "two options", "first of all", "Option 2:" or "B2B"."""
    words, value = text.words[figure.first : figure.stop], figure.senses[0]
    digits = sum(len(word) for word in words if word.isdecimal())
    if isinstance(value, Quantity) and value.unit in ("", "rank"):
        label = figure.first and text.written(figure.first - 1).istitle()
        if label and digits == 1 and ":" in text.gaps[figure.stop]:
            return False
        if digits == 1 and text.word(figure.first - 1) in ("step", "etape"):
            return False
        return digits > 0 or (not value.unit and value.amount > 10)
    return digits > 1 or not isinstance(value, Code)


@lru_cache(maxsize=4)
def _known_in_sources(knowledge: Knowledge) -> Callable[[str], frozenset[Meaning]]:
    """Each source is read once, however many there are."""
    return cache(lambda source: _known_in(Passage(knowledge.text(source))))


def _known_in_data(data: Json) -> Iterator[Meaning]:
    for _, leaf in leaves(data, keys=True):
        if isinstance(leaf, str):
            yield from _known_from_field(leaf)
        elif type(leaf) in (int, float) and abs(leaf) < 10**30 and isfinite(leaf):
            yield from _known_from_number(abs(Decimal(str(leaf))))


@lru_cache(maxsize=4096)
def _known_from_field(text: str) -> frozenset[Meaning]:
    return _known_in(Passage(text))


def _known_in(text: Passage) -> frozenset[Meaning]:
    found: set[Meaning] = set()
    for whole in text.readings.values():
        for figure in (whole, *whole.ends):
            found.update(figure.senses, figure.implied)
            dates = (each for each in figure.senses if isinstance(each, Date) and not each.year)
            found.update(each._replace(year=_UNDATED) for each in dates)
            # "I paid 49.90" backs a price; "8 chairs" does not back "8%".
            if figure.bare is not None and not text.joined(whole.stop).isalpha():
                found.add(Quantity(abs(figure.bare), _ANY_UNIT))
    return frozenset(found)


def _known_from_number(amount: Decimal) -> set[Meaning]:
    """APIs give prices in cents, and shares as fractions."""
    found: set[Meaning] = {Quantity(amount, _ANY_UNIT), Code(str(amount))}
    if 0 < amount < 1:
        found.add(Quantity(amount * 100, "%"))
    if amount >= 100:
        found.update(Quantity(amount / 100, currency) for currency in CURRENCIES)
    return found


def grade_evidence(checks: Evidence, turns: range, given: Given, explain: Explain) -> Grade | None:
    """Of some turns of the conversation. Earlier ones may only back their figures."""
    if not checks.sources and not checks.grounded:
        return None
    cited = [each for turn in turns for each in given.citations[turn]]
    real = [each for each in cited if each.sources]
    unknown = [each for each in cited if not each.sources]
    grades = []
    if invented := [c.written for c in unknown if given.is_invented(c, turns[-1])]:
        names = explain.names(invented)
        grades.append(explain.failed("evidence.invented", sources=names, n=len(set(invented))))
    if checks.sources is True and not invented:
        grades.append(_cites(real, explain) if real else explain.failed("evidence.none"))
    elif checks.sources and checks.sources is not True and (real or not invented):
        grades += _expected_sources(checks.sources, real, given, explain)
    if checks.grounded:
        grades.append(_grounded(turns, given, explain))
    return explain.merge(grades)


def _cites(cited: list[Citation], explain: Explain) -> Grade:
    return explain.passed("evidence.cites", sources=explain.names(each.name for each in cited))


def _expected_sources(
    wanted: Iterable[Sequence[str]], cited: list[Citation], given: Given, explain: Explain
) -> Iterator[Grade]:
    covers = source_index(given.context).covers
    for choices in wanted:
        # An ambiguous name does only if all that it may stand for would.
        if any(all(any(covers(c, s) for c in choices) for s in each.sources) for each in cited):
            yield _cites(cited, explain)
            continue
        names = {each.name: each for each in cited}
        key = "other" if cited else "none_of"
        if len(names) == 1 and any(c.partition("#")[0] in names for c in choices):
            key = "whole_file"
        expected = explain.names(choices, "or")
        yield explain.failed(f"evidence.{key}", expected=expected, got=explain.names(names))


def _grounded(turns: range, given: Given, explain: Explain) -> Grade:
    if all(is_blank(given.trace.turns[turn].reply.text) for turn in turns):
        return explain.failed("accuracy.empty")
    missing = [figure for turn in turns for figure in given.ungrounded(turn, turns[-1])]
    if not missing:
        return explain.passed("evidence.grounded")
    figures = explain.quotes(missing)
    return explain.failed("evidence.ungrounded", figures=figures, n=len(set(missing)))
