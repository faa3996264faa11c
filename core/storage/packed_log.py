"""A long log held compressed, and the patches that add it to the library.

As objects, entries take several times the size of their file. Here only one block at a time is unpacked.
"""

import base64
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Protocol

import msgspec
from msgspec import Struct

from core.games import BUILT_IN
from core.model.changes import Patch, patches_of
from core.model.kinds import ENTRY
from core.model.log.entry import AnyEntry
from core.storage.codec import for_game

# A log of no more entries is never packed.
LONG = 2000
BLOCK = 500
_PACKED = "packed"


class Log(Protocol):
    """Entries of one campaign, in order. It can be gone through many times."""

    def __iter__(self) -> Iterator[AnyEntry]: ...

    def __len__(self) -> int: ...


class _Block(Struct, frozen=True):
    campaign: str
    game: str
    count: int
    # The entries, one to a line of JSON, compressed. In base64, because a patch holds plain JSON.
    text: str


def _block(entries: Sequence[AnyEntry]) -> _Block:
    lines = zlib.compress(msgspec.json.Encoder().encode_lines(entries), 1)
    return _Block(entries[0].campaign or "", entries[0].game, len(entries), base64.b64encode(lines).decode())


def _unpacked(game_id: str, text: str) -> list[AnyEntry]:
    decoder = msgspec.json.Decoder(for_game(BUILT_IN, ENTRY.stored_as, game_id))
    return decoder.decode_lines(zlib.decompress(base64.b64decode(text)))


class _PackedLog(Struct, frozen=True):
    blocks: tuple[_Block, ...]

    def __iter__(self) -> Iterator[AnyEntry]:
        return chain.from_iterable(_unpacked(block.game, block.text) for block in self.blocks)

    def __len__(self) -> int:
        return sum(block.count for block in self.blocks)


def held(entries: Iterable[AnyEntry]) -> Log:
    """A tuple, unless it is long. The entries are of one campaign."""
    rest = iter(entries)
    first = tuple(islice(rest, LONG + 1))
    if len(first) <= LONG:
        return first
    rest = chain(first, rest)
    return _PackedLog(tuple(map(_block, iter(lambda: list(islice(rest, BLOCK)), []))))


def counted(log: Log, progress: Callable[[int, int], object]) -> Iterator[AnyEntry]:
    total = len(log)
    for index, entry in enumerate(log):
        progress(index, total)
        yield entry


def adding(log: Log) -> tuple[Patch, ...]:
    """The patches that create its entries: one for each or, if it is packed, one for each block."""
    if isinstance(log, _PackedLog):
        return tuple(
            Patch(ENTRY.name, one.campaign, (_PACKED, one.game), None, one.text) for one in log.blocks
        )
    return patches_of((None, entry) for entry in log)


def is_packed(patch: Patch) -> bool:
    """Such a patch adds a block of entries, or removes it. Its id is their campaign's."""
    return patch.kind == ENTRY.name and patch.path[:1] == (_PACKED,)


def entries_in(patch: Patch) -> list[tuple[AnyEntry | None, AnyEntry | None]]:
    """Each entry of a packed patch, before and after."""
    entries = _unpacked(str(patch.path[1]), str(patch.after or patch.before))
    return [(None, entry) if patch.after else (entry, None) for entry in entries]


def set_apart(patches: Sequence[Patch]) -> tuple[list[Patch], tuple[Patch, ...]]:
    """The ordinary patches, then the packed ones. A block is unpacked if a patch names an entry of it."""
    named = {patch.id for patch in patches if patch.kind == ENTRY.name and not is_packed(patch)}
    ordinary, packed = [], []
    for patch in patches:
        if not is_packed(patch):
            ordinary.append(patch)
        elif named and any(one and one.id in named for pair in entries_in(patch) for one in pair):
            ordinary += patches_of(entries_in(patch))
        else:
            packed.append(patch)
    return ordinary, tuple(packed)
