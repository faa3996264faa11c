"""The Extended Trouble on the GM's table."""

from PySide6.QtWidgets import QLayout

from core.games.loop import GAME, trouble
from core.games.loop.sheet import Kid
from core.games.loop.state import LoopTable, Trouble
from core.model.documents import Character, shown_name
from core.model.kinds import CAMPAIGN
from core.model.text import DisplayText, join, tr
from core.workspace import ChangeNotice
from gui.actions.running import open_roll, run_action
from gui.context import Context
from gui.games.loop.trouble import kid_line, summary
from gui.widgets.buttons import Button
from gui.widgets.frames import Frame
from gui.widgets.labels import caption, small
from gui.widgets.layouts import STRETCH, column, empty, row


class GmPanel(Frame):
    def __init__(self, context: Context, campaign_id: str) -> None:
        super().__init__()
        self._context = context
        self._campaign_id = campaign_id
        self._shown: tuple[Trouble | None, list[tuple[str, str, bool]]] | None = None
        self._body = column(gap=6, margin=12)
        self.setLayout(self._body)
        context.changed.connect(self._changed)
        self._refresh()

    def _changed(self, notice: ChangeNotice) -> None:
        if notice.patches or notice.everything:
            self._refresh()

    def _refresh(self) -> None:
        if self._context.workspace.find(CAMPAIGN, self._campaign_id) is None:
            return
        table = GAME.own(self._context.workspace.table(self._campaign_id))
        current = trouble.current(table)
        seen = (current, [(one.id, one.name, one.sheet.broken) for one in table.characters])
        if seen == self._shown:
            return
        self._shown = seen
        empty(self._body)
        if current:
            self._show(table, current)
        else:
            invitation = small(tr("When one big plan needs a roll from every Kid."))
            start = self._button(tr("Start…"), "trouble_start")
            self._body.addLayout(row((column(caption(tr("Extended Trouble")), invitation, gap=2), 1), start))

    def _show(self, table: LoopTable, current: Trouble) -> None:
        title, gauge, standing = summary(table, current, 15)
        lines = (self._line(table, current, kid) for kid in table.characters if kid.id in current.kids)
        ending = (
            (tr("Put away"), "trouble_clear") if current.result else (tr("End the Trouble"), "trouble_end")
        )
        status = row((standing, 1), self._button(*ending))
        self._body.addLayout(column(title, gauge, *lines, status, STRETCH, gap=6))

    def _line(self, table: LoopTable, current: Trouble, kid: Character[Kid]) -> QLayout:
        line, name = kid_line(current, kid, 13), shown_name(kid.name)
        buttons = []
        if current.awaits(kid.id):
            buttons.append(self._button(tr("Announce…"), "trouble_tell", kid.id))
            buttons.append(
                Button(tr("Roll"), lambda: open_roll(self._context, GAME.id, actor_id=kid.id), "small")
            )
        elif trouble.standing(table, current) == "buying":
            buttons.append(self._button(tr("Buy a success…"), "trouble_buy", kid.id))
            buttons[0].set_available(trouble.why_no_buying(table, current, kid.id))
        for button in buttons:
            button.setAccessibleName(str(join((name, button.words))))
            line.addWidget(button)
        return line

    def _button(self, words: DisplayText, action_id: str, actor_id: str | None = None) -> Button:
        return Button(
            words,
            lambda: run_action(
                self._context, self, GAME.id, action_id, self._campaign_id, actor_id, quiet=True
            ),
            "small",
        )
