"""How a Brigadiste's sheet and party card are laid out."""

from functools import partial

from msgspec.structs import replace

from core.games.brigades.sheet import MAX_SKILL, Brigadiste, Knack, Project, Skill, Tie, Tool, base_path
from core.games.brigades.state_fields import level_choice
from core.games.brigades.terms import (
    BASES,
    FATIGUE,
    FATIGUE_HINT,
    FORME,
    FOUR_R_HINT,
    KNACK_HINT,
    LIBERTE,
    SKILL_HINT,
    TOOL_EXAMPLES,
    fatigue_hint,
    fatigue_name,
)
from core.games.brigades.variant import Variant
from core.model.forms.fields import (
    ActionButton,
    Choice,
    Counter,
    Field,
    Option,
    Section,
)
from core.model.text import DisplayText, excerpt, join, tr
from core.rules.creation_mark import creation_mark
from core.rules.kept_values import added_levels, kept_levels
from core.rules.record_fields import RecordFields, RowKind, keyed_rows, lone_button, section_of

EFFECT_OPTIONS = (
    Option("", tr("No dice"), tr("It acts in the story alone.")),
    Option("extra_die", "+1d10", tr("One more d10 when it applies.")),
    Option("second_skill", tr("2nd skill"), tr("The d10s of a second skill when it applies.")),
)
_TIES_HINT = tr("People and organisations that you can count on. Downtime strengthens them.")
_PROJECT_HINT = tr("Each downtime action spent on a project advances its clock 1 or 2 steps.")
_SIZE_HINT = tr("The longer the work, the more steps.")
PROJECT_SIZES = tuple(Option(size, tr("{size} steps", size=size), _SIZE_HINT) for size in (4, 6, 8, 10, 12))


def tool_level_options(variant: Variant) -> tuple[Option, ...]:
    return tuple(Option(level, variant.level_name(level), words) for level, words in TOOL_EXAMPLES.items())


def fatigue_options(variant: Variant, kept: int = 0) -> tuple[Option, ...]:
    """`kept` is a sheet's die, which may be larger than the rules now allow."""
    ladder = sorted({kept, *variant.fatigue_ladder}, reverse=True)
    return tuple(Option(sides, fatigue_name(sides), fatigue_hint(sides)) for sides in ladder)


def already_fresh(variant: Variant, sheet: Brigadiste) -> DisplayText:
    fresh = sheet.fatigue == variant.fatigue_die
    return tr("The Fatigue die is already a d{sides}.", sides=sheet.fatigue) if fresh else ""


def summary(sheet: Brigadiste) -> DisplayText:
    return f"{FATIGUE} d{sheet.fatigue}" if sheet.fatigue else tr("Fatigue exhausted")


def headline(variant: Variant, sheet: Brigadiste) -> DisplayText:
    return join((excerpt(sheet.organisation, 40), f"{variant.exp_name} {sheet.bases.exp}", summary(sheet)))


def capital_advice(variant: Variant, sheet: Brigadiste, value: int) -> DisplayText:
    lone = value > variant.lone_capital and not sheet.organisation.strip()
    return tr("A capital above {most} needs an organisation.", most=variant.lone_capital) if lone else ""


def sheet_sections(variant: Variant, sheet: Brigadiste) -> tuple[Section, ...]:
    own = RecordFields(sheet)
    limit = tr("Forme never rises above it. At 0, there is no maximum.")
    max_forme = own.counter("max_forme", tr("Maximum Forme"), caption=tr("Max."), hint=limit)
    organisation = own.text("organisation", tr("Organisation"), lines=2, hint=tr("Who stands with you?"))
    notes = own.bare_text("notes", tr("Notes"), lines=4, hint=tr("Your story, and what you must not forget"))
    liberte, four_r = _liberte_and_four_r(variant, own)
    tool = RowKind(Tool(), tr("Tool"), tr("Add a tool"), partial(_tool_cells, variant))
    counters = (replace(liberte, bare=True), level_choice(variant, sheet.level, hidden=True))
    return (
        _fatigue(variant, sheet),
        section_of(_forme(sheet, ""), span=3, head=max_forme),
        Section(id="liberte", title=LIBERTE, span=3, head=four_r, fields=counters),
        _bases(variant, sheet),
        _skills(variant, sheet),
        section_of(own.rows("knacks", tr("Knacks"), _KNACK, hint=KNACK_HINT), span=7, icon="zap"),
        section_of(own.rows("tools", tr("Tools"), tool, hint=variant.tool_hint), span=5, icon="wrench"),
        section_of(own.rows("ties", tr("Ties"), _TIE, hint=_TIES_HINT)),
        section_of(own.rows("projects", tr("Personal projects"), _PROJECT, hint=_PROJECT_HINT)),
        section_of(organisation, span=4),
        Section(id="notes", title=tr("Notes"), span=8, fields=(notes, creation_mark(sheet.in_creation))),
    )


def card(variant: Variant, sheet: Brigadiste) -> tuple[Field, ...]:
    own = RecordFields(sheet)
    forme = _forme(sheet, tr("Forme (of {most})", most=sheet.max_forme) if sheet.max_forme else "")
    return (_fatigue_choice(variant, sheet), forme, *_liberte_and_four_r(variant, own))


def _forme(sheet: Brigadiste, caption: DisplayText) -> Counter:
    hint = tr("How well you are holding up. Setbacks wear it down, and downtime restores it.")
    return RecordFields(sheet).counter("forme", FORME, caption=caption, hint=hint, most=sheet.forme_limit)


def _liberte_and_four_r(variant: Variant, own: RecordFields) -> tuple[Field, ...]:
    earned = join((tr("Each strong or major success earns one."), variant.uses_of_liberte), " ")
    told = (tr("4R used"), tr("4R available again"))
    return (
        own.counter("liberte", LIBERTE, hint=earned),
        own.toggle("four_r_used", tr("4R used"), told=told, available=tr("4R available"), hint=FOUR_R_HINT),
    )


def _fatigue_choice(variant: Variant, sheet: Brigadiste) -> Choice:
    larger = tr("In these rules, the die starts at d{sides}.", sides=variant.fatigue_die)
    return RecordFields(sheet).choice(
        "fatigue",
        FATIGUE,
        fatigue_options(variant, sheet.fatigue),
        hint=FATIGUE_HINT,
        advice=larger if sheet.fatigue > variant.fatigue_die else "",
    )


def _fatigue(variant: Variant, sheet: Brigadiste) -> Section:
    recover = ActionButton(
        label=tr("Recover Fatigue"),
        icon="rotate-ccw",
        action_id="recover_fatigue",
        hint=tr("After a safe rest, a comrade’s support or the end of a game session."),
        disabled=already_fresh(variant, sheet),
    )
    ladder = replace(_fatigue_choice(variant, sheet), bare=True, chips=True)
    return Section(
        id="fatigue", title=tr("Fatigue die"), head=lone_button("recover", recover), fields=(ladder,)
    )


def _base(variant: Variant, sheet: Brigadiste, key: str) -> Counter:
    base, name, value = variant.bases.get(key) or BASES[key], variant.base_name(key), sheet.base(key)
    lone = capital_advice(variant, sheet, value) if key in variant.capitals else ""
    roll = ActionButton(label="d60", preset={"base": key}, hint=tr("Roll {trait}", trait=name))
    return Counter(
        path=base_path(key),
        label=name,
        value=value,
        caption=join((name, base.domain)),
        hint=base.hint,
        most=max(variant.max_base, value),
        advice=variant.over_the_most(value) or lone,
        action=roll if key in variant.bases else None,
        hidden=key not in variant.bases,
    )


def _bases(variant: Variant, sheet: Brigadiste) -> Section:
    buy = ActionButton(
        label=tr("Buy with {unit}…", unit=variant.exp_name),
        icon="trending-up",
        action_id="buy",
        hint=tr("Between two scenes, {unit} buys points, knacks and tools.", unit=variant.exp_name),
    )
    bases = (
        *(_base(variant, sheet, key) for key in {**BASES, **variant.bases}),
        kept_levels("bases_kept", variant.levels(sheet, sheet.base, variant.dropped(sheet.added_bases))),
        added_levels(("added_bases",), tr("Capitals"), variant.levels(sheet, sheet.base, sheet.added_bases)),
    )
    return Section(
        id="bases",
        title=tr("{unit} and capitals", unit=variant.exp_name),
        icon="landmark",
        head=lone_button("buy", buy),
        fields=bases,
    )


def _skills(variant: Variant, sheet: Brigadiste) -> Section:
    keys = list(keyed_rows(sheet.skills))

    def cells(row: RecordFields, skill: Skill) -> tuple[Field, ...]:
        roll = ActionButton(
            label=f"{skill.level}d10",
            preset={"skill": keys[row.index]},
            hint=tr("Roll {trait}", trait=excerpt(skill.name, 40) or tr("Skill")),
        )
        return (
            row.bare_text("name", tr("Skill"), suggestions=variant.skill_names),
            row.rating(
                "level", tr("Skill’s level"), bare=True, hint=SKILL_HINT, least=1, most=MAX_SKILL, action=roll
            ),
        )

    kind = RowKind(Skill(), tr("Skill"), tr("Add a skill"), cells)
    return section_of(
        RecordFields(sheet).rows("skills", tr("Skills"), kind, hint=SKILL_HINT), icon="graduation-cap"
    )


def _knack_cells(row: RecordFields, _: Knack) -> tuple[Field, ...]:
    return (
        row.bare_text("name", tr("Knack")),
        row.bare_text("note", tr("When it applies"), lines=2),
        row.choice("effect", tr("Knack’s effect"), EFFECT_OPTIONS, bare=True, hint=KNACK_HINT),
    )


def _tool_cells(variant: Variant, row: RecordFields, _: Tool) -> tuple[Field, ...]:
    level = row.choice(
        "level", tr("Tool’s level"), tool_level_options(variant), bare=True, hint=variant.tool_hint
    )
    return (row.bare_text("name", tr("Tool")), level)


def _tie_cells(row: RecordFields, _: Tie) -> tuple[Field, ...]:
    told = (tr("strengthened"), tr("called on"))
    hint = tr("More available next time. Untick it once you have called on them.")
    return (
        row.bare_text("name", tr("With whom")),
        row.bare_text("note", tr("What binds you")),
        row.toggle("strengthened", tr("Strengthened"), told=told, hint=hint, chip=True),
    )


def _project_cells(row: RecordFields, project: Project) -> tuple[Field, ...]:
    clock = tr("Project’s clock")
    return (
        row.bare_text("name", tr("Project")),
        row.rating("filled", clock, bare=True, hint=_PROJECT_HINT, most=project.size, blank_dots=12),
        row.choice("size", tr("Size of its clock"), PROJECT_SIZES, bare=True, hint=_SIZE_HINT),
    )


_KNACK = RowKind(Knack(), tr("Knack"), tr("Add a knack"), _knack_cells)
_TIE = RowKind(Tie(), tr("With whom"), tr("Add a tie"), _tie_cells)
_PROJECT = RowKind(Project(), tr("Project"), tr("Add a project"), _project_cells)
