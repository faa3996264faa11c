"""What is done about Scars outside a roll: their d6, saving a Teen, and erasing them."""

from functools import partial

from msgspec.structs import replace

from core.games.flood.sheet import SIDES, Teen, as_teen
from core.games.flood.sheet_fields import can_be_saved
from core.games.flood.variant import FloodVariant, risk_in_words
from core.games.loop import actions as kids
from core.games.loop.state import LoopAction, LoopTable
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Field, Note, Option
from core.model.text import DisplayText, excerpt, join, tr
from core.model.values import set_at
from core.rules.dice import Dice, random_source
from core.rules.game import GameAction
from core.rules.record_fields import Questions, keyed_rows


def scar_options(teen: Teen, accepted: bool) -> tuple[Option, ...]:
    """By their keys in `keyed_rows`."""
    rows = keyed_rows(teen.scars).items()
    return tuple(
        Option(key, excerpt(one.name, 40) or tr("Scar")) for key, one in rows if one.accepted == accepted
    )


def _due(teen: Teen) -> int:
    """The place of the first Scar whose d6 is still to be thrown."""
    for index, scar in enumerate(teen.scars):
        if scar.awaits_die:
            return index
    raise Refusal(tr("No Scar is waiting for its d6."))


def _ask_die(table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    if not answers.flag("real"):
        return ()
    teen, faces = as_teen(table.own_sheet), (Option(face, str(face)) for face in range(1, SIDES + 1))
    return (
        Note(path=("risk",), label=tr("Scar"), bare=True, value=risk_in_words(teen.scars[_due(teen)].risk)),
        Questions(answers, face=SIDES).choice("face", tr("The Scar’s d6"), faces, chips=True),
    )


def _throw(table: LoopTable, answers: Answers) -> LoopTable:
    teen = as_teen(table.own_sheet)
    index = _due(teen)
    if answers.flag("real"):
        face = answers.one_of("face", range(1, SIDES + 1))
    else:
        (face,) = random_source()(Dice("d6", SIDES, 1)).faces
    thrown = set_at(teen, ("scars", index, "die"), face)
    removed = teen.removed or face <= teen.scars[index].risk
    return table.with_sheet(table.actor_id, replace(thrown, removed=removed))


def rescue_rule(variant: FloodVariant) -> DisplayText:
    skills = join(map(variant.skills.get, ("lead", "move", "contact")), ", ")
    return tr(
        "Another Teen can save one whom the d6 removes, with a successful roll ({skills}). "
        "No one is saved from a sixth Scar.",
        skills=skills,
    )


def _ask_rescue(_: LoopTable, answers: Answers) -> tuple[Field, ...]:
    return (Questions(answers, succeeded=True).toggle("succeeded", tr("The other Teen’s roll succeeded")),)


def _rescue(variant: FloodVariant, table: LoopTable, answers: Answers) -> LoopTable:
    teen = as_teen(table.own_sheet)
    if not (can_be_saved(variant, teen) and answers.flag("succeeded")):
        raise Refusal(rescue_rule(variant))
    return table.with_sheet(table.actor_id, replace(teen, removed=False))


def _ask_erase(table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    accepted = scar_options(as_teen(table.own_sheet), accepted=True)
    ask = Questions(answers, scars=tuple(str(one.id) for one in accepted))
    return (ask.chips("scars", tr("Accepted Scars"), accepted),)


def _erase(table: LoopTable, answers: Answers) -> LoopTable:
    teen, chosen = as_teen(table.own_sheet), answers.ids("scars")
    kept = tuple(one for key, one in keyed_rows(teen.scars).items() if not (one.accepted and key in chosen))
    if kept == teen.scars:
        raise Refusal(tr("Choose an accepted Scar."))
    return table.with_sheet(table.actor_id, replace(teen, scars=kept))


def actions(variant: FloodVariant) -> tuple[LoopAction, ...]:
    rescue: LoopAction = GameAction(
        id="rescue",
        label=tr("Saved by a friend"),
        hint=rescue_rule(variant),
        ask=_ask_rescue,
        run=partial(_rescue, variant),
    )
    return (
        *kids.actions(variant),
        GameAction(id="scar_die", label=tr("The Scar’s d6"), throws=True, ask=_ask_die, run=_throw),
        *([rescue] if variant.long_campaign else []),
        GameAction(
            id="erase_scars",
            label=tr("Erase Scars"),
            hint=tr("After a heroic or life-changing game session, the table may erase accepted Scars."),
            ask=_ask_erase,
            run=_erase,
        ),
    )
