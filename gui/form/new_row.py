"""The blank row that Enter or “+” adds to a list. It is stored only once something is entered in it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from core.model.forms.fields import Field, FieldValue, Group, Rows, Section, find
from gui.form.containers import RowsEditor
from gui.models.form import Commit, FormPart
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.screen_reader import application

# How often to look whether the mouse button is up: rows must not shift between a press and its release.
_RELEASE_MS = 30


class NewRow(QObject):
    """Lasts while the keyboard is in the row. `left` is then called, to show the form without it."""

    def __init__(
        self, editor: RowsEditor, stored: Rows, row: Group, commit: Commit, left: Callable[[], object]
    ) -> None:
        """`stored` is the list without this row."""
        super().__init__(editor)
        self._editor, self._row, self._commit, self._left = editor, row, commit, left
        self._list, self._others = stored, stored.value
        self._erased = False
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._check_left)
        self._watch = application().focusChanged.connect(self._focus_moved)

    def close(self) -> None:
        QObject.disconnect(self._watch)
        self._timer.stop()
        self.deleteLater()

    @property
    def _is_stored(self) -> bool:
        return len(self._list.value) > len(self._others)

    def added_to(self, parts: Sequence[FormPart]) -> Sequence[FormPart] | None:
        """The parts with this row at the end of its list. None if the other rows have changed."""
        now, was_stored = find(parts, self._list.path), self._is_stored
        if not isinstance(now, Rows) or self._others not in (now.value, now.value[:-1]):
            return None
        self._list = now
        if self._is_stored:
            return parts
        if was_stored:
            return None
        return [
            replace(part, fields=tuple(map(self._extended, part.fields)))
            if isinstance(part, Section)
            else self._extended(part)
            for part in parts
        ]

    def _extended(self, field: Field) -> Field:
        return replace(self._list, rows=(*self._list.rows, self._row)) if field is self._list else field

    def edit(self, field: Field, value: FieldValue) -> bool:
        """Commits any edit of the form. For one of this row's cells, the row is stored first."""
        if field.path == self._list.path:
            self._left()
            return value == self._list.value or self._commit(self._list, value)
        if field.path[: len(self._row.path)] != self._row.path:
            return self._commit(field, value)
        self._erased = isinstance(value, str) and not value.strip()
        if self._is_stored:
            return self._commit(field, value)
        with_row = (*self._others, self._list.blank)
        return self._erased or (self._commit(self._list, with_row) and self._commit(field, value))

    def _focus_moved(self) -> None:
        self._timer.start(0)

    def _check_left(self) -> None:
        if QApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self._timer.start(_RELEASE_MS)
        elif not self._editor.last_row_has_focus():
            commit_typing()
            self._left()
            if self._erased and self._list.value == (*self._others, self._list.blank):
                self._commit(self._list, self._others)
