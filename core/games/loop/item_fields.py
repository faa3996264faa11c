"""The part of a Kid's sheet that adds dice: items, and the dice kept from effects."""

from core.games.loop.sheet import MAX_BONUS, MAX_LEAD, MAX_PASSED, Item, KeptDice, Kid
from core.games.loop.terms import HINTS, SKILLS
from core.model.forms.fields import (
    Choice,
    Counter,
    Group,
    Note,
    Option,
    Rows,
    Section,
    TextBox,
    Toggle,
    options_of,
)
from core.model.text import signed, tr

_ITEM_SKILL_OPTIONS = (Option("", tr("Any skill")), *options_of(SKILLS))
_BONUS_OPTIONS = tuple(Option(bonus, signed(bonus)) for bonus in range(1, MAX_BONUS + 1))


def items_section(kid: Kid) -> Section:
    iconic = Group(
        path=("iconic",),
        label=tr("Iconic item"),
        fields=(
            TextBox(
                path=("iconic_item",),
                label=tr("Iconic item"),
                bare=True,
                value=kid.iconic_item,
                hint=tr("Your iconic item"),
            ),
            Note(
                path=("iconic_bonus",),
                label=tr("Bonus"),
                bare=True,
                value=tr("iconic, +2"),
                hint=HINTS["iconic_item"],
            ),
            Toggle(
                path=("iconic_lost",),
                told=(tr("Iconic item lost"), tr("Iconic item back")),
                label=tr("Iconic item lost"),
                caption=tr("Lost"),
                value=kid.iconic_lost,
                chip=True,
            ),
        ),
    )
    rows = tuple(
        Group(
            path=("items", index),
            label=tr("Item"),
            fields=(
                TextBox(
                    path=("items", index, "name"),
                    label=tr("Item"),
                    bare=True,
                    value=item.name,
                    hint=tr("Item"),
                ),
                Choice(
                    path=("items", index, "skill"),
                    label=tr("Item’s skill"),
                    bare=True,
                    value=item.skill,
                    options=_ITEM_SKILL_OPTIONS,
                ),
                Choice(
                    path=("items", index, "bonus"),
                    label=tr("Item’s bonus"),
                    bare=True,
                    value=item.bonus,
                    hint=HINTS["items"],
                    options=_BONUS_OPTIONS,
                ),
            ),
        )
        for index, item in enumerate(kid.items)
    )
    items = Rows(
        path=("items",),
        label=tr("Items"),
        bare=True,
        value=kid.items,
        rows=rows,
        blank=Item(),
        add_label=tr("Add an item"),
    )
    return Section(id="items", title=tr("Items"), fields=(iconic, items, _kept_dice(kid), *_shared(kid)))


def _shared(kid: Kid) -> tuple[Counter, ...]:
    return (
        Counter(
            path=("passed",),
            label=tr("Successes received"),
            value=kid.passed,
            most=MAX_PASSED,
            hint=HINTS["passed"],
            hidden=not kid.passed,
        ),
        Counter(
            path=("lead_dice",),
            label=tr("Lead pool"),
            value=kid.lead_dice,
            most=MAX_LEAD,
            hint=HINTS["lead_dice"],
            hidden=not kid.lead_dice,
        ),
    )


def _kept_dice(kid: Kid) -> Rows:
    rows = tuple(
        Group(
            path=("kept_dice", index),
            label=tr("Kept dice"),
            fields=(
                TextBox(
                    path=("kept_dice", index, "name"),
                    label=tr("What they are for"),
                    bare=True,
                    value=kept.name,
                ),
                Choice(
                    path=("kept_dice", index, "dice"),
                    label=tr("Kept dice"),
                    bare=True,
                    value=kept.dice,
                    options=_BONUS_OPTIONS,
                    hint=HINTS["kept_dice"],
                ),
            ),
        )
        for index, kept in enumerate(kid.kept_dice)
    )
    return Rows(
        path=("kept_dice",),
        label=tr("Kept dice"),
        value=kid.kept_dice,
        rows=rows,
        blank=KeptDice(),
        add_label=tr("Add kept dice"),
        hidden=not rows,
    )
