"""Giving a page its picture: chosen, dropped or pasted."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from core.model.documents import PAGE_PICTURE_SIDE
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.model.pictures import clean_picture
from core.model.text import tr
from core.play.notebook import page_editing
from core.play.roster.editing import set_picture
from core.play.roster.players_copy import has_gm_side
from gui.context import Context
from gui.files.file_dialogs import picture_to_open
from gui.sheet.portrait import SUFFIXES, read_portrait
from gui.widgets.buttons import add_item
from gui.widgets.pictures.picture_view import PictureView
from gui.widgets.pictures.portraits import encoded
from gui.widgets.screens import window_room
from gui.widgets.windows.dialogs import Dialog


def _file_in(data: QMimeData) -> Path | None:
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return paths[0] if len(paths) == 1 and paths[0].suffix.lower() in SUFFIXES else None


def holds_picture(data: QMimeData) -> bool:
    """An office suite copies text with a picture of it: that is text. A browser adds a picture's address."""
    is_text = len(data.text().split()) > 1 or (data.text().strip() and "://" not in data.text())
    return _file_in(data) is not None or (data.hasImage() and not is_text)


def _stored(image: QImage) -> bytes:
    if image.isNull():
        raise Refusal(tr("This picture cannot be read."))
    return clean_picture(encoded(image), compact=True)


def use_file(context: Context, page_id: str, path: Path) -> None:
    context.attempt(
        lambda: set_picture(context.workspace, PAGE, page_id, read_portrait(path, PAGE_PICTURE_SIDE))
    )


def use_data(context: Context, page_id: str, data: QMimeData) -> None:
    if path := _file_in(data):
        use_file(context, page_id, path)
    else:
        image = QImage(data.imageData()) if data.hasImage() else QImage()
        context.attempt(lambda: set_picture(context.workspace, PAGE, page_id, _stored(image)))


def _enlarge(context: Context, parent: QWidget, page_id: str) -> None:
    page, picture = context.workspace.get(PAGE, page_id), PictureView()
    picture.setAccessibleName(str(tr("Picture")))
    picture.show_picture(page.picture, context.workspace.picture)
    picture.fit_within(window_room(parent) * 0.72)
    dialog = Dialog(parent, page.name, picture.width() + 60)
    dialog.body.addWidget(picture, alignment=Qt.AlignmentFlag.AlignCenter)
    dialog.add_button(tr("Close"), dialog.reject)
    picture.clicked.connect(dialog.reject)
    dialog.run()


def fill_picture_menu(menu: QMenu, context: Context, parent: QWidget, page_id: str) -> None:
    def choose() -> None:
        if path := picture_to_open(context, parent, SUFFIXES, tr("Choose a picture")):
            use_file(context, page_id, path)

    clipboard, page = QApplication.clipboard(), context.workspace.get(PAGE, page_id)
    copied, has_one = clipboard.mimeData(), bool(page.picture)
    if has_one:
        add_item(menu, tr("Enlarge"), lambda: context.attempt(lambda: _enlarge(context, parent, page_id)))
    add_item(menu, tr("Choose a picture…"), choose)
    add_item(
        menu,
        tr("Paste the picture"),
        lambda: use_data(context, page_id, clipboard.mimeData() or QMimeData()),
        "" if copied and (copied.hasImage() or _file_in(copied)) else tr("Copy a picture first."),
    )
    if has_one and has_gm_side(context.workspace, page):
        keep = partial(page_editing.keep_for_gm, context.workspace, page_id, text=False)
        add_item(
            menu, tr("Move to “{text}”", text=page_editing.TEXTS["gm_text"]), partial(context.attempt, keep)
        )
    if has_one:
        add_item(
            menu,
            tr("Remove the picture"),
            lambda: context.attempt(lambda: set_picture(context.workspace, PAGE, page_id, None)),
        )
