from core.exchange.importing import import_file
from core.model.forms.fields import walk
from core.model.own_values import OwnRow
from core.play.roster import editing, roster
from core.play.rulebooks import apply_rules
from tests.core.exchange.support import compared, library_in, packed, send
from tests.core.rulebook.test_added_fields import RULES
from tests.house_game import rules


def fields_of(workspace, character_id):
    character = workspace.character(character_id)
    described = walk(workspace.game_of(character).sheet_sections(character.sheet))
    return {one.path[1]: one for one in described if one.path[0] == "own" and len(one.path) == 3}


def edit(workspace, character_id, **values):
    for name, value in values.items():
        editing.edit_sheet(workspace, character_id, fields_of(workspace, character_id)[name], value)


def test_values_first_written_in_two_libraries_merge_one_by_one(workspace, tmp_path):
    ann = roster.create_character(workspace, "loop", "Ann")
    apply_rules(workspace, workspace.character(ann), rules(RULES, "loop"))
    with library_in(tmp_path / "other") as other:
        import_file(other, send(workspace, ann, tmp_path / "out.cartable"), True)
        edit(workspace, ann, grit=3, stress=1, gear=(OwnRow("Rope"),), harm=("cut",))
        edit(other, ann, vice="Rum", stress=4, gear=(OwnRow("Lamp"),), harm=("lame",))
        lines = compared(workspace, packed(other, ann)).lines
        told = {str(one.difference.label): (str(one.difference.theirs), one.ticked) for one in lines}
        assert (told["Vice"], told["Stress"]) == (("Rum", True), ("4", False))
        import_file(workspace, send(other, ann, tmp_path / "back.cartable"), True)
    merged = fields_of(workspace, ann)
    assert [merged[name].value for name in ("grit", "stress", "vice")] == [3, 1, "Rum"]
    assert {row.name for row in merged["gear"].value} == {"Rope", "Lamp"}
    assert set(merged["harm"].value) == {"cut", "lame"}
    assert workspace.character(ann).sheet.own["vice"].name == "Vice"
