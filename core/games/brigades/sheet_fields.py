"""How a Brigadiste's sheet and party card are laid out."""

from core.games.brigades.sheet import FRESH, LONE_CAPITAL, MAX_BASE, MAX_SKILL, Brigadiste, Knack, Skill, Tool
from core.games.brigades.state import level_choice
from core.games.brigades.terms import (
    BASES,
    CAPITALS,
    FATIGUE,
    FATIGUE_LADDER,
    FORME,
    LIBERTE,
    SOUTENIR,
    TOOL_EXAMPLES,
    fatigue_name,
    level_name,
)
from core.model.fields import (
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

EFFECT_OPTIONS = (
    Option("", tr("No dice"), tr("It acts in the story alone.")),
    Option("extra_die", "+1d10", tr("One more d10 when it applies.")),
    Option("second_skill", tr("2nd skill"), tr("The d10s of a second skill when it applies.")),
)
TOOL_LEVEL_OPTIONS = tuple(Option(level, level_name(level), words) for level, words in TOOL_EXAMPLES.items())
_FATIGUE_OPTIONS = tuple(Option(sides, fatigue_name(sides)) for sides in FATIGUE_LADDER)


def summary(sheet: Brigadiste) -> DisplayText:
    return f"{FATIGUE} d{sheet.fatigue}" if sheet.fatigue else tr("Fatigue exhausted")


def headline(sheet: Brigadiste) -> DisplayText:
    return join((excerpt(sheet.organisation, 40), f"EXP {sheet.bases.exp}", summary(sheet)))


def capital_advice(sheet: Brigadiste, value: int) -> DisplayText:
    lone = value > LONE_CAPITAL and not sheet.organisation.strip()
    return tr("A capital above 30 needs an organisation.") if lone else ""


def sheet_sections(sheet: Brigadiste) -> tuple[Section, ...]:
    max_forme = Counter(
        path=("max_forme",), label=tr("Maximum Forme"), caption=tr("Maximum"), value=sheet.max_forme
    )
    organisation = TextBox(
        path=("organisation",),
        label=tr("Organisation"),
        bare=True,
        value=sheet.organisation,
        lines=2,
        hint=tr("Who stands with you?"),
    )
    notes = TextBox(path=("notes",), label=tr("Notes"), bare=True, value=sheet.notes, lines=4)
    counters = (_liberte(sheet), _four_r(sheet), level_choice(sheet.level, hidden=True))
    return (
        _fatigue(sheet),
        Section(id="forme", title=FORME, span=3, fields=(_forme(sheet, trc("Forme", "Current")), max_forme)),
        Section(id="liberte", title=tr("Liberté and 4R"), span=3, fields=counters),
        _bases(sheet),
        _skills(sheet),
        _knacks(sheet),
        _tools(sheet),
        Section(id="organisation", title=tr("Organisation"), span=4, fields=(organisation,)),
        Section(id="notes", title=tr("Notes"), span=8, fields=(notes,)),
    )


def card(sheet: Brigadiste) -> tuple[Field, ...]:
    fatigue = Choice(path=("fatigue",), label=FATIGUE, value=sheet.fatigue, options=_FATIGUE_OPTIONS)
    forme = _forme(sheet, tr("Forme (of {most})", most=sheet.max_forme) if sheet.max_forme else "")
    return (fatigue, forme, _liberte(sheet), _four_r(sheet))


def _forme(sheet: Brigadiste, caption: DisplayText) -> Counter:
    return Counter(path=("forme",), label=FORME, caption=caption, value=sheet.forme, most=sheet.forme_limit)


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
        path=("fatigue",), label=FATIGUE, bare=True, value=sheet.fatigue, options=_FATIGUE_OPTIONS, chips=True
    )
    return Section(
        id="fatigue",
        title=tr("Fatigue die"),
        head=Buttons(path=("recover",), label=recover.label, actions=(recover,)),
        fields=(ladder,),
    )


def _bases(sheet: Brigadiste) -> Section:
    buy = ActionButton(label=tr("Buy with EXP…"), action_id="buy")
    bases = tuple(
        Counter(
            path=("bases", key),
            label=key.upper(),
            caption=join((key.upper(), domain)),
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
            value=skill.level,
            least=1,
            most=MAX_SKILL,
            action=roll,
        )
        name = _text(("skills", index, "name"), tr("Skill"), skill.name, (SOUTENIR,))
        rows.append(Group(path=("skills", index), label=tr("Skill"), fields=(name, level)))
    return _list(sheet, "skills", tr("Skills"), rows, Skill(), tr("Add a skill"))


def _knacks(sheet: Brigadiste) -> Section:
    rows = []
    for index, knack in enumerate(sheet.knacks):
        effect = Choice(
            path=("knacks", index, "effect"),
            label=tr("Knack’s effect"),
            bare=True,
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
    return _list(sheet, "knacks", tr("Knacks"), rows, Knack(), tr("Add a knack"), span=7)


def _tools(sheet: Brigadiste) -> Section:
    rows = []
    for index, tool in enumerate(sheet.tools):
        level = Choice(
            path=("tools", index, "level"),
            label=tr("Tool’s level"),
            bare=True,
            value=tool.level,
            options=TOOL_LEVEL_OPTIONS,
        )
        name = _text(("tools", index, "name"), tr("Tool"), tool.name)
        rows.append(Group(path=("tools", index), label=tr("Tool"), fields=(name, level)))
    return _list(sheet, "tools", tr("Tools"), rows, Tool(), tr("Add a tool"), span=5)
