from fractions import Fraction
from random import Random

import icepool
import pytest
from msgspec.structs import replace

from core.cli.dice_commands import read_keys
from core.games import BUILT_IN
from core.games.brigades import GAME
from core.games.brigades.sheet import Bases, Brigadiste, Skill, Tool
from core.games.rulebook.building import faults_of, house_of
from core.games.rulebook.rules_page import rules_page
from core.model.definition import Added, Definition, ModifierDefinition
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import find
from core.model.log.rolls import Decision
from core.model.text import in_language
from core.play.rolls import corrections
from core.play.rolls.amending import Amendment
from core.play.roster import creation, editing, roster
from core.play.rulebooks import apply_rules
from core.play.words.sentences import told
from core.rules.dice import random_source
from core.rules.table import Table
from tests.helpers import add, do, reopened, sheet_of, start_roll, step_of, take

NADIA = Brigadiste(
    bases=Bases(exp=20, ce=8, cc=30, cs=50),
    skills=(Skill("Talk", 1),),
    tools=(Tool("Pen", 1), Tool("Van", 3)),
    forme=4,
    max_forme=9,
    liberte=3,
)
SIXTH = {"base": (Added(id="cm", name="CM"),)}
SPENDS = {
    "spend": (Added(id="push", name="Push", cost=1, bonus=6), Added(id="all", name="Surge", cost=3, bonus=15))
}


def rules(added=None, renamed=None, hidden=(), modifiers=(), **figures):
    return Definition(
        id="ours",
        based_on="brigades",
        figures=figures,
        added=added or {},
        renamed=renamed or {},
        hidden=hidden,
        modifiers=modifiers,
    )


def under(*given, **named):
    return BUILT_IN.copy().under("brigades", rules(*given, **named))


def drawn(game, seed=1):
    return game.guide.finish(creation.random_sheet(game, game.new_sheet(), (), Random(seed)))


class Play:
    def __init__(self, workspace):
        self.workspace = workspace
        self.campaign = roster.create_campaign(workspace, "brigades", "Docks")
        self.id = add(workspace, "brigades", "Nadia", NADIA, self.campaign)

    def by(self, *given, **named):
        apply_rules(self.workspace, self.workspace.campaign(self.campaign), rules(*given, **named))

    @property
    def game(self):
        return self.workspace.game_of(self.workspace.character(self.id))

    @property
    def sheet(self):
        return sheet_of(self.workspace, self.id)

    @property
    def state(self):
        return self.workspace.campaign(self.campaign).state

    def field(self, *path):
        return find(self.game.sheet_sections(self.sheet), path)

    def edit(self, path, value):
        editing.edit_sheet(self.workspace, self.id, self.field(*path), value)

    def roll(self, **options):
        return start_roll(self.workspace, self.id, **options)

    def do(self, action, **answers):
        return do(self.workspace, action, self.campaign, self.id, **answers)

    def downtime(self, *actions):
        answers = {}
        for number, (kind, details) in enumerate(actions, 1):
            answers[f"{self.id}:{number}"] = kind
            answers |= {f"{self.id}:{number}:{kind}:{key}": value for key, value in details.items()}
        return self.do("downtime", **answers)

    def last_told(self):
        entry = next(iter(self.workspace.whole_log(corrections.LogScope(self.campaign))))
        return " ".join(map(str, told(self.workspace.games, entry).changes))


@pytest.fixture
def play(workspace):
    return Play(workspace)


@pytest.mark.parametrize("seed", range(25))
def test_odds_under_random_rules_equal_icepools(seed):
    chance = Random(seed)
    limit, first, four_r = chance.randint(30, 60), chance.choice((4, 8, 12, 20)), chance.choice((4, 10, 20))
    levels = [chance.randint(1, 30) for _ in range(7)]
    tools, obstacles = (chance.choices(levels, k=chance.randint(1, 4)) for _ in range(2))
    base, skill, bonus, modifier = (chance.randint(*span) for span in ((0, 99), (0, 3), (1, 20), (-9, 9)))
    game = under(
        {"spend": (Added(id="a"), Added(id="b", bonus=bonus))},
        modifiers=(ModifierDefinition(name="Fog", value=modifier),),
        catastrophe_from=limit,
        fatigue_die=first,
        four_r_revolt=four_r,
        max_base=99,
        most_tools=len(tools),
        most_obstacles=len(obstacles),
        **{f"level_{level}": amount for level, amount in enumerate(levels, 1)},
    )

    def outcome(total, face):
        if face >= limit:
            return "catastrophe"
        if face > min(limit - 1, max(1, total)):
            return "failure"
        return "major" if 2 * face <= base else "strong" if face <= base else "partial"

    fixed = base + sum(tools) - sum(obstacles) + bonus + modifier
    die = icepool.map(
        outcome, skill @ icepool.d10 + icepool.d(first) + icepool.d(four_r) + fixed, icepool.d(60)
    )
    listed = (f"{key}={','.join(map(str, one))}" for key, one in (("tools", tools), ("obstacles", obstacles)))
    keys = read_keys(
        game, [f"base={base}", f"skill={skill}", f"fatigue={first}", f"four_r={four_r}", "spends=2", *listed]
    )
    assert game.rolls.quick.odds(keys) == {
        name: Fraction(die.quantity(name), die.denominator()) for name in game.rolls.outcomes
    }
    source = random_source(seed)
    for roll in (game.rolls.quick.roll(keys, source) for _ in range(10)):
        *faces, d60 = (face for group in roll.moves[0].thrown for face in group.faces)
        assert game.rolls.read(roll).outcome == outcome(fixed + sum(faces), d60)


def test_an_empty_rulebook_plays_by_the_book():
    games = (GAME, under())
    pairs = ["base=21", "skill=3", "tools=10", "obstacles=12", "four_r=6", "fatigue=20"]

    def played(game, seed):
        keys = read_keys(game, pairs)
        roll = game.rolls.quick.roll(keys, random_source(seed))
        sheet = drawn(game, seed)
        return roll, game.rolls.read(roll), game.rolls.quick.odds(keys), sheet, game.sheet_sections(sheet)

    for seed in range(5):
        assert played(games[0], seed) == played(games[1], seed)
    assert rules_page(games[0]) == rules_page(games[1])


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_rules_page_follows_every_figure(language):
    with in_language(language):
        book = rules_page(GAME)
        assert "$" not in book
        for figure in GAME.house_rules.figures:
            other = next((one.id for one in figure.options if one.id != figure.usual), figure.usual + 1)
            page = rules_page(under(SIXTH, **{figure.id: False if figure.usual is True else other}))
            usual = rules_page(under(SIXTH))
            assert page.partition("# Brigades")[2] != usual.partition("# Brigades")[2], figure.id


def test_a_d20_stays_with_advice_until_the_die_recovers(play):
    play.by(fatigue_die=12)
    assert play.sheet.fatigue == 20
    assert str(play.field("fatigue").advice) == "In these rules, the die starts at d12."
    rolling = play.roll(fatigue=True)
    take(rolling, "all", [17, 40])
    rolling.finish()
    assert "is down to a d12 of Fatigue" in play.last_told()
    assert [one.id for one in play.field("fatigue").options] == [12, 10, 8, 6, 4, 0]
    assert not play.field("fatigue").advice


@pytest.mark.parametrize("action", ["rest", "new_session", "end_session", "recover_fatigue"])
def test_the_die_recovers_to_its_first_size(play, action):
    play.by(fatigue_die=12)
    play.edit(("fatigue",), 4)
    play.do(action)
    assert play.sheet.fatigue == 12
    assert "d20" not in str(play.game.action(action).hint)


def test_support_and_new_characters_give_the_first_size(play, workspace):
    play.by(fatigue_die=12)
    comrade = creation.create_random(workspace, "brigades", campaign_id=play.campaign, seed=1)
    assert sheet_of(workspace, comrade).fatigue == 12
    play.edit(("fatigue",), 0)
    rolling = start_roll(workspace, comrade, supports=play.id)
    take(rolling, "all", [1])
    rolling.finish()
    assert play.sheet.fatigue == 12


def test_a_sixth_capital_is_rolled_studied_bought_and_stocked(play):
    play.by(SIXTH)
    play.edit(("added_bases", "+cm"), 14)
    assert (
        str(play.roll(**play.field("added_bases", "+cm").action.preset).display().breakdown) == "CM\u00a014"
    )
    play.do("buy", what="capital", capital="+cm")
    play.downtime(("study", {"subject": "+cm", "points": 2}), ("restock", {"capital": "+cm", "gained": 7}))
    assert (play.sheet.base("+cm"), play.sheet.bases.exp, play.state.hub.capital("+cm")) == (17, 17, 7)
    assert "17 in CM" in play.last_told()
    assert "The Hub goes from 0 to 7 in CM." in play.last_told()
    at_table = play.game.at_table
    assert "CM\u00a017" in str(at_table.glance(play.sheet).reminders[0].value)
    assert "CM\u00a07" in str(at_table.in_common(play.state)[0].value)


def test_no_value_is_lost_when_rules_go_and_come_back(play, workspace):
    play.by(SIXTH, max_base=80)
    play.edit(("added_bases", "+cm"), 14)
    play.edit(("bases", "cs"), 75)
    play.downtime(("restock", {"capital": "+cm", "gained": 7}))
    rolling = play.roll(base="+cm")
    take(rolling, "all", [10])
    rolling.finish()
    sheet, state, read = play.sheet, play.state, rolling.display()

    play.by(hidden=("ce",), catastrophe_from=30)
    play.edit(("notes",), "x")
    assert str(play.field("bases_kept").value) == "CE\u00a08, CM\u00a014"
    assert str(find(play.game.settings(play.state), ("hub_kept",)).value) == "CM\u00a07"
    assert str(play.field("bases", "cs").advice) == "These rules stop at 60."
    assert [one.id for one in find(play.roll().form(), ("base",)).options] == ["exp", "cc", "cs", "cr"]
    assert workspace.game_of(rolling.entry).rolls.read(rolling.entry.roll) == read

    play.by(SIXTH, max_base=80)
    with reopened(workspace) as again:
        assert (sheet_of(again, play.id), play.state) == (replace(sheet, notes="x"), state)
    assert play.field("bases_kept").hidden


def test_random_characters_take_the_starting_values():
    figures = {"start_exp": 9, "start_forme": 7, "start_capital_1": 40, "start_other_capitals": 3}
    figures |= {"start_skill_4": 0, "start_skill_5": 4, "start_knacks": 3, "start_tools": 3}
    game = under(SIXTH, start_tool_level=1, **figures)
    sheets = [drawn(game, seed) for seed in range(20)]
    for sheet in sheets:
        assert sorted(map(sheet.base, ("ce", "cc", "cs", "cr", "+cm"))) == [3, 8, 12, 18, 40]
        assert (sheet.bases.exp, sheet.forme, len(sheet.knacks)) == (9, 7, 3)
        assert [[one.level for one in rows] for rows in (sheet.skills, sheet.tools)] == [
            [4, 3, 2, 2],
            [1] * 3,
        ]
    assert 40 in {sheet.base("+cm") for sheet in sheets}
    bare = drawn(under(hidden=("cr",), start_knacks=0, start_tools=0))
    assert (bare.bases.cr, bare.knacks, bare.tools) == (0, (), ())


def test_a_use_of_liberte_is_paid_once_and_given_back(play, workspace):
    play.by(SPENDS)
    rolling = play.roll(skill="1:Talk", spends=["+push"])
    assert [bool(one.disabled) for one in find(rolling.form(), ("spends",)).options] == [False, True]
    assert step_of(rolling, "all").chance == Fraction(2 * (20 + 6) + 11, 120)
    assert {str(bar.label): bar.chance for bar in rolling.odds()[1].bars}["Push"] == Fraction(6, 60)
    take(rolling, "d10s", [4])
    assert str(step_of(rolling, "spend").unavailable) == "Not enough Liberté is left."
    take(rolling, "d60", [30])
    rolling.finish()
    assert (rolling.display().outcome, play.sheet.liberte) == ("partial", 2)
    assert "Push (+6)" in map(str, rolling.display().tags)
    assert "spends 1 point of Liberté" in play.last_told()
    corrections.cancel(workspace, rolling.entry.id)
    assert play.sheet.liberte == 3


def test_liberte_can_be_spent_once_the_d10s_are_seen_and_never_after_the_d60(play, workspace):
    play.by(SPENDS)
    rolling = play.roll(skill="1:Talk")
    take(rolling, "d10s", [4])
    assert step_of(rolling, "spend").chance == Fraction(24 + 15, 60)
    take(rolling, "spend", choice="+push")
    with pytest.raises(Refusal):
        take(rolling, "spend", choice="+push")
    assert step_of(rolling, "d60").chance == Fraction(30, 60)
    take(rolling, "d60", [31])
    assert (rolling.display().outcome, rolling.steps()) == ("failure", ())
    amendment = Amendment(workspace, rolling.entry.id)
    assert find(amendment.fields(), ("spends",)) is None
    amendment.choose(find(amendment.fields(), ("modifier",)), 1)
    amendment.apply({})
    assert (rolling.display().outcome, play.sheet.liberte) == ("partial", 2)


def test_the_roll_follows_its_figures(play):
    fog = ModifierDefinition(name="Fog", value=-4)
    play.by(modifiers=(fog,), most_tools=3, most_obstacles=1, level_1=2, catastrophe_from=40, wound_forme=3)
    rolling = play.roll(
        tool="1:Pen", second_tool="1:Van", third_tool="n1", obstacle="n2", second_obstacle="n7"
    )
    assert find(rolling.form(), ("second_obstacle",)) is None
    assert str(rolling.display().total) == f"Threshold {20 + 2 + 10 + 2 - 6 - 4}"
    assert str(rolling.display().breakdown).endswith("− Fog\u00a04")
    take(rolling, "all", [40])
    rolling.decide("forme", Decision(ticked=True))
    rolling.finish()
    assert (rolling.display().outcome, play.sheet.forme) == ("catastrophe", 1)


def test_prices_and_downtime_follow_their_figures(play):
    play.by(
        knack_price=7, capital_price=0, skill_price=6, most_studied=5, most_recovered=5, repeat_actions=False
    )
    play.do("buy", what="knack", name="Voice", effect="")
    play.downtime(("recover", {"forme": 5}), ("study", {"subject": "ce", "points": 9}))
    assert (play.sheet.bases.exp, play.sheet.bases.ce, play.sheet.forme) == (13, 17, 9)
    with pytest.raises(Refusal, match="more than the 5 EXP"):
        play.downtime(("study", {"subject": "1:Talk"}))
    with pytest.raises(Refusal, match="only once"):
        play.downtime(("recover", {}), ("recover", {}))
    play.by(downtime_actions=4, lone_capital=10)
    play.downtime(*[("restock", {"capital": "ce", "gained": 1})] * 5)
    assert play.state.hub.ce == 4
    assert "above 10" in str(play.field("bases", "ce").advice)


def test_renaming_changes_no_id(play):
    play.by(renamed={"ce": "Money", "soutenir": "Talk"})
    assert (play.field("bases", "ce").label, play.field("bases", "ce").value) == ("Money", 8)
    assert str(play.roll(base="ce").display().subject) == "Money"
    assert play.roll(skill="1:Talk").options.supports
    play.by(hidden=("soutenir",))
    assert play.field("skills", 0, "name").suggestions == ()


def test_the_play_aids_and_the_sample_odds_follow_the_rules():
    ours = rules(SPENDS, catastrophe_from=51, fatigue_die=12)
    aid = " ".join(map(str, BUILT_IN.copy().under("brigades", ours).play_aids(Table())[0].sentences))
    assert all(words in aid for words in ("1 to 50", "51 or more", "Surge (+15 for 3 points of Liberté)"))
    bars = GAME.house_rules.sample_odds(house_of(GAME, ours))
    assert (bars[0].chance, bars[-1].chance) == (Fraction(18 + 11, 60), Fraction(10, 60))


@pytest.mark.parametrize(
    ("definition", "path"),
    [
        (rules(max_base=20), ("set", "max_base")),
        (rules(hidden=("ce", "cc", "cs", "cr")), ("hide",)),
        (rules({"spend": (Added(id="a", cost=0),)}), ("add", "spend", 0, "cost")),
    ],
)
def test_rules_that_cannot_be_played_name_their_key(definition, path):
    assert [fault.path for fault in faults_of(GAME, definition)] == [path]


def test_cancelling_gives_back_no_die_that_the_rules_lack(play, workspace):
    play.by(fatigue_die=12)
    rolls = []
    for _ in range(5):
        rolls.append(rolling := play.roll(fatigue=True))
        take(rolling, "all", [2, 50])
        rolling.finish()
    assert corrections.cancel(workspace, rolls[0].entry.id)
    assert play.sheet.fatigue == 4
    assert not corrections.cancel(workspace, rolls[1].entry.id)
    assert play.sheet.fatigue == 6


def test_exp_is_renamed_everywhere_but_cannot_be_hidden(workspace):
    one = add(workspace, "brigades", "Nadia", NADIA)
    apply_rules(workspace, workspace.character(one), rules(renamed={"exp": "Grit"}))
    game, table = workspace.game_of(workspace.character(one)), workspace.table(None, one)
    entry = do(workspace, "end_session", actor=one, **{one: 2})
    for shown in (
        rules_page(game).split("\n# ", 1)[1],
        game.headline(NADIA),
        repr(game.sheet_sections(NADIA)),
        repr(start_roll(workspace, one).form()),
        repr([(action.label, action.hint) for action in game.actions]),
        repr(next(action for action in game.actions if action.id == "buy").ask(table, Answers({}))),
        told(workspace.games, entry).changes[0],
    ):
        assert "Grit" in str(shown) and "EXP" not in str(shown)
    assert [fault.path for fault in faults_of(GAME, rules(hidden=("exp",)))] == [("hide",)]


def test_one_size_of_tool_can_fill_every_slot(workspace):
    one = add(workspace, "brigades", "Nadia", NADIA)
    apply_rules(workspace, workspace.character(one), rules(most_tools=4))
    options, seen = {"tool": "n1", "second_tool": "n3"}, []
    for _ in range(3):
        (slots,) = (
            field for field in start_roll(workspace, one, **options).form() if field.path == ("tools",)
        )
        options |= {choice.path[0]: value for choice, value in slots.repeating()}
        seen.append(list(options.values()).count("n3"))
    assert (seen, options["tool"]) == ([2, 3, 1], "n1")
