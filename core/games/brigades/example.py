"""Three Brigadistes to try the app with."""

from typing import TYPE_CHECKING

from core.games.brigades.sheet import Bases, Brigadiste, Knack, Project, Skill, Tie, Tool
from core.games.brigades.state import Avatar, BrigadesState, Hub
from core.games.brigades.terms import SOUTENIR
from core.model.text import say
from core.rules.game import Example

if TYPE_CHECKING:
    from core.rules.story import Story


def _load_story(state: BrigadesState) -> "Story":
    from core.games.brigades.example_story import story

    return story()


def example() -> Example[Brigadiste, BrigadesState]:
    committee = say("Quay 9 strike committee")
    nadia = Brigadiste(
        bases=Bases(exp=21, ce=8, cc=14, cs=24, cr=18),
        skills=(Skill(say("Rouse a crowd"), 3), Skill(say("Negotiate"), 2), Skill(SOUTENIR, 1)),
        knacks=(Knack(say("Carrying voice"), "extra_die", say("Out of doors")),),
        tools=(Tool(say("Dented megaphone"), 2), Tool(say("Dockers’ phone tree"), 3)),
        ties=(Tie(say("Old Marius"), say("Night watchman")),),
        fatigue=12,
        forme=5,
        max_forme=6,
        liberte=2,
        organisation=committee,
        notes=say("Crane driver. From up there, she saw the night containers leave."),
    )
    gaspard = Brigadiste(
        bases=Bases(exp=18, ce=12, cc=26, cs=9, cr=11),
        skills=(Skill(say("Dig through files"), 4), Skill(say("Negotiate"), 1), Skill(say("Keep low"), 2)),
        knacks=(Knack(say("Small print"), "second_skill", say("Contract in hand")),),
        tools=(Tool(say("Copy of the accounts"), 4), Tool(say("Expired pass"), 2)),
        projects=(Project(say("Trace the containers"), 6, 2),),
        forme=4,
        max_forme=4,
        liberte=1,
        notes=say("Twenty years as the port’s accountant. He kept a copy of everything."),
    )
    maelle = Brigadiste(
        bases=Bases(exp=16, ce=10, cc=15, cs=12, cr=25),
        skills=(Skill(SOUTENIR, 3), Skill(say("Hold the line"), 2), Skill(say("Keep low"), 1)),
        knacks=(Knack(say("Knows everyone"), "", say("In the old port")),),
        tools=(Tool(say("Canteen van"), 3),),
        fatigue=10,
        forme=5,
        max_forme=5,
        organisation=committee,
        notes=say("Night nurse. She feeds the picket before she goes to bed."),
    )
    return Example(
        say("Strike on the Docks"),
        BrigadesState(
            "brawl", Hub(say("The dockers’ canteen"), 6, 4, 8, 12), (Avatar(say("Director Valmont"), "high"),)
        ),
        {"Nadia": nadia, "Gaspard": gaspard, "Maëlle": maelle},
        clocks=((say("The picket is cleared"), 6, 2),),
        players_clocks=((say("The press takes our side"), 4, 1),),
        load_story=_load_story,
    )
