"""Proposes what a reply must contain, from an answer that a person wrote."""

import re

from evalbot.grading.facts import mentions, states
from evalbot.suite.lint.sourcing import telling_figures
from evalbot.values import Json

MOST = 4
"""More would fail a right answer that is merely shorter."""

_ADDRESS = r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+|(?:https?://|www\.)[^\s<>()\"]*[\w/]"
_STRESSED = r"\*\*([^*\n]{2,40})\*\*|`([^`\n]{2,40})`|[“«\"]\s?([^“”«»\"\n]{2,40}?)\s?[”»\"]"
_NAME = r"(?<=[\w,] )[A-ZÀ-Ý][\w-]+(?: [A-ZÀ-Ý][\w-]+)*"  # capitals within a sentence
_WORD = r"[^\W\d_]{4,}"
# A paraphrase changes the verbs and keeps the nouns, which follow these words.
_NOUN = rf"\b(?:(?:the|an?|your|its|by|le|la|les|une?|du|son|sa|ses|votre|vos|par) |l['’])({_WORD})"
_LIST_MARK = r"(?m)^\s*\d+[.)] "
# Long, yet common to any answer.
_EMPTY_WORDS = re.compile(
    r"about|after|already|also|always|available|because|before|cannot|could|customers?|every|from"
    r"|have|hello|however|just|must|need|only|other|please|possible|should|simply|sorry|thanks?"
    r"|that|their|there|these|they|this|through|unfortunately|when|where|which|will|with|within"
    r"|never|unless|until|without|would|your|\w+ly|ainsi|après|aussi|avant|avec|avez|bien|bonjour|cependant|cette"
    r"|clients?|dans|depuis|devez|disponibles?|elle|être|jamais|lorsque|mais|merci|notre|nous"
    r"|sir|madame?|monsieur|we|you|the"
    r"|peut|peuvent|pour|pouvez|pouvons|sont|suffit|toujours|tous|toute?s?|veuillez|votre|vous"
    r"|\w+(?:eusement|lement|ctement|quement)|\w{3,}(?:ons|ez)(?<!tions)"
)


def key_facts(answer: str, question: str) -> list[str]:
    """Figures, addresses and names; failing those, the weightiest words. All are in the answer."""
    prose = re.sub(_LIST_MARK, "", re.sub(_ADDRESS, "…", answer))
    figures = [figure.text for figure in telling_figures(prose)]
    stressed = ["".join(groups) for groups in re.findall(_STRESSED, prose)]
    names = [name for name in re.findall(_NAME, prose) if not _EMPTY_WORDS.fullmatch(name.lower())]
    exact = [*figures, *re.findall(_ADDRESS, answer), *stressed, *names]
    return (
        _usable(exact, answer, question, MOST)
        or _usable(_weighty(_NOUN, prose), answer, question, 2)
        or _usable(_weighty(_WORD, prose), answer, question, 1)
        or _usable(re.findall(r"(?i)\A\W*(yes|no|oui|non)\b", answer), answer, question, 1)
    )


def _weighty(pattern: str, prose: str) -> list[str]:
    words = sorted(re.findall(pattern, prose.lower()), key=len, reverse=True)
    return [word for word in words if not _EMPTY_WORDS.fullmatch(word)]


def _usable(candidates: list[str], answer: str, question: str, most: int) -> list[str]:
    """What the question already says would let its echo pass."""
    kept: list[str] = []
    for fact in candidates:
        new = not any(mentions(fact, each) or mentions(each, fact) for each in kept)
        if len(kept) < most and new and states(answer, fact) and not mentions(question, fact):
            kept.append(fact)
    return kept


def annotated(case: dict[str, Json], why: str) -> dict[str, Json]:
    """A case with a reference answer and no checks gains some, or else becomes a draft."""
    turns = case.get("input")
    own_checks = isinstance(turns, list) and any(
        isinstance(t, dict) and "expect" in t for t in turns
    )
    expect = case.get("expect") or {}
    if "accuracy" in expect or expect.get("refusal") is True or own_checks:
        return case
    if facts := key_facts(str(case.get("reference") or ""), str(turns)):
        checks = {"accuracy": {"contains": facts}} | expect
        return case | {"expect": checks, "why": case.get("why") or why}
    return case if expect else case | {"draft": True}
