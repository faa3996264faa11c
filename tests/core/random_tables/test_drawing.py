"""Random tables: how they are read, and that draws follow the chances shown."""

import os
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from core.exchange.importing import import_file
from core.games import BUILT_IN
from core.model.definition import InBoth
from core.model.errors import Refusal
from core.model.kinds import PAGE
from core.model.markdown import links
from core.model.text import set_language
from core.play.log import remembering
from core.play.notebook import page_editing
from core.play.random_tables import drawing, ready_made
from core.play.random_tables.reading import read_table
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import roster
from core.play.table.actions import ActionRun
from core.play.words.log_text import summarise
from core.public.log import public_entry
from core.rules.dice import ListedFaces, random_source
from core.storage.library import LogScope
from tests.core.exchange.support import change, library_in, send
from tests.core.exchange.table_support import hand_out, write_page
from tests.helpers import add
from tests.own_game_support import EVERY_KEY, own_campaign
from tests.random_games import with_outcome

SEEDS = int(os.environ.get("CARTABLE_SEEDS", "1"))


def ranged(heading, *ranges):
    rows = (f"| {one} | row {number} |" for number, one in enumerate(ranges))
    return "\n".join((f"| {heading} | What |", "|---|---|", *rows))


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "loop", "Lake")


def table(workspace, owner, rows, name="Trouble", **more):
    side = {} if "text" in more else {"gm_text": rows}
    return workspace.get(PAGE, write_page(workspace, owner, name, category="table", **side, **more))


def drawn(workspace, page, *faces):
    source = ListedFaces(faces)
    entry = drawing.draw(workspace, page, source)
    source.check_all_used()
    return entry


def line(entry):
    return str(summarise(BUILT_IN, entry).line)


@pytest.mark.parametrize(
    ("heading", "ranges", "dice", "chances"),
    [
        ("d6", ("1", "2-3", "4 à 6"), "1d6", "1/6 1/3 1/2"),
        ("Jet (2d6)", ("2–6", "7 - 9", "10+"), "2d6", "5/12 5/12 1/6"),
        ("1D20", ("10 ou moins", "11+"), "1d20", "1/2 1/2"),
        ("d%", ("01-05", "06-95", "96-00"), "1d100", "1/20 9/10 1/20"),
        ("d100", ("01-99", "00"), "1d100", "99/100 1/100"),
        ("d10", ("1-8", "9-0"), "1d10", "4/5 1/5"),
        ("d66", ("11-16", "21-36", "41-66"), "d66", "1/6 1/3 1/2"),
        ("4dF", ("-4 à -1", "0", "+1+"), "4dF", "31/81 19/81 31/81"),
        ("Dé", ("1-2", "3-8"), "1d8", "1/4 3/4"),
        ("", ("2-6", "7", "8-12"), "2d6", "5/12 1/6 5/12"),
        ("", ("6-", "7-9", "10+"), "1d10", "3/5 3/10 1/10"),
        ("", ("3-10", "11-18"), "3d6", "1/2 1/2"),
        ("", ("11-26", "31-66"), "d66", "1/3 2/3"),
        ("", ("00-09", "10-99"), "1d100", "1/10 9/10"),
        ("", ("1-6", "7-10", "11+"), "1d12", "1/2 1/3 1/6"),
        ("", ("5-6", "7"), "1d3+4", "2/3 1/3"),
    ],
)
def test_ranges_and_dice_as_people_write_them(heading, ranges, dice, chances):
    read = read_table(ranged(heading, *ranges))
    assert (read.dice.notation, read.remarks) == (dice, ())
    assert [row.chance for row in read.rows] == list(map(Fraction, chances.split()))


def test_what_is_amiss_is_named_with_what_a_draw_does():
    read = read_table(ranged("d8", "1-3", "3-4", "01-mars", "7", "9") + "\n\n" + ranged("d4", "1-4"))
    assert list(map(str, read.remarks)) == [
        "The table “d4” is left out: give it a page of its own.",
        "No row has 5–6, 8: the dice are then thrown again.",
        "“3-4” overlaps an earlier row, which keeps 3.",
        "“01-mars” is not a range: its row is never drawn.",
        "1d8 cannot give “9”: its row is never drawn.",
    ]
    assert [row.chance * 5 for row in read.rows] == [3, 1, 0, 1, 0]


@pytest.mark.parametrize("seed", range(6 * SEEDS))
def test_draws_follow_the_chances_shown_over_every_throw(workspace, campaign, seed):
    pick = random.Random(seed)
    heading, count, sides = pick.choice((("d8", 1, 8), ("2d4", 2, 4), ("3d3", 3, 3), ("d66", 2, 6)))
    throws = list(product(range(1, sides + 1), repeat=count))
    total = (lambda faces: 10 * faces[0] + faces[1]) if heading == "d66" else sum
    bounds = [sorted(total(pick.choice(throws)) for _ in "ab") for _ in range(4)]
    page = table(workspace, campaign, ranged(heading, *(f"{low}-{high}" for low, high in bounds)))

    def row_of(faces):
        return next((f"row {n}" for n, (low, high) in enumerate(bounds) if low <= total(faces) <= high), None)

    hits = list(filter(row_of, throws))
    results = [drawn(workspace, page, *faces).stake for faces in hits]
    assert results == list(map(row_of, hits))
    shown = [row.chance for row in drawing.table_of(workspace, page).rows]
    assert shown == [Fraction(Counter(results)[f"row {number}"], len(hits)) for number in range(4)]
    for faces in (one for one in throws if not row_of(one)):
        assert drawn(workspace, page, *faces, *hits[-1]).stake == results[-1]


@pytest.mark.parametrize("count", [1, 66, 1000, 1500])
def test_a_list_of_any_length_is_even(count):
    read = read_table("", "\n".join(f"Name {number}" for number in range(count)))
    assert {row.chance for row in read.rows} == {Fraction(1, count)}
    throws = product(*(range(1, dice.sides + 1) for dice in read.dice.dice))
    rows = (read.by_total.get(read.dice.roll(ListedFaces(faces)).total) for faces in throws)
    assert [row.spans[0].text for row in rows if row] == [f"Name {number}" for number in range(count)]


@pytest.mark.parametrize(
    ("text", "gm_text", "results"),
    [
        ("When it goes wrong.", "# Title\n\nA remark.\n\n1. One\n   - more\n2. Two", ["One · more", "Two"]),
        ("", "- 1-3 guards\n- 2-5 wolves", ["1-3 guards", "2-5 wolves"]),
        ("", "d2 Weather\n1 : Rain\n2 : Fog", ["Rain", "Fog"]),
        ("- One", "- Two", ["One", "Two"]),
        ("When it goes wrong.", "One\n**Two**", ["One", "Two"]),
        ("", "| Name | Job |\n|-|-|\n| Ann | cook |\n| Bo | |", ["Ann · cook", "Bo"]),
        ("- A remark", "| 1 | Ann | cook |\n|-|-|-|\n| 2 | Bo | spy |", ["Ann · cook", "Bo · spy"]),
    ],
)
def test_where_the_rows_are(workspace, campaign, text, gm_text, results):
    page = table(workspace, campaign, "", text=text, gm_text=gm_text)
    assert [drawn(workspace, page, face).stake for face in (1, 2)] == results
    assert len(drawing.table_of(workspace, page).rows) == 2


@pytest.mark.parametrize(
    ("row", "faces", "result"),
    [
        ("2d6 guards, d4 dogs", (3, 4, 2), "7 guards, 2 dogs"),
        ("1D6 + 2 rats and 2d6x10 coins.", (1, 2, 3), "3 rats and 50 coins."),
        ("1d6-1 cats - 1d4 - 2 hours", (1, 4), "0 cats - 4 - 2 hours"),
        ("1d4km", (3,), "3km"),
        ("R2-D2 on the D12, `2d6`, 900d6", (), "R2-D2 on the D12, 2d6, 900d6"),
    ],
)
def test_dice_in_a_row(workspace, campaign, row, faces, result):
    assert drawn(workspace, table(workspace, campaign, f"- {row}"), 1, *faces).stake == result


def test_a_row_draws_from_other_tables(workspace, campaign):
    table(workspace, campaign, "- Ann\n- Bo", "Names")
    write_page(workspace, campaign, "The mill")
    page = table(workspace, campaign, "- [[Names]] and [[names]] at [[The mill]]")
    assert line(drawn(workspace, page, 1, 2, 1)) == "Trouble: Bo and Ann at The mill"


@pytest.mark.parametrize(
    "rows", ["- a [[Trouble]]", "- " + "[[Trouble]] " * 9, "- " + "1d6 " * 5000, "a" * 9000]
)
def test_a_draw_always_ends_and_stays_small(workspace, campaign, rows):
    entry = drawing.draw(workspace, table(workspace, campaign, rows), random_source(1))
    assert len(entry.stake) <= 2000 and len(entry.draw.throws) <= 100 and "Trouble" not in entry.stake
    assert line(entry).endswith(
        "(Cut short: a draw stops at 10 tables deep, 100 throws or 2,000 characters.)"
    )


def test_a_table_with_nothing_to_draw_says_so(workspace, campaign):
    with pytest.raises(Refusal, match="“Trouble” has no row to draw"):
        drawing.draw(workspace, table(workspace, campaign, ranged("d6", "7")))
    entry = drawn(workspace, table(workspace, campaign, ranged("d6", "1"), "Rare"), *[2] * drawing.MAX_TRIES)
    assert line(entry) == "Rare: … (The dice kept falling between a table’s rows.)"


def test_a_draw_is_secret_then_players_read_its_result_alone(workspace, campaign, tmp_path):
    entry = drawn(workspace, table(workspace, campaign, "- The bus is early\n- A ghost"), 1)
    assert public_entry(workspace, entry) is None
    assert "1d2: d2 [1]" in summarise(BUILT_IN, entry).lines()
    workspace.undo()
    assert workspace.entry(entry.id).undone and workspace.pages(campaign)
    workspace.redo()
    remembering.hide_line(workspace, entry.id, False)
    assert public_entry(workspace, workspace.entry(entry.id)).lines() == ["Random table", "The bus is early"]
    with library_in(tmp_path / "player") as player, library_in(tmp_path / "gm") as gm:
        import_file(player, hand_out(workspace, campaign, tmp_path / "players.cartable"))
        assert (line(player.entry(entry.id)), player.entry(entry.id).draw) == ("The bus is early", None)
        import_file(gm, send(workspace, campaign, tmp_path / "gm.cartable"))
        assert gm.entry(entry.id).draw == entry.draw


def test_players_draw_from_what_they_know_and_no_more(workspace, campaign, tmp_path):
    known = table(workspace, campaign, "", "Rumours", text="- Open", gm_text="- Hidden", known=True)
    kid = add(workspace, "loop", "Zoé", campaign=campaign)
    diary = table(workspace, kid, "", "Mine", text=f"- {links.link(known.id, 'Rumours')}")
    assert drawn(workspace, diary, 1, 1).draw.throws[1].added[0].sides == 1
    with library_in(tmp_path / "player") as player:
        import_file(player, hand_out(workspace, campaign, tmp_path / "players.cartable"))
        assert drawn(player, player.get(PAGE, known.id), 1).stake == "Open"
    change(workspace, known.id, PAGE, known=False)
    assert drawn(workspace, diary, 1).stake == "…"


@pytest.mark.parametrize("game", ["loop", "flood", "brigades", "impact"])
def test_each_game_brings_complications_and_full_names(workspace, game):
    set_language("fr")
    campaign = roster.create_campaign(workspace, game, "Lake")
    offered = ready_made.offered(table(workspace, campaign, ""))
    assert offered[0].title == "Complications" and offered[-1].surnames
    for ready in offered:
        page_id = page_editing.create_page(workspace, campaign, "table")
        ready_made.fill(workspace, workspace.get(PAGE, page_id), ready)
        page = workspace.get(PAGE, page_id)
        assert (page.name, page.text) == (ready.title, "")
        for face, row in enumerate(ready.rows, 1):
            entry = drawing.draw(workspace, page, ListedFaces([face, 1, 1]))
            assert (entry.stake == row) != any(map(str.isdigit, row))
        if ready.surnames:
            assert drawn(workspace, page, 1, 1, 2).stake.partition(" ")[2] == ready.surnames[1]


def draws_in(workspace, campaign):
    return [one for one in workspace.whole_log(LogScope(campaign)) if one.draw and one.counts]


def lose(workspace, campaign):
    rolling = ActiveRoll(workspace, "own", campaign, add(workspace, "own", "Ann", campaign=campaign))
    rolling.take(rolling.steps()[0].id, source=ListedFaces([2] * 9))
    assert rolling.display().outcome == "test.draw"
    return rolling


@pytest.fixture
def drawing_game(workspace):
    title = InBoth(en="Trouble", fr="Pépins")
    rules = with_outcome(EVERY_KEY, "test", "draw", draw=title)
    return own_campaign(workspace, rules)


def test_an_outcome_draws_in_secret_and_is_taken_back_with_its_roll(workspace, drawing_game):
    table(workspace, drawing_game, "- Rain\n- Fog", "pepins")
    rolling = lose(workspace, drawing_game)
    rolling.finish(ListedFaces([2]))
    (entry,) = draws_in(workspace, drawing_game)
    assert (entry.stake, entry.secret, entry.follows) == ("Fog", True, rolling.entry.id)
    workspace.undo()
    assert rolling.entry.undone and not draws_in(workspace, drawing_game)
    workspace.redo()
    assert draws_in(workspace, drawing_game) == [entry]
    corrections.reopen(workspace, rolling.entry.id)
    ActiveRoll.resume(workspace, rolling.entry.id).finish(ListedFaces([1]))
    assert [one.stake for one in draws_in(workspace, drawing_game)] == ["Rain"]
    corrections.cancel(workspace, rolling.entry.id)
    assert not draws_in(workspace, drawing_game)


def test_a_draw_can_be_unticked_and_a_missing_table_blocks_nothing(workspace, drawing_game):
    rolling = lose(workspace, drawing_game)
    consequence, decision = rolling.consequences()[-1]
    assert str(consequence.label) == "Draw from “Trouble”"
    rolling.decide(consequence.id, replace(decision, ticked=False))
    rolling.finish()
    assert not draws_in(workspace, drawing_game)
    (rolling := lose(workspace, drawing_game)).finish()
    assert rolling.entry.finished
    assert list(map(line, draws_in(workspace, drawing_game))) == [
        "Trouble: Nothing was drawn: the notebook has no random table of that title."
    ]


def test_an_event_draws_as_part_of_its_undo_and_the_rules_page_says_so(workspace, drawing_game):
    add(workspace, "own", "Ann", campaign=drawing_game)
    table(workspace, drawing_game, "- Falling\n- Flying", "Dreams")
    event = ActionRun(workspace, "own", "+night", drawing_game).run(ListedFaces([2]))
    assert [(one.stake, one.follows) for one in draws_in(workspace, drawing_game)] == [("Flying", event.id)]
    workspace.undo()
    assert not draws_in(workspace, drawing_game)
    page = workspace.game_of(workspace.campaign(drawing_game)).write_page()
    assert "a draw from “Dreams”" in page and "A draw from “Trouble”" in page


def test_at_home_a_table_that_the_players_lack_is_left_to_the_gm(workspace, drawing_game, tmp_path):
    table(workspace, drawing_game, "- Rain\n- Fog", "Trouble")
    with library_in(tmp_path / "player") as player:
        import_file(player, hand_out(workspace, drawing_game, tmp_path / "players.cartable"))
        lose(player, drawing_game).finish()
        assert list(map(line, draws_in(player, drawing_game))) == [
            "Trouble: Only whoever runs the game can draw from this table."
        ]
