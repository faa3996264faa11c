"""What a player sends to the GM: the sheet, the shared diary pages, and the rolls and lines made at home."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from core.exchange.cartable import writer
from core.exchange.cartable.format import FileContents
from core.exchange.cartable.rules import rules_to_send, versions_named
from core.exchange.cartable.sent_entries import SentEntries
from core.exchange.exporting import CARTABLE, write_export
from core.exchange.merge.home import is_home_made, of_own_sheet
from core.model.documents import AnyCharacter
from core.model.errors import Refusal
from core.model.kinds import ENTRY
from core.model.log.entry import AnyEntry, Home, LogEntry
from core.model.progress import ignore_progress
from core.model.text import DisplayText, tr
from core.play.log.visibility import is_public
from core.play.roster.players_copy import runs_campaign
from core.storage.library import LogScope
from core.workspace import Workspace


def contents_for_gm(workspace: Workspace, character: AnyCharacter, in_letter: bool = False) -> FileContents:
    """The same as long as nothing changes at home. The GM's library reads it through `merge.home`."""
    notes: list[DisplayText] = []
    pages = writer.diary_of(workspace, character, notes, private_pages=False)
    contents = FileContents(
        characters=(character,), pages=pages, from_home=True, in_letter=in_letter, notes=tuple(notes)
    )
    contents = writer.with_lineage_and_pictures(workspace, contents, ignore_progress, for_players=True)
    sent, notes = SentEntries(workspace, character.id), list(contents.notes)
    log = tuple(
        replace(of_own_sheet(one, character.id), home=Home(character.id, sent.sending(one)))
        for one in _to_send(workspace, character, sent, notes)
    )
    sent.store()
    return replace(
        contents,
        log=log,
        # The sheet is read by them. A campaign takes none of it.
        rulebook=rules_to_send(workspace, character),
        rule_versions=versions_named(workspace.games, log),
        notes=tuple(notes),
    )


def _to_send(
    workspace: Workspace, character: AnyCharacter, sent: SentEntries, notes: list[DisplayText]
) -> Iterator[AnyEntry]:
    """An entry that was sent, and has since been hidden or removed, goes as a blank that says which."""
    scope = LogScope(character.campaign, None if character.campaign else character.id)
    in_a_copy = character.campaign and not runs_campaign(workspace, character.campaign)
    for entry in writer.full_log(workspace, scope, notes):
        if entry.from_gm or not (entry.character or in_a_copy) or not is_home_made(entry, character.id):
            continue
        if is_public(workspace, entry):
            yield entry
        elif entry.id in sent.last or entry.home:
            yield LogEntry(id=entry.id, at=0, game=character.game, secret=True)
    here = workspace.library.taken(ENTRY, list(sent.last)) | {one.id for one in workspace.unsaved(ENTRY)}
    for entry_id in sorted(sent.last.keys() - here):
        yield LogEntry(id=entry_id, at=0, game=character.game, undone=True)


def export_for_gm(workspace: Workspace, character: AnyCharacter, path: Path) -> tuple[DisplayText, ...]:
    """Returns what had to be left out."""
    if path.suffix.lower() not in CARTABLE:
        raise Refusal(tr("{file}: a file for the GM is a .cartable file.", file=path))
    contents = contents_for_gm(workspace, character)
    write_export(workspace, path, writer.encode(contents))
    return contents.notes
