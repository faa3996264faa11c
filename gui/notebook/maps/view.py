"""A map, whole: its picture and what lies over it, and at its side the page's texts and the list of pins."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from core.model.documents import Page, shown_name
from core.model.kinds import PAGE
from core.model.text import say, tr, trn
from core.play.notebook import maps, notebook
from core.play.roster.players_copy import has_gm_side
from gui.context import Context
from gui.models.pills import pill_of
from gui.notebook.maps.canvas import MapCanvas
from gui.notebook.maps.pin_list import PinList
from gui.style.theme import GAP, MARGIN, PADDING, px
from gui.widgets import screen_reader
from gui.widgets.buttons import Button, add_item, icon_button, menu_button, pop_up
from gui.widgets.frames import Frame, card, scrolling
from gui.widgets.labels import Label, caption, heading, small
from gui.widgets.layouts import STRETCH, column, framed, row
from gui.widgets.screen_reader import add_tab_stop

_SIDE_KEY = "notebook/map_side"
_SIDE_WIDTH = 300


class MapView(QWidget):
    # Carries the id of the page whose pin was opened.
    opened = Signal(str)

    def __init__(self, context: Context, fill_picture: Callable[[QMenu], object]) -> None:
        """`fill_picture` adds the ways to give the page a picture to a menu."""
        super().__init__()
        self._context, self._workspace = context, context.workspace
        self._map_id = ""
        self._editable = self._editing = False
        # By map, the zoom and the middle at which it was left.
        self._left_at: dict[str, tuple[float, QPointF]] = {}
        self.canvas = MapCanvas(self._takes)
        self.canvas.pin_clicked.connect(self.opened)
        self.canvas.spot_clicked.connect(self._add)
        self.canvas.pin_placed.connect(self._place)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas.customContextMenuRequested.connect(self._menu)
        self.title = heading()
        self.side_button = Button(tr("Texts and pins"), self._toggle_side, icon="panel-right")
        self.side_button.setCheckable(True)
        self.side_button.setChecked(context.flag(_SIDE_KEY, screen_reader.switched_on()))
        self.invitation = card(
            heading(tr("This map has no picture yet")),
            small(tr("Drop a picture here, paste it, or choose it.")),
            row(menu_button(tr("Picture"), fill_picture, "primary", "image"), STRETCH),
        )
        advice = Label(tr("Click a spot, or drag a page here, to make a pin."), "muted", wrap=True)
        self._advice = Frame("card", row(advice, margin=GAP))
        title = Frame("card", row(self.title, margin=(PADDING, 4, PADDING, 4)))
        over = column(
            row(title, STRETCH, self.side_button),
            STRETCH,
            row(STRETCH, self.invitation, STRETCH),
            STRETCH,
            row(self._advice, STRETCH, self.canvas.zoom_buttons),
            margin=GAP,
        )
        # Not inside the canvas, where Tab would not go.
        stacked = QGridLayout()
        stacked.addWidget(self.canvas, 0, 0)
        stacked.addLayout(over, 0, 0)
        # The page view lends its title and its texts to this.
        self.texts = scrolling(QWidget())
        # Made when the side is first opened.
        self.pin_list: PinList | None = None
        self._side_column = column((self.texts, 1), gap=0)
        self.side = framed(self._side_column)
        self.side.setMinimumWidth(px(_SIDE_WIDTH))
        self._row = row((stacked, 3), self.side, gap=0)
        self.setLayout(self._row)

    def show_page(self, page: Page, editing: bool) -> None:
        canvas, for_gm = self.canvas, has_gm_side(self._workspace, page)
        if page.id != self._map_id:
            self._left_at[self._map_id] = (canvas.zoom, canvas.middle)
            canvas.zoom, canvas.middle = self._left_at.get(page.id, (1, QPointF(0.5, 0.5)))
            canvas.marked = ""
        # A player's copy follows the GM's pins.
        self._map_id, self._editing, self._editable = page.id, editing, for_gm or page.character is not None
        canvas.show_picture(page.picture, self._context.stored_picture)
        pictured = canvas.pictured
        pinned = maps.pins_of(self._workspace, page) if pictured else []
        canvas.pills = {one.id: pill_of(pin, one, one.known or not for_gm) for pin, one in pinned}
        canvas.setAccessibleName(say("Map: {name}", name=shown_name(page.name)))
        canvas.setAccessibleDescription(str(trn("{n} pin", "{n} pins", len(pinned))))
        canvas.zoom_buttons.setVisible(pictured)
        canvas.update()
        self.title.setText(str(shown_name(page.name)))
        self.invitation.setVisible(not pictured)
        self._advice.setVisible(pictured and self._editable and not pinned)
        self._show_side()

    def _toggle_side(self) -> None:
        self._context.settings.setValue(_SIDE_KEY, self.side_button.isChecked())
        self._show_side()

    def _show_side(self) -> None:
        """It is wider while the texts are edited, and holds only them."""
        listing = self.side_button.isChecked() and not self._editing
        self.side.setVisible(listing or self._editing)
        self.side_button.setVisible(not self._editing)
        self._row.setStretch(1, 3 if self._editing else 1)
        if listing and self.pin_list is None:
            self._make_list()
        if self.pin_list is not None:
            self._pins.setVisible(listing and self.canvas.pictured)
            self.pin_list.show_pills(self.canvas.pills if listing else {})
            self.add_button.setVisible(self._editable)
            self._keys.setVisible(self._editable and bool(self.canvas.pills))

    def _make_list(self) -> None:
        self.pin_list = pins = PinList()
        pins.activated.connect(lambda: self.opened.emit(pins.current_id))
        pins.currentRowChanged.connect(lambda: self._point_out(pins.current_id))
        pins.removal_asked.connect(lambda: self._remove(pins.current_id))
        pins.move_asked.connect(lambda step: self._shift(pins.current_id, step))
        self.add_button = icon_button("plus", tr("New pin"), lambda: self._add(self._middle()))
        self._keys = small(tr("Enter opens it, Shift and the arrows move it, Delete removes it."))
        add_tab_stop(self._keys)
        header = row((caption(tr("Pins")), 1), self.add_button)
        self._pins = framed(column(header, pins, self._keys, gap=4, margin=(MARGIN, GAP, MARGIN, GAP)))
        self._side_column.addWidget(self._pins)

    def _middle(self) -> QPointF:
        return self.canvas.fraction_at(QPointF(self.canvas.rect().center()))

    def _point_out(self, page_id: str) -> None:
        self.canvas.mark(page_id)
        if pill := self.canvas.pills.get(page_id):
            self.canvas.bring_into_sight(pill.area(self.canvas.shown_area()))

    def _takes(self, document_id: str) -> bool:
        target = notebook.target_of(self._workspace, document_id) if self._editable and document_id else None
        if not self.canvas.pictured or not isinstance(target, Page):
            return False
        return maps.can_pin(self._workspace.get(PAGE, self._map_id), target)

    def _add(self, spot: QPointF) -> None:
        from gui.notebook.maps.pin_dialog import pin_dialog

        if self._editable:
            pin_dialog(self, self._workspace, self._workspace.get(PAGE, self._map_id), spot).run()

    def _place(self, page_id: str, spot: QPointF, merge: str = "") -> None:
        place = partial(maps.place_pin, self._workspace, self._map_id, page_id, spot.x(), spot.y(), merge)
        self._context.attempt(place)
        # If nothing was stored, a pin that was dragged goes back.
        self.show_page(self._workspace.get(PAGE, self._map_id), self._editing)

    def _shift(self, page_id: str, step: QPointF) -> None:
        if self._editable and (pill := self.canvas.pills.get(page_id)):
            self._place(page_id, QPointF(pill.x, pill.y) + step, f"pin:{self._map_id}:{page_id}")
            self._point_out(page_id)

    def _remove(self, page_id: str) -> None:
        remove = partial(maps.remove_pin, self._workspace, self._map_id, page_id)
        if self._editable and (pill := self.canvas.pills.get(page_id)) and self._context.attempt(remove):
            self._context.tell(tr("“{name}” is no longer on the map.", name=pill.name), undoable=True)

    def _menu(self, position: QPoint) -> None:
        def fill(menu: QMenu) -> None:
            if page_id := self.canvas.pin_at(QPointF(position)):
                add_item(menu, tr("Open"), partial(self.opened.emit, page_id))
                add_item(menu, tr("Remove the pin"), partial(self._remove, page_id))
            else:
                add_item(menu, tr("New pin"), partial(self._add, self.canvas.fraction_at(QPointF(position))))

        if self._editable and self.canvas.pictured:
            pop_up(self, fill, self.canvas.mapToGlobal(position))
