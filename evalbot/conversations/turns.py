"""Steps, gathered into turns: what the user asked, and the bot's `Reply`."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from evalbot.clients.data import as_text
from evalbot.conversations.calls import is_hand_off, joined
from evalbot.conversations.formats import pydantic_ai
from evalbot.conversations.reasoning import split_reasoning
from evalbot.conversations.steps import (
    WAITS,
    Asked,
    Called,
    Concluded,
    Paused,
    Refused,
    Returned,
    Said,
    Spent,
    Steps,
    Thought,
    Truncated,
    Unread,
    start_of,
)
from evalbot.trace import Call, Reply, Usage

_MOST_UNREAD = 10
_Kind = TypeVar("_Kind")


@dataclass
class Turn:
    asked: Asked | None = None
    steps: Steps = field(default_factory=list)

    def only(self, kind: type[_Kind]) -> list[_Kind]:
        return [step for step in self.steps if isinstance(step, kind)]

    @property
    def answered(self) -> bool:
        kinds = Said | Concluded | Thought | Called | Refused | Truncated
        return any(isinstance(step, kinds) for step in self.steps)

    def reply(self) -> Reply:
        pairs, strays = _paired(self.steps)
        calls, output = _actions(pairs)
        spoken = [split_reasoning(step.text) for step in self.only(Said)]
        texts = [text for text, _ in spoken]
        output = next((step.text for step in self.only(Concluded)), output)
        ending = [step for step in self.steps if isinstance(step, Said | Called | Returned)]
        if output and not (ending and isinstance(ending[-1], Said)):
            texts.append(output)
        thoughts = [as_text(step.text) for step in self.only(Thought)] + [
            each for _, each in spoken
        ]
        read = {as_text(key) for call, _ in pairs for key in (call.id, call.tool) if key}
        unread = [step.value for step in self.only(Unread) if as_text(step.copy_of) not in read]
        unread += [{"result": step.result, "of": step.tool or step.id} for step in strays]
        return Reply(
            text="\n\n".join(filter(None, texts)),
            calls=tuple(calls),
            refused=bool(self.only(Refused)) or None,
            usage=total(step.usage for step in self.only(Spent)),
            truncated=bool(self.only(Truncated)),
            reasoning="\n\n".join(filter(None, thoughts)),
            unread=tuple(dict.fromkeys(map(start_of, unread[:_MOST_UNREAD]))),
        )


def turns_of(steps: Steps) -> list[Turn]:
    """The first holds what came before the user spoke."""
    turns = [Turn()]
    for step in steps:
        if isinstance(step, Asked):
            turns.append(Turn(step))
        else:
            turns[-1].steps.append(step)
    return turns


def total(usages: Iterable[Usage | None]) -> Usage | None:
    if not (known := [usage for usage in usages if usage]):
        return None
    return Usage(
        input_tokens=sum(usage.input_tokens for usage in known),
        output_tokens=sum(usage.output_tokens for usage in known),
    )


def _paired(steps: Steps) -> tuple[list[tuple[Called, Returned | None]], list[Returned]]:
    """Each call with its result, and the results of no call. Ids may be missing, or all alike."""
    calls: list[Called] = []
    results: dict[int, Returned] = {}
    strays = []
    waiting: dict[str, deque[int]] = defaultdict(deque)
    seen: set[str] = set()
    for step in steps:
        if isinstance(step, Called):
            # LangChain lists a call among the content blocks, and again in `tool_calls`.
            identity = as_text([step.id, step.tool, joined(step, None).args])
            if not (step.id and identity in seen):
                seen.add(identity)
                for key in (f"id {step.id}", f"tool {step.tool}"):
                    waiting[key].append(len(calls))
                calls.append(step)
        elif isinstance(step, Returned):
            seen.clear()
            by_id = waiting[f"id {step.id}"]
            queue = by_id if (step.id and by_id) or not step.tool else waiting[f"tool {step.tool}"]
            while queue and queue[0] in results:
                queue.popleft()
            if queue and not (step.id and calls[queue[0]].id not in (step.id, None, "")):
                results[queue.popleft()] = step
            else:
                strays.append(step)
    paused = [step.id for step in steps if isinstance(step, Paused)]
    for at, call in enumerate(calls):
        if call.id in paused or None in paused:
            results.setdefault(at, Returned(call.id, None, WAITS))
    return [(call, results.get(at)) for at, call in enumerate(calls)], strays


def _actions(pairs: list[tuple[Called, Returned | None]]) -> tuple[list[Call], str]:
    """Without a framework's own workings, one of which may carry the answer."""
    calls, output = [], ""
    for called, returned in pairs:
        call = joined(called, returned)
        if pydantic_ai.is_output(call.tool, call.result):
            output = as_text(call.args)
        elif not (
            called.hand_off
            or is_hand_off(call.tool, call.result)
            or pydantic_ai.is_rejected_output(call.tool, call.result, bool(call.error))
        ):
            calls.append(call)
    return calls, output
