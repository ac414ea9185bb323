"""`${VAR}` in the configuration."""

import pytest

from evalbot.errors import CannotEvaluate
from evalbot.suite.target import HttpTarget
from evalbot.variables import expand, variables_in


def test_variables_expand_once_anywhere_in_a_model():
    body = {"list": ["${EMPTY:-x}", "${GONE:-}", "$${KEPT}", "$PORT", 3]}
    target = HttpTarget(type="http", url="${URL}/chat", body=body)
    expanded = expand(target, {"URL": "${EMPTY}", "EMPTY": ""})
    assert (expanded.url, expanded.body) == (
        "${EMPTY}/chat",
        {"list": ["x", "", "${KEPT}", "$PORT", 3]},
    )
    assert variables_in(target) == {"URL", "EMPTY", "GONE"}


def test_every_unset_or_empty_variable_is_named():
    with pytest.raises(CannotEvaluate, match="`A`, `B` are not set"):
        expand(["${A}", {"key": "${B}"}], {"B": ""})
