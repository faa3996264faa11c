"""Typing in what real dice showed."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from core.model.errors import Refusal
from core.model.log.rolls import Thrown
from core.model.text import DisplayText, join, tr, trn
from core.rules.dice import Dice, from_entry
from gui.style.theme import px
from gui.widgets.editing.inputs import line_input
from gui.widgets.labels import Label, caption
from gui.widgets.layouts import row
from gui.widgets.windows.dialogs import Dialog

_TALLIES = {"sixes": tr("or just how many sixes"), "sum": tr("or just their sum")}


class RealDiceDialog(Dialog):
    def __init__(self, parent: QWidget, title: DisplayText, dice: Sequence[Dice]) -> None:
        super().__init__(parent, title, 440)
        self.thrown: list[Thrown] = []
        self.lines: list[tuple[Dice, QLineEdit, QLineEdit | None]] = []
        for group in dice:
            # IMPACT names its dice by their sides already.
            by_sides = str(group.label).lower().startswith(f"d{group.sides}")
            name = f"{group.count} {group.label}" if by_sides else join((group.label, group.notation))
            faces = line_input(name, trn("The face", "The {n} faces, with spaces between", group.count))
            tally = None
            self.body.addWidget(caption(name))
            self.body.addWidget(faces)
            if group.tally == "sixes" or (group.tally and group.count > 1):
                tally = line_input(join((name, _TALLIES[group.tally])))
                tally.setFixedWidth(px(64))
                self.body.addLayout(row(None, Label(_TALLIES[group.tally]), tally))
            self.lines.append((group, faces, tally))
        self.body.addStretch(1)
        self.add_confirm(tr("OK"), self._read)
        self.lines[0][1].setFocus()

    def _read(self) -> None:
        self.thrown = []
        for group, faces, tally in self.lines:
            try:
                self.thrown.append(from_entry(group, faces.text(), tally.text() if tally else ""))
            except Refusal:
                faces.setFocus()
                faces.selectAll()
                raise


def ask_real_dice(parent: QWidget, title: DisplayText, dice: Sequence[Dice]) -> list[Thrown] | None:
    """None if the user gave up."""
    dialog = RealDiceDialog(parent, title, dice)
    return dialog.thrown if dialog.run() else None
