"""Correcting what was announced or typed for a roll, while its dice stay."""

from PySide6.QtWidgets import QLineEdit, QWidget

from core.model.fields import Field, FieldValue
from core.model.text import DisplayText, tr
from core.play.amending import Amendment, TypedDice
from gui.context import Context
from gui.form.view import FormView
from gui.style import theme
from gui.widgets.dialogs import Dialog
from gui.widgets.inputs import line_input
from gui.widgets.labels import caption, small


class CorrectionDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget, amendment: Amendment) -> None:
        super().__init__(parent, tr("Correct the roll"), 460)
        theme.set_game(self, amendment.game.id)
        self._context = context
        self._amendment = amendment
        # What the roll had done that could not be taken back.
        self.left: list[DisplayText] = []
        self.form = FormView(self._choose, boxed=True)
        self.lines: dict[TypedDice, QLineEdit] = {}
        self.body.addWidget(
            small(tr("The dice stay. The outcome and its consequences are worked out again."))
        )
        self.body.addWidget(self.form)
        self.form.show_parts(amendment.fields())
        for dice in amendment.typed_dice():
            self.lines[dice] = line_input(dice.label, text=dice.text)
            self.body.addWidget(caption(dice.label))
            self.body.addWidget(self.lines[dice])
        self.body.addStretch(1)
        self.add_confirm(tr("Correct"), self._apply)
        if self.lines:
            next(iter(self.lines.values())).setFocus()

    def _choose(self, field: Field, value: FieldValue) -> bool:
        chosen = self._context.attempt(lambda: self._amendment.choose(field, value))
        self.form.show_parts(self._amendment.fields())
        return chosen

    def _apply(self) -> None:
        self.left = self._amendment.apply({dice: line.text() for dice, line in self.lines.items()})


def correct_roll(context: Context, parent: QWidget, entry_id: str) -> list[DisplayText] | None:
    """None if the user gave up. Otherwise, what could not be taken back."""
    dialog = CorrectionDialog(context, parent, Amendment(context.workspace, entry_id))
    return dialog.left if dialog.run() else None
