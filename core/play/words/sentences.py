"""What a log entry did, in sentences that can be read aloud."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from core.games import Games
from core.model.changes import Patch, patches_between
from core.model.documents import AnyCharacter, Clock, shown_name
from core.model.errors import Refusal
from core.model.log.entry import CLUE_FOUND, PAGE_SHOWN, AnyEntry, Deed
from core.model.text import (
    Agreement,
    DisplayText,
    agreed,
    enumerated,
    excerpt,
    in_mid_sentence,
    join,
    sentence,
    starts_with_article,
    tr,
    trc,
)
from core.model.values import Json, typed
from core.rules.game import END_SESSION, NEW_SCENE, NEW_SESSION, AnyGame
from core.rules.predicates import predicates_of

# A file for the players keeps an entry's sentences as deeds. One of any other kind is its changes.
_OPENING, _STORY = "(opening)", "(story)"
# From this many characters on, those to whom the same thing happens share one sentence.
_CROWD = 4


class Said(Struct, frozen=True):
    """What there is to say about one character."""

    name: DisplayText
    agreement: Agreement
    predicates: tuple[DisplayText, ...]


class Told(Struct, frozen=True):
    # Says what kind of event it is. Empty for a roll, and where the changes say it all.
    opening: DisplayText = ""
    # A line for each character, and the table's.
    changes: tuple[DisplayText, ...] = ()
    # What a recap tells of it, besides its dice and its clocks.
    story: DisplayText = ""

    def as_deeds(self, most: int) -> tuple[Deed, ...]:
        """For a library that is given no patch. Each text is cut to `most` characters."""
        if not (self.opening or self.changes or self.story):
            return ()
        changes = str(join(self.changes, "\n"))[:most]
        others = ((_OPENING, self.opening), (_STORY, self.story))
        return (
            *[Deed(changes)] * bool(changes),
            *(Deed(kind, words=str(one)[:most]) for kind, one in others if one),
        )


def told(games: Games, entry: AnyEntry) -> Told:
    """Reads nothing but the entry, so that one without its secrets gives sentences without them."""
    game = games.of(entry) if entry.game else None
    names = (
        next((one.deed_names for one in game.actions if one.id == entry.event), {})
        if game and entry.deeds
        else {}
    )
    ready = {deed.kind: deed.words for deed in entry.deeds if deed.kind not in names}
    opening: DisplayText = ready.pop(_OPENING, "") or _opening(game, entry)
    story: DisplayText = ready.pop(_STORY, "")
    changes: list[DisplayText] = [line for lines in ready for line in lines.split("\n")]
    if game is None:
        return Told(opening, tuple(changes), story)
    done: dict[str, list[DisplayText]] = {}
    for deed in entry.deeds:
        if deed.kind in names:
            own = game.sentences.deed(entry, deed)
            general = join((names[deed.kind], deed.words and f"({deed.words})"), " ")
            done.setdefault(deed.character or deed.who, []).append(general if own is None else own)
    patches = (*entry.costs, *entry.effects)
    of_characters = _of_characters(game, entry, patches, done)
    if entry.roll and entry.finished:
        changes += game.rolls.read_decisions(entry.roll, entry.decisions)
    of_table = tuple(_of_table(game, entry, patches)) if patches else ()
    news = [_news(game, entry, patch) for patch in patches]
    # Where nothing else says what happened, the news comes before what it does to the characters.
    is_cause = any(news) and not (opening or entry.roll or done)
    changes += (*of_table, *of_characters) if is_cause else (*of_characters, *of_table)
    if entry.event in game.sentences.in_story:
        lines = of_characters if any(map(any, done.values())) or not (opening or any(news)) else ()
        news = [with_stake(entry, opening, (*lines, *news))]
    return Told(opening, tuple(changes), story or join(news, " "))


def with_stake(entry: AnyEntry, opening: DisplayText, changes: Sequence[DisplayText]) -> DisplayText:
    """An event in full, with its user's own words unless a sentence already quotes them."""
    quoted = mentions(join((opening, *changes), " "), entry.stake)
    return join((opening, "" if quoted else sentence(entry.stake.strip()), *changes), " ")


def mentions(text: DisplayText, words: str) -> bool:
    """Whether the text has these words: in quotes or, for "The mill", as "the mill"."""
    return quotes(text, words) or (starts_with_article(words) and in_mid_sentence(words.strip()) in str(text))


def quotes(text: DisplayText, words: str) -> bool:
    return str(tr("“{name}”", name=words.strip())) in str(text)


def lines_of_patches(game: AnyGame, entry: AnyEntry, patches: Sequence[Patch]) -> tuple[DisplayText, ...]:
    """Some of the entry's patches: a line for each character, then the table's."""
    return (*_of_characters(game, entry, patches, {}), *_of_table(game, entry, patches))


def of_edit(game: AnyGame, before: AnyCharacter, after: AnyCharacter) -> DisplayText:
    """One sentence on a change that was made to a sheet by hand."""
    patches = patches_between(before, after)
    said = (one for patch in patches for one in predicates_of(game, patch.path, patch.before, patch.after))
    return about(excerpt(shown_name(after.name), 40), after.agreement, said)


def about(name: DisplayText, agreement: Agreement, predicates: Iterable[DisplayText]) -> DisplayText:
    """One sentence that says all of these about someone. Empty if there is nothing to say."""
    said = enumerated(dict.fromkeys(predicates))
    return said and agreed(tr("{name} {does}.", name=name, does=said), agreement)


def about_each(said: Mapping[str, Said]) -> dict[tuple[str, ...], DisplayText]:
    """Takes what is said by character's id. Returns each sentence, by the ids of those whom it is about."""
    crowded = len(said) >= _CROWD
    words = {key: str(about("", "neutral", one.predicates)) if crowded else key for key, one in said.items()}
    lines: dict[tuple[str, ...], DisplayText] = {}
    for key, one in said.items():
        alike = tuple(other for other in said if words[other] == words[key])
        if len(alike) < _CROWD:
            lines[key,] = about(one.name, one.agreement, one.predicates)
        elif key == alike[0]:
            crowd = enumerated(said[other].name for other in alike)
            lines[alike] = about(tr("{names}: each", names=crowd), "neutral", one.predicates)
    return {ids: line for ids, line in lines.items() if line}


def _opening(game: AnyGame | None, entry: AnyEntry) -> DisplayText:
    if not entry.event:
        return ""
    if game and (own := game.sentences.event(entry, excerpt(shown_name(entry.who), 40))):
        return agreed(own, entry.agreement_of(entry.character))
    if entry.event in (PAGE_SHOWN, CLUE_FOUND):
        title: DisplayText = trc("title", "“{name}”", name=shown_name(entry.stake))
        if starts_with_article(entry.stake):
            title = in_mid_sentence(entry.stake)
        if entry.event == CLUE_FOUND:
            return tr("A clue comes to light: {name}.", name=title)
        return tr("The players are shown {title}.", title=title)
    return {
        NEW_SCENE: tr("Scene {number} begins.", number=entry.scene),
        NEW_SESSION: tr("Game session {number} begins.", number=entry.session),
        END_SESSION: tr("Game session {number} comes to an end.", number=entry.session),
    }.get(entry.event, "")


def _of_characters(
    game: AnyGame, entry: AnyEntry, patches: Iterable[Patch], done: dict[str, list[DisplayText]]
) -> list[DisplayText]:
    """`done` has the predicates of each character's deeds, which come first."""
    predicates = {owner: list(own) for owner, own in done.items()}
    for patch in patches:
        if patch.path[:1] == ("sheet",):
            predicates.setdefault(patch.id, []).extend(
                predicates_of(game, patch.path, patch.before, patch.after)
            )
    if not predicates:
        return []
    names = {deed.character or deed.who: deed.who for deed in entry.deeds} | {
        entry.character or "": entry.who
    }
    names |= entry.names
    said = {
        owner: Said(excerpt(shown_name(names.get(owner, "")), 40), entry.agreement_of(owner), tuple(own))
        for owner, own in predicates.items()
    }
    return list(about_each(said).values())


def _news(game: AnyGame, entry: AnyEntry, patch: Patch) -> DisplayText:
    try:
        return game.sentences.news(entry, patch) if patch.path[:1] == ("state",) else ""
    except Refusal:
        # The patches of an imported log entry can hold anything.
        return ""


def _of_table(game: AnyGame, entry: AnyEntry, patches: Sequence[Patch]) -> Iterator[DisplayText]:
    # Where one record has replaced another, their fields differ though nothing happened to them.
    replaced = {patch.path[:-1] for patch in patches if patch.path[-1:] == ("id",)}
    lines, endings, general = [], [], list[DisplayText]()
    for patch in patches:
        if patch.path == ("clocks",):
            lines.append(join((*_revealed_clocks(patch), *clock_moves(patch)), " "))
        elif news := _news(game, entry, patch):
            endings.append(news)
        elif patch.path[:1] == ("state",) and patch.path[:-1] not in replaced:
            lines.append(own := game.explain_state(patch.path[1:], patch.before, patch.after))
            general += () if own else predicates_of(game, patch.path, patch.before, patch.after)
    return filter(None, (*lines, about(tr("The group"), "neutral", general), *endings))


def clocks_in(rows: Json) -> tuple[Clock, ...]:
    try:
        return typed(rows, tuple[Clock, ...])
    except Refusal:
        # The patches of an imported log entry can hold anything.
        return ()


def moved_clocks(patch: Patch) -> list[tuple[Clock, int]]:
    """Each as the patch leaves it, with how many steps it had filled before."""
    was = {clock.id: clock.filled for clock in clocks_in(patch.before)}
    return [(one, was[one.id]) for one in clocks_in(patch.after) if was.get(one.id, one.filled) != one.filled]


def _revealed_clocks(patch: Patch) -> Iterator[DisplayText]:
    hidden = {clock.id for clock in clocks_in(patch.before) if clock.secret}
    for clock in clocks_in(patch.after):
        if clock.id in hidden and not clock.secret:
            yield tr("The clock “{name}” is revealed.", name=shown_name(clock.name))


def clock_moves(patch: Patch) -> Iterator[DisplayText]:
    """A sentence for each clock that moves, with the steps that it reaches."""
    for clock, was in moved_clocks(patch):
        name = shown_name(clock.name)
        move = (
            tr("The clock “{name}” is full", name=name)
            if clock.full
            else tr(
                "The clock “{name}” moves to {filled} of {size}",
                name=name,
                filled=clock.filled,
                size=clock.size,
            )
        )
        reached = (excerpt(clock.step(number), 120) for number in range(was + 1, clock.filled + 1))
        steps = join(map(sentence, reached), " ")
        yield tr("{field}: {change}", field=move, change=steps) if steps else sentence(move)
