"""How long work tells how far it has got."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Told how much is done, and of how much (0 if unknown). It stops the work by raising."""


def ignore_progress(done: int, total: int) -> None:
    """The progress of work that no one watches."""
