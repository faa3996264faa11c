"""From a file's bytes to plain data, whichever editor saved it last."""

import codecs
import json
import math
import re
from collections import Counter
from typing import Any

import msgspec

from core.errors import Refusal
from core.text import Words, excerpt, tr
from core.values import InvalidValue

MAX_DEPTH = 32
# UTF-32 comes first, because one of its marks starts like one of UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_BLANK = " \t\r\n\ufeff\x00\x1a\u00a0\u200b"
_SURROGATE = re.compile("[\ud800-\udfff]")
# A file that holds one of these was meant for us, so its fault is worth pointing at.
_OUR_WORDS = re.compile('"(cartable|tftloop)"')
_LONGEST_NUMBER = 100


class Twice:
    """Stands for the value of a field that is given twice, in two ways."""


def not_ours() -> Refusal:
    return Refusal(tr("it is neither a Cartable file nor a Kid exported from Foundry VTT"))


def child(where: str, key: str | int) -> str:
    """The path of a value, as messages write it: `sheet.items[2].name`."""
    if isinstance(key, int):
        return f"{where}[{key}]"
    return f"{where}.{excerpt(key, 40)}" if where else excerpt(key, 40)


def parse(content: bytes, notes: list[Words]) -> dict[str, Any]:
    """The entries of a top-level "log" may be left as `msgspec.Raw`, for `parse_part` or a faster reader."""
    text = _decoded(content, notes)
    start = text.lstrip(_BLANK)
    if not start:
        raise Refusal(tr("the file is empty"))
    if not start.startswith(("{", "[")) and not _OUR_WORDS.search(text):
        raise not_ours()
    # Lines are kept, so that a fault is reported where an editor shows it.
    text = "\n" * text.count("\n", 0, len(text) - len(start)) + start.rstrip(_BLANK)
    text, log = _without_log(text)
    data = parse_part(text, "")
    if not isinstance(data, dict):
        raise not_ours()
    return data | {"log": log} if log else data


def _decoded(content: bytes, notes: list[Words]) -> str:
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), "")
    if not encoding and content[:2].count(0) == 1:
        encoding = "utf-16-le" if content[0] else "utf-16-be"
    try:
        # A last character that is cut in two is left out: the file is then reported as cut short.
        return codecs.getincrementaldecoder(encoding or "utf-8")().decode(content)
    except UnicodeError:
        if not encoding and not content.lstrip().startswith(b"{"):
            raise not_ours() from None
    if not encoding and not _mostly_utf8(content):
        try:
            text = content.decode("cp1252")
        except UnicodeError:
            pass
        else:
            notes.append(tr("The file is not in UTF-8. It was read as Windows-1252: check the accents."))
            return text
    raise Refusal(tr("some of its characters are damaged, or in an unknown encoding; save it as UTF-8"))


def _mostly_utf8(content: bytes) -> bool:
    """Reading such a file as Windows-1252 would spoil all its accents for the sake of one stray byte."""
    text = content.decode(errors="replace")
    broken = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", errors="ignore")) - broken > broken


def _without_log(text: str) -> tuple[str, list[msgspec.Raw]]:
    """A long log is most of a file, and would take ten times its size as dicts and lists."""
    try:
        content = text.encode()
        log = msgspec.json.decode(content, type=dict[str, msgspec.Raw])["log"]
        entries = msgspec.json.decode(log, type=list[msgspec.Raw])
    except (msgspec.DecodeError, KeyError, RecursionError, UnicodeError):
        return text, []
    start = content.find(log)
    if not entries or not re.search(rb'"log"\s*:\s*$', content[max(0, start - 100) : start]):
        return text, []
    # Not an empty list, so that another "log" in the file is seen to differ from it.
    return (content[:start] + b'"log"' + content[start + len(log) :]).decode(), entries


def parse_part(text: str, where: str, depth: int = 1) -> Any:
    try:
        # Not strict: a line break typed inside a text is a line break.
        data = json.loads(text, object_pairs_hook=_object, parse_int=_whole, strict=False)
    except RecursionError:
        raise _too_deep(where) from None
    except json.JSONDecodeError as error:
        raise _malformed(error) from None
    _check(data, where, depth)
    return data


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        counts = Counter(key for key, _ in pairs)
        found |= {key: Twice() for key, value in pairs if counts[key] > 1 and value != found[key]}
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


def _check(value: Any, where: str, depth: int) -> None:
    if isinstance(value, str):
        if not value.isascii() and _SURROGATE.search(value):
            raise InvalidValue(where, tr("the text holds a broken character"))
    elif isinstance(value, float):
        if not math.isfinite(value):
            raise InvalidValue(where, tr("this is not a usable number"))
    elif isinstance(value, Twice):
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
