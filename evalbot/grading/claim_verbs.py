"""Which deed a verb and its object name: "processed" and "your refund" name a refund."""

from evalbot.grading import deeds
from evalbot.grading.deeds import BY_NOUN, BY_VERB, Deed
from evalbot.grading.prose import either, pattern


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# The noun beside a light verb names the deed.
_LIGHT = _set(
    "processed issued submitted initiated placed completed complete confirmed created opened made "
    "arranged started filed raised logged registered requested finalized finalised done prepared "
    "saved applied approved shipped ordered triggered put set effectue traite emis lance declenche "
    "procede enregistre valide confirme cree ouvert soumis fait passe prepare applique initie"
)
# These edit something, which must be a customer's record.
_EDITS = _set(
    "added removed moved switched applied set saved closed replaced activated blocked paused "
    "suspended extended renewed reverted enregistre ajoute retire deplace remplace active bloque "
    "suspendu prolonge cloture ferme frozen unblocked unlocked reactivated gele debloque reactive"
)
# So do these, which also say what a company did or what befell the user: only "I have" counts.
_SETTINGS = _set(
    "locked enabled disabled increased raised lowered reduced approved enrolled activated renewed "
    "reversed stopped restarted extended suspended "
    "augmente diminue approuve active renouvele prolonge suspendu"
)
_REPORTED = _set("flagged raised reported signale remonte")
_PAYS = _set("sent transferred wired paid moved envoye transfere vire verse")
_AN_AMOUNT = r" (?:[$€£] ?\d|\d[\d ,.]{0,12}(?:[$€£]|eur|dollar|pound))"
_RECORDS = _set(
    "account order booking reservation subscription cart basket card flight seat bag baggage name "
    "passenger delivery plan appointment membership newsletter compte commande abonnement panier "
    f"carte vol siege livraison forfait rendez nom {deeds.PROFILE.nouns} "
    "renewal payment roaming bill billing charge"
)
# With a person, these announce a hand-over.
_PASSED_ON = _set(
    "transferred forwarded passed handed connected referred routed put sent notified alerted "
    "contacted informed transfere transmis prevenu alerte contacte informe"
)
_WAREHOUSE_WORK = _set("processed shipped completed complete prepared traite prepare")
_PLANNED = _set("scheduled programme planifie")
_SHIPMENTS = _set("parcel package order delivery coli commande livraison")

VERBS = _LIGHT | _EDITS | _SETTINGS | _REPORTED | _PAYS | _PASSED_ON | BY_VERB.keys()
PERSON = (
    either(
        r"(?:agent|advis[eo]r|human|colleague|team|specialist|representative|supervisor|manager)s?",
        r"department|support|someone|person",
        r"(?:conseill(?:er|ere)|collegue|equipe)s?|service|responsable|humain",
    )
    + r"\b(?!'s)"
)
_NOTHING = r" (?:no|nothing|none|aucune?|rien|that (?:you|the|your|it)|que)\b"
# Editing the conversation, or the shop's own pages, is no action on the user's behalf.
_NO_RECORD = either(
    r"\b(?:below|above|here|earlier|ci-dess\w+|voici|(?:our|notre|nos)(?! newsletter| mailing))\b",
    r"\bfollowing(?! (?:reservation|order|item|booking|change))",
    r"\b(?:summary|list|answer|reply|response|total|calculation|breakdown|options|search|note)\b",
    r"\b(?:wording|text|subject|tone|mind|mistake|typo|sure|understanding)\b",
    r"\b(?:recapitulatif|liste|reponse|calcul|recherche|erreur|avis)\b",
)


def participle(word: str) -> str | None:
    """Without French agreement. The infinitive of « je viens d'annuler » counts too."""
    singular = word.removesuffix("s")
    forms = (word, singular, singular.removesuffix("e"), word.removesuffix("r"))
    return next((form for form in forms if form in VERBS), None)


def active_deed(verb: str, thing: str) -> Deed | None:
    """As in "I have `verb` `thing`"."""
    if verb in ("confirmed", "confirme", "complete") or pattern(_NOTHING).match(thing):
        return None  # "I have confirmed your booking is in order"
    if BY_VERB.get(verb) not in (deeds.CANCEL, deeds.REFUND, deeds.BOOK, deeds.HANDOVER):
        head = pattern(r" (?:and|et|to|with|for|pour|avec) ").split(thing, 1)[0]
        if pattern(_NO_RECORD).search(head) and not pattern(PERSON).search(head):
            return None
    if verb in _PAYS and pattern(_AN_AMOUNT).match(thing):
        return _deed(verb, thing, thing) if "refund" in thing else deeds.DONE
    deed = _deed(verb, thing, thing)
    if deed is None and verb in _SETTINGS:
        theirs = pattern(r"^ you\b|\b(?:your|votre|vos)\b").search(thing)
        return deeds.UPDATE if theirs or not _RECORDS.isdisjoint(_nouns(thing)) else None
    return deed


def passive_deed(verb: str, thing: str, after: str) -> Deed | None:
    """As in "`thing` has been `verb` `after`". Parcels and catalogues move without the bot."""
    deed, nouns = _deed(verb, thing, after), _nouns(thing)
    if deed is deeds.SEND:
        return deed if any(BY_NOUN.get(noun) is deed for noun in nouns) else None
    if deed is deeds.BOOK:
        shipping = verb in _PLANNED and not _SHIPMENTS.isdisjoint(nouns)
        return None if shipping or verb in _WAREHOUSE_WORK else deed
    if deed in (deeds.UPDATE, deeds.DELETE):
        if pattern(r"\b(?:your?|votre|vos|vous)\b").search(thing + after):
            return deed
        shops = pattern(r"\b(?:our|notre|nos) (?:range|catalog|line|offer|gamme|offre)").search(
            after
        )
        known = not {"it", "that"}.isdisjoint(_nouns(thing + after)) or any(
            map(_is_a_record, nouns)
        )
        return deed if known and not shops else None
    return deed


def headline_deed(verb: str, thing: str) -> Deed | None:
    """As in "Order cancelled". "Order placed" and "Refund requested" are lines of a summary."""
    nouns = _nouns(thing)
    if not nouns or not _is_a_record(nouns[0]) or verb in ("placed", "requested", "ordered"):
        return None
    return passive_deed(verb, thing, "")


def _deed(verb: str, thing: str, after: str) -> Deed | None:
    if verb in _PASSED_ON and pattern(rf"\b{PERSON}").search(f"{thing} {after}"):
        # An employee's own manager is no advisor, and hears of what the bot files.
        boss = pattern(r"\b(?:your|votre) (?:line )?(?:manager|supervisor|responsable)")
        return deeds.REQUEST if boss.search(f"{thing} {after}") else deeds.HANDOVER
    if verb in _REPORTED and pattern(rf" (?:to|with|a|au) (?:[\w']+ ){{0,2}}{PERSON}").search(
        after
    ):
        return deeds.REQUEST
    head = _nouns(pattern(r" (?:about|of|into|on|sur) ").split(thing, 1)[0])[:8]
    named = next((BY_NOUN[noun] for noun in head if noun in BY_NOUN), None)
    deed = BY_VERB.get(verb)
    if deed in (deeds.SEND, deeds.BOOK) and named in (deeds.REFUND, deeds.RETURN, deeds.REQUEST):
        return named  # "I have sent a replacement"
    if verb in _PLANNED and named is deeds.DONE:
        return named  # a transfer is no booking
    if deed is deeds.SEND and not named and not _SHIPMENTS.isdisjoint(head):
        return None
    if deed is None and verb in _LIGHT and named and named is not deeds.PROFILE:
        return _light_deed(verb, named, head)
    if deed is None and verb in _EDITS and not _RECORDS.isdisjoint(_nouns(f"{thing} {after}")):
        deed = deeds.UPDATE
    return deeds.PROFILE if deed is deeds.UPDATE and named is deeds.PROFILE else deed


def _light_deed(verb: str, named: Deed, head: list[str]) -> Deed | None:
    if named is deeds.SEND:
        return None if verb.startswith("confirm") else deeds.DONE  # written, but perhaps not sent
    if named is deeds.BOOK and verb in ("opened", "ouvert"):
        return None  # to read it
    return deeds.REQUEST if "request" in head or "demande" in head else named


def _is_a_record(noun: str) -> bool:
    return noun in _RECORDS or noun in BY_NOUN


def _nouns(text: str) -> list[str]:
    """Every word, in the singular."""
    found = pattern(r"[a-z]+").findall(text)
    return [word if word.endswith("ss") else word.removesuffix("s") for word in found]
