"""The rules' editor: its parts on the left, one part's cards, the odds on the right, and the draft's bar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from core.model.documents import shown_name
from core.model.forms.fields import ActionButton, Field, FieldValue
from core.model.text import DisplayText, excerpt, join, sentence, tr
from core.play.rulebooks import Holder, changes_nothing
from core.play.rules_form.draft import Draft
from core.play.rules_form.form import Form
from core.play.rules_form.parts import parts_of
from gui.context import Context
from gui.form.view import FormView
from gui.rules.applying import confirm_rules
from gui.rules.sides import OddsPane, PartList
from gui.rules.tools import Tools
from gui.style import theme
from gui.style.theme import GAP, MARGIN, px
from gui.widgets.buttons import Button, menu_button
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.frames import keep_room_for_scroll_bar, scrolling
from gui.widgets.labels import FocusLabel, small
from gui.widgets.layouts import STRETCH, column, framed, row, tab_stops
from gui.widgets.windows.dialogs import ask_line

# Below this width, the odds give their room to the cards.
_NARROW = 1000
_WIDEST = 940


class RulesPage(QWidget):
    # The draft can be undone or redone further, or less far.
    edited = Signal()

    def __init__(self, context: Context, holder: Holder, leave: Callable[[], object]) -> None:
        super().__init__()
        self._context = context
        self._leave = leave
        self._key = f"rules/draft/{holder.id}"
        self.draft = draft = Draft(context.workspace, holder, str(context.settings.value(self._key, "")))
        theme.set_game(self, draft.book)
        self._parts = parts_of(draft.book)
        self._index = next((index for index, part in enumerate(self._parts) if part.changes(draft)), 0)
        self._tools = Tools(context, self, draft, self.attempt)
        back = Button(tr("Back"), leave, "quiet", "arrow-left")
        self.more = menu_button(tr("Share, History…"), self._tools.fill, icon="ellipsis")
        self.parts = PartList(draft, self._parts, self.go_to, back, self.more)
        self.title = FocusLabel(font=theme.title_font(theme.TITLE))
        self.title.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.form = FormView(self._edit, self._press, boxed=True)
        self._scroll = scrolling(framed(column(self.form, STRETCH, gap=0, margin=(0, 0, 4, 0))))
        keep_room_for_scroll_bar(self._scroll)
        self.status = small()
        self.apply_button = Button(
            tr("See what changes, then apply…"), partial(self.attempt, self._apply), "primary"
        )
        bar = row((self.status, 1), self.apply_button, margin=(0, 0, MARGIN, 0))
        middle = framed(column(self.title, (self._scroll, 1), bar, gap=GAP, margin=(MARGIN, 10, 0, 10)))
        middle.setMaximumWidth(px(_WIDEST))
        self.odds = OddsPane()
        self.setLayout(row(self.parts, STRETCH, (middle, 1000), STRETCH, self.odds, gap=0))
        self.setFocusProxy(self.title)
        self.refresh()

    def go_to(self, index: int) -> None:
        commit_typing()
        self._index = index
        self._scroll.verticalScrollBar().setValue(0)
        self.refresh()

    def follow(self, holder: Holder) -> None:
        if self.draft.follow(holder):
            self.refresh()

    def refresh(self) -> None:
        draft, part = self.draft, self._parts[self._index]
        if kept := draft.to_keep():
            self._context.settings.setValue(self._key, kept)
        elif not draft.locked:
            self._context.settings.remove(self._key)
        self._described = Form(draft)
        self.title.setText(str(part.title))
        self.title.setAccessibleName(str(join((tr("House rules"), part.title))))
        self.form.show_parts(list(part.cards(self._described)))
        for button in self.parts.buttons:
            button.present(draft, button.part is part)
        self.odds.present(draft)
        self.status.setText(str(self._status()))
        self.status.set_colour("error" if draft.faults else "muted")
        self.apply_button.set_available(
            draft.locked or ("" if draft.is_changed else tr("There is no draft."))
        )
        self.edited.emit()

    def _status(self) -> DisplayText:
        draft, name = self.draft, excerpt(shown_name(self.draft.holder.name), 40)
        if draft.faults:
            part = next((one.title for one in self._parts if one.has_fault(draft)), "")
            return join(
                (part, sentence(excerpt(self._described.wording.of_fault(draft.faults[0].cause), 160)))
            )
        if draft.is_changed:
            return tr("Draft: nothing changes in play until you apply it.")
        if changes_nothing(draft.played):
            return draft.locked or tr("These are the book’s rules.")
        return draft.locked or tr("“{name}” now plays by these rules.", name=name)

    def attempt(self, action: Callable[[], object]) -> bool:
        done = self._context.attempt(action)
        self.refresh()
        return done

    def _edit(self, field: Field, value: FieldValue) -> bool:
        return self.attempt(lambda: self._described.edit(field, value))

    def _press(self, action: ActionButton) -> None:
        press, before = self._described.presses[action.action_id], self.form.cards
        if press.asks:
            ask_line(self, press.asks, tr("Name"), "", press.run)
            self.refresh()
        else:
            self.attempt(lambda: press.run(""))
        if added := [card for card in self.form.cards if card not in before]:
            QTimer.singleShot(0, added[0], lambda: self._enter(added[0]))
        elif not self.form.isAncestorOf(self.window().focusWidget() or self):
            self.title.setFocus()

    def _enter(self, card: QWidget) -> None:
        """Past its Remove button."""
        self._scroll.ensureWidgetVisible(card, 0, 0)
        for stop in list(tab_stops(card))[1:2]:
            stop.setFocus()

    def step(self, redo: bool) -> bool:
        """Undoes or redoes an edit of the draft. False if there is none."""
        commit_typing()
        stepped = self.draft.step(redo)
        self.refresh()
        return stepped

    def _apply(self) -> None:
        draft = self.draft
        if draft.faults:
            at_fault = (index for index, part in enumerate(self._parts) if part.has_fault(draft))
            self.go_to(next(at_fault, self._index))
            self._context.warn(tr("The draft has something to mend."))
        elif confirm_rules(
            self._context, self, tr("What changes"), draft.holder, draft.definition, draft.apply
        ):
            self._leave()
            self._context.tell(tr("The rules are applied."), undoable=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._leave()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.odds.setVisible(self.width() >= px(_NARROW))
        self.odds.setFixedWidth(min(px(380), self.width() // 4))
