"""The GM's screen, the rules and maps, on paper."""

from io import BytesIO

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtCore import QSizeF

from core.games import BUILT_IN
from core.games.loop.sheet import Kid
from core.games.own.starting_points import IDS, starting_definition
from core.model.definition import FieldDefinition
from core.model.documents import Clock
from core.model.kinds import CAMPAIGN, PAGE
from core.model.own_values import OwnValue
from core.model.text import in_language
from core.play import rulebooks
from core.play.notebook import maps
from core.play.roster import editing, roster
from core.play.table.gm_screen import gm_screen
from gui.printing.command import write_pdf
from gui.printing.dialog import PrintDialog
from gui.printing.gm_screen import lay_out_screen
from gui.printing.notebook import lay_out_notebook
from gui.printing.notebook_dialog import NotebookPrintDialog
from gui.printing.output import pdf_of, size_of
from gui.printing.page_elements import Run, Typeface
from gui.shell.help_window import HelpWindow
from tests.core.exchange.support import change, png
from tests.core.exchange.table_support import write_page
from tests.gui.test_page_gestures import sheets
from tests.gui.test_printing import assert_nothing_is_cut, marks, texts
from tests.gui.test_printing_dialog import desk  # noqa: F401
from tests.helpers import add
from tests.own_game_support import own_campaign

pytestmark = pytest.mark.usefixtures("qapp")


def table_of(workspace, game_id, count, clocks=4):
    if game_id in IDS:
        campaign = own_campaign(workspace, starting_definition(game_id))
        sheets = [workspace.game_of(workspace.campaign(campaign)).new_sheet()]
    else:
        campaign, example = roster.create_campaign(workspace, game_id, "Été"), BUILT_IN[game_id].example()
        change(workspace, campaign, CAMPAIGN, state=example.state)
        sheets = list(example.sheets.values())
    for number in range(count):
        add(
            workspace,
            workspace.campaign(campaign).game,
            f"Nom{number}",
            sheets[number % len(sheets)],
            campaign,
        )
    rows = (Clock(str(one), f"Marée{one}", 6, 1, one == 0, "Un\nL’eau monte") for one in range(clocks))
    change(workspace, campaign, CAMPAIGN, clocks=tuple(rows))
    return campaign


def printed(workspace, campaign, paper="a4"):
    pages = lay_out_screen(gm_screen(workspace, campaign), size_of(paper))
    assert_nothing_is_cut(pages)
    return [" ".join(run.text for _, run in marks(page, Run)) for page in pages]


def previewed(dialog):
    return " ".join(texts(PdfReader(BytesIO(pdf_of(dialog.preview.pages, "a4", "")))))


def with_house_rules(workspace, campaign):
    holder = workspace.campaign(campaign)
    fields = (
        FieldDefinition(id="fear", name="Dread", kind="number", secret=True),
        FieldDefinition(id="doom", name="Doom", kind="number", shared=True, secret=True, start=7),
    )
    rules = replace(rulebooks.draft_of(workspace, holder), figures={"luck_base": 20}, fields=fields)
    rulebooks.apply_rules(workspace, holder, rules)


@pytest.mark.parametrize("game_id", ["loop", "flood", "brigades", "impact", "no-rules", "twenty", "percent"])
def test_eight_characters_and_their_clocks_fit_one_page(workspace, game_id):
    with in_language("fr"):
        campaign = table_of(workspace, game_id, 8)
        aids = workspace.game_of(workspace.campaign(campaign)).play_aids(workspace.table(campaign))
        wanted = [
            *(f"Nom{one}" for one in range(8)),
            "Marée0",
            "Marée3",
            "1/6 · secret",
            "L’eau monte",
            "des secrets",
        ]
        wanted += [str(aid.title) for aid in aids]
        for paper in ("a4", "letter"):
            (page,) = printed(workspace, campaign, paper)
            assert [one for one in wanted if one not in page] == []


def test_a_long_outcome_cuts_no_word_of_the_column_beside_it(workspace):
    rules = starting_definition("sixes")
    (roll,) = rules.rolls
    outcomes = tuple(replace(one, text="It goes on and on. " * 6) for one in roll.outcomes)
    campaign = own_campaign(workspace, replace(rules, rolls=(replace(roll, outcomes=outcomes),)))
    for number in range(8):
        add(workspace, "own", f"Nom{number}", campaign=campaign)
    (page,) = printed(workspace, campaign)
    assert "Otherwise" in page


def test_eight_kids_are_printed_at_full_size(workspace):
    with in_language("fr"):
        (page,) = lay_out_screen(gm_screen(workspace, table_of(workspace, "loop", 8)), size_of("a4"))
    assert page.scale >= 1


def test_no_row_of_a_table_is_cut_between_two_sheets(workspace):
    rows = "".join(f"| R{one} | from{one} {'word ' * 25} to{one} |\n" for one in range(4))
    campaign = table_of(workspace, "loop", 0)
    write_page(workspace, campaign, "Rules", text=f"Above\n\n| A | B |\n|---|---|\n{rows}\nUnder it")
    for height in range(270, 400, 13):
        pages = lay_out_notebook(
            workspace, workspace.pages(campaign), "Lake", Typeface(), QSizeF(300, height)
        )
        printed = sheets(pages)
        for one in range(4):
            (sheet,) = [sheet for sheet in printed if f"from{one}" in sheet]
            assert f"to{one}" in sheet
        assert all(any(word in sheet for word in ("Above", "from", "Under")) for sheet in printed)
        assert "".join(printed).count("Under") == 1


def test_the_screen_has_each_players_values_under_the_house_rules(workspace):
    campaign = table_of(workspace, "loop", 0)
    with_house_rules(workspace, campaign)
    anna = Kid(age=12, luck=3, conditions=("scared",), pride_used=True, own={"fear": OwnValue(number=4)})
    add(workspace, "loop", "Anna", anna, campaign)
    add(workspace, "loop", "Bob", Kid(age=14, luck=6, problem="Debts"), campaign)
    add(workspace, "loop", "Villain", campaign=campaign, npc=True)
    screen = gm_screen(workspace, campaign)
    lines = {str(line.label): [cell.words for cell in line.cells] for line in screen.lines}
    wanted = {
        "Conditions": ["Scared", ""],
        "Luck": ["3/8", "6/6"],
        "Pride used": ["yes", ""],
        "Problem": ["", "Debts"],
        "Dread": ["4", "0"],
    }
    assert {label: lines[label] for label in wanted} == wanted
    assert "Doom: 7" in screen.aids[0].sentences


@pytest.mark.parametrize(("count", "clocks", "sheets"), [(0, 0, 1), (9, 4, 2), (20, 4, 3), (3, 40, 2)])
def test_a_larger_table_goes_on_over_more_pages(workspace, count, clocks, sheets):
    pages = printed(workspace, table_of(workspace, "loop", count, clocks))
    names = [*(f"Nom{one}" for one in range(count)), *(f"Marée{one}" for one in range(clocks))]
    assert len(pages) == sheets
    assert [one for one in names if " ".join(pages).split().count(one) != 1] == []


def test_long_texts_are_cut_short_to_keep_one_page(workspace):
    campaign, long = table_of(workspace, "loop", 7), "Mot après mot. " * 60
    add(workspace, "loop", long, Kid(problem=long, drive=long, pride=long), campaign, player=long)
    (page,) = printed(workspace, campaign)
    assert "…" in page


def test_the_command_prints_a_campaigns_screen_in_landscape(workspace, tmp_path):
    campaign = table_of(workspace, "impact", 2)
    write_pdf(workspace, "ete", tmp_path / "a.pdf")
    (page,) = PdfReader(tmp_path / "a.pdf").pages
    assert (page.mediabox.width, page.mediabox.height) == (842, 595)
    assert "Marée0" in page.extract_text()
    add(workspace, "impact", "Été", campaign=campaign)
    write_pdf(workspace, "Été", tmp_path / "a.pdf")
    assert "Marée0" not in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()


def test_the_dialog_offers_the_screen_to_the_gm_and_the_rules_as_played(desk, workspace):  # noqa: F811
    campaign = table_of(workspace, "loop", 1)
    with_house_rules(workspace, campaign)
    dialog = PrintDialog(desk, desk.window, None, campaign)
    dialog.scopes["screen"].click()
    assert "Marée0" in previewed(dialog)
    dialog.scopes["rules"].click()
    assert "20, instead of 15" in previewed(dialog)
    change(workspace, campaign, CAMPAIGN, for_players=True)
    assert not PrintDialog(desk, desk.window, None, campaign).scopes["screen"].isEnabled()


def test_the_rules_window_prints_the_game_that_it_shows(desk, workspace):  # noqa: F811
    campaign, dialogs = workspace.campaign(own_campaign(workspace, starting_definition("twenty"))), []
    game = workspace.game_of(campaign)
    rules = HelpWindow(
        desk.window,
        workspace.games,
        game,
        lambda shown: dialogs.append(PrintDialog(desk, desk.window, None, campaign.id, shown)),
    )
    rules.go_to("rules/own")
    rules.print_button.click()
    assert all(str(one) in previewed(*dialogs) for one in (game.title, "The rules as applied", "d20"))


def test_a_map_prints_hidden_pins_only_once_the_gm_ticks_them(desk, workspace):  # noqa: F811
    campaign = table_of(workspace, "loop", 0)
    atlas = write_page(workspace, campaign, "Île", category="map", known=True)
    editing.set_picture(workspace, PAGE, atlas, png(30, 20))
    for name, x in (("Port", 0.2), ("Grotte", 0.8)):
        maps.place_pin(workspace, atlas, write_page(workspace, campaign, name, known=name == "Port"), x, 0.5)
    dialog = NotebookPrintDialog(desk, desk.window, campaign, atlas)
    dialog.gm_text.click()
    assert [name in previewed(dialog) for name in ("Port", "Grotte")] == [True, False]
    assert not dialog.unknown.isHidden()
    dialog.unknown.click()
    assert "Grotte" in previewed(dialog)
    assert dialog.preview.pages[0].size == size_of("a4").transposed()
