"""Maps, through the real window."""

from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTreeView

from core.model.changes import Change, patches_between
from core.model.kinds import CAMPAIGN, PAGE
from core.play.notebook import maps, page_editing
from core.play.roster import editing, roster
from core.play.table import showing
from gui.notebook.picture import use_file
from gui.widgets import screen_reader
from gui.widgets.buttons import Button
from gui.widgets.layouts import tab_stops
from tests.gui.accessible_tree import faults
from tests.gui.driver import LEFT, all_text, answering, button, choose, click, press, settle, type_in

NONE = Qt.KeyboardModifier.NoModifier


class Valley:
    """An open map of 1000 × 500 pixels, with a known beach and a hidden tower. The mill has no pin."""

    def __init__(self, app, diary=False):
        self.app, self.workspace = app, app.workspace
        roster.add_examples(self.workspace)
        self.campaign = next(one.id for one in self.workspace.campaigns() if one.game == "loop")
        self.owner = self.workspace.members(self.campaign)[0].id if diary else self.campaign
        self.id = self.add("map", "The valley")
        self.beach, self.tower, self.mill = (self.add("place", name) for name in ("Beach", "Tower", "Mill"))
        maps.place_pin(self.workspace, self.id, self.beach, 0.25, 0.75)
        maps.place_pin(self.workspace, self.id, self.tower, 0.75, 0.25)
        if not diary:
            showing.reveal(self.workspace, self.beach, on_screen=False)
        self.view = app.select(PAGE, self.id).page_view
        self.map, self.canvas = self.view.map, self.view.map.canvas

    def add(self, category, name):
        page_id, picture = page_editing.create_page(self.workspace, self.owner, category, name), BytesIO()
        Image.new("RGB", (1000, 500), "green").save(picture, "PNG")
        editing.set_picture(self.workspace, PAGE, page_id, picture.getvalue())
        return page_id

    def at(self, x, y):
        area = self.canvas.shown_area()
        return QPoint(round(area.x() + x * area.width()), round(area.y() + y * area.height()))

    def pins(self):
        pinned = maps.pins_of(self.workspace, self.workspace.get(PAGE, self.id))
        return {page.name: (round(pin.x, 2), round(pin.y, 2)) for pin, page in pinned}

    def drag(self, start, end):
        QTest.mousePress(self.canvas, LEFT, pos=start)
        QTest.mouseMove(self.canvas, end)
        QTest.mouseRelease(self.canvas, LEFT, pos=end)
        settle()


@pytest.fixture
def valley(app):
    return Valley(app)


def drop(widget, data, point):
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    entering = QDragEnterEvent(QPointF(point), actions, data, LEFT, NONE)
    QApplication.sendEvent(widget, entering)
    if entering.isAccepted():
        QApplication.sendEvent(widget, QDropEvent(QPointF(point), actions, data, LEFT, NONE))
    settle()
    return entering.isAccepted()


def test_zooming_moving_and_coming_back(app, valley):
    canvas, spot = valley.canvas, QPointF(valley.at(0.75, 0.25))
    assert canvas.shown_area().width() == pytest.approx(canvas.width())
    assert canvas.width() > valley.view.width() - 4 and canvas.height() > valley.view.height() - 4
    assert {pill.name: pill.known for pill in canvas.pills.values()} == {"Beach": True, "Tower": False}
    size = canvas.pills[valley.tower].area(canvas.shown_area()).size()
    turn = (QPoint(), QPoint(0, 720), Qt.MouseButton.NoButton, NONE, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(canvas, QWheelEvent(spot, spot, *turn))
    assert canvas.zoom > 2 and (valley.at(0.75, 0.25) - spot.toPoint()).manhattanLength() < 4
    assert canvas.pills[valley.tower].area(canvas.shown_area()).size() == size
    before = canvas.shown_area()
    valley.drag(QPoint(200, 300), QPoint(150, 320))
    press(canvas, Qt.Key.Key_Right)
    left_at = canvas.shown_area()
    assert (left_at.x(), left_at.y()) == pytest.approx((before.x() - 110, before.y() + 20))

    click(canvas, valley.at(0.75, 0.25))
    assert (
        app.window.selection.id == valley.tower and valley.view.title.isVisible() and not canvas.isVisible()
    )
    click(button(app.window, "Back to the map “The valley”"))
    assert canvas.isVisible() and canvas.shown_area() == left_at and not valley.view.back_button.isVisible()

    cellar = valley.add("map", "Cellar")
    maps.place_pin(app.workspace, valley.id, cellar, 0.7, 0.35)
    click(canvas, valley.at(0.7, 0.35))
    assert (valley.map.title.text(), canvas.zoom, canvas.pills) == ("Cellar", 1, {})
    click(valley.view.back_button)
    assert canvas.shown_area() == left_at
    press(canvas, Qt.Key.Key_Minus)
    assert 1 < canvas.zoom < 2
    click(button(valley.map, "See it whole"))
    assert canvas.zoom == 1


def test_making_moving_and_removing_pins(app, valley):
    def typing(title, downs=0):
        def answer(dialog):
            type_in(dialog.line, title)
            for _ in range(downs):
                press(dialog.line, Qt.Key.Key_Down)
            press(dialog.line, Qt.Key.Key_Return)

        return answering(answer)

    with typing("mil"):
        click(valley.canvas, valley.at(0.5, 0.5))
    with typing("<b>Éloi & Cie", downs=1):
        click(valley.canvas, valley.at(0.2, 0.3))
    assert (valley.pins()["Mill"], valley.pins()["<b>Éloi & Cie"]) == ((0.5, 0.5), (0.2, 0.3))
    assert [one.category for one in app.workspace.pages(valley.owner) if one.name == "<b>Éloi & Cie"] == [
        "person"
    ]
    app.context.undo()
    assert "<b>Éloi & Cie" not in {*valley.pins(), *(one.name for one in app.workspace.pages(valley.owner))}

    valley.drag(valley.at(0.25, 0.75), valley.at(0.4, 0.9))
    valley.canvas.customContextMenuRequested.emit(valley.at(0.75, 0.25))
    choose("Remove the pin")
    assert valley.pins() == {"Beach": (0.4, 0.9), "Mill": (0.5, 0.5)}
    assert app.window.selection.id == valley.id


def test_a_row_dragged_onto_the_map_is_pinned_and_not_opened(app, valley, monkeypatch):
    tree, model = app.window.roster.tree, app.window.roster.model
    mill, row = app.workspace.get(PAGE, valley.mill), model.locate(valley.mill)
    # The system's drag cannot run off screen.
    monkeypatch.setattr(
        QTreeView, "startDrag", lambda *_: drop(valley.canvas, model.mimeData([row]), valley.at(0.6, 0.6))
    )
    QTest.mousePress(tree.viewport(), LEFT, pos=tree.visualRect(row).center())
    settle()
    assert valley.canvas.isVisible()
    tree.startDrag(Qt.DropAction.MoveAction)
    assert valley.pins()["Mill"] == (0.6, 0.6) and app.workspace.get(PAGE, valley.mill) == mill
    assert app.window.selection.id == valley.id and tree.currentIndex() == model.locate(valley.id)
    for other in (valley.id, app.workspace.members(valley.campaign)[0].id):
        assert not drop(valley.canvas, model.mimeData([model.locate(other)]), valley.at(0.1, 0.1))
    click(tree.viewport(), tree.visualRect(row).center())
    assert app.window.selection.id == valley.mill


def test_the_list_of_pins_and_the_texts(app, valley, monkeypatch):
    said = []
    monkeypatch.setattr(screen_reader, "speak", lambda _, words: said.append(words))
    page_editing.write_text(app.workspace, valley.id, "gm_text", "The water rises.")
    click(button(valley.map, "Texts and pins"))
    pins = valley.map.pin_list
    assert valley.view.gm_text.isVisible() and not list(faults(app.window))
    assert {valley.canvas, valley.map.side_button, valley.map.add_button, pins} <= set(tab_stops(app.window))
    pins.setCurrentRow(0)
    press(pins, Qt.Key.Key_Down)
    for _ in range(3):
        press(pins, Qt.Key.Key_Left, Qt.KeyboardModifier.ShiftModifier)
    spoken = pins.currentItem().data(Qt.ItemDataRole.AccessibleTextRole)
    assert spoken == said[-1] == "Tower · hidden · 72% from the left, 25% from the top"
    app.context.undo()
    assert valley.pins()["Tower"] == (0.75, 0.25)
    press(pins, Qt.Key.Key_Delete)
    with answering(lambda dialog: press(dialog.line, Qt.Key.Key_Return)):
        click(valley.map.add_button)
    assert valley.pins() == {"Beach": (0.25, 0.75), "Tower": (0.5, 0.5)}

    click(valley.view.edit_button)
    type_in(valley.view.text.editor, "Seen from the hill.")
    click(valley.view.edit_button)
    assert app.workspace.get(PAGE, valley.id).text == "Seen from the hill." and valley.canvas.isVisible()
    pins.setCurrentRow(0)
    press(pins, Qt.Key.Key_Return)
    assert app.window.selection.id == valley.beach


def test_a_new_map_invites_a_picture_and_a_page_can_become_one(app, valley):
    app.add_page("Map")
    assert valley.map.invitation.isVisible() and valley.view.title.hasFocus()
    image, data = QImage(40, 30, QImage.Format.Format_RGB32), QMimeData()
    image.fill(0)
    data.setImageData(image)
    assert drop(valley.canvas, data, QPoint(50, 80))
    assert valley.canvas.content.toSize() == image.size() and not valley.map.invitation.isVisible()
    app.select(PAGE, valley.mill)
    page_editing.set_category(app.workspace, valley.mill, "map")
    settle()
    assert valley.canvas.isVisible() and valley.canvas.content.width() == 1000


def test_a_players_copy_opens_pins_and_changes_none(app, valley):
    campaign = app.workspace.campaign(valley.campaign)
    app.workspace.apply(Change("", patches_between(campaign, replace(campaign, for_players=True))))
    valley.view = app.select(PAGE, valley.id).page_view
    valley.canvas, before = valley.view.map.canvas, valley.pins()
    with answering():
        click(valley.canvas, valley.at(0.5, 0.5))
    valley.drag(valley.at(0.25, 0.75), valley.at(0.4, 0.9))
    click(button(valley.view, "Texts and pins"))
    valley.view.map.pin_list.setCurrentRow(0)
    press(valley.view.map.pin_list, Qt.Key.Key_Delete)
    assert valley.pins() == before and not valley.view.map.add_button.isVisible()
    click(valley.canvas, valley.at(0.25, 0.75))
    assert app.window.selection.id == valley.beach


def test_a_diarys_map(app):
    valley = Valley(app, diary=True)
    assert all(pill.known for pill in valley.canvas.pills.values()) and valley.view.share_button.isVisible()
    valley.drag(valley.at(0.25, 0.75), valley.at(0.4, 0.9))
    assert valley.pins()["Beach"] == (0.4, 0.9)
    click(valley.canvas, valley.at(0.4, 0.9))
    click(valley.view.back_button)
    assert valley.canvas.isVisible()


def test_the_players_screen_has_the_known_pins_in_sight(app, valley):
    page_editing.write_text(app.workspace, valley.id, "text", "Seen from the hill.\n\n" * 3)
    maps.place_pin(app.workspace, valley.id, valley.beach, 0.15, 0.9)
    showing.reveal(app.workspace, valley.id)
    app.window.handlers.show_players_screen()
    screen = app.window.players_screen
    backdrop = screen.backdrop
    for size in ((800, 600), (1920, 1080)):
        screen.resize(*size)
        settle()
        picture, (pill,) = QRectF(backdrop.picture_area), backdrop.pills
        area = pill.area(picture, backdrop.pill_zoom)
        wanted = picture.topLeft() + QPointF(0.15 * picture.width(), 0.9 * picture.height())
        assert (area.center() - wanted).manhattanLength() < 2 and not area.intersects(screen.page.geometry())
        assert (
            screen.grab().toImage().pixelColor(int(area.center().x()), int(area.top()) + 2).name()
            == "#ffffff"
        )
    assert "Beach" in all_text(screen) and "Tower" not in all_text(screen, hidden_too=True)
    showing.reveal(app.workspace, valley.tower, on_screen=False)
    showing.take_back(app.workspace, valley.beach)
    assert [pill.name for pill in backdrop.pills] == ["Tower"]


@pytest.mark.parametrize("place", ["notes", "map", "pin"])
def test_no_word_of_the_bar_is_cut_however_narrow(app, valley, place):
    if place == "notes":
        app.select(CAMPAIGN, valley.campaign)
    elif place == "pin":
        click(valley.canvas, valley.at(0.25, 0.75))
    main = app.page.main
    for width in (330, 450, 600, 750, 1100):
        main.setFixedWidth(width)
        settle()
        shown = [one for one in main.findChildren(Button) if one.isVisible()]
        in_bar = [one for one in shown if one.mapTo(main, QPoint()).y() < main.tabs["page"].height()]
        assert [one.words for one in in_bar if one.width() < one.sizeHint().width()] == []
    assert len(in_bar) > 3 and not any(one.icon_only for one in in_bar)


def test_a_maps_narrow_editor_shows_its_whole_hint(app, valley):
    click(valley.view.edit_button)
    editor = valley.view.gm_text.editor
    line = editor.fontMetrics().lineSpacing()
    second, last = (
        editor.viewport().grab(QRect(10, 8 + one * line, 60, line - 4)).toImage() for one in (1, 3)
    )
    assert second != last


@pytest.mark.parametrize(("alpha", "stored"), [(255, "JPEG"), (254, "PNG")])
def test_a_map_stays_a_slow_png_only_if_something_shows_through(app, valley, tmp_path, alpha, stored):
    drawn = Image.new("RGBA", (60, 40), "teal")
    drawn.putpixel((5, 5), (0, 0, 0, alpha))
    drawn.save(tmp_path / "map.png")
    use_file(app.context, valley.id, tmp_path / "map.png")
    assert (
        Image.open(BytesIO(app.workspace.picture(app.workspace.get(PAGE, valley.id).picture))).format
        == stored
    )
