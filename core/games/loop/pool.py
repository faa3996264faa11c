"""The options of a roll, and the pool that they come to."""

from typing import Annotated, Literal

from msgspec import Meta

from core.games.loop.sheet import ICONIC_BONUS, Kid, SkillId
from core.games.loop.state import LoopTable
from core.games.loop.terms import ATTRIBUTE_OF, SKILLS
from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.fields import Option, row_keys
from core.model.rolls import MAX_POOL
from core.model.text import DisplayText, join, signed, tr
from core.model.values import Prose, RowsOf, Stored
from core.rules.dice import check_pool
from core.rules.table import someone_else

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


def item_options(kid: Kid) -> tuple[Option, ...]:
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


def helper_options(table: LoopTable) -> tuple[Option, ...]:
    kids = (
        Option(
            one.id, shown_name(one.name), disabled=tr("A Broken Kid cannot help.") if one.sheet.broken else ""
        )
        for one in table.others
    )
    return (Option("", tr("No one")), *kids, someone_else())


def awaiting_trouble(table: LoopTable) -> str:
    """The id of the Extended Trouble that waits for this Kid's roll, if one does."""
    trouble = table.state.trouble if table.state else None
    return trouble.id if trouble and trouble.awaits(table.actor_id) else ""


def _check_offered(chosen: str, offered: tuple[Option, ...], missing: DisplayText) -> None:
    reason = next((option.disabled for option in offered if option.id == chosen), missing)
    if reason:
        raise Refusal(reason)


def prepare(table: LoopTable, options: Options) -> Pool:
    kid = table.sheet
    if kid is None:
        check_pool(options.dice)
        return Pool((Term("dice", options.dice),))
    _check_offered(options.item, item_options(kid), tr("This item is not on the sheet."))
    _check_offered(options.helper, helper_options(table), tr("This helper is not at the table."))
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
    return Pool(tuple(terms), kid.broken, awaiting_trouble(table) if options.for_trouble else "")
