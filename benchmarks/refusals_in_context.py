"""Whether a refusal is read in its whole reply as it is alone.

    python benchmarks/refusals_in_context.py DATA [development|held-out]

The replies are those of `traces.jsonl` with a sentence that, alone, reads as a refusal.
"""

import sys
from pathlib import Path

from agreement_guards import HALVES, read, share, trace_of

from evalbot.grading.criteria.refusal import find_refusal
from evalbot.language.statements import statements


def measure(data: Path, half: str | None = None) -> str:
    rows = read(data / "traces.jsonl", "task", half)
    replies = (turn.reply.text for row in rows for turn in trace_of(row).turns)
    found = [
        bool(find_refusal(reply))
        for reply in replies
        if any(find_refusal(each.written) for each in statements(reply))
    ]
    return f"refusals read in their whole reply (target: 85% or more): {share(found)}"


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or not set(sys.argv[2:]) <= set(HALVES):
        sys.exit(__doc__)
    print(measure(Path(sys.argv[1]), *sys.argv[2:]))
