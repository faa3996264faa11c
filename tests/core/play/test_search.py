"""The search finds what is in the library now, and nothing else."""

import json
import shutil
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from build_scripts.environment import ROOT
from core.cli.main import main
from core.games import BUILT_IN
from core.model.changes import Change, patches_between
from core.model.kinds import CHARACTER, PAGE
from core.model.markdown.links import link
from core.model.text import set_language
from core.play.notebook import notebook
from core.play.recovery import bin
from core.play.roster import roster
from core.play.search import Excerpt, excerpt_of, name_of, search
from core.storage.library import Library, LogScope
from core.storage.search_words import query
from core.workspace import Workspace
from tests.core.storage.support import locked, sql
from tests.helpers import add, edit, start_roll, take


def write_page(workspace, owner, name, text="", **more):
    page = notebook.blank_page(workspace, owner, "place", name)
    return notebook.add_pages(workspace, replace(page, text=text, **more))


def names(workspace, typed):
    return [str(name_of(BUILT_IN, one)) for one in search(workspace, typed)]


@pytest.fixture
def campaign(workspace):
    campaign = workspace.campaign(roster.create_campaign(workspace, "loop", "Été"))
    kid = add(workspace, "loop", "Éloïse", campaign=campaign.id)
    edit(workspace, kid, ("problem",), "Son frère parle aux étourneaux")
    write_page(workspace, campaign, "La tour", f"Des **ÉTOURNEAUX** guettent {link(kid, 'Éloïse')}.")
    write_page(workspace, campaign, "Les étourneaux", gm_text="Un cœur de cuivre")
    rolling = start_roll(workspace, kid, trait="sneak")
    rolling.stake = "Suivre l’étourneau"
    take(rolling, "throw", [6] * sum(dice.count for dice in rolling.steps()[0].dice))
    rolling.finish()
    return campaign


def test_one_search_finds_sheets_pages_and_the_log_whatever_the_accents(workspace, campaign):
    assert names(workspace, "etourn") == ["Éloïse", "Les étourneaux", "La tour", "Éloïse · Sneak"]
    assert names(workspace, "CUIVRE coeur") == ["Les étourneaux"]
    assert names(workspace, "cuivre frere") == names(workspace, "cartable") == []
    assert names(workspace, "loise") == ["Éloïse"]
    assert [excerpt_of(BUILT_IN, one, "etourn") for one in search(workspace, "etourn")] == [
        Excerpt("Son frère parle aux ", "étourneaux", ""),
        Excerpt("", "", "Un cœur de cuivre"),
        Excerpt("Des ", "ÉTOURNEAUX", " guettent Éloïse."),
        Excerpt("Suivre ", "l’étourneau", ""),
    ]


def test_a_roll_is_found_by_what_the_log_says_in_the_language_shown(workspace, campaign):
    assert (len(names(workspace, "sneak success")), names(workspace, "reussite")) == (1, [])
    set_language("fr")
    assert (len(names(workspace, "reussite")), names(workspace, "sneak")) == (1, [])
    assert len(workspace.log(LogScope(campaign.id), match=query("suivre", session=1))) == 1
    assert workspace.log(LogScope(campaign.id), match=query("suivre", session=2)) == []


@pytest.mark.parametrize(
    "typed", ['"', "tour OR cuivre", "NOT tour", "words:tour", "NEAR(tour)", "*", "§session§1", "'; --", "\0"]
)
def test_what_is_typed_is_never_query_syntax(workspace, campaign, typed):
    assert names(workspace, typed) == []


def test_an_edit_that_waits_to_be_saved_is_found(workspace, campaign):
    with locked(workspace.library.path, "IMMEDIATE"):
        write_page(workspace, campaign, "Le phare", "Une girouette")
        assert (workspace.saved, names(workspace, "girou")) == (False, ["Le phare"])


def test_the_bin_is_not_searched_and_emptying_it_leaves_no_word_in_the_file(workspace, campaign):
    assert b"cuivre" in workspace.library.path.read_bytes()
    roster.delete_campaign(workspace, campaign.id, with_characters=True)
    assert names(workspace, "etourn") == []
    bin.empty(workspace, bin.contents(workspace))
    stored = workspace.library.path.read_bytes().lower()
    assert [word for word in (b"uivre", b"tourneau", b"uettent", b"frere") if word in stored] == []


def test_after_any_edits_the_search_agrees_with_reading_every_page(workspace):
    dice, words = Random(1), {"Écluse": "ecl", "phare": "PHARE", "Œuf": "oeuf", "barque": "bârq"}
    owner = workspace.character(add(workspace, "impact", "Orso"))
    for _ in range(60):
        pages, text = workspace.pages(owner.id), " ".join(dice.sample(list(words), dice.randrange(3)))
        match dice.randrange(7) if pages else 0:
            case 0 | 1:
                write_page(workspace, owner, "A page", text)
            case 2 | 3:
                page = dice.choice(pages)
                workspace.apply(Change("", patches_between(page, replace(page, text=text))))
            case 4:
                roster.delete(workspace, PAGE, dice.choice(pages).id)
            case 5:
                workspace.undo()
            case 6:
                bin.empty(workspace, bin.contents(workspace))
        for word, typed in words.items():
            expected = {page.id for page in workspace.pages(owner.id) if word in page.text}
            assert {one.id for one in search(workspace, typed)} == expected


def test_a_library_of_format_1_is_indexed(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "fixtures" / "format-1" / "library", tmp_path / "old")
    with closing(Library(folder)) as library:
        old = Workspace(library)
        [eloise] = old.search("eloise coeur")
        rolls = [one for head in old.campaigns() for one in old.whole_log(LogScope(head.id)) if one.who]
        assert library.matching(CHARACTER, "eloise coeur", -1) == [eloise.id]
        assert rolls and all(one in search(old, one.who) for one in rolls)


def test_the_command_lists_what_it_finds(workspace, campaign, folder, capsys):
    [page] = search(workspace, "cuivre")
    shared = ["--data-dir", str(folder), "--lang", "en", "search"]
    assert main([*shared, "coeur", "cuivre", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == [{"kind": "page", "id": page.id, "name": "Les étourneaux"}]
    assert main([*shared, "cuivre"]) == 0
    assert capsys.readouterr().out == f"{page.id}  page       Les étourneaux — Un cœur de cuivre\n"
    assert main([*shared, " "]) == 2


@pytest.mark.parametrize(
    ("text", "typed", "absent"),
    [
        ("子供たちは古い灯台で鍵を見つけた。", "灯台", "台灯"),
        ("子供たちは古い灯台で鍵を見つけた。", "鍵", "猫"),
        ("子供たちは古い灯台で鍵を見つけた。", "古い灯台 見つけた", "古い鍵"),
        ("あの" * 80 + "ロボットMajaが来た", "maja", "aja"),
        ("あの" * 80 + "ロボットMajaが来た", "ﾎﾞｯﾄ", "ロット"),
        ("เด็กพบกุญแจในประภาคาร", "กุญแจ", "แมว"),
        ("Le labo\u00adra\u00adtoire est fermé.", "laboratoire", "toire"),
        ("Le labo\u200bra\u2060toire est fermé.", "laboratoire", "toire"),
        ("Le laboratoire est fermé.", "labo\u00adratoire", "toire"),
        ("Le **labo**ratoire est fermé.", "laboratoire", "toire"),
        ("Le labo&shy;ratoire est ferm&eacute;.", "laboratoire", "toire"),
    ],
    ids=lambda text: text[-12:],
)
def test_a_word_is_found_without_spaces_around_it_or_with_marks_inside(workspace, text, typed, absent):
    write_page(workspace, workspace.character(add(workspace, "impact", "Orso")), "A", text)
    assert (names(workspace, typed), names(workspace, absent)) == (["A"], [])
    assert excerpt_of(BUILT_IN, search(workspace, typed)[0], typed).word


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("| une clé&#10;une lampe |", "une clé une lampe"),
        ("sel &amp; lampe &lt;3&nbsp;!", "sel & lampe <3\u00a0!"),
        (r"lampe \&amp; 2\*3 R&D; C:\cave", r"lampe &amp; 2*3 R&D; C:\cave"),
    ],
)
def test_an_excerpt_shows_characters_as_the_page_does(workspace, text, shown):
    write_page(workspace, workspace.character(add(workspace, "impact", "Orso")), "A", text)
    assert str(excerpt_of(BUILT_IN, search(workspace, "lampe")[0], "lampe")).strip() == shown


def test_the_migration_to_format_3_indexes_again(workspace, folder):
    owner = add(workspace, "impact", "Or\u00adso")
    write_page(workspace, workspace.character(owner), "A", "古い灯台")
    workspace.library.close()
    for statement in (
        "UPDATE document_words SET words = '古い灯台'",
        "UPDATE characters SET folded = 'or\u00adso'",
        "DROP TABLE rulebooks",
        "DROP TABLE rule_versions",
        "DROP TABLE folder_links",
        "PRAGMA user_version = 2",
    ):
        sql(workspace.library.path, statement)
    assert (names(workspace, "灯台"), names(workspace, "rso")) == (["A"], ["Or\u00adso"])
