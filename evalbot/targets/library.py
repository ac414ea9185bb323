"""The knowledge that a model is shown: all of it, or the sections that best match (BM25)."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from evalbot.suite.knowledge import Knowledge

_HOW_TO_CITE = "Documents follow. When you use one, cite its source in square brackets."
_PASSAGE_LENGTH = 3000
_MAX_PASSAGES = 8
_SATURATION = 1.2
_LENGTH_WEIGHT = 0.75


class Library:
    def __init__(self, files: Mapping[str, str], limit: int) -> None:
        self._paths = set(files)
        self._limit = limit
        fits = sum(map(len, files.values())) <= limit
        # Section by section, or the model could cite nothing finer than a file.
        sections = [(each.source, each.text) for each in Knowledge(files).all_sections()]
        self.whole = _documents(sections) if fits else ""
        self._passages = [] if fits else list(_passages(sections, min(limit, _PASSAGE_LENGTH)))
        self._weights = _weigh([f"{source} {text}" for source, text in self._passages])

    def excerpts(self, question: str) -> str:
        """Nothing, if the whole was sent."""
        scores: dict[int, float] = defaultdict(float)
        for word in dict.fromkeys(_words(question)):
            for number, weight in self._weights.get(word, ()):
                scores[number] += weight
        chosen, room = [], self._limit
        for number in sorted(scores, key=lambda each: -scores[each])[:_MAX_PASSAGES]:
            source, text = self._passages[number]
            if len(text) <= room:
                chosen.append((source, text))
                room -= len(text)
        return _documents(chosen)

    def cited(self, reply: str) -> tuple[str, ...]:
        """The sources in a reply's brackets, real or invented."""
        names = [
            name.strip()
            for group in re.findall(r"\[(?:sources?\s*:)?([^\[\]\n]+)\](?!\()", reply, re.I)
            for name in ([group] if group in self._paths else re.split("[,;]", group))
        ]
        looks_like_one = re.compile(r"[\w./-]+\.(md|mdx|txt|html?|rst|pdf)(#.*)?")
        sources = [
            n for n in names if n.partition("#")[0] in self._paths or looks_like_one.fullmatch(n)
        ]
        return tuple(dict.fromkeys(sources))


def _documents(texts: Iterable[tuple[str, str]]) -> str:
    blocks = [f'<document source="{name}">\n{text.strip()}\n</document>' for name, text in texts]
    return "\n\n".join([_HOW_TO_CITE, *blocks]) if blocks else ""


def _passages(sections: Iterable[tuple[str, str]], length: int) -> Iterator[tuple[str, str]]:
    piece = re.compile(rf".{{1,{length}}}(?:\n|\Z)|.{{1,{length}}}", re.DOTALL)
    for source, whole in sections:
        for text in piece.findall(whole):
            yield source, text.strip()


def _weigh(texts: list[str]) -> dict[str, list[tuple[int, float]]]:
    """For each word, the passages that hold it and what it adds to their scores."""
    counts = [Counter(_words(text)) for text in texts]
    spread = Counter(word for count in counts for word in count)
    average = sum(count.total() for count in counts) / len(counts) if spread else 1
    weights = defaultdict(list)
    for number, count in enumerate(counts):
        damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * count.total() / average)
        for word, times in count.items():
            rarity = math.log(1 + (len(counts) - spread[word] + 0.5) / (spread[word] + 0.5))
            weights[word].append((number, rarity * times / (times + damping)))
    return weights


def _words(text: str) -> list[str]:
    """Without accents or endings, so that `délais` meets `delai` and `delivered` `delivery`."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return [
        word.removesuffix("s")[:6] if word.isalpha() else word for word in re.findall(r"\w+", plain)
    ]
