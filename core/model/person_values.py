"""The type of a person's game values, which each game gives."""

from typing import TYPE_CHECKING, TypeVar

from core.model.values import Stored

if TYPE_CHECKING:
    import typing_extensions

    # With this default, a bare `Page` is a page of any game. Python itself has defaults from 3.13.
    N = typing_extensions.TypeVar("N", bound=Stored, default=Stored)
else:
    N = TypeVar("N", bound=Stored)
