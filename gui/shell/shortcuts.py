"""The list of keyboard shortcuts."""

from collections.abc import Sequence

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from core.games import Games
from core.model.text import DisplayText, tr
from gui.roll.steps import key_name
from gui.style import theme
from gui.widgets.keys import full_screen_key
from gui.widgets.labels import Label
from gui.widgets.layouts import row
from gui.widgets.windows.dialogs import Dialog


def show_shortcuts(
    games: Games, window: QWidget, of_commands: Sequence[tuple[DisplayText, DisplayText]]
) -> None:
    lines = [
        *of_commands,
        (tr("Go from one control to the next"), "Tab"),
        (tr("Set dots, a number or a clock"), tr("Arrows")),
        (tr("Tick a box or a chip"), tr("Space")),
        (tr("Throw the dice, then finish the roll"), tr("Enter")),
        *(
            (tr("{field}: {change}", field=game.title, change=key.label), key_name(key))
            for game in games
            for key in game.rolls.step_keys.values()
        ),
        (tr("In a list, start the next row"), tr("Enter")),
        (
            tr("Players’ screen: full screen"),
            full_screen_key().toString(QKeySequence.SequenceFormat.NativeText),
        ),
    ]
    dialog = Dialog(window, tr("Keyboard shortcuts"), 460)
    dialog.body.setSpacing(theme.px(5))
    # Clear of the scroll bar.
    dialog.body.setContentsMargins(0, 0, theme.px(8), 0)
    for name, keys in lines:
        dialog.body.addLayout(row((Label(name), 1), Label(keys, font=theme.font(bold=True))))
    dialog.add_button(tr("Close"), dialog.reject, primary=True)
    dialog.run()
