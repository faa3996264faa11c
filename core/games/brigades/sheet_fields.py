"""How a Brigadiste's sheet and party card are laid out."""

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
    Buttons,
    Choice,
    Counter,
    Field,
    Group,
    Option,
    Rating,
    Rows,
    Section,
    TextBox,
    Toggle,
)
from core.model.text import DisplayText, excerpt, join, tr, trc
from core.model.values import Path, Stored
from core.rules.creation_mark import creation_mark

EFFECT_OPTIONS = (
    Option("", tr("No dice"), tr("It acts in the story alone.")),
    Option("extra_die", "+1d10", tr("One more d10 when it applies.")),
    Option("second_skill", tr("2nd skill"), tr("The d10s of a second skill when it applies.")),
)
TOOL_LEVEL_OPTIONS = tuple(Option(level, level_name(level), words) for level, words in TOOL_EXAMPLES.items())
FATIGUE_OPTIONS = tuple(Option(sides, fatigue_name(sides), fatigue_hint(sides)) for sides in FATIGUE_LADDER)
PROJECT_SIZES = tuple(
    Option(size, tr("{size} steps", size=size), tr("The longer the work, the more steps."))
    for size in (4, 6, 8, 10, 12)
)


def summary(sheet: Brigadiste) -> DisplayText:
    return f"{FATIGUE} d{sheet.fatigue}" if sheet.fatigue else tr("Fatigue exhausted")


def headline(sheet: Brigadiste) -> DisplayText:
    return join((excerpt(sheet.organisation, 40), f"EXP {sheet.bases.exp}", summary(sheet)))


def capital_advice(sheet: Brigadiste, value: int) -> DisplayText:
    lone = value > LONE_CAPITAL and not sheet.organisation.strip()
    return tr("A capital above 30 needs an organisation.") if lone else ""


def sheet_sections(sheet: Brigadiste) -> tuple[Section, ...]:
    max_forme = Counter(
        path=("max_forme",),
        label=tr("Maximum Forme"),
        caption=tr("Maximum"),
        value=sheet.max_forme,
        hint=tr("Forme never rises above it. At 0, there is no maximum."),
    )
    organisation = TextBox(
        path=("organisation",),
        label=tr("Organisation"),
        bare=True,
        value=sheet.organisation,
        lines=2,
        hint=tr("Who stands with you?"),
    )
    notes = TextBox(
        path=("notes",),
        label=tr("Notes"),
        bare=True,
        value=sheet.notes,
        lines=4,
        hint=tr("Your story, and what you must not forget"),
    )
    counters = (_liberte(sheet), _four_r(sheet), level_choice(sheet.level, hidden=True))
    return (
        _fatigue(sheet),
        Section(id="forme", title=FORME, span=3, fields=(_forme(sheet, trc("Forme", "Current")), max_forme)),
        Section(id="liberte", title=tr("Liberté and 4R"), span=3, fields=counters),
        _bases(sheet),
        _skills(sheet),
        _knacks(sheet),
        _tools(sheet),
        _ties(sheet),
        _projects(sheet),
        Section(id="organisation", title=tr("Organisation"), span=4, fields=(organisation,)),
        Section(id="notes", title=tr("Notes"), span=8, fields=(notes, creation_mark(sheet.in_creation))),
    )


def card(sheet: Brigadiste) -> tuple[Field, ...]:
    fatigue = Choice(
        path=("fatigue",), label=FATIGUE, value=sheet.fatigue, options=FATIGUE_OPTIONS, hint=FATIGUE_HINT
    )
    forme = _forme(sheet, tr("Forme (of {most})", most=sheet.max_forme) if sheet.max_forme else "")
    return (fatigue, forme, _liberte(sheet), _four_r(sheet))


def _forme(sheet: Brigadiste, caption: DisplayText) -> Counter:
    hint = tr("How well you are holding up. Setbacks wear it down, and downtime restores it.")
    return Counter(
        path=("forme",), label=FORME, caption=caption, hint=hint, value=sheet.forme, most=sheet.forme_limit
    )


def _liberte(sheet: Brigadiste) -> Counter:
    hint = tr("Each strong or major success earns one.")
    return Counter(path=("liberte",), label=LIBERTE, value=sheet.liberte, hint=hint)


def _four_r(sheet: Brigadiste) -> Toggle:
    hint = tr("For a creative gesture that you describe, once per important scene.")
    return Toggle(
        path=("four_r_used",),
        label=tr("4R used"),
        told=(tr("4R used"), tr("4R available again")),
        value=sheet.four_r_used,
        hint=hint,
    )


def _fatigue(sheet: Brigadiste) -> Section:
    recover = ActionButton(
        label=tr("Recover Fatigue"),
        action_id="recover_fatigue",
        hint=tr("After a safe rest, a comrade’s support or the end of a game session."),
        disabled=tr("The Fatigue die is already a d20.") if sheet.fatigue == FRESH else "",
    )
    ladder = Choice(
        path=("fatigue",),
        label=FATIGUE,
        bare=True,
        value=sheet.fatigue,
        options=FATIGUE_OPTIONS,
        hint=FATIGUE_HINT,
        chips=True,
    )
    return Section(
        id="fatigue",
        title=tr("Fatigue die"),
        head=Buttons(path=("recover",), label=recover.label, actions=(recover,)),
        fields=(ladder,),
    )


def _bases(sheet: Brigadiste) -> Section:
    buy = ActionButton(
        label=tr("Buy with EXP…"),
        action_id="buy",
        hint=tr("Between two scenes, EXP buys points, knacks and tools."),
    )
    bases = tuple(
        Counter(
            path=("bases", key),
            label=key.upper(),
            caption=join((key.upper(), domain)),
            hint=BASE_HINTS[key],
            value=sheet.base(key),
            most=MAX_BASE,
            advice=capital_advice(sheet, sheet.base(key)) if key in CAPITALS else "",
            action=ActionButton(
                label="d60", preset={"base": key}, hint=tr("Roll {trait}", trait=key.upper())
            ),
        )
        for key, domain in BASES.items()
    )
    head = Buttons(path=("buy",), label=buy.label, actions=(buy,))
    return Section(id="bases", title=tr("EXP and capitals"), head=head, fields=bases)


def _text(path: Path, label: DisplayText, value: str, suggestions: tuple[DisplayText, ...] = ()) -> TextBox:
    return TextBox(path=path, label=label, bare=True, value=value, hint=label, suggestions=suggestions)


def _list(
    sheet: Brigadiste,
    key: str,
    title: DisplayText,
    rows: list[Group],
    blank: Stored,
    add: DisplayText,
    hint: DisplayText,
    span: int = 6,
) -> Section:
    field = Rows(
        path=(key,),
        label=title,
        bare=True,
        value=getattr(sheet, key),
        rows=tuple(rows),
        blank=blank,
        add_label=add,
        hint=hint,
    )
    return Section(id=key, title=title, span=span, fields=(field,))


def _skills(sheet: Brigadiste) -> Section:
    rows = []
    for index, (key, skill) in enumerate(sheet.keyed_skills.items()):
        roll = ActionButton(
            label=f"{skill.level}d10",
            preset={"skill": key},
            hint=tr("Roll {trait}", trait=excerpt(skill.name, 40) or tr("Skill")),
        )
        level = Rating(
            path=("skills", index, "level"),
            label=tr("Skill’s level"),
            bare=True,
            hint=SKILL_HINT,
            value=skill.level,
            least=1,
            most=MAX_SKILL,
            action=roll,
        )
        name = _text(("skills", index, "name"), tr("Skill"), skill.name, (SOUTENIR,))
        rows.append(Group(path=("skills", index), label=tr("Skill"), fields=(name, level)))
    return _list(sheet, "skills", tr("Skills"), rows, Skill(), tr("Add a skill"), SKILL_HINT)


def _knacks(sheet: Brigadiste) -> Section:
    rows = []
    for index, knack in enumerate(sheet.knacks):
        effect = Choice(
            path=("knacks", index, "effect"),
            label=tr("Knack’s effect"),
            bare=True,
            hint=KNACK_HINT,
            value=knack.effect,
            options=EFFECT_OPTIONS,
        )
        note = TextBox(
            path=("knacks", index, "note"),
            label=tr("When it applies"),
            bare=True,
            value=knack.note,
            lines=2,
            hint=tr("When it applies"),
        )
        name = _text(("knacks", index, "name"), tr("Knack"), knack.name)
        rows.append(Group(path=("knacks", index), label=tr("Knack"), fields=(name, note, effect)))
    return _list(sheet, "knacks", tr("Knacks"), rows, Knack(), tr("Add a knack"), KNACK_HINT, span=7)


def _tools(sheet: Brigadiste) -> Section:
    rows = []
    for index, tool in enumerate(sheet.tools):
        level = Choice(
            path=("tools", index, "level"),
            label=tr("Tool’s level"),
            bare=True,
            hint=TOOL_HINT,
            value=tool.level,
            options=TOOL_LEVEL_OPTIONS,
        )
        name = _text(("tools", index, "name"), tr("Tool"), tool.name)
        rows.append(Group(path=("tools", index), label=tr("Tool"), fields=(name, level)))
    return _list(sheet, "tools", tr("Tools"), rows, Tool(), tr("Add a tool"), TOOL_HINT, span=5)


def _ties(sheet: Brigadiste) -> Section:
    rows = []
    for index, tie in enumerate(sheet.ties):
        strengthened = Toggle(
            path=("ties", index, "strengthened"),
            label=tr("Strengthened"),
            told=(tr("strengthened"), tr("called on")),
            hint=tr("More available next time. Untick it once you have called on them."),
            value=tie.strengthened,
            chip=True,
        )
        name = _text(("ties", index, "name"), tr("With whom"), tie.name)
        note = _text(("ties", index, "note"), tr("What binds you"), tie.note)
        rows.append(Group(path=("ties", index), label=tr("With whom"), fields=(name, note, strengthened)))
    hint = tr("People and organisations that you can count on. Downtime strengthens them.")
    return _list(sheet, "ties", tr("Ties"), rows, Tie(), tr("Add a tie"), hint)


def _projects(sheet: Brigadiste) -> Section:
    hint, rows = tr("Each downtime action spent on a project advances its clock 1 or 2 steps."), []
    for index, project in enumerate(sheet.projects):
        filled = Rating(
            path=("projects", index, "filled"),
            label=tr("Project’s clock"),
            bare=True,
            hint=hint,
            value=project.filled,
            most=project.size,
            blank_dots=12,
        )
        size = Choice(
            path=("projects", index, "size"),
            label=tr("Size of its clock"),
            bare=True,
            hint=tr("The longer the work, the more steps."),
            value=project.size,
            options=PROJECT_SIZES,
        )
        name = _text(("projects", index, "name"), tr("Project"), project.name)
        rows.append(Group(path=("projects", index), label=tr("Project"), fields=(name, filled, size)))
    return _list(sheet, "projects", tr("Personal projects"), rows, Project(), tr("Add a project"), hint)
