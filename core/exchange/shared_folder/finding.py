"""Finds the shared folder for a player who has picked one beside it."""

from contextlib import suppress
from pathlib import Path


def table_near(picked: Path, directory: str) -> Path | None:
    """The folder that holds the GM's `directory`: the one picked, one around it, or one just inside it."""
    folders = [picked, *picked.parents]
    with suppress(OSError):
        folders += sorted(picked.iterdir())
    for folder in folders:
        with suppress(OSError):
            if (folder / directory).is_dir():
                return folder
    return None
