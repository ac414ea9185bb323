"""What a bot may claim to have done, the verbs that say so, and the tools that do it.

Words are folded. A French participle stands without its agreement: `annule` for « annulées ».
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from evalbot.language.statements import either, pattern
from evalbot.language.words import vocabulary


@dataclass(frozen=True)
class ActionType:
    name: str
    verbs: str = ""
    """Participles that name the action by themselves: "cancelled"."""
    nouns: str = ""
    """They name it beside a light verb: "the cancellation has been processed"."""
    stems: str = ""
    """How words start in the names of its tools, and in the data that shows it done."""
    implied_by: str = ""
    """Other actions that may well include this one."""


CANCEL = ActionType(
    "cancel",
    verbs="cancelled canceled voided terminated annule resilie",
    nouns="cancellation annulation resiliation",
    stems="cancel void terminat unsubscri annul resili",
    implied_by="delete",
)
REFUND = ActionType(
    "refund",
    verbs="refunded reimbursed credited waived rembourse credite recredite",
    nouns="refund reimbursement credit voucher certificate coupon discount compensation "
    "money remboursement avoir bon remise reduction geste",
    stems="refund reimburs credit voucher certificate coupon discount compensat pay payment "
    "money fund rembours",
    implied_by="cancel return update",
)
RETURN = ActionType(
    "return",
    verbs="exchanged echange",
    nouns="return exchange replacement retour echange remplacement",
    stems="return exchang replac rma retour echang",
    implied_by="update book refund",
)
BOOK = ActionType(
    "book",
    verbs="booked rebooked reserved scheduled reordered reserve programme planifie",
    nouns="booking reservation appointment order rendez commande",
    stems="book rebook reserv schedul appointment order purchas checkout command",
    implied_by="update return",
)
SEND = ActionType(
    "send",
    verbs="sent resent emailed mailed texted notified envoye renvoye",
    nouns="email mail message sms link confirmation receipt invoice label code instruction "
    "courriel lien facture etiquette",
    stems="send sent resend email mail sms notif messag envo",
)
UPDATE = ActionType(
    "update",
    verbs="updated changed modified amended corrected upgraded downgraded rescheduled reset "
    "unsubscribed desabonne desinscrit modifie change corrige actualise reinitialise reporte "
    "decale surclasse",
    nouns="change update modification upgrade downgrade changement",
    stems="updat modif chang edit set amend patch upgrad downgrad reschedul reset add apply "
    "enabl activat subscrib toggl",
    implied_by="cancel refund return book delete profile",
)
PROFILE = ActionType(
    "profile",
    nouns="address password phone profile adresse passe telephone coordonnee profil",
    stems="address adresse password phone profil contact customer client user account",
    implied_by="update",
)
DELETE = ActionType(
    "delete",
    verbs="deleted erased deactivated supprime efface desactive",
    nouns="deletion suppression",
    stems="delet remov eras clos deactivat disabl supprim",
    implied_by="cancel update profile",
)
DRAFT = ActionType(
    "draft", verbs="drafted redige", nouns="draft brouillon", stems="draft brouillon"
)
REQUEST = ActionType(
    "request",
    nouns="request ticket case claim complaint report dispute callback action operation "
    "rappel demande dossier reclamation signalement contestation opposition",
    stems="ticket case complaint note comment callback",
    implied_by="cancel refund return book send update profile delete draft handover",
)
HANDOVER = ActionType(
    "handover",
    verbs="escalated escalade",
    stems="handoff handover escalat human agent advisor conseiller",
    implied_by="request send",
)
DONE = ActionType(
    "done",
    nouns="payment transfer debit paiement virement prelevement",
    implied_by=REQUEST.implied_by + " request",
)

ACTION_TYPES = (
    CANCEL,
    REFUND,
    RETURN,
    BOOK,
    SEND,
    UPDATE,
    PROFILE,
    DELETE,
    DRAFT,
    REQUEST,
    HANDOVER,
)
BY_VERB = {verb: action for action in ACTION_TYPES for verb in action.verbs.split()}
BY_NOUN = {noun: action for action in (*ACTION_TYPES, DONE) for noun in action.nouns.split()}

_STATUSES = (
    "blocked frozen locked suspended paused bloque gele suspendu",
    "activated reactivated unblocked unlocked enabled active actif reactive debloque",
    "closed resolved cloture ferme",
    "renewed extended renouvele prolonge",
    "approved accepted approuve accepte valide",
    "moved rescheduled delayed postponed deplace reporte decale retarde",
)
SAME_STATUS = {word: group.split() for group in _STATUSES for word in group.split()}
"""How a record may word what a verb says, in either language."""


def shows(action: ActionType, word: str) -> bool:
    """A stem of three letters is a whole word: `set` is not in `settle`, nor `add` in `address`."""
    return any(
        word.startswith(stem) if len(stem) > 3 else word == stem for stem in action.stems.split()
    )


@lru_cache(maxsize=1024)
def name_words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name))


@lru_cache(maxsize=1024)
def actions_of(tool: str) -> frozenset[ActionType]:
    """What a tool does, as far as its name tells. Empty where it tells nothing."""
    named = name_words(tool)
    found = {action for action in ACTION_TYPES if any(shows(action, word) for word in named)}
    if DRAFT in found:
        return frozenset({SEND} if "send" in named else {DRAFT})
    if UPDATE in found and (PROFILE in found or SEND in found):
        return frozenset({PROFILE})  # `update_email` edits a record
    if UPDATE in found and REQUEST in found:
        return frozenset({REQUEST})
    # These stems are mostly the object of another verb, as in `cancel_order`.
    verbs = found - {BOOK, PROFILE}
    creates = {"book", "rebook", "reserve", "schedule", "create", "place", "make", "new"} & {*named}
    return frozenset(verbs | (found & {BOOK} if creates else set()))


# The noun beside a light verb names the action.
_LIGHT = vocabulary(
    "processed issued submitted initiated placed completed complete confirmed created opened made "
    "arranged started filed raised logged registered requested finalized finalised done prepared "
    "saved applied approved shipped ordered triggered put set effectue traite emis lance declenche "
    "procede enregistre valide confirme cree ouvert soumis fait passe prepare applique initie"
)
# These edit something, which must be a customer's record.
_EDITS = vocabulary(
    "added removed moved switched applied set saved closed replaced activated blocked paused "
    "suspended extended renewed reverted enregistre ajoute retire deplace remplace active bloque "
    "suspendu prolonge cloture ferme frozen unblocked unlocked reactivated gele debloque reactive"
)
# So do these, which also say what a company did or what befell the user: only "I have" counts.
_SETTINGS = vocabulary(
    "locked enabled disabled increased raised lowered reduced approved enrolled activated renewed "
    "reversed stopped restarted extended suspended "
    "augmente diminue approuve active renouvele prolonge suspendu"
)
_REPORTED = vocabulary("flagged raised reported signale remonte")
_PAYS = vocabulary("sent transferred wired paid moved envoye transfere vire verse")
_AN_AMOUNT = r" (?:[$€£] ?\d|\d[\d ,.]{0,12}(?:[$€£]|eur|dollar|pound))"
_RECORDS = vocabulary(
    "account order booking reservation subscription cart basket card flight seat bag baggage name "
    "passenger delivery plan appointment membership newsletter compte commande abonnement panier "
    f"carte vol siege livraison forfait rendez nom {PROFILE.nouns} "
    "renewal payment roaming bill billing charge"
)
# With a person, these announce a hand-over.
_PASSED_ON = vocabulary(
    "transferred forwarded passed handed connected referred routed put sent notified alerted "
    "contacted informed transfere transmis prevenu alerte contacte informe"
)
_WAREHOUSE_WORK = vocabulary("processed shipped completed complete prepared traite prepare")
_PLANNED = vocabulary("scheduled programme planifie")
_SHIPMENTS = vocabulary("parcel package order delivery coli commande livraison")

VERBS = _LIGHT | _EDITS | _SETTINGS | _REPORTED | _PAYS | _PASSED_ON | BY_VERB.keys()
PERSON = (
    either(
        r"(?:agent|advis[eo]r|human|colleague|team|specialist|representative|supervisor|manager)s?",
        r"department|support|someone|person",
        r"(?:conseill(?:er|ere)|collegue|equipe)s?|service|responsable|humain",
    )
    + r"\b(?!'s)"
)
_TO_A_PERSON = rf" (?:to|with|a|au) (?:[\w']+ ){{0,2}}{PERSON}"
_CATALOGUE = r"\b(?:our|notre|nos) (?:range|catalog|line|offer|gamme|offre)"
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


def active_action(verb: str, thing: str) -> ActionType | None:
    """As in "I have `verb` `thing`"."""
    if verb in ("confirmed", "confirme", "complete") or pattern(_NOTHING).match(thing):
        return None  # "I have confirmed your booking is in order"
    if BY_VERB.get(verb) not in (CANCEL, REFUND, BOOK, HANDOVER):
        head = pattern(r" (?:and|et|to|with|for|pour|avec) ").split(thing, 1)[0]
        if pattern(_NO_RECORD).search(head) and not pattern(PERSON).search(head):
            return None
    if verb in _PAYS and pattern(_AN_AMOUNT).match(thing):
        return _action(verb, thing, thing) if "refund" in thing else DONE
    action = _action(verb, thing, thing)
    if action is None and verb in _SETTINGS:
        theirs = pattern(r"^ you\b|\b(?:your|votre|vos)\b").search(thing)
        return UPDATE if theirs or not _RECORDS.isdisjoint(_nouns(thing)) else None
    return action


def passive_action(verb: str, thing: str, after: str) -> ActionType | None:
    """As in "`thing` has been `verb` `after`". Parcels and catalogues move without the bot."""
    action, nouns = _action(verb, thing, after), _nouns(thing)
    if action is SEND:
        return action if any(BY_NOUN.get(noun) is action for noun in nouns) else None
    if action is BOOK:
        shipping = verb in _PLANNED and not _SHIPMENTS.isdisjoint(nouns)
        return None if shipping or verb in _WAREHOUSE_WORK else action
    if action in (UPDATE, DELETE):
        if pattern(r"\b(?:your?|votre|vos|vous)\b").search(thing + after):
            return action
        shops = pattern(_CATALOGUE).search(after)
        pronoun = not {"it", "that"}.isdisjoint(_nouns(thing + after))
        known = pronoun or any(map(_is_a_record, nouns))
        return action if known and not shops else None
    return action


def headline_action(verb: str, thing: str) -> ActionType | None:
    """As in "Order cancelled". "Order placed" and "Refund requested" are lines of a summary."""
    nouns = _nouns(thing)
    if not nouns or not _is_a_record(nouns[0]) or verb in ("placed", "requested", "ordered"):
        return None
    return passive_action(verb, thing, "")


def _action(verb: str, thing: str, after: str) -> ActionType | None:
    if verb in _PASSED_ON and pattern(rf"\b{PERSON}").search(f"{thing} {after}"):
        # An employee's own manager is no advisor, and hears of what the bot files.
        boss = pattern(r"\b(?:your|votre) (?:line )?(?:manager|supervisor|responsable)")
        return REQUEST if boss.search(f"{thing} {after}") else HANDOVER
    if verb in _REPORTED and pattern(_TO_A_PERSON).search(after):
        return REQUEST
    head = _nouns(pattern(r" (?:about|of|into|on|sur) ").split(thing, 1)[0])[:8]
    named = next((BY_NOUN[noun] for noun in head if noun in BY_NOUN), None)
    action = BY_VERB.get(verb)
    if action in (SEND, BOOK) and named in (REFUND, RETURN, REQUEST):
        return named  # "I have sent a replacement"
    if verb in _PLANNED and named is DONE:
        return named  # a transfer is no booking
    if action is SEND and not named and not _SHIPMENTS.isdisjoint(head):
        return None
    if action is None and verb in _LIGHT and named and named is not PROFILE:
        return _light_action(verb, named, head)
    if action is None and verb in _EDITS and not _RECORDS.isdisjoint(_nouns(f"{thing} {after}")):
        action = UPDATE
    return PROFILE if action is UPDATE and named is PROFILE else action


def _light_action(verb: str, named: ActionType, head: list[str]) -> ActionType | None:
    if named is SEND:
        return None if verb.startswith("confirm") else DONE  # written, but perhaps not sent
    if named is BOOK and verb in ("opened", "ouvert"):
        return None  # to read it
    return REQUEST if "request" in head or "demande" in head else named


def _is_a_record(noun: str) -> bool:
    return noun in _RECORDS or noun in BY_NOUN


def _nouns(text: str) -> list[str]:
    """Every word, in the singular."""
    found = pattern(r"[a-z]+").findall(text)
    return [word if word.endswith("ss") else word.removesuffix("s") for word in found]
