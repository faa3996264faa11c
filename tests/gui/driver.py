"""Uses the real window as a person would, with clicks and keys."""

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu, QWidget

from core.games import BUILT_IN
from core.storage.library import Library
from gui import preferences
from gui.app.session import AppSession
from gui.app.settings_file import settings_in
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.windows.toast import Toast

LEFT = Qt.MouseButton.LeftButton


def settle():
    for _ in range(3):
        QApplication.processEvents()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def click(widget, position=None):
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, LEFT, pos=position or widget.rect().center())
    settle()


def press(widget, key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(widget, key, modifier)
    settle()


def type_in(widget, text):
    """Replaces what the input holds. Like a person's last keys, they are not committed yet."""
    widget.setFocus()
    QTest.keyClick(widget, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(widget, Qt.Key.Key_Backspace)
    for letter in text:
        if letter == "\n":
            QTest.keyClick(widget, Qt.Key.Key_Return)
        else:
            QTest.sendKeyEvent(
                QTest.KeyAction.Click, widget, Qt.Key.Key_unknown, letter, Qt.KeyboardModifier.NoModifier
            )


def button(root, words):
    """The visible button with these words, or this accessible name."""
    visible = [one for one in root.findChildren(QAbstractButton) if one.isVisible()]
    found = [one for one in visible if words in (getattr(one, "words", one.text()), one.accessibleName())]
    assert found, f"no button {words!r} among {[one.text() for one in visible]}"
    return found[0]


def pick(combo, option_id):
    """Chooses from a drop-down list, through the list, or clicks the option's chip or tile."""
    if hasattr(combo, "buttons"):
        ids = [option.id for option in combo.field.drawn_options]
        if option_id != combo.field.value:
            click(combo.buttons[ids.index(option_id if option_id in ids else combo.field.value)])
        return
    row = [option.id for option in combo.options].index(option_id)
    combo.showPopup()
    combo.view().setCurrentIndex(combo.model().index(row, 0))
    press(combo.view(), Qt.Key.Key_Return)


def choose(words):
    """Clicks an item of the menu that is open."""
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    action = next(one for one in menu.actions() if one.text().partition("\t")[0] == words)
    assert action.isEnabled()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    settle()


def choose_from(menu_button, words):
    menu_button.menu().popup(menu_button.mapToGlobal(QPoint()))
    choose(words)


def all_text(root, hidden_too=False):
    """Everything that a widget and its children show, say to a screen reader, or tell on hovering."""
    widgets = [one for one in (root, *root.findChildren(QWidget)) if hidden_too or one.isVisible()]
    parts = [root.windowTitle()]
    for one in widgets:
        parts += [one.toolTip(), one.accessibleName(), one.accessibleDescription(), one.whatsThis()]
        if isinstance(one, QLabel | QAbstractButton):
            parts.append(one.text())
    return "\n".join(filter(None, parts))


class answering:
    """Within it, each handler is called with the next modal dialog that opens, and must close it."""

    def __init__(self, *handlers):
        self._handlers = list(handlers)
        self._errors = []
        self._seen = []
        self._timer = QTimer(interval=5)
        self._timer.timeout.connect(self._look)

    def _look(self):
        dialog = QApplication.activeModalWidget()
        if (
            dialog is not None
            and not dialog.property("working")
            and not any(dialog is one for one in self._seen)
        ):
            self._seen.append(dialog)
            # Its own timer, so that this one goes on looking while the handler opens another dialog.
            QTimer.singleShot(0, lambda: self._handle(dialog))

    def _handle(self, dialog):
        try:
            assert self._handlers, f"unexpected dialog: {all_text(dialog)}"
            self._handlers.pop(0)(dialog)
            assert not _still_open(dialog), f"the dialog stayed open: {all_text(dialog)}"
        except BaseException as error:
            self._errors.append(error)
            if _still_open(dialog):
                dialog.done(0)

    def __enter__(self):
        self._timer.start()

    def __exit__(self, kind, *_):
        self._timer.stop()
        if self._errors:
            raise self._errors[0]
        assert kind or not self._handlers, "a dialog was expected"


def _still_open(dialog):
    try:
        return dialog.isVisible()
    except RuntimeError:
        return False


def pressing(words):
    """A handler for `answering`."""
    return lambda dialog: click(button(dialog, words))


def real_dice(*groups, tally=None, after=()):
    """Answers the dialog of real dice with each group's faces, or with a tally."""

    def handler(dialog):
        if tally is not None:
            type_in(dialog.lines[0][2], tally)
        else:
            for (_, line, _), faces in zip(dialog.lines, groups, strict=True):
                type_in(line, faces)
        click(button(dialog, "OK"))

    return answering(*after, handler)


class Driver:
    def __init__(self, qtbot, folder, games=BUILT_IN):
        self.games = games
        self.qtbot = qtbot
        self.folder = folder
        self.session = None
        self.start()

    def start(self, language="en"):
        library = Library(self.folder, patience=0.02, games=self.games)
        settings = settings_in(self.folder)
        preferences.apply_language(language)
        preferences.apply_look(settings)
        self.session = AppSession(library, settings)
        self.window.showNormal()
        self.window.resize(1366, 740)
        self.qtbot.waitUntil(lambda: not self.session.deferred.left, timeout=30_000)
        self.activate()
        # The offscreen display is small, and the panes were shared out for it.
        self.window.panes.setSizes([220, 894, 250])
        settle()

    def activate(self):
        self.window.activateWindow()
        settle()

    def quit(self):
        if self.session:
            self.window.hand_over()
            self.window.deleteLater()
            self.session.stop()
            self.session.deleteLater()
            self.session = None
            settle()

    def restart(self, language="en"):
        assert self.window.close()
        self.quit()
        self.start(language)

    @property
    def window(self):
        return self.session.window

    @property
    def context(self):
        return self.session.context

    @property
    def workspace(self):
        return self.context.workspace

    @property
    def page(self):
        return self.window.page

    @property
    def roll(self):
        """The open RollPanel, or None."""
        return self.window.rolls.panel

    def select(self, kind, document_id):
        self.context.select(kind, document_id)
        settle()
        return self.page

    def add_page(self, kind, heading="Notebook"):
        """Clicks the + of the left pane's Notebook or Diary, then that kind of page."""
        click(button(self.window.roster, f"{heading}: new page"))
        choose(kind)

    def switch_to(self, name):
        """Chooses a campaign, or anything else, in the menu at the top of the left pane."""
        choose_from(self.window.roster.switcher, name)

    def open_entry(self, row):
        view = self.window.log.view
        settle()
        click(view.viewport(), view.visualRect(view.model().index(row)).center())

    def shortcut(self, keys):
        commit_typing()
        self.activate()
        QTest.keySequence(self.window, keys)
        settle()

    def toast(self):
        toasts = [one for window in QApplication.topLevelWidgets() for one in window.findChildren(Toast)]
        return "\n".join(one.label.text() for one in toasts if one.isVisible())
