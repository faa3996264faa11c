"""A roll in words and dice."""

from collections.abc import Mapping
from fractions import Fraction

from core.games.loop.roll import odds
from core.games.loop.roll.pool import Term, purpose
from core.games.loop.roll.roll_steps import LoopRoll, faces, outcome, passed, successes, times
from core.games.loop.terms import NAMES
from core.games.loop.variant import Variant, hit_faces
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.rules.roll import Face, RollDisplay, Tone, sum_line

OUTCOMES: dict[str, tuple[DisplayText, Tone]] = {
    "success": (tr("Success"), "good"),
    "failure": (tr("Failure"), "bad"),
}
_SOURCES = NAMES | {
    "item": tr("item"),
    "kept": tr("Kept dice"),
    "npc": tr("an NPC’s help"),
    "lead_dice": tr("Lead pool"),
    "modifier": tr("modifier"),
    "house": tr("modifier"),
    "dice": tr("Dice"),
}


def step_names(variant: Variant) -> dict[str, DisplayText]:
    return {
        "throw": tr("Throw"),
        "push": tr("Pushed"),
        "luck": tr("Luck"),
        "pride": variant.pride,
        "scar": tr("Scar"),
        "passed": tr("Success received"),
        "extra": tr("A forgotten die"),
    }


def _term_label(term: Term) -> DisplayText:
    if term.source == "helper":
        return tr("help from {name}", name=excerpt(term.name, 30)) if term.name else tr("help")
    return excerpt(term.name, 30) or _SOURCES.get(term.source, term.source)


def read(variant: Variant, roll: LoopRoll) -> RollDisplay:
    """Takes nothing from the variant but its nouns: the figures and the traits' names are the pool's."""
    pool, result, names = roll.pool, outcome(roll), step_names(variant)
    trait = next(
        (term for term in pool.terms if term.source == roll.options.trait), Term(roll.options.trait, 0)
    )
    hint = tr("Each {hit} is a success.", hit=hit_faces(pool.success_from))
    terms: list[tuple[DisplayText, int | str]] = [(_term_label(term), term.amount) for term in pool.terms]
    if extra := times(roll, "extra"):
        terms.append((tr("forgotten"), extra))
    count = trn("{n} die", "{n} dice", pool.dice + extra)
    total = count
    if pool.broken:
        total = tr("Broken: no dice")
    elif pool.sum < pool.least_dice == 1:
        total = tr("{dice} (one at least)", dice=count)
    elif pool.sum < pool.dice and pool.dice:
        total = tr("{dice} (the minimum)", dice=count)
    title, tone = OUTCOMES[result] if result else ("", "open")
    if result and roll.options.rival:
        # Who wins depends on another roll, which may be secret.
        title, tone = trn("{n} success", "{n} successes", successes(roll)), "plain"
    return RollDisplay(
        subject=tr("Quick roll") if pool.quick else _term_label(trait),
        breakdown="" if pool.quick and len(pool.terms) == 1 else sum_line(terms),
        total=total,
        dice=tuple(
            Face(6, face, (face or 0) >= pool.success_from, hint=hint)
            for face in (faces(roll) if result else (None,) * pool.dice)
        ),
        outcome=result,
        title=title,
        tone=tone,
        detail=_detail(variant, roll) if result else _needed(roll),
        story=_story(roll) if result else "",
        tags=(
            count,
            *(names[step] for step in ("push", "luck", "pride", "scar") for _ in range(times(roll, step))),
        ),
    )


def _needed(roll: LoopRoll) -> DisplayText:
    needed = 1 if roll.options.rival else roll.options.needed
    return trn("{n} success needed", "{n} successes needed", needed) if needed > 1 else ""


def _detail(variant: Variant, roll: LoopRoll) -> DisplayText:
    if roll.pool.broken:
        return tr("A Broken {kid} fails without dice.", kid=variant.kid)
    count, needed = successes(roll), roll.options.needed
    spare: DisplayText = ""
    if roll.options.rival:
        tally = tr("{kid} against {kid}", kid=variant.kid)
    elif purpose(roll.options) == "inspire":
        tally = trn("{n} success", "{n} successes", count)
    elif roll.pool.trouble:
        tally = trn("{n} success against the Trouble", "{n} successes against the Trouble", count)
    elif count > needed:
        tally, spare = (
            trn("{n} success", "{n} successes", count),
            tr("{spare} to spare", spare=count - needed),
        )
    else:
        tally = trn("{n} success of {needed}", "{n} successes of {needed}", count, needed=needed)
    given = trn("{n} passed by a friend", "{n} passed by friends", passed(roll)) if passed(roll) else ""
    pride = tr("one from {pride}", pride=variant.pride) if roll.took("pride") else ""
    scars = trn("one from a Scar", "{n} from Scars", times(roll, "scar")) if roll.took("scar") else ""
    return join((tally, pride, scars, given, spare))


def _story(roll: LoopRoll) -> DisplayText:
    if roll.options.rival:
        return tr("The most successes wins.")
    if purpose(roll.options) == "inspire" and outcome(roll) == "success":
        return tr("The gang is behind you: hand out your dice to those who follow the plan.")
    if roll.pool.trouble:
        return tr("It is the group’s total that decides.")
    spare = successes(roll) - roll.options.needed
    if spare < 0:
        return tr("It does not work, and the GM tells how things turn.")
    return tr("You manage it, and each spare success buys an effect.") if spare else tr("You manage it.")


def expected(roll: LoopRoll) -> tuple[str, Mapping[str, Fraction]] | None:
    """The first throw alone: whether to reroll is the player's choice, not the dice's."""
    if not roll.moves or not roll.moves[0].thrown:
        return None
    pool, needed = roll.pool, roll.options.needed
    enough = pool.hits(roll.moves[0].thrown[0].faces) >= needed
    return "success" if enough else "failure", odds.outcomes(pool.success_from, pool.dice, needed)
