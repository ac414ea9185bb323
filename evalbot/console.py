"""The terminal and the log. Reports go to stdout, everything else to stderr."""

import re
import sys

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# A CI runner obeys `::` at the start of a line, and `##[` anywhere.
_COMMAND = re.compile(r"(?m)^([^\S\n]*:)(?=:)|(##)(?=\[)")


def inert(text: str) -> str:
    """Text that can neither drive a terminal nor give orders to a CI runner."""
    printable = _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))
    return _COMMAND.sub(lambda found: f"{found[0]} ", printable)


def show(report: str) -> None:
    print(inert(report), flush=True)


def tell(message: str) -> None:
    print(inert(message), file=sys.stderr, flush=True)
