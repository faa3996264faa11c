"""One letter searches no text, but one Chinese or Japanese character is a whole word."""

import pytest

from core.play.roster import roster
from gui.models.search import SearchModel
from tests.core.exchange.table_support import write_page


@pytest.mark.parametrize(("typed", "count"), [("鍵", 1), ("p", 0), (" p ", 0), ("ph", 1)])
def test_the_shortest_search(qapp, workspace, typed, count):
    campaign = roster.create_campaign(workspace, "loop", "Été")
    write_page(workspace, campaign, "A", text="Le phare. 古い灯台で鍵を見つけた。")
    model = SearchModel(workspace)
    model.show(typed, campaign)
    assert len(model.found) == count
