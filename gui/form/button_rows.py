"""The editors that are a row of chips or of buttons."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QSizePolicy

from core.model.forms.fields import Buttons, Chips, Choice, Option
from core.model.text import join
from gui.form.editors import Editor, show_action
from gui.form.marks import SmallButton
from gui.widgets.buttons import Button
from gui.widgets.labels import Label
from gui.widgets.layouts import Flow, keep_count, row


class _ButtonRow(Editor):
    """Buttons that wrap, kept from one description to the next."""

    def build(self) -> QLayout:
        self.buttons: list[Button] = []
        self._flow = Flow(3 if self.host.dense else 5, labelled=not self.field.bare)
        if not self.field.bare:
            self.label = Label()
            self._flow.addWidget(self.label)
        if self.inline:
            self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        return row((self._flow, 1), self.action) if self.action else self._flow


def choose_neighbour(buttons: Sequence[Button], button: Button, by: int) -> None:
    usable = [one for one in buttons if one.isEnabled()]
    neighbour = usable[(usable.index(button) + by) % len(usable)]
    neighbour.setFocus(Qt.FocusReason.TabFocusReason)
    if not neighbour.isChecked():
        neighbour.click()


class ChipsEditor(_ButtonRow):
    field: Choice | Chips

    @property
    def _options(self) -> tuple[Option, ...]:
        return self.field.drawn_options if isinstance(self.field, Choice) else self.field.options

    def _chip(self, index: int) -> Button:
        chip = Button("", partial(self._clicked, index), "chip")
        chip.dense = self.host.dense
        return chip

    def _clicked(self, index: int) -> None:
        picked = self._options[index].id
        if isinstance(self.field, Choice):
            self.edit(self.field.after_click(picked))
        else:
            value = self.field.value
            self.edit(tuple(one for one in value if one != picked) if picked in value else (*value, picked))

    def show_value(self) -> None:
        field, many = self.field, isinstance(self.field, Chips)
        options = self._options
        keep_count(self.buttons, len(options), self._chip, self._flow)
        for chip, option in zip(self.buttons, options, strict=True):
            chip.ticks, chip.choose_beside = many, None if many else partial(choose_neighbour, self.buttons)
            chip.set_words(option.caption or option.label)
            chip.setChecked(
                option.id in field.value if isinstance(field, Chips) else option.id == field.value
            )
            chip.set_available("" if chip.isChecked() else option.disabled, option.hint)
            chip.setAccessibleName(str(join((field.label, option.label))))


class ButtonsEditor(_ButtonRow):
    field: Buttons

    def show_value(self) -> None:
        actions = self.field.actions
        keep_count(self.buttons, len(actions), self._button, self._flow)
        for button, action in zip(self.buttons, actions, strict=True):
            button.icon_name = action.icon or button.icon_name
            show_action(button, action)

    def _button(self, index: int) -> Button:
        act = partial(self.host.act, lambda: self.field.actions[index])
        if self.field.actions[index].icon:
            return SmallButton(act)
        button = Button("", act, "small")
        button.dense = self.host.dense
        return button
