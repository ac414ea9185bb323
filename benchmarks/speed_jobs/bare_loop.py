"""The job with httpx alone, arranged in its quickest way: `bare_loop.py URL CONCURRENCY`."""

import asyncio
import json
import sys
from pathlib import Path

import httpx


def passes(expect, reply):
    accuracy = expect["accuracy"]
    return (
        accuracy["contains"] in reply["text"]
        and accuracy["not_contains"] not in reply["text"]
        and expect["evidence"]["sources"] in reply["sources"]
    )


async def ask(client, question):
    request = {"messages": [{"role": "user", "content": question}]}
    return (await client.post(sys.argv[1], json=request)).raise_for_status().json()


def open_clients():
    """One for each request in flight, since a shared pool slows down, and one SSL context."""
    context = httpx.create_ssl_context()
    return [httpx.AsyncClient(verify=context, timeout=60) for _ in range(int(sys.argv[2]))]


async def main():
    waiting = json.loads(Path("cases.json").read_text())
    rows = []

    async def work(client):
        async with client:
            while waiting:
                case = waiting.pop()
                reply = await ask(client, case["input"])
                rows.append(case | {"reply": reply, "passed": passes(case["expect"], reply)})

    await asyncio.gather(*map(work, open_clients()))
    Path("result.json").write_text(json.dumps(rows))
    print(sum(row["passed"] for row in rows), "passed")


if __name__ == "__main__":
    asyncio.run(main())
