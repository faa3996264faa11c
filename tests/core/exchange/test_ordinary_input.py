"""Files as people really have them: notes with brackets, links, secrets, odd numbers, and huge JSON."""

import pytest

from core.exchange import json_reader
from core.exchange.cartable.reader import read_bytes, read_file
from core.exchange.importing import merged
from core.exchange.merge.comparing import compare
from core.games import BUILT_IN
from core.model.errors import Refusal
from core.play.roster import roster
from tests.core.exchange.test_foundry import FOLDER, actor
from tests.helpers import add


def with_notes(markup):
    return read_bytes(BUILT_IN, actor({"items": []}, notes={"value": markup})).main


def test_an_items_notes_are_plain_text():
    notes = read_file(BUILT_IN, FOLDER / "foundry-plain-item-notes.json").main.sheet.notes
    assert notes == "Floppy — Type RUN then <Enter>\nPassword: <blank>\nThird line"


def test_links_and_numbered_lists():
    notes = read_file(BUILT_IN, FOLDER / "foundry-links.json").main.sheet.notes
    assert notes == "Owes a favour to Nils and Maja.\n\n1. first\n2. second"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>@Actor[Nils] et @Compendium[monde.pnj.Maja]</p>", "Nils et Maja"),
        ("<p>Voir @UUID[JournalEntry.aaaaBBBBccccDDDD]</p>", "Voir […]"),
        ("<p>[[/r 2d6]] ou [[/roll 1d6]]{un dé}, [[wiki]]</p>", "2d6 ou un dé, [[wiki]]"),
        ('<p><a href="https://example.org">carte</a></p>', "carte (https://example.org)"),
        ("Tape <Entrée>\nzoe@example.org", "Tape <Entrée>\nzoe@example.org"),
        ("<ol><li><p>a</p><ul><li>b</li></ul></li><li>c</li></ol>", "1. a\n• b\n2. c"),
    ],
)
def test_notes_read_as_foundry_shows_them(markup, text):
    assert with_notes(markup).sheet.notes == text


def test_a_secret_goes_to_the_gm():
    kid = read_file(BUILT_IN, FOLDER / "foundry-secret.json").main
    assert (kid.sheet.notes, kid.gm_notes) == ("Likes bikes.", "Her father is a robot.")


@pytest.mark.parametrize(
    "secret",
    [
        "<section class='big secret'><section>one</section><p>@UUID[Actor.x]{two}</p></section>",
        '<SECTION CLASS="secret">one</SECTION><div class="secret"><div></div>two</div>',
    ],
)
def test_secrets_of_any_shape(secret):
    kid = with_notes(f"<p>before</p>{secret}<p>after</p>")
    assert (kid.sheet.notes, kid.gm_notes) == ("before\n\nafter", "one\n\ntwo")
    kid = read_bytes(BUILT_IN, actor(description=f"tall{secret}")).main
    assert (kid.sheet.description, kid.gm_notes) == ("tall", "one\n\ntwo")


@pytest.mark.parametrize(
    ("written", "bonus"), [("2 (vélo)", 2), ("+3 dés", 3), ("beaucoup", 1), (2.5, 2), (True, 1)]
)
def test_an_odd_bonus_is_imported_and_named(written, bonus):
    contents = read_bytes(
        BUILT_IN, actor({"items": [{"name": "BMX", "type": "item", "system": {"bonus": written}}]})
    )
    assert contents.main.sheet.items[0].bonus == bonus
    assert f"“BMX”: {written} → {bonus}" in str(contents.notes[0])


def test_updating_a_kid_adds_its_secret_to_the_gms_notes_once(workspace):
    kid = add(workspace, "loop", "Secret block", gm_notes="Mine")
    for _ in range(2):
        comparison = compare(workspace, read_file(BUILT_IN, FOLDER / "foundry-secret.json"), by_name=True)
        workspace.apply(merged(workspace, comparison, ()).change)
    assert workspace.character(kid).gm_notes == "Mine\n\nHer father is a robot."


def test_other_odd_values_do_not_refuse_the_kid():
    contents = read_bytes(
        BUILT_IN, actor(age="12 ans", exp="?", upset="un peu", luck=1, iconicItem="Skate", drive={"a": 1})
    )
    sheet = contents.main.sheet
    assert (sheet.age, sheet.xp, sheet.luck, sheet.iconic_item, sheet.drive) == (12, 0, 2, "Skate", "")
    said = "\n".join(map(str, contents.notes))
    assert all(words in said for words in ("12 ans → 12", "? → 0", "“un peu”", "system.drive"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"[" + b"{}," * 200 + b"{}]", "lists and groups at most"),
        (b'{"a": [' + b"0," * 60 + b"0]}", "names and values at most"),
        (b'{"log": [' + b'"",' * 60 + b"0]}", "names and values at most"),
        (b'{"log": [' + b"{}," * 60 + b"{}]}", "a log holds 20 entries at most"),
        (b'{"log": [{"a": [' + b"0," * 60 + b"0]}]}", "names and values at most"),
        (b'{"log": [{}], ' + b",".join(b'"%d": 0' % i for i in range(60)) + b"}", "names and values at most"),
    ],
    ids=range(6),
)
def test_too_many_values_are_refused_before_they_are_built(monkeypatch, content, cause):
    for name, most in {"MAX_GROUPS": 100, "MAX_VALUES": 50, "MAX_ENTRIES": 20}.items():
        monkeypatch.setattr(json_reader, name, most)
    with pytest.raises(Refusal, match=cause):
        read_bytes(BUILT_IN, content)
    assert json_reader.parse(b'{"a": "' + b'x\\",' * 80 + b'"}', []).fields == {"a": 'x",' * 80}


def test_names_are_in_natural_order(workspace):
    names = ["Éclair", "robot 1", "Robot 2", "Robot 2 bis", "Robot 003", "Robot 10", "Zoé"]
    for name in reversed(names):
        roster.create_character(workspace, "loop", name=name)
    assert [header.name for header in workspace.search()] == names
    assert [header.name for header in workspace.search("robot", 2)] == names[1:3]
