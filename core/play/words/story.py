"""Tells log entries as a story: what was written down, found and decided, and no dice."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from core.games import Games
from core.model.documents import shown_name
from core.model.log.entry import CLOCK_MOVED, CLUE_FOUND, DRAWN, WRITTEN, AnyEntry
from core.model.markdown import links
from core.model.markdown.blocks import Block, Span, Spans, joined
from core.model.text import DisplayText, in_mid_sentence, join, sentence, starts_with_article, tr, trc
from core.model.titles import titled
from core.play.words.log_text import EntrySummary, Summarised
from core.play.words.roll_story import RollTeller
from core.play.words.sentences import clock_moves
from core.rules.game import NEW_SCENE, NEW_SESSION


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


def story(
    games: Games,
    told: Sequence[Summarised],
    titles: Mapping[str, str],
    people: Container[str | None] = (),
    every_roll: bool = False,
) -> tuple[list[Block], list[Sentence]]:
    """Oldest first, scene by scene, and what it is made of. A scene with no title nor news is left out.

    `people` has the ids of the pages that are met rather than discovered. `every_roll` is for a game
    session that has nothing else to tell.
    """
    blocks: list[Block] = []
    every: list[Sentence] = []
    pages_met: set[str] = set()
    rolls = RollTeller(games, every_roll)
    for (session, scene), in_scene in groupby(zip(_scenes_of(told), told, strict=True), itemgetter(0)):
        sentences = list(_sentences((one for _, one in in_scene), pages_met, rolls, people))
        title = titled(titles, session, scene)
        if sentences or title != titled({}, session, scene):
            blocks += [heading(title), *_paragraphs(sentences)]
        every += sentences
    clues = {_page(entry, summary): entry for entry, summary in told if entry.event == CLUE_FOUND}
    every += [Sentence((entry,), (clue,)) for clue, entry in clues.items()]
    return blocks + listed(tr("Clues found"), clues), every


def _scenes_of(told: Iterable[Summarised]) -> Iterator[tuple[int, int]]:
    """What a new scene or a new game session brings to an end belongs to the scene before."""
    scene = None
    for entry, summary in told:
        if not (scene and entry.event == NEW_SESSION and summary.story):
            scene = summary.session, summary.scene - (entry.event == NEW_SCENE and bool(summary.story))
        yield scene


def _paragraphs(sentences: Iterable[Sentence]) -> Iterator[Block]:
    """A written line starts a paragraph, and what came of it follows there."""
    paragraphs: list[list[Spans]] = []
    for one in sentences:
        if not paragraphs or one.entries[0].event == WRITTEN or len(paragraphs[-1]) >= 4:
            paragraphs.append([one.spans])
        else:
            paragraphs[-1].append((Span(" "), *one.spans))
    return (Block(spans=joined(chain.from_iterable(parts))) for parts in paragraphs)


def _sentences(
    told: Iterable[Summarised], pages_met: set[str], rolls: RollTeller, people: Container[str | None]
) -> Iterator[Sentence]:
    in_scene = list(told)
    of_rolls = rolls.sentences([one for one in in_scene if not one[0].event])
    news = []
    for entry, summary in in_scene:
        # A page is often put back on the players' screen.
        if entry.page not in pages_met or entry.event == CLUE_FOUND:
            own = Sentence((entry,), _spans(entry, summary, people) if entry.event else ())
            if entry.id in of_rolls:
                entries, words = of_rolls[entry.id]
                own = Sentence(entries, (Span(words),))
            if own.spans or (not entry.event and (summary.story or _clock_moves(summary))):
                news.append((entry, summary, own))
        pages_met.update(filter(None, [entry.page]))
    for discovering, run in groupby(news, lambda one: _is_discovery(*one[:2])):
        if discovering:
            shown = [one[:2] for one in run]
            yield Sentence(tuple(entry for entry, _ in shown), _discovery(shown, people))
            continue
        for entry, summary, own in run:
            if own.spans:
                note = Span(summary.note and f" {sentence(summary.note.strip())}")
                yield Sentence(own.entries, (*own.spans, note))
            if not entry.event and (outcome := join((summary.story, _clock_moves(summary)), " ")):
                yield Sentence((entry,), (Span(str(outcome)),))


def _is_discovery(entry: AnyEntry, summary: EntrySummary) -> bool:
    return bool(entry.page) and entry.event not in (CLUE_FOUND, WRITTEN) and not summary.note


def _filled(pattern: DisplayText, *parts: Spans) -> Spans:
    """Each part takes the place of a null character."""
    first, *others = map(Span, str(pattern).split("\0"))
    return (first, *(span for part, after in zip(parts, others, strict=True) for span in (*part, after)))


def _named(page: Span, is_person: bool = False) -> Spans:
    """In mid-sentence. A title that is neither a person's name nor "the something" needs quotes there."""
    if is_person or starts_with_article(page.text):
        return (replace(page, text=in_mid_sentence(page.text)),)
    return _filled(trc("title", "“{name}”", name="\0"), (page,))


def _listing(pages: Sequence[Spans]) -> Spans:
    *others, names = pages
    if not others:
        return names
    listing = tuple(span for one in others for span in (Span(", "), *one))[1:]
    return _filled(tr("{others} and {last}", others="\0", last="\0"), listing, names)


def _discovery(shown: Sequence[Summarised], people: Container[str | None]) -> Spans:
    met = [_named(_page(*one), is_person=True) for one in shown if one[0].page in people]
    found = [_named(_page(*one)) for one in shown if one[0].page not in people]
    if met and found:
        both = tr("The group discovers {titles}, and meets {names}.", titles="\0", names="\0")
        return _filled(both, _listing(found), _listing(met))
    if met:
        return _filled(tr("The group meets {names}.", names="\0"), _listing(met))
    return _filled(tr("The group discovers {titles}.", titles="\0"), _listing(found))


def _spans(entry: AnyEntry, summary: EntrySummary, people: Container[str | None]) -> Spans:
    """Of an event. Bookkeeping, such as a card that moves, tells nothing."""
    if entry.event == WRITTEN:
        return (Span(str(sentence(summary.stake.strip()))),)
    if entry.page and entry.event == CLUE_FOUND:
        return _filled(tr("A clue comes to light: {name}.", name="\0"), _named(_page(entry, summary)))
    if entry.page:
        return _discovery([(entry, summary)], people)
    if entry.event == DRAWN:
        return (Span(str(sentence(summary.line))),)
    if entry.event == CLOCK_MOVED:
        # A file for the players gives the move in words only.
        words = _clock_moves(summary) or summary.line
    else:
        words = summary.story or (summary.line if summary.stake or summary.note else "")
    return (Span(str(words)),) if words else ()


def _page(entry: AnyEntry, summary: EntrySummary) -> Span:
    return Span(str(shown_name(summary.stake)), address=links.address_of(entry.page) if entry.page else "")


def _clock_moves(summary: EntrySummary) -> str:
    return str(join((move for patch in summary.clock_patches for move in clock_moves(patch)), " "))
