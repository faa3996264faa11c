"""A Brigadiste's compact card, and what the Brigade holds in common."""

from functools import partial

from core.games.brigades.sheet import Brigadiste
from core.games.brigades.state import BrigadesState
from core.games.brigades.terms import FATIGUE, FORME, FOUR_R, HUB, LIBERTE, fatigue_name
from core.games.brigades.variant import Variant
from core.model.forms.fields import Note, Toggle
from core.model.text import excerpt, join, tr
from core.rules.at_table import AtTable, Glance, reminders


def _glance(variant: Variant, sheet: Brigadiste) -> Glance:
    forme = f"{FORME} {sheet.forme}" + (f"/{sheet.max_forme}" if sheet.max_forme else "")
    fatigue = f"{FATIGUE} {fatigue_name(sheet.fatigue)}" if sheet.fatigue else tr("Fatigue exhausted")
    return Glance(
        health=Note(
            path=("forme",),
            label=join((FORME, FATIGUE)),
            value=join((forme, fatigue)),
            strong=2 * sheet.forme < sheet.max_forme or not sheet.fatigue,
        ),
        resource=Note(path=("liberte",), label=LIBERTE, value=f"{LIBERTE} {sheet.liberte}"),
        once=Toggle(path=("four_r_used",), label=tr("4R used"), caption=FOUR_R, value=sheet.four_r_used),
        reminders=reminders(
            (tr("Bases"), join(f"{variant.base_name(key)}\u00a0{sheet.base(key)}" for key in variant.bases)),
            (tr("Organisation"), sheet.organisation),
        ),
    )


def _in_common(variant: Variant, state: BrigadesState) -> tuple[Note, ...]:
    hub, name = state.hub, excerpt(state.hub.name, 60)
    capitals = join(f"{variant.base_name(key)}\u00a0{hub.capital(key)}" for key in variant.capitals)
    return reminders(
        (
            tr("{field}: {change}", field=HUB, change=name) if name else HUB,
            capitals if name or any(map(hub.capital, variant.capitals)) else "",
        ),
        (tr("Known weak points"), join(excerpt(one.words, 110) for one in state.weak_points)),
    )


def at_table(variant: Variant) -> AtTable[Brigadiste, BrigadesState]:
    return AtTable(
        glance=partial(_glance, variant),
        settings_title=tr("Level, Hub and Autorité"),
        in_common=partial(_in_common, variant),
    )
