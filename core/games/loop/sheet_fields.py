"""How a Kid's sheet and party card are laid out."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from core.games.loop import advice
from core.games.loop.item_fields import items_section
from core.games.loop.sheet import MAX_AGE, MAX_LEVEL, MAX_XP, Kid, Relationship, level_path
from core.games.loop.sheet_actions import why_no_training
from core.games.loop.terms import ATTRIBUTES, OWN_TYPE, SKILLS
from core.games.loop.variant import Variant
from core.model.forms.fields import ActionButton, Buttons, Field, Note, Option, Rating, Section, TextBox
from core.model.text import DisplayText, join, signed, tr, trc, trn
from core.rules.game import GROW_UP
from core.rules.kept_values import Levels, added_levels, kept_levels, kept_name
from core.rules.record_fields import RecordFields, RowKind, lone_button, section_of

_DROPPED = tr("Not in these rules. It is kept, in case it comes back.")
_GROW_UP = ActionButton(
    label=tr("Become a Teen…"),
    icon="sprout",
    action_id=GROW_UP,
    hint=tr("A new character for Things from the Flood, with this name, portrait and ties. This Kid stays."),
)
ATTRIBUTE_ICONS = {"body": "footprints", "tech": "wrench", "heart": "heart", "mind": "lightbulb"}


def summary(variant: Variant, kid: Kid) -> DisplayText:
    return join((variant.type_name(kid), trn("{n} year old", "{n} years old", kid.age)))


def headline(variant: Variant, kid: Kid) -> DisplayText:
    return join((summary(variant, kid), tr("{xp} XP", xp=kid.xp)))


def sheet_sections(variant: Variant, kid: Kid) -> tuple[Section, ...]:
    status = (_conditions(variant, kid), *_luck(variant, kid), _pride(variant, kid))
    traits = tuple(_attribute(variant, kid, attribute) for attribute in ATTRIBUTES)
    identity, growth, on = _identity(variant, kid), _growth(variant, kid), RecordFields(kid)
    drives = (
        on.text("problem", tr("Problem"), lines=2, hint=tr("What weighs on you at home or at school?")),
        on.text("drive", tr("Drive"), lines=2, hint=tr("Why do you run toward danger?")),
        on.text("anchor", tr("Anchor"), lines=2, hint=tr("Who comforts you?")),
    )
    colour = (
        on.text("description", tr("Description"), lines=2, hint=tr("What do people notice first?")),
        on.text("song", tr("Favourite song"), lines=2, hint=tr("The one on every tape")),
        on.text(variant.shared.key, variant.shared.label, lines=2, hint=variant.shared.prompt),
    )
    story = (items_section(variant, kid), Section(id="story", title="", fields=drives))
    bond = RowKind(Relationship(), tr("Relationship"), tr("Add a relationship"), relationship_cells)
    rest = (
        section_of(on.rows("relationships", tr("Relationships"), bond, hint=variant.hints["relationships"])),
        Section(id="colour", title="", fields=colour),
        section_of(
            on.text("notes", tr("Notes"), lines=4, hint=tr("Your story, and what you must not forget")),
            span=12,
        ),
    )
    if kid.in_creation:
        return (identity, _creation(variant, kid), *traits, *status, *story, growth, *rest)
    return (*status, *traits, *story, identity, growth, *rest)


def relationship_cells(on: RecordFields, _: Relationship) -> tuple[TextBox, TextBox]:
    bond = on.bare_text("bond", tr("Relationship"), lines=2, hint=tr("What they are to you"))
    return on.bare_text("name", tr("Who")), bond


def waiting_for_roll(variant: Variant, kid: Kid) -> tuple[Note, ...]:
    """The kept dice and the passed successes. Each is hidden while there are none."""
    rows = (
        ("kept_dice", tr("Kept dice"), join((signed(kept.dice) for kept in kid.kept_dice), ", ")),
        ("passed", tr("Successes received"), str(kid.passed)),
    )
    return tuple(
        Note(path=(key,), label=label, value=value, hint=variant.hints[key], hidden=not getattr(kid, key))
        for key, label, value in rows
    )


def card(variant: Variant, kid: Kid) -> tuple[Field, ...]:
    used, hint = tr("{pride} used", pride=variant.pride), join((kid.pride, variant.hints["pride"]), "\n")
    available = tr("{pride} available", pride=variant.pride)
    usable = replace(kid, luck=variant.luck_left(kid))
    return (
        *_conditions(variant, kid).fields,
        *(replace(dots, bare=False) for section in _luck(variant, usable) for dots in section.fields),
        *waiting_for_roll(variant, kid),
        RecordFields(kid).toggle("pride_used", used, available=available, hint=hint),
    )


def _name(variant: Variant, kid: Kid, key: str) -> DisplayText:
    return variant.names.get(key) or kept_name(kid, key) or variant.name_of(key)


def _with_dropped(
    variant: Variant, kid: Kid, in_play: Mapping[str, DisplayText], ticked: Iterable[str]
) -> tuple[Option, ...]:
    """The options in play, then any that is ticked and that the rules have dropped, so it can be unticked."""
    dropped = (one for one in ticked if one not in in_play)
    return (
        *variant.options(in_play),
        *(Option(one, tr("{name} (no effect)", name=_name(variant, kid, one)), _DROPPED) for one in dropped),
    )


def _conditions(variant: Variant, kid: Kid) -> Section:
    label, lost = tr("Conditions"), sum(variant.penalties(kid).values())
    effect = trn("−{n} die", "−{n} dice", lost) if lost else ""
    title = join((label, variant.broken_effect if variant.cannot_roll(kid) else effect))
    why_not = tr("Already Broken.") if kid.broken else ""
    take = ActionButton(
        label=tr("Take a condition…"), icon="plus", action_id="take_condition", disabled=why_not
    )
    options = _with_dropped(variant, kid, variant.conditions, kid.conditions)
    chips = RecordFields(kid).chips("conditions", label, options, hint=variant.hints["conditions"])
    return replace(section_of(chips, head=lone_button("take", take)), title=title, paper_title=label)


def _luck(variant: Variant, kid: Kid) -> tuple[Section, ...]:
    """None in a game with no Luck."""
    most = variant.max_luck(kid)
    over = tr("Only {most} can be spent.", most=most) if kid.luck > most else ""
    dots = RecordFields(kid).rating(
        "luck", tr("Luck"), most=max(kid.luck, most), hint=variant.hints["luck"], advice=over
    )
    section = section_of(replace(dots, spendable=True, computed=True), span=2)
    title = tr("Luck {left} / {most}", left=variant.luck_left(kid), most=most)
    return (replace(section, title=title, paper_title=dots.label),) if variant.luck_base else ()


def _pride(variant: Variant, kid: Kid) -> Section:
    on, pride = RecordFields(kid), variant.pride
    told = tr("{pride} used", pride=pride), tr("{pride} available again", pride=pride)
    earlier = tr("{pride} used earlier in the game session", pride=pride)
    used = on.toggle("pride_used", told[0], told=told, hint=variant.hints["pride"])
    earns = tr("{pride} still earns its XP", pride=pride)
    return Section(
        id="pride",
        title=pride,
        span=4 if variant.luck_base else 6,
        head=replace(used, caption=tr("Used"), available=trc("pride", "Available")),
        fields=(
            on.bare_text("pride", pride, lines=2, hint=variant.hints["pride_question"]),
            on.toggle("pride_used_earlier", earlier, told=(earns, ""), hidden=True),
        ),
    )


def _trait(variant: Variant, kid: Kid, trait: str) -> Rating:
    label, key = variant.names[trait], trait in variant.key_skills(kid)
    dice = tr("{dice} d", dice=variant.dice(kid, trait))
    return Rating(
        path=level_path(trait),
        label=label,
        icon="key-round" if key else "",
        badge="★" if key else "",
        hint=join((variant.hints[trait], tr("Key skill") if key else ""), "\n"),
        value=kid.level(trait),
        most=MAX_LEVEL,
        action=ActionButton(label=dice, preset={"trait": trait}, hint=tr("Roll {trait}", trait=label)),
    )


def _attribute(variant: Variant, kid: Kid, attribute: str) -> Section:
    head = replace(_trait(variant, kid, attribute), bare=True, least=1)
    skills = tuple(_trait(variant, kid, skill) for skill in variant.skills_of(attribute))
    return Section(id=attribute, title=head.label, icon=ATTRIBUTE_ICONS[attribute], head=head, fields=skills)


def _identity(variant: Variant, kid: Kid) -> Section:
    on, own = RecordFields(kid), kid.type == OWN_TYPE
    skills = _with_dropped(variant, kid, variant.skills, kid.own_key_skills)
    listed = (
        Option(key, name, join(map(variant.skills.get, keys), ", "))
        for key, (name, keys) in variant.types.items()
    )
    known = kid.type in ("", OWN_TYPE, *variant.types)
    dropped = () if known else (Option(kid.type, variant.type_name(kid), _DROPPED),)
    types = (Option("", "—"), *listed, *dropped, Option(OWN_TYPE, tr("A type of my own")))
    retired = variant.retirement if kid.age > variant.oldest else ""
    told = tr("Back in creation"), tr("Creation finished")
    fields = (
        on.choice("type", tr("Type"), types, screen_only=own, hint=variant.hints["type"]),
        on.text("own_type", tr("Type’s name"), hidden=not own),
        on.chips("own_key_skills", tr("Key skills"), skills, most=3, hidden=not own, screen_only=True),
        on.counter("age", tr("Age"), least=1, most=MAX_AGE, advice=retired, hint=variant.hints["age"]),
        on.toggle("pride_secret", tr("My {pride} is a secret", pride=variant.pride), screen_only=True),
        on.toggle("in_creation", tr("In creation"), told=told, screen_only=True, hidden=kid.in_creation),
    )
    return Section(id="identity", title=tr("The {kid}", kid=variant.kid), fields=fields)


def _creation(variant: Variant, kid: Kid) -> Section:
    blanks = join(advice.unwritten(variant, kid), ", ")
    left = (*advice.creation_advice(variant, kid), blanks and tr("To write: {texts}", texts=blanks))
    words = join(left, "\n") or tr("The points are spent, and the story is written.")
    done = ActionButton(
        label=tr("Finish creation"),
        action_id="finish_creation",
        hint=tr("This is only advice: the GM may allow anything."),
    )
    return Section(
        id="creation",
        title=tr("In creation"),
        screen_only=True,
        head=lone_button("finish", done),
        fields=(Note(path=("advice",), label=tr("Creation advice"), bare=True, value=words, strong=True),),
    )


def _growth(variant: Variant, kid: Kid) -> Section:
    def levels(skills: Iterable[str]) -> Levels:
        return ((_name(variant, kid, key), kid.level(key)) for key in skills)

    spend_some = tr("A sheet holds {most} XP: spend some.", most=variant.xp_boxes)
    overflow = spend_some if kid.xp > variant.xp_boxes else ""
    dropped = [key for key in (*SKILLS, *kid.added_skills) if key not in variant.skills]
    spend = tr("Spend {price} XP…", price=variant.skill_price)
    actions = (
        ActionButton(
            label=spend, icon="trending-up", action_id="train", disabled=why_no_training(variant, kid)
        ),
        ActionButton(label=tr("Birthday…"), icon="cake", action_id="birthday"),
        *([_GROW_UP] if variant.sequel else []),
    )
    fields = (
        RecordFields(kid).counter("xp", tr("XP"), most=MAX_XP, advice=overflow, hint=variant.hints["xp"]),
        added_levels(("added_skills",), tr("Skills"), levels(kid.added_skills)),
        kept_levels("dropped_skills", (*levels(dropped), (tr("Luck"), 0 if variant.luck_base else kid.luck))),
        Buttons(path=("growth",), label=tr("Growing up"), actions=actions),
    )
    return Section(id="growth", title=tr("Growing up"), fields=fields)
