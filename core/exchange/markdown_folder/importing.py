"""Brings folders and Markdown files into a campaign's notebook, as one change."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from core.exchange.markdown_folder.files import Folder, is_folder, tidy
from core.exchange.markdown_folder.origins import Origins
from core.exchange.markdown_folder.reader import FolderReader
from core.exchange.markdown_folder.updating import Outcome, outcome_of
from core.model.changes import Change, patches_of
from core.model.documents import MAX_PAGES, Page
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.model.markdown.campaign_notes import notes_page
from core.model.progress import Progress, ignore_progress
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.play.notebook.notebook import check_room
from core.play.roster.title_links import keeping_links
from core.workspace import Workspace

_REMARKS: dict[Outcome, DisplayText] = {
    "withheld": tr(
        "Players know its page, so what they see of it was not changed. New text is under “For you alone”. "
        "To import the whole file, take the page back from them first."
    ),
    "conflict": tr(
        "Its page was changed here, and was kept. To import the file in its place, erase the page for good."
    ),
    "binned": tr(
        "Its page is in the bin, and stays there. Restore it, or erase it for good, to import it again."
    ),
}


class PagesImport(Struct, frozen=True):
    change: Change
    counts: Counter[Outcome]
    # The files that did not come in, each with why.
    refused: tuple[tuple[Path, DisplayText], ...]
    notes: tuple[DisplayText, ...]

    @property
    def first_added(self) -> str | None:
        return next(
            (patch.id for patch in self.change.patches if patch.before is None and not patch.path), None
        )

    @property
    def headline(self) -> DisplayText:
        added, updated = self.counts["added"], self.counts["updated"] + self.counts["withheld"]
        same, binned = self.counts["same"] + self.counts["conflict"], self.counts["binned"]
        parts = (
            trn(
                "{n} page was added, which players do not know yet.",
                "{n} pages were added, which players do not know yet.",
                added,
            )
            if added
            else "",
            trn("{n} page was updated.", "{n} pages were updated.", updated) if updated else "",
            trn("{n} page was already here.", "{n} pages were already here.", same) if same else "",
            trn("{n} page stays in the bin.", "{n} pages stay in the bin.", binned) if binned else "",
        )
        return join(parts, " ") or tr("No page was imported.")


def _folders(
    paths: Sequence[Path], progress: Progress, refused: list[tuple[Path, DisplayText]]
) -> Iterator[Folder]:
    """Files chosen together in one folder can link to each other."""
    lone: dict[Path, list[Path]] = {}
    for path in dict.fromkeys(Path(os.path.realpath(one)) for one in paths):
        if not is_folder(path):
            lone.setdefault(path.parent, []).append(path)
            continue
        try:
            folder = Folder(path, progress)
            if len(folder.notes) > MAX_PAGES:
                raise Refusal(tr("A notebook holds {most} pages at most.", most=MAX_PAGES))
            if not folder.notes and not folder.refused:
                raise Refusal(tr("it holds no Markdown file"))
            yield folder
        except Refusal as refusal:
            refused.append((path, refusal.reason))
    yield from (Folder(parent, progress, chosen) for parent, chosen in lone.items())


def note_folders(paths: Sequence[Path], progress: Progress = ignore_progress) -> list[Path]:
    """The folders that an import of these would read notes from, and those between. Parents come first."""
    return list(
        dict.fromkeys(
            folder.root / parent
            for folder in _folders(paths, progress, [])
            for note in folder.notes
            for parent in reversed(note.parents)
        )
    )


def _left_out(folder: Folder) -> Iterable[DisplayText]:
    if folder.others:
        names = excerpt(join((tidy(str(path)) for path in sorted(folder.others)[:50]), ", "), 400)
        yield tr("Left out, being neither Markdown nor a picture: {files}", files=names)


def import_pages(
    workspace: Workspace,
    campaign_id: str,
    paths: Sequence[Path],
    progress: Progress = ignore_progress,
    is_public: Callable[[Path], bool] = lambda _: False,
) -> PagesImport:
    """A bad file is named, and the rest come in. Nothing comes in if the notebook has no room for it all.

    `is_public` says whether the notes that are directly in a folder are text for the players.
    """
    campaign, origins = workspace.campaign(campaign_id), Origins(workspace, campaign_id)
    refused: list[tuple[Path, DisplayText]] = []
    notes: list[DisplayText] = []
    counts: Counter[Outcome] = Counter()
    pairs: dict[str, tuple[Page | None, Page]] = {}
    pictures: dict[str, bytes] = {}
    edited = campaign
    readers = [FolderReader(workspace, campaign, one, origins) for one in _folders(paths, progress, refused)]
    # Reading takes two steps for each note, and writing one.
    steps, size = count(), sum(len(reader.folder.notes) for reader in readers)

    def step() -> None:
        progress(next(steps), 3 * size)

    origins.recognise([origin for reader in readers for origin in reader.read_notes(is_public, step)])
    last = max((page.position for page in workspace.pages(campaign_id)), default=0)
    for reader in readers:
        for read in reader.pages(step):
            is_notes = read.exported.get("cartable") == campaign_id
            try:
                here = notes_page(campaign) if is_notes else workspace.find(PAGE, read.page.id)
            except Refusal as refusal:
                reader.refused.append((read.path, refusal.reason))
                continue
            if read.page.id in pairs:
                continue
            outcome, page = outcome_of(workspace, here, read)
            counts[outcome] += 1
            if not is_notes:
                pairs[page.id] = (here, page if here else replace(page, position=last + 1 + len(pairs)))
            elif outcome == "updated":
                edited = replace(campaign, notes="\n\n".join(filter(None, (page.text, page.gm_text))))
            if outcome in _REMARKS:
                reader.remarks.append((read.path, _REMARKS[outcome]))
        pictures |= reader.pictures
        refused += [(Path(tidy(str(reader.folder.root / path))), why) for path, why in reader.refused]
        notes += [
            tr("{field}: {change}", field=tidy(str(path)), change=what) for path, what in reader.remarks
        ]
        notes += _left_out(reader.folder)
    check_room(workspace, campaign_id, counts["added"])
    changed = [page for here, page in pairs.values() if page != here]
    used = {page.picture for page in changed}
    change = Change(
        trn("Import {n} page", "Import {n} pages", len(changed) + (edited != campaign)),
        keeping_links(workspace, patches_of((*pairs.values(), (campaign, edited)))),
        pictures={digest: image for digest, image in pictures.items() if digest in used},
        cause="import",
    )
    workspace.apply(change, lambda done, total: progress(2 * size + size * done // max(1, total), 3 * size))
    if workspace.problem:
        raise workspace.problem
    return PagesImport(change, counts, tuple(refused), tuple(notes))
