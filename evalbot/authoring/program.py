"""A team's own program: how to reach it, what to install, and where it can run."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from evalbot.authoring.frameworks import SCRIPTS, Entry, entries, frameworks_in, reading_tools
from evalbot.secrets import bot_environment, names_a_secret
from evalbot.suite.target import GLUE, HttpTarget, OwnBot
from evalbot.surroundings import DEPENDENCIES, text_of
from evalbot.values import Json

_CODE = (".py", *SCRIPTS, ".jsx", ".tsx", ".go", ".rb", ".java", ".kt", ".cs", ".php", ".rs")
_USES_A_MODEL = re.compile(
    r"(?i)openai|anthropic|lang(chain|graph)|llama.?index|ollama|mistral|gen(erative)?ai|bedrock"
    r"|litellm|haystack|crewai|autogen\b|\brasa\b|@ai-sdk|chat/completions"
)
_KEYS = {"OPENAI_API_KEY": r"(?i)openai|\bgpt-", "ANTHROPIC_API_KEY": r"(?i)anthropic"}
_VARIABLE = re.compile(r"""(?:environ(?:\.get)?|getenv|process\.env)[.(\["']+([A-Z][A-Z0-9_]+)""")
_BOTS = {"bot.py": "python3", "chatbot.py": "python3", "bot.js": "node", "bot.mjs": "node"}
_DECLARED = "tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies']"
# For each language: a file, what it must hold, and the command that then installs the packages.
_INSTALLS = {
    "python": (
        ("requirements.txt", "", "pip install -r requirements.txt"),
        ("pyproject.toml", "[build-system]", "pip install ."),
        (
            "pyproject.toml",
            "\ndependencies",
            f'python -c "import tomllib; print(*{_DECLARED}, sep=chr(10))"'
            " | pip install -r /dev/stdin",
        ),
        ("setup.py", "", "pip install ."),
    ),
    "node": (
        ("package-lock.json", "", "npm ci"),
        ("pnpm-lock.yaml", "", "npx --yes pnpm install --frozen-lockfile"),
        ("yarn.lock", "", "npx --yes yarn install --frozen-lockfile"),
        ("package.json", "ependencies", "npm install --no-package-lock"),
    ),
}
_LANGUAGES = {
    "python": r"\b(python[\d.]*|uvicorn|flask|gunicorn)\b|\.py\b",
    "node": r"\b(node|npm|npx|pnpm|yarn|tsx)\b|\.[cm]?[jt]s\b",
}


@dataclass(frozen=True)
class Program:
    has_code: bool
    uses_a_model: bool
    frameworks: list[str]
    entries: list[Entry]
    command: str | None
    installs: dict[str, str]
    """By language."""
    python: str | None
    """The version that it asks for, unless the Action's container has it."""
    secrets: list[str]
    reading_tools: list[str]

    @property
    def entry(self) -> Entry | None:
        """Among several, any choice could test the wrong bot."""
        return self.entries[0] if len(self.entries) == 1 and self.entries[0].importable else None

    def target(self) -> dict[str, Json]:
        """With no entry, the glue is still to be written, and fails saying so."""
        if self.entry and not self.entry.glue:
            return {"type": "python", "call": str(self.entry)}
        if self.entry and self.entry.file.endswith(SCRIPTS):
            node = "npx --yes tsx" if self.entry.file.endswith("ts") else "node"
            start = f"{node} {GLUE}.mjs ${{PORT}}"
            return {"type": "http", "start": start, "url": "http://127.0.0.1:${PORT}/"}
        if self.command and not self.entry:
            return {"type": "command", "run": self.command}
        return {"type": "python", "call": f"{GLUE}:reply"}


def read_program(folder: Path, paths: Sequence[PurePosixPath]) -> Program:
    code = {
        str(path): text_of(folder / path)
        for path in paths
        if path.suffix in _CODE and not re.search(rf"^test_|[_.](test|spec)\.|{GLUE}", path.name)
    }
    listed = {path.name: text_of(path) for path in folder.glob("*") if _lists_packages(path.name)}
    dependencies = "\n".join(text for name, text in listed.items() if "lock" not in name)
    frameworks, found = frameworks_in(code, dependencies), entries(code)
    everything = "\n".join([*code.values(), dependencies])
    uses_a_model = bool(frameworks or _USES_A_MODEL.search(everything))
    # A program that calls a model and never reads its input would answer every case alike.
    commands = (
        f"{run} {name}"
        for name, run in _BOTS.items()
        if name in code and (not uses_a_model or re.search(r"stdin|Sync\(0", code[name]))
    )
    keys = [key for key, sign in _KEYS.items() if re.search(sign, everything)]
    if any(entry.glue == "agents" for entry in found):
        keys.append("OPENAI_API_KEY")
    named = bot_environment(
        dict.fromkeys(filter(names_a_secret, _VARIABLE.findall(everything)), "")
    )
    return Program(
        has_code=bool(code),
        uses_a_model=uses_a_model,
        frameworks=frameworks,
        entries=found,
        command=next(commands, None),
        installs={
            language: command
            for language, ways in _INSTALLS.items()
            for name, held, command in reversed(ways)
            if name in listed and held in listed[name]
        },
        python=_python(text_of(folder / ".python-version"), listed.get("pyproject.toml", "")),
        secrets=sorted({*keys, *named}),
        reading_tools=reading_tools(code),
    )


def language_of_target(target: Mapping[str, Json]) -> str | None:
    """`python`, `node` or `other`, for a bot that evalbot starts."""
    if target.get("type") == "python":
        return "python"
    if not (command := target.get("run") or target.get("start")):
        return None
    return next((name for name, sign in _LANGUAGES.items() if re.search(sign, command)), "other")


def runner_needs(target: object, program: Program) -> str | None:
    """What the bot needs of the job, if the Action's container cannot run it."""
    if isinstance(target, HttpTarget) and target.remote:
        return "other" if re.search(r"//(localhost|127\.0\.0\.1)\b", target.url) else None
    language = language_of_target(target.model_dump()) if isinstance(target, OwnBot) else None
    return None if language == "python" and not program.python else language


def _lists_packages(name: str) -> bool:
    return bool(DEPENDENCIES.search(name))


def _python(pinned: str, project: str) -> str | None:
    asked = re.match(r"3\.(\d+)", pinned) or re.search(r"python *= *.[>=~^ ]+3\.(\d+)", project)
    return f"3.{asked[1]}" if asked and int(asked[1]) > 11 else None
