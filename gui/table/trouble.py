"""The Extended Trouble of Tales from the Loop."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from core.documents import Character, shown_name
from core.games.loop import GAME, trouble
from core.games.loop.sheet import Kid
from core.games.loop.state import LoopTable, Trouble
from core.library.store import LogScope
from core.text import Words, join, say, tr, trn
from core.workspace import Notice
from gui import theme
from gui.context import Context
from gui.events import open_roll, run_verb
from gui.theme import px
from gui.widgets import painting
from gui.widgets.buttons import Button
from gui.widgets.frames import Frame
from gui.widgets.labels import Label, caption, small
from gui.widgets.layouts import STRETCH, column, empty, row


class _Gauge(QWidget):
    """A box for each success needed. Bought ones are outlined; a line marks the half."""

    def __init__(self, shown: Trouble) -> None:
        super().__init__()
        self._trouble = shown
        self.setFixedHeight(px(24))
        self.setAccessibleName(say("{filled} of {size}", filled=shown.total, size=shown.threat))

    def paintEvent(self, event: QPaintEvent) -> None:
        shown, accent = self._trouble, theme.accent(self)
        pitch = self.width() / shown.threat
        with painting.painting(self) as painter:
            for index in range(shown.threat):
                cell = QRectF(index * pitch + 2, 4, max(1, pitch - 4), self.height() - 8)
                if shown.rolled <= index < shown.total:
                    painting.box(painter, cell, 4, theme.faded(accent, 0.3), accent, 2)
                else:
                    painting.box(painter, cell, 4, accent if index < shown.rolled else theme.colours().line)
            painting.box(
                painter,
                QRectF(-(-shown.threat // 2) * pitch - 1, 0, 2, self.height()),
                1,
                theme.colours().ink,
            )


class TroublePanel(Frame):
    def __init__(self, context: Context, campaign_id: str, public: bool) -> None:
        super().__init__()
        self._context = context
        self._campaign_id = campaign_id
        self._public = public
        self._shown: object = None
        self._body = column(gap=6, margin=12)
        self.setLayout(self._body)
        context.changed.connect(self._changed)
        self._refresh()

    def _changed(self, notice: Notice) -> None:
        if notice.patches or notice.everything:
            self._refresh()

    def _refresh(self) -> None:
        if self._context.workspace.find("campaign", self._campaign_id) is None:
            return
        table: LoopTable = self._context.workspace.table(self._campaign_id)
        log = partial(self._context.workspace.whole_log, LogScope(self._campaign_id))
        current = trouble.public(table, log) if self._public else trouble.current(table)
        seen = (current, [(one.id, one.name, one.npc, one.sheet.broken) for one in table.characters])
        if seen == self._shown:
            return
        self._shown = seen
        empty(self._body)
        if current:
            self._show(table, current)
        elif not self._public:
            invitation = small(tr("When one big plan needs a roll from every Kid."))
            start = self._button(tr("Start…"), "trouble_start")
            self._body.addLayout(row((column(caption(tr("Extended Trouble")), invitation, gap=2), 1), start))
        if self._public and (self.parentWidget() or not current):
            self.setVisible(current is not None)

    def _show(self, table: LoopTable, current: Trouble) -> None:
        size = 20 if self._public else 15
        title = Label(
            join((tr("Extended Trouble"), current.name)), font=theme.font(size, bold=True), wrap=True
        )
        total = Label(
            tr("{filled} of {size}", filled=current.total, size=current.threat),
            font=theme.font(size, bold=True),
        )
        self._body.addLayout(row((title, 1), total))
        self._body.addWidget(_Gauge(current))
        for kid in table.characters:
            if kid.id in current.kids and not (self._public and kid.npc):
                self._body.addLayout(self._line(table, current, kid))
        status = row(
            (Label(trouble.explanation(table, current), font=theme.font(size - 2, bold=True), wrap=True), 1)
        )
        if not self._public:
            ending = (
                (tr("Put away"), "trouble_clear")
                if current.result
                else (tr("End the Trouble"), "trouble_end")
            )
            status.addWidget(self._button(*ending))
        self._body.addLayout(status)
        self._body.addStretch(1)

    def _line(self, table: LoopTable, current: Trouble, kid: Character[Kid]) -> QLayout:
        share, name = current.share_of(kid.id), shown_name(kid.name)
        font = theme.font(17 if self._public else 13)
        result = trn("{n} success", "{n} successes", share.successes) if share else tr("has not rolled")
        line = row(Label(name, font=font), Label(result, "muted", font), STRETCH)
        if self._public:
            return line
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

    def _button(self, words: Words, verb_id: str, actor_id: str | None = None) -> Button:
        return Button(
            words,
            lambda: run_verb(self._context, self, GAME.id, verb_id, self._campaign_id, actor_id, quiet=True),
            "small",
        )


def gm_panel(context: Context, campaign_id: str) -> QWidget:
    return TroublePanel(context, campaign_id, public=False)


def public_panel(context: Context, campaign_id: str) -> QWidget:
    return TroublePanel(context, campaign_id, public=True)
