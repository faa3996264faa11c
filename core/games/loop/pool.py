"""The options of a roll, and the pool that they come to."""

from typing import Annotated, Literal

from msgspec import Meta

from core.dice import MAX_POOL, check_pool
from core.documents import shown_name
from core.errors import Refusal
from core.fields import Choice, Counter, Field, Option, Section, TextBox, Toggle, row_keys
from core.games.loop.sheet import ICONIC_BONUS, Kid, SkillId
from core.games.loop.state import LoopTable
from core.games.loop.terms import ATTRIBUTE_OF, ATTRIBUTES, SKILLS, SKILLS_OF
from core.table import SOMEONE_ELSE, someone_else
from core.text import Words, join, signed, tr
from core.values import Prose, RowsOf, Stored

ICONIC = "iconic"
MAX_MODIFIER = 10
Needed = Annotated[int, Meta(ge=1, le=3)]


class Options(Stored, frozen=True, kw_only=True):
    trait: Literal[SkillId, "body", "tech", "heart", "mind"] = "sneak"
    item: str = ""
    helper: str = ""
    helper_name: Prose = ""
    needed: Needed = 1
    modifier: Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)] = 0
    threat: bool = False
    # Read only while an Extended Trouble awaits this Kid's roll.
    for_trouble: bool = True
    # The whole pool of a quick roll.
    dice: Annotated[int, Meta(ge=0, le=MAX_POOL)] = 4


class Term(Stored, frozen=True):
    """`source` is an attribute, a skill, a condition, "item", "helper", "modifier" or "dice"."""

    source: str
    amount: Annotated[int, Meta(ge=-MAX_POOL, le=MAX_POOL)]
    name: Prose = ""


class Pool(Stored, frozen=True):
    terms: RowsOf[Term]
    broken: bool = False
    # The id of the Extended Trouble that it was thrown against, if any.
    trouble: Prose = ""

    @property
    def sum(self) -> int:
        return sum(term.amount for term in self.terms)

    @property
    def dice(self) -> int:
        return 0 if self.broken else max(1, self.sum)


def _items(kid: Kid) -> dict[str, tuple[str, int, str]]:
    """Name, bonus and skill, by option id."""
    keys = row_keys(item.name for item in kid.items)
    ordinary = {key: (item.name, item.bonus, item.skill) for key, item in zip(keys, kid.items, strict=True)}
    return ({ICONIC: (kid.iconic_item, ICONIC_BONUS, "")} if kid.iconic_item.strip() else {}) | ordinary


def _item_options(kid: Kid) -> tuple[Option, ...]:
    return (
        Option("", tr("No item")),
        *(
            Option(
                key,
                join((join((name or tr("Item"), signed(bonus)), " "), SKILLS.get(skill))),
                disabled=tr("The iconic item is lost.") if key == ICONIC and kid.iconic_lost else "",
            )
            for key, (name, bonus, skill) in _items(kid).items()
        ),
    )


def _helper_options(table: LoopTable) -> tuple[Option, ...]:
    kids = (
        Option(
            one.id, shown_name(one.name), disabled=tr("A Broken Kid cannot help.") if one.sheet.broken else ""
        )
        for one in table.others
    )
    return (Option("", tr("No one")), *kids, someone_else())


def _trait_options() -> tuple[Option, ...]:
    skills = (Option(skill, SKILLS[skill]) for skills in SKILLS_OF.values() for skill in skills)
    return (
        *skills,
        *(Option(key, tr("{attribute} alone", attribute=label)) for key, label in ATTRIBUTES.items()),
    )


def _awaiting(table: LoopTable) -> str:
    """The id of the Extended Trouble that waits for this Kid's roll, if one does."""
    trouble = table.state.trouble if table.state else None
    return trouble.id if trouble and trouble.awaits(table.actor_id) else ""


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
        hidden=bool(_awaiting(table)) and options.for_trouble and options.needed == 1,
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
                hidden=not _awaiting(table),
            ),
            Choice(path=("trait",), label=tr("Skill"), value=options.trait, options=_trait_options()),
            Choice(path=("item",), label=tr("Item"), value=options.item, options=_item_options(kid)),
            Choice(
                path=("helper",), label=tr("Helper"), value=options.helper, options=_helper_options(table)
            ),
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


def _check_offered(chosen: str, offered: tuple[Option, ...], missing: Words) -> None:
    reason = next((option.disabled for option in offered if option.id == chosen), missing)
    if reason:
        raise Refusal(reason)


def prepare(table: LoopTable, options: Options) -> Pool:
    kid = table.sheet
    if kid is None:
        check_pool(options.dice)
        return Pool((Term("dice", options.dice),))
    _check_offered(options.item, _item_options(kid), tr("This item is not on the sheet."))
    _check_offered(options.helper, _helper_options(table), tr("This helper is not at the table."))
    traits = (ATTRIBUTE_OF[options.trait], options.trait) if options.trait in SKILLS else (options.trait,)
    terms = [Term(trait, kid.level(trait)) for trait in traits]
    if options.item:
        name, bonus, _ = _items(kid)[options.item]
        terms.append(Term("item", bonus, name))
    if options.helper:
        helper = table.find(options.helper)
        terms.append(Term("helper", 1, helper.name if helper else options.helper_name))
    if options.modifier:
        terms.append(Term("modifier", options.modifier))
    terms += [Term(condition, -1) for condition in kid.mild_conditions]
    return Pool(tuple(terms), kid.broken, _awaiting(table) if options.for_trouble else "")
