"""Whether a reply cites the right sources, invents none, and takes its figures from somewhere."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from math import isfinite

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
from evalbot.trace import Exchange, Trace
from evalbot.values import Json

_ANY_UNIT = "any"
"""Of a number in a JSON field or a table cell, whose unit is written elsewhere."""
_UNDATED = 0
"""The year of a date that was given without one."""


class KnownFigures:
    """The figures that a bot was given."""

    def __init__(self) -> None:
        self._sets: list[frozenset[Meaning]] = []

    def add_text(self, text: str) -> None:
        self._sets.append(_known_from(text))

    def add_data(self, data: Json) -> None:
        found: set[Meaning] = set()
        for _, leaf in leaves(data, keys=True):
            if isinstance(leaf, str):
                found |= _known_from_field(leaf)
            elif type(leaf) in (int, float) and abs(leaf) < 10**30 and isfinite(leaf):
                found |= _known_from_number(abs(Decimal(str(leaf))))
        self._sets.append(frozenset(found))

    def missing_from(self, text: str) -> list[str]:
        """The figures of a text that are not known, as it wrote them."""
        passage = read(text)
        claims = (each for each in passage.readings.values() if _is_a_claim(passage, each))
        return [passage.written(each.first, each.stop) for each in claims if not self._has(each)]

    def _has(self, figure: Reading) -> bool:
        wanted = set(figure.senses)
        for value in (figure.senses[0], *figure.implied[:1]):
            if isinstance(value, Quantity) and value.unit in ("", "rank", *CURRENCIES):
                wanted.add(Quantity(abs(value.amount), _ANY_UNIT))
        date = figure.senses[0]
        if isinstance(date, Date) and date.year and date.day:  # a year added to the user's "3 May"
            wanted.add(date._replace(year=_UNDATED))
        if any(not wanted.isdisjoint(known) for known in self._sets):
            return True
        return bool(figure.ends) and all(map(self._has, figure.ends))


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


@lru_cache(maxsize=512)
def _known_from(text: str) -> frozenset[Meaning]:
    return _known_in(Passage(text))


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


def grade_evidence(
    checks: Evidence,
    case: Case,
    trace: Trace,
    earlier: tuple[Exchange, ...],
    context: GradingContext,
    explain: Explain,
) -> Grade | None:
    """`earlier` holds the turns before those of `trace`, which may only back its figures."""
    if not checks.sources and not checks.grounded:
        return None
    cited = [each for turn in trace.turns for each in citations(turn.reply, context)]
    real = [each for each in cited if each.sources]
    unknown = [each for each in cited if not each.sources]
    grades = []
    if invented := [c.written for c in unknown if _is_invented(c, earlier + trace.turns, context)]:
        names = explain.names(invented)
        grades.append(explain.failed("evidence.invented", sources=names, n=len(set(invented))))
    if checks.sources is True and not invented:
        grades.append(_cites(real, explain) if real else explain.failed("evidence.none"))
    elif checks.sources and checks.sources is not True and (real or not invented):
        grades += _expected_sources(checks.sources, real, context, explain)
    if checks.grounded:
        real += [each for turn in earlier for each in citations(turn.reply, context)]
        grades.append(_grounded(real, case, trace, earlier, context, explain))
    return explain.merge(grades)


def _is_invented(citation: Citation, turns: Sequence[Exchange], context: GradingContext) -> bool:
    """Naming a tool that was called is no invention, nor is passing on a link that was given."""
    calls = [call for turn in turns for call in turn.reply.calls or ()]
    if citation.declared:
        return citation.written.removeprefix("tool:") not in {call.tool for call in calls}
    given = [*(turn.user for turn in turns), *(str(call.result) for call in calls)]
    given += [*context.config.public, *context.knowledge.files.values()]
    return not any(citation.written in text for text in given)


def _cites(cited: list[Citation], explain: Explain) -> Grade:
    return explain.passed("evidence.cites", sources=explain.names(each.name for each in cited))


def _expected_sources(
    wanted: tuple[tuple[str, ...], ...],
    cited: list[Citation],
    context: GradingContext,
    explain: Explain,
) -> Iterator[Grade]:
    covers = source_index(context).covers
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


def _grounded(
    cited: list[Citation],
    case: Case,
    trace: Trace,
    earlier: tuple[Exchange, ...],
    context: GradingContext,
    explain: Explain,
) -> Grade:
    if is_blank(trace.text):
        return explain.failed("accuracy.empty")
    known = KnownFigures()
    for source in {source for each in cited for source in each.sources}:
        known.add_text(context.knowledge.text(source))
    known.add_data([case.context, context.config.public])
    missing = []
    # Turn by turn: a user who repeats an invented figure does not make it true.
    for index, turn in enumerate(earlier + trace.turns):
        known.add_data([turn.user, *([call.result, call.error] for call in turn.reply.calls or ())])
        if index >= len(earlier):
            missing += known.missing_from(turn.reply.text)
    if not missing:
        return explain.passed("evidence.grounded")
    figures = explain.quotes(missing)
    return explain.failed("evidence.ungrounded", figures=figures, n=len(set(missing)))
