"""A chapter with maps, links, random tables and lists, in the real window: prepared, run and shared."""

from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtWidgets import QApplication

from core.games.loop.sheet import Relationship
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.play.roster import roster
from core.storage.library import LogScope
from tests.gui.driver import all_text, answering, button, click, pick, press, pressing, type_in
from tests.gui.notebook_support import editor_of, keys
from tests.gui.test_gm_screen import previewed
from tests.gui.test_lists_to_tick import click_box
from tests.gui.test_maps import drop
from tests.gui.test_whole_chapter import command, naming, write_page
from tests.helpers import add, edit


def titled(app, kind, title):
    app.add_page(kind)
    app.activate()
    keys(app.page.page_view.title, f"{title}\n")
    return app.page.page_view


def spot(canvas, x, y):
    area = canvas.shown_area()
    return QPoint(round(area.x() + x * area.width()), round(area.y() + y * area.height()))


def pins_on(canvas):
    return {pill.name: (round(pill.x, 1), round(pill.y, 1)) for pill in canvas.pills.values()}


def prepare_tables(app):
    """Every throw gives "3 SECRET gulls": the rows are alike, and so are those of the table inside."""
    view = titled(app, "Random table", "Encounters")
    QApplication.clipboard().setText("d6\tWhat\n1-2\t3 [[Birds]]\n4-6\t3 [[Birds]]\n")
    view.gm_text.editor.paste()
    click(view.edit_button)
    table, part = view.page_id, view.random_table
    assert "No row has 3" in part.remarks.text() and "No page is titled “Birds”" in part.remarks.text()
    assert "(2/5)" in part.rows.toPlainText() and view.gm_text.isHidden()
    titled(app, "Random table", "Birds")
    QApplication.clipboard().setText("Result\nSECRET gulls\nSECRET gulls\n")
    view.gm_text.editor.paste()
    click(view.edit_button)
    assert part.about.text().startswith("2 rows")
    app.select(PAGE, table)
    assert "Birds" not in part.remarks.text()
    return table


def prepare_map(app, picture, quay):
    view = titled(app, "Map", "The bay")
    canvas, file, rows = view.map.canvas, QMimeData(), app.window.roster.model
    Image.new("RGB", (400, 200), "teal").save(picture)
    file.setUrls([QUrl.fromLocalFile(picture)])
    assert drop(canvas, file, QPoint(50, 80))
    click(view.edit_button)
    assert drop(canvas, rows.mimeData([rows.locate(quay)]), spot(canvas, 0.2, 0.5))
    # The first is also the start of the chapter's title. The second is a map.
    for title, downs, x in (("SECRET tower", 0, 0.5), ("SECRET cellar", 4, 0.8)):

        def answer(dialog, title=title, downs=downs):
            type_in(dialog.line, title)
            for key in (*[Qt.Key.Key_Down] * downs, Qt.Key.Key_Return):
                press(dialog.line, key)

        with answering(answer):
            click(canvas, spot(canvas, x, 0.5))
    assert pins_on(canvas) == {"Quay": (0.2, 0.5), "SECRET tower": (0.5, 0.5), "SECRET cellar": (0.8, 0.5)}
    click(canvas, spot(canvas, 0.8, 0.5))
    assert view.map.invitation.isVisible()
    click(button(app.page, "Back to the map “The bay”"))
    return view.page_id


def links_of(app):
    click(button(app.page.main, "Links"))
    graph = app.page.main.links.view.diagram.graph
    return {node.name: str(node.advice) for node in graph.nodes.values()}


def test_a_chapter_is_prepared_by_sight_then_run(app, tmp_path):
    campaign = roster.create_campaign(app.workspace, "loop", "Summer")
    zoe = add(app.workspace, "loop", "Zoé", campaign=campaign)
    edit(app.workspace, zoe, ("relationships",), (Relationship("", "My aunt"),))
    notes = app.select(CAMPAIGN, campaign).main.notes
    click(notes.edit_button)
    keys(notes.text.editor, "[ ] SECRET map\nSnacks")
    click(notes.edit_button)
    titled(app, "Chapter", "SECRET tower of the bay")
    lamp = write_page(app, "Clue", "Lamp", "Still warm", "")
    write_page(app, "Person", "Odile", "A gardener", "SECRET spy")
    assert links_of(app)["Lamp"] == "“Lamp” is found nowhere."
    prepare_tables(app)
    quay = write_page(app, "Place", "Quay", "Wet planks", "[[Lamp\n, [[Encount\n")
    bay = prepare_map(app, tmp_path / "bay.png", quay)
    editor = editor_of(app.select(PAGE, lamp).page_view, "gm_text")
    app.activate()
    editor.setFocus()
    keys(editor, "From [[SECRET tower]]")
    name = app.select(CHARACTER, zoe).form.editor(("relationships", 0, "name")).control
    app.activate()
    name.setFocus()
    keys(name, "[[Odi\n")
    view = app.select(PAGE, bay).page_view
    assert links_of(app) == {
        "Lamp": "",
        "Odile": "",
        "Quay": "No clue leads to Quay.",
        "SECRET tower": "Only one clue leads to SECRET tower.",
        "Zoé": "",
    }

    def read_screen(dialog):
        click(dialog.scopes["screen"])
        assert len(dialog.preview.pages) == 1 and "Zoé" in previewed(dialog)
        dialog.reject()

    app.select(CAMPAIGN, campaign)
    with answering(read_screen):
        command(app, "Print or export to PDF…").trigger()

    app.window.handlers.show_players_screen()
    app.activate()
    screen, canvas = app.window.players_screen, view.map.canvas
    app.select(PAGE, bay)
    click(button(app.page, "Show to players"))
    assert not screen.backdrop.pills
    click(canvas, spot(canvas, 0.2, 0.5))
    click(button(app.page, "Show to players"))
    click(button(app.page, "Give Lamp"))
    click(button(app.page, "Draw from “Encounters”"))
    drawn = [one for one in app.workspace.whole_log(LogScope(campaign)) if one.draw]
    assert [(one.stake, one.secret) for one in drawn] == [("3 SECRET gulls", True)]
    click(view.back_button)
    click(button(app.page, "Show to players"))
    assert [pill.name for pill in screen.backdrop.pills] == ["Quay"]
    assert "SECRET" not in all_text(screen, hidden_too=True)
    click_box(app.select(CAMPAIGN, campaign).main.notes.text.view, 0)
    assert app.workspace.campaign(campaign).notes.strip() == "- [x] SECRET map\n- [ ] Snacks"

    def for_zoe(dialog):
        pick(dialog.reader, zoe)
        pressing("Export…")(dialog)

    path = tmp_path / "zoe.cartable"
    with answering(for_zoe, naming(path)):
        command(app, "For the players, without secrets…").trigger()
    assert "SECRET" not in path.read_text(encoding="utf-8")
    app.quit()
    app.folder = tmp_path / "player"
    app.start()
    with answering(naming(path)):
        click(button(app.page, "Import a file…"))
    view = app.select(PAGE, bay).page_view
    assert pins_on(view.map.canvas) == {"Quay": (0.2, 0.5)}
    click(view.map.canvas, spot(view.map.canvas, 0.2, 0.5))
    assert view.text.view.toPlainText() == "Wet planks"
    assert links_of(app) == {"Lamp": "", "Quay": ""}
