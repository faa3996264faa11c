"""What users write down during play: lines in the log, titles, and which game session to recap."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from core.model.changes import Change, patches_between
from core.model.digests import sha256_of
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN
from core.model.log.entry import WRITTEN, AnyEntry
from core.model.text import tr
from core.model.titles import title_key
from core.play.log.new_entries import new_entry
from core.rules.game import NEW_SCENE, NEW_SESSION
from core.storage.library import LogScope
from core.workspace import Workspace

# How many game sessions back a page is recognised as a recap.
_RECAPS_KNOWN = 1000


def _not_blank(words: str) -> str:
    if not words.strip():
        raise Refusal(tr("Write something first."))
    return words.strip()


def write_line(workspace: Workspace, scope: LogScope, words: str, secret: bool = False) -> str:
    """In a campaign's log, or a lone character's. Returns the entry's id."""
    table = workspace.table(scope.campaign, None if scope.campaign else scope.character)
    owner = table.campaign or table.actor
    if owner is None:
        raise Refusal(tr("Choose a character first."))
    entry = new_entry(workspace, owner.game, table)
    entry = replace(entry, event=WRITTEN, stake=_not_blank(words), secret=secret)
    workspace.apply(Change(tr("Write in the log"), patches_between(None, entry)))
    return entry.id


def rewrite_line(workspace: Workspace, entry_id: str, words: str) -> None:
    entry = workspace.entry(entry_id)
    if _not_blank(words) != entry.stake:
        after = replace(entry, stake=words.strip(), corrected=True)
        workspace.apply(Change(tr("Rewrite a line of the log"), patches_between(entry, after)))


def hide_line(workspace: Workspace, entry_id: str, secret: bool) -> None:
    entry = workspace.entry(entry_id)
    label = tr("Hide a line from the players") if secret else tr("Show a line to the players")
    workspace.apply(Change(label, patches_between(entry, replace(entry, secret=secret))))


def strike_line(workspace: Workspace, entry_id: str, struck: bool = True) -> None:
    """It stays in the log, so that an older file does not bring it back. Players no longer read it."""
    entry = workspace.entry(entry_id)
    label = tr("Strike a line out") if struck else tr("Bring a line back")
    workspace.apply(Change(label, patches_between(entry, replace(entry, cancelled=struck))))


def titles_of(workspace: Workspace, scope: LogScope) -> Mapping[str, str]:
    """Empty outside a campaign, and for one that cannot be read."""
    with suppress(Refusal):
        if scope.campaign and (campaign := workspace.find(CAMPAIGN, scope.campaign)):
            return campaign.titles
    return {}


def set_titles(
    workspace: Workspace, campaign_id: str, session: int, scene: int, session_title: str, scene_title: str
) -> None:
    """A blank title is removed."""
    campaign = workspace.campaign(campaign_id)
    given = {title_key(session): session_title.strip(), title_key(session, scene): scene_title.strip()}
    titles = {key: title for key, title in (campaign.titles | given).items() if title}
    workspace.apply(
        Change(tr("Edit the titles"), patches_between(campaign, replace(campaign, titles=titles)))
    )


def recap_id(owner_id: str, session: int) -> str:
    """Of the page that a game session's recap is kept as."""
    return sha256_of(f"recap {session} {owner_id}".encode())[:32]


def recap_ids(owner_id: str, last_session: int) -> set[str]:
    return {recap_id(owner_id, number) for number in range(last_session, 0, -1)[:_RECAPS_KNOWN]}


def session_to_recap(latest_first: Sequence[AnyEntry]) -> int:
    """Until play is under way in this game session, it is the one before that the table needs."""
    counted = [entry for entry in latest_first if entry.counts] or latest_first
    session = counted[0].session if counted else 1
    # Pages last, since telling a recap from another page takes a digest for each game session.
    its_own = sorted((one for one in counted if one.session == session), key=lambda one: bool(one.page))
    return session if any(map(_is_play, its_own)) else max(1, session - 1)


def _is_play(entry: AnyEntry) -> bool:
    if entry.page and entry.campaign:
        return entry.page not in recap_ids(entry.campaign, entry.session)
    return entry.event not in (NEW_SESSION, NEW_SCENE)
