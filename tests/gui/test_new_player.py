"""What a new player must not miss: a row removed by mistake, the points left, the whole of a name."""

from itertools import pairwise

import pytest
from PySide6.QtWidgets import QScrollArea

from core.games.brigades.sheet import Brigadiste, Skill
from core.games.impact.sheet import Named, Sheet
from core.model.kinds import CHARACTER
from core.model.text import say
from core.play.roster import creation
from gui import preferences
from gui.form.containers import RowsEditor
from gui.widgets import painting
from tests.gui.driver import button, click, settle
from tests.gui.test_guide import create, set_dots
from tests.helpers import add, sheet_of


@pytest.mark.parametrize("game", ["loop", "brigades", "impact"])
def test_removing_any_row_of_a_sheet_is_announced_with_undo(app, game):
    made = creation.create_random(app.workspace, game)
    whole = sheet_of(app.workspace, made)
    page = app.select(CHARACTER, made)
    lists = [one for one in page.findChildren(RowsEditor) if one.field.value]
    assert lists
    for rows in lists:
        last = rows.field.rows[-1]
        page.form.editor(last.path).remove.click()
        settle()
        assert app.toast().startswith(f"Removed: {str(last.shown())[:10]}")
        click(button(app.window, "Undo"))
        assert sheet_of(app.workspace, made) == whole


def test_adding_a_row_and_removing_it_blank_are_not_announced(app):
    page = app.select(CHARACTER, add(app.workspace, "brigades", "Ana"))
    rows = page.form.editor(("skills",))
    before = rows.field.value
    click(rows.add)
    click(page.form.editor(("skills", len(before))).remove)
    assert (rows.field.value, app.toast()) == (before, "")


def test_in_large_text_the_points_left_stay_in_sight(app):
    app.window.handlers.prefer(preferences.TEXT_SIZE, "150")
    settle()
    app.window.resize(1366, 740)
    page = create(app, "Create")
    page.go_to(2)
    settle()
    assert page.summary.isHidden() and page.budget.text() == ""
    area = next(one for one in page.findChildren(QScrollArea) if one.isAncestorOf(page.cards[0]))
    area.ensureWidgetVisible(page.cards[0].form.editor(("skills", "empathize")))
    assert page.budget.text() == "10 skill points left"
    set_dots(page.cards[0].form, ("skills", "empathize"), 1)
    assert page.budget.text() == "9 skill points left"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_name_of_the_current_step_is_whole(app, monkeypatch, language):
    app.restart(language)
    page = create(app, say("Create"))
    paint, cut = painting.text, {}

    def noting(painter, area, words, *look):
        cut[words] = paint(painter, area, words, *look)
        return cut[words]

    monkeypatch.setattr(painting, "text", noting)
    for index, step in enumerate(page.steps.buttons):
        page.go_to(index)
        step.grab()
        assert cut[step.words] is False


def test_a_roll_names_a_long_trait_in_full(app):
    name = "A favour to call in, in high places"
    app.select(CHARACTER, add(app.workspace, "impact", "Isaure", Sheet(marques=(Named(name),)))).roll()
    settle()
    assert button(app.roll, name).isVisible()


def test_a_long_skill_leaves_no_hole_among_the_tiles(app):
    names = ("Bluff", "Dig through every file in the town hall", "Mend", "Hide")
    sheet = Brigadiste(skills=tuple(Skill(name, 1) for name in names))
    app.select(CHARACTER, add(app.workspace, "brigades", "Ana", sheet)).roll()
    settle()
    tiles = [button(app.roll, name) for name in names]
    for top in {tile.y() for tile in tiles}:
        line = [tile.geometry() for tile in tiles if tile.y() == top]
        assert (line[0].left(), line[-1].right()) == (0, app.roll.form.board.width() - 1)
        assert all(0 < after.left() - one.right() <= 6 for one, after in pairwise(line))
