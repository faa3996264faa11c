"""Rules that are being edited. Nothing plays by them until they are applied."""

import re
from collections.abc import Collection
from contextlib import suppress

import msgspec

from core.games.rulebook.building import faults_of
from core.games.rulebook.field_checks import RESERVED_IDS
from core.model.definition import Definition
from core.model.documents import Campaign
from core.model.errors import Refusal
from core.model.text import DisplayText, fold, tr
from core.model.values import Json, Path, get_in, plain, typed
from core.play import rulebooks
from core.play.rulebooks import Holder
from core.workspace import Workspace

_ID_LENGTH = 40


def id_from(name: str, taken: Collection[str]) -> str:
    """The same name gives the same id, so that a field which is added again finds its values."""
    stem = re.sub(r"\W+", "_", fold(name)).strip("_")[:_ID_LENGTH]
    found = stem = stem if stem[:1].isalpha() else f"n{stem}"
    number = 1
    while found in taken or found in RESERVED_IDS:
        number += 1
        found = f"{stem}_{number}"
    return found


def _with(data: Json, path: Path, value: Json) -> Json:
    """None removes a key or an item, and a place past a list's end adds one. What is left empty goes."""
    if not path:
        return value
    key, rest = path[0], path[1:]
    if isinstance(key, int):
        items = data if isinstance(data, list) else []
        inner = _with(items[key] if key < len(items) else None, rest, value)
        return [*items[:key], *([] if inner is None else [inner]), *items[key + 1 :]] or None
    table = data if isinstance(data, dict) else {}
    changed = table | {key: _with(table.get(key), rest, value)}
    return {name: one for name, one in changed.items() if one is not None} or None


class Draft:
    def __init__(self, workspace: Workspace, holder: Holder, kept: str = "") -> None:
        """`kept` is what `to_keep` gave when the form was last left."""
        self._workspace = workspace
        self.holder = holder
        self.book = workspace.games[holder.game]
        self.played = rulebooks.draft_of(workspace, holder)
        self.done: list[Definition] = []
        self.undone: list[Definition] = []
        # What the user chose to write as a formula, although the lists could show it.
        self.as_formula: set[Path] = set()
        definition = self.played
        with suppress(msgspec.DecodeError):
            definition = msgspec.json.decode("" if self.locked else kept, type=Definition)
        self._take(definition)

    @property
    def locked(self) -> DisplayText:
        """Why these rules cannot be edited here."""
        if isinstance(self.holder, Campaign) and self.holder.for_players:
            return tr("Your GM sets these rules. Their next file updates them.")
        return ""

    @property
    def is_changed(self) -> bool:
        return self.definition != self.played

    def to_keep(self) -> str:
        return msgspec.json.encode(self.definition).decode() if self.is_changed else ""

    def follow(self, holder: Holder) -> bool:
        """Takes up the rules now played, unless it has edits. Says whether those rules are others."""
        edited, former = self.is_changed, self.played
        self.holder, self.played = holder, rulebooks.draft_of(self._workspace, holder)
        if self.played != former and not edited:
            self.done, self.undone = [], []
            self._take(self.played)
        return self.played != former

    def _take(self, definition: Definition) -> None:
        self.definition = definition
        self._data = plain(definition)
        self.faults = faults_of(self.book, definition)

    def get(self, path: Path) -> Json:
        """By the file's keys. None for what is left out."""
        try:
            return get_in(self._data, path)
        except LookupError:
            return None

    def put(self, path: Path, value: object) -> None:
        self.become(typed(_with(self._data, path, plain(value)), Definition))

    def append(self, path: Path, item: object) -> None:
        items = self.get(path)
        self.put((*path, len(items) if isinstance(items, list) else 0), item)

    def remove(self, path: Path) -> None:
        # The items that follow it change places.
        self.as_formula.clear()
        self.put(path, None)

    def become(self, definition: Definition) -> None:
        if self.locked:
            raise Refusal(self.locked)
        if definition != self.definition:
            self.done.append(self.definition)
            self.undone.clear()
            self._take(definition)

    def take_over(self, definition: Definition) -> None:
        """Starts from the rules of a file, or of another campaign."""
        if definition.based_on != self.book.id:
            raise Refusal(tr("These rules are not for {game}.", game=self.book.title))
        self.become(msgspec.structs.replace(definition, id=self.played.id))

    def step(self, redo: bool) -> bool:
        """Undoes or redoes an edit. False if there is none."""
        source, target = (self.undone, self.done) if redo else (self.done, self.undone)
        if not source:
            return False
        target.append(self.definition)
        self._take(source.pop())
        return True

    def apply(self) -> None:
        if rulebooks.changes_nothing(self.definition):
            rulebooks.back_to_the_book(self._workspace, self.holder)
        else:
            rulebooks.apply_rules(self._workspace, self.holder, self.definition)
        self.played = rulebooks.draft_of(self._workspace, self.holder)
        self.done, self.undone = [], []
        self._take(self.played)
