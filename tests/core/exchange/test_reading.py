"""Files as people really save them, and files that cannot come in."""

import base64
import io
import json
import os
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from core.exchange.cartable.reader import read_bytes, read_file
from core.exchange.importing import import_file
from core.games import BUILT_IN
from core.games.loop.sheet import Attributes, Kid
from core.model.errors import Refusal
from core.model.text import set_language
from core.play.log.roll_statistics import outcome_counts
from core.play.words.log_text import lines_of, summarise
from tests.core.exchange.support import encoded, kid_file, png
from tests.helpers import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
KID = Kid(age=11, attributes=Attributes(tech=4), conditions=("scared",), luck=2, pride_used=True)
TEXT = encoded(kid_file()).decode()
SAME = {
    "bom": TEXT.encode("utf-8-sig"),
    "two boms": ("\ufeff" + TEXT).encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + TEXT).encode("utf-16-be"),
    "utf-32": TEXT.encode("utf-32"),
    "windows-1252": TEXT.encode("cp1252"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "padding": f"\n\n {TEXT}\r\n\x1a".encode(),
    "reordered": json.dumps(kid_file(), sort_keys=True).encode(),
    "quoted": encoded(
        kid_file(
            {"age": " 11", "attributes": {"tech": "4.0"}, "luck": 2.0, "pride_used": "TRUE"}, version="1"
        )
    ),
    "other case": encoded(kid_file({"conditions": ["Scared"]}, id="AB" * 16, game="LOOP", format="Cartable")),
    "keys in another case": TEXT.replace('"sheet"', '"Sheet"').replace("pride_used", "prideUsed").encode(),
    "nulls": encoded(kid_file({"notes": None, "items": None}, portrait=None, player=None, updated=None)),
    "the same field twice": TEXT.replace('"age": 11', '"age": 11, "age": 11').encode(),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_it_is_the_same_character(content):
    (character,) = read_bytes(BUILT_IN, content).characters
    assert (character.id, character.game, character.name) == ("ab" * 16, "loop", "Éloïse Cœur")
    assert character.sheet == KID


def test_french_typography_in_windows_1252_is_not_taken_for_utf8():
    name = "«\u00a0été\u00a0» déjà"
    contents = read_bytes(BUILT_IN, encoded(kid_file(name=name)).decode().encode("cp1252"))
    assert contents.main.name == name
    assert "Windows-1252" in str(contents.notes[0])


@pytest.mark.parametrize("name", ["\x82", "Ã©", "\ufffd", "†‡†‡ ¤¤¤"])
def test_utf8_is_never_taken_for_another_encoding(name):
    contents = read_bytes(BUILT_IN, encoded(kid_file(name=name)))
    assert (contents.main.name, contents.notes) == (name, ())


def test_unknown_fields_are_named():
    sheet = {"mana": 3, "items": [{"name": "a", "weight": 1}, {"name": "b", "weight": 2}]}
    contents = read_bytes(BUILT_IN, encoded(kid_file(sheet, gm_notes="x")))
    assert [str(note) for note in contents.notes] == [
        "Unknown fields, left out: gm_notes, sheet.items[0].weight, sheet.mana"
    ]
    assert (contents.main.gm_notes, len(contents.main.sheet.items)) == ("", 2)


def test_a_number_left_empty_is_said():
    (note,) = read_bytes(BUILT_IN, encoded(kid_file({"age": None}))).notes
    assert str(note) == "Left empty, and given the default value: sheet.age"


def test_what_the_rules_adjust_is_said():
    data = kid_file() | {"game": "brigades", "sheet": {"forme": 5, "max_forme": 3}}
    contents = read_bytes(BUILT_IN, encoded(data))
    assert contents.main.sheet.forme == 3
    assert [str(note) for note in contents.notes] == ["Adjusted to the rules. Forme: 5 → 3"]


def test_luck_beyond_the_books_is_kept_for_the_rules_that_gave_it():
    contents = read_bytes(
        BUILT_IN, encoded(kid_file({"age": 14, "luck": 5, "conditions": ["broken", "upset"]}))
    )
    assert (contents.main.sheet.luck, contents.main.sheet.conditions) == (5, ("upset", "broken"))
    assert not contents.notes


def portrait(image):
    return encoded(kid_file(portrait=base64.b64encode(image).decode()))


def nested(depth):
    """The file's own object is the first level."""
    return TEXT.replace('"game"', f'"deep": {"[" * (depth - 1)}{"]" * (depth - 1)}, "game"').encode()


REFUSED = {
    "empty": (b"", "the file is empty"),
    "blank": (b"\xef\xbb\xbf \n", "the file is empty"),
    "cut short": (TEXT.encode()[:150], "cut short, at line"),
    "cut in a letter": (TEXT.encode()[: TEXT.encode().index("É".encode()) + 1], "cut short"),
    "a typing error": (TEXT.replace('"luck": 2', '"luck" 2').encode(), "not valid JSON at line 15"),
    "pasted from a chat": (f"```json\n{TEXT}\n```".encode(), "not valid JSON at line 1, column 1"),
    "two files in one": ((TEXT + TEXT).encode(), "not valid JSON"),
    "a stray byte": (TEXT.encode().replace(b"Lo", b"L\xff").replace(b"se C", b"s\xe9 C"), "damaged"),
    "utf-16 with no bom": (TEXT.encode("utf-16-le"), "save it as UTF-8"),
    "a picture": (png(), "neither a Cartable file"),
    "a list": (b"[1, 2]", "neither a Cartable file"),
    "other json": (b'{"name": "x"}', "neither a Cartable file"),
    "other format": (encoded(kid_file(format="gcs")), "format: it is neither"),
    "newer": (encoded(kid_file(version=4, sheet=None, game="other")), "version: the file is of format 4"),
    "version 0": (encoded(kid_file(version=0)), "version: must be 1 at least"),
    "unknown game": (encoded(kid_file(game="dnd")), "game: “dnd” is not one of: loop"),
    "no sheet": (encoded({k: v for k, v in kid_file().items() if k != "sheet"}), "“sheet” is missing"),
    "too high": (encoded(kid_file({"attributes": {"body": 6}})), "sheet.attributes.body: must be 5 at most"),
    "huge": (encoded(kid_file({"xp": 10**30})), "sheet.xp: must be"),
    "endless": (
        TEXT.replace('"age": 11', '"age": ' + "9" * 5000).encode(),
        "sheet.age: this is not a usable",
    ),
    "nan": (encoded(kid_file({"xp": float("nan")})), "sheet.xp: this is not a usable"),
    "a fraction": (encoded(kid_file({"xp": "2,5"})), "sheet.xp: must be a whole number"),
    "true for a number": (encoded(kid_file({"xp": True})), "sheet.xp: must be a whole number"),
    "unknown id": (encoded(kid_file({"conditions": ["sad"]})), "sheet.conditions[0]: “sad” is not one of"),
    "twice": (TEXT.replace('"age": 11', '"age": 11, "age": 12').encode(), "sheet.age: this field is given"),
    "twice in two cases": (encoded(kid_file({"AGE": 12})), "sheet.age: this field is given twice"),
    "half a letter": (json.dumps(kid_file(name="\ud83c")).encode(), "name: the text holds a broken"),
    "long text": (encoded(kid_file({"notes": "x" * 100_001})), "sheet.notes: a text holds 100000"),
    "long list": (encoded(kid_file({"items": [{}] * 501})), "sheet.items: a list holds 500"),
    "deep": (nested(33), "nested 32 deep"),
    "very deep": (nested(100_000), "nested 32 deep"),
    "odd id": (encoded(kid_file(id="a\x1b[2J")), "id: an id is made of visible"),
    "portrait path": (encoded(kid_file(portrait="portraits/zoe.png")), "portrait: must be a PNG"),
    "portrait svg": (portrait(b"<svg/>"), "portrait: must be a PNG"),
    "portrait cut short": (portrait(png()[:40]), "portrait: must be a PNG"),
    "portrait too large": (portrait(png(claimed=(8001, 8000))), "portrait: a picture has 64 megapixels"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_the_file_the_field_and_the_cause(content, cause, workspace, tmp_path):
    path = tmp_path / "fiche.cartable"
    path.write_bytes(content)
    with pytest.raises(Refusal) as refusal:
        import_file(workspace, path)
    assert "fiche.cartable was not imported" in str(refusal.value)
    assert cause in str(refusal.value)
    assert workspace.search() == []


def test_the_limits_themselves_are_allowed():
    assert read_bytes(BUILT_IN, nested(32)).main.sheet == KID
    Image.new("L", (8000, 8000)).save(largest := io.BytesIO(), "JPEG")
    assert read_bytes(BUILT_IN, portrait(largest.getvalue())).pictures


def test_a_file_past_200_mb_is_refused_unread(tmp_path):
    path = tmp_path / "big.cartable"
    path.touch()
    os.truncate(path, 200_000_001)
    with pytest.raises(Refusal, match="200 MB"):
        read_file(BUILT_IN, path)


def test_refusals_speak_french():
    set_language("fr")
    with pytest.raises(Refusal, match="le fichier est vide"):
        read_bytes(BUILT_IN, b"")


def campaign_data(game="loop"):
    return json.loads((FIXTURES / "format-1" / "files" / f"{game}-campaign.cartable").read_bytes())


def respelled(value, respell):
    if isinstance(value, dict):
        return {respell(key): respelled(inner, respell) for key, inner in value.items()}
    return [respelled(inner, respell) for inner in value] if isinstance(value, list) else respell(value)


@pytest.mark.parametrize("game", ["loop", "brigades", "impact"])
def test_a_campaign_with_numbers_in_quotes_and_ids_in_capitals_is_the_same(game):
    data = campaign_data(game)
    ids = [data["id"], *(one["id"] for one in (*data["characters"], *data["log"]))]

    def respell(value):
        return str(value) if type(value) in (int, float) else value.upper() if value in ids else value

    odd, usual = read_bytes(BUILT_IN, encoded(respelled(data, respell))), read_bytes(BUILT_IN, encoded(data))
    assert replace(odd, digest=usual.digest) == usual


def first_roll(data):
    return next(entry for entry in data["log"] if entry["roll"] and entry["roll"]["moves"][0].get("thrown"))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: first_roll(data)["roll"]["moves"][0]["thrown"][0].update(faces=[7]), "dice do not fit"),
        (lambda data: first_roll(data)["roll"]["moves"][0]["thrown"][0].update(faces=[1] * 61), "holds 60"),
        (
            lambda data: first_roll(data)["roll"].update(
                moves=[], pool={"terms": [{"source": "dice", "amount": 60}] * 9}
            ),
            "dice do not fit",
        ),
        (lambda data: first_roll(data).update(game="impact"), r"\.game: must be the campaign’s"),
        (lambda data: data["log"][1].update(id=data["log"][0]["id"]), r"log\[1\]\.id: this id is used twice"),
        (lambda data: data["characters"].append(data["characters"][0]), r"\]\.id: this id is used twice"),
        (
            lambda data: data["log"][0].update(
                effects=[{"kind": "character", "id": "a", "path": [], "before": None, "after": {}}]
            ),
            r"log\[0\]\.effects\[0\]: no roll or event",
        ),
    ],
)
def test_a_log_that_could_not_be_shown_is_refused(spoil, cause):
    data = campaign_data()
    spoil(data)
    with pytest.raises(Refusal, match=cause):
        read_bytes(BUILT_IN, encoded(data))


@cache
def samples():
    paths = [*(FIXTURES / "format-1" / "files").iterdir(), *(FIXTURES / "foundry").iterdir()]
    return [path.read_bytes() for path in sorted(paths)]


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


ODD = [None, True, 0, 1, -1, 7, 60, 10**25, 1.5, "", "x", "3", "\0", [], [[]], [0], [{}], {}, {"a": 1}]


def read_or_refuse(content):
    """Whatever comes in can be shown, and a refusal is one short line."""
    try:
        contents = read_bytes(BUILT_IN, content)
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 400
        assert "\n" not in str(refusal)
        return
    game = BUILT_IN.of(contents.main)
    for character in contents.characters:
        assert game.sheet_sections(character.sheet)
    for entry in contents.log:
        assert all(
            isinstance(line, str)
            for line in (*lines_of(BUILT_IN, entry), str(summarise(BUILT_IN, entry).display.story))
        )
    outcome_counts(BUILT_IN, contents.log)
    assert all(str(note) for note in contents.notes)


@settings(max_examples=200)
@given(st.randoms(use_true_random=True))
def test_a_file_with_other_values_gives_a_result_or_a_refusal(chance):
    data = json.loads(chance.choice(samples()))
    for _ in range(chance.randint(1, 2)):
        spots = list(places(data))
        owner, key = chance.choice(spots)
        donor, donor_key = chance.choice(spots)
        if chance.random() < 0.3:
            del owner[key]
        else:
            owner[key] = json.loads(json.dumps(chance.choice([*ODD, donor[donor_key]])))
    read_or_refuse(json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode())


@settings(max_examples=150)
@given(st.randoms(use_true_random=True), st.binary(max_size=3), st.sampled_from([0, 1, 9, 10**6]))
def test_a_file_with_other_bytes_gives_a_result_or_a_refusal(chance, noise, dropped):
    content = chance.choice(samples())
    start = chance.randrange(len(content))
    read_or_refuse(content[:start] + noise + content[start + dropped :])
