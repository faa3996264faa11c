"""Pages in `.cartable` files, and which stored fields travel."""

import json

import pytest

from core.exchange import exporting
from core.exchange.cartable.format import CampaignFile, Member, PageRecord, RulebookRecord
from core.exchange.cartable.parts import PARTS
from core.exchange.cartable.reader import read_bytes, read_file
from core.exchange.importing import as_copy, import_file, merged, store
from core.games import BUILT_IN
from core.model.errors import Refusal
from core.model.kinds import EDITED_KINDS, PAGE
from core.model.markdown import links
from core.play.roster import editing, roster
from core.storage.errors import LibraryError
from tests.core.exchange.support import change, compared, encoded, kid_file, library_in, png, send, ticks
from tests.core.exchange.table_support import write_page
from tests.helpers import add

# Told by where a record stands in the file, or true of one library only.
STAYS_HERE = {
    # Only a file's main character has rules of its own.
    "character": {"campaign", "rulebook", "deleted"},
    "campaign": {"shown_page", "deleted"},
    "page": {"campaign", "character", "imported", "source", "deleted"},
    # Its id and its name derive from its holder and its rules.
    "rulebook": {"id", "name", "campaign", "character", "deleted"},
}
# A campaign's rules are merged as a document of their own.
NOT_MERGED = {"id", "game", "for_players", "rulebook"}


@pytest.mark.parametrize("kind", EDITED_KINDS)
def test_every_stored_field_travels_and_is_merged_or_is_declared_to_stay(kind):
    record = {"character": Member, "campaign": CampaignFile, "page": PageRecord, "rulebook": RulebookRecord}[
        kind
    ]
    stored = set(EDITED_KINDS[kind].stored_as.__struct_fields__)
    assert stored - set(record.__struct_fields__) - {"game"} == STAYS_HERE[kind]
    merged_fields = [name for names in PARTS[kind].values() for name in names]
    assert sorted(merged_fields) == sorted(stored - STAYS_HERE[kind] - NOT_MERGED)


def campaign_file(*pages, **more):
    head = {"format": "cartable", "version": 2, "id": "summer", "game": "loop", "characters": []}
    return encoded(head | {"pages": list(pages)} | more)


def take(workspace, content):
    imported = merged(workspace, compared(workspace, content), None)
    store(workspace, imported)
    return imported


@pytest.fixture
def other(tmp_path):
    with library_in(tmp_path / "other") as workspace:
        yield workspace


def prepared(workspace, game="loop"):
    campaign = roster.create_campaign(workspace, game, "Été")
    kid = add(workspace, game, "Zoé", campaign=campaign)
    chapter = write_page(workspace, campaign, "Le phare", category="chapter", finished=True)
    cited = f"{links.link(chapter, 'Le phare')} et {links.link(kid, 'elle', own_words=True)}"
    tower = write_page(workspace, campaign, "La tour", chapter=chapter, text=cited, gm_text=cited, known=True)
    change(workspace, tower, PAGE, person=BUILT_IN[game].people.values_type())
    editing.set_picture(workspace, PAGE, tower, png())
    write_page(workspace, kid, "Mardi", text=links.link(tower, "La tour"))
    return campaign, kid, tower


@pytest.mark.parametrize("game", BUILT_IN.ids)
def test_a_notebook_and_a_diary_arrive_whole_and_only_once(workspace, other, tmp_path, game):
    campaign, kid, tower = prepared(workspace, game)
    path = send(workspace, campaign, tmp_path / "a.cartable")
    assert import_file(other, path).notes == ()
    assert [other.pages(one) for one in (campaign, kid)] == [workspace.pages(one) for one in (campaign, kid)]
    assert other.picture(other.get(PAGE, tower).picture) == png()
    assert [import_file(one, path).outcome for one in (other, workspace)] == ["identical"] * 2
    written = json.loads(path.read_bytes())["pages"][1]
    assert (written["kind"], written["title"], written["known"]) == ("note", "La tour", True)
    other.undo()
    assert other.find(PAGE, tower) is None


def test_a_character_takes_the_diary_along_and_not_the_notebook(workspace, other, tmp_path):
    _, kid, tower = prepared(workspace)
    import_file(other, send(workspace, kid, tmp_path / "a.cartable"))
    assert (other.pages(kid), other.find(PAGE, tower)) == (workspace.pages(kid), None)


def test_only_a_title_is_required_and_finds_the_page_again(workspace):
    rows = [
        {"title": "Tour", "chapter": "le PHARE"},
        {"Title": "Le phare", "kind": "Chapter"},
        {"title": "Tour"},
    ]
    take(workspace, campaign_file(*rows))
    take(workspace, campaign_file(rows[0] | {"text": "Haute", "known": "oui"}, *rows[1:]))
    first, chapter, last = workspace.pages("summer")
    assert (first.text, first.known, first.chapter, chapter.category) == (
        "Haute",
        True,
        chapter.id,
        "chapter",
    )
    assert (last.name, last.category, last.known) == ("Tour", "note", False)
    take(workspace, encoded(kid_file(version=2, pages=[{"title": "Mardi"}])))
    assert [page.name for page in workspace.pages("ab" * 16)] == ["Mardi"]


@pytest.mark.parametrize(
    ("pages", "said"),
    [
        ([{"text": "x"}], "pages[0]: the field “title” is missing"),
        ([{"title": "a", "kind": "scroll"}], "pages[0].kind: “scroll” is not one of"),
        ([{"title": "a", "id": "1"}, {"title": "b", "id": "1"}], "pages[1].id: this id is used twice"),
        ([{"title": "a", "picture": "tour.png"}], "pages[0].picture: must be a PNG"),
        (["a"], "pages[0]: must be a group"),
        ([{"title": "a"}] * 5001, "pages: a list holds 5000 rows at most"),
    ],
)
def test_a_bad_page_is_named(pages, said):
    with pytest.raises(Refusal) as refusal:
        read_bytes(BUILT_IN, campaign_file(*pages))
    assert said in str(refusal.value)


def test_a_merge_cannot_overfill_a_notebook(workspace, monkeypatch):
    monkeypatch.setattr("core.play.notebook.notebook.MAX_PAGES", 2)
    take(workspace, campaign_file({"title": "a"}, {"title": "b"}))
    with pytest.raises(Refusal, match="2 pages at most"):
        take(workspace, campaign_file({"title": "c"}))


def test_a_page_whose_id_is_another_notebooks_gets_its_own_and_links_follow(workspace):
    rows = ({"id": "p1", "title": "Un", "kind": "chapter"}, {"title": "Deux", "chapter": "p1"})
    take(workspace, campaign_file(*rows))
    before = workspace.pages("summer")
    winter = campaign_file(rows[0], rows[1] | {"text": "[Un](cartable:p1)"}, id="winter")
    take(workspace, winter)
    one, two = workspace.pages("winter")
    assert (workspace.pages("summer"), two.chapter, links.linked_ids(two.text)) == (before, one.id, [one.id])
    assert take(workspace, winter).outcome == "identical"


def test_keeping_both_links_the_copies_to_each_other(workspace, tmp_path):
    campaign, _, _ = prepared(workspace)
    before = workspace.pages(campaign)
    copy = as_copy(workspace, compared(workspace, send(workspace, campaign, tmp_path / "a").read_bytes()))
    store(workspace, copy)
    (chapter, tower), (kid,) = workspace.pages(copy.id), workspace.members(copy.id)
    assert tower.gm_text == f"[Le phare](cartable:{chapter.id}) et [elle](cartable:{kid.id}#)" == tower.text
    assert (tower.chapter, links.linked_ids(workspace.pages(kid.id)[0].text)) == (chapter.id, [tower.id])
    assert workspace.pages(campaign) == before


def test_each_difference_of_a_page_has_a_label(workspace, other, tmp_path):
    campaign, _, tower = prepared(workspace)
    import_file(other, send(workspace, campaign, tmp_path / "a"))
    change(
        other,
        tower,
        PAGE,
        name="La vigie",
        category="place",
        text="a",
        known=False,
        chapter=None,
        picture="",
        person=None,
    )
    change(workspace, tower, PAGE, name="Le donjon", gm_text="b")
    assert ticks(compared(workspace, send(other, campaign, tmp_path / "b").read_bytes())) == {
        "Title": False,
        "Kind of page": True,
        "What the players see": True,
        "For you alone": False,
        "Known to the players": True,
        "Place in the notebook": True,
        "Picture": True,
        "Person": True,
    }


def test_many_new_pages_are_one_line(workspace):
    take(workspace, campaign_file())
    many = campaign_file(*({"title": str(number)} for number in range(40)))
    assert ticks(compared(workspace, many)) == {"40 new pages": True}


def test_unsaved_pages_are_rescued_and_remove_no_other(workspace, tmp_path, monkeypatch):
    campaign, kid, tower = prepared(workspace)
    send(workspace, campaign, tmp_path / "earlier")

    def fail(*_):
        raise LibraryError("locked")

    with monkeypatch.context() as broken:
        broken.setattr(workspace.library, "write", fail)
        change(workspace, tower, PAGE, gm_text="Écrit pendant la panne")
        write_page(workspace, kid, "Mercredi")
        (tmp_path / "out").mkdir()
        (path,), failures = exporting.rescue(workspace, tmp_path / "out")
    assert (failures, {page.name for page in read_file(BUILT_IN, path).pages}) == (
        [],
        {"La tour", "Mercredi"},
    )
    with library_in(workspace.library.folder) as later:
        import_file(later, path)
        assert later.get(PAGE, tower) == workspace.get(PAGE, tower)
        assert [len(later.pages(one)) for one in (campaign, kid)] == [2, 2]
