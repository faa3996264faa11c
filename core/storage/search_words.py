"""The words under which a document is found, and the query that finds them.

Words are folded here, and hold only letters and digits: nothing that a user writes is query syntax.
"""

import html
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, compress
from operator import attrgetter
from typing import get_args

import msgspec

from core.games import Games
from core.model.documents import Campaign, EditedDocument, Page, Rulebook
from core.model.errors import Refusal
from core.model.log.entry import COMMON_EVENTS, AnyEntry, Deed, LogEntry
from core.model.log.rolls import Roll
from core.model.markdown import links
from core.model.prose.texts import texts_in
from core.model.text import LANGUAGES, Agreement, DisplayText, Joined, Message, fold, language, tr
from core.model.values import Json, Path, Stored, plain
from core.rules.game import AnyGame
from core.rules.predicates import predicates_of
from core.rules.roll import RollDisplay

MOST_WORDS = 20
# Scripts written without spaces: Thai, Lao, Burmese, Khmer, kana and Chinese characters.
UNSPACED = (
    "\u0e01-\u0eff\u1000-\u103f\u1780-\u17d3\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff"
    "\u3400-\u9fff\U00020000-\U000323af"
)
# In those scripts a word may start anywhere, so each character makes a word with the next one.
_WORD = re.compile(rf"(?=([{UNSPACED}]{{1,2}})).|([^\W_{UNSPACED}]+)")
_EMPHASIS = re.compile(r"[*~`]|==")
_PLACEHOLDER = re.compile(r"\{[\w:]*\}")
_MARKS = {
    "secret": tr("secret"),
    "corrected": tr("corrected"),
    "cancelled": tr("cancelled"),
    "undone": tr("undone"),
}
_marks_of = attrgetter(*_MARKS)
_WORDS_OF_RULES = ("name", "pitch", "credit", "hint", "ideas", "rename")
_REAL_DICE = tr("real dice")
# The words of each roll, by `_roll_key`. Reading a roll is slow, and an import has read each to check it.
_roll_words: dict[tuple[AnyGame, int], str] = {}
_MOST_ROLLS_KEPT = 100_000


def _split(text: str) -> list[str]:
    return [pair or word for pair, word in _WORD.findall(fold(text))]


@lru_cache(maxsize=8192)
def words_of(chunk: str) -> tuple[str, ...]:
    """Of a short text. Folding is slow, and the same words keep coming back."""
    # Markdown can cut a word, as in "**L**abo" or "la&shy;bo". Elsewhere the same signs part two words.
    shown = html.unescape(_EMPHASIS.sub("", chunk))
    return (*_split(chunk), *(_split(shown) if shown != chunk else ()))


def words_in(texts: Iterable[str]) -> set[str]:
    return set[str]().union(*map(words_of, set(" ".join(texts).split())))


def asked_words(typed: str) -> list[str]:
    return list(dict.fromkeys(_split(typed)))[:MOST_WORDS]


def _tagged(tag: str, word: str) -> str:
    """No word of a user's starts with this sign, so none is taken for the start of a tagged one."""
    return f"§{tag}§{word}"


def query(typed: str, session: int | None = None) -> str:
    """For what has a word that starts with each word typed. Empty if nothing is asked."""
    tests = [f'("{word}"* OR "{_tagged(language(), word)}"*)' for word in asked_words(typed)]
    return " AND ".join(tests + [f'"{_tagged("session", str(session))}"'] * (session is not None))


def texts_of(document: EditedDocument) -> Iterator[str]:
    """All that users wrote in it. A link counts for its words alone."""
    if isinstance(document, Rulebook):
        yield from (document.rules.id, *_words_of_rules(plain(document.rules)))
        return
    for text in texts_in(document):
        if isinstance(document, Campaign) and text is document.notes:
            yield html.unescape(links.without_targets(text))
        else:
            yield links.without_targets(text) if isinstance(document, Page) else text


def _words_of_rules(value: Json, in_words: bool = False) -> Iterator[str]:
    """The names and the hints of rules as plain data, without their ids and formulas."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _words_of_rules(inner, key in _WORDS_OF_RULES or (in_words and key != "id"))
    elif isinstance(value, list):
        for inner in value:
            yield from _words_of_rules(inner, in_words)
    elif in_words and isinstance(value, str):
        yield value


def _link_word(document_id: str) -> str:
    """An id can be any text, and a word cannot."""
    return _tagged("link", f"{zlib.crc32(document_id.encode()):x}")


def citing_query(document_id: str) -> str:
    """For the pages that link to that id, those that link by a title, and by chance a few others."""
    return f'"{_link_word(document_id)}" OR "{_tagged("link", "title")}"'


def document_words(document: EditedDocument) -> str:
    words = words_in(texts_of(document))
    for text in (document.text, document.gm_text) if isinstance(document, Page) else ():
        words.update(map(_link_word, links.linked_ids(text)))
        if links.titles_in(text):
            words.add(_tagged("link", "title"))
    return " ".join(sorted(words))


def entry_words(games: Games, entry: AnyEntry) -> str:
    """Its users' words and, in every language, what the log says of it."""
    texts = [entry.who, entry.stake, entry.note, entry.about, *entry.names.values()]
    if entry.draw:
        texts.append(entry.draw.title)
    for person in entry.people:
        texts.append(person.name)
    for deed in entry.deeds:
        texts += (deed.who, deed.words)
    # From a file for the players, what the log says is stored as words.
    for translated in entry.translations:
        texts += (entry.event, translated.event, *(deed.kind for deed in (*entry.deeds, *translated.deeds)))
    marks = compress(_MARKS.values(), _marks_of(entry))
    words = [_tagged("session", str(entry.session)), *map(_shown_words, marks)]
    # Stakes and notes seldom repeat a word, and FTS5 does not mind if they do.
    words += chain.from_iterable(map(words_of, " ".join(texts).split()))
    # An imported entry can name an event, or change a field, that its game does not have.
    with suppress(Refusal):
        words += _told_words(games, entry)
    return " ".join(words)


def _told_words(games: Games, entry: AnyEntry) -> Iterator[str]:
    """What the log says of its dice or its event, and of what it changed."""
    if roll := entry.roll:
        game = games.of(entry)
        yield _roll_words.get(_roll_key(game, roll)) or keep_roll_words(game, roll, game.rolls.read(roll))
    elif entry.plain:
        yield _shown_words(tr("Total: {total}", total=entry.plain.total))
        yield from (f"d{one.sides} {len(one.faces)}d{one.sides}" for one in entry.plain.thrown)
    elif entry.event in COMMON_EVENTS:
        yield _shown_words(COMMON_EVENTS[entry.event])
    else:
        yield _action_words(games.of(entry), entry.event, entry.scene, *(deed.kind for deed in entry.deeds))
    for patch in (*entry.costs, *entry.effects):
        yield _patch_words(games.of(entry), patch.path, msgspec.json.encode((patch.before, patch.after)))


@lru_cache(maxsize=1024)
def _action_words(game: AnyGame, action_id: str, scene: int, *deed_kinds: str) -> str:
    """Its label and its opening sentence. The names in that sentence are indexed as users' words."""
    action, deeds = game.action(action_id), tuple(Deed(kind, who="…") for kind in deed_kinds)
    nameless: AnyEntry = LogEntry(id=action_id, at=0, scene=scene, event=action_id, deeds=deeds)
    names = (action.deed_names.get(kind, "") for kind in deed_kinds)
    return _shown_words(action.label, game.sentences.event(nameless, ""), *names)


def _roll_key(game: AnyGame, roll: Roll[Stored, Stored]) -> tuple[AnyGame, int]:
    """A 64-bit hash, because a game's options cannot always be a key, and are long."""
    return game, hash(msgspec.json.encode(roll))


def keep_roll_words(game: AnyGame, roll: Roll[Stored, Stored], display: RollDisplay) -> str:
    """Returns the words of a roll that its rules have read, and keeps them for when it is indexed."""
    shown = [display.subject, display.title, display.detail, display.breakdown, *display.tags]
    for move in roll.moves:
        shown += (game.rolls.step_names.get(move.step, ""), _REAL_DICE if move.real else "")
    if len(_roll_words) >= _MOST_ROLLS_KEPT:
        _roll_words.clear()
    words = _roll_words[_roll_key(game, roll)] = _shown_words(*shown)
    return words


@lru_cache(maxsize=1024)
def _patch_words(game: AnyGame, path: Path, values: bytes) -> str:
    """`values` is the JSON of the pair before and after, which unlike them can be a key."""
    before, after = msgspec.json.decode(values)
    shown: DisplayText = ""
    if path[:1] == ("sheet",):
        said = Joined(predicates_of(game, path, before, after), " ")
        return " ".join(set[str]().union(*(_translated_words(said, one) for one in get_args(Agreement))))
    if path[:1] == ("state",):
        shown = game.explain_state(path[1:], before, after)
    elif path == ("clocks",) and isinstance(after, list) and isinstance(before, list):
        shown = " ".join(
            str(one.get("name", "")) for one in after if isinstance(one, dict) and one not in before
        )
    return _shown_words(shown)


@lru_cache(maxsize=4096)
def _shown_words(*texts: DisplayText) -> str:
    """Of those texts in every language, each word once."""
    return " ".join(set[str]().union(*map(_translated_words, texts)))


@lru_cache(maxsize=4096)
def _translated_words(text: DisplayText, agreement: Agreement = "neutral") -> frozenset[str]:
    words: set[str] = set()
    parts: Iterable[DisplayText] = ()
    if isinstance(text, Message):
        for code in LANGUAGES:
            words.update(
                _tagged(code, word) for word in words_of(_PLACEHOLDER.sub(" ", text.pattern(code, agreement)))
            )
        parts = (value if isinstance(value, Message | Joined) else str(value) for _, value in text.values)
    elif isinstance(text, Joined):
        parts = text.parts
    else:
        words = words_in((str(text),))
    return frozenset(words.union(*(_translated_words(part, agreement) for part in parts)))
