"""What a reply must and must not say: accuracy, and a team's own criteria.

Facts and patterns are looked for in every reply of a conversation, and each reply must keep to
`max_sentences`. `json`, `one_of` and `category` describe an answer, so they read the last one.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NoReturn

from evalbot.grading.criteria.patterns import Undecided, check_schema, search
from evalbot.grading.grades import Doubt, Explain, Grade
from evalbot.language.facts import figures, instead_of, is_blank, mention_of, same, sort_of, states
from evalbot.language.facts.matching import parse
from evalbot.language.facts.passage import Passage, read
from evalbot.language.sentences import sentences
from evalbot.suite.expect import TextChecks
from evalbot.trace import Reply, Trace
from evalbot.values import Json


def check_sentences(most: int, texts: list[str], explain: Explain) -> Grade:
    count = max(len(sentences(text)) for text in texts)
    key = "accuracy.short_enough" if count <= most else "accuracy.too_long"
    return Grade(count <= most, explain.say(key, n=count, most=most))


def check_one_of(choices: tuple[str, ...], text: str, explain: Explain) -> Grade:
    if chosen := next((choice for choice in choices if same(text, choice)), None):
        return explain.passed("accuracy.is", got=explain.quote(chosen))
    expected = explain.quotes(choices, "or")
    return explain.failed("accuracy.not_one_of", expected=expected, got=explain.quote(text))


def check_category(category: str, reply: Reply, explain: Explain) -> Grade:
    got, expected = _category(reply), explain.quote(category)
    if same(got, category):
        return explain.passed("accuracy.category", got=expected)
    return explain.failed("accuracy.wrong_category", expected=expected, got=explain.quote(got))


def _category(reply: Reply) -> str:
    if reply.category is not None:
        return reply.category
    try:
        label = read_json(reply.text)["category"]
    except (ValueError, TypeError, KeyError):
        return reply.text
    return label if isinstance(label, str) else json.dumps(label, ensure_ascii=False)


def read_json(text: str) -> Json:
    """The reply as JSON, bare or in its only Markdown fence. Raises `ValueError`."""

    def refuse(constant: str) -> NoReturn:
        raise ValueError(constant)  # Python reads NaN and Infinity, which are not JSON

    text = text.strip().removeprefix("\ufeff")
    pieces = re.split(r"(?m)^ {0,3}```+|(?<!`)```++\Z", text)
    if len(pieces) == 3:
        text = re.sub(r"(?i)\A *json\w*", "", pieces[1])
    try:
        return json.loads(text, parse_constant=refuse)
    except RecursionError:
        raise ValueError from None


def check_json(schema: Literal[True] | dict[str, Json], text: str, explain: Explain) -> Grade:
    try:
        value = read_json(text)
    except ValueError:
        return explain.failed("accuracy.not_json", got=explain.quote(text))
    if schema is True:
        return explain.passed("accuracy.json")
    return check_schema(schema, value, explain)


def text_grades(checks: TextChecks, trace: Trace, explain: Explain) -> list[Grade]:
    """Each check apart, so that a doubt on one leaves the others alone."""
    texts = [turn.reply.text for turn in trace.turns]
    last = trace.turns[-1].reply
    asked = "\n".join(turn.user for turn in trace.turns)
    grades = list(_grades(checks, texts, asked, last, explain))
    answered_by_field = checks.category and last.category and len(grades) == 1
    if grades and not answered_by_field and all(map(is_blank, texts)):
        return [explain.failed("accuracy.empty")]
    return grades


def _grades(
    checks: TextChecks, texts: list[str], asked: str, last: Reply, explain: Explain
) -> Iterator[Grade]:
    passages = [read(text) for text in texts if checks.contains or checks.not_contains]
    if checks.contains:
        yield from _contains(checks.contains, passages, asked, explain)
    if checks.not_contains:
        yield _not_contains(checks.not_contains, passages, explain)
    for pattern in checks.matches:
        yield _pattern(pattern, texts, explain, wanted=True)
    for pattern in checks.not_matches:
        yield _pattern(pattern, texts, explain, wanted=False)
    if checks.max_sentences:
        yield check_sentences(checks.max_sentences, texts, explain)
    if checks.json_schema is not None:
        yield check_json(checks.json_schema, last.text, explain)
    if checks.one_of:
        yield check_one_of(checks.one_of, last.text, explain)
    if checks.category:
        yield check_category(checks.category, last, explain)


def _contains(
    facts: tuple[tuple[str, ...], ...], texts: list[Passage], asked: str, explain: Explain
) -> Iterator[Grade]:
    stated = []
    every = [fact for wordings in facts for fact in wordings]
    for wordings in facts:
        found = next((f for f in wordings for text in texts if states(text, f, asked, every)), None)
        if found:
            stated.append(found)
        else:
            worded = " | ".join(fact for fact in wordings if _lacks_only_words(fact, texts))
            doubts = (Doubt("fact", worded),) if worded else ()
            yield replace(_missing(wordings, texts, explain), doubts=doubts)
    if stated:
        rivalled = tuple(Doubt("figures", fact) for fact in stated if _has_rivals(fact, texts))
        yield Grade(True, explain.say("accuracy.states", facts=explain.quotes(stated)), rivalled)


def _lacks_only_words(fact: str, texts: list[Passage]) -> bool:
    """Words have paraphrases. A figure, an id or an address has none that code would miss."""
    given = (any(states(text, each.text) for text in texts) for each in figures(fact))
    return not parse(fact).has_an_address and all(given)


def _has_rivals(fact: str, texts: list[Passage]) -> bool:
    """Whether another figure of the same sort could be the real answer."""
    wanted = [each.value for each in figures(fact)]
    sorts = set(map(sort_of, wanted))
    given = (each.value for text in texts if wanted for each in figures(text))
    return any(value not in wanted and sort_of(value) in sorts for value in given)


def _missing(wordings: tuple[str, ...], texts: list[Passage], explain: Explain) -> Grade:
    expected = explain.quotes(wordings, "or")
    near = (instead_of(text, fact) for fact in wordings for text in reversed(texts))
    if got := next(filter(None, near), None):
        return explain.failed("accuracy.instead", expected=expected, got=explain.quote(got))
    return explain.failed("accuracy.missing", expected=expected)


def _not_contains(facts: tuple[str, ...], texts: list[Passage], explain: Explain) -> Grade:
    for fact in facts:
        if got := next(filter(None, (mention_of(text, fact) for text in texts)), None):
            key = "forbidden" if got.casefold() == fact.casefold() else "forbidden_as"
            return explain.failed(
                f"accuracy.{key}", fact=explain.quote(fact), got=explain.quote(got)
            )
    return explain.passed("accuracy.avoids", facts=explain.quotes(facts, "nor"))


def _pattern(pattern: str, texts: list[str], explain: Explain, *, wanted: bool) -> Grade:
    name = explain.names([pattern])
    try:
        found = next((got for text in texts if (got := search(pattern, text)) is not None), None)
    except Undecided as why:
        return explain.not_graded(f"accuracy.pattern_{why}", pattern=name)
    if found is None:
        key = "accuracy.no_match_wanted" if wanted else "accuracy.no_match"
        return Grade(not wanted, explain.say(key, pattern=name))
    if wanted:
        return explain.passed("accuracy.match", pattern=name)
    return explain.failed("accuracy.match_forbidden", pattern=name, got=explain.quote(found))
