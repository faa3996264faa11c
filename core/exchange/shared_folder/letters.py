"""What one library has to say to another, left in the shared folder as a sealed letter and its pieces.

A letter says everything, so it does not matter which earlier ones were late, repeated or lost. Each writer
has a secret, and a directory that it alone touches. The GM's secret is the campaign's; a player's is the key
that they share with the GM.
"""

import os
import zlib
from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from core.exchange.shared_folder.pieces import PieceReader, PieceWriter, derived, read_small, write_whole
from core.model.documents import LAST_MOMENT, Moment

# All letters have this size, whatever they say.
_LETTER_BYTES = 1024
_NOT_WHOLE = (OSError, ValueError, CryptoError, zlib.error, msgspec.DecodeError, RecursionError)


class Parcel(Struct, frozen=True):
    # A few lists of lines, by name. No line holds a line break.
    sections: Mapping[str, Sequence[bytes]]
    # By id. None stands for one that was not loaded, since it is seldom needed.
    pictures: Mapping[str, bytes | None] = {}


class Outgoing(Struct, frozen=True):
    key: bytes
    parcel: Parcel
    # The number of the last letter to that reader.
    last: float = 0


class Letter(Struct, frozen=True):
    # It only rises.
    number: float
    parcel: Parcel


class _Envelope(Struct, frozen=True):
    """A letter's own file: the references of the sections that are not empty, and of the list of pictures."""

    number: Moment
    sections: dict[str, str]
    pictures: str


def new_secret() -> bytes:
    return os.urandom(SecretBox.KEY_SIZE)


def directory_of(secret: bytes) -> str:
    """The name of that writer's directory in the folder."""
    return derived(secret, "directory")[:8].hex()


def send(
    folder: Path,
    secret: bytes,
    outgoing: Sequence[Outgoing],
    now: float,
    load: Callable[[str], bytes | None] = lambda _: None,
) -> dict[bytes, float]:
    """Makes the writer's directory say this, and nothing else. Returns each letter's number, by key.

    It writes only what is new, missing, altered or old. `load` gives a picture that the folder lacks, or None
    to leave it out. Raises OSError.
    """
    directory = folder / directory_of(secret)
    writer, numbers = PieceWriter(directory, secret), {}
    common = {id(lines): lines for one in outgoing for lines in one.parcel.sections.values() if lines}
    references = {identity: writer.lines(lines) for identity, lines in common.items()}

    @cache
    def picture(name: str, image: bytes | None) -> str:
        image = image or load(name)
        return writer.piece(image) if image else ""

    for one in outgoing:
        sections = {name: references[id(lines)] for name, lines in one.parcel.sections.items() if lines}
        found, listed, there = _envelope(directory, one.key), [], {}
        # A reader could forge their own letter, so what it says serves for them alone.
        with suppress(*_NOT_WHOLE):
            there = _pictures(PieceReader(directory), found) if found else {}
        for name, image in one.parcel.pictures.items():
            if reference := there[name] if writer.keeps(there.get(name, "")) else picture(name, image):
                listed.append(f"{name} {reference}".encode())
        pictures = writer.lines(sorted(listed)) if listed else ""
        if not found or found.number < one.last or (found.sections, found.pictures) != (sections, pictures):
            # A library that was restored from a backup has forgotten its later letters.
            number = max(max(one.last, found.number if found else 0) + 1, now)
            found = _Envelope(min(number, LAST_MOMENT), sections, pictures)
            sealed = _box(directory, one.key).encrypt(msgspec.json.encode(found).ljust(_LETTER_BYTES))
            write_whole(_letter_path(directory, one.key), sealed)
        numbers[one.key] = found.number
    writer.remove_others(_letter_path(directory, one.key).name for one in outgoing)
    return numbers


def intact(folder: Path, secret: bytes, key: bytes, last: float, checked: set[str] | None = None) -> bool:
    """Whether the letter of that number is still there, with all its pieces. If not, send it again.

    `checked` gathers the references found right, which the next reader's letter may have too.
    """
    checked = set() if checked is None else checked
    directory = folder / directory_of(secret)
    found, reader = _envelope(directory, key), PieceReader(directory)
    with suppress(*_NOT_WHOLE):
        if found and found.number == last:
            sections = {*found.sections.values()} - checked
            leaves = {one for section in sections for one in reader.leaves(section)}
            for reference in leaves.union(_pictures(reader, found).values()) - checked:
                reader.check(reference)
                checked.add(reference)
            checked |= sections
            return True
    return False


def receive(
    folder: Path, directory: str, key: bytes, after: float = 0, held: Container[str] = ()
) -> Letter | None:
    """That writer's letter to this reader, if its number is above `after`, and it is whole and right.

    The pictures that the reader has `held` already are not opened.
    """
    found, reader = _envelope(folder / directory, key), PieceReader(folder / directory)
    with suppress(*_NOT_WHOLE):
        if found and found.number > after:
            sections = {name: reader.lines(reference) for name, reference in found.sections.items()}
            pictures: dict[str, bytes | None] = {}
            for name, reference in _pictures(reader, found).items():
                pictures[name] = None if name in held else reader.piece(reference)
            return Letter(found.number, Parcel(sections, pictures))
    return None


def withdraw(folder: Path, secret: bytes, key: bytes) -> None:
    """Leaves a lasting mark for that reader, which a restored library will find, and deletes their letter."""
    directory = folder / directory_of(secret)
    if not withdrawn(folder, directory.name, key):
        write_whole(_mark_path(directory, key), os.urandom(_LETTER_BYTES))
    _letter_path(directory, key).unlink(missing_ok=True)


def withdrawn(folder: Path, directory: str, key: bytes) -> bool:
    with suppress(OSError):
        return _mark_path(folder / directory, key).exists()
    return False


def _box(directory: Path, key: bytes) -> SecretBox:
    """One for each direction, so that a letter which is moved to the other directory does not open."""
    return SecretBox(derived(key, "seal", directory.name.encode()))


def _letter_path(directory: Path, key: bytes) -> Path:
    return directory / derived(key, "letter", directory.name.encode())[:16].hex()


def _mark_path(directory: Path, key: bytes) -> Path:
    """Its name is shorter than a piece's, so it is never tidied away."""
    return directory / derived(key, "withdrawn", directory.name.encode())[:12].hex()


def _envelope(directory: Path, key: bytes) -> _Envelope | None:
    with suppress(*_NOT_WHOLE):
        sealed = read_small(_letter_path(directory, key), 2 * _LETTER_BYTES)
        return msgspec.json.decode(_box(directory, key).decrypt(sealed), type=_Envelope)
    return None


def _pictures(reader: PieceReader, envelope: _Envelope) -> dict[str, str]:
    """Their references, by id."""
    lines = reader.lines(envelope.pictures) if envelope.pictures else ()
    return dict(line.decode().split(" ") for line in lines)
