"""`evalbot init`."""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from evalbot.authoring.knowledge_files import left_out
from evalbot.authoring.plan import (
    ADDRESSES,
    MODELS,
    NEW_PROMPT,
    Choices,
    InitOptions,
    Plan,
    TargetKind,
    create,
    import_cases,
    likeliest_kind,
    make_plan,
)
from evalbot.authoring.program import Program
from evalbot.authoring.starter import Imported, first_few
from evalbot.authoring.survey import Survey, language_of, survey
from evalbot.cli.options import DEFAULT_CONFIG, ConfigOption
from evalbot.console import log, print_report
from evalbot.errors import BadInput
from evalbot.formats.text import display_path
from evalbot.jsondata import leaves
from evalbot.messages import Language, say, speak
from evalbot.suite.assets import read_texts
from evalbot.suite.load import load_suite
from evalbot.surroundings import text_of

Names = list[str] | None


class Saved(StrEnum):
    yml = "yml"
    xlsx = "xlsx"
    csv = "csv"


def _bot(help: str) -> Any:
    return typer.Option(help=help, rich_help_panel="The bot", show_default=False)


def _cases(help: str, *names: str) -> Any:
    return typer.Option(*names, help=help, rich_help_panel="The cases", show_default=False)


def init(
    config: ConfigOption = DEFAULT_CONFIG,
    target: Annotated[TargetKind | None, _bot("How the bot is reached.")] = None,
    model: Annotated[str | None, _bot("The model that production uses.")] = None,
    base_url: Annotated[str | None, _bot("The model's API, if not the vendor's.")] = None,
    command: Annotated[str | None, _bot("A command that answers on stdout.")] = None,
    call: Annotated[str | None, _bot("A Python function, as module:function.")] = None,
    url: Annotated[str | None, _bot("Where the bot answers over HTTP.")] = None,
    prompt: Annotated[Names, _bot("The model's prompt file, if not the one found.")] = None,
    knowledge: Annotated[Names, _bot("Knowledge files, if not those found.")] = None,
    read: Annotated[Names, _bot("Tools that only read, such as 'get_*,search'.")] = None,
    escalate: Annotated[Names, _bot("Tools that hand over to a person.")] = None,
    sandbox: Annotated[bool | None, _bot("Whether its writes are harmless to repeat.")] = None,
    source: Annotated[
        Path | None, _cases("A set of questions and answers, or promptfoo's file.", "--from")
    ] = None,
    variable: Annotated[str | None, _cases("promptfoo's variable for the user's message.")] = None,
    save_as: Annotated[Saved | None, _cases("Their format. By default, that of --from.")] = None,
    spreadsheet: Annotated[bool, _cases("Short for --save-as xlsx.", "--spreadsheet")] = False,
    language: Annotated[
        Language | None,
        typer.Option(help="Of all that evalbot writes. By default, that of your files."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing.")] = False,
) -> None:
    """Write a configuration, a workflow and first cases. Overwrites nothing."""
    choices = Choices(
        target=target,
        model=model,
        base_url=base_url,
        command=command,
        call=call,
        url=url,
        prompt=tuple(prompt or ()),
        knowledge=tuple(knowledge or ()),
        read=_names(read or ()),
        escalate=_names(escalate or ()),
        sandbox=sandbox,
    )
    found = survey(config.parent, os.environ)
    if language or config.exists():
        speak(language or say.language)
        imported = import_cases(source, variable, config.parent)
    else:
        imported = _in_own_language(source, variable, config.parent, choices, found)
    if config.exists() and choices != Choices():
        log(say("init.options_unused", file=display_path(config)))
    elif not (yes or config.exists()) and sys.stdin.isatty():
        choices = _ask(choices, found, imported)
    suffix = _suffix(save_as or (Saved.xlsx if spreadsheet else None), source)
    options = InitOptions(config, choices, os.environ, suffix, source, imported)
    plan = make_plan(options, found)
    written = [path for path, content in plan.files.items() if create(path, content)]
    print_report("\n".join(_done(options, plan, found, written)) + "\n")
    print_report("\n".join(_next(options, plan, found, written)).strip())
    # Drafts and missing pages are work still to do, which a script may well do next.
    if source and _faults(config, cases_required=False, check_sources=False):
        raise typer.Exit(BadInput.status)


def _faults(config: Path, **strictness: bool) -> list[str]:
    try:
        load_suite(config, os.environ, **strictness)
    except BadInput as error:
        return [f"- {each}" for each in error.problems]
    return []


def _in_own_language(
    source: Path | None, variable: str | None, folder: Path, choices: Choices, found: Survey
) -> Imported:
    """The questions decide. Reading them may have mistakes to tell, so the pages guess first."""
    places = (choices.knowledge, found.knowledge, choices.prompt, found.prompts)
    guesses = (language_of(read_texts(folder, place).values()) for place in places)
    guess = (
        next(filter(None, guesses), None)
        or language_of([text_of(source)] if source else [])
        or "en"
    )
    speak(guess)
    imported = import_cases(source, variable, folder)
    asked = [[case.get("input"), case.get("reference")] for case in imported.cases]
    speak(language_of(str(text) for _, text in leaves(asked)) or guess)
    return imported if say.language == guess else import_cases(source, variable, folder)


def _suffix(asked: Saved | None, source: Path | None) -> str:
    """People who keep their rules in a sheet get one back."""
    own = source.suffix.lower()[1:] if source else ""
    return f".{asked or (own if own in list(Saved) else Saved.yml)}"


def _names(answers: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for answer in answers for name in re.findall(r"[^\s,;]+", answer))


def _ask(choices: Choices, found: Survey, imported: Imported) -> Choices:
    """Only what neither an option nor the imported file has settled."""
    kind = choices.kind or imported.config.get("target", {}).get("type")
    if not kind and found.program.entry:
        kind = found.program.target()["type"]
    elif choices.kind or not kind:
        for line in () if kind else _doubts(found.program):
            log(line)
        likeliest = likeliest_kind(found, os.environ)
        kind = kind or _ask_kind(likeliest)
        option = ADDRESSES[kind][1] if kind in ADDRESSES else "model"
        own = {"run": found.program.command} | found.program.target()
        default = MODELS.get(kind) or own.get(ADDRESSES[kind][0])
        value = getattr(choices, option) or _answer(say(f"init.ask_{option}"), default)
        choices = replace(choices, target=kind)
        if kind != own["type"] or value != default:
            choices = replace(choices, **{option: value})
    if not choices.read:
        proposed = ", ".join(found.program.reading_tools)
        choices = replace(choices, read=_names([_answer(say("init.ask_read"), proposed)]))
    if kind not in MODELS and not choices.escalate:
        choices = replace(choices, escalate=_names([_answer(say("init.ask_escalate"), "")]))
    if kind not in MODELS and choices.sandbox is None:
        answer = _answer(say("init.ask_sandbox"), "")
        choices = replace(choices, sandbox=answer.strip().lower() in ("y", "yes", "o", "oui"))
    return choices


def _ask_kind(likeliest: TargetKind) -> TargetKind:
    question = say("init.ask_target", kinds=", ".join(TargetKind))
    while (answer := _answer(question, likeliest.value).strip().lower()) not in list(TargetKind):
        log(say("init.unknown_kind", answer=answer))
    return TargetKind(answer)


def _answer(question: str, default: str | None) -> Any:
    try:
        return typer.prompt(question, default, show_default=bool(default), err=True)
    except typer.Abort:
        log(f"\n{say('init.aborted')}")
        raise typer.Exit(1) from None


def _done(options: InitOptions, plan: Plan, found: Survey, written: list[Path]) -> Iterator[str]:
    for path in plan.files:
        if path not in written:
            yield say("init.kept", file=display_path(path))
        elif path == plan.cases_file:
            yield say("init.wrote_cases", file=display_path(path), n=len(plan.cases))
        elif path == options.config:
            yield say("init.wrote_config", file=display_path(path), about=_about(plan))
        else:
            yield say("init.wrote", file=display_path(path))
    if left := left_out(options.config.parent, found.others, plan.config.knowledge):
        yield say("init.left_out", n=len(left), files=first_few(left))
    if options.imported.dropped:
        yield from ("", say("init.dropped"), *(f"- {each}" for each in options.imported.dropped))


def _about(plan: Plan) -> str:
    target = plan.config.target.model_dump()
    bot = next(
        (target[key] for key in ("model", "run", "call", "start", "url") if target.get(key)), ""
    )
    parts = [f"{target['type']}, {bot}", ", ".join(target.get("prompt", ()))]
    parts.append(", ".join(plan.config.knowledge) or say("init.no_knowledge"))
    return "; ".join(filter(None, parts))


def _doubts(program: Program) -> Iterator[str]:
    if program.entries:
        yield say("init.several", names=", ".join(map(str, program.entries)))
    elif program.frameworks:
        yield say("init.no_entry", names=", ".join(program.frameworks))


def _about_the_bot(
    options: InitOptions, plan: Plan, program: Program, written: list[Path]
) -> Iterator[str]:
    if plan.glue and program.entry:
        entry, file = program.entry, display_path(plan.glue)
        yield say("init.recognised", framework=entry.framework, entry=entry, file=file)
    elif plan.glue:
        yield from _doubts(program)
        yield say("init.unknown_bot", file=display_path(plan.glue))
    elif options.config.parent / NEW_PROMPT in written:
        yield say("init.new_prompt", file=NEW_PROMPT)
    if hasattr(plan.config.target, "model") and program.has_code:
        yield say("init.code_unused")
    if plan.config.tools.read and not options.choices.read:
        yield say("init.read_assumed", names=", ".join(plan.config.tools.read))


def _about_the_workflow(plan: Plan) -> Iterator[str]:
    yield say("init.owner")
    if plan.on_runner:
        yield say("init.on_runner")
    yield say("init.require", check=plan.workflow.stem)
    if plan.secrets:
        yield say("init.secrets", n=len(plan.secrets), names=", ".join(plan.secrets))


def _next(options: InitOptions, plan: Plan, found: Survey, written: list[Path]) -> Iterator[str]:
    if options.config in written:
        yield from _about_the_bot(options, plan, found.program, written)
    model = getattr(plan.config.target, "model", None)
    if options.config in written and model in MODELS.values() and not options.choices.model:
        yield say("init.model_assumed", model=model, file=display_path(options.config))
    if plan.cases_file in written:
        yield say("init.review", file=display_path(plan.cases_file))
        if drafts := sum(bool(case.get("draft")) for case in plan.cases):
            yield say("init.drafts", n=drafts)
    if plan.workflow in written:
        yield from _about_the_workflow(plan)
    if unset := [name for name in plan.secrets if not os.environ.get(name)]:
        yield say("init.unset", names=", ".join(unset))
    if options.source and (faults := _faults(options.config)):
        yield from ("", say("init.unloadable"), *faults)
        return
    command = ["evalbot", "doctor"]
    if options.config != DEFAULT_CONFIG:
        command += ["-c", str(options.config)]
    yield from ("", say("init.next", command=shlex.join(command)))
