"""A game's description as a tree: sections, their fields, a list's rows and their cells."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from core.model.forms.fields import Choice, Field, FieldValue, Section, TextBox, Toggle
from gui.models.rearranging import rearrange

Index = QModelIndex | QPersistentModelIndex
FormPart = Section | Field
Commit = Callable[[Field, FieldValue], bool]
ROOT = QModelIndex()


def _shape(part: FormPart) -> tuple[object, ...]:
    """Parts of one shape can be shown by the same widget."""
    if isinstance(part, Section):
        return (part.id, part.span, part.head is None)
    variant = (
        (isinstance(part, Choice) and part.chips)
        or (isinstance(part, TextBox) and part.lines > 1)
        or (isinstance(part, Toggle) and (part.chip, bool(part.available)))
    )
    return (type(part), part.path, part.bare, part.action is None, variant)


class Node:
    def __init__(self, part: FormPart | None, parent: "Node | None") -> None:
        self.part = part
        self.parent = parent
        self.shape = _shape(part) if part else ()
        self.children: list[Node] = [Node(child, self) for child in _shown(part.children)] if part else []


def _shown(parts: Sequence[FormPart]) -> list[FormPart]:
    return [part for part in parts if not (isinstance(part, Field) and part.hidden)]


class FormModel(QAbstractItemModel):
    """Never reset: a new description becomes insertions, moves, removals and changes, so editors stay."""

    def __init__(self, commit: Commit, parent: QObject | None = None) -> None:
        """`commit` applies an edit, and says whether it was taken. The owner then describes again."""
        super().__init__(parent)
        self._commit = commit
        self._root = Node(None, None)

    def show_parts(self, parts: Sequence[FormPart]) -> None:
        self._follow(self._root, ROOT, parts)

    def _follow(self, node: Node, index: QModelIndex, described: Sequence[FormPart]) -> None:
        parts = _shown(described)
        shapes = list(map(_shape, parts))
        rearrange(
            self, index, node.children, lambda one: one.shape, shapes, lambda row: Node(parts[row], node)
        )
        for row, (child, part) in enumerate(zip(node.children, parts, strict=True)):
            if child.part != part:
                child.part = part
                own = self.createIndex(row, 0, child)
                self._follow(child, own, part.children)
                self.dataChanged.emit(own, own)

    def node(self, index: Index) -> Node:
        node: Node = index.internalPointer() if index.isValid() else self._root
        return node

    def index_of(self, node: Node) -> QModelIndex:
        if node.parent is None or node not in node.parent.children:
            return QModelIndex()
        return self.createIndex(node.parent.children.index(node), 0, node)

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        children = self.node(parent).children
        return self.createIndex(row, 0, children[row]) if column == 0 and 0 <= row < len(children) else ROOT

    def parent(self, index: Index | None = None) -> Any:
        if index is None:
            return QObject.parent(self)
        return self.index_of(self.node(index).parent or self._root)

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.node(parent).children)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        part = self.node(index).part
        if isinstance(part, Field) and hasattr(part, "value") and not part.disabled:
            return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsEditable
        return Qt.ItemFlag.ItemIsEnabled if part else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        part = self.node(index).part
        if part and role == Qt.ItemDataRole.DisplayRole:
            return str(part.title if isinstance(part, Section) else part.label)
        if isinstance(part, Field) and role == Qt.ItemDataRole.EditRole:
            return str(part.shown())
        return None

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        part = self.node(index).part
        return isinstance(part, Field) and role == Qt.ItemDataRole.EditRole and self._commit(part, value)
