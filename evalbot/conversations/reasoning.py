"""What a model told itself, taken out of the text that the user sees."""

import re

_NAMES = r"(?:\w+:)?(?:think|thinking|thought|thoughts|reasoning|reflection|scratchpad)"
_TOKEN = re.compile(
    rf"""(?P<code>```(?s:.*?)```|`[^`\n]+`)
      | (?P<open><{_NAMES}(?:\ [^<>\n]{{0,80}})?>|\[THINK\]|◁think▷
          |<\|(?:begin_of_thought|START_THINKING)\|>|<\|channel>thought)
      | (?P<close></{_NAMES}>|\[/THINK\]|◁/think▷|<\|(?:end_of_thought|END_THINKING)\|>|<channel\|>)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CHANNEL = re.compile(
    r"\s*(?:<\|start\|>assistant)?<\|channel\|>(\w+)\s*<\|message\|>(.*?)"
    r"(?:<\|(?:end|return)\|>|(?=<\|start\|>|<\|channel\|>)|\Z)",
    re.DOTALL,
)


def split_reasoning(text: str) -> tuple[str, str]:
    """The answer and the reasoning. A tag in code or in the middle of a sentence is only text."""
    said: list[str] = []
    thought: list[str] = []
    start = 0
    while channel := _CHANNEL.match(text, start):
        (thought if channel[1] == "analysis" else said).append(channel[2] + "\n\n")
        start = channel.end()
    position, quoted = start, False
    while token := _TOKEN.search(text, position):
        position = token.end()
        before = text[max(start, token.start() - 80) : token.start()].rstrip(" \t")
        begins_line = not before or before.endswith("\n")
        if token["open"] and (begins_line or before[-1] in ".!?"):
            closing = _closing(text, token)
            if not closing and not begins_line:
                break
            said.append(text[start : token.start()])
            thought.append(text[position : closing.start() if closing else None])
            start = position = closing.end() if closing else len(text)
        elif token["open"]:
            quoted = True
        elif token["close"] and not (thought or quoted) and (begins_line or _ends(text, token)):
            thought.append(text[start : token.start()])  # the chat template opened it
            start = position
    if not start:
        return text, ""
    reasoning = "\n\n".join(filter(None, map(str.strip, thought)))
    return ("".join(said) + text[start:]).strip(), reasoning


def _closing(text: str, opening: re.Match[str]) -> re.Match[str] | None:
    """Tags of another name may be nested, and reasoning may leave a backtick open."""
    name = re.match(r"<([\w:]+)", opening[0])
    tag = f"</{name[1]}>" if name else r"\[/THINK\]|◁/think▷|<\|end_\w+\|>|<channel\|>"
    return re.compile(f"(?<!`)(?:{tag})|(?:{tag})(?!`)", re.IGNORECASE).search(text, opening.end())


def _ends(text: str, tag: re.Match[str]) -> bool:
    """Whether no sentence runs on through the tag."""
    before, after = text[: tag.start()][-2:], text[tag.end() : tag.end() + 80]
    if before.rstrip().endswith((".", "!", "?")) or after.lstrip(" ").startswith("\n"):
        return True
    return before[-1] not in " \"'(«“" and not re.match(r"""[,.)"']| [a-z]""", after)
