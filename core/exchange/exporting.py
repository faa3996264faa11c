"""Writes characters, campaigns and logs to files."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from core.documents import Campaign, Character
from core.errors import Refusal
from core.exchange import packing
from core.exchange.disk import safe_file_name, write_atomically
from core.exchange.layout import SUFFIX, Parcel, Progress, unwatched
from core.exchange.log_text import log_csv, log_markdown
from core.exchange.markdown import sheet_markdown
from core.library.store import LogScope
from core.play.roster import named
from core.text import Words, fold, join, say, tr
from core.workspace import Workspace

MARKDOWN = ".md"
CSV = ".csv"
V = TypeVar("V")


def check_target(workspace: Workspace, path: Path) -> None:
    with suppress(OSError):
        if path.samefile(workspace.library.path):
            raise Refusal(tr("{file} is the library itself. Choose another name.", file=path))


def _write(workspace: Workspace, path: Path, content: bytes, progress: Progress = unwatched) -> None:
    check_target(workspace, path)
    # The last chance to cancel.
    progress(1, 1)
    write_atomically(path, content)


def export_character(workspace: Workspace, character: Character[Any], path: Path) -> None:
    _write(workspace, path, packing.encode(packing.character_parcel(workspace, character)))


def export_markdown(workspace: Workspace, character: Character[Any], path: Path) -> None:
    _write(workspace, path, sheet_markdown(character).encode())


def export_campaign(
    workspace: Workspace, campaign: Campaign[Any], path: Path, progress: Progress = unwatched
) -> tuple[Words, ...]:
    """Returns what had to be left out."""
    parcel = packing.campaign_parcel(workspace, campaign, progress)
    _write(workspace, path, packing.encode(parcel, progress), progress)
    return parcel.notes


def export_log(
    workspace: Workspace,
    scope: LogScope,
    title: str,
    path: Path,
    progress: Progress = unwatched,
    secrets: bool = True,
) -> None:
    """CSV if the file's name says so, or else Markdown."""
    log = packing.full_log(workspace, scope, progress)
    entries = _counted([entry for entry in log if secrets or not entry.secret], progress)
    content = log_csv(entries) if path.suffix.lower() == CSV else log_markdown(title, entries)
    _write(workspace, path, content, progress)


def _counted(items: Sequence[V], progress: Progress) -> Iterator[V]:
    for index, item in enumerate(items):
        progress(index, len(items))
        yield item


def _free_name(name: str, suffix: str, taken: set[str]) -> str:
    """Apart from the names taken, even where a disk ignores letter case and accents."""
    stem = safe_file_name(name, "")
    candidate, number = stem + suffix, 1
    while fold(candidate) in taken:
        number += 1
        candidate = f"{stem} ({number}){suffix}"
    taken.add(fold(candidate))
    return candidate


def player_files(
    workspace: Workspace, campaign_id: str, folder: Path, notes: list[Words]
) -> dict[Path, Character[Any]]:
    """A file for each player's character, absent or not. The same party always gets the same names."""
    taken: set[str] = set()
    members = packing.readable_members(workspace, campaign_id, notes)
    return {folder / _free_name(one.name, SUFFIX, taken): one for one in members if not one.npc}


def rescue(workspace: Workspace, folder: Path) -> tuple[list[Path], list[Words]]:
    """Exports all that waits to be saved, replacing no file. Returns the files, and what could not go out."""
    taken: set[str] = set()
    with suppress(OSError):
        taken = {fold(path.name) for path in folder.iterdir()}
    written: list[Path] = []
    failures: list[Words] = []
    for name, suffix, content in _unsaved_files(workspace):
        path = folder / _free_name(name, suffix, taken)
        try:
            write_atomically(path, content)
            written.append(path)
        except Refusal as refusal:
            failures.append(refusal.reason)
    return written, failures


def _unsaved_files(workspace: Workspace) -> Iterator[tuple[str, str, bytes]]:
    """Only what is waiting: imported into the library later, it is merged with the rest."""
    characters, entries = workspace.unsaved("character"), workspace.unsaved("entry")
    campaigns = {campaign.id: campaign for campaign in workspace.unsaved("campaign")}
    for home in {one.campaign for one in (*characters, *entries) if one.campaign} - campaigns.keys():
        with suppress(Refusal):
            campaigns[home] = workspace.campaign(home)
    for campaign in campaigns.values():
        members = tuple(one for one in characters if one.campaign == campaign.id)
        log = sorted((one for one in entries if one.campaign == campaign.id), key=lambda one: one.at)
        parcel = Parcel(campaign=campaign, characters=members, log=tuple(log))
        yield campaign.name, SUFFIX, packing.encode(_with_portraits(workspace, parcel))
    for character in characters:
        if character.campaign not in campaigns:
            parcel = _with_portraits(workspace, Parcel(characters=(character,)))
            yield character.name, SUFFIX, packing.encode(parcel)
            if character.gm_notes:
                yield (
                    str(join((named(character), tr("GM’s notes")), " - ")),
                    ".txt",
                    character.gm_notes.encode(),
                )
    if strays := sorted((one for one in entries if one.campaign not in campaigns), key=lambda one: one.at):
        yield say("Log"), MARKDOWN, log_markdown("", strays)


def _with_portraits(workspace: Workspace, parcel: Parcel) -> Parcel:
    portraits: dict[str, bytes] = {}
    for character in parcel.characters:
        # One that cannot be read is one that the library already has.
        with suppress(Refusal):
            portraits |= packing.portraits_of(workspace, (character,))
    lineages = {("character", one.id): packing.lineage_of(workspace, one) for one in parcel.characters}
    return replace(parcel, portraits=portraits, lineages=lineages)
