"""The part of a portrait that is shown, on screen and on paper."""

import pytest
from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter, QPixmap
from PySide6.QtTest import QTest

from core.play.roster import roster
from gui.printing import cards
from gui.sheet.crop import CropDialog
from gui.sheet.portrait import frame_portrait, read_portrait, use_portrait
from gui.widgets.pictures.avatar import paint_avatar
from gui.widgets.pictures.portraits import decoded


def saved(tmp_path, ground, ink, part, kind=QImage.Format.Format_RGB32, size=(200, 500)):
    image = QImage(*size, kind)
    image.fill(QColor(ground))
    with QPainter(image) as painter:
        painter.fillRect(part, QColor(ink))
    image.save(str(tmp_path / "portrait.png"))
    return tmp_path / "portrait.png"


def seen(data, x=0.5, y=0.5):
    """The colour at a place of the portrait, to the nearest primary: on a black screen, then on paper."""
    picture, screen = QPixmap(), QImage(100, 100, QImage.Format.Format_RGB32)
    picture.loadFromData(data)
    screen.fill(0)
    with QPainter(screen) as painter:
        paint_avatar(painter, QRectF(screen.rect()), "", picture, QColor("grey"))
    colours = (
        one.pixelColor(int(x * one.width()), int(y * one.height()))
        for one in (screen, cards.read_portrait(data))
    )
    return [tuple(round(part) for part in colour.getRgbF()[:3]) for colour in colours]


def test_the_head_is_shown_by_default(app, tmp_path):
    assert seen(read_portrait(saved(tmp_path, "blue", "red", QRect(0, 0, 200, 110)))) == [(1, 0, 0)] * 2


@pytest.mark.parametrize(("ink", "ground"), [("black", (1, 1, 1)), ("white", (0, 0, 0))])
def test_ink_on_nothing_stands_out(app, tmp_path, ink, ground):
    path = saved(tmp_path, "transparent", ink, QRect(80, 80, 40, 40), QImage.Format.Format_ARGB32, (200, 200))
    assert seen(read_portrait(path), 0.25) == [ground] * 2
    assert seen(read_portrait(path)) == [tuple(1 - part for part in ground)] * 2


@pytest.mark.parametrize("kind", [QImage.Format.Format_RGB32, QImage.Format.Format_ARGB32])
def test_the_crop_is_moved_kept_and_undone(app, tmp_path, monkeypatch, kind):
    workspace = app.context.workspace
    kid = roster.create_character(workspace, "loop", "Zoé")
    use_portrait(app.context, kid, saved(tmp_path, "blue", "red", QRect(0, 400, 200, 100), kind))

    def move_down(dialog):
        dialog.show()
        dialog.zoom.setValue(300)
        QTest.mouseClick(dialog.view, Qt.MouseButton.LeftButton, pos=QPoint(dialog.view.width() // 2, 200))
        for _ in range(60):
            QTest.keyClick(dialog.view, Qt.Key.Key_Down)
        dialog.hide()
        return True

    monkeypatch.setattr(CropDialog, "run", move_down)
    frame_portrait(app.context, app.window, kid)
    framed = workspace.picture(workspace.character(kid).portrait)
    assert seen(framed, 0.5, 0.2) == [(1, 0, 0)] * 2
    assert QImage.fromData(framed).height() == 500
    workspace.undo()
    assert seen(workspace.picture(workspace.character(kid).portrait)) == [(0, 0, 1)] * 2


def test_a_deep_picture_is_read_past_qts_own_limit(app, tmp_path):
    path = saved(tmp_path, "red", "red", QRect(), QImage.Format.Format_RGBA64, (600, 600))
    assert seen(read_portrait(path)) == [(1, 0, 0)] * 2
    QImageReader.setAllocationLimit(1)
    assert decoded(path.read_bytes()).pixelColor(0, 0).name() == "#ff0000"
    assert QImageReader.allocationLimit() * 2**20 >= 64_000_000 * 8
