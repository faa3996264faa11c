"""Work on the library from another thread."""

from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from core.model.collector import collector_paused
from core.model.progress import Progress
from core.model.text import DisplayText
from core.storage.library import Library
from core.workspace import Workspace
from gui.context import Context
from gui.widgets.windows.progress import run_with_progress

R = TypeVar("R")


def in_background(
    context: Context, parent: QWidget | None, title: DisplayText, work: Callable[[Workspace, Progress], R]
) -> R | None:
    """None if it was cancelled. The work has a workspace of its own, which sees only what is saved."""
    folder, games = context.workspace.library.folder, context.workspace.games

    def run(progress: Progress) -> R:
        with closing(Library(folder, games=games)) as library:
            return work(Workspace(library), progress)

    with collector_paused():
        return run_with_progress(parent, title, run)
