"""A campaign as the players' screen may show it."""

from fractions import Fraction
from functools import partial
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from core.model.colours import party_colours
from core.model.documents import AnyCampaign, AnyCharacter, Campaign, Clock, Page, shown_name
from core.model.errors import Refusal
from core.model.forms.fields import Buttons, Field, Group, Note, Rating, TextBox, Toggle
from core.model.log.entry import CLUE_FOUND, AnyEntry
from core.model.marks import without_secrets
from core.model.own_values import noted
from core.model.text import DisplayText, agreed, excerpt, fold, join, tr
from core.play.log.visibility import is_public_id
from core.public.characters import public_character
from core.public.log import PublicEntry, is_hidden, public_entry, without_its_secrets
from core.public.pages import public_page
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
    # Those of the lines that tell of a wound or a condition.
    ailments: tuple[DisplayText, ...] = ()
    # What is drawn as dots, and so is not among the lines.
    dots: tuple[Rating, ...] = ()


class PublicChoice(Struct, frozen=True):
    label: DisplayText
    cost: DisplayText
    chance: Fraction | None
    # What that is the chance of.
    chance_of: DisplayText


class PublicTable(Struct, frozen=True):
    name: DisplayText
    roll: PublicEntry | None
    party: tuple[PublicCard, ...]
    clocks: tuple[Clock, ...]
    # For the game's own panel: the public state, and the players' characters without their secrets.
    table: AnyTable
    # What the party holds together.
    in_common: tuple[Note, ...]
    # What its roller can still do about the roll.
    choices: tuple[PublicChoice, ...] = ()
    # The clues found in this scene since that roll, the latest first.
    clues: tuple[Page, ...] = ()


def _line(field: Field) -> DisplayText:
    if field.hidden or isinstance(field, Buttons | Rating):
        return ""
    if isinstance(field, Group):
        return join(map(_line, field.fields))
    if isinstance(field, Toggle):
        return field.label if field.value else ""
    shown = field.shown()
    if isinstance(field, TextBox) and shown and not field.bare:
        return tr("{field}: {change}", field=field.label, change=shown)
    return join(("" if field.bare else field.label, shown), "\u00a0") if shown and shown != "—" else ""


def _lines(game: AnyGame, character: AnyCharacter) -> tuple[DisplayText, ...]:
    lines = filter(None, map(_line, game.card(character.sheet)))
    return tuple(agreed(line, character.agreement) for line in lines)


def subtitle(game: AnyGame, character: AnyCharacter) -> DisplayText:
    """The summary or, where the party card already says that, the player's name."""
    summary = agreed(game.summary(character.sheet), character.agreement)
    repeated = any(fold(str(line)).startswith(fold(str(summary))) for line in _lines(game, character))
    return excerpt(character.player, 40) if repeated else summary


def _ailments(game: AnyGame, character: AnyCharacter) -> tuple[DisplayText, ...]:
    """The lines of the fields that its health is named after, if something ails it."""
    health = game.at_table.glance(character.sheet).health
    names = str(health.label).split(" · ") if health and health.strong else []
    fields = (one for one in game.card(character.sheet) if one.label and str(one.label) in names)
    return tuple(agreed(line, character.agreement) for line in map(_line, fields) if line)


def _card(game: AnyGame, character: AnyCharacter) -> PublicCard:
    return PublicCard(
        shown_name(character.name),
        character.portrait,
        subtitle(game, character),
        _lines(game, character),
        character.colour,
        _ailments(game, character),
        tuple(one for one in game.card(character.sheet) if isinstance(one, Rating) and not one.hidden),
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
        state=without_secrets(
            noted(campaign.state, workspace.game_of(campaign).own_marks), partial(is_public_id, workspace)
        ),
    )


def _latest(workspace: Workspace, campaign: AnyCampaign) -> tuple[AnyEntry | None, tuple[Page, ...]]:
    """The scene's last public roll, unless what it was about has ended since, and the clues found after."""
    # As the end of an Extended Trouble.
    concluding = {
        one.id for one in workspace.game_of(campaign).actions if one.resets and one.place != "sheet"
    }
    clues: dict[str, Page] = {}
    for entry in islice(workspace.whole_log(LogScope(campaign.id)), _RECENT):
        in_scene = (entry.session, entry.scene) == (campaign.session, campaign.scene)
        telling = entry.event in ("", CLUE_FOUND, *concluding)
        if not (in_scene and entry.counts and telling) or is_hidden(workspace, entry):
            continue
        if entry.event != CLUE_FOUND:
            return None if entry.event else entry, tuple(clues.values())
        if clue := page_for_screen(workspace, campaign.id, entry.page):
            clues.setdefault(clue.id, clue)
    return None, tuple(clues.values())


def page_for_screen(workspace: Workspace, campaign_id: str, page_id: str | None) -> Page | None:
    """As players know it. None if they do not, or if it is another campaign's."""
    try:
        page = public_page(workspace, page_id)
    except Refusal:
        # What it links to cannot be read for now. The rest of the screen must still follow the GM.
        return None
    return page if page and page.campaign == campaign_id else None


def _choices(workspace: Workspace, public: AnyTable, entry: AnyEntry) -> tuple[PublicChoice, ...]:
    """The steps left to a roll that has an outcome, and their odds, worked out from what players know."""
    if entry.roll is None or entry.finished or without_its_secrets(workspace, entry):
        return ()
    rules = workspace.game_of(entry).rolls
    if rules.read(entry.roll).outcome is None:
        return ()
    steps = rules.steps(replace(public, actor_id=entry.character, entry_id=entry.id), entry.roll)
    return tuple(
        PublicChoice(step.label, step.cost, step.chance, step.chance_of)
        for step in steps
        if not step.unavailable
    )


def public_table(workspace: Workspace, campaign_id: str) -> PublicTable:
    whole = workspace.campaign(campaign_id)
    campaign = _public_campaign(workspace, whole)
    players = (one for one in workspace.table(campaign_id).characters if not one.npc)
    colours = party_colours(workspace.table(campaign_id).characters)
    table: AnyTable = Table(
        campaign, tuple(replace(public_character(workspace, one), colour=colours[one.id]) for one in players)
    )
    roll, clues = _latest(workspace, whole)
    return PublicTable(
        shown_name(campaign.name),
        public_entry(workspace, roll) if roll else None,
        tuple(_card(workspace.game_of(one), one) for one in table.party),
        campaign.clocks,
        table,
        workspace.game_of(whole).at_table.in_common(campaign.state),
        _choices(workspace, table, roll) if roll else (),
        clues,
    )
