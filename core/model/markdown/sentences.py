"""Takes whole sentences out of a text, and leaves the rest as it was written."""

import re
from collections.abc import Sequence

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


def _pattern(sentence: str) -> re.Pattern[str]:
    """Words that do not end as a sentence does, as a list's item, must fill their block."""
    words = r"\s+".join(map(re.escape, sentence.split()))
    if sentence.rstrip().endswith(tuple(ENDINGS)):
        return re.compile(rf"(?:^|(?<=[{ENDINGS}]\s)){words}(?:\s+|$)")
    return re.compile(rf"^{words}$")


def taken_out(markdown: str, sentences: Sequence[str]) -> tuple[str, str, list[int]]:
    """What is left, what was taken, and the indexes of the sentences that were found, once each.

    What is taken comes under its heading, which goes with it if nothing else stands there.
    """
    waiting = dict(enumerate(map(_pattern, sentences)))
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
            for index, pattern in list(waiting.items()):
                if found := pattern.search(text_of(rest)):
                    cut.append(replace(block, spans=_part(rest, *found.span())))
                    rest = joined((*_part(rest, 0, found.start()), *_part(rest, found.end())))
                    del waiting[index]
            kept += [replace(block, spans=rest)] if rest or not block.spans else []
        left += [*heading, *kept] if kept or not cut else []
        taken += [*heading, *cut] if cut else []
    found_ones = [index for index in range(len(sentences)) if index not in waiting]
    return write(left, sources_of(markdown)), write(taken), found_ones
