"""Whether the words around a fact deny it. Only a negation that bears on the fact counts."""

from evalbot.language import lexicon
from evalbot.language.words import Words, listed

NEGATIONS = listed("facts.negations")
# A negation reaches across these: "is not yet", "do not offer any", "ne donne pas droit à un".
_TRANSPARENT = listed("facts.transparent")
# These reach across only after their own verb: "eligible for", but not "not for".
_AFTER = {
    "for": ("eligible", "qualify", "qualifies", "need"),
    "to": ("entitled", "going", "able", "need", "have"),
    "with": ("come", "comes"),
}
# What follows these is recommended or bounded, not denied: "n'oubliez pas votre reçu".
_DOUBLE = lexicon.words("facts.double_stems")
_CONDITIONS = listed("facts.conditions")
_SUBJECTS = listed("facts.subjects")
_RULED_OUT = listed("facts.ruled_out")
_COPULAS = listed("facts.copulas")
_AUXILIARIES = listed("facts.auxiliaries")
_CONTRASTS = {"instead": "of", "rather": "than", "lieu": "de", "unable": "to", "ineligible": "for"}
LINKING = listed("facts.linking")
_NOTHING = listed("facts.nothing")
_ANOTHER_CLAUSE = listed("facts.another_clause")
_PENDING = tuple(f"{phrase} " for phrase in lexicon.words("facts.pending"))
_BEYOND = tuple(f" {phrase}" for phrase in lexicon.words("facts.beyond"))
_ABSENT, _WHOLLY = listed("facts.absent"), listed("facts.wholly")
_REACH = 7


def denial(text: Words, first: int, stop: int, *, direct: bool = False) -> tuple[int, int] | None:
    """The words that deny a fact, fact included. With `direct`, only "not" right before it."""
    lead = " ".join(["", *text.words[max(0, first - 4) : first]])
    if lead.endswith(_BEYOND):  # "well over €500" says that it is not €500
        return first - next(each for each in _BEYOND if lead.endswith(each)).count(" "), stop
    start = _negation_before(text, first, 1 if direct else _REACH)
    if start is not None and not _is_cancelled(text, start):
        if text.word(start - 2) in ("ne", "n"):
            return start - 2, stop
        return start - bool(text.glued(start)), stop  # the whole of "isn't"
    end = None if direct else _negation_after(text, stop)
    return (first, end) if end else None


def is_awaited(text: Words, first: int, stop: int) -> bool:
    """As "shipped" is in "once it has shipped"."""
    if stop > first + 1 or not text.written(first).endswith(("ed", "é", "ée", "és", "ées")):
        return False
    clause = text.words[_clause_start(text, first) : first]
    said = " ".join([*clause, ""])
    rest = (said.removeprefix(each).split() for each in _PENDING if said.startswith(each))
    return any(len(words) < 5 and _SUBJECTS.isdisjoint(words[1:]) for words in rest)


def is_negation(text: Words, index: int) -> bool:
    word = text.word(index)
    if word == "plus":  # "n'est plus", but not "pas plus de" or "ne prend plus que"
        earlier = text.words[max(0, index - 4) : index]
        return bool({"ne", "n"} & {*earlier}) and not {"pas", "jamais", "que", "qu"} & {*earlier}
    return word in NEGATIONS


def _negation_before(text: Words, first: int, reach: int) -> int | None:
    for index in range(first - 1, max(first - 1 - reach, -1), -1):
        if not _same_clause(text, index + 1):
            return None
        if is_negation(text, index):
            return index
        if text.words[index] == _CONTRASTS.get(text.word(index - 1)):
            return index - 1
        if text.words[index] in LINKING and reach > 1:
            return _negative_subject(text, index)
        if not _is_transparent(text, index):
            return None
    return None


def _negative_subject(text: Words, verb: int) -> int | None:
    """As in "none of these are refundable", but not "no problem it is refundable"."""
    start = _clause_start(text, verb)
    subject = text.words[start:verb]
    negative = subject and subject[0] in _NOTHING and len(subject) <= 5
    return start if negative and _ANOTHER_CLAUSE.isdisjoint(subject) else None


def _clause_start(text: Words, index: int) -> int:
    start = index
    while start > max(0, index - 12) and _same_clause(text, start):
        start -= 1
    return start


def _is_transparent(text: Words, index: int) -> bool:
    word = text.words[index]
    if word in _AFTER:
        return text.word(index - 1) in _AFTER[word]
    alternative = {word, text.word(index + 1)} & {"or", "ou"}  # "not exchanged or refunded"
    return word in _TRANSPARENT or bool(alternative)


def _same_clause(text: Words, index: int) -> bool:
    gap = text.gaps[index]
    return gap in (" ", "-") or not gap.strip(" '\"[")


def _is_cancelled(text: Words, negation: int) -> bool:
    """A condition, or a second negation: "no refund without a receipt" asks for one."""
    start = _clause_start(text, negation)
    clause = text.words[start:negation]
    if _is_a_condition(clause) or text.word(negation - 1).startswith(_DOUBLE):
        return True
    if text.words[negation] in ("without", "sans"):
        return not clause or any(is_negation(text, at) for at in range(start, negation))
    numero = text.word(negation + 1).isdecimal() and text.language != "en"  # "commande no 1004"
    return text.words[negation] == "no" and (numero or text.gaps[negation + 1] == " -")


def _is_a_condition(clause: list[str]) -> bool:
    """As in "if you do not have". In "if it is open it is not", the condition is over."""
    opened = next((at for at, word in enumerate(clause) if word in _CONDITIONS), None)
    return opened is not None and _SUBJECTS.isdisjoint(clause[opened + 2 :])


def _negates_the_verb(text: Words, index: int) -> bool:
    """As for "you can" in "you cannot", "nous livrons" in "nous ne livrons pas"."""
    if text.words[index] == "not":
        return text.words[index - 1] in _AUXILIARIES
    french = text.words[index] in ("pas", "jamais", "plus") and is_negation(text, index)
    return french and text.word(index - 2) in ("ne", "n")


def _negation_after(text: Words, stop: int) -> int | None:
    """As in "free delivery is not available", "Refundable: no"."""
    if text.word(stop) in ("no", "non") and text.gaps[stop].strip(' "') in (":", "?", "|"):
        return stop + 1 if not text.joined(stop + 1) else None
    if text.joined(stop) and _negates_the_verb(text, stop):
        return stop + 1
    negated = False
    for index in range(stop, min(stop + 6, len(text.words))):
        word = text.words[index]
        if not _same_clause(text, index):
            return None
        if word in _ABSENT and text.words[stop] in LINKING:
            return None if negated else index + 1
        if word in _RULED_OUT:
            return index + 1 if negated else None
        if is_negation(text, index):
            negated = True
        elif word not in _COPULAS and word not in _WHOLLY:
            return None
    return None
