"""Asks where to read or write, starting from the folder used last."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit, QListView, QToolButton, QWidget

from core.exchange.disk import safe_file_name
from core.model.text import DisplayText, say, tr, trn
from gui.context import Context
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.windows.dialogs import ask

_LAST_FOLDER = "files/folder"
_NAMES_SHOWN = 12
_BACKUPS = "*.cartable-backup library*.db"
_ARROWS = {
    "backButton": Qt.ArrowType.LeftArrow,
    "forwardButton": Qt.ArrowType.RightArrow,
    "toParentButton": Qt.ArrowType.UpArrow,
}


def _chosen(settings: QSettings | None, dialog: QFileDialog) -> list[Path]:
    commit_typing()
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    if paths and settings is not None:
        is_folder = dialog.fileMode() == QFileDialog.FileMode.Directory
        settings.setValue(_LAST_FOLDER, str(paths[0] if is_folder else paths[0].parent))
    dialog.deleteLater()
    return paths


def _dialog(settings: QSettings | None, parent: QWidget | None, title: DisplayText) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = ("" if settings is None else str(settings.value(_LAST_FOLDER, "")), documents)
    start = next((folder for folder in folders if folder and Path(folder).is_dir()), str(Path.home()))
    dialog = QFileDialog(parent, str(title), start)
    # Qt's own French lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, say("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, say("Files of type:"))
    # Its arrows are black pictures, lost in the dark theme; these are drawn in the text's colour.
    for name, arrow in _ARROWS.items():
        if button := dialog.findChild(QToolButton, name):
            button.setArrowType(arrow)
    # Qt selects each folder on the way as a path is typed and, unless the line has the focus,
    # never unselects it: Enter would then open that folder instead of taking the path.
    if (line := dialog.findChild(QLineEdit, "fileNameEdit")) and (
        files := dialog.findChild(QListView, "listView")
    ):
        line.textEdited.connect(files.clearSelection)
    return dialog


def picture_to_open(
    context: Context, parent: QWidget, suffixes: Iterable[str], title: DisplayText
) -> Path | None:
    dialog = _dialog(context.settings, parent, title)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilter(f"{tr('Pictures')} ({' '.join(f'*{suffix}' for suffix in suffixes)})")
    return next(iter(_chosen(context.settings, dialog)), None)


def files_to_open(context: Context, parent: QWidget | None) -> list[Path]:
    dialog = _dialog(context.settings, parent, tr("Import files"))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    ours, others = tr("Cartable and Foundry VTT files"), tr("All files")
    dialog.setNameFilters(
        [
            f"{ours} (*.cartable *.json *.toml {_BACKUPS})",
            "Markdown (*.md *.markdown)",
            f"{tr('Random tables')} (*.csv *.tsv *.txt)",
            f"{others} (*)",
        ]
    )
    return _chosen(context.settings, dialog)


def rules_to_open(context: Context, parent: QWidget) -> Path | None:
    dialog = _dialog(context.settings, parent, tr("Take from a file…"))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilter(f"{tr('Rules')} (*.toml *.cartable)")
    return next(iter(_chosen(context.settings, dialog)), None)


def backup_to_open(
    settings: QSettings | None, parent: QWidget | None, start: Path | None = None
) -> Path | None:
    dialog = _dialog(settings, parent, tr("Restore from a file"))
    if start:
        dialog.setDirectory(str(start))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    ours, others = tr("Cartable backups"), tr("All files")
    dialog.setNameFilters([f"{ours} ({_BACKUPS})", f"{others} (*)"])
    return next(iter(_chosen(settings, dialog)), None)


def file_to_write(
    context: Context, parent: QWidget | None, title: DisplayText, name: str, kind: DisplayText, suffix: str
) -> Path | None:
    dialog = _dialog(context.settings, parent, title)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(f"{kind} (*{suffix})")
    dialog.setDefaultSuffix(suffix.removeprefix("."))
    dialog.selectFile(safe_file_name(name, suffix))
    path = next(iter(_chosen(context.settings, dialog)), None)
    if path is None or path.suffix.lower() == suffix:
        return path
    # Qt takes the end of "Dr. Who" for a suffix. It has not asked about the full name.
    path = path.with_name(path.name + suffix)
    return path if may_replace(parent, title, [path]) else None


def _folder(
    settings: QSettings | None, parent: QWidget | None, title: DisplayText, accept: DisplayText
) -> Path | None:
    dialog = _dialog(settings, parent, title)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.setLabelText(QFileDialog.DialogLabel.Accept, str(accept))
    return next(iter(_chosen(settings, dialog)), None)


def folder_to_fill(
    context: Context, parent: QWidget | None, title: DisplayText, accept: DisplayText = ""
) -> Path | None:
    return _folder(context.settings, parent, title, accept or tr("Export here"))


def shared_folder(parent: QWidget) -> Path | None:
    """It is not remembered, or the next export would be offered to the whole table."""
    return _folder(None, parent, tr("The table’s shared folder"), tr("Use this folder"))


def may_replace(parent: QWidget | None, title: DisplayText, paths: list[Path]) -> bool:
    names = [path.name for path in paths if _exists(path)]
    if not names:
        return True
    question = trn("This file is already there:", "These {n} files are already there:", len(names))
    listed = "\n".join(names[:_NAMES_SHOWN] + ["…"] * (len(names) > _NAMES_SHOWN))
    return ask(parent, title, f"{question}\n\n{listed}", [tr("Replace")]) is not None


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        # Writing to it will fail too, and say why.
        return False
