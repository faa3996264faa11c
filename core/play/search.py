"""One search over characters, campaigns, pages, rulebooks and the log."""

import html
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec import Struct

from core.games import Games
from core.model.documents import Document, EditedDocument, Page, shown_name
from core.model.kinds import CAMPAIGN, CHARACTER, ENTRY, KINDS, PAGE, RULEBOOK, DocumentKind, is_edited
from core.model.log.entry import AnyEntry, LogEntry
from core.model.text import DisplayText, fold, join, tr
from core.play.notebook.notebook import CATEGORIES
from core.play.rulebooks import rules_title, title_of
from core.play.words.log_text import summarise
from core.storage.errors import Unreadable
from core.storage.search_words import UNSPACED, asked_words, texts_of, words_in, words_of
from core.workspace import Workspace

# What stands between spaces or, in a script that has none, a few characters from each place.
_CHUNK = re.compile(rf"(?=([{UNSPACED}]{{1,4}})).|[^\s{UNSPACED}]+")
# What starts a line of Markdown, and what marks emphasis, code, a table or a link by title.
_MARKUP = r"^[ \t>#]*(?:[-+] )?|[*`~|]|\\$|\[\[|\]\]|(?<!\w)_+|_+(?!\w)"
_SOURCE = re.compile(rf"\\(?P<escaped>[!-/:-@\[-`{{-~])|(?P<entity>&#?\w+;)|{_MARKUP}", re.MULTILINE)
_BEFORE, _AFTER = 24, 90


class Excerpt(Struct, frozen=True):
    """A word that was found, and what stands around it."""

    before: str = ""
    word: str = ""
    after: str = ""

    def __str__(self) -> str:
        return self.before + self.word + self.after


def is_long_enough(typed: str) -> bool:
    """One letter starts a word of nearly every text, but one Chinese character is a whole word."""
    return len(typed.strip()) > 1 or re.search(f"[{UNSPACED}]", typed) is not None


def search(workspace: Workspace, typed: str, limit: int = -1) -> list[EditedDocument | AnyEntry]:
    """Kind by kind, at most `limit` of each; a negative limit is none. The log comes last, newest first.

    Each word typed starts a word of what is found, or else all are somewhere in a character's name.
    """
    found: list[EditedDocument | AnyEntry] = []
    if typed.strip():
        for kind in (CHARACTER, CAMPAIGN, PAGE, RULEBOOK, ENTRY):
            found += _of_kind(workspace, kind, typed, limit)
    return found


def _of_kind(
    workspace: Workspace, kind: DocumentKind[Document], typed: str, limit: int
) -> list[EditedDocument | AnyEntry]:
    words = asked_words(typed)
    unsaved = {one.id: one for one in workspace.unsaved(kind)}
    ids = [header.id for header in workspace.search(typed, limit)] if kind is CHARACTER else []
    ids += (one.id for one in unsaved.values() if words and _holds(workspace.games, one, words))
    ids += (one for one in workspace.library.matching(kind, typed, limit) if one not in unsaved)
    found: list[EditedDocument | AnyEntry] = []
    for document_id in list(dict.fromkeys(ids))[: limit if limit >= 0 else None]:
        with suppress(Unreadable):
            document = workspace.find(kind, document_id)
            if ENTRY.holds(document) or (is_edited(document) and document.deleted is None):
                found.append(document)
    return found


def _holds(games: Games, document: Document, words: Sequence[str]) -> bool:
    own = words_in(_texts(games, document))
    return all(any(one.startswith(word) for one in own) for word in words)


def _texts(games: Games, document: Document) -> list[str]:
    if ENTRY.holds(document):
        return summarise(games, document).lines()
    return list(texts_of(document)) if is_edited(document) else []


def name_of(games: Games, found: EditedDocument | AnyEntry) -> DisplayText:
    if RULEBOOK.holds(found):
        return title_of(found)
    return summarise(games, found).heading if isinstance(found, LogEntry) else shown_name(found.name)


def place_of(workspace: Workspace, found: EditedDocument | AnyEntry) -> DisplayText:
    """What it is, and whose."""
    kind = KINDS[found.kind]
    owner_id = kind.owner_of(found) or ""
    owner = workspace.library.header(CAMPAIGN, owner_id) or workspace.library.header(CHARACTER, owner_id)
    what: DisplayText = tr("Character") if kind is CHARACTER else tr("Campaign")
    if isinstance(found, Page):
        what = CATEGORIES[found.category]
    elif kind is RULEBOOK:
        what = rules_title(found.game)
    elif ENTRY.holds(found):
        what = tr("Game session {number}", number=found.session)
    return join((what, shown_name(owner.name) if owner else ""))


def excerpt_of(games: Games, found: EditedDocument | AnyEntry, typed: str) -> Excerpt:
    """Around the longest word found outside its name, which is shown anyway."""
    name, words = str(name_of(games, found)), asked_words(typed)
    texts = [text for text in _texts(games, found) if text != name]
    if isinstance(found, Page) or CAMPAIGN.holds(found):
        texts = [_SOURCE.sub(_as_read, text) for text in texts]
    elsewhere = [word for word in words if word not in fold(name)]
    opening = "" if found.kind in (CHARACTER.name, CAMPAIGN.name) else next(iter(texts), "")
    around = (_around(texts, word) for word in sorted(elsewhere or words, key=len, reverse=True))
    return next(filter(None, around), None) or Excerpt(after=_cut(opening))


def _as_read(source: re.Match[str]) -> str:
    return source["escaped"] or html.unescape(source["entity"] or "")


def _around(texts: Iterable[str], word: str) -> Excerpt | None:
    for text in texts:
        for chunk in _CHUNK.finditer(text):
            shown = chunk[1] or chunk[0]
            if any(one.startswith(word) for one in words_of(shown)):
                start = max(0, chunk.start() - _BEFORE)
                before = text[start : chunk.start()]
                if start:
                    before = "… " + re.sub(r"^\S*\s+", "", before)
                return Excerpt(_spaced(before), shown[:_AFTER], _cut(text[chunk.start() + len(shown) :]))
    return None


def _spaced(text: str) -> str:
    return re.sub(r"[^\S\u00a0\u202f]+", " ", text)


def _cut(text: str) -> str:
    return _spaced(text[:_AFTER]).rstrip() + "…" * (len(text) > _AFTER)
