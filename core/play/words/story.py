"""Tells log entries as a story: what was written down, found and decided, and no dice."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby

from msgspec import Struct

from core.model.documents import Clock, shown_name
from core.model.log.entry import CLOCK_MOVED, CLUE_FOUND, COMMON_EVENTS, WRITTEN, AnyEntry
from core.model.markdown import links
from core.model.markdown.blocks import Block, Span, Spans, joined
from core.model.text import DisplayText, join, say, tr, trc
from core.model.titles import titled
from core.play.words.differences import moved_clocks, steps_reached
from core.play.words.log_text import EntrySummary
from core.rules.game import NEW_SCENE, NEW_SESSION

Summarised = tuple[AnyEntry, EntrySummary]
"""An entry says what sort of thing happened. Every word comes from its summary, which may hold no secret."""

# The field in which a game's state keeps how a Challenge or an extended Trouble ended.
_RESULT = "result"


class Sentence(Struct, frozen=True):
    """With the note that follows it, if any. Several pages shown in a row share one."""

    entries: tuple[AnyEntry, ...]
    spans: Spans


def heading(words: DisplayText) -> Block:
    return Block("heading", (Span(str(words)),), level=2)


def listed(title: DisplayText, items: Iterable[Span]) -> list[Block]:
    """Nothing at all for an empty list."""
    blocks = [Block(spans=(item,), lists=1, marker="-") for item in dict.fromkeys(items)]
    return [heading(title), *blocks] if blocks else []


def story(told: Sequence[Summarised], titles: Mapping[str, str]) -> tuple[list[Block], list[Sentence]]:
    """Oldest first, scene by scene, and what it is made of. A scene with no title nor news is left out."""
    blocks: list[Block] = []
    every: list[Sentence] = []
    pages_met: set[str] = set()
    for (session, scene), in_scene in groupby(told, lambda one: (one[1].session, one[1].scene)):
        sentences = list(_sentences(in_scene, pages_met))
        title = titled(titles, session, scene)
        if sentences or title != titled({}, session, scene):
            blocks += [heading(title), *_paragraphs(sentences)]
        every += sentences
    clues = {_page(entry, summary): entry for entry, summary in told if entry.event == CLUE_FOUND}
    every += [Sentence((entry,), (clue,)) for clue, entry in clues.items()]
    return blocks + listed(tr("Clues found"), clues), every


def _paragraphs(sentences: Iterable[Sentence]) -> Iterator[Block]:
    """A written line starts a paragraph, and what came of it follows there."""
    paragraphs: list[list[Spans]] = []
    for sentence in sentences:
        if not paragraphs or sentence.entries[0].event == WRITTEN or len(paragraphs[-1]) >= 4:
            paragraphs.append([sentence.spans])
        else:
            paragraphs[-1].append((Span(" "), *sentence.spans))
    return (Block(spans=joined(chain.from_iterable(parts))) for parts in paragraphs)


def _sentences(told: Iterable[Summarised], pages_met: set[str]) -> Iterator[Sentence]:
    news = []
    for entry, summary in told:
        # A page is often put back on the players' screen.
        if (entry.page not in pages_met or entry.event == CLUE_FOUND) and (
            _spans(entry, summary) or _clock_moves(summary)
        ):
            news.append((entry, summary))
        pages_met.update(filter(None, [entry.page]))
    for discovering, run in groupby(news, lambda one: _is_discovery(*one)):
        if discovering:
            shown = list(run)
            yield Sentence(tuple(entry for entry, _ in shown), _discovery([_page(*one) for one in shown]))
            continue
        for entry, summary in run:
            note = Span(summary.note and f" {_sentence(summary.note)}")
            if spans := _spans(entry, summary):
                yield Sentence((entry,), (*spans, note))
            # Apart from the roll's own sentence, which a kept recap of format 2 is checked against.
            if not entry.event and (moves := _clock_moves(summary)):
                yield Sentence((entry,), (Span(moves),))


def _is_discovery(entry: AnyEntry, summary: EntrySummary) -> bool:
    return bool(entry.page) and entry.event not in (CLUE_FOUND, WRITTEN) and not summary.note


def _filled(pattern: DisplayText, *parts: Spans) -> Spans:
    """Each part takes the place of a null character."""
    first, *others = map(Span, str(pattern).split("\0"))
    return (first, *(span for part, after in zip(parts, others, strict=True) for span in (*part, after)))


def _quoted(page: Span) -> Spans:
    """A title keeps its capital, which may be a name's. Quotes make that read well in mid-sentence."""
    return _filled(trc("title", "“{name}”", name="\0"), (page,))


def _discovery(pages: Sequence[Span]) -> Spans:
    *others, names = map(_quoted, pages)
    if others:
        listing = tuple(span for one in others for span in (Span(", "), *one))[1:]
        names = _filled(tr("{others} and {last}", others="\0", last="\0"), listing, names)
    return _filled(tr("The group discovers {titles}.", titles="\0"), names)


def _spans(entry: AnyEntry, summary: EntrySummary) -> Spans:
    if entry.event == WRITTEN:
        return (Span(_sentence(summary.stake)),)
    if entry.page and entry.event == CLUE_FOUND:
        return _filled(tr("A clue comes to light: {name}.", name="\0"), _quoted(_page(entry, summary)))
    if entry.page:
        return _discovery([_page(entry, summary)])
    words = _event(entry, summary) if entry.event else _roll(summary)
    if _ends_contest(entry) and not entry.event:
        words = str(join((words, *map(_sentence, summary.changes[-1:])), " "))
    return (Span(words),) if words else ()


def _page(entry: AnyEntry, summary: EntrySummary) -> Span:
    return Span(str(shown_name(summary.stake)), address=links.address_of(entry.page) if entry.page else "")


def _roll(summary: EntrySummary) -> str:
    """A roll is decisive when someone said what it was for, or it went as well or as badly as can be."""
    display = summary.display
    if not (summary.stake.strip() or summary.note or display.tone in ("great", "dire")):
        return ""
    what = " ".join(summary.stake.split()).removesuffix(".") or display.subject
    who, outcome = summary.who or tr("Someone"), display.title
    if display.tone in ("open", "plain"):
        return _sentence(tr("{field}: {change}", field=what, change=outcome) if outcome else what)
    return {
        "great": say("{who} takes on “{what}”, and does it brilliantly.", what=what, who=who),
        "good": say("{who} takes on “{what}”, and manages it.", what=what, who=who),
        "mixed": say("{who} tries “{what}”, and it goes only half well.", what=what, who=who),
        "bad": say("{who} tries “{what}”, in vain.", what=what, who=who),
        "dire": say("{who} risks “{what}”, and it ends in disaster.", what=what, who=who),
    }[display.tone]


def _ends_contest(entry: AnyEntry) -> bool:
    return any(
        patch.path[:1] == ("state",) and _RESULT in patch.path and patch.after for patch in entry.effects
    )


def _event(entry: AnyEntry, summary: EntrySummary) -> str:
    """Bookkeeping, such as a card that moves, tells nothing."""
    if entry.event == CLOCK_MOVED:
        # A file for the players gives the move in words only.
        return _clock_moves(summary) or " ".join(map(_sentence, summary.changes))
    in_full = entry.deeds or entry.event in COMMON_EVENTS or _ends_contest(entry)
    details = join((summary.stake, *(summary.changes if in_full else ())), ", ")
    if entry.event in (NEW_SCENE, NEW_SESSION) and not (summary.stake or summary.note):
        return ""
    if details:
        return _sentence(tr("{field}: {change}", field=summary.heading, change=details))
    return _sentence(summary.heading) if summary.note else ""


def _clock_moves(summary: EntrySummary) -> str:
    return " ".join(_clock(*move) for patch in summary.clock_patches for move in moved_clocks(patch))


def _clock(clock: Clock, was: int) -> str:
    name = shown_name(clock.name)
    move = (
        tr("The clock “{name}” is full", name=name)
        if clock.full
        else tr(
            "The clock “{name}” moves to {filled} of {size}", name=name, filled=clock.filled, size=clock.size
        )
    )
    steps = " ".join(map(_sentence, steps_reached(clock, was)))
    return _sentence(tr("{field}: {change}", field=move, change=steps) if steps else move)


def _sentence(words: DisplayText) -> str:
    text = str(words).strip()
    return text if text.endswith(tuple(".!?…»”")) else f"{text}."
