"""Makes a virtualenv that sees this interpreter's packages, and keeps new ones to itself."""

import site
import sys
import venv
from pathlib import Path

# Installing pip takes seconds, and the interpreter below nearly always has one to lend.
PIP = """#!/bin/sh
python="$(dirname "$0")/python"
"$python" -c 'import pip' 2>/dev/null || "$python" -m ensurepip >/dev/null
exec "$python" -m pip "$@"
"""


def main(layer: Path) -> None:
    venv.create(layer, symlinks=True)
    below = site.getsitepackages()
    if site.ENABLE_USER_SITE:
        below.insert(0, site.getusersitepackages())
    lines = [f"import site; site.addsitedir({folder!r})\n" for folder in below]
    # .pth files are read in order of name, and this layer's own must come first.
    (next(layer.glob("lib/*/site-packages")) / "~below.pth").write_text("".join(lines))
    for name in ("pip", "pip3"):
        (layer / "bin" / name).write_text(PIP)
        (layer / "bin" / name).chmod(0o755)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
