"""Loads the program in the way that starts it soonest."""

import builtins
import gc
from collections.abc import Sequence
from pathlib import Path


def launch(data_dir: str | None, language: str | None, files: Sequence[Path]) -> int:
    # Start-up makes many objects and frees none: looking for garbage among them is wasted time.
    gc.disable()
    plain_import = builtins.__import__
    import PySide6.QtCore  # noqa: F401

    # PySide puts in its own, which reads the source of each module for a `__feature__` that we never use.
    builtins.__import__ = plain_import
    from gui.app.startup import run

    return run(data_dir, language, files)
