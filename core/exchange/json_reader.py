"""From a file's bytes to plain data, whichever editor saved it last."""

import codecs
import json
import math
import re
from collections import Counter, deque
from itertools import islice

import msgspec
from msgspec import Struct

from core.exchange.text_files import decode_text
from core.model.errors import Refusal
from core.model.text import DisplayText, excerpt, tr
from core.model.values import InvalidValue, Json

MAX_DEPTH = 32
# Small values take many times their size in memory, so the size of a file is not limit enough.
MAX_GROUPS = 10_000_000
MAX_VALUES = 2_000_000
MAX_ENTRIES = 1_000_000
_VALUE = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[{]|[^\s,:\[\]{}"]++', re.DOTALL)
_BLANK = " \t\r\n\ufeff\x00\x1a\u00a0\u200b"
_SURROGATE = re.compile("[\ud800-\udfff]")
# A file that holds one of these was meant for us, so its fault is worth pointing at.
_OUR_WORDS = re.compile('"(cartable|tftloop)"')
_LONGEST_NUMBER = 100
# A text has no fewer of these than it has names and values, and they are quick to count.
_MARKS = ",:[{"
_TWICE = tr("this field is given twice, with different values")


class _Unusable:
    """Stands where a value cannot be taken, until `check` finds it and so knows its path."""

    def __init__(self, cause: DisplayText) -> None:
        self.cause = cause


def not_ours() -> Refusal:
    return Refusal(tr("it is neither a Cartable file nor a Kid exported from Foundry VTT"))


def child(where: str, key: str | int) -> str:
    """The path of a value, as messages write it: `sheet.items[2].name`."""
    if isinstance(key, int):
        return f"{where}[{key}]"
    return f"{where}.{excerpt(key, 40)}" if where else excerpt(key, 40)


class ParsedFile(Struct, frozen=True):
    fields: dict[str, Json]
    # As dicts and lists, a whole log would take ten times its size: its entries are left for `parse_entry`.
    # Empty where the log, if there is one, is among the `fields`.
    log: list[msgspec.Raw] = []


class _WithLog(Struct):
    log: msgspec.Raw


class _SkippedEntry(Struct, gc=False):
    """Takes next to no memory, for counting a log's entries."""


def parse(content: bytes, notes: list[DisplayText]) -> ParsedFile:
    """Refuses what is not a JSON object within the limits. Adds to `notes` what the user should check."""
    if content.count(b"{") + content.count(b"[") > MAX_GROUPS:
        raise Refusal(tr("a file holds {most} million lists and groups at most", most=MAX_GROUPS // 10**6))
    content, log = _without_log(_as_utf8(content, notes))
    text = content.decode()
    _check_size(text)
    data = _loads(text, "", 1)
    if not isinstance(data, dict):
        raise not_ours()
    return ParsedFile(data, log)


def parse_entry(entry: msgspec.Raw, where: str) -> Json:
    """One of `ParsedFile.log`, read and checked like the rest of the file."""
    return _loads(str(entry, "utf-8"), where, 3)


def _as_utf8(content: bytes, notes: list[DisplayText]) -> bytes:
    """The same text in UTF-8, without what editors leave before and after it."""
    if _is_tidy_utf8(content):
        return content
    text = _decoded(content, notes)
    start = text.lstrip(_BLANK)
    if not start:
        raise Refusal(tr("the file is empty"))
    if not start.startswith(("{", "[")) and not _OUR_WORDS.search(text):
        raise not_ours()
    # Lines are kept, so that a fault is reported where an editor shows it.
    return ("\n" * text.count("\n", 0, len(text) - len(start)) + start.rstrip(_BLANK)).encode()


def _is_tidy_utf8(content: bytes) -> bool:
    """Found out piece by piece: as one text, a long file would take up to four times its size."""
    pieces = (content[start : start + 2**20] for start in range(0, len(content), 2**20))
    try:
        deque(codecs.iterdecode(pieces, "utf-8"), maxlen=0)
    except UnicodeError:
        return False
    return content.startswith(b"{") and content.endswith((b"}", b"}\n", b"}\r\n")) and b"\0" not in content


def _decoded(content: bytes, notes: list[DisplayText]) -> str:
    try:
        return decode_text(content, notes)
    except Refusal:
        if b"{" in content[:8]:
            raise
        raise not_ours() from None


def _without_log(content: bytes) -> tuple[bytes, list[msgspec.Raw]]:
    """The file with `[null]` for its log, and the text of each entry. Only strict JSON can be cut so."""
    try:
        log = msgspec.json.decode(content, type=_WithLog).log
        count = len(msgspec.json.decode(log, type=list[_SkippedEntry]))
    except (msgspec.DecodeError, RecursionError):
        return content, []
    if count > MAX_ENTRIES:
        raise Refusal(tr("a log holds {most} entries at most", most=MAX_ENTRIES))
    start = content.find(log)
    before, after = content[:start], content[start + len(log) :]
    # Where the same text stands twice, it is not known which is the log.
    if not count or after.find(log) >= 0:
        return content, []
    entries = msgspec.json.decode(log, type=list[msgspec.Raw])
    for entry in entries:
        if len(entry) > MAX_VALUES:
            _check_size(str(entry, "utf-8"))
    return before + b"[null]" + after, entries


def _check_size(text: str) -> None:
    if (
        len(text) > MAX_VALUES
        and sum(map(text.count, _MARKS)) >= MAX_VALUES
        and next(islice(_VALUE.finditer(text), MAX_VALUES, None), None)
    ):
        raise Refusal(
            tr(
                "a file holds {most} million names and values at most, besides its log",
                most=MAX_VALUES // 10**6,
            )
        )


def _object(pairs: list[tuple[str, Json | _Unusable]]) -> dict[str, Json | _Unusable]:
    found = dict(pairs)
    if len(found) < len(pairs):
        counts = Counter(key for key, _ in pairs)
        found |= {key: _Unusable(_TWICE) for key, value in pairs if counts[key] > 1 and value != found[key]}
    return found


def _real(written: str) -> float | _Unusable:
    number = float(written)
    return number if math.isfinite(number) else _Unusable(tr("this is not a usable number"))


def _whole(digits: str) -> float | _Unusable:
    return int(digits) if len(digits) <= _LONGEST_NUMBER else _real("inf")


# Not strict: a line break typed inside a text is a line break.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_whole, parse_float=_real, parse_constant=_real, strict=False
)


def _loads(text: str, where: str, depth: int) -> Json:
    try:
        data: Json = _DECODER.decode(text)
    except RecursionError:
        raise _too_deep(where) from None
    except json.JSONDecodeError as error:
        raise _malformed(error) from None
    check(data, where, depth)
    return data


def _malformed(error: json.JSONDecodeError) -> Refusal:
    if not re.match(r'\s*\{\s*("|$)', error.doc) and not _OUR_WORDS.search(error.doc):
        return not_ours()
    rest = error.doc[error.pos : error.pos + 10]
    if error.msg.startswith("Unterminated") or (
        error.msg != "Extra data" and re.fullmatch(r"[\w\\.+-]{0,6}", rest)
    ):
        return Refusal(tr("the file is cut short, at line {line}", line=error.doc.count("\n") + 1))
    return Refusal(
        tr(
            "its text is not valid JSON at line {line}, column {column}, near “{near}”",
            line=error.lineno,
            column=error.colno,
            near=excerpt(error.doc[max(0, error.pos - 20) : error.pos + 20]),
        )
    )


def _too_deep(where: str) -> Refusal:
    return InvalidValue(excerpt(where), tr("values are nested {most} deep at most", most=MAX_DEPTH))


def check(value: Json | _Unusable, where: str, depth: int) -> None:
    """Refuses a broken character, an unusable number, a field given twice, or too deep a nesting."""
    if isinstance(value, str):
        if not value.isascii() and _SURROGATE.search(value):
            raise InvalidValue(where, tr("the text holds a broken character"))
    elif isinstance(value, _Unusable):
        raise InvalidValue(where, value.cause)
    elif isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise _too_deep(where)
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            check(key, where, depth)
            if not isinstance(inner, int | None):
                check(inner, child(where, key), depth + 1)


def given_twice(where: str) -> Refusal:
    return InvalidValue(where, _TWICE)
