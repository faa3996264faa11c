"""Three Kids to try the app with."""

from typing import TYPE_CHECKING

from core.games.loop.sheet import Attributes, Item, Kid, Relationship, Skills
from core.games.loop.state import LoopState
from core.model.text import say
from core.rules.game import Example

if TYPE_CHECKING:
    from core.rules.story import Story


def _load_story(state: LoopState) -> "Story":
    from core.games.loop.example_story import story

    return story()


def example() -> Example[Kid, LoopState]:
    hideout = say("The old lock-keeper’s hut, behind the cooling towers.")
    eloise = Kid(
        type="geek",
        age=12,
        attributes=Attributes(body=2, tech=4, heart=2, mind=4),
        skills=Skills(sneak=1, tinker=1, program=3, calculate=3, comprehend=2),
        conditions=("scared",),
        luck=2,
        xp=6,
        pride=say("No machine has ever beaten me."),
        iconic_item=say("Pocket computer"),
        items=(Item(say("Walkie-talkie"), 1, "contact"),),
        relationships=(Relationship("Zoé", say("She scares me a little, and I follow her anyway.")),),
        problem=say("My parents only talk through notes on the fridge."),
        drive=say("A locked door is a question."),
        anchor=say("Grandma Hélène"),
        description=say("Taped glasses and a raincoat, whatever the weather."),
        hideout=hideout,
    )
    malik = Kid(
        type="jock",
        age=13,
        attributes=Attributes(body=5, tech=2, heart=4, mind=2),
        skills=Skills(force=2, move=3, contact=2, charm=1, lead=1, empathize=1),
        luck=2,
        xp=2,
        pride=say("I have never left anyone behind."),
        iconic_item=say("Racing bike"),
        relationships=(Relationship("Éloïse", say("She does my maths, I carry her bag.")),),
        problem=say("My knee hurts, and the coach must not find out."),
        drive=say("Someone has to look after the others."),
        anchor=say("Samira, my big sister"),
        hideout=hideout,
    )
    zoe = Kid(
        type="troublemaker",
        age=14,
        attributes=Attributes(body=4, tech=3, heart=4, mind=3),
        skills=Skills(sneak=3, force=2, move=1, tinker=1, lead=2, investigate=1),
        luck=1,
        xp=3,
        pride=say("I took the blame for my brother."),
        pride_secret=True,
        iconic_item=say("The caretaker’s keys"),
        items=(Item(say("Bolt cutters"), 2, "force"),),
        relationships=(Relationship("Malik", say("Too nice. It will get him into trouble.")),),
        problem=say("One more report and it is boarding school."),
        drive=say("Grown-ups are hiding something, as usual."),
        anchor=say("Mr Bastide, at the scrapyard"),
        hideout=hideout,
    )
    return Example(
        say("The Summer of Machines"),
        LoopState(hideout=hideout),
        {"Éloïse": eloise, "Malik": malik, "Zoé": zoe},
        load_story=_load_story,
    )
