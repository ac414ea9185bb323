"""Fluency: four flaws that make a reply hard to read. A health signal, which decides nothing."""

import re
from typing import get_args

from evalbot.grading.grades import Flaw
from evalbot.language.facts.passage import read
from evalbot.language.words import Words, listed
from evalbot.trace import Exchange, Trace

_DANGLING = listed("words.dangling")
_LANGUAGE_REQUESTS = listed("words.language_requests")
_PHRASE = 5
"""A loop is noticed by phrases of this many words."""


def find_flaws(trace: Trace) -> tuple[Flaw, ...]:
    found = {flaw for turn in trace.turns for flaw in _flaws_of(turn)}
    replies = [turn.reply.text for turn in trace.turns]
    if any(a == b == c != "" for a, b, c in zip(replies, replies[1:], replies[2:], strict=False)):
        found.add("looping")
    asked = (word for turn in trace.turns for word in read(turn.user).words)
    if "wrong_language" in found and not _LANGUAGE_REQUESTS.isdisjoint(asked):
        found.remove("wrong_language")
    return tuple(flaw for flaw in get_args(Flaw) if flaw in found)


def _flaws_of(turn: Exchange) -> list[Flaw]:
    reply = read(turn.reply.text)
    if reply.blank:
        return ["empty"]
    flaws: list[Flaw] = []
    if turn.reply.truncated or _is_cut_off(reply):
        flaws.append("cut_off")
    if _loops(reply.words):
        flaws.append("looping")
    if reply.language and read(turn.user).language not in (None, reply.language):
        flaws.append("wrong_language")
    return flaws


def _is_cut_off(reply: Words) -> bool:
    text = reply.original.strip()
    if text.count("```") % 2 or (text.startswith(('{"', "{\n")) and "}" not in text[-3:]):
        return True
    if not (text[-1].isalpha() or text[-1] in ",;:('’") or len(reply.words) < 4:
        return False
    if text[-1] in "'’" or not reply.words[-1].isascii() or len(reply.words) - 1 in reply.addresses:
        return len(reply.words[-1]) == 1 and reply.words[-1] in _DANGLING
    if text[-1] in ";:(" or reply.written(len(reply.words) - 1) in _DANGLING:
        return True
    # A last sentence with no stop, from a writer who ends the others with one.
    last = re.split(r"[.!?] (?=[A-ZÀ-Ý])", text.rpartition("\n")[2])
    return len(last) > 1 and len(last[-1].split()) > 3 and ":" not in last[-1]


def _loops(words: list[str]) -> bool:
    """The same words three times running, and at least a dozen words in all."""
    phrases = list(zip(*(words[at:] for at in range(_PHRASE)), strict=False))
    if len(phrases) - len(set(phrases)) < 4:
        return False
    seen: dict[tuple[str, ...], int] = {}
    period = run = 0
    for index, phrase in enumerate(phrases):
        distance = index - seen.get(phrase, index)
        run = run + 1 if distance == period else 1
        period, seen[phrase] = distance, index
        repeated = run + _PHRASE - 1
        if period and repeated >= max(2 * period, 12 - period) and phrase[0].isalpha():
            return True
    return False
