"""How a bot is reached: one module for each kind."""

import sys

# Where click is installed, httpx would import its own command line, with rich and pygments.
sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
