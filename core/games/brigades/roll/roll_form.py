"""The roll's form: the usual options, the rare ones, then those that only another choice calls for."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.games.brigades.roll import pool
from core.games.brigades.roll.pool import Options
from core.games.brigades.sheet import MAX_BASE, Brigadiste
from core.games.brigades.sheet_fields import FATIGUE_OPTIONS
from core.games.brigades.state import BrigadesTable
from core.games.brigades.state_fields import level_choice
from core.games.brigades.terms import (
    BASE_HINTS,
    BASES,
    FATIGUE,
    FATIGUE_HINT,
    FOUR_R_HINT,
    KNACK_HINT,
    OBSTACLE_HINT,
    RANKS,
    SKILL_HINT,
    SOUTENIR,
    TOOL_HINT,
    fatigue_name,
)
from core.model.forms.fields import Field, Group, Option, Section
from core.model.log.rolls import MAX_POOL
from core.model.text import DisplayText, fold, join, tr
from core.rules.record_fields import RecordFields, keyed_rows
from core.rules.slots import Slots
from core.rules.table import SOMEONE_ELSE

_BASE_HINT = tr("The Threshold starts here. A d60 within the base is a strong success.")


def form(table: BrigadesTable, options: Options) -> tuple[Section, ...]:
    sheet, own, most = table.sheet, RecordFields(options), pool.MAX_MODIFIER
    modifies = tr("Whatever the PP adds to the Threshold, or takes from it.")
    supports = tr("A strong or major success gives this comrade their Fatigue d20 back.")
    comrades, alone = pool.support_options(table), not (sheet or table.others)
    tools = (pool.tool_options(sheet, taken) for taken in _taken(options.tool, options.second_tool))
    obstacles = (
        pool.obstacle_options(table, taken) for taken in _taken(options.obstacle, options.second_obstacle)
    )
    fields = (
        *(_from_sheet(sheet, options) if sheet else _without_sheet(own)),
        _two(own, "tool", (tr("Tools"), tr("Tool"), tr("Second tool")), TOOL_HINT, *tools),
        _two(
            own,
            "obstacle",
            (tr("Obstacles"), tr("Obstacle"), tr("Second obstacle")),
            OBSTACLE_HINT,
            *obstacles,
        ),
        _extra_dice(table, options),
        own.counter("modifier", tr("Modifier"), hint=modifies, least=-most, most=most, signed=True),
        own.choice("supports", tr("In support of"), comrades, hint=supports, optional=True, hidden=alone),
        level_choice(pool.campaign_level(table, options), hidden=table.campaign is not None),
        own.choice(
            "quick_fatigue", tr("Fatigue die"), FATIGUE_OPTIONS, hint=FATIGUE_HINT, hidden=bool(sheet)
        ),
        *_details(sheet, options),
    )
    return (Section(id="roll", title="", span=12, fields=fields),)


def _from_sheet(sheet: Brigadiste, options: Options) -> tuple[Field, ...]:
    own, skills, knacks = RecordFields(options), pool.skill_options(sheet), pool.knack_options(sheet, options)
    bases = (Option(key, key.upper(), BASE_HINTS[key], worth=str(sheet.base(key))) for key in BASES)
    return (
        own.choice("base", tr("Base"), bases, hint=_BASE_HINT),
        own.choice("skill", tr("Skill"), skills, hint=SKILL_HINT, optional=True, hidden=not sheet.skills),
        own.choice("knack", tr("Knack"), knacks, hint=KNACK_HINT, optional=True, hidden=len(knacks) < 2),
    )


def _without_sheet(own: RecordFields) -> tuple[Field, ...]:
    return (
        own.counter("quick_base", tr("Base"), hint=_BASE_HINT, most=MAX_BASE),
        own.counter("quick_dice", tr("Skill d10s"), hint=SKILL_HINT, most=MAX_POOL),
    )


def _taken(first: str, second: str) -> tuple[str, str]:
    """What each of two slots cannot take. Where both hold the same, it is the second that gives way."""
    return "" if first else second, first


def _two(
    own: RecordFields,
    key: str,
    labels: tuple[DisplayText, DisplayText, DisplayText],
    hint: DisplayText,
    first: tuple[Option, ...],
    second: tuple[Option, ...],
) -> Slots:
    """The options `key` and `second_key`. `labels` name the pair, then each of them."""
    both = (
        own.choice(key, labels[1], first, hint=hint),
        own.choice(f"second_{key}", labels[2], second, hint=hint),
    )
    caption = join((labels[0], tr("two at most")))
    return Slots(path=(f"{key}s",), label=labels[0], caption=caption, hint=hint, fields=both, most=2)


def _extra_dice(table: BrigadesTable, options: Options) -> Group:
    own, sides = RecordFields(options), pool.fatigue_sides(table, options)
    add_four_r = tr("Add 4R (d{sides})", sides=pool.four_r_sides(table, options))
    add_fatigue = tr("Add Fatigue (d{sides})", sides=sides) if sides else tr("Add Fatigue")
    shrinks = tr("The die then shrinks one step, and a 1 costs 1 Forme.")
    four_r = own.toggle("four_r", add_four_r, hint=FOUR_R_HINT, disabled=pool.why_no_four_r(table))
    fatigue = own.toggle("fatigue", add_fatigue, hint=shrinks, disabled=pool.why_no_fatigue(table, options))
    toggles = (
        replace(four_r, caption=tr("4R gesture"), badge=f"d{pool.four_r_sides(table, options)}"),
        replace(fatigue, caption=FATIGUE, badge=fatigue_name(sides)),
    )
    return Group(path=("extra_dice",), label=tr("Outdo yourself"), bare=False, fields=toggles)


def _details(sheet: Brigadiste | None, options: Options) -> Iterator[Field]:
    own = RecordFields(options)
    if sheet:
        seconds, paired = pool.second_skill_options(sheet, options), pool.allows_second_skill(sheet, options)
        yield own.choice("second_skill", tr("Second skill"), seconds, hint=SKILL_HINT, hidden=not paired)
    for key, label, shown in (
        ("tool_name", tr("Tool’s name"), options.tool in pool.LEVELS),
        ("second_tool_name", tr("Second tool’s name"), options.second_tool in pool.LEVELS),
        ("avatar_name", tr("Avatar’s name"), options.obstacle in RANKS),
        ("second_avatar_name", tr("Second avatar’s name"), options.second_obstacle in RANKS),
        ("gesture", tr("The 4R gesture"), options.four_r),
    ):
        yield own.bare_text(key, label, hidden=not shown)


def _uses_soutenir(sheet: Brigadiste, options: Options) -> bool:
    second = options.second_skill if pool.allows_second_skill(sheet, options) else ""
    skills = (keyed_rows(sheet.skills).get(key) for key in (options.skill, second))
    return any(skill and fold(skill.name).strip() in (fold(SOUTENIR), "support") for skill in skills)


def suggest(table: BrigadesTable, before: Options, after: Options) -> Options:
    """Picking Soutenir offers it to the most tired comrade, and leaving it withdraws the offer."""
    sheet = table.sheet
    if sheet is None or before.supports != after.supports:
        return after
    was, now = _uses_soutenir(sheet, before), _uses_soutenir(sheet, after)
    if now and not was and not after.supports:
        tired = min(table.others, key=lambda one: (one.npc, one.sheet.fatigue), default=None)
        return replace(after, supports=tired.id if tired else SOMEONE_ELSE)
    return replace(after, supports="") if was and not now else after
