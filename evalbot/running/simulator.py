"""The model that plays the customers of one version."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING

from evalbot import keys
from evalbot.clients.apis.base import Completion, Prompt
from evalbot.clients.data import storable
from evalbot.clients.errors import BotError, Unavailable
from evalbot.clients.retry import RateLimiter
from evalbot.conversations import split_reasoning
from evalbot.errors import CannotEvaluate
from evalbot.messages import say
from evalbot.running import customer
from evalbot.running.budget import Spending
from evalbot.running.simulation import Simulation, Traces
from evalbot.secrets import Scrubber, bot_environment, is_words
from evalbot.suite.case import Case, Customer
from evalbot.suite.config import Simulator
from evalbot.trace import Exchange, Simulated, Utterance
from evalbot.variables import expand

if TYPE_CHECKING:
    from evalbot.clients.http import HttpClient
    from evalbot.clients.model import Model


class SimulatorFault(Exception):
    """It ends one trial, and says nothing of the bot."""


@dataclass
class Role:
    """One customer, in one trial."""

    brief: Customer
    trial: int
    said: list[Utterance] = field(default_factory=list)


class Actor:
    """Reaches the model at the first message that no side has heard yet."""

    def __init__(
        self, simulation: Simulation, spending: Spending, held: Traces, clean: Callable[[str], str]
    ) -> None:
        """`held` has the version's earlier traces, and `clean` hides its secrets."""
        self._simulation = simulation
        self._spending = spending
        self._held = held
        self._clean = clean
        config = simulation.config
        # It may be main's simulator, whose key this version knows nothing of.
        self._own = Scrubber(simulation.checkout.environ, config.simulator).sparing(is_words)
        at_once = config.simulator and config.simulator.concurrency
        self._room = asyncio.Semaphore(at_once or config.concurrency)
        self._limiter = RateLimiter()
        self._taken: dict[str, set[int]] = defaultdict(set)
        self._client: HttpClient | None = None
        self._model: Model | None = None

    def cast(self, case: Case) -> Role | None:
        """With the lowest trial number that this version has not had."""
        if case.customer is None:
            return None
        taken, held = self._taken[case.request], self._held.get(case.request, ())
        taken.update(each.simulated.trial for each in held if each.simulated and not each.error)
        taken.add(trial := next(number for number in count(1) if number not in taken))
        return Role(case.customer, trial)

    def record(self, role: Role, failed: bool) -> Simulated:
        setup = self._simulation.setup or ""
        return Simulated(setup=setup, trial=role.trial, said=tuple(role.said), failed=failed)

    async def speak(self, role: Role, turns: Sequence[Exchange]) -> str | None:
        """The next message, or `None` at the end. Raises `CannotEvaluate` on a spent budget."""
        simulator, heard = self._simulation.config.simulator, self._simulation.said
        if simulator is None:
            raise SimulatorFault(say("running.no_simulator"))
        if len(turns) >= role.brief.max_turns:
            return None
        material = customer.material(role.brief, turns)
        key = keys.utterance(self._simulation.setup, role.trial, material)
        if key not in heard:
            done = await self._ask(simulator, customer.message(material))
            # Whole first: a message may quote a reply's own tags.
            said = customer.read(done.text)
            said = customer.read(split_reasoning(done.text)[0]) if said is None else said
            if fault := _fault(done, said, material):
                role.said.append(Utterance(key=key, text=None, usage=done.usage))
                raise SimulatorFault(self._own.clean(storable(fault)))
            heard.setdefault(key, Utterance(key=key, text=storable(said), usage=done.usage))
        role.said.append(heard[key])
        return heard[key].text or None

    async def close(self) -> None:
        if self._client:
            await self._client.close()

    async def _ask(self, simulator: Simulator, text: str) -> Completion:
        messages = [{"role": "user", "content": self._own.clean(self._clean(text))}]
        prompt = Prompt(customer.INSTRUCTIONS, messages, schema=customer.SCHEMA)
        async with self._room:
            self._spending.check_cost()
            try:
                done = await self._connected(simulator).complete(prompt)
            except (BotError, CannotEvaluate) as error:
                self._limiter.patient = not isinstance(error, Unavailable)
                why = self._own.clean(str(error))
                raise SimulatorFault(say("running.simulator_silent", why=why)) from None
        self._limiter.patient = True
        self._spending.add_helper("simulator", done.usage, simulator.prices)
        return done

    def _connected(self, simulator: Simulator) -> "Model":
        from evalbot.clients.http import HttpClient
        from evalbot.clients.model import Model

        if not self._model:
            checkout = self._simulation.checkout
            access = expand(simulator, bot_environment(checkout.environ))
            self._client = self._client or HttpClient(access, checkout)
            timeout = simulator.timeout or self._simulation.config.timeout
            self._model = Model(access, self._client, self._limiter, timeout, checkout.environ)
        return self._model


def _fault(done: Completion, said: str | None, material: object) -> str | None:
    if done.ending == "truncated":
        return say("running.simulator_cut")
    if done.ending != "done" or said is None:
        return say("running.simulator_off_role", text=done.text or done.ending)
    if identifier := customer.invented(said, material):
        return say("running.simulator_invented", identifier=identifier)
    return None
