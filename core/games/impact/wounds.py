"""Danger, the wound that it deals, where that lands, and the D10s that follow."""

from msgspec.structs import replace

from core.games.impact.sheet import LightWound, Sheet, Wound
from core.games.impact.terms import DANGER_COLUMNS, WOUNDS
from core.games.impact.variant import Variant
from core.model.documents import new_id
from core.model.forms.fields import Option
from core.model.text import DisplayText, excerpt, join

_LEVELS = tuple(WOUNDS)
LASTING_DICE = {"critical": 2, "serious": 1}
_LOWERED = {"low": "minimal", "normal": "low", "high": "normal"}


def faced(danger: str, intention: str) -> str:
    return _LOWERED.get(danger, danger) if intention == "resist" else danger


def dealt(variant: Variant, danger: str, intention: str, outcome: str) -> str:
    """The level of the wound; empty for none."""
    if danger == "none":
        return ""
    row = dict(zip(DANGER_COLUMNS, variant.danger[faced(danger, intention)], strict=True))
    return row.get("failure" if outcome == "opportunity" else outcome, "")


def landing(variant: Variant, sheet: Sheet, level: str) -> str:
    """What a wound of that level becomes on this sheet."""
    full = {level for level, slots in variant.slots.items() if len(getattr(sheet, level)) >= slots}
    if "critical" in full:
        return "out"
    return next(one for one in _LEVELS[_LEVELS.index(level) :] if one not in full)


def _land(variant: Variant, sheet: Sheet, level: str, wound: Wound, at_worst: str = "out") -> Sheet:
    lands = min(landing(variant, sheet, level), at_worst, key=_LEVELS.index)
    wound = Wound(id=wound.id, name=wound.name, dealt="" if lands == level else level)
    match lands:
        case "contusion":
            return replace(sheet, contusion=True)
        case "light":
            return replace(sheet, light=(*sheet.light, LightWound(id=wound.id, name=wound.name)))
        case "serious":
            return replace(sheet, serious=(*sheet.serious, wound))
        case "critical":
            return replace(sheet, critical=(*sheet.critical, wound))
    return sheet if sheet.out else replace(sheet, out=True, overflow=(wound,) if wound.dealt else ())


def take_wound(variant: Variant, sheet: Sheet, level: str, name: str = "") -> Sheet:
    return _land(variant, sheet, level, Wound(id=new_id(), name=name))


def _stacked(sheet: Sheet) -> list[tuple[str, Wound]]:
    """The wounds that earlier ones made worse, each after the level that it has now."""
    slots = {"serious": sheet.serious, "critical": sheet.critical, "out": sheet.overflow if sheet.out else ()}
    return [(level, wound) for level, taken in slots.items() for wound in taken if wound.dealt in WOUNDS]


def reworked(variant: Variant, sheet: Sheet) -> Sheet:
    """Each wound that earlier ones made worse is dealt again, on the sheet as it is now. None gets worse."""
    stacked = _stacked(sheet)
    for level, wound in stacked:
        if level == "out":
            sheet = replace(sheet, out=False, overflow=())
        else:
            sheet = replace(sheet, **{level: tuple(one for one in getattr(sheet, level) if one is not wound)})
    for level, wound in stacked:
        sheet = _land(variant, sheet, wound.dealt, wound, at_worst=level)
    return sheet


def overstated(variant: Variant, sheet: Sheet) -> list[DisplayText]:
    """The wounds that `reworked` would make milder, in words."""
    levels = {wound.id: level for level, wound in _stacked(reworked(variant, sheet))}
    return [
        join((excerpt(wound.name, 40), join((WOUNDS[level], WOUNDS[milder]), " → ")))
        for level, wound in _stacked(sheet)
        if (milder := levels.get(wound.id, wound.dealt)) != level
    ]


def confirmed(sheet: Sheet) -> Sheet:
    """Every wound stays at its level for good: healing one does not make another milder."""
    serious, critical = (
        tuple(replace(wound, dealt="") for wound in taken) for taken in (sheet.serious, sheet.critical)
    )
    return replace(sheet, serious=serious, critical=critical, overflow=())


def settle(variant: Variant, before: Sheet, after: Sheet) -> Sheet:
    """A wound that is erased by hand has healed."""
    erased = any(len(getattr(after, level)) < len(getattr(before, level)) for level in variant.slots)
    return confirmed(after) if erased or before.out != after.out else after


def _landing_label(variant: Variant, sheet: Sheet, level: str) -> DisplayText:
    lands = landing(variant, sheet, level)
    return WOUNDS[level] if lands == level else join((WOUNDS[level], WOUNDS[lands]), " → ")


def wound_options(variant: Variant, sheet: Sheet) -> tuple[Option, ...]:
    return tuple(
        Option(level, _landing_label(variant, sheet, level), variant.wound_hints[level]) for level in WOUNDS
    )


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
