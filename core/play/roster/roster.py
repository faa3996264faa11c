"""Creating, renaming, duplicating, moving and deleting characters and campaigns."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from core.model.changes import Change, Patch, patches_between, patches_of
from core.model.colours import free_colour
from core.model.documents import (
    Campaign,
    Character,
    Clock,
    Document,
    EditedDocument,
    Rulebook,
    new_id,
    shown_name,
)
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, PAGE, RULEBOOK, EditedKind, kind_of
from core.model.text import Agreement, excerpt, tr
from core.model.values import Stored
from core.play.rulebooks import same_game, starting, title_of, with_settled_sheets
from core.rules.game import AnyGame
from core.storage.codec import to_document
from core.storage.errors import Unreadable
from core.workspace import Workspace


def named(document: EditedDocument) -> str:
    """A name short enough for a menu."""
    return excerpt(title_of(document) if isinstance(document, Rulebook) else shown_name(document.name), 40)


def check_fits(workspace: Workspace, game_id: str, campaign_id: str | None) -> None:
    if campaign_id and (campaign := workspace.campaign(campaign_id)).game != game_id:
        raise Refusal(
            tr(
                "“{campaign}” is a campaign of {game}.",
                campaign=named(campaign),
                game=workspace.game_of(campaign).title,
            )
        )


def _colour_in(workspace: Workspace, campaign_id: str | None, preferred: int | None = None) -> int | None:
    """A colour for one who joins the campaign."""
    return free_colour(workspace.table(campaign_id).characters, preferred) if campaign_id else preferred


def game_for_new(
    workspace: Workspace, game_id: str, campaign_id: str | None, rules: Rulebook | None
) -> AnyGame:
    """As a new character will play it: by its campaign's rules or, with none, by those given."""
    if rules and not campaign_id:
        return workspace.games.under(game_id, rules.rules)
    return workspace.game_at(game_id, campaign_id)


def create_character(
    workspace: Workspace,
    game_id: str,
    name: str,
    campaign_id: str | None = None,
    sheet: Stored | None = None,
    npc: bool = False,
    agreement: Agreement = "neutral",
    rules: Rulebook | None = None,
) -> str:
    """`rules` are for a character with no campaign."""
    check_fits(workspace, game_id, campaign_id)
    game = game_for_new(workspace, game_id, campaign_id, rules)
    sheet = sheet or game.new_sheet()
    if campaign_id and not npc:
        sheet = game.guide.joining(sheet, workspace.table(campaign_id))
    character = Character(id=new_id(), game=game_id, name=name, sheet=sheet, campaign=campaign_id, npc=npc)
    character = replace(character, agreement=agreement, colour=_colour_in(workspace, campaign_id))
    patches = starting(workspace, character, None if campaign_id else rules)
    workspace.apply(Change(tr("Create {name}", name=named(character)), patches))
    return character.id


def create_campaign(workspace: Workspace, game_id: str, name: str, rules: Rulebook | None = None) -> str:
    campaign = Campaign(id=new_id(), game=game_id, name=name, state=workspace.games[game_id].state_type())
    workspace.apply(Change(tr("Create {name}", name=named(campaign)), starting(workspace, campaign, rules)))
    return campaign.id


def rename(workspace: Workspace, kind: EditedKind, document_id: str, name: str) -> None:
    from core.play.roster.title_links import keeping_links  # Start-up does without it.

    document = workspace.get(kind, document_id)
    after = replace(document, name=name)
    if isinstance(after, Rulebook):
        after = replace(after, rules=replace(after.rules, name=name))
    patches = keeping_links(workspace, patches_between(document, after))
    workspace.apply(Change(tr("Rename {name}", name=named(document)), patches, merge=f"name:{document_id}"))


def copy_name(workspace: Workspace, original: EditedDocument) -> str:
    """The first of "Guard (2)", "Guard (3)"… that no neighbour has."""
    kind = kind_of(original)
    neighbours = workspace.owned(kind, kind.owner_of(original))
    taken = {header.name for header in neighbours}
    stem = re.sub(r" ?\([0-9]{1,6}\)$", "", original.name)
    return next(name for number in count(2) if (name := f"{stem} ({number})".strip()) not in taken)


def _pages_of(workspace: Workspace, owner: EditedDocument) -> Iterator[EditedDocument]:
    for header in workspace.owned(PAGE, owner.id):
        with suppress(Unreadable):
            yield workspace.get(PAGE, header.id)


def _creating_copy(workspace: Workspace, copy: EditedDocument) -> tuple[Patch, ...]:
    """`copy` still points to its original's rulebook."""
    if not isinstance(copy, Campaign | Character):
        return patches_between(None, copy)
    rules = None
    with suppress(Unreadable):
        rules = workspace.find(RULEBOOK, copy.rulebook) if copy.rulebook else None
    return starting(
        workspace, replace(copy, rulebook=None), rules if rules and rules.deleted is None else None
    )


def duplicate(workspace: Workspace, kind: EditedKind, document_id: str) -> str:
    """Copies its pages, its rules and a campaign's characters, but no log. The copies refer to each other."""
    from core.model.references import NewIds  # Start-up does without it.

    original = workspace.get(kind, document_id)
    copy = replace(original, name=copy_name(workspace, original))
    if isinstance(copy, Character):
        copy = replace(copy, colour=_colour_in(workspace, copy.campaign))
    originals: list[EditedDocument] = [copy]
    if kind is CAMPAIGN:
        originals += workspace.table(document_id).characters
    originals += [page for owner in originals for page in _pages_of(workspace, owner)]
    ids = {one.id: new_id() for one in originals}
    copies = (to_document(workspace.games, kind_of(one), NewIds(ids).in_record(one)) for one in originals)
    patches = tuple(patch for copy in copies for patch in _creating_copy(workspace, copy))
    workspace.apply(Change(tr("Duplicate {name}", name=named(original)), patches))
    return ids[document_id]


def other_game_at(workspace: Workspace, character_id: str, campaign_id: str | None) -> AnyGame | None:
    """The game that the character would have to take up in that campaign, if it is not its own."""
    character = workspace.character(character_id)
    check_fits(workspace, character.game, campaign_id)
    game = workspace.game_of(workspace.campaign(campaign_id)) if campaign_id else None
    return game if game and not same_game(workspace.game_of(character), game) else None


def move_character(workspace: Workspace, character_id: str, campaign_id: str | None) -> None:
    character = workspace.character(character_id)
    check_fits(workspace, character.game, campaign_id)
    if campaign_id == character.campaign:
        return
    colour = _colour_in(workspace, campaign_id, character.colour)
    patches = patches_between(character, replace(character, campaign=campaign_id, colour=colour))
    workspace.apply(Change(tr("Move {name}", name=named(character)), with_settled_sheets(workspace, patches)))


def delete(workspace: Workspace, kind: EditedKind, document_id: str) -> None:
    """It goes to the bin. For a campaign, see `delete_campaign`."""
    document = workspace.get(kind, document_id)
    patches = patches_between(document, replace(document, deleted=workspace.now()))
    workspace.apply(
        Change(tr("Delete {name}", name=named(document)), with_settled_sheets(workspace, patches))
    )


def delete_campaign(workspace: Workspace, campaign_id: str, with_characters: bool) -> None:
    """It goes to the bin. Its characters go with it, at the same moment, or stay with no campaign."""
    campaign, moment = workspace.campaign(campaign_id), workspace.now()
    pairs: list[tuple[Document, Document]] = [(campaign, replace(campaign, deleted=moment))]
    for member in workspace.table(campaign_id).characters:
        pairs.append(
            (member, replace(member, deleted=moment) if with_characters else replace(member, campaign=None))
        )
    patches = with_settled_sheets(workspace, patches_of(pairs))
    workspace.apply(Change(tr("Delete {name}", name=named(campaign)), patches))


def add_examples(workspace: Workspace) -> str:
    """A small campaign of each game that has one. Returns the first character's id."""
    from core.rules.content import agreement_of  # Start-up does without it.

    campaigns, characters = [], []
    for game in workspace.games:
        if (example := game.example()) is None:
            continue
        clocks = tuple(
            Clock(new_id(), one.name, one.size, one.filled, side=one.side) for one in example.clocks
        )
        campaigns.append(
            Campaign(id=new_id(), game=game.id, name=example.name, state=example.state, clocks=clocks)
        )
        characters += [
            Character(
                id=new_id(),
                game=game.id,
                name=name,
                agreement=agreement_of(name),
                sheet=sheet,
                campaign=campaigns[-1].id,
                colour=at,
            )
            for at, (name, sheet) in enumerate(example.sheets.items())
        ]
    workspace.apply(
        Change(tr("Add the examples"), patches_of((None, one) for one in (*campaigns, *characters)))
    )
    return characters[0].id
