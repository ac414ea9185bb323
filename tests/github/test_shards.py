import pytest

from tests.support.hosted import BAD, GOOD, SHOP, WORSE
from tests.support.snapshots import without_durations

pytestmark = pytest.mark.journey

MERGE = {"merge": "true"}


def run_shards(team, trigger, shards=("1/2", "2/2")):
    jobs = [team.play(trigger, inputs={"shard": shard}) for shard in shards]
    assert [job.status for job in jobs] == [0] * len(shards), jobs[0].log
    return jobs


def matrix(team, trigger):
    calls = sum(job.calls for job in run_shards(team, trigger))
    merged = team.play(trigger, inputs=MERGE)
    assert merged.calls == 0
    return merged, calls


def test_a_sharded_repository_lives_like_any_other(team, github):
    merged, calls = matrix(team, team.pushing())
    assert (merged.status, calls, len(github.named("baseline"))) == (0, 2, 1)

    pull = team.open({"prompt.txt": WORSE})
    merged, _ = matrix(team, team.pull_request(pull))
    assert (merged.status, merged.outputs["new-critical"]) == (1, "2")
    alone = team.open({"prompt.txt": WORSE, "cases.yml": SHOP["cases.yml"] + "# A twin\n"})
    team.play(alone)
    sharded, whole = (without_durations(team.comment(each)) for each in (pull, alone))
    assert sharded.splitlines()[1:-1] == whole.splitlines()[1:-1]

    for trigger, status in ((team.label(pull, "bug"), 1), (None, 0)):
        merged, calls = matrix(team, trigger or team.label(pull, "evalbot:accept"))
        assert (merged.status, calls) == (status, 0)

    merged, calls = matrix(team, team.pull_request(team.open({"README.md": "Hello"})))
    assert (merged.status, calls) == (0, 0)

    merged, calls = matrix(team, team.scheduling())
    assert (merged.status, calls) == (0, 2)


@pytest.mark.parametrize(
    ("shards", "message"),
    [
        ([], "no shard to merge"),
        (["1/2"], "Missing shards: 2/2"),
        (["1/2", "2/2", "2/2"], "given twice"),
        (["1/2", "2/2", "3/3"], "foreign"),
    ],
)
def test_a_wrong_set_of_shards_is_never_a_smaller_suite(team, shards, message):
    pull = team.open({"prompt.txt": GOOD + "hello:Hi.\n"})
    trigger = team.pull_request(pull)
    run_shards(team, trigger, shards)
    assert team.play(trigger, inputs=MERGE).status == 2
    assert message in team.comment(pull)


def test_the_shards_of_another_commit_are_foreign(team, github):
    run_shards(team, team.pushing())
    trigger = team.pushing({"prompt.txt": BAD})
    for artifact in github.artifacts:
        artifact["run"] = trigger.run
    job = team.play(trigger, inputs=MERGE)
    assert (job.status, github.named("baseline")) == (2, [])
    assert "run on another commit" in job.log


def test_a_lost_shard_fails_its_job_and_running_it_again_is_enough(team, github):
    trigger = team.pushing()
    run_shards(team, trigger, ["1/3", "2/3"])
    github.fail("CreateArtifact", 403)
    assert team.play(trigger, inputs={"shard": "3/3"}).status == 3
    trigger.attempt += 1
    run_shards(team, trigger, ["2/3", "3/3"])
    assert team.play(trigger, inputs=MERGE).status == 0
