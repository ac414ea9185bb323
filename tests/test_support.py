"""A guard of the tests that stopped working would pass for ever."""

import os

import pytest

from tests.support.project import Project


def test_a_crash_of_the_command_line_fails_the_test_that_met_it(tmp_path):
    sabotage = "import typer\ntyper.Typer.__call__ = lambda *args, **keys: 1 / 0\n"
    project = Project(tmp_path, {"sitecustomize.py": sabotage})
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        project.evalbot("schema", env={"PYTHONPATH": path})
