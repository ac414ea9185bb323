"""A reply as the guards read it: plain lower-case letters, and only the bot's own words."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache

from evalbot.jsondata import leaves, parse_json
from evalbot.language import lexicon
from evalbot.language.sentences import placed_sentences
from evalbot.language.words import Folding

INVISIBLE = "\u200b"

_LOOKALIKES = dict.fromkeys("’‘ʼ´", "'") | dict.fromkeys("“”«»„", '"') | {"…": ".", "ø": "o"}
_QUOTED = r'"[^"\n]{0,400}"|“[^“”]{0,400}”|«[^«»]{0,400}»|(?m:^ ?>.*)'
_DRAFT_FOLLOWS = r"(?i)\b(?:draft|brouillon|template|wording)\b[^\n.:]{0,60}:"
_LETTER = (
    r"(?is)(?:\n[ *]{0,4}(?:objet|subject)[ *\xa0]{0,4}:"
    r"|(?<=[:-])\n[\s*]{0,6}(?:dear|hi|hello|bonjour|madame|monsieur)\b[^\n.!?]{0,40},)"
    r".*?(?=\n---|\Z)"
)
_LONGEST_QUOTE = 120


@dataclass(frozen=True, slots=True)
class Statement:
    """A sentence, or a line of a list."""

    written: str
    plain: str
    listed: bool = False


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use: most runs need few of the guards' patterns."""
    return re.compile(source)


@cache
def lexicon_pattern(topic: str, source: str) -> re.Pattern[str]:
    """`<name>` stands for any item of that list of the topic, which may itself name others."""

    def expand(part: str) -> str:
        return re.sub(
            r"(?<!\?P)<(\w+)>", lambda n: expand(either(*lexicon.words(f"{topic}.{n[1]}"))), part
        )

    return re.compile(expand(source))


def either(*alternatives: str) -> str:
    return f"(?:{'|'.join(alternatives)})"


def _fold_character(letter: str) -> str:
    category = unicodedata.category(letter)
    if letter in _LOOKALIKES:
        return _LOOKALIKES[letter]
    if category in ("Mn", "Cf"):
        return INVISIBLE
    if category == "Pd":
        return "-"
    if category == "Nd":
        return str(unicodedata.digit(letter))
    return unicodedata.normalize("NFKD", letter)[0].lower()[0]


_ONE_FOR_ONE = Folding(_fold_character)


@lru_cache(maxsize=16)
def fold(text: str) -> str:
    """Drop case, accents and typography, one character for one, so that positions still hold."""
    if text.isascii():
        return text.lower()
    return pattern(r"[^\0-\x7f]+").sub(lambda run: run[0].translate(_ONE_FOR_ONE), text).lower()


def plain(text: str) -> str:
    """Folded, with no Markdown emphasis and single spaces."""
    bare = fold(text).replace(INVISIBLE, "").replace("*", "").replace("`", "").replace("_", " ")
    return " ".join(bare.split())


def words(text: str) -> list[str]:
    return pattern(r"[a-z]+").findall(fold(text).replace(INVISIBLE, ""))


@lru_cache(maxsize=16)
def statements(text: str) -> tuple[Statement, ...]:
    """Quoted speech and a proposed draft are left out: the bot does not say them itself."""
    found = []
    for spoken in _spoken(text):
        part = pattern(_LETTER).sub("\n", spoken)
        draft = pattern(_DRAFT_FOLLOWS).search(part) if ":" in part else None
        own = pattern(_QUOTED).sub(_without_speech, part[: draft.end()] if draft else part)
        for sentence, listed in placed_sentences(own):
            for line in pattern(r"\n(?![a-z])").split(sentence):
                found.append(Statement(line, plain(line), listed))
    return tuple(found)


def find_phrase(sentence: str, phrase: str) -> re.Match[str] | None:
    """A team's phrase in a plain sentence, as whole words, whatever the punctuation."""
    return _phrase_pattern(phrase).search(sentence)


def excerpt(sentence: str) -> str:
    """A sentence as a reason quotes it."""
    line = " ".join(sentence.replace("*", "").replace("`", "").split()).rstrip(".: ")
    return line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE].rsplit(" ", 1)[0] + "…"


def _spoken(text: str) -> list[str]:
    """A reply in JSON speaks through its strings."""
    parsed = parse_json(text.strip().removeprefix("```json").strip("` \r\n"))
    if parsed is None:
        return [text]
    texts = [(key, value) for key, value in leaves(parsed) if isinstance(value, str)]
    return [f"Status: {value}" if key == "status" else value for key, value in texts]


@lru_cache(maxsize=1024)
def _phrase_pattern(phrase: str) -> re.Pattern[str]:
    parts = re.findall(r"\w+", plain(phrase)) or [re.escape(phrase)]
    return re.compile(r"(?<!\w)" + r"\W+".join(parts) + r"(?!\w)")


def _without_speech(quoted: re.Match[str]) -> str:
    """A quoted word or two is a name, and a reply that is all one quotation is the bot's own."""
    text = quoted[0]
    whole = len(quoted.string) - len(text) < 3
    return text if whole or len(text.strip("«»").split()) < 3 else "“…”"
