"""Takes whole sentences out of a text, and leaves the rest as it was written."""

import re
from collections.abc import Container, Iterable, Sequence

from msgspec.structs import replace

from core.model.markdown.blocks import Block, Spans, joined, text_of
from core.model.markdown.reader import read
from core.model.markdown.writer import sources_of, write

ENDINGS = ".!?…»”"


def _part(spans: Spans, start: int, end: int | None = None) -> Spans:
    parts, at = [], 0
    for span in spans:
        stop = None if end is None else max(0, end - at)
        parts.append(replace(span, text=span.text[max(0, start - at) : stop]))
        at += len(span.text)
    return joined(parts)


def _pattern(sentences: Iterable[str]) -> re.Pattern[str]:
    """Words that do not end as a sentence does, as a list's item, must fill their block."""

    def spelled(words: str) -> str:
        escaped = r"\s+".join(map(re.escape, words.split()))
        return rf"{escaped}(?:\s+|$)" if words.endswith(tuple(ENDINGS)) else rf"^{escaped}$"

    # The longest first, since one may hold another.
    either = "|".join(map(spelled, sorted(sentences, key=len, reverse=True)))
    return re.compile(rf"(?:^|(?<=[{ENDINGS}]\s))(?:{either})")


def taken_out(
    markdown: str, sentences: Sequence[str], staying: Container[int] = ()
) -> tuple[str, str, list[int]]:
    """What is left, what was taken, and the indexes of the sentences that were taken, with all their copies.

    Those whose index is in `staying` are left. Sentences with the same words are told apart by their order.
    What is taken comes under its heading, which goes with it if nothing else stands there.
    """
    indexes: dict[str, list[int]] = {}
    for index, sentence in enumerate(sentences):
        indexes.setdefault(" ".join(sentence.split()), []).append(index)
    unmet = {words: iter(alike) for words, alike in indexes.items()}
    pattern, found_ones = _pattern(indexes), set()

    def leaves(found: re.Match[str]) -> bool:
        if not (words := " ".join(found[0].split())):
            return False
        index = next(unmet[words], None)
        leaving = {one for one in (indexes[words] if index is None else [index]) if one not in staying}
        found_ones.update(leaving)
        return bool(leaving)

    sections: list[list[Block]] = [[]]
    for block in read(markdown):
        sections += [[]] if block.level else []
        sections[-1].append(block)
    left: list[Block] = []
    taken: list[Block] = []
    for section in sections:
        heading = [block for block in section[:1] if block.level]
        kept, cut = [], []
        for block in section[len(heading) :]:
            rest = block.spans
            places = [found.span() for found in pattern.finditer(text_of(rest)) if leaves(found)]
            cut += [replace(block, spans=_part(rest, *place)) for place in places]
            for start, end in reversed(places):
                rest = joined((*_part(rest, 0, start), *_part(rest, end)))
            kept += [replace(block, spans=rest)] if rest or not block.spans else []
        left += [*heading, *kept] if kept or not cut else []
        taken += [*heading, *cut] if cut else []
    return write(left, sources_of(markdown)), write(taken), sorted(found_ones)
