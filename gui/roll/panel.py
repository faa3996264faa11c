"""A roll from its options to its end. It shows what the core says, and holds no rule."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from core.model.errors import Refusal
from core.model.forms.fields import Field, FieldValue
from core.model.log.rolls import Decision
from core.model.text import Agreement, agreed, agreeing, join, tr
from core.play.rolls.active_roll import ActiveRoll
from core.play.rolls.amending import Amendment, can_amend
from core.play.table.actions import after_long_gap
from core.rules.game import NEW_SESSION
from core.rules.roll import Step
from core.workspace import ChangeNotice
from gui.actions.running import run_action
from gui.context import Context
from gui.roll.chat_copy import copy_for_chat
from gui.roll.consequences import ConsequenceList
from gui.roll.correction import correct_roll
from gui.roll.display import RollDisplayView
from gui.roll.header import WAITS, RollHeader
from gui.roll.odds import OddsCard
from gui.roll.options import OptionsCard
from gui.roll.real_dice import ask_real_dice
from gui.roll.spoken import show_as_it_stands
from gui.roll.steps import MainButton, StepCards
from gui.style import theme
from gui.style.theme import px
from gui.widgets.buttons import ENTER_KEYS, Button, Check, add_item, close_button, menu_button, pop_up
from gui.widgets.editing.inputs import commit_typing
from gui.widgets.frames import Frame, keep_room_for_scroll_bar, scrolling
from gui.widgets.labels import Label
from gui.widgets.layouts import STRETCH, column, framed, keep_place, row
from gui.widgets.screen_reader import keep_from_preamble
from gui.widgets.windows.dialogs import ask
from gui.widgets.windows.hint_line import OWN_HINTS, explain_focus

REAL_DICE = "roll/real_dice"


class RollPanel(QWidget):
    closed = Signal()

    def __init__(
        self, context: Context, rolling: ActiveRoll, beside_table: bool = False, tall: bool = False
    ) -> None:
        """It takes no part in the roll until `show_roll`."""
        super().__init__()
        theme.set_game(self, rolling.game)
        self._context = context
        self._primary: Step | None = None
        self._agreement: Agreement = "neutral"
        self._gone = True
        self._throwing = False
        self.rolling = rolling
        close = [close_button(self.leave)] if beside_table else []
        self.header = RollHeader(context, rolling, self._switch, *close)
        self.form = OptionsCard(self._choose)
        self.odds = OddsCard(190 if tall else 138)
        self.stage = RollDisplayView(1.25 if tall else 1, steady=True)
        self.steps = StepCards(lambda card: self._offer(card.step, card))
        self.consequences = ConsequenceList(self._decide)
        self.real_dice = Check(tr("I roll real dice"))
        self.real_dice.toggled.connect(lambda on: context.settings.setValue(REAL_DICE, on))
        self.forgotten = menu_button(tr("Forgotten die"), self._fill_forgotten)
        self.copy_button = Button(tr("Copy"), self._copy)
        self.correct = Button(tr("Correct…"), lambda: context.attempt(self._correct))
        self.again = Button(tr("New roll"), lambda: self._go_on_with(self.rolling.actor_id))
        self.main = MainButton(self._main_clicked)
        self.new_session = Button(tr("New game session"), self._start_session, "small")
        question = Label(tr("The last roll was a while ago. Is this a new game session?"), wrap=True)
        decline = Button(tr("No"), lambda: self.gap.hide(), "small")
        self.gap: Frame = Frame("toast", row((question, 1), self.new_session, decline, margin=10))
        self._lay_out()
        self.setFocusProxy(self.main)
        self.setProperty(OWN_HINTS, True)
        context.changed.connect(self._changed)
        self.closed.connect(lambda: context.set_open_roll(None))

    def show_roll(self, rolling: ActiveRoll) -> None:
        """Controls keep their places only if it is the roll already shown, as after a correction."""
        entry, shown = rolling.entry, None if self._gone else self.rolling.entry
        if not (entry and shown and entry.id == shown.id):
            self._start_afresh()
        self.rolling, self._gone = rolling, False
        theme.set_game(self, rolling.game)
        self.real_dice.setChecked(self._context.flag(REAL_DICE))
        self.gap.setVisible(entry is None and after_long_gap(self._context.workspace, rolling.table))
        if entry:
            # `_refresh` leaves the options of a thrown roll as they are: as before their costs were paid.
            unpaid = None if rolling.over else Amendment(self._context.workspace, entry.id).unpaid
            self.form.show_fields(rolling.form(unpaid))
        self._refresh()

    def _start_afresh(self) -> None:
        self.form.start_afresh()
        self.consequences.start_afresh()
        self.steps.show_steps((), {})
        self.odds.start_afresh()

    def _lay_out(self) -> None:
        """Regions whose places depend on the panel's size alone."""
        sequel = Frame("card", column(self.steps, (self.consequences, 1), self.gap, margin=10))
        right = framed(column(self.stage, (sequel, 1), self.odds))
        self._right = scrolling(right)
        self._right.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        right.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        # The bar's room is the panel's right margin.
        keep_room_for_scroll_bar(self._right)
        for region in (self.form, self._right):
            region.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        later = (self.again, self.correct, self.copy_button)
        for button in (self.forgotten, *later):
            keep_place(button)
        footer = row(self.real_dice, STRETCH, self.forgotten, *later, self.main, gap=6, margin=(0, 0, 10, 0))
        self.header.setContentsMargins(0, 0, px(10), 0)
        body = row((self.form, 1), (self._right, 1))
        self.setLayout(column(self.header, (body, 1), footer, margin=(10, 10, 0, 10)))
        self.consequences.grown.connect(self._make_room)

    def _make_room(self) -> None:
        """Once the dice are thrown, the odds give way to consequences that would have to scroll."""
        steps = 0 if self.steps.isHidden() else self.steps.height() + px(theme.GAP)
        above = self.stage.height() + steps + self.consequences.minimumHeight() + px(2 * theme.GAP + 20)
        if self.rolling.entry:
            self.odds.give_way(self._right.height() - above)

    def _changed(self, notice: ChangeNotice) -> None:
        if self._gone or not (notice.patches or notice.everything):
            return
        if self.rolling.orphaned:
            self.put_away()
        else:
            self._refresh()

    def put_away(self) -> None:
        """Closes without finishing the roll."""
        self._gone = True
        self.closed.emit()

    def _refresh(self) -> None:
        rolling, entry = self.rolling, self.rolling.entry
        if not self._gone:
            self._context.set_open_roll(rolling)
        self._agreement = actor.agreement if (actor := rolling.table.actor) else "neutral"
        self.header.show_roll(rolling)
        if entry is None:
            self.form.show_fields(rolling.form())
        self.form.board.setEnabled(entry is None)
        try:
            display, steps, odds = rolling.display(), rolling.steps(), rolling.odds()
        except Refusal as refusal:
            self.stage.show_message(refusal.reason)
            steps, odds, outcome, subject = (), (), None, refusal.reason
        else:
            outcome, subject = display.outcome, display.subject
            with agreeing(self._agreement):
                show_as_it_stands(self.stage, rolling, display, steps)
            if entry and not entry.counts:
                self.stage.show_message(tr("This roll no longer counts."))
        if self._throwing and entry:
            # Before the button that had the focus is renamed "Finish", which would be spoken first.
            self.stage.tray.setFocus()
        self.odds.show_odds(odds)
        self._primary = next((step for step in steps if step.primary), None)
        with agreeing(self._agreement):
            self.steps.show_steps([step for step in steps if not step.primary], rolling.rules.step_keys)
        self.consequences.show_consequences(rolling.consequences() if outcome else [], entry is not None)
        self.forgotten.setVisible(bool(entry and rolling.forgotten()))
        self.correct.setVisible(entry is not None and not rolling.over and can_amend(entry))
        self.copy_button.setVisible(entry is not None)
        self.again.setVisible(entry is not None and (outcome is not None or rolling.over))
        if step := self._primary:
            self.main.set_words(step.label)
            self.main.set_available(step.unavailable, join((step.hint, step.cost), "\n"))
        else:
            self.main.set_words(tr("Finish") if outcome and not rolling.over else tr("Close"))
            self.main.set_available("")
        # The keyboard starts here, and beside the table nothing else would say whose roll it is.
        about = (self.main.words, self.header.roller.currentText(), subject)
        self.main.setAccessibleName("" if entry else str(join(about)))
        if entry:
            self.gap.hide()
            keep_from_preamble(self)

    def _choose(self, field: Field, value: FieldValue) -> bool:
        chosen = self._context.attempt(lambda: self.rolling.choose(field, value))
        self._refresh()
        return chosen

    def _decide(self, consequence_id: str, decision: Decision) -> None:
        self.rolling.decide(consequence_id, decision)
        self._refresh()

    def _main_clicked(self) -> None:
        commit_typing()
        if self._primary:
            self._offer(self._primary, self.main)
        elif self.rolling.next_roll():
            self._go_on_with(self.rolling.actor_id)
        elif self.rolling.queue:
            self._go_on_with(self.rolling.queue[0][0])
        else:
            self.leave()

    def _offer(self, step: Step, button: QWidget) -> None:
        """Takes the step, after a menu if it has several choices."""

        def fill(menu: QMenu) -> None:
            menu.setAccessibleName(str(join((step.label, step.cost))))
            for one in step.choices:
                add_item(
                    menu,
                    agreed(one.label, self._agreement),
                    partial(self._take, step, str(one.id)),
                    one.disabled,
                    one.hint,
                )

        if len(step.choices) > 1:
            pop_up(self, fill, button.mapToGlobal(button.rect().bottomLeft()))
        else:
            self._take(step, str(step.choices[0].id) if step.choices else "")

    def _fill_forgotten(self, menu: QMenu) -> None:
        for step in self.rolling.forgotten():
            add_item(menu, step.label, partial(self._take, step), step.unavailable)

    def _take(self, step: Step, choice: str = "") -> None:
        if (
            step.warning
            and ask(self, step.label, agreed(step.warning, self._agreement), (step.label,)) is None
        ):
            return
        real = None
        if (
            self.real_dice.isChecked()
            and step.dice
            and (real := ask_real_dice(self, step.label, step.dice)) is None
        ):
            return
        before, had_focus, self._throwing = self.stage.tray.dice, self.stage.tray.hasFocus(), True
        taken = self._context.attempt(lambda: self.rolling.take(step.id, choice, real))
        self._throwing = False
        if taken:
            # Real dice have tumbled already.
            self.stage.announce(self._context.settings, had_focus, self.stage.tray.dice if real else before)

    def _correct(self) -> None:
        entry = self.rolling.entry
        if entry and correct_roll(self._context, self, entry.id) is not None and entry != self.rolling.entry:
            self.show_roll(ActiveRoll.resume(self._context.workspace, entry.id))
            self.stage.tray.setFocus()

    def _copy(self) -> None:
        commit_typing()
        if entry := self.rolling.entry:
            copy_for_chat(self._context, entry)

    def _start_session(self) -> None:
        table = self.rolling.table
        campaign_id, actor_id = (table.campaign.id, None) if table.campaign else (None, table.actor_id)
        if run_action(self._context, self, self.rolling.game.id, NEW_SESSION, campaign_id, actor_id):
            self.gap.hide()
            self._context.attempt(self.rolling.forget_scene)
            self._refresh()

    def _switch(self, actor_id: str | None) -> None:
        if actor_id != self.rolling.actor_id:
            self._go_on_with(actor_id)

    def _go_on_with(self, actor_id: str | None) -> None:
        def go_on() -> None:
            self.rolling.finish()
            self._tell_what_waits()
            self.rolling = self.rolling.successor(actor_id)
            self._start_afresh()

        self._context.attempt(go_on)
        self._refresh()
        self.main.setFocus()

    def leave(self) -> None:
        """Finishes a roll that has an outcome. Any other can be resumed from the log."""
        if not self._gone:
            commit_typing()
            self._gone = True
            try:
                self.rolling.finish()
            except Refusal as refusal:
                self.closed.emit()
                self._context.warn(refusal.reason)
            else:
                self.closed.emit()
                self._tell_what_waits()

    def _tell_what_waits(self) -> None:
        if (entry := self.rolling.entry) and entry.waiting:
            self._context.tell(WAITS)

    def focusNextPrevChild(self, forward: bool) -> bool:
        # Under the options: at the window's foot, each longer hint would lift the buttons.
        explain_focus(self.form)
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.main.click()
        elif event.key() == Qt.Key.Key_Escape:
            self.leave()
        else:
            super().keyPressEvent(event)
