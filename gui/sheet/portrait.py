"""Reading a picture as a portrait."""

from pathlib import Path

from PySide6.QtGui import QImageReader
from PySide6.QtWidgets import QWidget

from core.model.errors import Refusal
from core.model.kinds import CHARACTER
from core.model.text import tr
from core.play.editing import set_picture
from gui.context import Context
from gui.files.file_dialogs import picture_to_open
from gui.sheet.crop import CropDialog
from gui.widgets import portraits

_MOST_MEGABYTES = 200
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")


def read_portrait(path: Path, side: int = portraits.STORED_SIDE) -> bytes:
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    size = reader.size()
    unreadable = Refusal(
        tr("{file} is not a picture that can be read (PNG, JPEG, WebP, GIF or BMP).", file=path.name)
    )
    # An SVG can point at other files, which must not be opened.
    if not size.isValid() or reader.format().data() not in (b"png", b"jpeg", b"jpg", b"webp", b"gif", b"bmp"):
        raise unreadable
    if size.width() * size.height() > portraits.MAX_MEGAPIXELS * 1_000_000:
        raise Refusal(
            tr(
                "{file} is too large: a picture has {most} megapixels at most.",
                file=path.name,
                most=portraits.MAX_MEGAPIXELS,
            )
        )
    if path.stat().st_size > _MOST_MEGABYTES * 1_000_000:
        raise Refusal(
            tr("{file} is too large: a file weighs {most} MB at most.", file=path.name, most=_MOST_MEGABYTES)
        )
    if not (stored := portraits.encoded(portraits.read_scaled(reader, side))):
        raise unreadable
    return stored


def frame_portrait(context: Context, parent: QWidget, character_id: str) -> None:
    workspace = context.workspace
    if context.picture(workspace.character(character_id).portrait) is None:
        return
    image = portraits.decoded(workspace.picture(workspace.character(character_id).portrait) or b"")
    dialog = CropDialog(parent, image)
    if dialog.run() and dialog.view.crop != portraits.crop_of(image):
        framed = portraits.encoded(portraits.with_crop(image, dialog.view.crop))
        context.attempt(lambda: set_picture(workspace, CHARACTER, character_id, framed))


def use_portrait(context: Context, character_id: str, path: Path) -> None:
    context.attempt(lambda: set_picture(context.workspace, CHARACTER, character_id, read_portrait(path)))


def choose_portrait(context: Context, parent: QWidget, character_id: str) -> None:
    if chosen := picture_to_open(context, parent, SUFFIXES, tr("Choose a portrait")):
        use_portrait(context, character_id, chosen)
