"""Whole numbers up to a hundred, in digits or spelled in French or English."""

import re
from collections.abc import Iterator

_FRENCH = "zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
_ENGLISH = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_FRENCH_TENS = "vingt trente quarante cinquante soixante septante huitante nonante"
_ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"


def _spellings() -> Iterator[tuple[str, int]]:
    """With spaces for hyphens, and without the "et" of "vingt et un"."""
    french, english = [*_FRENCH.split(), "dix sept", "dix huit", "dix neuf"], _ENGLISH.split()
    for small, tens in ((french, _FRENCH_TENS), (english, _ENGLISH_TENS)):
        yield from ((word, number) for number, word in enumerate(small))
        for place, ten in enumerate(tens.split(), 2):
            yield ten, place * 10
            yield from ((f"{ten} {small[unit]}", place * 10 + unit) for unit in range(1, 10))
    for ten, number in (("soixante", 60), ("quatre vingt", 80)):
        yield from ((f"{ten} {french[rest]}", number + rest) for rest in range(1, 20))
    yield from {"une": 1, "quatre vingt": 80, "quatre vingts": 80}.items()
    yield from {"cent": 100, "hundred": 100, "one hundred": 100}.items()


_VALUES = dict(_spellings())
_WORDS = {word for spelling in _VALUES for word in spelling.split()} | {"cents", "mille", "thousand"}
NUMBER_WORD = rf"\b(?:{'|'.join(sorted(_WORDS))})\b"
"""A pattern for one word of a spelled number."""
SPELLED = rf"{NUMBER_WORD}(?:[\s-](?:et[\s-])?{NUMBER_WORD})*"
"""A pattern that takes every such word in a row, so that "vingt-deux" is never cut in two."""


def value_of(written: str) -> int | None:
    """Of digits, or of what `SPELLED` matches. None for words that make no number up to a hundred."""
    if written.isdigit():
        return int(written)
    return _VALUES.get(" ".join(word for word in re.split(r"[\s-]", written.casefold()) if word != "et"))
