"""A roll in words, dice and odds."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from msgspec.structs import replace

from core.games.impact import wounds
from core.games.impact.roll import odds
from core.games.impact.roll.pool import Options, Term, thread_name
from core.games.impact.roll.roll_steps import (
    ImpactRoll,
    announced,
    best,
    counts,
    gives_spark,
    outcome,
    twists,
)
from core.games.impact.sheet import Sheet
from core.games.impact.state import ImpactTable
from core.games.impact.terms import (
    DANGERS,
    DICE,
    OUTCOMES,
    SUCCESSES,
    WOUNDS,
    dice_name,
)
from core.games.impact.variant import Variant
from core.model.text import DisplayText, excerpt, join, tr, trc, trn
from core.rules.roll import Bar, Face, Odds, RollDisplay, Tone, sum_line

_STYLES: dict[str, Literal["plain", "star", "harm", "twist"]] = {
    "d6": "plain",
    "star": "star",
    "wound": "harm",
    "twist": "twist",
}
_SOURCES: dict[str, DisplayText] = WOUNDS | {
    "dice": trc("impact", "dice"),
    "base": trc("impact", "base"),
    "opportunity": trc("impact", "Opportunity"),
    "bonus": trc("impact", "bonus"),
    "modifier": tr("modifier"),
    "spark": tr("Spark"),
    "trame": "Trame",
    "chaos": tr("chaos"),
}
_STORIES: dict[str, dict[str, DisplayText]] = {
    "act": {
        "critical": tr("You get what you wanted, and more besides."),
        "success": tr("You get what you wanted, cleanly."),
        "complication": tr("You get what you wanted, then things get harder."),
        "opportunity": tr("It does not work, but the turn of events opens another way."),
        "failure": tr("It does not work."),
        "disaster": tr("Everything goes wrong at once."),
    },
    "resist": {
        "critical": tr("Nothing gets through, and you can strike back."),
        "success": tr("Nothing gets through."),
        "complication": tr("You ward off the worst, though it costs you something."),
        "opportunity": tr("The blow lands, softened, and leaves you an opening."),
        "failure": tr("The blow lands, softened."),
        "disaster": tr("The blow lands, softened, and everything around you goes wrong."),
    },
    # Resisting with no Danger announced.
    "hold": {
        "critical": tr("You stand firm, and come out ahead."),
        "success": tr("You stand firm."),
        "complication": tr("You stand firm, but something slips out."),
        "opportunity": tr("You give way, and that opens another path."),
        "failure": tr("You give way."),
        "disaster": tr("You give way, and the story takes a dramatic turn."),
    },
    "manoeuvre": {
        "critical": tr("A masterstroke: +2 D6 on the next linked roll, and a further advantage to narrate."),
        "success": tr("The ground is ready: +2 D6 on the next linked roll."),
        "complication": tr("Chaos eats into your edge: +1 D6 on the next linked roll."),
        "opportunity": tr("It fails, but chaos shows you something: +1 D6 on the next linked roll."),
        "failure": tr("You gain no edge."),
        "disaster": tr("You gain no edge, and the plan turns against you."),
    },
}
_OPPORTUNITIES: dict[str | bool, DisplayText] = {
    "hand": tr("Opportunity from the hand"),
    "challenge": tr("Opportunity from the Challenge"),
    "paper": tr("Opportunity on paper"),
}
_WOUND_TONES: dict[str, Tone] = {"contusion": "mixed", "light": "mixed", "serious": "bad"}


def read(variant: Variant, roll: ImpactRoll) -> RollDisplay:
    result, options = outcome(variant, roll), roll.options
    title, tone = OUTCOMES[result] if result else ("", "open")
    total = join(dice_name(count, kind) for kind, count in counts(roll).items() if count)
    tags = (_danger_name(options), _trame_name(options), _OPPORTUNITIES.get(options.opportunity, ""))
    display = RollDisplay(
        subject=variant.intentions[options.intention],
        breakdown=_breakdown(roll),
        total=tr("{dice} (one D6 at least)", dice=total)
        if roll.pool.sum("d6") < roll.pool.counts["d6"]
        else total,
        dice=_faces(variant, roll),
        outcome=result,
        title=title,
        tone=tone,
        detail=_detail(variant, roll) if result else "",
        story=_story(variant, roll, result) if result else "",
        tags=tuple(tag for tag in tags if tag),
        danger=_danger_name(options),
    )
    if announced(roll):
        spark = tr("Two twists or more give a Spark") if gives_spark(variant, roll) else ""
        return replace(display, breakdown="", total="", detail=spark)
    return display


def _story(variant: Variant, roll: ImpactRoll, result: str) -> DisplayText:
    intention = roll.options.intention
    told = "hold" if intention == "resist" and roll.options.danger == "none" else intention
    if roll.pool.competing and result not in SUCCESSES:
        return join((_STORIES[told][result], tr("The move is the Intrigueur’s.")), " ")
    if intention == "manoeuvre" and roll.pool.can_reveal:
        return _revealing_story(result, variant.reveals(result))
    return _STORIES[told][result]


def _revealing_story(result: str, cards: int) -> DisplayText:
    """For a manoeuvre in a Challenge that has a card to reveal."""
    revealed = tr("a card revealed") if cards == 1 else tr("two cards revealed")
    return {
        "critical": tr(
            "A masterstroke: +2 D6 on the next linked roll or {revealed}, "
            "and a further advantage to narrate.",
            revealed=revealed,
        ),
        "success": tr(
            "The ground is ready: +2 D6 on the next linked roll, or {revealed}.", revealed=revealed
        ),
        "complication": tr(
            "Chaos eats into your edge: +1 D6 on the next linked roll, or {revealed}.", revealed=revealed
        ),
        "opportunity": tr(
            "It fails, but chaos shows you something: +1 D6 on the next linked roll, or {revealed}.",
            revealed=revealed,
        ),
        "failure": tr("You gain no dice, but the attempt reveals a card.")
        if cards == 1
        else tr("You gain no dice, but the attempt reveals up to two cards."),
        "disaster": tr("The plan turns against you: no dice, but a card is revealed.")
        if cards == 1
        else tr("The plan turns against you: no dice, but up to two cards are revealed."),
    }[result]


def _trame_name(options: Options) -> DisplayText:
    if options.trame and options.thread:
        return tr("{field}: {change}", field="Trame", change=thread_name(options.thread))
    return "Trame" if options.trame else ""


def _danger_name(options: Options) -> DisplayText:
    if options.danger == "none":
        return ""
    levels = dict.fromkeys((options.danger, wounds.faced(options.danger, options.intention)))
    return tr("Danger {level}", level=join((DANGERS[level] for level in levels), " → "))


def _term_label(term: Term) -> DisplayText:
    if term.source == "assistant":
        return tr("help from {name}", name=excerpt(term.name, 30)) if term.name else tr("help")
    return excerpt(term.name, 30) or _SOURCES.get(term.source, term.source)


def _breakdown(roll: ImpactRoll) -> DisplayText:
    pool = roll.pool
    if len(roll.moves) <= 1 and all(term.source == "dice" for term in pool.terms):
        return ""
    lines = []
    for kind, count in counts(roll).items():
        terms = [(_term_label(term), term.amount) for term in pool.terms if term.die == kind]
        if extra := count - pool.counts[kind]:
            terms.append((tr("forgotten"), extra))
        if terms:
            lines.append(tr("{field}: {change}", field=DICE[kind][0], change=sum_line(terms)))
    return join(lines)


def _faces(variant: Variant, roll: ImpactRoll) -> tuple[Face, ...]:
    lit = _deciding(variant, roll)
    faces: list[Face] = []
    for kind, (name, sides) in DICE.items():
        values = roll.faces(kind) if roll.moves else (None,) * roll.pool.counts[kind]
        faces += [
            Face(sides, value, (kind, i) in lit, _STYLES[kind], name, variant.die_hints[kind])
            for i, value in enumerate(values)
        ]
    return tuple(faces)


def _deciding(variant: Variant, roll: ImpactRoll) -> set[tuple[str, int]]:
    def showing(kind: str, least: int) -> list[tuple[str, int]]:
        return [(kind, index) for index, face in enumerate(roll.faces(kind)) if face >= least]

    twisted = showing("twist", variant.twist_from)
    if outcome(variant, roll) == "critical":
        # Twists change nothing here, except that two of them still give a Spark.
        return {*showing("d6", 6), *showing("star", 6), *(twisted if len(twisted) >= 2 else ())}
    if len(twisted) >= 2 or best(roll) < variant.success_from:
        return set(twisted)
    highest = showing("d6", best(roll)) + showing("star", best(roll))
    return {highest[0], *showing("wound", 10), *twisted}


def _detail(variant: Variant, roll: ImpactRoll) -> DisplayText:
    count = twists(variant, roll)
    if outcome(variant, roll) == "critical":
        why = tr("A 6 on a D6*") if 6 in roll.faces("star") else tr("Two 6s or more")
        if count >= 2:
            return join((why, tr("{count} twists change nothing, but give a Spark", count=count)))
        resisted = count or 10 in roll.faces("wound")
        return join((why, tr("no D10 or twist changes that") if resisted else ""))
    if count >= 2:
        return tr("{count} twists: a disaster whatever the best die, and a Spark", count=count)
    if best(roll) < variant.success_from:
        why = tr("The best die, a {face}, fails", face=best(roll))
    elif 10 in roll.faces("wound"):
        why = tr("The {face} would succeed, but a wound die shows 10", face=best(roll))
    else:
        why = tr("The best die, a {face}, succeeds", face=best(roll))
    return join((why, trn("{n} twist", "{n} twists", count) if count else ""))


def _wound_chances(
    variant: Variant, sheet: Sheet, options: Options, chances: Mapping[str, Fraction]
) -> dict[str, Fraction]:
    found = dict.fromkeys(WOUNDS, Fraction(0))
    for result, chance in chances.items():
        if level := wounds.dealt(variant, options.danger, options.intention, result):
            found[wounds.landing(variant, sheet, level)] += chance
    return found


def bars(variant: Variant, table: ImpactTable, roll: ImpactRoll) -> tuple[Odds, ...]:
    if announced(roll):
        # The pool that was really thrown is not known.
        return ()
    options, dice = roll.options, counts(roll)
    shift = -1 if options.trame else 1
    calmed = any(term.die == "twist" and term.source == "spark" for term in roll.pool.terms)
    chances = odds.outcomes(variant, **dice)
    others = odds.outcomes(
        variant, dice["d6"], dice["star"] + shift, dice["wound"], dice["twist"] + (0 if calmed else shift)
    )
    alternative = tr("without the Trame") if options.trame else tr("with the Trame")
    results = tuple(Bar(label, chances[key], tone, others[key]) for key, (label, tone) in OUTCOMES.items())
    success = sum((chances[one] for one in SUCCESSES), Fraction(0))
    found = (Odds(tr("Exact odds"), results, alternative, success=success),)
    if options.danger == "none":
        return found
    hurt, other = (_wound_chances(variant, table.sheet or Sheet(), options, one) for one in (chances, others))
    risks = tuple(
        Bar(label, hurt[level], _WOUND_TONES.get(level, "dire"), other[level], variant.wound_hints[level])
        for level, label in WOUNDS.items()
        if hurt[level] or other[level]
    )
    return (*found, Odds(_danger_name(options), risks, alternative))


def expected(variant: Variant, roll: ImpactRoll) -> tuple[str, Mapping[str, Fraction]] | None:
    result = outcome(variant, roll)
    return (result, odds.outcomes(variant, **counts(roll))) if result and not announced(roll) else None
