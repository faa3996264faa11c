"""Under house rules or a table's own game, the players' screen and their other outputs hold no secret."""

import random
from itertools import count

import pytest

from gui.table.players_screen import PlayersScreen
from tests.secrets.evening import markers_in
from tests.secrets.house_season import SEASONS_UNDER_RULES
from tests.secrets.test_secrets import SEEDS, check, outputs

EVENINGS, ROLLS = 1, 6


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(("game", "played"), SEASONS_UNDER_RULES)
def test_no_output_holds_a_secret_field(qtbot, workspace, tmp_path, monkeypatch, game, played, seed):
    dice, ticks = random.Random(seed), count(1_700_000_000, 60)
    monkeypatch.setattr(random, "SystemRandom", lambda: dice)
    monkeypatch.setattr(workspace, "now", lambda: float(next(ticks)))
    monkeypatch.setattr(workspace, "clock", workspace.now)
    season, reached = played(workspace, game, seed, tmp_path), set()
    for _ in range(EVENINGS):
        season.between_evenings()
        screen = PlayersScreen(season.game, lambda digest: None)
        qtbot.addWidget(screen)
        screen.show()
        for _ in range(ROLLS):
            season.roll()
            season.plant()
        for (_, *during), _ in season.previews:
            for view in during:
                check(season, "the open roll", (view.prepared, view.table), season.forbidden)
        season.previews.clear()
        for name, output in outputs(season, screen, tmp_path).items():
            check(season, name, output, season.forbidden)
            reached |= {name} if markers_in(output) else set()
    assert reached >= {"screen", "chat", "markdown", "recap", "print-out"}
