"""The vote to Surpass a Challenge: its chance, then the throw."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.games.impact.challenge.view import ChallengeView
from core.games.impact.terms import dice_name
from core.model.forms.answers import Preset
from core.model.text import join, percent, tr
from gui.style import theme
from gui.widgets.buttons import Check
from gui.widgets.editing.inputs import line_input
from gui.widgets.labels import Label, small
from gui.widgets.windows.dialogs import Dialog


class SurpassDialog(Dialog):
    def __init__(
        self, parent: QWidget, shown: ChallengeView, throw: Callable[[Preset], object], real: bool
    ) -> None:
        super().__init__(parent, tr("Surpass the Challenge"), 460)
        dice = dice_name(shown.surpass_dice)
        chance = tr("{chance} to win", chance=percent(shown.surpass_chance))
        rule = tr(
            "2 D6 for each hidden card and 1 for each visible one. With no 1 and no 2, the Challenge is won. "
            "Otherwise it is lost in a disaster."
        )
        self.real = Check(tr("We throw real dice"))
        self.faces = line_input(tr("Faces of the dice"), tr("The faces of the {dice}", dice=dice))
        for widget in (
            Label(join((dice, chance)), font=theme.title_font(theme.TITLE), wrap=True),
            Label(rule, wrap=True),
            small(tr("It takes the vote of more than half of the table.")),
            self.real,
            self.faces,
        ):
            self.body.addWidget(widget)
        self.body.addStretch(1)
        self.faces.hide()
        self.real.toggled.connect(self._ask_faces)
        self.confirm = self.add_confirm(
            tr("Surpass"), lambda: throw({"faces": self.faces.text()} if self.real.isChecked() else {})
        )
        self.real.setChecked(real)

    def _ask_faces(self, real: bool) -> None:
        self.faces.setVisible(real)
        self.fit()
        if real:
            self.faces.setFocus()
