"""The figures, names and sentences of a rules page that house rules can change."""

from msgspec.structs import asdict

from core.games.loop.terms import ATTRIBUTES
from core.games.loop.variant import Variant
from core.model.text import DisplayText, enumerated, join, tr, trn


def _rulings(variant: Variant) -> dict[str, DisplayText]:
    kid, pushes = variant.kid, variant.pushes
    return {
        "luck_rule": tr("at most {base} minus the age, and never below 0", base=variant.luck_base)
        if variant.luck_base
        else tr("not used in this game"),
        "luck_moment": tr("Luck can reroll a roll that has already succeeded.")
        if variant.luck_on_success
        else tr("Luck rerolls only a roll that is failing."),
        "push_limit": trn("A roll is pushed only once.", "A roll is pushed {n} times at most.", pushes)
        if pushes
        else tr("No roll can be pushed."),
        "push_to_broken": tr("A {kid} with every mild condition cannot push.", kid=kid)
        if variant.strict_push
        else tr("That goes for Broken too: Cartable warns you, then lets you finish the roll."),
        "helper_rule": tr("each push costs the helper a condition too")
        if variant.helper_pays
        else tr("the helper does not pay for the push"),
        "broken_rule": trn(
            "A Broken {kid} rolls {n} die less, and can neither push nor help.",
            "A Broken {kid} rolls {n} dice less, and can neither push nor help.",
            variant.broken_penalty,
            kid=kid,
        )
        if variant.broken_penalty
        else tr(
            "A Broken {kid} fails without dice, can spend nothing on the roll, and cannot help.", kid=kid
        ),
        "contest_rule": variant.contest_resources
        if variant.resources_in_contests
        else tr("Only pushing can improve the roll."),
        "half_rule": tr("Exactly half is enough.")
        if variant.half_is_enough
        else tr("Exactly half is not enough."),
    }


def page_values(variant: Variant) -> dict[str, DisplayText | int]:
    book = variant.book or variant
    points = variant.attribute_points
    return {
        **{key: value for key, value in asdict(variant).items() if isinstance(value, int)},
        **{
            key: variant.skills.get(key) or tr("{skill} (not in play)", skill=name)
            for key, name in book.skills.items()
        },
        **{
            f"{key}_skills": join((variant.skills[one] for one in variant.skills_of(key)), ", ")
            for key in ATTRIBUTES
        },
        **_rulings(variant),
        "hit": variant.hit,
        "conditions": enumerated(variant.mild_conditions.values()),
        "least_dice": trn("{n} die", "{n} dice", variant.least_dice),
        "items": variant.items_allowed,
        "retirement_age": variant.oldest + 1,
        "attribute_points": tr("{points} attribute points", points=points)
        if points
        else tr("as many attribute points as years"),
        "birthday": variant.hints["age"],
    }
