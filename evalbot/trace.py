"""What a bot did in one trial. A trace knows nothing of what was expected."""

from pydantic import Field

from evalbot.values import Json, Value


class Call(Value):
    tool: str
    args: Json = Field(default_factory=dict)
    result: Json = None
    error: str | None = None
    """Set if and only if the call failed."""


class Usage(Value):
    input_tokens: int = 0
    output_tokens: int = 0


class Retrieved(Value):
    """A passage that the bot returned with a reply."""

    source: str
    text: str
    names: tuple[str, ...] = ()
    """What else the bot calls it, such as its title or its URL."""


class Reply(Value):
    """One answer of the bot. `None` always means that the bot did not say."""

    text: str
    sources: tuple[str, ...] | None = None
    calls: tuple[Call, ...] | None = None
    refused: bool | None = None
    escalated: bool | None = None
    category: str | None = None
    usage: Usage | None = None
    truncated: bool = False
    """The model ran out of tokens."""
    reasoning: str = ""
    """What the model told itself. The user never sees it, so it is never graded."""
    unread: tuple[str, ...] = ()
    """The start of each part that could not be read, and might be an action beside `calls`."""
    passages: tuple[Retrieved, ...] = ()


class Exchange(Value):
    user: str
    reply: Reply
    state: Json = None
    """After this turn, where known. The last turn's is the trace's own."""


class Utterance(Value):
    """One answer of the simulator."""

    key: str
    """See `keys.utterance`."""
    text: str | None
    """Empty if it ended the conversation, and `None` if it was of no use."""
    usage: Usage | None = None


class Simulated(Value):
    """The simulator's part in a trial."""

    setup: str
    trial: int
    """From 1. Within one number, the same conversation so far gets the same next message."""
    said: tuple[Utterance, ...] = ()
    failed: bool = False
    """The trace's error is the simulator's."""


class Trace(Value):
    turns: tuple[Exchange, ...] = ()
    state_before: Json = None
    """Only where it was read from the real tool; otherwise the case's `state` is the start."""
    state: Json = None
    """The final state, or `None` if unknown."""
    error: str | None = None
    """Why the bot, or the simulator, could not answer. `turns` then holds what came before."""
    log: str = ""
    """The end of what the bot printed."""
    seconds: float = 0
    extra: bool = False
    """Run to confirm a suspicion. Such trials stay out of the rates."""
    whole_round: bool = False
    """An extra trial that every case got, and so was not chosen for having failed."""
    doubted: bool = False
    """Main's, in a job that the change may have shaped: it can only refute the baseline."""
    reused: bool = False
    """Taken from main's stored baseline, so perhaps older than the model's last change."""
    timed_apart: bool = False
    """Made in another job than the other side's trials, so its `seconds` are not comparable."""
    simulated: Simulated | None = Field(default=None, exclude_if=lambda it: it is None)

    @property
    def text(self) -> str:
        return "\n\n".join(turn.reply.text for turn in self.turns)

    @property
    def calls(self) -> tuple[Call, ...] | None:
        """Every call in order, or `None` if no turn reported calls."""
        reported = [turn.reply.calls for turn in self.turns if turn.reply.calls is not None]
        return tuple(call for calls in reported for call in calls) if reported else None

    @property
    def simulator_failed(self) -> bool:
        return self.simulated is not None and self.simulated.failed

    @property
    def is_evidence(self) -> bool:
        """Whether it is worth keeping: a trial that broke off may have acted first."""
        moved = self.state is not None and self.state != self.state_before
        return self.error is None or bool(self.calls or self.unread) or moved

    @property
    def unread(self) -> tuple[str, ...]:
        return tuple(part for turn in self.turns for part in turn.reply.unread)
