"""A map's pins: edited, copied, restored, merged, and carried by each kind of file."""

import pytest

from core.exchange import exporting, importing
from core.exchange.cartable.parts import PARTS
from core.exchange.cartable.reader import read_bytes
from core.exchange.importing import import_file
from core.exchange.markdown_folder.exporting import export_notebook
from core.exchange.markdown_folder.importing import import_pages
from core.games import BUILT_IN
from core.model.documents import Pin, RecapSentence
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, PAGE
from core.play.notebook import maps, notebook, page_editing
from core.play.recovery import bin, history
from core.play.roster import editing, roster
from core.play.table import showing
from core.public.pages import public_page
from core.public.printed_notebook import page_to_print
from tests.core.exchange.support import change, compared, encoded, library_in, png, send
from tests.core.exchange.table_support import hand_out, write_page
from tests.helpers import add


class Island:
    """A known map in a chapter. It pins the known Port and the hidden Grotte, but not the Phare."""

    def __init__(self, workspace):
        self.campaign = roster.create_campaign(workspace, "loop", "Été")
        self.chapter = write_page(workspace, self.campaign, "Un", category="chapter")
        self.map, self.port, self.cave, self.light = (
            write_page(
                workspace, self.campaign, name, category=kind, chapter=self.chapter, known=name != "Grotte"
            )
            for name, kind in (("Île", "map"), ("Port", "place"), ("Grotte", "clue"), ("Phare", "place"))
        )
        editing.set_picture(workspace, PAGE, self.map, png())
        maps.place_pin(workspace, self.map, self.port, 0.25, 0.5)
        maps.place_pin(workspace, self.map, self.cave, 0.8765, 1)


BOTH = {"Port": (0.25, 0.5), "Grotte": (0.8765, 1)}


@pytest.fixture
def isle(workspace):
    return Island(workspace)


@pytest.fixture
def other(tmp_path):
    with library_in(tmp_path / "other") as opened:
        yield opened


def pins(workspace, map_id):
    return {one.name: (pin.x, pin.y) for pin, one in maps.pins_of(workspace, workspace.get(PAGE, map_id))}


def maps_in(workspace, owner_id):
    return [one.id for one in workspace.pages(owner_id) if one.category == "map"]


def test_a_page_has_one_pin_which_stays_on_the_picture(workspace, isle):
    maps.place_pin(workspace, isle.map, isle.port, -3, 1.5)
    maps.remove_pin(workspace, isle.map, isle.cave)
    assert workspace.get(PAGE, isle.map).pins == (Pin(isle.port, 0, 1),)


def test_a_new_page_and_its_pin_are_one_undo(workspace, isle):
    page = maps.pin_new_page(workspace, isle.map, "place", "Gare", 0.1, 0.2)
    assert (workspace.get(PAGE, page).chapter, pins(workspace, isle.map)["Gare"]) == (
        isle.chapter,
        (0.1, 0.2),
    )
    workspace.undo()
    assert (workspace.find(PAGE, page), len(workspace.get(PAGE, isle.map).pins)) == (None, 2)


def test_a_map_pins_neither_itself_nor_another_notebooks_page(workspace, isle):
    for page in (isle.map, Island(workspace).port):
        with pytest.raises(Refusal, match="same notebook"):
            maps.place_pin(workspace, isle.map, page, 0, 0)


def test_a_pinned_page_is_cited_by_its_map(workspace, isle):
    cited = [
        [one.name for one in notebook.citing(workspace, isle.campaign, page)]
        for page in (isle.port, isle.light)
    ]
    assert cited == [["Île"], []]


def test_a_pin_goes_to_the_bin_and_comes_back_with_its_page(workspace, isle):
    page_editing.delete_page(workspace, isle.port)
    maps.place_pin(workspace, isle.map, isle.light, 0, 0)
    assert list(pins(workspace, isle.map)) == ["Grotte", "Phare"]
    bin.restore(workspace, bin.contents(workspace)[0])
    assert pins(workspace, isle.map) == BOTH | {"Phare": (0, 0)}


def test_copies_pin_the_copies(workspace, isle, tmp_path):
    content = send(workspace, isle.campaign, tmp_path / "a.cartable").read_bytes()
    kept = importing.as_copy(workspace, compared(workspace, content))
    importing.store(workspace, kept)
    roster.duplicate(workspace, CAMPAIGN, isle.campaign)
    assert [pins(workspace, *maps_in(workspace, one.id)) for one in workspace.campaigns()] == [BOTH] * 3
    chapter = page_editing.duplicate_page(workspace, isle.chapter)
    (copy,) = (one for one in workspace.pages(isle.campaign) if one.chapter == chapter and one.pins)
    assert [one.chapter for _, one in maps.pins_of(workspace, copy)] == [chapter] * 2
    assert (
        workspace.get(PAGE, page_editing.duplicate_page(workspace, isle.map)).pins
        == workspace.get(PAGE, isle.map).pins
    )


def test_history_names_pins_and_one_that_is_restored_hides_the_map(tmp_path):
    moments = iter(range(1_800_000_000, 1_900_000_000, 3600))
    with library_in(tmp_path, clock=lambda: next(moments)) as workspace:
        isle = Island(workspace)
        maps.place_pin(workspace, isle.map, isle.cave, 0.1, 0.2)
        maps.remove_pin(workspace, isle.map, isle.port)
        versions = history.versions(workspace, PAGE, isle.map)
        told = [str(one.summary()) for one in versions[:3]]
        assert told == ["Pins: −\u00a0Port", "Pins: Grotte (moved)", "Pins: +\u00a0Grotte"]
        history.restore(workspace, versions[2])
        assert (pins(workspace, isle.map), workspace.get(PAGE, isle.map).known) == (BOTH, False)


@pytest.mark.parametrize("gm_text", [False, True])
def test_paper_has_hidden_pins_only_if_asked(workspace, isle, gm_text):
    owner, page = workspace.campaign(isle.campaign), workspace.get(PAGE, isle.map)
    assert [
        len(page_to_print(workspace, owner, page, gm_text, unknown).pins) for unknown in (False, True)
    ] == [1, 2]


def test_a_players_copy_follows_the_pins_that_they_know(workspace, other, isle, tmp_path):
    def received():
        import_file(other, hand_out(workspace, isle.campaign, tmp_path / "p.cartable"))
        return [pin.page for pin in other.get(PAGE, isle.map).pins]

    assert received() == [isle.port]
    showing.reveal(workspace, isle.cave)
    assert received() == [isle.port, isle.cave]
    showing.take_back(workspace, isle.port)
    assert received() == [isle.cave]
    assert "Pins: Grotte\n" in hand_out(workspace, isle.campaign, tmp_path / "p.md").read_text(
        encoding="utf-8"
    )
    maps.place_pin(other, isle.map, isle.cave, 0, 0)
    import_file(workspace, send(other, isle.campaign, tmp_path / "back.cartable"), merge=False)
    assert pins(workspace, isle.map) == BOTH


def test_a_shared_diary_map_tells_of_no_private_page(workspace, other, tmp_path):
    kid, path = add(workspace, "loop", "Zoé"), tmp_path / "zoe.cartable"
    atlas = write_page(workspace, kid, "Plan", category="map", shared=True)
    for name in ("Cachette", "École"):
        maps.place_pin(workspace, atlas, write_page(workspace, kid, name, shared=name == "École"), 0.5, 0.5)
    exporting.export_character(workspace, workspace.character(kid), path, secrets=False)
    import_file(other, path)
    (pin,) = other.get(PAGE, atlas).pins
    maps.place_pin(other, atlas, pin.page, 0, 0)
    import_file(workspace, hand_out(other, kid, tmp_path / "back.cartable"))
    assert pins(workspace, atlas) == {"Cachette": (0.5, 0.5), "École": (0, 0)}


def test_two_sides_that_each_add_a_pin_get_both(workspace, other, isle, tmp_path):
    import_file(other, send(workspace, isle.campaign, tmp_path / "a.cartable"))
    maps.place_pin(workspace, isle.map, isle.light, 0.1, 0.1)
    maps.pin_new_page(other, isle.map, "place", "Gare", 0.2, 0.2)
    path = send(other, isle.campaign, tmp_path / "b.cartable")
    told = [str(one.difference.theirs) for one in compared(workspace, path.read_bytes()).lines]
    assert "Gare, 20% from the left and 20% from the top" in told
    import_file(workspace, path)
    assert pins(workspace, isle.map) == BOTH | {"Phare": (0.1, 0.1), "Gare": (0.2, 0.2)}


@pytest.mark.parametrize("name", ["Port", "Phare"])
@pytest.mark.parametrize("taken", [False, True])
def test_a_page_pinned_on_both_sides_has_one_pin_from_one_side(workspace, other, isle, tmp_path, name, taken):
    page = isle.port if name == "Port" else isle.light
    import_file(other, send(workspace, isle.campaign, tmp_path / "a.cartable"))
    maps.place_pin(workspace, isle.map, page, 0.9, 0.5)
    maps.place_pin(other, isle.map, page, 0.25, 0.1)
    comparison = compared(workspace, send(other, isle.campaign, tmp_path / "b.cartable").read_bytes())
    (line,) = comparison.lines
    assert (line.status, str(line.difference.ours), str(line.difference.theirs)) == (
        "conflict",
        f"{name}, 90% from the left and 50% from the top",
        f"{name}, 25% from the left and 10% from the top",
    )
    importing.store(workspace, importing.merged(workspace, comparison, [line] * taken))
    stored = workspace.get(PAGE, isle.map).pins
    assert [pin for pin in stored if pin.page == page] == [Pin(page, *((0.25, 0.1) if taken else (0.9, 0.5)))]


def test_a_base_from_before_pins_merges_as_one_with_none(workspace, other, isle, tmp_path, monkeypatch):
    atlas = write_page(workspace, isle.campaign, "Plan", category="map")
    with monkeypatch.context() as patch:
        sides = PARTS["page"]
        patch.setitem(sides, "page", tuple(one for one in sides["page"] if one != "pins"))
        import_file(other, send(workspace, isle.campaign, tmp_path / "a.cartable"))
    maps.place_pin(workspace, atlas, isle.port, 0, 0)
    maps.place_pin(other, atlas, isle.light, 1, 1)
    import_file(workspace, send(other, isle.campaign, tmp_path / "b.cartable"))
    assert pins(workspace, atlas) == {"Port": (0, 0), "Phare": (1, 1)}


def written(*rows):
    pages = [
        {"id": "m", "title": "Île", "kind": "map", "pins": list(rows)},
        {"title": "Vieux Port"},
        {"id": "ab" * 16, "title": "Phare"},
    ]
    kid = {"name": "Zoé", "sheet": {}, "pages": [{"id": "diary", "title": "Journal"}]}
    return encoded({"format": "cartable", "version": 3, "game": "loop", "characters": [kid], "pages": pages})


def pin(page, x=0, y=0):
    return {"page": page, "x": x, "y": y}


def test_a_file_names_a_pinned_page_by_its_title_or_by_its_id_in_any_spelling():
    read = read_bytes(
        BUILT_IN, written(pin("vieux port", "0,5"), pin("ABABABAB-ABAB-ABAB-ABAB-ABABABABABAB"))
    )
    by_name = {one.name: one for one in read.pages}
    assert by_name["Île"].pins == (Pin(by_name["Vieux Port"].id, 0.5, 0), Pin("ab" * 16, 0, 0))


@pytest.mark.parametrize(
    ("row", "field"),
    [(pin("Phare"), "page"), (pin("a", x=40), "x"), (pin("a", y=-0.1), "y"), (pin("a", x="left"), "x")],
)
def test_a_wrong_pin_is_refused_by_its_field(row, field):
    with pytest.raises(Refusal, match=rf"pages.0.+pins.1.+{field}"):
        read_bytes(BUILT_IN, written(pin("ab" * 16), row))


@pytest.mark.parametrize(
    ("page", "kept", "cause"),
    [("diary", 0, "same notebook"), ("m", 0, "same notebook"), ("Gare", 1, "no page")],
)
def test_a_pin_that_leads_nowhere_is_named(page, kept, cause):
    read = read_bytes(BUILT_IN, written(pin(page)))
    (note,) = map(str, read.notes)
    assert "pins" in note and cause in note
    assert sum(len(one.pins) for one in read.pages) == kept


def test_the_pin_of_a_page_in_the_bin_travels_without_a_remark(workspace, isle, tmp_path):
    page_editing.delete_page(workspace, isle.port)
    read = read_bytes(BUILT_IN, send(workspace, isle.campaign, tmp_path / "a.cartable").read_bytes())
    assert (read.notes, sum(len(one.pins) for one in read.pages)) == ((), 2)


def test_maps_and_tables_survive_a_markdown_folder(workspace, other, isle, tmp_path):
    write_page(workspace, isle.campaign, "Météo", category="table", gm_text="- Pluie\n- Vent")
    folder, campaign = (
        export_notebook(workspace, isle.campaign, tmp_path),
        roster.create_campaign(other, "loop", "B"),
    )
    assert import_pages(other, campaign, [folder]).notes == ()
    (atlas,) = maps_in(other, campaign)
    assert (pins(other, atlas), other.picture(other.get(PAGE, atlas).picture)) == (BOTH, png())
    assert [one.gm_text for one in other.pages(campaign) if one.category == "table"] == ["- Pluie\n- Vent"]
    assert import_pages(workspace, isle.campaign, [folder]).change.is_empty


@pytest.mark.parametrize(
    ("known", "typed", "place"),
    [(False, "0.3 0.4", (0.3, 0.4)), (True, "0.3 0.4", (0.25, 0.5)), (False, "30 40", (0.25, 0.5))],
)
def test_a_pin_edited_in_an_export_moves_unless_players_see_it(
    workspace, isle, tmp_path, known, typed, place
):
    change(workspace, isle.map, PAGE, known=known)
    page_editing.delete_page(workspace, isle.cave)
    folder = export_notebook(workspace, isle.campaign, tmp_path)
    note = folder / "Un" / "Île.md"
    note.write_text(note.read_text(encoding="utf-8").replace("0.25 0.5", typed), encoding="utf-8")
    imported = import_pages(workspace, isle.campaign, [folder])
    assert bool(imported.notes) == (place == (0.25, 0.5))
    assert set(workspace.get(PAGE, isle.map).pins) == {Pin(isle.port, *place), Pin(isle.cave, 0.8765, 1)}


def test_pins_stay_when_the_note_that_a_map_came_from_changes(workspace, isle, tmp_path):
    note = tmp_path / "Ville.md"
    note.write_text("---\nkind: carte\n---\nAvant", encoding="utf-8")
    atlas = import_pages(workspace, isle.campaign, [note]).first_added
    maps.place_pin(workspace, atlas, isle.port, 0, 0)
    note.write_text("---\nkind: carte\n---\nAprès", encoding="utf-8")
    import_pages(workspace, isle.campaign, [note])
    assert ("Après" in workspace.get(PAGE, atlas).gm_text, pins(workspace, atlas)) == (True, {"Port": (0, 0)})


def test_a_page_that_is_held_back_has_no_pin_for_players(workspace, isle):
    told = RecapSentence("Zoé ment.", {"a line that is gone": ""})
    change(workspace, isle.port, PAGE, text=told.words, recap_sentences=(told,))
    assert public_page(workspace, isle.map).pins == ()
