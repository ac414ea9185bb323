"""The Action's image, started with buildah as the runner would start it with Docker."""

import json
import subprocess
from contextlib import contextmanager


@contextmanager
def container(image):
    """Gives a command for `Hosted`. It needs root, like the container itself."""
    config = json.loads(_buildah("inspect", "--type", "image", image))["OCIv1"]["config"]
    name = _buildah("from", "--pull-never", image)

    def command(environment):
        workspace, temp = environment["GITHUB_WORKSPACE"], environment["RUNNER_TEMP"]
        subprocess.run(["chown", "-R", "1001:1001", workspace, temp], check=True)
        mounts = {workspace: "/github/workspace", temp: "/github/runner_temp"}
        options = ["--workingdir=/github/workspace", "--env=HOME=/github/home"]
        options += [f"--volume={outside}:{inside}" for outside, inside in mounts.items()]
        for variable, value in environment.items():
            for outside, inside in mounts.items():
                value = value.replace(outside, inside)
            options.append(f"--env={variable}={value}")
        return ["buildah", "run", *options, name, "--", *config["Entrypoint"]]

    try:
        yield command
    finally:
        _buildah("rm", name)


def _buildah(*args):
    return subprocess.check_output(["buildah", *args], text=True).strip()
