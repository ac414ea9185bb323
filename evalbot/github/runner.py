"""Talking to the runner: annotations, outputs and the job summary."""

import os
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from evalbot.console import inert
from evalbot.github.api import Record
from evalbot.result import Verdict

Level = Literal["error", "warning"]

MOST_ANNOTATIONS = 10
"""Of one level, in one step. The runner drops the rest."""
SUMMARY_BYTES = 1_000_000
"""The runner drops a summary above 1 MiB, whole."""

_TEXT = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _TEXT | str.maketrans({":": "%3A", ",": "%2C"})


class Conclusion(Record):
    """What a job ends with: its status and its outputs."""

    status: int
    verdict: Verdict
    reading: str
    new_critical: int = 0
    artifact_url: str = ""


def annotate(level: Level, text: str, *, file: str = "", line: int | None = None) -> None:
    properties = {"file": file, "line": line if file else None, "title": "evalbot"}
    listed = ",".join(
        f"{name}={inert(str(value)).translate(_PROPERTY)}"
        for name, value in properties.items()
        if value
    )
    print(f"::{level} {listed}::{inert(text[:4000]).translate(_TEXT)}", flush=True)


def warn(text: str) -> None:
    annotate("warning", text)


def set_outputs(outputs: Mapping[str, object]) -> None:
    end = secrets.token_hex(16)  # no value can guess it, and so add an output of its own
    _append("GITHUB_OUTPUT", "".join(f"{k}<<{end}\n{v}\n{end}\n" for k, v in outputs.items()))


def write_summary(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", f"{markdown}\n")


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with Path(path).open("a", encoding="utf-8", errors="replace", newline="\n") as file:
            file.write(text)
