"""A team's template, rendered in a process of its own.

Jinja's sandbox limits neither time nor memory, and a single filter can exhaust both. This file is
also that process's program, so it imports nothing of evalbot.
"""

import json
import subprocess
import sys
from collections.abc import Mapping

_CPU_SECONDS = 2
_MEMORY = 256 * 2**20


class BrokenTemplate(Exception):
    def __init__(self, cause: str, detail: str = "") -> None:
        self.cause, self.detail = cause, detail


def render_apart(template: str, sections: Mapping[str, str], most: int) -> list[str]:
    """What each text and each expression of the template gave: `most` characters in all."""
    request = json.dumps([sys.path, template, sections, most]).encode()
    command = [sys.executable, "-I", "-S", __file__]
    try:
        done = subprocess.run(
            command, input=request, capture_output=True, env={}, timeout=60, check=True
        )
    except (OSError, subprocess.SubprocessError) as error:
        ran_out = (
            isinstance(error, subprocess.TimeoutExpired) or getattr(error, "returncode", 0) < 0
        )
        raise BrokenTemplate("runaway" if ran_out else "failed", type(error).__name__) from error
    answer = json.loads(done.stdout)
    if isinstance(answer, dict):
        raise BrokenTemplate(**answer)
    return list(answer)


def _render(template: str, sections: Mapping[str, str], most: int) -> list[str]:
    from jinja2 import StrictUndefined, TemplateSyntaxError, meta
    from jinja2.exceptions import SecurityError
    from jinja2.sandbox import SandboxedEnvironment

    jinja = SandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.globals.clear()
    chunks = []
    try:
        tree = jinja.parse(template)
        if list(meta.find_referenced_templates(tree)):
            raise BrokenTemplate("include")
        if unknown := meta.find_undeclared_variables(tree) - sections.keys():
            raise BrokenTemplate("unknown", min(unknown))
        for chunk in filter(None, jinja.from_string(tree).generate(sections)):
            if (most := most - len(chunk)) < 0:
                raise BrokenTemplate("too_long")
            chunks.append(chunk)
    except TemplateSyntaxError as error:
        raise BrokenTemplate("syntax", f"{error.lineno} (`{error.message}`)") from error
    except SecurityError as error:
        raise BrokenTemplate("unsafe") from error
    except (MemoryError, OverflowError, RecursionError) as error:
        raise BrokenTemplate("runaway") from error
    if not any(map(str.strip, chunks)):
        raise BrokenTemplate("empty")
    return chunks


if __name__ == "__main__":
    import resource

    sys.path[:], *arguments = json.load(sys.stdin)
    resource.setrlimit(resource.RLIMIT_CPU, (_CPU_SECONDS, _CPU_SECONDS))
    if sys.platform == "linux":  # macOS refuses this limit
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    try:
        json.dump(_render(*arguments), sys.stdout)
    except BrokenTemplate as broken:
        json.dump(vars(broken), sys.stdout)
    except Exception as error:
        json.dump({"cause": "failed", "detail": str(error)[:200]}, sys.stdout)
