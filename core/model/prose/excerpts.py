"""Two versions of a long text, cut down to where they differ."""

from core.model.prose.texts import shared_ends

_SHORT_LETTERS, _SHORT_LINES = 240, 8
# How many characters are kept on each side of the difference.
_CONTEXT = 60


def around_difference(
    one: str, other: str, most_letters: int = _SHORT_LETTERS, most_lines: int = _SHORT_LINES
) -> tuple[str, str]:
    """Short texts stay whole. Long ones start at a word, on the line where they first differ."""
    if all(len(text) <= _SHORT_LETTERS and text.count("\n") < _SHORT_LINES for text in (one, other)):
        return one, other
    shared_start, shared_end = shared_ends(one, other)
    start, end = max(0, shared_start - _CONTEXT), max(0, shared_end - _CONTEXT)
    if start:
        start = one.find(" ", start, shared_start) + 1 or start
    start = max(start, one.rfind("\n", 0, max(0, shared_start - 1)) + 1)

    def cut(text: str) -> str:
        kept = "\n".join(text[start : len(text) - end][:most_letters].split("\n")[:most_lines])
        return "…" * (start > 0) + kept + "…" * (start + len(kept) < len(text))

    return cut(one), cut(other)
