"""Three characters and a prepared Challenge to try the app with."""

from typing import TYPE_CHECKING

from core.games.impact.cards import Deck, Decks
from core.games.impact.decks.piles import shuffled
from core.games.impact.sheet import Bonus, Named, Reaction, Sheet, Wound
from core.games.impact.state import Card, Challenge, ImpactState, Row
from core.model.documents import new_id
from core.model.text import say
from core.rules.game import Example

if TYPE_CHECKING:
    from core.rules.story import Story


def _named(*names: str) -> tuple[Named, ...]:
    return tuple(map(Named, names))


def _warehouse() -> Challenge:
    guards, gates = Row(id=new_id(), name=say("The guards")), Row(id=new_id(), name=say("The gates"))
    cards = (
        Card(id=new_id(), row=guards.id, place="visible", label=say("Change of shift")),
        Card(id=new_id(), row=guards.id, place="visible", label=say("Thick fog"), bonus=True),
        Card(id=new_id(), row=guards.id, label=say("The dog")),
        Card(id=new_id(), row=gates.id, label=say("A new padlock")),
        Card(id=new_id(), row=gates.id, label=say("A friendly driver"), bonus=True),
        Card(id=new_id(), row=gates.id),
    )
    return Challenge(id=new_id(), name=say("Getting out of the warehouse"), rows=(guards, gates), cards=cards)


def _load_story(state: ImpactState) -> "Story":
    from core.games.impact.example_story import story

    return story(state.prepared[0].id)


def example() -> Example[Sheet, ImpactState]:
    # Taken far apart, so that the hands mix the kinds.
    cards = Decks().impact.cards
    yse = Sheet(
        concept=say("Canal smuggler"),
        elan=say("Everyone I take aboard reaches the other bank."),
        felure=say("One night I cut the rope to save the boat."),
        reactions=(Reaction(say("Not this time"), say("When someone falls behind, I turn back.")),),
        objectives=_named(say("Buy back my mother’s barge")),
        empreintes=_named(say("Raised on the water"), say("Ten years of contraband")),
        marques=_named(say("Sees in the dark"), say("Bare-faced liar")),
        backpack=_named(say("Grappling hook"), say("Forged pass")),
        cards=cards[8::10],
        sparks=2,
        serious=(Wound(id=new_id(), name=say("Dislocated shoulder")),),
    )
    orso = Sheet(
        concept=say("Former docker"),
        elan=say("The quays belong to those who work them."),
        felure=say("I signed the list that got my crew sacked."),
        reactions=(Reaction(say("Say that again"), say("When the weak are mocked, I roll up my sleeves.")),),
        objectives=_named(say("Find the last three of my crew")),
        empreintes=_named(say("Twenty years on the quays"), say("Fairground wrestler")),
        marques=_named(say("Built like a crane"), say("Knows everyone")),
        backpack=_named(say("Crowbar")),
        cards=cards[0:25:12],
        bonuses=(Bonus(id=new_id(), dice=2, origin=say("Timed the patrols")),),
    )
    lior = Sheet(
        concept=say("Archivist on the run"),
        elan=say("What was erased must be read aloud."),
        felure=say("I trust paper more than people."),
        reactions=(Reaction(say("One more page"), say("When a file is closed to me, I forget the danger.")),),
        objectives=_named(say("Publish the true flood register")),
        empreintes=_named(say("Clerk at the land registry")),
        marques=_named(say("Forgets nothing"), say("Easily overlooked")),
        backpack=_named(say("Plans of the sewers"), say("Official stamp")),
        sparks=1,
        contusion=True,
        cards=cards[1:24:8],
    )
    held = (*yse.cards, *orso.cards, *lior.cards)
    deck = Deck(cards, shuffled(card.id for card in cards if card not in held))
    return Example(
        say("The Lower Town"),
        ImpactState(prepared=(_warehouse(),), decks=Decks(impact=deck)),
        {"Ysé": yse, "Orso": orso, "Lior": lior},
        ((say("Reinforcements"), 6, 4), (say("The rising tide"), 8, 2)),
        load_story=_load_story,
    )
