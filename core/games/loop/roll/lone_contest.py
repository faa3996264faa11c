"""Kid against Kid, when the other Kid has no sheet here: their successes are told as the roll ends."""

from collections.abc import Iterator, Mapping
from functools import reduce

from core.games.loop.sheet import Kid, take_condition
from core.games.loop.state import LoopConsequence
from core.games.loop.terms import CONDITIONS, HINTS, MILD
from core.model.forms.fields import Option
from core.model.log.rolls import Decision
from core.model.text import DisplayText, tr
from core.rules.roll import Consequence, Offer

# The most that the list offers for the other Kid, unless it takes more to beat this roll.
_USUAL_MOST = 8


def verdict(own: int, theirs: int) -> DisplayText:
    if own == theirs:
        return tr("A tie, {own} to {theirs}: something interrupts you.", own=own, theirs=theirs)
    if own > theirs:
        return tr("You win, {own} to {theirs}.", own=own, theirs=theirs)
    return tr("You lose, {own} to {theirs}.", own=own, theirs=theirs)


def _counts(most: int) -> tuple[Option, ...]:
    return tuple(Option(str(count), str(count)) for count in range(most + 1))


def _verdict_line(own: int, theirs: int) -> tuple[LoopConsequence, ...]:
    return (Consequence(id="verdict", label=verdict(own, theirs), required=True),)


def settling(kid: Kid, own: int) -> LoopConsequence:
    def after_rolls(told: Decision) -> Iterator[LoopConsequence]:
        if not told.choice:
            return
        if int(told.choice) != own:
            yield from _verdict_line(own, int(told.choice))
        elif kid.broken:
            yield _rival_buys(own, own)
        else:
            yield _buying(kid, own)

    return Consequence(
        id="rival",
        label=tr("The other Kid’s successes"),
        required=True,
        choices=(Option("", "?"), *_counts(max(_USUAL_MOST, own + 1))),
        follow_ups=after_rolls,
    )


def _buying(kid: Kid, tied_at: int) -> LoopConsequence:
    return Consequence(
        id="bought",
        label=tr("Each condition buys a success"),
        offers=tuple(Offer(one, CONDITIONS[one], HINTS[one]) for one in kid.next_conditions),
        budget=len(kid.next_conditions),
        chips=True,
        apply=lambda table, decision: table.update(
            table.actor_id, lambda now: reduce(take_condition, decision.picks, now)
        ),
        follow_ups=lambda decision: (_rival_buys(tied_at + len(decision.picks), tied_at),),
    )


def _rival_buys(own: int, tied_at: int) -> LoopConsequence:
    return Consequence(
        id="rival_bought",
        label=tr("The other Kid buys"),
        required=True,
        choices=_counts(len(MILD) + 1),
        default=Decision(choice="0"),
        follow_ups=lambda decision: _verdict_line(own, tied_at + int(decision.choice)),
    )


def in_words(own: int, decisions: Mapping[str, Decision]) -> tuple[DisplayText, ...]:
    told = [decisions[key].choice for key in ("rival", "rival_bought") if key in decisions]
    # An imported entry can hold anything.
    if not told or not all(count.isdecimal() and len(count) < 4 for count in told):
        return ()
    return (verdict(own + len(decisions.get("bought", Decision()).picks), sum(map(int, told))),)
