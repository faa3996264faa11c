"""Whatever formats 1 and 2 stored comes in whole, and two libraries that have it merge with no question."""

import json
import random
import shutil
from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from core.exchange.cartable import writer
from core.exchange.importing import import_file
from core.model.kinds import CAMPAIGN, PAGE
from core.model.rows import ListRow
from tests.core.exchange.support import change, change_sheet, compared, encoded, library_in, send
from tests.core.exchange.test_merging import accept
from tests.core.exchange.test_round_trips import holds
from tests.helpers import ROOT, sheet_of

FIXTURES = ROOT / "tests" / "fixtures"
FILES = sorted(FIXTURES.glob("format-[12]/files/*.cartable"))
LIBRARIES = sorted(FIXTURES.glob("format-[12]/library/library.db"))
WRITTEN_AFRESH = ("version", "updated", "ancestors", "lineage")
WORDS = ("name", "title", "player", "notes", "gm_notes", "gm_text", "stake", "note")


def label(path):
    return f"{path.parents[1].name}-{path.stem}"


def varied(value, chance):
    """Other contents of the same shape: with other words, and with rows lost or repeated."""
    if isinstance(value, dict):
        return {
            key: inner + chance.choice(("", " é", " 🎲"))
            if key in WORDS and isinstance(inner, str) and inner
            else inner
            if key in ("roll", "costs", "effects", "state")
            else varied(inner, chance)
            for key, inner in value.items()
        }
    if not isinstance(value, list):
        return value
    repeatable = all(isinstance(row, dict) and "name" in row and "id" not in row for row in value)
    rows = chance.choices(value, k=len(value)) if repeatable and value else value
    return [varied(row, chance) for row in rows]


def lasting(data):
    for owner in (data, *data.get("characters", ())):
        for record in (owner, *owner.get("pages", ())):
            for key in WRITTEN_AFRESH:
                record.pop(key, None)
    data.get("characters", []).sort(key=lambda one: one["id"])
    return data


@pytest.mark.parametrize("path", FILES, ids=label)
def test_whatever_an_old_file_holds_goes_out_again(path, workspace, tmp_path):
    data = varied(json.loads(path.read_bytes()), random.Random(label(path)))
    assert accept(workspace, encoded(data)).outcome == "added"
    again = send(workspace, data["id"], tmp_path / "again")
    assert compared(workspace, encoded(data)).lines == []
    assert holds(lasting(data), lasting(json.loads(again.read_bytes())))


def row_lists(sheet):
    lists = ((name, getattr(sheet, name)) for name in sheet.__struct_fields__)
    return {
        name: rows
        for name, rows in lists
        if isinstance(rows, tuple) and rows and isinstance(rows[0], ListRow)
    }


def renamed(row):
    name = next(one for one in row.__struct_fields__ if one != "id")
    return replace(row, **{name: "Tout autre chose"})


@pytest.mark.parametrize("path", [*LIBRARIES, *(one for one in FILES if "-campaign" in one.stem)], ids=label)
def test_two_libraries_that_migrate_apart_merge_with_no_question(path, tmp_path):
    with ExitStack() as stack:
        for name in ("a", "b") if path in LIBRARIES else ():
            shutil.copytree(path.parent, tmp_path / name)
        one, other = sides = [stack.enter_context(library_in(tmp_path / name)) for name in ("a", "b")]
        for side in sides if path in FILES else ():
            import_file(side, path)
        assert one.campaigns()
        for campaign in (header.id for header in one.campaigns()):
            expected = {}
            for member in one.table(campaign).characters:
                lists = row_lists(member.sheet)
                new_rows = {name: (*rows[1:], renamed(rows[0])) for name, rows in lists.items()}
                change_sheet(one, member.id, **new_rows)
                change_sheet(other, member.id, notes="Ailleurs")
                expected[member.id] = replace(member.sheet, **new_rows, notes="Ailleurs")
            change(one, campaign, CAMPAIGN, name="Ici")
            change(other, campaign, CAMPAIGN, notes="Là")
            for page in one.pages(campaign):
                change(one, page.id, PAGE, text="Ici")
                change(other, page.id, PAGE, gm_text="Là")
            files = [send(side, campaign, tmp_path / "file").read_bytes() for side in (other, one)]
            for side, file in zip(sides, files, strict=True):
                assert {line.status for line in compared(side, file).lines} == {"incoming", "kept"}
                accept(side, file)
                assert {member: sheet_of(side, member) for member in expected} == expected
                assert (side.campaign(campaign).name, side.campaign(campaign).notes) == ("Ici", "Là")
                assert {(page.text, page.gm_text) for page in side.pages(campaign)} <= {("Ici", "Là")}


def test_a_diary_that_the_gm_had_in_format_2_outlives_its_becoming_private(workspace, tmp_path):
    path = FIXTURES / "format-2" / "files" / "loop-character.cartable"
    with library_in(tmp_path / "home") as home:
        kid = import_file(workspace, path).id
        import_file(home, path)
        diary = workspace.pages(kid)
        content = writer.encode(writer.character_contents(home, home.character(kid)))
        assert (json.loads(content)["pages"], compared(workspace, content).lines) == ([], [])
        accept(workspace, content)
        assert workspace.pages(kid) == diary != []
