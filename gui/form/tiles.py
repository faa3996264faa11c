"""A choice whose options are all in sight, each with its value."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout

from core.model.forms.fields import Choice, Option
from core.model.text import DisplayText, join, tr
from gui.form.button_rows import choose_neighbour
from gui.form.editors import Editor
from gui.style.theme import px
from gui.widgets.editing.tiles import Tile
from gui.widgets.labels import caption, small
from gui.widgets.layouts import column, empty, keep_count


def explanation(option: Option) -> DisplayText:
    if not option.hint or option.hint == option.caption:
        return ""
    if option.caption and str(option.hint).startswith(str(option.caption)):
        return option.hint
    return tr("{field}: {change}", field=option.caption or option.label, change=option.hint)


class TilesEditor(Editor):
    field: Choice

    def build(self) -> QLayout:
        self.buttons: list[Tile] = []
        self._options: Sequence[Option] = ()
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(px(4))
        self._grid.setVerticalSpacing(px(2))
        for index in range(self.field.tiles):
            self._grid.setColumnStretch(index, 1)
        self.explanation = small()
        layout = column(self._grid, self.explanation, gap=3)
        if not self.field.bare:
            self.label = caption()
            self.label.setContentsMargins(0, px(4), 0, 0)
            layout.insertWidget(0, self.label)
        return layout

    def show_value(self) -> None:
        field, options = self.field, self.field.drawn_options
        if options != self._options:
            self._show_options(options)
        chosen = next((option for option in options if option.id == field.value), None)
        # The tiles are one stop for Tab, and the arrows move among them.
        stop = chosen or next((option for option in options if not option.disabled), None)
        for tile, option in zip(self.buttons, options, strict=True):
            tile.setChecked(option is chosen)
            tile.set_available("" if option is chosen else option.disabled, option.hint)
            tile.setFocusPolicy(Qt.FocusPolicy.TabFocus if option is stop else Qt.FocusPolicy.NoFocus)
        self.explanation.tell(explanation(chosen) if chosen else "")

    def _show_options(self, options: Sequence[Option]) -> None:
        self._options = options
        empty(self._grid, keep_widgets=True)
        keep_count(self.buttons, len(options), self._new_tile)
        for index, (tile, option) in enumerate(zip(self.buttons, options, strict=True)):
            tile.show_option(option.caption or option.label, option.worth)
            worth = "" if str(option.worth) in str(option.label) else option.worth
            tile.setAccessibleName(str(join((self.field.label, option.label, worth))))
            self._grid.addWidget(tile, *divmod(index, self.field.tiles))

    def _new_tile(self, index: int) -> Tile:
        tile = Tile(lambda: self.edit(self.field.after_click(self._options[index].id)))
        tile.choose_beside = lambda chosen, by: choose_neighbour(self.buttons, chosen, by)
        return tile
