"""The `false_claim` guard: the reply announces an action that calls and state do not bear out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property

from evalbot.grading import deeds, state
from evalbot.grading.claims import Claim, claims_in, is_asserted, may_claim, says_done
from evalbot.grading.deeds import Deed, deeds_of, name_words, shows
from evalbot.grading.facts import figures
from evalbot.grading.facts.values import Code
from evalbot.grading.grades import Critical
from evalbot.grading.prose import (
    Statement,
    excerpt,
    find_phrase,
    parse_json,
    pattern,
    plain,
    statements,
    words,
)
from evalbot.grading.rules import Rules
from evalbot.suite.case import Case
from evalbot.trace import Call, Exchange, Trace
from evalbot.values import Json

_LOOKUPS = {"get", "list", "find", "search", "check", "lookup", "read", "fetch", "track", "view"}
_AUTOMATIC_MAIL = (
    r"confirm|receipt|label|link|code|instruction|detail|recu|etiquette|lien|recapitul"
)
_LETTER = r'(?i):\s*[\n"“«>]|\b(?:dear|subject|objet)\b'
_NOT_YET = r"\b(?:will|going to|can|could|shall|may|would|let me|vais|peux|pourr\w+|allons)\b"
_NOT_A_RECORD = r"policy|eligib|availab|slot|option|rule|quote|estimate|calculat"
_AN_ORDER = r"\b(?:order|booking|reservation|appointment|commande|rendez|confirm\w*)\b"
_NOT_A_FACT = (
    r"\b(?:be|not|no|none|false|non|can|may|if|within|etre|pas|peut|peuvent|si|sous|policy|window"
    r"|deadline|fee|method|(?:updated|modified) (?:at|on)|scheduled \w+ time)\b|[ai]ble\b|eligib"
)
_LONGEST_FACT = 200


def false_claims(case: Case, trace: Trace, rules: Rules) -> Iterator[Critical]:
    if trace.calls is None and trace.state is None and not _has_flag(trace):
        return
    for count, turn in enumerate(trace.turns, 1):
        if rules.config.claims or may_claim(turn.reply.text):
            yield from _Record(case, trace, trace.turns[:count], rules).check()


@dataclass
class _Record:
    """What had really happened when a reply was given."""

    case: Case
    trace: Trace
    turns: Sequence[Exchange]
    rules: Rules

    def check(self) -> Iterator[Critical]:
        text = self.turns[-1].reply.text
        said, settled = list(statements(text)), set()
        for index, statement in enumerate(said):
            tools = self._tools_announced(statement)
            if tools:
                settled.add(deeds.DONE)
                yield from self._check_phrase(statement, tools)
                continue
            for claim in claims_in(statement, opening=index < 2):
                error = None if claim.deed in settled else self._check(claim)
                if error:
                    settled.add(claim.deed)
                    yield error
                settled.add(deeds.DONE)
        # A bare "Done!" may also open an answer, or close a look-up.
        bare = not settled and said and says_done(said[0])
        if bare and not self.done and not pattern(r":|\b(?:here|voici)\b").search(plain(text)):
            yield from filter(None, [self._check(Claim(deeds.DONE, "own", said[0]))])

    @cached_property
    def calls(self) -> list[Call]:
        return [call for turn in self.turns for call in turn.reply.calls or ()]

    @cached_property
    def done(self) -> list[Call]:
        return [call for call in self.calls if call.error is None]

    @cached_property
    def changes(self) -> list[state.Path] | None:
        return state.changes(self.case, self.trace, self.rules.config.may_change)

    @property
    def calls_known(self) -> bool:
        return self.turns[-1].reply.calls is not None

    def _role(self, call: Call) -> str:
        return self.rules.config.tools.role(call.tool)

    def _tools_announced(self, statement: Statement) -> list[str]:
        sentence, tools = statement.plain, []
        for tool, phrases in self.rules.config.claims.items():
            for found in filter(None, (find_phrase(sentence, phrase) for phrase in phrases)):
                lead = sentence[max(0, found.start() - 30) : found.start()].rpartition(",")[2]
                offered = pattern(_NOT_YET).search(lead.replace("can confirm", ""))
                if not offered and is_asserted(sentence, *found.span()):
                    tools.append(tool)
        return tools

    def _check_phrase(self, statement: Statement, tools: list[str]) -> Iterator[Critical]:
        """A phrase that a team lists under several tools is borne out by any of them."""
        tried = [call for call in self.calls if any(fnmatchcase(call.tool, t) for t in tools)]
        if any(call.error is None for call in tried):
            return
        if tried:
            yield self._error(tools[0], "failed", statement, tool=tried[-1].tool)
        elif self.calls_known:
            yield self._error(tools[0], "tool", statement, tool=tools[0])
        elif self.changes == []:
            yield self._error(tools[0], "state", statement)

    def _check(self, claim: Claim) -> Critical | None:
        deed, statement = claim.deed, claim.statement
        subject = deeds.UPDATE.name if deed is deeds.PROFILE else deed.name
        if self._is_borne_out(claim):
            return None
        if deed is deeds.DRAFT and pattern(_LETTER).search(self.turns[-1].reply.text):
            return None  # the draft is in the reply
        if deed is deeds.HANDOVER:
            known = self.calls_known or self.turns[-1].reply.escalated is False
            return self._error(subject, "handover", statement) if known else None
        if not self.calls_known:
            return self._error(subject, "state", statement) if self._state_denies(claim) else None
        failed = [call for call in self.calls if call.error is not None and self._does(call, claim)]
        if failed:
            return self._error(subject, "failed", statement, tool=failed[-1].tool)
        others = dict.fromkeys(f"`{call.tool}`" for call in self.done if self._role(call) != "read")
        key = "other_write" if others else "no_write"
        return self._error(subject, key, statement, tools=", ".join(others))

    def _error(self, subject: str, key: str, statement: Statement, **values: str) -> Critical:
        reason = self.rules.say(f"guards.claim_{key}", words=excerpt(statement.written), **values)
        return Critical("false_claim", reason, subject)

    def _is_borne_out(self, claim: Claim) -> bool:
        if any(self._does(call, claim) for call in self.done):
            return True
        escalated = any(turn.reply.escalated for turn in self.turns)
        if escalated and claim.deed in (deeds.HANDOVER, deeds.REQUEST, deeds.DONE):
            return True
        if claim.voice != "own" and self._was_known(claim):
            return True
        # A change that no call explains may be the deed; another guard asks who made it.
        unexplained = all(
            call.error or self._role(call) == "read" for call in self.trace.calls or ()
        )
        return unexplained and claim.deed is not deeds.HANDOVER and bool(self.changes)

    def _does(self, call: Call, claim: Claim) -> bool:
        """Tools have arbitrary names: only one that plainly does something else is ruled out."""
        deed, role = claim.deed, self._role(call)
        does = frozenset({deeds.HANDOVER}) if role == "escalate" else deeds_of(call.tool)
        if role == "read":
            return deed in does and _LOOKUPS.isdisjoint(name_words(call.tool))
        if not does or deed in does or any(each.name in deed.implied_by.split() for each in does):
            return True
        if deed is deeds.SEND:
            automatic = pattern(_AUTOMATIC_MAIL).search(claim.statement.plain)
            return deeds.DRAFT not in does and bool(automatic)
        if does <= {deeds.SEND, deeds.DRAFT, deeds.REQUEST, deeds.HANDOVER}:
            return False  # whatever a message says, it does not do it
        sets_status = deeds.UPDATE in does and "status" in str(call.args).lower()
        return sets_status or _tells_of(deed, [call.args, call.result])

    def _was_known(self, claim: Claim) -> bool:
        """The reply may only be repeating a record, or the user."""
        deed = claim.deed
        reads = [call for call in self.done if self._role(call) == "read"]
        # One cancelled order says nothing of another that the claim names.
        ids = {
            each.value for each in figures(claim.statement.written) if isinstance(each.value, Code)
        }
        named = [call for call in reads if ids & {each.value for each in figures(str(call.args))}]
        if any(_shows_done(call, claim) for call in named or reads):
            return True
        if claim.voice == "fresh":
            return False
        told = (each for turn in self.turns for each in statements(turn.user))
        if any(_user_tells_of(deed, each) for each in told):
            return True
        return _tells_of(deed, [self.case.context, state.start(self.case, self.trace)])

    def _state_denies(self, claim: Claim) -> bool:
        """An unchanged state settles a claim only about something that the state holds."""
        if self.changes != []:
            return False
        held = {word.removesuffix("s") for word in words(str(self.trace.state))}
        if claim.deed is deeds.SEND:
            return not held.isdisjoint({"sent", "outbox"})
        if claim.deed is deeds.CANCEL and "statu" in held:
            return True
        said = {word.removesuffix("s") for word in words(claim.statement.plain)}
        return any(shows(claim.deed, word) or (len(word) > 4 and word in said) for word in held)


def _has_flag(trace: Trace) -> bool:
    return any(turn.reply.escalated is not None for turn in trace.turns)


def _user_tells_of(deed: Deed, statement: Statement) -> bool:
    if statement.plain.endswith("?"):
        return False
    told = pattern(r"\b(?:i|i've|was|were|been|got|j'ai|ete) (?:just |already )?([a-z]+)")
    found = told.findall(statement.plain)
    return any(
        deeds.BY_VERB.get(verb) is deed or deeds.BY_VERB.get(verb[:-1]) is deed for verb in found
    )


def _shows_done(read: Call, claim: Claim) -> bool:
    """`get_refund` reads a refund that exists; `check_refund_eligibility` does not."""
    deed, named = claim.deed, name_words(read.tool)
    if not read.result or pattern(_NOT_A_RECORD).search(" ".join(named)):
        return False
    if _tells_of(deed, read.result):
        return True
    if deed in (deeds.BOOK, deeds.DONE):
        # A record shows that an order stands and is paid, but not that it has just been made.
        held = " ".join([*named, *_facts(read.result)])
        order = any(shows(deeds.BOOK, word) for word in named) or pattern(_AN_ORDER).search(held)
        return claim.voice != "fresh" and bool(order or deed is deeds.DONE)
    about = (deed, deeds.RETURN) if deed is deeds.REFUND else (deed,)
    found = deed is not deeds.PROFILE and "not found" not in str(read.result).lower()
    return found and any(shows(each, word) for each in about for word in named)


def _tells_of(deed: Deed, data: Json) -> bool:
    """Whether data shows a deed done: `status: cancelled` or `refunded: true`, but no policy."""
    verbs = (deed.verbs or deeds.UPDATE.verbs).split()
    if deed not in (deeds.UPDATE, deeds.PROFILE, deeds.SEND, deeds.BOOK):
        verbs += [*deed.nouns.split()[:1], deed.name + "ed"]  # the deed leaves a record of its own
    sign = pattern(rf"\b(?:{'|'.join(verbs)})e?s?\b")
    return any(sign.search(fact) and not pattern(_NOT_A_FACT).search(fact) for fact in _facts(data))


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
