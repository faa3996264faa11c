"""Values whose id the new rules drop."""

import pytest

from core.games.brigades.sheet import Brigadiste
from core.games.loop.sheet import Kid
from core.model.definition import Added, Definition, FieldDefinition, InBoth
from core.model.forms.fields import find
from core.model.own_values import OwnValue
from core.play.rulebooks import apply_rules, back_to_the_book
from tests.helpers import add, sheet_of


def rules(suffix, kind="counter", secret=False):
    name = InBoth("Swimming", "Natation") if suffix else "natation"
    return Definition(
        id="ours",
        based_on="loop",
        added={
            "skill": (Added(id=f"swim{suffix}", name=name),),
            "condition": (Added(id=f"lost{suffix}", name="Lost"),),
        },
        fields=(FieldDefinition(id=f"stress{suffix}", name="Stress", kind=kind, max=6, secret=secret),),
    )


def swimmer(workspace, secret=False):
    kid = Kid(added_skills={"+swim": 3}, conditions=("+lost",), own={"stress": OwnValue(number=2)})
    ana = add(workspace, "loop", "Ana", kid)
    apply_rules(workspace, workspace.character(ana), rules("", secret=secret))
    return ana


def test_a_value_goes_to_its_namesake_and_comes_back(workspace):
    before = sheet_of(workspace, ana := swimmer(workspace))
    apply_rules(workspace, workspace.character(ana), rules("2"))
    kid = sheet_of(workspace, ana)
    assert (kid.added_skills, kid.conditions) == ({"+swim2": 3}, ("+lost2",))
    assert kid.own == {"stress2": OwnValue(name="Stress", number=2)}
    workspace.undo()
    assert sheet_of(workspace, ana) == before
    workspace.redo()
    apply_rules(workspace, workspace.character(ana), rules(""))
    assert sheet_of(workspace, ana) == before


@pytest.mark.parametrize(("secret", "kind"), [(True, "counter"), (False, "dots")])
def test_a_value_stays_aside_if_its_namesake_is_public_or_of_another_kind(workspace, secret, kind):
    ana = swimmer(workspace, secret)
    apply_rules(workspace, workspace.character(ana), rules("2", kind))
    assert sheet_of(workspace, ana).own == {"stress": OwnValue(name="Stress", secret=secret, number=2)}


@pytest.mark.parametrize(
    ("game", "kind", "sheet", "key"),
    [
        ("loop", "skill", Kid(added_skills={"+x": 3}), "dropped_skills"),
        ("brigades", "base", Brigadiste(added_bases={"+x": 3}), "bases_kept"),
    ],
)
def test_a_level_that_is_set_aside_keeps_its_name(workspace, game, kind, sheet, key):
    ana = add(workspace, game, "Ana", sheet)
    ours = Definition(id="ours", based_on=game, added={kind: (Added(id="x", name="Flair"),)})
    apply_rules(workspace, workspace.character(ana), ours)
    back_to_the_book(workspace, workspace.character(ana))
    assert (
        str(find(workspace.games[game].sheet_sections(sheet_of(workspace, ana)), (key,)).value)
        == "Flair\u00a03"
    )
