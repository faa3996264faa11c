"""The Extended Trouble, a contest, the Lead pool and the hideout, on the GM's table."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLayout, QWidget

from core.games.loop import LoopGame
from core.games.loop.group import contest, lead, trouble
from core.games.loop.group.contest import Contest
from core.games.loop.sheet import Kid
from core.games.loop.state import LeadPool, LoopState, LoopTable, Trouble
from core.games.loop.time import shared_text
from core.model.documents import Character, shown_name
from core.model.forms.answers import Preset
from core.model.kinds import CAMPAIGN, ENTRY
from core.model.text import DisplayText, excerpt, join, tr
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.workspace import ChangeNotice
from gui.actions.running import open_roll, run_action
from gui.context import Context
from gui.games.loop.shared_play import contest_summary, lead_line, score_line, score_of, trouble_summary
from gui.models.while_shown import WhileShown
from gui.style.theme import BODY, GAP, HEADING, PADDING, px
from gui.widgets.buttons import Button, icon_button
from gui.widgets.even_grid import EvenGrid
from gui.widgets.frames import Frame, rule
from gui.widgets.labels import Label, heading
from gui.widgets.layouts import column, empty, row


def _with_buttons(line: QLayout, name: DisplayText, buttons: list[Button]) -> QLayout:
    for button in buttons:
        button.setAccessibleName(str(join((name, button.words or button.accessibleName()))))
        line.addWidget(button)
    return line


class GmPanel(QWidget):
    def __init__(self, context: Context, campaign_id: str) -> None:
        super().__init__()
        self._context = context
        self._campaign_id = campaign_id
        game: object = context.workspace.game_of(context.workspace.campaign(campaign_id))
        assert isinstance(game, LoopGame)
        self._game, self._variant = game, game.variant
        self._shown: tuple[LoopState | None, str, list[tuple[str, str, bool]]] | None = None
        self._standings: list[Label] = []
        self._body = column(gap=PADDING, margin=PADDING)
        self.setLayout(self._body)
        WhileShown(context, self, self._changed)
        self._refresh()

    def _changed(self, notice: ChangeNotice) -> None:
        if notice.patches or notice.everything:
            self._refresh()

    def _refresh(self) -> None:
        if self._context.workspace.find(CAMPAIGN, self._campaign_id) is None:
            return
        table = self._game.own(self._context.workspace.table(self._campaign_id))
        current = trouble.current(table)
        seen = (
            table.state,
            shared_text.of_gang(self._variant, table),
            [(one.id, one.name, one.sheet.broken) for one in table.characters],
        )
        if seen == self._shown:
            return
        self._shown = seen
        focused = self.window().focusWidget()
        had_focus = focused is not None and self.isAncestorOf(focused)
        empty(self._body)
        self._standings.clear()
        if duel := contest.current(table):
            self._show_contest(table, duel)
        if pool := lead.current(table):
            self._show_pool(table, pool)
        if current:
            self._show_trouble(table, current)
        else:
            invitation = tr("When one big plan needs a roll from every {kid}.", kid=self._variant.kid)
            self._start = self._button(tr("Start…"), "trouble_start")
            self._show_offer(tr("Extended Trouble"), invitation, self._start)
        self._body.addWidget(rule())
        shared = self._variant.shared
        words = excerpt(shared_text.of_gang(self._variant, table), 200) or shared.prompt
        self._show_offer(shared.label, words, self._button(tr("Change…"), shared.key))
        self._body.addStretch(1)
        if had_focus:
            self._take_keyboard()

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Later: Qt has yet to tell screen readers that the panel has the focus, which would come last.
        QTimer.singleShot(0, self, self._take_keyboard)

    def _take_keyboard(self) -> None:
        """The button that had it is gone. Where things now stand is spoken instead."""
        first = self._standings[0] if self._standings else self._start
        first.show()
        first.setFocus()

    def _status(self, title: DisplayText, standing: Label, ending: Button) -> QLayout:
        standing.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        standing.setAccessibleName(str(join((title, standing.text()))))
        self._standings.append(standing)
        return row((standing, 1), ending)

    def _show_offer(self, title: DisplayText, words: DisplayText, button: Button) -> None:
        line = row((column(heading(title), Label(words, "muted", wrap=True), gap=2), 1))
        self._body.addLayout(_with_buttons(line, title, [button]))

    def _show_pool(self, table: LoopTable, pool: LeadPool) -> None:
        buttons = [self._button(tr("Hand out…"), "lead_hand_out"), self._button(tr("Put away"), "lead_clear")]
        self._body.addLayout(
            _with_buttons(row((lead_line(table, pool, HEADING), 1)), tr("Lead pool"), buttons)
        )
        self._body.addWidget(rule())

    def _show_contest(self, table: LoopTable, duel: Contest) -> None:
        title, standing = contest_summary(self._variant, table, duel, HEADING)
        lines = (self._contest_line(table, duel, kid) for kid in duel.kids)
        scores = (
            tr(
                "{field}: {change}",
                field=contest.name_of(self._variant, table, kid),
                change=score_of(duel, kid),
            )
            for kid in duel.kids
        )
        status = self._status(
            join((title.text(), *scores)), standing, self._button(tr("End the contest"), "contest_end")
        )
        self._body.addLayout(column(title, *lines, status, gap=6))
        self._body.addWidget(rule())

    def _contest_line(self, table: LoopTable, duel: Contest, kid: str) -> QLayout:
        score = duel.roll_of(kid)
        entry = self._context.workspace.find(ENTRY, score.entry) if score and score.entry else None
        buttons = [] if score else self._ways_to_roll(kid, "contest_tell", {"rival": duel.rival_of(kid)})
        if entry and entry.roll:
            words = tr("Push…") if self._variant.pushes else tr("Reopen…")
            buttons.append(Button(words, lambda: self._reopen(entry.id), "small"))
            buttons[-1].set_available("", tr("Reopens the roll, to try for more successes."))
        if duel.dice_tied:
            buttons.append(self._button(tr("Buy a success…"), "contest_buy", kid))
            buttons[-1].set_available(contest.why_no_buying(self._variant, table, duel, kid))
        name = contest.name_of(self._variant, table, kid)
        return _with_buttons(score_line(duel, kid, name, BODY), name, buttons)

    def _reopen(self, entry_id: str) -> None:
        context = self._context

        def reopen() -> None:
            context.roll_closing.emit()
            corrections.reopen(context.workspace, entry_id)
            context.roll_asked.emit(ActiveRoll.resume(context.workspace, entry_id))

        context.attempt(reopen)

    def _ways_to_roll(self, kid: str, announce: str, preset: Preset) -> list[Button]:
        return [
            icon_button("megaphone", tr("Announce…"), partial(self._run, announce, kid)),
            icon_button(
                "dices",
                tr("Roll"),
                lambda: open_roll(self._context, self._game.id, actor_id=kid, preset=preset),
                "accent",
            ),
        ]

    def _show_trouble(self, table: LoopTable, current: Trouble) -> None:
        title, gauge, standing = trouble_summary(self._variant, table, current, HEADING)
        lines = EvenGrid(320 if trouble.standing(table, current) == "buying" else 195, 6, least_columns=1)
        for kid in table.characters:
            if kid.id in current.kids:
                # In a frame, or its buttons would seem to belong to the next name.
                line = self._line(table, current, kid)
                line.setContentsMargins(px(9), px(3), px(4), px(3))
                lines.addWidget(Frame("card", line))
        ending = (
            (tr("Put away"), "trouble_clear") if current.result else (tr("End the Trouble"), "trouble_end")
        )
        status = self._status(
            join((tr("Extended Trouble"), gauge.accessibleName())), standing, self._button(*ending)
        )
        self._body.addLayout(column(title, gauge, lines, status, gap=GAP))

    def _line(self, table: LoopTable, current: Trouble, kid: Character[Kid]) -> QLayout:
        buttons = []
        if current.awaits(kid.id):
            buttons = self._ways_to_roll(kid.id, "trouble_tell", {})
        elif trouble.standing(table, current) == "buying":
            buttons.append(self._button(tr("Buy a success…"), "trouble_buy", kid.id))
            buttons[0].set_available(trouble.why_no_buying(self._variant, table, current, kid.id))
        name = shown_name(kid.name)
        # The buttons already say that the Kid has yet to roll.
        line = (
            row((Label(name), 1), gap=4)
            if current.awaits(kid.id)
            else score_line(current, kid.id, name, BODY)
        )
        return _with_buttons(line, name, buttons)

    def _run(self, action_id: str, actor_id: str | None) -> None:
        run_action(self._context, self, self._game.id, action_id, self._campaign_id, actor_id, quiet=True)

    def _button(self, words: DisplayText, action_id: str, actor_id: str | None = None) -> Button:
        return Button(words, partial(self._run, action_id, actor_id), "small")
