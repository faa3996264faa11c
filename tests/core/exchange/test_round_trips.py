"""Whatever is exported comes back the same, and fits the published schema."""

import json
from functools import cache

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import inspect
from msgspec.structs import replace

from build_scripts import schema
from core.exchange.cartable import writer
from core.exchange.cartable.format import FileContents
from core.exchange.cartable.reader import read_bytes, read_file
from core.exchange.importing import import_file
from core.games import BUILT_IN
from core.model.documents import Character
from core.model.values import MAX_ROWS, MAX_TEXT, typed
from core.play.log.roll_statistics import outcome_counts
from core.play.rolls.active_roll import ActiveRoll
from core.play.words.log_text import lines_of
from core.storage.library import LogScope
from tests.core.exchange.support import change, change_sheet, contents, library_in, packed, played, png, send
from tests.helpers import ROOT, add, start_roll

FIXTURES = ROOT / "tests" / "fixtures" / "format-1" / "files"
each_game = pytest.mark.parametrize("game", BUILT_IN.ids)
TEXTS = st.one_of(
    st.text(max_size=12), st.sampled_from(["12", "null", " a\r\nb ", '"log": []', "\0", "\ufeff🎲"])
)


@cache
def validator():
    return jsonschema.Draft202012Validator(json.loads(schema.TARGET.read_text(encoding="utf-8")))


def values_of(shape):
    match shape:
        case inspect.StructType():
            return st.fixed_dictionaries({field.name: values_of(field.type) for field in shape.fields})
        case inspect.CollectionType():
            return st.lists(values_of(shape.item_type), max_size=min(3, shape.max_length or 3))
        case inspect.LiteralType():
            return st.sampled_from(shape.values)
        case inspect.Metadata():
            return st.sampled_from([*shape.extra_json_schema["examples"], "+épée"])
        case inspect.DictType():
            return st.dictionaries(st.sampled_from(["+swim", "+épée"]), values_of(shape.value_type))
        case inspect.UnionType():
            return st.one_of(*map(values_of, shape.types))
        case inspect.NoneType():
            return st.none()
        case inspect.IntType():
            return st.integers(shape.ge, shape.le)
        case inspect.BoolType():
            return st.booleans()
        case inspect.StrType():
            return TEXTS.filter(lambda text: len(text) >= (shape.min_length or 0))
    raise NotImplementedError(shape)


@each_game
@settings(max_examples=30)
@given(data=st.data(), name=TEXTS, player=TEXTS)
def test_any_sheet_comes_back_the_same(game, data, name, player):
    rules = BUILT_IN[game]
    sheet = typed(data.draw(values_of(inspect.type_info(rules.sheet_type))), rules.sheet_type)
    character = Character(id="0f" * 16, game=game, name=name, player=player, sheet=rules.settle(sheet, sheet))
    contents = read_bytes(BUILT_IN, writer.encode(FileContents(characters=(character,))))
    assert (contents.characters, contents.notes) == ((character,), ())


@each_game
def test_a_played_campaign_comes_back_the_same(game, workspace, tmp_path):
    campaign, ids = played(workspace, game)
    path = send(workspace, campaign, tmp_path / "all.cartable")
    with library_in(tmp_path / "other") as other:
        imported = import_file(other, path)
        assert (imported.outcome, imported.notes) == ("added", ())
    with library_in(tmp_path / "other") as other:
        assert contents(other, campaign) == contents(workspace, campaign)
        assert import_file(other, path).outcome == "identical"
        assert not other.stack.done
    text = path.read_text(encoding="utf-8")
    entries = [json.loads(line.rstrip(",")) for line in text.splitlines() if line.startswith('{"id"')]
    assert [one["id"] for one in entries] == [one.id for one in reversed(contents(workspace, campaign)[3])]
    validator().validate(json.loads(text))
    validator().validate(json.loads(packed(workspace, ids[0])))


@each_game
@pytest.mark.parametrize("layout", [{"indent": 3}, {"sort_keys": True}])
def test_a_campaign_that_a_tool_laid_out_again_is_the_same(game, layout, workspace, tmp_path):
    path = send(workspace, played(workspace, game, rolls=5)[0], tmp_path / "all.cartable")
    again = json.dumps(json.loads(path.read_bytes()), **layout).encode("utf-16")
    assert replace(read_bytes(BUILT_IN, again), digest="") == replace(read_file(BUILT_IN, path), digest="")


@each_game
def test_a_roll_left_unfinished_can_be_resumed_elsewhere(game, workspace, tmp_path):
    campaign, ids = played(workspace, game, rolls=0)
    rolling = start_roll(workspace, ids[1])
    rolling.take(next(step.id for step in rolling.steps() if step.primary))
    with library_in(tmp_path / "other") as other:
        import_file(other, send(workspace, campaign, tmp_path / "all.cartable"))
        resumed = ActiveRoll.resume(other, rolling.entry.id)
        assert (resumed.over, resumed.roll, resumed.steps()) == (False, rolling.roll, rolling.steps())


def test_a_character_travels_without_its_place_or_the_gms_notes(workspace, tmp_path):
    _, ids = played(workspace, "loop", rolls=0)
    change(workspace, ids[0], absent=True)
    path = send(workspace, ids[0], tmp_path / "one.cartable")
    data = json.loads(path.read_bytes())
    assert list(data)[:5] == ["format", "version", "id", "game", "name"]
    assert not data.keys() & {"gm_notes", "campaign", "absent", "ancestors"}
    assert "Ment sur" not in path.read_text(encoding="utf-8")
    with library_in(tmp_path / "home") as home:
        import_file(home, path)
        there = home.character(ids[0])
        assert (there.sheet, there.player) == (workspace.character(ids[0]).sheet, "Zoé")
        assert (there.campaign, there.npc, there.absent, there.gm_notes) == (None, False, False, "")
        assert home.picture(there.portrait) == png()


def test_a_sheet_at_its_limits_comes_back(workspace):
    kid = add(workspace, "loop", "x" * MAX_TEXT)
    change_sheet(
        workspace, kid, notes="🎲" * MAX_TEXT, items=[{"name": "a", "bonus": 1, "skill": ""}] * MAX_ROWS
    )
    assert read_bytes(BUILT_IN, packed(workspace, kid)).characters == (workspace.character(kid),)


def test_the_published_schema_is_current():
    published = json.loads(schema.TARGET.read_text(encoding="utf-8"))
    assert published == schema.schema(), "Run: python -m build_scripts.schema"


@pytest.mark.parametrize(
    "fault", [{"game": "impact"}, {"version": 4}, {"sheet": {"age": 0}}, {"gm_notes": ""}]
)
def test_the_schema_refuses_what_is_not_the_format(workspace, fault):
    data = json.loads(packed(workspace, add(workspace, "loop", "Zoé")))
    assert validator().is_valid(data)
    assert not validator().is_valid(data | fault)


def holds(stored, found):
    """A later release may add fields to what a stored file says, and nothing else."""
    if isinstance(stored, dict):
        return all(key in found and holds(value, found[key]) for key, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(found) and all(map(holds, stored, found))
    return stored == found


@pytest.mark.parametrize("game", ["loop", "brigades", "impact"])
@pytest.mark.parametrize("kind", ["character", "campaign"])
def test_stored_files_of_format_1_open_whole(game, kind, workspace, tmp_path):
    path = FIXTURES / f"{game}-{kind}.cartable"
    imported = import_file(workspace, path)
    assert (imported.kind.name, imported.outcome, imported.notes) == (kind, "added", ())
    stored = json.loads(path.read_bytes())
    for part in (stored, *stored.get("characters", ())):
        for key in ("version", "updated", "ancestors"):
            part.pop(key, None)
    assert holds(stored, json.loads(send(workspace, imported.id, tmp_path / "again.cartable").read_bytes()))
    if kind == "campaign":
        log = list(workspace.whole_log(LogScope(imported.id)))
        assert len(log) == len(stored["log"]) > 8
        assert all(lines_of(BUILT_IN, entry) for entry in log)
        assert outcome_counts(BUILT_IN, log)
