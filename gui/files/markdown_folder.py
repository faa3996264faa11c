"""Imports and exports a campaign's notebook as a folder of Markdown."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.exchange.cartable.pictures import picture_size
from core.exchange.markdown_folder.exporting import export_notebook
from core.exchange.markdown_folder.importing import PagesImport, import_pages
from core.model.documents import PAGE_PICTURE_SIDE
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.model.text import DisplayText, join, tr, trn
from gui.context import Context
from gui.files import file_dialogs
from gui.files.background import in_background
from gui.style import theme
from gui.widgets.dialogs import Dialog
from gui.widgets.frames import card
from gui.widgets.labels import Label, TextColour
from gui.widgets.picture_view import decoded_within
from gui.widgets.portraits import encoded

# A report lists this many files of each sort, and counts the rest.
_LISTED = 200


class PagesReport(Dialog):
    def __init__(self, parent: QWidget | None, imported: PagesImport) -> None:
        refused = len(imported.refused)
        title = trn("{n} file could not be imported", "{n} files could not be imported", refused)
        super().__init__(parent, title if refused else tr("Import finished"), 560)
        self.body.addWidget(Label(imported.headline, font=theme.font(bold=True), wrap=True))
        failures = [
            tr("{field}: {change}", field=f"✕  {Path(*path.parts[-2:])}", change=why)
            for path, why in imported.refused
        ]
        self._list(failures, "error")
        self._list([f"• {note}" for note in imported.notes], "normal")
        self.body.addStretch(1)
        self.add_button(tr("Close"), self.accept, primary=True)

    def _list(self, lines: Sequence[DisplayText], ink: TextColour) -> None:
        if lines:
            rest = f"… (+{len(lines) - _LISTED})" if len(lines) > _LISTED else ""
            self.body.addWidget(card(Label(join((*lines[:_LISTED], rest), "\n"), ink, wrap=True)))


def _reduced(image: bytes) -> bytes:
    if max(picture_size(image) or (0,)) <= PAGE_PICTURE_SIDE:
        return image
    return encoded(decoded_within(image, PAGE_PICTURE_SIDE))


def _save_first(context: Context) -> None:
    """The background sees only what is saved."""
    if not context.workspace.flush() and context.workspace.problem:
        raise context.workspace.problem


def import_markdown(
    context: Context, parent: QWidget | None, paths: Sequence[Path], campaign_id: str | None
) -> None:
    def run() -> None:
        if campaign_id is None:
            raise Refusal(tr("Markdown comes in as pages of a notebook: open a campaign first."))
        _save_first(context)
        imported = in_background(
            context,
            parent,
            tr("Importing…"),
            lambda workspace, progress: import_pages(workspace, campaign_id, paths, progress, _reduced),
        )
        if imported is None:
            return
        context.workspace.adopt(imported.change)
        if imported.first_added:
            context.select(PAGE, imported.first_added)
        if imported.refused or imported.notes:
            PagesReport(parent, imported).run()
        else:
            context.tell(imported.headline, undoable=bool(imported.change.patches))

    context.attempt(run)


def choose_and_import_folder(context: Context, parent: QWidget | None, campaign_id: str | None) -> None:
    title = tr("Import a folder of Markdown")
    if folder := file_dialogs.folder_to_fill(context, parent, title, tr("Import this folder")):
        import_markdown(context, parent, [folder], campaign_id)


def choose_and_export_folder(context: Context, parent: QWidget | None, campaign_id: str | None) -> None:
    def run() -> None:
        if not (campaign_id and context.workspace.pages(campaign_id)):
            raise Refusal(tr("This notebook has no page yet."))
        if into := file_dialogs.folder_to_fill(context, parent, tr("Export the notebook, with its secrets")):
            _save_first(context)
            made = in_background(
                context,
                parent,
                tr("Exporting…"),
                lambda workspace, progress: export_notebook(workspace, campaign_id, into, progress),
            )
            if made:
                context.tell(tr("Exported to {file}", file=made.name))

    context.attempt(run)
