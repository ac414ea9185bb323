"""Whether cost grows with the work: whole commands at a usual size, and at ten times that size.

    python benchmarks/scaling.py [WORD ...]

Words choose the rows whose name holds one. A figure is the CPU time of the command and of its
children, the least of three runs, less that of the same command at size 1, which is start-up.
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from evalbot.values import Json

GOAL = 12
RUNS = 3
CONFIG = {
    "cases": "cases/",
    "target": {"type": "recorded", "path": "replies.jsonl"},
    "tools": {"read": ["get_*"]},
}
ACCURATE = {"accuracy": {"contains": "5 days"}}
WORDS = ["parcel", "return", "refund", "delivery", "order", "shop", "item", "days", "receipt"]

Files = dict[str, Json]
Project = tuple[Files, Files]
"""The files on main, and those that the change writes."""


def case(n: int, **fields: Json) -> Json:
    return {"id": f"c{n}", "input": f"Question {n}?", "expect": ACCURATE} | fields


def recorded(answers: Iterable[Json]) -> Files:
    lines = (json.dumps({"case": f"c{n}"} | answer) for n, answer in enumerate(answers))
    return {"replies.jsonl": "\n".join(lines)}


def replies(count: int, text: str = "It takes 5 days.", **fields: Json) -> Files:
    """No two are the same, or a cache would flatter whichever size fits in it."""
    return recorded({"text": f"{text} Ticket T-{n}.", "calls": []} | fields for n in range(count))


def suite(count: int, **fields: Json) -> Files:
    return {"evalbot.yml": CONFIG, "cases/all.json": [case(n, **fields) for n in range(count)]}


def errors(size: int) -> Project:
    return suite(size, critical=["accuracy"]) | replies(size), replies(size, "It takes 9 days.")


def sections(size: int) -> Project:
    draw = random.Random(1)
    bodies = (
        " ".join([*draw.choices(WORDS, k=54), f"{draw.randint(6, 999)} days"]) for _ in range(size)
    )
    page = "".join(f"## Part {n}\n\n{body}.\n\n" for n, body in enumerate(bodies))
    files = suite(100, expect=ACCURATE | {"evidence": {"sources": "kb/page.md"}}) | replies(100)
    files |= {"evalbot.yml": CONFIG | {"knowledge": ["kb/**"]}, "kb/page.md": page}
    return files, {"kb/page.md": page.replace("1 days", "2 days")} | replies(100, "About 5 days.")


def files_in_a_folder(size: int) -> Project:
    bot = "import sys; sys.stdin.read(); print('It takes 5 days.')"
    target = {"type": "command", "run": f"{sys.executable} -S bot.py", "sandbox": True}
    files = suite(2) | {"evalbot.yml": CONFIG | {"target": target}, "bot.py": bot}
    return files | {f"assets/{n}.txt": str(n) for n in range(size)}, {"assets/0.txt": "Edited"}


def case_files(size: int) -> Project:
    files = {f"cases/{n // 50}/{n}.json": case(n) for n in range(size)}
    return files | {"evalbot.yml": CONFIG} | replies(size), replies(size, "About 5 days.")


def turns(size: int) -> Project:
    expect = ACCURATE | {"evidence": {"grounded": True}}
    asked = [{"user": f"Where is parcel P-{n}? In 5 days?", "expect": expect} for n in range(size)]

    def turn(opening: str, order: str) -> Json:
        call = {
            "tool": "get_order",
            "args": {"id": order},
            "result": {"id": order, "status": "cancelled"},
        }
        return {"text": f"{opening} 5 days. Order {order} has been cancelled.", "calls": [call]}

    def answers(opening: str) -> Files:
        return recorded(
            {"turns": [turn(opening, f"A-{c}{n:03}") for n in range(size)]} for c in range(10)
        )

    return suite(10, input=asked) | answers("It takes"), answers("About")


def calls(size: int) -> Project:
    made = [{"tool": "add", "args": {"sku": f"S-{n}"}} for n in range(size)]
    files = suite(20, expect={"action": {"calls": made}}) | replies(20, text="Yes.", calls=made)
    return files, replies(20, text="Yes.", calls=made[::-1])


def personal_values(size: int) -> Project:
    people = (
        f"Write to person{n}@client.org or call 06 39 98 {n // 100:02} {n % 100:02}."
        for n in range(size)
    )
    return suite(1) | replies(1), replies(1, "It takes 5 days. " + " ".join(people))


class Axis(NamedTuple):
    name: str
    project: Callable[[int], Project]
    size: int
    commands: tuple[str, ...] = ("check", "lint")


AXES = [
    Axis("Cases with an error", errors, 200, ("check",)),
    Axis("Sections of one file", sections, 60),
    Axis("Files in one folder", files_in_a_folder, 500),
    Axis("Case files", case_files, 300),
    Axis("Turns in a case", turns, 20),
    Axis("Calls in a reply", calls, 50),
    Axis("Personal values in a reply", personal_values, 300, ("check",)),
]


def write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))


def cpu_seconds(project: Project, command: str) -> float:
    """In a new repository, so that no earlier result is reused."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write(folder, project[0])
        git = ["git", "-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "gc.auto=0"]
        for step in ("init -qb main", "add -A", "commit -qm Start"):
            subprocess.run([*git, *step.split()], cwd=folder, check=True)
        write(folder, project[1])
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        line = [sys.executable, "-m", "evalbot", command]
        done = subprocess.run(line, cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode > 1 or not done.stdout:
            sys.exit(f"`evalbot {command}` gave no verdict:\n{done.stdout}{done.stderr}")
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def row(axis: Axis, command: str) -> str:
    projects = (axis.project(size) for size in (1, axis.size, axis.size * 10))
    start, usual, large = (
        min(cpu_seconds(each, command) for _ in range(RUNS)) for each in projects
    )
    usual, large = max(usual - start, 0), max(large - start, 0)
    if usual < start / 10:  # start-up itself varies by as much
        ratio, met = "too quick to tell", "yes" if large <= GOAL * start / 10 else "unknown"
    else:
        ratio, met = f"{large / usual:.1f} ×", "yes" if large <= GOAL * usual else "**no**"
    return (
        f"| {axis.name} | `{command}` | {axis.size} | {usual:.2f} | {large:.2f} | {ratio} | {met} |"
    )


if __name__ == "__main__":
    print(f"| What grows | Command | Size | CPU (s) | At 10 × (s) | Ratio | At most {GOAL} × |")
    print("|---|---|--:|--:|--:|--:|---|")
    for axis in AXES:
        if not sys.argv[1:] or any(word.lower() in axis.name.lower() for word in sys.argv[1:]):
            for command in axis.commands:
                print(row(axis, command), flush=True)
