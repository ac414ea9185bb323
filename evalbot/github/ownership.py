"""A container runs as root, but the runner must be able to delete what it leaves."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def handing_back(*folders: Path) -> Iterator[None]:
    """On the way out, give each folder's owner what root (evalbot, or the bot) made in it."""
    since = time.time() - 2  # some file systems round their dates
    try:
        yield
    finally:
        if sys.platform != "win32" and os.geteuid() == 0:
            for folder in filter(Path.is_dir, folders):
                _hand_back(folder, since)


def _hand_back(folder: Path, since: float) -> None:
    owner = folder.stat()
    if owner.st_uid == 0:
        return
    for parent, subfolders, files in os.walk(folder):
        for name in subfolders + files:
            path = Path(parent, name)
            with suppress(OSError):
                found = path.lstat()
                if found.st_uid == 0 and found.st_ctime >= since:
                    os.lchown(path, owner.st_uid, owner.st_gid)
