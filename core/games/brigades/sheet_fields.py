"""How a Brigadiste's sheet and party card are laid out."""

from msgspec.structs import replace

from core.games.brigades.sheet import (
    FRESH,
    LONE_CAPITAL,
    MAX_BASE,
    MAX_SKILL,
    Brigadiste,
    Knack,
    Project,
    Skill,
    Tie,
    Tool,
)
from core.games.brigades.state_fields import level_choice
from core.games.brigades.terms import (
    BASE_HINTS,
    BASES,
    CAPITALS,
    FATIGUE,
    FATIGUE_HINT,
    FATIGUE_LADDER,
    FORME,
    FOUR_R_HINT,
    KNACK_HINT,
    LIBERTE,
    SKILL_HINT,
    SOUTENIR,
    TOOL_EXAMPLES,
    TOOL_HINT,
    fatigue_hint,
    fatigue_name,
    level_name,
)
from core.model.forms.fields import (
    ActionButton,
    Counter,
    Field,
    Option,
    Section,
)
from core.model.text import DisplayText, excerpt, join, tr
from core.rules.creation_mark import creation_mark
from core.rules.record_fields import RecordFields, RowKind, keyed_rows, lone_button, section_of

EFFECT_OPTIONS = (
    Option("", tr("No dice"), tr("It acts in the story alone.")),
    Option("extra_die", "+1d10", tr("One more d10 when it applies.")),
    Option("second_skill", tr("2nd skill"), tr("The d10s of a second skill when it applies.")),
)
TOOL_LEVEL_OPTIONS = tuple(Option(level, level_name(level), words) for level, words in TOOL_EXAMPLES.items())
FATIGUE_OPTIONS = tuple(Option(sides, fatigue_name(sides), fatigue_hint(sides)) for sides in FATIGUE_LADDER)
_TIES_HINT = tr("People and organisations that you can count on. Downtime strengthens them.")
_PROJECT_HINT = tr("Each downtime action spent on a project advances its clock 1 or 2 steps.")
_SIZE_HINT = tr("The longer the work, the more steps.")
PROJECT_SIZES = tuple(Option(size, tr("{size} steps", size=size), _SIZE_HINT) for size in (4, 6, 8, 10, 12))


def summary(sheet: Brigadiste) -> DisplayText:
    return f"{FATIGUE} d{sheet.fatigue}" if sheet.fatigue else tr("Fatigue exhausted")


def headline(sheet: Brigadiste) -> DisplayText:
    return join((excerpt(sheet.organisation, 40), f"EXP {sheet.bases.exp}", summary(sheet)))


def capital_advice(sheet: Brigadiste, value: int) -> DisplayText:
    lone = value > LONE_CAPITAL and not sheet.organisation.strip()
    return tr("A capital above 30 needs an organisation.") if lone else ""


def sheet_sections(sheet: Brigadiste) -> tuple[Section, ...]:
    own = RecordFields(sheet)
    limit = tr("Forme never rises above it. At 0, there is no maximum.")
    max_forme = own.counter("max_forme", tr("Maximum Forme"), caption=tr("Max."), hint=limit)
    organisation = own.text("organisation", tr("Organisation"), lines=2, hint=tr("Who stands with you?"))
    notes = own.bare_text("notes", tr("Notes"), lines=4, hint=tr("Your story, and what you must not forget"))
    liberte, four_r = _liberte_and_four_r(own)
    counters = (replace(liberte, bare=True), level_choice(sheet.level, hidden=True))
    return (
        _fatigue(sheet),
        section_of(_forme(sheet, ""), span=3, head=max_forme),
        Section(id="liberte", title=LIBERTE, span=3, head=four_r, fields=counters),
        _bases(sheet),
        _skills(sheet),
        section_of(own.rows("knacks", tr("Knacks"), _KNACK, hint=KNACK_HINT), span=7, icon="zap"),
        section_of(own.rows("tools", tr("Tools"), _TOOL, hint=TOOL_HINT), span=5, icon="wrench"),
        section_of(own.rows("ties", tr("Ties"), _TIE, hint=_TIES_HINT)),
        section_of(own.rows("projects", tr("Personal projects"), _PROJECT, hint=_PROJECT_HINT)),
        section_of(organisation, span=4),
        Section(id="notes", title=tr("Notes"), span=8, fields=(notes, creation_mark(sheet.in_creation))),
    )


def card(sheet: Brigadiste) -> tuple[Field, ...]:
    own = RecordFields(sheet)
    forme = _forme(sheet, tr("Forme (of {most})", most=sheet.max_forme) if sheet.max_forme else "")
    fatigue = own.choice("fatigue", FATIGUE, FATIGUE_OPTIONS, hint=FATIGUE_HINT)
    return (fatigue, forme, *_liberte_and_four_r(own))


def _forme(sheet: Brigadiste, caption: DisplayText) -> Counter:
    hint = tr("How well you are holding up. Setbacks wear it down, and downtime restores it.")
    return RecordFields(sheet).counter("forme", FORME, caption=caption, hint=hint, most=sheet.forme_limit)


def _liberte_and_four_r(own: RecordFields) -> tuple[Field, ...]:
    told = (tr("4R used"), tr("4R available again"))
    return (
        own.counter("liberte", LIBERTE, hint=tr("Each strong or major success earns one.")),
        own.toggle("four_r_used", tr("4R used"), told=told, available=tr("4R available"), hint=FOUR_R_HINT),
    )


def _fatigue(sheet: Brigadiste) -> Section:
    recover = ActionButton(
        label=tr("Recover Fatigue"),
        icon="rotate-ccw",
        action_id="recover_fatigue",
        hint=tr("After a safe rest, a comrade’s support or the end of a game session."),
        disabled=tr("The Fatigue die is already a d20.") if sheet.fatigue == FRESH else "",
    )
    ladder = RecordFields(sheet).choice(
        "fatigue", FATIGUE, FATIGUE_OPTIONS, bare=True, hint=FATIGUE_HINT, chips=True
    )
    return Section(
        id="fatigue", title=tr("Fatigue die"), head=lone_button("recover", recover), fields=(ladder,)
    )


def _bases(sheet: Brigadiste) -> Section:
    buy = ActionButton(
        label=tr("Buy with EXP…"),
        icon="trending-up",
        action_id="buy",
        hint=tr("Between two scenes, EXP buys points, knacks and tools."),
    )
    bases = tuple(
        RecordFields(sheet.bases, ("bases",)).counter(
            key,
            key.upper(),
            caption=join((key.upper(), domain)),
            hint=BASE_HINTS[key],
            most=MAX_BASE,
            advice=capital_advice(sheet, sheet.base(key)) if key in CAPITALS else "",
            action=ActionButton(
                label="d60", preset={"base": key}, hint=tr("Roll {trait}", trait=key.upper())
            ),
        )
        for key, domain in BASES.items()
    )
    return Section(
        id="bases", title=tr("EXP and capitals"), icon="landmark", head=lone_button("buy", buy), fields=bases
    )


def _skills(sheet: Brigadiste) -> Section:
    keys = list(keyed_rows(sheet.skills))

    def cells(row: RecordFields, skill: Skill) -> tuple[Field, ...]:
        roll = ActionButton(
            label=f"{skill.level}d10",
            preset={"skill": keys[row.index]},
            hint=tr("Roll {trait}", trait=excerpt(skill.name, 40) or tr("Skill")),
        )
        return (
            row.bare_text("name", tr("Skill"), suggestions=(SOUTENIR,)),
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


def _tool_cells(row: RecordFields, _: Tool) -> tuple[Field, ...]:
    level = row.choice("level", tr("Tool’s level"), TOOL_LEVEL_OPTIONS, bare=True, hint=TOOL_HINT)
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
_TOOL = RowKind(Tool(), tr("Tool"), tr("Add a tool"), _tool_cells)
_TIE = RowKind(Tie(), tr("With whom"), tr("Add a tie"), _tie_cells)
_PROJECT = RowKind(Project(), tr("Project"), tr("Add a project"), _project_cells)
