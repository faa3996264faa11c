"""How to roll, for the foot of a printed sheet."""

from core.games.loop.state import LoopTable
from core.games.loop.variant import Variant
from core.model.text import join, tr, trn
from core.rules.play_aid import PlayAid, on_modifiers


def play_aids(variant: Variant, table: LoopTable) -> tuple[PlayAid, ...]:
    pool = tr(
        "Roll attribute + skill + {items} + one helper’s die − conditions, in d6 ({least} at least). "
        "Each {hit} is a success; one is usually enough. Broken: {effect}.",
        items=variant.items_allowed,
        least=variant.least_dice,
        hit=variant.hit,
        effect=variant.broken_effect,
    )
    push = trn("push once (take a condition)", "push {n} times (a condition each)", variant.pushes)
    ways = join((push if variant.pushes else "", tr("spend 1 Luck, once") if variant.luck_base else ""), ", ")
    rerolls = ways and tr("To reroll each die that is not a {hit}: {ways}.", hit=variant.hit, ways=ways)
    afterwards = join((rerolls, tr("Your {pride} adds a success.", pride=variant.pride)), " ")
    added = on_modifiers(variant.modifier_words(), "d6")
    return (PlayAid(title=tr("How to roll"), icon="dices", sentences=(pool, *added, afterwards)),)
