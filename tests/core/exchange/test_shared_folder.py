"""A GM and two players, each with a library, stay in step through one folder."""

import json
import pickle
import shutil
from contextlib import ExitStack
from copy import copy

import pytest
from msgspec.structs import replace

from core.cli import main
from core.exchange import exporting
from core.exchange.cartable.format import Ancestry
from core.exchange.cartable.parts import REMOVED
from core.exchange.cartable.reader import read_file
from core.exchange.importing import import_file
from core.exchange.merge.membership import leaving
from core.exchange.shared_folder import exchanging, receiving, sharing, worker
from core.exchange.shared_folder.outcomes import apply
from core.exchange.shared_folder.receiving import receive
from core.exchange.shared_folder.sending import send
from core.games.loop.sheet import Relationship
from core.model.definition import OWN_GAME, Definition
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, ENTRY, PAGE
from core.model.log.entry import RECEIVED
from core.model.merge.shared_versions import SharedVersion
from core.model.text import in_language
from core.play import rulebooks
from core.play.log.remembering import hide_line, write_line
from core.play.notebook.page_editing import delete_page
from core.play.recovery import bin
from core.play.roster import roster
from core.play.roster.creation import create_random
from core.play.words.log_text import summarise
from core.public.characters import own_sheet
from core.storage import backups, library_file, second_folder
from core.storage.library import LogScope
from tests.core.exchange.support import change, change_sheet, library_in, played
from tests.core.exchange.table_support import hand_out, write_page
from tests.helpers import add, edit, sheet_of, start_roll, step_of, take
from tests.random_games import HEIST, campaign_of, game_in

NOTES = "The first line.\nA second one, in the middle.\nAnd then a third.\nLast of all, the fourth."


class Table:
    def __init__(self, root, stack):
        self.root, self.folder, self._stack = root, root / "Dropbox", stack
        self.folder.mkdir()
        self.gm = self.library("gm")
        self.campaign = roster.create_campaign(self.gm, "loop", "Mälaren")
        self.malik, self.zoe = (
            add(self.gm, "loop", name, campaign=self.campaign) for name in ("Malik", "Zoé")
        )
        change_sheet(self.gm, self.malik, song="First", notes=NOTES)
        sharing.share(self.gm, self.campaign, self.folder)
        self.home, self.other = self.joined(self.malik, "malik"), self.joined(self.zoe, "zoe")
        self.settle()

    def copied(self, root, stack):
        shutil.copytree(self.root, root, dirs_exist_ok=True)
        other = copy(self)
        other.root, other.folder, other._stack = root, root / "Dropbox", stack
        other.gm, other.home, other.other = map(other.library, ("gm", "malik", "zoe"))
        for workspace in (other.gm, other.home, other.other):
            sharing.move(workspace, other.campaign, other.folder)
        return other

    def library(self, name):
        return self._stack.enter_context(library_in(self.root / name))

    def joined(self, character_id, name, workspace=None):
        path, workspace = self.root / f"{name}.cartable", workspace or self.library(name)
        sharing.write_invitation(self.gm, character_id, path)
        import_file(workspace, path)
        sharing.join(workspace, read_file(workspace.games, path), self.folder)
        return workspace

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def settle(self):
        for _ in range(5):
            before = self.files()
            for workspace in (self.gm, self.home, self.other):
                assert not any(one.problem for one in exchanging.exchange(workspace))
            if self.files() == before:
                return
        raise AssertionError("the libraries go on writing")

    def cross(self):
        """Both write before either reads."""
        for half in (send, receive):
            for workspace in (self.gm, self.home):
                assert all(apply(workspace, one) for one in half(workspace))

    def link(self, workspace, character_id=None):
        return next(
            one for one in workspace.library.folder_links() if one.character == (character_id or self.malik)
        )

    def both(self, name):
        return tuple(getattr(sheet_of(one, self.malik), name) for one in (self.gm, self.home))

    def conflicts(self):
        return self.link(self.gm).waiting, self.link(self.home).waiting

    def decide(self, workspace, take):
        asked = receiving.conflicts_of(workspace, self.link(workspace))
        receiving.decide(
            workspace, asked, [one for one in asked.comparison.lines if one.ticked or (take and one.waits)]
        )

    def news(self, workspace):
        entries = workspace.log(LogScope(self.campaign), limit=100)
        return [str(summarise(workspace.games, one).line) for one in entries if one.event == RECEIVED]

    def backup(self, workspace):
        path = self.root / "saved.cartable-backup"
        library_file.save(workspace.library.folder, path)
        return lambda: self.restore(workspace, path)

    def restore(self, workspace, path):
        library_file.restore(workspace.library.folder, library_file.stage(workspace.library.folder, path))
        workspace.start_over()


@pytest.fixture(autouse=True)
def _no_wait_for_the_folder(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)


@pytest.fixture(scope="module")
def first_table(tmp_path_factory):
    with ExitStack() as stack:
        return Table(tmp_path_factory.mktemp("table"), stack)


@pytest.fixture
def table(first_table, tmp_path):
    with ExitStack() as stack:
        yield first_table.copied(tmp_path, stack)


def test_changes_flow_both_ways_and_secrets_stay(table):
    gm, home = table.gm, table.home
    known = write_page(gm, table.campaign, "The mill", text="It turns.", gm_text="GM-ONLY", known=True)
    write_page(gm, table.campaign, "GM-ONLY")
    shared = write_page(home, table.malik, "Monday", text="MALIK-ONLY", shared=True)
    private = write_page(home, table.malik, "Tuesday")
    change_sheet(home, table.malik, song="MALIK-ONLY")
    change_sheet(gm, table.malik, xp=2)
    table.settle()
    assert (table.both("song"), table.both("xp")) == (("MALIK-ONLY",) * 2, (2, 2))
    assert home.get(PAGE, known).text == table.other.get(PAGE, known).text == "It turns."
    assert (gm.get(PAGE, shared).text, gm.find(PAGE, private)) == ("MALIK-ONLY", None)
    assert b"GM-ONLY" not in home.library.path.read_bytes()
    assert b"-ONLY" not in table.other.library.path.read_bytes()
    assert not any(b"turns" in content or "Malik" in str(path) for path, content in table.files().items())


@pytest.mark.parametrize("game", ["flood", "brigades", "impact"])
def test_an_evening_of_each_game_settles(tmp_path, game):
    with library_in(tmp_path / "gm") as gm, library_in(tmp_path / "home") as home:
        campaign, (first, *_) = played(gm, game, rolls=3)
        (folder := tmp_path / "folder").mkdir()
        sharing.share(gm, campaign, folder)
        sharing.write_invitation(gm, first, path := tmp_path / "first.cartable")
        import_file(home, path)
        sharing.join(home, read_file(home.games, path), folder)
        change_sheet(home, first, notes="Written at home")
        for workspace in (home, gm, home, gm):
            exchanging.exchange(workspace)
        assert sheet_of(gm, first).notes == "Written at home"
        assert sheet_of(home, first) == own_sheet(gm, gm.character(first))
        assert not any(link.waiting for one in (gm, home) for link in one.library.folder_links())


def test_a_tables_own_game_follows_its_rules(tmp_path):
    with library_in(tmp_path / "gm") as gm, library_in(tmp_path / "home") as home:
        campaign = campaign_of(gm, rules := game_in(HEIST))
        hero = create_random(gm, OWN_GAME, "Zoé", campaign, seed=1)
        (folder := tmp_path / "folder").mkdir()
        sharing.share(gm, campaign, folder)
        sharing.write_invitation(gm, hero, path := tmp_path / "hero.cartable")
        import_file(home, path)
        sharing.join(home, read_file(home.games, path), folder)
        rulebooks.apply_rules(gm, gm.campaign(campaign), rules := replace(rules, name="Second edition"))
        change(home, hero, name="Zoé the Quick")
        for workspace in (home, gm, home):
            assert not any(one.problem for one in exchanging.exchange(workspace))
        assert home.game_of(home.character(hero)).definition == rules
        assert gm.character(hero).name == "Zoé the Quick"


def test_idle_libraries_write_nothing_even_after_letters_have_crossed(table):
    change_sheet(table.gm, table.malik, xp=2)
    change_sheet(table.home, table.malik, song="Second")
    for _ in range(3):
        table.cross()
    written = table.files(), [one.library.path.read_bytes() for one in (table.gm, table.home)]
    table.cross()
    assert (table.files(), [one.library.path.read_bytes() for one in (table.gm, table.home)]) == written


def test_the_gm_can_come_back_to_an_earlier_text(table):
    page = write_page(table.gm, table.campaign, "The mill", known=True)
    for text in ("One", "Two", "One", "Two"):
        change(table.gm, page, PAGE, text=text)
        table.settle()
        assert table.home.get(PAGE, page).text == text


def test_files_by_hand_and_letters_follow_one_another(table):
    page = write_page(table.gm, table.campaign, "The mill", known=True)
    for text in ("One", "Two"):
        change(table.gm, page, PAGE, text=f"{text}, by hand")
        import_file(table.home, hand_out(table.gm, table.malik, table.root / "hand.cartable"))
        assert table.home.get(PAGE, page).text == f"{text}, by hand"
        change(table.gm, page, PAGE, text=text)
        table.settle()
        assert table.home.get(PAGE, page).text == text


@pytest.mark.parametrize(
    ("crossing", "side", "take"),
    [(False, "gm", False), (True, "gm", True), (True, "home", False), (False, "home", True)],
)
def test_a_conflict_waits_on_both_sides_until_either_decides(table, crossing, side, take):
    exchange = (lambda: [table.cross() for _ in range(3)]) if crossing else table.settle
    change_sheet(table.gm, table.malik, song="GM’s", drive="Rage")
    change_sheet(table.home, table.malik, song="Player’s", xp=1)
    exchange()
    assert (table.both("song"), table.conflicts()) == (("GM’s", "Player’s"), (1, 1))
    # The rest flows, even what each has taken from the other.
    change_sheet(table.gm, table.malik, xp=4)
    change_sheet(table.home, table.malik, drive="Calm")
    exchange()
    assert (table.both("xp"), table.both("drive"), table.conflicts()) == ((4, 4), ("Calm", "Calm"), (1, 1))
    files = table.files()
    exchange()
    assert table.files() == files
    table.decide(getattr(table, side), take)
    exchange()
    winner = "GM’s" if (side == "gm") != take else "Player’s"
    assert (table.both("song"), table.conflicts()) == ((winner, winner), (0, 0))


def test_other_lines_flow_while_one_line_waits(table):
    def rewrite(workspace, old, new):
        change_sheet(workspace, table.malik, notes=sheet_of(workspace, table.malik).notes.replace(old, new))

    rewrite(table.gm, "first line", "first red line")
    rewrite(table.home, "first line", "first blue line")
    for old, new in (("third", "third, added"), ("third, added", "third, again"), ("third, again", "third")):
        rewrite(table.home, old, new)
        rewrite(table.gm, "fourth", "fourth!")
        for _ in range(3):
            table.cross()
        at_table, at_home = table.both("notes")
        assert (at_table.replace("red", "blue"), table.conflicts()) == (at_home, (1, 1))
        assert "red" in at_table and f"{new}." in at_table
    table.decide(table.gm, take=True)
    table.settle()
    assert table.both("notes") == (NOTES.replace("first", "first blue").replace("fourth", "fourth!!!"),) * 2


@pytest.mark.parametrize(("typed", "result"), [("First", "Player’s"), ("Player’s", "Player’s")])
def test_an_edit_can_settle_a_conflict(table, typed, result):
    change_sheet(table.gm, table.malik, song="GM’s")
    change_sheet(table.home, table.malik, song="Player’s")
    table.settle()
    change_sheet(table.gm, table.malik, song=typed)
    table.settle()
    assert (table.both("song"), table.conflicts()) == ((result, result), (0, 0))


def test_the_same_gain_on_both_sides_is_asked_about(table):
    for workspace in (table.gm, table.home):
        change_sheet(workspace, table.malik, xp=1)
    table.settle()
    assert (table.both("xp"), table.conflicts()) == ((1, 1), (1, 1))
    table.decide(table.gm, take=True)
    table.settle()
    assert (table.both("xp"), table.conflicts()) == ((2, 2), (0, 0))


def test_a_players_edit_of_the_gms_page_waits_while_the_page_goes_on(table):
    page = write_page(table.gm, table.campaign, "The mill", text=NOTES, known=True)
    table.settle()
    change(table.home, page, PAGE, name="Our mill")
    for text in ("Once", "Twice"):
        change(table.gm, page, PAGE, name="The old mill", text=text)
        table.settle()
        seen = table.home.get(PAGE, page)
        assert (seen.name, seen.text, table.conflicts()) == ("Our mill", text, (0, 1))
    table.decide(table.home, take=False)
    change(table.gm, page, PAGE, text="Thrice")
    table.settle()
    assert (table.home.get(PAGE, page).name, table.conflicts()) == ("Our mill", (0, 0))


def test_a_player_who_takes_back_an_edit_of_the_gms_page_gets_the_gms(table):
    page = write_page(table.gm, table.campaign, "The mill", known=True)
    table.settle()
    change(table.home, page, PAGE, name="Our mill")
    change(table.gm, page, PAGE, name="The old mill")
    table.settle()
    table.home.undo()
    exchanging.exchange(table.home)
    assert (table.home.get(PAGE, page).name, table.conflicts()) == ("The old mill", (0, 0))


def test_no_conflict_is_offered_while_the_character_is_in_the_bin(table):
    change_sheet(table.gm, table.malik, song="GM’s")
    change_sheet(table.home, table.malik, song="Player’s")
    table.settle()
    for deleted, conflicts in ((1.0, (0, 1)), (None, (1, 1))):
        change(table.gm, table.malik, deleted=deleted)
        table.settle()
        assert table.conflicts() == conflicts


def test_undo_and_redo_take_the_users_own_actions(table):
    change_sheet(table.gm, table.malik, notes=NOTES.replace("first", "very first"))
    change_sheet(table.gm, table.malik, xp=3)
    table.gm.undo()
    change_sheet(table.home, table.malik, song="Second", notes=NOTES + "\nFrom home.")
    table.settle()
    table.gm.redo()
    assert sheet_of(table.gm, table.malik).xp == 3
    table.gm.undo()
    table.gm.undo()
    table.settle()
    assert table.both("notes") == (NOTES + "\nFrom home.",) * 2
    assert (table.both("song"), table.both("xp")) == (("Second", "Second"), (0, 0))


def test_a_decision_can_be_undone(table):
    change_sheet(table.gm, table.malik, song="GM’s")
    change_sheet(table.home, table.malik, song="Player’s")
    table.settle()
    table.decide(table.gm, take=True)
    table.settle()
    table.gm.undo()
    table.settle()
    assert (table.both("song"), table.conflicts()) == (("GM’s", "GM’s"), (0, 0))


def test_what_another_process_found_is_dropped_if_it_no_longer_fits(table):
    change_sheet(table.home, table.malik, song="Player’s")
    exchanging.exchange(table.home)
    stored = table.gm.library.path.read_bytes()
    *_, found = pickle.loads(
        pickle.dumps(worker.answer(table.gm.library.folder, sending=False, storing="nothing"))
    )
    worker.answer(table.gm.library.folder, sending=True, storing="nothing")
    assert table.gm.library.path.read_bytes() == stored
    change_sheet(table.gm, table.malik, song="Typed meanwhile")
    assert not apply(table.gm, found)
    table.gm.undo()
    assert apply(table.gm, found)
    change_sheet(table.gm, table.malik, song="First")
    assert not apply(table.gm, found)


@pytest.mark.parametrize("removed_first", [False, True])
def test_removing_a_page_conflicts_with_an_edit_that_is_made_as_it_arrives(table, removed_first):
    page = write_page(table.home, table.malik, "Diary", text="Monday", shared=True)
    table.cross()
    table.settle()
    acts = [lambda one: change(one, page, PAGE, text="Tuesday"), lambda one: delete_page(one, page)]
    acts.pop(removed_first)(table.gm)
    exchanging.exchange(table.gm)
    arriving = receive(table.home)
    acts.pop()(table.home)
    for outcome in arriving:
        apply(table.home, outcome)
    table.settle()
    edited = (table.home if removed_first else table.gm).get(PAGE, page)
    assert (edited.text, edited.deleted, table.conflicts()) == ("Tuesday", None, (1, 1))


@pytest.mark.parametrize("edited", [False, True])
@pytest.mark.parametrize("sides", [("gm", "home"), ("home", "gm")])
def test_a_page_that_is_erased_for_good_takes_no_unseen_edit_with_it(table, sides, edited):
    eraser, other = (getattr(table, side) for side in sides)
    page = write_page(table.home, table.malik, "Diary", text="Monday", shared=True)
    table.cross()
    table.settle()
    delete_page(eraser, page)
    bin.empty(eraser, bin.contents(eraser))
    if edited:
        change(other, page, PAGE, text="Tuesday")
    table.cross()
    table.settle()
    assert (other.get(PAGE, page).deleted is None, table.link(other).waiting) == (edited, edited)
    assert eraser.find(PAGE, page) is None
    if edited:
        table.decide(other, take=False)
        table.settle()
        assert (eraser.get(PAGE, page).text, table.conflicts()) == ("Tuesday", (0, 0))


def test_a_removal_that_names_no_version_known_here_is_a_conflict(table):
    page = write_page(table.gm, table.malik, "Diary", text="Monday", shared=True)
    table.settle()
    known = [one.id for one in table.gm.library.shared_versions((PAGE.name, page))]
    for seen, status in ((known, "incoming"), (["since a restore"], "conflict")):
        told = Ancestry(versions=(SharedVersion(REMOVED, REMOVED, (), json.dumps({page: seen})),))
        line = leaving(table.gm, table.gm.get(PAGE, page), table.gm.character(table.malik), told)
        assert line.status == status


def test_the_log_says_what_came_in_once_and_to_no_one_else(table):
    heard = table.link(table.gm).heard
    for xp in (1, 2):
        change_sheet(table.home, table.malik, xp=xp, anchor=str(xp))
        table.settle()
    gain, anchor = "Malik earns 1 XP.", "Malik rewrites the section “Anchor”."
    assert table.news(table.gm) == [f"At home: {gain} {gain} {anchor}"]
    with in_language("fr"):
        gain, anchor = "Malik gagne 1 XP.", "Malik modifie la rubrique «\u00a0Socle\u00a0»."
        assert table.news(table.gm) == [f"À la maison\u00a0: {gain} {gain} {anchor}"]
    assert table.news(table.home) == table.news(table.other) == []
    assert table.link(table.gm).heard > heard > 0


def test_a_roll_at_home_has_no_players_screen(table):
    assert [start_roll(one, table.malik).can_show_early for one in (table.gm, table.home)] == [True, False]


def test_a_player_is_told_each_time_that_the_rules_change(table):
    for pushes in (2, 3):
        rules = Definition(id="ours", based_on="loop", figures={"pushes": pushes})
        rulebooks.apply_rules(table.gm, table.gm.campaign(table.campaign), rules)
        write_line(table.gm, LogScope(table.campaign), "From now on…")
        table.settle()
    # The second is not added to the first, which lies under a later line.
    assert table.news(table.home) == ["At the table: The rules have changed."] * 2
    change_sheet(table.gm, table.malik, xp=1)
    table.settle()
    assert " ".join(table.news(table.home)).count("rules") == 2 and table.news(table.gm) == []


@pytest.mark.parametrize("side", ["gm", "home"])
def test_the_log_does_not_repeat_what_a_roll_tells(table, side):
    rolling = start_roll(getattr(table, side), table.malik)
    for step in (rolling.steps()[0].id, "luck"):
        take(rolling, step, [1] * sum(dice.count for dice in step_of(rolling, step).dice))
    rolling.finish()
    luck = sheet_of(getattr(table, side), table.malik).luck
    assert len(set(table.both("luck"))) == 2
    table.settle()
    assert (table.both("luck"), table.news(table.gm), table.news(table.home)) == ((luck, luck), [], [])


def test_what_a_player_writes_or_hides_is_to_be_passed_on(table):
    def asks_to_send():
        exchanging.exchange(table.home)
        outcomes = receive(table.gm)
        assert all(apply(table.gm, one) for one in outcomes)
        table.settle()
        return any(one.resend for one in outcomes)

    assert not asks_to_send()
    for words in ("I search the attic", "And the cellar"):
        line = write_line(table.home, LogScope(table.campaign), words)
        assert asks_to_send() and table.other.find(ENTRY, line)
    hide_line(table.home, line, True)
    assert asks_to_send() and table.other.find(ENTRY, line) is None


@pytest.mark.parametrize("crossing", [False, True])
def test_a_link_to_a_hidden_page_outlasts_the_players_edits(table, crossing):
    page = write_page(table.gm, table.campaign, "The spy")
    change_sheet(table.gm, table.malik, relationships=(Relationship(name="Ida", link=page),))
    table.settle()
    for known, name in enumerate(("Aunt Ida", "Old Ida", "Dear Ida")):
        change(table.gm, page, PAGE, known=known == 1)
        edit(table.home, table.malik, ("relationships", 0, "name"), name)
        table.cross() if crossing else None
        table.settle()
        links = [(one.name, one.link) for (one,) in table.both("relationships")]
        assert links == [(name, page), (name, page if known == 1 else "")] and table.conflicts() == (0, 0)


def test_no_backup_goes_in_the_shared_folder(table):
    library, stick = table.gm.library.folder, table.root / "stick"
    with pytest.raises(Refusal, match="outside the table’s shared folder"):
        library_file.save(library, table.folder / "all.cartable-backup")
    with pytest.raises(Refusal, match="outside the table’s shared folder"):
        second_folder.prepare(library, table.folder / second_folder.new_name())
    stick.mkdir()
    second_folder.prepare(library, place := stick / second_folder.new_name())
    backups.take(library, "manual")
    assert second_folder.copy_backups(library, place)
    with pytest.raises(Refusal, match="holds backups"):
        sharing.share(table.gm, table.campaign, stick)
    with pytest.raises(Refusal, match="holds backups"):
        sharing.move(table.gm, table.campaign, stick)
    with pytest.raises(Refusal, match="outside the table’s shared folder"):
        second_folder.copy_backups(library, place.rename(table.folder / place.name))


def test_a_folder_that_is_away_is_no_error_and_is_not_made_again(table):
    moved = table.folder.rename(table.root / "elsewhere")
    change_sheet(table.home, table.malik, xp=1)
    assert {(one.away, one.problem) for one in exchanging.exchange(table.home)} == {(True, "")}
    assert not table.folder.exists()
    table.folder = moved
    shutil.copytree(table.gm.library.folder, table.root / "new computer")
    table.gm = table.library("new computer")
    for workspace in (table.gm, table.home, table.other):
        sharing.move(workspace, table.campaign, moved)
    table.settle()
    assert table.both("xp") == (1, 1)


def test_damaged_files_change_nothing_and_are_written_again(table):
    change_sheet(table.home, table.malik, xp=1)
    exchanging.exchange(table.home)
    for path, content in table.files().items():
        path.write_bytes(content[:-1])
        path.with_name(f"{path.name} (conflicted copy)").write_bytes(content)
    (found,) = receive(table.gm)
    assert found.resend and found.change.is_empty and not found.problem
    table.settle()
    assert table.both("xp") == (1, 1)


@pytest.mark.parametrize("side", ["gm", "home"])
@pytest.mark.parametrize(("last", "sends_first"), [(3, False), (9, False), (9, True)])
def test_a_restored_library_gets_its_later_work_back(table, side, last, sends_first):
    """With 9, the other's letter no longer lists the first versions."""
    workspace = getattr(table, side)
    change_sheet(workspace, table.malik, xp=1)
    restore = table.backup(workspace)
    for xp in range(1, last + 1):
        change_sheet(workspace, table.malik, xp=xp)
        table.settle()
    restore()
    if sends_first:
        assert all(apply(workspace, one) for one in send(workspace))
    change_sheet(workspace, table.malik, song="Since")
    table.settle()
    assert (table.both("xp"), table.both("song")) == ((last, last), ("Since", "Since"))
    assert table.conflicts() == (0, 0)


def test_a_withdrawn_player_stays_out_and_a_new_invitation_outlives_a_restore(table):
    restore, old = table.backup(table.gm), table.home
    sharing.withdraw(table.gm, table.malik)
    sharing.share(table.gm, table.campaign, table.folder)
    change_sheet(old, table.malik, song="After the end")
    for _ in range(2):
        page = write_page(table.gm, table.campaign, "The mill", known=True)
        table.settle()
        assert (old.find(PAGE, page), table.both("song")[0]) == (None, "First")
        assert table.link(old).withdrawn and table.link(table.gm).withdrawn and table.other.find(PAGE, page)
        restore()
    with pytest.raises(Refusal, match="withdrawn"):
        sharing.join(old, read_file(old.games, table.root / "malik.cartable"), table.folder)
    table.home = table.joined(table.malik, "new laptop")
    table.settle()
    restore()
    change_sheet(table.home, table.malik, xp=1)
    table.settle()
    assert table.both("xp") == (1, 1)


@pytest.mark.parametrize("values", [{"npc": True}, {"campaign": None}, {"deleted": 1.0}])
def test_one_who_no_longer_plays_gets_and_gives_nothing(table, values):
    change(table.gm, table.malik, **values)
    change_sheet(table.gm, table.malik, song="GM-ONLY")
    change_sheet(table.home, table.malik, xp=1)
    table.settle()
    assert (table.both("xp"), table.both("song")) == ((0, 1), ("GM-ONLY", "First"))
    change(table.gm, table.malik, npc=False, campaign=table.campaign, deleted=None)
    table.settle()
    assert table.both("xp") == (1, 1)


def test_one_library_can_play_two_characters(table):
    sharing.stop(table.other, table.campaign)
    table.joined(table.zoe, "both", table.home)
    page = write_page(table.gm, table.campaign, "The mill", known=True)
    for character_id in (table.malik, table.zoe):
        change_sheet(table.home, character_id, xp=1)
    table.settle()
    assert [sheet_of(table.gm, one).xp for one in (table.malik, table.zoe)] == [1, 1]
    change(table.gm, page, PAGE, text="It turns.")
    table.settle()
    assert table.home.get(PAGE, page).text == "It turns."


def test_stopping_ends_it_for_everyone(table):
    sharing.stop(table.gm, table.campaign)
    table.settle()
    assert table.gm.library.folder_links() == []
    assert table.link(table.home).withdrawn and table.home.campaign(table.campaign).deleted is None
    assert len(table.files()) == 2


def test_no_export_carries_an_invitation_and_an_erased_campaign_forgets_them(table):
    path = table.root / "export.cartable"
    for workspace in (table.home, table.gm):
        exporting.export_campaign(workspace, workspace.campaign(table.campaign), path, secrets=True)
        assert b"invitation" not in path.read_bytes()
        assert sharing.key_of(table.link(workspace)).hex().encode() not in path.read_bytes()
    change(table.gm, table.campaign, CAMPAIGN, deleted=1.0)
    assert exchanging.exchange(table.gm) == []
    table.gm.purge([(CAMPAIGN.name, table.campaign)])
    import_file(table.gm, path)
    assert table.gm.library.folder_links() == []


def test_the_commands(tmp_path, capsys):
    def run(library, *words):
        status = main(["--data-dir", str(tmp_path / library), "--lang", "en", *map(str, words)])
        return status, "".join(capsys.readouterr())

    def refusal(*words):
        status, said = run(*words)
        assert status == 2
        return said

    folder, given = tmp_path / "Dropbox", tmp_path / "invitations"
    folder.mkdir()
    with library_in(tmp_path / "gm") as gm:
        campaign = roster.create_campaign(gm, "loop", "Mälaren")
        first, _ = sorted(add(gm, "loop", "Malik", campaign=campaign) for _ in range(2))
        add(gm, "loop", "Stranger", campaign=campaign, npc=True)
    share = ("gm", "share", "malaren")
    assert "No campaign is shared" in run("gm", "sync")[1]
    assert "not a folder" in refusal(*share, tmp_path / "absent", "--invitations", given)
    assert "must be apart" in refusal(*share, tmp_path / "gm", "--invitations", given)
    assert "one player alone" in refusal(*share, folder, "--invitations", folder / "inside")
    assert "--invitations" in refusal(*share, folder)
    assert run(*share, folder, "--invitations", given)[0] == 0
    assert {path.name for path in given.iterdir()} == {"Malik.cartable", "Malik (2).cartable"}
    invitation = given / "Malik.cartable"
    assert "cartable-cli join" in run("home", "import", invitation)[1]
    assert "GM’s copy" in refusal("gm", "join", invitation, folder)
    run("gm", "export", "--for-players", first, tmp_path / "plain.cartable")
    assert "not an invitation" in refusal("home", "join", tmp_path / "plain.cartable", folder)
    assert run("home", "join", invitation, folder)[0] == 0
    assert "Only its GM" in refusal("home", "share", "malaren", folder, "--invitations", given)
    for name in ("home", "gm"):
        with library_in(tmp_path / name) as workspace:
            change_sheet(workspace, first, song=name)
        said = run(name, "sync")[1]
    assert "1 conflict waits" in said and "kept “gm”, where the file has “home”" in said
    (row,) = json.loads(run("home", "sync", "--json")[1])
    assert (row["role"], row["away"], [one["conflicts"] for one in row["characters"]]) == (
        "player",
        False,
        [1],
    )
    assert "invitation withdrawn" in run("gm", "withdraw", first)[1]
    assert "invitation withdrawn" in run("home", "sync")[1]
    assert run(*share, folder, "--invitations", given, "--invite", first)[0] == 0
    assert "withdrawn" not in run("home", "join", invitation, folder)[1]
