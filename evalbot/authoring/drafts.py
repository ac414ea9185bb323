"""From a real conversation, in a log or a result, to a draft case in the suite."""

import logging
import shutil
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from pathlib import Path

from evalbot.authoring.anonymise import Anonymiser, impersonal
from evalbot.authoring.frozen import frozen
from evalbot.authoring.logs import Logged
from evalbot.authoring.plan import create, place_for
from evalbot.authoring.starter import first_few
from evalbot.errors import BadInput, Problem
from evalbot.formats.documents import parse_yaml
from evalbot.formats.globs import find_files
from evalbot.formats.text import display_path
from evalbot.jsondata import leaves
from evalbot.messages import os_reason, say
from evalbot.result import Result
from evalbot.secrets import Scrubber
from evalbot.suite.case import Case
from evalbot.suite.case_files import SHEETS, may_hold_cases
from evalbot.suite.suite import Suite
from evalbot.suite.writing import cases_bytes, id_from, plain, to_yaml
from evalbot.values import Json

Draft = dict[str, Json]

_log = logging.getLogger(__name__)


def from_result(result: Result, name: str, case_id: str | None, trial: int | None) -> Logged:
    cases = {case.id: case for case in result.suite.cases if result.traces.get(case.request)}
    if case_id not in cases:
        whole = say("add.whole_suite")
        cause = say("add.no_trace", id=case_id) if case_id else whole
        raise BadInput(Problem(cause, say("add.choose_case", ids=first_few([*cases])), name))
    case = cases[case_id]
    traces = result.traces[case.request]
    trial = trial or (_first_failed(result, case) if case.customer else 1)
    if trial > len(traces):
        cause = say("add.no_trial", id=case.id, n=trial)
        raise BadInput(Problem(cause, say("add.no_trial_fix", n=len(traces)), name))
    trace = traces[trial - 1]
    replies = [turn.reply for turn in trace.turns]
    if case.customer:
        if not replies:
            cause = say("add.empty_trial", n=trial, id=case.id)
            raise BadInput(Problem(cause, say("add.empty_trial_fix"), name))
        script = frozen(case, trace)
        questions = [turn.user for turn in script.input]
        return Logged(questions, replies, script=script, brief=plain(case)["customer"])
    answers = [turn.user for turn in trace.turns[len(case.input) :]]
    known = {"context": case.context, "state": case.state}
    return Logged(
        [turn.user for turn in case.input] + answers, replies, known, private=case.private
    )


def _first_failed(result: Result, case: Case) -> int:
    """Critical errors come first. A simulator's fault is no failure."""
    trials = zip(result.traces[case.request], result.grades.get(case.id, ()), strict=False)
    ranked = [
        (not grading.critical, trace.error is not None, grading.resolved, number)
        for number, (trace, grading) in enumerate(trials, 1)
        if grading
    ]
    return min(ranked)[-1] if ranked else 1


def draft_of(
    conversation: Logged,
    suite: Suite,
    hidden: Sequence[str],
    taken: Collection[str],
    environ: Mapping[str, str],
) -> tuple[Draft, int]:
    """The draft, and how many personal values were replaced in it."""
    script = plain(conversation.script) if conversation.script else {}
    told = {
        "input": conversation.questions,
        "context": conversation.known.get("context"),
        "state": conversation.known.get("state"),
        "private": list(conversation.private),
        "reply": _reply(conversation),
    }
    # A record may hold secrets of its own, under keys such as `token` and `password`.
    told = Scrubber(environ, suite.config.target, *told.values()).clean_json(told)
    # What the suite already holds stays, or the script would no longer fit its annotations.
    held = (str(item) for _, item in leaves([script | {"input": None}, conversation.brief]))
    anonymiser = Anonymiser([*suite.config.public, *suite.knowledge.values(), *held])
    anonymiser.learn(told, names=[*conversation.names], others=[*hidden, *conversation.private])
    clean = {key: anonymiser.clean(value) for key, value in told.items()}
    questions, reply = clean.pop("input"), clean.pop("reply")
    draft = {"id": id_from(impersonal(questions), taken), "draft": True}
    draft["input"] = questions if len(questions) > 1 else questions[0]
    draft |= {key: value for key, value in clean.items() if value}
    if conversation.script:
        turns = zip(conversation.script.input, questions, strict=True)
        cleaned = tuple(turn.model_copy(update={"user": said}) for turn, said in turns)
        script = plain(conversation.script.model_copy(update={"input": cleaned}))
        draft |= script | {"id": id_from(f"{script['id']}-frozen", taken)}
    if reply:
        why = say("add.what_it_said")
        draft["examples"] = [{"reply": reply, "verdict": "debatable", "why": why}]
    return draft, len(anonymiser)


def _reply(conversation: Logged) -> Json:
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
    """In the suite's sheet; else in a new file that it reads, after its last case, or beside it."""
    patterns, name = suite.config.cases, drafts[0]["id"] if len(drafts) == 1 else "drafts"
    files = [folder / path for path in find_files(folder, patterns) if may_hold_cases(path)]
    used = [folder / case.file for case in suite.cases] or files
    is_sheet = used and all(path.suffix.lower() in SHEETS for path in used)
    if is_sheet and _add_rows(used[-1], drafts, suite):
        return used[-1]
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


def _add_rows(path: Path, drafts: list[Draft], suite: Suite) -> bool:
    from evalbot.suite.new_rows import with_rows

    real = path.resolve()
    scratch = real.with_name(f".{real.name}.tmp")
    try:
        real.open("ab").close()  # a rename would override a file that is read-only, or open
        scratch.write_bytes(with_rows(path, drafts, suite.config))
        shutil.copymode(real, scratch)
        scratch.replace(real)
    except BadInput as error:
        _log.warning(say("add.sheet_kept", why=error))
    except OSError as error:
        scratch.unlink(missing_ok=True)
        _log.warning(say("add.sheet_unwritable", file=display_path(path), why=os_reason(error)))
    else:
        return True
    return False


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
