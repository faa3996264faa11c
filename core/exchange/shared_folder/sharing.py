"""Starts and ends the sharing of a campaign: its folder, and each player's invitation."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from core.exchange.cartable import writer
from core.exchange.cartable.format import FileContents
from core.exchange.disk import not_written
from core.exchange.exporting import player_files, write_export
from core.exchange.for_players import next_number, table_contents, with_own
from core.exchange.shared_folder import letters
from core.exchange.shared_folder.pieces import derived
from core.model.changes import Change
from core.model.documents import AnyCharacter
from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from core.model.progress import Progress, counted, ignore_progress
from core.model.text import tr
from core.play.roster.players_copy import runs_campaign
from core.play.roster.roster import named
from core.public.campaign import own_character, public_campaign
from core.storage import second_folder
from core.storage.errors import Unreadable
from core.storage.library import LogScope
from core.storage.links_table import FolderLink, Swap, is_within
from core.workspace import Workspace

_KEY_BYTES = 32


def links_of(workspace: Workspace, campaign_id: str) -> list[FolderLink]:
    """Empty for a campaign that is not shared."""
    return [link for link in workspace.library.folder_links() if link.campaign == campaign_id]


def key_of(link: FolderLink) -> bytes:
    """The GM's library works it out, so that one restored from an earlier backup can do so again."""
    if not link.gm:
        return link.secret
    return derived(link.secret, "invitation", f"{link.earlier} {link.character}".encode())


def is_marked(link: FolderLink) -> bool:
    """Whether the folder says that the invitation was withdrawn."""
    return letters.withdrawn(Path(link.folder), link.directory, key_of(link))


def is_active(workspace: Workspace, link: FolderLink) -> bool:
    """Whether anything is exchanged for it. Nothing is for one who has left, is in the bin or is an NPC."""
    try:
        character = workspace.find(CHARACTER, link.character)
    except Unreadable:
        return False
    playing = character and character.campaign == link.campaign and character.deleted is None
    return bool(playing and character and not (character.npc or link.withdrawn))


def players_characters(workspace: Workspace, campaign_id: str) -> list[AnyCharacter]:
    return [one for one in writer.readable_members(workspace, campaign_id, []) if not one.npc]


def first_link(model: FolderLink, character_id: str, earlier: int = 0) -> FolderLink:
    """A link in the campaign of `model`, for that character's first invitation that was never withdrawn."""
    link = FolderLink(
        campaign=model.campaign,
        character=character_id,
        folder=model.folder,
        gm=True,
        secret=model.secret,
        directory=model.directory,
        earlier=earlier,
    )
    while is_marked(link):
        link = replace(link, earlier=link.earlier + 1)
    return link


def _store(workspace: Workspace, swaps: Iterable[Swap]) -> None:
    if changed := [(before, after) for before, after in swaps if before != after]:
        workspace.take_in(Change("", ()), changed)


def _checked_folder(workspace: Workspace, folder: Path, gm: bool) -> str:
    """Its full path. Refuses one that cannot be shared."""
    if not os.path.isdir(folder):  # noqa: PTH112
        raise Refusal(tr("{folder} is not a folder that can be opened.", folder=folder))
    if is_within(workspace.library.folder, folder) or is_within(folder, workspace.library.folder):
        raise Refusal(tr("The library and the shared folder must be apart. Choose another folder."))
    if gm and second_folder.has_copies(folder):
        raise Refusal(tr("This folder holds backups, which the table could read. Choose another folder."))
    return os.path.abspath(folder)  # noqa: PTH100


def check_apart(path: Path, folder: Path) -> None:
    """Refuses to put invitations where the whole table could read them."""
    if is_within(path, folder):
        raise Refusal(
            tr(
                "An invitation is for one player alone: in the shared folder, the others could use it to "
                "read that player’s secrets. Save it somewhere else."
            )
        )


def share(workspace: Workspace, campaign_id: str, folder: Path) -> None:
    """Shares it there, with each player's character. Invitations that were given or withdrawn stay so."""
    campaign, path = workspace.campaign(campaign_id), _checked_folder(workspace, folder, gm=True)
    if campaign.for_players:
        raise Refusal(
            tr("This is a player’s copy of “{name}”. Only its GM can share it.", name=named(campaign))
        )
    links = {link.character: link for link in links_of(workspace, campaign_id)}
    characters, secret = players_characters(workspace, campaign_id), letters.new_secret()
    if not characters:
        raise Refusal(tr("“{name}” has no player’s character to invite.", name=named(campaign)))
    new = FolderLink(
        campaign=campaign_id,
        character="",
        folder=path,
        gm=True,
        secret=secret,
        directory=letters.directory_of(secret),
    )
    given = {key: replace(link, folder=path) for key, link in links.items() if link.gm}
    model = next(iter(given.values()), new)
    try:
        (Path(path) / model.directory).mkdir(exist_ok=True)
    except OSError as error:
        raise not_written(folder, error) from error
    given |= {one.id: first_link(model, one.id) for one in characters if one.id not in given}
    _store(workspace, ((links.get(key), given.get(key)) for key in links | given))


def move(workspace: Workspace, campaign_id: str, folder: Path) -> None:
    """Notes where the shared folder now is, for the GM or for a player."""
    path = _checked_folder(workspace, folder, runs_campaign(workspace, campaign_id))
    _store(workspace, ((link, replace(link, folder=path)) for link in links_of(workspace, campaign_id)))


def _link_and_model(workspace: Workspace, character_id: str) -> tuple[FolderLink | None, FolderLink]:
    """That character's link, if it has one, and any link of its campaign."""
    character = workspace.character(character_id)
    links = [link for link in links_of(workspace, character.campaign or "") if link.gm]
    if not links:
        raise Refusal(tr("“{name}” is in no campaign that you share.", name=named(character)))
    return next((link for link in links if link.character == character_id), None), links[0]


def invite(workspace: Workspace, character_id: str) -> None:
    """Gives an invitation to a character who has none, or whose last one was withdrawn."""
    link, model = _link_and_model(workspace, character_id)
    if link is None or link.withdrawn or is_marked(link):
        _store(workspace, [(link, first_link(model, character_id, link.earlier + 1 if link else 0))])


def withdraw(workspace: Workspace, character_id: str) -> None:
    """That player gets nothing more, and nothing more is taken from them."""
    link, model = _link_and_model(workspace, character_id)
    after = replace(link or first_link(model, character_id), withdrawn=True, waiting=0)
    _store(workspace, [(link, after)])
    # If the folder is away, the next exchange does it.
    with suppress(OSError):
        mark_withdrawn(after)


def mark_withdrawn(link: FolderLink) -> None:
    """Tells the folder of each invitation of that character that the GM has withdrawn. Raises OSError."""
    for earlier in range(link.earlier + link.withdrawn):
        letters.withdraw(Path(link.folder), link.secret, key_of(replace(link, earlier=earlier)))


def stop(workspace: Workspace, campaign_id: str) -> None:
    """The GM withdraws every invitation, or a player leaves. Each library keeps what it holds."""
    links = links_of(workspace, campaign_id)
    _store(workspace, ((link, None) for link in links))
    for link in links:
        with suppress(OSError):
            if link.gm:
                mark_withdrawn(replace(link, withdrawn=True))
            letters.send(Path(link.folder), link.secret, (), workspace.now())


def write_invitations(
    workspace: Workspace, campaign_id: str, directory: Path, progress: Progress = ignore_progress
) -> dict[Path, AnyCharacter]:
    """Writes there a file for each character who is invited, and returns them."""
    invited = {link.character for link in links_of(workspace, campaign_id) if not link.withdrawn}
    files = player_files(workspace, campaign_id, directory, [])
    files = {path: character for path, character in files.items() if character.id in invited}
    _write(workspace, campaign_id, files, progress)
    return files


def write_invitation(
    workspace: Workspace, character_id: str, path: Path, progress: Progress = ignore_progress
) -> None:
    """Invites that character if need be."""
    invite(workspace, character_id)
    character = workspace.character(character_id)
    _write(workspace, character.campaign or "", {path: character}, progress)


def _write(
    workspace: Workspace, campaign_id: str, files: Mapping[Path, AnyCharacter], progress: Progress
) -> None:
    links = {link.character: link for link in links_of(workspace, campaign_id)}
    log = counted(writer.full_log(workspace, LogScope(campaign_id), [], progress), progress)
    known = public_campaign(workspace, campaign_id, log)
    table = table_contents(workspace, known, next_number(workspace, known.campaign))
    for path, character in files.items():
        link = links[character.id]
        check_apart(path, Path(link.folder))
        contents = with_own(workspace, table, own_character(workspace, character), progress)
        contents = replace(contents, invitation=link.directory + key_of(link).hex())
        write_export(workspace, path, writer.encode(contents, progress), progress)


def link_for(workspace: Workspace, contents: FileContents) -> FolderLink:
    """The link that an invitation gives, with no folder yet. Refuses any other file, and the GM's library."""
    code = b""
    with suppress(ValueError):
        code = bytes.fromhex(contents.invitation)
    if len(code) <= _KEY_BYTES or not contents.from_gm or len(contents.characters) != 1:
        raise Refusal(tr("This file is not an invitation. Ask the GM for yours."))
    if runs_campaign(workspace, contents.main.id):
        raise Refusal(tr("This invitation is for a player, and you have the GM’s copy of the campaign."))
    return FolderLink(
        campaign=contents.main.id,
        character=contents.characters[0].id,
        folder="",
        gm=False,
        secret=code[-_KEY_BYTES:],
        directory=code[:-_KEY_BYTES].hex(),
    )


def table_near(picked: Path, directory: str) -> Path | None:
    """The folder that holds the GM's `directory`: the one picked, one around it, or one just inside it."""
    folders = [picked, *picked.parents]
    with suppress(OSError):
        folders += sorted(picked.iterdir())
    for folder in folders:
        with suppress(OSError):
            if (folder / directory).is_dir():
                return folder
    return None


def check_joining(workspace: Workspace, contents: FileContents, folder: Path) -> FolderLink:
    """The link that `join` would store. The GM's files need not have arrived yet."""
    link = replace(link_for(workspace, contents), folder=_checked_folder(workspace, folder, gm=False))
    if is_marked(link):
        raise Refusal(tr("This invitation was withdrawn. Ask the GM for another."))
    return link


def join(workspace: Workspace, contents: FileContents, folder: Path) -> None:
    """Takes up an invitation, once it has been imported like any file. Again, it only changes the folder."""
    link = check_joining(workspace, contents, folder)
    workspace.campaign(link.campaign)
    move(workspace, link.campaign, folder)
    old = next((one for one in links_of(workspace, link.campaign) if one.character == link.character), None)
    # The campaign may have been removed since its last letter was read.
    _store(workspace, [(old, replace(old, look_again=True) if old and old.secret == link.secret else link)])
