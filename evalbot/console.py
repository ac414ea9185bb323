"""The terminal and the log. Reports go to stdout, everything else to stderr."""

import re
import sys

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
# A CI runner obeys `::` at the start of a line, and `##[` anywhere.
_COMMAND = re.compile(r"(?m)^([^\S\n]*:)(?=:)|(##)(?=\[)")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", _COLOUR.sub("", text).replace("\r\n", "\n").replace("\r", "\n"))


def inert(text: str) -> str:
    """Text that can neither drive a terminal nor give orders to a CI runner."""
    return _COMMAND.sub(r"\g<0> ", printable(text))


def show(report: str) -> None:
    print(inert(report), flush=True)


def tell(message: str) -> None:
    print(inert(message), file=sys.stderr, flush=True)
