from fractions import Fraction

import pytest
from msgspec.structs import replace

from core.games.own.stored import Sheet
from core.model.errors import Refusal
from core.model.forms.fields import find, walk
from core.model.log.rolls import Decision
from core.model.own_values import OwnRow, OwnValue
from core.play.rolls import corrections
from core.play.rolls.active_roll import ActiveRoll
from core.play.rolls.amending import Amendment
from core.play.roster import roster
from core.play.rulebooks import apply_rules
from core.play.words.log_text import lines_of
from core.public.entries import public_entries
from core.public.log import public_entry
from core.public.screen import screen_view
from core.rules.dice import from_typed
from tests.core.own.support import LAST, game_with, passing, sample
from tests.helpers import add, sheet_of, step_of, take


class Party:
    def __init__(self, workspace, definition, **own):
        self.workspace = workspace
        self.campaign = roster.create_campaign(workspace, "own", "Ours")
        self.follow(definition)
        values = {key: OwnValue(number=one) if isinstance(one, int) else one for key, one in own.items()}
        self.ada = add(workspace, "own", "Ada", Sheet(own=values), self.campaign)
        self.bo = add(workspace, "own", "Bo", Sheet(), self.campaign)

    def follow(self, definition):
        apply_rules(self.workspace, self.workspace.campaign(self.campaign), definition)

    def roll(self, **preset):
        return ActiveRoll(self.workspace, "own", self.campaign, self.ada, preset)

    def number(self, key, who=None):
        return sheet_of(self.workspace, who or self.ada).own.get(key, OwnValue(number=0)).number

    def lines(self, rolling):
        return "\n".join(lines_of(self.workspace.games, rolling.entry)).replace("\u00a0", " ")


def choose(rolling, path, value):
    rolling.choose(find(rolling.form(), path), value)


def lit(rolling):
    return [face.value for face in rolling.display().dice if face.lit]


def test_a_badge_opens_a_roll_whose_options_are_paid_and_whose_effects_are_offered(workspace):
    party = Party(workspace, sample("heist"), prowl=1, gear=OwnValue(rows=(OwnRow(name="Rope", number=1),)))
    ada = workspace.character(party.ada)
    badge = find(workspace.game_of(ada).sheet_sections(ada.sheet), ("own", "prowl", "number")).action
    rolling = party.roll(**badge.preset)
    choose(rolling, ("boxes", "effort"), True)
    choose(rolling, ("helpers", "helped"), party.bo)
    choose(rolling, ("picks", "tool"), ada.sheet.own["gear"].rows[0].id)
    assert rolling.odds()[0].bars[-1].chance == Fraction(1, 16)
    take(rolling, "throw", [1, 3, 2, 1])
    assert (party.number("stress"), party.number("stress", party.bo), lit(rolling)) == (2, 1, [3])
    rolling.decide("failure:1", Decision(choice="maimed"))
    rolling.finish()
    assert sheet_of(workspace, party.ada).own["harm"].ticks == ("maimed",)
    assert workspace.campaign(party.campaign).state.own["heat"].number == 1
    told = party.lines(rolling)
    assert "Prowl 1 · Effort · Rope 1 · With help = 4d6" in told
    party.follow(sample("dread"))
    assert party.lines(rolling) == told
    corrections.cancel(workspace, rolling.entry.id)
    assert (party.number("stress"), party.number("stress", party.bo)) == (0, 0)


def test_with_no_dice_to_speak_of_the_lowest_decides(workspace):
    rolling = Party(workspace, sample("heist")).roll()
    take(rolling, "throw", [6, 4])
    assert (str(rolling.display().title), lit(rolling)) == ("At a cost", [4])


def test_an_option_that_cannot_be_paid_is_not_offered(workspace):
    rolling = Party(workspace, sample("heist"), stress=8).roll()
    with pytest.raises(Refusal, match="limit"):
        choose(rolling, ("boxes", "effort"), True)


def test_dice_read_the_sheet_as_it_was_and_a_correction_keeps_them(workspace):
    party = Party(workspace, sample("dread"), stress=1)
    rolling = party.roll(trait="observe", numbers={"needed": 2})
    take(rolling, "throw", [6, 2, 3])
    assert step_of(rolling, "test.push").chance == 1 - Fraction(5, 6) ** 3
    take(rolling, "test.push", [2, 1, 4])
    assert (party.number("stress"), str(rolling.display().title)) == (2, "Failure · Panic")
    assert step_of(rolling, "test.push").unavailable
    amendment = Amendment(workspace, rolling.entry.id)
    amendment.choose(find(amendment.fields(), ("numbers", "needed")), 1)
    amendment.apply({})
    assert [face.value for face in rolling.display().dice] == [6, 2, 1, 4]
    assert (party.number("stress"), str(rolling.display().title)) == (2, "Success · Panic")


def test_a_correction_pays_for_a_forgotten_option(workspace):
    party = Party(workspace, sample("heist"), prowl=1)
    rolling = party.roll(trait="prowl")
    take(rolling, "throw", [6])
    amendment = Amendment(workspace, rolling.entry.id)
    amendment.choose(find(amendment.fields(), ("boxes", "effort")), True)
    amendment.apply(dict.fromkeys(amendment.typed_dice(), "6 6"))
    assert (party.number("stress"), str(rolling.display().title)) == (2, "Critical")
    assert [(one.before, one.after) for one in rolling.entry.costs] == [(0, 2)]


def test_a_secret_rolls_costs_wait(workspace):
    party = Party(workspace, sample("heist"))
    rolling = party.roll(boxes={"effort": True})
    rolling.secret = True
    take(rolling, "throw", [6])
    rolling.finish()
    assert party.number("stress") == 0
    corrections.set_secret(workspace, rolling.entry.id, False)
    assert party.number("stress") == 2


def test_the_player_picks_the_dice_and_the_box(workspace):
    harm = {"id": "harm", "kind": "boxes", "choices": [{"id": "cut"}, {"id": "burn"}]}
    step = {"id": "will", "reroll": ["d < 6"], "most": 2, "cost": ["tick(harm)"]}
    game = game_with(
        [harm], dice=[{"id": "d", "count": 4, "sides": 6}], outcome=passing("sum(d) > 15"), step=[step]
    )
    party = Party(workspace, game)
    rolling = party.roll()
    take(rolling, "throw", [3, 6, 1, 2])
    take(rolling, "test.will", choice="burn")
    assert (rolling.display().outcome, lit(rolling)) == (None, [1, 2])
    take(rolling, "pick", choice="0:0")
    take(rolling, "reroll", [5, 4])
    assert [face.value for face in rolling.display().dice] == [5, 6, 1, 4]
    assert sheet_of(workspace, party.ada).own["harm"].ticks == ("burn",)


def test_new_dice_stand_only_if_better_and_an_outcome_calls_for_another_roll(workspace):
    game = game_with(
        dice=[{"id": "d", "faces": [-1, 0, 1]}],
        outcome=[passing("sum(d) > 0")[0], LAST | {"effects": ["roll(test)"]}],
        step=[{"id": "retry", "reroll": ["d"], "best_of": "sum(d)"}],
    )
    party = Party(workspace, replace(game, rolls=(replace(game.rolls[0], id="other"), *game.rolls)))
    rolling = party.roll(roll="other")
    take(rolling, "throw", [2])
    take(rolling, "other.retry", [1])
    assert [face.words for face in rolling.display().dice] == ["0"]
    rolling.finish()
    assert rolling.successor(party.ada).options.roll == "test"


def test_a_quick_roll_pays_from_the_numbers_that_it_is_given(workspace):
    party = Party(workspace, sample("dread"))
    rolling = ActiveRoll(workspace, "own", party.campaign)
    choose(rolling, ("given", "trait"), 2)
    choose(rolling, ("given", "stress"), 10)
    take(rolling, "throw", [2] * 12)
    assert "limit" in str(step_of(rolling, "test.push").unavailable)


@pytest.mark.parametrize("secret_then", [True, False])
@pytest.mark.parametrize("count", [1, "doom - 7724"])
def test_a_secret_fields_value_never_reaches_players(workspace, secret_then, count):
    def game(secret):
        return game_with(
            [{"id": "doom", "kind": "number", "secret": secret, "roll": "test"}],
            dice=[{"id": "d", "count": count, "sides": 6}],
            value=[{"id": "total", "value": "highest(d) + doom"}],
            outcome=passing("total > 7735"),
            step=[{"id": "retry", "reroll": ["d"]}],
        )

    party = Party(workspace, game(secret_then), doom=7731)
    rolling = party.roll()
    take(rolling, "throw", [2] * (1 if count == 1 else 7))
    party.follow(game(True))
    assert not screen_view(workspace, party.campaign, rolling).table.choices
    rolling.finish()
    assert "7733" in party.lines(rolling)
    seen, (sent,) = public_entry(workspace, rolling.entry), public_entries(workspace, [rolling.entry])
    words = " ".join((*seen.lines(), *(deed.words for deed in sent.deeds)))
    assert sent.roll is None
    assert "773" not in words
    assert "7d6" not in words
    assert len(seen.display.dice) == (count == 1)


def test_a_sheet_reads_the_tables_shared_fields(workspace):
    fields = [
        {"id": "heat", "kind": "counter", "shared": True},
        {"id": "risk", "kind": "computed", "value": "heat + 3"},
    ]
    party = Party(workspace, game_with(fields, outcome=[LAST | {"effects": ["heat += 2"]}]))
    rolling = party.roll()
    take(rolling, "throw")
    rolling.finish()
    ada = workspace.character(party.ada)
    sections = (
        workspace.game_of(ada).in_state(workspace.campaign(party.campaign).state).sheet_sections(ada.sheet)
    )
    assert [one.value for one in walk(sections) if one.label == "risk"] == ["5"]


def test_real_dice_are_typed_as_their_faces_read(workspace):
    dice = [{"id": "tens", "faces": list(range(0, 100, 10))}, {"id": "units", "faces": list(range(10))}]
    rolling = Party(workspace, game_with(dice=dice, outcome=passing("sum(tens) + sum(units) = 1"))).roll()
    tens, units = step_of(rolling, "throw").dice
    with pytest.raises(Refusal, match="Its faces are 0, 10, 20"):
        from_typed(tens, "3")
    rolling.take("throw", real=[from_typed(tens, "00"), from_typed(units, "0")])
    amendment = Amendment(workspace, rolling.entry.id)
    assert [one.text for one in amendment.typed_dice()] == ["0", "0"]
    amendment.apply({amendment.typed_dice()[1]: "1"})
    assert rolling.display().outcome == "test.yes"


def test_a_corrected_face_can_explode(workspace):
    dice = [{"id": "d", "sides": 6, "explode": True}]
    rolling = Party(workspace, game_with(dice=dice, outcome=passing("sum(d) = 8"))).roll()
    take(rolling, "throw", [5])
    amendment = Amendment(workspace, rolling.entry.id)
    amendment.apply({amendment.typed_dice()[0]: "6"})
    take(rolling, "again", [2])
    assert rolling.display().outcome == "test.yes"


@pytest.mark.parametrize(("move", "text", "moves"), [(0, "5", 1), (1, "1", 2)])
def test_a_face_mistyped_as_exploding_loses_its_extra_throws(workspace, move, text, moves):
    dice = [{"id": "d", "sides": 6, "explode": True}]
    rolling = Party(workspace, game_with(dice=dice, outcome=passing("sum(d) = 5 or sum(d) = 7"))).roll()
    for step, face in (("throw", 6), ("again", 6), ("again", 2)):
        take(rolling, step, [face])
    amendment = Amendment(workspace, rolling.entry.id)
    amendment.apply({amendment.typed_dice()[move]: text})
    assert (rolling.display().outcome, len(rolling.roll.moves)) == ("test.yes", moves)


def test_a_step_outlives_the_extra_throw_that_a_correction_drops(workspace):
    dice, step = [{"id": "d", "sides": 6, "explode": True}], [{"id": "more", "add": {"d": 1}}]
    rolling = Party(workspace, game_with(dice=dice, step=step, outcome=passing("sum(d) = 9"))).roll()
    for move, face in (("throw", 6), ("again", 2), ("test.more", 4)):
        take(rolling, move, [face])
    amendment = Amendment(workspace, rolling.entry.id)
    amendment.apply({amendment.typed_dice()[0]: "5"})
    assert rolling.display().outcome == "test.yes"
