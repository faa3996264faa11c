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

DANGERS: dict[str, DisplayText] = {
    "none": trc("danger", "None"),
    "minimal": tr("MINIMAL"),
    "low": tr("LOW"),
    "normal": tr("NORMAL"),
    "high": tr("HIGH"),
}

# From the mildest to the worst.
WOUNDS: dict[str, DisplayText] = {
    "contusion": tr("Contusion"),
    "light": tr("Light wound"),
    "serious": tr("Serious wound"),
    "critical": tr("Critical wound"),
    "out": tr("Out of play"),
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
