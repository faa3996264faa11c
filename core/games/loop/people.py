"""NPCs who are tough or helpful: as people of the notebook, and among a campaign's settings."""

from typing import Annotated

from msgspec import Meta

from core.games.loop.fields import count_chips, rows
from core.games.loop.sheet import MAX_BONUS, Kid
from core.games.loop.state import LoopState, LoopTable, SpecialAttribute
from core.games.loop.variant import Variant
from core.model.forms.fields import Choice, Field, Option, Rows, TextBox, Toggle
from core.model.text import DisplayText, excerpt, join, tr, trn
from core.model.values import RowsOf, Stored
from core.rules.people import Influence, PeopleRules

HELP_HINT = tr("An NPC never rolls. A helpful one gives 1 to 3 dice.")


class Person(Stored, frozen=True):
    special_attributes: RowsOf[SpecialAttribute] = ()
    help_dice: Annotated[int, Meta(ge=0, le=MAX_BONUS)] = 0


def _special_rows(value: tuple[SpecialAttribute, ...], add_label: DisplayText, hint: DisplayText) -> Rows:
    levels = tuple(Option(level, trn("{n} success", "{n} successes", level)) for level in (2, 3))

    def cells(one: SpecialAttribute) -> tuple[Field, ...]:
        return (
            TextBox(path=("name",), label=tr("Special attribute"), value=one.name, hint=hint),
            Choice(path=("level",), label=tr("Successes"), value=one.level, options=levels),
        )

    labels = tr("NPCs’ special attributes"), tr("Special attribute"), add_label
    return rows("special_attributes", value, SpecialAttribute(), cells, *labels)


def settings(variant: Variant, state: LoopState) -> tuple[Field, ...]:
    return (
        Toggle(
            path=("strict_push",),
            label=tr(
                "A {kid} with {count} conditions cannot push",
                count=len(variant.mild_conditions),
                kid=variant.kid,
            ),
            hint=tr(
                "The strict reading. Otherwise the {kid} may push, and is Broken from the next roll.",
                kid=variant.kid,
            ),
            value=state.strict_push,
            hidden=variant.strict_push or not variant.pushes,
        ),
        _special_rows(
            state.special_attributes, tr("Add an NPC’s special attribute"), tr("The caretaker: sharp-eyed")
        ),
    )


def _fields(table: LoopTable, person: Person) -> tuple[Field, ...]:
    return (
        _special_rows(
            person.special_attributes, tr("Add a special attribute"), tr("Watchful, Fast, Armoured…")
        ),
        count_chips("help_dice", tr("Dice given when helping"), person.help_dice, MAX_BONUS, HELP_HINT),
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
