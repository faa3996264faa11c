"""The options of a roll, and the pool that they come to."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from core.games.loop.group import lead
from core.games.loop.sheet import ICONIC_BONUS, MAX_BONUS, ConditionId, Item, Kid, LeadDice, Passed, TraitId
from core.games.loop.state import LoopTable
from core.games.loop.terms import ATTRIBUTES, NAMES
from core.games.loop.variant import Variant
from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.forms.fields import Option
from core.model.log.rolls import MAX_POOL
from core.model.secrecy import NamesCharacters, Secret
from core.model.text import DisplayText, excerpt, join, signed, tr
from core.model.values import Prose, RowsOf, Stored
from core.rules.dice import check_pool
from core.rules.record_fields import keyed_rows
from core.rules.table import person_options, someone_else

ICONIC = "iconic"
MAX_MODIFIER = 10
USES = {"tinker": ("make",), "program": ("make",), "lead": ("inspire", "comfort")}


class Options(Stored, frozen=True, kw_only=True):
    trait: TraitId = "sneak"
    item: Annotated[str, Secret()] = ""
    # Where house rules allow several.
    more_items: Annotated[RowsOf[str], Secret()] = ()
    helper: Annotated[str, NamesCharacters(), Secret()] = ""
    helper_name: Annotated[Prose, Secret()] = ""
    needed: Annotated[int, Meta(ge=1, le=3)] = 1
    modifier: Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)] = 0
    threat: bool = False
    # What threatens is Broken itself.
    deadly: bool = False
    # Read only while an Extended Trouble awaits this Kid's roll.
    for_trouble: bool = True
    # The whole pool of a quick roll.
    dice: Annotated[int, Meta(ge=0, le=MAX_POOL)] = 4
    # Tinker and Program can make something, and Lead can inspire or comfort.
    use: Literal["", "make", "inspire", "comfort"] = ""
    # Whom Lead comforts, and of what.
    patient: Annotated[str, NamesCharacters(), Secret()] = ""
    ailment: ConditionId = "upset"
    kept: Annotated[str, Secret()] = ""
    lead_dice: LeadDice = 0
    passed: Passed = 0
    npc_dice: Annotated[int, Meta(ge=0, le=MAX_BONUS)] = 0
    # The NPC's special attribute that set `needed`.
    special: Annotated[str, Secret()] = ""
    rival: Annotated[str, NamesCharacters()] = ""
    # For the odds alone.
    rival_dice: Annotated[int, Meta(ge=0, le=MAX_POOL), Secret()] = 4
    # Unused: older libraries hold it.
    more: bool = False
    # The Kid and the trait for which options were last suggested.
    suggested_for: Annotated[RowsOf[str], Secret()] = ()


class Term(Stored, frozen=True):
    """Its source is a trait, a condition, or one of: item kept helper npc lead_dice modifier house dice."""

    source: str
    amount: Annotated[int, Meta(ge=-MAX_POOL, le=MAX_POOL)]
    # Of an item, a helper or a house modifier, or of a trait or a condition that the book does not call so.
    name: Prose = ""


class Pool(Stored, frozen=True):
    """It keeps its own figures and names, since a roll can be reopened after the rules have changed."""

    terms: RowsOf[Term]
    # It failed without dice.
    broken: bool = False
    # The id of the Extended Trouble that it was thrown against, if any.
    trouble: Prose = ""
    # Successes from other Kids, had before the throw.
    passed: Passed = 0
    success_from: Annotated[int, Meta(ge=2, le=6)] = 6
    least_dice: Annotated[int, Meta(ge=0, le=MAX_POOL)] = 1

    def hits(self, faces: Iterable[int]) -> int:
        return sum(face >= self.success_from for face in faces)

    @property
    def quick(self) -> bool:
        return any(term.source == "dice" for term in self.terms)

    @property
    def sum(self) -> int:
        return sum(term.amount for term in self.terms)

    @property
    def dice(self) -> int:
        return 0 if self.broken else max(self.least_dice, self.sum)


def items(kid: Kid) -> dict[str, Item]:
    """By option id, the iconic one first."""
    iconic = {ICONIC: Item(kid.iconic_item, ICONIC_BONUS)} if kid.iconic_item.strip() else {}
    return iconic | keyed_rows(kid.items)


def item_options(variant: Variant, kid: Kid) -> tuple[Option, ...]:
    offered = (
        Option(
            key,
            join((join((item.name or tr("Item"), signed(item.bonus)), " "), variant.skills.get(item.skill))),
            join(
                (variant.skills.get(item.skill), variant.hints["iconic_item" if key == ICONIC else "items"])
            ),
            disabled=tr("The iconic item is lost.") if key == ICONIC and kid.iconic_lost else "",
            caption=excerpt(item.name, 40) or tr("Item"),
            worth=signed(item.bonus),
        )
        for key, item in items(kid).items()
    )
    return (Option("", tr("No item")), *offered)


def kept_options(variant: Variant, kid: Kid) -> tuple[Option, ...]:
    offered = (
        Option(key, join((excerpt(kept.name, 30), signed(kept.dice)), " "), variant.hints["kept_dice"])
        for key, kept in keyed_rows(kid.kept_dice).items()
    )
    return (Option("", "—"), *offered)


def rival_options(table: LoopTable) -> tuple[Option, ...]:
    """NPCs never roll. With no campaign, the other Kid's sheet is elsewhere."""
    kids = (one for one in table.party if one.id != table.actor_id)
    return (Option("", tr("No one")), *person_options(kids), someone_else())


def patient_options(variant: Variant, table: LoopTable) -> tuple[Option, ...]:
    hurt = (one for one in table.others if variant.mild_marked(one.sheet) and not one.sheet.broken)
    return (*person_options(hurt), someone_else())


def ailments(variant: Variant, table: LoopTable, patient: str) -> tuple[str, ...]:
    """What Lead can heal in that Kid: never Broken."""
    kid = table.find(patient)
    return variant.mild_marked(kid.sheet) if kid else tuple(variant.mild_conditions)


def receivable(table: LoopTable) -> int:
    """How many passed successes a roll can take. A lone Kid's come from sheets that are elsewhere."""
    return table.own_sheet.passed if table.campaign else max(3, table.own_sheet.passed)


def purpose(options: Options) -> str:
    """The use of the skill, where that skill has such a use."""
    return options.use if options.use in USES.get(options.trait, ()) and not options.rival else ""


def helper_options(variant: Variant, table: LoopTable) -> tuple[Option, ...]:
    why = tr("A Broken {kid} cannot help.", kid=variant.kid)
    kids = (
        Option(one.id, shown_name(one.name), disabled=why if one.sheet.broken else "") for one in table.others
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


def _named_term(variant: Variant, source: str, amount: int) -> Term:
    name = variant.names[source]
    return Term(source, amount, "" if name == NAMES.get(source) else str(name))


def lead_dice_allowed(variant: Variant, table: LoopTable) -> int:
    return min(variant.lead_dice_per_roll, lead.available(table))


def prepare(variant: Variant, table: LoopTable, options: Options) -> Pool:
    pool = _pool(variant, table, options)
    check_pool(pool.dice)
    return pool


def _pool(variant: Variant, table: LoopTable, options: Options) -> Pool:
    house = tuple(
        Term("house", max(-MAX_POOL, min(MAX_POOL, amount)), str(name))
        for name, amount in variant.modifiers(table)
        if amount
    )
    pool = Pool((), success_from=variant.success_from, least_dice=variant.least_dice)
    kid = table.sheet
    if kid is None:
        check_pool(options.dice)
        return replace(pool, terms=(Term("dice", options.dice), *house))
    if options.trait not in (*ATTRIBUTES, *variant.skills):
        raise Refusal(tr("This skill is not on the sheet."))
    used = [key for key in dict.fromkeys((options.item, *options.more_items)) if key][
        : variant.items_per_roll
    ]
    for key in used:
        _check_offered(key, item_options(variant, kid), tr("This item is not on the sheet."))
    _check_offered(options.helper, helper_options(variant, table), tr("This helper is not at the table."))
    _check_offered(options.kept, kept_options(variant, kid), tr("These dice are not on the sheet."))
    _check_offered(
        options.rival, rival_options(table), tr("This {kid} is not at the table.", kid=variant.kid)
    )
    if options.lead_dice > lead_dice_allowed(variant, table):
        raise Refusal(tr("The Lead pool does not hold that many dice."))
    if options.passed > receivable(table):
        raise Refusal(tr("No one has passed that many successes."))
    terms = [_named_term(variant, trait, kid.level(trait)) for trait in variant.rolled_with(options.trait)]
    terms += [Term("item", item.bonus, item.name) for item in map(items(kid).__getitem__, used)]
    if kept := keyed_rows(kid.kept_dice).get(options.kept):
        terms.append(Term("kept", kept.dice, kept.name))
    if options.helper:
        helper = table.find(options.helper)
        terms.append(Term("helper", 1, helper.name if helper else options.helper_name))
    extras = {"npc": options.npc_dice, "lead_dice": options.lead_dice, "modifier": options.modifier}
    terms += [Term(source, amount) for source, amount in extras.items() if amount]
    terms += [_named_term(variant, condition, -dice) for condition, dice in variant.penalties(kid).items()]
    trouble = awaiting_trouble(table) if options.for_trouble and not options.rival else ""
    fails = variant.cannot_roll(kid)
    passed = 0 if fails else options.passed
    return replace(pool, terms=(*terms, *house), broken=fails, trouble=trouble, passed=passed)
