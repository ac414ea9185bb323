"""Whether a reply cites the right sources, invents none, and takes its figures from somewhere."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from itertools import accumulate, chain
from math import inf, isfinite
from typing import TypeVar

from evalbot.grading.context import GradingContext
from evalbot.grading.criteria.citations import Citation, citations, is_named, links, source_index
from evalbot.grading.grades import Explain, Grade
from evalbot.jsondata import leaves
from evalbot.language.facts import is_blank
from evalbot.language.facts.passage import Passage, read
from evalbot.language.facts.quantities import CURRENCIES
from evalbot.language.facts.scope import PERIODS
from evalbot.language.facts.sums import MOST_OPERANDS, follows, is_a_difference
from evalbot.language.facts.values import Code, Date, Meaning, Quantity, Reading
from evalbot.language.words import listed
from evalbot.suite.case import Case
from evalbot.suite.expect import Evidence
from evalbot.suite.knowledge import Knowledge, Section, is_url
from evalbot.trace import Call, Exchange, Trace
from evalbot.values import Json

T = TypeVar("T")

_ANY_UNIT = "any"
"""Of a number in a JSON field or a table cell, whose unit is written elsewhere."""
_MOST_SUMS = 100
"""In one reply. Further amounts need a source, which keeps the cost linear."""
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

    def returned(self, turn: int) -> list[str]:
        """The sources that are real on the bot's word: by their passage, or for want of files."""
        reply, known = self.trace.turns[turn].reply, source_index(self.context)
        names = [name for each in reply.passages for name in (each.source, *each.names)]
        if self.context.config.knowledge_is_outside and not self.context.knowledge.files:
            declared = (name.strip() for name in reply.sources or ())
            names += [n for n in declared if n not in self._called and not n.startswith("tool:")]
        return [name.strip() for name in names if name and not known.is_gone(name)]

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
        return self._unbacked(turn, _is_a_claim, lambda each: self._sourced.get(each, inf) <= last)

    def unsourced_amounts(self, turn: int) -> list[str]:
        """The same for money alone, which all the knowledge and the starting state may back."""
        knowledge = self.context.knowledge
        return self._unbacked(
            turn,
            lambda _, figure: any(_money([figure])),
            lambda each: each in self._state or each in _known_anywhere(knowledge),
        )

    def _unbacked(
        self,
        turn: int,
        matters: Callable[[Passage, Reading], bool],
        sourced: Callable[[Meaning], bool],
    ) -> list[str]:
        def known(meaning: Meaning) -> bool:
            # Turn by turn: a user who repeats an invented figure does not make it true.
            return self._told.get(meaning, inf) <= turn or sourced(meaning)

        def backed(figure: Reading) -> bool:
            ends = figure.ends
            return any(map(known, _backings(figure))) or (bool(ends) and all(map(backed, ends)))

        reply = read(self.trace.turns[turn].reply.text)
        missing = [f for f in reply.readings.values() if matters(reply, f) and not backed(f)]
        if any(_money(missing)):
            missing = list(self._not_computed(turn, missing, backed))
        return [reply.written(each.first, each.stop) for each in missing]

    def _not_computed(
        self, turn: int, missing: list[Reading], backed: Callable[[Reading], bool]
    ) -> Iterator[Reading]:
        """Only numbers at hand combine: those just said, of a short result, of one section."""
        recent = self.trace.turns[max(0, turn - 2) : turn + 1][::-1]
        said = [read(text) for each in recent for text in (each.reply.text, each.user)]
        shown = [f for text in said for f in text.readings.values() if backed(f)]
        shown += filter(backed, self._closest_section(turn, said[0].distinct | said[1].distinct))
        results = [call.result for each in recent for call in each.reply.calls or ()]
        fields = [n for each in (*results, self.case.context) for n in _few_numbers(each)]
        operands = [*_money(shown), *fields]
        counts = [*_counts(said[:2]), *(n for n in fields if 1 < n <= 12 and not n % 1)]
        values = (figure.senses[0] for figure in shown)
        percents = [v.amount for v in values if isinstance(v, Quantity) and v.unit == "%"]
        told = (each for each, first in self._told.items() if first <= turn)
        numbers = {v.amount for v in told if isinstance(v, Quantity) and v.unit == _ANY_UNIT}
        computed: list[Decimal] = []
        for tried, figure in enumerate(missing):
            amounts, at_hand = list(_money([figure])), computed + operands[:MOST_OPERANDS]
            if (
                amounts
                and tried < _MOST_SUMS
                and all(
                    each in computed
                    or is_a_difference(each, numbers)
                    or follows(each, operands[:MOST_OPERANDS], counts, percents)
                    or (computed and follows(each, at_hand, counts, percents))
                    for each in amounts
                )
            ):
                computed = [*amounts, *computed][:3]
            else:
                yield figure

    def _closest_section(self, turn: int, words: set[str]) -> Iterable[Reading]:
        """The figures of the priced section, cited if any is, that has most of these words."""
        knowledge = self.context.knowledge
        cited = (source for each in self.citations[turn] for source in each.sources)
        sections = [section for source in cited for section in knowledge.under(source)]
        priced = _priced(knowledge)
        passages = (read(each.text) for each in self.trace.turns[turn].reply.passages)
        near = [text for text in passages if any(_money(text.readings.values()))]
        texts = near + [priced[each] for each in sections if each in priced] or priced.values()
        words = {word for word in words if len(word) > 3}
        closest = max(texts, key=lambda text: len(text.distinct & words), default=None)
        return closest.readings.values() if closest and closest.distinct & words else ()

    @cached_property
    def _state(self) -> frozenset[Meaning]:
        return frozenset(_known_in_data([self.case.state, self.trace.state_before]))

    @cached_property
    def _calls(self) -> list[tuple[Call, ...]]:
        return [turn.reply.calls or () for turn in self.trace.turns]

    @cached_property
    def _called(self) -> dict[str, int]:
        return _first_turns([[call.tool for call in calls] for calls in self._calls])

    @cached_property
    def _heard(self) -> tuple[str, list[int]]:
        """The user's words, the tools' results and the passages, and where each turn ends."""
        texts = [
            "\n".join([turn.user, *(str(call.result) for call in calls), *_retrieved(turn), ""])
            for turn, calls in zip(self.trace.turns, self._calls, strict=True)
        ]
        return "".join(texts), list(accumulate(map(len, texts)))

    @cached_property
    def _told(self) -> dict[Meaning, int]:
        data: list[list[Json]] = [
            [turn.user, *([call.result, call.error] for call in calls)]
            for turn, calls in zip(self.trace.turns, self._calls, strict=True)
        ]
        for told, turn in zip(data, self.trace.turns, strict=True):
            told += [each.text for each in turn.reply.passages]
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


def _retrieved(turn: Exchange) -> list[str]:
    return [text for each in turn.reply.passages for text in (each.source, *each.names, each.text)]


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


@lru_cache(maxsize=4)
def _known_anywhere(knowledge: Knowledge) -> frozenset[Meaning]:
    return frozenset(chain.from_iterable(map(_known_in_sources(knowledge), knowledge.files)))


@lru_cache(maxsize=4)
def _priced(knowledge: Knowledge) -> dict[Section, Passage]:
    texts = ((section, Passage(section.text)) for section in knowledge.all_sections())
    return {section: text for section, text in texts if any(_money(text.readings.values()))}


def _money(figures: Iterable[Reading]) -> Iterator[Decimal]:
    """Not "50 pounds", which may be a weight."""
    for figure in (end for whole in figures for end in whole.ends or (whole,)):
        values = [v for v in figure.senses if isinstance(v, Quantity) and v.unit in CURRENCIES]
        if len(values) == len(figure.senses):
            yield abs(values[0].amount)


def _counts(texts: list[Passage]) -> Iterator[Decimal]:
    """What a price may be multiplied by: "3 sessions", "6 months", but not "every 2 years"."""
    for text in texts:
        for figure in text.readings.values():
            value, written = figure.senses[0], (*figure.implied, *figure.senses)[0]
            if not isinstance(value, Quantity) or value.unit in ("rank", "%", "clock", *CURRENCIES):
                continue
            rate = text.word(figure.first - 1) in listed("facts.every")
            if isinstance(written, Quantity) and 1 < written.amount < 1000 and not rate:
                yield value.amount if value.unit == "month" else written.amount
    if {"month", "year"} <= {PERIODS.get(word) for text in texts for word in text.distinct}:
        yield Decimal(12)


def _few_numbers(data: Json) -> list[Decimal]:
    """The numbers of a short record. A long one backs sums only of what the reply shows."""
    found: list[Decimal] = []
    for _, leaf in leaves(data):
        if isinstance(leaf, str):
            text = read(leaf)
            alone = [f.bare for f in text.readings.values() if f.stop - f.first == len(text.words)]
            found += [*_money(text.readings.values()), *filter(None, alone)]
        elif type(leaf) in (int, float) and abs(leaf) < 10**15:
            found.append(abs(Decimal(str(leaf))))
    return found if len(found) <= MOST_OPERANDS else []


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
    wanted = () if isinstance(checks.sources, bool) else checks.sources
    outside = _outside(turns, [url for each in wanted for url in each if is_url(url)], given)
    real = [each for each in cited if each.sources]
    real += [Citation(name, (name,)) for name in outside if all(c.written != name for c in real)]
    unknown = [each for each in cited if not each.sources and each.written not in outside]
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


def _outside(turns: range, urls: list[str], given: Given) -> list[str]:
    """What the bot returned that needs no knowledge file. The case vouches for its own URLs."""
    found = [name for turn in turns for name in given.returned(turn)]
    for reply in (given.trace.turns[turn].reply for turn in turns if urls):
        named = [*map(str.strip, reply.sources or ()), *links(reply.text)]
        found += [name for name in named if any(is_named(url, name) for url in urls)]
    return list(dict.fromkeys(found))


def _cites(cited: list[Citation], explain: Explain) -> Grade:
    return explain.passed("evidence.cites", sources=explain.names(each.name for each in cited))


def _expected_sources(
    wanted: Iterable[Sequence[str]], cited: list[Citation], given: Given, explain: Explain
) -> Iterator[Grade]:
    known = source_index(given.context)

    def covers(choice: str, source: str) -> bool:
        if is_url(choice) or not known.knowledge.files:
            behind = known.by_url(choice) or ()
            return is_named(choice, source) or any(known.covers(each, source) for each in behind)
        return known.covers(choice, source)

    for choices in wanted:
        # An ambiguous name does only if all that it may stand for would.
        if any(
            all(any(covers(c, s) for c in choices) for s in each.sources)
            or any(is_url(c) and is_named(c, each.written) for c in choices)
            for each in cited
        ):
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
