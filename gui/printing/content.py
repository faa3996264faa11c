"""What goes on paper: a game's description of a sheet, less what only makes sense on a screen."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.documents import Character, shown_name
from core.errors import Refusal
from core.fields import (
    Chips,
    Choice,
    Field,
    Group,
    Note,
    Number,
    Rating,
    Rows,
    Section,
    TextBox,
    Toggle,
    find,
    walk,
)
from core.game import AnyGame
from core.games import game_of
from core.text import Words
from core.values import Path, set_at
from core.workspace import Workspace

# Where a title starts to report the state of play: "Luck 2 / 3", "Conditions · −1 die".
_STATE = re.compile(r"\s[·(].*|\s[+−]?[dD]?\d.*", re.DOTALL)


class Gap(Field, frozen=True, kw_only=True):
    """An empty box for a number."""


class List(Field, frozen=True, kw_only=True):
    rows: tuple[Group, ...]
    # An empty row to pencil in, unless the list is full.
    spare: Group | None


class Content(Struct, frozen=True, kw_only=True):
    game: Words
    sections: tuple[Section, ...]
    # Empty on a blank sheet.
    name: Words = ""
    player: str = ""
    headline: Words = ""
    portrait: bytes | None = None


def of_character(workspace: Workspace, character: Character[Any]) -> Content:
    game = game_of(character.game)
    return Content(
        game=game.title,
        sections=_Reader(game, character.sheet, blank=False).sections(),
        name=shown_name(character.name),
        player=character.player,
        headline=game.summary(character.sheet),
        portrait=workspace.portrait(character.portrait),
    )


def party_of(workspace: Workspace, campaign_id: str) -> list[Character[Any]]:
    """The GM's own characters are not handed round. One that cannot be read is refused, not skipped."""
    members = (workspace.character(head.id) for head in workspace.members(campaign_id))
    return [member for member in members if not member.npc]


def blank(game: AnyGame) -> Content:
    return Content(game=game.title, sections=_Reader(game, game.sheet_type(), blank=True).sections())


def _other_values(field: Field) -> list[object]:
    if isinstance(field, Number):
        return [field.least, field.most]
    if isinstance(field, Toggle):
        return [not field.value]
    if isinstance(field, Choice):
        return [option.id for option in field.options[-1:]]
    if isinstance(field, Chips):
        return [(option.id,) for option in field.options[-1:]]
    return ["x"] if isinstance(field, TextBox) else []


class _Reader:
    def __init__(self, game: AnyGame, sheet: object, blank: bool) -> None:
        self.game = game
        self.sheet = sheet
        self.blank = blank
        self.described = game.describe(sheet)
        self.computed = set(self._computed()) if blank else set()

    def _describe_with(self, path: Path, value: object) -> tuple[Section, ...]:
        with suppress(Refusal):
            return self.game.describe(set_at(self.sheet, path, value))
        return ()

    def _computed(self) -> Iterator[Path]:
        """The notes and numbers of dots that follow other values, found by changing each value in turn."""
        before = {field.path: field for field in walk(self.described)}
        for changed in before.values():
            for value in _other_values(changed):
                other = self._describe_with(changed.path, value)
                after = {field.path: field for field in walk(other)} if other else before
                for path, field in before.items():
                    now = after.get(path)
                    if isinstance(field, Note) and (not now or now.hidden or now.shown() != field.value):
                        yield path
                    if isinstance(field, Rating) and isinstance(now, Rating) and now.most != field.most:
                        yield path

    def sections(self) -> tuple[Section, ...]:
        # The screen moves sections about while a character is being made; paper keeps one order.
        usual = [section.id for section in self.game.describe(self.game.sheet_type())]
        sections = [self._section(section) for section in self.described if not section.screen_only]
        sections = [section for section in sections if section.children]
        if all(section.id in usual for section in sections):
            sections.sort(key=lambda section: usual.index(section.id))
        return tuple(sections)

    def _section(self, section: Section) -> Section:
        return replace(
            section,
            # A pencil would soon prove that part wrong, and the fields say the same.
            title=_STATE.sub("", str(section.title)),
            head=self._field(section.head, self.blank) if section.head else None,
            fields=self._fields(section.fields, self.blank),
        )

    def _fields(self, fields: tuple[Field, ...], empty: bool) -> tuple[Field, ...]:
        return tuple(kept for field in fields if (kept := self._field(field, empty)))

    def _field(self, field: Field, empty: bool) -> Field | None:
        if field.hidden or field.screen_only:
            return None
        if isinstance(field, Rows):
            return self._list(field)
        if isinstance(field, Group):
            cells = self._fields(field.fields, empty)
            return replace(field, fields=cells) if cells else None
        if isinstance(field, Note):
            return field if field.value and field.path not in self.computed else None
        return self._emptied(field) if empty else field

    def _emptied(self, field: Field) -> Field:
        if isinstance(field, Rating) and field.path not in self.computed:
            return replace(field, value=0)
        if isinstance(field, Number):
            return Gap(path=field.path, label=field.label, caption=field.caption, bare=field.bare)
        if isinstance(field, Choice):
            return replace(field, value="", options=tuple(one for one in field.options if one.id != ""))
        if isinstance(field, Chips):
            return replace(field, value=())
        return replace(field, value=False if isinstance(field, Toggle) else "")

    def _list(self, field: Rows) -> List:
        longer = None
        if len(field.value) < field.most:
            longer = find(self._describe_with(field.path, (*field.value, field.blank)), field.path)
        spare = self._field(longer.rows[-1], True) if isinstance(longer, Rows) and longer.rows else None
        rows = () if self.blank else self._fields(field.rows, False)
        return List(
            path=field.path,
            label=field.label,
            caption=field.caption,
            bare=field.bare,
            rows=tuple(row for row in rows if isinstance(row, Group)),
            spare=spare if isinstance(spare, Group) else None,
        )
