"""Every text of a document, and whether it is secret. Read from the types, never listed."""

from functools import cache
from typing import get_type_hints

from msgspec import Meta, Struct
from msgspec.structs import replace

from core.model.documents import Clock
from core.model.secrecy import Secret
from core.model.values import MAX_TEXT


@cache
def _notes(record_type):
    hints = get_type_hints(record_type, include_extras=True)
    return {name: getattr(hints[name], "__metadata__", ()) for name in record_type.__struct_fields__}


def _is_marked(record, name):
    return any(
        not mark.unless or getattr(record, mark.unless[0]) not in mark.unless[1:]
        for mark in _notes(type(record))[name]
        if isinstance(mark, Secret)
    )


def _texts(value, path, secret):
    if isinstance(value, tuple):
        for index, row in enumerate(value):
            yield from _texts(row, (*path, index), secret)
    elif isinstance(value, Struct):
        for name, notes in _notes(type(value)).items():
            hidden = secret or _is_marked(value, name)
            if isinstance(value, Clock) and name == "steps_text":
                # The mark covers the whole text, of which a public clock shows the steps reached.
                for number, step in enumerate(value.steps or ("",), 1):
                    yield (*path, name), step, value.secret or number > value.filled
            elif any(isinstance(note, Meta) and note.max_length == MAX_TEXT for note in notes):
                yield (*path, name), getattr(value, name), hidden
            else:
                yield from _texts(getattr(value, name), (*path, name), hidden)


def texts(document):
    """The path, the words and the secrecy of each place where a user can write."""
    return _texts(document, (), getattr(document, "npc", False) or not getattr(document, "known", True))


def scrambled(value, secret=False):
    """The same to the players, but with its secret lists reversed and its secret ticks flipped."""
    if isinstance(value, tuple):
        rows = tuple(scrambled(row, secret) for row in value)
        return rows[::-1] if secret else rows
    if isinstance(value, Struct):
        parts = {
            name: scrambled(getattr(value, name), secret or _is_marked(value, name))
            for name in value.__struct_fields__
        }
        return replace(value, **parts)
    return not value if secret and isinstance(value, bool) else value


def marked(record_type):
    return {
        name for name, notes in _notes(record_type).items() if any(isinstance(one, Secret) for one in notes)
    }


def named_by_rolls(state_type):
    notes = _notes(state_type).items()
    return {name for name, marks in notes if any(getattr(mark, "until_rolled", False) for mark in marks)}


def records(value):
    if isinstance(value, Struct):
        yield value
        value = tuple(getattr(value, name) for name in value.__struct_fields__)
    if isinstance(value, tuple):
        for part in value:
            yield from records(part)
