"""Random Challenges: cards are conserved, no blocked row closes, and none gets stuck."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from core.games.impact import GAME
from core.games.impact.challenge import moves
from core.games.impact.state import ImpactState
from core.model.documents import Campaign
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import walk
from core.model.values import plain, typed
from core.rules.table import Table

ROWS = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)).filter(sum), min_size=1, max_size=4)


def run(table, action_id, **answers):
    action = GAME.action(f"challenge_{action_id}")
    asked = walk(action.ask(table, Answers(answers))) if action.ask else ()
    return action.run(table, Answers(answers | {field.path[0]: field.value for field in asked}))


def move_once(table, choose):
    challenge = table.state.challenge
    offered = moves.offered(challenge, challenge.earned[0])
    if not offered:
        return run(table, "pass")
    move, picked = choose(offered), []
    while cards := moves.pickable(challenge, move, picked):
        picked.append(choose(cards))
    after = run(table, "move", move=move.id, cards=picked)
    assert move.id == "bonus_die" or after.state.challenge.cards != challenge.cards
    return after


def places(challenge, row):
    return [
        card.place for card in challenge.cards if card.row == row.id and card.place in ("hidden", "visible")
    ]


class Challenges(RuleBasedStateMachine):
    @initialize(kind=st.sampled_from(["obstacle", "conflict", "competition"]), rows=ROWS)
    def lay(self, kind, rows):
        table = Table(Campaign(id="c", game="impact", state=ImpactState()))
        table = run(table, "new", kind=kind, hidden=rows[0][0], visible=rows[0][1])
        for hidden, visible in rows[1:]:
            table = run(table, "add_row", hidden=hidden, visible=visible)
        self.table = table
        self.count = sum(map(sum, rows))

    @property
    def challenge(self):
        return self.table.state.challenge

    def play(self, after):
        """A step by the rules, which the Intrigueur's free edits are not."""
        before, self.table = self.challenge, after
        for below, row in zip(before.rows, before.rows[1:], strict=False):
            if before.locked and places(before, row) and not places(self.challenge, row):
                assert "hidden" not in places(self.challenge, below)

    def attempt(self, action, **answers):
        try:
            return run(self.table, action, **answers)
        except Refusal:
            return self.table

    def any_card(self, index):
        return self.challenge.cards[index % self.count].id if self.count else ""

    @rule(
        outcome=st.sampled_from(list(GAME.rolls.outcomes)),
        intention=st.sampled_from(["act", "act", "manoeuvre"]),
    )
    def announce(self, outcome, intention):
        self.play(self.attempt("announce", outcome=outcome, intention=intention))

    @precondition(lambda self: self.challenge.earned and not self.challenge.result)
    @rule(data=st.data())
    def move(self, data):
        self.play(move_once(self.table, lambda among: among[data.draw(st.integers(0, len(among) - 1))]))

    @precondition(lambda self: self.challenge.earned)
    @rule(which=st.integers(0, 3), indexes=st.lists(st.integers(0, 30), max_size=2))
    def move_any_cards(self, which, indexes):
        for move in moves.offered(self.challenge, self.challenge.earned[0])[which:][:1]:
            self.play(self.attempt("move", move=move.id, cards=[self.any_card(index) for index in indexes]))

    @rule(action=st.sampled_from(["peripetie", "play_card"]), index=st.integers(0, 30))
    def use_a_card(self, action, index):
        self.play(self.attempt(action, card=self.any_card(index), discard=True))

    @rule(action=st.sampled_from(["turn_card", "remove_card", "add_card", "lock"]), index=st.integers(0, 30))
    def edit(self, action, index):
        after = self.attempt(action, card=self.any_card(index), hidden=1)
        if after is not self.table:
            self.count += {"add_card": 1, "remove_card": -1}.get(action, 0)
        self.table = after

    @invariant()
    def cards_are_conserved(self):
        assert len({card.id for card in self.challenge.cards}) == len(self.challenge.cards) == self.count
        assert typed(plain(self.table.state), ImpactState) == self.table.state

    @invariant()
    def it_is_over_exactly_when_the_table_is_empty(self):
        assert bool(self.challenge.result) == (
            not any(places(self.challenge, row) for row in self.challenge.rows)
        )

    def teardown(self):
        """Plain successes always finish it: two for each card, after the moves that wait."""
        table = self.table
        for _ in range(2 * self.count + 2 * len(self.challenge.earned)):
            if not table.state.challenge.result:
                if not table.state.challenge.earned:
                    table = run(table, "announce", outcome="success")
                table = move_once(table, lambda among: among[0])
        assert table.state.challenge.result


TestChallengeMachine = Challenges.TestCase
TestChallengeMachine.settings = settings(max_examples=60, stateful_step_count=40)
