"""What each character rolled, beside what the odds expected."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from fractions import Fraction

from PySide6.QtWidgets import QWidget

from core.model.documents import shown_name
from core.model.log.entry import AnyEntry
from core.model.progress import Progress
from core.model.text import Decimal, DisplayText, tr, trn
from core.play.log.roll_statistics import OutcomeCount, outcome_counts
from core.rules.roll import Bar
from core.storage.library import Library, LogScope
from core.workspace import Workspace
from gui.context import Context
from gui.style import theme
from gui.widgets.frames import card
from gui.widgets.labels import Label, small
from gui.widgets.layouts import STRETCH, row
from gui.widgets.tabletop.bars import Bars
from gui.widgets.windows.dialogs import Dialog
from gui.widgets.windows.progress import run_with_progress


def _label(count: OutcomeCount) -> DisplayText:
    return tr(
        "{outcome}: {rolled} for {expected} expected",
        outcome=count.label,
        rolled=count.rolled,
        expected=Decimal(count.expected),
    )


def _bars(counts: list[OutcomeCount]) -> Bars:
    total = sum(one.rolled for one in counts)
    bars = Bars()
    bars.show_bars(
        [Bar(_label(one), Fraction(one.rolled, total), one.tone, one.expected / total) for one in counts]
    )
    return bars


def _reporting(log: Iterable[AnyEntry], progress: Progress) -> Iterator[AnyEntry]:
    for entry in log:
        progress(0, 0)
        yield entry


def show_outcome_counts(context: Context, parent: QWidget, game_id: str, scope: LogScope) -> None:
    workspace, title = context.workspace, tr("Rolled and expected")
    game = workspace.game_at(game_id, scope.campaign, scope.character)

    def count(progress: Progress) -> dict[str, list[OutcomeCount]]:
        with closing(Library(workspace.library.folder, games=workspace.games)) as library:
            log = Workspace(library).whole_log(scope, strict=True)
            return outcome_counts(library.games, _reporting(log, progress))

    counted = run_with_progress(parent, title, count)
    if counted is None:
        return
    dialog = Dialog(parent, title, 520)
    theme.set_game(dialog, game)
    dialog.body.addWidget(
        small(tr("Each bar is what the dice gave, before any reroll. The notch is what the odds expected."))
    )
    characters = [
        one for one in workspace.table(scope.campaign, scope.character).characters if one.id in counted
    ]
    for character in characters:
        rolls = Label(trn("{n} roll", "{n} rolls", sum(one.rolled for one in counted[character.id])), "muted")
        name = Label(shown_name(character.name), font=theme.font(bold=True))
        dialog.body.addWidget(card(row(name, STRETCH, rolls), _bars(counted[character.id])))
    if not characters:
        dialog.body.addWidget(Label(tr("No one has rolled yet.")))
    dialog.body.addStretch(1)
    dialog.add_button(tr("Close"), dialog.reject, primary=True)
    dialog.run()
