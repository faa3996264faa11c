"""Buttons, chips and tick boxes, painted in the accent of the game around them."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton, QSizePolicy, QWidget

from core.model.text import DisplayText, tr
from gui.style import style_sheets, theme
from gui.style.theme import CONTROL_HEIGHT, CONTROL_RADIUS, ICON, px
from gui.widgets import painting, screen_reader
from gui.widgets.icons import paint_icon
from gui.widgets.labels import CutWords, literal, note_cut, set_hint, set_name_and_hint, tooltip
from gui.widgets.layouts import height_follows_width

Look = Literal["plain", "primary", "small", "quiet", "accent", "chip"]
# Height, and padding on each side.
_METRICS = {
    "plain": (CONTROL_HEIGHT, 11),
    "primary": (CONTROL_HEIGHT, 11),
    "small": (24, 9),
    "quiet": (24, 5),
    # As "quiet", in the accent: the main thing to do on a toolbar.
    "accent": (24, 5),
    "chip": (24, 10),
}
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ARROWS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


class Button(QPushButton):
    _cut: CutWords | None = None

    def __init__(
        self,
        words: DisplayText,
        clicked: Callable[[], object] | None = None,
        look: Look = "plain",
        icon: str = "",
    ) -> None:
        super().__init__()
        self.look = look
        # The name of an icon, before the words. With no words, use `icon_button`.
        self.icon_name = icon
        # A chip of a set shows a tick when on, so that colour is not its only sign.
        self.ticks = False
        # Among chips of which one is chosen, the arrows choose a neighbour.
        self.choose_beside: Callable[[Button, int], object] | None = None
        # Smaller, where there are many.
        self.dense = False
        # For lack of room. Hovering gives its words.
        self.icon_only = False
        self.set_words(words)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setCheckable(look == "chip")
        if clicked:
            self.clicked.connect(lambda: clicked())

    def set_words(self, words: DisplayText) -> None:
        self.words = str(words)
        self.setText(literal(self.words))
        self.updateGeometry()

    def set_icon_only(self, icon_only: bool) -> None:
        if icon_only != self.icon_only:
            self.icon_only = icon_only
            self.updateGeometry()

    @property
    def drawn_words(self) -> str:
        return "" if self.icon_only else self.words

    def set_available(self, reason_against: DisplayText, hint: DisplayText = "") -> None:
        self.setEnabled(not reason_against)
        set_hint(self, reason_against or hint)

    def _font(self) -> QFont:
        size = theme.SMALL if self.dense or self.look in ("small", "chip") else theme.BODY
        return theme.font(size + (self.look in ("small", "chip")), bold=self.look in ("primary", "accent"))

    def _marks(self) -> tuple[int, int]:
        """The room taken by a tick or an icon on the left, and by a menu's arrow on the right."""
        tick = px(10 if self.dense else 12) if self.ticks and self.isChecked() else 0
        arrow = px(14) if self.menu() and not self.icon_name else 0
        return tick or px(ICON + 6) * bool(self.icon_name), arrow

    def _paint_marks(self, painter: QPainter, area: QRectF, ink: painting.Colour) -> None:
        tick, arrow = self._marks()
        if self.icon_name:
            words = painting.width_of(self.words, self._font()) + px(6) if self.drawn_words else 0
            x = max(px(ICON) / 2 + 2, area.center().x() - words / 2)
            paint_icon(painter, self.icon_name, QPointF(x, area.center().y()), ink)
        elif tick:
            painting.tick(painter, QPointF(px(8 if self.dense else 11), area.center().y()), ink)
        if arrow:
            x = area.right() - px(10 if self.look == "quiet" else 14)
            painting.chevron(painter, QPointF(x, area.center().y()), ink)

    def sizeHint(self) -> QSize:
        height, padding = map(px, (22, 7) if self.dense else _METRICS[self.look])
        # A chip keeps its width when ticked, so that its neighbours stay under the pointer.
        left, right = self._marks()
        marks = right + (px(4) if self.ticks else left)
        width = painting.width_of(self.words, self._font()) + 2 * padding + marks if self.drawn_words else 0
        return QSize(max(width, height), height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(px(60), px(100)))

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.choose_beside and event.key() in _ARROWS:
            self.choose_beside(self, _ARROWS[event.key()])
        elif event.key() in ENTER_KEYS and (
            self.look != "chip" or (self.choose_beside and not self.isChecked())
        ):
            # A key held down must not roll and finish in one go.
            if not event.isAutoRepeat():
                self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area = theme.colours(), QRectF(self.rect())
        radius = area.height() / 2 if self.look == "chip" else px(CONTROL_RADIUS)
        hovered = self.isEnabled() and (painting.pointed_at(self) or self.isDown())
        with painting.painting(self) as painter:
            if self.isChecked() or (self.look == "primary" and self.isEnabled()):
                fill = theme.accent(self) if self.isEnabled() else QColor(colours.muted)
                painting.box(painter, area, radius, fill.darker(112) if hovered else fill)
                ink: painting.Colour = colours.on_accent
            elif self.look in ("quiet", "accent"):
                painting.box(painter, area, radius, theme.faded(colours.ink, 0.08) if hovered else None)
                ink = colours.ink if hovered else colours.muted
                ink = theme.accent(self) if self.look == "accent" and self.isEnabled() else ink
            elif self.isEnabled():
                painting.box(
                    painter, area, radius, colours.card, theme.accent(self) if hovered else colours.edge
                )
                ink = theme.accent(self) if hovered else colours.ink
            else:
                painting.idle_box(painter, area, radius)
                ink = colours.muted
            left, right = self._marks()
            room = area.adjusted(left, 0, -right, 0)
            painting.text(painter, room, self.drawn_words, self._font(), ink, painting.CENTRE)
            self._paint_marks(painter, area, ink)
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, radius)
        self._cut = note_cut(self, self._cut, self.words * self.icon_only)


def icon_button(
    icon: str, name: DisplayText, clicked: Callable[[], object] | None = None, look: Look = "quiet"
) -> Button:
    """An icon alone. `name` is its tooltip, and what a screen reader says."""
    button = Button("", clicked, look, icon)
    set_name_and_hint(button, name, name)
    return button


def close_button(clicked: Callable[[], object]) -> Button:
    return icon_button("x", tr("Close"), clicked)


class Check(QCheckBox):
    """A tick box whose words wrap. With `trailing`, the box is on the right, as a form's other controls."""

    def __init__(self, words: DisplayText = "", trailing: bool = False, hint: DisplayText = "") -> None:
        super().__init__()
        if hint:
            set_name_and_hint(self, words, hint)
        self._trailing = trailing
        self.set_words(words)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        height_follows_width(self, QSizePolicy.Policy.Preferred)

    def set_words(self, words: DisplayText) -> None:
        self.words = str(words)
        self.setText(literal(self.words))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(
            px(20) + (painting.width_of(self.words, self.font()) + px(8) if self.words else 0), px(22)
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(px(80), px(22)))

    def heightForWidth(self, width: int) -> int:
        if width >= self.sizeHint().width():
            return px(22)
        return max(px(22), painting.wrapped_height(self.words, self.font(), width - px(26)) + 4)

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, side = theme.colours(), QRectF(self.rect()), px(16)
        square = QRectF(
            area.right() - side - 2 if self._trailing else 2, (area.height() - side) // 2, side, side
        )
        with painting.painting(self) as painter:
            if self.isChecked():
                painting.box(painter, square, 4, theme.accent(self) if self.isEnabled() else colours.muted)
                painting.tick(painter, square.center(), colours.on_accent)
            else:
                painting.box(
                    painter, square, 4, colours.card, colours.muted if self.isEnabled() else colours.line, 1.2
                )
            if painting.shows_focus(self):
                painting.focus_ring(painter, square.adjusted(-2, -2, 2, 2), 6)
            ink = colours.ink if self.isEnabled() else colours.muted
            room = area.adjusted(0, 0, -px(26), 0) if self._trailing else area.adjusted(px(26), 0, 0, 0)
            painting.paragraph(painter, room, self.words, self.font(), ink)


def _owner(menu: QWidget) -> QWidget:
    parent = menu.parentWidget()
    return _owner(parent) if isinstance(menu, QMenu) and parent else menu


def add_item(
    menu: QMenu,
    words: DisplayText,
    chosen: Callable[[], object],
    reason_against: DisplayText = "",
    hint: DisplayText = "",
    ticked: bool | None = None,
) -> None:
    """`chosen` runs once the menu has finished with the click, so it may delete the menu's owner."""
    action, owner = menu.addAction(literal(words)), _owner(menu)
    action.triggered.connect(lambda: QTimer.singleShot(0, owner, chosen))
    action.setCheckable(ticked is not None)
    action.setChecked(bool(ticked))
    action.setEnabled(not reason_against)
    action.setToolTip(tooltip(reason_against or hint or words))
    menu.setToolTipsVisible(menu.toolTipsVisible() or bool(reason_against or hint))


def live_menu(parent: QWidget, fill: Callable[[QMenu], object], title: DisplayText = "") -> QMenu:
    """A menu that is filled anew each time it opens."""
    menu = QMenu(literal(title), parent)

    def refill() -> None:
        style_sheets.set_style(menu, style_sheets.menus)
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def menu_button(
    words: DisplayText, fill: Callable[[QMenu], object], look: Look = "plain", icon: str = ""
) -> Button:
    button = Button(words, look=look, icon=icon)
    give_menu(button, fill)
    return button


def give_menu(button: Button, fill: Callable[[QMenu], object]) -> None:
    menu = live_menu(button, fill)
    menu.aboutToShow.connect(lambda: QTimer.singleShot(0, menu, lambda: screen_reader.enter_menu(menu)))
    button.setMenu(menu)


def pop_up(parent: QWidget, fill: Callable[[QMenu], object], position: QPoint) -> None:
    """`position` is on the screen."""
    menu = QMenu(parent)
    style_sheets.set_style(menu, style_sheets.menus)
    fill(menu)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(position)
    screen_reader.enter_menu(menu)
