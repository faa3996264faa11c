"""Choosing, framing and removing a character's portrait."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from core.model.pictures import PORTRAIT_SIDE, clean_picture
from core.model.text import tr
from core.play.roster.editing import set_picture
from core.storage.errors import disk_cause
from gui.context import Context
from gui.files.file_dialogs import picture_to_open
from gui.sheet.crop import CropDialog
from gui.widgets.buttons import add_item, pop_up
from gui.widgets.pictures import portraits

_MOST_MEGABYTES = 200
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")


def read_portrait(path: Path, side: int = PORTRAIT_SIDE) -> bytes:
    """The picture in that file, as the library keeps it. Raises a `Refusal` that names the file."""
    try:
        if path.stat().st_size > _MOST_MEGABYTES * 1_000_000:
            raise Refusal(tr("a file is {most} MB at most", most=_MOST_MEGABYTES))
        # A pipe would never end.
        return clean_picture(path.read_bytes() if path.is_file() else b"", side, compact=True)
    except OSError as error:
        cause = disk_cause(error)
    except Refusal as refusal:
        cause = refusal.reason
    raise Refusal(tr("{file} is not a picture that can be used: {cause}.", file=path.name, cause=cause))


def frame_portrait(context: Context, parent: QWidget, character_id: str) -> None:
    workspace = context.workspace
    digest = workspace.character(character_id).portrait
    if context.picture(digest) is None:
        return
    stored = context.stored_picture(digest)
    image = portraits.decoded(stored)
    dialog = CropDialog(parent, image)
    if dialog.run() and (square := dialog.view.crop) != portraits.crop_of(image):
        crop = f"{square.x()} {square.y()} {square.width()}"
        context.attempt(
            lambda: set_picture(
                workspace, CHARACTER, character_id, clean_picture(stored, PORTRAIT_SIDE, crop=crop)
            )
        )


def use_portrait(context: Context, character_id: str, path: Path) -> None:
    context.attempt(lambda: set_picture(context.workspace, CHARACTER, character_id, read_portrait(path)))


def choose_portrait(context: Context, parent: QWidget, character_id: str) -> None:
    if chosen := picture_to_open(context, parent, SUFFIXES, tr("Choose a portrait")):
        use_portrait(context, character_id, chosen)


def change_portrait(context: Context, avatar: QWidget, character_id: str) -> None:
    """Asks for a file or, if there is a portrait already, opens a menu under `avatar`."""
    choose = partial(choose_portrait, context, avatar, character_id)
    remove = partial(set_picture, context.workspace, CHARACTER, character_id, None)

    def fill(menu: QMenu) -> None:
        add_item(menu, tr("Frame the portrait…"), partial(frame_portrait, context, avatar, character_id))
        add_item(menu, tr("Choose another portrait…"), choose)
        add_item(menu, tr("Remove the portrait"), partial(context.attempt, remove))

    if context.workspace.character(character_id).portrait:
        pop_up(avatar, fill, avatar.mapToGlobal(avatar.rect().bottomLeft()))
    else:
        choose()
