"""A campaign's clocks: listed above the log, or on one line of the table when that pane is shut."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.model.documents import AnyCampaign, Clock, shown_name
from core.model.text import DisplayText, excerpt, join, tr
from core.play.roster.players_copy import runs_campaign
from core.play.table import clocks
from gui.context import Context
from gui.style import theme
from gui.style.theme import BODY, CONTROL_RADIUS, GAP, ICON, SMALL, px
from gui.table.row_widgets import RowWidgets
from gui.widgets import painting, screen_reader
from gui.widgets.buttons import Button, icon_button
from gui.widgets.even_grid import EvenGrid
from gui.widgets.frames import Frame
from gui.widgets.icons import Icon
from gui.widgets.labels import FocusLabel, Label, caption, set_hint, set_name_and_hint, small
from gui.widgets.layouts import STRETCH, column, empty, framed, height_follows_width, row
from gui.widgets.tabletop.pie import Pie

# From this width, a compact clock also tells its next step.
_WIDE = 400
_CHEVRON = 14


def edit_clock(context: Context, parent: QWidget, campaign_id: str, clock: Clock | None) -> None:
    from gui.table.clock_dialog import ClockDialog

    ClockDialog(context, parent, campaign_id, clock).run()


def _step(clock: Clock, number: int) -> DisplayText:
    return excerpt(clock.step(number), 160) or tr("Step {number}", number=number)


class _StepsButton(Button):
    """One step's words, wrapped. It is checked while all the steps are listed."""

    def __init__(self) -> None:
        super().__init__("", look="quiet")
        self.setCheckable(True)
        height_follows_width(self, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(px(60), px(22))

    def heightForWidth(self, width: int) -> int:
        return max(px(22), painting.wrapped_height(self.words, theme.font(SMALL), width - px(_CHEVRON)))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area = theme.colours(), QRectF(self.rect())
        with painting.painting(self) as painter:
            painting.chevron(painter, QPointF(px(5), area.center().y()), colours.muted, self.isChecked())
            ink = theme.accent(self) if painting.pointed_at(self) else colours.ink
            painting.paragraph(
                painter, area.adjusted(px(_CHEVRON), 0, 0, 0), self.words, theme.font(SMALL), ink
            )
            if painting.shows_focus(self):
                painting.focus_ring(painter, area, px(CONTROL_RADIUS))


class ClockRow(Frame):
    def __init__(self, context: Context, campaign_id: str, clock: Clock, compact: bool) -> None:
        super().__init__()
        self._context = context
        self._campaign_id = campaign_id
        self._clock = clock
        self._compact = compact
        self.pie = Pie(26, self._fill)
        self._name = Label(font=theme.font(SMALL if compact else BODY - 1, bold=True), wrap=True)
        self.progress = FocusLabel(font=theme.font(SMALL))
        self.secret = Icon("eye-off", ICON - 2)
        set_name_and_hint(self.secret, tr("Kept off the players’ screen"), tr("Kept off the players’ screen"))
        self.edit_button = Button(
            "", lambda: edit_clock(context, self, campaign_id, self._clock), "quiet", "ellipsis"
        )
        self.edit_button.setFixedWidth(px(20))
        self.steps_button = _StepsButton()
        self.steps_button.toggled.connect(self._list_steps)
        self.advance = Button(tr("Advance"), self._advance, "small")
        self._steps = column(gap=3)
        self._top = row(self.pie, (self._name, 1), self.progress, self.secret, self.edit_button, gap=3)
        self._below = row((self.steps_button, 1), gap=4)
        self.setLayout(
            column(self._top, self._below, self._steps, gap=3, margin=(6, 2, 4, 2) if compact else GAP)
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
        self.secret.setVisible(clock.secret)
        self.progress.setText(f"{clock.filled}/{clock.size}")
        self.progress.set_colour("error" if clock.full else "muted")
        self.progress.setFont(theme.font(SMALL, clock.full))
        count = tr("{filled} of {size}", filled=clock.filled, size=clock.size)
        marks = (tr("full") if clock.full else "", tr("secret") if clock.secret else "")
        self.progress.setAccessibleName(str(join((excerpt(name, 120), count, *marks))))
        steps = (f"{number}. {_step(clock, number)}" for number in range(1, len(clock.steps) + 1))
        set_hint(self, join((name, *steps), "\n"))
        set_name_and_hint(
            self.edit_button, tr("Set the clock “{name}”", name=name), tr("Name, size, secrecy")
        )
        if clock.full and self.advance.hasFocus():
            self.pie.setFocus()
        listed = bool(clock.steps) and not self._compact
        self._place_advance(listed)
        self.advance.setVisible(for_gm and not clock.full)
        set_name_and_hint(self.advance, join((name, tr("Advance"))), tr("Advance"))
        self.steps_button.setVisible(listed)
        self.steps_button.set_words(self._standing())
        set_name_and_hint(self.steps_button, join((name, self.steps_button.words)), tr("List all the steps"))
        self._show_name()
        self._list_steps()

    def _place_advance(self, listed: bool) -> None:
        """Beside the next step. A card that tells none keeps to one line, where the button is an icon."""
        line = self._below if listed else self._top
        if line.indexOf(self.advance) < 0:
            (self._top if listed else self._below).removeWidget(self.advance)
            line.insertWidget(line.count() - (not listed), self.advance)
            self.advance.look, self.advance.icon_name = ("small", "") if listed else ("quiet", "step-forward")
            self.advance.set_words(tr("Advance") if listed else "")

    def _standing(self) -> DisplayText:
        """The step to come or, where none is written, the last one reached."""
        clock = self._clock
        if clock.filled < len(clock.steps):
            return tr("Next: {step}", step=_step(clock, clock.filled + 1))
        return _step(clock, clock.filled) if clock.steps else ""

    def _show_name(self) -> None:
        told = self._standing() if self._compact and self.width() >= px(_WIDE) else ""
        self._name.setText(str(join((excerpt(shown_name(self._clock.name), 120), told))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_name()

    def _list_steps(self) -> None:
        clock = self._clock
        empty(self._steps)
        for number in range(1, len(clock.steps) + 1) if self.steps_button.isChecked() else ():
            reached = number <= clock.filled
            mark = Icon("check", ICON - 2) if reached else small(str(number))
            mark.setFixedWidth(px(ICON))
            words = small(_step(clock, number), "muted" if reached else "normal")
            self._steps.addLayout(row(mark, (words, 1), gap=4))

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
        listed = EvenGrid(200, 6, least_columns=1) if compact else column(gap=6)
        self._rows: RowWidgets[Clock, ClockRow] = RowWidgets(
            self, listed, lambda clock: ClockRow(context, campaign_id, clock, compact), ClockRow.show_clock
        )
        self.add = icon_button(
            "plus", tr("Add a clock"), lambda: edit_clock(context, self, campaign_id, None)
        )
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
