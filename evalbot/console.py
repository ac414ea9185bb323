"""The terminal and the log. Reports go to stdout, everything else to stderr."""

import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from evalbot.secrets import Scrubber, is_words
from evalbot.text import printable

# A CI runner obeys `::` at the start of a line, and `##[` anywhere.
_COMMAND = re.compile(r"(?m)^([^\S\n]*:)(?=:)|(##)(?=\[)")


def inert(text: str) -> str:
    """Text that can neither drive a terminal nor give orders to a CI runner."""
    return _COMMAND.sub(r"\g<0> ", printable(text))


def print_report(report: str) -> None:
    print(inert(report), flush=True)


def log(message: str) -> None:
    """An error may quote a line of the configuration, or what a server answered."""
    message = Scrubber(os.environ).sparing(is_words).clean(message)
    print(inert(message), file=sys.stderr, flush=True)


@contextmanager
def logging_to_stderr() -> Iterator[None]:
    """Below the entry points nothing prints: what a person should know goes to `logging`."""
    logger, handler = logging.getLogger("evalbot"), _Stderr()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


class _Stderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        log(record.getMessage())
