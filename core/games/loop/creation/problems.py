"""Problems to suggest, for each type."""

from core.games.loop.creation.ideas import ByType
from core.model.text import tr

BY_TYPE: ByType = {
    "bookworm": (
        tr("I skipped a year, and nobody in my class talks to me."),
        tr("At home, nothing but top marks will do."),
        tr("The town library is about to close."),
        tr("I do a bully’s homework every night."),
    ),
    "geek": (
        tr("The phone bill is coming, and it is my fault."),
        tr("My parents want to sell the computer."),
        tr("My only friend has moved far away."),
        tr("Dad has not been the same since the Loop let him go."),
    ),
    "hick": (
        tr("The bank wants to take the farm."),
        tr("I milk the cows at dawn and fall asleep in class."),
        tr("The town kids imitate my accent."),
        tr("Our animals are falling ill, and nobody knows why."),
    ),
    "jock": (
        tr("One more bad mark and I am off the team."),
        tr("Dad only talks to me when I win."),
        tr("I missed the decisive shot, and nobody has forgotten."),
        tr("I no longer enjoy training, and I dare not say so."),
    ),
    "popular": (
        tr("We have no money left, and nobody must know."),
        tr("Someone has taken my diary."),
        tr("I started a rumour, and it has gone too far."),
        tr("I come home to a big empty house every night."),
    ),
    "rocker": (
        tr("My band is rehearsing without me."),
        tr("I turn up the volume to drown the arguments."),
        tr("I broke an amp that was not mine."),
        tr("I freeze as soon as there is an audience."),
    ),
    "troublemaker": (
        tr("I get blamed for everything, even when I did nothing."),
        tr("I owe money to my brother’s friends."),
        tr("This is my third foster family."),
        tr("Mum works nights, so I run the house."),
    ),
    "weirdo": (
        tr("I saw something in the lake, and nobody believes me."),
        tr("My parents wish that I were like the others."),
        tr("I sleepwalk, a little further each night."),
        tr("The seat next to mine is always empty."),
    ),
    "hustler": (
        tr("I sold the same bike to two people."),
        tr("My earnings pay for the family’s shopping."),
        tr("A monitor has found my hiding place."),
        tr("Nobody believes me, even when it is true."),
    ),
    "show_off": (
        tr("I swore that I would jump the canal on Saturday."),
        tr("I told everyone that my father is a pilot."),
        tr("At home, only my sister gets noticed."),
        tr("I am scared of heights, and nobody knows."),
    ),
    "inventor": (
        tr("I set fire to the garage, so no more tools."),
        tr("Someone won the contest with my idea."),
        tr("I took a part from the Loop, and they are looking for it."),
        tr("We are moving, and there is no room for my workshop."),
    ),
    "roleplayer": (
        tr("My parents think that my games are dangerous."),
        tr("My players say that they are too old to play."),
        tr("The club is losing its room."),
        tr("I only dare to speak when I play a part."),
    ),
}
