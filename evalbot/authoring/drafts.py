"""From a conversation to a draft case, and where that goes."""

import os
from collections.abc import Collection, Sequence
from itertools import count
from pathlib import Path

from evalbot.authoring.anonymise import Anonymiser
from evalbot.authoring.conversations import LoggedConversation
from evalbot.authoring.scaffold import create, place_for
from evalbot.errors import BadInput
from evalbot.formats.documents import parse_yaml
from evalbot.formats.globs import find_files
from evalbot.messages import Translator
from evalbot.secrets import Scrubber
from evalbot.suite.suite import Suite
from evalbot.suite.writing import cases_bytes, id_from, to_yaml
from evalbot.values import Json

Draft = dict[str, Json]


def draft_of(
    conversation: LoggedConversation, suite: Suite, hidden: Sequence[str], taken: Collection[str]
) -> tuple[Draft, int]:
    """The draft, and how many personal values were replaced in it."""
    told = {
        "input": conversation.questions,
        "context": conversation.context,
        "state": conversation.state,
        "private": list(conversation.private),
        "reply": _reply(conversation),
    }
    # A record may hold secrets of its own, under keys such as `token` and `password`.
    told = Scrubber(os.environ, suite.config.target, *told.values()).clean_json(told)
    anonymiser = Anonymiser([*suite.config.public, *suite.knowledge.values()])
    anonymiser.learn(told, names=[*conversation.names], others=[*hidden, *conversation.private])
    clean = {key: anonymiser.clean(value) for key, value in told.items()}
    questions, reply = clean.pop("input"), clean.pop("reply")
    draft = {"id": id_from(questions[0], taken), "draft": True}
    draft["input"] = questions if len(questions) > 1 else questions[0]
    draft |= {key: value for key, value in clean.items() if value}
    if reply:
        why = Translator(suite.config.language)("init.what_it_said")
        draft["examples"] = [{"reply": reply, "verdict": "debatable", "why": why}]
    return draft, len(anonymiser)


def _reply(conversation: LoggedConversation) -> Json:
    """All the bot's turns as one, which is how facts and calls are graded."""
    replies = conversation.replies
    if not replies:
        return None
    whole: dict[str, Json] = {"text": "\n\n".join(reply.text for reply in replies)}
    if sources := [source for reply in replies for source in reply.sources or ()]:
        whole["sources"] = sources
    if any(reply.calls is not None for reply in replies):
        calls = (call for reply in replies for call in reply.calls or ())
        whole["calls"] = [call.model_dump(exclude_defaults=True) for call in calls]
    flags = ("refused", "escalated")
    return whole | {flag: True for flag in flags if any(getattr(each, flag) for each in replies)}


def save(drafts: list[Draft], suite: Suite, folder: Path) -> Path:
    """In a new file that the suite reads; else after its last case; else beside its cases."""
    patterns, name = suite.config.cases, drafts[0]["id"] if len(drafts) == 1 else "drafts"
    if not place_for(folder, patterns, "drafts", ".yml"):
        for path in find_files(folder, patterns):
            if path.endswith((".yml", ".yaml")) and _append(folder / path, drafts):
                return folder / path
    for number in count(1):
        stem = f"{id_from(name)}-{number}".removesuffix("-1")
        place = place_for(folder, patterns, stem, ".yml") or folder / f"{stem}.yml"
        if create(place, cases_bytes(drafts, place.suffix, suite.config.language)):
            break
    return place


def _append(path: Path, drafts: list[Draft]) -> bool:
    """Only if the file then reads as it did, plus the drafts: not every YAML list can go on."""
    try:
        before = path.read_bytes().decode("utf-8-sig")
        addition = ("\n" if before.endswith("\n") else "\n\n") + to_yaml(drafts)
        old, new = (parse_yaml(text, path.name).data or [] for text in (before, before + addition))
    except (UnicodeDecodeError, BadInput):
        return False
    if not isinstance(old, list) or new[: len(old)] != old or len(new) != len(old) + len(drafts):
        return False
    with path.open("a", encoding="utf-8", newline="\r\n" if "\r\n" in before else "\n") as file:
        file.write(addition)
    return True
