"""Makes main's version import main's files. Python runs this as it starts.

`PYTHONPATH` and editable installs point at the working tree. Left so, main would run the pull
request's code, and every new error would pass for a known one.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path


def in_this_version(path: str) -> str:
    """The twin of a path of the working tree, where this version has one."""
    working = Path(os.environ["EVALBOT_WORKING_FOLDER"]).resolve()
    own = Path(os.environ["EVALBOT_FOLDER"]).resolve()
    real = Path(path).resolve()
    # The configuration may lie in a subfolder: climb for as long as both sides agree.
    while working not in (real, *real.parents):
        if working.name != own.name or (working / ".git").exists() or not own.name:
            return path
        working, own = working.parent, own.parent
    twin = own / real.relative_to(working)
    return str(twin) if twin.exists() or twin.with_suffix(".py").exists() else path


def main() -> None:
    here = Path(__file__).parent
    sys.path[:] = [in_this_version(entry) for entry in sys.path if Path(entry) != here]
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable__"):  # setuptools keeps its own table
            table = getattr(module, "MAPPING", {})
            table.update({package: in_this_version(path) for package, path in table.items()})
    # The interpreter may have a module of this name too.
    ours = sys.modules.pop(__name__)
    with suppress(ImportError):
        __import__(__name__)
    sys.modules.setdefault(__name__, ours)


if __name__ == "sitecustomize":
    main()
