import asyncio
from types import SimpleNamespace

from evalbot.clients.errors import BotError
from evalbot.running.batch import Dispatcher


def test_one_answered_probe_keeps_the_run_going():
    """Five failures pause the queue. Of the six probes that follow, only the first is answered."""
    tried = []

    async def trial(case):
        tried.append(case.id)
        return BotError("No.") if len(tried) <= 11 and len(tried) != 6 else None

    cases = [SimpleNamespace(id=index) for index in range(60)]
    asyncio.run(Dispatcher(1, SimpleNamespace()).run(cases, trial))
    assert sorted(tried) == list(range(60))
