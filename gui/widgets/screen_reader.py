"""What screen readers need beyond the names of widgets."""

import sys

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleEvent, QAccessibleInterface
from PySide6.QtWidgets import QAbstractItemView, QApplication, QWidget
from shiboken6 import isValid

_NOTICE_MS = 15_000
# Qt deletes each of these with its widget, so Python must not do it first.
_interfaces: list[QAccessibleInterface] = []


def listening() -> bool:
    """Whether a screen reader, or another program of that kind, has asked for the window's contents."""
    return QAccessible.isActive()


def on_linux() -> bool:
    return sys.platform == "linux" and listening()


def switched_on() -> bool:
    """Whether a Linux desktop has its screen reader on. Qt also listens on many desktops that do not."""
    if not on_linux():
        return False
    from PySide6.QtDBus import QDBusInterface

    status = QDBusInterface("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Status")
    return bool(status.property("ScreenReaderEnabled"))


def speak(window: QWidget, words: str) -> None:
    """Has the words spoken, and leaves the focus where it is."""
    if on_linux():
        _notify(window, words)
    elif listening():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(window, words))


def _notify(window: QWidget, words: str) -> None:
    """Orca 43 ignores announcements, but speaks a notification that appears. This one has no size."""
    from PySide6.QtWidgets import QAccessibleWidget

    notice = QWidget()
    interface = QAccessibleWidget(notice, QAccessible.Role.Notification)
    _interfaces[:] = [*filter(isValid, _interfaces), interface]
    QAccessible.registerAccessibleInterface(interface)
    notice.setParent(window)
    notice.setAccessibleName(words)
    notice.resize(0, 0)
    # After the events of whatever is being reported: Orca skips a notification in a long queue.
    QTimer.singleShot(300, notice, notice.show)
    QTimer.singleShot(_NOTICE_MS, notice, notice.deleteLater)


class CurrentRowSpeaker(QObject):
    """When a list or a tree takes the focus, Qt names the view alone. This names its current row too."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)

    def _focus_moved(self) -> None:
        if on_linux():
            QTimer.singleShot(0, self, self._name_row)

    def _name_row(self) -> None:
        view = QApplication.focusWidget()
        if isinstance(view, QAbstractItemView) and view.currentIndex().isValid():
            whole = QAccessible.queryAccessibleInterface(view)
            if current := whole.focusChild():
                event = QAccessibleEvent(view, QAccessible.Event.Focus)
                event.setChild(whole.indexOfChild(current))
                QAccessible.updateAccessibility(event)
