"""How a Kid's sheet and party card are laid out."""

from core.games.loop import sheet
from core.games.loop.item_fields import items_section
from core.games.loop.sheet import Kid, Relationship
from core.games.loop.sheet_actions import why_no_training
from core.games.loop.terms import ATTRIBUTES, CONDITIONS, HINTS, OWN_TYPE, SKILLS, SKILLS_OF, TYPES
from core.model.forms.fields import (
    ActionButton,
    Buttons,
    Chips,
    Choice,
    Counter,
    Field,
    Group,
    Note,
    Option,
    Rating,
    Rows,
    Section,
    TextBox,
    Toggle,
)
from core.model.text import DisplayText, join, signed, tr, trn

_CONDITION_OPTIONS = tuple(Option(key, label, HINTS[key]) for key, label in CONDITIONS.items())
_SKILL_OPTIONS = tuple(Option(key, label, HINTS[key]) for key, label in SKILLS.items())
_TYPE_OPTIONS = (
    Option("", "—"),
    *(
        Option(key, name, join((SKILLS[skill] for skill in skills), ", "))
        for key, (name, skills) in TYPES.items()
    ),
    Option(OWN_TYPE, tr("A type of my own")),
)


def summary(kid: Kid) -> DisplayText:
    return join((kid.type_name, trn("{n} year old", "{n} years old", kid.age)))


def headline(kid: Kid) -> DisplayText:
    return join((summary(kid), tr("{xp} XP", xp=kid.xp)))


def sheet_sections(kid: Kid) -> tuple[Section, ...]:
    status = (_conditions(kid), _luck(kid), _pride(kid))
    traits = tuple(_attribute(kid, attribute) for attribute in ATTRIBUTES)
    story = (items_section(kid), _story(kid))
    rest = (_relationships(kid), _colour(kid), _notes(kid))
    if kid.in_creation:
        return (_identity(kid), _creation(kid), *traits, *status, *story, _growth(kid), *rest)
    return (*status, *traits, *story, _identity(kid), _growth(kid), *rest)


def card(kid: Kid) -> tuple[Field, ...]:
    return (
        _condition_chips(kid),
        _luck_dots(kid, bare=False),
        Note(
            path=("kept_dice",),
            label=tr("Kept dice"),
            value=join((signed(kept.dice) for kept in kid.kept_dice), ", "),
            hint=HINTS["kept_dice"],
            hidden=not kid.kept_dice,
        ),
        Note(
            path=("passed",),
            label=tr("Successes received"),
            value=str(kid.passed),
            hint=HINTS["passed"],
            hidden=not kid.passed,
        ),
        Toggle(
            path=("pride_used",),
            label=tr("Pride used"),
            value=kid.pride_used,
            hint=join((kid.pride, HINTS["pride"]), "\n"),
        ),
    )


def _condition_chips(kid: Kid) -> Chips:
    return Chips(
        path=("conditions",),
        label=tr("Conditions"),
        bare=True,
        value=kid.conditions,
        options=_CONDITION_OPTIONS,
        hint=HINTS["conditions"],
    )


def _luck_dots(kid: Kid, bare: bool) -> Rating:
    return Rating(
        path=("luck",),
        label=tr("Luck"),
        bare=bare,
        value=kid.luck_left,
        most=kid.max_luck,
        spendable=True,
        computed=True,
        hint=HINTS["luck"],
    )


def _conditions(kid: Kid) -> Section:
    effect: DisplayText = ""
    if kid.broken:
        effect = tr("every roll fails")
    elif kid.mild_conditions:
        effect = trn("−{n} die", "−{n} dice", len(kid.mild_conditions))
    take = ActionButton(
        label=tr("Take a condition…"),
        action_id="take_condition",
        disabled=tr("Already Broken.") if kid.broken else "",
    )
    return Section(
        id="conditions",
        title=join((tr("Conditions"), effect)),
        paper_title=tr("Conditions"),
        head=Buttons(path=("take",), label=take.label, actions=(take,)),
        fields=(_condition_chips(kid),),
    )


def _luck(kid: Kid) -> Section:
    title = tr("Luck {left} / {most}", left=kid.luck_left, most=kid.max_luck)
    return Section(
        id="luck", title=title, paper_title=tr("Luck"), span=2, fields=(_luck_dots(kid, bare=True),)
    )


def _pride(kid: Kid) -> Section:
    return Section(
        id="pride",
        title=tr("Pride") if kid.pride_used else tr("Pride · available"),
        paper_title=tr("Pride"),
        span=4,
        head=Toggle(
            path=("pride_used",),
            told=(tr("Pride used"), tr("Pride available again")),
            label=tr("Pride used"),
            caption=tr("Used"),
            hint=HINTS["pride"],
            value=kid.pride_used,
        ),
        fields=(
            TextBox(
                path=("pride",),
                label=tr("Pride"),
                bare=True,
                value=kid.pride,
                lines=2,
                hint=tr("What makes you feel strong?"),
            ),
            Toggle(
                path=("pride_used_earlier",),
                label=tr("Pride used earlier in the game session"),
                told=(tr("Pride still earns its XP"), ""),
                value=kid.pride_used_earlier,
                hidden=True,
            ),
        ),
    )


def _roll_action(kid: Kid, trait: str, label: DisplayText) -> ActionButton:
    pool = tr("{dice} d", dice=0 if kid.broken else kid.pool(trait))
    return ActionButton(label=pool, preset={"trait": trait}, hint=tr("Roll {trait}", trait=label))


def _attribute(kid: Kid, attribute: str) -> Section:
    label = ATTRIBUTES[attribute]
    head = Rating(
        path=("attributes", attribute),
        label=label,
        bare=True,
        value=kid.level(attribute),
        hint=HINTS[attribute],
        least=1,
        most=sheet.MAX_LEVEL,
        action=_roll_action(kid, attribute, label),
    )
    skills = tuple(
        Rating(
            path=("skills", skill),
            label=SKILLS[skill],
            badge="★" if skill in kid.key_skills else "",
            hint=join((HINTS[skill], tr("Key skill") if skill in kid.key_skills else ""), "\n"),
            value=kid.level(skill),
            most=sheet.MAX_LEVEL,
            action=_roll_action(kid, skill, SKILLS[skill]),
        )
        for skill in SKILLS_OF[attribute]
    )
    return Section(id=attribute, title=label, head=head, fields=skills)


def _story(kid: Kid) -> Section:
    return Section(
        id="story",
        title="",
        fields=(
            TextBox(
                path=("problem",),
                label=tr("Problem"),
                value=kid.problem,
                lines=2,
                hint=tr("What weighs on you at home or at school?"),
            ),
            TextBox(
                path=("drive",),
                label=tr("Drive"),
                value=kid.drive,
                lines=2,
                hint=tr("Why do you run toward danger?"),
            ),
            TextBox(
                path=("anchor",), label=tr("Anchor"), value=kid.anchor, lines=2, hint=tr("Who comforts you?")
            ),
        ),
    )


def _identity(kid: Kid) -> Section:
    own = kid.type == OWN_TYPE
    retired = tr("A Kid retires at 16.") if kid.age > sheet.LUCK_AGE else ""
    return Section(
        id="identity",
        title=tr("The Kid"),
        fields=(
            Choice(
                path=("type",),
                label=tr("Type"),
                value=kid.type,
                options=_TYPE_OPTIONS,
                screen_only=own,
                hint=HINTS["type"],
            ),
            TextBox(path=("own_type",), label=tr("Type’s name"), value=kid.own_type, hidden=not own),
            Chips(
                path=("own_key_skills",),
                label=tr("Key skills"),
                value=kid.own_key_skills,
                options=_SKILL_OPTIONS,
                most=3,
                hidden=not own,
                screen_only=True,
            ),
            Counter(
                path=("age",),
                label=tr("Age"),
                value=kid.age,
                least=1,
                most=sheet.MAX_AGE,
                advice=retired,
                hint=HINTS["age"],
            ),
            Toggle(
                path=("pride_secret",),
                label=tr("My Pride is a secret"),
                value=kid.pride_secret,
                screen_only=True,
            ),
            Toggle(
                path=("in_creation",),
                told=(tr("Back in creation"), tr("Creation finished")),
                label=tr("In creation"),
                value=kid.in_creation,
                screen_only=True,
                hidden=kid.in_creation,
            ),
        ),
    )


def _creation(kid: Kid) -> Section:
    blanks = join(sheet.unwritten(kid), ", ")
    left = (*sheet.creation_advice(kid), blanks and tr("To write: {texts}", texts=blanks))
    advice = join(left, "\n") or tr("✓ The points are spent, and the story is written.")
    done = ActionButton(
        label=tr("Finish creation"),
        action_id="finish_creation",
        hint=tr("This is only advice: the GM may allow anything."),
    )
    return Section(
        id="creation",
        title=tr("In creation"),
        screen_only=True,
        head=Buttons(path=("finish",), label=done.label, actions=(done,)),
        fields=(Note(path=("advice",), label=tr("Creation advice"), bare=True, value=advice, strong=True),),
    )


def _growth(kid: Kid) -> Section:
    overflow = tr("The book’s sheet holds 10 XP: spend some.") if kid.xp > sheet.XP_BOXES else ""
    actions = (
        ActionButton(label=tr("Spend 5 XP…"), action_id="train", disabled=why_no_training(kid)),
        ActionButton(label=tr("Birthday…"), action_id="birthday"),
    )
    return Section(
        id="growth",
        title=tr("Growing up"),
        fields=(
            Counter(
                path=("xp",),
                label=tr("XP"),
                value=kid.xp,
                most=sheet.MAX_XP,
                advice=overflow,
                hint=HINTS["xp"],
            ),
            Buttons(path=("growth",), label=tr("Growing up"), actions=actions),
        ),
    )


def _relationships(kid: Kid) -> Section:
    rows = tuple(
        Group(
            path=("relationships", index),
            label=tr("Relationship"),
            fields=(
                TextBox(
                    path=("relationships", index, "name"),
                    label=tr("Who"),
                    bare=True,
                    value=one.name,
                    hint=tr("Who"),
                ),
                TextBox(
                    path=("relationships", index, "bond"),
                    label=tr("Relationship"),
                    bare=True,
                    value=one.bond,
                    lines=2,
                    hint=tr("What they are to you"),
                ),
            ),
        )
        for index, one in enumerate(kid.relationships)
    )
    field = Rows(
        path=("relationships",),
        label=tr("Relationships"),
        bare=True,
        value=kid.relationships,
        rows=rows,
        hint=HINTS["relationships"],
        blank=Relationship(),
        add_label=tr("Add a relationship"),
    )
    return Section(id="relationships", title=tr("Relationships"), fields=(field,))


def _colour(kid: Kid) -> Section:
    return Section(
        id="colour",
        title="",
        fields=(
            TextBox(
                path=("description",),
                label=tr("Description"),
                value=kid.description,
                lines=2,
                hint=tr("What do people notice first?"),
            ),
            TextBox(
                path=("song",),
                label=tr("Favourite song"),
                value=kid.song,
                lines=2,
                hint=tr("The one on every tape"),
            ),
            TextBox(
                path=("hideout",),
                label=tr("Hideout"),
                value=kid.hideout,
                lines=2,
                hint=tr("Where the gang is safe"),
            ),
        ),
    )


def _notes(kid: Kid) -> Section:
    notes = TextBox(path=("notes",), label=tr("Notes"), bare=True, value=kid.notes, lines=4)
    return Section(id="notes", title=tr("Notes"), span=12, fields=(notes,))
