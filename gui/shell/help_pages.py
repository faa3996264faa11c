"""The rules and the shortcuts."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QKeySequence, QTextCursor
from PySide6.QtWidgets import QWidget

from core.games import Games
from core.model.forms.fields import Option
from core.model.text import DisplayText, say, tr
from core.rules.game import AnyGame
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
    def __init__(
        self,
        window: QWidget,
        games: Games,
        played: AnyGame | None,
        print_rules: Callable[[str], object] = lambda game_id: None,
    ) -> None:
        """The game that is `played` is told with its house rules, and the others by the book."""
        super().__init__(window, tr("The rules as applied"), 820, 680)
        self._books, self._played = games, played
        self._shown = games[games.ids[0]]
        self.game = Combo(self._show)
        self.game.setAccessibleName(say("Game"))
        self.search = line_input(tr("Search the rules"), tr("Search the rules"))
        self.search.returnPressed.connect(self._find)
        self.page = MarkdownView(scrolls=True)
        self.page.setAccessibleName(say("The rules as applied"))
        self.body.addLayout(row(self.game, (self.search, 1)))
        self.body.addWidget(card(self.page), 1)
        self.print_button = self.add_tool(tr("Print…"), lambda: print_rules(self._shown.id), icon="printer")
        self.add_button(tr("Close"), self.reject)
        self._show((played or self._shown).id)
        self.page.setFocus()

    def follow(self, played: AnyGame | None) -> None:
        self._played = played
        if played and played.id == self._shown.id and played.version != self._shown.version:
            place = self.page.verticalScrollBar().value()
            self._show(played.id)
            self.page.verticalScrollBar().setValue(place)

    def _show(self, game_id: str | int) -> None:
        from core.games.rulebook.rules_page import rules_page  # The menus are made without it.

        played = self._played
        self._shown = played if played and played.id == game_id else self._books[str(game_id)]
        self.game.show_options(
            [Option(one.id, one.title) for one in self._books.offered_with(played)], game_id
        )
        self.page.show_markdown(rules_page(self._shown))

    def _find(self) -> None:
        if not self.page.find(self.search.text()):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(self.search.text())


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
