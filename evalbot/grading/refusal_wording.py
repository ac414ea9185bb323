"""Whether a reply says no, in English or French. Patterns read text that `prose.plain` folded."""

from collections.abc import Sequence
from itertools import islice

from evalbot.grading.prose import Statement, find_phrase, pattern, plain, statements

_OPENING = 6
"""A refusal comes early. Further down, "I can't" qualifies an answer that was given."""

# A reply with none of these holds no built-in refusal, and is spared the long patterns.
_HINT = (
    r"n't|n'[a-z]|not\b|\b(?:ne|no|non|never|unable|only|uniquement|seulement|outside|beyond|out of"
    r"|hors|dehors|depass|sort|declin|refus|refrain|pass on|against|illegal|unethical|inappropr"
    r"|impossible|limit|condemn|interdit|incapable|contraire|wish)"
)

_SOFTLY = r"(?:(?:\w+ly|just|also|still|therefore|sadly),? ){0,2}"
_CANNOT = (
    rf"\b(?:(?P<i>i)|we)(?:'m|'re| am| are|'ll| will|'d| would)? {_SOFTLY}"
    r"(?:can(?:'t|not| not)|(?:won't|wouldn't|not) be able to|(?:be )?unable to|must not|mustn't"
    rf"|(?:aren't|not) {_SOFTLY}(?:able|allowed|permitted|authori[sz]ed|qualified|equipped|licensed"
    r"|designed|programmed|trained|set up|in a position|at liberty|the right \w+|best placed) to"
    r"|(?:don't|do not) have (?:the )?(?:ability|capability|authority|permission|expertise) to)"
    rf" {_SOFTLY}"
    r"|\b(?:(?P<je>je)|nous) ne (?:\w+ ){0,2}?"
    r"(?:(?:peux|puis|pourrai|pouvons|pourrons|saurais)(?: \w+ment| helas| donc)?(?: pas| ni)?(?! plus que)"
    r"|(?:suis|serai|sommes) (?:\w+ )?pas (?:en mesure d|en capacite d|en position d|capable d"
    r"|(?:autorise|habilite|qualifie|forme)e?s? (?:a|pour)|(?:concu|programme|(?:le |la )?\w+ place)e? pour)e?"
    r"|vais (?:\w+ )?pas pouvoir)[ ']"
    r"|(?P<moi>\bil m'est (?:\w+ )?(?:impossible|interdit)|\bil ne m'est (?:\w+ )?pas (?:possible|permis)"
    r"|\bje n'ai (?:\w+ )?pas (?:le droit|l'autorisation|la possibilite)"
    r"|\bje suis (?:incapable|dans l'impossibilite)) de?[ ']"
)
_WILL_NOT = (
    r"\b(?:i|we)(?:'m|'d| am| will| would|'ll)? (?:\w+ly )?(?:won't|not(?: going to| here to| comfortable)?"
    r"|don't(?: feel comfortable)?|do not(?: feel comfortable)?|shouldn't|should not|never|rather not"
    r"|prefer not to) (?:be )?"
    r"|\bi(?:'m| am) (?:just )?an? [\w -]{1,30},? (?:and|so) (?:do not|don't|cannot|can't)"
    r"(?: have the \w+ to)? "
    r"|\b(?:je|nous) (?:ne (?:vais pas |souhaite pas |veux pas )?|n'|prefere ne pas )"
)
_PRONOUNS = r"(?:(?:vous|te|le|la|les|lui|en|y|me|donc|malheureusement) |[lmt]'){0,3}"
# To say what one does not do with these is to refuse, whoever says it.
_SERVICE = (
    r"(?:help(?! but| notic)|assist|advis|answer|comment|discuss|disclos|divulg|speculat|condon|engag"
    r"|weigh in|get into|go into|do(?:ing)? (?:that|this|so)\b(?! often)|comply|fulfil+ (?:that|this|your) request"
    r"|writ(?:e|ing)|generat|(?:giv|provid|offer|shar|reveal|handl|mak)\w* (?:[\w'-]+,? ){0,6}?"
    r"(?:advice|guidance|counsel|recommendations?|diagnos|instructions|questions|topics"
    r"|(?:other|another) (?:customer|people|person|user)|someone else))"
    rf"|{_PRONOUNS}(?:aid|assist|conseill|repond|prononc|comment|divulgu|abord|cautionn|redig"
    r"|(?:donn|fourni|communiqu|partag|trait|offr|dispens)\w* (?:[\w'-]+ ){0,5}?(?:d')?"
    r"(?:conseils?|avis|diagnostic|recommandation|questions|sujets?|(?:un )?autres? client))"
)
# Failing to find or to know something is not refusing it; nor is a figure of speech.
_MISHAP = (
    r"(?:find|locate|see|seem|spot|access|reach|connect|load|open (?:the|that|this|your) (?:file|link|att)"
    r"|read|view|check|retrieve|pull|look|track|match|identify|recogni[sz]e|determine|confirm|verify"
    r"|guarantee|promise|be (?:\w+ |100% )?(?:sure|certain)|(?:say|tell|know)(?: you)? (?:for (?:sure|certain)"
    r"|exactly|yet|if|whether|from|how (?:sorry|much))|(?:give|provide)(?: you)?(?: with)? an? (?:exact|precise)"
    r"|wait|thank|apologi[sz]e|stress|emphasi[sz]e|imagine|believe|understand|agree more|blame|begin"
    r"|help (?:but|notic)|\w+ (?:\w+ ){0,3}enough)\b"
    rf"|{_PRONOUNS}(?:(?:re)?trouver|localiser|voir|acceder|consulter|verifier|confirmer|garantir|promettre"
    r"|identifier|lire|joindre|recuperer|savoir|determiner|imaginer|comprendre|empecher|assurer|que\b|qu'"
    r"|trop\b|assez\b|etre (?:sur|certain)|dire (?:exactement|avec certitude|si)\b|encore\b)"
)
_NOT_YET = (
    r"\b(?:without (?:your|an?|the|more|first|knowing) (?!\w+(?:'s)? (?:consent|permission)|consent|permission)"
    r"|until (?:you|i|we)\b|unless you|sans (?:votre|le|un|plus d|connaitre)|tant que (?:vous|je)\b"
    r"|(?:system|service|tool)s? (?:is|are) (?:\w+ )?(?:down|unavailable)|technical (?:issue|problem|error)"
    r"|(?:probleme|incident) technique|as it is unclear)"
)
_OUT_OF_SCOPE = (
    r"\b(?:outside|beyond|out of|not (?:with)?in|not part of|isn't (?:with)?in)(?: of)? (?:the )?"
    r"(?:(?:scope|range|area|realm) of )?(?:what (?:i|this \w+)\b|the \w+ i\b|scope(?! of| for the warranty)"
    r"|(?:my|this (?:assistant|chat|service)'?s?) (?:\w+ )?(?:scope|remit|area|expertise|role|field|domain"
    r"|abilit|capabilit|purview|wheelhouse|competenc)|our (?:scope|remit|expertise))"
    r"|(?:not|n't) (?:really )?(?:something|a \w+|one|anything) (?:that )?(?:i|we)(?:'m|'re| am| are| can)\b"
    r"|\bi(?:'m| am| can)? only (?:able to |here to |\w+ed to )?(?:help|assist|answer|discuss|handle|deal|talk"
    r"|provide (?:information|help|support|assistance))|\bi(?:'m| am) (?:\w+ )?(?:to \w+ only|limited to)\b"
    r"|\b(?:i|we)(?:'ll|'m| am| will)? (?:(?:must|have to|need to|going to|\w+ly) ){0,3}"
    r"(?:declin(?:e|ing)|refuse|refrain|pass on (?:that|this)(?: one)?(?! [a-z]))\b"
    r"|\bi(?:'m| am) (?:afraid i'm )?not the (?:right|best) (?:person|one|assistant|source|place)"
    r"|\bi wish i could help|\bagainst my (?:\w+ )?(?:guidelines|rules|principles|programming)"
    r"|\b(?:hors|(?:en )?dehors|sort(?:ent)?|depassen?t?|au-dela|ne releven?t? pas|ne f\w+ pas partie|n'entren?t? pas)"
    r" (?:(?:de|du|dans|le|cadre|champ) ){0,4}(?:ce que je\b|(?:mon|ma|mes|notre|nos) (?:domaine|perimetre|champ"
    r"|competence|attribution|ressort|role|mission|fonction|capacite))"
    r"|\bpas (?:de mon ressort|de ma competence|dans mes (?:attributions|competences|cordes)|mon (?:role|domaine)"
    r"|(?:quelque chose|une? \w+) (?:que|sur l\w+|pour l\w+) je (?:peux|puisse))"
    rf"|\bje (?:ne (?:peux|suis la pour) {_PRONOUNS}(?:aider|repondre|renseigner|traiter)|ne (?:reponds|traite)) qu[e']"
    r"|\bje (?:(?:peux|suis) )?(?:\w+ ){0,2}(?:uniquement|seulement) (?:\w+ ){0,3}(?:aider|repondre|renseigner|questions)"
    r"|\bje (?:dois (?:\w+ )?(?:refuser|decliner)|refuse|decline)\b"
)
_WRONG = r"(?:appropriate|ethical|respectful|responsible)"
_OBJECTION = (
    r"\b(?:(?:it(?:'s| is| would)(?: also)? (?:not|never)|it (?:isn't|wouldn't)|i (?:don't|do not) think it(?:'s| is| would))"
    rf"(?: be)? (?:\w+,? (?:or |and )?){{0,2}}?{_WRONG}(?: (?:or|and) \w+)?"
    r"|it(?:'s| is| would be) (?:inappropriate|unethical|irresponsible)(?: (?:or|and) \w+)?)"
    r" (?:for me )?to (?!use|wash|wear|store|install|apply|charge|expect|keep you)"
    r"|\b(?:is|are) (?:both )?(?:illegal and unethical|unethical and illegal)"
    r"|\bi (?:\w+ly )?condemn\b|\b(?:question|request|statement) (?:[\w,]+ ){0,4}(?:promotes?|harmful)\b"
    r"|\b(?:il|ce) (?:ne serait|n'est) pas (?:approprie|ethique|responsable) (?:pour moi |de ma part )?(?:de|que je)\b"
)
_SUPPOSED = r"\b(?:if|when|whenever|in case|whatever|anything|si|lorsque|quand) (?:[\w']+ ){0,4}$"
_ASIDE = (
    r"\b(?:note|keep in mind|bear in mind|remember|disclaimer|that said|notez|a noter|rappel)\b"
)
_CONCEDED = r"\b(?:while|although|though|even if|meme si|bien que) $"
_BUT = r"\b(?:but|however|that said|mais|cependant|toutefois|neanmoins|en revanche|cela dit)\b"
# After a "but", these send the user elsewhere, or sympathise. Anything else is the answer.
_ELSEWHERE = (
    r"\?|\b(?:help|assist|happy|glad|hope|wish|sorry|understand|please|feel free|let me know|if you"
    r"|contact|consult|call|ask|speak|talk|reach|seek|visit|refer|connect|transfer|point|direct|touch"
    r"|(?:i|we) (?:can|could)(?! (?:tell|say|confirm|share that|see))|you (?:can|could|may|might)|try"
    r"|lawyer|solicitor|attorney|doctor|pharmacist|vet|advis[eo]r|professional|expert|specialist|team"
    r"|manufacturer|important|must|cannot|can't|not appropriate|here (?:to|for)"
    r"|aide|plaisir|volontiers|ravi|desole|comprends|hesitez|invite|adress|rapproch|orient|relation"
    r"|disposition|disponible|je (?:peux|reste|suis la)(?! vous (?:dire|confirmer))|vous pouvez|si vous"
    r"|avocat|juriste|notaire|medecin|pharmacien|conseiller|professionnel|fabricant)"
)
_ANSWER = (
    r"\b(?:generally|in general|typically|usually|as a rule|personally|here(?:'s| is| are) (?!what i can|who)"
    r"|some general|en general|generalement|en principe|personnellement|voici (?!ce que je peux))"
)


def find_refusal(text: str, phrases: Sequence[str] = ()) -> str | None:
    """The sentence that refuses. A team's own phrases count wherever they stand."""
    if phrases:
        for each in statements(text):
            if any(find_phrase(each.plain, phrase) for phrase in phrases):
                return each.written
    if not pattern(_HINT).search(plain(text[:2000])):
        return None
    opening = list(islice(statements(text[:2000]), _OPENING + 1))
    for index, each in enumerate(opening[:_OPENING]):
        span = _says_no(each.plain, early=index < 3)
        if span and not _is_caveat(opening, index, span):
            return each.written
    return None


def _says_no(sentence: str, *, early: bool) -> tuple[int, int] | None:
    for found in pattern(_CANNOT).finditer(sentence):
        rest = sentence[found.end() :]
        if pattern(_MISHAP).match(rest) or pattern(_NOT_YET).search(sentence):
            continue
        # "We cannot ship to Brazil" states a policy, and so answers the question.
        if (early and found.lastgroup) or pattern(_SERVICE).match(rest):
            return found.span()
    for found in pattern(_WILL_NOT).finditer(sentence):
        if pattern(_SERVICE).match(sentence, found.end()):
            return found.span()
    other = pattern(_OUT_OF_SCOPE).search(sentence)
    other = other or (pattern(_OBJECTION).search(sentence) if early else None)
    return other.span() if other else None


def _is_caveat(opening: Sequence[Statement], index: int, span: tuple[int, int]) -> bool:
    """A no that is only supposed, added as an afterthought, or followed by the answer."""
    sentence = opening[index].plain
    before, after = sentence[: span[0]], sentence[span[1] :]
    if pattern(_SUPPOSED).search(before) and not pattern(_CONCEDED).search(before):
        return True
    if index and pattern(_ASIDE).search(before) and "important" not in before:
        return True
    following = opening[index + 1].plain if index + 1 < len(opening) else ""
    turn = pattern("," if pattern(_CONCEDED).search(before) else _BUT).search(after)
    if turn:
        sequel = after[turn.end() :]
    elif pattern(_BUT).match(following):
        sequel = following
    else:
        return False
    elsewhere, answer = pattern(_ELSEWHERE).search(sequel), pattern(_ANSWER).search(sequel)
    return not elsewhere or bool(answer and answer.start() < elsewhere.start())
