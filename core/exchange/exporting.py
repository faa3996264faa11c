"""Writes characters, campaigns and logs to files."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from core.exchange.cartable import writer
from core.exchange.cartable.format import SUFFIX, FileContents
from core.exchange.csv import log_csv
from core.exchange.disk import safe_file_name, write_atomically
from core.exchange.markdown import log_markdown, sheet_markdown
from core.model.definition import Definition
from core.model.documents import AnyCampaign, AnyCharacter, Character, Page
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER, ENTRY, PAGE
from core.model.progress import Progress, counted, ignore_progress
from core.model.text import DisplayText, fold, join, say, tr
from core.play.log.remembering import titles_of
from core.play.roster.roster import named
from core.play.words.log_text import summarise
from core.public.late_secrets import without_held_back
from core.public.log import public_log
from core.storage.errors import LibraryError
from core.storage.library import LogScope
from core.workspace import Workspace

CARTABLE = (SUFFIX, ".json")
MARKDOWN = ".md"
CSV = ".csv"
HTML = ".html"


def check_target(workspace: Workspace, path: Path) -> None:
    with suppress(OSError):
        if path.samefile(workspace.library.path):
            raise Refusal(tr("{file} is the library itself. Choose another name.", file=path))


def write_export(
    workspace: Workspace, path: Path, content: bytes, progress: Progress = ignore_progress
) -> None:
    check_target(workspace, path)
    # The last chance to cancel.
    progress(1, 1)
    write_atomically(path, content)


def has_private_pages(workspace: Workspace, subject: AnyCharacter | AnyCampaign) -> bool:
    """Whether its file leaves out diary pages, unless it is exported with its secrets."""
    if isinstance(subject, Character):
        authors = [subject.id]
    else:
        authors = [one.id for one in workspace.members(subject.id)] if subject.for_players else []
    # A sheet goes out even when its diary cannot be read.
    with suppress(LibraryError):
        return any(not page.shared for author in authors for page in workspace.pages(author))
    return False


def export_character(
    workspace: Workspace, character: AnyCharacter, path: Path, secrets: bool = False
) -> tuple[DisplayText, ...]:
    """With `secrets`, the diary's private pages too. Returns what could not be read."""
    contents = writer.character_contents(workspace, character, private_pages=secrets)
    write_export(workspace, path, writer.encode(contents))
    return contents.notes


def export_markdown(workspace: Workspace, character: AnyCharacter, path: Path) -> None:
    write_export(workspace, path, sheet_markdown(workspace.games, character).encode())


def export_rules(workspace: Workspace, definition: Definition, path: Path) -> None:
    from core.games.rulebook.toml_file import to_toml  # Loads the parser of formulas.

    write_export(workspace, path, to_toml(definition).encode())


def export_campaign(
    workspace: Workspace,
    campaign: AnyCampaign,
    path: Path,
    progress: Progress = ignore_progress,
    secrets: bool = False,
) -> tuple[DisplayText, ...]:
    """Returns what could not be read. A player's copy has its private diary pages only with `secrets`."""
    contents = writer.campaign_contents(workspace, campaign.id, secrets, progress)
    write_export(workspace, path, writer.encode(contents, progress), progress)
    return contents.notes


def campaign_file_name(campaign: AnyCampaign) -> str:
    """The name to suggest. It starts with the warning, which a long name would cut off."""
    return campaign.name if campaign.for_players else str(join((tr("GM only"), campaign.name), " - "))


def exported_message(path: Path, campaign: AnyCampaign | None = None) -> DisplayText:
    """`campaign` is given where the file holds its secrets."""
    if campaign and not campaign.for_players:
        return tr("Exported to {file}, for the GM only: it holds the campaign’s secrets.", file=path)
    return tr("Exported to {file}", file=path)


def export_log(
    workspace: Workspace,
    scope: LogScope,
    title: str,
    path: Path,
    progress: Progress = ignore_progress,
    secrets: bool = False,
) -> tuple[DisplayText, ...]:
    """CSV if the file's name says so, or else Markdown. Returns what had to be left out."""
    notes: list[DisplayText] = []
    log = writer.full_log(workspace, scope, notes, progress)
    entries = (
        (summarise(workspace.games, one) for one in counted(log, progress))
        if secrets
        else public_log(workspace, without_held_back(workspace, counted(log, progress)))
    )
    titles = titles_of(workspace, scope)
    is_csv = path.suffix.lower() == CSV
    content = log_csv(entries, titles) if is_csv else log_markdown(title, entries, titles)
    write_export(workspace, path, content, progress)
    return tuple(notes)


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
    workspace: Workspace, campaign_id: str, folder: Path, notes: list[DisplayText]
) -> dict[Path, AnyCharacter]:
    """A file for each player's character, absent or not. The same party always gets the same names."""
    taken: set[str] = set()
    members = writer.readable_members(workspace, campaign_id, notes)
    return {folder / _free_name(one.name, SUFFIX, taken): one for one in members if not one.npc}


def rescue(workspace: Workspace, folder: Path) -> tuple[list[Path], list[DisplayText]]:
    """Exports all that waits to be saved, replacing no file. Returns the files, and what could not go out."""
    taken: set[str] = set()
    with suppress(OSError):
        taken = {fold(path.name) for path in folder.iterdir()}
    written: list[Path] = []
    failures: list[DisplayText] = []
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
    characters, entries = workspace.unsaved(CHARACTER), workspace.unsaved(ENTRY)
    pages = [page for page in workspace.unsaved(PAGE) if page.deleted is None]
    for author in {page.character for page in pages if page.character} - {one.id for one in characters}:
        with suppress(Refusal):
            characters.append(workspace.character(author))
    campaigns = {campaign.id: campaign for campaign in workspace.unsaved(CAMPAIGN)}
    owners = {one.campaign for one in characters} | {one.campaign for one in entries}
    owners |= {one.campaign for one in pages}
    for home in filter(None, owners - campaigns.keys()):
        with suppress(Refusal):
            campaigns[home] = workspace.campaign(home)
    for campaign in campaigns.values():
        members = tuple(one for one in characters if one.campaign == campaign.id)
        log = sorted((one for one in entries if one.campaign == campaign.id), key=lambda one: one.at)
        contents = FileContents(campaign=campaign, characters=members, log=tuple(log))
        yield campaign_file_name(campaign), SUFFIX, writer.encode(_with_pictures(workspace, contents, pages))
    for character in characters:
        if character.campaign not in campaigns:
            contents = _with_pictures(workspace, FileContents(characters=(character,)), pages)
            yield character.name, SUFFIX, writer.encode(contents)
            if character.gm_notes:
                yield (
                    str(
                        join(
                            (named(character), tr("Notes for {gm}", gm=workspace.game_of(character).gm)),
                            " - ",
                        )
                    ),
                    ".txt",
                    character.gm_notes.encode(),
                )
    written = {*campaigns, *(one.id for one in characters)}
    for page in (one for one in pages if PAGE.owner_of(one) not in written):
        yield page.name, MARKDOWN, "\n\n---\n\n".join(filter(None, (page.text, page.gm_text))).encode()
    if strays := sorted((one for one in entries if one.campaign not in campaigns), key=lambda one: one.at):
        yield say("Log"), MARKDOWN, log_markdown("", (summarise(workspace.games, one) for one in strays))


def _with_pictures(workspace: Workspace, contents: FileContents, pages: Sequence[Page]) -> FileContents:
    """And with those of the pages that are its own."""
    owners = {one.id for one in contents.owners}
    contents = replace(contents, pages=tuple(page for page in pages if PAGE.owner_of(page) in owners))
    pictures: dict[str, bytes] = {}
    for document in contents.documents:
        # One that cannot be read is one that the library already has.
        with suppress(Refusal):
            pictures |= writer.pictures_of(workspace, (document,), [])
    ancestries = {(one.kind, one.id): writer.ancestry_of(workspace, one) for one in contents.characters}
    return replace(writer.with_rules(workspace, contents), pictures=pictures, ancestries=ancestries)
