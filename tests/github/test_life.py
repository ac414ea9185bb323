"""A repository's life, with real git and the real entry point."""

import json
import os
import re
from datetime import timedelta

import pytest

from tests.support.container import container
from tests.support.github import unzip
from tests.support.hosted import BAD, ENTRY_POINT, GOOD, SHOP, WORSE, Hosted

pytestmark = pytest.mark.journey


@pytest.fixture(params=["entry point", "image"])
def command(request):
    if request.param == "entry point":
        yield ENTRY_POINT
    elif image := os.environ.get("EVALBOT_TEST_IMAGE"):
        with container(image) as in_container:
            yield in_container
    else:
        pytest.skip("set EVALBOT_TEST_IMAGE to an image that buildah built from the Dockerfile")


def test_a_repository_s_life(github, tmp_path, command):
    team = Hosted(github, tmp_path)
    team.command = command
    team.commit({name: SHOP[name] for name in ("bot.sh", "prompt.txt")})

    # The first pull request has no baseline, and main has no evalbot.yml.
    first = team.open(SHOP)
    job = team.play(first)
    assert (job.status, job.outputs["verdict"]) == (0, "pass"), job.log
    assert "run over main's files too" in team.comment(first)

    # Once merged, main saves a baseline and a dated result.
    job = team.push(SHOP)
    assert (job.status, job.calls) == (0, 2), job.log
    [baseline] = github.named("^evalbot-baseline-[0-9a-f]+$")
    assert github.named(r"^evalbot-\d{4}-\d\d-\d\d-main-" + job.trigger.sha[:7])

    # A bad pull request, in a long thread, while GitHub has a bad day.
    bad = team.open({"prompt.txt": BAD})
    for index in range(150):
        github.add_comment(bad["number"], f"Remark {index}", "reviewer")
    github.fail("POST .*/comments", 502, after_acting=True)
    github.fail(
        "GET .*/artifacts$", 403, message="secondary rate limit", headers={"Retry-After": "1"}
    )
    job = team.play(bad)
    assert (job.status, job.outputs["verdict"], job.outputs["new-critical"]) == (1, "blocked", "1")
    assert all(fault.times == 0 for fault in github.faults)
    text = team.comment(bad)
    assert "## ❌ evalbot: 1 new critical error blocks this pull request" in text
    assert f"main at {baseline['run']['head_sha'][:7]}" in text
    assert job.outputs["artifact-url"] in text
    assert job.summary.strip() == text.partition("\n")[2]
    assert re.search(r"(?m)^::error file=cases.yml,line=1,title=evalbot::.*5 days", job.log)
    [artifact] = github.named(f"-pr{bad['number']}-")
    assert job.outputs["artifact-url"].endswith(
        f"/runs/{artifact['run']['id']}/artifacts/{artifact['id']}"
    )
    assert json.loads(unzip(artifact)["result.json"])["verdict"] == "blocked"

    # The fix turns the same comment green.
    comments = len(github.comments)
    job = team.play(team.update(bad, {"prompt.txt": GOOD + "hello:Hi.\n"}))
    assert job.status == 0
    assert "## ✅" in team.comment(bad)
    assert len(github.comments) == comments

    # An unrelated pull request costs nothing.
    unrelated = team.open({"README.md": "Hello"})
    job = team.play(unrelated)
    assert (job.status, job.calls, team.comments(unrelated)) == (0, 0, [])
    assert "prompt.txt" in job.log

    # The baseline expires, so main is run now.
    github.now += timedelta(days=91)
    late = team.open({"prompt.txt": BAD})
    job = team.play(late)
    assert job.status == 1
    assert ", run on " in team.comment(late)

    # Main moves on and gains an error. The event still names the old base, and is not believed.
    behind = team.open({"bot.sh": SHOP["bot.sh"] + "# tidied\n"})
    team.push({"prompt.txt": WORSE})
    job = team.play(behind)
    assert (job.status, job.outputs["new-critical"]) == (0, "0")
    assert "2 known on main" in team.comment(behind)
