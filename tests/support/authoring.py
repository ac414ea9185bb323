"""The command line in this process, for commands that start no bot."""

import contextlib

import typer
from typer.testing import CliRunner

from evalbot.cli.add import add
from evalbot.cli.init import init
from evalbot.messages import speaking

_APP = typer.Typer()
_APP.command()(init)
_APP.command()(add)


def invoke(folder, *args, stdin=""):
    """What it printed. Bad input is raised."""
    with contextlib.chdir(folder), speaking("en"):
        done = CliRunner().invoke(_APP, list(map(str, args)), stdin, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
