"""A person of the notebook: the Danger of facing them, and the Challenge prepared for it."""

from functools import partial

from core.games.impact.challenge.gm_actions import why_no_start
from core.games.impact.roll.roll_form import danger_options
from core.games.impact.sheet import Sheet
from core.games.impact.state import ImpactState, ImpactTable
from core.games.impact.terms import DANGERS, Danger
from core.games.impact.variant import Variant
from core.model.documents import shown_name
from core.model.forms.fields import ActionButton, Field, Option
from core.model.text import excerpt, join, tr
from core.model.values import Stored
from core.rules.people import Influence, PeopleRules
from core.rules.record_fields import RecordFields


class Person(Stored, frozen=True):
    danger: Danger = "none"
    # The id of a Challenge of the campaign. It may have been played or deleted since.
    challenge: str = ""


def _fields(variant: Variant, table: ImpactTable, person: Person) -> tuple[Field, ...]:
    state = table.state or ImpactState()
    offered = [Option(one.id, excerpt(shown_name(one.name), 60)) for one in state.challenges]
    if person.challenge and all(option.id != person.challenge for option in offered):
        offered.append(
            Option(person.challenge, tr("A Challenge") if table.state is None else tr("Played or deleted"))
        )
    own, hint = RecordFields(person), tr("Challenges are prepared at the table.")
    return (
        own.choice("danger", tr("Danger"), danger_options(variant, "act"), chips=True),
        own.choice("challenge", tr("Prepared Challenge"), (Option("", "—"), *offered), hint=hint),
    )


def _influences(person: Person) -> tuple[Influence, ...]:
    if person.danger == "none":
        return ()
    label = join((tr("Danger"), DANGERS[person.danger]), " ")
    return (Influence(id="danger", label=label, preset={"danger": person.danger}),)


def _actions(table: ImpactTable, person: Person) -> tuple[ActionButton, ...]:
    return tuple(
        ActionButton(
            label=tr("Start the Challenge “{name}”", name=excerpt(shown_name(one.name), 40)),
            action_id="challenge_start",
            preset={"challenge": one.id},
            disabled=why_no_start(table, one),
        )
        for one in (table.state.prepared if table.state else ())
        if one.id == person.challenge
    )


def people_rules(variant: Variant) -> PeopleRules[Sheet, ImpactState, Person]:
    return PeopleRules(
        values_type=Person, fields=partial(_fields, variant), influences=_influences, actions=_actions
    )
