"""A roll in words and dice."""

from collections.abc import Mapping
from fractions import Fraction

from core.games.loop.roll import odds
from core.games.loop.roll.pool import Term, purpose
from core.games.loop.roll.roll_steps import LoopRoll, faces, outcome, successes
from core.games.loop.terms import ATTRIBUTES, CONDITIONS, SKILLS
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.rules.roll import Face, RollDisplay, Tone, sum_line

OUTCOMES: dict[str, tuple[DisplayText, Tone]] = {
    "success": (tr("Success"), "good"),
    "failure": (tr("Failure"), "bad"),
}
STEP_NAMES: dict[str, DisplayText] = {
    "throw": tr("Throw"),
    "push": tr("Pushed"),
    "luck": tr("Luck"),
    "pride": tr("Pride"),
    "passed": tr("Success received"),
    "extra": tr("A forgotten die"),
}
_SOURCES: dict[str, DisplayText] = (
    ATTRIBUTES
    | SKILLS
    | CONDITIONS
    | {
        "item": tr("item"),
        "kept": tr("Kept dice"),
        "npc": tr("an NPC’s help"),
        "lead_dice": tr("Lead pool"),
        "modifier": tr("modifier"),
    }
)


def _term_label(term: Term) -> DisplayText:
    if term.source == "helper":
        return tr("help from {name}", name=excerpt(term.name, 30)) if term.name else tr("help")
    return excerpt(term.name, 30) or _SOURCES.get(term.source, term.source)


def read(roll: LoopRoll) -> RollDisplay:
    pool, result = roll.pool, outcome(roll)
    quick = any(term.source == "dice" for term in pool.terms)
    lying = faces(roll)
    terms: list[tuple[DisplayText, int | str]] = [(_term_label(term), term.amount) for term in pool.terms]
    if extra := sum(move.step == "extra" for move in roll.moves):
        terms.append((tr("forgotten"), extra))
    count = trn("{n} die", "{n} dice", pool.dice + extra)
    total = count
    if pool.broken:
        total = tr("Broken: no dice")
    elif pool.sum < 1:
        total = tr("{dice} (one at least)", dice=count)
    title, tone = OUTCOMES[result] if result else ("", "open")
    if result and roll.options.rival:
        # Who wins depends on another roll, which may be secret.
        title, tone = trn("{n} success", "{n} successes", successes(roll)), "plain"
    return RollDisplay(
        subject=tr("Quick roll") if quick else _SOURCES[roll.options.trait],
        breakdown="" if quick else sum_line(terms),
        total=total,
        dice=tuple(
            Face(6, face, face == 6, hint=tr("Each 6 is a success."))
            for face in (lying if result else (None,) * pool.dice)
        ),
        outcome=result,
        title=title,
        tone=tone,
        detail=_detail(roll) if result else _needed(roll),
        story=_story(roll) if result else "",
        tags=(count, *(STEP_NAMES[step] for step in ("push", "luck", "pride") if roll.took(step))),
    )


def _needed(roll: LoopRoll) -> DisplayText:
    needed = 1 if roll.options.rival else roll.options.needed
    return trn("{n} success needed", "{n} successes needed", needed) if needed > 1 else ""


def _detail(roll: LoopRoll) -> DisplayText:
    if roll.pool.broken:
        return tr("A Broken Kid fails without dice.")
    count, needed = successes(roll), roll.options.needed
    passed = count - faces(roll).count(6) - roll.took("pride")
    pride = join(
        (
            tr("one from Pride") if roll.took("pride") else "",
            trn("{n} passed by a friend", "{n} passed by friends", passed) if passed else "",
        )
    )
    if roll.options.rival:
        return join((tr("Kid against Kid"), pride))
    if purpose(roll.options) == "inspire":
        return join((trn("{n} success", "{n} successes", count), pride))
    if roll.pool.trouble:
        return join(
            (trn("{n} success against the Trouble", "{n} successes against the Trouble", count), pride)
        )
    if count > needed:
        return join(
            (trn("{n} success", "{n} successes", count), pride, tr("{spare} to spare", spare=count - needed))
        )
    return join((trn("{n} success of {needed}", "{n} successes of {needed}", count, needed=needed), pride))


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
    enough = roll.moves[0].thrown[0].faces.count(6) >= roll.options.needed
    return "success" if enough else "failure", odds.outcomes(roll.pool.dice, roll.options.needed)
