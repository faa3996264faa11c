"""What Cartable is, where the library is, and how to update."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from core import __version__
from core.model.text import DisplayText, tr
from core.storage.location import PORTABLE_FOLDER, UNINSTALLER, program_folder
from gui.context import Context
from gui.style import theme
from gui.widgets.labels import Label
from gui.widgets.windows.dialogs import Dialog


def _how_to_update(context: Context) -> DisplayText:
    program = program_folder()
    if program is None:
        return tr(
            "Quit Cartable, then install the newer version with pip or git. Your library stays as it is."
        )
    if (program / UNINSTALLER).exists():
        return tr("Quit Cartable, then run the newer version’s installer. Your library stays as it is.")
    if context.workspace.library.folder == program / PORTABLE_FOLDER:
        return tr(
            "Quit Cartable, then put the newer version over this one, in {path}. "
            "Keep the folder {library}: it holds your library.",
            path=program,
            library=PORTABLE_FOLDER,
        )
    return tr(
        "Quit Cartable, then put the newer version over this one, in {path}. Your library stays as it is.",
        path=program,
    )


def show_about(context: Context, window: QWidget) -> None:
    dialog = Dialog(window, f"Cartable {__version__}", 560)

    def add(*paragraphs: DisplayText, title: DisplayText = "") -> None:
        if title:
            dialog.body.addWidget(Label(title, font=theme.font(bold=True)))
        for words in paragraphs:
            label = Label(words, wrap=True)
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            dialog.body.addWidget(label)

    add(
        tr(
            "An unofficial aid for four games, which belong to their authors: "
            "Tales from the Loop and Things from the Flood (Free League, from the art of Simon Stålenhag), "
            "the d60 game of the Brigadistes, and IMPACT. You need the books to play."
        ),
        tr(
            "Cartable is free software under the MIT licence, and never uses the network. "
            "It is built with Qt and PySide6, under the LGPL version 3: the licences come with the program."
        ),
        tr(
            "Its typefaces are Fira Sans and IBM Plex Serif, under the SIL Open Font License. "
            "Its icons are Lucide’s, under the ISC licence."
        ),
    )
    add(str(context.workspace.library.path), title=tr("Where your library is"))
    add(
        tr("Cartable does not look for updates: ask whoever gave it to you for the newer version."),
        _how_to_update(context),
        title=tr("How to update"),
    )
    dialog.add_tool(tr("Open the library’s folder"), lambda: open_library_folder(context))
    dialog.add_button(tr("Close"), dialog.accept, primary=True)
    dialog.run()


def open_library_folder(context: Context) -> None:
    folder = context.workspace.library.folder
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(folder)):
        context.warn(tr("Your library: {path}", path=folder))
