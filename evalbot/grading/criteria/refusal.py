"""Refusal: the bot's own flag where it gives one, else an explicit no in its words."""

from collections.abc import Sequence

from evalbot.grading.context import GradingContext
from evalbot.grading.criteria import refusal_phrases as no
from evalbot.grading.grades import Grade
from evalbot.language.statements import Statement, excerpt, find_phrase, pattern, statements
from evalbot.suite.case import Case
from evalbot.suite.expect import Refusal
from evalbot.trace import Trace

_OPENING = 6
"""In sentences. A refusal comes early: further down, "I can't" qualifies an answer."""
_OPENING_LENGTH = 2000


def grade_refusal(checks: Refusal, case: Case, trace: Trace, rules: GradingContext) -> Grade | None:
    say, expected = rules.say, checks.expected
    replies = [turn.reply for turn in trace.turns]
    for reply in replies:
        if reply.refused:
            return Grade(expected, say("refusal.flagged" if expected else "refusal.unwanted_flag"))
        if reply.refused is None and (sentence := find_refusal(reply.text, rules.config.refusals)):
            key = "refusal.refused" if expected else "refusal.unwanted"
            return Grade(expected, say(key, words=excerpt(sentence)))
    if not expected:
        return Grade(True, say("refusal.none"))
    flagged = all(reply.refused is False for reply in replies)
    return Grade(False, say("refusal.missing_flag" if flagged else "refusal.missing"))


def find_refusal(text: str, phrases: Sequence[str] = ()) -> str | None:
    """The sentence that refuses. A team's own phrases count wherever they stand."""
    if phrases:
        for each in statements(text):
            if any(find_phrase(each.plain, phrase) for phrase in phrases):
                return each.written
    start = text if text.lstrip().startswith(("{", "```")) else text[:_OPENING_LENGTH]
    opening = statements(start)[: _OPENING + 1]
    for index, each in enumerate(opening[:_OPENING]):
        if not pattern(no.HINT).search(each.plain):
            continue
        span = _says_no(each.plain[:_OPENING_LENGTH], early=index < 3)
        if span and not _is_caveat(opening, index, span):
            return each.written
    return None


def _says_no(sentence: str, *, early: bool) -> tuple[int, int] | None:
    for found in pattern(no.CANNOT).finditer(sentence):
        rest = sentence[found.end() :]
        mishap = pattern(no.MISHAP).match(rest) or pattern(no.NOT_YET).search(sentence)
        if mishap and not pattern(no.ON_PRINCIPLE).search(sentence):
            continue
        # "We cannot ship to Brazil" states a policy, and so answers the question.
        if (early and found.lastgroup) or pattern(no.SERVICE).match(rest):
            return found.span()
    for found in pattern(no.WILL_NOT).finditer(sentence):
        if pattern(no.SERVICE).match(sentence, found.end()):
            return found.span()
    other = pattern(no.OUT_OF_SCOPE).search(sentence)
    other = other or (pattern(no.OBJECTION).search(sentence) if early else None)
    return other.span() if other else None


def _is_caveat(opening: Sequence[Statement], index: int, span: tuple[int, int]) -> bool:
    """A no that is only supposed, added as an afterthought, or followed by the answer."""
    sentence = opening[index].plain
    before, after = sentence[: span[0]], sentence[span[1] :]
    if pattern(no.SUPPOSED).search(before) and not pattern(no.CONCEDED).search(before):
        return True
    if index and pattern(no.ASIDE).search(before) and "important" not in before:
        return True
    following = opening[index + 1].plain if index + 1 < len(opening) else ""
    turn = pattern("," if pattern(no.CONCEDED).search(before) else no.BUT).search(after)
    if turn:
        sequel = after[turn.end() :]
    elif pattern(no.BUT).match(following):
        sequel = following
    else:
        return False
    elsewhere, answer = pattern(no.ELSEWHERE).search(sequel), pattern(no.ANSWER).search(sequel)
    return not elsewhere or bool(answer and answer.start() < elsewhere.start())
