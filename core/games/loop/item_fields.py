"""The part of a Kid's sheet that adds dice: items, and the dice kept from effects."""

from msgspec.structs import replace

from core.games.loop.fields import rows
from core.games.loop.sheet import MAX_BONUS, MAX_LEAD, MAX_PASSED, Item, KeptDice, Kid
from core.games.loop.variant import Variant
from core.model.forms.fields import (
    Choice,
    Counter,
    Field,
    Group,
    Note,
    Option,
    Section,
    TextBox,
    Toggle,
    options_of,
)
from core.model.text import DisplayText, signed, tr

_BONUSES = tuple(Option(bonus, signed(bonus)) for bonus in range(1, MAX_BONUS + 1))


def items_section(variant: Variant, kid: Kid) -> Section:
    hints, skills = variant.hints, (Option("", tr("Any skill")), *options_of(variant.skills))

    def item_cells(item: Item) -> tuple[Field, ...]:
        return (
            TextBox(path=("name",), label=tr("Item"), value=item.name, hint=tr("Item")),
            Choice(path=("skill",), label=tr("Item’s skill"), value=item.skill, options=skills),
            Choice(
                path=("bonus",),
                label=tr("Item’s bonus"),
                value=item.bonus,
                options=_BONUSES,
                hint=hints["items"],
            ),
        )

    def kept_cells(kept: KeptDice) -> tuple[Field, ...]:
        return (
            TextBox(path=("name",), label=tr("What they are for"), value=kept.name),
            Choice(path=("dice",), label=label, value=kept.dice, options=_BONUSES, hint=hints["kept_dice"]),
        )

    def received(key: str, label: DisplayText, value: int, most: int) -> Counter:
        return Counter(path=(key,), label=label, value=value, most=most, hint=hints[key], hidden=not value)

    label = tr("Kept dice")
    kept = rows("kept_dice", kid.kept_dice, KeptDice(), kept_cells, label, label, tr("Add kept dice"))
    fields = (
        _iconic(variant, kid),
        rows("items", kid.items, Item(), item_cells, tr("Items"), tr("Item"), tr("Add an item")),
        replace(kept, bare=False, hidden=not kid.kept_dice),
        received("passed", tr("Successes received"), kid.passed, MAX_PASSED),
        received("lead_dice", tr("Lead pool"), kid.lead_dice, MAX_LEAD),
    )
    return Section(id="items", title=tr("Items"), fields=fields)


def _iconic(variant: Variant, kid: Kid) -> Group:
    label, hint = tr("Iconic item"), variant.hints["iconic_item"]
    fields = (
        TextBox(
            path=("iconic_item",), label=label, bare=True, value=kid.iconic_item, hint=tr("Your iconic item")
        ),
        Note(path=("iconic_bonus",), label=tr("Bonus"), bare=True, value=tr("iconic, +2"), hint=hint),
        Toggle(
            path=("iconic_lost",),
            told=(tr("Iconic item lost"), tr("Iconic item back")),
            label=tr("Iconic item lost"),
            caption=tr("Lost"),
            value=kid.iconic_lost,
            chip=True,
        ),
    )
    return Group(path=("iconic",), label=label, fields=fields)
