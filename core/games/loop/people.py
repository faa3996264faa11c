"""NPCs who are tough or helpful: as people of the notebook, and among a campaign's settings."""

from typing import Annotated

from msgspec import Meta

from core.games.loop.sheet import MAX_BONUS, Kid
from core.games.loop.state import LoopState, LoopTable, SpecialAttribute
from core.model.forms.fields import Field, Option, Rows
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.model.values import RowsOf, Stored
from core.rules.people import Influence, PeopleRules
from core.rules.record_fields import RecordFields, RowKind

HELP_HINT = tr("An NPC never rolls. A helpful one gives 1 to 3 dice.")


class Person(Stored, frozen=True):
    special_attributes: RowsOf[SpecialAttribute] = ()
    help_dice: Annotated[int, Meta(ge=0, le=MAX_BONUS)] = 0


def _special_rows(on: RecordFields, add_label: DisplayText, hint: DisplayText) -> Rows:
    label = tr("Special attribute")
    levels = [Option(level, trn("{n} success", "{n} successes", level)) for level in (2, 3)]

    def cells(row: RecordFields, _: SpecialAttribute) -> tuple[Field, ...]:
        return row.bare_text("name", label, hint=hint), row.choice(
            "level", tr("Successes"), levels, bare=True
        )

    kind = RowKind(SpecialAttribute(), label, add_label, cells)
    return on.rows("special_attributes", tr("NPCs’ special attributes"), kind, bare=True)


def settings(state: LoopState) -> tuple[Field, ...]:
    on = RecordFields(state)
    return (
        on.toggle("strict_push", tr("No push may lead to Broken"), hidden=True),
        _special_rows(on, tr("Add an NPC’s special attribute"), tr("The caretaker: sharp-eyed")),
    )


def _fields(table: LoopTable, person: Person) -> tuple[Field, ...]:
    on, counts = RecordFields(person), (Option(count, str(count)) for count in range(MAX_BONUS + 1))
    return (
        _special_rows(on, tr("Add a special attribute"), tr("Watchful, Fast, Armoured…")),
        on.choice("help_dice", tr("Dice given when helping"), counts, hint=HELP_HINT, chips=True),
    )


def _influences(person: Person) -> tuple[Influence, ...]:
    tough = tuple(
        Influence(
            id=one.id,
            label=join((excerpt(one.name, 30) or tr("Special attribute"), str(one.level)), " "),
            preset={"needed": one.level},
        )
        for one in person.special_attributes
    )
    if not person.help_dice:
        return tough
    label = trn("Helps: +{n} die", "Helps: +{n} dice", person.help_dice)
    return (*tough, Influence(id="help", label=label, preset={"npc_dice": person.help_dice}, helps=True))


PEOPLE: PeopleRules[Kid, LoopState, Person] = PeopleRules(
    values_type=Person, fields=_fields, influences=_influences
)
