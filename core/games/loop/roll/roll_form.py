"""The roll form."""

from core.games.loop.roll.pool import (
    MAX_MODIFIER,
    Options,
    awaiting_trouble,
    helper_options,
    item_options,
    prepare,
)
from core.games.loop.roll.roll_extras import gift_fields, rare_fields, use_fields
from core.games.loop.state import LoopTable
from core.games.loop.terms import ATTRIBUTES, HINTS, SKILLS, SKILLS_OF
from core.model.forms.fields import Choice, Counter, Field, Option, Section, TextBox, Toggle
from core.model.log.rolls import MAX_POOL
from core.model.text import DisplayText, tr
from core.model.values import typed
from core.rules.table import SOMEONE_ELSE


def _trait_options(table: LoopTable) -> tuple[Option, ...]:
    def dice(trait: str) -> DisplayText:
        return tr("{dice} d", dice=prepare(table, typed({"trait": trait}, Options)).dice)

    skills = (
        Option(skill, SKILLS[skill], HINTS[skill], worth=dice(skill), under=attribute)
        for attribute, skills in SKILLS_OF.items()
        for skill in skills
    )
    attributes = (
        Option(key, tr("{attribute} alone", attribute=label), HINTS[key], caption=label, worth=dice(key))
        for key, label in ATTRIBUTES.items()
    )
    return (*skills, *attributes)


def _one_or_none(key: str, label: DisplayText, value: str, offered: tuple[Option, ...]) -> Choice:
    return Choice(
        path=(key,),
        label=label,
        value=value,
        options=offered,
        chips=True,
        optional=True,
        hidden=len(offered) < 2,
    )


def form(table: LoopTable, options: Options) -> tuple[Section, ...]:
    kid = table.sheet
    needed = Choice(
        path=("needed",),
        label=tr("Successes"),
        value=options.needed,
        options=(
            Option(1, "1", tr("Difficult")),
            Option(2, "2", tr("Very difficult")),
            Option(3, "3", tr("Almost impossible")),
        ),
        chips=True,
        hidden=bool(options.rival)
        or (bool(awaiting_trouble(table)) and options.for_trouble and options.needed == 1),
    )
    fields: tuple[Field, ...]
    if kid is None:
        fields = (
            Counter(path=("dice",), label=tr("Dice"), value=options.dice, least=1, most=MAX_POOL),
            needed,
        )
    else:
        fields = (
            Toggle(
                path=("for_trouble",),
                label=tr("For the Extended Trouble"),
                value=options.for_trouble,
                hidden=not awaiting_trouble(table) or bool(options.rival),
            ),
            Choice(
                path=("trait",),
                label=tr("Skill"),
                value=options.trait,
                options=_trait_options(table),
                tiles=2,
                bare=True,
            ),
            *use_fields(table, options),
            _one_or_none("item", tr("Item"), options.item, item_options(kid)),
            _one_or_none("helper", tr("Helper"), options.helper, helper_options(table)),
            TextBox(
                path=("helper_name",),
                label=tr("Helper’s name"),
                value=options.helper_name,
                hidden=options.helper != SOMEONE_ELSE,
            ),
            *gift_fields(table, options),
            needed,
            Counter(
                path=("modifier",),
                label=tr("Modifier"),
                value=options.modifier,
                least=-MAX_MODIFIER,
                most=MAX_MODIFIER,
                signed=True,
            ),
            Toggle(
                path=("threat",),
                label=tr("A condition threatens"),
                value=options.threat,
                hint=tr("A failure then costs a condition, to the helper too."),
                hidden=bool(options.rival),
            ),
            *rare_fields(table, options),
        )
    return (Section(id="roll", title=tr("The roll"), span=12, fields=fields),)
