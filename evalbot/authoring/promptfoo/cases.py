"""Tests as cases. What a case loses is also written in its `notes`."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from evalbot import keys
from evalbot.authoring.chats import chat, said
from evalbot.authoring.promptfoo.assertions import Expectation
from evalbot.authoring.promptfoo.nunjucks import SLOT, as_text, names_in, render
from evalbot.authoring.promptfoo.source import (
    FileReader,
    Losses,
    Unconvertible,
    is_file,
    mapping,
)
from evalbot.authoring.promptfoo.tests import Test
from evalbot.conversations.steps import listed
from evalbot.errors import BadInput, Problem
from evalbot.formats.sheets import fold
from evalbot.formats.text import read_text
from evalbot.messages import say
from evalbot.suite.writing import id_from
from evalbot.values import Json

_USUAL = ("question", "query", "message", "user_message", "user_input", "input", "prompt", "body")
_ONE_SENTENCE = 120
"""A prompt up to this length is what a user says; a longer one instructs the model."""

_KEPT = {"description", "threshold"}
_OPTIONS_KEPT = {"prefix", "suffix", "transform", "provider", "runSerially"}
_OPTIONS_KEPT |= {"disableDefaultAsserts", "disableVarExpansion", "disableConversationVar"}
_CODE = ("javascript", "python", "ruby")


@dataclass(frozen=True)
class Messages:
    """What the user says in each test. promptfoo marks no variable as the message."""

    template: str
    context: frozenset[str]
    """The other variables that the bot got. The rest may hold answers, so it must not see them."""
    known: frozenset[str]
    conversational: bool
    prompt: str
    prompt_file: Path | None
    """The file that holds the prompt and nothing else."""

    @property
    def variable(self) -> str | None:
        found = SLOT.fullmatch(self.template)
        return found[1] if found else None

    def history(self, test: Test) -> dict[str, list[tuple[str, str]]]:
        """The variables that hold a chat which the bot got."""
        names = [*sorted(self.context), self.variable or ""]
        return {name: found for name in names if (found := chat(test.variables.get(name)))}

    def of(self, test: Test) -> list[str]:
        """The user's earlier messages, then the one that is tested."""
        history = self.history(test)
        earlier = [text for messages in history.values() for text in said(messages)]
        if earlier and self.variable in history:
            return earlier
        prefix, suffix = (as_text(test.options.get(key)) for key in ("prefix", "suffix"))
        return [*earlier, prefix + as_text(render(self.template, test.variables)) + suffix]


def choose_messages(
    source: dict[str, Json],
    provider: dict[str, Json],
    tests: list[Test],
    variable: str | None,
    files: FileReader,
    losses: Losses,
) -> Messages:
    known = {name for test in tests for name in (*test.variables, *test.unread)}
    prompt, file = _first_prompt(source, files, losses)
    sent = names_in(provider)
    if sent & known and "prompt" not in sent:
        prompt = ""  # the request is made of variables alone
    if "prompts" not in source and "prompt" not in known:
        prompt = None  # a file of tests alone
    answers = names_in([test.assertions for test in tests])
    seen = known - answers if prompt is None else known & (names_in(prompt) | sent)
    if variable is None and prompt and _is_message(prompt, tests, whole="prompt" in sent):
        template = prompt
    else:
        chats = {name for test in tests for name, value in test.variables.items() if chat(value)}
        likely = seen or known
        name = _variable(variable, likely - chats or likely, known)
        template = f"{{{{{name}}}}}"
        if variable is None and len(seen - chats) > 1:
            losses.add(say("promptfoo.variable_taken", name=name))
    context = seen - names_in(template)
    if not SLOT.fullmatch(template):
        context |= sent & known
    if prompt is None and context:
        names = ", ".join(f"`{name}`" for name in sorted(context))
        losses.add(say("promptfoo.context", names=names))
    conversational = "_conversation" in names_in(prompt)
    return Messages(
        template, frozenset(context), frozenset(known), conversational, prompt or "", file
    )


def _first_prompt(
    source: dict[str, Json], files: FileReader, losses: Losses
) -> tuple[str | None, Path | None]:
    """Its text, or `None` if it cannot be read, and the file that holds it alone."""
    written = source.get("prompts") or "{{prompt}}"
    prompts = list(written) if isinstance(written, dict) else listed(written)
    first = mapping(prompts[0]).get("raw") or mapping(prompts[0]).get("id") or prompts[0]
    texts: list[str] = []
    paths: list[Path] = []
    with losses.noting():
        if is_file(first) or (isinstance(first, str) and _names_a_file(first)):
            paths = files.paths(first)
            texts = [text for path in paths for text in read_text(path).split("\n---\n")]
        else:
            texts = [as_text(first)]
    if len(prompts) > 1 or len(texts) > 1:
        losses.add(say("promptfoo.first_prompt"))
    alone = len(texts) == len(paths) > 0
    return texts[0].strip() if texts else None, paths[0] if alone else None


def _names_a_file(prompt: str) -> bool:
    return len(prompt.split()) == 1 and "{" not in prompt and "." in prompt.rstrip(".")


def _is_message(prompt: str, tests: list[Test], *, whole: bool) -> bool:
    """A server got the `whole` prompt as its message, however long."""
    if prompt.startswith(("[", "- role")) or not (whole or len(prompt) <= _ONE_SENTENCE):
        return False
    for test in tests:
        with suppress(Unconvertible):
            return bool(render(prompt, test.variables))
    return False


def _variable(asked: str | None, likely: set[str], known: set[str]) -> str:
    usual = [name for each in _USUAL for name in sorted(likely) if fold(name) == each]
    if asked in known or (asked is None and (usual or len(likely) == 1)):
        return asked or (usual or list(likely))[0]
    cause = (
        say("promptfoo.no_such_variable", name=asked) if asked else say("promptfoo.which_variable")
    )
    fix = say("promptfoo.name_variable", names=", ".join(sorted(known)))
    raise BadInput(Problem(cause, fix if known else say("promptfoo.no_variables")))


def make_cases(
    tests: list[Test], messages: Messages, transform: Json, files: FileReader, losses: Losses
) -> list[dict[str, Json]]:
    """`transform` is the one that the target already applies."""
    maker = _Maker(messages, transform, files, losses)
    made = [maker.case(turns) for turns in _conversations(tests, messages)]
    uses = Counter(case["id"] for case, _ in made)
    taken: set[str] = set()
    for case, lost in made:
        if uses[case["id"]] > 1:
            mark = keys.id_suffix(case["input"], case.get("context"))
            case["id"] = id_from(f"{case['id']} {mark}", taken)
        taken.add(case["id"])
        for sentence in lost:
            losses.add(sentence, case["id"])
    losses.add(say("promptfoo.none_critical"))
    return [case for case, _ in made]


def _conversations(tests: list[Test], messages: Messages) -> list[list[Test]]:
    groups: dict[object, list[Test]] = {}
    for index, test in enumerate(tests):
        thread = as_text(test.metadata.get("conversationId"))
        shared = messages.conversational and not test.options.get("disableConversationVar")
        groups.setdefault(thread if thread or shared else index, []).append(test)
    return list(groups.values())


@dataclass(frozen=True)
class _Maker:
    messages: Messages
    transform: Json
    files: FileReader
    losses: Losses

    def case(self, tests: list[Test]) -> tuple[dict[str, Json], list[str]]:
        first, lost = tests[0], Losses()
        spoken = [self._message(test, lost) for test in tests]
        texts = [each[-1] if each else None for each in spoken]
        earlier = spoken[0][:-1]
        checks = [self._expectation(test, lost, alone=len(tests) == 1) for test in tests]
        expects = [each.expect() for each in checks]
        doubts = [_is_scored(test, lost) for test in tests] + [text is None for text in texts]
        if not any(expects):
            lost.add(say("promptfoo.draft_no_check"))
        title = as_text(first.others.get("description")).strip()
        notes = {key: as_text(value) for key, value in first.metadata.items() if key != "tags"}
        thread = notes.pop("conversationId", "")
        tags = ",".join(map(as_text, listed(first.metadata.get("tags"))))
        case = {
            "id": id_from(thread.replace("_", "-") or title or texts[0] or ""),
            "title": title,
            "tags": [name for name in map(str.strip, tags.split(",")) if name],
            **_input([*earlier, *(text or "" for text in texts)], [{}] * len(earlier) + expects),
            "context": self._context(tests, lost),
            "reference": checks[-1].reference,
            "draft": any(doubts) or not any(expects),
            "notes": notes | ({"promptfoo": " ".join(lost.cases)} if lost.cases else {}),
        }
        return {key: value for key, value in case.items() if value or key == "input"}, [*lost.cases]

    def _message(self, test: Test, lost: Losses) -> list[str]:
        if self.messages.history(test):
            lost.add(say("importing.replayed"))
        for sentence in test.unread.values():
            lost.add(sentence)
        for key in sorted((test.others.keys() - _KEPT) | (test.options.keys() - _OPTIONS_KEPT)):
            lost.add(say("promptfoo.test_key", key=key))
        try:
            return self.messages.of(test)
        except Unconvertible as error:
            lost.add(say("promptfoo.draft_no_message", why=error))
            return []

    def _context(self, tests: list[Test], lost: Losses) -> dict[str, Json]:
        names = self.messages.context - {name for t in tests for name in self.messages.history(t)}
        first, *later = (
            {name: value for name, value in test.variables.items() if name in names}
            for test in tests
        )
        if any(each != first for each in later):
            lost.add(say("promptfoo.first_variables"))
        return first

    def _expectation(self, test: Test, lost: Losses, *, alone: bool) -> Expectation:
        expectation = Expectation(self.losses)
        own = test.options.get("transform")
        pending = list(test.assertions)
        while pending:
            assertion = mapping(pending.pop(0))
            name = str(assertion.get("type"))
            with lost.noting():
                if own != self.transform:
                    raise Unconvertible(say("promptfoo.test_transform", name=name))
                if name == "is-json" and "is-valid-openai" in str(test.assertions):
                    raise Unconvertible(say("promptfoo.json_calls"))
                if _number(assertion.get("weight")) == 0:
                    raise Unconvertible(say("promptfoo.no_weight", name=name))
                if name == "assert-set" and _number(assertion.get("threshold")) in (None, 1):
                    pending[:0] = listed(assertion.get("assert"))
                elif name.endswith("factuality") and not alone:
                    raise Unconvertible(say("promptfoo.turn_reference", name=name))
                else:
                    expectation.add(assertion | {"value": self._value(assertion, test)})
        if expectation.calls.loses_order:
            lost.add(say("promptfoo.order"))
        return expectation

    def _value(self, assertion: dict[str, Json], test: Test) -> Json:
        if str(assertion.get("type")).endswith(_CODE):
            return None
        return render(self.files.loaded(assertion.get("value")), test.variables)


def _input(texts: list[str], expects: list[dict[str, Json]]) -> dict[str, Json]:
    if len(texts) == 1:
        return {"input": texts[0], "expect": expects[0]}
    pairs = zip(texts, expects, strict=True)
    turns = [{"user": text, "expect": expect} if expect else text for text, expect in pairs]
    return {"input": turns}


def _is_scored(test: Test, lost: Losses) -> bool:
    scored = _number(test.others.get("threshold")) not in (None, 1)
    if scored:
        lost.add(say("promptfoo.draft_threshold"))
    return scored


def _number(value: Json) -> float | None:
    try:
        return float(value)
    except (TypeError, ValueError):
        return None
