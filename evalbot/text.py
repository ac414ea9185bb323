"""Text made fit to show: shortened, and free of control characters."""

import re

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", _COLOUR.sub("", text).replace("\r\n", "\n").replace("\r", "\n"))


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def excerpt(text: str, most: int = 60) -> str:
    """Its start, on one line."""
    return cut(" ".join(text.split()), most)


def shorten(message: str, most: int = 600) -> str:
    """On one line, without its middle if need be: a traceback's cause is at its end."""
    line = " ".join(message.encode(errors="replace").decode().split())
    return line if len(line) <= most else f"{line[: most // 2]} … {line[-most // 2 :]}"
