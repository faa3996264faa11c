"""A roll's odds, as the panel shows them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from core.games.own.roll import paying
from core.games.own.roll.odds import Chances, chances
from core.games.own.roll.plan import FAILING, Plan, Result
from core.games.own.roll.playing import Standing, unthrown, within_limits
from core.games.own.roll.purse import Purse
from core.games.own.roll.steps import above, in_full
from core.games.own.roll.work import Budget, TooMuchWork
from core.games.own.stored import Pool
from core.games.rulebook.own_fields import name_of
from core.model.definition import shown
from core.model.text import DisplayText, tr
from core.rules.roll import Bar, Odds

_IN_ONE_GROUP = 5


@lru_cache(maxsize=256)
def of_the_throw(plan: Plan, pool: Pool) -> Chances | None:
    """None past the budget. The chart of luck asks for those of every roll in a log."""
    standing = unthrown(plan, pool)
    with suppress(TooMuchWork):
        return chances(standing) if within_limits(standing.groups) else None
    return None


def _bars(results: Sequence[Result], odds: Chances, other: Chances | None) -> tuple[Bar, ...]:
    every, others = odds.outcomes | odds.flags, other.outcomes | other.flags if other else {}
    return tuple(
        Bar(name_of(one.of), every[one.of.id], one.of.tone, others.get(one.of.id), shown(one.of.text))
        for one in results
    )


def bars(standing: Standing, purse: Purse) -> tuple[Odds, ...]:
    """Before the throw, the first step that changes the odds is set beside them, and the others follow."""
    plan = standing.plan
    if len(plan.outcomes) == 1 and not plan.flags:
        return (Odds(tr("Odds"), (), note=tr("This roll has only one outcome.")),)
    if (odds := of_the_throw(plan, standing.pool)) is None:
        return (Odds(tr("Odds"), (), note=TooMuchWork().reason),)
    with_steps: list[tuple[DisplayText, Chances]] = []
    note: DisplayText = ""
    success = above(plan, odds, "bad") if any(one.of.tone in FAILING for one in plan.outcomes) else None
    if plan.steps and not standing.thrown and success is not None:
        paid, budget = paying.of_options(standing, purse).purse, Budget()
        for index, step in enumerate(plan.steps):
            try:
                if (stepped := chances(standing, [index], paid, budget)) != odds:
                    with_steps.append((name_of(step.of), stepped))
            except TooMuchWork:
                note = tr(
                    "Too many possible results to work out the odds with “{step}”.", step=name_of(step.of)
                )
    name, other = with_steps[0] if with_steps else ("", None)
    alternative = tr("with “{step}”", step=name) if other else ""
    outcomes = _bars(plan.outcomes, odds, other)
    besides = _bars(plan.flags, odds, other) + tuple(
        Bar(tr("Success with “{step}”", step=name), above(plan, one, "bad"), hint=in_full(plan, one))
        for name, one in with_steps[1:]
    )
    if len(outcomes) + len(besides) <= _IN_ONE_GROUP or not besides:
        return (Odds(tr("Odds"), outcomes + besides, alternative, note, success),)
    # Half of the card has no room for both a title and the step's name.
    first = Odds("" if other else tr("Odds"), outcomes, alternative, note, success)
    return first, Odds(tr("Also"), besides, alternative)
