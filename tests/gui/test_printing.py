"""Sheets on paper, checked by reading the PDF back."""

import errno
import io
import os
import re
from collections import Counter

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtCore import QBuffer, QLocale
from PySide6.QtGui import QColor, QImage, QPainter, QPalette

from core.games import BUILT_IN, impact
from core.games.brigades.state import BrigadesState
from core.games.impact.sheet import LightWound, Sheet
from core.games.impact.variant import IMPACT
from core.games.loop.sheet import Attributes, Item, Kid, Skills
from core.model.errors import Refusal
from core.model.forms.fields import Rating, Rows, TextBox, find, walk
from core.model.kinds import CAMPAIGN, CHARACTER
from core.model.text import set_language
from core.model.values import set_at
from core.play.roster import editing, roster
from gui.printing import content
from gui.printing.command import write_pdf
from gui.printing.output import pages_of, pdf_of, usual_paper
from gui.printing.page_elements import Border, Masthead, Pip, Run, Sign
from tests.helpers import add
from tests.secrets.test_restoring import change

pytestmark = pytest.mark.usefixtures("qapp")
every_game = pytest.mark.parametrize("game_id", BUILT_IN.ids)


def sheet_for(workspace, character_id):
    return content.of_character(workspace, workspace.character(character_id))


def read_back(sheet, paper="a4"):
    return PdfReader(io.BytesIO(pdf_of(pages_of([sheet], paper), paper, sheet.name)))


def texts(reader):
    return [re.sub(r"[ \t\u00a0]+", " ", page.extract_text()) for page in reader.pages]


def marks(page, kind):
    return [(y, mark) for y, strip in page.strips for mark in strip.marks if isinstance(mark, kind)]


def assert_nothing_is_cut(pages):
    """No text leaves the printable area or runs into another."""
    for page in pages:
        boxes = []
        for y, run in marks(page, Run):
            width = page.typeface.width(run.text, run.style) - 1
            boxes.append((run.x, y + run.y - run.style.value[0] * 0.75, run.x + width, y + run.y, run.text))
        for index, (left, top, right, bottom, text) in enumerate(boxes):
            assert left >= 0 and right * page.scale <= page.size.width() - 63.5, text
            assert top >= 0 and bottom * page.scale <= page.size.height() - 62, text
            for other in boxes[:index]:
                apart = right <= other[0] or other[2] <= left or bottom <= other[1] or other[3] <= top
                assert apart, (text, other[4])


def png(colour, width=90, height=60):
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(QColor(colour))
    buffer = QBuffer()
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())


@every_game
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_usual_and_blank_sheets_fit_one_page_in_french(workspace, game_id, paper):
    set_language("fr")
    game = BUILT_IN[game_id]
    ids = [add(workspace, game_id, name, sheet) for name, sheet in game.example().sheets.items()]
    pages = pages_of([content.blank(game), *(sheet_for(workspace, one) for one in ids)], paper)
    assert len(pages) == 1 + len(ids)
    assert_nothing_is_cut(pages)


@every_game
def test_every_text_of_a_sheet_reaches_the_pdf(workspace, game_id):
    game = BUILT_IN[game_id]
    sheet = next(iter(game.example().sheets.values()))
    for rows in [field for field in walk(game.sheet_sections(sheet)) if isinstance(field, Rows)]:
        sheet = set_at(sheet, rows.path, (*rows.value, *[rows.blank] * 3)[: rows.most])
    words = []
    shown = [section for section in game.sheet_sections(sheet) if not section.screen_only]
    off = {one.path for field in walk(shown) if field.hidden or field.screen_only for one in walk([field])}
    for field in walk(shown):
        if isinstance(field, TextBox) and field.path not in off:
            own = [f"w{len(words) + index}z" for index in range(25)]
            sheet = set_at(sheet, field.path, " ".join(own))
            words += own
    printed = sheet_for(workspace, add(workspace, game_id, "Bob", sheet))
    text = "\n".join(texts(read_back(printed)))
    assert len(words) > 100
    assert [word for word in words if word not in text] == []
    assert_nothing_is_cut(pages_of([printed], "a4"))


def test_a_long_sheet_flows_on_with_nothing_cut(workspace):
    notes = "\n".join(f"Ligne {number} des notes." for number in range(200))
    items = tuple(Item(f"Objet {number} du sac") for number in range(40))
    name = " ".join(f"Nom{number:02}" for number in range(50)) + "!"
    kid = Kid(notes=notes, items=items, pride="§" * 3000, problem="🎲 a😀b " * 60 + "Fin")
    sheet = sheet_for(workspace, add(workspace, "loop", name, kid))
    pages = texts(read_back(sheet))
    text = "\n".join(pages)
    assert [line.strip() for line in text.splitlines() if "Ligne" in line] == notes.splitlines()
    assert re.findall(r"Objet \d+ du sac", text) == [item.name for item in items]
    assert len(name) == 300 and name in " ".join(pages[0].split())
    assert text.count("§") == 3000
    assert "Fin" in text
    for number, page in enumerate(pages, 1):
        assert f"Page {number} of {len(pages)}" in page
        assert "Nom00 Nom01" in page
    assert "Notes (continued)" in pages[-1]
    assert_nothing_is_cut(pages_of([sheet], "a4"))


def test_a_name_longer_than_a_page_flows_too(workspace):
    pages = pages_of([sheet_for(workspace, add(workspace, "loop", "§" * 6000, player="¤" * 3000))], "a4")
    lines = [run.text for page in pages for _, run in marks(page, Run) if "…" not in run.text]
    assert ("".join(lines).count("§"), "".join(lines).count("¤")) == (6000, 3000)
    assert_nothing_is_cut(pages)


def test_paragraphs_and_empty_lines_are_kept(workspace):
    (page,) = pages_of([sheet_for(workspace, add(workspace, "loop", "Bob", Kid(notes="A\r\nB\n\nC")))], "a4")
    tops = {run.text: y for y, run in marks(page, Run)}
    assert tops["C"] - tops["B"] == pytest.approx(2 * (tops["B"] - tops["A"]))
    assert tops["B"] > tops["A"]


def test_text_stays_searchable_text(workspace):
    words = "fiche affluent l’été Cœur D&D -> 3x4 (A-B) 1+2 «ici»"
    bob = add(workspace, "loop", "<b>Bob</b>", Kid(notes=words), player="Éloïse")
    (text,) = texts(read_back(sheet_for(workspace, bob)))
    assert words in text and "<b>Bob</b>" in text and "Éloïse" in text


def test_what_is_not_for_paper_stays_off(workspace):
    kid = Kid(in_creation=True, type="geek", own_type="Hidden type")
    (text,) = texts(read_back(sheet_for(workspace, add(workspace, "loop", "Bob", kid, gm_notes="A robot"))))
    assert "Computer Geek" in text
    for words in ("robot", "Hidden type", "In creation", "points left", "Birthday", "secret"):
        assert words not in text


def test_dots_and_boxes_show_the_values(workspace):
    kid = Kid(
        age=11, luck=1, attributes=Attributes(2, 3, 4, 2), skills=Skills(sneak=3), conditions=("upset",)
    )
    (page,) = pages_of([sheet_for(workspace, add(workspace, "loop", "Bob", kid))], "a4")
    dots = [pip.marked for _, pip in marks(page, Pip) if pip.shape == "dot"]
    # Sixteen traits of five dots.
    assert (len(dots), sum(dots)) == (16 * 5, 11 + 3)
    assert (
        sum(pip.marked for _, pip in marks(page, Pip) if pip.shape == "box") == 1 + 3
    )  # A condition, and spent Luck.


@pytest.mark.parametrize(
    ("game_id", "words"),
    [
        ("loop", "Each 6 is a success"),
        ("brigades", "55 or more, catastrophe"),
        ("impact", "a 6 on a D6*: critical"),
    ],
)
def test_each_sheet_reminds_of_its_roll(workspace, game_id, words):
    for sheet in (content.blank(BUILT_IN[game_id]), sheet_for(workspace, add(workspace, game_id, "Bob"))):
        (page,) = pages_of([sheet], "a4")
        assert words in " ".join(run.text for _, run in marks(page, Run))


def small_print(sheet):
    return " ".join(texts(read_back(sheet))[0].split())


def test_impact_prints_its_intentions_and_its_danger_table():
    text = small_print(content.blank(BUILT_IN["impact"]))
    for words in (
        "Act Go straight for the result.",
        "Resist Protect yourself: the Danger drops one step",
        "+2 D6: Critical, Success. +1 D6: Success » Complication, Failure » Opportunity.",
        "MINIMAL — Contusion Light wound",
        "LOW — Light wound Serious wound",
        "NORMAL Contusion Serious wound Critical wound",
        "HIGH Light wound Critical wound Out of play",
    ):
        assert words in text


def test_the_danger_table_follows_the_rule():
    game = impact.make_game(replace(IMPACT, danger=IMPACT.danger | {"low": ("out", "", "contusion")}))
    assert "LOW Out of play — Contusion" in small_print(content.blank(game))


@pytest.mark.parametrize(("level", "die"), [("rebellion", "d4"), ("revolt", "d8"), ("revolution", "d12")])
def test_a_brigadiste_has_the_4r_die_of_the_campaign(workspace, level, die):
    campaign = roster.create_campaign(workspace, "brigades", "Docks")
    change(workspace, CAMPAIGN, campaign, state=BrigadesState(level=level))
    add(workspace, "brigades", "Bob", campaign=campaign)
    assert f"4R die · {die} " in small_print(*content.of_party(workspace, campaign))


def test_a_blank_brigadiste_has_the_4r_die_of_each_level():
    text = small_print(content.blank(BUILT_IN["brigades"]))
    assert "4R die Rébellion Rixe Révolte Révolution d4 d6 d8 d12" in text


@every_game
def test_a_sheet_has_its_games_header_and_our_fonts_alone_and_all_of_it_reads_back(workspace, game_id):
    set_language("fr")
    game = BUILT_IN[game_id]
    filled = sheet_for(
        workspace, add(workspace, game_id, "Éloïse", next(iter(game.example().sheets.values())))
    )
    for sheet in (filled, content.blank(game)):
        (page,), (read,) = pages_of([sheet], "a4"), read_back(sheet).pages
        assert [mark.game for _, mark in marks(page, Masthead)] == [game]
        fonts = {font.get_object()["/BaseFont"] for font in read["/Resources"]["/Font"].values()}
        assert {re.search(r"(\w+)(-|$)", name)[1] for name in fonts} == {"FiraSans", "IBMPlexSerif"}
        text = "".join(read.extract_text().split()).lower()
        assert [
            run.text for _, run in marks(page, Run) if "".join(run.text.split()).lower() not in text
        ] == []


def test_key_skills_are_marked_by_a_drawn_key(workspace):
    (page,) = pages_of([sheet_for(workspace, add(workspace, "loop", "Bob", Kid(type="geek")))], "a4")
    keyed = {y for y, sign in marks(page, Sign) if sign.name == "key-round"}
    assert len(keyed) == 3
    assert {"Calculate", "Program", "Comprehend"} <= {run.text for y, run in marks(page, Run) if y in keyed}


def test_each_sheet_of_a_party_agrees_with_its_own_character(workspace):
    set_language("fr")
    sheets = [
        sheet_for(workspace, add(workspace, "loop", "Alix", agreement=agreement))
        for agreement in ("feminine", "masculine")
    ]
    hers, his = ({run.text for _, run in marks(page, Run)} for page in pages_of(sheets, "a4"))
    assert {"Contrariée", "Blessée"} <= hers - his
    assert {"Contrarié", "Blessé"} <= his


@every_game
def test_a_blank_sheet_has_nothing_filled_in(game_id):
    (page,) = pages_of([content.blank(BUILT_IN[game_id])], "a4")
    assert {pip.marked for _, pip in marks(page, Pip)} == {False}
    assert [run.text for _, run in marks(page, Run) if re.fullmatch(r"[+−]?\d+|Unnamed", run.text)] == []


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_blank_brigadiste_has_lines_for_the_four_first_skills(paper):
    (page,) = pages_of([content.blank(BUILT_IN["brigades"])], paper)
    dots = Counter(y for y, pip in marks(page, Pip) if pip.shape == "dot")
    # Only a skill has six dots.
    assert list(dots.values()).count(6) >= 4


def test_a_blank_kid_has_no_age_and_so_no_luck():
    sheet = content.blank(BUILT_IN["loop"])
    lines = [run.text for _, run in marks(pages_of([sheet], "a4")[0], Run)]
    assert {"Name", "Player", "Luck", "Pride", "Age"} <= set(lines)
    assert not re.search("12|3|available|years", " ".join(lines))
    assert isinstance(find(sheet.sections, ("luck",)), content.Gap)


def test_the_portrait_is_printed_and_a_damaged_one_is_left_out(workspace):
    bob = add(workspace, "loop", "Bob")
    editing.set_picture(workspace, CHARACTER, bob, png("red"))
    sheet = sheet_for(workspace, bob)
    assert b"/Subtype /Image" in pdf_of(pages_of([sheet], "a4"), "a4", "")
    (image,) = [frame.image for _, frame in marks(pages_of([sheet], "a4")[0], Border) if frame.image]
    assert {image.pixelColor(corner, corner).name() for corner in (0, image.width() - 1)} == {"#ff0000"}
    damaged = replace(sheet, portrait=b"not a picture")
    assert b"/Subtype /Image" not in pdf_of(pages_of([damaged], "a4"), "a4", "")


def test_ink_is_the_same_in_a_dark_theme(workspace, qapp):
    sheet = sheet_for(workspace, roster.add_examples(workspace))

    def painted():
        image = QImage(596, 842, QImage.Format.Format_RGB32)
        image.fill(QColor("white"))
        with QPainter(image) as painter:
            pages_of([sheet], "a4")[0].paint(painter)
        return image

    light, palette = painted(), qapp.palette()
    qapp.setPalette(QPalette(QColor("#202020")))
    try:
        assert painted() == light
    finally:
        qapp.setPalette(palette)
    assert any(light.pixelColor(x, 65).name() == "#000000" for x in range(596))


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_paper_sizes(paper, size):
    box = read_back(content.blank(BUILT_IN["loop"]), paper).pages[0].mediabox
    assert (round(box.width), round(box.height)) == size


def test_the_usual_paper_follows_the_country():
    papers = [usual_paper(QLocale(name)) for name in ("fr_FR", "fr_CA", "en_US", "en_GB", "C")]
    assert papers == ["a4", "letter", "letter", "a4", "a4"]


def test_the_command_finds_a_character_by_name(workspace, tmp_path):
    add(workspace, "loop", "Éloïse Cœur")
    out = tmp_path / "fiche d’été.pdf"
    with pytest.raises(Refusal, match="Nobody"):
        write_pdf(workspace, "Nobody", out)
    assert not out.exists()
    write_pdf(workspace, "eloise coeur", out)
    assert PdfReader(out).metadata.title == "Éloïse Cœur"
    assert "Éloïse Cœur" in texts(PdfReader(out))[0]


def test_a_full_disk_is_reported_and_keeps_the_old_file(workspace, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    add(workspace, "loop", "Bob")
    (out := tmp_path / "out" / "Bob.pdf").parent.mkdir()
    out.write_bytes(b"last week")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match=r"Bob\.pdf.*full"):
        write_pdf(workspace, "Bob", out)
    assert [path.read_bytes() for path in out.parent.iterdir()] == [b"last week"]


@pytest.mark.parametrize("taken", [0, 1, 2])
def test_wound_slots_are_all_shown_under_titles_that_count_nothing(workspace, taken):
    hurt = Sheet(contusion=True, light=(LightWound(name="Cut"),) * taken)
    sheet = sheet_for(workspace, add(workspace, "impact", "Ysé", hurt))
    slots = [find(sheet.sections, (level,)) for level in ("light", "serious", "critical")]
    assert [(len(one.rows), one.spare) for one in slots] == [(2, None), (1, None), (1, None)]
    lines = [run.text for _, run in marks(pages_of([sheet], "a4")[0], Run)]
    assert lines.count("Cut") == taken
    assert {"Condition", "Light wounds", "Serious wound"} <= set(lines)


def test_spent_luck_is_ticked(workspace):
    def boxes(age, luck):
        kid = add(workspace, "loop", "Bob", Kid(age=age, luck=luck))
        (page,) = pages_of([sheet_for(workspace, kid)], "a4")
        return [pip.marked for _, pip in marks(page, Pip) if pip.shape == "box"]

    assert boxes(11, 4) == boxes(15, 0) + [False] * 4
    assert sum(boxes(11, 1)) == 3


def test_an_empty_project_has_the_circles_of_the_largest_clock():
    projects = find(content.blank(BUILT_IN["brigades"]).sections, ("projects",))
    assert [(one.value, one.most) for one in projects.spare.fields if isinstance(one, Rating)] == [(0, 12)]
