"""The part of a Kid's sheet that adds dice: items, and the dice kept from effects."""

from core.games.loop.sheet import MAX_BONUS, MAX_LEAD, MAX_PASSED, Item, KeptDice, Kid
from core.games.loop.variant import Variant
from core.model.forms.fields import Field, Group, Note, Option, Section, options_of
from core.model.text import signed, tr
from core.rules.record_fields import RecordFields, RowKind

_BONUSES = tuple(Option(bonus, signed(bonus)) for bonus in range(1, MAX_BONUS + 1))


def items_section(variant: Variant, kid: Kid) -> Section:
    on, hints = RecordFields(kid), variant.hints
    tied = {one.skill: variant.name_of(one.skill) for one in kid.items if one.skill}
    skills = (Option("", tr("Any skill")), *options_of({**variant.skills, **tied}))

    def item_cells(row: RecordFields, _: Item) -> tuple[Field, ...]:
        return (
            row.bare_text("name", tr("Item")),
            row.choice("skill", tr("Item’s skill"), skills, bare=True),
            row.choice("bonus", tr("Item’s bonus"), _BONUSES, bare=True, hint=hints["items"]),
        )

    def kept_cells(row: RecordFields, _: KeptDice) -> tuple[Field, ...]:
        return (
            row.text("name", tr("What they are for"), bare=True),
            row.choice("dice", tr("Kept dice"), _BONUSES, bare=True, hint=hints["kept_dice"]),
        )

    told = tr("Iconic item lost"), tr("Iconic item back")
    iconic = (
        on.bare_text("iconic_item", tr("Iconic item"), hint=tr("Your iconic item")),
        Note(
            path=("iconic_bonus",),
            label=tr("Bonus"),
            bare=True,
            value=tr("iconic, +2"),
            hint=hints["iconic_item"],
        ),
        on.toggle("iconic_lost", told[0], told=told, caption=tr("Lost"), chip=True),
    )
    kept = RowKind(KeptDice(), tr("Kept dice"), tr("Add kept dice"), kept_cells)
    fields = (
        Group(path=("iconic",), label=tr("Iconic item"), fields=iconic),
        on.rows("items", tr("Items"), RowKind(Item(), tr("Item"), tr("Add an item"), item_cells), bare=True),
        on.rows("kept_dice", kept.label, kept, hidden=not kid.kept_dice),
        on.counter(
            "passed", tr("Successes received"), most=MAX_PASSED, hint=hints["passed"], hidden=not kid.passed
        ),
        on.counter(
            "lead_dice", tr("Lead pool"), most=MAX_LEAD, hint=hints["lead_dice"], hidden=not kid.lead_dice
        ),
    )
    return Section(id="items", title=tr("Items"), fields=fields)
