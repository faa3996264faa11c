"""Plain dice, typed as a formula."""

from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from core.model.errors import Refusal
from core.model.log.rolls import Thrown
from core.model.text import Decimal, excerpt, join, percent, tr
from core.play.rolls import plain_dice
from core.play.words.log_text import summarise
from core.play.words.plain_display import unthrown
from core.rules import formula_parser
from core.rules.dice import Dice
from core.storage.library import LogScope
from gui.context import Context
from gui.roll.display import RollDisplayView
from gui.roll.last_result import repeat_key, repeat_last_result
from gui.roll.panel import REAL_DICE
from gui.roll.real_dice import ask_real_dice
from gui.style import theme
from gui.widgets import screen_reader
from gui.widgets.buttons import Button, Check
from gui.widgets.editing.inputs import line_input
from gui.widgets.labels import FocusLabel, set_hint
from gui.widgets.layouts import STRETCH, row
from gui.widgets.windows.dialogs import Dialog

_FORMULA = "roll/formula"


class PlainDiceDialog(Dialog):
    def __init__(
        self, context: Context, parent: QWidget, campaign_id: str | None, actor_id: str | None
    ) -> None:
        super().__init__(parent, tr("Plain dice"), 500)
        self._context = context
        self._place = (campaign_id, actor_id)
        self.formula = line_input(tr("Dice formula"), "2d6+1", str(context.settings.value(_FORMULA, "2d6")))
        self.stake = line_input(tr("What is at stake?"), tr("What is at stake?"))
        set_hint(
            self.formula, tr("For example: 2d6+1, d66, d%, 4d6kh3, 3d6×10, 3d6!, 5d6>=5, d20+4 climbing")
        )
        self.range = FocusLabel(ink="muted", font=theme.font(theme.SMALL), wrap=True)
        screen_reader.add_tab_stop(self.range)
        self.stage = RollDisplayView(steady=True)
        self.real_dice = Check(tr("I roll real dice"))
        self.real_dice.setChecked(context.flag(REAL_DICE))
        self.secret = Check(tr("Secret"))
        self.body.addLayout(row((self.formula, 1), (self.stake, 2)))
        self.body.addLayout(row(*map(self._shortcut, (4, 6, 8, 10, 12, 20, 60, 66, 100)), STRETCH, gap=4))
        self.body.addWidget(self.range)
        self.body.addWidget(self.stage, 1)
        self.body.addLayout(row(self.real_dice, self.secret, STRETCH, gap=16))
        self.secret.setVisible(campaign_id is not None)
        self.add_button(tr("Close"), self.reject)
        self.roll_button = self.add_button(tr("Roll"), self._throw, primary=True)
        screen_reader.keep_from_preamble(self.stage)
        self.formula.textChanged.connect(self._preview)
        repeat_key(self).activated.connect(lambda: repeat_last_result(context, LogScope(*self._place)))
        self.formula.selectAll()
        self.formula.setFocus()
        self._preview()

    def _shortcut(self, sides: int) -> Button:
        def choose() -> None:
            self.formula.setText(f"d{sides}")
            if button.hasFocus():
                screen_reader.speak_as(button, self.range.text())

        button = Button(f"d{sides}", choose, "small")
        return button

    def _preview(self) -> None:
        self.error.hide()
        try:
            formula = formula_parser.parse(self.formula.text())
        except Refusal as refusal:
            self.range.setText(str(refusal))
            self.stage.show_message("")
        else:
            least, most = formula.least, formula.most
            if (mean := formula.mean) is None:
                span = tr("From {least} to {most}.", least=least, most=most)
            else:
                span = tr(
                    "From {least} to {most}, {mean} on average.", least=least, most=most, mean=Decimal(mean)
                )
            understood = formula.notation if formula.notation != self.formula.text() else ""
            self.range.setText(str(join((understood, excerpt(formula.words), span))))
            self.stage.show_roll(unthrown(formula))

    def _ask_exploded(self, dice: Dice) -> Thrown:
        if (thrown := ask_real_dice(self, tr("Throw again the dice that exploded"), [dice])) is None:
            raise Refusal(tr("The roll was given up."))
        return thrown[0]

    def _throw(self) -> None:
        workspace, real = self._context.workspace, None
        try:
            formula = formula_parser.parse(self.formula.text())
            if (
                self.real_dice.isChecked()
                and (real := ask_real_dice(self, tr("Plain dice"), formula.dice)) is None
            ):
                return
            entry_id = plain_dice.throw(
                workspace,
                formula,
                *self._place,
                self.stake.text(),
                self.secret.isChecked(),
                real,
                self._ask_exploded if real else None,
            )
        except Refusal as refusal:
            self.refuse(refusal.reason)
            self.formula.setFocus()
            return
        self._context.settings.setValue(_FORMULA, self.formula.text())
        entry = workspace.entry(entry_id)
        assert entry.plain is not None
        chance = formula.at_least(entry.plain.total)
        rarity = "" if chance is None else join((percent(chance), tr("to throw this much or more")), " ")
        self.stage.show_roll(replace(summarise(workspace.games, entry).display, detail=rarity))
        self.stage.announce(self._context.settings, self.stage.tray.hasFocus())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # The dice have the focus after a throw, and typing there starts the next formula.
        if self.stage.tray.hasFocus() and event.text().isalnum():
            self.formula.setFocus()
            self.formula.setText(event.text())
        else:
            super().keyPressEvent(event)
