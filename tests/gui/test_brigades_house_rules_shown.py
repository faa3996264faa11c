"""A sixth capital, Fatigue from d12 and uses of Liberté, in the roll's window and on paper."""

import pytest

from core.games import BUILT_IN
from core.model.definition import Added, Definition
from core.model.forms.fields import find
from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.rolls import active_roll
from core.play.roster import editing
from core.play.rulebooks import apply_rules
from core.rules.dice import random_source
from gui.actions.running import open_roll
from gui.printing import content
from gui.widgets.editing.tiles import Tile
from tests.gui.driver import settle
from tests.gui.test_roll_keeps_still import Watch, full_party, take
from tests.helpers import sheet_of

RULES = Definition(
    id="ours",
    based_on="brigades",
    figures={"fatigue_die": 12},
    added={
        "base": (Added(id="cm", name="CM"),),
        "spend": (Added(id="a", name="Élan", bonus=5), Added(id="b", name="Coup d’éclat", cost=2)),
    },
)


@pytest.mark.parametrize("place", ["dialog", "table"])
def test_the_rolls_controls_keep_their_places(app, monkeypatch, place):
    source = random_source(1)
    monkeypatch.setattr(active_roll, "random_source", lambda: source)
    app.restart("fr")
    app.window.resize(1366, 720)
    workspace, (campaign, party) = app.workspace, full_party(app, "brigades")
    apply_rules(workspace, workspace.campaign(campaign), RULES)
    card = workspace.game_of(workspace.character(party[0])).card(sheet_of(workspace, party[0]))
    editing.edit_sheet(workspace, party[0], find(card, ("liberte",)), 3)
    app.select(*((CAMPAIGN, campaign) if place == "table" else (CHARACTER, party[0])))
    open_roll(app.context, "brigades", campaign, party[0])
    roll = app.roll
    if place == "dialog":
        roll.window().resize(1060, 668)
    settle()
    watch = Watch(roll, monkeypatch)
    for words in ("CM", "Haranguer", "Élan"):
        watch.click(next(one for one in roll.form.findChildren(Tile) if one.words.startswith(words)))
    watch.read()
    for step in ("d10s", "spend"):
        take(watch, next(one for one in roll.steps.cards if one.step.id == step))
        watch.read()
    take(watch, roll.main)
    watch.read()
    assert (roll.rolling.options.base, sheet_of(workspace, party[0]).liberte) == ("+cm", 0)


def test_a_blank_sheet_follows_the_rules():
    sections = content.blank(BUILT_IN.copy().under("brigades", RULES)).sections
    assert [one.id for one in find(sections, ("fatigue",)).options] == [12, 10, 8, 6, 4, 0]
    assert find(sections, ("added_bases", "+cm")).label == "CM"
