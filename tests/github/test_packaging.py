"""action.yml, the lock file, the release and the workflows that users paste."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from evalbot.github.action import HANDLERS
from evalbot.resources import __version__
from tests.support.hosted import BAD, ON_THE_RUNNER, needs_node
from tests.support.project import ROOT, Project, blocks

TOOLS = os.pathsep.join([str(ROOT / ".tools/bin"), f"{sys.prefix}/bin", *os.get_exec_path()])
ACTION, RUNNER = (
    yaml.safe_load((ROOT / each / "action.yml").read_text()) for each in (".", "runner")
)
WHOLE = [
    text
    for page in sorted([ROOT / "README.md", *ROOT.glob("docs/*.md")])
    for text in re.findall(r"(?s)```yaml\n(.*?)```", page.read_text(encoding="utf-8"))
    if "\njobs:" in text
]


def pasted():
    """The manual's whole workflows, and the README's with each change of docs/action.md."""
    return WHOLE + [patched(WHOLE[0], diff) for diff in blocks("action.md", "diff")]


def patched(text, diff):
    for hunk in diff.split("\n\n"):
        old, new = (
            "\n".join(["", *(line[1:] for line in hunk.splitlines() if line[0] in kept), ""])
            for kept in (" -", " +")
        )
        before, found, after = text.rpartition(old)
        assert found, f"The README's workflow lacks these lines: {old}"
        text = before + new + after
    return text


def tool(name):
    return shutil.which(name, path=TOOLS) or pytest.skip(f"needs {name}")


def test_the_lock_file_pins_every_dependency():
    lock = (ROOT / "requirements.lock").read_text()
    pins = [Requirement(line) for line in lock.splitlines() if not line.startswith("#")]
    assert "://" not in lock
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for wanted in map(Requirement, project["dependencies"]):
        same = [
            pin for pin in pins if canonicalize_name(pin.name) == canonicalize_name(wanted.name)
        ]
        versions = [str(pin.specifier).removeprefix("==") for pin in same]
        fits = versions and all(version in wanted.specifier for version in versions)
        assert fits, f"{wanted} is not locked: run the command at the top of requirements.lock"


def test_the_image_is_given_every_file_of_the_wheel():
    build = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    allowed = (ROOT / ".dockerignore").read_text().split()
    assert {f"!{name}" for name in build["targets"]["wheel"]["force-include"]} <= set(allowed)


def test_both_ways_in_have_the_same_inputs_and_outputs():
    assert {name: each for name, each in RUNNER["inputs"].items() if name != "python"} == ACTION[
        "inputs"
    ]
    assert RUNNER["outputs"] == ACTION["outputs"]
    page = (ROOT / "docs/action.md").read_text(encoding="utf-8")
    assert [
        name for name in RUNNER["inputs"] | RUNNER["outputs"] if f"| `{name}` |" not in page
    ] == []


@needs_node
def test_on_the_runner_the_bot_has_the_job_s_tools(team, github, tmp_path):
    Project(tmp_path / "bin", {"job-tool": "#!/bin/sh\n"})
    (tmp_path / "bin/job-tool").chmod(0o755)
    env = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    team.push({"hook.sh": "job-tool || exit 1"}, env=env)
    pull = team.open({"prompt.txt": BAD})
    job = team.play(pull, env=env, inputs={"python": sys.executable}, command=ON_THE_RUNNER)
    assert job.status == 1
    assert job.outputs.keys() == RUNNER["outputs"].keys()
    assert "stored on" in team.comment(pull)
    assert github.named("-pr1-")


@needs_node
def test_on_the_runner_a_missing_python_is_explained(team):
    job = team.play(team.pushing(), inputs={"python": "no-such-python"}, command=ON_THE_RUNNER)
    assert job.status == 3
    assert "add actions/setup-python" in job.log


@pytest.fixture
def workflows(tmp_path):
    """Ours and the manual's, which are pointed at the local action to check their inputs."""
    project = Project(tmp_path)
    project.git("init", "-q")
    for folder in (".github", "runner"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    project.write({name: (ROOT / name).read_text() for name in ("action.yml", "Dockerfile")})
    for index, text in enumerate(pasted()):
        local = re.sub(r"OWNER/evalbot/?(\w*)@v1", r"./\1", text)
        project.write({f".github/workflows/pasted-{index}.yml": local})
    return sorted(tmp_path.glob(".github/workflows/*.yml"))


def succeeds(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_workflows_pass_actionlint(workflows, tmp_path):
    succeeds(tool("actionlint"), *workflows, cwd=tmp_path)


def test_workflows_and_actions_fit_their_schemas(workflows, tmp_path):
    check = tool("check-jsonschema"), "--builtin-schema"
    succeeds(*check, "vendor.github-workflows", *workflows, cwd=tmp_path)
    succeeds(*check, "vendor.github-actions", "action.yml", "runner/action.yml", cwd=tmp_path)


def test_workflows_pass_zizmor(workflows, tmp_path):
    # The manual names actions by tag, which readers can follow. Ours are pinned by commit.
    policy = "rules: {unpinned-uses: {config: {policies: {'actions/*': ref-pin}}}}"
    (tmp_path / "zizmor.yml").write_text(policy)
    command = tool("zizmor"), "--offline", "--min-severity=medium", "--config=zizmor.yml", "."
    succeeds(*command, cwd=tmp_path)


def test_the_manual_s_workflows_use_known_events_and_no_path_filter():
    assert len(pasted()) >= 5
    for text in pasted():
        assert set(yaml.load(text, yaml.BaseLoader)["on"]) <= HANDLERS.keys()
        assert not re.search(r"paths(-ignore)?:", text)


def test_the_main_workflow_is_printed_once():
    assert [text for text in WHOLE if "\n  pull_request:" in text] == WHOLE[:1]


FAKE_TOOL = """\
#!/bin/sh
echo "${0##*/} $*" >> "$LOG"
case $1 in inspect) echo ghcr.io/acme/evalbot@sha256:abc;; manifest) exit "$PRIVATE";; esac
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the release runs on Linux")
def test_a_release_moves_the_major_tag_to_a_prebuilt_image(tmp_path):
    names = ("action.yml", "evalbot/resources.py", ".github/workflows/release.yml")
    origin = Project(tmp_path / "origin")
    origin.commit({name: (ROOT / name).read_text() for name in names})
    origin.git("tag", "v1")
    origin.git("clone", "-q", ".", str(tmp_path / "clone"))
    for tool_path in (tmp_path / "docker", tmp_path / "gh"):
        tool_path.write_text(FAKE_TOOL)
        tool_path.chmod(0o755)

    def release(private="0"):
        environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "LOG": str(tmp_path / "log")}
        environment |= {"GITHUB_REPOSITORY": "Acme/evalbot", "PRIVATE": private}
        environment |= dict.fromkeys(("GITHUB_SERVER_URL", "GITHUB_ACTOR", "GH_TOKEN"), "none")
        script = ROOT / ".github/release.sh"
        return subprocess.run(script, cwd=tmp_path / "clone", env=environment).returncode

    assert release(private="1") == 1
    assert "image: Dockerfile" in origin.git("show", "v1:action.yml")
    assert release() == 0
    assert origin.git("show", "v1:action.yml").endswith("docker://ghcr.io/acme/evalbot@sha256:abc")
    assert origin.git("rev-parse", "v1") == origin.git("rev-parse", f"v{__version__}")
    assert "image: Dockerfile" in origin.git("show", "main:action.yml")
    assert f"docker push ghcr.io/acme/evalbot:{__version__}" in (tmp_path / "log").read_text()
    assert ".github" not in origin.git("ls-tree", "--name-only", "v1")
    assert release() == 1
