"""A relationship, a tie or a trait that links to a person of the notebook."""

import json

import pytest

from core.exchange.exporting import export_campaign, export_character
from core.exchange.importing import import_file
from core.exchange.markdown import sheet_markdown
from core.games.brigades.sheet import Tie
from core.games.impact.sheet import Named
from core.games.loop.sheet import Kid, Relationship
from core.model.kinds import CAMPAIGN, PAGE
from core.model.rows import linking_rows
from core.model.values import plain
from core.play.notebook.link_graph import link_graph
from core.play.roster import roster
from core.play.roster.sheet_links import people_for
from core.play.table import showing
from core.public.characters import public_character
from tests.core.exchange.support import library_in
from tests.core.exchange.table_support import hand_out, write_page
from tests.helpers import add, edit, sheet_of

LISTS = {
    "loop": ("relationships", Relationship("", "My aunt")),
    "flood": ("relationships", Relationship("", "My aunt")),
    "brigades": ("ties", Tie("", "My aunt")),
    "impact": ("marques", Named()),
}
NAME = ("relationships", 0, "name")


def table(workspace, game="loop", typed="[[Dr Thelin]]"):
    campaign = roster.create_campaign(workspace, game, "Lake")
    doctor = write_page(workspace, campaign, "Dr Thelin", category="person")
    zoe, (key, row) = add(workspace, game, "Zoé", campaign=campaign), LISTS[game]
    edit(workspace, zoe, (key,), (row,))
    edit(workspace, zoe, (key, 0, "name"), typed)
    return campaign, doctor, zoe


def drawn(workspace, campaign):
    graph = link_graph(workspace, campaign, None)
    return [(graph.nodes[one.start].name, one.words, graph.nodes[one.end].name) for one in graph.edges]


@pytest.mark.parametrize("game", LISTS)
def test_the_sheet_keeps_plain_words_and_the_link_outlives_a_rename(workspace, game):
    campaign, doctor, zoe = table(workspace, game, "[[dr thelin|Tata *Gro*]] (1)")
    roster.rename(workspace, PAGE, doctor, "The spy")
    assert [(row.name, row.link) for _, row in linking_rows(sheet_of(workspace, zoe)) if row.link] == [
        ("Tata *Gro* (1)", doctor)
    ]
    assert drawn(workspace, campaign) == [
        ("Zoé", "Tata *Gro* (1)" if game == "impact" else "My aunt", "The spy")
    ]
    markdown = sheet_markdown(workspace.games, workspace.character(zoe))
    assert "Tata" in markdown and doctor not in markdown and "[[" not in markdown


def test_the_link_goes_with_the_last_word_of_the_name(workspace):
    _, doctor, zoe = table(workspace)
    edit(workspace, zoe, NAME, "Aunt Thelin")
    assert sheet_of(workspace, zoe).relationships[0].link == doctor
    edit(workspace, zoe, NAME, "Bob")
    assert sheet_of(workspace, zoe).relationships[0].link == ""


def test_people_and_the_other_characters_are_offered(workspace):
    campaign, _, zoe = table(workspace)
    write_page(workspace, campaign, "Beach", category="place")
    add(workspace, "loop", "Malik", campaign=campaign)
    assert [one.name for one in people_for(workspace, workspace.character(zoe))] == ["Dr Thelin", "Malik"]


def test_a_copy_of_the_campaign_links_to_its_own_page(workspace, tmp_path):
    campaign, doctor, _ = table(workspace)
    roster.rename(workspace, PAGE, doctor, "The spy")
    export_campaign(workspace, workspace.campaign(campaign), tmp_path / "lake.cartable")
    with library_in(tmp_path / "other") as other:
        import_file(other, tmp_path / "lake.cartable")
        assert drawn(other, roster.duplicate(other, CAMPAIGN, campaign)) == [("Zoé", "My aunt", "The spy")]


def test_a_title_in_a_hand_written_sheet_waits_for_its_page(workspace, tmp_path):
    _, _, zoe = table(workspace, typed="Somebody")
    file = tmp_path / "zoe.cartable"
    export_character(workspace, workspace.character(zoe), file)
    written = {
        key: one for key, one in json.loads(file.read_bytes()).items() if key not in ("updated", "lineage")
    }
    file.write_text(json.dumps(written).replace("Somebody", "[[Dr Thelin]]"))
    with library_in(tmp_path / "other") as other:
        import_file(other, file)
        assert sheet_of(other, zoe).relationships[0].name == "Dr Thelin"
        assert import_file(other, file).change.is_empty
        campaign = roster.create_campaign(other, "loop", "Lake")
        doctor = write_page(other, campaign, "Dr Thelin", category="person")
        roster.move_character(other, zoe, campaign)
        roster.rename(other, PAGE, doctor, "The spy")
        assert drawn(other, campaign) == [("Zoé", "My aunt", "The spy")]


def test_brackets_that_a_sheet_already_held_stay_text(workspace, tmp_path):
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    write_page(workspace, campaign, "Bob", category="person")
    rows = (Relationship("[[Bob|B.]] and [[Ann]]", "Owes [[1d6]] crowns"), Relationship("Eve", ""))
    zoe = add(workspace, "loop", "Zoé", Kid(relationships=rows), campaign)
    edit(workspace, zoe, ("relationships", 0, "bond"), "Owes [[1d6]] crowns!")
    edit(workspace, zoe, ("relationships", 1, "name"), "[[Eva]]")
    edited = (Relationship(rows[0].name, "Owes [[1d6]] crowns!"), Relationship("Eva", "", link="Eva"))
    assert sheet_of(workspace, zoe).relationships == edited
    export_character(workspace, workspace.character(zoe), tmp_path / "sent.cartable")
    old = {
        "format": "cartable",
        "version": 2,
        "game": "loop",
        "id": zoe,
        "sheet": {"relationships": plain(rows)},
    }
    (tmp_path / "old.cartable").write_text(json.dumps(old))
    for name in ("sent", "old", hand_out(workspace, zoe, tmp_path / "given.cartable").stem):
        with library_in(tmp_path / name) as other:
            import_file(other, tmp_path / f"{name}.cartable")
            assert sheet_of(other, zoe).relationships[0] == (rows if name == "old" else edited)[0]


def test_players_get_the_link_only_with_its_page_and_their_edits_keep_it(workspace, tmp_path):
    campaign, doctor, zoe = table(workspace)
    roster.rename(workspace, PAGE, doctor, "The spy")
    sent = hand_out(workspace, zoe, tmp_path / "zoe.cartable")
    assert doctor not in sent.read_text("utf-8") and "spy" not in sent.read_text("utf-8")
    assert public_character(workspace, workspace.character(zoe)).sheet.relationships[0].link == ""
    with library_in(tmp_path / "player") as player:
        import_file(player, sent)
        edit(player, zoe, ("relationships", 0, "bond"), "My great-aunt")
        export_character(player, player.character(zoe), tmp_path / "back.cartable")
        import_file(workspace, tmp_path / "back.cartable")
        assert drawn(workspace, campaign) == [("Zoé", "My great-aunt", "The spy")]
        showing.reveal(workspace, doctor)
        import_file(player, hand_out(workspace, zoe, sent))
        assert drawn(player, campaign) == [("Zoé", "My great-aunt", "The spy")]
