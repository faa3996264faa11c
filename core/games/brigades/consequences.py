"""What follows from an outcome: Liberté, Soutenir, clocks and the price of a setback."""

from collections.abc import Iterator, Mapping

from core.games.brigades import sheet
from core.games.brigades.roll_steps import BrigadesRoll, outcome
from core.games.brigades.state import BrigadesConsequence, BrigadesTable
from core.games.brigades.terms import level_name
from core.model.documents import Clock, shown_name
from core.model.fields import Option
from core.model.rolls import Decision
from core.model.text import DisplayText, excerpt, join, signed, tr
from core.rules.roll import Consequence


def consequences(table: BrigadesTable, roll: BrigadesRoll) -> tuple[BrigadesConsequence, ...]:
    result = outcome(roll)
    gesture: BrigadesConsequence = Consequence(
        id="gesture",
        label=tr("The 4R gesture"),
        prompt=tr("What is your creative gesture?"),
        default=Decision(words=roll.options.gesture),
        required=True,
        # `read_decisions` logs the words, so they need not become the entry's note.
        apply=lambda now, _: now,
    )
    won = result in ("major", "strong")
    following = _rewards(table, roll, major=result == "major") if won else _prices(table, roll)
    return (*[gesture] * bool(roll.thrown("four_r")), *following)


def read_decisions(roll: BrigadesRoll, decisions: Mapping[str, Decision]) -> tuple[DisplayText, ...]:
    words = decisions.get("gesture", Decision()).words.strip()
    return (tr("{field}: {change}", field=tr("The 4R gesture"), change=words),) if words else ()


def _rewards(table: BrigadesTable, roll: BrigadesRoll, major: bool) -> Iterator[BrigadesConsequence]:
    if table.actor:
        yield Consequence(
            id="liberte",
            label=tr("Gain 1 Liberté"),
            apply=lambda now, _: now.update(now.actor_id, sheet.gain_liberte),
        )
    if comrade := table.find(roll.options.supports):
        yield Consequence(
            id="support",
            label=tr("{name}’s Fatigue die goes back to d20", name=excerpt(shown_name(comrade.name), 40)),
            apply=lambda now, _: now.update(roll.options.supports, sheet.recover_fatigue),
        )
    elif roll.options.supports:
        yield Consequence(id="support", label=tr("The comrade recovers Fatigue, on their own sheet"))
    if major and (moves := (*_clock_moves(table, -2), *_clock_moves(table, 2))):
        yield Consequence(
            id="clock_two",
            label=tr("Move a clock two steps"),
            choices=moves,
            default=Decision(ticked=False, choice=str(moves[0].id)),
            apply=_move_clock,
        )


def _prices(table: BrigadesTable, roll: BrigadesRoll) -> Iterator[BrigadesConsequence]:
    if moves := _clock_moves(table, 1):
        yield Consequence(
            id="clock",
            label=tr("Advance a clock"),
            choices=moves,
            default=Decision(ticked=False, choice=str(moves[0].id)),
            apply=_move_clock,
        )
    if table.sheet and (tools := table.sheet.keyed_tools):
        likeliest = next(key for key in (roll.options.tool, roll.options.second_tool, *tools) if key in tools)
        yield Consequence(
            id="tool",
            label=tr("Lose a tool"),
            choices=tuple(
                Option(key, join((excerpt(tool.name, 40), level_name(tool.level))))
                for key, tool in tools.items()
            ),
            default=Decision(ticked=False, choice=likeliest),
            apply=lambda now, decision: now.update(
                now.actor_id, lambda own: sheet.lose_tool(own, decision.choice)
            ),
        )
    if table.sheet and table.sheet.forme:
        yield Consequence(
            id="forme",
            label=tr("Lose 1 Forme"),
            default=Decision(ticked=False),
            apply=lambda now, _: now.update(now.actor_id, sheet.lose_forme),
        )
    yield Consequence(
        id="note", label=tr("Note it in the log"), prompt=tr("What does it cost?"), default=Decision(False)
    )


def _clock_moves(table: BrigadesTable, steps: int) -> tuple[Option, ...]:
    """Public clocks first, and none that cannot move that way."""
    clocks = sorted(table.campaign.clocks if table.campaign else (), key=lambda clock: clock.secret)
    return tuple(_clock_move(clock, steps) for clock in clocks if clock.moved(steps) != clock)


def _clock_move(clock: Clock, steps: int) -> Option:
    name = excerpt(shown_name(clock.name), 40)
    label = f"{name} {signed(steps)} ({clock.filled} → {clock.moved(steps).filled}/{clock.size})"
    return Option(f"{steps}:{clock.id}", label)


def _move_clock(table: BrigadesTable, decision: Decision) -> BrigadesTable:
    steps, _, clock_id = decision.choice.partition(":")
    return table.move_clock(clock_id, int(steps))
