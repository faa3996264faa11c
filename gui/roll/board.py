"""Shows fields so that none ever moves: one that appears takes a free place, one that goes leaves a gap."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from core.model.forms.fields import Field, FieldValue, Group, Toggle, walk
from core.model.text import DisplayText
from core.model.values import Path
from core.rules.slots import Slots
from gui.roll.blocks import Block, TileBlock, block_for
from gui.roll.tile_places import Spacing
from gui.style import theme
from gui.style.theme import px
from gui.widgets import painting
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.labels import small
from gui.widgets.layouts import TabOrder, discard

# The roomiest first.
SPACINGS = (
    Spacing(28, 5, 9, False),
    Spacing(28, 4, 7, True),
    Spacing(24, 4, 6, True),
    Spacing(24, 2, 2, True),
)
# The height kept for fields that a choice may call for.
_RESERVE = 110


def _shown(fields: Iterable[Field]) -> Iterator[Field]:
    for field in fields:
        if field.hidden:
            continue
        is_set = isinstance(field, Slots) or all(isinstance(one, Toggle) for one in field.children)
        yield from _shown(field.children) if isinstance(field, Group) and not is_set else (field,)


class Board(QWidget):
    grown = Signal()

    def __init__(
        self, commit: Callable[[Field, FieldValue], object], spacings: Sequence[Spacing] = SPACINGS
    ) -> None:
        """It takes the first of `spacings` with which its fields fit in the widget that holds it."""
        super().__init__()
        self._commit = commit
        self._spacings = spacings
        self._spacing = spacings[0]
        self._blocks: dict[Path, Block] = {}
        self._places: dict[Path, QRect] = {}
        # Where each field last was, to which it returns if that is still free.
        self._former: dict[Path, QRect] = {}
        self._order = TabOrder()
        self.setLayout(self._order)
        self._explained = ""
        self.explanation = small()
        self.explanation.setParent(self)
        self.explanation.setAlignment(Qt.AlignmentFlag.AlignBottom)

    def editor(self, path: Path) -> Block:
        """The block that shows the field, alone or in a group."""
        return next(one for one in self._blocks.values() if any(f.path == path for f in walk([one.field])))

    def edit(self, edits: Sequence[tuple[Field, FieldValue]], explanation: DisplayText = "") -> None:
        commit_typing()
        self._explained = str(explanation)
        for field, value in edits:
            self._commit(field, value)

    def start_afresh(self) -> None:
        """For another roll: the next fields are placed in their order, with no gap."""
        self._places, self._former, self._explained = {}, {}, ""

    def show_fields(self, fields: Iterable[Field]) -> None:
        before, self._blocks = self._blocks, {}
        for field in _shown(fields):
            kind = block_for(field)
            kept = type(before.get(field.path)) is kind and before[field.path].field.bare == field.bare
            self._blocks[field.path] = before.pop(field.path) if kept else kind(self, self.edit, field)
            self._blocks[field.path].present(field)
        for stale in before.values():
            for widget in stale.widgets:
                discard(widget)
        self._order.follow([widget for block in self._blocks.values() for widget in block.widgets])
        if self.isVisible():
            self._arrange()

    def _arrange(self) -> None:
        if not self._places:
            room = (self.parentWidget() or self).height() - px(_RESERVE)
            for spacing in self._spacings:
                self._spacing = spacing
                if _bottom((places := self._placed()).values()) <= room:
                    break
            self._places = self._justified(places)
        self._places = self._placed()
        self._former |= self._places
        for path, block in self._blocks.items():
            block.put(self._places[path], self._spacing)
        self.setMinimumHeight(_bottom(self._places.values()))
        self._explain()
        self.grown.emit()

    def _placed(self) -> dict[Path, QRect]:
        spacing, width = self._spacing, self.width()
        for block in self._blocks.values():
            block.use(spacing)
        places = {
            path: area
            for path, area in self._places.items()
            if path in self._blocks and self._blocks[path].fits(area, spacing)
        }
        top = 0
        for path, block in self._blocks.items():
            if path not in places:
                former, size = self._former.get(path), block.size(width, spacing)
                again = [QRect(former.topLeft(), size)] if former else []
                places[path] = self._free_place([*again, *self._candidates(size, top, places)], places)
            # Fields that come later may go beside this one, but not above its line.
            top = places[path].top()
        return places

    def _justified(self, places: dict[Path, QRect]) -> dict[Path, QRect]:
        """A set of tiles takes what is left of its line."""
        for path, area in places.items():
            rest = QRect(area.right() + 1, area.top(), self.width(), area.height())
            block = self._blocks[path]
            if (
                isinstance(block, TileBlock)
                and len(block.buttons) > 1
                and not any(map(rest.intersects, places.values()))
            ):
                area.setRight(self.width() - 1)
        return places

    def _candidates(self, size: QSize, top: int, places: dict[Path, QRect]) -> list[QRect]:
        """In reading order: at the start of a line, or beside a field with which its controls line up."""
        gap, below = px(theme.PADDING), px(self._spacing.between)
        corners = {(0, 0), *((area.bottom() + 1 + below, 0) for area in places.values())}
        for area in places.values():
            if 0 <= area.height() - size.height() < px(self._spacing.line):
                corners.add((area.bottom() + 1 - size.height(), area.right() + 1 + gap))
        return [
            QRect(x, y, size.width(), size.height())
            for y, x in sorted(corners)
            if y + size.height() > top + gap
        ]

    def _free_place(self, candidates: Sequence[QRect], places: dict[Path, QRect]) -> QRect:
        return next(
            one
            for one in candidates
            if one.right() < self.width() and not any(map(one.intersects, places.values()))
        )

    def _explain(self) -> None:
        """What the last choice means, or else the first, at the foot if the fields leave room for it."""
        chosen = (one.explanation for one in self._blocks.values() if isinstance(one, TileBlock))
        words = self._explained or str(next(filter(None, chosen), ""))
        height = painting.wrapped_height(words, theme.font(theme.SMALL), self.width()) + px(4)
        self.explanation.setGeometry(0, self.height() - height, self.width(), height)
        self.explanation.tell(words if self.minimumHeight() + height <= self.height() else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() == event.oldSize().width():
            self._explain()
            return
        self._places, self._former = {}, {}
        if self.isVisible():
            self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()


def _bottom(places: Iterable[QRect]) -> int:
    return max((area.bottom() + 1 for area in places), default=0)
