"""The public log, without putting in words again the entries for which nothing has changed.

Each result is kept with its entry, and with all that the library was asked for it. It serves again only if
the library gives the same answers.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from core.model.kinds import KINDS, D, DocumentKind
from core.model.log.entry import AnyEntry
from core.public.entries import public_entries
from core.storage.errors import Unreadable
from core.workspace import Workspace

# What was asked of a document: a kind's name for the whole of it, or `_NPC`. Then its id.
_Question = tuple[str, str]
_NPC = "npc"


class _Kept(NamedTuple):
    entry: AnyEntry
    had_its_rules: bool
    questions: tuple[_Question, ...]
    public: tuple[AnyEntry, ...]


# By campaign: the answers, and the results by entry.
_last: dict[str, tuple[dict[_Question, object], dict[str, _Kept]]] = {}


class _Watched(Workspace):
    """Notes what it is asked. It has no library, so nothing can be read behind its back."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.library)
        del self.library
        self._real = workspace
        self.questions: set[_Question] = set()

    def find(self, kind: DocumentKind[D], document_id: str) -> D | None:
        self.questions.add((kind.name, document_id))
        return self._real.find(kind, document_id)

    def is_npc(self, character_id: str) -> bool | None:
        self.questions.add((_NPC, character_id))
        return self._real.is_npc(character_id)


def _answer(workspace: Workspace, question: _Question) -> object:
    asked, document_id = question
    try:
        return workspace.is_npc(document_id) if asked == _NPC else workspace.find(KINDS[asked], document_id)
    except Unreadable:
        return Unreadable


def remembering(campaign_id: str) -> Callable[[Workspace, Iterable[AnyEntry]], Iterator[AnyEntry]]:
    """`public_entries`, for the whole log of that campaign."""

    def entries(workspace: Workspace, log: Iterable[AnyEntry]) -> Iterator[AnyEntry]:
        answers, before = _last.pop(campaign_id, ({}, {}))
        changed = {question for question, was in answers.items() if _answer(workspace, question) != was}
        watched, now = _Watched(workspace), {}
        for entry in log:
            kept, has_rules = before.pop(entry.id, None), entry.rules in workspace.games.versions
            if not (kept and kept[:2] == (entry, has_rules) and changed.isdisjoint(kept.questions)):
                watched.questions.clear()
                public = tuple(public_entries(watched, (entry,)))
                kept = _Kept(entry, has_rules, tuple(watched.questions), public)
            now[entry.id] = kept
            yield from kept.public
        asked = {question for kept in now.values() for question in kept.questions}
        _last[campaign_id] = {question: _answer(workspace, question) for question in asked}, now

    return entries
