"""Rules that are being edited. Nothing plays by them until they are applied."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress

import msgspec

from core.games.rulebook.building import build
from core.games.rulebook.faults import Fault, InvalidRules
from core.games.rulebook.field_checks import RESERVED_IDS
from core.games.rulebook.own_fields import name_of
from core.model.definition import Definition
from core.model.documents import Campaign
from core.model.errors import Refusal
from core.model.merge.three_way import three_way
from core.model.text import DisplayText, fold, language, tr
from core.model.values import InvalidValue, Json, Path, get_in, plain, typed
from core.play import rulebooks
from core.play.rulebooks import Holder
from core.play.rules_form.wording import names_in_scope
from core.rules.game import AnyGame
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


def _in_full(value: object) -> Json:
    """As plain data with its defaults, so that the first items of a list merge like any others."""
    if isinstance(value, msgspec.Struct):
        keys = value.__struct_encode_fields__
        return dict(zip(keys, map(_in_full, msgspec.structs.astuple(value)), strict=True))
    if isinstance(value, dict):
        return {key: _in_full(one) for key, one in value.items()}
    return list(map(_in_full, value)) if isinstance(value, tuple) else plain(value)


def _is_definition(data: Json) -> bool:
    try:
        typed(data, Definition)
    except InvalidValue:
        return False
    return True


def _merged(*sides: Definition) -> tuple[Definition, bool]:
    """Takes the base, the draft and the rules now played. Says whether the draft overrules any change."""
    kinds = {kind: () for one in sides for kind in one.added}
    filled = (_in_full(msgspec.structs.replace(one, added=kinds | one.added)) for one in sides)
    merged = three_way(*filled, valid=_is_definition)
    whole = typed(merged.value, Definition)
    added = {kind: items for kind, items in whole.added.items() if items}
    return msgspec.structs.replace(whole, added=added), bool(merged.conflicts)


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
        # What was picked or typed in the lists of a formula, with the formula that it made.
        self.pieces: dict[Path, tuple[str, dict[str, str]]] = {}
        # The items whose details are shown, and where each long list is shown from.
        self.unfolded: set[Path] = set()
        self.pages: dict[Path, int] = {}
        # Of the texts that are edited.
        self.language = language()
        # By the id of a roll, or "": the names that its formulas could use before something was removed.
        self.former_names: dict[str, dict[str, str]] = {}
        self.former_rolls: dict[str, str] = {}
        # What to say when the rules changed under the draft.
        self.merge_notice: DisplayText = ""
        # As of the last edit that left no fault.
        self.game: AnyGame = workspace.game_of(holder)
        self.sound = self.played
        self.faults: tuple[Fault, ...] = ()
        base = definition = self.played
        with suppress(msgspec.DecodeError):
            base, definition = msgspec.json.decode(
                "" if self.locked else kept, type=tuple[Definition, Definition]
            )
        self._remember_names(self.played)
        self._rebase(base, definition)

    @property
    def is_whole_game(self) -> bool:
        return not self.played.based_on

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
        return msgspec.json.encode((self.played, self.definition)).decode() if self.is_changed else ""

    def follow(self, holder: Holder) -> bool:
        """Takes up the rules now played, and keeps its own edits. Says whether those rules are others."""
        former = self.played
        self.holder, self.played = holder, rulebooks.draft_of(self._workspace, holder)
        if self.played != former:
            self._rebase(former, self.definition)
        return self.played != former

    def _rebase(self, base: Definition, edited: Definition) -> None:
        """Makes the edits that led from `base` to `edited` on the rules now played."""
        overrules = False
        if base != self.played:
            edited, overrules = (self.played, False) if edited == base else _merged(base, edited, self.played)
        self._take(edited)
        self._forget_places()
        self.done, self.undone, self.merge_notice = [], [], ""
        if base != self.played and self.is_changed:
            self.done = [self.played]
            self.merge_notice = (
                tr("The rules changed since this draft began. Where both changed one thing, the draft wins.")
                if overrules
                else tr("The rules changed since this draft began. It now has those changes too.")
            )

    def _take(self, definition: Definition) -> None:
        self.definition = definition
        self._data = plain(definition)
        try:
            self.game = msgspec.structs.replace(build(self.book, definition), definition=definition)
            self.sound, self.faults = definition, ()
        except InvalidRules as error:
            self.faults = error.faults

    def _remember_names(self, definition: Definition) -> None:
        of_fields = names_in_scope(definition)
        self.former_names.setdefault("", {}).update(of_fields)
        for roll in definition.rolls:
            self.former_rolls[roll.id] = str(name_of(roll))
            self.former_names.setdefault(roll.id, {}).update(names_in_scope(Definition(id="-"), roll))

    def _forget_places(self, path: Path = ()) -> None:
        """For when the items of that list change places."""
        self.as_formula = {one for one in self.as_formula if one[: len(path)] != path}
        self.unfolded = {one for one in self.unfolded if one[: len(path)] != path}

    def get(self, path: Path) -> Json:
        """By the file's keys. None for what is left out."""
        try:
            return get_in(self._data, path)
        except LookupError:
            return None

    def items(self, path: Path) -> list[Json]:
        found = self.get(path)
        return list(found) if isinstance(found, list) else []

    def put(self, path: Path, value: object) -> None:
        self.put_all({path: value})

    def put_all(self, values: Mapping[Path, object]) -> None:
        """In turn, as one edit. None removes."""
        data = self._data
        for path, value in values.items():
            data = _with(data, path, plain(value))
        self.become(typed(data, Definition))

    def append(self, path: Path, item: object) -> None:
        self.put((*path, len(self.items(path))), item)

    def insert(self, path: Path, place: int, item: object) -> None:
        items = self.items(path)
        self.put(path, [*items[:place], item, *items[place:]])
        self._forget_places(path)

    def move(self, item: Path, place: int) -> None:
        items = self.items(item[:-1])
        items.insert(place, items.pop(int(item[-1])))
        self.put(item[:-1], items)
        self._forget_places(item[:-1])

    def remove(self, path: Path, first: Mapping[Path, object] | None = None) -> None:
        """`first` is put in the same edit."""
        self._remember_names(self.definition)
        self.put_all({**(first or {}), path: None})
        self._forget_places(path[:-1] if isinstance(path[-1], int) else path)

    def become(self, definition: Definition) -> None:
        if self.locked:
            raise Refusal(self.locked)
        if definition != self.definition:
            self.done.append(self.definition)
            self.undone.clear()
            self._take(definition)

    def take_over(self, definition: Definition) -> None:
        """Starts from the rules of a file, or of another campaign."""
        if definition.game != self.book.id:
            if self.is_whole_game:
                raise Refusal(tr("These are house rules, not a whole game."))
            raise Refusal(tr("These rules are not for {game}.", game=self.book.title))
        self.become(msgspec.structs.replace(definition, id=self.played.id))

    def step(self, redo: bool) -> bool:
        """Undoes or redoes an edit. False if there is none."""
        source, target = (self.undone, self.done) if redo else (self.done, self.undone)
        if not source:
            return False
        target.append(self.definition)
        self._take(source.pop())
        self.as_formula.clear()
        return True

    def apply(self) -> None:
        if rulebooks.changes_nothing(self.definition):
            rulebooks.back_to_the_book(self._workspace, self.holder)
        else:
            rulebooks.apply_rules(self._workspace, self.holder, self.definition)
        self.played = rulebooks.draft_of(self._workspace, self.holder)
        self._rebase(self.played, self.played)
