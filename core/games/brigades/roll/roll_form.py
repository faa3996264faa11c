"""The roll's form. A field stays hidden until it applies."""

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
    FOUR_R,
    FOUR_R_HINT,
    KNACK_HINT,
    OBSTACLE_HINT,
    RANKS,
    SKILL_HINT,
    SOUTENIR,
    TOOL_HINT,
)
from core.model.forms.fields import Choice, Field, Group, Option, Section
from core.model.log.rolls import MAX_POOL
from core.model.text import fold, join, tr
from core.rules.record_fields import RecordFields, keyed_rows
from core.rules.table import SOMEONE_ELSE

_BASE_HINT = tr("The Threshold starts here. A d60 within the base is a strong success.")


def form(table: BrigadesTable, options: Options) -> tuple[Section, ...]:
    sheet, own, most = table.sheet, RecordFields(options), pool.MAX_MODIFIER
    modifies = tr("Whatever the PP adds to the Threshold, or takes from it.")
    supports = tr("A strong or major success gives this comrade their Fatigue d20 back.")
    comrades, alone = pool.support_options(table), not (sheet or table.others)
    fields = (
        *(_from_sheet(sheet, options) if sheet else _without_sheet(own)),
        # Before the tools and the obstacles, which grow as they are picked.
        *_extra_dice(table, options),
        *_tools(sheet, options),
        *_obstacles(table, options),
        own.counter("modifier", tr("Modifier"), hint=modifies, least=-most, most=most, signed=True),
        own.choice("supports", tr("In support of"), comrades, hint=supports, hidden=alone),
    )
    return (Section(id="roll", title="", span=12, fields=fields),)


def _from_sheet(sheet: Brigadiste, options: Options) -> tuple[Field, ...]:
    own, skills, knacks = RecordFields(options), pool.skill_options(sheet), pool.knack_options(sheet, options)
    bases = (Option(key, key.upper(), BASE_HINTS[key], worth=str(sheet.base(key))) for key in BASES)
    seconds, paired = pool.second_skill_options(sheet, options), pool.allows_second_skill(sheet, options)
    return (
        own.choice("base", tr("Base"), bases, hint=_BASE_HINT, bare=True, tiles=len(BASES)),
        own.choice(
            "skill", tr("Skill"), skills, hint=SKILL_HINT, tiles=2, optional=True, hidden=not sheet.skills
        ),
        own.choice(
            "knack", tr("Knack"), knacks, hint=KNACK_HINT, chips=True, optional=True, hidden=len(knacks) < 2
        ),
        own.choice("second_skill", tr("Second skill"), seconds, hint=SKILL_HINT, hidden=not paired),
    )


def _without_sheet(own: RecordFields) -> tuple[Field, ...]:
    return (
        own.counter("quick_base", tr("Base"), hint=_BASE_HINT, most=MAX_BASE),
        own.counter("quick_dice", tr("Skill d10s"), hint=SKILL_HINT, most=MAX_POOL),
    )


def _explained(choice: Choice) -> Choice:
    """With a few words under it on the level that is chosen."""
    return replace(choice, advice=next((one.hint for one in choice.options if one.id == choice.value), ""))


def _tools(sheet: Brigadiste | None, options: Options) -> tuple[Field, ...]:
    own, first, second = RecordFields(options), options.tool, options.second_tool
    tools, others, what = pool.tool_options(sheet), pool.tool_options(sheet, first), tr("What is it?")
    unused = not (first or second)
    return (
        _explained(own.choice("tool", tr("Tool"), tools, hint=TOOL_HINT, chips=True, optional=True)),
        own.bare_text("tool_name", tr("Tool’s name"), hint=what, hidden=first not in pool.LEVELS),
        _explained(own.choice("second_tool", tr("Second tool"), others, hint=TOOL_HINT, hidden=unused)),
        own.bare_text(
            "second_tool_name", tr("Second tool’s name"), hint=what, hidden=second not in pool.LEVELS
        ),
    )


def _obstacles(table: BrigadesTable, options: Options) -> tuple[Field, ...]:
    own, first, second = RecordFields(options), options.obstacle, options.second_obstacle
    obstacles, others = pool.obstacle_options(table), pool.obstacle_options(table, first)
    another = own.choice(
        "second_obstacle", tr("Second obstacle"), others, hint=OBSTACLE_HINT, hidden=not (first or second)
    )
    return (
        own.choice("obstacle", tr("Obstacle"), obstacles, hint=OBSTACLE_HINT, tiles=2, optional=True),
        own.bare_text("avatar_name", tr("Avatar’s name"), hidden=first not in RANKS),
        _explained(another),
        own.bare_text("second_avatar_name", tr("Second avatar’s name"), hidden=second not in RANKS),
    )


def _extra_dice(table: BrigadesTable, options: Options) -> tuple[Field, ...]:
    own, sides = RecordFields(options), pool.fatigue_sides(table, options)
    add_four_r = tr("Add 4R (d{sides})", sides=pool.four_r_sides(table, options))
    add_fatigue = tr("Add Fatigue (d{sides})", sides=sides) if sides else tr("Add Fatigue")
    shrinks = tr("The die then shrinks one step, and a 1 costs 1 Forme.")
    gesture, quick = tr("What is your creative gesture?"), table.sheet is None
    toggles = (
        own.toggle("four_r", add_four_r, hint=FOUR_R_HINT, disabled=pool.why_no_four_r(table)),
        own.toggle("fatigue", add_fatigue, hint=shrinks, disabled=pool.why_no_fatigue(table, options)),
    )
    return (
        Group(path=("extra_dice",), label=join((FOUR_R, FATIGUE)), fields=toggles),
        own.bare_text("gesture", tr("The 4R gesture"), hint=gesture, hidden=not options.four_r),
        level_choice(pool.campaign_level(table, options), hidden=table.campaign is not None),
        own.choice("quick_fatigue", tr("Fatigue die"), FATIGUE_OPTIONS, hint=FATIGUE_HINT, hidden=not quick),
    )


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
