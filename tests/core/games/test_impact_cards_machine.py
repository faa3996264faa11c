"""Random play with IMPACT's decks: every card is in exactly one place, and only moves as the action says."""

import random
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from core.games.impact import GAME
from core.games.impact.challenge import moves
from core.games.impact.decks import deck_text, piles
from core.games.impact.sheet import Sheet
from core.games.impact.state import ImpactState
from core.games.impact.variant import IMPACT
from core.model.documents import Campaign, Character
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import walk
from core.model.values import plain, typed
from core.rules.table import Table

DECKS = ("impact", "challenge", "bonus")
ACTIONS = [action.id for action in GAME.actions if action.id.startswith(("cards_", "challenge_"))]
# Only these can turn a card into a discard.
DISCARDING = {"cards_play", "cards_discard"} | {
    f"challenge_{name}"
    for name in (
        "move",
        "play_card",
        "spark",
        "remove_card",
        "remove_row",
        "remove_column",
        "delete",
        "put_away",
        "start",
        "new",
    )
}
ENDINGS = {f"challenge_{name}" for name in ("all_concede", "concede", "yield", "defeat", "surpass")}


def run(table, action_id, actor, given):
    table, action = Table(table.campaign, table.characters, actor), GAME.action(action_id)
    asked = walk(action.ask(table, Answers(given))) if action.ask else ()
    return action.run(table, Answers(given | {field.path[0]: field.value for field in asked}))


class Cards(RuleBasedStateMachine):
    def __init__(self, reached):
        super().__init__()
        self.reached = reached
        players = tuple(Character(id=name, game="impact", sheet=Sheet()) for name in "ab")
        self.table = Table(Campaign(id="c", game="impact", state=ImpactState()), players)
        self.sizes = {"impact": 30, "challenge": 8, "bonus": 8}
        for deck in DECKS[1:]:
            self.table = run(self.table, "cards_edit", None, {"deck": deck, "lines": "8 × Card"})

    def hands(self):
        return {one.id: one.sheet.cards for one in self.table.characters} | {None: self.table.state.hand}

    def places(self):
        """Each card's id, once for each place where it is found."""
        state = self.table.state
        found = [(card.id, who) for who, hand in self.hands().items() for card in hand]
        for challenge in filter(None, (state.challenge, *state.prepared)):
            found += [
                (card.source, "laid") for card in challenge.cards if card.source and card.place != "discarded"
            ]
        for deck in DECKS:
            # The stored order, which `piles.pile` would clear of any card that is also elsewhere.
            stored = getattr(state.decks, deck)
            order = [card.id for card in stored.cards] if stored.pile is None else stored.pile
            found += [(card_id, "pile") for card_id in order]
            found += [(card.id, "discards") for card in piles.discards(IMPACT, self.table, deck)]
        return found

    def answers(self, action_id, actor, pick):
        state, deck = self.table.state, pick(DECKS)
        given = {"deck": deck, "count": 1, "discards": pick([True, False]), "discard": pick([True, False])}
        if action_id == "cards_edit":
            written = deck_text.write(deck, getattr(state.decks, deck).cards)
            return given | {"lines": f"{written}\nJoker"}
        if action_id.startswith("cards_"):
            among = (
                piles.discards(IMPACT, self.table, deck)
                if action_id == "cards_recover"
                else self.hands()[actor]
            )
            to = {"to": pick(["a", "b", "intrigueur"])} if action_id == "cards_give" else {}
            return given | to | {"card": pick([card.id for card in among])}
        challenge = state.challenge
        if action_id in ("challenge_start", "challenge_delete"):
            return {"challenge": pick([one.id for one in state.prepared])}
        given |= {"hidden": 1, "visible": 1, "outcome": pick(list(GAME.rolls.outcomes))}
        if action_id == "challenge_new":
            return given | {"kind": pick(["obstacle", "competition"])}
        if challenge:
            given |= {"card": pick([card.id for card in challenge.on_table]), "row": pick(challenge.rows).id}
            if challenge.earned and (move := pick(moves.offered(challenge, challenge.earned[0]))):
                picked = []
                while cards := moves.pickable(challenge, move, picked):
                    picked.append(pick(cards))
                given |= {"move": move.id, "cards": picked}
        return given

    def likely_actions(self):
        """Those that need a Challenge under way, or a waiting move, get their turn."""
        challenge = self.table.state.challenge
        if challenge is None or challenge.result:
            return ACTIONS + ["challenge_new"] * 10
        usual = [action for action in ACTIONS if action not in ENDINGS] + [
            "challenge_announce",
            "challenge_spark",
        ]
        return ACTIONS + 2 * usual + ["challenge_move", "challenge_pass"] * 8 * bool(challenge.earned)

    @rule(seed=st.integers(0, 2**32))
    def act(self, seed):
        """Hypothesis favours the first of a list, so it gives a seed and the choices are even."""
        generator = random.Random(seed)

        def pick(among):
            return generator.choice(among) if among else None

        for _ in range(4):
            action_id, actor = pick(self.likely_actions()), pick(["a", "b", None])
            given, before = self.answers(action_id, actor, pick), dict(self.places())
            try:
                self.table = run(self.table, action_id, actor, given)
            except Refusal:
                continue
            self.reached.add(action_id)
            if action_id == "cards_edit":
                self.sizes[given["deck"]] += 1
            lost = [card for card, place in self.places() if place == "discards" != before.get(card)]
            assert not lost or action_id in DISCARDING
            assert all(before[card] != "pile" for card in lost)
            self.cards_are_conserved()

    def cards_are_conserved(self):
        decks = [getattr(self.table.state.decks, deck).cards for deck in DECKS]
        assert [len(cards) for cards in decks] == list(self.sizes.values())
        assert Counter(card_id for card_id, _ in self.places()) == {
            card.id: 1 for cards in decks for card in cards
        }

    @invariant()
    def the_state_can_be_stored(self):
        assert typed(plain(self.table.state), ImpactState) == self.table.state


def test_cards_are_conserved_by_every_action(monkeypatch):
    monkeypatch.setattr(piles, "shuffled", lambda ids: tuple(reversed(list(ids))))
    reached = set()
    run_state_machine_as_test(
        lambda: Cards(reached), settings=settings(max_examples=25, stateful_step_count=40)
    )
    assert reached == set(ACTIONS)
