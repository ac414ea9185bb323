"""Which simulator serves a job. A pull request must not choose the customer that tests it."""

from evalbot.clients.checkout import Checkout
from evalbot.evaluation.baseline import BaselinePlan
from evalbot.result import Note, note
from evalbot.running.simulation import Simulation, setup_of
from evalbot.suite.config import Config
from evalbot.version import Version


def own_simulation(version: Version, config: Config | None = None) -> Simulation:
    checkout = Checkout(
        version.folder.absolute(), version.environ, working_folder=version.working_folder
    )
    return Simulation(config or version.suite.config, checkout)


def shared_simulation(head: Version, plan: BaselinePlan) -> Simulation:
    """Main's, if it has one."""
    own, mains = own_simulation(head), plan.blank.suite.config
    # A stored configuration has lost any key that was written in it.
    if not mains.simulator or (not plan.base and setup_of(mains.simulator) == own.setup):
        return own
    return own_simulation(plan.base or head, mains)


def simulation_notes(head: Version, simulation: Simulation) -> list[Note]:
    own, serving = head.suite.config.simulator, simulation.config.simulator
    if serving and setup_of(own) != simulation.setup and any(c.customer for c in head.suite.cases):
        return [note("note.mains_simulator", model=serving.model)]
    return []
