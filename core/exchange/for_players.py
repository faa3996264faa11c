"""Files for the players. They are written from `core.public` alone."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from core.exchange.cartable import writer
from core.exchange.cartable.format import SUFFIX, Ancestry, FileContents
from core.exchange.cartable.rules import rules_to_send, versions_named
from core.exchange.csv import log_csv
from core.exchange.exporting import CSV, HTML, MARKDOWN, write_export
from core.exchange.markdown import log_markdown, one_line, sheet_markdown
from core.games import Games
from core.model.documents import LAST_MOMENT, AnyCampaign, AnyCharacter, Character, Page, shown_name
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN
from core.model.markdown import links
from core.model.merge.shared_versions import SENT, SharedVersion
from core.model.progress import Progress, counted, ignore_progress
from core.model.text import DisplayText, tr
from core.play.notebook.contents import with_depths
from core.play.words.log_text import summarise
from core.public.campaign import OwnCharacter, PublicCampaign, own_character, public_campaign
from core.public.late_secrets import held_back
from core.public.log import public_log
from core.storage.errors import LibraryError
from core.storage.library import LogScope
from core.workspace import Workspace


def export_for_players(
    workspace: Workspace,
    subject: AnyCampaign | AnyCharacter,
    path: Path,
    progress: Progress = ignore_progress,
) -> tuple[DisplayText, ...]:
    """For the whole table, or for one character's player. Returns what had to be left out."""
    suffix = path.suffix.lower()
    if suffix == HTML:
        from core.exchange.phone.page import export_phone_page  # Loads the parser of Markdown.

        return export_phone_page(workspace, subject, path, progress)
    if suffix not in (SUFFIX, ".json", MARKDOWN, CSV):
        raise Refusal(
            tr("{file}: a file for the players is a .cartable, .html, .md or .csv file.", file=path)
        )
    own = own_character(workspace, subject) if isinstance(subject, Character) else None
    campaign = workspace.table(actor_id=subject.id).campaign if own else subject
    notes: list[DisplayText] = []
    with workspace.library.salvaging():
        scope = LogScope(campaign.id) if campaign else LogScope(character=subject.id)
        log = counted(writer.full_log(workspace, scope, notes, progress), progress)
        known = public_campaign(workspace, campaign.id, log) if campaign else None
        if suffix != CSV:
            notes += held_back(workspace, campaign.id) if campaign else ()
            for owner in filter(None, (campaign, own.character if own else None)):
                writer.readable_pages(workspace, owner, notes)
        entries = (
            (summarise(workspace.games, one) for one in known.log) if known else public_log(workspace, log)
        )
        titles = known.campaign.titles if known else {}
        if suffix == CSV:
            content = log_csv(entries, titles)
        elif suffix == MARKDOWN:
            content = "".join(f"{part}\n\n" for part in _markdown(workspace.games, known, own)).encode()
            content += log_markdown("", entries, titles)
        else:
            number = next_number(workspace, known.campaign) if known else 0
            table = table_contents(workspace, known, number) if known else None
            contents = with_own(workspace, table, own, progress) if own else table
            assert contents
            notes += contents.notes
            content = writer.encode(contents, progress)
    write_export(workspace, path, content, progress)
    return tuple(notes)


def table_contents(
    workspace: Workspace, known: PublicCampaign, number: float, in_letter: bool = False
) -> FileContents:
    """What every player gets alike. It lists no versions, and bears the file's `number` instead."""
    notes: list[DisplayText] = []
    pictures = {} if in_letter else writer.pictures_of(workspace, known.pages, notes)
    return FileContents(
        campaign=known.campaign,
        characters=(),
        pages=known.pages,
        log=known.log,
        rulebook=rules_to_send(workspace, workspace.campaign(known.campaign.id)),
        rule_versions=versions_named(workspace.games, known.log),
        pictures=pictures,
        ancestries={(one.kind, one.id): Ancestry(number) for one in (known.campaign, *known.pages)},
        notes=tuple(notes),
        in_letter=in_letter,
    )


def with_own(
    workspace: Workspace,
    table: FileContents | None,
    own: OwnCharacter,
    progress: Progress = ignore_progress,
) -> FileContents:
    """One player's file: their character and diary, with their versions, and the `table` if there is one."""
    in_letter = table is not None and table.in_letter
    mine = FileContents(characters=(own.character,), pages=own.diary, in_letter=in_letter)
    if table is None:
        mine = replace(mine, rulebook=rules_to_send(workspace, workspace.character(own.character.id)))
    mine = writer.with_lineage_and_pictures(workspace, mine, progress, for_players=True)
    mine = replace(
        mine, ancestries={key: _without_the_past(one, in_letter) for key, one in mine.ancestries.items()}
    )
    if table is None:
        return mine
    return replace(
        table,
        characters=mine.characters,
        pages=(*table.pages, *mine.pages),
        pictures={**mine.pictures, **table.pictures},
        ancestries={**table.ancestries, **mine.ancestries},
        notes=(*mine.notes, *table.notes),
    )


def last_number(workspace: Workspace, campaign_id: str) -> float:
    """That of the last file for the players that was written by hand. 0 for none."""
    versions = workspace.library.shared_versions((CAMPAIGN.name, campaign_id))
    return max((one.updated for one in versions if one.part == SENT), default=0)


def next_number(workspace: Workspace, campaign: AnyCampaign) -> float:
    """The time, unless the last file's number was later: whatever the clock does, numbers only rise."""
    key, number = (campaign.kind, campaign.id), workspace.now()
    # A library that is read-only or locked still exports.
    with suppress(LibraryError):
        letters = (link.sent for link in workspace.library.folder_links() if link.campaign == campaign.id)
        number = min(max(max((last_number(workspace, campaign.id), *letters)) + 1, number), LAST_MOMENT)
        workspace.library.add_shared_versions({key: [SharedVersion(SENT, str(number), updated=number)]})
    return number


def _without_the_past(ancestry: Ancestry, in_letter: bool) -> Ancestry:
    """Earlier versions keep only their ids: the player's library has the skeleton of those that it saw.

    A letter keeps the parents that stand for saved versions, by which a restored library finds its base.
    """
    listed = {one.id for one in ancestry.versions}
    latest = {one.part: one for one in ancestry.versions}
    versions = (
        replace(
            one,
            skeleton=one.skeleton if one is latest[one.part] or (in_letter and one.part_of) else "",
            parents=tuple(parent for parent in one.parents if in_letter or parent in listed),
        )
        for one in ancestry.versions
    )
    return replace(ancestry, versions=tuple(versions))


def _markdown(games: Games, known: PublicCampaign | None, own: OwnCharacter | None) -> Iterator[str]:
    if known:
        yield f"# {one_line(shown_name(known.campaign.name))}"
        if clocks := known.campaign.clocks:
            yield "\n".join(
                " · ".join(
                    (
                        f"- {one_line(shown_name(one.name))}",
                        f"{one.filled}/{one.size}",
                        *map(one_line, filter(None, one.steps)),
                    )
                )
                for one in clocks
            )
        yield from _pages(known.pages)
    if own:
        yield sheet_markdown(games, own.character).rstrip()
        if own.diary:
            yield f"# {tr('Diary')}"
            yield from _pages(own.diary)


def without_links(markdown: str) -> str:
    return links.replaced(markdown, lambda one: links.as_words(one.label))


def _pages(pages: Sequence[Page]) -> Iterator[str]:
    titles = {page.id: one_line(shown_name(page.name)) for page in pages}
    for page, depth in with_depths(pages):
        yield f"{'#' * min(6, 2 + depth)} {titles[page.id]}"
        if text := without_links(page.text).strip():
            yield text
        if page.category == "map" and (
            pinned := [titles[pin.page] for pin in page.pins if pin.page in titles]
        ):
            yield str(tr("{field}: {change}", field=tr("Pins"), change=", ".join(pinned)))
