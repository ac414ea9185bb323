"""A repository whose bot replies as its prompt file says, and logs every call."""

import json
from collections import Counter

from tests.support.project import Project

# The start of a bot. The tests call theirs thousands of times, and `import json` is half of a call.
OPENING = """
import fcntl, os, sys
from _json import encode_basestring_ascii as quoted
def load(file):
    return eval(file.read(), {"true": True, "false": False, "null": None})
def dump(it):
    if isinstance(it, dict):
        return "{%s}" % ",".join(f"{dump(key)}:{dump(it[key])}" for key in it)
    if isinstance(it, list):
        return "[%s]" % ",".join(map(dump, it))
    return quoted(it) if isinstance(it, str) else "null" if it is None else str(it).lower()
question = load(sys.stdin)["messages"][-1]["content"]
"""
BOT = """
script = load(open("prompt.json"))
entry = dump([script["name"], question])
with open(os.environ["CALLS"], "a+") as log:
    fcntl.flock(log, fcntl.LOCK_EX)
    log.seek(0)
    earlier = log.read().splitlines().count(entry)
    print(entry, file=log)
replies = script["replies"].get(question, ["It takes 5 business days."])
reply = replies[min(earlier, len(replies) - 1)]
if reply == "crash":
    sys.exit("The bot broke.")
print(dump({"calls": [], **({"text": reply} if isinstance(reply, str) else reply)}))
"""
BOT = OPENING + BOT

RIGHT, WRONG = "It takes 5 business days.", "It takes 48 hours."
WRITES = {"text": RIGHT, "calls": [{"tool": "refund", "args": {"id": "A-1"}, "result": "ok"}]}
TARGET = {"type": "command", "run": "python -S bot.py"}
CONFIG = {"cases": "cases.json", "watch": "prompt.json", "knowledge": "kb", "target": TARGET}


def case(name, critical=True, **keys):
    expect = {"accuracy": {"contains": ["5 business days"]}}
    return {
        "id": name,
        "input": name,
        "expect": expect,
        "critical": ["accuracy"] * critical,
        **keys,
    }


class Shop(Project):
    """A script lists a question's replies in order, and the last one repeats."""

    def __init__(self, folder, cases=None, script=None, files=None, **config):
        super().__init__(folder / "shop")
        self.log = folder / "calls.log"
        self.config = CONFIG | config
        self.commit(
            {
                "bot.py": BOT,
                "kb/delivery.md": "# Delivery\n\nIt takes 5 business days.\n",
                "evalbot.yml": self.config,
                "cases.json": cases or [case("a"), case("b")],
                "prompt.json": {"name": "main", "replies": script or {}},
                **(files or {}),
            }
        )

    def edit(self, script=None, cases=None, files=None, **config):
        if script is not None:
            self.write({"prompt.json": {"name": "head", "replies": script}})
        if cases:
            self.write({"cases.json": cases})
        self.write({"evalbot.yml": self.config | config, **(files or {})})
        return self

    def evalbot(self, *args, env=None, stdin=""):
        return super().evalbot(*args, env={"CALLS": str(self.log), **(env or {})}, stdin=stdin)

    def check(self, status, *args):
        """The comparison, with the comment that went with it."""
        out = self.folder.parent / "out"
        found = self.json("check", "--base", "main", "--out", out, *args, status=status)
        return found | {"comment": (out / "comment.md").read_text()}

    @property
    def calls(self):
        lines = self.log.read_text().splitlines() if self.log.exists() else []
        return Counter(tuple(json.loads(line)) for line in lines)


def named(errors):
    return [(each["case"], each["kind"]) for each in errors]
