"""The view of a FormModel: a widget for each part, kept in step with the model's signals."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from core.model.forms.card_fields import Cards
from core.model.forms.fields import (
    ActionButton,
    Buttons,
    Chips,
    Choice,
    Counter,
    Field,
    FieldValue,
    Group,
    Note,
    Rating,
    Rows,
    Section,
    TextBox,
    Toggle,
    find,
)
from core.model.forms.grid import Grid
from core.model.text import Agreement, agreeing
from core.model.values import Path
from gui.form.button_rows import ButtonsEditor, ChipsEditor
from gui.form.containers import GroupEditor, RowsEditor, SectionCard
from gui.form.editors import (
    CardsEditor,
    ComboEditor,
    CounterEditor,
    Editor,
    NoteEditor,
    RatingEditor,
    TextEditor,
    ToggleEditor,
)
from gui.form.new_row import NewRow
from gui.models.form import ROOT, Commit, FormModel, FormPart, Node
from gui.style.theme import GAP, px
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.layouts import column, discard, empty, place, row, wrapped

Room = Literal["narrow", "usual", "wide"]
_NARROW, _WIDE = 730, 1300


def lines_of(sections: Sequence[Section], room: Room = "usual") -> list[list[int]]:
    """The widths of the sections on each line, in twelfths.

    In a narrow form, each line is split into several. In a wide one, attributes take half their share.
    """
    spans = (
        max(3, one.span // 2) if room == "wide" and isinstance(one.head, Rating) else one.span
        for one in sections
    )
    lines = wrapped(spans, 12, int)
    if room == "narrow":
        widened = ([12 if span > 4 else span * 3 // 2 for span in line] for line in lines)
        return [part for line in widened for part in wrapped(line, 12, int)]
    return lines


def _editor_for(field: Field) -> type[Editor]:
    if isinstance(field, Choice) and field.tiles:
        from gui.form.tiles import TilesEditor

        return TilesEditor
    if isinstance(field, Grid):
        from gui.form.grid import GridEditor

        return GridEditor
    if isinstance(field, Choice):
        return ChipsEditor if field.chips else ComboEditor
    classes: dict[type[Field], type[Editor]] = {
        Group: GroupEditor,
        Rows: RowsEditor,
        TextBox: TextEditor,
        Rating: RatingEditor,
        Counter: CounterEditor,
        Toggle: ToggleEditor,
        Chips: ChipsEditor,
        Note: NoteEditor,
        Cards: CardsEditor,
        Buttons: ButtonsEditor,
    }
    return classes[type(field)]


class FormView(QWidget):
    """Shows sections as cards, or bare fields one under the other."""

    def __init__(
        self,
        commit: Commit,
        act: Callable[[ActionButton], object] | None = None,
        boxed: bool = False,
        dense: bool = False,
    ) -> None:
        super().__init__()
        self.boxed = boxed
        self.dense = dense
        self.suggest: Callable[[TextBox], list[str]] = lambda field: list(map(str, field.suggestions))
        # The row that a list would end with, if a blank one were added. A form that has lists sets it.
        self.blank_row: Callable[[Rows], Group] | None = None
        # For kinds of field that only this form has, or that it edits in its own way.
        self.editors: Mapping[type[Field], Callable[[Field, FormView, bool], Editor]] = {}
        self._commit = commit
        self._parts: Sequence[FormPart] = ()
        self._new_row: NewRow | None = None
        self._act = act
        self._agreement: Agreement = "neutral"
        self._widgets: dict[Node, SectionCard | Editor] = {}
        self._rearranged: list[Node] = []
        self._room: Room = "usual"
        self._lines = column(gap=2 if dense else 6)
        self.setLayout(self._lines)
        self.model = FormModel(self._commit_edit, self)
        self.model.rowsInserted.connect(self._inserted)
        self.model.rowsAboutToBeRemoved.connect(self._removing)
        self.model.rowsMoved.connect(self._moved)
        self.model.dataChanged.connect(self._changed)

    def agree_with(self, agreement: Agreement) -> None:
        """For a form about one character: how its French agrees with them."""
        if agreement != self._agreement:
            self._agreement = agreement
            with agreeing(agreement):
                for node in self._widgets:
                    self._present(node)

    def show_parts(self, parts: Sequence[FormPart]) -> None:
        self._parts = parts
        extended = self._new_row.added_to(parts) if self._new_row else None
        if extended is None:
            self._forget_new_row()
        with agreeing(self._agreement):
            self.model.show_parts(extended or parts)
            for node in dict.fromkeys(self._rearranged):
                self._arrange(node)
        self._rearranged.clear()

    @property
    def cards(self) -> list[SectionCard]:
        shown = (self._widgets[node] for node in self.model.node(ROOT).children)
        return [card for card in shown if isinstance(card, SectionCard)]

    def editors_at(self, path: Path) -> list[Editor]:
        return [one for one in self._widgets.values() if isinstance(one, Editor) and one.field.path == path]

    def editor(self, path: Path) -> Editor:
        return self.editors_at(path)[0]

    def edit(self, editor: Editor, value: FieldValue) -> None:
        commit_typing()
        if node := next((node for node, one in self._widgets.items() if one is editor), None):
            self.model.setData(self.model.index_of(node), value)
        # After a refusal, or a rule that had the last word, the editor shows what is really there.
        if node in self._widgets:
            with agreeing(self._agreement):
                editor.show_value()

    def _commit_edit(self, field: Field, value: FieldValue) -> bool:
        return (self._new_row.edit if self._new_row else self._commit)(field, value)

    def add_row(self, editor: Editor) -> None:
        stored = find(self._parts, editor.field.path)
        assert self.blank_row and isinstance(editor, RowsEditor) and isinstance(stored, Rows)
        self._forget_new_row()
        self._new_row = NewRow(editor, stored, self.blank_row(stored), self._commit, self._remove_new_row)
        self.show_parts(self._parts)

    def _forget_new_row(self) -> None:
        if self._new_row:
            self._new_row.close()
        self._new_row = None

    def _remove_new_row(self) -> None:
        self._forget_new_row()
        self.show_parts(self._parts)

    def act(self, action: Callable[[], ActionButton]) -> None:
        """The action is read once typing is in, since it can depend on it: a roll names its skill."""
        commit_typing()
        if self._act:
            self._act(action())

    def _inserted(self, parent: QModelIndex, first: int, last: int) -> None:
        node = self.model.node(parent)
        for child in node.children[first : last + 1]:
            self._build(child)
        self._rearranged.append(node)

    def _build(self, node: Node) -> None:
        part, around = node.part, node.parent.part if node.parent else None
        assert part is not None
        if isinstance(part, Section):
            self._widgets[node] = SectionCard(part)
        else:
            inline = isinstance(around, Group) or (isinstance(around, Section) and around.head is part)
            editor = self.editors.get(type(part)) or _editor_for(part)
            self._widgets[node] = editor(part, self, inline)
        for child in node.children:
            self._build(child)
        if isinstance(part, Section | Group | Rows):
            self._arrange(node)

    def _removing(self, parent: QModelIndex, first: int, last: int) -> None:
        node = self.model.node(parent)
        for child in node.children[first : last + 1]:
            discard(self._forget(child))
        self._rearranged.append(node)

    def _forget(self, node: Node) -> QWidget:
        for child in node.children:
            self._forget(child)
        return self._widgets.pop(node)

    def _moved(self, parent: QModelIndex) -> None:
        self._rearranged.append(self.model.node(parent))

    def _changed(self, index: QModelIndex) -> None:
        self._present(self.model.node(index))

    def _present(self, node: Node) -> None:
        match self._widgets[node], node.part:
            case SectionCard() as card, Section() as section:
                card.present(section)
            case Editor() as editor, Field() as field:
                editor.present(field)

    def _arrange(self, node: Node) -> None:
        children = [self._widgets[child] for child in node.children]
        holder = self._widgets.get(node)
        if isinstance(holder, SectionCard | GroupEditor | RowsEditor):
            holder.arrange([child for child in children if isinstance(child, Editor)])
        elif cards := [child for child in children if isinstance(child, SectionCard)]:
            self._arrange_cards(cards)
        else:
            place(self._lines, children)

    def _arrange_cards(self, cards: Sequence[SectionCard]) -> None:
        empty(self._lines, keep_widgets=True)
        self._lines.setSpacing(px(GAP))
        remaining = iter(cards)
        for spans in lines_of([card.section for card in cards], self._room):
            self._lines.addLayout(line := row(gap=GAP))
            for span in spans:
                # A share of the width less its gap, so that cards line up from one line to the next.
                line.addWidget(next(remaining), span * 37 - 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        room: Room = (
            "narrow" if self.width() < px(_NARROW) else "usual" if self.width() < px(_WIDE) else "wide"
        )
        if self._room != room:
            self._room = room
            self._arrange(self.model.node(ROOT))
