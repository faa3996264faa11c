"""Lines of bytes, kept in a directory as sealed files that never change, each named by its own hash.

A piece's key comes from its content and its writer's secret. The same content is thus written once for all
its readers, and only those who are given its reference can open it.
"""

import hashlib
import os
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from nacl.secret import SecretBox

from core.exchange.cartable.format import MAX_BYTES
from core.storage import drafts

# The usual size of a piece before it is compressed, and of a piece that lists others.
_PIECE, _LIST = 24_000, 3_000
# Sizes are rounded up to this, so that they tell little.
_BLOCK = 256
# Each key seals one content only.
_NONCE = bytes(SecretBox.NONCE_SIZE)
# A reference is how many lists lie between it and the lines, then a piece's name and its key.
_REFERENCE = re.compile(r"([0-9])([0-9a-f]{32})([0-9a-f]{64})")
# The name of a piece, a letter or a draft.
_OURS = re.compile(r"[0-9a-f]{32}|\.[0-9a-f]{16}\.tmp")
_references: dict[tuple[Path, bytes], dict[bytes, str]] = {}


def derived(secret: bytes, purpose: str, content: bytes = b"") -> bytes:
    """32 bytes that only those who know the secret can work out."""
    return hashlib.blake2b(content, key=secret, person=purpose.encode(), digest_size=32).digest()


def read_small(path: Path, most: int) -> bytes:
    """Raises OSError or ValueError for anything but an ordinary file of `most` bytes at most."""
    if not path.is_file() or path.stat().st_size > most:
        raise ValueError("not a file of ours")
    with path.open("rb") as file:
        return file.read(path.stat().st_size)


def write_whole(path: Path, content: bytes) -> None:
    """By a rename. It makes the writer's directory if need be, but never the folder. Raises OSError."""
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    with draft.open("xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    drafts.move(draft, path)


def _name_of(sealed: bytes) -> str:
    return hashlib.sha256(sealed).hexdigest()[:32]


def _is_right(path: Path) -> bool:
    """Whether that piece is there, whole. It is read again only once its file has changed."""
    try:
        status = path.stat()
        return _was_right(str(path), status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    except (OSError, ValueError):
        return False


@lru_cache(maxsize=50_000)
def _was_right(path: str, *_status: int) -> bool:
    """Raises if not, so that only good news is kept."""
    _sealed(Path(path))
    return True


def _sealed(path: Path) -> bytes:
    sealed = read_small(path, MAX_BYTES)
    if _name_of(sealed) != path.name:
        raise ValueError("not the piece that was named")
    return sealed


def _cut(lines: Iterable[bytes], usual: int, seed: int) -> Iterator[bytes]:
    """Each line decides whether it ends a piece, so an edit or an insertion leaves the others as they are."""
    group: list[bytes] = []
    size = 0
    for line in lines:
        group.append(line)
        size += len(line)
        if size > 3 * usual or (size > usual // 8 and zlib.crc32(line, seed) % usual < len(line)):
            yield b"\n".join(group)
            group, size = [], 0
    if group:
        yield b"\n".join(group)


class PieceWriter:
    """Writes the pieces that the directory lacks. Its methods raise OSError."""

    def __init__(self, directory: Path, secret: bytes) -> None:
        self._directory, self._secret = directory, secret
        self._names: set[str] = set()
        # By the hash of their content: the references that this writer gave last time, and this time.
        self._before = _references.pop((directory, secret), {})
        self._now = _references[directory, secret] = dict[bytes, str]()

    def lines(self, lines: Sequence[bytes], depth: int = 0) -> str:
        """One reference to them all. There is one line at least, and none holds a line break."""
        seed = int.from_bytes(derived(self._secret, "cut")[:4])
        pieces = [self.piece(content, depth) for content in _cut(lines, _LIST if depth else _PIECE, seed)]
        return pieces[0] if len(pieces) == 1 else self.lines([one.encode() for one in pieces], depth + 1)

    def piece(self, content: bytes, depth: int = 0) -> str:
        """The reference of that content, in a single piece."""
        digest = hashlib.blake2b(content, digest_size=32).digest()
        known = self._now.get(digest) or self._before.get(digest)
        if not (known and self.keeps(f"0{known}")):
            known = self._seal(content)
        self._now[digest] = known
        return f"{depth}{known}"

    def keeps(self, reference: str) -> bool:
        """Whether that piece is there and right. If so, it stays."""
        parts = _REFERENCE.fullmatch(reference)
        if parts and (parts[2] in self._names or _is_right(self._directory / parts[2])):
            self._names.add(parts[2])
            return True
        return False

    def _seal(self, content: bytes) -> str:
        packed = zlib.compress(content)
        packed += bytes(-len(packed) % _BLOCK)
        key = derived(self._secret, "piece", packed)
        sealed = SecretBox(key).encrypt(packed, _NONCE).ciphertext
        name = _name_of(sealed)
        if not _is_right(self._directory / name):
            write_whole(self._directory / name, sealed)
        self._names.add(name)
        return name + key.hex()

    def remove_others(self, letters: Iterable[str]) -> None:
        """Deletes drafts, and whatever bears a name like ours but is not these letters or their pieces."""
        kept = self._names.union(letters)
        with suppress(FileNotFoundError):
            for path in self._directory.iterdir():
                if path.name not in kept and _OURS.fullmatch(path.name):
                    # One that a sync client holds goes the next time.
                    with suppress(OSError):
                        path.unlink()


class PieceReader:
    """Opens the pieces of one letter. Its methods raise OSError, ValueError, CryptoError or zlib.error."""

    def __init__(self, directory: Path) -> None:
        self._directory, self._room = directory, MAX_BYTES

    def lines(self, reference: str) -> list[bytes]:
        return [line for one in self.leaves(reference) for line in self.piece(one).split(b"\n")]

    def leaves(self, reference: str) -> Iterator[str]:
        """The references of the pieces that hold the lines."""
        if reference.startswith("0"):
            yield reference
            return
        for one in self.piece(reference).decode().split("\n"):
            if not one[:1] < reference[0]:
                raise ValueError("a list that does not lead to lines")
            yield from self.leaves(one)

    def piece(self, reference: str) -> bytes:
        path, key = self._found(reference)
        sealed, unpacker = _sealed(path), zlib.decompressobj()
        content = unpacker.decompress(SecretBox(key).decrypt(sealed, _NONCE), self._room)
        self._room -= max(len(content), len(sealed))
        if not unpacker.eof:
            raise ValueError("too much to read")
        return content

    def check(self, reference: str) -> None:
        """That the piece is there and right, without opening it."""
        if not _is_right(self._found(reference)[0]):
            raise ValueError("a piece is missing or altered")

    def _found(self, reference: str) -> tuple[Path, bytes]:
        # Tiny pieces count too, or a short list of lists could name them without end.
        self._room -= _LIST
        parts = _REFERENCE.fullmatch(reference)
        if parts is None or self._room <= 0:
            raise ValueError("not a reference, or too much to read")
        return self._directory / parts[2], bytes.fromhex(parts[3])
