"""Imported text is the GM's unless it is marked for the players, and an import never tells them more."""

import re
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from core.cli.main import main
from core.exchange.markdown_folder.exporting import export_notebook
from core.exchange.markdown_folder.fingerprint import fingerprint
from core.exchange.markdown_folder.importing import import_pages
from core.model.kinds import PAGE
from core.model.markdown import links
from core.play.roster import roster
from core.play.table import showing
from core.public.pages import public_page, public_pages, public_text
from tests.core.exchange.table_support import write_page
from tests.core.exchange.test_markdown_folder import by_name, picture, write
from tests.helpers import reopened


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Lake")


@pytest.fixture
def imported(workspace, campaign, tmp_path):
    def run(files, public=False):
        import_pages(workspace, campaign, [write(tmp_path / "Vault", files)], is_public=lambda _: public)
        return by_name(workspace, campaign)

    return run


@pytest.mark.parametrize(
    "note",
    [
        "Le maire ment.",
        "Une porte.\n\n**Notes MJ :**\n- Le maire ment.",
        'Une porte. <span data-visibility="gm">Le maire ment.</span>',
        "Le maire ment. #secret",
        "---\npublic: true\ntags: [secret\n---\nLe maire ment.",
        "---\npublic: false\nknown: true\n---\nLe maire ment.",
        "```\n> [!players]\n> Le maire ment.\n```",
        "%%\n> [!players]\n> Le maire ment.\n%%",
        "> [!gm]\n> > [!players]\n> > Le maire ment.",
        "> Une porte.\n> [!players]\n> Le maire ment.",
        "> [!players-not]\n> Le maire ment.",
    ],
)
def test_unmarked_text_is_the_gms(imported, note):
    page = imported({"Privé/Maire.md": note})["Maire"]
    assert (page.text, page.known) == ("", False) and "Le maire ment." in page.gm_text


@pytest.mark.parametrize(
    ("note", "text", "gm_text"),
    [
        ("Avant.\n\n> [!players]\n> Une porte.\n\nAprès.", "Une porte.", "Avant.\n\nAprès."),
        (">\xa0[!Joueurs]- À lire\n> Une porte.\nAprès.", "**À lire**\nUne porte.", "Après."),
        ("> [!players]\n> > Un cri.\n>\n> - Deux", "> Un cri.\n\n- Deux", ""),
        ("---\npublic: true\n---\n## Secrets\nUne porte.", "## Secrets\nUne porte.", ""),
    ],
)
def test_marked_text_is_the_players(imported, note, text, gm_text):
    page = imported({"Porte.md": note})["Porte"]
    assert (page.text, page.gm_text) == (text, gm_text)


GM_MARKS = (
    "%%Poison%%",
    "<!-- Poison -->",
    "%%\n```\n\nPoison\n%%",
    ">\u202f[!gm]\n> Poison",
    "> [!MJ|wide]- Poison\nPoison",
    "- > [!gm]\n  > Poison",
    "> > [!secret]\n> > Poison",
    "> [!gm]\n> %%\n\n%%\n> Poison",
    "> [!gm]\n> A lie[^a].\n\n[^a]: Poison[^b]\nPoison\n\n    Poison\n\n[^b]: Poison",
    "Seen[^a] %%and[^A]%%\n\n[^a]: Poison",
    "[^uncited]: Poison",
    "[//]: # (Poison)",
    '<div class="secret"><div>Poison</div>\n\nPoison</div>',
    "> ```\n> left open\n\n%%Poison%%",
    "- ```\n  listed\n  ```\n\n%%Poison%%",
    "- ```\n  left open\n\n%%Poison%%",
    "%%\n```\n%%\n\n```\ncode\n```\n\n%%Poison%%",
    'A door. <span data-visibility="gm">Poison</span>',
    '<div class="gm-only">\n\nPoison\n\n> [!players]\n> Poison\n\n</div>',
    '<div\n  class="x">Poison</div>',
    '<p style="color: red; opacity: 0">Poison</p>',
    "<table><tr><td>Seen</td><td id=gm>Poison</td></tr></table>",
    "<details><summary>Poison</summary>Poison</details>",
    "<mj>Poison</mj>",
    "If x <y %%Poison%%",
    '<img alt="%%Poison%%" src="a.png">',
    '<img class="gm" alt="Poison" src="a.png">',
    "```ad-gm\nPoison\n\nPoison\n```",
    "- ~~~~ statblock\n  Poison\n  ~~~~",
    "::: spoiler\nPoison\n:::",
    "> [!dm-only]\n> Poison",
    "> [!note]- Poison\n> Poison",
)


@pytest.mark.parametrize("quoted", [False, True])
@pytest.mark.parametrize("marked", GM_MARKS)
def test_the_gms_marks_hold_in_a_text_for_the_players(imported, marked, quoted):
    note = f"Warm.\n\n{marked}\n\n# Yard\nCold."
    page = imported({"Inn.md": re.sub("(?m)^", "> ", f"[!players]\n{note}") if quoted else note}, not quoted)
    text, gm_text = page["Inn"].text, page["Inn"].gm_text
    assert text.startswith("Warm.") and text.endswith("# Yard\nCold.") and "Poison" not in text
    assert gm_text.count("Poison") == marked.count("Poison")


def test_the_gms_callout_holds_without_its_quote_marks(imported):
    assert imported({"Inn.md": "[!gm] Poison\nPoison\n\nWarm."}, True)["Inn"].text == "Warm."


@pytest.mark.parametrize("front", ["public: false", "public: no\ntags: [a", "public = false"])
def test_a_note_can_stay_the_gms_in_a_folder_for_the_players(imported, front):
    assert imported({"Inn.md": f"---\n{front}\n---\nPoison"}, True)["Inn"].text == ""


@pytest.mark.parametrize(
    ("note", "title", "text"),
    [
        ('+++\nculprit = "Poison"\n+++\nWarm.', "Inn", "Warm."),
        ('---toml\nculprit = "Poison"\n---\nWarm.', "Inn", "Warm."),
        ("+++\npublic = false\n+++\nPoison", "Inn", ""),
        ("---\npublic: false\n\nPoison", "Inn", ""),
        ("---\npublic: true\nculprit: Poison\n\n> [!players]\n> Warm.", "Inn", "Warm."),
        ("---\ntitle: The den %%Poison%% <!-- Poison -->\n---\nWarm.", "The den", "Warm."),
    ],
)
def test_front_matter_of_any_kind_is_the_gms(imported, note, title, text):
    page = imported({"Inn.md": note}, True)[title]
    assert (page.text, page.gm_text.count("Poison")) == (text, note.count("Poison"))


def test_plain_formatting_stays_the_players(imported):
    note = (
        '---\n\n<p align="center">A <span style="color: red">red</span> <name of PC></p>\n\n```text\nx\n```'
    )
    page = imported({"Inn.md": note}, True)["Inn"]
    assert (page.text, page.gm_text) == ("---\n\nA red <name of PC>\n\n```text\nx\n```", "")


def test_an_element_of_the_gms_text_stays_in_its_sentence(imported):
    note = 'A <span class="x">red</span> door.\n\n<div class="x">\n\n> [!players]\n> Poison\n\n</div>'
    page = imported({"Inn.md": note})["Inn"]
    assert (page.text, page.gm_text) == ("", "A red door.\n\n> [!players]\n> Poison")


def test_a_link_to_a_block_gives_no_address(workspace, imported):
    pages = imported({"Inn.md": "[[Nobody^Poison]] [[Miller^Poison]]", "Miller.md": ""}, True)
    assert public_text(workspace, pages["Inn"]) == "Nobody Miller"
    assert links.linked_ids(pages["Inn"].text) == [pages["Miller"].id]


def test_the_command_line_gives_the_players_the_text_only_with_public(workspace, campaign, tmp_path):
    command = ["--data-dir", str(workspace.library.folder), "import", "--into", "Lake"]
    vault = str(write(tmp_path / "Vault", {"Inn.md": "Warm. %%Poison%%"}))
    for options, texts in (([], ("", "Warm. \n\nPoison")), (["--public"], ("Warm. ", "Poison"))):
        assert main([*command, *options, vault]) == 0
        with reopened(workspace) as fresh:
            assert [(page.text, page.gm_text) for page in fresh.pages(campaign)] == [texts]


@pytest.mark.parametrize("public", [True, False])
def test_a_label_holds_no_heading_path_or_other_title(workspace, imported, public):
    note = "![[a.png]] [[GM/Miller#Confession]] ![[Miller#^x]] [](GM/Miller.md) [[#Plot]] ![[traitor.png]]"
    files = {"GM/Miller.md": "---\ntitle: The thief\n---\n## Confession", "Inn.md": note}
    pages = imported(files | {"a.png": picture("red"), "traitor.png": picture("blue")}, public)
    # As when the GM moves their paragraph to the players' text.
    inn = replace(pages["Inn"], text=pages["Inn"].text + pages["Inn"].gm_text)
    labels = public_text(workspace, inn)
    assert labels.split() == ["Miller", "Miller", "Miller", "Picture"]
    assert links.linked_ids(inn.text) == [pages["The thief"].id, pages["traitor"].id]


@pytest.mark.parametrize(
    "note", ["> [!players]\n> Warm.\n\n![[a.png]]", "%%![[a.png]]%%", "> [!gm]\n> ![[a.png]]"]
)
def test_a_picture_of_the_gms_is_not_shown_with_the_page(imported, note):
    pages = imported({"Inn.md": note, "a.png": picture("red")})
    assert not pages["Inn"].picture and pages["a"].picture


def test_a_page_that_players_know_stays_as_they_saw_it(workspace, campaign, imported, tmp_path):
    inn = imported({"Inn.md": "![[a.png]]\n\nWarm.", "a.png": picture("red")}, True)["Inn"].id
    showing.reveal(workspace, inn)
    seen = public_page(workspace, inn)
    note = "---\ntitle: The den\nkind: clue\n---\n![[a.png]]\n\nWarm.\n\nPoison."
    vault = write(tmp_path / "Vault", {"Inn.md": note, "a.png": picture("blue")})
    (remark,) = import_pages(workspace, campaign, [vault], is_public=bool).notes
    assert "Players know its page" in str(remark) and public_page(workspace, inn) == seen
    assert workspace.get(PAGE, inn).gm_text.endswith("players\n\nThe den\n\nPoison.")
    assert not import_pages(workspace, campaign, [vault], is_public=bool).change.patches
    showing.take_back(workspace, inn)
    page = imported({}, True)["The den"]
    assert (page.id, page.text, workspace.picture(page.picture)) == (inn, "Warm.\n\nPoison.", picture("blue"))


def test_an_edited_export_does_not_tell_a_hidden_page_s_new_name(workspace, campaign, tmp_path):
    stranger = write_page(workspace, campaign, "A stranger")
    inn = write_page(workspace, campaign, "Inn", text=f"{links.link(stranger, 'A stranger')} sits.")
    roster.rename(workspace, PAGE, stranger, "The thief")
    folder = export_notebook(workspace, campaign, tmp_path)
    assert not import_pages(workspace, campaign, [folder]).change.patches
    write(folder, {"Inn.md": (folder / "Inn.md").read_text("utf-8").replace("sits", "drinks") + "\nPoison."})
    other = roster.create_campaign(workspace, "loop", "Other")
    for owner in (campaign, other):
        import_pages(workspace, owner, [folder], is_public=bool)
        page = by_name(workspace, owner)["Inn"]
        showing.reveal(workspace, page.id)
        assert (public_page(workspace, page.id).text, page.gm_text) == ("A stranger drinks.", "Poison.")
    assert by_name(workspace, campaign)["Inn"].id == inn


def test_a_folder_exported_by_the_previous_release(workspace, campaign, tmp_path):
    gm_text = "> [!players]\n> Poison."
    inn = workspace.get(PAGE, write_page(workspace, campaign, "Inn", text="Warm.", gm_text=gm_text))
    front = f"---\nkind: note\norder: 1\ncartable: '{inn.id}'\nfingerprint: '{fingerprint(inn)}'\n---\n"
    folder = write(tmp_path / "Lake", {"Inn.md": f"{front}Warm.\n\n> [!gm]\n> > [!players]\n> > Poison.\n"})
    assert not import_pages(workspace, campaign, [folder]).change.patches
    for public, texts in ((False, ("", f"Warm.\n\n{gm_text}")), (True, ("Warm.", gm_text))):
        other = roster.create_campaign(workspace, "loop", "Other")
        import_pages(workspace, other, [folder], is_public=lambda _, public=public: public)
        assert [(page.text, page.gm_text) for page in workspace.pages(other)] == [texts]


# Each @ becomes a word on the side of the note, each + one for the players, and each $ one for the GM.
PIECES = (
    *("@", "# @", "- @\n  - @", "| @ |\n|-|\n| @<br>@ |", "> @", "> [!tip] @\n> @", "<p>@</p>", "@^[@]"),
    *("```\n> [!players]\n> @\n```", "> [!players] +\n> +\n@", "> [!joueurs]\n> + %%$%%\n> > [!gm]\n> > $"),
    *("> [!gm] $\n$\n> > [!players]\n> > $", "@ %%$\n\n> [!players]\n> $%% @", "<!-- $ -->", "[//]: # ($)"),
    *("> [!players]\n> +[^p]\n\n[^p]: @", "> [!gm]\n> $[^g]\n\n[^g]: $", "> [!players]\n> [[a#$]] [[b#$|+]]"),
    *("![@](red.png)", "> [!players]\n> ![[blue.png]] [[c]]", "> ```\n> @"),
)


@pytest.mark.parametrize("seed", range(12))
def test_nothing_unmarked_reaches_players_over_repeated_imports(workspace, campaign, tmp_path, seed):
    dice, numbers = Random(seed), count()
    vault = write(tmp_path / "Vault", {"red.png": picture("red"), "blue.png": picture("blue")})
    write(vault, {"a.md": "", "b.md": ""})
    # The words that were marked for the players in some import.
    allowed, notes = set(), {}

    def numbered(text):
        kinds = {"@": "any", "+": "pub", "$": "sec"}
        return re.sub("[@+$]", lambda found: f"{kinds[found[0]]}{next(numbers)}x", text)

    for _ in range(6):
        for name in dice.sample(("a.md", "b.md", "Aids/c.md", "Aids/d.md", "Aids/Aids.md"), 3):
            front = dice.choice(("", "public: true", "public: false", "known: true", "title: Other", "a: [$"))
            body = notes.get(name, ("", ""))[1] + numbered("\n\n" + "\n\n".join(dice.choices(PIECES, k=4)))
            notes[name] = (front, body)
            write(vault, {name: numbered(f"---\n{front}\n---\n" if front else "") + body})
        ticked = dice.choice(("", "Aids", "Vault"))
        for name, (front, body) in notes.items():
            by_folder = (vault / name).parent.name == ticked and front != "public: false"
            marked = r"(?:pub|any)\d+x" if by_folder or front == "public: true" else r"pub\d+x"
            allowed.update(re.findall(marked, body))
        seen = public_pages(workspace, campaign)
        import_pages(workspace, campaign, [vault], is_public=lambda one, ticked=ticked: one.name == ticked)
        assert public_pages(workspace, campaign) == seen
        pages = workspace.pages(campaign)
        if_shown = " ".join(public_text(workspace, page) for page in pages)
        assert set(re.findall(r"(?:pub|any|sec)\d+x", if_shown)) <= allowed
        page = dice.choice(pages)
        (showing.take_back if page.known else showing.reveal)(workspace, page.id)
    assert any(page.text for page in pages) and len({page.source for page in pages}) == len(pages)


@pytest.mark.parametrize("marked", GM_MARKS)
def test_marks_in_a_pages_own_text_come_back_from_an_export(workspace, campaign, tmp_path, marked):
    write_page(workspace, campaign, "Inn", text=marked, gm_text=marked)
    other = roster.create_campaign(workspace, "loop", "Other")
    import_pages(workspace, other, [export_notebook(workspace, campaign, tmp_path)])
    assert [(page.text, page.gm_text) for page in workspace.pages(other)] == [(marked, marked)]
