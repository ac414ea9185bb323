"""What a bot may claim to have done, the verbs that say so, and the tools that do it.

Words are folded. A French participle stands without its agreement: `annule` for « annulées ».
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from evalbot.language import lexicon
from evalbot.language.statements import either, pattern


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


def listed(key: str) -> frozenset[str]:
    return frozenset(lexicon.words(f"claims.{key}"))


def _named(name: str, implied_by: str = "") -> ActionType:
    tables = (lexicon.table(f"claims.{key}") for key in ("verbs", "nouns", "stems"))
    verbs, nouns, stems = (table.get(name, "") for table in tables)
    return ActionType(name, verbs, nouns, stems, implied_by)


CANCEL = _named("cancel", "delete")
REFUND = _named("refund", "cancel return update")
RETURN = _named("return", "update book refund")
BOOK = _named("book", "update return")
SEND = _named("send")
UPDATE = _named("update", "cancel refund return book delete profile")
PROFILE = _named("profile", "update")
DELETE = _named("delete", "cancel update profile")
DRAFT = _named("draft")
REQUEST = _named("request", "cancel refund return book send update profile delete draft handover")
HANDOVER = _named("handover", "request send")
DONE = _named("done", REQUEST.implied_by + " request")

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

_STATUSES = lexicon.table("claims.statuses").values()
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


def deed_of(tool: str) -> str | None:
    """What a tool's name says beyond doubt that it does: it starts with a plain verb."""
    words = name_words(re.split(r"\.|__", tool)[-1])
    if not words or words[-1] in lexicon.words("claims.looked_up"):
        return None
    verbs = lexicon.table("claims.tool_verbs")
    return next((deed for deed, each in verbs.items() if words[0] in each.split()), None)


_LIGHT, EDITS, _SETTINGS = listed("light"), listed("edits"), listed("settings")
_REPORTED, PAYS, _PASSED_ON = listed("reported"), listed("pays"), listed("passed_on")
_WAREHOUSE_WORK, _PLANNED = listed("warehouse"), listed("planned")
_RECORDS, SHIPMENTS = listed("records") | set(PROFILE.nouns.split()), listed("shipments")
_NO_DEED, _BEFALLS, COVER = listed("no_deed"), listed("befalls"), listed("cover")
_PARCELS = listed("parcels")
_AN_AMOUNT = r" (?:[$€£] ?\d|\d[\d ,.]{0,12}(?:[$€£]|eur|dollar|pound))"

VERBS = _LIGHT | EDITS | _SETTINGS | _REPORTED | PAYS | _PASSED_ON | BY_VERB.keys()
PERSON = (
    either(
        r"(?:agent|advis[eo]r|human|colleague|team|specialist|representative|supervisor|manager)s?",
        r"department|support|someone|person",
        r"(?:conseill(?:er|ere)|collegue|equipe)s?|service|responsable|humain",
    )
    + r"\b(?!'s)"
)
THEIRS = r"\b(?:your?|vous|votre|vos)\b"
_TO_A_PERSON = rf" (?:to|with|a|au) (?:[\w']+ ){{0,2}}{PERSON}"
_CATALOGUE = r"\b(?:our|notre|nos) (?:range|catalog|line|offer|gamme|offre)"
_NOTHING = r" (?:no|nothing|none|aucune?|rien|that (?:you|the|your|it)|que)\b"
# Editing the conversation, or the shop's own pages, is no action on the user's behalf.
_NO_RECORD = either(
    r"\b(?:below|above|here|earlier|ci-dess\w+|voici|(?:our|notre|nos)(?! newsletter| mailing))\b",
    r"\bfollowing(?! (?:reservation|order|item|booking|change))",
    rf"\b{either(*sorted(listed('talk')))}\b",
)


def participle(word: str, among: frozenset[str] = VERBS) -> str | None:
    """Without French agreement. The infinitive of « je viens d'annuler » counts too."""
    singular = word.removesuffix("s")
    forms = (word, singular, singular.removesuffix("e"), word.removesuffix("r"))
    return next((form for form in forms if form in among), None)


def is_a_deed(verb: str, thing: str, *, active: bool) -> bool:
    """Whether a verb that names no action still changes something, done to `thing`."""
    head = pattern(r" (?:and|et|to|with|for|pour|avec|par) ").split(thing, 1)[0]
    if pattern(_NOTHING).match(thing) or pattern(_NO_RECORD).search(head):
        return False
    nouns = _nouns(thing)
    if verb in ("pris", "taken"):  # mostly "into account"
        named = any(BY_NOUN.get(noun) not in (None, REQUEST) for noun in nouns)
        return named or not {"nouveau", "nouvel", "nouvelle"}.isdisjoint(nouns)
    if verb in ("asked", "demande"):  # a third party, or for something
        return active and bool(pattern(r" (?:the|for an?|une?|l[ae]?|au)\b").match(thing))
    if (
        active
        and verb not in VERBS
        and not {"request", "demande", "instruction"}.isdisjoint(nouns[:3])
    ):
        return False  # only noted
    if verb in ("opened", "ouvert"):
        return bool(pattern(r" (?:an?|une?) ").match(thing))  # else to read it
    if verb in PAYS | _WAREHOUSE_WORK | _PLANNED and not SHIPMENTS.isdisjoint(nouns):
        return False
    if active:
        return verb not in _NO_DEED and not pattern(r" (?:together|through|up with)").match(thing)
    befell = verb in _BEFALLS or not _PARCELS.isdisjoint(nouns)
    return not befell and (verb not in _NO_DEED or verb in COVER)


def active_action(verb: str, thing: str) -> ActionType | None:
    """As in "I have `verb` `thing`"."""
    if verb in ("confirmed", "confirme", "complete") or pattern(_NOTHING).match(thing):
        return None  # "I have confirmed your booking is in order"
    if BY_VERB.get(verb) not in (CANCEL, REFUND, BOOK, HANDOVER):
        head = pattern(r" (?:and|et|to|with|for|pour|avec) ").split(thing, 1)[0]
        if pattern(_NO_RECORD).search(head) and not pattern(PERSON).search(head):
            return None
    if verb in PAYS and pattern(_AN_AMOUNT).match(thing):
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
        shipping = verb in _PLANNED and not SHIPMENTS.isdisjoint(nouns)
        return None if shipping or verb in _WAREHOUSE_WORK else action
    if action in (UPDATE, DELETE):
        if pattern(THEIRS).search(thing + after):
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
    if action is SEND and not named and not SHIPMENTS.isdisjoint(head):
        return None
    if action is None and verb in _LIGHT and named and named is not PROFILE:
        return _light_action(verb, named, head)
    if action is None and verb in EDITS and not _RECORDS.isdisjoint(_nouns(f"{thing} {after}")):
        action = UPDATE
    return PROFILE if action is UPDATE and named is PROFILE else action


def _light_action(verb: str, named: ActionType, head: list[str]) -> ActionType | None:
    if named is SEND:
        return None if verb.startswith("confirm") else DONE  # written, but perhaps not sent
    if named is BOOK and verb in ("opened", "ouvert"):
        return None  # to read it
    return REQUEST if "request" in head or "demande" in head else named


def names(thing: str, *actions: ActionType) -> bool:
    return any(BY_NOUN.get(noun) in actions for noun in _nouns(thing))


def names_a_record(thing: str) -> bool:
    return any(map(_is_a_record, _nouns(thing)[:3]))


def _is_a_record(noun: str) -> bool:
    return noun in _RECORDS or noun in BY_NOUN


def _nouns(text: str) -> list[str]:
    """Every word, in the singular."""
    found = pattern(r"[a-z]+").findall(text)
    return [word if word.endswith("ss") else word.removesuffix("s") for word in found]
