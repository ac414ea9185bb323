"""The terminal and the log. Reports go to stdout, everything else to stderr."""

import logging
import re
import sys

from evalbot.text import printable

# A CI runner obeys `::` at the start of a line, and `##[` anywhere.
_COMMAND = re.compile(r"(?m)^([^\S\n]*:)(?=:)|(##)(?=\[)")


def inert(text: str) -> str:
    """Text that can neither drive a terminal nor give orders to a CI runner."""
    return _COMMAND.sub(r"\g<0> ", printable(text))


def print_report(report: str) -> None:
    print(inert(report), flush=True)


def log(message: str) -> None:
    print(inert(message), file=sys.stderr, flush=True)


def log_to_stderr() -> None:
    """Below the entry points nothing prints: what a person should know goes to `logging`."""
    logger = logging.getLogger("evalbot")
    logger.addHandler(_Stderr())
    logger.setLevel(logging.INFO)


class _Stderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        log(record.getMessage())
