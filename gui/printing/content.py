"""What goes on paper: a game's description of a sheet, less what only makes sense on a screen."""

from msgspec import Struct
from msgspec.structs import replace

from core.model.documents import AnyCharacter, shown_name
from core.model.errors import Refusal
from core.model.forms.fields import (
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
)
from core.model.own_values import holds_a_secret
from core.model.text import Agreement, DisplayText, tr
from core.model.values import Stored, own_part
from core.play.roster.editing import blank_row
from core.public.characters import public_party
from core.rules.game import AnyGame
from core.rules.play_aid import PlayAid
from core.rules.table import Table
from core.workspace import Workspace

# A list that holds no more than this is a set of slots, and paper shows them all.
_MOST_SLOTS = 6


class Gap(Field, frozen=True, kw_only=True):
    """An empty box for a number."""


class PaperList(Field, frozen=True, kw_only=True):
    rows: tuple[Group, ...]
    # An empty row, repeated for as long as there is room.
    spare: Group | None


class Content(Struct, frozen=True, kw_only=True):
    game: AnyGame
    sections: tuple[Section, ...]
    # Empty on a blank sheet.
    name: DisplayText = ""
    agreement: Agreement = "neutral"
    player: str = ""
    headline: DisplayText = ""
    portrait: bytes | None = None
    aids: tuple[PlayAid, ...] = ()


def of_character(workspace: Workspace, character: AnyCharacter) -> Content:
    game, table = workspace.game_of(character), workspace.table(actor_id=character.id)
    # Paper goes to the player: what a shared secret may bear on is left to the table.
    if game.in_state and table.campaign and not holds_a_secret(table.campaign.state):
        game = game.in_state(table.campaign.state)
    return Content(
        game=game,
        aids=game.play_aids(table),
        sections=_PaperFields(game, character.sheet, blank=False).sections(),
        name=shown_name(character.name),
        agreement=character.agreement,
        player=character.player,
        headline=game.summary(character.sheet),
        portrait=workspace.picture(character.portrait),
    )


def of_party(workspace: Workspace, campaign_id: str, secrets: bool = False) -> list[Content]:
    """The sheets to hand round. With `secrets`, each is whole, and is for its own player alone."""
    sheets = [
        of_character(workspace, workspace.character(member.id) if secrets else member)
        for member in public_party(workspace, campaign_id)
    ]
    if not sheets:
        raise Refusal(tr("This campaign has no player’s character to print."))
    return sheets


def blank(game: AnyGame) -> Content:
    return Content(
        game=game,
        aids=game.play_aids(Table()),
        sections=_PaperFields(game, game.new_sheet(), blank=True).sections(),
    )


def _emptied(field: Field) -> Field:
    """The field with nothing written in it."""
    if isinstance(field, Rating) and not field.computed:
        most = field.blank_dots or field.most
        return replace(field, most=most, value=most if field.spendable else 0)
    if isinstance(field, Number):
        return Gap(path=field.path, label=field.label, caption=field.caption, bare=field.bare)
    if isinstance(field, Choice):
        return replace(field, value="", options=tuple(one for one in field.options if one.id != ""))
    if isinstance(field, Chips):
        return replace(field, value=())
    return replace(field, value=False if isinstance(field, Toggle) else "")


def _marked_as_taken(slot: Group) -> Group:
    """With no name, a slot that is taken would look free."""
    name, *others = slot.fields
    if isinstance(name, TextBox):
        name = replace(name, value=str(shown_name(name.value)))
    return replace(slot, fields=(name, *others))


class _PaperFields:
    def __init__(self, game: AnyGame, sheet: Stored, blank: bool) -> None:
        self.game = game
        self.sheet = sheet
        self.blank = blank

    def sections(self) -> tuple[Section, ...]:
        # The screen moves sections about while a character is being made; paper keeps one order.
        usual = [section.id for section in self.game.sheet_sections(self.game.sheet_type())]
        described = self.game.sheet_sections(self.sheet)
        sections = [self._section(section) for section in described if not section.screen_only]
        sections = [section for section in sections if section.children]
        if all(section.id in usual for section in sections):
            sections.sort(key=lambda section: usual.index(section.id))
        return tuple(sections)

    def _section(self, section: Section) -> Section:
        return replace(
            section,
            title=section.paper_title or section.title,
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
        if isinstance(field, Note) and field.computed and own_part(field.path):
            # A rulebook's computed field is a trait like the others, with a line for a pencil.
            return TextBox(
                path=field.path, label=field.label, bare=field.bare, value="" if empty else str(field.value)
            )
        if isinstance(field, Note):
            return field if field.value and not (empty and field.computed) else None
        return _emptied(field) if empty else field

    def _list(self, field: Rows) -> PaperList:
        # As if the list were empty, since one that is full would refuse another row.
        blank = blank_row(self.game.sheet_sections, self.sheet, replace(field, value=()))
        spare = self._rows((blank,), empty=True)
        rows = () if self.blank else self._rows(field.rows, empty=False)
        if field.most <= _MOST_SLOTS:
            rows, spare = tuple(map(_marked_as_taken, rows)) + spare * (field.most - len(rows)), ()
        return PaperList(
            path=field.path, label=field.label, bare=field.bare, rows=rows, spare=next(iter(spare), None)
        )

    def _rows(self, rows: tuple[Group, ...], empty: bool) -> tuple[Group, ...]:
        return tuple(row for row in self._fields(rows, empty) if isinstance(row, Group))
