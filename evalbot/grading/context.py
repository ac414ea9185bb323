"""Everything that grading needs beside a case and a trace."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from evalbot.grading.grades import Judgement
from evalbot.messages import Translator
from evalbot.suite.config import Config
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.suite import Suite


@dataclass(frozen=True, eq=False)
class GradingContext:
    suite: Suite
    """Whose annotations apply."""
    knowledge: Knowledge
    """That of the version which replied, which may be another than the suite's."""
    say: Translator
    opinions: Mapping[str, Judgement] = field(default_factory=dict)

    @property
    def config(self) -> Config:
        return self.suite.config
