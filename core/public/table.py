"""A campaign as the players' screen may show it."""

from functools import partial
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from core.model.colours import party_colours
from core.model.documents import AnyCampaign, AnyCharacter, Campaign, Clock, shown_name
from core.model.forms.fields import Buttons, Field, Group, Note, Rating, Toggle
from core.model.log.entry import AnyEntry
from core.model.marks import without_secrets
from core.model.text import DisplayText, excerpt, fold, join
from core.play.log.visibility import is_public_id
from core.public.characters import public_character
from core.public.log import PublicEntry, is_hidden, public_entry
from core.rules.game import AnyGame, AnyTable
from core.rules.table import Table
from core.storage.library import LogScope
from core.workspace import Workspace

# How far back the last public roll is looked for.
_RECENT = 200


class PublicCard(Struct, frozen=True):
    name: DisplayText
    portrait: str
    summary: DisplayText
    lines: tuple[DisplayText, ...]
    colour: int | None = None
    # Wounded, or under a condition.
    ailing: bool = False


class PublicTable(Struct, frozen=True):
    name: DisplayText
    roll: PublicEntry | None
    party: tuple[PublicCard, ...]
    clocks: tuple[Clock, ...]
    # For the game's own panel: the public state, and the players' characters without their secrets.
    table: AnyTable
    # What the party holds together.
    in_common: tuple[Note, ...]


def _line(field: Field) -> DisplayText:
    if field.hidden or isinstance(field, Buttons):
        return ""
    if isinstance(field, Group):
        return join(map(_line, field.fields))
    if isinstance(field, Toggle):
        return field.label if field.value else ""
    if isinstance(field, Rating):
        return join((field.label, "●" * field.value + "○" * (field.most - field.value) or "0"), " ")
    shown = field.shown()
    return join(("" if field.bare else field.label, shown), "\u00a0") if shown and shown != "—" else ""


def _lines(game: AnyGame, character: AnyCharacter) -> tuple[DisplayText, ...]:
    return tuple(filter(None, map(_line, game.card(character.sheet))))


def subtitle(game: AnyGame, character: AnyCharacter) -> DisplayText:
    """The summary or, where the party card already says that, the player's name."""
    summary = game.summary(character.sheet)
    repeated = any(fold(str(line)).startswith(fold(str(summary))) for line in _lines(game, character))
    return excerpt(character.player, 40) if repeated else summary


def _card(game: AnyGame, character: AnyCharacter) -> PublicCard:
    health = game.at_table.glance(character.sheet).health
    return PublicCard(
        shown_name(character.name),
        character.portrait,
        subtitle(game, character),
        _lines(game, character),
        character.colour,
        bool(health and health.strong),
    )


def _public_campaign(workspace: Workspace, campaign: AnyCampaign) -> AnyCampaign:
    return Campaign(
        id=campaign.id,
        game=campaign.game,
        name=campaign.name,
        session=campaign.session,
        scene=campaign.scene,
        titles=campaign.titles,
        clocks=tuple(clock.for_players() for clock in campaign.clocks if not clock.secret),
        state=without_secrets(campaign.state, partial(is_public_id, workspace)),
    )


def last_public_roll(workspace: Workspace, campaign: AnyCampaign) -> AnyEntry | None:
    """The latest of this scene that players may see, unless what it was about has ended since."""
    # As the end of an Extended Trouble.
    concluding = {
        one.id for one in workspace.game_of(campaign).actions if one.resets and one.place != "sheet"
    }
    for entry in islice(workspace.whole_log(LogScope(campaign.id)), _RECENT):
        in_scene = (entry.session, entry.scene) == (campaign.session, campaign.scene)
        if in_scene and entry.counts and entry.event in ("", *concluding) and not is_hidden(workspace, entry):
            return None if entry.event else entry
    return None


def public_table(workspace: Workspace, campaign_id: str) -> PublicTable:
    campaign = _public_campaign(workspace, workspace.campaign(campaign_id))
    players = (one for one in workspace.table(campaign_id).characters if not one.npc)
    colours = party_colours(workspace.table(campaign_id).characters)
    table: AnyTable = Table(
        campaign, tuple(replace(public_character(one), colour=colours[one.id]) for one in players)
    )
    roll = last_public_roll(workspace, campaign)
    return PublicTable(
        shown_name(campaign.name),
        public_entry(workspace, roll) if roll else None,
        tuple(_card(workspace.game_of(one), one) for one in table.party),
        campaign.clocks,
        table,
        workspace.game_of(campaign).at_table.in_common(campaign.state),
    )
