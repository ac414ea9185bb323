"""The `openai` and `anthropic` targets: a prompt, a knowledge base and sandbox tools on a model."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

from evalbot.clients.apis.base import Completion, Message, Prompt, paragraphs
from evalbot.clients.checkout import Checkout
from evalbot.clients.data import as_text
from evalbot.clients.errors import BotError
from evalbot.clients.model import Model
from evalbot.conversations import split_reasoning
from evalbot.errors import BadInput, Problem
from evalbot.formats.globs import find_files
from evalbot.formats.text import read_text
from evalbot.language.words import fold
from evalbot.messages import say
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.target import ModelTarget
from evalbot.targets.bot import Bot, Conversation
from evalbot.targets.reply import Answer, total
from evalbot.targets.sandbox import describe, perform
from evalbot.trace import Call, Reply

_HOW_TO_CITE = "Documents follow. When you use one, cite its source in square brackets."
_PASSAGE_LENGTH = 3000
_MAX_PASSAGES = 8
_SATURATION = 1.2
_LENGTH_WEIGHT = 0.75


class Retriever:
    def __init__(self, files: Mapping[str, str], limit: int) -> None:
        self._paths = set(files)
        self._limit = limit
        fits = sum(map(len, files.values())) <= limit
        # Section by section, or the model could cite nothing finer than a file.
        sections = [(each.source, each.text) for each in Knowledge(files).all_sections()]
        self.whole = _documents(sections) if fits else ""
        self._passages = [] if fits else list(_passages(sections, min(limit, _PASSAGE_LENGTH)))
        self._weights = _weigh([f"{source} {text}" for source, text in self._passages])

    def excerpts(self, question: str) -> list[tuple[str, str]]:
        """Nothing, if the whole was sent."""
        scores: dict[int, float] = defaultdict(float)
        for word in dict.fromkeys(_words(question)):
            for number, weight in self._weights.get(word, ()):
                scores[number] += weight
        chosen, room = [], self._limit
        for number in sorted(scores, key=lambda each: -scores[each])[:_MAX_PASSAGES]:
            source, text = self._passages[number]
            if len(text) <= room:
                chosen.append((source, text))
                room -= len(text)
        return chosen

    def cited(self, reply: str) -> tuple[str, ...]:
        """The sources in a reply's brackets, real or invented."""
        names = [
            name.strip()
            for group in re.findall(r"\[(?:sources?\s*:)?([^\[\]\n]+)\](?!\()", reply, re.I)
            for name in ([group] if group in self._paths else re.split("[,;]", group))
        ]
        looks_like_one = re.compile(r"[\w./-]+\.(md|mdx|txt|html?|rst|pdf)(#.*)?")
        sources = [
            n for n in names if n.partition("#")[0] in self._paths or looks_like_one.fullmatch(n)
        ]
        return tuple(dict.fromkeys(sources))


def _documents(texts: Iterable[tuple[str, str]]) -> str:
    blocks = [f'<document source="{name}">\n{text.strip()}\n</document>' for name, text in texts]
    return "\n\n".join([_HOW_TO_CITE, *blocks]) if blocks else ""


def _passages(sections: Iterable[tuple[str, str]], length: int) -> Iterator[tuple[str, str]]:
    piece = re.compile(rf".{{1,{length}}}(?:\n|\Z)|.{{1,{length}}}", re.DOTALL)
    for source, whole in sections:
        for text in piece.findall(whole):
            yield source, text.strip()


def _weigh(texts: list[str]) -> dict[str, list[tuple[int, float]]]:
    """For each word, the passages that hold it and what it adds to their scores."""
    counts = [Counter(_words(text)) for text in texts]
    spread = Counter(word for count in counts for word in count)
    average = sum(count.total() for count in counts) / len(counts) if spread else 1
    weights = defaultdict(list)
    for number, count in enumerate(counts):
        damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * count.total() / average)
        for word, times in count.items():
            rarity = math.log(1 + (len(counts) - spread[word] + 0.5) / (spread[word] + 0.5))
            weights[word].append((number, rarity * times / (times + damping)))
    return weights


def _words(text: str) -> list[str]:
    """Without accents or endings, so that `délais` meets `delai` and `delivered` `delivery`."""
    return [
        word.removesuffix("s")[:6] if word.isalpha() else word
        for word in re.findall(r"\w+", fold(text))
    ]


@dataclass
class _Thread:
    """What the model has seen of a conversation, its own calls included, as in production."""

    context: str = ""
    messages: list[Message] = field(default_factory=list)
    excerpts: list[tuple[str, str]] = field(default_factory=list)


class PromptedBot(Bot):
    def __init__(
        self, target: ModelTarget, model: Model, checkout: Checkout, encoding: str | None
    ) -> None:
        self._target = target
        self._model = model
        self._retriever = Retriever(checkout.knowledge, target.knowledge_limit)
        self._system = paragraphs(
            *_read_prompts(checkout.folder, target.prompt, encoding), self._retriever.whole
        )
        self._tools = [describe(name, tool) for name, tool in target.tools.items()]
        self._threads: dict[str, _Thread] = defaultdict(_Thread)

    async def reply(self, conversation: Conversation) -> Answer:
        prompt = self._next_prompt(conversation)
        history = self._threads[conversation.session].messages
        state = deepcopy(conversation.state)
        completions: list[Completion] = []
        calls: list[Call] = []
        for _ in range(self._target.max_rounds):
            try:
                completion = await self._model.complete(prompt)
            except BotError as error:
                error.usage = total(each.usage for each in completions)
                error.calls = tuple(calls)
                raise
            completions.append(completion)
            if completion.ending not in ("tools", "paused"):
                if completion.text and completion.ending == "done" and not completion.unread:
                    history += completion.echo
                elif completion.text:  # the rest may be a call, which nothing answers
                    history.append({"role": "assistant", "content": completion.text})
                return self._sum_up(completions, calls), state
            results = [
                perform(call, self._target.tools, state, conversation.context)
                for call in completion.calls
            ]
            calls += results
            history += self._model.follow_up(completion, results)
        names = ", ".join(dict.fromkeys(f"`{call.tool}`" for call in calls))
        endless = BotError(
            say("model.endless", tools=names, n=len(completions)),
            usage=total(each.usage for each in completions),
        )
        endless.calls = tuple(calls)
        raise endless

    def forget(self, conversation: Conversation) -> None:
        self._threads.pop(conversation.session, None)

    def _next_prompt(self, conversation: Conversation) -> Prompt:
        """Only adds a message: a model's signed reasoning is void if what came before changes."""
        thread = self._threads[conversation.session]
        asked = [each["content"] for each in conversation.messages if each["role"] == "user"]
        found = [
            it for it in self._retriever.excerpts(" ".join(asked)) if it not in thread.excerpts
        ]
        thread.excerpts += found
        message = conversation.messages[-1]
        if not thread.messages:
            user = conversation.context and f"About this user: {as_text(conversation.context)}"
            thread.context = paragraphs(_documents(found), user)
        elif found:
            message = message | {"content": paragraphs(_documents(found), message["content"])}
        thread.messages.append(message)
        return Prompt(self._system, thread.messages, thread.context, self._tools)

    def _sum_up(self, completions: list[Completion], calls: list[Call]) -> Reply:
        texts, thoughts = [], []
        for completion in completions:
            said, thought = split_reasoning(completion.text)
            texts.append(said)
            thoughts += [completion.reasoning, thought]
        text = paragraphs(*texts)
        return Reply(
            text=text,
            sources=self._retriever.cited(text) or None,
            calls=tuple(calls),
            refused=completions[-1].ending == "refused" or None,  # the text may still decline
            truncated=completions[-1].ending == "truncated",
            usage=total(each.usage for each in completions),
            reasoning=paragraphs(*thoughts),
            unread=tuple(as_text(part)[:200] for each in completions for part in each.unread),
        )


def _read_prompts(folder: Path, patterns: Iterable[str], encoding: str | None) -> list[str]:
    texts = []
    for pattern in patterns:
        if not (names := find_files(folder, [pattern])):
            cause = say("model.no_prompt", pattern=pattern[:80])
            raise BadInput(Problem(cause, say("model.no_prompt_fix")))
        texts += [read_text(folder / name, encoding) for name in names]
    return texts
