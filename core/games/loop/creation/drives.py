"""Drives to suggest, for each type."""

from core.games.loop.creation.ideas import ByType
from core.model.text import tr

BY_TYPE: ByType = {
    "bookworm": (
        tr("I cannot leave a story before its last page."),
        tr("For once, I want to live the adventure."),
        tr("Someone has to write down what really happens here."),
        tr("Everything has an explanation, and I will find it."),
    ),
    "geek": (
        tr("Every code is made to be cracked."),
        tr("I want to see the Loop’s great computer."),
        tr("With the gang, I am finally of some use."),
        tr("I think that the robots are trying to talk to us."),
    ),
    "hick": (
        tr("Nobody messes with my woods."),
        tr("When a neighbour needs a hand, you go."),
        tr("I want to see what lies past the last field."),
        tr("Without me, they would get lost in ten minutes."),
    ),
    "jock": (
        tr("You never let the team down."),
        tr("I cannot turn down a challenge."),
        tr("I want to prove that I have a head too."),
        tr("Sitting still drives me mad."),
    ),
    "popular": (
        tr("With this gang, I do not have to pretend."),
        tr("Nothing happens here without my knowing."),
        tr("People count on me to set things right."),
        tr("I want to be remembered for something real."),
    ),
    "rocker": (
        tr("It will make a great song."),
        tr("This town needs waking up."),
        tr("My friends are my real family."),
        tr("I hear a tune under the hum of the Loop."),
    ),
    "troublemaker": (
        tr("If it is forbidden, it is interesting."),
        tr("I cannot stand unfairness."),
        tr("Anything rather than going home."),
        tr("They are the first who ever trusted me."),
    ),
    "weirdo": (
        tr("At last, something stranger than me."),
        tr("Monsters need friends too."),
        tr("I have already seen all this in a dream."),
        tr("I want proof that I made nothing up."),
    ),
    "hustler": (
        tr("Every secret is worth something."),
        tr("I am after the deal that will get us out of here."),
        tr("I owe the gang, and I pay my debts."),
        tr("I love it when a plan works."),
    ),
    "show_off": (
        tr("One day I will be on the front page."),
        tr("Someone said that I would not dare."),
        tr("I want one story of mine to be true."),
        tr("When I go first, the others are less afraid."),
    ),
    "inventor": (
        tr("I have to see how it is made inside."),
        tr("My inventions need testing in the field."),
        tr("Whatever is broken can be mended."),
        tr("I want to finish the machine that Grandpa began."),
    ),
    "roleplayer": (
        tr("This is the quest I have been waiting for."),
        tr("A party stays together."),
        tr("I want to have the courage of my character."),
        tr("What I make up is starting to happen."),
    ),
}
