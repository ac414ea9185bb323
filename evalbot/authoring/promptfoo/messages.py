"""What the user says in each test. promptfoo marks no variable as the message."""

from contextlib import suppress
from dataclasses import dataclass

from evalbot.authoring.promptfoo.files import Files, is_file
from evalbot.authoring.promptfoo.losses import Losses, Unconvertible, listed, mapping
from evalbot.authoring.promptfoo.nunjucks import SLOT, as_text, names_in, render
from evalbot.authoring.promptfoo.tests import Test
from evalbot.errors import BadInput, Problem
from evalbot.formats.text import read_text
from evalbot.values import Json

_USUAL = ("question", "query", "message", "user_message", "user_input", "input", "prompt", "body")
_ONE_SENTENCE = 120
"""A prompt up to this length is what a user says; a longer one instructs the model."""


@dataclass(frozen=True)
class Messages:
    template: str
    context: frozenset[str]
    """The other variables that the bot got. The rest may hold answers, so it must not see them."""
    known: frozenset[str]
    conversational: bool

    @property
    def variable(self) -> str | None:
        found = SLOT.fullmatch(self.template)
        return found[1] if found else None

    def of(self, test: Test) -> str:
        prefix, suffix = (as_text(test.options.get(key)) for key in ("prefix", "suffix"))
        return prefix + as_text(render(self.template, test.variables)) + suffix


def choose_messages(
    source: dict[str, Json],
    provider: dict[str, Json],
    tests: list[Test],
    variable: str | None,
    files: Files,
    losses: Losses,
) -> Messages:
    known = {name for test in tests for name in (*test.variables, *test.unread)}
    prompt = _first_prompt(source, files, losses)
    sent = names_in(provider)
    if sent & known and "prompt" not in sent:
        prompt = ""  # the request is made of variables alone
    answers = names_in([test.assertions for test in tests])
    seen = known - answers if prompt is None else known & (names_in(prompt) | sent)
    if variable is None and prompt and _is_message(prompt, tests, whole="prompt" in sent):
        template = prompt
    else:
        name = _variable(variable, seen or known, known)
        template = f"{{{{{name}}}}}"
        if variable is None and len(seen) > 1:
            losses.add(f"`{name}` is taken as the user's message; `--variable` names another.")
        if prompt and not SLOT.fullmatch(prompt):
            losses.add("The prompt's own text is in no case: it is part of the bot.")
    context = (seen - names_in(template)) | (
        sent & known if not SLOT.fullmatch(template) else set()
    )
    conversational = "_conversation" in names_in(prompt)
    return Messages(template, frozenset(context), frozenset(known), conversational)


def _first_prompt(source: dict[str, Json], files: Files, losses: Losses) -> str | None:
    """`None` if it cannot be read."""
    written = source.get("prompts") or "{{prompt}}"
    prompts = list(written) if isinstance(written, dict) else listed(written)
    first = mapping(prompts[0]).get("raw") or mapping(prompts[0]).get("id") or prompts[0]
    texts: list[str] = []
    with losses.noting():
        if is_file(first) or (isinstance(first, str) and _names_a_file(first)):
            paths = files.paths(first)
            texts = [text for path in paths for text in read_text(path).split("\n---\n")]
        else:
            texts = [as_text(first)]
    if len(prompts) > 1 or len(texts) > 1:
        losses.add("Only the first prompt is used: a suite judges one bot.")
    return texts[0].strip() if texts else None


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
    usual = [name for name in _USUAL if name in likely]
    if asked in known or (asked is None and (usual or len(likely) == 1)):
        return asked or (usual or list(likely))[0]
    cause = f"No test has the variable `{asked}`." if asked else "Which is the user's message?"
    choices = ", ".join(sorted(known)) or "there is none"
    raise BadInput(Problem(cause, f"Name its variable with `--variable`: {choices}."))
