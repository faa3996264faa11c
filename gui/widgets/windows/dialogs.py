"""The frame of every dialog, and plain questions."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from core.model.errors import Refusal
from core.model.text import DisplayText, excerpt, tr
from gui.style import theme
from gui.style.theme import px
from gui.widgets import screen_reader
from gui.widgets.buttons import Button, Look
from gui.widgets.editing.inputs import commit_typing, line_input
from gui.widgets.frames import scrolling
from gui.widgets.labels import Label
from gui.widgets.layouts import column, framed, tab_onward
from gui.widgets.screens import window_room
from gui.widgets.windows.hint_line import explain_focus


class Dialog(QDialog):
    """A heading, `body` to fill, a line for refusals, and `buttons`. It scrolls on a small screen."""

    def __init__(self, parent: QWidget | None, title: DisplayText, width: int = 420, height: int = 0) -> None:
        """With no `height`, it is as tall as what it holds."""
        # The widget that asked can be removed by what the dialog does; its window stays.
        super().__init__(parent.window() if parent else None)
        theme.set_game(self, theme.game_around(parent))
        if parent:
            # A window's keys do not reach its dialogs.
            self.addActions([one for one in parent.window().actions() if one.objectName() == "help"])
        self._wanted = QSize(px(width), px(height))
        self.setWindowTitle(excerpt(title, 80))
        self.body = column(gap=10)
        self.buttons = QDialogButtonBox()
        self.error = Label(ink="error", wrap=True)
        self.heading = Label(title, font=theme.title_font(theme.TITLE), wrap=True)
        self._content = framed(self.body)
        self._scroll = scrolling(self._content)
        self.setLayout(column(self.heading, (self._scroll, 1), self.error, self.buttons, gap=12, margin=18))
        self.error.hide()

    def add_button(self, words: DisplayText, clicked: Callable[[], object], primary: bool = False) -> Button:
        """An answer to the dialog. The system's conventions give their order."""
        button = Button(words, clicked, "primary" if primary else "plain")
        role = QDialogButtonBox.ButtonRole
        self.buttons.addButton(
            button,
            role.RejectRole if clicked == self.reject else role.AcceptRole if primary else role.ActionRole,
        )
        button.setDefault(primary)
        return button

    def add_tool(
        self, words: DisplayText, clicked: Callable[[], object], look: Look = "plain", icon: str = ""
    ) -> Button:
        """A button that stands apart from the answers."""
        button = Button(words, clicked, look, icon)
        self.buttons.addButton(button, QDialogButtonBox.ButtonRole.ResetRole)
        return button

    def add_confirm(self, words: DisplayText, confirm: Callable[[], object] = lambda: None) -> Button:
        """Adds Cancel and the main button. A Refusal from `confirm` is shown, and the dialog stays."""

        def try_it() -> None:
            commit_typing()
            try:
                confirm()
            except Refusal as refusal:
                self.refuse(refusal.reason)
            else:
                self.accept()

        self.add_button(tr("Cancel"), self.reject)
        return self.add_button(words, try_it, primary=True)

    def set_button_visible(self, button: Button, shown: bool) -> None:
        """Qt then lays all the buttons out again, which would move the keyboard to another one."""
        focused = self.focusWidget()
        button.setVisible(shown)
        if focused and focused.isVisible():
            focused.setFocus()

    def refuse(self, reason: DisplayText) -> None:
        self.error.tell(reason)
        screen_reader.speak(self, str(reason))
        self.fit()

    def fit(self) -> None:
        """Call it when the body has grown."""
        layout = self.layout()
        assert layout is not None
        room = window_room(self)
        width = max(
            self._wanted.width(), self.buttons.sizeHint().width() + px(36), self.width() * self.isVisible()
        )
        inner = min(width, room.width()) - px(36)
        height = self._wanted.height()
        if not height:
            # Qt would tell the outer layouts of a longer text only at later turns of the event loop.
            for part in self._content.findChildren(QWidget):
                part.updateGeometry()
            self.body.invalidate()
            body = (
                self.body.totalHeightForWidth(inner)
                if self.body.hasHeightForWidth()
                else self.body.sizeHint().height()
            )
            own = self.findChildren(Label, options=Qt.FindChildOption.FindDirectChildrenOnly)
            labels = sum(one.heightForWidth(inner) + px(12) for one in own if not one.isHidden())
            height = (
                body + labels + self.buttons.sizeHint().height() + px(52) + self.contentsMargins().bottom()
            )
        self._scroll.setMinimumHeight(px(16))
        size = QSize(width, max(height, self.height() * self.isVisible())).boundedTo(room)
        if self.isVisible() and size.height() > self.height():
            # It rises first: a window manager does not let it grow past the foot of the screen.
            foot = self.frameGeometry().bottom() + size.height() - self.height()
            self.move(self.x(), self.y() - max(0, foot - self.screen().availableGeometry().bottom()))
        self.resize(size)

    def setVisible(self, visible: bool) -> None:
        if visible and not self.isVisible():
            self.fit()
        super().setVisible(visible)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        default = next((one for one in self.findChildren(Button) if one.isDefault()), None)
        # Enter must not land on Cancel because it comes first.
        if default and (self.focusWidget() is None or isinstance(self.focusWidget(), Button)):
            default.setFocus()
        # Texts that wrap know their height only now.
        QTimer.singleShot(0, self, self.fit)

    def focusNextPrevChild(self, forward: bool) -> bool:
        explain_focus(self, self.fit)
        return tab_onward(self, forward) or super().focusNextPrevChild(forward)

    def run(self) -> bool:
        """Waits for the user, and says whether they accepted. Its widgets are deleted soon after."""
        commit_typing()
        accepted = self.exec() == QDialog.DialogCode.Accepted
        commit_typing()
        self.deleteLater()
        return accepted


def ask(
    parent: QWidget | None,
    title: DisplayText,
    message: DisplayText,
    answers: Sequence[DisplayText],
    cancel: bool = True,
) -> int | None:
    """The index of the answer clicked, or None. The last answer is the main one."""
    dialog = Dialog(parent, title, 460)
    label = Label(message, wrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    dialog.body.addWidget(label)
    chosen: list[int] = []

    def choose(index: int) -> None:
        chosen.append(index)
        dialog.accept()

    if cancel:
        dialog.add_button(tr("Cancel"), dialog.reject)
    for index, answer in enumerate(answers):
        dialog.add_button(answer, partial(choose, index), primary=index == len(answers) - 1)
    return chosen[0] if dialog.run() else None


def inform(parent: QWidget | None, title: DisplayText, message: DisplayText) -> None:
    ask(parent, title, message, [tr("Close")], cancel=False)


def ask_line(
    parent: QWidget, title: DisplayText, name: DisplayText, text: str, confirm: Callable[[str], object]
) -> None:
    dialog = Dialog(parent, title)
    line = line_input(name, name, text)
    line.selectAll()
    dialog.body.addWidget(line)
    dialog.add_confirm(tr("OK"), lambda: confirm(line.text()))
    line.setFocus()
    dialog.run()
