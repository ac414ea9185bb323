"""Hiding secrets in what a run keeps, without changing what it means.

A stored trace is graded again later, so only one trace exists from the runner on: the hidden one.
It is the bot's own words that set the grades, and a way of hiding is chosen that keeps them.
"""

from collections.abc import Callable, Mapping
from functools import cached_property, partial

from pydantic import BaseModel

from evalbot.grading.context import GradingContext
from evalbot.grading.grader import grade
from evalbot.jsondata import leaves, map_leaves
from evalbot.secrets import Scrubber, is_words, same_shape
from evalbot.suite.case import Case
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.suite import Suite
from evalbot.trace import Trace
from evalbot.values import Json


class Hider:
    """What a suite gives away is no secret: its cases' values, and the words of its other parts."""

    def __init__(self, suite: Suite, environ: Mapping[str, str]) -> None:
        self._suite = suite
        self._all = Scrubber(environ, *_sections(suite).values())
        self.scrubber = self._all.sparing(self._is_given_away)

    def to_grade(self) -> Suite:
        """The suite to grade with: a later grading will have only this knowledge."""
        knowledge = self.scrubber.clean_json(self._suite.knowledge, keys=False)
        if knowledge == self._suite.knowledge:
            return self._suite
        return self._suite.model_copy(update={"knowledge": knowledge})

    def to_store(self) -> Suite:
        """The suite to store. Somebody may have written a key in the configuration or a prompt."""
        config, clean = self._suite.config, partial(self.scrubber.clean_json, keys=False)
        sections = {
            name: section.model_validate(clean(dump))
            for name, section in _sections(self._suite).items()
            if section and clean(dump := section.model_dump(exclude_unset=True)) != dump
        }
        texts = {name: clean(getattr(self._suite, name)) for name in ("prompts", "knowledge")}
        return self._suite.model_copy(
            update={"config": config.model_copy(update=sections), **texts}
        )

    def trace(self, case: Case, trace: Trace) -> Trace:
        if not self._all.finds(trace.model_dump_json()):
            return trace
        own = _text(case.model_dump(mode="json"))  # it may be the other version's case
        calls = trace.calls or ()
        data = [trace.state, *([call.args, call.result] for call in calls)]
        names = _text([[call.tool for call in calls], [key for key, _ in leaves(data)]])
        scrubber = self.scrubber.sparing(
            lambda it: it.lower() in own or (is_words(it) and it.lower() in names)
        )
        plain: Trace = _changed(trace, scrubber.clean)
        if plain.turns == trace.turns and plain.state == trace.state:
            return plain

        outcome = _outcome(case, trace, self._contexts[0])
        ungraded = {"log": plain.log, "error": plain.error}
        for each in (scrubber, scrubber.sparing(is_words)):
            for clean in (each.clean, partial(each.clean, stand_in=same_shape)):
                hidden: Trace = _changed(trace, clean).model_copy(update=ungraded)
                if _outcome(case, hidden, self._contexts[1]) == outcome:
                    return hidden
        return plain

    def _is_given_away(self, secret: str) -> bool:
        folded = secret.lower()
        return folded in self._cases or (is_words(secret) and folded in self._words)

    @cached_property
    def _cases(self) -> str:
        return _text([case.model_dump(mode="json") for case in self._suite.cases])

    @cached_property
    def _words(self) -> str:
        suite, config = self._suite, self._suite.config
        # What the configuration itself marks as a credential gives nothing away.
        written = Scrubber({}, *_sections(suite).values())
        dump = config.model_dump(mode="json")
        for name in _sections(suite):
            dump[name] = written.clean_json(dump[name], keys=False)
        return _text([dump, config.target.type, suite.knowledge, suite.prompts])

    @cached_property
    def _contexts(self) -> tuple[GradingContext, GradingContext]:
        return _context(self._suite), _context(self.to_grade())


def _sections(suite: Suite) -> dict[str, BaseModel | None]:
    """Those that may hold a credential."""
    config = suite.config
    return {"target": config.target, "judge": config.judge, "simulator": config.simulator}


def _context(suite: Suite) -> GradingContext:
    return GradingContext(suite, Knowledge(suite.knowledge), suite.config.translator)


def _outcome(case: Case, trace: Trace, context: GradingContext) -> object:
    grading = grade(case, trace, context)
    passed = {name: each.passed for name, each in grading.grades.items()}
    return passed, {error.identity for error in grading.critical}


def _text(value: Json) -> str:
    return "\n".join(str(item) for _, item in leaves(value, keys=True)).lower()


def _changed(value: Json, clean: Callable[[str], str]) -> Json:
    """Every text of the bot's, and none of our own fields' names."""
    if isinstance(value, BaseModel):
        return value.model_copy(update={name: _changed(item, clean) for name, item in value})
    if isinstance(value, tuple):
        return tuple(_changed(item, clean) for item in value)
    return map_leaves(value, lambda it: clean(it) if isinstance(it, str) else it, keys=True)
