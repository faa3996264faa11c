"""From a file's bytes to plain data, whichever editor saved it last."""

import codecs
import json
import math
import re
from collections import Counter
from collections.abc import Iterator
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
_CHUNK = 1 << 20


class GivenTwice:
    """Stands for the value of a field that is given twice, in two ways."""


def not_ours() -> Refusal:
    return Refusal(tr("it is neither a Cartable file nor a Kid exported from Foundry VTT"))


def child(where: str, key: str | int) -> str:
    """The path of a value, as messages write it: `sheet.items[2].name`."""
    if isinstance(key, int):
        return f"{where}[{key}]"
    return f"{where}.{excerpt(key, 40)}" if where else excerpt(key, 40)


class ParsedFile(Struct, frozen=True):
    fields: dict[str, Json]
    # A long log would take ten times its size as dicts and lists, so its entries are left as text.
    # Empty where the log, if there is one, is among the `fields`.
    log: list[msgspec.Raw] = []


class _LogText(Struct):
    log: msgspec.Raw


class _SkippedEntry(Struct, gc=False):
    """Takes next to no memory, for counting a log's entries."""


def parse(content: bytes, notes: list[DisplayText]) -> ParsedFile:
    if content.count(b"{") + content.count(b"[") > MAX_GROUPS:
        raise Refusal(tr("a file holds {most} million lists and groups at most", most=MAX_GROUPS // 10**6))
    # As text, a long file would take twice its size again, and each copy of that text as much.
    if _is_utf8(content) and (parsed := _with_raw_log(content.removeprefix(codecs.BOM_UTF8))):
        return parsed
    text = _decoded(content, notes)
    start = text.lstrip(_BLANK)
    if not start:
        raise Refusal(tr("the file is empty"))
    if not start.startswith(("{", "[")) and not _OUR_WORDS.search(text):
        raise not_ours()
    # Lines are kept, so that a fault is reported where an editor shows it.
    text = "\n" * text.count("\n", 0, len(text) - len(start)) + start.rstrip(_BLANK)
    if parsed := _with_raw_log(text.encode(errors="surrogatepass")):
        return parsed
    data = parse_part(text, "")
    if not isinstance(data, dict):
        raise not_ours()
    return ParsedFile(data)


def _chunks(content: bytes | msgspec.Raw) -> Iterator[bytes]:
    view = memoryview(content)
    return (bytes(view[start : start + _CHUNK]) for start in range(0, len(view), _CHUNK))


def _is_utf8(content: bytes) -> bool:
    try:
        for _ in codecs.iterdecode(_chunks(content), "utf-8"):
            pass
    except UnicodeError:
        return False
    return True


def _count(content: bytes | msgspec.Raw, signs: str) -> int:
    return sum(chunk.count(sign) for chunk in _chunks(content) for sign in signs.encode())


def _decoded(content: bytes, notes: list[DisplayText]) -> str:
    try:
        return decode_text(content, notes)
    except Refusal:
        if b"{" in content[:8]:
            raise
        raise not_ours() from None


def _with_raw_log(text: bytes) -> ParsedFile | None:
    """None for a file that has no log, or that needs the slower reader's tolerance or its messages."""
    try:
        log_text = msgspec.json.decode(text, type=_LogText).log
        if (marks := _count(text, _MARKS)) > MAX_VALUES:
            if len(msgspec.json.decode(log_text, type=list[_SkippedEntry])) > MAX_ENTRIES:
                raise Refusal(tr("a log holds {most} entries at most", most=MAX_ENTRIES))
            if marks - _count(log_text, _MARKS) > MAX_VALUES:
                _check_size(text.replace(bytes(log_text), b"", 1).decode())
        fields = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
        log = msgspec.json.decode(fields["log"], type=list[msgspec.Raw])
    except (msgspec.DecodeError, KeyError, RecursionError, UnicodeError):
        return None
    # msgspec keeps the last of two fields of one name: the quotes of the other are then missing.
    if not log or text.count(b'"') != sum(_count(value, '"') + 2 for value in fields.values()):
        return None
    for entry in log:
        if len(entry) > MAX_VALUES:
            _check_size(bytes(entry).decode())
    others = {
        name: parse_part(bytes(value).decode(), name, 2) for name, value in fields.items() if name != "log"
    }
    # Not an empty list, so that a "Log" beside it is seen to differ.
    return ParsedFile(others | {"log": [None]}, log)


def _check_size(text: str) -> None:
    if sum(map(text.count, _MARKS)) >= MAX_VALUES and next(
        islice(_VALUE.finditer(text), MAX_VALUES, None), None
    ):
        raise Refusal(
            tr(
                "a file holds {most} million names and values at most, besides its log",
                most=MAX_VALUES // 10**6,
            )
        )


def parse_part(text: str, where: str, depth: int = 1) -> Json:
    _check_size(text)
    try:
        # Not strict: a line break typed inside a text is a line break.
        data: Json = json.loads(text, object_pairs_hook=_object, parse_int=_whole, strict=False)
    except RecursionError:
        raise _too_deep(where) from None
    except json.JSONDecodeError as error:
        raise _malformed(error) from None
    _check(data, where, depth)
    return data


def _object(pairs: list[tuple[str, Json | GivenTwice]]) -> dict[str, Json | GivenTwice]:
    found = dict(pairs)
    if len(found) < len(pairs):
        counts = Counter(key for key, _ in pairs)
        found |= {key: GivenTwice() for key, value in pairs if counts[key] > 1 and value != found[key]}
    return found


def _whole(digits: str) -> int | float:
    return int(digits) if len(digits) <= _LONGEST_NUMBER else math.inf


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


def _check(value: Json | GivenTwice, where: str, depth: int) -> None:
    if isinstance(value, str):
        if not value.isascii() and _SURROGATE.search(value):
            raise InvalidValue(where, tr("the text holds a broken character"))
    elif isinstance(value, float):
        if not math.isfinite(value):
            raise InvalidValue(where, tr("this is not a usable number"))
    elif isinstance(value, GivenTwice):
        raise given_twice(where)
    elif isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise _too_deep(where)
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _check(key, where, depth)
            if not isinstance(inner, int | None):
                _check(inner, child(where, key), depth + 1)


def given_twice(where: str) -> Refusal:
    return InvalidValue(where, tr("this field is given twice, with different values"))
