"""Twelve months of pushes and drift runs, while GitHub deletes the artifacts after 90 days."""

import re
import shlex
from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest

from evalbot.archive.store import read_result
from tests.support.archived import BRANCH, KEEPING, Team
from tests.support.browser import launched, watched
from tests.support.github import GitHub
from tests.support.hosted import BAD, CASES, GOOD
from tests.support.project import blocks

pytestmark = pytest.mark.journey

MORE_CASES = CASES + "- {id: other, input: Hello, expect: {accuracy: {matches: know}}}\n"
PUSHES = {
    1: KEEPING,
    3: {"prompt.txt": BAD},
    4: {"prompt.txt": GOOD},
    6: {"cases.yml": MORE_CASES},
    8: {"prompt.txt": BAD},
    11: {"README.md": "A shop."},
}


def drifted(workspace):
    workspace.write({"hook.sh": "echo 'I do not know.'; exit\n"})


@pytest.fixture(scope="module")
def year(tmp_path_factory):
    folder = tmp_path_factory.mktemp("year")
    with GitHub(folder / "github") as github:
        team = Team(github, folder)
        team.commits = {}
        for month in range(1, 13):
            github.now = datetime(2026, month, 2, 9, tzinfo=UTC)
            if month in PUSHES:
                job = team.push(PUSHES[month])
                team.commits[month] = job.trigger.sha
            else:
                job = team.play(team.scheduling(), before=drifted if month == 12 else None)
            assert (job.status, "::warning" in job.log) == (int(month == 12), False), job.log
        yield team


def test_january_outlives_its_artifact(year):
    assert year.ask("archive", "get", "2026-01", "--from", "artifacts").status == 2
    january, latest = (
        year.ask("archive", "get", each).out.strip() for each in ("2026-01", "latest")
    )
    assert read_result(year.clone.folder / january).commit == year.commits[1]
    assert read_result(year.clone.folder / latest).commit == year.commits[11]  # not the drift run
    assert (year.clone.folder / january / "report.html").is_file()
    compared = year.ask("compare", january, latest)
    assert (compared.status, "delay" in compared.out) == (1, True)
    assert year.clone.git("status", "--porcelain") == ""


def test_each_run_is_listed_once(year):
    runs = year.ask("archive", "list", "--format", "json").json
    assert [run["date"][:7] for run in runs] == [f"2026-{month:02}" for month in range(12, 0, -1)]
    assert [run["kept"] for run in runs] == [["artifact", "branch"]] * 3 + [["branch"]] * 9


def test_the_whole_trend_remains(year):
    runs = year.ask("history", "--format", "json").json["runs"]
    assert [run["critical"]["cases"] for run in runs] == [0, 0, 1, 0, 0, 0, 0, 1, 1, 1, 1, 2]
    assert [month for month, run in enumerate(runs, 1) if run["normal"]] == list(PUSHES)
    assert [month for month, run in enumerate(runs, 1) if run["suite_changed"]] == [6]
    assert "Critical errors ▁█▁┊▁██ 1/3" in year.ask("history").words


def test_it_tells_since_when_a_case_fails(year):
    delay = year.ask("history", "--case", "delay").words
    assert f"has failed since commit `{year.commits[8][:7]}` (2026-08-02)" in delay
    assert f"last pass was commit `{year.commits[6][:7]}`" in delay
    assert "drift run of 2026-12-02" in year.ask("history", "--case", "cover").words
    assert "passes" in year.ask("history", "--case", "other").words
    assert "Did you mean `delay`?" in year.ask("history", "--case", "dealy").err


def test_the_branch_only_grew_and_reads_well(year):
    assert year.remote("rev-list", "--count", BRANCH).strip() == "12"
    changed = year.remote("log", "--format=", "--name-only", "--diff-filter=MD", BRANCH).split()
    assert set(changed) == {"README.md", "trend.svg", "index.jsonl"}
    links = re.findall(r"\]\((.*?)\)", year.kept("README.md"))
    assert links[0] == "trend.svg" and len(links) == 13
    assert all(f"{link}/result.json" in year.kept() for link in links[1:])
    picture = ElementTree.fromstring(year.kept("trend.svg"))
    assert (
        len(picture.findall("*[@class='line']")) == 3 * 2
    )  # each measure, cut where the suite changed


def test_the_trend_opens_as_a_page(year, tmp_path):
    assert year.ask("history", "--out", tmp_path).status == 0
    with launched() as browser, watched(browser) as page:
        page.goto((tmp_path / "history.html").as_uri())
        assert page.locator("svg:visible .line").count() == 6
        assert page.locator("tbody tr").count() == 12


def test_the_manual_s_first_example_runs(year):
    for line in blocks("archive.md", "sh")[0].splitlines():
        _, *args = shlex.split(line, comments=True)
        assert year.ask(*args).status == int(args[0] == "compare"), line
