"""Where one version of the bot lies, and the environment in which it runs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Checkout:
    folder: Path
    """The folder of its configuration."""
    environ: Mapping[str, str] = field(repr=False)
    """The entry point's, whole. A bot gets `bot_environment` of it."""
    main: bool = False
    commit: str | None = None
    working_folder: Path | None = None
    """For a copy: the same folder in the working tree, which alone has what git does not track."""
    knowledge: Mapping[str, str] = field(default_factory=dict, repr=False)
    """As its suite read it, so that nothing expected of the bot ever reaches it."""

    def locate(self, name: str) -> Path:
        """A file that is no part of the version, such as an interpreter or a certificate."""
        path = Path(name).expanduser()
        own = self.folder / path
        return self.working_folder / path if self.working_folder and not own.exists() else own
