"""Named values given to a game: the answers to an action's questions, or the keys of a command."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from core.model.errors import Refusal
from core.model.text import tr
from core.model.values import InvalidValue, typed

Answer = bool | int | str | tuple[str | int, ...] | None
Preset = Mapping[str, Answer]
"""An action's first answers, or a roll's first options."""
V = TypeVar("V")


class Answers:
    """Each reader checks the answer's type, and gives `default` for a question not answered yet."""

    def __init__(self, given: Preset | None = None) -> None:
        self._given = dict(given or {})

    def __contains__(self, key: str) -> bool:
        return self._given.get(key) is not None

    def read(self, key: str, expected: type[V], default: V) -> V:
        if key not in self:
            return default
        try:
            return typed(self._given[key], expected)
        except InvalidValue as error:
            raise Refusal(tr("{field}: {cause}", field=key, cause=error.cause)) from None

    def text(self, key: str, default: str = "") -> str:
        return self.read(key, str, default)

    def number(self, key: str, default: int = 0) -> int:
        return self.read(key, int, default)

    def flag(self, key: str, default: bool = False) -> bool:
        return self.read(key, bool, default)

    def ids(self, key: str, default: tuple[str, ...] = ()) -> tuple[str, ...]:
        return self.read(key, tuple[str, ...], default)

    def numbers(self, key: str) -> tuple[int, ...]:
        return self.read(key, tuple[int, ...], ())

    def choice(self, key: str, default: str | int) -> str | int:
        """The id of the option picked."""
        given = self._given.get(key)
        return given if isinstance(given, str | int) else default

    def one_of(self, key: str, allowed: Iterable[V], default: V | None = None) -> V:
        """Refuses anything else."""
        given = self._given[key] if key in self else default
        for candidate in allowed:
            if candidate == given:
                return candidate
        raise Refusal(tr("{field}: “{value}” is not one of the choices.", field=key, value=given))
