"""The parts of a form that hold others: a section, a line of fields, a list of rows."""

from collections.abc import Sequence

from PySide6.QtCore import QMargins, QPointF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QLayout, QSizePolicy

from core.model.forms.fields import Group, Rating, Rows, Section, TextBox
from core.model.text import excerpt, tr
from gui.form.editors import Editor
from gui.form.marks import RemoveButton, SmallButton
from gui.style import theme
from gui.style.theme import GAP, PADDING, px
from gui.widgets import painting
from gui.widgets.buttons import ENTER_KEYS, Button
from gui.widgets.editing.inputs import FLAT_INSET, commit_typing
from gui.widgets.frames import Frame
from gui.widgets.icons import paint_icon
from gui.widgets.labels import Label, caption, heading, set_name_and_hint
from gui.widgets.layouts import STRETCH, column, empty, place, row

# On a card as wide as the page, the eye would lose its way from a name to its dots.
_WIDEST_RATING = 300
# The side of a title's icon.
_ICON = 20


class SectionCard(Frame):
    def __init__(self, section: Section) -> None:
        super().__init__()
        # An icon, or a rating as an attribute's over its skills, makes a title. Any other is a caption.
        rated = isinstance(section.head, Rating)
        self._title = heading() if rated or section.icon else caption()
        self._title.setMinimumHeight(px(24))
        beside_icon = px(_ICON + GAP) * bool(section.icon)
        self._title.setContentsMargins(self._title.contentsMargins() + QMargins(beside_icon, 0, 0, 0))
        # The frames of flat inputs hang in the margin, so that all words start on one line.
        self._indent = FLAT_INSET + beside_icon * rated
        self._head = row(self._title, STRETCH, gap=4)
        self._head.setContentsMargins(FLAT_INSET, 0, 0, 0)
        self._fields = column(gap=5 if rated else 3)
        layout = column(self._head, self._fields, STRETCH, gap=4)
        layout.setContentsMargins(px(PADDING) - FLAT_INSET, px(GAP - 1), px(PADDING), px(GAP + 2))
        self.setLayout(layout)
        # Its width is its share of the line, whatever it holds.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.present(section)

    def present(self, section: Section) -> None:
        self.section = section
        self._title.tell(section.title)
        self.setAccessibleName(str(section.title))

    def arrange(self, children: Sequence[Editor]) -> None:
        fields, head = list(children), self.section.head
        if head and fields and fields[0].field.path == head.path:
            self._head.addWidget(fields.pop(0))
        for child in fields:
            child.indent(self._indent)
            if isinstance(child.field, Rating) and self.section.span == 12:
                child.setMaximumWidth(px(_WIDEST_RATING))
        place(self._fields, fields)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.section.icon:
            centre = QPointF(px(PADDING + _ICON / 2), self._title.geometry().center().y() + 1)
            with painting.painting(self) as painter:
                paint_icon(painter, self.section.icon, centre, theme.accent(self), px(_ICON))


class GroupEditor(Editor):
    field: Group

    @property
    def starts_flat(self) -> bool:
        first = next((cell for cell in self.field.fields if not cell.hidden), None)
        return not self.host.boxed and self.field.bare and isinstance(first, TextBox)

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
                child, 2 + (child.field.lines > 1) if isinstance(child.field, TextBox) else 0
            )
            if not texts and self.field.bare and child is children[-1 if only_chips else 0]:
                self._cells.addStretch(1)


class RowsEditor(Editor):
    field: Rows

    @property
    def starts_flat(self) -> bool:
        return not self.host.boxed

    def build(self) -> QLayout:
        self._rows: Sequence[Editor] = ()
        self._list = column(gap=3 if self.host.boxed else 1)
        self.add = SmallButton(lambda: self._add(self.field.blank_counts), "plus")
        layout = column(self._list, row(self.add, STRETCH), gap=3)
        if not self.field.bare:
            self.label = caption()
            self.label.setContentsMargins(FLAT_INSET * self.starts_flat, 0, 0, 0)
            layout.insertWidget(0, self.label)
        return layout

    def show_value(self) -> None:
        self.add.set_words(self.field.add_label)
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
        line.remove = RemoveButton(lambda: self._remove(line))
        line.setAttribute(Qt.WidgetAttribute.WA_Hover)
        line.line_layout.addWidget(line.remove)
        line.show_value()

    def arrange(self, children: Sequence[Editor]) -> None:
        self._rows = children
        for child in children:
            if isinstance(child, GroupEditor) and child.remove is None:
                self._make_removable(child)
        place(self._list, children)
