"""Results made from recorded replies, and the command line in this process."""

import contextlib
import io
import json
import os
import sys
from dataclasses import dataclass
from unittest import mock

from evalbot.cli import main
from evalbot.messages import speaking
from evalbot.pipeline import compare_stored, evaluate
from evalbot.report.comment import ReportContext
from evalbot.report.folder import result_files, review_files, write_folder
from evalbot.verdict.summary import RunSummary
from evalbot.version import read_version
from tests.support.judged import recording
from tests.support.project import Project

CONFIG = {
    "cases": "cases.json",
    "target": {"type": "recorded", "path": "replies.jsonl"},
    "tools": {"read": "get_*"},
}


def recorded(folder, cases, replies, files=None, selection=None, **config):
    """`replies` holds, for each case's id, a reply or a list of them."""
    takes = [
        (case, take)
        for case, reply in replies.items()
        for take in (reply if isinstance(reply, list) else [reply])
    ]
    texts = {"evalbot.yml": CONFIG | config, "cases.json": cases}
    Project(folder, {**texts, "replies.jsonl": recording(*takes), **(files or {})})
    return evaluate(read_version(folder / "evalbot.yml"), selection)


def stored(folder, head, base=None):
    """A result folder, of a review if there is a base."""
    if base:
        write_folder(
            folder, review_files(compare_stored(head, base), ReportContext("pull_request"))
        )
    else:
        write_folder(folder, result_files(RunSummary.of(head)))
    return folder


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def words(self):
        """What was printed, wherever the lines broke."""
        return " ".join(self.out.split())


def evalbot(folder, *args, env=None):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    status = 0
    with (
        mock.patch.dict(os.environ, env or {}),
        mock.patch.multiple(sys, argv=["evalbot", *map(str, args)], stdout=out, stderr=err),
        contextlib.chdir(folder),
        speaking("en"),  # the language that a command chooses must not outlive it
    ):
        try:
            main()
        except SystemExit as leaving:
            status = leaving.code
    done = Done(status, *(each.buffer.getvalue().decode() for each in (out, err)))
    assert "Traceback" not in done.err, done.err
    return done
