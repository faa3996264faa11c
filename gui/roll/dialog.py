"""A roll in a window of its own, which leaves the sheet usable."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QDialog, QWidget

from core.model.text import say
from core.play.log.new_entries import scope_of
from core.play.rolls.active_roll import ActiveRoll
from gui.context import Context
from gui.roll.last_result import repeat_key, repeat_last_result
from gui.roll.panel import RollPanel
from gui.style.theme import px
from gui.widgets.layouts import column, tab_onward
from gui.widgets.screens import window_room
from gui.widgets.windows.toast import Toast


class RollDialog(QDialog):
    def __init__(self, context: Context, parent: QWidget, rolling: ActiveRoll) -> None:
        super().__init__(parent)
        self.setWindowTitle(say("Roll the dice"))
        self.panel = RollPanel(context, rolling)
        self.setLayout(column(self.panel))
        repeat_key(self).activated.connect(
            lambda: repeat_last_result(context, scope_of(self.panel.rolling.table))
        )
        self.panel.form.show_fields(rolling.form())
        self.resize(QSize(px(1060), px(700)).boundedTo(window_room(self)))

    def hideEvent(self, event: QHideEvent) -> None:
        for toast in self.findChildren(Toast):
            toast.dismiss()

    def reject(self) -> None:
        self.panel.leave()
        super().reject()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_onward(self, forward) or super().focusNextPrevChild(forward)
