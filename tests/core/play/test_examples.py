"""The example campaigns' chapters, and their played game sessions."""

import pytest

from core.exchange.for_players import export_for_players
from core.exchange.importing import import_file
from core.games import BUILT_IN
from core.model.log.entry import CLUE_FOUND, WRITTEN
from core.model.markdown import links
from core.model.text import set_language
from core.play.examples import add_played_examples
from core.play.notebook.maps import pins_of
from core.play.words.log_text import summarise
from core.storage.library import LogScope
from tests.core.exchange.support import library_in, send
from tests.helpers import reopened

# Read from the stories' faces, by each game's rules.
OUTCOMES = {
    "flood": ["success", "success", "failure"],
    "loop": ["success", "success", "failure"],
    "brigades": ["partial", "strong"],
    "impact": ["complication", "success"],
}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_example_has_a_linked_chapter_and_a_played_session(workspace, language):
    set_language(language)
    add_played_examples(workspace)
    with reopened(workspace) as again:
        assert sorted(header.game for header in again.campaigns()) == sorted(OUTCOMES)
        for header in again.campaigns():
            campaign, pages = again.campaign(header.id), again.pages(header.id)
            assert {page.category for page in pages} == {
                "chapter",
                "note",
                "place",
                "person",
                "clue",
                "map",
                "table",
            }
            (drawn,) = (page for page in pages if page.category == "map")
            assert drawn.picture and {page.known for _, page in pins_of(again, drawn)} == {True, False}
            text = "".join(page.text + page.gm_text for page in pages)
            assert "[[" not in text and set() < set(links.linked_ids(text)) <= {page.id for page in pages}
            assert {again.picture(page.picture)[:4] for page in pages if page.picture} == {b"\x89PNG"}
            assert any(clock.steps for clock in campaign.clocks)
            assert (campaign.session, len(campaign.titles)) == (2, 4)
            log = list(again.whole_log(LogScope(header.id)))[::-1]
            assert {CLUE_FOUND, WRITTEN} <= {entry.event for entry in log}
            read = BUILT_IN.of(header).rolls.read
            assert [read(entry.roll).outcome for entry in log if entry.roll] == OUTCOMES[header.game]
            assert all(entry.finished for entry in log)
            assert {summarise(BUILT_IN, entry).marks for entry in log if entry.roll} == {()}


def test_a_person_travels_in_the_gms_file_and_not_in_the_players(workspace, tmp_path):
    add_played_examples(workspace)
    summer = next(header.id for header in workspace.campaigns() if header.game == "loop")
    with library_in(tmp_path / "other") as other:
        import_file(other, send(workspace, summer, tmp_path / "gm.cartable"))
        assert other.pages(summer) == workspace.pages(summer)
    whole = (tmp_path / "gm.cartable").read_text(encoding="utf-8")
    for suffix in (".cartable", ".md", ".csv"):
        export_for_players(workspace, workspace.campaign(summer), path := tmp_path / f"players{suffix}")
        known = path.read_text(encoding="utf-8")
        assert "Get past the lodge unseen" in known
        # The watchman was rolled against, and is unknown. The robot is known, and its values are not.
        assert [(word in whole, word in known) for word in ("The watchman", "Stubborn")] == [
            (True, False)
        ] * 2


def test_the_examples_are_one_undo_and_leave_no_log_behind(workspace):
    add_played_examples(workspace)
    campaigns = [header.id for header in workspace.campaigns()]
    workspace.undo()
    assert workspace.campaigns() == [] and not workspace.undo()
    assert not any(workspace.pages(one) or workspace.log(LogScope(one)) for one in campaigns)
    workspace.redo()
    assert all(workspace.pages(one) and workspace.log(LogScope(one)) for one in campaigns)


def test_a_players_log_keeps_a_line_for_each_character(workspace, tmp_path):
    add_played_examples(workspace)
    summer = next(header.id for header in workspace.campaigns() if header.game == "loop")
    export_for_players(workspace, workspace.campaign(summer), path := tmp_path / "players.cartable")
    with library_in(tmp_path / "player") as player:
        import_file(player, path)
        here, there = (
            summarise(BUILT_IN, one.log(LogScope(summer))[0]).changes for one in (workspace, player)
        )
    assert len(there) == 2 and list(map(str, there)) == list(map(str, here))
