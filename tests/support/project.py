"""A team's folder, driven as a person would: files, git and the real command line."""

import json
import os
import re
import subprocess
from pathlib import Path
from textwrap import dedent

from tests.support import warm

ROOT = Path(__file__).parents[2]
WORKED_EXAMPLE = ROOT / "tests" / "fixtures" / "worked-example"
# A frame in any module of the package, but those that run inside a bot: a bot's crash may be shown.
OUR_TRACEBACK = re.compile(r'File "[^"]*/evalbot/(\w+/)*(?!evalbot_|sitecustomize)\w+\.py", line')


def blocks(page, language):
    """The fenced examples of a page of the manual."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


class Project:
    def __init__(self, folder, files=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.write(files or {})

    def write(self, files):
        """Text is dedented, bytes are kept, `None` deletes, and anything else becomes JSON."""
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            elif isinstance(content, bytes):
                path.write_bytes(content)
            else:
                text = dedent(content) if isinstance(content, str) else json.dumps(content)
                path.write_text(text, encoding="utf-8")

    def git(self, *args):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        command = ["git", *identity, "-c", "commit.gpgsign=false", *args]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=True)
        return done.stdout.strip()

    def commit(self, files=None, message="Change"):
        if not (self.folder / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def evalbot(self, *args, env=None, stdin=""):
        done = warm.run(list(map(str, args)), self.folder, os.environ | (env or {}), stdin)
        assert not OUR_TRACEBACK.search(done.stderr), done.stderr
        return done

    def json(self, *args, status=0, env=None):
        done = self.evalbot(*args, "--format", "json", env=env)
        assert done.returncode == status, done.stderr + done.stdout
        return json.loads(done.stdout)
