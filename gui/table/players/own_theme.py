"""Gives one window other colours than the rest of the app."""

from PySide6.QtCore import QChildEvent, QEvent, QObject
from PySide6.QtWidgets import QWidget

from gui.style import theme


class OwnTheme(QObject):
    """Our widgets read the theme as they paint, so it is switched while one of this window's does."""

    def __init__(self, window: QWidget, colours: theme.Colours) -> None:
        super().__init__(window)
        self._window = window
        self.set_colours(colours)
        window.installEventFilter(self)

    def set_colours(self, colours: theme.Colours) -> None:
        self.colours = colours
        self._window.setPalette(theme.palette_of(colours))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Paint:
            with theme.using(self.colours):
                return watched.event(event)
        if kind == QEvent.Type.ChildPolished and isinstance(event, QChildEvent):
            for widget in (event.child(), *event.child().findChildren(QWidget)):
                widget.installEventFilter(self)
        return False
