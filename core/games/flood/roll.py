"""What Scars add to the family's roll: a success, a warning before a push, and a Scar to write."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from core.games.flood.actions import scar_options
from core.games.flood.sheet import SIDES, Scar, Teen, as_teen
from core.games.flood.variant import FloodVariant, risk_in_words
from core.games.loop.roll import consequences as kids
from core.games.loop.roll import odds, roll_odds, roll_rules, roll_steps
from core.games.loop.roll.quick_roll import quick_rules
from core.games.loop.roll.roll_steps import LoopRoll, times
from core.games.loop.state import LoopConsequence, LoopTable
from core.model.documents import shown_name
from core.model.log.rolls import Decision
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.model.values import set_at
from core.rules.record_fields import keyed_rows
from core.rules.roll import Bar, Consequence, Odds, Step, StepKey


def _pushed_to_broken(roll: LoopRoll) -> bool:
    return any(move.step == "push" and move.choice == "broken" for move in roll.moves)


def _next_scar(variant: FloodVariant, teen: Teen) -> DisplayText:
    return join((tr("Broken leaves a Scar."), risk_in_words(variant.risk(len(teen.scars) + 1))), " ")


def _scar_step(variant: FloodVariant, table: LoopTable, roll: LoopRoll, shame: Step) -> tuple[Step, ...]:
    """Nothing for a Teen who has no Scar to use."""
    teen = as_teen(table.sheet) if table.sheet else None
    if teen and _pushed_to_broken(roll):
        # The Scar of this very push counts from the next roll, as Broken does.
        teen = replace(teen, scars=teen.scars[:-1])
    choices = scar_options(teen, accepted=False) if teen else ()
    if teen and not (choices or roll.took("scar")):
        return ()
    most = variant.scars_per_roll
    reason: DisplayText = ""
    if roll.pool.broken:
        reason = shame.unavailable
    elif times(roll, "scar") >= most:
        reason = trn("One Scar per roll.", "{n} Scars per roll at most.", most)
    elif teen and not choices:
        reason = tr("Every Scar is accepted.")
    hint = tr("A Scar adds one success, once ever. It is then accepted.")
    return (replace(shame, id="scar", label=tr("Scar"), hint=hint, choices=choices, unavailable=reason),)


def _steps(variant: FloodVariant, table: LoopTable, roll: LoopRoll) -> tuple[Step, ...]:
    steps: list[Step] = []
    for step in roll_steps.steps(variant, table, roll):
        if step.warning and table.sheet:
            step = replace(step, warning=join((step.warning, _next_scar(variant, as_teen(table.sheet))), " "))
        steps += (step, *(_scar_step(variant, table, roll, step) if step.id == "pride" else ()))
    return tuple(steps)


def _pay(variant: FloodVariant, table: LoopTable, roll: LoopRoll) -> LoopTable:
    move = roll.moves[-1]
    if move.step != "scar" or table.sheet is None:
        return roll_steps.pay(variant, table, roll)
    teen = as_teen(table.sheet)
    scars = keyed_rows(teen.scars).items()
    used = tuple(replace(one, accepted=True) if key == move.choice else one for key, one in scars)
    return table.with_sheet(table.actor_id, replace(teen, scars=used))


def _odds(variant: FloodVariant, table: LoopTable, roll: LoopRoll) -> tuple[Odds, ...]:
    (shown,) = roll_odds.bars(variant, table, roll)
    if table.sheet is None or roll.pool.broken:
        return (shown,)
    teen, bars = as_teen(table.sheet), list(shown.bars)
    missing = roll.options.needed - roll.pool.passed
    chance = partial(odds.chance, roll.pool.success_from, roll.pool.dice)
    if not roll.options.rival and (roll.took("scar") or scar_options(teen, accepted=False)):
        bars.append(Bar(tr("With a Scar alone"), chance(missing - 1)))
        if missing > 1 and (roll.took("pride") or not teen.pride_used):
            bars.append(Bar(tr("With Shame and a Scar"), chance(missing - 2)))
    breaks = variant.next_conditions(teen) == ("broken",) and roll_steps.pushes_left(variant, table, roll)
    if breaks and (risk := variant.risk(len(teen.scars) + 1)):
        bars.append(Bar(tr("Leaving play, if you push"), Fraction(risk, SIDES), "bad"))
    return (replace(shown, bars=tuple(bars)),)


def _writing(key: str, character_id: str, name: str, note: DisplayText) -> tuple[LoopConsequence, ...]:
    """Gives its words to the Scar that the Teen has just gained, then tells of its d6."""

    def write(table: LoopTable, decision: Decision) -> LoopTable:
        found = table.find(character_id)
        scars = as_teen(found.sheet).scars if found else ()
        if not scars or scars[-1].name:
            return table
        path, words = ("scars", len(scars) - 1, "name"), decision.words.strip()
        return table.update(character_id, lambda teen: set_at(teen, path, words))

    label = tr("{name}’s new Scar", name=excerpt(shown_name(name), 30))
    words = Consequence(id=key, label=label, prompt=tr("What it left in you"), required=True, apply=write)
    return (words, Consequence(id=f"{key}:die", label=note, required=True)) if note else (words,)


def _with_its_scar(
    variant: FloodVariant, table: LoopTable, roll: LoopRoll, one: LoopConsequence
) -> LoopConsequence:
    """A consequence that makes a Teen Broken goes on to ask for the Scar."""
    who = table.actor if one.id == "condition" else table.find(roll.options.helper)
    if who is None or [option.id for option in one.choices] != ["broken"]:
        return one
    note = _die_note(variant.risk(len(as_teen(who.sheet).scars) + 1))
    return replace(one, follow_ups=lambda _: _writing(f"scar:{one.id}", who.id, who.name, note))


def _die_note(risk: int) -> DisplayText:
    thrown = tr("Throw it from the sheet or the card.") if Scar(risk=risk).awaits_die else ""
    return join((risk_in_words(risk), thrown), " ") if risk else ""


def _consequences(variant: FloodVariant, table: LoopTable, roll: LoopRoll) -> tuple[LoopConsequence, ...]:
    found = [_with_its_scar(variant, table, roll, one) for one in kids.consequences(variant, table, roll)]
    if table.actor and _pushed_to_broken(roll) and (scars := as_teen(table.actor.sheet).scars):
        found[:0] = _writing("scar", table.actor.id, table.actor.name, _die_note(scars[-1].risk))
    return tuple(found)


def rolls(variant: FloodVariant) -> roll_rules.Rolls:
    steps = partial(_steps, variant)
    rules = roll_rules.roll_rules(variant)
    return replace(
        rules,
        steps=steps,
        pay=partial(_pay, variant),
        odds=partial(_odds, variant),
        consequences=partial(_consequences, variant),
        step_keys={**rules.step_keys, "scar": StepKey("Q", tr("Scar"))},
        quick=quick_rules(variant, steps, shame=("pride", 1), scar=("scar", variant.scars_per_roll)),
    )
