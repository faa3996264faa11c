"""Who rolls, and for what."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.model.forms.fields import Option
from core.model.text import say, tr
from core.play.rolls.active_roll import ActiveRoll
from core.rules.table import person_options
from gui.context import Context
from gui.style import theme
from gui.style.theme import px
from gui.widgets.buttons import Button
from gui.widgets.editing.inputs import LineEdit
from gui.widgets.editing.pickers import Combo
from gui.widgets.labels import set_hint, set_name_and_hint
from gui.widgets.layouts import row
from gui.widgets.pictures.avatar import Portrait

WAITS = tr("What this roll does to the players waits in the log until you apply it.")
_WHEN_TO_ROLL = tr(
    "Roll only for what the character attempts, when it could go either way and both would matter. "
    "What merely happens to them is told, not rolled."
)


class RollHeader(QWidget):
    def __init__(
        self,
        context: Context,
        rolling: ActiveRoll,
        switch: Callable[[str | None], object],
        *trailing: QWidget,
    ) -> None:
        super().__init__()
        self._context = context
        self._rolling = rolling
        self._avatar = Portrait(30)
        self.roller = Combo(lambda chosen: switch(str(chosen) or None))
        self.roller.setFont(theme.font(bold=True))
        self.roller.setFixedSize(px(170), px(theme.CONTROL_HEIGHT))
        self.roller.setAccessibleName(say("Who rolls"))
        self.who = LineEdit(self._name, name=tr("Who? (optional)"))
        self.stake = LineEdit(lambda _: self._store_stake(), name=tr("What is at stake?"))
        set_hint(self.stake, _WHEN_TO_ROLL)
        # At a table, the line is too short for the whole of its name.
        self.who.setPlaceholderText(say("Who?"))
        kept = tr("Kept from the players. What it does to them waits in the log until you apply it.")
        shown = tr("Puts the stake, the dice and the odds on the players’ screen before the throw")
        self.secret = Button(tr("Public"), self._store_stake, icon="eye")
        self.secret.setFixedWidth(px(92))
        self.show_early = Button(tr("Show"), self._show_early, icon="monitor")
        for button, name, hint in ((self.secret, tr("Secret"), kept), (self.show_early, tr("Show"), shown)):
            button.setCheckable(True)
            set_name_and_hint(button, name, hint)
        who = (self._avatar, self.roller, (self.who, 1))
        self.setLayout(row(*who, (self.stake, 3), self.show_early, self.secret, *trailing))

    def show_roll(self, rolling: ActiveRoll) -> None:
        self._rolling, table = rolling, rolling.table
        actor = table.actor
        self._avatar.show_character(
            actor.name if actor else "",
            self._context.picture(actor.portrait if actor else ""),
            self._context.colour(rolling.actor_id),
        )
        present = [one for one in table.characters if one is actor or not one.absent]
        self.roller.show_options(
            (*person_options(present), Option("", tr("Quick roll"))), rolling.actor_id or ""
        )
        self.who.setVisible(actor is None)
        self.who.setEnabled(rolling.entry is None)
        self.who.show_text(rolling.who)
        # Once the dice are thrown, Undo can change these two in the log.
        chosen = rolling.entry or rolling
        self.stake.show_text(chosen.stake)
        self.secret.setVisible(table.campaign is not None)
        self.secret.setChecked(chosen.secret or rolling.hidden_as_npc)
        self.secret.setEnabled(not rolling.hidden_as_npc)
        self.show_early.setVisible(rolling.has_an_audience)
        self._offer_showing(rolling)

    def _offer_showing(self, rolling: ActiveRoll) -> None:
        secret = self.secret.isChecked()
        self.secret.icon_name = "eye-off" if secret else "eye"
        self.secret.set_words(tr("Secret") if secret else tr("Public"))
        self.show_early.setEnabled(rolling.can_show_early and not rolling.secret)
        self.show_early.setChecked(rolling.shown_early)

    def _show_early(self) -> None:
        self._rolling.shown_early = self.show_early.isChecked()
        self._store_stake()

    def _name(self, who: str) -> None:
        self._rolling.who = who

    def _store_stake(self) -> None:
        rolling, stake = self._rolling, self.stake.text()
        # An NPC's tick is not the GM's choice, so it must not pass to the next roller.
        secret = (rolling.entry or rolling).secret if rolling.hidden_as_npc else self.secret.isChecked()
        self._context.attempt(lambda: rolling.set_stake(stake, secret))
        self._offer_showing(rolling)
        self._context.open_roll_changed.emit()
