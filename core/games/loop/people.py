"""A person of the notebook: an NPC who is tough, helpful, or both."""

from typing import Annotated

from msgspec import Meta

from core.games.loop.sheet import MAX_BONUS, Kid
from core.games.loop.state import LoopState, LoopTable, SpecialAttribute, special_attribute_rows
from core.model.forms.fields import Choice, Field, Option
from core.model.text import excerpt, join, tr, trn
from core.model.values import RowsOf, Stored
from core.rules.people import Influence, PeopleRules


class Person(Stored, frozen=True):
    special_attributes: RowsOf[SpecialAttribute] = ()
    help_dice: Annotated[int, Meta(ge=0, le=MAX_BONUS)] = 0


def _fields(table: LoopTable, person: Person) -> tuple[Field, ...]:
    dice = Choice(
        path=("help_dice",),
        label=tr("Dice given when helping"),
        hint=tr("An NPC never rolls. A helpful one gives 1 to 3 dice."),
        value=person.help_dice,
        options=tuple(Option(count, str(count)) for count in range(MAX_BONUS + 1)),
        chips=True,
    )
    rows = special_attribute_rows(
        person.special_attributes, tr("Add a special attribute"), tr("Watchful, Fast, Armoured…")
    )
    return (rows, dice)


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
