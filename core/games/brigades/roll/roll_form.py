"""The roll's form: the usual options, the rare ones, then those that only another choice calls for."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from core.games.brigades.roll import pool
from core.games.brigades.roll.pool import Options
from core.games.brigades.sheet import Brigadiste
from core.games.brigades.sheet_fields import fatigue_options
from core.games.brigades.state import BrigadesTable
from core.games.brigades.state_fields import level_choice
from core.games.brigades.terms import (
    FATIGUE,
    FATIGUE_HINT,
    FOUR_R_HINT,
    KNACK_HINT,
    RANKS,
    SKILL_HINT,
    SOUTENIR,
    fatigue_name,
)
from core.games.brigades.variant import Variant
from core.model.forms.fields import Field, Group, Option, Section
from core.model.log.rolls import MAX_POOL
from core.model.text import DisplayText, fold, join, tr, trn
from core.rules.record_fields import RecordFields, keyed_rows
from core.rules.slots import Slots
from core.rules.table import SOMEONE_ELSE

_BASE_HINT = tr("The Threshold starts here. A d60 within the base is a strong success.")
# For each of `pool.SLOTS`.
_LABELS = {
    "tool": (tr("Tool"), tr("Second tool"), tr("Third tool"), tr("Fourth tool")),
    "obstacle": (tr("Obstacle"), tr("Second obstacle"), tr("Third obstacle"), tr("Fourth obstacle")),
    "tool_name": (
        tr("Tool’s name"),
        tr("Second tool’s name"),
        tr("Third tool’s name"),
        tr("Fourth tool’s name"),
    ),
    "avatar_name": (
        tr("Avatar’s name"),
        tr("Second avatar’s name"),
        tr("Third avatar’s name"),
        tr("Fourth avatar’s name"),
    ),
}


def form(variant: Variant, table: BrigadesTable, options: Options) -> tuple[Section, ...]:
    sheet, own, most = table.sheet, RecordFields(options), pool.MAX_MODIFIER
    modifies = tr("Whatever the PP adds to the Threshold, or takes from it.")
    supports = tr(
        "A strong or major success gives this comrade their Fatigue d{sides} back.", sides=variant.fatigue_die
    )
    comrades, alone = pool.support_options(table), not (sheet or table.others)
    tools, obstacles = (
        partial(pool.tool_options, variant, sheet),
        partial(pool.obstacle_options, variant, table),
    )
    lowers = trn(
        "An obstacle lowers the Threshold. Only one counts.",
        "An obstacle lowers the Threshold. Up to {n} count.",
        variant.most_obstacles,
    )
    raises = tr("Each use raises the Threshold, once in a roll.")
    spends = pool.spend_options(variant, sheet, options.spends)
    fields = (
        *(_from_sheet(variant, sheet, options) if sheet else _without_sheet(variant, own)),
        _slots(options, "tool", variant.most_tools, tr("Tools"), variant.tool_hint, tools),
        _slots(options, "obstacle", variant.most_obstacles, tr("Obstacles"), lowers, obstacles),
        _extra_dice(variant, table, options),
        own.chips("spends", tr("Spend Liberté"), spends, hint=raises, hidden=not spends),
        own.counter("modifier", tr("Modifier"), hint=modifies, least=-most, most=most, signed=True),
        own.choice("supports", tr("In support of"), comrades, hint=supports, optional=True, hidden=alone),
        level_choice(variant, pool.campaign_level(table, options), hidden=table.campaign is not None),
        own.choice(
            "quick_fatigue",
            tr("Fatigue die"),
            fatigue_options(variant),
            hint=FATIGUE_HINT,
            hidden=bool(sheet),
        ),
        *_details(variant, sheet, options),
    )
    return (Section(id="roll", title="", span=12, fields=fields),)


def _from_sheet(variant: Variant, sheet: Brigadiste, options: Options) -> tuple[Field, ...]:
    own, skills, knacks = RecordFields(options), pool.skill_options(sheet), pool.knack_options(sheet, options)
    bases = (
        Option(key, variant.base_name(key), base.hint, worth=str(sheet.base(key)))
        for key, base in variant.bases.items()
    )
    return (
        own.choice("base", tr("Base"), bases, hint=_BASE_HINT),
        own.choice("skill", tr("Skill"), skills, hint=SKILL_HINT, optional=True, hidden=not sheet.skills),
        own.choice("knack", tr("Knack"), knacks, hint=KNACK_HINT, optional=True, hidden=len(knacks) < 2),
    )


def _without_sheet(variant: Variant, own: RecordFields) -> tuple[Field, ...]:
    return (
        own.counter("quick_base", tr("Base"), hint=_BASE_HINT, most=variant.max_base),
        own.counter("quick_dice", tr("Skill d10s"), hint=SKILL_HINT, most=MAX_POOL),
    )


def _taken(chosen: Sequence[str], index: int) -> Sequence[str]:
    """What that slot cannot take. Where two hold the same, it is the later one that gives way."""
    return [one for at, one in enumerate(chosen) if at < index or one != chosen[index]]


def _slots(
    options: Options,
    key: str,
    count: int,
    label: DisplayText,
    hint: DisplayText,
    offered: Callable[[Sequence[str]], tuple[Option, ...]],
) -> Slots:
    """The options `key`, `second_key` and so on. `offered` is given what a slot cannot take."""
    own, chosen = RecordFields(options), options.in_slots(key, count)
    slots = tuple(
        own.choice(pool.SLOTS[index] + key, _LABELS[key][index], offered(_taken(chosen, index)), hint=hint)
        for index in range(count)
    )
    caption = join((label, tr("{most} at most", most=count)))
    return Slots(path=(f"{key}s",), label=label, caption=caption, hint=hint, fields=slots, most=count)


def _extra_dice(variant: Variant, table: BrigadesTable, options: Options) -> Group:
    own, sides = RecordFields(options), pool.fatigue_sides(table, options)
    add_four_r = tr("Add 4R (d{sides})", sides=pool.four_r_sides(variant, table, options))
    add_fatigue = tr("Add Fatigue (d{sides})", sides=sides) if sides else tr("Add Fatigue")
    shrinks = tr("The die then shrinks one step, and a 1 costs 1 Forme.")
    four_r = own.toggle("four_r", add_four_r, hint=FOUR_R_HINT, disabled=pool.why_no_four_r(table))
    fatigue = own.toggle("fatigue", add_fatigue, hint=shrinks, disabled=pool.why_no_fatigue(table, options))
    toggles = (
        replace(four_r, caption=tr("4R gesture"), badge=f"d{pool.four_r_sides(variant, table, options)}"),
        replace(fatigue, caption=FATIGUE, badge=fatigue_name(sides)),
    )
    return Group(path=("extra_dice",), label=tr("Outdo yourself"), bare=False, fields=toggles)


def _details(variant: Variant, sheet: Brigadiste | None, options: Options) -> Iterator[Field]:
    own = RecordFields(options)
    if sheet:
        seconds, paired = pool.second_skill_options(sheet, options), pool.allows_second_skill(sheet, options)
        yield own.choice("second_skill", tr("Second skill"), seconds, hint=SKILL_HINT, hidden=not paired)
    for key, chooser, count, unnamed in (
        ("tool_name", "tool", variant.most_tools, pool.LEVELS),
        ("avatar_name", "obstacle", variant.most_obstacles, RANKS),
    ):
        for index, chosen in enumerate(options.in_slots(chooser, count)):
            yield own.bare_text(pool.SLOTS[index] + key, _LABELS[key][index], hidden=chosen not in unnamed)
    yield own.bare_text("gesture", tr("The 4R gesture"), hidden=not options.four_r)


def _uses_soutenir(variant: Variant, sheet: Brigadiste, options: Options) -> bool:
    second = options.second_skill if pool.allows_second_skill(sheet, options) else ""
    skills = (keyed_rows(sheet.skills).get(key) for key in (options.skill, second))
    names = (fold(str(variant.soutenir)).strip(), fold(SOUTENIR), "support") if variant.soutenir else ()
    return any(skill and fold(skill.name).strip() in names for skill in skills)


def suggest(variant: Variant, table: BrigadesTable, before: Options, after: Options) -> Options:
    """Picking Soutenir offers it to the most tired comrade, and leaving it withdraws the offer."""
    sheet = table.sheet
    if sheet is None or before.supports != after.supports:
        return after
    was, now = _uses_soutenir(variant, sheet, before), _uses_soutenir(variant, sheet, after)
    if now and not was and not after.supports:
        tired = min(table.others, key=lambda one: (one.npc, one.sheet.fatigue), default=None)
        return replace(after, supports=tired.id if tired else SOMEONE_ELSE)
    return replace(after, supports="") if was and not now else after
