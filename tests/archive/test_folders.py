"""`archive` and `history` on a folder of results."""

import shutil
from datetime import UTC, datetime

import pytest

from evalbot.result import Selection
from tests.support.scripted import RIGHT, WRONG, case
from tests.support.stored import evalbot, recorded, stored


@pytest.fixture
def keep(tmp_path):
    def add(day, reply, cases=None, config=None, **origin):
        replies = {"a": reply, "b": RIGHT}
        result = recorded(
            tmp_path / "bot", cases or [case("a"), case("b")], replies, **config or {}
        )
        date = datetime(2026, 3, day, tzinfo=UTC)
        update = {"date": date, "commit": f"{day:07}", "branch": "main", "event": "push"} | origin
        return stored(
            tmp_path / ".evalbot/results" / f"day-{day}", result.model_copy(update=update)
        )

    return add


def history(folder, *args):
    return evalbot(folder, "history", "--format", "json", *args).json


def test_only_whole_runs_of_main_are_the_normal(keep, tmp_path):
    keep(1, RIGHT)
    keep(2, WRONG, selection=Selection(cases=("a",)))
    keep(3, WRONG, branch="trial")
    keep(4, WRONG, event="pull_request", pull_request=7, verdict="blocked")
    keep(5, WRONG, event="schedule", verdict="blocked")
    keep(6, [])
    found = history(tmp_path)
    normal = [(run["name"], run["normal"]) for run in found["runs"]]
    assert normal == [("day-1", True), ("day-5", False), ("day-6", False)]
    [story] = found["failing"]
    assert (story["fails_since"], story["drifted"]["name"]) == (None, "day-5")
    assert [run["name"] for run in history(tmp_path, "--branch", "trial")["runs"]] == ["day-3"]
    assert len(evalbot(tmp_path, "archive", "list", "--format", "json").json) == 6


def test_neither_a_gap_nor_an_old_job_run_again_ends_a_failure(keep, tmp_path):
    for day, reply in enumerate([RIGHT, WRONG, [], WRONG], 1):
        keep(day, reply)
    keep(5, RIGHT, commit="0000001")
    assert history(tmp_path, "--case", "a")["fails_since"]["commit"] == "0000002"


def test_a_changed_annotation_is_told_from_a_changed_title(keep, tmp_path):
    keep(1, RIGHT)
    keep(2, RIGHT, [case("b"), case("a", title="Renamed", why="Clearer.")])
    stricter = case("a") | {"expect": {"accuracy": {"contains": "express"}}}
    keep(3, RIGHT, [stricter, case("b")], {"language": "fr"})
    assert [run["suite_changed"] for run in history(tmp_path)["runs"]] == [False, False, True]
    assert "Le cas lui-même a été modifié" in evalbot(tmp_path, "history").words


def test_zips_are_read_and_damaged_results_are_named(keep, tmp_path):
    good = keep(1, RIGHT)
    data = (good / "result.json").read_bytes()
    (keep(2, RIGHT) / "result.json").write_bytes(data[:200])
    (keep(3, RIGHT) / "result.json").write_bytes(data.replace(b'"format":1', b'"format":2', 1))
    shutil.make_archive(good.parent / "downloaded", "zip", good)
    shutil.rmtree(good)
    done = evalbot(tmp_path, "archive", "list", "--from", good.parent, "--format", "json")
    assert [run["name"] for run in done.json] == ["downloaded"]
    assert "cut off" in done.err and "Upgrade evalbot" in done.err
    for name, message in (("day-2", "cut off"), ("day-3", "has format 2")):
        refused = evalbot(good.parent, "report", name)
        assert (refused.status, message in refused.err) == (2, True)
    assert evalbot(tmp_path, "archive", "get", "2026-03-01", "--out", "got").out == "got\n"
    assert (tmp_path / "got/result.json").read_bytes() == data


def test_a_single_run_and_no_run_at_all(keep, tmp_path):
    assert evalbot(tmp_path, "history").status == 2
    keep(1, [], commit=None, branch=None, event=None)
    assert "No whole run" in evalbot(tmp_path, "history", "--out", "page").out
    assert (tmp_path / "page/trend.svg").is_file()
