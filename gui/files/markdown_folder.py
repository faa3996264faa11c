"""Imports and exports a campaign's notebook as a folder of Markdown."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.exchange.markdown_folder.exporting import export_notebook
from core.exchange.markdown_folder.files import title_of
from core.exchange.markdown_folder.importing import PagesImport, import_pages, note_folders
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.model.text import DisplayText, join, tr, trn
from gui.context import Context
from gui.files import file_dialogs
from gui.files.background import in_background
from gui.style import theme
from gui.widgets.buttons import Check
from gui.widgets.frames import card
from gui.widgets.labels import Label, TextColour
from gui.widgets.layouts import column, framed, row
from gui.widgets.windows.dialogs import Dialog
from gui.widgets.windows.progress import run_with_progress

# A report lists this many files of each sort, and counts the rest.
_LISTED = 200


class PublicFoldersDialog(Dialog):
    """Asks which folders hold text for the players. Parents come first in `folders`."""

    def __init__(self, parent: QWidget | None, folders: Sequence[Path]) -> None:
        super().__init__(parent, tr("Import Markdown"), 520)
        rule = tr(
            "All the text will be for you alone, except [!players] callouts and notes marked “public: true”. "
            "Players see a page only once you show it."
        )
        self.body.addWidget(Label(rule, wrap=True))
        question = tr("Tick the folders that are written for the players:")
        self.body.addWidget(Label(question, font=theme.font(bold=True), wrap=True))
        self.checks: dict[Path, Check] = {}
        names, lines = Counter(one.name for one in folders), column(gap=4)
        for folder in folders:
            depth = sum(one in self.checks for one in folder.parents)
            # Two folders that were dropped together can bear the same name.
            ambiguous = not depth and names[folder.name] > 1
            self.checks[folder] = check = Check(title_of(str(folder) if ambiguous else folder.name))
            check.clicked.connect(partial(self._tick_inside, folder))
            line = row((check, 1))
            line.insertSpacing(0, theme.px(22 * depth))
            lines.addLayout(line)
        self.body.addWidget(card(framed(lines)))
        self.body.addStretch(1)
        self.add_confirm(tr("Import the pages"))

    def _tick_inside(self, folder: Path, *_: object) -> None:
        for inner, check in self.checks.items():
            if folder in inner.parents:
                check.setChecked(self.checks[folder].isChecked())

    def ticked(self) -> set[Path]:
        return {folder for folder, check in self.checks.items() if check.isChecked()}


class PagesReport(Dialog):
    def __init__(self, parent: QWidget | None, imported: PagesImport) -> None:
        refused = len(imported.refused)
        title = trn("{n} file could not be imported", "{n} files could not be imported", refused)
        super().__init__(parent, title if refused else tr("Import finished"), 560)
        self.body.addWidget(Label(imported.headline, font=theme.font(bold=True), wrap=True))
        failures = [
            tr("{field}: {change}", field=f"• {Path(*path.parts[-2:])}", change=why)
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
        folders = run_with_progress(parent, tr("Importing…"), lambda progress: note_folders(paths, progress))
        if folders is None:
            return
        public: set[Path] = set()
        if folders:
            dialog = PublicFoldersDialog(parent, folders)
            if not dialog.run():
                return
            public = dialog.ticked()
        _save_first(context)
        imported = in_background(
            context,
            parent,
            tr("Importing…"),
            lambda workspace, progress: import_pages(
                workspace, campaign_id, paths, progress, public.__contains__
            ),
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
