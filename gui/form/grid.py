"""The editor of fields in rows and columns."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QSizePolicy

from core.model.forms.grid import Grid
from gui.form.containers import GroupEditor
from gui.form.editors import Editor
from gui.style import theme
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, column, empty, framed


class GridEditor(GroupEditor):
    field: Grid

    def build(self) -> QLayout:
        self.remove = None
        grid, bold = QGridLayout(), theme.font(theme.SMALL, bold=True)
        grid.setSpacing(theme.px(theme.GAP))
        for index, title in enumerate(self.field.columns, 1):
            grid.addWidget(Label(title, font=bold, wrap=True), 0, index)
            grid.setColumnStretch(index, 1)
        self._stacks = {}
        for line, title in enumerate(self.field.rows):
            label = Label(title, font=bold)
            label.setMinimumSize(label.sizeHint().width(), theme.px(26))
            grid.addWidget(label, line + 1, 0, Qt.AlignmentFlag.AlignTop)
            for index in range(len(self.field.columns)):
                self._stacks[line, index] = stack = column(gap=2)
                cell = framed(column(stack, STRETCH, gap=0))
                # The columns keep their widths, whatever comes to stand in them.
                cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
                grid.addWidget(cell, line + 1, index + 1)
        return grid

    def arrange(self, children: Sequence[Editor]) -> None:
        self.cells = children
        for cell, stack in self._stacks.items():
            empty(stack, keep_widgets=True)
            for child in (one for one in children if self.field.places[one.field.path] == cell):
                stack.addWidget(child, 0, Qt.AlignmentFlag.AlignLeft)
