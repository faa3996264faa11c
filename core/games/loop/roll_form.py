"""The roll form."""

from core.games.loop.pool import MAX_MODIFIER, Options, awaiting_trouble, helper_options, item_options
from core.games.loop.state import LoopTable
from core.games.loop.terms import ATTRIBUTES, SKILLS, SKILLS_OF
from core.model.fields import Choice, Counter, Field, Option, Section, TextBox, Toggle
from core.model.rolls import MAX_POOL
from core.model.text import tr
from core.rules.table import SOMEONE_ELSE


def _trait_options() -> tuple[Option, ...]:
    skills = (Option(skill, SKILLS[skill]) for skills in SKILLS_OF.values() for skill in skills)
    return (
        *skills,
        *(Option(key, tr("{attribute} alone", attribute=label)) for key, label in ATTRIBUTES.items()),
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
        hidden=bool(awaiting_trouble(table)) and options.for_trouble and options.needed == 1,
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
                hidden=not awaiting_trouble(table),
            ),
            Choice(path=("trait",), label=tr("Skill"), value=options.trait, options=_trait_options()),
            Choice(path=("item",), label=tr("Item"), value=options.item, options=item_options(kid)),
            Choice(path=("helper",), label=tr("Helper"), value=options.helper, options=helper_options(table)),
            TextBox(
                path=("helper_name",),
                label=tr("Helper’s name"),
                value=options.helper_name,
                hidden=options.helper != SOMEONE_ELSE,
            ),
            needed,
            Counter(
                path=("modifier",),
                label=tr("Modifier"),
                value=options.modifier,
                least=-MAX_MODIFIER,
                most=MAX_MODIFIER,
                signed=True,
            ),
            Toggle(path=("threat",), label=tr("A condition threatens"), value=options.threat),
        )
    return (Section(id="roll", title=tr("The roll"), span=12, fields=fields),)
