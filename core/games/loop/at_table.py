"""A Kid's compact card, and when the table shows the game's panel."""

from functools import partial

from core.games.loop.group import contest, lead, trouble
from core.games.loop.sheet import Kid
from core.games.loop.sheet_fields import waiting_for_roll
from core.games.loop.state import LoopState, LoopTable
from core.games.loop.variant import Variant
from core.model.forms.fields import Note, Rating
from core.model.text import DisplayText, join, tr, trn
from core.rules.at_table import AtTable, Glance, reminders
from core.rules.record_fields import RecordFields


def _glance(variant: Variant, kid: Kid) -> Glance:
    marked = join(name for one, name in variant.conditions.items() if one in kid.conditions)
    luck = Rating(path=("luck",), label=tr("Luck"), value=variant.luck_left(kid), most=variant.max_luck(kid))
    used = tr("{pride} used", pride=variant.pride)
    gifts = join(
        join((one.label, one.value), " ") for one in waiting_for_roll(variant, kid) if not one.hidden
    )
    return Glance(
        health=Note(
            path=("conditions",),
            label=tr("Conditions"),
            value=marked or tr("No condition"),
            strong=bool(marked),
        ),
        resource=luck if variant.luck_base else None,
        once=RecordFields(kid).toggle("pride_used", used, caption=variant.pride, hint=kid.pride),
        reminders=(
            *([Note(path=("waiting",), label="", bare=True, value=gifts)] if gifts else []),
            *reminders((tr("Problem"), kid.problem), (variant.pride, kid.pride), (tr("Drive"), kid.drive)),
        ),
    )


def _in_play(variant: Variant, table: LoopTable) -> dict[str, DisplayText]:
    found: dict[str, DisplayText] = {}
    if current := trouble.current(table):
        count = tr("{filled} of {size}", filled=current.total, size=current.threat)
        found["trouble"] = join((tr("Extended Trouble"), count))
    if contest.current(table):
        found["contest"] = tr("{kid} against {kid}", kid=variant.kid)
    if pool := lead.current(table):
        found["lead"] = join(
            (tr("Lead pool"), trn("{n} die of {size}", "{n} dice of {size}", pool.left, size=pool.dice))
        )
    return found


def at_table(variant: Variant) -> AtTable[Kid, LoopState]:
    return AtTable(
        glance=partial(_glance, variant),
        panel_title=tr("Extended Trouble and hideout"),
        settings_title=tr("NPCs"),
        in_play=partial(_in_play, variant),
    )
