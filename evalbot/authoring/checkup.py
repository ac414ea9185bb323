"""What `evalbot doctor` makes of one reply, and of what main's version would lack."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from evalbot.authoring.program import language_of_target
from evalbot.authoring.survey import Survey
from evalbot.git import Repository
from evalbot.messages import say
from evalbot.report.document import Block, Heading, Items, Paragraph, Verbatim
from evalbot.suite.config import Config
from evalbot.suite.suite import Suite
from evalbot.suite.target import ModelTarget, OwnBot
from evalbot.surroundings import text_of
from evalbot.text import shorten
from evalbot.trace import Call, Reply, Trace
from evalbot.version import Version

Finding = tuple[bool, str]
"""Whether all is well, and a sentence."""

_INSTALLED = re.compile(r"\.?venv|env|__pycache__|node_modules|\.evalbot")


def checkup(
    version: Version, found: Survey, trace: Trace | None, stopped: str | None
) -> Iterator[Block]:
    config = version.suite.config
    if trace and trace.turns and not trace.error:
        reply = trace.turns[0].reply
        yield Heading(say("doctor.answered", message=trace.turns[0].user))
        yield Verbatim(shorten(reply.text, 2000))
        yield Items([[line] for line in _understood(reply)])
        yield from _section(say("doctor.criteria"), _criteria(version.suite, reply))
    else:
        yield Heading(say("doctor.no_answer"))
        yield Verbatim((trace and trace.error) or stopped or "")
        if trace and trace.log:
            yield from (Paragraph([say("doctor.log")]), Verbatim(trace.log))
    gaps = [(False, gap) for gap in _main_lacks(version, found)]
    yield from _section(say("doctor.main"), gaps or [(True, say("doctor.main_ok"))])
    yield from _section(say("doctor.confirming"), [_confirming(config)])


def _section(title: str, findings: list[Finding]) -> Iterator[Block]:
    yield Heading(title)
    yield Items([[f"{'✓' if well else '✗'} {text}"] for well, text in findings])


def _understood(reply: Reply) -> Iterator[str]:
    calls = None if reply.calls is None else list(map(_shown, reply.calls))
    usage = [say("doctor.tokens", **reply.usage.model_dump())] if reply.usage else None
    for name, values in {"sources": reply.sources, "calls": calls, "usage": usage}.items():
        told = say("doctor.unknown") if values is None else ", ".join(values) or say("doctor.none")
        yield say(f"doctor.{name}", value=told)
    for part in reply.unread:
        yield say("doctor.unread", value=part)


def _shown(call: Call) -> str:
    return shorten(f"{call.tool} {json.dumps(call.args, ensure_ascii=False)}", 200)


def _criteria(suite: Suite, reply: Reply) -> list[Finding]:
    config, sees_calls = suite.config, reply.calls is not None
    hands_over = reply.escalated is not None or (sees_calls and bool(config.tools.escalate))
    lacks = {
        "accuracy": None if reply.text.strip() else "no_text",
        "evidence": None if suite.knowledge or reply.sources else "no_knowledge",
        "action": "not_read" if reply.unread else None if sees_calls else "no_calls",
        "refusal": None if reply.text.strip() or reply.refused is not None else "no_text",
        "escalation": None if hands_over else "no_escalate" if sees_calls else "no_flag",
    }
    findings = [
        (not lack, say(f"doctor.{lack or 'graded'}", name=say.name("criterion", name)))
        for name, lack in lacks.items()
    ]
    called = {call.tool for call in reply.calls or ()}
    if writes := sorted(tool for tool in called if config.tools.role(tool) == "write"):
        findings.append((False, say("doctor.wrote", tools=", ".join(writes))))
    return findings


def _main_lacks(version: Version, found: Survey) -> Iterator[str]:
    """Main's version runs in a fresh folder, which holds only what git tracks."""
    target = version.suite.config.target
    if not (found.repository and found.base):
        yield say("doctor.no_commit")
    if not target.runs_main:
        yield say("doctor.no_main_url")
    if target.unverified:
        yield say("doctor.no_version")
    if not found.repository or target.remote:
        return
    if found.base:
        tree = found.repository.git("ls-tree", "-rz", "--name-only", found.base).split("\0")
        on_main = {found.repository.root / name for name in tree}
        lent = [] if version.folder / version.suite.files[0] in on_main else version.glue
        for name in sorted((version.bot_files.keys() & target.named_files()) - {*lent}):
            if version.folder / name not in on_main:
                yield say("doctor.uncommitted", file=name, branch=found.base)
    if isinstance(target, OwnBot) and not target.setup:
        language = language_of_target(target.model_dump())
        if command := found.program.installs.get(language or ""):
            yield say("doctor.no_setup", command=command)
    yield from _ignored(version, found.repository)


def _ignored(version: Version, repository: Repository) -> Iterator[str]:
    target = version.suite.config.target
    files = [] if isinstance(target, ModelTarget) else version.bot_files
    code = "\n".join(text_of(version.folder / name) for name in files if name != ".gitignore")
    named = {*target.named_files(), *version.suite.knowledge}
    for path in sorted(repository.untracked(only_ignored=True)):
        if not path.is_relative_to(version.folder) or _INSTALLED.fullmatch(path.name):
            continue
        name = path.relative_to(version.folder).as_posix()
        if re.fullmatch(r"\.env(\.\w+)?", path.name):
            yield say("doctor.dotenv", file=name, names=", ".join(_variables(path)) or "…")
        elif any(Path(each).is_relative_to(name) for each in named) or re.search(
            rf"""["'`/]{re.escape(path.name)}["'`/]""", code
        ):
            yield say("doctor.ignored", file=name)


def _variables(dotenv: Path) -> list[str]:
    """Names only. A line of a key that spans several can look like `NAME=`."""
    return re.findall(r"(?m)^(?:export )?([A-Z][A-Z0-9_]*) *= *[^=\s]", text_of(dotenv))


def _confirming(config: Config) -> Finding:
    if config.target.replayed:
        return False, say("doctor.replayed")
    harmless = config.target.harmless
    return harmless, say("doctor.confirmed" if harmless else "doctor.unconfirmed")
