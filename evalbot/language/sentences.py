"""Cut English or French into sentences, as a reader would count them."""

import re
from collections.abc import Iterator

from evalbot.language.words import listed

# These lead into a name or an example, so they never end a sentence.
_LEADING = listed("words.leading")
# These go on when a figure or a code follows: "No. 12", "réf. A-1004".
_BEFORE_FIGURES = listed("words.before_figures")
_BLOCK = re.compile(r"\n[ \t]*(?:(?=\n)|(?:([-*+•]|\d{1,2}[.)])|#{1,6})[ \t])")
_STOP = re.compile(
    r"([.!?…](?<![.!?…]{2})[.!?…]*+)(?:[ \xa0\u202f]?»|[\"'”’)\]*_]|\[\^?\w{1,9}\])*+\s++"
)


def sentences(text: str) -> list[str]:
    """A paragraph, a list item and a heading each end a sentence, with or without a full stop."""
    return [sentence for sentence, _ in placed_sentences(text)]


def placed_sentences(text: str) -> Iterator[tuple[str, bool]]:
    """Each sentence, and whether it stands in a list item."""
    parts = [None, *_BLOCK.split("\n" + text.replace("\r\n", "\n"))]
    for bullet, block in zip(parts[::2], parts[1::2], strict=True):
        for sentence in _split(block) if block else ():
            if any(map(str.isalnum, sentence)):
                yield sentence.strip(), bool(bullet)


def _split(block: str) -> list[str]:
    ends = [stop.end() for stop in _STOP.finditer(block) if _ends_sentence(block, stop)]
    return [block[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True)]


def _ends_sentence(block: str, stop: re.Match[str]) -> bool:
    following = block[stop.end() : stop.end() + 4]
    if stop[1] != ".":
        # “Why?” she asked; well... maybe
        trails_off = stop[1][-1] in ".…" or stop[0].rstrip() != stop[1]
        return not (trails_off and following[:1].islower())
    before = block[max(0, stop.start() - 24) : stop.start()].split()[-2:] or [""]
    word = before[-1].lstrip('([«"“*_')
    lower = word.lower()
    if len(word) == 1 and word.isupper():
        return _letter_ends_sentence(before, block[stop.end() : stop.end() + 12])
    if lower in _LEADING and word not in ("me", "m", "mm", "ms"):
        return False
    if lower in _BEFORE_FIGURES and any(map(str.isdigit, following)):
        return False
    abbreviated = lower in _BEFORE_FIGURES or lower in ("etc", "inc", "ltd") or "." in word
    return not (abbreviated and following[:1].islower())


def _letter_ends_sentence(before: list[str], following: str) -> bool:
    """It does in "size M. We ship today", but not in "M. Dupont" or "J. K. Rowling"."""
    labelled = before[0].lower() in ("size", "taille", "plan", "option", "zone", "class", "classe")
    opener = re.match(r"(?:The|It|We|You|Your|This|I|Le|La|Les|Il|Nous|Vous|Je) ", following)
    return labelled or bool(opener)
