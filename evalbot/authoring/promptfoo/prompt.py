"""The instructions within promptfoo's prompt, as the system prompt of a model."""

import os
import re
from contextlib import suppress
from pathlib import Path

from evalbot.authoring.chats import chat, said
from evalbot.authoring.promptfoo.cases import Messages
from evalbot.authoring.promptfoo.nunjucks import SLOT, as_text, names_in
from evalbot.authoring.promptfoo.source import Losses
from evalbot.authoring.promptfoo.tests import Test
from evalbot.errors import BadInput
from evalbot.formats.documents import parse_yaml
from evalbot.messages import say

COPY = "prompts/promptfoo.md"

_LOOP = re.compile(r"\{%-?\s*for\b.*?\bendfor\s*-?%\}", re.DOTALL)


def system_prompt(
    messages: Messages, tests: list[Test], folder: Path, losses: Losses
) -> tuple[list[str], dict[str, str]]:
    """The target's `prompt`, from `folder`, and the files to write for it."""
    prompt, file = messages.prompt, messages.prompt_file
    if prompt == messages.template:
        prompt = ""
    is_chat = prompt.startswith(("- role", "[")) and "role" in prompt
    text = _filled(_instructions(prompt, losses) if is_chat else prompt, messages, tests)
    own = file if text == prompt else None
    if not own:
        # The line that brought in the user's message goes, if it is only a label.
        label = rf"(?m)^[^\n{{.]{{0,30}}\{{\{{{re.escape(messages.variable or '')}\}}\}}\W*$"
        text = re.sub(label, "", SLOT.sub(r"{{\1}}", text)).strip()
    if not SLOT.sub("", text).strip():
        losses.add(say("promptfoo.no_prompt"))
        return [], {}
    if names_in(text):
        losses.add(say("promptfoo.unfilled"))
    if own:
        return [Path(os.path.relpath(own, folder)).as_posix()], {}
    losses.add(say("promptfoo.copied", file=COPY))
    return [COPY], {COPY: f"{text}\n"}


def _instructions(prompt: str, losses: Losses) -> str:
    """The system messages of a prompt that is a chat. Its loops only bring in a history."""
    plain = SLOT.sub(r"⟦\1⟧", _LOOP.sub("", prompt)).expandtabs(2)
    messages = []
    with suppress(BadInput):
        messages = chat(parse_yaml(plain, "").data)
    if any(role != "system" and not re.fullmatch("⟦[^⟧]*⟧", text) for role, text in messages):
        losses.add(say("promptfoo.system_only"))
    return re.sub("⟦(.*?)⟧", r"{{\1}}", "\n\n".join(said(messages, "system")))


def _filled(text: str, messages: Messages, tests: list[Test]) -> str:
    """With the variables that every test gives the same value."""

    def value(slot: re.Match[str]) -> str:
        values = {as_text(test.variables.get(slot[1])) for test in tests}
        return (slot[1] != messages.variable and len(values) == 1 and values.pop()) or slot[0]

    return SLOT.sub(value, text)
