from random import Random

import pytest

from core.exchange.markdown import sheet_markdown
from core.games.rulebook.own_fields import OwnFields
from core.games.rulebook.rules_page import rules_page
from core.games.rulebook.values import Values
from core.model.errors import Refusal
from core.model.forms.fields import walk
from core.model.kinds import CAMPAIGN
from core.model.markdown.display import plain_text
from core.model.own_values import OwnRow
from core.model.text import set_language
from core.play.log.reversal import without_patch
from core.play.roster import editing, roster
from core.play.roster.creation import create_random
from core.play.roster.unfinished import sections_of
from core.play.rulebooks import apply_rules, back_to_the_book
from core.play.table.actions import ActionRun
from core.play.words.differences import differences
from core.play.words.log_text import lines_of
from core.public.campaign import public_campaign
from core.public.table import public_table
from core.storage.library import LogScope
from tests.house_game import GAMES, rules

RULES = """field = [
  { id = "stress", name = "Stress", kind = "counter", max = 6, card = true, resets = "session" },
  { id = "grit", name = "Grit", kind = "dots", min = 1, max = 4, section = "Sailor" },
  { id = "life", name = "Life", kind = "counter", start = "grit * 3", max = "grit * 3", resets = "rest" },
  { id = "mood", name = "Mood", kind = "number", min = -3, max = 3, start = 0, resets = "scene" },
  { id = "knife", name = "Knife", kind = "die", choices = [4, 6, 8], start = 6 },
  { id = "wet", name = "Wet", kind = "box", resets = "scene" },
  { id = "harm", name = "Harm", kind = "boxes", choices = [{ id = "cut", name = "Cut" }, { id = "lame" }] },
  { id = "rank", name = "Rank", kind = "choice", choices = [{ id = "boy" }, { id = "mate", value = 2 }] },
  { id = "worth", name = "Worth", kind = "computed", value = "rank + gear + harm + knife" },
  { id = "gear", name = "Gear", kind = "list", max = 2, ideas = ["Rope"] },
  { id = "vice", name = "Vice", kind = "text", ideas = ["Cards", "Rum"] },
  { id = "heat", name = "Heat", kind = "counter", max = 9, shared = true, card = true, resets = "session" },
]
event = [
  { id = "storm", name = "Storm", effects = ["stress += 2", "heat += 1"] },
  { id = "fall", name = "Fall", effects = ["life -= 1", "mood -= 1", "tick(harm)", "knife -= 2", "wet = 1"] },
]
modifier = [{ name = "Stress", value = "0 - stress / 3 - heat" }]
"""


@pytest.fixture
def games():
    return GAMES.copy()


class Ship:
    def __init__(self, workspace):
        self.workspace = workspace
        self.id = roster.create_campaign(workspace, "sailors", "Pequod")
        self.ann, self.bob = (
            roster.create_character(workspace, "sailors", one, self.id) for one in ("Ann", "Bob")
        )
        self.play_by(RULES)

    def play_by(self, body):
        apply_rules(self.workspace, self.workspace.campaign(self.id), rules(body))

    @property
    def game(self):
        return self.workspace.game_of(self.workspace.campaign(self.id))

    def field(self, name, who=None):
        character = self.workspace.character(who or self.ann)
        parts = (
            *sections_of(self.game, character),
            *self.game.settings(self.workspace.campaign(self.id).state),
        )
        return next(one for one in walk(parts) if one.path[:2] == ("own", name))

    def shown(self, *names, who=None):
        return [str(self.field(name, who).shown()) for name in names]

    def set(self, name, value):
        if name == "heat":
            editing.edit_document(self.workspace, CAMPAIGN, self.id, self.field(name), value, ("state",))
        else:
            editing.edit_sheet(self.workspace, self.ann, self.field(name), value)

    def do(self, action, **answers):
        return ActionRun(self.workspace, "sailors", action, self.id, preset=answers).run()

    def for_players(self):
        known = public_campaign(self.workspace, self.id, self.workspace.whole_log(LogScope(self.id)))
        return repr((known, public_table(self.workspace, self.id)))


@pytest.fixture
def ship(workspace):
    return Ship(workspace)


EDITS = {
    "stress": 4,
    "grit": 3,
    "life": 5,
    "mood": -2,
    "knife": 8,
    "wet": True,
    "harm": ("lame",),
    "rank": "mate",
    "gear": (OwnRow("Rope", "long", 2),),
    "vice": "Rum",
    "heat": 7,
}
EDITED = ["4", "3", "5", "-2", "d8", "yes", "lame", "mate", "Rope · 2 · long", "Rum", "7"]


def edit_all(ship):
    for name, value in EDITS.items():
        ship.set(name, value)


def test_each_kind_starts_is_edited_and_is_undone(ship, workspace):
    blank = workspace.character(ship.ann)
    assert ship.shown(*EDITS, "worth") == ["0", "1", "3", "0", "d6", "no", "", "boy", "", "", "0", "6"]
    edit_all(ship)
    assert ship.shown(*EDITS, "worth") == [*EDITED, "12"]
    assert workspace.character(ship.ann).sheet.own["gear"].rows[0].id
    with pytest.raises(Refusal, match="from 0 to 9"):
        ship.set("life", 10)
    for _ in EDITS:
        workspace.undo()
    assert workspace.character(ship.ann) == blank


def test_a_field_goes_in_the_section_that_it_names_and_reaches_markdown(ship, workspace):
    edit_all(ship)
    character = workspace.character(ship.ann)
    sections = {str(one.title): one for one in ship.game.sheet_sections(character.sheet)}
    assert [str(one.label) for one in sections["Sailor"].fields] == ["Nerve", "Ship", "Grit"]
    assert [sections[name].fields[0].spendable for name in ("Stress", "Life")] == [False, True]
    assert all(word in sheet_markdown(workspace.games, character) for word in ("Stress", "Rope", "Rum"))


def test_values_outlive_their_fields_and_their_bounds(ship, workspace):
    edit_all(ship)
    ship.play_by(RULES.replace("max = 6", "max = 2").replace(', { id = "mate", value = 2 }', ""))
    ship.set("grit", 4)
    ship.do("+storm")
    assert ship.shown("stress", "rank") == ["4", "mate"]
    assert str(ship.field("stress").advice) == "The rules allow 2 at most."
    back_to_the_book(workspace, workspace.campaign(ship.id))
    assert (ship.field("stress").label, ship.shown("stress", "gear")) == ("Stress", ["4", "Rope · 2 · long"])
    ship.play_by(RULES)
    ship.set("grit", 3)
    assert ship.shown(*EDITS) == [*EDITED[:-1], "8"]


def test_an_event_stops_at_bounds_and_changes_a_shared_field_once(ship, workspace):
    ship.set("stress", 5)
    entry = ship.do("+storm")
    assert (ship.shown("stress", "heat"), ship.shown("stress", who=ship.bob)) == (["6", "1"], ["2"])
    told = " ".join(lines_of(workspace.games, entry))
    assert "Bob is up to 2 Stress" in told
    assert "Event: “Storm”." in told
    assert ship.game.at_table.settings_in_play(workspace.campaign(ship.id).state) == "Heat\xa01/9"
    assert "“Heat” goes from 0 to 1" in told
    assert (
        ship.game.rolls.prepare(workspace.table(ship.id, ship.ann), ship.game.rolls.options_type()).target
        == 7
    )
    public = public_table(workspace, ship.id)
    assert ([one.value for one in public.party[0].dots], public.in_common[0].value) == ([6], "1/9")
    assert (
        str(ship.game.at_table.glance(workspace.character(ship.ann).sheet).reminders[0].value)
        == "Stress\xa06/6"
    )


def test_taking_back_the_first_change_to_a_field_leaves_the_later_ones(ship, workspace):
    ship.set("grit", 3)
    before = workspace.character(ship.ann)
    first = ship.do("+fall", who=(ship.ann,), **{f"2:{ship.ann}": "lame"})
    assert "down to 8 Life" in " ".join(lines_of(workspace.games, first))
    ship.do("+fall", who=(ship.ann,))
    assert ship.shown("life", "mood", "harm", "knife") == ["7", "-2", "lame, Cut", "d4"]
    ann = workspace.character(ship.ann)
    for patch in first.effects:
        ann = without_patch(workspace.games, ann, patch)
    numbers = Values(OwnFields(ship.game.definition), ann.sheet).numbers
    assert [numbers[name] for name in ("life", "mood", "lame", "cut", "knife")] == [8, -1, 0, 1, 6]
    workspace.undo()
    workspace.undo()
    assert workspace.character(ship.ann) == before


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ("new_scene", ["4", "5", "0", "no", "7"]),
        ("new_session", ["0", "5", "0", "no", "0"]),
        ("rest", ["4", "9", "-2", "yes", "7"]),
    ],
)
def test_resets(ship, action, expected):
    edit_all(ship)
    ship.do(action)
    assert ship.shown("stress", "life", "mood", "wet", "heat") == expected


def test_history_names_each_value_even_of_a_removed_field(ship, workspace):
    before = workspace.table(ship.id, ship.ann)
    ship.set("stress", 2)
    ship.set("heat", 3)
    after = workspace.table(ship.id, ship.ann)

    def told():
        pairs = ((before.actor, after.actor), (before.campaign, after.campaign))
        return [str(one.summary) for pair in pairs for one in differences(workspace.games, *pair, True)]

    assert told() == ["Stress: 0 → 2", "Heat: 0 → 3"]
    ship.play_by('field = [{ id = "other", kind = "box" }]')
    assert told() == ["Stress: — → 2", "Heat: — → 3"]


def test_a_random_character_answers_the_added_questions(ship, workspace):
    made = [create_random(workspace, "sailors", "", ship.id, seed=seed) for seed in range(12)]
    assert {ship.shown("grit", who=one)[0] for one in made} == set("1234")
    assert {ship.shown("vice", who=one)[0] for one in made} == {"Cards", "Rum"}
    assert {tuple(ship.shown("stress", "knife", "gear", who=one)) for one in made} == {
        ("0", "d6", "Rope · 0")
    }


SECRETS = """field = [
  {{ id = "debt", kind = "number", card = true, secret = {0} }},
  {{ id = "twice", kind = "computed", value = "debt + 0", card = true }},
  {{ id = "heat", kind = "number", card = true, shared = true, secret = {0} }},
  {{ id = "seen", kind = "counter" }},
]
event = [{{ id = "loan", effects = ["debt = 777001", "heat = 777002", "seen += 1"] }}]
"""


@pytest.mark.parametrize("seed", range(6))
def test_players_get_no_value_of_a_field_that_is_secret_or_was_when_removed(ship, workspace, seed):
    chance = Random(seed)
    ship.play_by(SECRETS.format("false"))
    ship.do("+loan")
    assert "777001" in ship.for_players() and "777002" in ship.for_players()
    if seed % 2:
        workspace.undo()
    ship.play_by(SECRETS.format("true"))
    for _ in range(6):
        assert "77700" not in ship.for_players()
        ship.play_by(chance.choice((SECRETS.format("true"), "")))
        if ship.game.definition.events:
            ship.set("heat", chance.choice((777003, 0)))
            ship.do("+loan")


def test_the_rules_page_lists_the_house_rules_as_plain_text():
    body = (
        'set.calm = 5\nrename.nerve = "*Guts*"\nadd.skill = [{ id = "a", name = "<b>x</b>\\n# z" }]\n' + RULES
    )
    page = plain_text(rules_page(GAMES.copy().under("sailors", rules(body))))
    for line in (
        "Calm: 5, instead of 3",
        "“Nerve” is called “*Guts*”.",
        "Skills: <b>x</b> # z · Deck: Upper",
        "Stress: on each sheet · from 0 to 6 · back to its start at each game session",
        "Event: Storm · +2 Stress, +1 Heat",
        "Added to every roll: Stress · −Stress ÷ 3 − Heat",
    ):
        assert line in page
    assert rules_page(GAMES["sailors"]) == ""


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_game_by_the_book_has_its_page_with_every_value_filled_in(language):
    set_language(language)
    for game in (one for one in GAMES if one.id != "sailors"):
        assert rules_page(game).startswith("# ")
        assert "${" not in rules_page(game)


@pytest.mark.parametrize("game_id", [one.id for one in GAMES if one.load_house_rules])
def test_every_kind_fits_every_game(workspace, game_id):
    campaign = roster.create_campaign(workspace, game_id, "Ours")
    apply_rules(workspace, workspace.campaign(campaign), rules(RULES, game_id))
    made = create_random(workspace, game_id, "Ann", campaign, seed=1)
    for action in ("+storm", "+fall", "rest", "new_scene"):
        ActionRun(workspace, game_id, action, campaign).run()
    character = workspace.character(made)
    sections = sections_of(workspace.game_of(character), character)
    shown = {one.path[1]: str(one.shown()) for one in walk(sections) if one.path[0] == "own"}
    assert shown.keys() == {*EDITS, "worth"} - {"heat"}
    assert [shown[name] for name in ("stress", "mood", "harm")] == ["2", "0", "Cut"]
    assert int(shown["life"]) == 3 * int(shown["grit"])
    assert len({one.id for one in sections}) == len(sections)
