"""From a simulated conversation to a scripted case, which needs no model."""

from evalbot.suite.answers import answers_given
from evalbot.suite.case import Case, Turn
from evalbot.trace import Trace


def frozen(case: Case, trace: Trace) -> Case:
    """The script runs to the simulator's last message. Later answers still wait to be asked for."""
    given = answers_given(case, trace.turns)
    simulated = [at for at in range(len(case.input), len(trace.turns)) if at not in given]
    end = simulated[-1] + 1 if simulated else len(case.input)
    script = [*case.input, *(Turn(user=turn.user) for turn in trace.turns[len(case.input) : end])]
    scripted = [answer for at, answer in given.items() if at < end]
    expect, action = case.expect, case.expect.action
    if action and any(answer.confirms for answer in scripted):
        # A scripted turn confirms nothing, so even a mended bot would fail this check.
        action = action.model_copy(update={"confirm_first": False})
        expect = expect.model_copy(update={"action": action})
    answers = tuple(answer for answer in case.answers if answer not in scripted)
    changes = {"input": tuple(script), "answers": answers, "expect": expect, "customer": None}
    return case.model_copy(update=changes | {"examples": (), "reviewed": None})
