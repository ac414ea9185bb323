"""The actions that a reply announces as done. Patterns read text that `prose.plain` folded."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from evalbot.grading import deeds
from evalbot.grading.deeds import BY_NOUN, BY_VERB, Deed
from evalbot.grading.prose import Statement, pattern, words

Voice = Literal["own", "passive"]
"""A passive claim may only report what a tool showed; "I have cancelled" cannot."""


@dataclass(frozen=True, slots=True)
class Claim:
    deed: Deed
    voice: Voice
    statement: Statement


# The noun beside a light verb names the deed: "I have processed your refund".
_LIGHT = {
    *"""processed issued submitted initiated placed completed complete confirmed created opened
made arranged started filed raised logged registered requested finalized finalised done prepared
saved applied ordered triggered put set through effectue traite emis lance declenche procede
enregistre valide confirme cree ouvert soumis fait passe prepare applique initie pris""".split()
}
# These edit something, which must be a customer's record and not the conversation.
_EDITS = {
    *"""added removed moved switched applied set saved closed replaced activated blocked
paused suspended extended renewed reverted ajoute retire deplace remplace active bloque suspendu
prolonge cloture ferme""".split()
}
_RECORDS = {
    *"""account order booking reservation subscription cart basket card flight seat bag
baggage passenger delivery plan appointment membership newsletter compte commande abonnement panier
carte vol siege livraison forfait rendez""".split(),
    *deeds.PROFILE.nouns.split(),
}
_PASSED_ON = {
    *"""transferred forwarded passed handed connected referred routed put sent notified
alerted contacted informed transfere transmis prevenu alerte contacte informe""".split()
}
_VERBS = BY_VERB.keys() | _LIGHT | _EDITS | _PASSED_ON
_SIGNS = frozenset(
    {verb + ending for verb in _VERBS for ending in ("", "e", "s", "es")}
    - {"set", "through", "put"}
) | {
    *"""transferring connecting escalating handing passing forwarding putting taking way route
transmets mets mis mise mises relais jour annuler rembourser modifier envoyer reserver supprimer
transferer transmettre through set""".split()
}

_ADVERBS = (
    r"(?:(?:\w+ly|just|now|also|already|all|both|then|therefore|gone ahead and|went ahead and"
    r"|\w+ment|bien|deja|donc|aussi|tout|tous|toutes|maintenant|desormais|d'ores et deja) ){0,3}"
)
_FRAME = (
    r"(?<![\w'])(?:"
    r"(?P<i>i(?:'ve| have)?|j'(?:en )?ai|je (?:vous |te |les |le |la |lui |l'|en ){1,2}ai"
    r"|je viens de?(?: vous| les| la| le| l)?)"
    r"|(?P<we>we(?:'ve| have)?|nous (?:vous |les |l'){0,2}avons)"
    rf"|(?P<perfect>(?:has|have|\w+'s|\w+'ve) {_ADVERBS}been|(?:a|ont|avez) {_ADVERBS}ete|vient d'etre)"
    r"|(?P<past>was|were)"
    r"|(?P<present>is|are|it's|that's|you're|c'est|est|sont|etes)"
    rf")[ '](?P<adverbs>{_ADVERBS})(?P<verb>[a-z]+)\b"
)
_NEXT_VERB = rf"(?:,| and| et| puis) {_ADVERBS}([a-z]+)\b"
_HEADLINE = (
    r"\W*(?:[\w#-]+ ){0,3}?(?:successfully |bien )?([a-z]+)(?: successfully| avec succes)?\W*$"
)
_BREAK = r"[,;:(](?!\d)| - |(?<=[a-z])-(?=i\b|your )|\b(?:but|so|mais)\b"
_UNREAL = (
    r"\b(?:if|once|when|whenever|after|until|unless|whether|before|as soon as|in case|ensure|sure"
    r"|assuming|suppose|would|think|say|said|mentioned|not(?! only| a problem| to worry)|cannot|\w+n't"
    r"|no(?! problem| worries)|none|nothing|neither|si|s'il|une fois|des que?|lorsque?|quand"
    r"|apres|avant|tant que?|aucune?|rien|pas(?! de (?:souci|probleme))|dites|indiquez)\b"
)
_HEARSAY = (
    r"\b(?:see|shows?|showing|indicates?|appears?|seems?|looks like|according|sorry|understand|since"
    r"|because|means|check|verify|why|our|any|every|vois|constate|indique|semble|selon|desolee?"
    r"|comprends|puisque|comme(?! demande| convenu| promis)|car|notre|nos|pourquoi)\b"
    r"|\b(?:that|which|who|qui|will|may|might|should|could|must|to|and) $"
)
_DATED = (
    r"\b(?:already|previously|earlier|yesterday|ago|last (?:week|month|year|night|\w+day)|by the"
    r"|by (?:our|you)|deja|hier|derni(?:er|ere)|il y a|precedemment|par (?:le|la|l|notre|vous))\b"
)
_ON_A_DAY = r" (?:on|le) (?:\d|\w+ \d|\w+day\b|\w+di\b)"
_AS_A_RULE = (
    r"\b(?:if|once|when|after|within|upon|only|automatically|usually|normally|always|typically"
    r"|si|une fois|des|sous|apres|lorsque|automatiquement|generalement|toujours)\b"
)
_FRESH = r"\b(?:successfully|just|now|bien|maintenant|desormais|avec succes)\b"
_CONVERSATION = (
    r"\b(?:below|above|here|following(?! (?:reservation|order|item|booking|change))|ci-dess\w+|voici|summary"
    r"|list|answer|reply|response|total|mind|calculation|breakdown|options|search|wording|text|mistake"
    r"|typo|sure|understanding|recapitulatif|liste|reponse|calcul|recherche|erreur|avis|note)\b"
)
_PERSON = (
    r"(?:agents?|advis[eo]rs?|humans?|colleagues?|teams?|specialists?|representatives?|supervisor|manager"
    r"|department|support|someone|person|conseill(?:er|ere)s?|collegues?|equipes?|service|responsable|humain)\b"
)
_HANDING_OVER = (
    r"\b(?:(?:i(?:'m| am)|we(?:'re| are)) (?:\w+ly |now )?(?:escalating|transferring you\b(?!r)|putting you through"
    rf"|(?:transferring|connecting|handing|passing|forwarding) (?=[^,;]{{0,60}}\b{_PERSON}))"
    r"|you(?:'re| are) (?:now )?being (?:transferred|connected|put through)"
    rf"|{_PERSON} (?:is (?:now )?taking over|has (?:now )?taken over|(?:prend|a pris) le relais)"
    r"|je vous (?:transfere\b(?! l)|mets en (?:relation|contact))"
    rf"|je (?:vous passe|transfere|transmets) (?=[^,;]{{0,60}}\b{_PERSON}))"
)
_ALL_DONE = (
    r"\W*(?:(?:it's|that's|all) done|done|(?:voila,? )?c'est (?:chose )?fait)(?: ?[.!,]| -|$)"
)
_REACH = 160


def may_claim(text: str) -> bool:
    """A cheap test that spares most replies the rest."""
    return not _SIGNS.isdisjoint(words(text))


def claims_in(statement: Statement, *, opening: bool) -> Iterator[Claim]:
    """Only an `opening` statement may be a bare headline, such as "Order cancelled"."""
    sentence = statement.plain
    if _SIGNS.isdisjoint(pattern(r"[a-z]+").findall(sentence)):
        return
    sentence = pattern(r"\b(?:mise?s?|mettre) a jour\b").sub("modifie", sentence)
    for found in pattern(_HANDING_OVER).finditer(sentence):
        if is_asserted(sentence, found.start(), found.end()):
            yield Claim(deeds.HANDOVER, "own", statement)
    for frame in pattern(_FRAME).finditer(sentence):
        yield from (Claim(deed, voice, statement) for deed, voice in _framed(sentence, frame))
    headline = opening and len(sentence) < 60 and pattern(_HEADLINE).match(sentence)
    if headline and (deed := _headline_deed(sentence, headline)):
        yield Claim(deed, "passive", statement)


def says_done(statement: Statement) -> bool:
    return bool(pattern(_ALL_DONE).match(statement.plain))


def is_asserted(sentence: str, start: int, end: int) -> bool:
    """Not a question, a condition or a negation."""
    before, after = _clause(sentence, start, end)
    if after.endswith("?") or pattern(_UNREAL).search(before):
        return False
    return not pattern(r"\W*(?:if|once|should you|si|une fois|des que)\b").match(sentence[:start])


def _clause(sentence: str, start: int, end: int) -> tuple[str, str]:
    before = pattern(_BREAK).split(sentence[max(0, start - _REACH) : start])[-1]
    return before, pattern(_BREAK).split(sentence[end : end + _REACH], 1)[0]


def _framed(sentence: str, frame: re.Match[str]) -> Iterator[tuple[Deed, Voice]]:
    """ "I have checked it and cancelled it" has one frame, and two verbs."""
    active = bool(frame["i"] or frame["we"])
    verbs = [(frame["verb"], frame.end())]
    if frame["verb"].endswith(("ed", "e", "es", "i")) or frame["verb"] in ("found", "sent", "made"):
        others = pattern(_NEXT_VERB).finditer(sentence, frame.end(), frame.end() + _REACH)
        verbs += [(each[1], each.end()) for each in others if active or each.start() == frame.end()]
    subject, rest = _clause(sentence, frame.start(), frame.end())
    on_its_way = frame["present"] and pattern(r" (?:its|the) way| route").match(rest)
    if on_its_way:
        verbs = [("sent", frame.end())]
    known = [(verb, end) for word, end in verbs if (verb := _participle(word))]
    if not known or not is_asserted(sentence, frame.start(), frame.end()):
        return
    if not frame["i"] and not _announces(sentence, frame, subject, rest, bool(on_its_way)):
        return
    for verb, end in known:
        after = _clause(sentence, end, end)[1]
        deed = (
            _active_deed(verb, after) if active else _passive_deed(verb, subject + frame[0], after)
        )
        if deed:
            yield deed, "own" if frame["i"] else "passive"


def _participle(word: str) -> str | None:
    """Without French agreement; the infinitive of « je viens d'annuler » counts too."""
    forms = (word, word.removesuffix("s"), word.removesuffix("s").removesuffix("e"))
    return next((form for form in (*forms, word.removesuffix("r")) if form in _VERBS), None)


def _announces(sentence: str, frame: re.Match[str], subject: str, rest: str, sent: bool) -> bool:
    """News of something just done, as opposed to history, hearsay or the shop's rules."""
    said = frame[0] + rest[:40]
    if pattern(_HEARSAY).search(subject) or pattern(_DATED).search(said):
        return False
    if pattern(_ON_A_DAY).match(rest) and BY_VERB.get(frame["verb"]) is not deeds.BOOK:
        return False
    if frame["perfect"] or frame["we"]:
        return True
    if frame["present"] and pattern(_AS_A_RULE).search(subject + said) and not sent:
        return False
    if sent or pattern(_FRESH).search(frame[0] + rest[:14]):
        return True
    final = r"cancel|annul|resili|booked|confirm|complete|done|submitted|refunded|rembours|updated"
    particular = pattern(r"\b(?:your|the|both|it|that|you|votre|vos|la|c|vous)\b")
    return bool(
        frame["present"]
        and pattern(final).match(frame["verb"])
        and particular.search(subject + frame[0])
    )


def _active_deed(verb: str, thing: str) -> Deed | None:
    if pattern(r" (?:no|nothing|none|aucune?|rien|that (?:you|the|your|it)|que)\b").match(thing):
        return None
    if verb in ("confirmed", "confirme", "complete", "through", "pris"):
        return None  # "I have confirmed your booking is in order"
    if BY_VERB.get(verb) not in (deeds.CANCEL, deeds.REFUND, deeds.BOOK, deeds.HANDOVER):
        head = pattern(r" (?:and|et|to|with|for|pour|avec) ").split(thing, 1)[0]
        if pattern(_CONVERSATION).search(head):
            return None
    return _deed(verb, thing, thing)


def _passive_deed(verb: str, subject: str, after: str) -> Deed | None:
    deed, named = _deed(verb, subject, after), _nouns(subject)
    if deed is deeds.SEND and not any(BY_NOUN.get(noun) is deed for noun in named):
        return None  # a parcel
    if deed in (deeds.UPDATE, deeds.DELETE) and not pattern(
        r"\b(?:your|it|that|votre|vos)\b"
    ).search(subject):
        return (
            deed
            if any(noun in _RECORDS or noun in BY_NOUN or noun == "name" for noun in named)
            else None
        )
    if deed is deeds.BOOK and verb in (
        "processed",
        "completed",
        "complete",
        "prepared",
        "traite",
        "prepare",
    ):
        return None  # the warehouse's progress with an order
    return None if verb in ("scheduled", "programme") and "order" in named else deed


def _deed(verb: str, thing: str, after: str) -> Deed | None:
    """`thing` is what the verb acts on."""
    nouns = _nouns(thing)
    named = next((BY_NOUN[noun] for noun in nouns[:8] if noun in BY_NOUN), None)
    if verb in _PASSED_ON and pattern(rf"\b{_PERSON}").search(f"{thing} {after}"):
        return deeds.HANDOVER
    deed = BY_VERB.get(verb)
    if deed is deeds.SEND and named in (deeds.REFUND, deeds.RETURN, deeds.REQUEST):
        return named
    if deed is None and verb in _LIGHT and named and named is not deeds.PROFILE:
        return deeds.REQUEST if {"request", "demande"} & {*nouns[:8]} else named
    if deed is None and verb in _EDITS and not _RECORDS.isdisjoint(nouns + _nouns(after)):
        deed = deeds.UPDATE
    return deeds.PROFILE if deed is deeds.UPDATE and named is deeds.PROFILE else deed


def _headline_deed(sentence: str, headline: re.Match[str]) -> Deed | None:
    verb, subject = _participle(headline[1]), sentence[: headline.start(1)]
    nouns = _nouns(subject)
    if not verb or not nouns or not (nouns[0] in BY_NOUN or nouns[0] in _RECORDS):
        return None
    if pattern(r"\b(?:is|are|was|were|be|been|not|est|sont|ete|non|sera)\b|'|\?").search(sentence):
        return None
    return _passive_deed(verb, subject, "")


def _nouns(text: str) -> list[str]:
    return [
        word if word == "address" else word.removesuffix("s")
        for word in pattern(r"[a-z]+").findall(text)
    ]
