"""A clock's name, size, side, steps and secrecy."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from core.model.documents import MAX_CLOCK, Clock
from core.model.forms.fields import Choice, Counter, Field, FieldValue, TextBox, Toggle, options_of
from core.model.text import tr
from core.play.roster import editing
from core.play.table import clocks
from gui.context import Context
from gui.form.view import FormView
from gui.widgets.frames import card
from gui.widgets.labels import small
from gui.widgets.windows.dialogs import Dialog


class ClockDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget, campaign_id: str, clock: Clock | None) -> None:
        super().__init__(parent, tr("Clock") if clock else tr("New clock"), 440)
        workspace = context.workspace
        self._clock = clock or editing.new_clock()
        self._sides = workspace.game_of(workspace.campaign(campaign_id)).clock_sides
        # Until a size is chosen, a new clock has as many steps as are written.
        self._size_follows = clock is None
        self.form = FormView(self._edit, boxed=True)
        # Not boxed, so that Enter starts the next step and does not close the dialog.
        self.steps = FormView(self._edit)
        self.body.addWidget(self.form)
        self.body.addWidget(card(self.steps))
        self.body.addWidget(small(tr("Players never see the steps to come.")))
        if clock:

            def remove() -> None:
                context.attempt(lambda: editing.remove_clock(workspace, campaign_id, clock))
                self.reject()

            self.add_tool(tr("Remove"), remove)
        self.add_confirm(
            tr("OK"),
            lambda: editing.put_clock(
                workspace, campaign_id, clocks.with_steps(self._clock, self._clock.steps_text)
            ),
        )
        self._show_fields()
        self.form.editor(("name",)).control.setFocus()

    def _show_fields(self) -> None:
        clock = self._clock
        least = max(2, min(MAX_CLOCK, len(clock.steps)))
        self.form.show_parts(
            (
                TextBox(path=("name",), label=tr("Name"), value=clock.name),
                Counter(path=("size",), label=tr("Steps"), value=clock.size, least=least, most=MAX_CLOCK),
                *self._side_choice(),
                Toggle(path=("secret",), label=tr("Kept off the players’ screen"), value=clock.secret),
            )
        )
        self.steps.show_parts(
            (
                TextBox(
                    path=("steps_text",),
                    label=tr("What happens at each step"),
                    value=clock.steps_text,
                    lines=7,
                    hint=tr("Optional: a line for each step"),
                ),
            )
        )

    def _side_choice(self) -> tuple[Choice, ...]:
        choice = Choice(
            path=("side",),
            label=tr("Whose clock"),
            hint=tr("Who gains when it fills. It decides which way a roll can move it."),
            value=self._clock.side or "opposition",
            options=options_of(self._sides),
            chips=True,
        )
        return (choice,) if self._sides else ()

    def _edit(self, field: Field, value: FieldValue) -> bool:
        clock = replace(self._clock, **{str(field.path[0]): value})
        self._size_follows &= field.path != ("size",)
        written = min(MAX_CLOCK, len(clock.steps))
        size = written if self._size_follows and written > 1 else max(clock.size, written)
        self._clock = replace(clock, size=size)
        self._show_fields()
        return True
