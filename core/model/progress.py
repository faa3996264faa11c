"""How long work tells how far it has got."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

V = TypeVar("V")

Progress = Callable[[int, int], None]
"""Told how much is done, and of how much (0 if unknown). It stops the work by raising."""


def ignore_progress(done: int, total: int) -> None:
    """The progress of work that no one watches."""


def counted(items: Collection[V], progress: Progress) -> Iterator[V]:
    """Yields the items, and reports each to `progress`."""
    for index, item in enumerate(items):
        progress(index, len(items))
        yield item
