"""What the page, the CSV and the JUnit file cost, and how fast a browser opens the page.

python -m benchmarks.reports [--cases 50 1000 10000] [--markdown] [--browser]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPLY = "Order {n} leaves our warehouse today. Standard delivery takes {delay}, and you can follow it from your account."  # noqa: E501
MARKDOWN = "**Order {n}** leaves today.\n\n- Standard delivery takes {delay}.\n- Follow it from [your account](https://shop.invalid)."  # noqa: E501


def write_suite(folder: Path, count: int, reply: str) -> None:
    """One case in twenty fails."""
    expect = {"accuracy": {"contains": "5 business days"}, "action": {"calls": []}}
    cases = [{"id": f"c{n}", "input": f"Where is {n}?", "expect": expect} for n in range(count)]
    lines = (
        {
            "case": f"c{n}",
            "text": reply.format(n=n, delay="5 business days" if n % 20 else "48 hours"),
            "calls": [{"tool": "get_order", "args": {"id": n}, "result": {"status": "packed"}}],
        }
        for n in range(count)
    )
    target = {"type": "recorded", "path": "replies.jsonl"}
    config = {"cases": "cases.json", "target": target, "tools": {"read": "get_*"}}
    (folder / "evalbot.yml").write_text(json.dumps(config))
    (folder / "cases.json").write_text(json.dumps(cases))
    (folder / "replies.jsonl").write_text("\n".join(map(json.dumps, lines)))


def measure(folder: Path) -> None:
    """In a process of its own, so that imports count."""
    from evalbot.pipeline import evaluate
    from evalbot.report.comment import ReportContext, blocks_of
    from evalbot.verdict.summary import RunSummary
    from evalbot.version import read_version

    run = RunSummary.of(evaluate(read_version(folder / "evalbot.yml")))
    blocks_of(run)  # a run pays for the comment's words anyway
    start = time.process_time()
    from evalbot.report import junit, page, rows, sheet

    grid = rows.Grid.of(run)
    html, *_ = page.page(run, grid, ReportContext()), sheet.sheet(grid), junit.junit(run, grid)
    print(time.process_time() - start)
    (folder / "report.html").write_bytes(html)


def browse(file: Path) -> str:
    from tests.support.browser import launched

    with launched() as browser:
        page = browser.new_page()
        page.goto(file.as_uri())
        opening = page.evaluate("performance.getEntriesByType('navigation')[0].domComplete")
        search = "q => { const t = performance.now(); choose({q}); return performance.now() - t }"
        first, later = (page.evaluate(search, words) for words in ("48", "48 hours"))
    return f", opens in {opening:.0f} ms, first search {first:.0f} ms, next {later:.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, nargs="+", default=[50, 1000, 10_000])
    parser.add_argument("--markdown", action="store_true", help="every reply holds Markdown")
    parser.add_argument("--browser", action="store_true")
    parser.add_argument("--measure", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        measure(options.measure)
        return
    for count in options.cases:
        with tempfile.TemporaryDirectory() as scratch:
            write_suite(Path(scratch), count, MARKDOWN if options.markdown else REPLY)
            command = [sys.executable, "-m", "benchmarks.reports", "--measure", scratch]
            runs = (subprocess.run(command, capture_output=True, check=True) for _ in range(3))
            seconds, page = min(float(each.stdout) for each in runs), Path(scratch, "report.html")
            line = f"{count} cases: {seconds * 1000:.0f} ms of CPU, page of "
            line += f"{page.stat().st_size / 1000:.0f} kB"
            print(line + (browse(page) if options.browser else ""))


if __name__ == "__main__":
    main()
