"""IMPACT's sheet and roll, on a real workspace."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.games import BUILT_IN
from core.games.impact import GAME
from core.games.impact.roll.pool import Options
from core.games.impact.sheet import Bonus, LightWound, Named, Sheet, Wound
from core.model.errors import Refusal
from core.model.forms.fields import find, walk
from core.model.log.rolls import Decision
from core.model.values import plain
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import roster
from core.play.words.log_text import lines_of
from core.rules.table import SOMEONE_ELSE
from tests.helpers import add, do, edit, reopened, sheet_of, start_roll, take

# One D6 and two D8.
FACES = {
    "success": [5, 1, 1],
    "complication": [5, 7, 1],
    "opportunity": [1, 7, 1],
    "failure": [1, 1, 1],
    "disaster": [5, 7, 8],
}
MAYA = Sheet(
    empreintes=(Named("Medic"), Named("Soldier")),
    marques=(Named("Calm"), Named(""), Named("Quick")),
    backpack=(Named("Kit"),),
    hand=(Named("Graine"), Named("Opportunité"), Named("Opportunité")),
    sparks=2,
)


@pytest.fixture
def campaign(workspace):
    return roster.create_campaign(workspace, "impact", "Lower Town")


@pytest.fixture
def join(workspace, campaign):
    return lambda name="Maya", sheet=None, **more: add(
        workspace, "impact", name, sheet or Sheet(), campaign, **more
    )


def played(workspace, who, faces, **options):
    rolling = start_roll(workspace, who, **options)
    take(rolling, "throw", faces)
    rolling.finish()
    return rolling


def ending(workspace, who, outcome, **options):
    if outcome == "critical":
        return played(workspace, who, [6, 6, 1, 1], modifier=1, chaos=2, **options)
    return played(workspace, who, FACES[outcome], chaos=2, **options)


def pool_of(workspace, who, **options):
    return tuple(start_roll(workspace, who, **options).roll.pool.counts.values())


def hurts(sheet):
    return [level for level in ("contusion", "light", "serious", "critical", "out") if getattr(sheet, level)]


def test_every_source_of_dice_adds_up_and_is_spent(workspace, join):
    bonuses = (Bonus(id="a", dice=2), Bonus(id="b", dice=1), Bonus(id="c", dice=1, scope="next"))
    maya, alex = join(sheet=replace(MAYA, bonuses=bonuses, contusion=True)), join("Alex")
    rolling = start_roll(
        workspace,
        maya,
        empreinte="1:Medic",
        marques=["1:Calm", "1:Quick"],
        backpack=["1:Kit"],
        bonuses=["a"],
        assistants=[alex, SOMEONE_ELSE],
        guests=2,
        opportunity="hand",
        modifier=-1,
        trame=True,
        sparks=["star"],
        chaos=3,
    )
    d6 = 1 + 2 + 2 + 1 + (2 + 1) + 3 + 2 - 1
    assert rolling.roll.pool.counts == {"d6": d6, "star": 2, "wound": 1, "twist": 4}
    assert "−\x20modifier\xa01" in str(rolling.display().breakdown)
    take(rolling, "throw", [1] * (d6 + 7))
    # The throw pays, before the roll is finished.
    spent = replace(MAYA, sparks=1, bonuses=bonuses[1:2], hand=(Named("Graine"), Named("Opportunité")))
    with reopened(workspace) as again:
        assert sheet_of(again, maya) == spent
    workspace.undo()
    assert sheet_of(workspace, maya) == replace(MAYA, bonuses=bonuses, contusion=True)


def test_the_first_d6_always_stays(workspace, join):
    assert pool_of(workspace, join(), modifier=-4) == (1, 0, 0, 0)


def test_an_opportunity_counts_without_a_card_on_the_sheet(workspace, join):
    maya = join(sheet=Sheet(hand=(Named("Graine"),)))
    played(workspace, maya, [1, 1, 1], opportunity="paper")
    assert sheet_of(workspace, maya).hand == (Named("Graine"),)


def test_kai_negotiates_under_three_factors_and_a_fourth_adds_nothing(workspace, join):
    kai, factors = join("Kai"), ["emotion", "social", "unknown"]
    assert pool_of(workspace, kai, by_factors=True, factors=factors)[3] == 3
    assert pool_of(workspace, kai, by_factors=True, factors=[*factors, "time"])[3] == 3
    assert pool_of(workspace, kai, by_factors=True, factors=factors, trame=True)[3] == 4
    assert pool_of(workspace, kai, chaos=1, factors=factors)[3] == 1


def test_kai_engages_his_trame_and_the_starred_six_is_critical(workspace, join):
    assert played(workspace, join("Kai"), [2, 6, 8], trame=True).display().outcome == "critical"


def test_maya_resists_the_assassin(workspace, join):
    maya = join()
    rolling = ending(workspace, maya, "complication", intention="resist", danger="high")
    assert str(rolling.display().tags[0]) == "Danger HIGH → NORMAL"
    assert hurts(sheet_of(workspace, maya)) == ["contusion"]
    assert pool_of(workspace, maya, chaos=2) == (1, 0, 1, 2)


def test_the_floor_gives_way(workspace, join):
    maya = join()
    ending(workspace, maya, "opportunity", danger="normal")
    assert hurts(sheet_of(workspace, maya)) == ["serious"]


DANGER_TABLE = {
    ("none", "act"): (None, None, None),
    ("none", "resist"): (None, None, None),
    ("low", "resist"): (None, "contusion", "light"),
    ("low", "act"): (None, "light", "serious"),
    ("normal", "resist"): (None, "light", "serious"),
    ("normal", "act"): ("contusion", "serious", "critical"),
    ("normal", "manoeuvre"): ("contusion", "serious", "critical"),
    ("high", "resist"): ("contusion", "serious", "critical"),
    ("high", "act"): ("light", "critical", "out"),
}


@pytest.mark.parametrize(("danger", "intention"), DANGER_TABLE)
def test_every_cell_of_the_danger_table(workspace, join, danger, intention):
    mixed, failed, ruined = DANGER_TABLE[danger, intention]
    cells = {
        "critical": None,
        "success": None,
        "complication": mixed,
        "opportunity": failed,
        "failure": failed,
        "disaster": ruined,
    }
    stories = set()
    for outcome, level in cells.items():
        maya = join()
        display = ending(workspace, maya, outcome, danger=danger, intention=intention).display()
        assert display.outcome == outcome
        assert hurts(sheet_of(workspace, maya)) == ([level] if level else [])
        assert sheet_of(workspace, maya).sparks == (outcome == "disaster")
        stories.add(str(display.story))
    assert len(stories) == 6


@pytest.mark.parametrize(
    ("sheet", "first", "second"),
    [
        (Sheet(contusion=True), 1, 0),
        (Sheet(light=(LightWound(), LightWound()), contusion=True), 1, 0),
        (Sheet(light=(LightWound(fresh=False),)), 0, 0),
        (Sheet(serious=(Wound(),), contusion=True), 1, 1),
        (Sheet(serious=(Wound(),), critical=(Wound(),)), 2, 2),
    ],
)
def test_only_the_worst_wound_gives_dice(workspace, join, sheet, first, second):
    maya = join(sheet=sheet)
    played(workspace, maya, [5] + [1] * first)
    assert pool_of(workspace, maya)[2] == second
    after = sheet_of(workspace, maya)
    assert (after.contusion, len(after.light)) == (False, len(sheet.light))


def test_wounds_climb_when_slots_are_full(workspace):
    maya = add(workspace, "impact", "Maya")
    for name in "abcd":
        do(workspace, "take_wound", actor=maya, level="light", words=name)
    sheet = sheet_of(workspace, maya)
    assert [[one.name for one in slots] for slots in (sheet.light, sheet.serious, sheet.critical)] == [
        ["a", "b"],
        ["c"],
        ["d"],
    ]
    assert not sheet.out
    do(workspace, "take_wound", actor=maya, level="contusion")
    with pytest.raises(Refusal, match="out of play"):
        start_roll(workspace, maya).take("throw")
    do(workspace, "heal", actor=maya, healed=["out", "critical:0", "light:0"])
    sheet = sheet_of(workspace, maya)
    assert (hurts(sheet), sheet.light[0].name) == (["light", "serious"], "b")


def test_sparks_remove_dice_and_the_throw_still_clears_the_contusion(workspace, join):
    maya = join(sheet=Sheet(sparks=2, contusion=True))
    played(workspace, maya, [1, 5], chaos=3, trame=True, sparks=["no_twist", "no_wound"])
    assert sheet_of(workspace, maya) == Sheet()


def test_two_twists_give_a_spark_on_a_critical(workspace, join):
    maya = join()
    played(workspace, maya, [6, 6, 7, 8], modifier=1, chaos=2, danger="high")
    assert sheet_of(workspace, maya) == Sheet(sparks=1)


@pytest.mark.parametrize(
    ("outcome", "dice"),
    [
        ("critical", [2]),
        ("success", [2]),
        ("complication", [1]),
        ("opportunity", [1]),
        ("failure", []),
        ("disaster", []),
    ],
)
def test_a_manoeuvre_carries_dice(workspace, join, outcome, dice):
    maya = join()
    ending(workspace, maya, outcome, intention="manoeuvre")
    assert [(one.dice, one.scope) for one in sheet_of(workspace, maya).bonuses] == [
        (n, "linked") for n in dice
    ]


def test_a_manoeuvre_can_be_handed_to_an_ally(workspace, join):
    maya, alex = join(), join("Alex")
    rolling = start_roll(workspace, maya, intention="manoeuvre")
    take(rolling, "throw", [5])
    rolling.decide("manoeuvre", Decision(choice=alex, words="Covering fire"))
    rolling.finish()
    assert not sheet_of(workspace, maya).bonuses
    assert [(one.dice, one.origin) for one in sheet_of(workspace, alex).bonuses] == [(2, "Covering fire")]


def test_assistants_share_the_wound_and_the_spark(workspace, join):
    maya, alex = join(), join("Alex", Sheet(serious=(Wound(),)))
    rolling = start_roll(workspace, maya, assistants=[alex, SOMEONE_ELSE], chaos=2, danger="low")
    take(rolling, "throw", [5, 1, 1, 7, 8])
    found = [one for one, _ in rolling.consequences()]
    assert [one.apply is None for one in found] == [False, False, True] * 2
    rolling.decide(found[0].id, Decision(choice="light", words="Cut"))
    rolling.finish()
    assert [(one.name, one.fresh) for one in sheet_of(workspace, maya).light] == [("Cut", True)]
    assert hurts(sheet_of(workspace, alex)) == ["serious", "critical"]
    assert [sheet_of(workspace, one).sparks for one in (maya, alex)] == [1, 1]


def test_a_quick_roll_gives_reminders(workspace):
    rolling = ActiveRoll(workspace, "impact", preset={"d6": 2, "wound": 1, "chaos": 2, "danger": "normal"})
    take(rolling, "throw", [5, 1, 0, 7, 8])
    assert [(str(one.label), one.apply) for one, _ in rolling.consequences()] == [
        ("Whoever rolled notes a wound: Critical wound", None),
        ("Whoever rolled gains a Spark", None),
    ]


def test_odds_show_wounds_as_they_would_land_and_the_trames_gamble(workspace, join):
    maya = join(sheet=Sheet(light=(LightWound(fresh=False),) * 2))
    outcomes, wounds = start_roll(workspace, maya, danger="low").odds()
    # With the Trame: a D6, a D6* and a D8.
    assert [(bar.chance, bar.other) for bar in outcomes.bars[:2]] == [
        (0, Fraction(1, 6)),
        (Fraction(1, 3), Fraction(36 - 6 - 16, 36) * Fraction(3, 4)),
    ]
    assert [(str(bar.label), bar.chance, bar.other) for bar in wounds.bars] == [
        ("Serious wound", Fraction(2, 3), Fraction(16, 36))
    ]
    engaged = start_roll(workspace, maya, trame=True).odds()[0]
    assert [(bar.other, bar.chance) for bar in engaged.bars] == [
        (bar.chance, bar.other) for bar in outcomes.bars
    ]


def test_a_new_scene_drops_bonuses_and_forgets_the_chaos(workspace, campaign, join):
    maya, alex = join(), join("Alex")
    do(workspace, "receive_dice", actor=alex, dice=1)
    ending(workspace, maya, "success", danger="high")
    options = start_roll(workspace, alex).options
    assert (options.chaos, options.danger, len(sheet_of(workspace, alex).bonuses)) == (2, "high", 1)
    do(workspace, "new_scene", campaign)
    assert (start_roll(workspace, alex).options, sheet_of(workspace, alex)) == (Options(), Sheet())


def test_time_passes_for_a_lone_character(workspace):
    maya = add(workspace, "impact", "Maya", Sheet(contusion=True))
    do(workspace, "receive_dice", actor=maya, dice=1, scope="next")
    do(workspace, "new_session", actor=maya)
    assert pool_of(workspace, maya) == (2, 0, 1, 0)
    do(workspace, "new_scene", actor=maya)
    assert pool_of(workspace, maya) == (1, 0, 1, 0)


def test_cancelling_an_older_roll_reverses_it_alone(workspace, join):
    maya = join(sheet=Sheet(sparks=3))
    first = played(workspace, maya, [1, 1], danger="low", sparks=["star"])
    edit(workspace, maya, ("light", 0, "name"), "Named since")
    played(workspace, maya, [1, 1, 1], danger="low", sparks=["star"])
    edit(workspace, maya, ("light", 1, "name"), "Second")
    assert corrections.cancel(workspace, first.entry.id) == []
    sheet = sheet_of(workspace, maya)
    assert ([one.name for one in sheet.light], sheet.sparks) == (["Second"], 2)


def test_cancelling_leaves_a_later_wound_in_the_same_slot(workspace, join):
    maya = join()
    first = played(workspace, maya, [1], danger="normal")
    do(workspace, "heal", actor=maya)
    do(workspace, "take_wound", actor=maya, level="serious", words="Later")
    corrections.cancel(workspace, first.entry.id)
    assert [one.name for one in sheet_of(workspace, maya).serious] == ["Later"]


@pytest.mark.parametrize(
    ("step", "face", "outcome", "hurt"),
    [
        ("extra_d6", 6, "critical", []),
        ("extra_star", 6, "critical", []),
        ("extra_wound", 10, "opportunity", ["serious"]),
        ("extra_twist", 8, "disaster", ["critical"]),
    ],
)
def test_a_forgotten_die_changes_the_outcome_and_its_wound(workspace, join, step, face, outcome, hurt):
    maya = join()
    entry = played(workspace, maya, [6, 7], chaos=1, danger="normal").entry
    corrections.reopen(workspace, entry.id)
    rolling = ActiveRoll.resume(workspace, entry.id)
    take(rolling, step, [face])
    rolling.finish()
    assert (rolling.display().outcome, hurts(sheet_of(workspace, maya))) == (outcome, hurt)
    assert "forgotten\xa01" in lines_of(BUILT_IN, rolling.entry)[1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"sparks": ("star", "no_twist"), "chaos": 1}, "2 Sparks, and the sheet has 1"),
        ({"sparks": ("no_twist",)}, "no D8"),
        ({"sparks": ("no_wound",)}, "no D10"),
        ({"empreinte": "1:Pilot"}, "not on the sheet"),
        ({"marques": ("1:Calm", "1:Calm")}, "twice"),
        ({"backpack": ("1:Calm",)}, "not on the sheet"),
        ({"bonuses": ("a",)}, "not on the sheet"),
        ({"assistants": ("nobody",)}, "absent or out of play"),
    ],
)
def test_wrong_entries_are_refused(workspace, join, options, cause):
    table = workspace.table(actor_id=join(sheet=replace(MAYA, sparks=1)))
    with pytest.raises(Refusal, match=cause):
        GAME.rolls.prepare(table, Options(**options))


def test_the_form_prevents_wrong_entries_and_nothing_changes(workspace, join):
    maya, fallen = join(sheet=Sheet(sparks=1)), join("Alex", Sheet(out=True))
    rolling, done = start_roll(workspace, maya, chaos=1), len(workspace.stack.done)
    for key, value in (("sparks", ("star", "no_twist")), ("assistants", (fallen,)), ("chaos", 4)):
        with pytest.raises(Refusal):
            rolling.choose(find(rolling.form(), (key,)), value)
    assert (rolling.options, len(workspace.stack.done)) == (Options(chaos=1), done)


def leaves(data, path=()):
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(value, (*path, key))
    else:
        yield path


def test_every_stored_value_has_a_field_and_lines_are_full():
    for example in GAME.example().sheets.values():
        sheet = replace(example, light=(LightWound(),), critical=(Wound(),))
        sections = GAME.sheet_sections(sheet)
        # One field stands for all the cards drawn, which no one edits.
        stored = {path[:1] if path[0] == "cards" else path for path in leaves(plain(sheet))}
        # A row's link is set through its name.
        typed = {path for path in stored if path[-1] not in ("id", "link")}
        assert typed <= {field.path for field in walk(sections)}
        assert sum(section.span for section in sections) % 12 == 0


def test_a_seventh_trait_is_only_advised_against():
    for count, advised in ((6, False), (7, True)):
        field = find(GAME.sheet_sections(Sheet(marques=(Named("x"),) * count)), ("marques",))
        assert bool(field.advice) == advised
