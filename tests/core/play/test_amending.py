"""Correcting a roll gives what the right roll would have given, with the same dice."""

import pytest

from core.games.brigades.sheet import Bases, Brigadiste, Skill
from core.games.impact.sheet import Sheet
from core.games.loop.sheet import Attributes, Kid
from core.model.errors import Refusal
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.play.rolls.amending import Amendment
from tests.helpers import add, edit, reopened, sheet_of, start_roll, take

KID = Kid(attributes=Attributes(body=3))
NADIA = Brigadiste(bases=Bases(exp=20), skills=(Skill("Talk", 2),), forme=4, max_forme=4)


def amend(workspace, rolling, *texts, **options):
    """Corrects, then finishes. Each text replaces one group of real dice; None keeps it."""
    amendment = Amendment(workspace, rolling.entry.id)
    for key, value in options.items():
        amendment.choose(next(field for field in amendment.fields() if field.path == (key,)), value)
    amendment.apply({dice: text for dice, text in zip(amendment.typed_dice(), texts, strict=False) if text})
    resumed = ActiveRoll.resume(workspace, rolling.entry.id)
    resumed.finish()
    return resumed


def finished(workspace, character, step, faces, **options):
    rolling = start_roll(workspace, character, **options)
    take(rolling, step, faces)
    rolling.finish()
    return rolling


def test_more_successes_needed_turn_a_success_into_a_failure(workspace):
    rolling = finished(workspace, add(workspace, "loop", "A", KID), "throw", [6, 1, 2])
    entry = amend(workspace, rolling, needed=2).entry
    assert (rolling.display().outcome, entry.roll.faces("d6"), entry.corrected) == (
        "failure",
        (6, 1, 2),
        True,
    )
    with reopened(workspace) as again:
        assert again.entry(entry.id) == entry


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ({"danger": "low"}, {"danger": "normal"}),
        ({"danger": "normal"}, {"danger": "none"}),
        ({"danger": "normal", "intention": "act"}, {"danger": "normal", "intention": "resist"}),
    ],
)
def test_a_corrected_danger_or_intention_wounds_as_the_right_one_would(workspace, wrong, right):
    def wounds(character):
        sheet = sheet_of(workspace, character)
        return sheet.contusion, len(sheet.light), len(sheet.serious), sheet.out

    mistaken, witness = (add(workspace, "impact", name, Sheet()) for name in "AB")
    finished(workspace, witness, "throw", [2], **right)
    rolling = finished(workspace, mistaken, "throw", [2], **wrong)
    before = sheet_of(workspace, mistaken)
    assert wounds(mistaken) != wounds(witness)
    amend(workspace, rolling, **right)
    assert wounds(mistaken) == wounds(witness)
    workspace.undo()
    assert sheet_of(workspace, mistaken) == before
    assert (rolling.entry.roll.options.danger, rolling.entry.finished) == (wrong["danger"], True)


def test_a_mistyped_fatigue_die_gives_its_forme_back_and_can_still_be_cancelled(workspace):
    nadia = add(workspace, "brigades", "Nadia", NADIA)
    rolling = finished(workspace, nadia, "all", [1, 30], fatigue=True)
    assert (sheet_of(workspace, nadia).forme, rolling.display().outcome) == (3, "failure")
    amend(workspace, rolling, "11")
    sheet = sheet_of(workspace, nadia)
    assert (sheet.forme, sheet.fatigue, rolling.display().outcome) == (4, 12, "partial")
    corrections.cancel(workspace, rolling.entry.id)
    assert sheet_of(workspace, nadia) == NADIA


def test_a_cost_that_cannot_be_worked_out_again_is_refused(workspace):
    nadia = add(workspace, "brigades", "Nadia", NADIA)
    rolling = finished(workspace, nadia, "all", [5, 30], fatigue=True)
    edit(workspace, nadia, ("fatigue",), 20)
    with pytest.raises(Refusal, match="changed since"):
        amend(workspace, rolling, "1")
    assert rolling.entry.finished and sheet_of(workspace, nadia) == NADIA


def test_a_reroll_follows_the_corrected_first_throw(workspace):
    kid = add(workspace, "loop", "A", KID)
    rolling = start_roll(workspace, kid)
    take(rolling, "throw", [1, 2, 3])
    take(rolling, "push", [4, 5, 6], "upset")
    rolling.finish()
    before = rolling.entry
    for texts, reason in (
        (["6 2 3"], "2 faces are needed"),
        (["666"], "same dice"),
        (["1 2 7"], "cannot show"),
    ):
        with pytest.raises(Refusal, match=reason):
            amend(workspace, rolling, *texts)
        assert rolling.entry == before
    amend(workspace, rolling, "6 2 3", "5 6")
    assert [face.value for face in rolling.display().dice] == [6, 5, 6]
    assert sheet_of(workspace, kid).conditions == ("upset",)


def test_dice_that_cartable_threw_cannot_be_retyped(workspace):
    rolling = start_roll(workspace, add(workspace, "brigades", "Nadia", NADIA))
    rolling.take("all")
    assert Amendment(workspace, rolling.entry.id).typed_dice() == []


def test_correcting_nothing_leaves_the_roll_finished(workspace):
    rolling = finished(workspace, add(workspace, "loop", "A", KID), "throw", [6, 1, 2])
    before = rolling.entry
    Amendment(workspace, before.id).apply({})
    assert rolling.entry == before


def test_a_roll_opens_on_the_characters_own_last_skill(workspace):
    one, other = (add(workspace, "loop", name, KID) for name in "AB")
    start_roll(workspace, one, trait="charm").take("throw")
    start_roll(workspace, other, trait="force").take("throw")
    with reopened(workspace) as again:
        assert [start_roll(again, kid).options.trait for kid in (one, other)] == ["charm", "force"]
    assert start_roll(workspace, one, trait="move").options.trait == "move"


def test_a_base_clicked_on_the_sheet_comes_without_the_last_skill(workspace):
    nadia = add(workspace, "brigades", "Nadia", NADIA)
    start_roll(workspace, nadia, base="cs", skill="1:Talk").take("all")
    usual, asked = start_roll(workspace, nadia).options, start_roll(workspace, nadia, base="ce").options
    assert [(one.base, one.skill) for one in (usual, asked)] == [("cs", "1:Talk"), ("ce", "")]
