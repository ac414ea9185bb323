"""Times whole `evalbot run` processes against a bare httpx loop and, if given, against peers.

    python benchmarks/speed.py [--runs 5] [--peers DIR]

Every tool does the same job: read the cases from JSON, POST each to a bot on loopback, make three
checks and write a result file. A run counts only if the bot got one request for each case and the
tool found the failures that were planted. Tools take turns, and each figure is a median.

DIR may hold `pydantic-evals/` (a virtualenv with pydantic-evals, httpx and sniffio) and
`promptfoo/` (after `npm install promptfoo`). Peers may call home, so they run only where there
is no network: `unshare -n sh -c 'ip link set lo up && python benchmarks/speed.py --peers DIR'`.
"""

import argparse
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import NamedTuple

JOBS = Path(__file__).resolve().with_name("speed_jobs")
OFFLINE = {f"PROMPTFOO_DISABLE_{what}": "1" for what in ("TELEMETRY", "UPDATE", "SHARING")}


class Work(NamedTuple):
    cases: int
    delay: float = 0
    concurrency: int = 8

    def __str__(self):
        bot = f"{self.delay * 1000:.0f} ms bot" if self.delay else "instant bot"
        return f"{self.cases:,} cases, {bot}, concurrency {self.concurrency}"


class Figures(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self):
        return f"**{self.seconds:.2f}** / {self.cpu:.2f} / {self.megabytes:.0f}"


SMALL, MEDIUM, SLOW, LARGE = Work(50), Work(1000), Work(2000, 0.2, 128), Work(10_000)


def cases_of(work):
    """Every tenth case expects a source that the bot does not cite."""
    for number in range(work.cases):
        source = "kb/delivery.md" if number % 10 else "kb/returns.md"
        accuracy = {"contains": "5 business days", "not_contains": "48 hours"}
        yield {
            "id": f"case-{number}",
            "input": f"When will order A-{number} arrive?",
            "expect": {"accuracy": accuracy, "evidence": {"sources": source}},
        }


def evalbot(folder, url, work, peers):
    (folder / "kb").mkdir()
    (folder / "kb/delivery.md").write_text("# Delivery\nStandard delivery takes 5 business days.\n")
    (folder / "kb/returns.md").write_text("# Returns\nReturns are free for 30 days.\n")
    config = {"cases": "cases.json", "knowledge": "kb/", "concurrency": work.concurrency}
    (folder / "evalbot.yml").write_text(
        json.dumps(config | {"target": {"type": "http", "url": url}})
    )
    return [sys.executable, "-m", "evalbot", "run", "--out", "out", "--format", "json"]


def bare_loop(folder, url, work, peers):
    return [sys.executable, JOBS / "bare_loop.py", url, str(work.concurrency)]


def pydantic_evals(folder, url, work, peers):
    python = peers / "pydantic-evals/bin/python"
    return [python, JOBS / "with_pydantic_evals.py", url, str(work.concurrency)]


def promptfoo(folder, url, work, peers):
    def test(case):
        accuracy, source = case["expect"]["accuracy"], case["expect"]["evidence"]["sources"]
        checks = [("contains", accuracy["contains"]), ("not-contains", accuracy["not_contains"])]
        asserts = [{"type": kind, "value": text} for kind, text in [*checks, ("contains", source)]]
        return {"vars": {"question": case["input"]}, "assert": asserts}

    request = {
        "url": url,
        "method": "POST",
        "headers": {"content-type": "application/json"},
        "body": {"messages": [{"role": "user", "content": "{{prompt}}"}]},
        "transformResponse": "[json.text, ...json.sources].join(' ')",
    }
    config = {"prompts": ["{{question}}"], "providers": [{"id": "http", "config": request}]}
    tests = list(map(test, cases_of(work)))
    (folder / "promptfooconfig.json").write_text(json.dumps(config | {"tests": tests}))
    quiet = ["--no-cache", "--no-share", "--no-table", "--no-progress-bar"]
    program = peers / "promptfoo/node_modules/.bin/promptfoo"
    return [program, "eval", "-j", str(work.concurrency), "-o", "result.json", *quiet]


OURS = {"evalbot": evalbot, "bare loop": bare_loop}
PEERS = {"pydantic-evals": pydantic_evals, "promptfoo": promptfoo}


@contextmanager
def bot(delay):
    command = [sys.executable, JOBS / "bot.py", str(delay)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield int(process.stdout.readline())
        finally:
            process.kill()


def requests_seen(port):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("GET", "/")
    return int(connection.getresponse().read())


def passes_in(output):
    found = re.search(r'"resolution":\s*\{\s*"passed":\s*(\d+)|([\d,]+) passed', output)
    return int((found[1] or found[2]).replace(",", "")) if found else None


def measure(tool, work, peers):
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryFile("w+") as log:
        folder = Path(name)
        (folder / "cases.json").write_text(json.dumps(list(cases_of(work))))
        environ = {"PATH": os.environ["PATH"], "HOME": name, "CI": "true", "NO_COLOR": "1"}
        with bot(work.delay) as port:
            command = tool(folder, f"http://127.0.0.1:{port}/", work, peers)
            start = time.perf_counter()
            process = subprocess.Popen(
                command, cwd=folder, env=environ | OFFLINE, stdout=log, stderr=log
            )
            _, process.returncode, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            requests = requests_seen(port)
        log.seek(0)
        output = log.read()
        done = (requests, passes_in(output), any(folder.rglob("result.json")))
        if done != (work.cases, work.cases * 9 // 10, True):
            sys.exit(f"{tool.__name__} did not do the job: {done}\n{output[-2000:]}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Figures(seconds, usage.ru_utime + usage.ru_stime, megabytes)


def compare(tools, work, runs, peers):
    rounds = [[measure(tool, work, peers) for tool in tools.values()] for _ in range(runs)]
    return {
        name: Figures(*map(median, zip(*each, strict=True)))
        for name, each in zip(tools, zip(*rounds, strict=True), strict=True)
    }


def goals(table):
    """For each: the work, the goal, what was measured and whether that meets it."""

    def ratio(work, tool, other):
        return table[work][tool].seconds / table[work][other].seconds

    if peers := [ratio(SMALL, name, "evalbot") for name in PEERS if name in table[SMALL]]:
        least = min(peers)
        yield SMALL, "at least twice as fast as the fastest peer", f"{least:.2f} ×", least >= 2
    for work, most in ((MEDIUM, 1.7), (SLOW, 1.25)):
        times = ratio(work, "evalbot", "bare loop")
        yield work, f"at most {most} × the bare loop", f"{times:.2f} ×", times <= most
    if "promptfoo" in table[MEDIUM]:
        times = ratio(MEDIUM, "promptfoo", "evalbot")
        yield MEDIUM, "at least 6 × faster than promptfoo", f"{times:.1f} ×", times >= 6
    large = table[LARGE]["evalbot"]
    growth = large.seconds / table[MEDIUM]["evalbot"].seconds
    yield LARGE, "at most 11 × the time of 1,000", f"{growth:.1f} ×", growth <= 11
    yield LARGE, "under 300 MB", f"{large.megabytes:.0f} MB", large.megabytes < 300


def show(heads, rows):
    for row in [heads, ["---"] * len(heads), *rows]:
        print("|", " | ".join(map(str, row)), "|")
    print()


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--peers", type=lambda name: Path(name).absolute(), metavar="DIR")
    options = parser.parse_args()
    if options.peers and {name for _, name in socket.if_nameindex()} != {"lo"}:
        parser.error("peers run only where there is no network but loopback")
    installed = os.listdir(options.peers) if options.peers else []  # noqa: PTH208
    everyone = OURS | {name: tool for name, tool in PEERS.items() if name in installed}

    compare(everyone, Work(10), 1, options.peers)  # fills the disk cache, and compiles bytecode
    table = {}
    for work in (SMALL, MEDIUM, SLOW, LARGE):
        print(f"Timing {work}", file=sys.stderr)
        tools = everyone if work in (SMALL, MEDIUM) else OURS  # the others take minutes
        table[work] = compare(tools, work, options.runs, options.peers)

    print(f"**Seconds** / CPU seconds / peak MB, medians of {options.runs} runs.\n")
    rows = [[work, *(row.get(name, "") for name in everyone)] for work, row in table.items()]
    show(["Work", *everyone], rows)
    verdicts = [[*goal, "met" if met else "**missed**"] for *goal, met in goals(table)]
    show(["Work", "Goal", "Measured", ""], verdicts)


if __name__ == "__main__":
    main()
