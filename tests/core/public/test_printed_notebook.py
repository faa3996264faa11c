"""What follows a notebook's pages on paper."""

from core.model.documents import Clock
from core.model.kinds import CAMPAIGN
from core.play.roster import roster
from core.public.printed_notebook import pages_to_print
from tests.core.exchange.support import change


def test_only_secret_clocks_and_steps_to_come_are_under_the_gms_label(workspace):
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    clocks = (
        Clock("a", "Tide", 4, 1, False, "Damp\nFlood"),
        Clock("b", "Doom", 6, 2, True, "Omen"),
        Clock("c", "Fair", 4, 2, False, "Tents\nMusic"),
    )
    change(workspace, campaign, CAMPAIGN, clocks=clocks)

    def printed(gm_text):
        _, [page] = pages_to_print(workspace, workspace.campaign(campaign), None, gm_text, unknown=False)
        words = ("Tide", "Damp", "Flood", "Doom", "Omen", "Fair", "Tents", "Music")
        return [[word for word in words if word in text] for text in (page.text, page.gm_text)]

    public = ["Tide", "Damp", "Fair", "Tents", "Music"]
    assert printed(gm_text=False) == [public, []]
    assert printed(gm_text=True) == [public, ["Tide", "Flood", "Doom", "Omen"]]
