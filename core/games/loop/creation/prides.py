"""Prides to suggest, for each type."""

from core.games.loop.creation.ideas import ByType
from core.model.text import tr

BY_TYPE: ByType = {
    "bookworm": (
        tr("I corrected the teacher, and I was right."),
        tr("I remember every page I have read."),
        tr("The newspaper printed my letter."),
        tr("I taught my little brother to read."),
    ),
    "geek": (
        tr("The arcade’s high score bears my initials."),
        tr("A magazine published my program."),
        tr("The head teacher calls me when the computer fails."),
        tr("No bug has ever lasted a night against me."),
    ),
    "hick": (
        tr("I delivered a calf all by myself."),
        tr("I know every path, even at night."),
        tr("I got the old tractor running again."),
        tr("I have never broken my word."),
    ),
    "jock": (
        tr("I finished the race with one shoe."),
        tr("The team made me captain."),
        tr("I have never cheated."),
        tr("Nobody picks on the little ones when I am there."),
    ),
    "popular": (
        tr("The whole school came to my birthday."),
        tr("I have never given away a secret."),
        tr("I got two sworn enemies to make up."),
        tr("Even grown-ups ask what I think."),
    ),
    "rocker": (
        tr("I can play any tune after hearing it once."),
        tr("The local radio played my tape."),
        tr("Nobody will make me cut my hair."),
        tr("I finished the gig in a power cut."),
    ),
    "troublemaker": (
        tr("I have never told on anyone."),
        tr("No fence has ever stopped me."),
        tr("I stood up to the head in front of everyone."),
        tr("My little sister thinks that I am the best."),
    ),
    "weirdo": (
        tr("The dark has never scared me."),
        tr("Stray animals come to me."),
        tr("I always know when someone is lying."),
        tr("I have never changed to please anyone."),
    ),
    "hustler": (
        tr("I traded a marble all the way up to a bike."),
        tr("I have never swindled a friend."),
        tr("I can find anything by tomorrow."),
        tr("I have talked my way out of every detention."),
    ),
    "show_off": (
        tr("I climbed the water tower."),
        tr("I always get up smiling."),
        tr("I was on television for four seconds."),
        tr("I built the finest bike in town."),
    ),
    "inventor": (
        tr("My rocket flew higher than the steeple."),
        tr("The whole street brings me things to fix."),
        tr("I never give up before the hundredth try."),
        tr("I motorised my brother’s wheelchair."),
    ),
    "roleplayer": (
        tr("I made up a whole world, and its language."),
        tr("No riddle has ever stumped me."),
        tr("There is room for everyone at my table."),
        tr("I always spot the trap first."),
    ),
}
