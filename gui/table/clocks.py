"""A campaign's clocks."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from core.documents import MAX_CLOCK, Clock, shown_name
from core.fields import Counter, Field, TextBox, Toggle
from core.play import editing
from core.text import join, tr
from gui import theme
from gui.context import Context
from gui.form.view import FormView
from gui.widgets.buttons import Button
from gui.widgets.dialogs import Dialog
from gui.widgets.frames import Frame
from gui.widgets.labels import Label, caption, describe
from gui.widgets.layouts import STRETCH, column, discard, row
from gui.widgets.pie import Pie


class ClockDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget, campaign_id: str, clock: Clock | None) -> None:
        super().__init__(parent, tr("Clock") if clock else tr("New clock"), 400)
        workspace = context.workspace
        self._clock = clock or editing.new_clock()
        self.form = FormView(self._edit, boxed=True)
        self.body.addWidget(self.form)
        if clock:

            def remove() -> None:
                context.attempt(lambda: editing.remove_clock(workspace, campaign_id, clock))
                self.reject()

            self.buttons.insertWidget(0, Button(tr("Remove"), remove))
        self.add_confirm(tr("OK"), lambda: editing.put_clock(workspace, campaign_id, self._clock))
        self._describe()
        self.form.editor(("name",)).control.setFocus()

    def _describe(self) -> None:
        clock = self._clock
        self.form.describe(
            (
                TextBox(path=("name",), label=tr("Name"), value=clock.name),
                Counter(path=("size",), label=tr("Steps"), value=clock.size, least=2, most=MAX_CLOCK),
                Toggle(path=("secret",), label=tr("Kept off the players’ screen"), value=clock.secret),
            )
        )

    def _edit(self, field: Field, value: Any) -> bool:
        self._clock = replace(self._clock, **{str(field.path[0]): value})
        self._describe()
        return True


class ClockRow(QWidget):
    def __init__(self, context: Context, campaign_id: str, clock: Clock) -> None:
        super().__init__()
        self._context = context
        self._campaign_id = campaign_id
        self.pie = Pie(54, self._fill)
        self._name = Label(wrap=True)
        self._progress = Label(ink="muted", font=theme.font(11))
        self.edit_button = Button(
            "⋯", lambda: ClockDialog(context, self, campaign_id, self._clock).run(), "quiet"
        )
        self.setLayout(
            row(self.pie, (column(STRETCH, self._name, self._progress, STRETCH, gap=0), 1), self.edit_button)
        )
        self.show_clock(clock)

    def show_clock(self, clock: Clock) -> None:
        self._clock, name = clock, shown_name(clock.name)
        self.pie.show_clock(clock.filled, clock.size)
        self.pie.setAccessibleName(str(name))
        self._name.setText(str(name))
        self._progress.setText(
            str(
                join(
                    (
                        tr("{filled} of {size}", filled=clock.filled, size=clock.size),
                        tr("secret") if clock.secret else "",
                    )
                )
            )
        )
        describe(self.edit_button, tr("Set the clock “{name}”", name=name), tr("Name, size, secrecy"))

    def _fill(self, filled: int) -> None:
        moved = replace(self._clock, filled=filled)
        self._context.attempt(lambda: editing.put_clock(self._context.workspace, self._campaign_id, moved))


class ClocksCard(Frame):
    def __init__(self, context: Context, campaign_id: str) -> None:
        super().__init__()
        self._context = context
        self._campaign_id = campaign_id
        self.rows: list[ClockRow] = []
        self._list = column(gap=6)
        self.add = Button(
            join(("+", tr("Add a clock")), " "),
            lambda: ClockDialog(context, self, campaign_id, None).run(),
            "quiet",
        )
        self.setLayout(
            column(caption(tr("Clocks")), self._list, row(self.add, STRETCH), STRETCH, gap=6, margin=12)
        )

    def show_clocks(self, clocks: Sequence[Clock]) -> None:
        while len(self.rows) > len(clocks):
            discard(self.rows.pop())
        for shown, clock in zip(self.rows, clocks, strict=False):
            shown.show_clock(clock)
        for clock in clocks[len(self.rows) :]:
            self.rows.append(ClockRow(self._context, self._campaign_id, clock))
            self._list.addWidget(self.rows[-1])
