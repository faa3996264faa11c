"""How a Kid's sheet and party card are laid out."""

from msgspec.structs import replace

from core.games.loop import advice
from core.games.loop.fields import rows
from core.games.loop.item_fields import items_section
from core.games.loop.sheet import MAX_AGE, MAX_LEVEL, MAX_XP, Kid, Relationship, level_path
from core.games.loop.sheet_actions import why_no_training
from core.games.loop.terms import ATTRIBUTES, OWN_TYPE
from core.games.loop.variant import Variant
from core.model.forms.fields import (
    ActionButton,
    Buttons,
    Chips,
    Choice,
    Counter,
    Field,
    Note,
    Option,
    Rating,
    Section,
    TextBox,
    Toggle,
)
from core.model.text import DisplayText, join, signed, tr, trn

_XP_BOXES = 10


def summary(variant: Variant, kid: Kid) -> DisplayText:
    return join((variant.type_name(kid), trn("{n} year old", "{n} years old", kid.age)))


def headline(variant: Variant, kid: Kid) -> DisplayText:
    return join((summary(variant, kid), tr("{xp} XP", xp=kid.xp)))


def sheet_sections(variant: Variant, kid: Kid) -> tuple[Section, ...]:
    status = (_conditions(variant, kid), *_luck(variant, kid), _pride(variant, kid))
    traits = tuple(_attribute(variant, kid, attribute) for attribute in ATTRIBUTES)
    story = (items_section(variant, kid), _story(kid))
    notes = TextBox(path=("notes",), label=tr("Notes"), bare=True, value=kid.notes, lines=4)
    rest = (
        _relationships(variant, kid),
        _colour(kid),
        Section(id="notes", title=tr("Notes"), span=12, fields=(notes,)),
    )
    if kid.in_creation:
        return (
            _identity(variant, kid),
            _creation(variant, kid),
            *traits,
            *status,
            *story,
            _growth(variant, kid),
            *rest,
        )
    return (*status, *traits, *story, _identity(variant, kid), _growth(variant, kid), *rest)


def card(variant: Variant, kid: Kid) -> tuple[Field, ...]:
    def waiting(key: str, label: DisplayText, value: DisplayText) -> Note:
        return Note(
            path=(key,), label=label, value=value, hint=variant.hints[key], hidden=not getattr(kid, key)
        )

    hint = join((kid.pride, variant.hints["pride"]), "\n")
    return (
        _condition_chips(variant, kid),
        *(replace(dots, bare=False) for section in _luck(variant, kid) for dots in section.fields),
        waiting("kept_dice", tr("Kept dice"), join((signed(kept.dice) for kept in kid.kept_dice), ", ")),
        waiting("passed", tr("Successes received"), str(kid.passed)),
        Toggle(
            path=("pride_used",),
            label=tr("{pride} used", pride=variant.pride),
            value=kid.pride_used,
            hint=hint,
        ),
    )


def _text(kid: Kid, key: str, label: DisplayText, hint: DisplayText) -> TextBox:
    return TextBox(path=(key,), label=label, value=getattr(kid, key), lines=2, hint=hint)


def _condition_chips(variant: Variant, kid: Kid) -> Chips:
    return Chips(
        path=("conditions",),
        label=tr("Conditions"),
        bare=True,
        value=kid.conditions,
        options=variant.options(variant.conditions),
        hint=variant.hints["conditions"],
    )


def _conditions(variant: Variant, kid: Kid) -> Section:
    lost = sum(variant.penalties(kid).values())
    effect = trn("−{n} die", "−{n} dice", lost) if lost else ""
    take = ActionButton(
        label=tr("Take a condition…"),
        action_id="take_condition",
        disabled=tr("Already Broken.") if kid.broken else "",
    )
    return Section(
        id="conditions",
        title=join((tr("Conditions"), variant.broken_effect if variant.cannot_roll(kid) else effect)),
        paper_title=tr("Conditions"),
        head=Buttons(path=("take",), label=take.label, actions=(take,)),
        fields=(_condition_chips(variant, kid),),
    )


def _luck(variant: Variant, kid: Kid) -> tuple[Section, ...]:
    """None in a game with no Luck."""
    dots = Rating(
        path=("luck",),
        label=tr("Luck"),
        bare=True,
        value=variant.luck_left(kid),
        most=variant.max_luck(kid),
        spendable=True,
        computed=True,
        hint=variant.hints["luck"],
    )
    title = tr("Luck {left} / {most}", left=dots.value, most=dots.most)
    section = Section(id="luck", title=title, paper_title=dots.label, span=2, fields=(dots,))
    return (section,) if variant.luck_base else ()


def _pride(variant: Variant, kid: Kid) -> Section:
    return Section(
        id="pride",
        title=variant.pride if kid.pride_used else tr("{pride} · available", pride=variant.pride),
        paper_title=variant.pride,
        span=4 if variant.luck_base else 6,
        head=Toggle(
            path=("pride_used",),
            told=(
                tr("{pride} used", pride=variant.pride),
                tr("{pride} available again", pride=variant.pride),
            ),
            label=tr("{pride} used", pride=variant.pride),
            caption=tr("Used"),
            hint=variant.hints["pride"],
            value=kid.pride_used,
        ),
        fields=(
            replace(_text(kid, "pride", variant.pride, variant.hints["pride_question"]), bare=True),
            Toggle(
                path=("pride_used_earlier",),
                label=tr("{pride} used earlier in the game session", pride=variant.pride),
                told=(tr("{pride} still earns its XP", pride=variant.pride), ""),
                value=kid.pride_used_earlier,
                hidden=True,
            ),
        ),
    )


def _trait(variant: Variant, kid: Kid, trait: str) -> Rating:
    label, key = variant.names[trait], trait in variant.key_skills(kid)
    dice = tr("{dice} d", dice=variant.dice(kid, trait))
    return Rating(
        path=level_path(trait),
        label=label,
        badge="★" if key else "",
        hint=join((variant.hints[trait], tr("Key skill") if key else ""), "\n"),
        value=kid.level(trait),
        most=MAX_LEVEL,
        action=ActionButton(label=dice, preset={"trait": trait}, hint=tr("Roll {trait}", trait=label)),
    )


def _attribute(variant: Variant, kid: Kid, attribute: str) -> Section:
    head = replace(_trait(variant, kid, attribute), bare=True, least=1)
    skills = tuple(_trait(variant, kid, skill) for skill in variant.skills_of(attribute))
    return Section(id=attribute, title=head.label, head=head, fields=skills)


def _story(kid: Kid) -> Section:
    fields = (
        _text(kid, "problem", tr("Problem"), tr("What weighs on you at home or at school?")),
        _text(kid, "drive", tr("Drive"), tr("Why do you run toward danger?")),
        _text(kid, "anchor", tr("Anchor"), tr("Who comforts you?")),
    )
    return Section(id="story", title="", fields=fields)


def _identity(variant: Variant, kid: Kid) -> Section:
    own = kid.type == OWN_TYPE
    types = (
        Option(key, name, join((variant.skills.get(skill) for skill in skills), ", "))
        for key, (name, skills) in variant.types.items()
    )
    return Section(
        id="identity",
        title=tr("The {kid}", kid=variant.kid),
        fields=(
            Choice(
                path=("type",),
                label=tr("Type"),
                value=kid.type,
                options=(Option("", "—"), *types, Option(OWN_TYPE, tr("A type of my own"))),
                screen_only=own,
                hint=variant.hints["type"],
            ),
            TextBox(path=("own_type",), label=tr("Type’s name"), value=kid.own_type, hidden=not own),
            Chips(
                path=("own_key_skills",),
                label=tr("Key skills"),
                value=kid.own_key_skills,
                options=variant.options(variant.skills),
                most=3,
                hidden=not own,
                screen_only=True,
            ),
            Counter(
                path=("age",),
                label=tr("Age"),
                value=kid.age,
                least=1,
                most=MAX_AGE,
                advice=variant.retirement if kid.age > variant.oldest else "",
                hint=variant.hints["age"],
            ),
            Toggle(
                path=("pride_secret",),
                label=tr("My {pride} is a secret", pride=variant.pride),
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


def _creation(variant: Variant, kid: Kid) -> Section:
    blanks = join(advice.unwritten(variant, kid), ", ")
    left = (*advice.creation_advice(variant, kid), blanks and tr("To write: {texts}", texts=blanks))
    words = join(left, "\n") or tr("✓ The points are spent, and the story is written.")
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
        fields=(Note(path=("advice",), label=tr("Creation advice"), bare=True, value=words, strong=True),),
    )


def _growth(variant: Variant, kid: Kid) -> Section:
    overflow = tr("The book’s sheet holds 10 XP: spend some.") if kid.xp > _XP_BOXES else ""
    added = (join((variant.skills.get(key, key), str(level)), " ") for key, level in kid.added_skills.items())
    spend = tr("Spend {price} XP…", price=variant.skill_price)
    actions = (
        ActionButton(label=spend, action_id="train", disabled=why_no_training(variant, kid)),
        ActionButton(label=tr("Birthday…"), action_id="birthday"),
    )
    fields = (
        Counter(
            path=("xp",), label=tr("XP"), value=kid.xp, most=MAX_XP, advice=overflow, hint=variant.hints["xp"]
        ),
        # The first level in an added skill changes them all as one value, which the log must name.
        Note(path=("added_skills",), label=tr("Skills"), value=join(added, ", "), hidden=True),
        Buttons(path=("growth",), label=tr("Growing up"), actions=actions),
    )
    return Section(id="growth", title=tr("Growing up"), fields=fields)


def relationship_cells(one: Relationship) -> tuple[TextBox, TextBox]:
    """With paths that start at the row."""
    return (
        TextBox(path=("name",), label=tr("Who"), value=one.name, hint=tr("Who")),
        TextBox(
            path=("bond",), label=tr("Relationship"), value=one.bond, lines=2, hint=tr("What they are to you")
        ),
    )


def _relationships(variant: Variant, kid: Kid) -> Section:
    labels = tr("Relationships"), tr("Relationship"), tr("Add a relationship")
    field = rows("relationships", kid.relationships, Relationship(), relationship_cells, *labels)
    return Section(
        id="relationships", title=field.label, fields=(replace(field, hint=variant.hints["relationships"]),)
    )


def _colour(kid: Kid) -> Section:
    fields = (
        _text(kid, "description", tr("Description"), tr("What do people notice first?")),
        _text(kid, "song", tr("Favourite song"), tr("The one on every tape")),
        _text(kid, "hideout", tr("Hideout"), tr("Where the gang is safe")),
    )
    return Section(id="colour", title="", fields=fields)
