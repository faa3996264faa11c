"""A player's file for the GM: what it holds, what the GM's library takes of it, and what comes back."""

import pytest
from msgspec.structs import replace

from core.cli import main
from core.exchange.cartable import writer
from core.exchange.cartable.reader import read_bytes
from core.exchange.for_gm import contents_for_gm, export_for_gm
from core.exchange.importing import import_file
from core.exchange.merge.home import accepted_from
from core.games import BUILT_IN
from core.model.changes import Patch
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, ENTRY
from core.model.log.entry import Home
from core.model.text import in_language
from core.play.log import remembering
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.play.words.log_text import lines_of
from core.public.characters import own_sheet
from core.rules.dice import random_source
from core.storage.library import LogScope
from tests.core.exchange.support import change, change_sheet, contents, library_in, played
from tests.core.exchange.table_support import hand_out, write_page
from tests.helpers import add, do, start_roll, step_of, take


class Table:
    """A GM, the player of the first character, and another player."""

    def __init__(self, gm, player, other, folder, game):
        self.gm, self.player, self.other, self.folder = gm, player, other, folder
        self.campaign, self.ids = played(gm, game, rolls=1)
        self.own, self.scope = self.ids[0], LogScope(self.campaign)
        self.down()

    def file(self, name="home"):
        path = self.folder / f"{name}.cartable"
        assert export_for_gm(self.player, self.player.character(self.own), path) == ()
        return path

    def up(self):
        return import_file(self.gm, self.file())

    def down(self):
        for one, library in zip(self.ids, (self.player, self.other), strict=False):
            last = import_file(library, hand_out(self.gm, one, self.folder / "gm.cartable"))
        return last

    def write(self, words, secret=False):
        return remembering.write_line(self.player, self.scope, words, secret)

    def lucky_roll(self):
        """It costs one point of Luck, out of two."""
        change_sheet(self.gm, self.own, luck=2, conditions=())
        self.down()
        rolling = start_roll(self.player, self.own)
        for step, face in (("throw", 2), ("luck", 6)):
            take(rolling, step, [face] * sum(one.count for one in step_of(rolling, step).dice))
        rolling.finish()
        return self.player.log(self.scope, limit=1)[0].id

    def luck(self):
        return [one.character(self.own).sheet.luck for one in (self.gm, self.player)]


@pytest.fixture
def game():
    return "loop"


@pytest.fixture
def table(workspace, tmp_path, game):
    with library_in(tmp_path / "player") as player, library_in(tmp_path / "other") as other:
        yield Table(workspace, player, other, tmp_path, game)


@pytest.mark.parametrize("game", BUILT_IN.ids)
def test_a_home_roll_arrives_once_readable_and_reaches_the_others(table, game):
    rolling, source = ActiveRoll(table.player, game, table.campaign, table.own), random_source(3)
    rolling.stake = "Sous la pluie"
    while rolling.display().outcome is None:
        step = next(one for one in rolling.steps() if not one.unavailable)
        choice = next((one.id for one in step.choices if not one.disabled), "")
        rolling.take(step.id, choice, [source(dice) for dice in step.dice])
    rolling.finish()
    (made,), before = table.player.log(table.scope, limit=1), contents(table.gm, table.campaign)
    assert (table.up().notes, table.up().change.is_empty) == ((), True)
    table.down()
    assert (table.up().change.is_empty, table.down().change.is_empty) == (True, True)
    after = contents(table.gm, table.campaign)
    assert (after[0], len(after[3])) == (before[0], len(before[3]) + 1)
    assert table.player.entry(made.id) == made
    assert own_sheet(table.gm, table.gm.character(table.own)) == table.player.character(table.own).sheet
    for library in (table.gm, table.other):
        lines = lines_of(library.games, library.entry(made.id))
        assert lines[:4] == lines_of(library.games, made)[:4]
        assert "from home" in lines[-1]


def test_a_cost_is_counted_once_and_undoing_follows(table):
    roll = table.lucky_roll()
    first = table.file("first")
    for _ in range(2):
        table.up(), table.down()
        assert table.luck() == [1, 1]
    table.player.stack.done[:] = [one for one in table.player.stack.done if one.happened]
    table.player.undo()
    table.up(), import_file(table.gm, first), table.down()
    assert table.luck() == [2, 2]
    assert [one.entry(roll).undone for one in (table.gm, table.player, table.other)] == [True] * 3
    assert table.player.entry(roll).costs


@pytest.mark.parametrize("who", ["gm", "player"])
def test_a_roll_cancelled_on_either_side_is_refunded_once(table, who):
    roll = table.lucky_roll()
    table.up(), table.down()
    corrections.cancel(getattr(table, who), roll)
    for _ in range(2):
        table.up(), table.down()
    assert table.luck() == [2, 2]
    assert [one.entry(roll).cancelled for one in (table.gm, table.player, table.other)] == [True] * 3


def test_what_the_gm_did_to_an_entry_outlasts_the_players_next_change(table):
    line = table.write("Je fouille le grenier")
    table.up(), table.down()
    remembering.rewrite_line(table.gm, line, "Il fouille la cave")
    remembering.hide_line(table.gm, line, True)
    for secret in (True, False):
        remembering.hide_line(table.player, line, secret)
        corrections.annotate(table.player, line, f"Note {secret}")
        table.up(), table.down()
    entry = table.gm.entry(line)
    assert (entry.stake, entry.secret, entry.note) == ("Il fouille la cave", True, "Note False")
    assert (table.other.find(ENTRY, line), table.player.entry(line).stake) == (None, "Je fouille le grenier")


@pytest.mark.parametrize("how", ["undo", "hide"])
def test_a_line_taken_back_at_home_leaves_the_others_log_and_does_not_return(table, how):
    line = table.write("Je fouille le grenier")
    table.up()
    stale = hand_out(table.gm, table.own, table.folder / "stale.cartable")
    table.player.undo() if how == "undo" else remembering.hide_line(table.player, line, True)
    taken_back = table.player.find(ENTRY, line)
    import_file(table.player, stale)
    assert b"grenier" not in table.file().read_bytes()
    table.up(), table.down()
    assert (table.other.find(ENTRY, line), table.player.find(ENTRY, line)) == (None, taken_back)


def test_secret_lines_and_private_pages_stay_home(table):
    line = table.write("Je mens", secret=True)
    page = write_page(table.player, table.own, "Je mens", text="Je mens")
    write_page(table.player, table.own, "Mardi", shared=True)
    content = table.file().read_text(encoding="utf-8")
    assert [words for words in ("Je mens", line, page, "Mardi") if words in content] == ["Mardi"]


def test_the_diary_that_the_gm_holds_goes_back_to_its_own_player_alone(table):
    page = write_page(table.player, table.own, "Mardi", text="Il pleut des grenouilles", shared=True)
    table.up()
    write_page(table.gm, table.campaign, "La tour", text="Voir [[Mardi]]", known=True)
    for reader in (table.campaign, *table.ids[:-1]):
        content = hand_out(table.gm, reader, table.folder / "a.cartable").read_text(encoding="utf-8")
        assert ("grenouilles" in content, page in content) == (reader == table.own,) * 2


def test_a_written_line_names_its_author(table):
    line = table.write("Le maire avoue")
    table.up()
    with in_language("fr"):
        words = lines_of(table.gm.games, table.gm.entry(line))
    assert words[-1] == f"{table.gm.character(table.own).name}, à la maison"


def test_a_gm_restored_from_before_a_roll_gets_it_again(table, tmp_path):
    backup = table.folder / "backup.cartable"
    backup.write_bytes(writer.encode(writer.campaign_contents(table.gm, table.campaign)))
    line = table.write("Je fouille le grenier")
    table.up(), table.down()
    with library_in(tmp_path / "restored") as table.gm:
        import_file(table.gm, backup)
        table.down(), table.up()
        assert [one.entry(line).stake for one in (table.gm, table.player)] == ["Je fouille le grenier"] * 2


def test_running_the_table_at_home_changes_nothing_of_the_gms(table):
    before = contents(table.gm, table.campaign)
    do(table.player, "new_scene", table.campaign, table.own)
    change(table.player, table.campaign, CAMPAIGN, name="La mienne")
    table.up()
    assert contents(table.gm, table.campaign)[::3] == before[::3]


def test_a_file_filled_with_other_things_changes_only_its_own(table):
    gm, own, other = table.gm, table.own, table.ids[1]
    secret = write_page(gm, table.campaign, "Le coupable", text="La maire")
    table.lucky_roll()
    write_page(table.player, own, "Mardi", shared=True)
    honest = contents_for_gm(table.player, table.player.character(own))
    (roll,), (page,), (theirs, *_) = honest.log, honest.pages, gm.log(table.scope)
    elsewhere = (
        Patch("character", other, ("sheet", "luck"), 5, 0),
        Patch("character", own, ("absent",), True, False),
        Patch("campaign", table.campaign, ("session",), 7, 1),
    )
    log = (
        replace(
            roll, who="Le MJ", at=3e10, session=99, costs=roll.costs + elsewhere, waiting_costs=elsewhere
        ),
        replace(roll, id=theirs.id),
        replace(roll, id="in another's name", character=other),
        replace(roll, id="from another's home", home=Home(other, 1)),
        replace(roll, id="the table's", roll=None, costs=(), event="new_session"),
    )
    filled = replace(
        honest,
        characters=(replace(honest.characters[0], npc=True),),
        pages=(
            *(replace(page, id=one) for one in (secret, other, remembering.recap_id(table.campaign, 30))),
            replace(page, id="private", shared=False),
        ),
        log=log,
    )
    (table.folder / "a.cartable").write_bytes(writer.encode(filled))
    before, notebook = contents(gm, table.campaign), gm.pages(table.campaign)
    import_file(gm, table.folder / "a.cartable")
    campaign, members, _, (entry, *rest) = contents(gm, table.campaign)
    assert (campaign, rest, gm.pages(table.campaign)) == (before[0], before[3], notebook)
    assert [one for one in members if one.id != own] == [one for one in before[1] if one.id != own]
    assert (gm.character(own).npc, [one.name for one in gm.pages(own)]) == (False, ["Mardi"])
    assert (entry.who, entry.session, entry.costs) == (roll.who, campaign.session, roll.costs)
    assert (entry.effects, entry.waiting, entry.at < gm.now()) == ((), (), True)


def test_a_file_speaks_only_for_the_character_that_it_is_expected_from(table):
    sent = read_bytes(BUILT_IN, table.file().read_bytes())
    with pytest.raises(Refusal, match="it is not the file of"):
        accepted_from(table.gm, sent, table.ids[1])
    change(table.gm, table.own, npc=True)
    with pytest.raises(Refusal, match="no longer a player’s character"):
        table.up()


def test_a_character_with_no_campaign_at_home_sends_its_rolls_too(table, tmp_path):
    with library_in(tmp_path / "alone") as table.player:
        table.own = add(table.player, "loop", "Malik")
        line = remembering.write_line(table.player, LogScope(character=table.own), "Mon premier jour")
        assert "in no campaign that is run here" in str(table.up().notes[0])
        change(table.gm, table.own, campaign=table.campaign)
        table.up()
        import_file(table.player, hand_out(table.gm, table.own, tmp_path / "a.cartable"))
        assert table.up().outcome == "identical"
    assert [one.id for one in table.gm.whole_log(table.scope) if one.home] == [line]


def test_the_command_line_writes_the_same_file(table):
    table.write("Je fouille le grenier")
    out, library = table.folder / "cli.cartable", str(table.player.library.folder)
    assert main(["--data-dir", library, "export", "--for-gm", table.own, str(out)]) == 0
    assert out.read_bytes() == table.file().read_bytes()
