"""A roll in words, dice and odds."""

from collections.abc import Mapping
from fractions import Fraction

from core.games.loop import odds
from core.games.loop.pool import Term
from core.games.loop.roll_steps import LoopRoll, faces, outcome, successes
from core.games.loop.state import LoopTable
from core.games.loop.terms import ATTRIBUTES, CONDITIONS, SKILLS
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.rules.roll import Bar, Face, Odds, RollDisplay, Tone, sum_line

OUTCOMES: dict[str, tuple[DisplayText, Tone]] = {
    "success": (tr("Success"), "good"),
    "failure": (tr("Failure"), "bad"),
}
STEP_NAMES: dict[str, DisplayText] = {
    "throw": tr("Throw"),
    "push": tr("Pushed"),
    "luck": tr("Luck"),
    "pride": tr("Pride"),
    "extra": tr("A forgotten die"),
}
_SOURCES: dict[str, DisplayText] = (
    ATTRIBUTES | SKILLS | CONDITIONS | {"item": tr("item"), "modifier": tr("modifier")}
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
    return RollDisplay(
        subject=tr("Quick roll") if quick else _SOURCES[roll.options.trait],
        breakdown="" if quick else sum_line(terms),
        total=total,
        dice=tuple(Face(6, face, face == 6) for face in lying) if result else (Face(6),) * pool.dice,
        outcome=result,
        title=title,
        tone=tone,
        detail=_detail(roll) if result else "",
        story=_story(roll) if result else "",
        tags=(count, *(STEP_NAMES[step] for step in ("push", "luck", "pride") if roll.took(step))),
    )


def _detail(roll: LoopRoll) -> DisplayText:
    if roll.pool.broken:
        return tr("A Broken Kid fails without dice.")
    count, needed = successes(roll), roll.options.needed
    pride = tr("one from Pride") if roll.took("pride") else ""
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
    if roll.pool.trouble:
        return tr("It is the group’s total that decides.")
    spare = successes(roll) - roll.options.needed
    if spare < 0:
        return tr("It does not work, and the GM tells how things turn.")
    return tr("You manage it, and each spare success buys an effect.") if spare else tr("You manage it.")


def bars(_: LoopTable, roll: LoopRoll) -> tuple[Odds, ...]:
    dice, needed = roll.pool.dice, roll.options.needed
    why = tr(
        "The book’s table for a pushed roll prints a little less (29% for one die). "
        "Its own rule gives these figures (30.6% for one die)."
    )
    chances = (
        Bar(tr("On the first throw"), odds.chance(dice, needed)),
        Bar(tr("With one reroll"), odds.chance(dice, needed, 1), hint=why),
        Bar(tr("With two rerolls"), odds.chance(dice, needed, 2)),
        Bar(tr("With Pride alone"), odds.chance(dice, needed - 1) if dice else Fraction(0)),
    )
    return (
        Odds(
            tr("Exact odds"),
            chances,
            note=tr("Computed from the rule: the book’s table for pushing is a little low."),
        ),
    )


def expected(roll: LoopRoll) -> tuple[str, Mapping[str, Fraction]] | None:
    """The first throw alone: whether to reroll is the player's choice, not the dice's."""
    if not roll.moves or not roll.moves[0].thrown:
        return None
    enough = roll.moves[0].thrown[0].faces.count(6) >= roll.options.needed
    return "success" if enough else "failure", odds.outcomes(roll.pool.dice, roll.options.needed)
