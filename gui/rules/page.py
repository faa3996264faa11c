"""The rules' editor: its parts on the left, one part's cards, the odds on the right, and the draft's bar."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from core.model.documents import shown_name
from core.model.forms.fields import ActionButton, Field, FieldValue
from core.model.text import DisplayText, excerpt, join, sentence, tr
from core.model.values import Path
from core.play.rulebooks import Holder, changes_nothing
from core.play.rules_form.draft import Draft
from core.play.rules_form.form import Form
from core.play.rules_form.parts import Part, parts_of
from core.play.rules_form.rolls import add_roll
from gui.context import Context
from gui.form.view import FormView
from gui.rules.applying import confirm_rules
from gui.rules.editors import EDITORS
from gui.rules.sides import OddsPane, PartList
from gui.rules.tools import Tools
from gui.rules.trial_pane import TrialPane
from gui.style import theme
from gui.style.theme import GAP, MARGIN, px
from gui.widgets.buttons import Button, menu_button
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.frames import keep_room_for_scroll_bar, scrolling
from gui.widgets.labels import FocusLabel, small
from gui.widgets.layouts import STRETCH, column, framed, row, tab_stops
from gui.widgets.screen_reader import add_tab_stop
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
        theme.set_game(self, draft.game)
        self._parts = parts_of(draft)
        self._index = next((index for index, part in enumerate(self._parts) if part.changes(draft)), 0)
        self._tools = Tools(context, self, draft, self.attempt)
        back = Button(tr("Back"), leave, "quiet", "arrow-left")
        self.more = menu_button(tr("Share, History…"), self._tools.fill, icon="ellipsis")
        tools = [self.more]
        if draft.is_whole_game:
            self.more.set_words(tr("History, draft…"))
            tools.insert(
                0, Button(tr("Share this game…"), partial(self.attempt, self._tools.share), icon="share")
            )
        self.parts = PartList(self.go_to, self._add_roll, back, *tools)
        self.title = FocusLabel(font=theme.title_font(theme.TITLE))
        self.title.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._forms: dict[Hashable, FormView] = {}
        self._stack = column(gap=0)
        self._scroll = scrolling(framed(column(self._stack, STRETCH, gap=0, margin=(0, 0, 4, 0))))
        keep_room_for_scroll_bar(self._scroll)
        self.status = small()
        add_tab_stop(self.status)
        self.apply_button = Button(
            tr("See what changes, then apply…"), partial(self.attempt, self._apply), "primary"
        )
        bar = row((self.status, 1), self.apply_button, margin=(0, 0, MARGIN, 0))
        middle = framed(column(self.title, (self._scroll, 1), bar, gap=GAP, margin=(MARGIN, 10, 0, 10)))
        middle.setMaximumWidth(px(_WIDEST))
        self.odds = TrialPane(draft) if draft.is_whole_game else OddsPane(draft)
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
        draft, former = self.draft, self._parts[self._index]
        self._parts = parts_of(draft)
        # A roll is followed when it moves, and any other part when rolls come and go before it.
        same = (at for at, one in enumerate(self._parts) if one.key == former.key)
        self._index = next(same, self._index - 1)
        part = self._parts[self._index]
        if theme.game_accent(draft.game) != theme.accent(self):
            theme.set_game(self, draft.game)
            self.update()
        if kept := draft.to_keep():
            self._context.settings.setValue(self._key, kept)
        elif not draft.locked:
            self._context.settings.remove(self._key)
        self._described = Form(draft, part.roll)
        title = tr("The roll “{name}”", name=excerpt(part.title, 60)) if part.roll else part.title
        self.title.setText(str(title))
        whole = tr("Your game") if draft.is_whole_game else tr("House rules")
        self.title.setAccessibleName(str(join((whole, title))))
        self._show_form(part)
        self.parts.present(draft, self._parts, self._index)
        self.odds.present(part)
        self.status.setText(str(self._status()))
        self.status.set_colour("error" if draft.faults else "muted")
        self.apply_button.set_available(
            draft.locked or ("" if draft.is_changed else tr("There is no draft."))
        )
        self.edited.emit()

    def _show_form(self, part: Part) -> None:
        """A part keeps its widgets once it was opened, since building them is slow. Rolls share theirs."""
        key = None if part.roll else part.key
        if key not in self._forms:
            self._forms[key] = FormView(self._edit, self._press, boxed=True)
            self._forms[key].editors = EDITORS
            self._stack.addWidget(self._forms[key])
        self.form = self._forms[key]
        self.form.show_parts(list(part.cards(self._described)))
        for form in self._forms.values():
            if form is not self.form:
                form.hide()
        self.form.show()

    def _status(self) -> DisplayText:
        draft, name = self.draft, excerpt(shown_name(self.draft.holder.name), 40)
        if draft.faults:
            fault = draft.faults[0]
            part = next((one for one in self._parts if one.holds(fault)), self._parts[0])
            told = Form(draft, part.roll).mistake(fault).told
            return join((excerpt(part.title, 40), sentence(excerpt(told, 160))))
        if draft.is_changed:
            return draft.merge_notice or tr("Draft: nothing changes in play until you apply it.")
        if changes_nothing(draft.played) and not draft.is_whole_game:
            return draft.locked or tr("These are the book’s rules.")
        return draft.locked or tr("“{name}” now plays by these rules.", name=name)

    def attempt(self, action: Callable[[], object]) -> bool:
        done = self._context.attempt(action)
        self.refresh()
        return done

    def _add_roll(self) -> None:
        commit_typing()
        count = len(self._parts)
        ask_line(self, tr("Add a roll"), tr("Name"), "", partial(add_roll, self.draft))
        self.refresh()
        if len(self._parts) > count:
            self.go_to(count - 1)

    def _edit(self, field: Field, value: FieldValue) -> bool:
        described, had_focus = self._described, self._form_has_focus()
        done = self.attempt(lambda: described.edit(field, value))
        if described.entered:
            self._enter_at(described.entered)
        elif had_focus and not self._form_has_focus():
            self.title.setFocus()
        return done

    def _form_has_focus(self) -> bool:
        return self.form.isAncestorOf(self.window().focusWidget() or self)

    def _press(self, action: ActionButton) -> None:
        described, before = self._described, self.form.cards
        press = described.presses[action.action_id]
        if press.asks:
            ask_line(self, press.asks, tr("Name"), "", press.run)
            self.refresh()
        else:
            self.attempt(lambda: press.run(""))
        if described.entered:
            self._enter_at(described.entered)
        elif added := [card for card in self.form.cards if card not in before]:
            QTimer.singleShot(0, added[0], lambda: self._enter(added[0]))
        elif not self._form_has_focus():
            self.title.setFocus()

    def _enter_at(self, path: Path) -> None:
        def enter(control: QWidget) -> None:
            # As with Tab, so that typing replaces the words that a new line starts with.
            control.setFocus(Qt.FocusReason.TabFocusReason)
            # New lines get their places only with the next layout.
            QTimer.singleShot(30, control, lambda: self._scroll.ensureWidgetVisible(control, 0, px(160)))

        for editor in self.form.editors_at(path):
            QTimer.singleShot(0, editor, partial(enter, editor.control))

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
            self._context,
            self,
            tr("What changes"),
            draft.holder,
            draft.definition,
            draft.apply,
            draft.merge_notice,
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
        self.odds.setFixedWidth(min(px(420), self.width() // 4))
