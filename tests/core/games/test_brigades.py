from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.games import BUILT_IN
from core.games.brigades import GAME
from core.games.brigades.sheet import Bases, Brigadiste, Knack, Skill, Tool
from core.model.documents import Clock
from core.model.errors import Refusal
from core.model.forms.fields import find, walk
from core.model.kinds import CAMPAIGN
from core.model.log.rolls import Decision
from core.model.text import set_language
from core.model.values import plain
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import editing, roster
from core.play.table.actions import ActionRun
from core.play.words.log_text import lines_of
from core.rules.dice import from_tally
from core.rules.table import SOMEONE_ELSE
from tests.helpers import add, do, edit, reopened, sheet_of, start_roll, step_of, take

NADIA = Brigadiste(
    bases=Bases(exp=21, ce=8, cc=30, cs=50, cr=60),
    skills=(Skill("Talk", 2), Skill("Soutenir", 1), Skill("Run", 6)),
    knacks=(Knack("Voice", "extra_die"), Knack("Both", "second_skill"), Knack("Known")),
    tools=(Tool("Pen", 1), Tool("Van", 3)),
    forme=3,
    max_forme=4,
)
TALK = "1:Talk"


@pytest.fixture
def campaign(workspace):
    campaign = roster.create_campaign(workspace, "brigades", "Docks")
    editing.put_clock(workspace, campaign, Clock("raid", "Raid", 6, 3))
    return campaign


@pytest.fixture
def nadia(workspace, campaign):
    return add(workspace, "brigades", "Nadia", NADIA, campaign)


@pytest.fixture
def gaspard(workspace, campaign):
    return add(workspace, "brigades", "Gaspard", Brigadiste(fatigue=6, four_r_used=True), campaign)


@pytest.fixture
def lone(workspace):
    return add(workspace, "brigades", "Lone", NADIA)


def rolled(workspace, who, faces, ticks=(), **options):
    rolling = start_roll(workspace, who, **options)
    take(rolling, "all", faces)
    for consequence, decision in rolling.consequences():
        if consequence.id in ticks:
            rolling.decide(consequence.id, replace(decision, ticked=True))
    rolling.finish()
    return rolling


def choose(rolling, key, value):
    rolling.choose(find(rolling.form(), (key,)), value)


def filled(workspace, campaign):
    return workspace.campaign(campaign).clocks[0].filled


def test_every_term_reaches_the_threshold(workspace, nadia):
    rolling = start_roll(
        workspace, nadia, base="ce", skill=TALK, knack="1:Voice", tool="1:Van", second_tool="n2",
        second_tool_name="Map", obstacle="high", second_obstacle="n1", modifier=-2, four_r=True, fatigue=True,
    )  # fmt: skip
    assert str(rolling.display().total) == "Threshold 7 to 54"
    take(rolling, "all", [4, 0, 6, 3, 11, 36])
    display = rolling.display()
    assert str(display.breakdown).replace("\u00a0", " ") == (
        "CE 8 + Talk, Voice (3d10) 20 + Van 10 + Map 6 − avatar 15 − obstacle 5 − modifier 2"
        " + 4R 3 + Fatigue 11"
    )
    assert (str(display.total), display.outcome) == ("Threshold 36", "partial")


@pytest.mark.parametrize(("level", "worth"), list(enumerate((5, 6, 10, 12, 15, 20, 30), 1)))
def test_what_each_level_is_worth(workspace, nadia, level, worth):
    assert start_roll(workspace, nadia, tool=f"n{level}").roll.pool.fixed == 21 + worth
    assert start_roll(workspace, nadia, obstacle=f"n{level}").roll.pool.fixed == 21 - worth


@pytest.mark.parametrize(
    ("rank", "worth"), [("middle", 10), ("high", 15), ("systemic_n6", 20), ("systemic_n7", 30)]
)
def test_a_rank_is_an_obstacle(workspace, nadia, rank, worth):
    assert start_roll(workspace, nadia, obstacle=rank).roll.pool.fixed == 21 - worth


def test_a_second_skill_comes_and_goes_with_its_knack(workspace, nadia):
    rolling = start_roll(workspace, nadia, skill=TALK, knack="1:Both", second_skill="1:Run")
    assert rolling.roll.pool.d10s == 8
    choose(rolling, "knack", "")
    assert rolling.roll.pool.d10s == 2
    assert find(rolling.form(), ("second_skill",)).hidden


def test_deciding_after_the_d10s(workspace, nadia):
    rolling = start_roll(workspace, nadia, skill=TALK)
    assert [(step.id, step.primary) for step in rolling.steps()] == [("d10s", False), ("all", True)]
    rolling.take("d10s", real=[from_tally(step_of(rolling, "d10s").dice[0], 9)])
    assert rolling.display().outcome is None
    assert (rolling.display().scale.bands[2].last, rolling.display().scale.mark) == (30, None)
    assert {step.id: step.chance * 60 for step in rolling.steps()} == {
        "four_r": 32.5,
        "fatigue": 40.5,
        "d60": 30,
    }
    assert [bar.chance * 60 for bar in rolling.odds()[1].bars] == [2.5, 10.5]
    take(rolling, "fatigue", [12])
    assert sheet_of(workspace, nadia).fatigue == 12
    with pytest.raises(Refusal, match="Already in this roll"):
        take(rolling, "fatigue")
    take(rolling, "d60", [42])
    assert rolling.display().outcome == "partial"
    with pytest.raises(Refusal, match="does not allow"):
        rolling.take("four_r")
    assert GAME.rolls.expected(rolling.roll)[1]["partial"] == Fraction(42 - 21, 60)


def test_an_unfinished_roll_is_there_after_a_restart(workspace, nadia):
    rolling = start_roll(workspace, nadia, skill=TALK)
    take(rolling, "d10s", [4, 5])
    with reopened(workspace) as later:
        resumed = ActiveRoll.resume(later, rolling.entry.id)
        take(resumed, "d60", [31])
        assert resumed.display().outcome == "failure"


def test_no_one_burns_fatigue_at_54_unwarned(workspace, nadia):
    rolling = start_roll(workspace, nadia, base="cs", skill=TALK)
    take(rolling, "d10s", [2, 2])
    assert "already at 54" in str(step_of(rolling, "fatigue").warning)
    assert [bar.chance for bar in rolling.odds()[1].bars] == [0, 0]
    assert "already at 54" in str(
        step_of(start_roll(workspace, nadia, base="cr", fatigue=True), "all").warning
    )
    crushed = start_roll(workspace, nadia, base="ce", obstacle="n7", fatigue=True)
    assert "stay at 1" in str(step_of(crushed, "all").warning)
    rolling = start_roll(workspace, nadia, base="cs", skill=TALK, obstacle="")
    take(rolling, "d10s", [1, 2])
    assert not step_of(rolling, "fatigue").warning


def test_fatigue_goes_down_its_ladder_and_a_one_costs_forme(workspace, nadia):
    seen = []
    for face in (20, 1, 5, 1, 1, 1):
        rolled(workspace, nadia, [face, 54], fatigue=True)
        seen.append((sheet_of(workspace, nadia).fatigue, sheet_of(workspace, nadia).forme))
    assert seen == [(12, 3), (10, 2), (8, 2), (6, 1), (4, 0), (0, 0)]
    with pytest.raises(Refusal, match="exhausted"):
        choose(start_roll(workspace, nadia), "fatigue", True)


@pytest.mark.parametrize(
    ("level", "sides"), [("rebellion", 4), ("brawl", 6), ("revolt", 8), ("revolution", 12)]
)
def test_the_level_sizes_the_4r_die(workspace, campaign, nadia, lone, level, sides):
    setting = GAME.settings(workspace.campaign(campaign).state)[0]
    editing.edit_document(workspace, CAMPAIGN, campaign, setting, level, under=("state",))
    at_table = start_roll(workspace, nadia, four_r=True, level="brawl")
    assert step_of(at_table, "all").dice[0].sides == sides
    assert find(at_table.form(), ("level",)).hidden
    rolled(workspace, lone, [sides, 54], four_r=True, level=level)
    do(workspace, "new_scene", actor=lone)
    assert step_of(start_roll(workspace, lone, four_r=True), "all").dice[0].sides == sides


def test_4r_is_used_once_a_scene_by_each(workspace, campaign, nadia):
    comrade = add(workspace, "brigades", "Comrade", NADIA, campaign)
    rolled(workspace, nadia, [2, 54], four_r=True, obstacle="middle")
    with pytest.raises(Refusal, match="already used"):
        choose(start_roll(workspace, nadia), "four_r", True)
    other = start_roll(workspace, comrade, four_r=True).options
    assert (other.four_r, other.obstacle) == (True, "")
    do(workspace, "new_scene", campaign)
    again = start_roll(workspace, nadia, four_r=True).options
    assert (again.four_r, again.obstacle) == (True, "")


@pytest.mark.parametrize(("face", "gained"), [(10, 1), (21, 1), (22, 0), (40, 0), (55, 0)])
def test_unless_ticked_only_liberte_moves(workspace, campaign, nadia, face, gained):
    rolled(workspace, nadia, [2, 3, face], skill=TALK)
    assert sheet_of(workspace, nadia) == replace(NADIA, liberte=gained)
    assert filled(workspace, campaign) == 3


def test_a_major_success_moves_a_clock_two_steps_back(workspace, campaign, nadia):
    rolled(workspace, nadia, [11], ticks=["clock_two"])
    assert filled(workspace, campaign) == 3
    rolled(workspace, nadia, [10], ticks=["clock_two"])
    assert filled(workspace, campaign) == 1
    rolling = start_roll(workspace, nadia)
    take(rolling, "all", [1])
    rolling.decide("clock_two", Decision(choice="2:raid"))
    rolling.finish()
    assert filled(workspace, campaign) == 0


@pytest.mark.parametrize(
    ("face", "forme", "tools", "steps"),
    [(25, 3, ["Pen"], 4), (40, 3, ["Pen", "Van"], 4), (60, 2, ["Pen"], 3)],
)
def test_the_prices_of_a_setback_and_cancelling_them(workspace, campaign, nadia, face, forme, tools, steps):
    rolling = rolled(workspace, nadia, [face], ticks=["clock", "tool", "forme"], tool="1:Van")
    left = tuple(tool for tool in NADIA.tools if tool.name in tools)
    assert sheet_of(workspace, nadia) == replace(NADIA, forme=forme, tools=left)
    assert filled(workspace, campaign) == steps
    assert corrections.cancel(workspace, rolling.entry.id) == []
    assert (sheet_of(workspace, nadia), filled(workspace, campaign)) == (NADIA, 3)


def test_a_note_reaches_the_log(workspace, lone):
    rolling = start_roll(workspace, lone)
    take(rolling, "all", [57])
    rolling.decide("note", Decision(words="Cover blown"))
    rolling.finish()
    assert "Cover blown" in lines_of(BUILT_IN, rolling.entry)


@pytest.mark.parametrize(("face", "die"), [(10, 20), (21, 20), (22, 6), (54, 6)])
def test_soutenir_restores_the_comrades_die(workspace, nadia, gaspard, face, die):
    rolled(workspace, nadia, [5, face], skill="1:Soutenir")
    assert sheet_of(workspace, gaspard).fatigue == die


def test_soutenir_is_suggested_and_any_roll_can_support(workspace, nadia, gaspard, lone):
    rolling = start_roll(workspace, nadia)
    choose(rolling, "skill", "1:Soutenir")
    assert rolling.options.supports == gaspard
    choose(rolling, "skill", TALK)
    assert rolling.options.supports == ""
    rolled(workspace, nadia, [1], supports=gaspard)
    assert sheet_of(workspace, gaspard).fatigue == 20
    alone = start_roll(workspace, lone, skill="1:Soutenir")
    take(alone, "all", [5, 1])
    assert alone.options.supports == SOMEONE_ELSE
    assert [one.id for one, _ in alone.consequences() if one.apply is None] == ["support"]


def test_cancelling_an_older_roll_gives_back_its_own_share(workspace, nadia):
    first = rolled(workspace, nadia, [3, 1, 5], four_r=True, fatigue=True)
    rolled(workspace, nadia, [7, 5], fatigue=True)
    rolled(workspace, nadia, [7, 54], fatigue=True)
    assert sheet_of(workspace, nadia) == replace(NADIA, fatigue=8, forme=2, liberte=2, four_r_used=True)
    corrections.cancel(workspace, first.entry.id)
    assert sheet_of(workspace, nadia) == replace(NADIA, fatigue=10, liberte=1)


def test_cancelling_gives_back_no_fatigue_that_a_rest_already_did(workspace, campaign, nadia):
    first = rolled(workspace, nadia, [7, 54], fatigue=True)
    do(workspace, "rest", campaign)
    rolled(workspace, nadia, [7, 54], fatigue=True)
    corrections.cancel(workspace, first.entry.id)
    assert sheet_of(workspace, nadia).fatigue == 12


def test_a_forgotten_d10_keeps_the_d60(workspace, nadia):
    entry = rolled(workspace, nadia, [2, 3, 30], ticks=["forme"], skill=TALK).entry
    corrections.reopen(workspace, entry.id)
    rolling = ActiveRoll.resume(workspace, entry.id)
    take(rolling, "forgotten", [4])
    assert (rolling.display().outcome, rolling.display().scale.mark) == ("partial", 30)
    assert GAME.rolls.expected(rolling.roll)[0] == "failure"
    assert sheet_of(workspace, nadia).forme == 3


def test_a_roll_is_one_undo_and_reads_the_same_after_edits(workspace, nadia):
    rolling = rolled(workspace, nadia, [2, 3, 1, 5], skill=TALK, tool="1:Van", fatigue=True)
    lines = lines_of(BUILT_IN, rolling.entry)
    edit(workspace, nadia, ("bases", "exp"), 2)
    edit(workspace, nadia, ("tools",), ())
    assert lines_of(BUILT_IN, rolling.entry) == lines
    for _ in range(3):
        workspace.undo()
    assert sheet_of(workspace, nadia) == NADIA


def test_a_quick_roll_has_its_follow_ups_and_touches_no_sheet(workspace, campaign, nadia):
    rolling = ActiveRoll(workspace, "brigades", campaign, preset={"quick_base": 10, "quick_fatigue": 6})
    for step, faces in (("d10s", [1, 2]), ("four_r", [4]), ("fatigue", [1]), ("d60", [18])):
        take(rolling, step, faces)
    assert (str(rolling.display().total), rolling.display().outcome) == ("Threshold 18", "partial")
    assert [one.id for one, _ in rolling.consequences()] == [
        "gesture",
        "clock",
        "used_up",
        "strained",
        "incomplete",
        "delay",
        "note",
    ]
    rolling.finish()
    assert sheet_of(workspace, nadia) == NADIA


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"skill": "1:Fly"}, "not on the sheet"),
        ({"skill": TALK, "second_skill": "1:Run"}, "takes a knack"),
        ({"skill": TALK, "knack": "1:Both", "second_skill": TALK}, "another skill"),
        ({"knack": "1:Both"}, "main skill first"),
        ({"knack": "1:Known"}, "no such knack"),
        ({"tool": "1:Van", "second_tool": "1:Van"}, "only once"),
        ({"tool": "n8"}, "not on the sheet"),
        ({"supports": "nobody"}, "not at the table"),
        ({"four_r": True}, "already used"),
        ({"fatigue": True}, "exhausted"),
    ],
)
def test_wrong_options_are_refused(workspace, options, cause):
    spent = add(workspace, "brigades", "Spent", replace(NADIA, fatigue=0, four_r_used=True))
    with pytest.raises(Refusal, match=cause):
        GAME.rolls.prepare(workspace.table(actor_id=spent), GAME.rolls.options_type(**options))


def test_a_wrong_face_changes_nothing(workspace, nadia):
    rolling = start_roll(workspace, nadia, four_r=True, fatigue=True)
    with pytest.raises(Refusal, match="d4 cannot show 5"):
        take(rolling, "all", [5, 1, 1])
    assert (rolling.entry, sheet_of(workspace, nadia)) == (None, NADIA)


@pytest.mark.parametrize(
    ("answers", "cost", "bought"),
    [
        ({"what": "skill", "skill": TALK}, 2, {"skills": (Skill("Talk", 3), *NADIA.skills[1:])}),
        ({"what": "skill", "skill": "new", "name": "Fly"}, 2, {"skills": (*NADIA.skills, Skill("Fly", 1))}),
        ({"what": "capital", "capital": "ce"}, 1, {"bases": replace(NADIA.bases, ce=9)}),
        ({"what": "knack", "name": "Calm"}, 4, {"knacks": (*NADIA.knacks, Knack("Calm"))}),
        ({"what": "organisation", "name": "Union"}, 2, {"organisation": "Union"}),
        ({"what": "tool", "name": "Press"}, 3, {"tools": (*NADIA.tools, Tool("Press", 3))}),
    ],
)
@pytest.mark.parametrize("waived", [False, True])
def test_buying_with_exp(workspace, lone, answers, cost, bought, waived):
    do(workspace, "buy", actor=lone, waived=waived, **answers)
    wanted = replace(NADIA, **bought)
    left = 21 if waived else 21 - cost
    assert sheet_of(workspace, lone) == replace(wanted, bases=replace(wanted.bases, exp=left))


def test_buying_says_first_that_the_base_drops(workspace, lone):
    event = ActionRun(
        workspace, "brigades", "buy", actor_id=lone, preset={"what": "capital", "capital": "cc"}
    )
    assert "from 21 to 20" in str(find(event.questions(), ("price",)).value)
    assert "organisation" in str(find(event.questions(), ("capital",)).advice)


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"what": "knack", "name": "Calm"}, "costs 4 EXP, and the sheet has 3"),
        ({"what": "skill", "skill": "1:Run"}, "already at 6"),
        ({"what": "skill", "skill": "new", "name": " tàlk"}, "already on the sheet"),
        ({"what": "capital", "capital": "cr"}, "already at 60"),
        ({"what": "capital", "capital": "exp"}, "not one of the choices"),
        ({"what": "tool", "name": "Pin", "level": 2}, "not one of the choices"),
        ({"what": "tool", "name": " "}, "a name"),
        ({"what": "luck"}, "not one of the choices"),
    ],
)
def test_a_wrong_purchase_changes_nothing(workspace, lone, answers, cause):
    edit(workspace, lone, ("bases", "exp"), 3)
    before = sheet_of(workspace, lone)
    with pytest.raises(Refusal, match=cause):
        do(workspace, "buy", actor=lone, **answers)
    assert sheet_of(workspace, lone) == before


@pytest.mark.parametrize(
    ("action", "fatigue", "used"),
    [("new_scene", 6, False), ("new_session", 20, False), ("end_session", 20, True), ("rest", 20, True)],
)
def test_time_passes_at_a_table_and_alone(workspace, campaign, gaspard, action, fatigue, used):
    alone = add(workspace, "brigades", "Alone", sheet_of(workspace, gaspard))
    do(workspace, action, campaign)
    do(workspace, action, actor=alone)
    wanted = Brigadiste(fatigue=fatigue, four_r_used=used)
    assert sheet_of(workspace, gaspard) == sheet_of(workspace, alone) == wanted


def test_exp_awards_go_to_the_party_and_stop_at_60(workspace, campaign, nadia):
    absent = add(workspace, "brigades", "Absent", Brigadiste(fatigue=4), campaign, absent=True)
    with pytest.raises(Refusal, match="0 to 39"):
        do(workspace, "end_session", campaign, **{nadia: 40})
    do(workspace, "end_session", campaign, **{nadia: 7, absent: 7})
    assert (sheet_of(workspace, nadia).bases.exp, sheet_of(workspace, absent)) == (28, Brigadiste())


def test_only_those_who_rest_recover(workspace, campaign, nadia, gaspard):
    do(workspace, "rest", campaign, resting=[nadia])
    assert sheet_of(workspace, gaspard).fatigue == 6
    with pytest.raises(Refusal, match="who rests"):
        do(workspace, "rest", campaign, resting=[])
    do(workspace, "recover_fatigue", actor=gaspard)
    assert sheet_of(workspace, gaspard).fatigue == 20


def test_forme_and_its_maximum(workspace, gaspard):
    seen = []
    for key, value in (("max_forme", 5), ("forme", 3), ("max_forme", 8), ("max_forme", 2), ("max_forme", 0)):
        edit(workspace, gaspard, (key,), value)
        seen.append(sheet_of(workspace, gaspard).forme)
    assert seen == [5, 3, 3, 2, 2]


def test_a_high_capital_is_advice_only(workspace, lone):
    def advised():
        return [one.path[-1] for one in walk(GAME.sheet_sections(sheet_of(workspace, lone))) if one.advice]

    assert advised() == ["cs", "cr"]
    edit(workspace, lone, ("organisation",), "Union")
    assert advised() == []


def leaves(data, path=()):
    if not isinstance(data, dict | list):
        return [path]
    items = data.items() if isinstance(data, dict) else enumerate(data)
    return [leaf for key, inner in items for leaf in leaves(inner, (*path, key))]


def test_every_stored_value_has_a_field():
    stored = {path for path in leaves(plain(NADIA)) if path[-1] != "id"}
    assert stored <= {one.path for one in walk(GAME.sheet_sections(NADIA))}


def test_each_skills_button_opens_its_roll(workspace):
    twins = Brigadiste(skills=(Skill("Talk", 2), Skill("Talk", 5), Skill("", 3)))
    who = add(workspace, "brigades", "Twins", twins)
    actions = [find(GAME.sheet_sections(twins), ("skills", index, "level")).action for index in range(3)]
    assert [action.label for action in actions] == ["2d10", "5d10", "3d10"]
    assert [start_roll(workspace, who, **action.preset).roll.pool.d10s for action in actions] == [2, 5, 3]


def test_the_log_in_french(workspace, nadia):
    entry = rolled(workspace, nadia, [2, 3, 1, 10], skill=TALK, fatigue=True).entry
    set_language("fr")
    text = "\n".join(lines_of(BUILT_IN, entry))
    assert all(
        words in text
        for words in ("Réussite majeure", "Seuil 27", "n’a plus qu’un d12 de Fatigue", "Liberté")
    )


def test_soutenir_names_the_comrade_and_offers_nothing_to_one_who_is_fresh(workspace, nadia, gaspard):
    for offered in (True, False):
        rolling = start_roll(workspace, nadia, supports=gaspard)
        take(rolling, "all", [1])
        assert any(one.id == "support" for one, _ in rolling.consequences()) == offered
        assert "Soutenir: Gaspard" in map(str, rolling.display().tags)
        rolling.finish()
