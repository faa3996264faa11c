"""A Kid's compact card, and when the table shows the game's panel."""

from functools import partial

from core.games.loop.group import contest, lead, trouble
from core.games.loop.sheet import Kid
from core.games.loop.state import LoopState, LoopTable
from core.games.loop.variant import Variant
from core.model.forms.fields import Note, Rating, Toggle
from core.model.text import join, signed, tr
from core.rules.at_table import AtTable, Glance, reminders


def _waiting(kid: Kid) -> tuple[Note, ...]:
    """What is there for the next roll."""
    kept = join((signed(one.dice) for one in kid.kept_dice), ", ")
    amounts = {tr("Kept dice"): kept, tr("Successes received"): str(kid.passed or "")}
    words = join(join((label, amount), " ") for label, amount in amounts.items() if amount)
    return (Note(path=("waiting",), label="", bare=True, value=words),) if words else ()


def _glance(variant: Variant, kid: Kid) -> Glance:
    conditions = join(name for one, name in variant.conditions.items() if one in kid.conditions)
    return Glance(
        health=Note(
            path=("conditions",),
            label=tr("Conditions"),
            value=conditions or tr("No condition"),
            strong=bool(kid.conditions),
        ),
        resource=Rating(
            path=("luck",), label=tr("Luck"), value=variant.luck_left(kid), most=variant.max_luck(kid)
        )
        if variant.luck_base
        else None,
        once=Toggle(
            path=("pride_used",),
            label=tr("{pride} used", pride=variant.pride),
            caption=variant.pride,
            value=kid.pride_used,
            hint=kid.pride,
        ),
        reminders=(
            *_waiting(kid),
            *reminders((tr("Problem"), kid.problem), (variant.pride, kid.pride), (tr("Drive"), kid.drive)),
        ),
    )


def _in_play(table: LoopTable) -> set[str]:
    found = {
        "trouble": trouble.current(table),
        "contest": contest.current(table),
        "lead": lead.current(table),
    }
    return {name for name, played in found.items() if played}


def at_table(variant: Variant) -> AtTable[Kid, LoopState]:
    return AtTable(
        glance=partial(_glance, variant),
        panel_title=tr("Extended Trouble and hideout"),
        settings_title=tr("House rules and NPCs"),
        in_play=_in_play,
    )
