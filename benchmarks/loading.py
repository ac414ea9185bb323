"""Time and memory to load a suite from each format: `python benchmarks/loading.py [CASES]`."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from evalbot.suite.writing import cases_bytes

RUNS = 5
# ru_maxrss would start from this process's own peak, so the child reads Linux's figure.
MEASURE = """
import re, sys, time
from pathlib import Path
from evalbot.suite.load import load_suite
wall, cpu = time.perf_counter(), time.process_time()
suite = load_suite(Path(sys.argv[1]))
wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
assert len(suite.cases) == int(sys.argv[2])
peak = re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]
print(wall, cpu, int(peak) / 1024)
"""


def case(number: int) -> dict[str, object]:
    return {
        "id": f"case-{number}",
        "title": f"Delivery of order {number}",
        "tags": ["delivery"],
        "input": f"How long will order A-{number} take to arrive?",
        "expect": {
            "accuracy": {"contains": ["5 business days"], "not_contains": ["48 hours"]},
            "evidence": {"sources": ["delivery.md"]},
        },
    }


def main(count: int) -> None:
    print("| Format | Seconds | CPU seconds | Peak MB |\n|---|--:|--:|--:|")
    for suffix in (".json", ".yml", ".csv", ".xlsx"):
        with tempfile.TemporaryDirectory() as name:
            folder, config = Path(name), Path(name, "evalbot.yml")
            content = cases_bytes([case(number) for number in range(count)], suffix)
            (folder / f"cases{suffix}").write_bytes(content)
            (folder / "delivery.md").write_text("Delivery takes 5 business days.\n")
            target = "target: {type: recorded, path: replies.jsonl}"
            config.write_text(f"cases: cases{suffix}\nknowledge: delivery.md\n{target}\n")
            command = [sys.executable, "-c", MEASURE, str(config), str(count)]
            runs = [map(float, subprocess.check_output(command).split()) for _ in range(RUNS)]
        wall, cpu, peak = map(statistics.median, zip(*runs, strict=True))
        print(f"| {suffix} | {wall:.2f} | {cpu:.2f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
