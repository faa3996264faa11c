"""A value that its type refuses is explained in our words, never in msgspec's."""

import re
from typing import Annotated, Literal

import pytest
from msgspec import Meta

from core.exchange.cartable.reader import read_bytes
from core.games import BUILT_IN
from core.model.titles import Titles
from core.model.values import InvalidValue, typed
from tests.core.exchange.support import encoded


def limited(kind, **limits):
    return Annotated[kind, Meta(**limits)]


@pytest.mark.parametrize(
    ("value", "kind", "cause"),
    [
        ({"a": 1, "b": 2}, limited(dict[str, int], max_length=1), "a list holds 1 rows at most"),
        ({}, limited(dict[str, int], min_length=1), "must not be empty"),
        ([], limited(tuple[int, ...], min_length=1), "must not be empty"),
        ("", limited(str, min_length=1), "must not be empty"),
        ([1], tuple[int, int], "must be a list of 2 values"),
        ("x", limited(str, pattern="[0-9]"), "this value is not allowed"),
        (2e9, limited(float, le=1e9), "must be 1000000000 at most"),
        (1.0, limited(float, lt=1), "this value is not allowed"),
        (8, limited(int, lt=8), "must be 7 at most"),
        (10**400, float, "this is not a usable number"),
        ("x", float, "must be a number"),
        (1.5, int, "must be a whole number"),
        (1, None, "this value is not allowed"),
        (3, Literal[1, 2], "3 is not one of the possible values"),
    ],
    ids=lambda value: re.sub(r"\W+", "-", str(value))[:20],
)
def test_each_limit_and_type(value, kind, cause):
    with pytest.raises(InvalidValue) as refused:
        typed(value, kind)
    assert str(refused.value) == cause


@pytest.mark.parametrize(
    ("titles", "message"),
    [
        ({str(number): "Titre" for number in range(1, 10_002)}, "titles: a list holds 10000 rows at most"),
        ({"trois": "Titre"}, "titles: one of its names is not allowed"),
        ({"3": ["Titre"]}, "titles: must be a text"),
    ],
)
def test_titles_in_a_file(titles, message):
    file = {"format": "cartable", "version": 2, "game": "loop", "characters": [], "titles": titles}
    with pytest.raises(InvalidValue) as refused:
        read_bytes(BUILT_IN, encoded(file))
    assert str(refused.value) == message


def test_the_most_titles_are_taken():
    assert len(typed({str(number): "" for number in range(1, 10_001)}, Titles)) == 10_000
