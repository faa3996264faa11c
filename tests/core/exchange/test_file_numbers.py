"""Files for the players are ordered by their number, whatever the GM's clock said."""

import random

import pytest

from core.exchange.importing import import_file
from core.games.loop.sheet import Kid
from core.model.kinds import PAGE
from core.play.roster import roster
from core.workspace import Workspace
from tests.core.exchange.support import change, library_in
from tests.core.exchange.table_support import hand_out, write_page
from tests.helpers import add

HOUR, DAY = 3600, 24 * 3600
START = 1_800_000_000


@pytest.mark.parametrize("seed", range(6))
def test_a_player_keeps_the_last_file_written_of_those_that_came(seed, tmp_path):
    chance = random.Random(seed)
    with (
        library_in(tmp_path / "gm", clock=lambda: START) as gm,
        library_in(tmp_path / "home", clock=lambda: START + DAY) as home,
    ):
        campaign = roster.create_campaign(gm, "loop", "Été")
        kid = add(gm, "loop", "Zoé", Kid(), campaign)
        page = write_page(gm, campaign, "La tour", known=True)
        files = []
        for number in range(6):
            moment = START + chance.choice((-365 * DAY, -HOUR, 0, HOUR, 365 * DAY))
            # Opened anew, as on another evening: within one run, time never goes back.
            evening = Workspace(gm.library, lambda moment=moment: moment)
            change(evening, page, PAGE, text=f"Version {number}")
            files.append(hand_out(evening, kid, tmp_path / f"{number}.cartable"))
        newest = 0
        for number in chance.choices(range(6), k=8):
            import_file(home, files[number])
            newest = max(newest, number)
            assert home.get(PAGE, page).text == f"Version {newest}"
