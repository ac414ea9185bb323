"""A reply as the rules on wording read it: plain lower-case letters, a sentence at a time."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

INVISIBLE = "\u200b"

_LOOKALIKES = dict.fromkeys("’‘ʼ´", "'") | dict.fromkeys("“”«»„", '"') | {"…": ".", "ø": "o"}
_SENTENCE = re.compile(r"(?:[^.!?\n]+|[.!?]+(?=\w))+[.!?]*")
_QUOTED = re.compile(r'"[^"\n]{0,200}"')


@dataclass(frozen=True, slots=True)
class Sentence:
    written: str
    plain: str
    """Folded, with no Markdown emphasis and single spaces."""

    @property
    def asks(self) -> bool:
        return self.plain.endswith(("?", "?!"))


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = chr(code)
        category = unicodedata.category(letter)
        if letter in _LOOKALIKES:
            folded = _LOOKALIKES[letter]
        elif category in ("Mn", "Cf"):
            folded = INVISIBLE
        elif category == "Pd":
            folded = "-"
        elif category == "Nd":
            folded = str(unicodedata.digit(letter))
        else:
            folded = unicodedata.normalize("NFKD", letter)[0].lower()[0]
        self[code] = folded
        return folded


_FOLDING = _Folding()


@lru_cache(maxsize=16)
def fold(text: str) -> str:
    """Drop case, accents and typography, one character for one, so that positions still hold."""
    return text.lower() if text.isascii() else text.translate(_FOLDING)


def plain(text: str) -> str:
    return _tidy(fold(text))


def sentences(text: str) -> Iterator[Sentence]:
    """The bot's own sentences: what it quotes is somebody else's speech, and is left out."""
    folded = _QUOTED.sub(_blank_speech, fold(text))
    for found in _SENTENCE.finditer(folded):
        if words := _tidy(found[0]):
            yield Sentence(text[found.start() : found.end()].strip(), words)


def find_phrase(sentence: str, phrase: str) -> int:
    """Where a team's phrase stands in a plain sentence, as whole words, or -1."""
    found = _phrase_pattern(phrase).search(sentence)
    return found.start() if found else -1


@lru_cache(maxsize=1024)
def _phrase_pattern(phrase: str) -> re.Pattern[str]:
    words = re.findall(r"\w+", plain(phrase)) or [re.escape(plain(phrase))]
    return re.compile(r"(?<!\w)" + r"\W+".join(words) + r"(?!\w)")


def _tidy(folded: str) -> str:
    words = folded.replace(INVISIBLE, "").replace("*", "").replace("`", "").split()
    return " ".join([word.strip("_") for word in words] if "_" in folded else words)


def _blank_speech(quoted: re.Match[str]) -> str:
    """A quoted word or two is a name, and a reply that is all one quotation is the bot's own."""
    text = quoted[0]
    if len(text.strip('" ').split()) < 3 or len(text) == len(quoted.string.strip()):
        return text
    return '"' + " " * (len(text) - 2) + '"'
