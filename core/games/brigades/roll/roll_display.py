"""A roll in words, dice and odds."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from msgspec.structs import replace

from core.games.brigades.roll import odds
from core.games.brigades.roll.pool import Term
from core.games.brigades.roll.roll_steps import (
    EXTRA_NAMES,
    BrigadesRoll,
    chances,
    d60,
    extras,
    gain,
    known_sum,
    open_spends,
    outcome,
    pending,
    spend_gain,
    spent,
    threshold,
    why_useless,
    why_wasted,
)
from core.games.brigades.sheet import shrunk
from core.games.brigades.state import BrigadesTable
from core.games.brigades.terms import LIBERTE, SOUTENIR, fatigue_name
from core.games.brigades.variant import Variant
from core.model.text import DisplayText, excerpt, join, percent, signed, tr, trc
from core.rules.roll import Band, Bar, Face, Odds, RollDisplay, Scale, Tone, sum_line

OUTCOMES: dict[str, tuple[DisplayText, Tone]] = {
    "major": (tr("Major success"), "great"),
    "strong": (tr("Strong success"), "good"),
    "partial": (tr("Partial success"), "mixed"),
    "failure": (tr("Failure"), "bad"),
    "catastrophe": (tr("Catastrophe"), "dire"),
}
_BANDS = {
    "major": trc("band", "major"),
    "strong": trc("band", "strong"),
    "partial": trc("band", "partial"),
    "failure": trc("band", "failure"),
    "catastrophe": trc("band", "catastrophe"),
}
STEP_NAMES: dict[str, DisplayText] = {
    "all": tr("Throw"),
    "d10s": tr("Threshold"),
    **EXTRA_NAMES,
    "spend": LIBERTE,
    "d60": tr("Throw"),
    "forgotten": tr("A forgotten d10"),
}
_DIE_HINTS: dict[str, DisplayText] = {
    "skill": tr("Each d10 raises the Threshold by its face."),
    "four_r": tr("Raises the Threshold, once per important scene."),
    "fatigue": tr("Raises the Threshold, then shrinks. A 1 costs 1 Forme."),
    "d60": tr("Succeeds at or under the Threshold: the lower, the better."),
}
_STORIES: dict[str, DisplayText] = {
    "major": tr("You get more than you came for, and it will last."),
    "strong": tr("It goes just as you meant, with nothing to pay."),
    "partial": tr("You get what matters, and the PP names the price."),
    "failure": tr("It does not work, and things turn against you."),
    "catastrophe": tr("It does not work, and something gives way: the PP tells what."),
}
_SOURCES: dict[str, DisplayText] = {
    "skill": tr("skill"),
    "knack": tr("knack"),
    "tool": tr("tool"),
    "obstacle": tr("obstacle"),
    "avatar": tr("avatar"),
    "modifier": tr("modifier"),
}


def _label(term: Term) -> DisplayText:
    return excerpt(term.name, 30) or _SOURCES[term.source]


def _terms(variant: Variant, roll: BrigadesRoll) -> Iterator[tuple[DisplayText, int | str]]:
    pool = roll.pool
    yield tr("Base") if pool.quick else variant.base_name(roll.options.base), pool.base
    skills = [term for term in pool.terms if term.is_dice]
    if not roll.moves:
        yield from ((_label(term), f"{term.amount}d10") for term in skills)
    elif thrown := roll.thrown("skill"):
        # Real dice can be told as one sum, so the skills are not told apart.
        names = join(map(_label, skills), ", ")
        count = len(roll.faces("skill"))
        yield join((names, f"({count}d10)"), " "), sum(group.total for group in thrown)
    yield from ((_label(term), term.amount) for term in pool.terms if not term.is_dice)
    yield from ((excerpt(one.name, 30), one.amount) for one in pool.modifiers)
    yield from ((one.short_name, one.bonus) for one in spent(variant, roll).values())
    yield from ((dice.label, f"d{dice.sides}") for dice in pending(roll) if dice.kind in EXTRA_NAMES)
    for kind, name in EXTRA_NAMES.items():
        yield from ((name, group.total) for group in roll.thrown(kind))


def _faces(roll: BrigadesRoll) -> Iterator[Face]:
    for dice in pending(roll):
        yield from [_face(dice.kind, dice.sides, None)] * dice.count
    for kind in ("skill", *EXTRA_NAMES):
        yield from (_face(kind, group.sides, face) for group in roll.thrown(kind) for face in group.faces)
    yield Face(odds.D60, d60(roll), lit=d60(roll) is not None, caption="d60", hint=_DIE_HINTS["d60"])


def _face(kind: str, sides: int, value: int | None) -> Face:
    harms = kind == "fatigue" and value == 1
    return Face(
        sides,
        value,
        style="harm" if harms else "plain",
        caption=EXTRA_NAMES.get(kind, tr("Skill")),
        hint=_DIE_HINTS[kind],
    )


def _threshold_range(variant: Variant, roll: BrigadesRoll) -> tuple[int, int]:
    known, dice = known_sum(variant, roll), pending(roll)
    least, most = sum(one.count for one in dice), sum(one.count * one.sides for one in dice)
    return odds.clamped(known + least, variant.highest), odds.clamped(known + most, variant.highest)


def _total(variant: Variant, roll: BrigadesRoll) -> DisplayText:
    low, high = _threshold_range(variant, roll)
    if low != high:
        return tr("Threshold {low} to {high}", low=low, high=high)
    plain = tr("Threshold {threshold}", threshold=low)
    if pending(roll) or known_sum(variant, roll) == low:
        return plain
    return join((str(known_sum(variant, roll)).replace("-", "−"), plain), " → ")


def _scale(variant: Variant, roll: BrigadesRoll) -> Scale | None:
    low, high = _threshold_range(variant, roll)
    if low != high:
        return None
    bands = odds.bands(roll.pool.base, low, variant.highest)
    named = (Band(band[0], band[-1], *OUTCOMES[name], _BANDS[name]) for name, band in bands.items() if band)
    return Scale(tuple(named), d60(roll))


def _detail(variant: Variant, roll: BrigadesRoll, result: str) -> DisplayText:
    face, base, limit = d60(roll), roll.pool.base, threshold(variant, roll)
    reasons = {
        "major": tr("{face} is at most half the base of {base}.", face=face, base=base),
        "strong": tr("{face} is within the base of {base}.", face=face, base=base),
        "partial": tr(
            "{face} is over the base of {base}, but within the Threshold of {threshold}.",
            face=face,
            base=base,
            threshold=limit,
        ),
        "failure": tr("{face} is over the Threshold of {threshold}.", face=face, threshold=limit),
        "catastrophe": tr(
            "{face}: from {least} up, no Threshold helps.", face=face, least=variant.catastrophe_from
        ),
    }
    return reasons[result]


def _subject(variant: Variant, roll: BrigadesRoll) -> DisplayText:
    if roll.pool.quick:
        return tr("Quick roll")
    names = (excerpt(term.name, 40) for term in roll.pool.terms if term.source == "skill")
    return join(names, " + ") or variant.base_name(roll.options.base)


def _obstacle_tag(term: Term) -> DisplayText:
    what = tr("against {name}", name=excerpt(term.name, 40)) if term.name else _SOURCES[term.source]
    return join((what, f"({signed(term.amount)})"), " ")


def _support_tag(variant: Variant, roll: BrigadesRoll) -> DisplayText:
    name, skill = excerpt(roll.pool.supported, 40), excerpt(variant.soutenir or SOUTENIR, 40)
    return tr("{field}: {change}", field=skill, change=name) if name else skill


def _paid(variant: Variant, roll: BrigadesRoll) -> DisplayText:
    """What the 4R and Fatigue dice and the uses of Liberté have already cost."""
    costs: list[DisplayText] = [tr("this scene’s 4R")] if roll.thrown("four_r") else []
    for die in roll.thrown("fatigue"):
        costs.append(tr("Fatigue d{sides} → {next}", sides=die.sides, next=fatigue_name(shrunk(die.sides))))
        if die.total == 1:
            costs.append(tr("1 Forme lost, for the 1 on the Fatigue die"))
    if roll.moves:
        costs += (join((one.price, f"({one.short_name})"), " ") for one in spent(variant, roll).values())
    return tr("Cost: {costs}.", costs=join(costs)) if costs else ""


def read(variant: Variant, roll: BrigadesRoll) -> RollDisplay:
    result = outcome(variant, roll)
    reached = tr("Threshold {threshold}", threshold=threshold(variant, roll)) if roll.moves else ""
    title, tone = OUTCOMES[result] if result else (reached, "open")
    tags = (
        reached,
        *(_obstacle_tag(term) for term in roll.pool.terms if term.source in ("obstacle", "avatar")),
        *(name for kind, name in EXTRA_NAMES.items() if roll.thrown(kind)),
        *(f"{one.short_name} ({signed(one.bonus)})" for one in spent(variant, roll).values()),
        _support_tag(variant, roll) if roll.options.supports else "",
    )
    waiting = tr("The d60 is still to be thrown.") if roll.moves else ""
    return RollDisplay(
        subject=_subject(variant, roll),
        breakdown=sum_line(_terms(variant, roll)),
        total=_total(variant, roll),
        dice=tuple(_faces(roll)),
        outcome=result,
        title=title,
        tone=tone,
        detail=_detail(variant, roll, result) if result else waiting,
        story=join((_STORIES[result] if result else "", _paid(variant, roll)), "\n"),
        tags=tuple(tag for tag in tags if tag),
        scale=_scale(variant, roll),
    )


def bars(variant: Variant, table: BrigadesTable, roll: BrigadesRoll) -> tuple[Odds, ...]:
    now = chances(variant, roll, pending(roll))
    five = Odds(
        tr("Exact odds"),
        tuple(Bar(label, now[name], tone) for name, (label, tone) in OUTCOMES.items()),
        note=tr("Any success: {chance}", chance=percent(odds.success(now))),
        success=odds.success(now),
    )
    if d60(roll) is not None:
        return (five,)
    usable = [dice for dice, reason in extras(variant, table, roll) if not reason]
    gains = (
        *(
            Bar(
                f"{dice.label} d{dice.sides}",
                gain(variant, roll, dice),
                hint=why_useless(variant, roll, dice),
            )
            for dice in usable
        ),
        *(
            Bar(
                variant.spends[key].short_name,
                spend_gain(variant, roll, key),
                hint=why_wasted(variant, roll, key),
            )
            for key in open_spends(variant, table, roll)
        ),
    )
    if not gains:
        return (five,)
    note = gains[0].hint if all(bar.hint for bar in gains) else ""
    return (five, Odds(tr("Added to the chance of success"), gains, note=note))


def expected(variant: Variant, roll: BrigadesRoll) -> tuple[str, Mapping[str, Fraction]] | None:
    """The move that threw the d60, against its odds: what was decided before it is not luck."""
    for count in range(1, len(roll.moves) + 1):
        if result := outcome(variant, replace(roll, moves=roll.moves[:count])):
            before = replace(roll, moves=roll.moves[: count - 1])
            return result, chances(variant, before, pending(before))
    return None
