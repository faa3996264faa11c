"""What the GM's printed screen holds. It is for the GM alone, so it has the secrets."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from core.model.colours import party_colours
from core.model.documents import AnyCharacter, Clock, shown_name
from core.model.errors import Refusal
from core.model.forms.fields import Chips, Field, Group, Note, Number, Rating, Rows, TextBox, Toggle, walk
from core.model.text import DisplayText, agreeing, join, say, tr
from core.model.values import Path, own_part
from core.rules.game import AnyGame
from core.rules.play_aid import PlayAid
from core.workspace import Workspace


class Cell(Struct, frozen=True):
    words: str = ""
    # Only "story" may be cut short for lack of room. A "tick" has words if it is ticked.
    look: Literal["number", "tick", "words", "story"] = "words"
    # The name of an icon, as that of a key skill.
    icon: str = ""


class Line(Struct, frozen=True):
    """One field of the sheet, with a cell for each character."""

    label: DisplayText
    section: str
    # It heads its section, as an attribute does its skills.
    head: bool
    cells: list[Cell]


class GmScreen(Struct, frozen=True):
    game: AnyGame
    name: DisplayText
    # Each with the number of its colour.
    party: Sequence[tuple[AnyCharacter, int]]
    lines: Sequence[Line]
    clocks: Sequence[Clock]
    # What the table holds in common, then the reminders of the rules.
    aids: Sequence[PlayAid]


def _on_paper(fields: Iterable[Field]) -> list[Field]:
    return [one for one in fields if not (one.hidden or one.screen_only)]


def _row_in_brief(row: Group) -> DisplayText:
    """Its name and its values, without its further texts."""
    name, *others = _on_paper(row.fields)
    values = tuple(one for one in others if not isinstance(one, TextBox))
    between = "\u00a0" if all(isinstance(one, Number) for one in values) else ", "
    return join((name.shown(), replace(row, fields=values).shown()), between) or shown_name("")


def _cell(field: Field, reminded: Collection[str]) -> Cell | None:
    """None for a field that is no value. Of texts, only those among `reminded` are kept."""
    if isinstance(field, Toggle):
        return Cell(str(field.shown()) if field.value else "", "tick")
    if isinstance(field, Rating) and (field.spendable or field.computed):
        return Cell(f"{field.value}/{field.most}", "number", field.icon)
    if isinstance(field, TextBox):
        return Cell(field.value, "story") if field.value in reminded else None
    if isinstance(field, Note) and not field.computed:
        return None
    if isinstance(field, Rows):
        cells = [cell for row in field.rows for cell in _on_paper(row.fields)[1:]]
        told = all(isinstance(one, TextBox | Toggle) for one in cells) and any(
            isinstance(one, TextBox) for one in cells
        )
        # Relationships say nothing by their names alone. An empty list of wounds is left to a pencil.
        if (told and not own_part(field.path)) or not (field.rows or field.blank_counts):
            return None
        scored = field.blank_counts or any(isinstance(one, Number) for one in cells)
        return Cell(str(join(map(_row_in_brief, field.rows), "\n")), "words" if scored else "story")
    words = str(field.shown())
    if isinstance(field, Group) and any(isinstance(one, TextBox) for one in field.fields):
        return Cell(words, "story") if field.fields[0].shown() else None
    if not (words or isinstance(field, Chips | Group)):
        return None
    return Cell(words, "number" if any(map(str.isdigit, words)) and len(words) < 7 else "words", field.icon)


def _lines(game: AnyGame, party: Sequence[AnyCharacter]) -> list[Line]:
    # The window moves sections about while a character is being made.
    sections: dict[str, dict[Path, Line]] = {one.id: {} for one in game.sheet_sections(game.sheet_type())}
    for index, character in enumerate(party):
        with agreeing(character.agreement):
            on_card = (*game.at_table.glance(character.sheet).reminders, *game.card(character.sheet))
            reminded = {str(one.shown()) for one in on_card} - {""}
            for section in (one for one in game.sheet_sections(character.sheet) if not one.screen_only):
                for field in _on_paper(section.children):
                    if cell := _cell(field, reminded):
                        head = field is section.head and bool(section.icon)
                        line = Line(field.label, section.id, head, [Cell()] * len(party))
                        sections.setdefault(section.id, {}).setdefault(field.path, line).cells[index] = cell
    return [line for lines in sections.values() for line in lines.values()]


def _in_common(fields: Sequence[Field]) -> Iterator[str]:
    texts = {one.value for one in walk(fields) if isinstance(one, TextBox)}
    for field in _on_paper(fields):
        if (cell := _cell(field, texts)) and cell.words:
            words = cell.words.replace("\n", ", ")
            if isinstance(field, Group):
                words = str(join(join((one.caption, one.shown()), "\u00a0") for one in field.fields))
            yield say("{field}: {change}", field=field.label, change=words)


def gm_screen(workspace: Workspace, campaign_id: str) -> GmScreen:
    """The players' characters, absent or not, under the rules that the table plays by."""
    campaign, table = workspace.campaign(campaign_id), workspace.table(campaign_id)
    if campaign.for_players:
        raise Refusal(tr("Open a campaign that you run."))
    game = workspace.game_of(campaign)
    if game.in_state:
        game = game.in_state(campaign.state)
    # One that cannot be read is refused, not left out in silence.
    members = [workspace.character(header.id) for header in workspace.members(campaign_id)]
    party, colours = [one for one in members if not one.npc], party_colours(members)
    common = tuple(_in_common(game.settings(campaign.state)))
    shared = [PlayAid(title=tr("At this table"), icon="users", sentences=common)] if common else []
    return GmScreen(
        game,
        shown_name(campaign.name),
        [(one, colours[one.id]) for one in party],
        _lines(game, party),
        campaign.clocks,
        (*shared, *game.play_aids(table)),
    )
