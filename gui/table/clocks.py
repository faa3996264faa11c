"""A campaign's clocks: listed above the log, or on one line of the table when that pane is shut."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from core.model.documents import AnyCampaign, Clock, shown_name
from core.model.text import DisplayText, excerpt, join, tr
from core.play.roster.players_copy import runs_campaign
from core.play.table import clocks
from gui.context import Context
from gui.style import theme
from gui.table.clock_dialog import ClockDialog
from gui.table.row_widgets import RowWidgets
from gui.widgets import screen_reader
from gui.widgets.buttons import Button
from gui.widgets.even_grid import EvenGrid
from gui.widgets.frames import Frame
from gui.widgets.labels import FocusLabel, Label, caption, set_hint, set_name_and_hint, small
from gui.widgets.layouts import STRETCH, column, empty, framed, row
from gui.widgets.tabletop.pie import Pie

# A longer countdown lists only the steps around the next one.
_LISTED = 6
# From this width, a compact clock also tells its next step.
_WIDE = 280


def edit_clock(context: Context, parent: QWidget, campaign_id: str, clock: Clock | None) -> None:
    ClockDialog(context, parent, campaign_id, clock).run()


def _step_line(clock: Clock, number: int) -> DisplayText:
    words = excerpt(clock.step(number), 160) or tr("Step {number}", number=number)
    return join(("✓" if number <= clock.filled else "", words), " ")


class ClockRow(Frame):
    def __init__(self, context: Context, campaign_id: str, clock: Clock, compact: bool) -> None:
        super().__init__()
        self._context = context
        self._campaign_id = campaign_id
        self._clock = clock
        self._compact = compact
        self.pie = Pie(34 if compact else 42, self._fill)
        self._name = Label(font=theme.font(12, bold=True), wrap=not compact)
        self.progress = FocusLabel(font=theme.font(11))
        self.edit_button = Button("⋯", lambda: edit_clock(context, self, campaign_id, self._clock), "quiet")
        self.advance = Button(tr("Advance"), self._advance, "small")
        self.advance.dense = True
        self._next = Label(font=theme.font(12, bold=True), wrap=True)
        self._reached, self._to_come = column(gap=2), column(gap=2)
        words = column(STRETCH, self._name, self.progress, STRETCH, gap=0)
        self.setLayout(
            column(
                row(self.pie, (words, 1), self.edit_button, gap=5),
                self._reached,
                row((self._next, 1), self.advance, gap=4),
                self._to_come,
                gap=2,
                margin=4 if compact else 7,
            )
        )

    def show_clock(self, clock: Clock) -> None:
        self._clock, name = clock, shown_name(clock.name)
        for_gm = runs_campaign(self._context.workspace, self._campaign_id)
        self.pie.setEnabled(for_gm)
        # Tab skips a pie that cannot be moved.
        screen_reader.add_tab_stop(self.progress, not for_gm)
        self.edit_button.setVisible(for_gm)
        self.pie.show_clock(clock.filled, clock.size)
        self.pie.setAccessibleName(str(name))
        self._name.setText(excerpt(name, 120))
        self._show_progress()
        self.progress.set_colour("error" if clock.full else "muted")
        self.progress.setFont(theme.font(11, clock.full))
        steps = (_step_line(clock, number + 1) for number in range(len(clock.steps)))
        set_hint(self, join((name, *steps), "\n"))
        set_name_and_hint(
            self.edit_button, tr("Set the clock “{name}”", name=name), tr("Name, size, secrecy")
        )
        self.advance.setAccessibleName(str(join((name, self.advance.words))))
        self._show_steps(clock, for_gm)

    def _show_progress(self) -> None:
        clock, wide = self._clock, self._compact and self.width() >= theme.px(_WIDE)
        count = tr("{filled} of {size}", filled=clock.filled, size=clock.size)
        coming = excerpt(clock.step(clock.filled + 1), 80) if wide else ""
        marks = (tr("full") if clock.full else "", tr("secret") if clock.secret else "")
        self.progress.setText(str(join((count, *marks, coming and tr("next: {step}", step=coming)))))
        self.progress.setAccessibleName(str(join((self._name.text(), self.progress.text()))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._compact:
            self._show_progress()

    def _show_steps(self, clock: Clock, for_gm: bool) -> None:
        listed = bool(clock.steps) and not self._compact
        if clock.full and self.advance.hasFocus():
            self.pie.setFocus()
        can_advance = listed and for_gm and not clock.full
        self.advance.setVisible(can_advance)
        self._next.tell(_step_line(clock, clock.filled + 1) if can_advance else "")
        empty(self._reached)
        empty(self._to_come)
        first = max(1, min(clock.filled - 1, len(clock.steps) - _LISTED + 1))
        for number in range(first, min(first + _LISTED, len(clock.steps) + 1)) if listed else ():
            if number <= clock.filled:
                self._reached.addWidget(small(_step_line(clock, number)))
            elif number > clock.filled + 1:
                self._to_come.addWidget(small(_step_line(clock, number), "normal"))

    def _advance(self) -> None:
        self._fill(self._clock.filled + 1)
        reached = self._clock.step(self._clock.filled)
        screen_reader.speak(self.window(), str(join((self.progress.accessibleName(), reached))))

    def _fill(self, filled: int) -> None:
        context = self._context
        if not context.attempt(
            lambda: clocks.move_clock(context.workspace, self._campaign_id, self._clock.id, filled)
        ):
            self.show_clock(self._clock)


class Clocks(QWidget):
    def __init__(self, context: Context, campaign_id: str, compact: bool = False) -> None:
        """`compact` sets them side by side, without their steps."""
        super().__init__()
        self._compact, self._for_gm = compact, True
        listed = EvenGrid(138, 6, least_columns=1) if compact else column(gap=6)
        self._rows: RowWidgets[Clock, ClockRow] = RowWidgets(
            self, listed, lambda clock: ClockRow(context, campaign_id, clock, compact), ClockRow.show_clock
        )
        self.add = Button(
            join(("+", tr("Add")), " "), lambda: edit_clock(context, self, campaign_id, None), "quiet"
        )
        self.add.setAccessibleName(str(tr("Add a clock")))
        self._heading = framed(row(caption(tr("Clocks")), STRETCH, self.add))
        self.setLayout(column(self._heading, listed, gap=4))

    @property
    def rows(self) -> list[ClockRow]:
        return list(self._rows.by_id.values())

    def show_campaign(self, campaign: AnyCampaign) -> None:
        self._rows.model.show_items(campaign.clocks)
        if self._for_gm == campaign.for_players:
            self._for_gm = not campaign.for_players
            for shown, clock in zip(self.rows, campaign.clocks, strict=True):
                shown.show_clock(clock)
        self.add.setVisible(self._for_gm)
        self._heading.setVisible(not self._compact and (self._for_gm or bool(self.rows)))
