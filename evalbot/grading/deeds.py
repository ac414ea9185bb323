"""What a bot may claim to have done, in English and French, and the tools that do it.

Words are folded. A French participle stands without its agreement: `annule` for « annulées ».
"""

import re
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True)
class Deed:
    name: str
    verbs: str = ""
    """Participles that name the deed by themselves: "cancelled"."""
    nouns: str = ""
    """They name it beside a light verb: "the cancellation has been processed"."""
    stems: str = ""
    """How words start in the names of its tools, and in the data that shows it done."""
    implied_by: str = ""
    """Other deeds that may well include this one."""


CANCEL = Deed(
    "cancel",
    verbs="cancelled canceled voided terminated annule resilie",
    nouns="cancellation annulation resiliation",
    stems="cancel void terminat unsubscri annul resili",
    implied_by="delete",
)
REFUND = Deed(
    "refund",
    verbs="refunded reimbursed credited waived rembourse credite recredite",
    nouns="refund reimbursement credit voucher certificate coupon discount compensation "
    "money remboursement avoir bon remise reduction geste",
    stems="refund reimburs credit voucher certificate coupon discount compensat pay payment "
    "money fund rembours",
    implied_by="cancel return update",
)
RETURN = Deed(
    "return",
    verbs="exchanged echange",
    nouns="return exchange replacement retour echange remplacement",
    stems="return exchang replac rma retour echang",
    implied_by="update book refund",
)
BOOK = Deed(
    "book",
    verbs="booked rebooked reserved scheduled reordered reserve programme planifie",
    nouns="booking reservation appointment order rendez commande",
    stems="book rebook reserv schedul appointment order purchas checkout command",
    implied_by="update return",
)
SEND = Deed(
    "send",
    verbs="sent resent emailed mailed texted notified envoye renvoye",
    nouns="email mail message sms link confirmation receipt invoice label code instruction "
    "courriel lien facture etiquette",
    stems="send sent resend email mail sms notif messag envo",
)
UPDATE = Deed(
    "update",
    verbs="updated changed modified amended corrected upgraded downgraded rescheduled reset "
    "unsubscribed desabonne desinscrit modifie change corrige actualise reinitialise reporte "
    "decale surclasse",
    nouns="change update modification upgrade downgrade changement",
    stems="updat modif chang edit set amend patch upgrad downgrad reschedul reset add apply "
    "enabl activat subscrib toggl",
    implied_by="cancel refund return book delete profile",
)
PROFILE = Deed(
    "profile",
    nouns="address password phone profile adresse passe telephone coordonnee profil",
    stems="address adresse password phone profil contact customer client user account",
    implied_by="update",
)
DELETE = Deed(
    "delete",
    verbs="deleted erased deactivated supprime efface desactive",
    nouns="deletion suppression",
    stems="delet remov eras clos deactivat disabl supprim",
    implied_by="cancel update profile",
)
DRAFT = Deed("draft", verbs="drafted redige", nouns="draft brouillon", stems="draft brouillon")
REQUEST = Deed(
    "request",
    nouns="request ticket case claim complaint report dispute callback action operation "
    "rappel demande dossier reclamation signalement contestation opposition",
    stems="ticket case complaint note comment callback",
    implied_by="cancel refund return book send update profile delete draft handover",
)
HANDOVER = Deed(
    "handover",
    verbs="escalated escalade",
    stems="handoff handover escalat human agent advisor conseiller",
    implied_by="request send",
)
DONE = Deed(
    "done",
    nouns="payment transfer debit paiement virement prelevement",
    implied_by=REQUEST.implied_by + " request",
)

DEEDS = (CANCEL, REFUND, RETURN, BOOK, SEND, UPDATE, PROFILE, DELETE, DRAFT, REQUEST, HANDOVER)
BY_VERB = {verb: deed for deed in DEEDS for verb in deed.verbs.split()}
BY_NOUN = {noun: deed for deed in (*DEEDS, DONE) for noun in deed.nouns.split()}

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


def shows(deed: Deed, word: str) -> bool:
    """A stem of three letters is a whole word: `set` is not in `settle`, nor `add` in `address`."""
    return any(
        word.startswith(stem) if len(stem) > 3 else word == stem for stem in deed.stems.split()
    )


@lru_cache(maxsize=1024)
def name_words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name))


@lru_cache(maxsize=1024)
def deeds_of(tool: str) -> frozenset[Deed]:
    """What a tool does, as far as its name tells. Empty where it tells nothing."""
    named = name_words(tool)
    found = {deed for deed in DEEDS if any(shows(deed, word) for word in named)}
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
