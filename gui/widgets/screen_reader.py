"""What screen readers need beyond the names of widgets."""

import sys

# Not its classes by name: PySide builds each when it is named, and the first paint needs none of them.
from PySide6 import QtGui
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QMenu, QWidget
from shiboken6 import isValid

_NOTICE_MS = 15_000
# By then, the window has said that a popup opened or closed.
_POPUP_MS = 200
_TAB_STOP = "spoken_tab_stop"
# Qt deletes each of these with its widget, so Python must not do it first.
_interfaces: "list[QtGui.QAccessibleInterface]" = []


def listening() -> bool:
    """Whether a screen reader, or another program of that kind, has asked for the window's contents."""
    return QtGui.QAccessible.isActive()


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
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(window, words))


def _notify(window: QWidget, words: str) -> None:
    """Orca 43 ignores announcements, but speaks a notification that appears. This one has no size."""
    from PySide6.QtWidgets import QAccessibleWidget

    notice = QWidget()
    interface = QAccessibleWidget(notice, QtGui.QAccessible.Role.Notification)
    _interfaces[:] = [*filter(isValid, _interfaces), interface]
    QtGui.QAccessible.registerAccessibleInterface(interface)
    notice.setParent(window)
    notice.setAccessibleName(words)
    notice.resize(0, 0)
    # After the events of whatever is being reported: Orca skips a notification in a long queue.
    QTimer.singleShot(300, notice, notice.show)
    QTimer.singleShot(_NOTICE_MS, notice, notice.deleteLater)


class _Copy(QLabel):
    """Words on a new object, which has no size, and has a widget's focus by proxy until it moves."""

    def __init__(self, focused: QWidget, words: str) -> None:
        super().__init__(focused)
        self.setAccessibleName(words)
        holder = focused.parentWidget()
        self.setFocusProxy(focused)
        # PySide has just recorded this as its proxy's parent, and would follow that circle forever.
        focused.setParent(holder)
        self.resize(0, 0)
        self.show()
        application().focusChanged.connect(self.drop)

    def drop(self) -> None:
        # Deleted while its proxy has the focus, it would take the focus away.
        self.setFocusProxy(QWidget(self))
        self.deleteLater()


def _drop_copies(widget: QWidget) -> None:
    for copy in widget.findChildren(_Copy):
        copy.drop()


def give_focus(label: QLabel, had_it: bool) -> None:
    """So that its name is spoken, even if it `had_it` before that name changed."""
    label.setFocus()
    if had_it:
        speak_as(label, label.accessibleName())


def speak_as(focused: QWidget, words: str) -> None:
    """Has the words spoken as those of the widget that has the focus, however many events came before."""
    if on_linux():
        # Orca ignores a label's new name, and a second focus event from the same object.
        _drop_copies(focused)
        send_focus(_Copy(focused, words))
    else:
        speak(focused.window(), words)


def add_tab_stop(widget: QWidget, wanted: bool = True) -> None:
    """For words that others read at a glance: Tab stops on them only while a screen reader listens."""
    widget.setProperty(_TAB_STOP, wanted)


def stops_on(widget: QWidget) -> bool:
    """Asked at each Tab: the first page is built before Qt knows of a screen reader."""
    return listening() and bool(widget.property(_TAB_STOP))


def enter_menu(menu: QMenu) -> None:
    """For a menu that is opening. Nothing is spoken until an item is current, and its name never is."""

    def name_item() -> None:
        if menu.isVisible() and (current := menu.activeAction()):
            send_focus(menu, menu.actions().index(current))
            if menu.accessibleName():
                speak(QApplication.activeWindow() or menu, menu.accessibleName())

    usable = (action for action in menu.actions() if action.isEnabled() and not action.isSeparator())
    if listening() and (first := next(usable, None)):
        menu.setActiveAction(first)
        if on_linux():
            # Orca has left the item for the window, whose activation comes after the popup.
            QTimer.singleShot(_POPUP_MS, menu, name_item)
            menu.aboutToHide.connect(_leave_menu, Qt.ConnectionType.SingleShotConnection)


def _leave_menu() -> None:
    if (window := QApplication.activeWindow()) and (focused := window.focusWidget()):
        return_from_popup(focused)


def return_from_popup(widget: QWidget) -> None:
    """Once a popup has closed, Orca is on the window, and not on the widget that kept the focus."""

    def name_widget() -> None:
        # Unless what was chosen has had words spoken since.
        if widget.hasFocus() and not any(copy.hasFocus() for copy in widget.findChildren(_Copy)):
            send_focus(widget)

    if on_linux():
        _drop_copies(widget)
        QTimer.singleShot(_POPUP_MS, widget, name_widget)


def send_focus(widget: QWidget, child: int = -1) -> None:
    """Tells screen readers that the focus is there, and does not move it."""
    event = QtGui.QAccessibleEvent(widget, QtGui.QAccessible.Event.Focus)
    event.setChild(child)
    QtGui.QAccessible.updateAccessibility(event)


def keep_from_preamble(holder: QWidget) -> None:
    """As a dialog comes to the front, Orca first reads each of its labels that is not tied to another."""
    if on_linux():
        for label in holder.findChildren(QLabel):
            if not label.property("tied") and not isinstance(label.parentWidget(), QComboBox):
                label.setProperty("tied", True)
                # Not the other way round: a label that has a buddy reads "&" as a shortcut.
                tie = QLabel(holder)
                tie.setProperty("tied", True)
                tie.hide()
                parent = label.parentWidget()
                tie.setBuddy(label)
                # PySide has just recorded the tie as its parent.
                label.setParent(parent)
                label.destroyed.connect(tie.deleteLater)


def application() -> QApplication:
    running = QApplication.instance()
    assert isinstance(running, QApplication)
    return running
