"""The parts of a form that hold others: a section, a line of fields, a list of rows."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QSizePolicy

from core.model.forms.fields import Group, Rating, Rows, Section, TextBox
from core.model.text import excerpt, tr
from gui.form.editors import Editor
from gui.style import theme
from gui.style.theme import px
from gui.widgets.buttons import ENTER_KEYS, Button
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.frames import Frame, rule
from gui.widgets.labels import Label, caption, set_name_and_hint
from gui.widgets.layouts import STRETCH, column, empty, place, row


class SectionCard(Frame):
    def __init__(self, section: Section) -> None:
        super().__init__()
        # A rated heading, as an attribute over its skills, is a title. Any other is a caption.
        major = isinstance(section.head, Rating)
        self._title = Label(font=theme.font(15, bold=True)) if major else caption()
        self._head = row()
        self._fields = column(gap=4)
        layout = column(row(self._title, STRETCH, self._head, gap=4), gap=5, margin=(12, 9, 12, 10))
        if major:
            layout.addWidget(rule())
        else:
            self._title.setMinimumHeight(px(24))
        layout.addLayout(self._fields)
        layout.addStretch(1)
        self.setLayout(layout)
        # Its width is its share of the line, whatever it holds.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.present(section)

    def present(self, section: Section) -> None:
        self.section = section
        self._title.tell(section.title)
        self.setAccessibleName(str(section.title))

    def arrange(self, children: Sequence[Editor]) -> None:
        head = self.section.head
        place(self._head, [child for child in children if head and child.field.path == head.path])
        place(self._fields, [child for child in children if not head or child.field.path != head.path])


class GroupEditor(Editor):
    field: Group

    def build(self) -> QLayout:
        self._cells = row(gap=6)
        self.line_layout = row((self._cells, 1), gap=2)
        if not self.field.bare:
            self.label = Label()
            self.line_layout.insertWidget(0, self.label)
            self.line_layout.insertSpacing(1, px(6))
        if self.action:
            self.line_layout.addWidget(self.action)
        self.remove: Button | None = None
        return self.line_layout

    def show_value(self) -> None:
        if self.remove:
            name = tr("Remove “{row}”", row=excerpt(self.field.shown() or self.field.label, 40))
            set_name_and_hint(self.remove, name, name)

    def arrange(self, children: Sequence[Editor]) -> None:
        self.cells = children
        empty(self._cells, keep_widgets=True)
        texts = [child for child in children if isinstance(child.field, TextBox)]
        only_chips = all(getattr(child.field, "chip", False) for child in children)
        if not texts and not self.field.bare:
            self._cells.addStretch(1)
        for child in children:
            self._cells.addWidget(
                child, 4 + (child.field.lines > 1) if isinstance(child.field, TextBox) else 0
            )
            if not texts and self.field.bare and child is children[-1 if only_chips else 0]:
                self._cells.addStretch(1)


class RowsEditor(Editor):
    field: Rows

    def build(self) -> QLayout:
        self._rows: Sequence[Editor] = ()
        self._list = column(gap=3)
        self.add = Button("", lambda: self._add(self.field.blank_counts), "quiet")
        layout = column(self._list, row(self.add, STRETCH), gap=3)
        if not self.field.bare:
            self.label = caption()
            layout.insertWidget(0, self.label)
        return layout

    def show_value(self) -> None:
        self.add.set_words(f"+ {self.field.add_label}")
        self.add.setHidden(len(self.field.rows) >= self.field.most)

    def _add(self, stored_at_once: bool) -> None:
        commit_typing()
        if stored_at_once:
            self.edit((*self.field.value, self.field.blank))
        else:
            self.host.add_row(self)
        QTimer.singleShot(0, self, lambda: self._focus_row(-1))

    def last_row_has_focus(self) -> bool:
        focused = self.window().focusWidget()
        return focused is not None and any(line.isAncestorOf(focused) for line in self._rows[-1:])

    def _focus_row(self, index: int) -> None:
        if self._rows and isinstance(line := self._rows[index], GroupEditor) and line.cells:
            texts = (cell for cell in line.cells if isinstance(cell.field, TextBox))
            next(texts, line.cells[0]).control.setFocus(Qt.FocusReason.OtherFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes to the next row, and adds it after a last row that is filled in."""
        event.ignore()
        focused = self.focusWidget() or self
        index = next((index for index, line in enumerate(self._rows) if line.isAncestorOf(focused)), None)
        if event.key() not in ENTER_KEYS or index is None:
            return
        commit_typing()
        if index + 1 < len(self._rows):
            self._focus_row(index + 1)
            event.accept()
        elif self.field.value[index:] not in ((), (self.field.blank,)) and self.add.isVisible():
            self._add(stored_at_once=False)
            event.accept()

    def _remove(self, line: GroupEditor) -> None:
        commit_typing()
        index = int(line.field.path[-1])
        self.edit((*self.field.value[:index], *self.field.value[index + 1 :]))

    def _make_removable(self, line: GroupEditor) -> None:
        line.remove = Button("✕", lambda: self._remove(line), "quiet")
        line.line_layout.addWidget(line.remove)
        line.show_value()

    def arrange(self, children: Sequence[Editor]) -> None:
        self._rows = children
        for child in children:
            if isinstance(child, GroupEditor) and child.remove is None:
                self._make_removable(child)
        place(self._list, children)
