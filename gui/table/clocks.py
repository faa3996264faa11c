"""A campaign's clocks."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from core.model.documents import MAX_CLOCK, Clock, shown_name
from core.model.fields import Counter, Field, FieldValue, TextBox, Toggle
from core.model.text import join, tr
from core.play import editing
from gui.context import Context
from gui.form.containers import place
from gui.form.view import FormView
from gui.models.table import ITEM, ClocksModel
from gui.style import theme
from gui.table.row_widgets import RowWidgets
from gui.widgets.buttons import Button
from gui.widgets.dialogs import Dialog
from gui.widgets.frames import Frame
from gui.widgets.labels import Label, caption, set_name_and_hint
from gui.widgets.layouts import STRETCH, column, row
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

            self.add_tool(tr("Remove"), remove)
        self.add_confirm(tr("OK"), lambda: editing.put_clock(workspace, campaign_id, self._clock))
        self._show_fields()
        self.form.editor(("name",)).control.setFocus()

    def _show_fields(self) -> None:
        clock = self._clock
        self.form.show_parts(
            (
                TextBox(path=("name",), label=tr("Name"), value=clock.name),
                Counter(path=("size",), label=tr("Steps"), value=clock.size, least=2, most=MAX_CLOCK),
                Toggle(path=("secret",), label=tr("Kept off the players’ screen"), value=clock.secret),
            )
        )

    def _edit(self, field: Field, value: FieldValue) -> bool:
        self._clock = replace(self._clock, **{str(field.path[0]): value})
        self._show_fields()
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
        self._clock = clock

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
        set_name_and_hint(
            self.edit_button, tr("Set the clock “{name}”", name=name), tr("Name, size, secrecy")
        )

    def _fill(self, filled: int) -> None:
        moved = replace(self._clock, filled=filled)
        self._context.attempt(lambda: editing.put_clock(self._context.workspace, self._campaign_id, moved))


class ClocksCard(Frame):
    def __init__(self, context: Context, campaign_id: str, model: ClocksModel) -> None:
        super().__init__()
        self._list = column(gap=6)
        self._rows: RowWidgets[ClockRow] = RowWidgets(
            model,
            lambda index: ClockRow(context, campaign_id, index.data(ITEM)),
            lambda shown, index: shown.show_clock(index.data(ITEM)),
        )
        self._rows.rearranged.connect(lambda: place(self._list, self.rows))
        self.add = Button(
            join(("+", tr("Add a clock")), " "),
            lambda: ClockDialog(context, self, campaign_id, None).run(),
            "quiet",
        )
        self.setLayout(
            column(caption(tr("Clocks")), self._list, row(self.add, STRETCH), STRETCH, gap=6, margin=12)
        )

    @property
    def rows(self) -> list[ClockRow]:
        return self._rows.widgets
