"""Rows that were stored without an id: a merge follows them, and their ids tell no name that was erased."""

import hashlib
import json
import random
import zlib

import pytest
from msgspec.structs import replace

from core.exchange.cartable import writer
from core.games.loop.sheet import Item
from core.model.merge.shared_versions import SharedVersion
from core.model.rows import derived_row_id
from tests.core.exchange.support import change_sheet, compared, encoded, kid_file, library_in, packed
from tests.core.exchange.test_merge_stories import statuses
from tests.core.exchange.test_merging import accept
from tests.core.exchange.test_merging_safely import edit_items, items_of, lineage_of
from tests.core.storage.support import sql
from tests.helpers import sheet_of

KID = kid_file()["id"]
START = [("Lampe", 1), ("Corde", 1)]


def rows(items):
    return [{"name": name, "bonus": bonus, "skill": ""} for name, bonus in items]


def hand_written(items):
    return encoded(kid_file({"items": rows(items)}, version=2))


@pytest.fixture
def sides(tmp_path):
    with library_in(tmp_path / "a") as one, library_in(tmp_path / "b") as other:
        for side in (one, other):
            accept(side, hand_written(START))
        yield one, other


def as_left_by_format_2(side, items):
    """Its Kid has these items, and neither they nor the version that was shared have ids."""
    (version,) = side.library.shared_versions(("character", KID))
    shared = json.loads(version.skeleton)
    for row in shared["sheet"]["items"]:
        del row["id"]
    sql(side.library.path, "DELETE FROM shared")
    side.library.add_shared_versions(
        {("character", KID): [SharedVersion("sheet", "v1", (), json.dumps(shared))]}
    )
    body = f"json_set(CAST(body AS TEXT), '$.sheet.items', json('{json.dumps(rows(items))}'))"
    sql(side.library.path, f"UPDATE characters SET body = {body}")
    side.reload()


@pytest.mark.parametrize(("name", "status"), [("Lampe torche", "incoming"), ("Torche", "check")])
@pytest.mark.parametrize("renamer_first", [True, False])
def test_a_row_renamed_before_the_upgrade_takes_the_other_sides_bonus(sides, name, status, renamer_first):
    as_left_by_format_2(sides[0], [(name, 1), ("Corde", 1)])
    as_left_by_format_2(sides[1], [("Lampe", 3), ("Corde", 1)])
    one, other = sides if renamer_first else sides[::-1]
    assert statuses(compared(one, packed(other, KID))) == [("Items", status)]
    accept(one, packed(other, KID))
    assert statuses(compared(other, packed(one, KID))) == [("Items", "incoming")]
    accept(other, packed(one, KID))
    assert items_of(one, KID) == items_of(other, KID) == [(name, 3), ("Corde", 1)]


def test_a_row_that_may_have_been_renamed_loses_nothing_on_the_way_back(sides):
    one, other = sides
    as_left_by_format_2(one, [("Corde", 1), ("Torche", 1)])
    as_left_by_format_2(other, [("Lampe", 3), ("Corde", 1)])
    assert ("Items", "check") in statuses(compared(one, packed(other, KID)))
    accept(one, packed(other, KID))
    accept(other, packed(one, KID))
    assert items_of(one, KID) == items_of(other, KID) == [("Lampe", 3), ("Corde", 1), ("Torche", 1)]


@pytest.mark.parametrize("seed", range(8))
def test_rows_that_are_renamed_and_moved_are_followed(sides, seed):
    one, other = sides
    chance = random.Random(seed)
    names = {"Lampe": chance.choice(("Lampe", "Torche")), "Corde": chance.choice(("Filin", "Corde à nœuds"))}
    edit_items(one, KID, lambda *items: tuple(replace(row, name=names[row.name]) for row in items))
    edit_items(one, KID, lambda *items: tuple(chance.sample(items, 2)))
    edit_items(other, KID, lambda lamp, rope: (replace(lamp, bonus=2), replace(rope, bonus=3)))
    for receiver, sender in chance.sample([(one, other), (other, one)], 2):
        accept(receiver, packed(sender, KID))
    for side in sides:
        assert dict(items_of(side, KID)) == {names["Lampe"]: 2, names["Corde"]: 3}


def test_a_new_row_in_the_place_of_one_that_was_removed_is_another_row(sides):
    one, other = sides
    edit_items(one, KID, lambda lamp, rope: (replace(lamp, bonus=3), rope))
    edit_items(other, KID, lambda lamp, rope: (Item("Lampe à huile"), rope))
    assert ("Items", "conflict") in statuses(compared(one, packed(other, KID)))


def test_a_row_that_was_typed_over_is_pointed_out(sides):
    one, other = sides
    edit_items(one, KID, lambda lamp, rope: (replace(lamp, bonus=3), rope))
    edit_items(other, KID, lambda lamp, rope: (replace(lamp, name="Couteau"), rope))
    (line,) = compared(one, packed(other, KID)).lines
    assert (line.status, line.ticked, "“Lampe” became “Couteau”" in str(line.remark)) == ("check", True, True)


@pytest.mark.parametrize("way", ["typed", "file edited by hand", "file without ids"])
def test_no_file_confirms_a_guess_at_a_name_that_was_erased(sides, way):
    one, _ = sides
    data = json.loads(packed(one, KID))
    data["sheet"]["items"][0]["name"] = "Lam"
    if way == "typed":
        lamp, rope = sheet_of(one, KID).items
        change_sheet(one, KID, items=(replace(lamp, name="Lam"), rope))
    else:
        accept(one, hand_written([("Lam", 1), ("Corde", 1)]) if way == "file without ids" else encoded(data))
    content = writer.encode(writer.character_contents(one, one.character(KID)))
    guess = f"{zlib.crc32(b'Lampe'):08x}"
    traces = guess, hashlib.sha256(f"{guess}-1".encode()).hexdigest()[:10]
    assert items_of(one, KID) == [("Lam", 1), ("Corde", 1)]
    assert [trace for trace in traces if trace in content.decode() + lineage_of(content)] == []


def test_the_last_row_is_followed_though_another_was_added_after_it(sides):
    one, other = sides
    as_left_by_format_2(one, [("Lampe", 1), ("Filin", 1), ("Sac", 1)])
    as_left_by_format_2(other, [("Lampe", 1), ("Corde", 3)])
    accept(one, packed(other, KID))
    assert items_of(one, KID) == [("Lampe", 1), ("Filin", 3), ("Sac", 1)]


def test_a_derived_id_is_the_same_in_every_library_and_release():
    # CRC-32's published check value.
    assert derived_row_id("123456789", ()) == "cbf43926-1"
    assert derived_row_id("123456789", ("cbf43926-1",)) == "cbf43926-2"
