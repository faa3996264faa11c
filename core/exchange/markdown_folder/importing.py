"""Brings folders and Markdown files into a campaign's notebook, as one change."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from core.exchange.markdown_folder.files import Folder, is_folder, tidy
from core.exchange.markdown_folder.fingerprint import fingerprint
from core.exchange.markdown_folder.reader import FolderReader, ReadPage, Reducer
from core.model import links
from core.model.changes import Change, patches_of
from core.model.documents import MAX_PAGES, Page
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.model.progress import Progress, ignore_progress
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.play.notebook import check_room
from core.play.title_links import keeping_links
from core.workspace import Workspace

Outcome = Literal["added", "updated", "same", "conflict"]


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
        added, updated = self.counts["added"], self.counts["updated"]
        same = self.counts["same"] + self.counts["conflict"]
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


def _reached(page: Page) -> set[str]:
    return {page.picture, *links.linked_ids(f"{page.text}\n{page.gm_text}")} - {""}


def _settled(known: Page | None, read: ReadPage, position: float) -> tuple[Outcome, Page]:
    """What changed on one side alone is taken. What players know, and where a page is filed, stay."""
    theirs = fingerprint(read.page)
    new = replace(read.page, imported=f"{read.digest} {theirs}", position=position)
    if known:
        # An export names each link's target as it is called now, which may be a secret.
        new = replace(
            new,
            recap_sentences=known.recap_sentences,
            text=links.relabelled(new.text, links.labels(known.text)),
        )
    if known is None or known.deleted is not None:
        return "added", new
    ours, bases = fingerprint(known), (known.imported.partition(" ")[2], read.exported_as)
    # Imported apart from its folder, an unchanged file finds fewer of its links and pictures.
    unchanged = known.imported.partition(" ")[0] == read.digest
    if theirs in (ours, *bases) or (unchanged and _reached(new) <= _reached(known)):
        return "same", known
    if ours not in bases:
        return "same" if unchanged else "conflict", known
    if read.lacks_picture and not new.picture:
        new = replace(new, picture=known.picture)
    chapter = None if new.category == "chapter" else known.chapter
    return "updated", replace(
        new, known=known.known, position=known.position, chapter=chapter, finished=known.finished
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
    reduce: Reducer = bytes,
) -> PagesImport:
    """A bad file is named, and the rest come in. Nothing comes in if the notebook has no room for it all."""
    campaign = workspace.campaign(campaign_id)
    refused: list[tuple[Path, DisplayText]] = []
    notes: list[DisplayText] = []
    counts: Counter[Outcome] = Counter()
    pairs: dict[str, tuple[Page | None, Page]] = {}
    pictures: dict[str, bytes] = {}
    folders = list(_folders(paths, progress, refused))
    # Reading takes two steps for each note, and writing one.
    steps, size = count(), sum(len(folder.notes) for folder in folders)
    last = max((page.position for page in workspace.pages(campaign_id)), default=0)
    for folder in folders:
        reader = FolderReader(workspace, campaign, folder, reduce)
        for read in reader.read(lambda: progress(next(steps), 3 * size)):
            try:
                known = workspace.find(PAGE, read.page.id)
            except Refusal as refusal:
                reader.refused.append((read.path, refusal.reason))
                continue
            if read.page.id in pairs:
                continue
            outcome, page = _settled(known, read, last + 1 + len(pairs))
            counts[outcome] += 1
            pairs[page.id] = (known, page)
            if outcome == "conflict":
                kept = tr("Its page was changed here, and was kept. Delete the page to import this file.")
                reader.remarks.append((read.path, kept))
        pictures |= reader.pictures
        refused += [(Path(tidy(str(folder.root / path))), why) for path, why in reader.refused]
        notes += [
            tr("{field}: {change}", field=tidy(str(path)), change=what) for path, what in reader.remarks
        ]
        notes += _left_out(folder)
    check_room(workspace, campaign_id, counts["added"])
    used = {page.picture for known, page in pairs.values() if page != known}
    change = Change(
        trn("Import {n} page", "Import {n} pages", counts["added"] + counts["updated"]),
        keeping_links(workspace, patches_of(pairs.values())),
        pictures={digest: image for digest, image in pictures.items() if digest in used},
        cause="import",
    )
    workspace.apply(change, lambda done, total: progress(2 * size + size * done // max(1, total), 3 * size))
    if workspace.problem:
        raise workspace.problem
    return PagesImport(change, counts, tuple(refused), tuple(notes))
