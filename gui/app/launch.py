"""Loads the program in the order that starts it soonest."""

import gc
from collections.abc import Sequence
from pathlib import Path


def launch(data_dir: str | None, language: str | None, files: Sequence[Path]) -> int:
    # Start-up makes many objects and frees none: looking for garbage among them is wasted time.
    gc.disable()
    # The core first: once PySide is loaded, it reads the source of each module imported.
    import core.play.actions
    import core.play.active_roll  # noqa: F401
    from gui.app.startup import run

    return run(data_dir, language, files)
