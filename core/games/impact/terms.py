"""The game's vocabulary."""

from typing import Literal, get_args

from core.model.text import DisplayText, tr, trc
from core.rules.roll import Tone

Outcome = Literal["critical", "success", "complication", "opportunity", "failure", "disaster"]
Intention = Literal["act", "resist", "manoeuvre"]
Danger = Literal["none", "low", "normal", "high"]
Factor = Literal["threat", "unstable", "time", "outnumbered", "visibility", "unknown", "emotion", "social"]

OUTCOMES: dict[str, tuple[DisplayText, Tone]] = {
    "critical": (trc("impact", "Critical"), "great"),
    "success": (trc("impact", "Success"), "good"),
    "complication": (tr("Success » Complication"), "mixed"),
    "opportunity": (tr("Failure » Opportunity"), "mixed"),
    "failure": (trc("impact", "Failure"), "bad"),
    "disaster": (trc("impact", "Disaster"), "dire"),
}
ALL_OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
SUCCESSES = ("critical", "success", "complication")

INTENTIONS: dict[str, DisplayText] = {
    "act": trc("impact", "Act"),
    "resist": trc("impact", "Resist"),
    "manoeuvre": trc("impact", "Manoeuvre"),
}

INTENTION_HINTS: dict[str, DisplayText] = {
    "act": tr("Go straight for the result."),
    "resist": tr("Protect yourself: the Danger drops one step, but the situation does not advance."),
    "manoeuvre": tr("Prepare the ground: dice for the next linked roll."),
}

DANGERS: dict[str, DisplayText] = {
    "none": trc("danger", "None"),
    "minimal": tr("MINIMAL"),
    "low": tr("LOW"),
    "normal": tr("NORMAL"),
    "high": tr("HIGH"),
}

DANGER_HINTS: dict[str, DisplayText] = {
    "none": tr("No outcome wounds."),
    "minimal": tr("What is left of LOW, one step down."),
    "low": tr("A scuffle, a short fall."),
    "normal": tr("A real fight, a bad fall."),
    "high": tr("Your life is at stake."),
}

# Failure » Opportunity wounds as a failure does, and the other outcomes never wound.
DANGER_COLUMNS: dict[str, DisplayText] = {
    "complication": OUTCOMES["complication"][0],
    "failure": tr("Either failure"),
    "disaster": OUTCOMES["disaster"][0],
}

# From the mildest to the worst.
WOUNDS: dict[str, DisplayText] = {
    "contusion": tr("Contusion"),
    "light": tr("Light wound"),
    "serious": tr("Serious wound"),
    "critical": tr("Critical wound"),
    "out": tr("Out of play"),
}

# As the cells of the Danger table name them.
SHORT_WOUNDS: dict[str, DisplayText] = {
    "": trc("wound", "Nothing"),
    "contusion": WOUNDS["contusion"],
    "light": trc("wound", "Light"),
    "serious": trc("wound", "Serious"),
    "critical": trc("wound", "Critical"),
    "out": WOUNDS["out"],
}

WOUND_HINTS: dict[str, DisplayText] = {
    "contusion": tr("1 D10 on the next roll, which clears it."),
    "light": tr("1 D10 on the next roll only. It keeps its slot until it heals."),
    "serious": tr("1 D10 on every roll, until it heals."),
    "critical": tr("2 D10 on every roll. Any further wound puts you out of play."),
    "out": tr("You neither roll nor assist."),
}

TRAIT_HINTS: dict[str, DisplayText] = {
    "elan": tr("What drives you on. Engage it for +1 D6* and +1 D8."),
    "felure": tr("Where you crack. Engage it for +1 D6* and +1 D8."),
    "reactions": tr("A trigger, and the emotion that it stirs. Engage it for +1 D6* and +1 D8."),
    "objectives": tr("What you want to achieve in this story. It gives no dice."),
    "empreintes": tr("What you would keep in any story: +2 D6, for one Empreinte in a roll."),
    "marques": tr("What this story has left on you: +1 D6 for each that applies."),
    "backpack": tr("What you carry: +1 D6 for each item that helps."),
}

FACTORS: dict[str, DisplayText] = {
    "threat": tr("Active threat"),
    "unstable": tr("Unstable surroundings"),
    "time": tr("Time pressure"),
    "outnumbered": tr("Outnumbered"),
    "visibility": tr("Poor visibility"),
    "unknown": tr("Unknown ground"),
    "emotion": tr("Emotional stakes"),
    "social": tr("Social pressure"),
}

SCOPES: dict[str, DisplayText] = {
    "linked": tr("Next linked roll"),
    "next": tr("Very next roll"),
}

# Each kind of die, in the order of the throw: its name and its sides.
DICE: dict[str, tuple[str, int]] = {
    "d6": ("D6", 6),
    "star": ("D6*", 6),
    "wound": ("D10", 10),
    "twist": ("D8", 8),
}


def dice_name(count: int, kind: str = "d6") -> str:
    return f"{count}\u00a0{DICE[kind][0]}"
