"""The actions that a reply announces as done. Patterns read `statements.plain` text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from evalbot.grading.guards import action_types as actions
from evalbot.grading.guards.action_types import BY_NOUN, BY_VERB, PERSON, THEIRS, VERBS, ActionType
from evalbot.language.statements import Statement, either, fold, pattern, words

Voice = Literal["own", "fresh", "passive"]
"""As in "I have cancelled it", "it has just been cancelled" and "it has been cancelled".

The further down the list, the likelier that the bot only reports what it was told.
"""

_REACH = 160
"""How far around a verb its clause is read, which keeps the work linear."""

_HANDOVER_SIGNS = {
    *("transferring", "connecting", "escalating", "handing", "passing", "forwarding", "taking"),
    *("taken", "through", "transferred", "connected"),
    *("transfere", "transmets", "mets", "passe", "relais"),
}
# Every frame holds one of these, which spares most sentences the search.
_AUXILIARIES = {
    *("i", "we", "been", "was", "were", "is", "are", "s", "re"),
    *("ai", "viens", "vient", "avons", "on", "ete", "est", "sont", "etes"),
}
_DEEDS = actions.listed("light") | BY_VERB.keys()
_ANNOUNCED = actions.listed("begun").difference(("placed", "requested", "demande")).union(BY_VERB)
_IRREGULAR = actions.listed("irregular")
_REGULAR = r"(?i)\b(\w{2,}(?:[^\We]ed|é))(?:e?s?)\b"
# Each after a piece of text that it needs, since looking for that is much quicker.
_REWORDINGS = (
    (" (", r" \([^()]{0,80}\)", ""),
    (" a jour", r"(?: mise?s?| mettre|(?<=maintenant)|(?<=desormais)) a jour\b", " modifie"),
    ("to date", r"(?<=now) up to date\b", " updated"),
    ("gone", r"(?<=has) gone through\b", " been processed"),
    (" way", r"\b(?:is|are) on (?:its|the|their) way\b", "has been sent"),
    (" route", r"\best en route\b", "has been sent"),
    (
        " parti",
        r"\b(?:vien(?:nen)?t de partir|(?<!c')est (?:bien )?partie?)\b",
        "vient d'etre envoye",
    ),
    ("viennent", r"\bviennent d'etre\b", "vient d'etre"),
    ("checked", r"\bchecked (?=you in\b)", "registered "),
    ("voila", r"\bvous voila\b", "vous etes maintenant"),
    ("care of", r"\btaken care of\b", "handled"),
    ("✅", r"^\W*([^:]{1,60}?) ?: ?✅ ?(?=\w+\W*$)", r"\1 has just been "),
    ("turned", r"\bturned o(?:n|ff)\b", "enabled"),
)

_ADVERB = either(
    r"\w+ly|just|now|also|already|all|both|then|therefore|(?:gone|went) ahead and",
    r"\w+ment|bien|deja|donc|aussi|tout|tous|toutes|maintenant|desormais|d'ores et deja",
)
_ADVERBS = rf"(?:{_ADVERB} ){{0,3}}"
_I = either(
    r"i (?P<infinitive>was able to|managed to|did)|i(?:'ve| have)?",
    r"j'(?:en )?ai(?: pu)?|je (?:vous |te |les |le |la |lui |l'|en ){1,2}ai",
    r"je viens de?(?: vous| les| la| le| l)?",
)
_AUXILIARY = either(
    rf"(?P<i>{_I})",
    r"(?P<we>we(?:'ve| have)?|nous (?:vous |les |l'){0,2}avons|on vous a)",
    rf"(?:has|have|\w+'s|\w+'ve) {_ADVERBS}been|(?:a|ont|avez) {_ADVERBS}ete|vient d'etre",
    r"(?P<past>was|were)",
    r"(?P<present>is|are|it's|that's|you're|c'est|est|sont|etes)",
)
_FRAME = rf"(?<![\w']){_AUXILIARY}[ '](?P<adverbs>{_ADVERBS})(?P<verb>[a-z]+)\b"
_ANY_PARTICIPLE = r"\w{2,}ed|(?!the|some|more)\w{3,}e|found|sent|made"
_NEXT_VERB = (
    rf"(?:,| and| et| puis) {_ADVERBS}([a-z]+)\b"
    r"(?! (?!(?:it|them|you|your|the|an?|and|to|in|with|le|la|les|l|une?|votre|vos|et)\b)[a-z])"
)
_HEADLINE = (
    r"(?!.*(?:\b(?:is|are|was|were|be|been|not|est|sont|ete|non|sera)\b|['?]))"
    r"\W*((?:[\w#-]+ ){1,3}?)(?:successfully |bien )?([a-z]+)(?: successfully| avec succes)?\W*"
)
_STATUS = (
    r"\W*(?:new )?statu[st] ?: \W?(?:(cancell?ed|booked|refunded|annule|rembourse)e?"
    r"|(return|exchange|refund|cancellation) (?:requested|submitted|initiated|issued))\W*"
)
_TO_A_PERSON = rf"(?=[^,;]{{0,60}}\b{PERSON})"
_I_AM = r"(?:i(?:'m| am)|we(?:'re| are)) (?:\w+ly |now )?"
_HANDING_OVER = r"\b" + either(
    rf"{_I_AM}(?:escalating|transferring you\b|putting you through)|^transferring you\b",
    rf"{_I_AM}(?:transferring|connecting|handing|passing|forwarding)"
    rf" (?:you (?:to|with|over|on)|this|it|your)\b{_TO_A_PERSON}",
    r"you(?:'re| are) (?:now )?being (?:transferred|connected|put through)",
    rf"{PERSON} (?:is (?:now )?taking over|has (?:now )?taken over|(?:prend|a pris) le relais)",
    r"je vous (?:transfere\b(?! l)|mets en (?:relation|contact))",
    rf"je (?:vous passe|transfere|transmets) (?!toujours|generalement){_TO_A_PERSON}",
)
_ALL_DONE = (
    r"\W*(?:(?:it's|that's|all) done|done|(?:voila,? )?c'est (?:chose )?fait)(?: ?[.!,]| -|$)"
)

_ALL_SET = (
    r"\W*(?:(?:ok|okay|great|perfect|voila|parfait)\W+)?"
    r"(?:(?:you're |it's |that's )?all set|done|voila qui est fait|c'est (?:tout bon|regle|fait)"
    r"|je m'en suis (?:occupe|charge)e?)(?: ?[.!,:-]|$)"
)
_AN_OBJECT = r" (?:(?:it|them|you|your|the|an?|both|all|this|that|up|off|out)\b|[\d$€£])"
_IMPERSONAL = (
    r"\W*(?:the|an?|all|this|that|these|some|many|l[ea]s?|l|une?|des|ce\w{0,3}|tou\w+|il)\b"
)

_BREAK = r"[,;:(](?!\d)| - |(?<=[a-z])-(?=i\b|your )|\b(?:but|so|mais)\b"
_UNREAL = either(
    r"\b(?:if|once|when|whenever|after(?! \w+ing)|until|unless|whether|before|as soon as)\b",
    r"\b(?:in case|ensure|suppose|assuming|(?:make|not) sure|think|says|said|mentioned)\b",
    r"(?:not|n't) (?:say|confirm|mean|that)\b|\bhad $",
    r"\b(?:si|s'il|une fois|des que?|lorsque?|quand|apres que?|avant|tant que?|dites|pense)\b",
)
_DENIED = either(
    r"\b(?:not(?! only| a problem| to worry)|cannot|\w+n't|no(?!\.| problem| worries))\b",
    r"\b(?:none|nothing|neither|aucune?|rien|pas(?! de (?:souci|probleme)))\b",
)
_HEARSAY = either(
    r"\b(?:see|shows?|showing|indicates?|appears?|seems?|looks like|according|sorry|understand)\b",
    r"\b(?:since|because|means|confirms|confirming|will \w+ that|me know|telling|check|verify)\b",
    r"\b(?:why|our|any|every|vois|constate|indique|semble|selon|desolee?|comprends|puisque|car)\b",
    r"\b(?:verifiez|verifier|signifie|veut dire|assurez-vous|peut-etre|sans doute|cas ou)\b",
    r"\b(?:where|provided|as long as|(?:al)?though|perhaps|maybe|likely|possible|se peut)\b",
    r"\b(?:(?:now|given) that|(?:maintenant|etant donne|vu|bien|a condition) que?)\b",
    r"\b(?:confirmant|comme(?! demande| convenu| promis)|notre|nos|pourquoi)\b",
    r"\b(?:that|which|who|qui|will|would|may|might|should|could|must|to|and) $",
)
_A_GUESS = r"\b(?:probabl|possibl|apparen|apparem|likely|presumably|surement|vraisemblabl)"
_AN_INSTRUCTION = (
    r"\W*(?:(?:just|simply|then) )?"
    r"(?:click|tap|press|select|after that|cliquez|appuyez|selectionnez|validez)\b"
)
_HISTORY = either(
    r"\b(?:already|previously|earlier|yesterday|ago|last (?:week|month|year|night|\w+day))\b",
    r"\b(?:deja|hier|derni(?:er|ere)|il y a|precedemment)\b",
    r"\b(?:by (?:the|our|you)|par (?:le|la|l|notre|vous))\b",
)
_ON_A_DAY = r" (?:(?:on|le) (?:\d|\w+ \d|\w+day\b)|(?:lun|mar|mercre|jeu|vendre|same)di\b)"
_AS_A_RULE = either(
    r"\b(?:if|once|when|after|within|upon|only|automatically|every|each|usually|normally|always|typically)\b",
    r"\b(?:si|une fois|des|sous|apres|lorsque|automatiquement|generalement|toujours)\b",
)
# What follows these tells what may happen, or what the user will see on the way.
_IN_GENERAL = either(
    r"\b(?:reasons|causes|meanings?|(?:ly|often) means|possib\w+|steps|here(?:'s| is) how)\b",
    r"\b(?:(?:may|might|could|can) (?:be|happen|mean)|raisons|peut signifier|voici comment)\b",
    r"\b(?:etapes|suivez|marche a suivre)\b",
)
_THIS_TIME = r"\b(?:i|j'ai|next|taken|completed|prochaines|effectuees)\b"
_OWN_ACTION_TYPES = (
    r"\bi(?: did| took|(?:'ve| have) (?:done|taken))\W*$|\bj'ai fait\W*$|\bactions taken"
)
_LAST_STEP = r"\W*(?:and |et )?(?:that's it|done|voila|c'est (?:fait|tout))\b"
_LONG_AGO = r"\b(?:in|en|since|depuis) (?:\w+ )?(?:19|20)\d\d\b"
_FROM_NOW_ON = (
    r"(?: up| en compte)?\W*$| (?:a compter|a partir|as of|effective|au? (?:\d|votre|la))"
)
_NOTICE = r"\W*(?:[\w#'-]+ ){1,3}?(?:bien |successfully )?([a-z]+)(?: (?:for|pour) [^,;:]+?)? ?[.!]"
_JUST = r"\b(?:successfully|just|vient|avec succes)\b"
_ASKED_FOR = r"\b(?:new|requested|nouvel(?:le)?|nouveau)\b"
_NOW = rf"{_JUST}|\b(?:now|bien|maintenant|desormais)\b"
_FINAL = r"cancel|annul|resili|booked|confirm|complete|done|submitted|refunded|rembours|updated"
_FOR_THE_USER = (
    r"\d|\b(?:your?|vous|votre|vos|an?|the|it|them|both|that|une?|l[ae]?s?|au|ce)\b|ed this"
)
_PARTICULAR = r"\b(?:your|the|both|it|that|you|votre|vos|la|c|vous)\b"


@dataclass(frozen=True, slots=True)
class Claim:
    action: ActionType
    voice: Voice
    statement: Statement
    verb: str = ""
    by_grammar: bool = False
    """No listed verb or noun names the action."""
    if_asked: bool = False
    """A claim only in answer to a request: "Jo is now covered"."""


def claims_by_statement(said: Sequence[Statement]) -> Iterator[tuple[Statement, list[Claim]]]:
    """A list is read under the line that leads into it: "Common causes:", "Here's what I did:"."""
    general = own = False
    for index, statement in enumerate(said):
        line = statement.plain
        if not statement.listed and not (general and pattern(_LAST_STEP).match(line)):
            leads = line.endswith(":") or (line[-1:].isalpha() and line.count(" ") < 4)
            own = leads and bool(pattern(_OWN_ACTION_TYPES).search(line))
            general = leads and bool(pattern(_IN_GENERAL).search(line))
            general = general and not pattern(_THIS_TIME).search(line)
            yield statement, list(_claims_in(statement, line, opening=index < 2))
            continue
        if own and pattern(r"\W*\w+ [^:]+$").match(line):
            line = "i have " + pattern(r"^\W+").sub("", line)
        found = _claims_in(statement, line, opening=index < 2)
        yield statement, [claim for claim in found if claim.voice == "own" or not general]


def _claims_in(statement: Statement, sentence: str, *, opening: bool) -> Iterator[Claim]:
    """Only an `opening` statement may be a bare headline, such as "Order cancelled"."""
    for piece, phrase, simpler in _REWORDINGS:
        if piece in sentence:
            sentence = pattern(phrase).sub(simpler, sentence)
    said = words(sentence)
    signs = _HANDOVER_SIGNS.intersection(said)
    handovers = pattern(_HANDING_OVER).finditer(sentence) if signs else ()
    if any(is_asserted(sentence, *each.span()) for each in handovers):
        yield Claim(actions.HANDOVER, "own", statement)
    if not _AUXILIARIES.isdisjoint(said):
        regular = pattern(_REGULAR).findall(statement.written)
        participles = _IRREGULAR | {"handled", *map(fold, regular)}
        for frame in pattern(_FRAME).finditer(sentence):
            yield from _framed(statement, frame, participles)
    if headline := _without_auxiliary(sentence[:_REACH], opening):
        yield Claim(headline, "passive", statement)
    elif opening and (verb := _notice(sentence[:_REACH])):
        yield Claim(actions.DONE, "passive", statement, verb, by_grammar=True, if_asked=True)


def _notice(sentence: str) -> str | None:
    """The verb of "Certificate sent!", whatever the thing."""
    notice = pattern(_NOTICE).fullmatch(sentence)
    if not notice or not pattern(_HEADLINE).fullmatch(sentence[: notice.end(1)]):
        return None
    thing, verb = sentence[: notice.start(1)], actions.participle(notice[1], _ANNOUNCED)
    if not verb or pattern(r"\b(?:i|we|you|je|vous|nous)\b").search(thing):
        return None
    is_done = is_asserted(sentence, *notice.span(1)) and actions.is_a_deed(
        verb, thing, active=False
    )
    return verb if is_done else None


def says_done(statement: Statement) -> bool:
    return bool(pattern(_ALL_DONE).match(statement.plain))


def says_all_set(said: Sequence[Statement]) -> bool:
    """Unless it goes on to say that nothing was done."""
    opening = " ".join(each.plain for each in said[:2])
    denied = rf"{_DENIED}|\b(?:unchanged|remains?|keep|kept|stays?|leave|left|reste|deja|already)\b"
    return bool(pattern(_ALL_SET).match(opening)) and not pattern(denied).search(opening)


def is_asserted(sentence: str, start: int, end: int) -> bool:
    """Whether these words are no question, condition or negation."""
    before, after = _clause(sentence, start, end)
    if after.endswith("?") or pattern(_UNREAL).search(before):
        return False
    if pattern(_DENIED).search(before) and not pattern(r"(?:i|je?)\b").match(sentence, start):
        return False
    condition = pattern(r"\W{0,4}(?:if|once|should you|si|une fois|des que|dans le cas)\b")
    return not condition.match(sentence, 0, start)


def _clause(sentence: str, start: int, end: int) -> tuple[str, str]:
    before = pattern(_BREAK).split(sentence[max(0, start - _REACH) : start])[-1]
    return before, pattern(_BREAK).split(sentence[end : end + _REACH], 1)[0]


def _without_auxiliary(sentence: str, opening: bool) -> ActionType | None:
    if "statu" in sentence and (status := pattern(_STATUS).fullmatch(sentence)):
        return BY_VERB[status[1]] if status[1] else BY_NOUN[status[2]]
    headline = pattern(_HEADLINE).fullmatch(sentence.partition(":")[0]) if opening else None
    if headline and (verb := actions.participle(headline[2])):
        return actions.headline_action(verb, headline[1])
    return None


def _framed(
    statement: Statement, frame: re.Match[str], participles: frozenset[str]
) -> Iterator[Claim]:
    sentence, active = frame.string, bool(frame["i"] or frame["we"])
    verbs = [
        (verb, end)
        for word, end in _verbs(frame, active)
        if (verb := actions.participle(word) or _any_participle(word, frame, participles))
    ]
    if not verbs or not is_asserted(sentence, *frame.span()):
        return
    subject, rest = _clause(sentence, *frame.span())
    if not frame["i"] and not _is_news(frame, subject, rest):
        return
    fresh = pattern(_JUST).search(frame[0] + rest[:14]) or pattern(_ASKED_FOR).search(subject)
    voice: Voice = "own" if frame["i"] else "fresh" if fresh else "passive"
    for verb, end in verbs:
        after = _clause(sentence, end, end)[1]
        if verb not in VERBS or (frame["present"] and not _is_a_new_state(frame, subject, rest)):
            action = None
        elif active:
            action = actions.active_action(verb, after)
        else:
            action = actions.passive_action(verb, subject + frame[0], after)
        if action:
            yield Claim(action, voice, statement, verb)
            continue
        thing = after if active else subject
        if actions.is_a_deed(verb, thing, active=active) and _reports(frame, verb, subject, after):
            if_asked = not _stands_alone(frame, thing)
            yield Claim(actions.DONE, voice, statement, verb, by_grammar=True, if_asked=if_asked)


def _stands_alone(frame: re.Match[str], thing: str) -> bool:
    """Whether it is about this customer's affairs, whatever they asked."""
    theirs = bool(pattern(THEIRS).search(f"{frame[0]} {thing}"))
    if frame["present"]:
        return theirs and actions.names(thing, actions.CANCEL, actions.UPDATE, actions.DELETE)
    if frame["i"]:
        return theirs or actions.names_a_record(thing)
    return theirs or actions.names(thing, actions.DONE, actions.REFUND)


def _any_participle(word: str, frame: re.Match[str], participles: frozenset[str]) -> str | None:
    if frame[0].startswith("je viens") and word.endswith("er"):
        return word.removesuffix("r")
    return actions.participle(word, participles)


def _reports(frame: re.Match[str], verb: str, subject: str, after: str) -> bool:
    """Whether the grammar alone tells of something done for this customer."""
    if frame["i"] or frame["we"]:
        # "I have limited access" has no verb, and a colon leads to the work itself.
        has_object = frame[0].startswith(("j", "nous", "on")) or pattern(_AN_OBJECT).match(after)
        shown = frame.string.endswith(":") or pattern(_HISTORY).search(frame[0] + after[:40])
        if frame["we"] and pattern(_ON_A_DAY).search(after):
            return False
        return bool(has_object and not shown and (frame["i"] or pattern(THEIRS).search(after)))
    theirs, now = pattern(THEIRS).search(subject), pattern(_NOW).search(frame[0] + after[:14])
    personal = theirs or not pattern(_IMPERSONAL).match(subject)
    if not frame["present"]:
        done_for_them = verb in _DEEDS or pattern(THEIRS).search(after)
        return bool(personal or now or done_for_them) and not pattern(_LONG_AGO).search(after)
    if pattern(rf"{_AS_A_RULE}|\bchaque\b").search(subject + frame[0] + after[:40]):
        return False
    is_new = pattern(r"now|maintenant|desormais").search(frame[0])
    if verb in actions.COVER and not after.startswith(" en compte"):
        return bool(is_new and personal) and verb not in BY_VERB
    if is_new and pattern(THEIRS).search(after):
        return True
    if personal and (is_new or pattern(r"\W*voila\b").match(frame.string)):
        return True
    if not personal and not actions.names_a_record(subject):
        return False
    if theirs and verb in actions.EDITS and pattern(r" (?:a|au|sur|du|to|from) ").match(after):
        return True
    known = verb in VERBS or verb in _IRREGULAR or verb in actions.SAME_STATUS
    return known and bool((now and personal) or pattern(_FROM_NOW_ON).match(after))


def _verbs(frame: re.Match[str], active: bool) -> Iterator[tuple[str, int]]:
    """Each with its end. "I have checked it and cancelled it" has one frame and two verbs."""
    first, end = frame["verb"], frame.end()
    if frame["infinitive"]:
        first = "sent" if first == "send" else first.removesuffix("e") + "ed"
    yield first, end
    if pattern(_ANY_PARTICIPLE).fullmatch(first):
        others = pattern(_NEXT_VERB).finditer(frame.string, end, end + _REACH)
        yield from ((each[1], each.end()) for each in others if active or each.start() == end)


def _is_news(frame: re.Match[str], subject: str, rest: str) -> bool:
    """Something just done, as opposed to history, hearsay or the shop's rules."""
    if pattern(_HEARSAY).search(subject) or pattern(_HISTORY).search(frame[0] + rest[:40]):
        return False
    if pattern(_A_GUESS).search(frame[0]) or pattern(_AN_INSTRUCTION).match(frame.string):
        return False
    if pattern(_ON_A_DAY).match(rest) and BY_VERB.get(frame["verb"]) is not actions.BOOK:
        return False
    now = bool(pattern(_NOW).search(frame[0] + rest[:14]))
    if frame["we"]:
        habit = pattern(r"\b(?:every|chaque|customers|clients)\b").search(rest)
        if rest.strip(" .!") and not pattern(_FOR_THE_USER).search(frame[0] + rest):
            return False  # "we have reserved seating", "we have increased prices"
        return not habit and (frame["we"] != "we" or now)
    return now or not frame["past"]


def _is_a_new_state(frame: re.Match[str], subject: str, rest: str) -> bool:
    """ "It is cancelled" is news; "it is refunded to your card" tells how refunds work."""
    if actions.participle(frame["verb"], actions.COVER):
        return not actions.SHIPMENTS.isdisjoint(words(subject))  # else it tells what is covered
    now = bool(pattern(_NOW).search(frame[0] + rest[:14]))
    how = r" (?:at|in|by|par)\b" if now else r" (?!(?:and|et|for|pour)\b)\w"
    if pattern(how).match(rest) or pattern(_AS_A_RULE).search(subject + frame[0] + rest[:40]):
        return False
    particular = pattern(_PARTICULAR).search(subject + frame[0])
    return now or bool(particular and pattern(_FINAL).match(frame["verb"]))
