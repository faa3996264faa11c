"""Reads a game's ideas, outline and example from the TOML files in `resources/games/ID/`.

A text there is a string, or `{ en = "…", fr = "…" }`. It is read in the current language.
"""

import tomllib
from collections.abc import Hashable
from functools import cache
from pathlib import Path
from typing import cast

import resources
from core.model.text import LANGUAGES, Agreement, language, tr
from core.model.values import InvalidValue, Json, V, typed


def folder_of(game_id: str) -> Path:
    return resources.FOLDER / "games" / game_id


def read(game_id: str, name: str, kind: type[V]) -> V:
    """The game's file `name.toml` as a `kind`. Its `InvalidValue` names the file and the key."""
    value: V = _read(folder_of(game_id) / f"{name}.toml", language(), cast(Hashable, kind))
    return value


def read_if_any(game_id: str, name: str, kind: type[V]) -> V | None:
    return read(game_id, name, kind) if (folder_of(game_id) / f"{name}.toml").exists() else None


def agreement_of(name: str) -> Agreement:
    """For a name that Cartable itself gives. One that a user types says nothing of it."""
    listed = read("common", "first_names", dict[Agreement, set[str]])
    return next((agreement for agreement, names in listed.items() if name in names), "neutral")


@cache
def _read(path: Path, code: str, kind: type[V]) -> V:
    """`code` is the current language, so that each is cached apart."""
    file = f"{path.parent.name}/{path.name}"
    try:
        return decoded(tomllib.loads(path.read_text(encoding="utf-8")), kind)
    except tomllib.TOMLDecodeError as error:
        raise InvalidValue(file, str(error)) from None
    except InvalidValue as error:
        raise InvalidValue(f"{file}, {error.where}" if error.where else file, error.cause) from None


def decoded(data: Json, kind: type[V]) -> V:
    """Plain data as a `kind`, with its texts in the current language."""
    return typed(_translated(data, ""), kind)


def _translated(data: Json, key: str) -> Json:
    if isinstance(data, list):
        return [_translated(one, f"{key}[{index}]") for index, one in enumerate(data)]
    if not isinstance(data, dict):
        return data
    if data.keys().isdisjoint(LANGUAGES):
        return {name: _translated(one, f"{key}.{name}".lstrip(".")) for name, one in data.items()}
    if data.keys() != set(LANGUAGES) or not all(isinstance(one, str) for one in data.values()):
        raise InvalidValue(key, tr("must have a text under “en”, one under “fr”, and nothing else"))
    return data[language()]
