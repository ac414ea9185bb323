"""This release, and the files that ship with it: inside the package, or beside it in a checkout."""

from pathlib import Path

__version__ = "1.0.0"

_PACKAGE = Path(__file__).parent
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
TEMPLATES = BUNDLED / "templates"
