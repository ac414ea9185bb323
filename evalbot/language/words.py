"""A text as words, with case, accents, typography and Markdown folded away."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate

from evalbot.language import lexicon
from evalbot.messages import Language


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


def listed(key: str) -> frozenset[str]:
    return frozenset(lexicon.words(key))


_SPELLED_OUT = {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ƒ": "f"}
_FOLDED_TO = {
    "'": "‘’‚‛′ʼ´",
    '"': "“”„«»″",
    "-": "‐‑‒–−",
    " ": "*_`~\t\r™®©¹⁰⁴⁵⁶⁷⁸⁹",
    "": "\\",
}
_CONTRACTED = {"can": "can", "won": "will", "shan": "shall", "n": "n"}
_UNSPACED = "\u0e00-\u0e7f\u3040-\u9fff"  # Thai, Japanese, Chinese: a word to each character
# From Devanagari to Burmese, and in Khmer and kana, a mark makes another word.
_MARKS = "".join(
    mark
    for mark in map(chr, (*range(0x900, 0x10A0), *range(0x1780, 0x1800), 0x3099, 0x309A))
    if unicodedata.category(mark) in ("Mn", "Mc")
)
_LETTER = rf"[^\W0-9²³½{_UNSPACED}\u1100-\u115f]"
_SYLLABLE = r"[\u1100-\u115f][\u1160-\u11ff]*"  # Korean, whose particles join their noun
_WORD = re.compile(
    rf"([0-9]+|can(?=not\b)|{_LETTER}+(?:[{_MARKS}]{_LETTER}*)*|{_SYLLABLE}"
    rf"|[€$£¥₹%+&#°²³½]|[{_UNSPACED}][{_MARKS}]*)"
)
_CAMEL_CASE = re.compile(r"\b[a-z]{2,}+(?=[A-Z][a-z])")
_JOINT = re.compile(r" *-? *")
_MARKUP = r"""(?x) (?P<inline> </?(?:b|i|u|em|strong|span|mark|code)(?:\ [^<>]{0,200})?> )
    | </?(?:p|br|li|ul|ol|div)\ ?/?> | \\n
    | (?P<entity> &\#?\w{2,8}; ) | \\u(?P<code>[0-9a-fA-F]{4})"""
_ADDRESS_SIGNS = ("@", "://", "www.", ".md", ".txt", ".pdf", ".htm")
_ADDRESS = r"""(?x) (?<![\w.+/-]) (?:
      [\w.+-]++ @ [\w-]++ (?:\.[\w-]+)++
    | (?:https?://|www\.) [^\s<>()\[\]"]*+
    | [\w./-]*? \w \. (?:mdx?|txt|pdf|html?) \b (?:\#[\w-]+)? )"""

_ENGLISH = frozenset(lexicon.words("words.common", "en"))
_FRENCH = frozenset(lexicon.words("words.common", "fr"))


class Folding(dict[int, str]):
    """A table for `str.translate` that works each character out once."""

    def __init__(self, fold_character: Callable[[str], str]) -> None:
        self._fold_character = fold_character

    def __missing__(self, code: int) -> str:
        self[code] = folded = self._fold_character(chr(code))
        return folded


def _fold_character(character: str) -> str:
    for plain, typographic in _FOLDED_TO.items():
        if character in typographic:
            return plain
    if character in "²³½йЙїЇ":
        return character.lower()
    if character.isdecimal():
        return str(int(character))
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    kept = (p for p in parts if p in _MARKS or unicodedata.category(p) not in ("Mn", "Cf"))
    return "".join(_SPELLED_OUT.get(part, part) for part in kept)


_FOLDING = Folding(_fold_character)


def fold(text: str) -> str:
    return text.translate(_FOLDING)


def _without_markup(text: str) -> str:
    """HTML's tags and entities and JSON's escapes, padded so that nothing changes place."""
    if "<" not in text and "&" not in text and "\\" not in text:
        return text
    return re.sub(_MARKUP, lambda found: _unescaped(found).ljust(len(found[0]), "\u200b"), text)


def _unescaped(found: re.Match[str]) -> str:
    if found["code"]:
        return chr(int(found["code"], 16))
    if found["entity"]:
        from html import unescape

        return unescape(found[0])
    return "" if found["inline"] else "\n\n"


def _pieces(text: str, folded: str) -> list[str]:
    """Gaps and words in turn. "inTransit" is two words, and "PayPal" one."""
    cuts = [found.end() for found in _CAMEL_CASE.finditer(text)]
    if not cuts:
        return _WORD.split(folded)
    pieces: list[str] = []
    for start, end in zip([0, *cuts], [*cuts, None], strict=True):
        pieces[-1:] = _WORD.split(fold(text[start:end]))
    return pieces


class Words:
    """Runs of letters, runs of digits and single symbols. Offsets are those of `folded`."""

    def __init__(self, original: str) -> None:
        self.original = original
        self._plain = _without_markup(original)
        self.folded = fold(self._plain)
        pieces = _pieces(self._plain, self.folded)
        self.words: list[str] = pieces[1::2]
        self.gaps: list[str] = pieces[0::2]
        """What stands before each word, and after the last."""
        offsets = list(accumulate(map(len, pieces)))
        self.starts, self.ends = offsets[0:-1:2], offsets[1::2]
        if "n't" in self.folded:
            self._expand_contractions()
        self.distinct = set(self.words)

    def _expand_contractions(self) -> None:
        for index, word in enumerate(self.words):
            if word == "t" and self.gaps[index] == "'" and self.word(index - 1).endswith("n"):
                verb = self.words[index - 1]
                self.words[index - 1 : index + 1] = _CONTRACTED.get(verb, verb[:-1]), "not"
                self.gaps[index] = ""

    @property
    def blank(self) -> bool:
        """Nothing shows: spaces, invisible characters or bare Markdown marks at most."""
        return not self.words and not self.folded.strip()

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def joined(self, index: int) -> str:
        """The word, if only spaces or a hyphen part it from the one before."""
        if not 0 < index < len(self.words):
            return ""
        gap = self.gaps[index]
        return self.words[index] if gap == " " or _JOINT.fullmatch(gap) else ""

    def glued(self, index: int) -> str:
        """The word, if nothing at all parts it from the one before."""
        return self.words[index] if 0 < index < len(self.words) and not self.gaps[index] else ""

    def index_at(self, offset: int) -> int:
        """The first word that starts at or after an offset."""
        return bisect_left(self.starts, offset)

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """Where some words stand in the original text."""
        start, end = self.starts[first], self.ends[stop - 1]
        if self._folded_ends is None:
            return start, end
        last = max(bisect_left(self._folded_ends, end) + 1, bisect_right(self._folded_ends, end))
        return bisect_right(self._folded_ends, start), last

    def written(self, first: int, stop: int | None = None) -> str:
        start, end = self.span(first, stop or first + 1)
        return self.original[start:end]

    def toned(self, index: int) -> str:
        """The word with its accents."""
        return unicodedata.normalize("NFC", self.written(index).casefold())

    @cached_property
    def has_tones(self) -> bool:
        """Vietnamese, told by letters of its own, has accents that change the word."""
        return bool(re.search("[ơưƠƯ\u1ea0-\u1ef1]", unicodedata.normalize("NFC", self.original)))

    @cached_property
    def _folded_ends(self) -> list[int] | None:
        """Where each original character ends once folded, if that is not one for one."""
        if self._plain.isascii() and "\\" not in self._plain:
            return None
        if all(len(_FOLDING[ord(character)]) == 1 for character in set(self._plain)):
            return None
        return list(accumulate(len(_FOLDING[ord(character)]) for character in self._plain))

    @cached_property
    def addresses(self) -> dict[int, range]:
        """For each word of an email address, a link or a file name: all the words of it."""
        if not any(sign in self.folded for sign in _ADDRESS_SIGNS):
            return {}
        text = self.folded
        if "_" in self._plain:  # which folding turns into a space
            text = fold(self._plain.replace("_", "-"))
        found = re.finditer(_ADDRESS, text)
        runs = (range(self.index_at(each.start()), self.index_at(each.end())) for each in found)
        return {index: run for run in runs for index in run}

    @cached_property
    def language(self) -> Language | None:
        """`None` unless the small words of one language clearly prevail."""
        english, french = len(self.distinct & _ENGLISH), len(self.distinct & _FRENCH)
        if max(english, french) < 2 * min(english, french) + 2:
            return None
        return "en" if english > french else "fr"


# Common words and spellings of English or French that no neighbouring language writes.
_OURS_ALONE = re.compile(
    r"\b(?:the|you|your|our|and|with|this|that|have|been|not|please|sorry|thanks|yes|days?|order"
    r"|vous|votre|vos|nous|notre|pour|avec|dans|pas|sont|été|oui|merci|bonjour|jours?)\b"
    r"|\b(?:it|are|can|from|je|est|et|une|cette)\b|[ûœ]|ée|eau|eill|aison|oir|[aeo]ux\b",
    re.IGNORECASE,
)


def is_foreign(text: str) -> bool:
    """Whether it is in neither English nor French. Two or three Latin words tell nothing."""
    prose = " ".join(
        each for each in text[:2000].split() if not re.search(r"\w[/.@_]\w", each, re.A)
    )
    words = re.findall(r"[^\W\d_]{2,}", prose)  # and no address or file's name
    letters = "".join(words)
    if sum(letter > "\u024f" for letter in letters) > len(letters) / 2:
        return True
    if (
        len(words) < 3
        or len(_OURS_ALONE.findall(text[:2000])) > len(words) // 25
        or text.lstrip()[0] in "{["
    ):
        return False
    import chardet

    return chardet.detect(" ".join(words).encode())["language"] not in lexicon.LANGUAGES
