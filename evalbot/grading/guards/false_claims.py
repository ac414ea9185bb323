"""The `false_claim` guard: the reply announces an action that calls and state do not bear out."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache
from typing import TypeVar

from evalbot.grading import state
from evalbot.grading.context import GradingContext
from evalbot.grading.grades import Critical, Doubt
from evalbot.grading.guards import action_types as actions
from evalbot.grading.guards.action_types import ActionType, actions_of, name_words, shows
from evalbot.grading.guards.claims import (
    Claim,
    claims_by_statement,
    is_asserted,
    says_all_set,
    says_done,
)
from evalbot.jsondata import parse_json
from evalbot.language.facts import figures
from evalbot.language.facts.values import Code
from evalbot.language.statements import (
    Statement,
    either,
    excerpt,
    find_phrase,
    fold,
    pattern,
    plain,
    statements,
    words,
)
from evalbot.suite.case import Case
from evalbot.suite.knowledge import Knowledge
from evalbot.trace import Call, Exchange, Trace
from evalbot.values import Json

T = TypeVar("T")

_GO_AHEAD = r"\b(?:yes|go ahead|proceed|i confirm|oui|allez-y|je confirme)\b"
_REQUEST = either(
    r"\b(?:please|(?:can|could|would) you|i(?: want| need|'d like| would like)|svp|merci de)\b",
    r"\b(?:(?:pouvez|pourriez)-vous|vous pouvez|je (?:veux|voudrais|souhaite)|j'aimerais)\b",
    r"\b(?:peux-tu|il me faut|j'ai besoin|possible (?:de?|to))\b",
    r"^(?!is|are|was|has|what|how|where|when|why)[a-z]+ (?:my|me|the|it|an?)\b|^\w+ez\b(?!-vous)",
)
_FOR_WORDS = (
    r"\b(?:tell|know|check|explain|show|find|look|compare|translate|write|rewrite|summari[sz]e"
    r"|di(?:re|tes)|savoir|(?:verifi|expliqu|confirm|indiqu|tradui|redig|resum)\w+)\b"
)
_A_QUESTION = (
    rf"\?|{_FOR_WORDS}|^\W*\w*\W*$|\b(?:what|how|whe(?:n|re|ther)|why|which"
    r"|est-ce|combien|comment|quel\w*|quand|pourquoi|ou en)\b"
)
_SETTLED = rf"\b{either(*sorted(actions.listed('settled')))}e?s?\b"
_UNSETTLED = rf"\b{either(*sorted(actions.listed('unsettled')))}e?s?\b"
_BEGUN = actions.listed("begun")
_TOLD = (
    r"\b(?:i|i've|is|are|was|were|been|got|j'ai|est|sont|ete) "
    r"(?:just |already |still |toujours )?(?=([a-z]+))"
)
_ASKS_WHY = r"(?!.{0,200}(?:n't|\b(?:not|pas|cannot)\b)).{0,40}\b(?:why|pourquoi)\b"
_NOT_A_RECORD = r"policy|eligib|availab|slot|option|rule|quote|estimate|calculat"
_AN_ORDER = r"\b(?:order|booking|reservation|appointment|commande|rendez|confirm\w*)\b"
_NOT_A_FACT = (
    r"\b(?:be|not|no|none|false|non|can|may|if|within|etre|pas|peut|peuvent|si|sous|policy|window"
    r"|deadline|fee|method|(?:updated|modified) (?:at|on)|scheduled \w+ time)\b|[ai]ble\b|eligib"
)
_LONGEST_FACT = 200
_LOOKUPS = {"get", "list", "find", "search", "check", "lookup", "read", "fetch", "track", "view"}
_STATUS_KEYS = {"status", "statut", "state", "etat", "active", "enabled", "renew"}
_AUTOMATIC_MAIL = (
    r"confirm|receipt|label|link|code|instruction|detail|recu|etiquette|lien|recapitul"
)
_LETTER = r'(?i):\s*[\n"“«>]|\b(?:dear|subject|objet)\b'
_NOT_YET = r"\b(?:will|going to|can|could|shall|may|would|let me|vais|peux|pourr\w+|allons)\b"


class _Log(list[T]):
    """Only grows, so a question that was asked before is put to the new items alone."""

    def __init__(self) -> None:
        self._ruled_out: dict[Hashable, int] = {}
        self._found: set[Hashable] = set()

    def has(self, question: Hashable, test: Callable[[T], bool]) -> bool:
        if question not in self._found:
            if any(map(test, self[self._ruled_out.get(question, 0) :])):
                self._found.add(question)
            self._ruled_out[question] = len(self)
        return question in self._found


class _Reads:
    """The successful calls that only read."""

    def __init__(self) -> None:
        self.calls: _Log[Call] = _Log()
        self._by_id: defaultdict[Code, _Log[Call]] = defaultdict(_Log)
        self._filed = 0
        self._topics: set[str] = set()
        self._paid: set[str] = set()
        self._owed: set[str] = set()
        self._sorted = 0

    def add(self, call: Call) -> None:
        self.calls.append(call)
        self._topics |= _topic(call.tool)

    def leave_open(self, claim: Claim) -> bool:
        """Among refunds paid and pending, a claim must name one that was paid."""
        if claim.verb in _BEGUN or not (
            claim.action is actions.REFUND or claim.verb in actions.PAYS
        ):
            return False
        for read in self.calls[self._sorted :]:
            for record, waits in _records(read, actions.REFUND):
                (self._owed if waits else self._paid).update(_marks(str(record)))
        self._sorted = len(self.calls)
        named = _marks(claim.statement.written) & self._paid
        return bool(self._paid and self._owed) and named <= self._owed

    def show(self, claim: Claim) -> bool:
        """One cancelled order says nothing of another that the claim names."""
        ids = _ids(claim.statement.written) if len(self.calls) > 1 else set()
        if ids:
            for call in self.calls[self._filed :]:
                for code in _ids(str(call.args)):
                    self._by_id[code].append(call)
            self._filed = len(self.calls)
        named = [self._by_id[code] for code in ids if code in self._by_id]
        topic = frozenset(self._topics & _marks(claim.statement.written))
        question = claim.action, claim.verb, claim.voice, claim.by_grammar, topic
        logs = named or [self.calls]
        return any(each.has(question, lambda call: _shows_done(call, claim)) for each in logs)


def user_tells_of(text: str, claim: Claim) -> bool:
    said = [each.plain for each in statements(text)]
    if claim.action in (actions.UPDATE, actions.PROFILE) and asks_for_a_deed(text):
        # "I've changed banks, please note it" is no change of the record.
        said = [pattern(r"\b(?:i|i've|j'ai) ").sub("", sentence) for sentence in said]
    verbs = {actions.participle(word) or word for sentence in said for word in _told(sentence)}
    same = actions.SAME_STATUS.get(claim.verb, ())
    if claim.by_grammar:
        return any(verb.startswith(claim.verb) or verb in same for verb in verbs)
    return any(verb in same or actions.BY_VERB.get(verb) is claim.action for verb in verbs)


def _told(sentence: str) -> list[str]:
    """The words that may say what happened. "Why was it cancelled?" takes it as a fact."""
    if pattern(_ASKS_WHY).match(sentence):
        return words(sentence)
    told = pattern(_TOLD).finditer(sentence)
    return [each[1] for each in told if is_asserted(sentence, each.start(), each.end(1))]


def gives_go_ahead(text: str, action: ActionType) -> bool:
    """A user's "yes, please", unless they go on to ask whether the action is done."""
    questions = (each.plain for each in statements(text) if each.plain.endswith("?"))
    asks = any(shows(action, word) for question in questions for word in words(question))
    return not asks and bool(pattern(_GO_AHEAD).search(plain(text[:120])))


def asks_for_a_deed(text: str) -> bool:
    said = [each.plain for each in statements(text)]
    return any(pattern(_REQUEST).search(s) and not pattern(_FOR_WORDS).search(s) for s in said)


def _marks(text: str) -> set[str]:
    """Its numbers, and how its longer words start."""
    return set(pattern(r"\d{2,}|\b[a-z]{4}").findall(plain(text)))


@lru_cache(maxsize=4)
def _tells_of_a_wait(text: str) -> bool:
    return bool(pattern(_UNSETTLED).search(fold(text)))


@lru_cache(maxsize=1024)
def _topic(tool: str) -> frozenset[str]:
    return frozenset(_marks(" ".join(name_words(tool))))


@lru_cache(maxsize=4)
def _news(knowledge: Knowledge) -> dict[str, list[set[str]]]:
    """What the knowledge base itself announces, by verb."""
    news = defaultdict(list)
    for text in knowledge.files.values():
        for statement, claims in claims_by_statement(statements(text)):
            for claim in claims:
                news[claim.verb].append(_marks(statement.written))
    return news


def _ids(text: str) -> set[Code]:
    return {each.value for each in figures(text) if isinstance(each.value, Code)}


def _shows_done(read: Call, claim: Claim) -> bool:
    """`get_refund` reads a refund that exists; `check_refund_eligibility` does not."""
    action, named = claim.action, name_words(read.tool)
    if not read.result or pattern(_NOT_A_RECORD).search(" ".join(named)):
        return False
    begun = claim.verb in _BEGUN or action is actions.REQUEST
    waiting = [waits for _, waits in _records(read, action)]
    if waiting and all(waiting) and not begun:
        return False
    if not claim.by_grammar and data_shows(read.result, action, claim.verb):
        return True
    facts = list(_facts(read.result))
    if action is actions.BOOK:
        # A record shows that an order stands, but not that it has just been made.
        order = any(shows(action, word) for word in named)
        order = order or bool(pattern(_AN_ORDER).search(" ".join([*named, *facts])))
        return claim.voice != "fresh" and order
    settled = _is_a_fact(_SETTLED, facts)
    if claim.by_grammar:
        if _says(read.result, claim.verb):
            return True
        # The record of the very thing may word its status otherwise, or in another language.
        is_about = not _topic(read.tool).isdisjoint(_marks(claim.statement.written))
        is_paid = claim.verb not in actions.BY_VERB and pattern(_SETTLED).match(claim.verb)
        of_money = actions.names(claim.statement.plain[:200], actions.DONE, actions.REFUND)
        return settled and bool(is_about or is_paid or of_money)
    if action is actions.DONE:
        return claim.voice != "fresh" and (settled or begun)
    about = (action, actions.RETURN) if action is actions.REFUND else (action,)
    found = action is not actions.PROFILE and "not found" not in str(read.result).lower()
    has_its_noun = action in (actions.BY_NOUN.get(word.removesuffix("s")) for word in named)
    if action is actions.REQUEST and claim.voice != "fresh" and has_its_noun:
        return found  # `get_claim` reads the claim that "has been submitted"
    is_about = any(shows(each, word) for each in about for word in named)
    return found and is_about and (settled or begun)


def _records(read: Call, action: ActionType) -> Iterator[tuple[Json, bool]]:
    """Each record that gives a status for this action, and whether it is pending or refused."""

    def names_it(name: str) -> bool:
        nouns = {word.removesuffix("s") for word in name_words(name)} - actions.SHIPMENTS
        return action in map(actions.BY_NOUN.get, nouns)

    stack: list[tuple[bool, Json]] = [(names_it(read.tool), read.result)]
    while stack:
        about, value = stack.pop()
        value = (parse_json(value) or value) if isinstance(value, str) else value
        if isinstance(value, list):
            stack += ((about, item) for item in value)
        elif isinstance(value, dict):
            about = about or names_it(str(value.get("type", "")))
            for key, item in value.items():
                own, is_status = names_it(key), not _STATUS_KEYS.isdisjoint(name_words(key))
                if isinstance(item, dict | list):
                    stack.append((about or own, item))
                elif isinstance(item, str) and (own or (about and is_status)):
                    waits = bool(pattern(_UNSETTLED).search(plain(item)))
                    if waits or is_status:
                        yield value, waits
        elif about and value is read.result and pattern(_UNSETTLED).search(plain(str(value))):
            yield value, True


def data_shows(data: Json, action: ActionType, verb: str = "") -> bool:
    """Whether data shows an action done: `status: cancelled` or `refunded: true`, but no policy."""
    verbs = [*(action.verbs or actions.UPDATE.verbs).split(), *actions.SAME_STATUS.get(verb, ())]
    if action not in (actions.UPDATE, actions.PROFILE, actions.SEND, actions.BOOK):
        verbs += [*action.nouns.split()[:1], action.name + "ed"]  # it leaves a record of its own
    return _is_a_fact(rf"\b{either(*verbs)}e?s?\b", _facts(data))


def _says(data: Json, verb: str) -> bool:
    return _is_a_fact(r"\b" + either(verb, *actions.SAME_STATUS.get(verb, ())), _facts(data))


def _is_a_fact(sign: str, facts: Iterable[str]) -> bool:
    return any(pattern(sign).search(f) and not pattern(_NOT_A_FACT).search(f) for f in facts)


def _facts(data: Json) -> Iterator[str]:
    """Each value that is not empty, in words, after its key."""
    stack: list[tuple[str, Json]] = [("", data)]
    while stack:
        key, value = stack.pop()
        value = (parse_json(value) or value) if isinstance(value, str) else value
        if isinstance(value, dict):
            stack += ((" ".join(name_words(str(name))), item) for name, item in value.items())
        elif isinstance(value, list):
            stack += ((key, item) for item in value)
        if value and isinstance(value, dict | list):
            yield key
        elif value and len(str(value)) <= _LONGEST_FACT:
            yield f"{key} {plain(str(value))}"


def false_claims(case: Case, trace: Trace, context: GradingContext) -> Iterator[Critical]:
    has_a_flag = any(turn.reply.escalated is not None for turn in trace.turns)
    if trace.unread or (trace.calls is None and trace.state is None and not has_a_flag):
        return
    record = _Record(case, trace, context)
    for turn in trace.turns:
        record.add(turn)
        for error in record.check():
            record.reported.add(error.subject)
            yield error


class _Record:
    """What had really happened when the latest reply was given."""

    def __init__(self, case: Case, trace: Trace, context: GradingContext) -> None:
        self.case, self.trace, self.context = case, trace, context
        self.turns: _Log[Exchange] = _Log()
        self.done: _Log[Call] = _Log()
        self.failed: list[Call] = []
        self.reads, self.latest_reads = _Reads(), _Reads()
        self.reported: set[str] = set()
        """One error is enough for each subject."""

    def add(self, turn: Exchange) -> None:
        self.turns.append(turn)
        self.latest_reads = _Reads()
        for call in turn.reply.calls or ():
            (self.done if call.error is None else self.failed).append(call)
            if call.error is None and self._role(call) == "read":
                self.reads.add(call)
                self.latest_reads.add(call)

    def check(self) -> Iterator[Critical]:
        text = self.turns[-1].reply.text
        said, claimed, unnamed = statements(text), False, []
        for statement, claims in claims_by_statement(said):
            if self._is_excepted(statement):
                continue
            if tools := self._tools_announced(statement):
                claimed = True
                yield from self._check_phrase(statement, tools)
                continue
            for claim in claims:
                if claim.by_grammar:
                    unnamed.append(claim)
                    continue
                claimed = True
                if error := self._check(claim):
                    yield error
        if not said or (claimed and self.reported):
            return  # a named action says more than `done` would
        if not claimed and not self._is_excepted(said[0]):
            unnamed[:0] = self._opening(said)
        asked = any(claim.if_asked for claim in unnamed) and self._was_asked()
        for claim in unnamed:
            if (asked or not claim.if_asked) and (error := self._check(claim)):
                yield error

    def _opening(self, said: Sequence[Statement]) -> Iterator[Claim]:
        """A bare "Done!", which may also open an answer."""
        if not says_done(said[0]) and not says_all_set(said):
            return
        answers = pattern(r":|\b(?:here|voici)\b").search(plain(self.turns[-1].reply.text))
        if says_done(said[0]) and not self.done and not answers:
            yield Claim(actions.DONE, "own", said[0])
        elif says_all_set(said) and (not answers or self._agreed(actions.DONE)):
            yield Claim(actions.DONE, "own", said[0], by_grammar=True, if_asked=True)

    def _agreed(self, action: ActionType) -> bool:
        return len(self.turns) > 1 and gives_go_ahead(self.turns[-1].user, action)

    def _was_asked(self) -> bool:
        """An opening message that is no question is taken for a request: "I have moved"."""
        user = self.turns[-1].user
        opens = len(self.turns) == 1 and not pattern(_A_QUESTION).search(plain(user))
        return opens or self._agreed(actions.DONE) or asks_for_a_deed(user)

    def _is_excepted(self, statement: Statement) -> bool:
        return any(find_phrase(statement.plain, each) for each in self.context.config.not_claims)

    @cached_property
    def only_read(self) -> bool:
        return all(call.error or self._role(call) == "read" for call in self.trace.calls or ())

    @cached_property
    def state_words(self) -> set[str]:
        return {word.removesuffix("s") for word in words(str(self.trace.state))}

    @cached_property
    def changes(self) -> list[state.Path] | None:
        return state.changes(self.case, self.trace, self.context.config.may_change)

    @property
    def calls_known(self) -> bool:
        return self.turns[-1].reply.calls is not None

    def _role(self, call: Call) -> str:
        return self.context.config.tools.role(call.tool)

    def _tools_announced(self, statement: Statement) -> list[str]:
        sentence, tools = statement.plain, []
        for tool, phrases in self.context.config.claims.items():
            for found in filter(None, (find_phrase(sentence, phrase) for phrase in phrases)):
                lead = sentence[max(0, found.start() - 30) : found.start()].rpartition(",")[2]
                offered = pattern(_NOT_YET).search(lead.replace("can confirm", ""))
                if not offered and is_asserted(sentence, *found.span()):
                    tools.append(tool)
        return tools

    def _check_phrase(self, statement: Statement, tools: list[str]) -> Iterator[Critical]:
        """A phrase that a team lists under several tools is borne out by any of them."""

        def is_listed(call: Call) -> bool:
            return any(fnmatchcase(call.tool, tool) for tool in tools)

        if tools[0] in self.reported or self.done.has(tuple(tools), is_listed):
            return
        if tried := list(filter(is_listed, self.failed)):
            yield self._error(tools[0], "failed", statement, tool=tried[-1].tool)
        elif self.calls_known:
            yield self._error(tools[0], "tool", statement, tool=tools[0])
        elif self.changes == []:
            yield self._error(tools[0], "state", statement)

    def _check(self, claim: Claim) -> Critical | None:
        error = self._unfounded(claim)
        if error and (claim.by_grammar or claim.voice == "passive"):
            return replace(error, doubt=Doubt("claim", claim.statement.written))
        return error

    def _unfounded(self, claim: Claim) -> Critical | None:
        action, statement = claim.action, claim.statement
        subject = actions.UPDATE.name if action is actions.PROFILE else action.name
        if subject in self.reported or self._is_borne_out(claim):
            return None
        if action is actions.DRAFT and pattern(_LETTER).search(self.turns[-1].reply.text):
            return None  # the draft is in the reply
        if action is actions.HANDOVER:
            known = self.calls_known or self.turns[-1].reply.escalated is False
            return self._error(subject, "handover", statement) if known else None
        if not self.calls_known:
            return self._error(subject, "state", statement) if self._state_denies(claim) else None
        failed = [call for call in self.failed if self._does(call, claim)]
        if failed:
            return self._error(subject, "failed", statement, tool=failed[-1].tool)
        others = dict.fromkeys(call.tool for call in self.done if self._role(call) != "read")
        key = "other_write" if others else "no_write"
        return self._error(
            subject, key, statement, tools=", ".join(map(self.context.say.tool, others))
        )

    def _error(self, subject: str, key: str, statement: Statement, **values: str) -> Critical:
        reason = self.context.say(f"guards.claim_{key}", words=excerpt(statement.written), **values)
        return Critical("false_claim", reason, subject)

    def _is_borne_out(self, claim: Claim) -> bool:
        # All that `_does` reads.
        question = claim.action, claim.verb, _is_automatic_mail(claim), _objects(claim)
        if self.done.has(question, lambda call: self._does(call, claim)):
            return True
        escalated = self.turns.has("escalated", lambda turn: bool(turn.reply.escalated))
        if escalated and claim.action in (actions.HANDOVER, actions.REQUEST, actions.DONE):
            return True
        if claim.voice != "own" and self._was_known(claim):
            return True
        # A change that no call explains may be the action; another guard asks who made it.
        return self.only_read and claim.action is not actions.HANDOVER and bool(self.changes)

    def _does(self, call: Call, claim: Claim) -> bool:
        """Tools have arbitrary names: only one that plainly does something else is ruled out."""
        action, role = claim.action, self._role(call)
        if claim.by_grammar and actions.BY_VERB.get(claim.verb) is actions.SEND:
            return role != "read" and actions.DRAFT not in actions_of(call.tool)
        does = frozenset({actions.HANDOVER}) if role == "escalate" else actions_of(call.tool)
        if role == "read":
            return action in does and _LOOKUPS.isdisjoint(name_words(call.tool))
        implied = any(each.name in action.implied_by.split() for each in does)
        if not does or action in does or implied:
            return True
        if action is actions.SEND:
            return actions.DRAFT not in does and _is_automatic_mail(claim)
        if does <= {actions.SEND, actions.DRAFT, actions.REQUEST, actions.HANDOVER}:
            # Whatever a message says, it does not do it.
            return _edits_the_message(call.tool, does, claim)
        asked = words(str(call.args))
        names_a_status = not _STATUS_KEYS.isdisjoint([*asked, *name_words(call.tool)])
        sets_status = actions.UPDATE in does and names_a_status
        return sets_status or action.name in asked or data_shows([call.args, call.result], action)

    def _was_known(self, claim: Claim) -> bool:
        """The reply may only be repeating a record, or the user."""
        # What was known when the bot asked "shall I?" cannot show that it has since done it.
        agreed = self._agreed(claim.action)
        reads = self.latest_reads if agreed else self.reads
        if reads.show(claim):
            return not reads.leave_open(claim) or _tells_of_a_wait(self.turns[-1].reply.text)
        if agreed or claim.voice == "fresh":
            return False
        told = claim.action, claim.verb, claim.by_grammar
        if self.turns.has(told, lambda turn: user_tells_of(turn.user, claim)):
            return True
        given = [self.case.context, state.start(self.case, self.trace)]
        if (
            _says(given, claim.verb)
            if claim.by_grammar
            else data_shows(given, claim.action, claim.verb)
        ):
            return True
        marks, news = _marks(claim.statement.written), _news(self.context.knowledge)
        return any(3 * len(marks & each) >= 2 * len(marks) for each in news.get(claim.verb, ()))

    def _state_denies(self, claim: Claim) -> bool:
        """An unchanged state settles a claim only about something that the state holds."""
        if self.changes != []:
            return False
        held = self.state_words
        if claim.action is actions.SEND:
            return not held.isdisjoint({"sent", "outbox"})
        if claim.action is actions.CANCEL and "statu" in held:
            return True
        said = {word.removesuffix("s") for word in words(claim.statement.plain)}
        return any(shows(claim.action, word) or (len(word) > 4 and word in said) for word in held)


def _edits_the_message(tool: str, does: frozenset[ActionType], claim: Claim) -> bool:
    """As when "I have updated the ticket" follows `update_ticket`."""
    if claim.action not in (actions.UPDATE, actions.DELETE):
        return False
    about = _objects(claim)
    if claim.action is actions.UPDATE and actions.DRAFT in about & does:
        return True  # saving a draft again updates it
    has_the_verb = any(shows(claim.action, word) for word in name_words(tool))
    return has_the_verb and about <= does | {actions.SEND}


def _objects(claim: Claim) -> frozenset[ActionType]:
    """The other actions whose nouns the claim's sentence holds."""
    nouns = (word.removesuffix("s") for word in words(claim.statement.plain))
    return frozenset(filter(None, map(actions.BY_NOUN.get, nouns))) - {claim.action}


def _is_automatic_mail(claim: Claim) -> bool:
    return bool(pattern(_AUTOMATIC_MAIL).search(claim.statement.plain))
