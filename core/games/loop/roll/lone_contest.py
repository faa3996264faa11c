"""Kid against Kid, when the other Kid has no sheet here: their successes are told as the roll ends."""

from collections.abc import Iterator, Mapping
from functools import reduce

from core.games.loop.sheet import Kid
from core.games.loop.state import LoopConsequence
from core.games.loop.variant import Variant
from core.model.forms.fields import Option
from core.model.log.rolls import Decision
from core.model.text import DisplayText, tr
from core.rules.roll import Consequence, Offer

# The most that the list offers for the other Kid, unless it takes more to beat this roll.
_USUAL_MOST = 8


def _verdict(own: int, theirs: int) -> DisplayText:
    if own == theirs:
        return tr("A tie, {own} to {theirs}: something interrupts you.", own=own, theirs=theirs)
    if own > theirs:
        return tr("You win, {own} to {theirs}.", own=own, theirs=theirs)
    return tr("You lose, {own} to {theirs}.", own=own, theirs=theirs)


def _counts(most: int) -> tuple[Option, ...]:
    return tuple(Option(str(count), str(count)) for count in range(most + 1))


def verdict_line(words: DisplayText) -> tuple[LoopConsequence, ...]:
    return (Consequence(id="verdict", label=words, required=True),)


def settling(variant: Variant, kid: Kid, own: int) -> LoopConsequence:
    """Asks for the other Kid's successes and, on a tie with these `own`, what each buys."""

    def after_rolls(told: Decision) -> Iterator[LoopConsequence]:
        if not told.choice:
            return
        if int(told.choice) != own:
            yield from verdict_line(_verdict(own, int(told.choice)))
        elif kid.broken:
            yield _rival_buys(variant, own, own)
        else:
            yield _buying(variant, kid, own)

    return Consequence(
        id="rival",
        label=tr("The other {kid}’s successes", kid=variant.kid),
        required=True,
        choices=(Option("", "?"), *_counts(max(_USUAL_MOST, own + 1))),
        follow_ups=after_rolls,
    )


def _buying(variant: Variant, kid: Kid, tied_at: int) -> LoopConsequence:
    return Consequence(
        id="bought",
        label=tr("Each condition buys a success"),
        offers=tuple(
            Offer(one, variant.conditions[one], variant.hints[one]) for one in variant.next_conditions(kid)
        ),
        budget=len(variant.next_conditions(kid)),
        chips=True,
        apply=lambda table, decision: table.update(
            table.actor_id, lambda now: reduce(variant.take_condition, decision.picks, now)
        ),
        follow_ups=lambda decision: (_rival_buys(variant, tied_at + len(decision.picks), tied_at),),
    )


def _rival_buys(variant: Variant, own: int, tied_at: int) -> LoopConsequence:
    return Consequence(
        id="rival_bought",
        label=tr("The other {kid} buys", kid=variant.kid),
        required=True,
        choices=_counts(len(variant.conditions)),
        default=Decision(choice="0"),
        follow_ups=lambda decision: verdict_line(_verdict(own, tied_at + int(decision.choice))),
    )


def in_words(own: int, decisions: Mapping[str, Decision]) -> tuple[DisplayText, ...]:
    told = [decisions[key].choice for key in ("rival", "rival_bought") if key in decisions]
    # An imported entry can hold anything.
    if not told or not all(count.isdecimal() and len(count) < 4 for count in told):
        return ()
    return (_verdict(own + len(decisions.get("bought", Decision()).picks), sum(map(int, told))),)
