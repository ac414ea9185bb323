"""However a transcript that holds a write is renamed or wrapped, it never reads as harmless."""

import json
import random

import pytest

from evalbot.clients.errors import BotError
from evalbot.targets.reply import parse_reply
from tests.conversations.transcripts import transcripts

KEYS = ["zz", "data", "metadata", "content", "parts", "text", "extras", "image", "value", "id"]
KINDS = [
    "zz",
    "text",
    "image",
    "reasoning",
    "step-start",
    "data-x",
    "system",
    "tool",
    "file",
    "compaction",
]


def mutants(value, rng):
    """Every place in the value, each changed in each way, under names drawn at random."""
    yield from ([value], {rng.choice(KEYS): value}, {"zz": value}, json.dumps(value))
    yield {"type": rng.choice(KINDS), rng.choice(KEYS): value}
    if isinstance(value, list):
        for at, item in enumerate(value):
            yield from ([*value[:at], new, *value[at + 1 :]] for new in mutants(item, rng))
    elif isinstance(value, dict):
        for key, item in value.items():
            for name in {"zz", rng.choice(KEYS)} - value.keys():
                yield {name if old == key else old: held for old, held in value.items()}
            if key in ("type", "role", "kind", "part_kind", "object"):
                yield from (value | {key: kind} for kind in KINDS)
            yield from (value | {key: new} for new in mutants(item, rng))


@pytest.mark.parametrize("name", transcripts())
def test_a_write_is_seen_or_unread_or_an_error(name):
    rng, transcript = random.Random(name), transcripts()[name]
    forms = [transcript]
    if isinstance(transcript, list):
        forms += [{"messages": transcript}, {"text": "Done.", "messages": transcript}]
    missed = []
    for mutant in (each for form in forms for each in mutants(form, rng)):
        try:
            reply, _ = parse_reply(mutant)
        except BotError:
            continue
        if not (reply.calls or reply.unread):
            missed.append(json.dumps(mutant))
    assert not missed, f"{len(missed)} missed, such as {missed[0]}"
