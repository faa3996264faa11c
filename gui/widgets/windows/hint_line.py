"""The keyboard's tooltips: a line at the foot of a window, with the hint of what has the focus."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QScrollArea, QWidget

from core.model.text import excerpt
from gui.style import theme
from gui.style.theme import px
from gui.widgets.labels import Label
from gui.widgets.layouts import holders_of
from gui.widgets.screen_reader import application

_LONGEST = 500
# Set on a part of a window that shows its own hints. The window's line then says nothing of that part.
OWN_HINTS = "own_hints"


def _part_of(widget: QWidget | None) -> QWidget | None:
    return next((one for one in holders_of(widget) if one.property(OWN_HINTS)), None)


class HintLine(Label):
    """Once shown it keeps its room, so that nothing moves under the pointer."""

    def __init__(self, make_room: Callable[[], object]) -> None:
        super().__init__(font=theme.font(theme.SMALL), wrap=True)
        self._make_room = make_room
        self.setContentsMargins(px(8), px(3), px(8), px(3))
        self.hide()
        application().focusChanged.connect(self._focus_moved)

    def _focus_moved(self) -> None:
        # Later, since a key that moves the focus can also change what is described.
        QTimer.singleShot(0, self, self._explain)

    def _explain(self) -> None:
        focused = self.window().focusWidget()
        holders = holders_of(focused) if _part_of(focused) is _part_of(self) else []
        lines = (line for one in holders for line in one.accessibleDescription().splitlines())
        hint = excerpt(" · ".join(dict.fromkeys(filter(None, lines))), _LONGEST)
        # A space keeps the height of a line.
        self.setText(hint or " ")
        if hint and focused and focused.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
            self.show()
            self._make_room()
            QTimer.singleShot(0, self, self._keep_focus_in_sight)

    def _keep_focus_in_sight(self) -> None:
        holders = holders_of(self.window().focusWidget())
        for area in holders:
            if isinstance(area, QScrollArea):
                area.ensureWidgetVisible(holders[0], 0, 0)


def explain_focus(holder: QWidget, make_room: Callable[[], object] = lambda: None) -> None:
    """Adds the line at the end of the holder's column, the first time."""
    if holder.findChild(HintLine, options=Qt.FindChildOption.FindDirectChildrenOnly) is None:
        layout = holder.layout()
        assert isinstance(layout, QBoxLayout)
        layout.addWidget(HintLine(make_room))
