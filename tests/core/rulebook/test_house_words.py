"""How what a rulebook adds or drops is put into words."""

import pytest
from msgspec.structs import replace

from core.games import BUILT_IN
from core.games.loop.sheet import Kid
from core.games.rulebook.events import action_id
from core.games.rulebook.toml_file import from_toml
from core.model.definition import Added, Definition, EventDefinition, FieldDefinition
from core.model.errors import Refusal
from core.model.forms.fields import find
from core.model.text import agreed, set_language
from core.play.roster import roster
from core.play.rulebooks import apply_rules
from core.play.rules_preview import preview
from core.play.words.sentences import about
from core.public.recap import written_recap
from core.rules.predicates import predicates_of
from core.storage.library import LogScope
from tests.core.games.test_loop_group import finished
from tests.core.own.support import file_with
from tests.helpers import add, do

LOST = Definition(
    id="ours", based_on="loop", added={"condition": (Added(id="lost", name="Perdu", feminine="Perdue"),)}
)


def test_an_added_condition_agrees_on_the_card_and_is_named_in_the_log():
    game = BUILT_IN.copy().under("loop", LOST)
    set_language("fr")
    health = game.at_table.glance(Kid(conditions=("+lost",))).health.value
    assert [str(agreed(health, one)) for one in ("feminine", "masculine")] == ["Perdue", "Perdu"]
    said = predicates_of(game, ("sheet", "conditions"), [], ["+lost"])
    assert str(about("Éloïse", "feminine", said)) == "Éloïse subit l’État Perdu."


def test_the_preview_names_an_added_condition(workspace):
    (sheet,) = preview(workspace, workspace.character(add(workspace, "loop", "Ana", Kid())), LOST)
    assert "Conditions: “Perdu” is added" in map(str, sheet.lines)


def test_the_card_parts_a_text_from_its_label():
    job = FieldDefinition(id="job", name="Job", kind="text", start="Reporter", card=True)
    game = BUILT_IN.copy().under("loop", replace(LOST, fields=(job,)))
    assert str(game.at_table.glance(Kid()).reminders[0].value) == "Job: Reporter"


def test_luck_can_be_read_under_rules_that_have_none():
    game = BUILT_IN.copy().under("loop", Definition(id="ours", based_on="loop", figures={"luck_base": 0}))
    kept = find(game.sheet_sections(Kid(luck=3)), ("dropped_skills",))
    assert (str(kept.value), kept.hidden) == ("Luck\u00a03", False)


@pytest.mark.parametrize(("written", "meant"), [("compteur", "counter"), ("dé", "die"), ("dotz", "dots")])
def test_a_kind_is_suggested_from_its_french_name_too(written, meant):
    with pytest.raises(Refusal, match=f"Did you mean “{meant}”"):
        from_toml(file_with([{"id": "stress", "kind": written}]), BUILT_IN)


def test_a_recap_tells_like_changes_once_and_plain_rolls_if_it_has_nothing_else(workspace):
    campaign = roster.create_campaign(workspace, "loop", "Summer")
    kids = [add(workspace, "loop", name, Kid(), campaign) for name in ("Ana", "Bo", "Cy", "Di")]
    event = EventDefinition(id="storm", name="Storm", effects=("stress += 1",))
    stress = FieldDefinition(id="stress", name="Stress", kind="counter", max=6)
    apply_rules(workspace, workspace.campaign(campaign), replace(LOST, fields=(stress,), events=(event,)))
    finished(workspace, kids[0], 1, False, trait="force")
    assert "Ana comes out on top." in written_recap(workspace, LogScope(campaign), 1).text
    do(workspace, action_id(event), campaign)
    assert (
        "Ana, Bo, Cy and Di: each is up to 1 Stress." in written_recap(workspace, LogScope(campaign), 1).text
    )
