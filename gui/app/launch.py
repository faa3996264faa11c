"""Loads the program in the way that starts it soonest."""

import gc
from collections.abc import Sequence
from pathlib import Path

from gui.app.pyside_import import import_pyside


def launch(data_dir: str | None, language: str | None, files: Sequence[Path]) -> int:
    # Start-up frees nothing. What it makes is then frozen, so that no collection stalls a gesture over it.
    gc.disable()
    import_pyside()
    from gui.app.startup import run

    return run(data_dir, language, files)
