"""The `openai` and `anthropic` targets: a prompt, a knowledge base and sandbox tools on a model."""

from collections import defaultdict
from collections.abc import Iterable
from copy import deepcopy
from pathlib import Path

from evalbot.errors import BadInput, Problem
from evalbot.suite.globs import find_files
from evalbot.suite.target import ModelTarget
from evalbot.suite.text import NotText, read_text
from evalbot.targets.bot import Bot, Conversation
from evalbot.targets.data import as_text
from evalbot.targets.faults import Fault
from evalbot.targets.library import Library
from evalbot.targets.model import Completion, Message, Model, Prompt
from evalbot.targets.reply import Answer, total
from evalbot.targets.sandbox import describe, perform
from evalbot.trace import Call, Reply


class PromptedBot(Bot):
    def __init__(
        self, target: ModelTarget, model: Model, folder: Path, knowledge: Iterable[str]
    ) -> None:
        self._target = target
        self._model = model
        self._library = Library(_read_knowledge(folder, knowledge), target.knowledge_limit)
        self._system = _paragraphs(*_read_prompts(folder, target.prompt), self._library.whole)
        self._tools = [describe(name, tool) for name, tool in target.tools.items()]
        # The model sees its earlier calls and their results, as it would in production.
        self._histories: dict[str, list[Message]] = defaultdict(list)

    async def reply(self, conversation: Conversation) -> Answer:
        history = self._histories[conversation.session]
        history.append(conversation.messages[-1])
        prompt = Prompt(self._system, history, self._context(conversation), self._tools)
        state = deepcopy(conversation.state)
        completions: list[Completion] = []
        calls: list[Call] = []
        for _ in range(self._target.max_rounds):
            try:
                completion = await self._model.complete(prompt)
            except Fault as fault:
                fault.usage = total(each.usage for each in completions)
                raise
            completions.append(completion)
            if completion.ending not in ("tools", "paused"):
                if completion.text:
                    history.append({"role": "assistant", "content": completion.text})
                return self._sum_up(completions, calls), state
            results = [
                perform(call, self._target.tools, state, conversation.context)
                for call in completion.calls
            ]
            calls += results
            history += self._model.follow_up(completion, results)
        names = ", ".join(dict.fromkeys(f"`{call.tool}`" for call in calls))
        raise Fault(
            f"The model was still calling tools ({names}) after {len(completions)} rounds. "
            "If it needs more, raise `max_rounds`.",
            usage=total(each.usage for each in completions),
        )

    def forget(self, conversation: Conversation) -> None:
        self._histories.pop(conversation.session, None)

    def _context(self, conversation: Conversation) -> str:
        asked = [each["content"] for each in conversation.messages if each["role"] == "user"]
        user = conversation.context and f"About this user: {as_text(conversation.context)}"
        return _paragraphs(self._library.excerpts(" ".join(asked)), user)

    def _sum_up(self, completions: list[Completion], calls: list[Call]) -> Reply:
        text = _paragraphs(*(each.text for each in completions))
        return Reply(
            text=text,
            sources=self._library.cited(text) or None,
            calls=tuple(calls),
            refused=completions[-1].ending == "refused" or None,  # the text may still decline
            truncated=completions[-1].ending == "truncated",
            usage=total(each.usage for each in completions),
        )


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(text.strip() for text in texts if text and not text.isspace())


def _read_prompts(folder: Path, patterns: Iterable[str]) -> list[str]:
    texts = []
    for pattern in patterns:
        if not (names := find_files(folder, [pattern])):
            cause = f"`target.prompt` names no file: `{pattern[:80]}`."
            raise BadInput(Problem(cause, "Put the prompt in a file, and give its path."))
        texts += [read_text(folder / name) for name in names]
    return texts


def _read_knowledge(folder: Path, patterns: Iterable[str]) -> dict[str, str]:
    texts = {}
    for name in find_files(folder, patterns):
        try:
            texts[name] = read_text(folder / name)
        except NotText:  # a picture beside the articles
            continue
    return texts
