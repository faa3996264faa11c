"""What a note marks as secret stays the GM's, however it is spelled and whoever wrote the file."""

import pytest

from core.exchange.markdown_folder.exporting import export_notebook
from core.exchange.markdown_folder.gm_text import parted
from core.exchange.markdown_folder.importing import import_pages
from core.model.kinds import PAGE
from core.model.links import link
from core.play import roster
from core.public.pages import public_page
from tests.core.exchange.table_support import write_page


@pytest.mark.parametrize(
    "secret",
    [
        "Secrets\n=======\nPoison",
        "Secrets\n---\nPoison",
        "##\u202fSecrets\nPoison",
        ">\u202f[!gm]\n> Poison",
        "- > [!gm]\n  > Poison",
        "> ## Secret\n> Poison",
        "## Secret\n```\n```py\n# Title\n```\nPoison",
        "## Secret\nPoison\n---\nIn the wine",
        "## Secret\n> ## A letter\n> Poison",
    ],
)
def test_each_spelling_of_a_secret_goes_to_the_gm(secret):
    text, gm_text = parted(f"Warm.\n\n{secret}\n\n# Yard\nCold.", False)
    assert (text.split(), gm_text) == (["Warm.", "#", "Yard", "Cold."], secret)


@pytest.mark.parametrize("code", ["> ```\n> left open", "- ```\n  listed\n  ```"])
def test_code_in_a_quote_or_a_list_does_not_swallow_a_later_secret(code):
    assert parted(f"{code}\n\n## Secret\nPoison", False) == (code, "## Secret\nPoison")


def edited_outside(workspace, campaign, tmp_path, edit):
    folder = export_notebook(workspace, campaign, tmp_path)
    note = folder / "Inn.md"
    note.write_text(edit(note.read_text(encoding="utf-8")), encoding="utf-8")
    assert import_pages(workspace, campaign, [folder]).counts["updated"] == 1


def test_a_secret_section_added_to_an_exported_note_is_not_shown(workspace, tmp_path):
    campaign, text = roster.create_campaign(workspace, "loop", "Lake"), "## The secret sauce\n\nFamous."
    inn = write_page(workspace, campaign, "Inn", known=True, text=text)
    edited_outside(workspace, campaign, tmp_path, lambda note: f"{note}\n## Secret\n\nPoison.\n")
    assert (public_page(workspace, inn).text, workspace.get(PAGE, inn).gm_text) == (
        text,
        "## Secret\n\nPoison.",
    )


def test_an_edited_export_does_not_tell_a_hidden_page_s_new_name(workspace, tmp_path):
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    stranger = write_page(workspace, campaign, "A stranger")
    inn = write_page(workspace, campaign, "Inn", known=True, text=f"{link(stranger, 'A stranger')} sits.")
    roster.rename(workspace, PAGE, stranger, "The thief")
    edited_outside(workspace, campaign, tmp_path, lambda note: note.replace("sits", "drinks"))
    assert public_page(workspace, inn).text == "A stranger drinks."
