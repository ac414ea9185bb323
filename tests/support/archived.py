"""A team that keeps a history branch, and a person who reads the archive from a clone."""

import subprocess

from tests.support.github import READ_ONLY, REPOSITORY, USUAL
from tests.support.hosted import CONFIG, SHOP, Hosted
from tests.support.stored import evalbot

BRANCH = "evalbot-history"
KEEPING = SHOP | {"evalbot.yml": f"{CONFIG}archive:\n  branch: {BRANCH}\n"}


class Team(Hosted):
    def __init__(self, github, folder):
        super().__init__(github, folder)
        self.permissions = USUAL | {"contents: write", "issues: write"}
        self.clone.git("remote", "add", "origin", f"{github.url}/{REPOSITORY}.git")
        github.tokens["personal"] = READ_ONLY
        self.remote("config", "uploadpack.allowFilter", "true")  # as on github.com

    def ask(self, *args, **env):
        self.clone.git("checkout", "-q", "main")
        addresses = {"GITHUB_API_URL": self.github.url, "GITHUB_SERVER_URL": self.github.url}
        return evalbot(self.clone.folder, *args, env=addresses | {"GITHUB_TOKEN": "personal"} | env)

    def remote(self, *args):
        return subprocess.check_output(["git", *args], cwd=self.github.remote, encoding="utf-8")

    def kept(self, path=None):
        """A file of the history branch, or the list of them."""
        if path:
            return self.remote("show", f"{BRANCH}:{path}")
        return self.remote("ls-tree", "-r", "--name-only", BRANCH).splitlines()
