"""The user's own words in a stored value, and whether a change erases any."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import get_args

from msgspec import structs

from core.model.values import Prose, Stored

_PROSE_MARK = get_args(Prose)[1]


def shared_ends(one: str, other: str) -> tuple[int, int]:
    """How many characters two texts have in common at the start, and then at the end."""

    def shared(left: str, right: str) -> int:
        pairs = enumerate(zip(left, right, strict=False))
        return next((index for index, pair in pairs if pair[0] != pair[1]), min(len(left), len(right)))

    start = shared(one, other)
    return start, shared(one[start:][::-1], other[start:][::-1])


def _is_prose(annotation: type) -> bool:
    return any(part == _PROSE_MARK or _is_prose(part) for part in get_args(annotation))


@cache
def prose_fields(record: type[Stored]) -> frozenset[str]:
    """The fields that hold the user's words: one text, or several."""
    return frozenset(field.name for field in structs.fields(record) if _is_prose(field.type))


def _texts(
    value: Stored | tuple[Stored | str, ...] | dict[str, Stored | str] | str, prose: bool
) -> Iterator[str]:
    if isinstance(value, Stored):
        for name in value.__struct_fields__:
            yield from _texts(getattr(value, name), name in prose_fields(type(value)))
    elif isinstance(value, tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part, prose)
    elif prose and isinstance(value, str) and value:
        yield value


def texts_in(record: Stored) -> Iterator[str]:
    return _texts(record, False)


def _changed_texts(record: Stored | None, other: Stored | None) -> Iterator[str]:
    """The texts of `record`, less those of the fields that `other` has alike."""
    if record is None or type(record) is not type(other):
        yield from _texts(record or (), False)
        return
    for name in record.__struct_fields__:
        if (own := getattr(record, name)) != (others := getattr(other, name)):
            if isinstance(own, Stored) and isinstance(others, Stored):
                yield from _changed_texts(own, others)
            else:
                yield from _texts(own, name in prose_fields(type(record)))


def erases_text(before: Stored | None, after: Stored | None) -> bool:
    """Whether a text of `before` is gone from `after`. One that has moved, or had words put in, is not."""
    old, new = Counter(_changed_texts(before, after)), Counter(_changed_texts(after, before))
    written = new - old
    return any(all(sum(shared_ends(text, other)) < len(text) for other in written) for text in old - new)
