"""The files that a GM hands out with the program, in a folder beside it."""

import hashlib
import os
from pathlib import Path

from core.exchange.cartable.format import SUFFIX


def starter_files(folder: Path) -> dict[str, Path]:
    """By the digest of their contents, in the order of their names. Raises OSError."""
    found: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        # An archive made on macOS has a hidden "._" file for each real one.
        if path.suffix.lower() == SUFFIX and not path.name.startswith(".") and path.is_file():
            found.setdefault(_digest(path), path)
    return found


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        # It is offered all the same, so that the import says what is wrong with it.
        return hashlib.sha256(os.fsencode(path.name)).hexdigest()
