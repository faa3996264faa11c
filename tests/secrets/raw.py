"""What can be read in a file's bytes by someone who unpacks all that they can."""

import base64
import hashlib
import re
import zlib
from contextlib import suppress
from functools import cache

_BASE64 = re.compile(rb"[A-Za-z0-9+/]{24,}")
_ZLIB_HEADER = re.compile(rb"\x78[\x01\x5e\x9c\xda]")
_HASHES = (
    hashlib.sha256,
    hashlib.sha1,
    hashlib.md5,
    *(
        lambda data, size=size: hashlib.blake2b(data, digest_size=size)
        for size in (4, 5, 6, 8, 10, 12, 16, 64)
    ),
)


def _layers(content, depth):
    yield content
    if not depth:
        return
    for run in _BASE64.findall(content):
        yield from _layers(base64.b64decode(run + b"A" * (-len(run) % 4)), depth - 1)
    for header in _ZLIB_HEADER.finditer(content):
        with suppress(zlib.error):
            yield from _layers(zlib.decompressobj().decompress(content[header.start() :]), depth - 1)


def unpacked(content):
    """The bytes as text, then each base64 run and zlib stream within them. UTF-16 loses its zeros."""
    return b"\n".join(_layers(content, 3)).replace(b"\0", b"").decode("latin-1")


def _digests(guess):
    for spelled in (guess.encode(), f'"{guess}"'.encode()):
        yield f"{zlib.crc32(spelled):08x}"
        for digest in (make(spelled).digest() for make in _HASHES):
            yield digest.hex()[:8]
            yield base64.b64encode(digest).decode()[:6]


@cache
def _digest_set(guess):
    return frozenset(_digests(guess))


def confirmed(text, guesses):
    """The guesses whose digest starts a word of the text."""
    words = re.findall(r"[A-Za-z0-9+/]{6,}", text)
    starts = {word[:length] for word in words for length in (6, 8)}
    return {guess for guess in guesses if not starts.isdisjoint(_digest_set(guess))}
