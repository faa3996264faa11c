"""What happens to a sheet outside a roll: wounds, healing and dice received."""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from core.games.impact import wounds
from core.games.impact.sheet import MAX_BONUS, Scope, Sheet, gain_bonus
from core.games.impact.state import ImpactAction, ImpactTable
from core.games.impact.terms import SCOPES, WOUNDS
from core.games.impact.variant import Variant
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Chips, Field, Note, Option, options_of
from core.model.text import excerpt, join, tr
from core.rules.game import WORDS, GameAction
from core.rules.record_fields import Questions


def _ask_wound(variant: Variant, table: ImpactTable, answers: Answers) -> tuple[Field, ...]:
    sheet, ask = table.own_sheet, Questions(answers, level="light")
    level = ask.choice("level", tr("Wound"), wounds.wound_options(variant, sheet))
    nameless = (
        level.value not in WOUNDS or wounds.landing(variant, sheet, str(level.value)) not in variant.slots
    )
    return (level, ask.text(WORDS, tr("Name of the wound"), hidden=nameless))


def _take_wound(variant: Variant, table: ImpactTable, answers: Answers) -> ImpactTable:
    sheet = table.own_sheet
    if sheet.out:
        raise Refusal(tr("This character is already out of play."))
    if answers.text("level") not in WOUNDS:
        raise Refusal(tr("Choose a level of wound."))
    return table.with_sheet(
        table.actor_id, wounds.take_wound(variant, sheet, answers.text("level"), answers.text(WORDS))
    )


def _hurts(variant: Variant, sheet: Sheet) -> tuple[Option, ...]:
    found = []
    for level, label in WOUNDS.items():
        if level in variant.slots:
            slots = enumerate(getattr(sheet, level))
            found += [Option(f"{level}:{i}", join((label, excerpt(one.name, 30)))) for i, one in slots]
        elif getattr(sheet, level):
            found.append(Option(level, label))
    return tuple(found)


def _ask_healing(variant: Variant, table: ImpactTable, answers: Answers) -> tuple[Field, ...]:
    hurts = _hurts(variant, table.own_sheet)
    healed = answers.ids("healed", tuple(str(one.id) for one in hurts[:1]))
    return (Chips(path=("healed",), label=tr("What heals"), value=healed, options=hurts),)


def _heal(variant: Variant, table: ImpactTable, answers: Answers) -> ImpactTable:
    sheet, healed = table.own_sheet, answers.ids("healed")
    if not any(hurt.id in healed for hurt in _hurts(variant, sheet)):
        raise Refusal(tr("Choose what heals."))
    slots = {
        level: tuple(one for i, one in enumerate(getattr(sheet, level)) if f"{level}:{i}" not in healed)
        for level in variant.slots
    }
    states = {level: False for level in ("contusion", "out") if level in healed}
    return table.with_sheet(table.actor_id, wounds.confirmed(replace(sheet, **slots, **states)))


def _ask_rework(variant: Variant, table: ImpactTable, _: Answers) -> tuple[Field, ...]:
    named = join(wounds.overstated(variant, table.own_sheet), "\n")
    return (Note(path=("stacked",), label=tr("Wounds"), bare=True, strong=True, value=named),)


def _rework(variant: Variant, table: ImpactTable, _: Answers) -> ImpactTable:
    if not wounds.overstated(variant, table.own_sheet):
        raise Refusal(tr("No wound would be milder."))
    return table.with_sheet(table.actor_id, wounds.reworked(variant, table.own_sheet))


def _ask_dice(_: ImpactTable, answers: Answers) -> tuple[Field, ...]:
    ask = Questions(answers, dice=2, scope="linked")
    return (
        ask.counter("dice", "D6", least=1, most=MAX_BONUS),
        ask.choice("scope", tr("Applies to"), options_of(SCOPES), chips=True),
        ask.text(WORDS, tr("Origin of the bonus")),
    )


def _receive_dice(table: ImpactTable, answers: Answers) -> ImpactTable:
    sheet = gain_bonus(
        table.own_sheet, answers.number("dice"), answers.text(WORDS), answers.one_of("scope", get_args(Scope))
    )
    return table.with_sheet(table.actor_id, sheet)


def actions(variant: Variant) -> tuple[ImpactAction, ...]:
    return (
        GameAction(
            id="take_wound",
            label=tr("Take a wound"),
            hint=tr("A wound whose slots are full takes the next free level up."),
            ask=partial(_ask_wound, variant),
            run=partial(_take_wound, variant),
        ),
        GameAction(
            id="heal",
            label=tr("Heal a wound"),
            ask=partial(_ask_healing, variant),
            run=partial(_heal, variant),
        ),
        GameAction(
            id="rework_wounds",
            label=tr("Work the wounds out again"),
            hint=tr("These wounds were made worse by one that has been cancelled."),
            ask=partial(_ask_rework, variant),
            run=partial(_rework, variant),
        ),
        GameAction(
            id="receive_dice",
            label=tr("Receive dice"),
            hint=tr("From an ally’s manoeuvre, or from a Challenge."),
            ask=_ask_dice,
            run=_receive_dice,
        ),
    )
