"""Danger, the wound that it deals, where that lands, and the D10s that follow."""

from msgspec.structs import replace

from core.games.impact.sheet import LightWound, Sheet, Wound
from core.games.impact.terms import WOUNDS
from core.model.documents import new_id
from core.model.fields import Option
from core.model.text import DisplayText, join

SLOTS = {"light": 2, "serious": 1, "critical": 1}
LASTING_DICE = {"critical": 2, "serious": 1}
_LOWERED = {"low": "minimal", "normal": "low", "high": "normal"}
# On a complication, on a failure or an opportunity, and on a disaster.
_DEALT = {
    "minimal": ("", "contusion", "light"),
    "low": ("", "light", "serious"),
    "normal": ("contusion", "serious", "critical"),
    "high": ("light", "critical", "out"),
}
_COLUMNS = {"complication": 0, "failure": 1, "opportunity": 1, "disaster": 2}


def faced(danger: str, intention: str) -> str:
    return _LOWERED.get(danger, danger) if intention == "resist" else danger


def dealt(danger: str, intention: str, outcome: str) -> str:
    """The level of the wound; empty for none."""
    if danger == "none" or outcome not in _COLUMNS:
        return ""
    return _DEALT[faced(danger, intention)][_COLUMNS[outcome]]


def landing(sheet: Sheet | None, level: str) -> str:
    """What a wound of that level becomes on this sheet."""
    if sheet is None:
        return level
    if sheet.critical:
        return "out"
    if level == "light" and len(sheet.light) == SLOTS["light"]:
        level = "serious"
    return "critical" if level == "serious" and sheet.serious else level


def take_wound(sheet: Sheet, level: str, name: str = "") -> Sheet:
    match landing(sheet, level):
        case "contusion":
            return replace(sheet, contusion=True)
        case "light":
            return replace(sheet, light=(*sheet.light, LightWound(id=new_id(), name=name)))
        case "serious":
            return replace(sheet, serious=(Wound(id=new_id(), name=name),))
        case "critical":
            return replace(sheet, critical=(Wound(id=new_id(), name=name),))
    return replace(sheet, out=True)


def landing_label(sheet: Sheet | None, level: str) -> DisplayText:
    lands = landing(sheet, level)
    return WOUNDS[level] if lands == level else join((WOUNDS[level], WOUNDS[lands]), " → ")


def wound_options(sheet: Sheet | None) -> tuple[Option, ...]:
    return tuple(Option(level, landing_label(sheet, level)) for level in WOUNDS)


def worst(sheet: Sheet) -> str:
    """Empty for a character who is unhurt."""
    return next((level for level in reversed(WOUNDS) if getattr(sheet, level)), "")


def wound_dice(sheet: Sheet) -> tuple[str, int]:
    """The level that counts for the next roll, and its D10s."""
    for level, dice in LASTING_DICE.items():
        if getattr(sheet, level):
            return level, dice
    if any(wound.fresh for wound in sheet.light):
        return "light", 1
    return ("contusion", 1) if sheet.contusion else ("", 0)


def after_throw(sheet: Sheet) -> Sheet:
    return replace(sheet, contusion=False, light=tuple(replace(one, fresh=False) for one in sheet.light))
