"""The job in pydantic-evals, with the bare loop's arrangement of clients."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

from bare_loop import ask, open_clients, passes
from pydantic_evals import Case, Dataset
from pydantic_evals.evaluators import Evaluator
from pydantic_evals.reporting import EvaluationReportAdapter

clients = open_clients()


async def task(question):
    client = clients.pop()
    try:
        return await ask(client, question)
    finally:
        clients.append(client)


@dataclass
class Passes(Evaluator):
    async def evaluate(self, ctx):
        return passes(ctx.metadata, ctx.output)


rows = json.loads(Path("cases.json").read_text())
suite = Dataset(
    name="speed",
    cases=[Case(name=row["id"], inputs=row["input"], metadata=row["expect"]) for row in rows],
    evaluators=[Passes()],
)
report = suite.evaluate_sync(task, max_concurrency=int(sys.argv[2]), progress=False)
Path("result.json").write_bytes(EvaluationReportAdapter.dump_json(report))
print(sum(each.assertions["Passes"].value for each in report.cases), "passed")
