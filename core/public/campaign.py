"""A campaign as the whole table knows it, with what one player alone may add."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from core.model.colours import party_colours
from core.model.documents import AnyCampaign, AnyCharacter, Page
from core.model.errors import Refusal
from core.model.log.entry import AnyEntry
from core.model.text import tr
from core.play.roster.roster import named
from core.public.characters import own_sheet, public_character
from core.public.entries import public_entries
from core.public.late_secrets import without_held_back
from core.public.pages import public_pages
from core.public.table import public_table
from core.workspace import Workspace


class PublicCampaign(Struct, frozen=True, kw_only=True):
    campaign: AnyCampaign
    pages: tuple[Page, ...]
    log: tuple[AnyEntry, ...]


class OwnCharacter(Struct, frozen=True):
    """A character as its player may see it: the whole sheet and the diary, and nothing of the GM's."""

    character: AnyCharacter
    diary: tuple[Page, ...]


def public_campaign(
    workspace: Workspace,
    campaign_id: str,
    log: Iterable[AnyEntry],
    entries: Callable[[Workspace, Iterable[AnyEntry]], Iterable[AnyEntry]] = public_entries,
) -> PublicCampaign:
    campaign = public_table(workspace, campaign_id).table.campaign
    assert campaign is not None
    return PublicCampaign(
        campaign=replace(campaign, for_players=True),
        pages=tuple(public_pages(workspace, campaign_id)),
        log=tuple(entries(workspace, without_held_back(workspace, log))),
    )


def own_character(workspace: Workspace, character: AnyCharacter) -> OwnCharacter:
    if character.npc and character.campaign:
        raise Refusal(tr("“{name}” is an NPC, whose sheet is not for the players.", name=named(character)))
    diary = tuple(
        Page(
            id=page.id,
            game=page.game,
            name=page.name,
            character=character.id,
            category=page.category,
            chapter=page.chapter,
            position=page.position,
            text=page.text,
            known=page.known,
            shared=page.shared,
            picture=page.picture,
            pins=page.pins,
            finished=page.finished,
        )
        for page in workspace.pages(character.id)
    )
    # An automatic colour depends on the rest of the party, which the player's library lacks.
    party = workspace.table(character.campaign).characters if character.campaign else ()
    colour = party_colours(party).get(character.id)
    sheet = own_sheet(workspace, character)
    own = replace(public_character(workspace, character), sheet=sheet, absent=False, colour=colour)
    return OwnCharacter(own, diary)
