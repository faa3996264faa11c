"""Downtime: a few actions for each Brigadiste, as one event."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from core.games.brigades.downtime_actions import DowntimeAction, DowntimeTurn, downtime_actions
from core.games.brigades.state import BrigadesAction, BrigadesTable
from core.games.brigades.time_actions import next_scene
from core.games.brigades.variant import Variant
from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Choice, Field, Note, Option
from core.model.log.entry import Deed
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.rules.game import GameAction
from core.rules.record_fields import Questions


def _options(actions: Mapping[str, DowntimeAction], used_up: Collection[str]) -> Iterator[Option]:
    yield Option("", tr("No action"))
    for key, action in actions.items():
        yield Option(
            key, action.label, action.hint, tr("An action counts only once.") if key in used_up else ""
        )


class _Plan(Struct):
    """What the answers so far come to. Each action sees the table as the earlier ones leave it."""

    table: BrigadesTable
    # By character.
    questions: dict[str, list[Field]] = {}
    chosen: dict[str, int] = {}
    deeds: list[Deed] = []
    faults: list[DisplayText] = []


def _plan(variant: Variant, table: BrigadesTable, answers: Answers) -> _Plan:
    plan, actions = _Plan(table), downtime_actions(variant)
    for one in table.party:
        plan.table = replace(plan.table, actor_id=one.id)
        keys = [f"{one.id}:{number}" for number in range(1, variant.downtime_actions + 1)]
        picked = [answers.one_of(key, ("", *actions), "") for key in keys]
        plan.chosen[one.id] = sum(map(bool, picked))
        questions = plan.questions.setdefault(one.id, [])
        for number, (key, kind) in enumerate(zip(keys, picked, strict=True), 1):
            label = tr("Action {number}", number=number)
            # The next action is offered once this one is chosen.
            early = not any(picked[max(0, number - 2) :]) and number > 1
            used_up = () if variant.repeat_actions else picked[: number - 1]
            options = _options(actions, used_up)
            choice = Questions(answers).choice(key, label, options, tiles=3, optional=True, hidden=early)
            questions.append(choice)
            if kind:
                turn = DowntimeTurn(variant, plan.table, answers, f"{key}:{kind}:")
                questions += _take(plan, choice, actions[kind], turn, one.name)
    plan.table = replace(plan.table, actor_id=table.actor_id)
    return plan


def _take(plan: _Plan, choice: Choice, action: DowntimeAction, turn: DowntimeTurn, name: str) -> list[Field]:
    """Adds the action to the plan, or why it cannot be taken, and returns its questions."""
    kind = str(choice.value)
    try:
        choice.check(kind)
        plan.table, words = action.take(turn)
        plan.deeds.append(Deed(kind, name if plan.table.campaign else "", words, plan.table.actor_id))
    except Refusal as refusal:
        where = join((excerpt(shown_name(name), 40), action.label))
        plan.faults.append(tr("{field}: {cause}", field=where, cause=refusal.reason))
    return turn.questions


def _ask(variant: Variant, table: BrigadesTable, answers: Answers) -> tuple[Field, ...]:
    plan, party = _plan(variant, table, answers), table.party
    if len(party) < 2:
        return tuple(plan.questions[party[0].id]) if party else ()
    names = {one.id: excerpt(shown_name(one.name), 24) for one in party}
    shown = answers.text("who") if answers.text("who") in names else party[0].id
    who = Choice(
        path=("who",),
        label=tr("Whose actions"),
        bare=True,
        value=shown,
        options=tuple(
            Option(key, name, worth=f"{plan.chosen[key]}/{variant.downtime_actions}")
            for key, name in names.items()
        ),
        tiles=min(3, len(party)),
    )
    idle = join((name for key, name in names.items() if not plan.chosen[key] and key != shown), ", ")
    waiting = tr("No action yet: {names}.", names=idle)
    return (
        who,
        *plan.questions[shown],
        Note(path=("waiting",), label=waiting, bare=True, value=waiting, hidden=not idle),
    )


def _run(variant: Variant, table: BrigadesTable, answers: Answers) -> BrigadesTable:
    if not table.party:
        raise Refusal(tr("No Brigadiste is at the table."))
    plan = _plan(variant, table, answers)
    if plan.faults or not plan.deeds:
        raise Refusal(join(plan.faults, "\n") or tr("Choose at least one action."))
    return next_scene(plan.table)


def downtime(variant: Variant) -> BrigadesAction:
    return GameAction(
        id="downtime",
        label=tr("Downtime"),
        hint=trn(
            "Between two Situations, each Brigadiste takes {n} action, with no roll.",
            "Between two Situations, each Brigadiste takes up to {n} actions, with no roll.",
            variant.downtime_actions,
        ),
        place="time",
        long=True,
        ask=partial(_ask, variant),
        run=partial(_run, variant),
        deeds=lambda table, answers: tuple(_plan(variant, table, answers).deeds),
        deed_names={key: action.label for key, action in downtime_actions(variant).items()},
    )
