"""IMPACT's decks and hands: the draw table, editing a deck, dealt Challenges, and secrets."""

from collections import Counter
from functools import partial

import pytest
from msgspec.structs import replace

from core.exchange.merge.choices import DocumentMerge
from core.games import BUILT_IN
from core.games.impact.decks import deck_text, piles
from core.games.impact.sheet import Named, Sheet
from core.games.impact.variant import IMPACT
from core.model.changes import patches_between
from core.model.errors import Refusal
from core.model.forms.fields import find
from core.model.text import set_language
from core.model.values import plain_fields, typed
from core.play.table.actions import ActionRun
from core.play.words.log_text import changes_in, lines_of
from core.public.log import public_log
from core.public.table import public_table
from core.storage.library import LogScope
from tests.core.games.test_challenge import Board
from tests.helpers import add, do, reopened, sheet_of, start_roll, take

ANY = ["impact", "challenge", "bonus"]
# The rules' table: for each draw, the decks that it may come from.
DRAWS = {
    "complication": [ANY],
    "seed": [["impact"]],
    "texture": [["impact"]],
    "opportunity": [],
    "bonus": [],
    "challenge": [ANY, ANY],
}
PLAYS = [(kind, kind) for kind in DRAWS]
PLAYS += [("joker", kind) for kind in ("complication", "seed", "texture", "opportunity")]


class Dealer(Board):
    def __init__(self, workspace):
        super().__init__(workspace)
        self.run("edit", deck="challenge", lines="6 × SECRET gate : SECRET lock")
        self.run("edit", deck="bonus", lines="4 x SECRET fog")

    def run(self, action, actor=None, **answers):
        return do(self.workspace, f"cards_{action}", self.campaign, actor, **answers)

    @property
    def table(self):
        return self.workspace.table(self.campaign)

    def hand(self, who):
        return sheet_of(self.workspace, who).cards if who else self.state.hand

    def counts(self, deck):
        return len(piles.pile(IMPACT, self.table, deck)), len(piles.discards(IMPACT, self.table, deck))

    def hold(self, who, kind):
        """Draws and discards until the hand holds one of that kind."""
        while True:
            self.run("draw", who, deck=kind if kind in ANY else "impact")
            (card,) = self.hand(who)
            if card.kind == kind:
                return card
            self.run("discard", who, card=card.id)


@pytest.fixture
def dealer(workspace):
    return Dealer(workspace)


def offered_draws(action):
    draws = (find(action.questions(), (key,)) for key in ("draw1", "draw2", "draw3"))
    return [[option.id for option in draw.options if option.id != "none"] for draw in draws if draw]


@pytest.mark.parametrize("place", ["hand", "challenge"])
@pytest.mark.parametrize(("kind", "played_as"), PLAYS)
def test_every_row_of_the_draw_table(dealer, workspace, place, kind, played_as):
    dealer.run("edit", deck="impact", lines=f"5 × {'seed' if kind in ANY else kind}")
    if place == "hand":
        action_id, card = "cards_play", dealer.hold(dealer.yse, kind).id
    else:
        dealer.do("new", deck=kind if kind in ANY else "impact", hidden=1, visible=1)
        action_id, card = "challenge_play_card", dealer.cards("v")[0]
    preset = {"card": card, "as": played_as}
    action = ActionRun(workspace, "impact", action_id, dealer.campaign, dealer.yse, preset)
    assert offered_draws(action) == DRAWS[played_as]
    top, before = piles.pile(IMPACT, dealer.table, "impact"), dealer.table
    action.run()
    sheet = sheet_of(workspace, dealer.yse)
    assert len(sheet.cards) == len(DRAWS[played_as])
    if kind not in ANY:
        assert list(sheet.cards) == top[: len(sheet.cards)]
    assert [(one.dice, one.scope) for one in sheet.bonuses] == [(2, "next")] * (played_as == "opportunity")
    workspace.undo()
    assert dealer.table == before


def test_a_draw_comes_only_from_a_deck_that_the_card_allows(dealer):
    card = dealer.hold(dealer.yse, "seed")
    with pytest.raises(Refusal, match="not one of the choices"):
        dealer.run("play", dealer.yse, card=card.id, draw1="bonus")
    dealer.run("play", card=dealer.hold(None, "challenge").id, draw1="bonus", draw2="challenge")
    assert [card.kind for card in dealer.hand(None)] == ["bonus", "challenge"]


def test_the_standard_deck_is_dealt_and_remade_from_its_discards(dealer, workspace):
    dealer.run("deal", count=10)
    held = [card for who in (dealer.yse, dealer.orso, None) for card in dealer.hand(who)]
    kinds = {"complication": 8, "opportunity": 8, "seed": 6, "texture": 6, "joker": 2}
    assert (Counter(card.kind for card in held), dealer.counts("impact")) == (kinds, (0, 0))
    assert [card.id for card in held] != [card.id for card in dealer.state.decks.impact.cards]
    with pytest.raises(Refusal, match="too few"):
        dealer.run("draw", dealer.yse)
    for card in held[:3]:
        dealer.run("discard", dealer.yse, card=card.id)
    dealer.run("draw", dealer.orso)
    assert (dealer.hand(dealer.orso)[-1] in held[:3], dealer.counts("impact")) == (True, (2, 0))
    with reopened(workspace) as again:
        assert again.table(dealer.campaign) == dealer.table


def test_an_opportunity_and_a_bonus_reach_the_roll(dealer, workspace):
    dealer.hold(dealer.yse, "opportunity")
    take(start_roll(workspace, dealer.yse, opportunity="hand"), "throw", [1, 1, 1])
    assert dealer.hand(dealer.yse) == ()
    dealer.run("play", dealer.yse, card=dealer.hold(dealer.yse, "bonus").id, spark=True)
    dealer.run("play", card=dealer.hold(None, "opportunity").id, **{"for": dealer.yse})
    counts = start_roll(workspace, dealer.yse, sparks=("star",)).roll.pool.counts
    assert (counts["d6"], counts["star"]) == (3, 1)


def test_a_hand_typed_under_format_1_is_kept_and_played_on_a_lone_sheet(workspace):
    sheet = typed({"hand": [{"name": "Graine de discorde"}, {"name": "Le Défi"}, {"name": "???"}]}, Sheet)
    assert [card.kind for card in sheet.whole_hand] == ["seed", "challenge", ""]
    maya = add(workspace, "impact", "Maya", sheet)
    seed, _, unknown = sheet_of(workspace, maya).whole_hand
    entry = do(workspace, "cards_play", actor=maya, card=seed.id, real1="Joker", story="A rumour")
    assert entry.stake == "Seed · Graine de discorde — A rumour"
    do(workspace, "cards_play", actor=maya, card=unknown.id, draw1="impact", **{"as": "texture"})
    do(workspace, "cards_draw", actor=maya)
    after = sheet_of(workspace, maya)
    assert (after.hand, len({card.id for card in after.cards})) == ((Named("Le Défi"), Named("Joker")), 2)


@pytest.mark.parametrize(
    ("deck", "text", "cards"),
    [
        ("impact", "2x graines\r\n\r\nOPPORTUNITÉ", [("seed", "", "")] * 2 + [("opportunity", "", "")]),
        ("impact", "Joker : : At 10:30", [("joker", "", "At 10:30")]),
        ("impact", "1\tTexture\tRain\tIt pours", [("texture", "Rain", "It pours")]),
        ("challenge", "3 xylophones : <b>", [("challenge", "3 xylophones", "<b>")]),
        ("bonus", "1 × 4 x 4\n0 × Gone\n1 ×", [("bonus", "4 x 4", ""), ("bonus", "", "")]),
    ],
)
def test_a_pasted_deck_is_read_and_written_back_in_either_language(deck, text, cards):
    read = deck_text.read(deck, text)
    assert [(card.kind, card.name, card.text) for card in read] == cards
    for language in ("fr", "en"):
        set_language(language)
        assert deck_text.read(deck, deck_text.write(deck, read)) == read


@pytest.mark.parametrize(
    ("lines", "cause"),
    [("Joker\nDragon : big", "Line 2: “Dragon”"), ("Bonus", "Line 1"), ("999999999 × Joker", "500 cards")],
)
def test_a_bad_deck_is_refused_whole(dealer, lines, cause):
    before = dealer.state
    with pytest.raises(Refusal, match=cause):
        dealer.run("edit", deck="impact", lines=lines)
    assert dealer.state == before


def test_editing_a_deck_keeps_ids_and_reaches_the_cards_in_play(dealer):
    held = dealer.hold(dealer.yse, "challenge")
    dealer.do("new", hidden=1, visible=0)
    dealer.run("edit", deck="challenge", lines="2 × SECRET gate : Rusty\nWall")
    assert [(card.id, card.text) for card in dealer.hand(dealer.yse)] == [(held.id, "Rusty")]
    assert dealer.challenge.cards[0].text == "Rusty"
    assert (
        [card.name for card in piles.pile(IMPACT, dealer.table, "challenge")],
        dealer.counts("challenge"),
    ) == (
        ["Wall"],
        (1, 0),
    )


def test_a_challenge_is_dealt_in_columns_duplicated_and_discarded_to_its_deck(dealer):
    dealer.do("new", name="Escape", hidden=1, visible=1, layout="columns")
    dealer.do("add_row", hidden=1, visible=0)
    dealer.play("success", "discard_one", "v")
    assert (dealer.counts("challenge"), dealer.public.columns) == ((3, 1), True)
    dealer.do("duplicate")
    (copy,) = dealer.state.prepared
    assert (copy.name, copy.columns, [len(copy.in_row(row.id)) for row in copy.rows]) == (
        "Escape",
        True,
        [2, 1],
    )
    assert len({card.source for card in (*copy.cards, *dealer.challenge.cards)}) == 6
    dealer.refuses("too few", "duplicate")
    dealer.do("delete", challenge=copy.id)
    assert dealer.counts("challenge") == (0, 4)


def test_cards_drawn_on_a_lone_sheet_are_not_taken_from_a_campaign_that_it_joins(dealer, workspace):
    maya = add(workspace, "impact", "Maya", Sheet())
    for _ in range(30):
        do(workspace, "cards_draw", actor=maya)
    with pytest.raises(Refusal, match="too few"):
        do(workspace, "cards_draw", actor=maya)
    add(workspace, "impact", "Maya", sheet_of(workspace, maya), dealer.campaign)
    assert dealer.counts("impact") == (30, 0)


def test_two_copies_of_a_hand_merge_card_by_card(dealer, workspace):
    dealer.run("deal")
    base, (first, second, third), new = (
        workspace.character(dealer.yse),
        dealer.hand(dealer.yse),
        dealer.hand(None)[0],
    )
    ours, theirs = (
        replace(base, sheet=Sheet(cards=cards)) for cards in ((first, second), (second, third, new))
    )
    merge = DocumentMerge(workspace.games, plain_fields(base), ours, theirs, False)
    (patch,) = patches_between(ours, merge.result([line for line in merge.lines if line.ticked]))
    assert [card["id"] for card in patch.after] == [second.id, new.id]


def test_players_learn_of_a_card_only_when_it_is_played(dealer, workspace):
    dealer.run("edit", deck="impact", lines="12 × Texture : SECRET rain")
    dealer.run("deal")
    dealer.do("new", hidden=2, visible=0)
    dealer.run("give", dealer.yse, card=dealer.hand(dealer.yse)[0].id, to=dealer.orso)
    dealer.run("discard", card=dealer.hand(None)[0].id)
    preview = ActionRun(workspace, "impact", "cards_draw", dealer.campaign, dealer.yse).preview()
    entries = list(workspace.whole_log(LogScope(dealer.campaign)))
    public = repr((public_table(workspace, dealer.campaign), list(public_log(workspace, entries))))
    said = public + repr([*map(partial(lines_of, BUILT_IN), entries), str(changes_in(BUILT_IN, preview))])
    ids = [card.id for deck in ANY for card in piles.deck(IMPACT, dealer.table, deck).cards]
    assert [word for word in ("SECRET", *ids) if word in said] == []
    entry = dealer.run("play", dealer.orso, card=dealer.hand(dealer.orso)[0].id)
    assert "\n".join(next(public_log(workspace, [entry])).lines()).count("SECRET") == 1
