"""Scenes, game sessions and rest."""

from functools import partial

from msgspec.structs import replace

from core.games.brigades.sheet_fields import already_fresh
from core.games.brigades.state import BrigadesAction, BrigadesTable
from core.games.brigades.variant import Variant
from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Counter, Field
from core.model.text import tr
from core.model.values import set_at
from core.rules.game import END_SESSION, NEW_SCENE, NEW_SESSION, GameAction
from core.rules.record_fields import Questions
from core.rules.table import person_options


def _new_scene(table: BrigadesTable, _: Answers) -> BrigadesTable:
    return table.update_each(table.everyone, lambda sheet: replace(sheet, four_r_used=False))


def next_scene(table: BrigadesTable) -> BrigadesTable:
    session, scene = table.time
    return table.at_time(session, scene + 1)


def _new_session(variant: Variant, table: BrigadesTable, answers: Answers) -> BrigadesTable:
    # The last game session has ended, whether or not anyone said so.
    return _new_scene(table.update_each(table.everyone, variant.recover_fatigue), answers)


def _ask_awards(variant: Variant, table: BrigadesTable, answers: Answers) -> tuple[Counter, ...]:
    """Each character's award, which follows the common one until it is set."""
    room = {one.id: max(0, variant.max_base - one.sheet.bases.exp) for one in table.party}
    return tuple(
        Counter(
            path=(one.id,),
            label=tr("{unit} for {name}", unit=variant.exp_name, name=shown_name(one.name)),
            value=answers.number(one.id, min(answers.number("everyone"), room[one.id])),
            most=room[one.id],
            advice=""
            if room[one.id]
            else tr("{unit} stops at {most}.", unit=variant.exp_name, most=variant.max_base),
        )
        for one in table.party
    )


def _ask_end(variant: Variant, table: BrigadesTable, answers: Answers) -> tuple[Counter, ...]:
    everyone = Questions(answers).counter("everyone", tr("The same for everyone"), most=variant.max_base)
    return (*[everyone] * (len(table.party) > 1), *_ask_awards(variant, table, answers))


def _end_session(variant: Variant, table: BrigadesTable, answers: Answers) -> BrigadesTable:
    for one, award in zip(table.party, _ask_awards(variant, table, answers), strict=True):
        award.check(award.value)
        awarded = set_at(one.sheet, ("bases", "exp"), one.sheet.bases.exp + award.value)
        table = table.with_sheet(one.id, awarded)
    return table.update_each(table.everyone, variant.recover_fatigue)


def _ask_rest(table: BrigadesTable, answers: Answers) -> tuple[Field, ...]:
    if not table.campaign:
        return ()
    ask = Questions(answers, resting=tuple(one.id for one in table.party))
    return (ask.chips("resting", tr("Who rests"), person_options(table.everyone)),)


def _rest(variant: Variant, table: BrigadesTable, answers: Answers) -> BrigadesTable:
    resting = [one for one in table.everyone if not table.campaign or one.id in answers.ids("resting")]
    if not resting:
        raise Refusal(tr("Choose who rests."))
    return table.update_each(resting, variant.recover_fatigue)


def _recover(variant: Variant, table: BrigadesTable, _: Answers) -> BrigadesTable:
    if reason := already_fresh(variant, table.own_sheet):
        raise Refusal(reason)
    return table.update(table.actor_id, variant.recover_fatigue)


def actions(variant: Variant) -> tuple[BrigadesAction, ...]:
    return (
        GameAction(
            id=NEW_SCENE,
            label=tr("New important scene"),
            hint=tr("4R is available again."),
            place="time",
            resets=True,
            is_play=True,
            run=_new_scene,
        ),
        GameAction(
            id="ordinary_scene",
            label=tr("New ordinary scene"),
            hint=tr("The story moves on, but 4R does not come back."),
            place="time",
            is_play=True,
            run=lambda table, _: next_scene(table),
        ),
        GameAction(
            id=NEW_SESSION,
            label=tr("New game session"),
            hint=tr("4R is available again, and Fatigue is back to d{sides}.", sides=variant.fatigue_die),
            place="time",
            resets=True,
            run=partial(_new_session, variant),
        ),
        GameAction(
            id=END_SESSION,
            label=tr("End of the game session"),
            hint=tr(
                "The PP awards {unit}, and Fatigue is back to d{sides}.",
                unit=variant.exp_name,
                sides=variant.fatigue_die,
            ),
            place="time",
            resets=True,
            ask=partial(_ask_end, variant),
            run=partial(_end_session, variant),
        ),
        GameAction(
            id="rest",
            label=tr("Rest"),
            hint=tr("Eight hours of safe rest bring Fatigue back to d{sides}.", sides=variant.fatigue_die),
            place="time",
            resets=True,
            ask=_ask_rest,
            run=partial(_rest, variant),
        ),
        GameAction(
            id="recover_fatigue", label=tr("Recover Fatigue"), resets=True, run=partial(_recover, variant)
        ),
    )
