"""Tells log entries as a story: what was written down, found and decided, and no dice."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from core.model import links
from core.model.documents import shown_name
from core.model.log_entry import CLUE_FOUND, COMMON_EVENTS, WRITTEN, AnyEntry
from core.model.markdown.blocks import Block, Span, joined
from core.model.text import DisplayText, join, say, tr
from core.model.titles import titled
from core.play.log_text import EntrySummary
from core.rules.game import NEW_SCENE, NEW_SESSION

Told = tuple[AnyEntry, EntrySummary]
"""An entry says what sort of thing happened. Every word comes from its summary, which may hold no secret."""

# The field in which a game's state keeps how a Challenge or an extended Trouble ended.
_RESULT = "result"
_ENDINGS = tuple(".!?…»”")


def heading(words: DisplayText) -> Block:
    return Block("heading", (Span(str(words)),), level=2)


def listed(title: DisplayText, items: Iterable[Span]) -> list[Block]:
    """Nothing at all for an empty list."""
    blocks = [Block(spans=(item,), lists=1, marker="-") for item in dict.fromkeys(items)]
    return [heading(title), *blocks] if blocks else []


def story(told: Sequence[Told], titles: Mapping[str, str]) -> list[Block]:
    """Oldest first, scene by scene. A scene with no title and nothing to tell is left out."""
    blocks: list[Block] = []
    pages_met: set[str] = set()
    for (session, scene), in_scene in groupby(told, lambda one: (one[1].session, one[1].scene)):
        paragraphs = list(_paragraphs(in_scene, pages_met))
        title = titled(titles, session, scene)
        if paragraphs or title != titled({}, session, scene):
            blocks += [heading(title), *paragraphs]
    clues = (_page(entry, summary) for entry, summary in told if entry.event == CLUE_FOUND)
    return blocks + listed(tr("Clues found"), clues)


def _paragraphs(told: Iterable[Told], pages_met: set[str]) -> Iterator[Block]:
    """A written line starts a paragraph, and what came of it follows there."""
    spans: list[Span] = []
    sentences = 0
    # The last sentence is a discovery, which one more page can join.
    discovering = False
    for entry, summary in told:
        if entry.page:
            # A page is often put back on the players' screen.
            if entry.page in pages_met and entry.event != CLUE_FOUND:
                continue
            pages_met.add(entry.page)
        if not (said := _spans(entry, summary)):
            continue
        discovery = bool(entry.page) and entry.event not in (CLUE_FOUND, WRITTEN) and not summary.note
        discovering, follows = discovery, discovering and discovery
        if follows:
            # Before the full stop, and the empty note that follows it.
            spans[-2:-2] = [Span(", "), _page(entry, summary)]
            continue
        if spans and (entry.event == WRITTEN or sentences >= 4):
            yield Block(spans=joined(spans))
            spans, sentences = [], 0
        spans += [Span(" " * bool(spans)), *said, Span(summary.note and f" {_sentence(summary.note)}")]
        sentences += 1
    if spans:
        yield Block(spans=joined(spans))


def _spans(entry: AnyEntry, summary: EntrySummary) -> list[Span]:
    if entry.event == WRITTEN:
        return [Span(_sentence(summary.stake))]
    if entry.page:
        pattern = tr("A clue comes to light: {name}.", name="\0")
        if entry.event != CLUE_FOUND:
            pattern = tr("The group discovers {name}.", name="\0")
        before, after = str(pattern).split("\0")
        return [Span(before), _page(entry, summary), Span(after)]
    words = _event(entry, summary) if entry.event else _roll(summary)
    if _ends_contest(entry) and not entry.event:
        words = str(join((words, *map(_sentence, summary.changes[-1:])), " "))
    return [Span(words)] if words else []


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
    in_full = entry.deeds or entry.event in COMMON_EVENTS or _ends_contest(entry)
    details = join((summary.stake, *(summary.changes if in_full else ())), ", ")
    if entry.event in (NEW_SCENE, NEW_SESSION) and not (summary.stake or summary.note):
        return ""
    if details:
        return _sentence(tr("{field}: {change}", field=summary.heading, change=details))
    return _sentence(summary.heading) if summary.note else ""


def _sentence(words: DisplayText) -> str:
    text = str(words).strip()
    return text if text.endswith(_ENDINGS) else f"{text}."
