"""What follows from an outcome: Liberté, Soutenir, clocks and the price of a setback."""

from collections.abc import Iterator, Mapping

from core.games.brigades import sheet
from core.games.brigades.roll.roll_steps import BrigadesRoll, outcome
from core.games.brigades.state import BrigadesConsequence, BrigadesTable
from core.games.brigades.terms import CLOCK_SIDES
from core.games.brigades.variant import Variant
from core.model.documents import Clock, shown_name
from core.model.forms.fields import Option
from core.model.log.rolls import Decision
from core.model.text import DisplayText, excerpt, join, sentence, signed, tr, trn
from core.rules.record_fields import keyed_rows
from core.rules.roll import Consequence

# By outcome and by id, the prices that change no sheet. The log keeps each with the table's words.
_STORY_PRICES: dict[str | None, dict[str, DisplayText]] = {
    "partial": {
        "used_up": tr("A resource is used up"),
        "strained": tr("A relationship is strained"),
        "incomplete": tr("The information is incomplete"),
        "delay": tr("It causes a delay"),
    },
    "failure": {
        "worse_now": tr("Things get worse at once"),
        "worse_later": tr("Things will get worse later"),
    },
    "catastrophe": {
        "destroyed": tr("A resource is destroyed"),
        "exposed": tr("A cover is blown"),
        "alliance": tr("An alliance breaks"),
    },
}


def consequences(
    variant: Variant, table: BrigadesTable, roll: BrigadesRoll
) -> tuple[BrigadesConsequence, ...]:
    result = outcome(variant, roll)
    gesture: BrigadesConsequence = Consequence(
        id="gesture",
        label=tr("The 4R gesture"),
        prompt=tr("What is your creative gesture?"),
        default=Decision(words=roll.options.gesture),
        required=True,
        apply=_log_only,
    )
    won = result in ("major", "strong")
    following = (
        _rewards(variant, table, roll, major=result == "major") if won else _prices(variant, table, roll)
    )
    return (*[gesture] * bool(roll.thrown("four_r")), *following)


def _log_only(table: BrigadesTable, _: Decision) -> BrigadesTable:
    """`read_decisions` logs the words, so they need not become the entry's note."""
    return table


def read_decisions(
    variant: Variant, roll: BrigadesRoll, decisions: Mapping[str, Decision]
) -> tuple[DisplayText, ...]:
    def line(label: DisplayText, decision: Decision) -> DisplayText:
        words = decision.words.strip()
        return sentence(tr("{field}: {change}", field=label, change=words) if words else label)

    gesture = decisions.get("gesture", Decision())
    lines = [line(tr("A 4R gesture goes with the roll"), gesture)] if gesture.words.strip() else []
    for key, label in _STORY_PRICES.get(outcome(variant, roll), {}).items():
        if key in decisions and decisions[key].ticked:
            lines.append(line(label, decisions[key]))
    return tuple(lines)


def _rewards(
    variant: Variant, table: BrigadesTable, roll: BrigadesRoll, major: bool
) -> Iterator[BrigadesConsequence]:
    if table.actor:
        yield Consequence(
            id="liberte",
            label=tr("Gain 1 Liberté"),
            apply=lambda now, _: now.update(now.actor_id, sheet.gain_liberte),
        )
    comrade = table.find(roll.options.supports)
    if comrade and comrade.sheet.fatigue < variant.fatigue_die:
        yield Consequence(
            id="support",
            label=tr(
                "{name}’s Fatigue die goes back to d{sides}",
                sides=variant.fatigue_die,
                name=excerpt(shown_name(comrade.name), 40),
            ),
            apply=lambda now, _: now.update(roll.options.supports, variant.recover_fatigue),
        )
    elif roll.options.supports and not comrade:
        yield Consequence(id="support", label=tr("The comrade recovers Fatigue, on their own sheet"))
    if major:
        yield from _clock(table, "clock_two", tr("Move a clock two steps"), for_brigade=2)


def _prices(variant: Variant, table: BrigadesTable, roll: BrigadesRoll) -> Iterator[BrigadesConsequence]:
    result = outcome(variant, roll)
    if result == "catastrophe":
        yield from _wound(variant, table, roll)
        yield from _lost_tool(variant, table, roll, tr("A tool is destroyed"))
    else:
        yield from _clock(table, "clock", tr("Move a clock one step"), for_brigade=-1)
    if result == "partial":
        yield from _lost_tool(variant, table, roll, tr("A tool is used up"))
    for key, label in _STORY_PRICES[result].items():
        yield Consequence(
            id=key, label=label, prompt=tr("In a few words"), default=Decision(False), apply=_log_only
        )
    yield Consequence(
        id="note", label=tr("Something else"), prompt=tr("What does it cost?"), default=Decision(False)
    )


def _wound(variant: Variant, table: BrigadesTable, roll: BrigadesRoll) -> Iterator[BrigadesConsequence]:
    if table.sheet and table.sheet.forme:
        points = variant.wound_forme
        if 1 in roll.faces("fatigue"):
            label = trn(
                "A serious wound: lose {n} more Forme", "A serious wound: lose {n} more Forme", points
            )
        else:
            label = trn("A serious wound: lose {n} Forme", "A serious wound: lose {n} Forme", points)
        yield Consequence(
            id="forme",
            label=label,
            default=Decision(ticked=False),
            apply=lambda now, _: now.update(now.actor_id, lambda own: sheet.lose_forme(own, points)),
        )


def _lost_tool(
    variant: Variant, table: BrigadesTable, roll: BrigadesRoll, label: DisplayText
) -> Iterator[BrigadesConsequence]:
    if table.sheet and (tools := keyed_rows(table.sheet.tools)):
        used = roll.options.in_slots("tool", variant.most_tools)
        likeliest = next(key for key in (*used, *tools) if key in tools)
        yield Consequence(
            id="tool",
            label=label,
            choices=tuple(
                Option(key, join((excerpt(tool.name, 40), variant.level_name(tool.level))))
                for key, tool in tools.items()
            ),
            default=Decision(ticked=False, choice=likeliest),
            apply=lambda now, decision: now.update(
                now.actor_id, lambda own: sheet.lose_tool(own, decision.choice)
            ),
        )


def _clock(
    table: BrigadesTable, key: str, label: DisplayText, for_brigade: int
) -> Iterator[BrigadesConsequence]:
    """Offers to move a clock by that many steps in the Brigade's favour, or against it if negative."""
    clocks = sorted(table.campaign.clocks if table.campaign else (), key=lambda clock: clock.secret)
    steps = ((clock, for_brigade if clock.side == "players" else -for_brigade) for clock in clocks)
    moves = tuple(_clock_move(clock, count) for clock, count in steps if clock.moved(count) != clock)
    if moves:
        default = Decision(ticked=False, choice=str(moves[0].id))
        yield Consequence(id=key, label=label, choices=moves, default=default, apply=_move_clock)


def _clock_move(clock: Clock, steps: int) -> Option:
    name = excerpt(shown_name(clock.name), 40)
    label = f"{name} {signed(steps)} ({clock.filled} → {clock.moved(steps).filled}/{clock.size})"
    # The rules know only the Autorité's clocks, so one that was given no side is theirs.
    return Option(f"{steps}:{clock.id}", join((label, CLOCK_SIDES[clock.side or "opposition"])))


def _move_clock(table: BrigadesTable, decision: Decision) -> BrigadesTable:
    steps, _, clock_id = decision.choice.partition(":")
    return table.move_clock(clock_id, int(steps))
