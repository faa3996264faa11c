"""What the players' screen may show. It draws nothing but this, so no secret can reach it."""

from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.documents import Character, Clock, shown_name
from core.entry import Entry
from core.fields import Buttons, Field, Group, Rating, Toggle
from core.games import game_of
from core.library.store import LogScope
from core.play.journal import account
from core.roll import Reading
from core.text import Words, excerpt, fold, join
from core.workspace import Workspace

# How far back the last public roll is looked for.
_RECENT = 200


class PublicRoll(Struct, frozen=True):
    heading: Words
    stake: str
    reading: Reading


class PublicCharacter(Struct, frozen=True):
    name: Words
    portrait: str
    summary: Words
    lines: tuple[Words, ...]


class PublicTable(Struct, frozen=True):
    name: Words
    roll: PublicRoll | None
    party: tuple[PublicCharacter, ...]
    clocks: tuple[Clock, ...]


def _line(field: Field) -> Words:
    if field.secret or field.hidden or isinstance(field, Buttons):
        return ""
    if isinstance(field, Group):
        return join(map(_line, field.fields))
    if isinstance(field, Toggle):
        return field.label if field.value else ""
    if isinstance(field, Rating):
        return join((field.label, "●" * field.value + "○" * (field.most - field.value) or "0"), " ")
    shown = field.shown()
    return join(("" if field.bare else field.label, shown), "\u00a0") if shown and shown != "—" else ""


def _lines(character: Character[Any]) -> tuple[Words, ...]:
    return tuple(filter(None, map(_line, game_of(character.game).card(character.sheet))))


def subtitle(character: Character[Any]) -> Words:
    """The summary or, where the party card already says that, the player's name."""
    summary = game_of(character.game).summary(character.sheet)
    repeated = any(fold(str(line)).startswith(fold(str(summary))) for line in _lines(character))
    return excerpt(character.player, 40) if repeated else summary


def _character(character: Character[Any]) -> PublicCharacter:
    return PublicCharacter(
        shown_name(character.name), character.portrait, subtitle(character), _lines(character)
    )


def _is_public(workspace: Workspace, entry: Entry[Any, Any]) -> bool:
    if entry.event or entry.secret or not entry.counts:
        return False
    roller = workspace.find("character", entry.character) if entry.character else None
    return not (roller and roller.npc)


def public_table(workspace: Workspace, campaign_id: str) -> PublicTable:
    table, campaign = workspace.table(campaign_id), workspace.campaign(campaign_id)
    recent = islice(workspace.whole_log(LogScope(campaign_id)), _RECENT)
    roll = None
    if entry := next((one for one in recent if _is_public(workspace, one)), None):
        told = account(entry)
        # The breakdown can name an NPC who helped.
        roll = PublicRoll(told.heading, entry.stake, replace(told.reading, breakdown="", tags=()))
    clocks = tuple(clock for clock in campaign.clocks if not clock.secret)
    return PublicTable(shown_name(campaign.name), roll, tuple(map(_character, table.party)), clocks)
