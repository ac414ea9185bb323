"""The `target` section: how a bot is reached. Its `${VAR}`s stay as written until it is called."""

import posixpath
import re
import shlex
from typing import Annotated, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveFloat,
    PositiveInt,
    WithJsonSchema,
    model_validator,
)

from evalbot.jsondata import leaves
from evalbot.messages import say
from evalbot.suite.fields import Many, Phrase, Text
from evalbot.values import Json, Value

GLUE = "evalbot_glue"
"""The name, less its suffix, of the file that `init` writes to call a bot."""

PARAMETER = re.compile(r"\{((?:context\.)?\w+)\}")
_TYPES = ("string", "number", "integer", "boolean", "array", "object")


def _check_parameter(kind: str | dict[str, Json]) -> str | dict[str, Json]:
    if isinstance(kind, str) and kind.removesuffix("?") not in _TYPES:
        raise ValueError(say("settings.no_type", kind=kind, types=", ".join(_TYPES)))
    return kind


_Parameter = Annotated[str | dict[str, Json], AfterValidator(_check_parameter)]


class SandboxTool(Value):
    """A tool that acts on the case's `state`, and on nothing real."""

    description: Text = ""
    """What the model is told of the tool."""
    parameters: dict[str, _Parameter] = Field(default_factory=dict)
    """Each with a type (`string?` if optional) or a JSON Schema."""
    get: Phrase | None = None
    """Returns what is at this path, such as `orders.{id}` or `customers.{context.customer}`."""
    update: Phrase | None = None
    """Writes the other arguments into the record at this path."""
    append: Phrase | None = None
    """Adds the other arguments, as a record, to the list at this path."""
    set: dict[str, Json] = Field(default_factory=dict)
    """Fixed fields that `update` or `append` writes too, such as `{status: cancelled}`."""
    returns: Json = None
    """A fixed result."""

    @property
    def place(self) -> str:
        return self.get or self.update or self.append or ""

    @model_validator(mode="after")
    def _one_effect(self) -> Self:
        if sum(map(bool, (self.get, self.update, self.append))) > 1:
            raise ValueError(say("settings.one_effect"))
        if self.set and not (self.update or self.append):
            raise ValueError(say("settings.set_alone"))
        for name in PARAMETER.findall(self.place):
            if name not in self.parameters and not name.startswith("context."):
                raise ValueError(say("settings.no_parameter", path=self.place, name=name))
        return self


# An expression may hold braces of its own, three deep: `{{messages[].{text: content}}}`.
_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
PLACEHOLDER = re.compile(rf"\{{\{{\s*((?:(?>{_BRACED})|.)+?)\s*\}}\}}")
_KNOWN = ("message", "messages", "history", "context", "state", "session", "previous", "headers")


def _check_path(expression: str) -> str:
    if "${" in expression or expression.isidentifier():  # jmespath is slow to import
        return expression
    import jmespath

    try:
        jmespath.compile(expression)
    except jmespath.exceptions.JMESPathError:
        raise ValueError(say("settings.not_a_path", path=expression)) from None
    return expression


def _check_placeholders(template: Json) -> Json:
    for _, text in leaves(template):
        for expression in PLACEHOLDER.findall(text) if isinstance(text, str) else ():
            root = re.match(r"\w+\b(?!\()", _check_path(expression))
            if root and root[0] not in _KNOWN:
                raise ValueError(
                    say("settings.no_placeholder", name=root[0], known=", ".join(_KNOWN))
                )
    return template


def _check_function(name: str) -> str:
    if "${" not in name and not re.fullmatch(r"[\w./-]+:[\w.]+", name):
        raise ValueError(say("settings.no_function", name=f"`{name}`"))
    return name


def _as_paths(value: object) -> object:
    return {"text": value} if isinstance(value, str) else value


def _as_hook(value: object) -> object:
    if not isinstance(value, str):
        return value
    # `/version.json` and `${BOT_URL}/reset` are addresses; `${HOME}/reset.sh` is a command.
    text = PLACEHOLDER.sub("", value)
    is_script = re.search(r"\.(?!(json|txt|html?|php|aspx?)$)[a-z]\w*$", text)
    is_path = re.fullmatch(r"(/|\$\{[^}]*\})\S*", text) and not is_script
    return {"url" if is_path or re.match("https?://", text) else "run": value}


JmesPath = Annotated[Phrase, AfterValidator(_check_path)]
Url = Annotated[Phrase, AfterValidator(_check_placeholders)]
Template = Annotated[Json, AfterValidator(_check_placeholders)]
Headers = Annotated[dict[str, Text], AfterValidator(_check_placeholders)]
_Method = Literal["GET", "POST", "PUT", "PATCH", "DELETE"]
_Lower = Annotated[str, WithJsonSchema({"enum": [each.lower() for each in get_args(_Method)]})]
Method = Annotated[
    _Method,
    BeforeValidator(
        lambda value: value.upper() if isinstance(value, str) else value,
        json_schema_input_type=_Method | _Lower,
    ),
]


class Hook(Value):
    """A command or a request that evalbot makes beside the conversation."""

    run: Phrase | None = None
    """A command. It gets the bot's request on stdin."""
    url: Url | None = None
    """An address, or a path on the bot's own server."""
    method: Method | None = None
    """By default POST for `reset` or with a `body`, else GET."""
    headers: Headers = Field(default_factory=dict)
    """On the bot's own server, added to the target's headers."""
    body: Template = None
    """As for the `http` target. By default `reset` sends the bot's request."""
    pick: JmesPath | None = None
    """The part of the JSON answer that counts."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if bool(self.run) == bool(self.url):
            raise ValueError(say("settings.run_or_url"))
        return self


class VersionCheck(Hook):
    """Asks a remote bot which version it serves."""

    expect: Phrase | None = None
    """What the version under test answers. By default, its commit."""


_Hook = Annotated[Hook, BeforeValidator(_as_hook, json_schema_input_type=Hook | str)]
_Version = Annotated[
    VersionCheck, BeforeValidator(_as_hook, json_schema_input_type=VersionCheck | str)
]


class BaseTarget(Value):
    sandbox: bool = False
    """The bot's writes have no consequences, so any case may run again."""

    @property
    def harmless(self) -> bool:
        """Whether a case that wrote something may run again."""
        return self.sandbox

    @property
    def shares_environment(self) -> bool:
        """Whether trials would see each other's writes, so must never overlap."""
        return False

    @property
    def runs_main(self) -> bool:
        """Whether main's version can be reached from a pull request."""
        return True

    @property
    def remote(self) -> bool:
        """Whether the bot runs elsewhere, so that the checked-out files are not what answers."""
        return False

    @property
    def replayed(self) -> bool:
        """Whether its replies were made beforehand, so that it can be asked nothing new."""
        return False

    @property
    def unverified(self) -> bool:
        """Whether the bot is remote, with no check of the version that it serves."""
        return False

    def named_files(self) -> list[str]:
        """Paths or globs, beside the configuration, that may be files of the bot."""
        return []


class Connection(Value):
    """How a server is reached, where the network is not plain."""

    proxy: Phrase | None = None
    """By default `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` apply."""
    ca_bundle: Phrase | None = None
    """A PEM file of private certificate authorities, trusted beside the public ones."""
    client_cert: Phrase | None = None
    """A PEM file with a client certificate and its key."""


class OwnBot(BaseTarget, Connection):
    """A bot that is the team's own program, with its own tools."""

    setup: Many[Phrase] = ()
    """Commands that install the bot's dependencies, run once for each version."""
    python: Phrase | None = None
    """The bot's interpreter. By default, the `python` of `PATH`."""
    start_timeout: PositiveFloat = 120
    """Seconds for the bot's server to be ready, or for its module to be imported."""
    reset: _Hook | None = None
    """Puts the real tools in the case's starting state, before each trial."""
    state: _Hook | None = None
    """Reads the real tools' state as JSON, before the trial and after each turn."""
    isolated: bool = False
    """`reset` and `state` touch one `session` only, so trials may overlap."""
    version: _Version | None = None
    """Asks the bot for its version. A mismatch stops the run."""

    @property
    def harmless(self) -> bool:
        return self.sandbox or self.reset is not None

    @property
    def shares_environment(self) -> bool:
        return bool(self.reset or self.state) and not self.isolated

    def named_files(self) -> list[str]:
        hooks = [hook.run for hook in (self.reset, self.state, self.version) if hook and hook.run]
        return [name for command in (*self.setup, *hooks) for name in files_of_command(command)]


class CommandTarget(OwnBot):
    type: Literal["command"]
    """A program in any language."""
    run: Phrase
    """A shell command, run for each turn: the request on stdin, the reply on stdout."""

    def named_files(self) -> list[str]:
        return files_of_command(self.run) + super().named_files()


class PythonTarget(OwnBot):
    type: Literal["python"]
    """A Python function."""
    call: Annotated[Phrase, AfterValidator(_check_function)]
    """`module:function`, sync or async, from request to reply."""

    def named_files(self) -> list[str]:
        return files_of_module(self.call.rpartition(":")[0]) + super().named_files()


class ReplyPaths(Value):
    """Where each field of the reply is in the bot's JSON, or in each event of its stream."""

    text: JmesPath | None = None
    """The answer. `@` is the whole JSON."""
    sources: JmesPath | None = None
    """The sources that it cites."""
    calls: JmesPath | None = None
    """Its tool calls, each with `tool` and `args`."""
    state: JmesPath | None = None
    """The tools' state after this turn."""
    refused: JmesPath | None = None
    """Whether it refused."""
    escalated: JmesPath | None = None
    """Whether it handed over to a person."""
    category: JmesPath | None = None
    """The class that it gave the request."""
    usage: JmesPath | None = None
    """Its `input_tokens` and `output_tokens`."""
    messages: JmesPath | None = None
    """A list in OpenAI's chat format, in place of `text` and `calls`."""
    error: JmesPath | None = None
    """If it finds anything, the bot failed."""
    done: JmesPath | None = None
    """True of the event that ends a stream. A stream without one was cut short."""


_Reply = Annotated[ReplyPaths, BeforeValidator(_as_paths, json_schema_input_type=ReplyPaths | str)]


class HttpTarget(OwnBot):
    type: Literal["http"]
    """A server, remote or started by evalbot."""
    url: Url
    """Where the bot answers. With `start`, `${PORT}` is a free port."""
    main_url: Url | None = None
    """Where main's version answers."""
    method: Method = "POST"
    """The HTTP method."""
    headers: Headers = Field(default_factory=dict)
    """Write a secret as `${VAR}`. A value may hold placeholders, like `body`."""
    body: Template = None
    """JSON with placeholders such as `{{message}}`. By default, evalbot's own request."""
    reply: _Reply | None = None
    """A JMESPath for each field of the reply, or for its text alone."""
    start: Phrase | None = None
    """A command that serves the checked-out bot on `$PORT`."""
    ready: Phrase | None = None
    """A path that answers 200 once the started bot is ready. By default, an open port does."""

    @property
    def runs_main(self) -> bool:
        return bool(self.main_url or self.start)

    @property
    def remote(self) -> bool:
        return not self.start

    @property
    def unverified(self) -> bool:
        return self.remote and not self.version

    def named_files(self) -> list[str]:
        return files_of_command(self.start or "") + super().named_files()


class ModelAccess(Connection):
    """A model behind OpenAI's API or Anthropic's."""

    type: Literal["openai", "anthropic"]
    """The API. `openai` also reaches compatible servers."""
    model: Phrase
    """The model's name, or Azure's deployment."""
    api: Literal["chat", "responses"] | None = None
    """Which of OpenAI's APIs. By default Responses at OpenAI, and Chat Completions elsewhere."""
    base_url: Phrase | None = None
    """By default `OPENAI_BASE_URL` or `ANTHROPIC_BASE_URL`, else the vendor's own."""
    api_key: Phrase | None = None
    """By default `OPENAI_API_KEY` or `ANTHROPIC_API_KEY`."""
    headers: dict[str, Text] = Field(default_factory=dict)
    """Extra headers, for a gateway."""
    max_tokens: PositiveInt | None = None
    """For one answer, reasoning included. Anthropic requires it: 16,384 by default."""
    options: dict[str, Json] = Field(default_factory=dict)
    """Extra keys of the request's body, such as `temperature`."""

    @property
    def base_url_variable(self) -> str:
        return f"{self.type.upper()}_BASE_URL"

    @model_validator(mode="after")
    def _api_is_openais(self) -> Self:
        if self.api and self.type != "openai":
            raise ValueError(say("settings.api"))
        return self


class ModelTarget(BaseTarget, ModelAccess):
    prompt: Many[Phrase]
    """The file, or files, of the system prompt."""
    tools: dict[str, SandboxTool] = Field(default_factory=dict)
    """Sandbox tools, by name."""
    max_rounds: PositiveInt = 10
    """Requests to the model for one reply, before its tool loop counts as endless."""
    knowledge_limit: PositiveInt = 100_000
    """Characters of knowledge to send. Past it, only the sections that best match are sent."""

    @property
    def harmless(self) -> bool:
        return True

    def named_files(self) -> list[str]:
        return list(self.prompt)


class RecordedTarget(BaseTarget):
    type: Literal["recorded"]
    """Replies that were made elsewhere."""
    path: Phrase
    """JSON Lines: on each, a reply and its `case`."""

    def named_files(self) -> list[str]:
        return [self.path]

    @property
    def replayed(self) -> bool:
        return True


Target = Annotated[
    CommandTarget | PythonTarget | HttpTarget | ModelTarget | RecordedTarget,
    Field(discriminator="type"),
]


# The files that a command or a module name may stand for are guesses: not all of them exist.
_IMPLIED = {
    "npm": ("package.json", "package-lock.json"),
    "npx": ("package.json", "package-lock.json"),
    "yarn": ("package.json", "yarn.lock"),
    "pnpm": ("package.json", "pnpm-lock.yaml"),
    "uv": ("pyproject.toml", "uv.lock"),
    "poetry": ("pyproject.toml", "poetry.lock"),
    "pip": ("pyproject.toml",),
    "make": ("Makefile",),
}


def files_of_module(module: str) -> list[str]:
    if module.endswith(".py"):
        return [module]
    path = module if "${" in module else module.replace(".", "/")
    ends = (".py", "/__init__.py", "/__main__.py")
    return [f"{root}{path}{end}" for root in ("", "src/") for end in ends]


def files_of_command(command: str) -> list[str]:
    words = _words(command)
    folder = ""
    files: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        if before in ("cd", "--app-dir"):
            folder = posixpath.join(folder, word)
        else:
            files += [posixpath.join(folder, name) for name in _files_of_word(before, word)]
    return list(dict.fromkeys(posixpath.normpath(name) for name in files if name[0] != "/"))


def _words(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        return list(lexer)
    except ValueError:  # an open quote, which the shell will report
        return command.split()


def _files_of_word(before: str, word: str) -> list[str]:
    if before in ("-m", "--app") or re.fullmatch(r"[A-Za-z_][\w.]*:[A-Za-z_]\w*", word):
        return files_of_module(word.partition(":")[0])
    if word in _IMPLIED:
        return list(_IMPLIED[word])
    value = word.rpartition("=")[2]
    # A bare word is a program or a verb, and `.` would be the whole repository.
    is_path = re.search(r"[./]|\$\{", value) and re.search(r"[^\W\d]", value)
    is_output = before in (">", ">>")
    is_code = before == "-c" and " " in value
    return [value] if is_path and not (is_output or is_code or "://" in value) else []
