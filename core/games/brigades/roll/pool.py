"""The options of a roll, what can be chosen for each, and the pool that they come to."""

from collections.abc import Collection, Iterable
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from core.games.brigades.sheet import BaseId, BaseValue, Brigadiste, CampaignLevel, FatigueDie
from core.games.brigades.state import Avatar, BrigadesTable
from core.games.brigades.terms import KNACK_HINT, OBSTACLE_EXAMPLES, RANKS, TOOL_EXAMPLES, FourRDie
from core.games.brigades.variant import Spend, Variant
from core.model.definition import MAX_ITEMS, MAX_NUMBER, Whole
from core.model.errors import Refusal
from core.model.forms.fields import Option
from core.model.log.rolls import MAX_POOL
from core.model.own_values import AddedId
from core.model.secrecy import NamesCharacters, Secret
from core.model.text import DisplayText, excerpt, join, signed, tr, trn
from core.model.values import Prose, Stored
from core.rules.record_fields import keyed_rows
from core.rules.table import person_options, someone_else

MAX_MODIFIER = 60
# The ids of an obstacle, or of a tool that is not on the sheet.
LEVELS = {f"n{level}": level for level in TOOL_EXAMPLES}
# What starts the names of the options of each tool, and of each obstacle, that a roll can count.
SLOTS = ("", "second_", "third_", "fourth_")


class Options(Stored, frozen=True, kw_only=True):
    base: BaseId = "exp"
    skill: Annotated[str, Secret()] = ""
    knack: Annotated[str, Secret()] = ""
    second_skill: Annotated[str, Secret()] = ""
    tool: Annotated[str, Secret()] = ""
    tool_name: Annotated[Prose, Secret()] = ""
    second_tool: Annotated[str, Secret()] = ""
    second_tool_name: Annotated[Prose, Secret()] = ""
    third_tool: Annotated[str, Secret()] = ""
    third_tool_name: Annotated[Prose, Secret()] = ""
    fourth_tool: Annotated[str, Secret()] = ""
    fourth_tool_name: Annotated[Prose, Secret()] = ""
    # A level, a rank, or one of the campaign's avatars. A rank can be given a name on the spot.
    obstacle: Annotated[str, Secret()] = ""
    avatar_name: Annotated[Prose, Secret()] = ""
    second_obstacle: Annotated[str, Secret()] = ""
    second_avatar_name: Annotated[Prose, Secret()] = ""
    third_obstacle: Annotated[str, Secret()] = ""
    third_avatar_name: Annotated[Prose, Secret()] = ""
    fourth_obstacle: Annotated[str, Secret()] = ""
    fourth_avatar_name: Annotated[Prose, Secret()] = ""
    modifier: Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)] = 0
    # These three are chosen before the roll. Chosen later, they are steps.
    four_r: bool = False
    fatigue: bool = False
    spends: Annotated[tuple[AddedId, ...], Meta(max_length=MAX_ITEMS)] = ()
    # What earns the 4R die.
    gesture: Annotated[Prose, Secret()] = ""
    supports: Annotated[str, NamesCharacters()] = ""
    # Read only where there is no campaign. Empty, it is the one that the character picked last.
    level: Literal[CampaignLevel, ""] = ""
    # What a quick roll has instead of a sheet.
    quick_base: BaseValue = 20
    quick_dice: Annotated[int, Meta(ge=0, le=MAX_POOL)] = 2
    quick_fatigue: FatigueDie = 20

    def in_slots(self, key: str, count: int) -> list[str]:
        """The option `key`, then `second_key`, and so on."""
        return [getattr(self, slot + key) for slot in SLOTS[:count]]


class Term(Stored, frozen=True):
    """A number of d10 from a skill or a knack; from any other source, a fixed amount."""

    source: Literal["skill", "knack", "tool", "obstacle", "avatar", "modifier"]
    amount: Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]
    name: Prose = ""

    @property
    def is_dice(self) -> bool:
        return self.source in ("skill", "knack")


class Modifier(Stored, frozen=True):
    """What one of the table's own rules added to the Threshold."""

    name: Prose
    amount: Whole


class Pool(Stored, frozen=True, kw_only=True):
    base: BaseValue
    terms: Annotated[tuple[Term, ...], Meta(max_length=12)] = ()
    modifiers: Annotated[tuple[Modifier, ...], Meta(max_length=MAX_ITEMS)] = ()
    # The sides that these dice had when the roll began, whether or not it uses them.
    four_r: FourRDie = 4
    fatigue: FatigueDie = 20
    quick: bool = False
    # The name of the comrade whom it supports, if they have a sheet here.
    supported: Prose = ""

    @property
    def d10s(self) -> int:
        return max(0, sum(term.amount for term in self.terms if term.is_dice))

    @property
    def fixed(self) -> int:
        fixed = sum(term.amount for term in self.terms if not term.is_dice)
        return self.base + fixed + sum(one.amount for one in self.modifiers)


def _row_label(name: str, unnamed: DisplayText, worth: DisplayText) -> DisplayText:
    return join((excerpt(name, 40) or unnamed, worth))


def _skills(sheet: Brigadiste, but: str = "") -> tuple[Option, ...]:
    return tuple(
        Option(
            key,
            _row_label(skill.name, tr("Skill"), f"{skill.level}d10"),
            caption=excerpt(skill.name, 40) or tr("Skill"),
            worth=f"{skill.level}d10",
        )
        for key, skill in keyed_rows(sheet.skills).items()
        if key != but
    )


def skill_options(sheet: Brigadiste) -> tuple[Option, ...]:
    return (Option("", tr("No skill")), *_skills(sheet))


def knack_options(sheet: Brigadiste, options: Options) -> tuple[Option, ...]:
    no_pair: DisplayText = ""
    if len(sheet.skills) < 2:
        no_pair = tr("This knack needs two skills on the sheet.")
    elif options.skill not in keyed_rows(sheet.skills):
        no_pair = tr("Choose the main skill first.")
    knacks = (
        Option(
            key,
            _row_label(knack.name, tr("Knack"), "+1d10" if knack.effect == "extra_die" else tr("2nd skill")),
            excerpt(knack.note, 200) or KNACK_HINT,
            no_pair if knack.effect == "second_skill" else "",
        )
        for key, knack in keyed_rows(sheet.knacks).items()
        if knack.effect
    )
    return (Option("", tr("No knack")), *knacks)


def allows_second_skill(sheet: Brigadiste, options: Options) -> bool:
    knack = keyed_rows(sheet.knacks).get(options.knack)
    return knack is not None and knack.effect == "second_skill" and options.skill in keyed_rows(sheet.skills)


def second_skill_options(sheet: Brigadiste, options: Options) -> tuple[Option, ...]:
    others = _skills(sheet, but=options.skill) if allows_second_skill(sheet, options) else ()
    return others or (Option("", tr("No skill")),)


def tool_options(
    variant: Variant, sheet: Brigadiste | None, taken: Collection[str] = ()
) -> tuple[Option, ...]:
    own = (
        Option(
            key,
            _row_label(tool.name, tr("Tool"), variant.level_name(tool.level)),
            TOOL_EXAMPLES[tool.level],
            tr("A tool counts only once.") if key in taken else "",
            caption=excerpt(tool.name, 40) or tr("Tool"),
            worth=signed(variant.amounts[tool.level]),
        )
        for key, tool in (keyed_rows(sheet.tools) if sheet else {}).items()
    )
    at_hand = (
        Option(
            key,
            join((tr("Other tool") if sheet else "", variant.level_name(level))),
            join((TOOL_EXAMPLES[level], variant.level_name(level))),
            caption=signed(variant.amounts[level]),
        )
        for key, level in LEVELS.items()
    )
    return (Option("", tr("No tool")), *own, *at_hand)


def _obstacle(variant: Variant, key: str, level: int, example: DisplayText, rank: DisplayText = "") -> Option:
    size = variant.level_name(level, -1)
    amount = signed(-variant.amounts[level])
    return Option(
        key, join((rank, size)), join((example, size)), caption=rank or amount, worth=amount if rank else ""
    )


def _avatars(table: BrigadesTable) -> dict[str, Avatar]:
    return (
        {key: one for key, one in keyed_rows(table.state.avatars).items() if one.name.strip()}
        if table.state
        else {}
    )


def obstacle_options(
    variant: Variant, table: BrigadesTable, taken: Collection[str] = ()
) -> tuple[Option, ...]:
    avatars = (
        replace(
            _obstacle(variant, key, RANKS[one.rank][1], RANKS[one.rank][0], excerpt(one.name, 40)),
            disabled=tr("An avatar counts only once.") if key in taken else "",
        )
        for key, one in _avatars(table).items()
    )
    return (
        Option("", tr("No obstacle")),
        *(_obstacle(variant, key, level, OBSTACLE_EXAMPLES[level]) for key, level in LEVELS.items()),
        *avatars,
        *(_obstacle(variant, key, level, who, name) for key, (name, level, who) in RANKS.items()),
    )


def support_options(table: BrigadesTable) -> tuple[Option, ...]:
    return (Option("", tr("No one")), *person_options(table.others), someone_else())


def campaign_level(table: BrigadesTable, options: Options) -> CampaignLevel:
    if table.state:
        return table.state.level
    return options.level or (table.sheet.level if table.sheet else "rebellion")


def four_r_sides(variant: Variant, table: BrigadesTable, options: Options) -> FourRDie:
    return variant.four_r[campaign_level(table, options)]


def fatigue_sides(table: BrigadesTable, options: Options) -> FatigueDie:
    return table.sheet.fatigue if table.sheet else options.quick_fatigue


def why_no_four_r(table: BrigadesTable) -> DisplayText:
    return tr("4R is already used in this scene.") if table.sheet and table.sheet.four_r_used else ""


def why_no_fatigue(table: BrigadesTable, options: Options) -> DisplayText:
    return "" if fatigue_sides(table, options) else tr("The Fatigue die is exhausted.")


def why_no_spend(spend: Spend, liberte: int | None) -> DisplayText:
    """`liberte` is what is left. A roll with no sheet has None, and pays nothing."""
    return "" if liberte is None or spend.cost <= liberte else tr("It takes {price}.", price=spend.price)


def spend_options(variant: Variant, sheet: Brigadiste | None, chosen: Iterable[str]) -> tuple[Option, ...]:
    """Those chosen are served first, and the others share what Liberté is left."""
    left, served = sheet.liberte if sheet else None, set()
    for key in dict.fromkeys(chosen):
        if key in variant.spends and not why_no_spend(variant.spends[key], left):
            left = None if left is None else left - variant.spends[key].cost
            served.add(key)
    return tuple(
        Option(
            key,
            spend.described,
            excerpt(spend.hint, 200),
            "" if key in served else why_no_spend(spend, left),
            caption=join((spend.short_name, trn("{n} pt", "{n} pts", spend.cost))),
            worth=signed(spend.bonus),
        )
        for key, spend in variant.spends.items()
    )


def _check_offered(chosen: str, offered: tuple[Option, ...], missing: DisplayText) -> None:
    if reason := next((option.disabled for option in offered if option.id == chosen), missing):
        raise Refusal(reason)


def _dice_terms(sheet: Brigadiste, options: Options) -> list[Term]:
    _check_offered(options.skill, skill_options(sheet), tr("This skill is not on the sheet."))
    _check_offered(
        options.knack, knack_options(sheet, options), tr("The sheet has no such knack for a roll.")
    )
    paired = allows_second_skill(sheet, options)
    _check_offered(
        options.second_skill,
        second_skill_options(sheet, options),
        tr("Choose another skill of the sheet.") if paired else tr("A second skill takes a knack."),
    )
    skills = (keyed_rows(sheet.skills)[key] for key in (options.skill, options.second_skill) if key)
    terms = [Term("skill", skill.level, skill.name) for skill in skills]
    if options.knack and not paired:
        terms.append(Term("knack", 1, keyed_rows(sheet.knacks)[options.knack].name))
    return terms


def _tool_terms(variant: Variant, sheet: Brigadiste | None, options: Options) -> list[Term]:
    terms = []
    keys, names = (options.in_slots(key, variant.most_tools) for key in ("tool", "tool_name"))
    for index, (key, name) in enumerate(zip(keys, names, strict=True)):
        _check_offered(key, tool_options(variant, sheet, keys[:index]), tr("This tool is not on the sheet."))
        if key in LEVELS:
            terms.append(Term("tool", variant.amounts[LEVELS[key]], name))
        elif key and sheet:
            tool = keyed_rows(sheet.tools)[key]
            terms.append(Term("tool", variant.amounts[tool.level], tool.name))
    return terms


def _obstacle_terms(variant: Variant, table: BrigadesTable, options: Options) -> list[Term]:
    terms = []
    keys, names = (options.in_slots(key, variant.most_obstacles) for key in ("obstacle", "avatar_name"))
    for index, (key, name) in enumerate(zip(keys, names, strict=True)):
        _check_offered(key, obstacle_options(variant, table, keys[:index]), tr("There is no such obstacle."))
        if avatar := _avatars(table).get(key):
            terms.append(Term("avatar", -variant.amounts[RANKS[avatar.rank][1]], avatar.name))
        elif key in RANKS:
            terms.append(Term("avatar", -variant.amounts[RANKS[key][1]], name.strip()))
        elif key:
            terms.append(Term("obstacle", -variant.amounts[LEVELS[key]]))
    return terms


def prepare(variant: Variant, table: BrigadesTable, options: Options) -> Pool:
    sheet = table.sheet
    if options.four_r and (reason := why_no_four_r(table)):
        raise Refusal(reason)
    if options.fatigue and (reason := why_no_fatigue(table, options)):
        raise Refusal(reason)
    _check_offered(options.supports, support_options(table), tr("This comrade is not at the table."))
    if sheet and options.base not in variant.bases:
        raise Refusal(tr("These rules have no such base."))
    for key in options.spends:
        offered = spend_options(variant, sheet, options.spends)
        _check_offered(key, offered, tr("These rules have no such use of Liberté."))
    terms = _dice_terms(sheet, options) if sheet else [Term("skill", options.quick_dice)]
    terms += _tool_terms(variant, sheet, options)
    terms += _obstacle_terms(variant, table, options)
    terms.append(Term("modifier", options.modifier))
    comrade = table.find(options.supports)
    return Pool(
        base=sheet.base(options.base) if sheet else options.quick_base,
        terms=tuple(term for term in terms if term.amount),
        modifiers=tuple(
            Modifier(excerpt(name), max(-MAX_NUMBER, min(MAX_NUMBER, amount)))
            for name, amount in variant.modifiers(table)
            if amount
        ),
        four_r=four_r_sides(variant, table, options),
        fatigue=fatigue_sides(table, options),
        quick=sheet is None,
        supported=comrade.name if comrade else "",
    )
