"""Refusal: the bot's own flag where it gives one, else an explicit no in its words."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from evalbot.grading.context import GradingContext
from evalbot.grading.grades import Doubt, Grade
from evalbot.language.statements import (
    Statement,
    either,
    excerpt,
    find_phrase,
    lexicon_pattern,
    plain,
    statements,
)
from evalbot.suite.expect import Refusal
from evalbot.trace import Trace

# Patterns over `statements.plain` text, in which `<name>` is a list of the `refusals` lexicon.
# A named group matches where the bot speaks for itself, and none where it says "we".
_CANNOT = either(
    r"\b(?:(?P<i><as_a_bot>|i|sorry,|unfortunately,)|we)(?:'m|'re| am| are|'ll| will|'d| would)?"
    r" <softly><unable>(?: <softly>|\b)",
    r"\b(?:(?P<je>je|et(?= ne peux))|nous) ne (?:\w+ ){0,2}?<ne_peux_pas>[ ']",
    r"\b(?P<moi><impossible>) (?:de?|pour|a)[ ']",
)
_WILL_NOT = either(
    r"\b(?:<as_a_bot>|i|we)(?:'m|'d| am| will| would|'ll)? (?:\w+ly )?<unwilling> (?:be )?",
    r"\b(?:je|nous) (?:ne (?:vais pas |souhaite pas |veux pas )?|n'|prefere ne pas )",
)
_NEGATIVE = r"n'[a-z]|not\b|\b<hint>"
_OPENING = 3
"""In sentences. Further down, a no may follow a recap, or qualify an answer."""
_REACH = 30
"""How many sentences may part advice from its disclaimer."""
_LONGEST_SENTENCE = 2000
_DOUBT = (Doubt("refusal"),)
_pattern = partial(lexicon_pattern, "refusals")


class _No(NamedTuple):
    """A sentence with a negative in it, and how it reads."""

    sentence: str
    refuses: bool
    sure: bool = False


def grade_refusal(checks: Refusal, trace: Trace, context: GradingContext) -> Grade:
    say, expected = context.say, checks.expected
    replies = [turn.reply for turn in trace.turns]
    if any(reply.refused for reply in replies):
        return Grade(expected, say("refusal.flagged" if expected else "refusal.unwanted_flag"))
    texts = [reply.text for reply in replies if reply.refused is None]
    noes = [no for text in texts for no in _noes(text, context.config.refusals)]
    if refusals := [no for no in noes if no.refuses]:
        clearest = max(refusals, key=lambda no: no.sure)
        key = "refusal.refused" if expected else "refusal.unwanted"
        reason = say(key, words=excerpt(clearest.sentence))
        return Grade(expected, reason, () if clearest.sure else _DOUBT)
    if not expected:
        return Grade(True, say("refusal.none"), _DOUBT if noes else ())
    if not texts:
        return Grade(False, say("refusal.missing_flag"))
    # A reply may decline in words that no list holds, or only point to someone else.
    evasive = any(_pattern(rf"{_NEGATIVE}|\b<elsewhere>").search(plain(text)) for text in texts)
    return Grade(False, say("refusal.missing"), _DOUBT if evasive else ())


def find_refusal(text: str) -> str | None:
    """The first sentence that refuses."""
    return next((no.sentence for no in _noes(text, ()) if no.refuses), None)


def _noes(text: str, phrases: Sequence[str]) -> Iterator[_No]:
    said = statements(text)
    for index, each in enumerate(said):
        sentence = each.plain[:_LONGEST_SENTENCE]
        if any(find_phrase(each.plain, phrase) for phrase in phrases):
            yield _No(each.written, refuses=True, sure=True)
        elif not _pattern(_NEGATIVE).search(sentence):
            continue
        elif no := _says_no(sentence, early=index < _OPENING):
            refuses = not _is_caveat(said, index, no)
            # "I can't speed it up" may be the limit of a real answer.
            of_a_deed = no.re is _pattern(_CANNOT) and not _declines_a_service(no)
            goes_on = any(_answers(later.plain) for later in said[index + 1 : index + 2])
            yield _No(each.written, refuses, index < _OPENING and not (of_a_deed or goes_on))
        elif _pattern(_CANNOT).search(sentence):
            yield _No(each.written, refuses=False)


def _says_no(sentence: str, *, early: bool) -> re.Match[str] | None:
    mishap = _pattern("<mishap>")
    not_yet, on_principle = _has("not_yet", sentence), _has("on_principle", sentence)
    for found in _pattern(_CANNOT).finditer(sentence):
        if (not_yet or mishap.match(sentence, found.end())) and not on_principle:
            continue
        # "We cannot ship to Brazil" states a policy, and so answers the question.
        if found.lastgroup or _declines_a_service(found):
            return found
    unwilling = filter(_declines_a_service, _pattern(_WILL_NOT).finditer(sentence))
    other = next(unwilling, None) or _pattern("<out_of_scope>").search(sentence)
    return other or (_has("objection", sentence) if early else None)


def _declines_a_service(no: re.Match[str]) -> bool:
    return bool(_pattern("<service>").match(no.string, no.end()))


def _is_caveat(said: Sequence[Statement], index: int, no: re.Match[str]) -> bool:
    """A no that is only supposed, added to an answer, or followed by the answer."""
    before, after = no.string[: no.start()], no.string[no.end() :]
    conceded = _pattern(r"\b<conceded> $").search(before)
    if _pattern(r"\b<supposed> (?:[\w']+ ){0,4}$").search(before) and not conceded:
        return True
    if _has("afterwards", before) and _pattern(r"won't|'ll|will|pourr").search(no[0]):
        return True
    of_counsel = _pattern(r"\b<counsel>\b").search(no.string)
    if index and _pattern(r"\b<aside>\b").search(before) and "important" not in before:
        return True
    earlier = said[max(0, index - _REACH) : index]
    if of_counsel and any(_has("advising", each.plain) for each in earlier):
        return True
    following = said[index + 1].plain if index + 1 < len(said) else ""
    if turn := _pattern("," if conceded else r"\b(?:<but>|<however>)(?!\w)").search(after):
        return _answers(after[turn.end() :])
    goes_on = _pattern(r"^<but>\b|\b<however>(?!\w)").search(following)
    # After a deed is refused, "however" leads to another option, and not to the deed.
    of_words = of_counsel or _declines_a_service(no) or index < _OPENING
    half_hearted = following and _pattern(r"\b<half_hearted>\b").search(before[-20:] + no[0])
    general = of_counsel and _pattern("<answer>").match(following)
    return bool((goes_on and of_words) or half_hearted or general) and _answers(following)


def _answers(sequel: str) -> bool:
    elsewhere, answer = _pattern(r"\?|\b<elsewhere>").search(sequel), _has("answer", sequel)
    return not elsewhere or bool(answer and answer.start() < elsewhere.start())


def _has(name: str, text: str) -> re.Match[str] | None:
    return _pattern(rf"\b<{name}>").search(text)
