"""The stand-in and the uploader, against descriptions and programs that are not ours."""

import inspect
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from evalbot.archive.store import read_result
from evalbot.github.api import Api
from tests.support.github import REPO, REPOSITORY, USUAL, Answer, Request
from tests.support.hosted import SHOP, needs_node
from tests.support.openapi import departures, needs_description
from tests.support.project import ROOT, Project

pytestmark = pytest.mark.journey

ACT = shutil.which("act", path=os.pathsep.join([str(ROOT / ".tools/bin"), *os.get_exec_path()]))


@needs_description
def test_every_rest_exchange_is_one_that_github_describes(team, github):
    github.tokens["t"], github.logins["t"] = USUAL | {"issues: write"}, "maintainer"
    pull = team.open({"README.md": "Hello"})
    team.label(pull, "bug")
    run = github.add_run("push", "main", pull["base"]["sha"])
    for _ in range(101):
        github.add_artifact(run, "some", b"")
    api, used = Api(github.url, REPOSITORY, "t"), set()

    def call(method, *args, **options):
        used.add(method)
        return getattr(api, method)(*args, **options)

    assert (call("default_branch"), call("login")) == ("main", "maintainer")
    assert call("merge_base", pull["base"]["sha"], pull["head"]["sha"]) == pull["base"]["sha"]
    assert call("open_pull_requests") == [call("pull_request", 1)]
    assert call("can_write", call("last_labelling", 1, "bug").actor)
    call("add_comment", 1, "Hello")
    call("edit_comment", 1, *call("comments", 1), "Bye")
    call("add_issue", "Title", "Hello")
    call("edit_issue", *call("open_issues"), "Bye", close=True)
    assert call("runs_of", run["head_sha"], "push") == [call("run", run["id"])]
    assert call("artifacts", "some") == call("artifacts_of", run["id"])
    call("download", call("artifact", github.artifacts[0]["id"]))

    assert used == {name for name, _ in inspect.getmembers(Api) if not name.startswith("_")}
    rest = [each for each in github.requests if not each.path.startswith("/blobs/")]
    assert {
        f"{each.method} {each.path}": found for each in rest if (found := departures(each))
    } == {}


@needs_description
@pytest.mark.parametrize(
    ("method", "path", "query", "data", "answer"),
    [
        ("GET", "/artifacts", {}, b"", None),
        ("GET", "/actions/artifacts", {"branch": "main"}, b"", None),
        ("GET", "/actions/artifacts", {}, b"", Answer(200, {"artifacts": [{"branch": "main"}]})),
        ("GET", "/actions/artifacts/1", {}, b"", Answer(200, {"workflow_run": {"event": "push"}})),
        ("GET", "/actions/artifacts/1", {}, b"", Answer(200, {"id": "1"})),
        ("POST", "/issues/1/comments", {}, b"{}", None),
        ("POST", "/issues/1/comments", {}, b'{"body": ""}', Answer(200, {})),
    ],
)
def test_the_description_would_catch_an_invention(method, path, query, data, answer):
    assert departures(Request(method, REPO + path, query, {}, data, answer))


WORKFLOW = """
    on: push
    jobs:
      evalbot:
        runs-on: ubuntu-latest
        steps:
          - run: cp -a "$SOURCE/." .
          - id: evalbot
            uses: ./runner
            with: {python: "${{ env.PYTHON }}", github-token: none}
          - run: echo "The verdict is ${{ steps.evalbot.outputs.verdict }}"
"""
# act binds the machine's outward address and looks for updates, so it is given only a loopback.
# evalbot finds no baseline at that API address, and must still upload one.
ISOLATED = """
    ip link set lo up
    exec "$ACT" push -e event.json -P ubuntu-latest=-self-hosted --container-daemon-socket - \
      --no-cache-server --artifact-server-addr 127.0.0.1 --artifact-server-path "$HOME/artifacts" \
      --env GITHUB_API_URL=http://127.0.0.1:34567 --env GITHUB_SERVER_URL=http://127.0.0.1:34567 \
      --env "PYTHON=$PYTHON" --env "SOURCE=$PWD" --env CALLS=/dev/null
"""


def can_isolate():
    command = ["unshare", "-n", "ip", "link", "set", "lo", "up"]
    return shutil.which("unshare") and not subprocess.run(command, capture_output=True).returncode


@needs_node
@pytest.mark.skipif(not ACT or not can_isolate(), reason="needs act, iproute2 and `unshare -n`")
def test_act_runs_the_runner_action_and_stores_its_uploads(tmp_path):
    project = Project(tmp_path / "shop")
    shutil.copytree(ROOT / "runner", project.folder / "runner")
    event = {"ref": "refs/heads/main", "repository": {"default_branch": "main"}}
    project.commit(SHOP | {".github/workflows/evalbot.yml": WORKFLOW, "event.json": event})
    environment = {
        "ACT": ACT,
        "ACT_DISABLE_VERSION_CHECK": "1",
        "DOCKER_HOST": f"unix://{tmp_path}/none.sock",
        "HOME": str(tmp_path),
        "PATH": os.environ["PATH"],
        "PYTHON": sys.executable,
    }
    command = ["unshare", "-n", "sh", "-ec", ISOLATED]
    done = subprocess.run(
        command, cwd=project.folder, env=environment, capture_output=True, text=True, timeout=300
    )
    assert "The verdict is pass" in done.stdout, done.stdout + done.stderr
    dated, baseline = sorted((tmp_path / "artifacts").rglob("*.zip"))
    assert baseline.name == f"evalbot-baseline-{read_result(baseline).fingerprint}.zip"
    assert {"result.json", "comment.md"} <= set(zipfile.ZipFile(dated).namelist())
