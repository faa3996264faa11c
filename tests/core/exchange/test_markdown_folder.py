"""A folder of Markdown comes in as pages, and a notebook goes out as one."""

import io
import re
import shutil
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from core.cli.main import main
from core.exchange import exporting
from core.exchange.markdown_folder.exporting import export_notebook
from core.exchange.markdown_folder.importing import import_pages
from core.games import BUILT_IN
from core.model.changes import Change, patches_between
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.model.markdown import links
from core.model.markdown.display import for_reading, plain_text
from core.play.notebook import notebook
from core.play.roster import roster
from core.play.roster.editing import set_picture
from core.play.table import showing
from core.public.pages import public_pages
from core.storage.library import Library
from core.workspace import Workspace
from tests.helpers import add, reopened

TOWER = """---
aliases: [Beffroi]
tags:
  - lieu
coupable: no
public: true
---
![[tour.png|300]]
Le béton est **tiède**. %%Lena ment.%% Voir [[PNJ/Lena|la gardienne]] et [[Lena#Passé]].

| Qui | Quoi |
| --- | --- |
| [[Lena\\|elle]] | <b>clef</b> |

> [!tip] Écouter
> Les étourneaux se taisent.

> [!secret]- Dessous
> Un robot dort. ![[plan.png]]

`[[Lena]] %%code%%` [[Nulle part]]

> [!mj]
Il se réveille.
## Suite
[la note](../Scène%202.md) <!-- discret -->
"""


def picture(colour):
    file = io.BytesIO()
    Image.new("RGB", (8, 6), colour).save(file, "PNG")
    return file.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Été")


@pytest.fixture
def vault(tmp_path):
    files = {
        "Mystère/La tour.md": TOWER,
        "Mystère/Mystère.md": "Tout commence au [[Beffroi]].",
        "PNJ/Lena.md": "Elle garde ![[La tour]].",
        "Scène 10.md": "",
        "Scène 2.md": "#indice Une trace.",
        "images/tour.png": picture("red"),
        "images/plan.png": picture("blue"),
        ".obsidian/notes.md": "settings",
    }
    return write(tmp_path / "Coffre", files)


def by_name(workspace, campaign):
    return {page.name: page for page in workspace.pages(campaign)}


def change(workspace, page, **fields):
    workspace.apply(Change("edit", patches_between(page, replace(page, **fields))))


def test_a_vault_becomes_chapters_and_linked_pages(workspace, campaign, vault):
    imported = import_pages(workspace, campaign, [vault])
    pages = by_name(workspace, campaign)
    assert (imported.refused, imported.notes, public_pages(workspace, campaign)) == ((), (), [])
    names = {page.id: name for name, page in pages.items()}
    assert [(name, one.category, names.get(one.chapter)) for name, one in pages.items()] == [
        ("Scène 2", "clue", None),
        ("Scène 10", "note", None),
        ("La tour", "place", "Mystère"),
        ("plan", "note", "Mystère"),
        ("Mystère", "chapter", None),
        ("PNJ", "chapter", None),
        ("Lena", "person", "PNJ"),
    ]
    tower = pages["La tour"]
    assert [names[one] for one in links.linked_ids(tower.text)] == ["Lena", "Scène 2"]
    assert links.linked_ids(pages["Mystère"].gm_text) == links.linked_ids(pages["Lena"].gm_text) == [tower.id]
    assert workspace.picture(tower.picture) == picture("red")
    assert workspace.picture(pages["plan"].picture) == picture("blue")
    assert any(block.kind == "table" for block in for_reading(tower.text))
    read = plain_text(tower.text)
    for words in ("la gardienne et Lena.", "elle | clef", "Tip · Écouter", "[[Lena]] %%code%%"):
        assert words in read
    for words in ("Lena ment", "robot dort", "se réveille", "coupable: no", "discret"):
        assert words in plain_text(tower.gm_text) and words not in tower.text
    kept = links.without_targets(f"{tower.text} {tower.gm_text}")
    lost = set(re.findall(r"[^\W\d]+", TOWER)) - set(re.findall(r"[^\W\d]+", kept))
    # Marks, and the addresses of pictures and of other notes.
    assert lost == {"public", "true", "b", "tour", "plan", "png", "PNJ", "Passé", "Scène", "md"}
    workspace.undo()
    assert workspace.pages(campaign) == []


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding_and_line_ending(workspace, campaign, tmp_path, encoding, ending):
    text = "---\ntitle: L’été\n---\nLe cœur bat.\nÀ côté.\n".replace("\n", ending)
    import_pages(workspace, campaign, [write(tmp_path / "v", {"a.md": text.encode(encoding)})])
    assert by_name(workspace, campaign)["L’été"].gm_text == "Le cœur bat.\nÀ côté."


@pytest.mark.parametrize(
    "front", ["tags: #rouge", "a: [rouge", "a: &x [rouge]\nb: [*x, *x]", "a: !!python/name:rouge b", "rouge"]
)
def test_odd_front_matter_loses_no_word(workspace, campaign, tmp_path, front):
    import_pages(
        workspace, campaign, [write(tmp_path / "v", {"a.md": f"---\n{front}\n---\nvert"})], is_public=bool
    )
    (page,) = workspace.pages(campaign)
    assert "vert" in page.text and "rouge" in plain_text(f"{page.text}\n\n{page.gm_text}")


def test_only_pictures_inside_the_folder_are_read(workspace, campaign, tmp_path):
    write(tmp_path, {"out.png": picture("red"), "away/far.png": picture("red"), "away/far.md": "far"})
    written = (
        "../out.png",
        tmp_path / "out.png",
        (tmp_path / "out.png").as_uri(),
        "link.png",
        "away/far.png",
    )
    vault = write(tmp_path / "v", {"a.md": "\n".join(f"![]({one}) ![[{one}]]" for one in written)})
    try:
        (vault / "link.png").symlink_to(tmp_path / "out.png")
        (vault / "away").symlink_to(tmp_path / "away")
    except OSError:
        pytest.skip("this account may not make links")
    imported = import_pages(workspace, campaign, [vault])
    (page,) = workspace.pages(campaign)
    assert (page.picture, imported.change.pictures, page.gm_text) == ("", {}, (vault / "a.md").read_text())
    assert {path.name for path, _ in imported.refused} == {"link.png", "away"}


def test_a_bad_file_is_named_and_the_rest_come_in(workspace, campaign, tmp_path):
    files = {"binary.md": picture("red"), "good.md": "![[cut.png]]", "cut.png": "?"}
    imported = import_pages(workspace, campaign, [write(tmp_path / "v", files), tmp_path / "gone.md"])
    assert list(by_name(workspace, campaign)) == ["good"]
    assert {path.name for path, _ in imported.refused} == {"binary.md", "cut.png", "gone.md"}


def test_a_full_notebook_takes_nothing(workspace, campaign, vault, monkeypatch):
    monkeypatch.setattr(notebook, "MAX_PAGES", 6)
    with pytest.raises(Refusal, match="6 pages at most"):
        import_pages(workspace, campaign, [vault])
    assert workspace.pages(campaign) == []


def test_importing_again_takes_what_changed_and_keeps_what_was_edited_here(workspace, campaign, vault):
    import_pages(workspace, campaign, [vault])
    copy = shutil.copytree(vault, vault.with_name("Coffre (1)"))
    for again in (vault, copy, vault / "Scène 2.md", vault / "PNJ"):
        assert not import_pages(workspace, campaign, [again]).change.patches
    pages = by_name(workspace, campaign)
    change(workspace, pages["Lena"], text="Mine")
    change(workspace, pages["Scène 10"], text="Mine too")
    showing.reveal(workspace, pages["Scène 2"].id)
    imported = import_pages(
        workspace, campaign, [write(vault, {"Scène 2.md": "#indice", "Scène 10.md": "Theirs"})]
    )
    now = by_name(workspace, campaign)
    assert (now["Lena"].text, now["Scène 10"].text, now["Scène 2"].gm_text) == ("Mine", "Mine too", "#indice")
    assert now.keys() == pages.keys() and now["Scène 2"].known
    assert [str(note).partition(":")[0] for note in imported.notes] == ["Scène 10.md"]


NAMES = (
    "Tour",
    "tour",
    "A/B: c?",
    "",
    "CON",
    "[x] #1 | y",
    "no",
    "Pictures",
    "plan.png",
    "Secrets",
    "l’été_*",
)
PIECES = (
    *(
        "mot",
        "**gras** é",
        "\n\n## Secrets\n",
        "\n\n> [!secret] vu\n> de tous\n\n",
        "50 %% 2",
        "<!-- html -->",
    ),
    *("\n\n```\n%% [[Tour]]\n```\n\n", "\n\n---\n\n", "\n- un\n- deux\n", "`%%`", "\n\n> [!gm]\n> x\n\n"),
    *(
        "\n\n> [!players]\n> y\n\n",
        "\n\n[^1]: z\n\n",
        "[^1]",
        "<b hidden>b</b> ^id\n\n",
        "\\%%",
    ),
)


@pytest.mark.parametrize("seed", range(12))
def test_a_round_trip_keeps_kinds_links_pictures_and_whose_text_it_is(workspace, campaign, tmp_path, seed):
    dice, owner = Random(seed), workspace.campaign(campaign)
    kinds = ["chapter", "chapter", "chapter", *dice.choices(list(notebook.CATEGORIES), k=7)]
    blank = [notebook.blank_page(workspace, owner, kind, dice.choice(NAMES)) for kind in kinds]

    def text():
        target = dice.choice(blank)
        own = links.link(target.id, "ces [mots] | là", own_words=True)
        linked = (links.link(target.id, target.name or "Unnamed"), own, f"\n\n| a |\n| - |\n| {own} |\n\n")
        words = " ".join(dice.choices((*PIECES, *linked * 2), k=dice.randrange(7)))
        return (words + dice.choice(("", "", "\n\n```\nleft open"))).strip()

    images, pages = {}, []
    for number, page in enumerate(blank):
        chapter = dice.choice((None, *(one.id for one in blank[: min(number, 3)])))
        person = BUILT_IN["loop"].people.values_type() if page.category == "person" else None
        pages.append(
            replace(page, position=number, chapter=chapter, text=text(), gm_text=text(), person=person)
        )
    notebook.add_pages(workspace, *pages)
    for page in dice.sample(pages, 3):
        images[page.id] = picture(dice.choice(("red", "blue")))
        set_picture(workspace, PAGE, page.id, images[page.id])
    folder = export_notebook(workspace, campaign, tmp_path)
    other = roster.create_campaign(workspace, "loop", "Other")
    imported = import_pages(workspace, other, [folder], is_public=lambda _: seed % 2)
    assert (imported.refused, imported.notes) == ((), ())

    def contents(campaign_id):
        found = workspace.pages(campaign_id)
        numbers = {one.id: str(number) for number, one in enumerate(found)}
        return [
            (
                one.name,
                one.category,
                numbers.get(one.chapter),
                one.picture,
                one.person,
                *(
                    links.replaced(text, lambda link: f"<{numbers[link.target_id]} {link.label}>")
                    for text in (one.text, one.gm_text)
                ),
            )
            for one in found
        ]

    assert contents(other) == contents(campaign)
    assert not import_pages(workspace, campaign, [folder]).change.patches
    assert export_notebook(workspace, campaign, tmp_path) != folder


def test_a_note_edited_after_an_export_updates_its_page(workspace, campaign, vault, tmp_path):
    import_pages(workspace, campaign, [vault])
    change(workspace, by_name(workspace, campaign)["Lena"], text="Avant", gm_text="Caché")
    note = export_notebook(workspace, campaign, tmp_path) / "PNJ" / "Lena.md"
    note.write_text(
        note.read_text("utf-8").replace("Avant", "Après %%chut%%") + "\n> [!gm]\n> Fin\n", "utf-8"
    )
    assert import_pages(workspace, campaign, [note.parent.parent]).counts == {"same": 6, "updated": 1}
    lena = by_name(workspace, campaign)["Lena"]
    assert lena.text.strip() == "Après" and all(words in lena.gm_text for words in ("Caché", "chut", "Fin"))


def test_the_command_line_imports_pages_and_characters_into_a_campaign(workspace, campaign, tmp_path, capsys):
    for game, name in (("loop", "Maja"), ("impact", "Lior")):
        character = workspace.character(add(workspace, game, name))
        exporting.export_character(workspace, character, tmp_path / f"{name}.cartable")
    write(tmp_path, {"a.md": "[[Maja]]"})
    files = [str(tmp_path / name) for name in ("a.md", "Maja.cartable", "Lior.cartable")]
    command = ["--data-dir", str(workspace.library.folder), "--lang", "en", "import", "--into"]
    assert main([*command, "nowhere", *files]) == main([*command, "ete", *files]) == 2
    errors = capsys.readouterr().err.splitlines()
    assert len(errors) == 2 and "No campaign" in errors[0] and "another game" in errors[1]
    with reopened(workspace) as fresh:
        (maja,), (page,) = fresh.members(campaign), fresh.pages(campaign)
        assert (maja.name, links.linked_ids(page.gm_text)) == ("Maja", [maja.id])


def test_an_npc_imported_into_a_campaign_is_still_an_npc(workspace, campaign, tmp_path):
    spy = add(workspace, "loop", "Spy", campaign=campaign)
    change(workspace, workspace.character(spy), npc=True)
    exporting.export_character(workspace, workspace.character(spy), tmp_path / "Spy.cartable")
    with closing(Library(tmp_path / "other")) as library:
        other = roster.create_campaign(Workspace(library), "loop", "Other")
        command = ["--data-dir", str(library.folder), "import", "--into", "Other"]
        assert main([*command, str(tmp_path / "Spy.cartable")]) == 0
        assert [(one.name, one.npc) for one in Workspace(library).table(other).characters] == [("Spy", True)]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("| Qui | Quoi |\n| --- | --- |\n| {} | clef |", "[[Lena\\|elle]]"),
        ("Qui | Quoi\n--- | ---\n{} | clef", "[[Lena\\|elle]]"),
        ("- Qui | Quoi\n  --- | ---\n  {} | clef", "[[Lena\\|elle]]"),
        ("| Voir {}", "[[Lena|elle]]"),
    ],
)
def test_an_exported_link_does_not_cut_the_cell_that_it_is_in(workspace, campaign, tmp_path, text, written):
    import_pages(workspace, campaign, [write(tmp_path / "in", {"Lena.md": "Gardienne", "Tour.md": "Haute"})])
    lena, tower = workspace.pages(campaign)
    edited = replace(tower, gm_text=text.format(links.link(lena.id, "elle", own_words=True)))
    workspace.apply(Change("", patches_between(tower, edited)))
    assert written in (export_notebook(workspace, campaign, tmp_path) / "Tour.md").read_text("utf-8")
