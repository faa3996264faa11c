"""Reads the `key=value` pairs of `odds` and `roll`."""

import re
from collections.abc import Sequence

from core.model.errors import Refusal
from core.model.forms.answers import Answer
from core.model.text import excerpt, tr
from core.rules.game import QuickKey


def given_keys(known: Sequence[QuickKey], pairs: Sequence[str]) -> dict[str, Answer]:
    keys = {key.name: key for key in known}
    given: dict[str, Answer] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise Refusal(tr("“{pair}” is not of the form key=value.", pair=excerpt(pair)))
        if name not in keys:
            raise Refusal(
                tr("Unknown key “{name}”. The keys are: {known}.", name=excerpt(name), known=", ".join(keys))
            )
        if name in given:
            raise Refusal(tr("The key “{name}” is given twice.", name=name))
        given[name] = _read_value(keys[name], value)
    return given


def _read_value(key: QuickKey, value: str) -> int | tuple[int, ...]:
    if not key.listed:
        return _read_number(key, value)
    words = [word for word in value.split(",") if word.strip() not in ("", "0")]
    if len(words) > key.listed:
        raise Refusal(tr("{name} takes {most} values at most.", name=key.name, most=key.listed))
    return tuple(_read_number(key, word) for word in words)


def _read_number(key: QuickKey, word: str) -> int:
    if word in key.words:
        return key.words[word]
    if not key.words and re.fullmatch(r"\s*[+-]?[0-9]{1,9}\s*", word) and int(word) in key.allowed:
        return int(word)
    if isinstance(key.allowed, range) and not key.words:
        allowed = tr("a whole number from {least} to {most}", least=key.allowed[0], most=key.allowed[-1])
    else:
        allowed = tr("one of {values}", values=", ".join(map(str, key.words or key.allowed)))
    raise Refusal(
        tr("{name} takes {allowed}, not “{value}”.", name=key.name, allowed=allowed, value=excerpt(word, 20))
    )
