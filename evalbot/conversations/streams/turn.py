"""What a stream has said and done so far."""

from dataclasses import dataclass, field

from evalbot.clients.data import as_text, load_or_keep, usage_of
from evalbot.clients.errors import BotCrashed
from evalbot.conversations import transcript
from evalbot.conversations.calls import is_hand_off
from evalbot.conversations.steps import Called, Node, Refused, Returned, Said, Thought, Truncated
from evalbot.conversations.turns import total
from evalbot.messages import say
from evalbot.values import Json

Event = dict[str, Json]


@dataclass
class Call:
    id: Json
    tool: Json
    args: Json
    outcome: dict[str, Json] = field(default_factory=dict)

    def extend(self, fragment: Json) -> None:
        """Arguments come as pieces of JSON, or from some servers as one object."""
        if fragment:
            both = isinstance(self.args, str) and isinstance(fragment, str)
            self.args = self.args + fragment if both else fragment


@dataclass
class Turn:
    rounds: list[list[str]] = field(default_factory=lambda: [[]])
    """The pieces of text of each message."""
    thoughts: list[str] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    not_actions: list[Call] = field(default_factory=list)
    """Calls that were understood and are not this turn's actions, such as hand-offs."""
    tells_calls: bool = False
    """A framework's stream shows every call. A model's may hide those that a server made."""
    sources: list[Json] = field(default_factory=list)
    usages: dict[Json, Event] = field(default_factory=dict)
    refused: bool = False
    truncated: bool = False
    cut: bool = False
    left: list[Event] = field(default_factory=list)
    """Events that are not of the stream's format."""
    unread: list[Json] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n\n".join(filter(None, map("".join, self.rounds)))

    def say(self, piece: Json) -> None:
        if isinstance(piece, str):
            self.rounds[-1].append(piece)
        elif piece:
            self.unread.append(piece)

    def think(self, piece: Json) -> None:
        self.thoughts.append(as_text(piece or ""))

    def next_round(self) -> None:
        self.rounds.append([])

    def call(self, call_id: Json, tool: Json, args: Json = None) -> Call:
        """A call is often told twice: as it starts, and whole. Some models reuse one id."""
        for call in self.calls if call_id else ():
            same = (call.id, call.tool) == (call_id, tool) and not call.outcome
            if same and (not call.args or load_or_keep(call.args) == load_or_keep(args)):
                call.args = args
                return call
        self.calls.append(Call(call_id, tool, args))
        return self.calls[-1]

    def result(self, call_id: Json, result: Json, error: Json = None, tool: Json = None) -> None:
        """Joins it to its call. With no call, it is the only sign that a tool ran."""
        calls = [
            call
            for call in self.calls + self.not_actions
            if (call.id == call_id if call_id else tool in (None, call.tool))
        ]
        if not calls and not tool:
            self.unread.append({"id": call_id, "result": result, "error": error})
            return
        calls = calls or [self.call(call_id, tool)]
        call = next((call for call in calls if not call.outcome), calls[-1])
        call.outcome = {"result": result} | ({"error": error} if error else {})

    def set_aside(self, call_id: Json) -> None:
        self.not_actions += [call for call in self.calls if call.id == call_id]
        self.calls = [call for call in self.calls if call.id != call_id]

    def count(self, usage: Json, request: Json = None) -> None:
        """Within one request to the model, a later count replaces an earlier one."""
        if isinstance(usage, dict):
            told = {name: count for name, count in usage.items() if count is not None}
            self.usages.setdefault(request or len(self.rounds), {}).update(told)

    def stop(self, reason: Json) -> None:
        """Why the model stopped, in any vendor's words."""
        word = str(reason).lower()
        if word == "error" or word.startswith("malformed"):
            raise failure(reason)
        ending = Node({"reason": word}).ending("reason")
        self.truncated |= Truncated() in ending
        self.refused |= Refused() in ending

    def read(self, part: Json) -> None:
        """A part that comes in one piece means what it does in a whole message."""
        for step in transcript.read(part):
            match step:
                case Said():
                    self.say(step.text)
                case Thought():
                    self.think(step.text)
                case Called():
                    self.call(step.id, step.tool, step.args)
                case Returned():
                    self.result(step.id, step.result, step.error, step.tool)
                case _:
                    self.unread.append(part)

    def fields(self) -> Event:
        """What was told, in the keys of evalbot's own reply."""
        usage = total(map(usage_of, self.usages.values()))
        told: Event = {
            "text": self.text,
            "reasoning": "".join(self.thoughts),
            "sources": self.sources,
            "refused": self.refused,
            "truncated": self.truncated,
            "usage": usage and usage.model_dump(),
        }
        told = {name: value for name, value in told.items() if value}
        if self.calls or self.tells_calls:
            named = [
                it
                for it in filter(is_named, self.calls)
                if not is_hand_off(it.tool, load_or_keep(it.outcome.get("result")))
            ]
            told["calls"] = [{"tool": it.tool, "args": it.args} | it.outcome for it in named]
        return told


def is_named(call: Call) -> bool:
    return isinstance(call.tool, str) and bool(call.tool)


def at(value: Json, *keys: str) -> Json:
    """What lies under these keys, or `None`."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def failure(error: Json) -> BotCrashed:
    return BotCrashed(say("reply.stream_error", error=as_text(error)))
