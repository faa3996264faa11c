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
    KNACK_HINT,
    OBSTACLE_HINT,
    RANKS,
    SKILL_HINT,
    SOUTENIR,
    TOOL_HINT,
)
from core.model.forms.fields import Choice, Counter, Field, Group, Option, Section, TextBox, Toggle
from core.model.log.rolls import MAX_POOL
from core.model.text import DisplayText, fold, join, tr
from core.rules.table import SOMEONE_ELSE

_BASE_HINT = tr("The Threshold starts here. A d60 within the base is a strong success.")


def form(table: BrigadesTable, options: Options) -> tuple[Section, ...]:
    sheet = table.sheet
    fields = (
        *(_from_sheet(sheet, options) if sheet else _without_sheet(options)),
        # Before the tools and the obstacles, which grow as they are picked.
        *_extra_dice(table, options),
        *_tools(sheet, options),
        *_obstacles(table, options),
        Counter(
            path=("modifier",),
            label=tr("Modifier"),
            hint=tr("Whatever the PP adds to the Threshold, or takes from it."),
            value=options.modifier,
            least=-pool.MAX_MODIFIER,
            most=pool.MAX_MODIFIER,
            signed=True,
        ),
        Choice(
            path=("supports",),
            label=tr("In support of"),
            hint=tr("A strong or major success gives this comrade their Fatigue d20 back."),
            value=options.supports,
            options=pool.support_options(table),
            hidden=not (sheet or table.others),
        ),
    )
    return (Section(id="roll", title="", span=12, fields=fields),)


def _from_sheet(sheet: Brigadiste, options: Options) -> tuple[Field, ...]:
    knacks = pool.knack_options(sheet, options)
    return (
        Choice(
            path=("base",),
            label=tr("Base"),
            hint=_BASE_HINT,
            value=options.base,
            options=tuple(
                Option(key, key.upper(), BASE_HINTS[key], worth=str(sheet.base(key))) for key in BASES
            ),
            bare=True,
            tiles=len(BASES),
        ),
        Choice(
            path=("skill",),
            label=tr("Skill"),
            hint=SKILL_HINT,
            value=options.skill,
            options=pool.skill_options(sheet),
            tiles=2,
            optional=True,
            hidden=not sheet.skills,
        ),
        Choice(
            path=("knack",),
            label=tr("Knack"),
            hint=KNACK_HINT,
            value=options.knack,
            options=knacks,
            chips=True,
            optional=True,
            hidden=len(knacks) < 2,
        ),
        Choice(
            path=("second_skill",),
            label=tr("Second skill"),
            hint=SKILL_HINT,
            value=options.second_skill,
            options=pool.second_skill_options(sheet, options),
            hidden=not pool.allows_second_skill(sheet, options),
        ),
    )


def _without_sheet(options: Options) -> tuple[Field, ...]:
    return (
        Counter(
            path=("quick_base",), label=tr("Base"), hint=_BASE_HINT, value=options.quick_base, most=MAX_BASE
        ),
        Counter(
            path=("quick_dice",),
            label=tr("Skill d10s"),
            hint=SKILL_HINT,
            value=options.quick_dice,
            most=MAX_POOL,
        ),
    )


def _explained(key: str, label: DisplayText, value: str, offered: tuple[Option, ...], hidden: bool) -> Choice:
    """A choice with a few words under it on the level that is chosen."""
    advice = next((option.hint for option in offered if option.id == value), "")
    hint = TOOL_HINT if key.endswith("tool") else OBSTACLE_HINT
    return Choice(
        path=(key,), label=label, hint=hint, value=value, options=offered, advice=advice, hidden=hidden
    )


def _tools(sheet: Brigadiste | None, options: Options) -> tuple[Field, ...]:
    def name(key: str, label: DisplayText, value: str, tool: str) -> TextBox:
        return TextBox(
            path=(key,),
            label=label,
            bare=True,
            value=value,
            hint=tr("What is it?"),
            hidden=tool not in pool.LEVELS,
        )

    first, second = options.tool, options.second_tool
    return (
        replace(
            _explained("tool", tr("Tool"), first, pool.tool_options(sheet), hidden=False),
            chips=True,
            optional=True,
        ),
        name("tool_name", tr("Tool’s name"), options.tool_name, first),
        _explained(
            "second_tool", tr("Second tool"), second, pool.tool_options(sheet, first), not (first or second)
        ),
        name("second_tool_name", tr("Second tool’s name"), options.second_tool_name, second),
    )


def _obstacles(table: BrigadesTable, options: Options) -> tuple[Field, ...]:
    def name(key: str, label: DisplayText, value: str, obstacle: str) -> TextBox:
        return TextBox(
            path=(key,), label=label, bare=True, value=value, hint=label, hidden=obstacle not in RANKS
        )

    first, second = options.obstacle, options.second_obstacle
    return (
        Choice(
            path=("obstacle",),
            label=tr("Obstacle"),
            value=first,
            hint=OBSTACLE_HINT,
            options=pool.obstacle_options(table),
            tiles=2,
            optional=True,
        ),
        name("avatar_name", tr("Avatar’s name"), options.avatar_name, first),
        _explained(
            "second_obstacle",
            tr("Second obstacle"),
            second,
            pool.obstacle_options(table, first),
            not (first or second),
        ),
        name("second_avatar_name", tr("Second avatar’s name"), options.second_avatar_name, second),
    )


def _extra_dice(table: BrigadesTable, options: Options) -> tuple[Field, ...]:
    fatigue = pool.fatigue_sides(table, options)
    return (
        Group(
            path=("extra_dice",),
            label=join((FOUR_R, FATIGUE)),
            fields=(
                Toggle(
                    path=("four_r",),
                    label=tr("Add 4R (d{sides})", sides=pool.four_r_sides(table, options)),
                    hint=tr("For a creative gesture that you describe, once per important scene."),
                    value=options.four_r,
                    disabled=pool.why_no_four_r(table),
                ),
                Toggle(
                    path=("fatigue",),
                    label=tr("Add Fatigue (d{sides})", sides=fatigue) if fatigue else tr("Add Fatigue"),
                    hint=tr("The die then shrinks one step, and a 1 costs 1 Forme."),
                    value=options.fatigue,
                    disabled=pool.why_no_fatigue(table, options),
                ),
            ),
        ),
        TextBox(
            path=("gesture",),
            label=tr("The 4R gesture"),
            bare=True,
            hint=tr("What is your creative gesture?"),
            value=options.gesture,
            hidden=not options.four_r,
        ),
        level_choice(pool.campaign_level(table, options), hidden=table.campaign is not None),
        Choice(
            path=("quick_fatigue",),
            label=tr("Fatigue die"),
            value=options.quick_fatigue,
            hint=FATIGUE_HINT,
            options=FATIGUE_OPTIONS,
            hidden=table.sheet is not None,
        ),
    )


def _uses_soutenir(sheet: Brigadiste, options: Options) -> bool:
    second = options.second_skill if pool.allows_second_skill(sheet, options) else ""
    skills = (sheet.keyed_skills.get(key) for key in (options.skill, second))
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
