"""Correcting the options of a thrown roll, or the real dice typed for it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from core.model.errors import Refusal
from core.model.forms.fields import Field, FieldValue
from core.model.text import DisplayText, tr
from core.play.rolls.amending import Amendment, TypedDice
from gui.context import Context
from gui.roll.options import OptionsCard
from gui.style import theme
from gui.widgets.editing.inputs import line_input
from gui.widgets.labels import Label, caption, small
from gui.widgets.layouts import STRETCH, column, empty, framed, row
from gui.widgets.windows.dialogs import Dialog

_THROWN_HERE = tr("The dice stay. Only added dice are thrown; if there are too many, the last ones go.")
_REAL = tr("The dice stay. Throw only the added dice; if there are too many, take some away without looking.")


class CorrectionDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget, amendment: Amendment) -> None:
        super().__init__(parent, tr("Correct the roll"), 860, 668)
        theme.set_game(self, amendment.game)
        self._context = context
        self._amendment = amendment
        # What the roll had done that could not be taken back.
        self.left: list[DisplayText] = []
        self.form = OptionsCard(self._choose)
        self.lines: dict[TypedDice, QLineEdit] = {}
        self.pool = Label(font=theme.font(theme.SMALL + 1, bold=True), wrap=True)
        self._real_dice = column(gap=6)
        self._how = small("")
        beside = framed(column(self._how, self.pool, self._real_dice, STRETCH))
        beside.setFixedWidth(theme.px(240))
        # It holds the place of the longest sum, so that the lines under it stay where they are.
        self.pool.setFixedHeight(theme.px(130))
        self.pool.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.body.addLayout(row((self.form, 1), beside, gap=theme.PADDING))
        self.add_confirm(tr("Correct"), self._apply)
        self._refresh()
        if self.lines:
            next(iter(self.lines.values())).setFocus()

    def _refresh(self) -> None:
        self.form.show_fields(self._amendment.fields())
        try:
            self.pool.tell(self._amendment.pool_in_words())
            self._show_real_dice(self._amendment.typed_dice())
        except Refusal as refusal:
            self.pool.tell(refusal.reason)
        self._how.tell(_REAL if self.lines else _THROWN_HERE)

    def _show_real_dice(self, typed: list[TypedDice]) -> None:
        if typed == list(self.lines):
            return
        texts = {dice: line.text() for dice, line in self.lines.items()}
        empty(self._real_dice)
        self.lines = {dice: line_input(dice.label, text=texts.get(dice, dice.text)) for dice in typed}
        for dice, line in self.lines.items():
            self._real_dice.addWidget(caption(dice.label))
            self._real_dice.addWidget(line)

    def _choose(self, field: Field, value: FieldValue) -> bool:
        chosen = self._context.attempt(lambda: self._amendment.choose(field, value))
        self._refresh()
        return chosen

    def _apply(self) -> None:
        self.left = self._amendment.apply({dice: line.text() for dice, line in self.lines.items()})


def correct_roll(context: Context, parent: QWidget, entry_id: str) -> list[DisplayText] | None:
    """None if the user gave up. Otherwise, what could not be taken back."""
    dialog = CorrectionDialog(context, parent, Amendment(context.workspace, entry_id))
    return dialog.left if dialog.run() else None
