"""Notes as Obsidian, Notion and Joplin write them: their marks, their folders, their length and pictures."""

import os
import re
from random import Random
from urllib.parse import quote

import pytest

from core.exchange.markdown_folder.importing import import_pages
from core.model.markdown import links
from core.model.markdown.display import plain_text
from core.play.roster import roster
from tests.core.exchange.test_markdown_folder import by_name, picture, write


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Lake")


@pytest.fixture
def imported(workspace, campaign, tmp_path):
    def run(files):
        assert import_pages(workspace, campaign, [write(tmp_path / "Vault", files)]).refused == ()
        return workspace.pages(campaign)

    return run


def tree(pages):
    names = {page.id: page.name for page in pages}
    return [(page.name, page.category, names.get(page.chapter)) for page in pages]


@pytest.mark.parametrize(
    ("note", "read"),
    [
        (
            "| Salle | Objets |\n|---|---|\n| Cave | une clé<br>une lampe |",
            "Salle | Objets\nCave | une clé\nune lampe",
        ),
        (
            "<div>\n    <p>Un <b>chat</b><br/>noir</p>\n    <ul><li>a</li><li>b</li></ul>\n</div>",
            "Un chat\nnoir\n• a\n• b",
        ),
        ("<table><tr><th>a</th><th>b</th></tr><tr><td>c<br>d</td><td>e</td></tr></table>", "a | b\nc\nd | e"),
        ("<table><tr><td>a<![x]>b</td></tr></table>", "ab"),
        pytest.param(f"<table><tr><td>a&#{'1' * 5000};b</td></tr></table>", "a\ufffdb", id="long number"),
        ("<style>p { color: red }</style><aside>\nVu\n</aside>", "Vu"),
        ("1 < 2, <nom du PJ>, `<b>` et 3 > 2", "1 < 2, <nom du PJ>, <b> et 3 > 2"),
        ("> [!infobox|left wide]\n> Factrice.", "Infobox\nFactrice."),
        ("![[a.png|left wide|300]]Factrice.", "Factrice."),
        ("![[a.png|La tour|right]]", "La tour"),
        ("- a\n- b\n\n^my-list\n\nPara ^a1\n\n`x ^a1`", "• a\n• b\nPara\nx ^a1"),
        ("Un[^1] deux^[une note]\n\n[^1]: Autre", "Un[1] deux[2]\n[1] Autre\n[2] une note"),
        ("---\ntitle: null\n---\n# Note\n\nTexte", "Texte"),
        ("# Autre\n\nTexte", "Autre\nTexte"),
    ],
)
def test_a_note_reads_as_its_editor_shows_it(imported, note, read):
    (page,) = imported({"Note.md": note, "a.png": picture("red")})
    assert (page.name, plain_text(page.gm_text)) == ("Note", read)


def test_pictures_and_links_written_in_html(workspace, imported):
    note = '<img src="_resources/c 1.png" alt="carte" width="300">\n\n<a href="Lac.md">Le lac</a>.'
    chart, lake = imported({"Carte.md": note, "Lac.md": "", "_resources/c 1.png": picture("red")})
    assert workspace.picture(chart.picture) == picture("red")
    assert (plain_text(chart.gm_text), links.linked_ids(chart.gm_text)) == ("carte\nLe lac.", [lake.id])


@pytest.mark.parametrize("name", ["Le phare 0a1b2c3d4e5f60718293a4b5c6d7e8f9", "Le phare"])
def test_a_notion_page_with_pages_inside_is_one_chapter(imported, name):
    inner = f"{name}/Cave le fond {'1f' * 16}.md"
    note = f"# Le phare\n\nUne tour. [Cave : le fond]({quote(inner)})"
    files = {
        "Le phare 0a1b2c3d4e5f60718293a4b5c6d7e8f9.md": note,
        inner: "# Cave : le fond\n\nHumide.",
    }
    lighthouse, cellar = pages = imported(files)
    assert tree(pages) == [("Le phare", "chapter", None), ("Cave : le fond", "note", "Le phare")]
    assert lighthouse.gm_text == f"Une tour. {links.link(cellar.id, 'Cave : le fond')}"


def test_chapters_nest_as_folders_do(imported):
    files = {"Campagne/Séances/Séance 1/Notes.md": "Un.", "Campagne/Séances/Séance 2/Notes.md": "Deux."}
    assert tree(imported(files)) == [
        ("Campagne", "chapter", None),
        ("Séances", "chapter", "Campagne"),
        ("Séance 1", "chapter", "Séances"),
        ("Notes", "note", "Séance 1"),
        ("Séance 2", "chapter", "Séances"),
        ("Notes", "note", "Séance 2"),
    ]


def test_a_long_note_is_split_at_its_headings(workspace, campaign, imported):
    filler = "mot " * 12_000
    saga = f"Début.\n\n## Un\n{filler}\n\n## Deux\n{filler}\n\n"
    saga += f"### Nuit\n> [!players]\n> Vu.\n\n## Trois\n{filler}"
    pages = imported({"Index.md": "[[Saga]] [[Saga#Nuit]]", "Saga.md": saga})
    assert tree(pages)[1:] == [
        ("Saga", "chapter", None),
        *((one, "note", "Saga") for one in ("Un", "Deux", "Trois")),
    ]
    named = by_name(workspace, campaign)
    assert (named["Saga"].gm_text, named["Un"].gm_text, named["Deux"].text) == ("Début.", filler, "Vu.")
    assert links.linked_ids(named["Index"].gm_text) == [named["Saga"].id, named["Deux"].id]
    again = imported({"Saga.md": saga.replace("## Un", "## Zéro\nNeuf.\n\n## Un")})
    assert [(one.id, one.gm_text) for one in again[:-1]] == [(one.id, one.gm_text) for one in pages]


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("w{}x" + " mot" * 30 + " ", 1800),
        ("w{}x" + " mot" * 30 + "\n", 900),
        ("w{}x [[Index]]" + " mot" * 40 + "\n\n", 500),
        ("# w{}x\n" + "mot " * 60 + "\n", 500),
    ],
    ids=["one line", "no blank line", "long through its links", "many headings"],
)
def test_a_long_note_of_any_shape_loses_no_word(imported, pattern, words):
    note = "".join(map(pattern.format, range(words)))
    pages = imported({"Index.md": "[[Saga]]", "Saga.md": note})
    read = " ".join(f"{page.name if '#' in pattern else ''} {page.gm_text}" for page in pages)
    assert len(pages) > 2 and re.findall(r"w\d+x", read) == re.findall(r"w\d+x", note)
    assert set(links.linked_ids(read)) <= {page.id for page in pages}


@pytest.mark.parametrize("seed", range(8))
def test_no_picture_is_read_from_outside_the_folder(workspace, campaign, tmp_path, seed):
    dice, vault = Random(seed), tmp_path / "Vault"
    outside = ("a.png", "b.png", "Vault2/a.png", "away/b.png", "away/sub/a.png")
    write(tmp_path, dict.fromkeys(outside, picture("red")))
    write(vault, {"sub/a.png": picture("blue"), "Inside.md": "![[a.png]]"})
    targets = {"b.png": "b.png", "sub/c.png": "Vault2/a.png", "away": "away", "sub/up": "."}
    try:
        for name in dice.sample(sorted(targets), 3):
            (vault / name).symlink_to(tmp_path / targets[name])
    except OSError:
        pytest.skip("this account may not make links")

    def address():
        start = dice.choice(("", "", "/", "./", f"{tmp_path}{os.sep}", f"{tmp_path.as_uri()}/"))
        steps = dice.choices(
            ("..", "..", "%2e%2e", "sub", "away", "up", "Vault2", "Vault"), k=dice.randrange(4)
        )
        return start + dice.choice("//\\").join((*steps, dice.choice(("a.png", "b.png", "c.png"))))

    spellings = ("![]({})", "![[{}]]", "[x](<{}>)", '<img src="{}">')
    for number in range(12):
        body = "\n\n".join(dice.choice(spellings).format(address()) for _ in range(8))
        write(vault, {f"{dice.choice(('', 'sub/'))}{number}.md": f"---\nimage: '{address()}'\n---\n{body}"})
    chosen = [vault] if seed % 2 else list(vault.glob("*.md"))
    imported = import_pages(workspace, campaign, chosen, is_public=lambda _: seed < 4)
    assert list(imported.change.pictures.values()) == [picture("blue")]
