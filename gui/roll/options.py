"""The card of a roll's options. They scroll within it if they do not fit."""

from collections.abc import Callable

from core.model.forms.fields import Field, FieldValue
from gui.roll.board import Board
from gui.widgets.frames import Frame, keep_room_for_scroll_bar, scrolling
from gui.widgets.layouts import column


class OptionsCard(Frame):
    def __init__(self, choose: Callable[[Field, FieldValue], object]) -> None:
        super().__init__()
        self.board = Board(choose)
        self.editor, self.show_fields = self.board.editor, self.board.show_fields
        self._area = scrolling(self.board)
        # The bar's room is the card's right padding.
        keep_room_for_scroll_bar(self._area)
        self.setLayout(column(self._area, margin=(11, 7, 1, 8)))

    def start_afresh(self) -> None:
        self.board.start_afresh()
        self._area.verticalScrollBar().setValue(0)
