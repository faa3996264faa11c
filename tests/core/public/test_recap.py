"""Written lines, titles and the recap of a game session."""

import csv

import pytest
from msgspec.structs import replace

from core.exchange import exporting
from core.exchange.importing import import_file
from core.model.changes import Change, patches_between
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.model.markdown.links import link
from core.model.values import MAX_TEXT
from core.play.log import remembering
from core.play.notebook import notebook
from core.play.random_tables import drawing
from core.play.rolls import corrections
from core.play.roster import roster
from core.play.table import showing
from core.public import recap
from core.public.log import public_log
from core.public.table import public_table
from core.storage.library import Library, LogScope
from core.workspace import Workspace
from tests.helpers import add, do, edit, start_roll, take


def roll(workspace, kid, stake, face):
    rolling = start_roll(workspace, kid, trait="sneak")
    rolling.stake = stake
    take(rolling, "throw", [face] + [1] * (rolling.steps()[0].dice[0].count - 1))
    rolling.finish()
    return rolling.entry.id


@pytest.fixture
def scope(workspace):
    return LogScope(roster.create_campaign(workspace, "loop", "Summer"))


def test_a_draw_and_an_exclamation_read_as_sentences(workspace, scope):
    ana = add(workspace, "loop", "Ana", campaign=scope.campaign)
    table = notebook.blank_page(workspace, workspace.campaign(scope.campaign), "table", "Birds")
    notebook.add_pages(workspace, table := replace(table, gm_text="- A swan"))
    remembering.hide_line(workspace, drawing.draw(workspace, table).id, False)
    roll(workspace, ana, "The swan attacks!", 1)
    assert "A swan. The swan attacks! Ana suffers a setback." in recap.written_recap(workspace, scope, 1).text


def test_a_recap_tells_the_session_and_keeps_the_secrets_apart(workspace, scope):
    ana = add(workspace, "loop", "Ana", campaign=scope.campaign)
    badge = notebook.blank_page(workspace, workspace.campaign(scope.campaign), "clue", "The badge")
    notebook.add_pages(workspace, badge)
    remembering.write_line(workspace, scope, "Last week")
    do(workspace, "new_session", scope.campaign)
    remembering.set_titles(workspace, scope.campaign, 2, 1, "The birds", "The bus")
    remembering.write_line(workspace, scope, "Ana lies to her mother")
    roll(workspace, ana, "Slip past the guard", 6)
    roll(workspace, ana, "", 1)
    corrections.cancel(workspace, roll(workspace, ana, "A mistake", 1))
    do(workspace, "new_scene", scope.campaign)
    remembering.write_line(workspace, scope, "The guard saw her", secret=True)
    showing.reveal(workspace, badge.id)
    edit(workspace, ana, ("xp",), 1)
    edit(workspace, ana, ("xp",), 3)
    do(workspace, "new_session", scope.campaign)
    edit(workspace, ana, ("xp",), 4)

    page, found = recap.written_recap(workspace, scope, 2), link(badge.id, "The badge")
    assert page.name == "Recap of session 2: The birds"
    assert page.text.strip().split("\n\n") == [
        "## Scene 1: The bus",
        "Ana lies to her mother. Ana manages to slip past the guard.",
        "## Scene 2",
        f"A clue comes to light: {link(badge.id, 'the badge')}.",
        "## Clues found",
        f"- {found}",
        "## On the sheets",
        "- Ana earns 3 XP.",
    ]
    assert page.gm_text.strip() == "## Scene 2\n\nThe guard saw her."
    copied = recap.recap_for_chat(workspace, page)
    assert "• The badge" in copied and "saw her" not in copied and "cartable" not in copied


def test_a_kept_recap_holds_its_edits_until_it_is_written_again(workspace, scope):
    remembering.write_line(workspace, scope, "First")
    written = recap.written_recap(workspace, scope, 1)
    assert recap.kept_recap(workspace, written) is None
    recap.keep_recap(workspace, written)
    workspace.apply(Change("", patches_between(written, replace(written, text="My own words"))))
    remembering.write_line(workspace, scope, "Second")
    showing.reveal(workspace, written.id)
    showing.take_back(workspace, written.id)
    again = recap.written_recap(workspace, scope, 1)
    assert (recap.kept_recap(workspace, again).text, again.known) == ("My own words", False)
    recap.keep_recap(workspace, again)
    [page] = workspace.pages(scope.campaign)
    assert (page.text.strip(), page.gm_text) == ("## Scene 1\n\nFirst.\n\nSecond.", "")
    assert "My own words" in [one.document.text for one in workspace.library.history(PAGE, page.id)]


def test_a_recap_too_long_for_a_page_says_where_the_rest_is(workspace, scope):
    for letter in "ab":
        remembering.write_line(workspace, scope, letter * (MAX_TEXT * 2 // 3))
    page = recap.written_recap(workspace, scope, 1)
    recap.keep_recap(workspace, page)
    assert page.text.endswith("aaa.\n\nThe rest is in the log.")


def test_a_line_stays_text_and_leaves_the_players_log_when_hidden_or_struck_out(workspace):
    scope = LogScope(character=add(workspace, "impact", "Orso"))
    words = "# <b>[x]</b> *@all*"
    line = remembering.write_line(workspace, scope, words)
    page = recap.written_recap(workspace, scope, 1)
    assert page.character == scope.character
    assert (
        recap.recap_for_chat(workspace, page).replace("\\", "").endswith(words.replace("@", "@\u200b") + ".")
    )
    for withdraw in (remembering.hide_line, remembering.strike_line):
        assert [one.stake for one in public_log(workspace, workspace.log(scope))] == [words]
        withdraw(workspace, line, True)
        assert list(public_log(workspace, workspace.log(scope))) == []
        workspace.undo()
    with pytest.raises(Refusal, match="Write something"):
        remembering.write_line(workspace, scope, " ")


def test_titles_reach_the_players_and_the_exports(workspace, scope, tmp_path):
    remembering.write_line(workspace, scope, "Hello")
    remembering.set_titles(workspace, scope.campaign, 1, 1, "*Birds*", "=bus")
    assert public_table(workspace, scope.campaign).table.campaign.titles == {"1": "*Birds*", "1.1": "=bus"}
    for name in ("log.md", "log.csv"):
        exporting.export_log(workspace, scope, "Summer", tmp_path / name)
    markdown = (tmp_path / "log.md").read_text(encoding="utf-8")
    assert "## Session 1: \\*Birds\\* · " in markdown and "### Scene 1: =bus\n" in markdown
    lines = (tmp_path / "log.csv").read_text(encoding="utf-8-sig").splitlines()
    assert [row[-2:] for row in csv.reader(lines, delimiter=lines[0][6])] == [
        ["Session title", "Scene title"],
        ["*Birds*", "'=bus"],
    ]


def test_lines_and_titles_written_in_two_libraries_merge(workspace, scope, tmp_path):
    other, file = Workspace(Library(tmp_path / "other")), tmp_path / "summer.cartable"

    def send(source, target):
        exporting.export_campaign(source, source.campaign(scope.campaign), file)
        import_file(target, file, True)

    line = remembering.write_line(workspace, scope, "Frist")
    remembering.set_titles(workspace, scope.campaign, 1, 1, "Birds", "Gone soon")
    send(workspace, other)
    remembering.set_titles(workspace, scope.campaign, 1, 2, "Birds", "The tower")
    remembering.set_titles(other, scope.campaign, 1, 1, "Talking birds", "")
    remembering.rewrite_line(other, line, "First")
    send(other, workspace)
    other.library.close()
    assert workspace.campaign(scope.campaign).titles == {"1": "Talking birds", "1.2": "The tower"}
    assert {entry.stake: entry.secret for entry in workspace.log(scope)} == {"First": False, "Frist": True}
