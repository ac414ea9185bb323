"""The same cases on each variant of the target."""

import logging
from dataclasses import replace

from evalbot.errors import BadInput
from evalbot.evaluation.grades import GradeCache, grade_run
from evalbot.evaluation.pairing import judge_pairs, plan_pairs
from evalbot.evaluation.run import VersionRun, blank_result
from evalbot.evaluation.simulation import own_simulation
from evalbot.grading.hiding import Hider
from evalbot.messages import say
from evalbot.result import Result, Selection
from evalbot.running.budget import Spending
from evalbot.running.runner import Connect
from evalbot.suite.assets import read_prompts
from evalbot.suite.variants import prices_of, target_changes
from evalbot.verdict.summary import RunSummary
from evalbot.version import Version

_log = logging.getLogger(__name__)


def run_variants(
    version: Version, selection: Selection | None, connect: Connect
) -> dict[str, RunSummary]:
    """One after another, so that none slows another down. One budget covers them all."""
    config = version.suite.config
    versions = {name: _variant(version, name) for name in config.variants}
    if len(versions) == 1:  # alone, it is compared with the target as it stands
        versions = {"target" if "target" not in versions else "(target)": version} | versions
    spending, results = Spending(config.budget), {}
    simulation, cache, halted = own_simulation(version), GradeCache({}), None
    for name, each in versions.items():
        run = VersionRun(each, blank_result(each, selection))
        run.simulation = simulation
        if halted:
            results[name] = run.result().model_copy(update={"stopped": halted})
            continue
        _log.info(say("variants.running", name=name))
        spending.prices = each.suite.config.prices or config.prices
        results[name] = _result(run, connect, spending, cache)
        halted = run.stopped if run.interrupted else spending.exhausted
    return {name: RunSummary.of(result) for name, result in results.items()}


def _variant(version: Version, name: str) -> Version:
    written = version.suite.config
    derived = version.with_target(target_changes(written, name))
    suite = derived.suite
    config = suite.config.model_copy(update={"prices": prices_of(written, name)})
    prompts = read_prompts(
        config, version.folder, {*suite.files, *suite.knowledge}, version.environ
    )
    return replace(derived, suite=suite.model_copy(update={"config": config, "prompts": prompts}))


def _result(run: VersionRun, connect: Connect, spending: Spending, cache: GradeCache) -> Result:
    """Only the planned trials: no case is repeated, so no write is."""
    pairing, fault = plan_pairs(run.blank, None), None
    with run.connected(connect, spending):
        try:
            run.fill(pairing.cases)
        except BadInput as error:  # the others may already be paid for
            fault = Hider(run.version.suite, run.version.environ).scrubber.clean(str(error))
        judge_pairs(pairing, run, None, cache)
    result = grade_run(run, pairing.as_on_head, cache)
    return result.model_copy(update={"stopped": fault or result.stopped})
