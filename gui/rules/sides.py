"""What stands beside the form: the list of its parts, and the odds."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from core.games.rulebook.own_fields import name_of
from core.model.definition import MAX_ITEMS
from core.model.documents import shown_name
from core.model.text import excerpt, join, say, tr, trn
from core.play.rules_form.draft import Draft
from core.play.rules_form.figures import sample_odds
from core.play.rules_form.parts import Part
from gui.form.button_rows import choose_neighbour
from gui.style import theme
from gui.style.theme import CONTROL_RADIUS, GAP, ICON, px
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.frames import Frame, card, scrolling
from gui.widgets.icons import paint_icon
from gui.widgets.labels import Label, caption, set_hint, small
from gui.widgets.layouts import STRETCH, column, framed, keep_count, place, row
from gui.widgets.tabletop.bars import Bars

_LIST_WIDTH = 235


class PartButton(Button):
    def __init__(self, part: Part, clicked: Callable[[], object]) -> None:
        super().__init__(part.title, clicked)
        self.part = part
        self._changes, self.at_fault = 0, False
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def present(self, draft: Draft, part: Part, current: bool) -> None:
        self.part = part
        self.set_words(excerpt(part.title, 60))
        self._changes, self.at_fault = self.part.changes(draft), self.part.has_fault(draft)
        self.setChecked(current)
        changes = trn("{n} house rule", "{n} house rules", self._changes) if self._changes else ""
        set_hint(self, tr("Something to mend here") if self.at_fault else changes)
        self.update()

    def sizeHint(self) -> QSize:
        room = px(_LIST_WIDTH - 20 - 2 * ICON - 3 * GAP)
        return QSize(
            px(180), max(px(28), painting.wrapped_height(self.words, theme.font(bold=True), room) + px(6))
        )

    minimumSizeHint = sizeHint

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, radius = theme.colours(), QRectF(self.rect()), px(CONTROL_RADIUS)
        with painting.painting(self) as painter:
            if self.isChecked():
                painting.box(painter, area.adjusted(0, 0, -radius, 0), radius, theme.accent(self))
                painting.box(painter, area.adjusted(3, 0, 0, 0), radius - 1, colours.card)
            elif painting.pointed_at(self):
                painting.box(painter, area, radius, theme.faded(colours.ink, 0.05))
            middle = area.center().y()
            paint_icon(painter, self.part.icon, QPointF(px(GAP + ICON / 2), middle), colours.muted)
            room = area.adjusted(px(ICON + 2 * GAP), 0, -px(GAP), 0)
            if self.at_fault:
                paint_icon(painter, "triangle-alert", QPointF(room.right() - px(6), middle), colours.bad)
            elif self._changes:
                count_font = theme.font(theme.SMALL, bold=True)
                painting.text(painter, room, str(self._changes), count_font, colours.ink, painting.RIGHT)
            room.setRight(room.right() - px(ICON))
            bold = theme.font(bold=self.isChecked())
            painting.paragraph(painter, room, self.words, bold, colours.ink)
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, radius)


class PartList(Frame):
    def __init__(
        self, go_to: Callable[[int], object], add_roll: Callable[[], object], back: Button, *tools: Button
    ) -> None:
        super().__init__("side")
        self._go_to = go_to
        self.buttons: list[PartButton] = []
        self.add_roll = PartButton(Part(tr("Add a roll"), "plus", (), lambda form: ()), add_roll)
        self.add_roll.setCheckable(False)
        self._title, self._whose = Label(font=theme.title_font(theme.TITLE), wrap=True), small()
        self._list = column(gap=1)
        listed = scrolling(framed(column(self._list, STRETCH, gap=0)))
        for tool in tools:
            tool.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        heading = column(self._title, self._whose, gap=0, margin=(GAP, 0, 0, 0))
        self.setLayout(column(row(back, STRETCH), heading, (listed, 1), *tools, gap=GAP, margin=10))
        self.setFixedWidth(px(_LIST_WIDTH))

    def present(self, draft: Draft, parts: Sequence[Part], current: int) -> None:
        if len(parts) != len(self.buttons):
            keep_count(self.buttons, len(parts), lambda at: PartButton(parts[at], partial(self._go_to, at)))
            place(self._list, (*self.buttons[:-1], self.add_roll, self.buttons[-1]))
        for index, (button, part) in enumerate(zip(self.buttons, parts, strict=True)):
            button.choose_beside = partial(choose_neighbour, self.buttons)
            button.present(draft, part, index == current)
        can_add = draft.is_whole_game and not draft.locked and len(draft.definition.rolls) < MAX_ITEMS
        self.add_roll.setVisible(can_add)
        holder = excerpt(shown_name(draft.holder.name))
        if draft.is_whole_game:
            self._title.setText(excerpt(name_of(draft.definition), 60))
            self._whose.setText(str(join((tr("Your game"), holder))))
        else:
            self._title.setText(say("House rules"))
            self._whose.setText(f"{holder}\n{draft.book.title}")


class OddsPane(Frame):
    """A few typical rolls under the draft's figures, above the same by the book where they differ."""

    def __init__(self, draft: Draft) -> None:
        super().__init__("side")
        self._draft = draft
        self.drafted, self.usual = Bars(), Bars()
        self._drafted_card = card(caption(tr("With these rules")), self.drafted)
        self._usual_card = card(caption(tr("By the book")), self.usual)
        self._remark = small()
        cards = column(caption(tr("Exact odds")), self._drafted_card, self._usual_card, self._remark, STRETCH)
        self.setLayout(column(scrolling(framed(cards)), margin=10))

    def present(self, part: Part) -> None:
        draft = self._draft
        usual, drafted = sample_odds(draft.book), sample_odds(draft.book, draft.definition)
        self.drafted.show_bars(drafted, tr("With these rules"))
        self.usual.show_bars(usual, tr("By the book"))
        self._drafted_card.setVisible(bool(drafted))
        self._usual_card.setVisible(drafted != usual)
        same = say("The same as by the book.") if drafted == usual else ""
        left_out = say("Modifiers come on top of these.") if draft.definition.modifiers else ""
        self._remark.tell(f"{same} {left_out}".strip())
