"""A log that comes again brings only what is new."""

import json
import shutil

import pytest
from msgspec.structs import replace

from core.exchange.importing import import_file, together
from core.model.changes import Change, patches_between
from core.model.errors import Refusal
from core.play.log.remembering import write_line
from core.play.roster import roster
from core.storage.library import LogScope
from tests.core.exchange.support import encoded, library_in, send
from tests.helpers import ROOT


def edited(path, **values):
    data = json.loads(path.read_bytes())
    data["log"][0] |= values
    copy = path.with_stem("edited")
    copy.write_bytes(encoded(data))
    return copy


@pytest.mark.parametrize("values", [{"stake": "v2"}, {"who": "Maja"}, {"session": 4}])
def test_an_earlier_file_does_not_take_back_an_edit_made_in_a_file(workspace, tmp_path, values):
    campaign = roster.create_campaign(workspace, "loop", "Été")
    line = write_line(workspace, LogScope(campaign), "v1")
    first = send(workspace, campaign, tmp_path / "1.cartable")
    copy = edited(first, **values)
    import_file(workspace, copy)
    assert import_file(workspace, copy).outcome == "identical"
    second = send(workspace, campaign, tmp_path / "2.cartable")
    with library_in(tmp_path / "other") as other:
        import_file(other, first)
        import_file(other, second)
        for library in (workspace, other):
            before = library.log(LogScope(campaign))
            import_file(library, first)
            assert library.log(LogScope(campaign)) == before
            assert {name: getattr(library.entry(line), name) for name in values} == values


@pytest.mark.parametrize("game", ["loop", "brigades", "impact"])
def test_a_file_of_an_older_release_brings_nothing_to_its_own_library(tmp_path, game):
    fixtures = ROOT / "tests" / "fixtures" / "format-2"
    shutil.copytree(fixtures / "library", tmp_path / "own")
    with library_in(tmp_path / "own") as own:
        assert import_file(own, fixtures / "files" / f"{game}-campaign.cartable").outcome == "identical"


def test_a_bulk_insert_never_replaces_an_entry(workspace):
    campaign = roster.create_campaign(workspace, "loop", "Été")
    line = workspace.entry(write_line(workspace, LogScope(campaign), "v1"))
    with pytest.raises(Refusal, match="changed in the meantime"):
        workspace.apply(Change("", (), added=(replace(line, stake="v2"),)))
    assert workspace.log(LogScope(campaign)) == [line]


def test_one_step_can_withdraw_an_entry_and_bring_it_back(workspace, tmp_path):
    campaign = roster.create_campaign(workspace, "loop", "Été")
    line = workspace.entry(write_line(workspace, LogScope(campaign), "v1"))
    result = import_file(workspace, send(workspace, campaign, tmp_path / "1.cartable"))
    changes = Change("", patches_between(line, None)), Change("", (), added=(line,))
    for change in changes:
        workspace.apply(change)
    workspace.stack.done[:] = [together(replace(result, change=change) for change in changes)]
    for act in (workspace.undo, workspace.redo):
        act()
        assert workspace.log(LogScope(campaign)) == [line]
