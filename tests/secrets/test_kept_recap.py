"""A recap that was kept and edited, once what it tells has become secret."""

import random

import pytest
from msgspec.structs import replace

from core.exchange.for_players import export_for_players
from core.exchange.importing import import_file
from core.exchange.markdown_folder.exporting import export_notebook
from core.exchange.markdown_folder.importing import import_pages
from core.model.changes import Change, patches_between
from core.model.documents import Clock, RecapSentence
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, PAGE
from core.model.text import in_language
from core.play.log import remembering
from core.play.notebook import page_editing
from core.play.recovery import history
from core.play.roster import editing, roster
from core.play.table import clocks, showing
from core.public import late_secrets, recap
from core.public.printed_pages import printed_pages
from core.public.screen import screen_view
from core.storage.library import LogScope
from tests.core.exchange.support import library_in, send
from tests.core.exchange.table_support import write_page
from tests.core.public.test_recap import roll
from tests.helpers import add, edit

OWN = "It rained *all* night."


class Session:
    """Shown to the players as an edited recap. `hide` gives, by a word in it, how to make that secret."""

    def __init__(self, workspace):
        self.workspace, self.campaign = workspace, roster.create_campaign(workspace, "loop", "Lake")
        scope = LogScope(self.campaign)
        spy, ana = (add(workspace, "loop", name, campaign=self.campaign) for name in ("Spy", "Ana"))
        hidden, struck = (remembering.write_line(workspace, scope, one) for one in ("Owls hoot", "Bats fly"))
        key, mill = (write_page(workspace, self.campaign, one, category="clue") for one in ("Key", "Mill"))
        for page in (key, mill):
            showing.reveal(workspace, page)
        roll(workspace, spy, "Hide", 6)
        rolled = roll(workspace, ana, "Climb", 6)
        editing.put_clock(workspace, self.campaign, Clock("c", "Doom"))
        clocks.move_clock(workspace, self.campaign, "c", 1)
        editing.put_clock(workspace, self.campaign, Clock("f", "Flood", steps_text="Rats flee"))
        clocks.move_clock(workspace, self.campaign, "f", 1)
        edit(workspace, spy, ("xp",), 2)
        reworded = remembering.write_line(workspace, scope, "Wolves howl")
        remembering.set_titles(workspace, self.campaign, 1, 1, "", "Treason")
        written = recap.written_recap(workspace, scope, 1)
        recap.keep_recap(workspace, written)
        self.id = written.id
        self.write(f"{OWN}\n\n{written.text}")
        showing.reveal(workspace, self.id)

        def change(document, **values):
            workspace.apply(Change("", patches_between(document, replace(document, **values))))

        self.hide = {
            "Owls": lambda: remembering.hide_line(workspace, hidden, True),
            "Wolves": lambda: remembering.rewrite_line(workspace, reworded, "Voices howl"),
            "Treason": lambda: remembering.set_titles(workspace, self.campaign, 1, 1, "", "Supper"),
            "Bats": lambda: remembering.strike_line(workspace, struck),
            "Key": lambda: showing.take_back(workspace, key),
            "Mill": lambda: roster.delete(workspace, PAGE, mill),
            "Spy": lambda: change(workspace.character(spy), npc=True),
            "Climb": lambda: change(workspace.entry(rolled), secret=True),
            "Rats": lambda: clocks.move_clock(workspace, self.campaign, "f", 0),
            "Doom": lambda: editing.put_clock(workspace, self.campaign, Clock("c", "Doom", 6, 1, True)),
        }

    @property
    def page(self):
        return self.workspace.get(PAGE, self.id)

    def write(self, text):
        page_editing.write_text(self.workspace, self.id, "text", text)

    def outputs(self, folder):
        """The recap in each, or None where it is held back."""
        workspace, file = self.workspace, folder / "players.md"
        notes = export_for_players(workspace, workspace.campaign(self.campaign), file)
        shown, exported = screen_view(workspace, self.campaign).page, file.read_text(encoding="utf-8")
        assert ("Recap of session 1” tells something" in str(list(map(str, notes)))) == (OWN not in exported)
        found = [shown and shown.text, exported if OWN in exported else None]
        assert export_for_players(workspace, workspace.campaign(self.campaign), folder / "page.html") == notes
        assert ("It rained" in (folder / "page.html").read_text(encoding="utf-8")) == (OWN in exported)
        for output in (
            lambda: recap.recap_for_chat(workspace, self.page),
            lambda: printed_pages(workspace, [self.page], False, False)[0].text,
        ):
            try:
                found.append(output())
            except Refusal:
                found.append(None)
        return found


@pytest.mark.parametrize("seed", range(3))
def test_a_recap_is_held_back_whole_until_the_gm_releases_it(workspace, tmp_path, seed):
    session = Session(workspace)
    text = session.page.text
    for word in random.Random(seed).sample(sorted(session.hide), len(session.hide)):
        assert all(word in output for output in session.outputs(tmp_path))
        session.hide[word]()
        assert (session.outputs(tmp_path), session.page.text) == ([None] * 4, text)
        assert any(word in one.words for one in late_secrets.late_secrets(workspace, session.page))
        late_secrets.approve(workspace, session.id)
    assert all(session.outputs(tmp_path))


def test_going_on_with_the_game_holds_nothing_back(workspace, tmp_path):
    session = Session(workspace)
    clocks.move_clock(workspace, session.campaign, "f", 3)
    editing.put_clock(workspace, session.campaign, Clock("n", "New", secret=True))
    remembering.write_line(workspace, LogScope(session.campaign), "Later", secret=True)
    remembering.set_titles(workspace, session.campaign, 2, 1, "Next week", "")
    assert all(session.outputs(tmp_path))
    with library_in(tmp_path / "laptop") as laptop:
        import_file(laptop, send(workspace, session.campaign, tmp_path / "gm.cartable"))
        assert late_secrets.late_secrets(laptop, laptop.get(PAGE, session.id)) == []


@pytest.mark.parametrize("word", ["Owls", "Bats", "Key", "Spy", "Climb", "Rats", "Doom", "Wolves"])
def test_a_recap_of_format_2_is_held_back_once_a_source_changes(workspace, word):
    session = Session(workspace)
    entries = (one for one in session.page.recap_sentences if session.campaign not in one.sources)
    then = {"Ana steps in: “Climb”. It is soon done.": "Ana takes on “Climb”, and manages it."}
    old = tuple(
        replace(one, words=then.get(one.words, one.words), sources=dict.fromkeys(one.sources, ()))
        for one in entries
    )
    workspace.apply(Change("", patches_between(session.page, replace(session.page, recap_sentences=old))))
    with in_language("fr"):
        assert late_secrets.late_secrets(workspace, session.page) == []
    session.hide[word]()
    assert any(word in one.words for one in late_secrets.late_secrets(workspace, session.page))
    late_secrets.approve(workspace, session.id)
    assert late_secrets.late_secrets(workspace, session.page) == []


@pytest.mark.parametrize("reworded", ["Climb", "the vault", ""])
@pytest.mark.parametrize(
    "words",
    [
        "Ana takes on “Climb to the vault”, and manages it.",
        "Ana tente «\u00a0Climb to the vault\u00a0», et y parvient.",
    ],
)
def test_a_recap_of_format_2_is_held_back_once_words_are_cut_from_a_stake(workspace, words, reworded):
    campaign = roster.create_campaign(workspace, "loop", "Lake")
    rolled = roll(workspace, add(workspace, "loop", "Ana", campaign=campaign), "Climb to the vault", 6)
    written = recap.written_recap(workspace, LogScope(campaign), 1)
    page = replace(written, recap_sentences=(RecapSentence(words=words, sources={rolled: ()}),))
    assert late_secrets.late_secrets(workspace, page) == []
    entry = workspace.entry(rolled)
    workspace.apply(Change("", patches_between(entry, replace(entry, stake=reworded))))
    assert [one.words for one in late_secrets.late_secrets(workspace, page)] == [words]


def test_the_recap_of_a_copied_campaign_does_not_follow_the_originals_log(workspace):
    session = Session(workspace)
    copy = roster.duplicate(workspace, CAMPAIGN, session.campaign)
    [page] = [one.id for one in workspace.pages(copy) if one.recap_sentences]
    # The copy has no log to check it against.
    assert late_secrets.is_held_back(workspace, page)
    late_secrets.approve(workspace, page)
    session.hide["Owls"]()
    assert late_secrets.is_held_back(workspace, session.id) and not late_secrets.is_held_back(workspace, page)


@pytest.mark.parametrize("name", ["players.md", "players.csv", "players.cartable"])
def test_the_log_does_not_name_a_recap_that_is_held_back(workspace, tmp_path, name):
    session, file = Session(workspace), tmp_path / name
    for named in (True, False):
        export_for_players(workspace, workspace.campaign(session.campaign), file)
        assert (b"Recap of session 1" in file.read_bytes()) == named
        session.hide["Owls"]()


def test_a_reworded_secret_waits_for_the_gm(workspace, tmp_path):
    session = Session(workspace)
    session.write(reworded := session.page.text.replace("Owls hoot.", "Three owls call."))
    session.hide["Owls"]()
    workspace.undo()
    assert all(session.outputs(tmp_path))
    workspace.redo()
    assert (session.outputs(tmp_path), session.page.text) == ([None] * 4, reworded)
    with library_in(tmp_path / "laptop") as laptop:
        import_file(laptop, send(workspace, session.campaign, tmp_path / "gm.cartable"))
        [held] = late_secrets.late_secrets(laptop, laptop.get(PAGE, session.id))
        assert held.words == "Owls hoot."
    late_secrets.approve(workspace, session.id)
    assert all("Three owls call." in output for output in session.outputs(tmp_path))
    session.hide["Key"]()
    assert session.outputs(tmp_path) == [None] * 4


def test_an_earlier_version_that_holds_the_secret_is_held_back_again(workspace, tmp_path):
    session = Session(workspace)
    session.hide["Owls"]()
    recap.keep_recap(workspace, recap.written_recap(workspace, LogScope(session.campaign), 1))
    assert not late_secrets.late_secrets(workspace, session.page)
    history.restore(workspace, history.versions(workspace, PAGE, session.id)[1])
    showing.reveal(workspace, session.id)
    assert "Owls" in session.page.gm_text and session.outputs(tmp_path) == [None] * 4


def test_a_recap_edited_in_a_folder_of_markdown_is_still_held_back(workspace, tmp_path):
    session = Session(workspace)
    [note] = export_notebook(workspace, session.campaign, tmp_path).rglob("Recap*.md")
    note.write_text(note.read_text(encoding="utf-8").replace("hoot", "call"), encoding="utf-8")
    showing.take_back(workspace, session.id)
    import_pages(workspace, session.campaign, [note])
    showing.reveal(workspace, session.id)
    session.hide["Owls"]()
    assert "Owls call" in session.page.text and session.outputs(tmp_path) == [None] * 4
