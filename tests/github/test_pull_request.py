import json
import os
import re

import pytest

from tests.support.github import BOT, READ_ONLY, unzip
from tests.support.hosted import BAD, CASES, CONFIG, GOOD, SHOP, Hosted
from tests.support.project import Project

HARMLESS = {"prompt.txt": GOOD + "hello:Hi.\n"}


def commands(job):
    return re.findall(r"(?m)^\s*(::.*)|(.*##\[.*)", job.log)


# What counts as touched


@pytest.mark.parametrize("file", ["bot.sh", ".github/workflows/evalbot.yml"])
def test_the_bot_s_code_and_the_workflow_are_watched_without_being_listed(team, file):
    assert team.play(team.open({file: SHOP.get(file, "") + "# edit\n"})).calls > 0


def test_with_no_watch_key_every_pull_request_runs(team):
    team.commit({"evalbot.yml": CONFIG.replace("watch: [prompt.txt]\n", "")})
    assert team.play(team.open({"README.md": "Hello"})).calls > 0


def test_a_watched_file_changed_by_an_earlier_step_counts(team):
    job = team.play(
        team.open({"README.md": "Hello"}), before=lambda w: w.write({"prompt.txt": BAD})
    )
    assert job.status == 1


def test_an_untracked_case_file_counts(team):
    team.commit({"evalbot.yml": CONFIG.replace("cases.yml", "cases*.yml"), ".gitignore": "cases-*"})
    generated = {"cases-more.yml": CASES.replace("id: ", "id: more-")}
    assert team.play(team.open({"README.md": "Hi"}), before=lambda w: w.write(generated)).calls > 0


def test_a_base_that_cannot_be_fetched_means_run(team, github):
    team.push()
    github.fail("/info/refs", 500, times=99)
    pull = team.open({"README.md": "Hello"})
    job = team.play(pull)
    assert (job.status, job.calls) == (0, 2)
    assert "could not be fetched" in team.comment(pull)


def test_an_edit_that_is_taken_back_leaves_no_stale_comment(team):
    pull = team.open({"prompt.txt": BAD, "README.md": "Hello"})
    assert team.play(pull).status == 1
    job = team.play(team.update(pull, {"prompt.txt": GOOD}))
    assert (job.status, job.calls, job.outputs["verdict"]) == (0, 0, "pass")
    assert "## ✅ evalbot: nothing to evaluate" in team.comment(pull)


# Which base


def test_a_pull_request_into_another_branch_is_compared_with_that_branch(team):
    team.push()
    team.commit({"prompt.txt": BAD}, "release")
    pull = team.open({"prompt.txt": BAD + "hello:Hi.\n"}, base="release")
    assert team.play(pull).status == 0
    assert "evalbot check --base release" in team.comment(pull)


def test_a_checkout_of_the_branch_itself_is_compared_with_its_merge_base(team):
    team.commit({"prompt.txt": BAD})
    pull = team.open({"bot.sh": SHOP["bot.sh"] + "# tidied\n"})
    pull["base"]["sha"] = team.commit({"prompt.txt": GOOD})
    job = team.play(pull, checkout=pull["head"]["sha"])
    assert (job.status, job.outputs["new-critical"]) == (0, "0")


def test_a_checkout_of_something_else_never_passes(team):
    pull = team.open({"prompt.txt": BAD})
    job = team.play(pull, checkout=pull["base"]["sha"])
    assert (job.status, job.calls) == (2, 0)
    assert "which is not this pull request" in job.log


def test_a_checkout_without_git_is_judged_all_the_same(team, tmp_path):
    pull = team.open({"prompt.txt": BAD})
    job = team.play(pull, before=lambda w: (w.folder / ".git").rename(tmp_path / "gone"))
    assert job.status == 1
    assert ", run on " in team.comment(pull)


def test_a_submodule_that_did_not_move_is_part_of_the_base(team, tmp_path):
    library = Project(tmp_path / "library")
    library.commit({"facts.md": "Facts"})
    submodule = "-c", "protocol.file.allow=always", "submodule", "-q"
    team.clone.git(*submodule, "add", str(library.folder), "kb")
    team.commit({"evalbot.yml": CONFIG + "knowledge: kb\n"})
    pull = team.open({"README.md": "Hello"})
    job = team.play(pull, before=lambda workspace: workspace.git(*submodule, "update", "--init"))
    assert (job.status, job.calls) == (0, 0)


def test_main_is_not_run_on_lfs_pointers(team):
    team.commit({"prompt.txt": "version https://git-lfs.github.com/spec/v1\noid sha256:0\n"})
    pull = team.open({"README.md": "Hello"})
    assert team.play(pull, before=lambda w: w.write({"prompt.txt": BAD})).status == 1
    assert "`prompt.txt` is kept in Git LFS" in team.comment(pull)


def test_a_file_in_lfs_that_is_not_watched_needs_no_git_lfs(team):
    def with_lfs(workspace):
        workspace.git("config", "filter.lfs.process", "no-such-git-lfs filter-process")
        workspace.git("config", "filter.lfs.required", "true")

    team.commit({".gitattributes": "*.png filter=lfs", "logo.png": "A pointer"})
    job = team.play(team.open({"README.md": "Hello"}), before=with_lfs)
    assert (job.status, job.calls) == (0, 0)


@pytest.mark.parametrize(
    ("env", "runs_main"),
    [("{MODEL: small}", False), ("{}", False), ("{MODEL: big, KEY: '${{ secrets.KEY }}'}", True)],
)
def test_main_is_not_run_with_the_pull_request_s_env(team, env, runs_main):
    def workflow(env):
        return {".github/workflows/evalbot.yml": f"jobs:\n  a:\n    steps:\n    - env: {env}\n"}

    hook = 'case $MODEL$request in small*delivery*) echo "48 hours"; exit;; esac'
    team.push(
        {"hook.sh": hook} | workflow("{MODEL: big}"), env={"MODEL": "small"} if runs_main else {}
    )
    job = team.play(team.open(workflow(env)), env={"MODEL": "small"})
    assert job.status == (0 if runs_main else 1)
    assert ("the workflow changes `MODEL`" in job.summary) != runs_main


def test_main_is_not_run_without_the_knowledge_that_a_step_generates(team):
    hook = "[ -f kb/built.md ] || { echo No idea; exit; }"
    team.commit({"evalbot.yml": CONFIG + "knowledge: kb", "kb/a.md": "# A", "hook.sh": hook})
    pull = team.open({"prompt.txt": BAD})
    job = team.play(pull, before=lambda workspace: workspace.write({"kb/built.md": "# Built"}))
    assert job.status == 1
    assert "it needs `kb/built.md`" in job.summary


def test_a_first_pull_request_whose_base_has_no_bot_does_not_block(github, tmp_path):
    team = Hosted(github, tmp_path)
    team.commit({"README.md": "Hello"})
    pull = team.open(SHOP | {"prompt.txt": BAD})
    assert team.play(pull).status == 0
    assert "does not block" in team.comment(pull)


# Configuration


def test_bad_configuration_replaces_a_green_comment(team):
    team.commit({"evalbot.yml": "name: shop\nlanguage: fr\n" + CONFIG})
    pull = team.open(HARMLESS)
    assert team.play(pull).status == 0
    job = team.play(team.update(pull, {"evalbot.yml": "name: shop\nlanguage: fr\ntarget: [\n"}))
    assert (job.status, job.calls, job.outputs["verdict"]) == (2, 0, "incomplete")
    assert "la configuration est à corriger" in team.comment(pull)
    assert re.search(r"::error file=evalbot.yml,line=\d", job.log)
    assert team.play(team.update(pull, {"evalbot.yml": None})).status == 2
    assert "✅" not in team.comment(pull)


def test_a_bug_of_ours_replaces_a_green_comment_too(team, monkeypatch):
    pull = team.open(HARMLESS)
    team.play(pull)
    monkeypatch.setattr("evalbot.pipeline.review", None)
    trigger = team.pull_request(pull)
    with pytest.raises(AssertionError, match="Traceback"):
        team.play(trigger)
    assert trigger.run["conclusion"] == "failure"
    assert "no verdict" in team.comment(pull)


def test_report_mode_says_the_same_and_is_never_red(team):
    team.commit({"evalbot.yml": CONFIG + "gate: {mode: report}\n"})
    pull = team.open({"prompt.txt": BAD})
    job = team.play(pull)
    assert (job.status, job.outputs["verdict"]) == (0, "blocked")
    assert "::warning file=cases.yml" in job.log
    assert "::error" not in job.log
    assert team.push({"bot.sh": "exit 1"}).status == 0


def test_a_pull_request_cannot_switch_itself_to_report_mode(team):
    edit = {"prompt.txt": BAD, "evalbot.yml": CONFIG + "gate: {mode: report}\n"}
    assert team.play(team.open(edit)).status == 1


def test_a_configuration_in_a_folder_annotates_paths_of_the_repository(team):
    team.commit({f"bots/fr/{name}": text for name, text in SHOP.items()})
    pull = team.open({"bots/fr/prompt.txt": BAD})
    job = team.play(pull, inputs={"config": "bots/fr/evalbot.yml"})
    assert "::error file=bots/fr/cases.yml,line=1," in job.log
    # The other suite has no name either, and is untouched: it leaves this comment alone.
    assert team.play(pull).status == 0
    assert "❌" in team.comment(pull)


@pytest.mark.parametrize(
    ("inputs", "env", "message"),
    [
        ({"shard": "9/2"}, {}, "`9/2` is not a shard"),
        ({"merge": "yes"}, {}, "Write true or false"),
        ({"config": "nowhere.yml"}, {}, "nowhere.yml"),
        ({"config": "../evalbot.yml"}, {}, "outside the workspace"),
        ({}, {"GITHUB_EVENT_NAME": "release"}, "nothing to do on the event `release`"),
        ({}, {"GITHUB_EVENT_NAME": ""}, "evalbot check --base main"),
    ],
)
def test_a_wrong_workflow_gets_a_clear_message(team, inputs, env, message):
    job = team.play(team.open(HARMLESS), inputs=inputs, env=env)
    assert (job.status, job.calls) == (2, 0)
    assert message in job.log


# The one comment


def test_suites_whose_names_start_alike_keep_apart(team, github):
    team.commit({f"{name}.yml": f"name: {name}\n{CONFIG}" for name in ("shop", "shop-fr")})
    pull = team.open({"prompt.txt": BAD})
    for _ in range(2):
        for name in ("shop-fr", "shop"):
            team.play(pull, inputs={"config": f"{name}.yml"})
    assert [re.search(r"evalbot \((.+?)\)", each)[1] for each in team.comments(pull)] == [
        "shop-fr",
        "shop",
    ]
    assert len(github.named(r"^evalbot-shop-\d")) == len(github.named(r"^evalbot-shop-fr-\d")) == 2


def test_a_renamed_suite_keeps_its_comment(team):
    pull = team.open(HARMLESS)
    team.play(pull)
    team.play(team.update(pull, {"evalbot.yml": f"name: shop\n{CONFIG}", "prompt.txt": BAD}))
    assert "❌ evalbot (shop)" in team.comment(pull)


def test_a_look_alike_by_someone_else_is_neither_edited_nor_believed(team, github):
    pull = team.open({"prompt.txt": BAD})
    team.play(pull)
    github.comments[0]["author"] = "stranger"
    copy = github.comments[0]["body"]
    quoting = github.add_comment(pull["number"], f"Another workflow quotes:\n{copy}")["body"]
    team.play(team.update(pull, HARMLESS))
    assert team.comments(pull, "stranger") == [copy]
    assert team.comments(pull)[0] == quoting
    assert "✅" in team.comments(pull)[1]


def test_a_person_s_token_finds_its_own_comment(team, github):
    github.tokens["ghp_personal"], github.logins["ghp_personal"] = team.permissions, "robot"
    pull = team.open(HARMLESS)
    for _ in range(2):
        team.play(pull, inputs={"github-token": "ghp_personal"})
    assert (len(team.comments(pull, "robot")), team.comments(pull, BOT)) == (1, [])


def test_a_slow_run_for_an_older_commit_leaves_the_newer_comment(team):
    pull = team.open(HARMLESS)
    slow = team.pull_request(pull)
    team.play(team.update(pull, {"prompt.txt": BAD}))
    assert team.play(slow).status == 0
    assert "❌" in team.comment(pull)


def test_a_report_too_long_for_github_keeps_its_verdict_and_count(team):
    cases = [
        {"id": f"c{n}", "input": f"Q{n}", "expect": {"accuracy": {"contains": "yes"}}}
        | {"critical": "accuracy"}
        for n in range(200)
    ]

    def replies(text):
        return "".join(json.dumps({"case": f"c{n}", "text": text}) + "\n" for n in range(200))

    config = "cases: all.json\ntarget: {type: recorded, path: replies.jsonl}\n"
    team.commit({"evalbot.yml": config, "all.json": cases, "replies.jsonl": replies("yes")})
    pull = team.open({"replies.jsonl": replies("Non, désolé. " * 160)})
    job = team.play(pull)
    assert "200 new critical errors block" in team.comment(pull)
    assert job.log.count("::error ") == 10
    assert team.play(team.label(pull, "evalbot:accept")).status == 0


# Failures that change no verdict


@pytest.mark.parametrize(("prompt", "status"), [(BAD, 1), (HARMLESS["prompt.txt"], 0)])
def test_a_read_only_token_and_a_full_quota_change_no_verdict(team, github, prompt, status):
    team.permissions = READ_ONLY
    github.fail("CreateArtifact", 403, message="insufficient usage")
    job = team.play(team.open({"prompt.txt": prompt}))
    assert (job.status, job.outputs["artifact-url"]) == (status, "")
    assert "needs the permission `pull-requests: write`" in job.log
    assert "insufficient usage" in job.log
    assert "| Accuracy |" in job.summary
    assert "Download" not in job.summary


def test_with_the_whole_api_down_the_verdict_stands(team, github):
    github.fail("/repos/|/twirp/", 503, times=999)
    assert team.play(team.open({"prompt.txt": BAD})).status == 1


def test_two_jobs_of_one_run_both_upload(team, github):
    trigger = team.pull_request(team.open(HARMLESS))
    links = {team.play(trigger).outputs["artifact-url"] for _ in range(2)}
    assert len(links) == len(github.named("-pr1-")) == 2


def test_without_the_artifact_service_the_result_is_still_written(team):
    job = team.play(team.open(HARMLESS), env={"ACTIONS_RESULTS_URL": ""})
    assert job.status == 0
    assert list(job.temp.glob("evalbot/evalbot-*-pr1-*/result.json"))


# The bot is not trusted


def test_the_bot_gets_no_token_and_gives_no_order(team, github):
    hook = """
        env > "$CALLS.env"
        echo '::add-mask::x' >&2
        printf '%s\\n' '48 hours' '::error::forged' ' ##[error]forged' 'EOF' 'verdict=pass'
        exit
    """
    pull = team.open({"hook.sh": hook} | HARMLESS)
    job = team.play(pull, env={"GITHUB_TOKEN": "ghs_from_the_workflow"})
    assert job.outputs["verdict"] == "blocked"
    ours = "::error file=cases.yml"  # and no blame on the prompt, for what an unwatched file does
    assert [line for line, other in commands(job) if other or not line.startswith(ours)] == []
    seen = (job.temp / "calls.env").read_text()
    assert not re.search("ghs_|ACTIONS_RUNTIME_TOKEN|GITHUB_OUTPUT", seen)
    everything = job.log.encode() + b"".join(unzip(github.artifacts[-1]).values())
    assert b"ghs_" not in everything


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="needs root, as in a container")
def test_root_leaves_nothing_of_its_own_in_the_runner_s_workspace(team):
    def give_to_the_runner(workspace):
        for path in (workspace.folder, *workspace.folder.rglob("*")):
            os.lchown(path, 1001, 1001)

    pull = team.open({"prompt.txt": BAD, "hook.sh": "mkdir -p cache/deep; touch cache/deep/file"})
    job = team.play(pull, before=give_to_the_runner)
    assert job.status == 1
    assert ", run on " in team.comment(pull)
    assert (job.workspace / "cache/deep/file").exists()
    assert {path.lstat().st_uid for path in job.workspace.rglob("*")} == {1001}


# The merge queue


def test_the_merge_queue_has_the_same_gate_and_no_comment(team, github):
    job = team.play(team.queueing(team.open({"prompt.txt": BAD})))
    assert (job.status, github.comments) == (1, [])
    assert "❌" in job.summary
    assert github.named("-queue-")
    job = team.play(team.queueing(team.open({"README.md": "Hello"})))
    assert (job.status, job.calls) == (0, 0)
