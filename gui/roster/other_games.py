"""The list from which a new campaign or character takes a game of the table's own."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.exchange.cartable.reader import read_file
from core.exchange.importing import refusal_of
from core.model.documents import DocumentHeader, Rulebook
from core.model.errors import Refusal
from core.model.text import DisplayText, excerpt, tr
from core.play.roster import other_games, roster
from core.play.roster.other_games import OtherGame
from gui.context import Context
from gui.files import file_dialogs
from gui.recovery.item_list import ItemList, ListRow
from gui.style.theme import GAP, px
from gui.widgets.buttons import Button
from gui.widgets.labels import small
from gui.widgets.layouts import column, row

# Half a row more than fits, to show that the list goes on.
_HEIGHT = 235


def _row(game: OtherGame) -> ListRow:
    return ListRow(game.look.title, excerpt(game.look.pitch, 400), game.origin, game.look)


class OtherGames(QWidget):
    picked = Signal()

    def __init__(
        self, context: Context, played: Rulebook | None, refuse: Callable[[DisplayText], object]
    ) -> None:
        super().__init__()
        self._context, self._workspace, self._refuse = context, context.workspace, refuse
        self.list: ItemList[OtherGame] = ItemList(tr("Another game"), _row, "")
        self.list.setFixedHeight(px(_HEIGHT))
        games = other_games.other_games(self._workspace)
        rules = [one.rulebook and one.rulebook.rules for one in games]
        self.list.fill(games, rules.index(played.rules) if played and played.rules in rules else 0)
        self.list.picked.connect(self.picked)
        hint = small(tr("Start from the nearest: you can then change all of it."))
        take = Button(tr("Take from a file…"), self._take, "small", "folder-open")
        self.setLayout(column(self.list, row((hint, 1), take), gap=GAP))

    @property
    def game(self) -> OtherGame:
        return self.list.chosen or self.list.items[max(0, self.list.currentIndex().row())]

    @property
    def has_sample(self) -> bool:
        return other_games.has_sample(self.game)

    def campaigns(self) -> list[DocumentHeader]:
        return other_games.campaigns_playing(self._workspace, self.game)

    def rules(self) -> Rulebook:
        return other_games.rules_of(self.game)

    def create_campaign(self, name: str, with_sample: bool) -> str:
        rules = self.rules()
        if with_sample and self.has_sample:
            return other_games.create_with_sample(self._workspace, name, rules)
        return roster.create_campaign(self._workspace, rules.game, name, rules)

    def _take(self) -> None:
        """Nothing is stored until the campaign or the character is made."""
        if (path := file_dialogs.rules_to_open(self._context, self)) is None:
            return
        try:
            rulebook = read_file(self._workspace.games, path).rulebook
            if rulebook is None:
                raise Refusal(tr("it holds no game"))
            game = other_games.of_rulebook(self._workspace, rulebook, excerpt(path.name, 30))
        except Refusal as refusal:
            self._refuse(refusal_of(path, refusal).reason)
        else:
            self._refuse("")
            self.list.fill([game, *self.list.items])
