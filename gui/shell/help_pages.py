"""The rules and the shortcuts."""

from collections.abc import Sequence

from PySide6.QtGui import QKeySequence, QTextCursor
from PySide6.QtWidgets import QWidget

import resources
from core.games import Games
from core.model.forms.fields import Option
from core.model.text import DisplayText, language, say, tr
from gui.roll.steps import key_name
from gui.style import theme
from gui.widgets.editing.inputs import line_input
from gui.widgets.editing.pickers import Combo
from gui.widgets.frames import card
from gui.widgets.keys import full_screen_key
from gui.widgets.labels import Label
from gui.widgets.layouts import row
from gui.widgets.markdown.view import MarkdownView
from gui.widgets.windows.dialogs import Dialog


class RulesDialog(Dialog):
    def __init__(self, window: QWidget, games: Games, game_id: str | None) -> None:
        super().__init__(window, tr("The rules as applied"), 820, 680)
        self._folder = resources.FOLDER / "rules" / language()
        self._games = [
            Option(game.id, game.title) for game in games if (self._folder / f"{game.id}.md").exists()
        ]
        self.game = Combo(self._show)
        self.game.setAccessibleName(say("Game"))
        self.search = line_input(tr("Search the rules"), tr("Search the rules"))
        self.search.returnPressed.connect(self._find)
        self.page = MarkdownView(scrolls=True)
        self.page.setAccessibleName(say("The rules as applied"))
        self.body.addLayout(row(self.game, (self.search, 1)))
        self.body.addWidget(card(self.page), 1)
        self.add_button(tr("Close"), self.reject)
        self._show(next((option.id for option in self._games if option.id == game_id), self._games[0].id))
        self.page.setFocus()

    def _show(self, game_id: str | int) -> None:
        self.game.show_options(self._games, game_id)
        self.page.show_markdown((self._folder / f"{game_id}.md").read_text(encoding="utf-8"))

    def _find(self) -> None:
        if not self.page.find(self.search.text()):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(self.search.text())


def show_rules(window: QWidget, games: Games, game_id: str | None) -> None:
    """Not modal, so that the rules can stay open beside a roll."""
    for opened in window.findChildren(RulesDialog):
        opened.close()
        opened.deleteLater()
    RulesDialog(window, games, game_id).show()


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
