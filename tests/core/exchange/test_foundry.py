"""Kids from Foundry VTT. The files are written for these tests, from the system's data model."""

import json

import pytest
from msgspec.structs import replace

from core.cli import main
from core.exchange.cartable.reader import read_bytes, read_file
from core.exchange.html_text import read_html
from core.games import BUILT_IN
from core.games.loop.sheet import Attributes, Item, Kid, Relationship, Skills
from core.model.errors import Refusal
from core.play.roster.roster import create_character
from tests.core.exchange.support import encoded, library_in, packed
from tests.helpers import ROOT

FOLDER = ROOT / "tests" / "fixtures" / "foundry"


def actor(top=None, **payload):
    data = json.loads((FOLDER / "kid-system.json").read_bytes())
    data["system"] |= payload
    return encoded(data | (top or {}))


def test_a_played_kid():
    contents = read_file(BUILT_IN, FOLDER / "kid-system.json")
    assert (contents.main.name, contents.main.game, contents.main.portrait) == ("Maël Cœurjoli", "loop", "")
    assert contents.main.sheet == Kid(
        type="jock",
        age=11,
        attributes=Attributes(body=4, tech=2, heart=3, mind=2),
        skills=Skills(force=2, move=3, contact=3, charm=1, lead=1),
        conditions=("upset", "injured"),
        luck=1,
        pride="Personne ne me rattrape à vélo",
        pride_used=True,
        xp=4,
        iconic_item="BMX rouge",
        items=(Item("Lampe", 1), Item("Crosse", 3)),
        relationships=(Relationship("Inès", "Elle me doit dix francs"), Relationship("Noé", "")),
        problem="Papa est muté à Västerås",
        drive="Ne jamais lâcher l’équipe",
        hideout="Le vestiaire\nderrière le stade",
        notes="Indices\n\nUn robot «\u00a0égaré\u00a0» & rouillé\n\n• une clé\n• un plan\n\nCrosse — Fêlée",
    )
    assert [str(note) for note in contents.notes] == [
        "Adjusted to the rules. Bonus of “Crosse”: 5 → 3",
        "What was written about “Crosse” is now in the notes.",
        "The portrait was left out: Foundry VTT does not put it in the file.",
    ]


def test_an_untouched_kid_of_the_older_layout():
    contents = read_file(BUILT_IN, FOLDER / "kid-data-untouched.json")
    assert contents.main.sheet == Kid(age=10, luck=5, in_creation=True)
    assert [str(note) for note in contents.notes] == [
        f"Adjusted to the rules. {name}: 0 → 1" for name in ("Body", "Tech", "Heart", "Mind")
    ]


def test_both_layouts_give_the_same_kid():
    old, new = read_bytes(BUILT_IN, actor().replace(b'"system"', b'"data"')), read_bytes(BUILT_IN, actor())
    assert replace(old, digest=new.digest) == new


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("computer geek", "geek"),
        ("Popular Kid", "popular"),
        ("popular", "popular"),
        ("combinard", "hustler"),
        ("frimeur", "show_off"),
        ("inventeur", "inventor"),
        ("Rôliste", "roleplayer"),
        ("type", ""),
    ],
)
def test_types(written, kept):
    assert read_bytes(BUILT_IN, actor(type=written)).main.sheet.type == kept


def test_another_type_is_the_players_own():
    sheet = read_bytes(BUILT_IN, actor(type="Scout")).main.sheet
    assert (sheet.type, sheet.own_type) == ("own", "Scout")


@pytest.mark.parametrize(
    ("age", "used", "left"), [(10, 0, 5), ("12", "1", 2), (14, 3, 0), (16, 0, 0), (12, -2, 3)]
)
def test_luck_is_stored_as_used(age, used, left):
    assert read_bytes(BUILT_IN, actor(age=age, luck={"value": used})).main.sheet.luck == left


def test_what_is_adjusted_or_left_out_is_said():
    top = {"items": [{"name": "Boule de feu", "type": "spell"}], "effects": [{}], "extra": 1}
    contents = read_bytes(
        BUILT_IN, actor(top, body=9, sneak=-1, mana=2, notes={"value": '<img src="a.png">'})
    )
    said = "\n".join(map(str, contents.notes))
    for words in (
        "Body: 9 → 5",
        "Sneak: -1 → 0",
        "Boule de feu",
        "effects",
        "extra, system.mana",
        "pictures",
    ):
        assert words in said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (actor({"type": "character"}), "not “character”"),
        (actor({"system": {"hp": 3}}), "none of the attributes"),
        (actor(drive="x" * 100_001), "system.drive: a text holds 100000"),
        (actor({"items": [3]}), r"items\[0\]: must be a group"),
    ],
    ids=range(4),
)
def test_refusals(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_bytes(BUILT_IN, content)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>a<br>b</p>\n<p>c\n d</p>", "a\nb\n\nc d"),
        ("1 < 2 et 3 > 2\nsans balise", "1 < 2 et 3 > 2\nsans balise"),
        ("<p>&lt;b&gt;Bob&lt;/b&gt;</p>", "<b>Bob</b>"),
        ("<style>p{}</style><script>x()</script><!-- no --><p>oui</p>", "oui"),
        ('<p title="a > b">c</p><table><tr><td>d</td><td>e</td></tr></table>', "c\n\nd e"),
    ],
)
def test_notes_become_plain_text(markup, text):
    assert read_html(markup).public == text


@pytest.mark.parametrize("mark", ["<![if !supportLists]>", "<![endif]>", "<![foo[bar]]>", "<![ ]>"])
def test_a_marked_section_is_a_comment_as_in_a_browser(mark):
    assert read_html(f"<p>Une {mark}clé</p>").public == "Une clé"


def exported(uuid, name="Maël", **payload):
    return actor({"name": name, "_stats": {"exportSource": {"uuid": uuid}} if uuid else {}}, **payload)


def kids_after_importing(tmp_path, *files):
    for file in files:
        (tmp_path / "kid.json").write_bytes(file)
        assert main(["--data-dir", str(tmp_path / "library"), "import", str(tmp_path / "kid.json")]) == 0
    with library_in(tmp_path / "library") as workspace:
        return sorted((one.name, workspace.character(one.id).sheet.xp) for one in workspace.search())


@pytest.mark.parametrize(("first", "second"), [("Actor.a", "Actor.a"), (None, None), (None, "Actor.a")])
def test_a_kid_with_one_more_xp_is_an_update(tmp_path, first, second):
    files = exported(first, exp=4), exported(second, exp=5)
    assert kids_after_importing(tmp_path, *files) == [("Maël", 5)]


def test_a_kid_is_known_by_its_uuid_under_another_name(tmp_path):
    files = exported("Actor.a", exp=4), exported("Actor.a", "Maëlle", exp=5)
    assert kids_after_importing(tmp_path, *files) == [("Maëlle", 5)]


@pytest.mark.parametrize("uuid", ["Actor.a", None])
@pytest.mark.parametrize("sent", [False, True], ids=["made here", "sent by a player"])
def test_a_kid_made_in_cartable_is_not_replaced_by_an_actor_of_its_name(tmp_path, uuid, sent):
    with library_in(tmp_path / ("player" if sent else "library")) as workspace:
        kid = create_character(workspace, "loop", "Maël", sheet=Kid(xp=7))
        files = [packed(workspace, kid)] if sent else []
    assert kids_after_importing(tmp_path, *files, exported(uuid, exp=5)) == [("Maël", 5), ("Maël", 7)]


def test_two_actors_of_one_name_are_two_kids(tmp_path):
    files = exported("Actor.a", exp=4), exported("Actor.b", exp=5)
    assert kids_after_importing(tmp_path, *files) == [("Maël", 4), ("Maël", 5)]
