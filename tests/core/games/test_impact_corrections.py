"""Announced outcomes, the part of the Trame that is engaged, stacked wounds, and the hints."""

import pytest
from msgspec.structs import replace

from core.games import BUILT_IN
from core.games.impact import GAME, wounds
from core.games.impact.sheet import Bonus, LightWound, Reaction, Sheet
from core.games.impact.variant import IMPACT
from core.model.forms.fields import find
from core.model.log.rolls import Decision
from core.play.rolls import corrections
from core.play.rolls.follow_ups import follow_ups
from core.play.roster import roster
from core.play.words.log_text import lines_of, summarise
from tests.helpers import add, do, edit, sheet_of, start_roll, take

BURDENED = Sheet(
    contusion=True, light=(LightWound(name="Cut"),), bonuses=(Bonus(id="a"), Bonus(id="b", scope="next"))
)


def announce(workspace, who, outcome, name="", **options):
    rolling = start_roll(workspace, who, announced=True, **options)
    rolling.take("announce", outcome)
    for consequence, decision in rolling.consequences():
        rolling.decide(consequence.id, Decision(choice=decision.choice, words=name))
    rolling.finish()
    return rolling.entry


@pytest.mark.parametrize(
    ("outcome", "wound", "sparks"),
    [
        ("critical", "light", 0),
        ("twisted_critical", "light", 1),
        ("success", "light", 0),
        ("complication", "light", 0),
        ("opportunity", "serious", 0),
        ("failure", "serious", 0),
        ("disaster", "critical", 1),
    ],
)
def test_an_announced_outcome_pays_and_hurts_as_a_roll_does(workspace, outcome, wound, sparks):
    maya = add(workspace, "impact", "Maya", BURDENED)
    entry = announce(workspace, maya, outcome, danger="normal", bonuses=("a",))
    sheet = sheet_of(workspace, maya)
    assert (sheet.bonuses, sheet.light[0].fresh, sheet.contusion) == ((), False, outcome == "complication")
    assert (wounds.worst(sheet), sheet.sparks, GAME.rolls.expected(entry.roll)) == (wound, sparks, None)
    assert GAME.rolls.odds(workspace.table(None, maya), entry.roll) == ()
    assert "Outcome announced" in lines_of(BUILT_IN, entry)
    corrections.cancel(workspace, entry.id)
    assert sheet_of(workspace, maya) == BURDENED


def test_the_roller_is_named_among_the_assistants(workspace):
    campaign = roster.create_campaign(workspace, "impact", "Lower Town")
    maya, kai = (add(workspace, "impact", name, Sheet(), campaign) for name in ("Maya", "Kai"))
    changes = summarise(BUILT_IN, announce(workspace, maya, "disaster", assistants=(kai,))).changes
    assert sorted(map(str, changes)) == ["Kai gains a Spark.", "Maya gains a Spark."]


@pytest.mark.parametrize(
    ("number", "told"), [(0, "Trame: Élan"), (1, "Trame: Fêlure"), (2, "Trame: Reaction · Never again")]
)
def test_the_log_keeps_which_part_of_the_trame_was_engaged(workspace, number, told):
    maya = add(workspace, "impact", "Maya", Sheet(reactions=(Reaction(), Reaction("Never again"))))
    rolling = start_roll(workspace, maya, trame=True)
    field = find(rolling.form(), ("thread",))
    rolling.choose(field, field.options[number].id)
    take(rolling, "throw", [1, 1, 1])
    edit(workspace, maya, ("reactions",), ())
    assert told in lines_of(BUILT_IN, rolling.entry)[-1]


def test_cancelling_a_wound_offers_to_work_out_those_stacked_on_it(workspace):
    maya = add(workspace, "impact", "Maya", Sheet())
    first, *_ = [announce(workspace, maya, "failure", name, danger="low") for name in "ABCDE"]
    assert sheet_of(workspace, maya).out and follow_ups(workspace, first) == []
    corrections.cancel(workspace, first.id)
    assert follow_ups(workspace, first) == [(maya, "rework_wounds")]
    assert list(map(str, wounds.overstated(IMPACT, sheet_of(workspace, maya)))) == [
        "C · Serious wound → Light wound",
        "D · Critical wound → Serious wound",
        "E · Out of play → Critical wound",
    ]
    do(workspace, "rework_wounds", actor=maya)
    sheet = sheet_of(workspace, maya)
    slots = [[wound.name for wound in taken] for taken in (sheet.light, sheet.serious, sheet.critical)]
    assert (slots, sheet.out, wounds.overstated(IMPACT, sheet)) == ([["B", "C"], ["D"], ["E"]], False, [])


@pytest.mark.parametrize("by_hand", [True, False])
def test_healing_a_wound_makes_no_other_milder(workspace, by_hand):
    maya = add(workspace, "impact", "Maya", Sheet())
    for _ in range(3):
        do(workspace, "take_wound", actor=maya, level="light")
    assert wounds.overstated(IMPACT, replace(sheet_of(workspace, maya), light=()))
    if by_hand:
        edit(workspace, maya, ("light",), ())
    else:
        do(workspace, "heal", actor=maya, healed=("light:0",))
    assert wounds.overstated(IMPACT, sheet_of(workspace, maya)) == []


def test_every_term_is_explained_where_it_is_used(workspace):
    sheet = GAME.example().sheets["Ysé"]
    sections = GAME.sheet_sections(sheet)
    keys = "elan felure reactions objectives empreintes marques backpack contusion light serious critical out"
    rolling = start_roll(workspace, add(workspace, "impact", "Ysé", sheet), trame=True, sparks=("star",))
    chosen = ("intention", "danger", "marques", "backpack", "thread", "sparks")
    explained = [
        *(find(sections, (key,)) for key in keys.split()),
        *find(sections, ("faces",)).cards,
        find(GAME.card(sheet), ("health",)),
        *(option for key in chosen for option in find(rolling.form(), (key,)).options),
        *wounds.wound_options(IMPACT, sheet),
        *rolling.display().dice,
    ]
    assert {face.caption for face in rolling.display().dice} == {"D6", "D6*", "D8", "D10"}
    assert [one for one in explained if not one.hint] == []
