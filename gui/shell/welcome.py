"""What stands in the middle of the window when no sheet does."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

import resources
from core.model.text import DisplayText
from gui.style import theme
from gui.widgets.buttons import Button
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, column, row, wrapped

if TYPE_CHECKING:
    from PySide6.QtGui import QIcon

# A line of buttons fits between the window's two side panes.
_BUTTONS_WIDTH = 720


def app_icon() -> "QIcon":
    from PySide6.QtGui import QIcon  # Its enumerations are slow to build.

    return QIcon(str(resources.FOLDER / "icons" / "cartable.svg"))


class MessagePage(QWidget):
    """A choice is its words, its icon and what it does. The first three stand out."""

    def __init__(
        self,
        title: DisplayText,
        message: DisplayText,
        choices: Sequence[tuple[DisplayText, str, Callable[[], object]]],
    ) -> None:
        super().__init__()
        icon = QLabel()
        icon.setPixmap(app_icon().pixmap(theme.px(96)))
        self.message = Label(message, "muted", theme.font(theme.BODY + 1), wrap=True)
        texts = (icon, Label(title, font=theme.title_font(theme.DISPLAY), wrap=True), self.message)
        for label in texts:
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.buttons = [
            Button(words, chosen, "quiet" if index > 2 else "plain" if index else "primary", icon_name)
            for index, (words, icon_name, chosen) in enumerate(choices)
        ]
        rows = (
            row(STRETCH, *line, STRETCH)
            for some in (self.buttons[:3], self.buttons[3:])
            for line in wrapped(some, theme.px(_BUTTONS_WIDTH), lambda button: button.sizeHint().width(), 8)
        )
        middle = row(STRETCH, (column(*texts, gap=18), 5), STRETCH)
        self.setLayout(column(STRETCH, middle, *rows, STRETCH, gap=18, margin=20))
        if self.buttons:
            self.setFocusProxy(self.buttons[0])
