"""What spare successes can buy with each skill, and the questions that a success lets a Kid ask."""

from core.games.loop.roll.pool import purpose
from core.games.loop.roll.roll_steps import LoopRoll
from core.model.text import DisplayText, tr

_PLUS_ONE = tr("The item gives 1 more die, up to +3.")
_KEPT = tr("And +1 die, kept on your sheet for a roll that uses the answer, up to +3.")

# A name, and what the name does not say.
EFFECTS: dict[str, tuple[DisplayText, DisplayText]] = {
    "pass": (tr("Pass a success"), tr("To a friend who faces the same Trouble.")),
    "skip": (tr("Once and for all"), tr("This very Trouble will need no roll again.")),
    "find": (tr("A bigger or unexpected find"), ""),
    "overawe": (tr("Overawe"), ""),
    "hold": (tr("Hold someone down"), ""),
    "snatch": (tr("Snatch something"), ""),
    "knock_out": (tr("Knock someone out"), ""),
    "no_damage": (tr("No side damage"), ""),
    "impress": (tr("Impress someone"), ""),
    "unseen": (tr("Go unseen"), ""),
    "sturdier": (tr("Sturdier"), _PLUS_ONE),
    "capable": (tr("More capable"), _PLUS_ONE),
    "discreet": (tr("More discreet"), _PLUS_ONE),
    "effective": (tr("More effective"), _PLUS_ONE),
    "fast": (tr("In no time"), ""),
    "silent": (tr("Without a sound"), ""),
    "flair": (tr("With flair"), ""),
    "unforeseen": (tr("Unforeseen information"), ""),
    "insight": (tr("One more question"), _KEPT),
    "more": (tr("More information"), _KEPT),
    "tools": (tr("They have the right tools"), ""),
    "heal_own": (tr("One of your conditions heals"), ""),
    "bring_help": (tr("They bring help"), ""),
    "reachable": (tr("They stay within reach for this Mystery"), ""),
    "knows": (tr("They know something"), ""),
    "serves": (tr("They lend a hand, once"), tr("+1 die, kept on your sheet for that roll, up to +3.")),
    "lasts": (tr("They go on believing you"), ""),
    "bond": (tr("A lasting bond"), tr("It is added to your relationships.")),
    "risks": (tr("They take risks for you"), ""),
    "win_over": (tr("They win others over"), ""),
    "shaken": (tr("They are shaken"), ""),
    "admire": (tr("They admire you"), ""),
    "heal_theirs": (tr("One more of their conditions heals"), ""),
}

# By skill and use.
_EFFECTS_OF = {
    ("sneak", ""): ("pass", "find"),
    ("force", ""): ("pass", "skip", "overawe", "hold", "snatch", "knock_out", "no_damage"),
    ("move", ""): ("pass", "impress", "unseen"),
    ("tinker", "make"): ("sturdier", "capable", "discreet"),
    ("tinker", ""): ("pass", "skip", "fast", "silent", "flair"),
    ("program", "make"): ("effective", "capable"),
    ("program", ""): ("pass", "skip", "fast", "unforeseen", "flair"),
    ("calculate", ""): ("insight",),
    ("contact", ""): ("tools", "heal_own", "bring_help", "reachable", "knows", "serves"),
    ("charm", ""): ("lasts", "bond", "risks", "win_over", "shaken", "admire"),
    ("lead", "comfort"): ("heal_theirs", "heal_own"),
    ("investigate", ""): ("insight",),
    ("comprehend", ""): ("more",),
    ("empathize", ""): ("insight",),
}

FREE_QUESTIONS = 2
QUESTIONS: dict[str, dict[str, DisplayText]] = {
    "calculate": {
        "purpose": tr("What is it for?"),
        "workings": tr("What makes it run?"),
        "use": tr("How is it operated?"),
        "maker": tr("Who made it?"),
        "danger": tr("What harm could it do?"),
        "lawful": tr("Is it allowed?"),
    },
    "investigate": {
        "hidden": tr("Is something being hidden?"),
        "meaning": tr("What does this tell us?"),
        "happened": tr("What went on here?"),
        "way": tr("Which way through?"),
        "dangers": tr("What danger lies in wait?"),
        "where": tr("Where should we look?"),
    },
    "empathize": {
        "weakness": tr("Where are they vulnerable?"),
        "sway": tr("What would sway them?"),
        "feelings": tr("What is their mood?"),
        "wish": tr("What are they after?"),
        "next": tr("What is their next move?"),
        "lying": tr("Is that the truth?"),
    },
}


def apply_to(roll: LoopRoll) -> tuple[str, ...]:
    """The effects that this roll can buy. Against a Kid or an Extended Trouble, no success is spare."""
    options = roll.options
    if options.rival or roll.pool.trouble or roll.pool.quick:
        return ()
    return _EFFECTS_OF.get((options.trait, purpose(options)), ())
