"""How a Kid differs from a starting character. This is advice: the GM may allow anything."""

from core.games.loop.sheet import Kid
from core.games.loop.terms import ATTRIBUTES, OWN_TYPE
from core.games.loop.variant import Variant
from core.model.text import DisplayText, fold, tr, trn


def on_age(variant: Variant, kid: Kid) -> tuple[DisplayText, ...]:
    if variant.youngest <= kid.age <= variant.oldest:
        return ()
    return (
        tr(
            "A {kid} starts between {least} and {most}",
            least=variant.youngest,
            most=variant.oldest,
            kid=variant.kid,
        ),
    )


def on_attributes(variant: Variant, kid: Kid) -> tuple[DisplayText, ...]:
    if (left := (variant.attribute_points or kid.age) - sum(map(kid.level, ATTRIBUTES))) > 0:
        return (trn("{n} attribute point left", "{n} attribute points left", left),)
    return (trn("{n} attribute point too many", "{n} attribute points too many", -left),) if left else ()


def on_skills(variant: Variant, kid: Kid) -> tuple[DisplayText, ...]:
    too_high = tuple(
        tr("{skill} starts at {most} at most", skill=label, most=cap)
        for skill, label in variant.skills.items()
        if kid.level(skill) > (cap := variant.starting_cap(kid, skill))
    )
    if (left := variant.skill_points - sum(map(kid.level, variant.skills))) > 0:
        return (trn("{n} skill point left", "{n} skill points left", left), *too_high)
    if left:
        return (trn("{n} skill point too many", "{n} skill points too many", -left), *too_high)
    return too_high


def creation_advice(variant: Variant, kid: Kid) -> list[DisplayText]:
    """Every way in which the Kid's type and figures are not yet those of a starting character."""
    advice: list[DisplayText] = []
    if not kid.type:
        advice.append(tr("Choose a type"))
    elif kid.type == OWN_TYPE and len(variant.key_skills(kid)) < 3:
        advice.append(tr("Choose three key skills"))
    return [*advice, *on_age(variant, kid), *on_attributes(variant, kid), *on_skills(variant, kid)]


def unmet(kid: Kid, names: tuple[str, ...]) -> tuple[str, ...]:
    """Those other Kids whom no relationship names. None, for a Kid who has no relationships written."""
    written = [set(fold(one.name).split()) for one in kid.relationships if one.name.strip()]
    if not written:
        return ()
    # "Léa" stands for "Léa Martin", and the other way round.
    words = {name: set(fold(name).split()) for name in names}
    return tuple(name for name, own in words.items() if not any(own <= row or row <= own for row in written))


def unwritten(variant: Variant, kid: Kid) -> list[DisplayText]:
    """The texts that a starting Kid has, and this one lacks."""
    bonds = sum(bool(one.name.strip() and one.bond.strip()) for one in kid.relationships)
    written = (
        (tr("Iconic item"), kid.iconic_item.strip()),
        (tr("Problem"), kid.problem.strip()),
        (tr("Drive"), kid.drive.strip()),
        (variant.pride, kid.pride.strip()),
        (tr("Relationships"), bonds >= variant.npc_relationships),
        (tr("Anchor"), kid.anchor.strip()),
        (tr("Description"), kid.description.strip()),
        (tr("Favourite song"), kid.song.strip()),
    )
    return [label for label, there in written if not there]
