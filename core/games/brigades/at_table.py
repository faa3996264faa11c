"""A Brigadiste's compact card, and what the Brigade holds in common."""

from core.games.brigades.sheet import Brigadiste
from core.games.brigades.state import BrigadesState
from core.games.brigades.terms import BASES, CAPITALS, FATIGUE, FORME, FOUR_R, HUB, LIBERTE, fatigue_name
from core.model.forms.fields import Note, Toggle
from core.model.text import excerpt, join, tr
from core.rules.at_table import AtTable, Glance, reminders


def _glance(sheet: Brigadiste) -> Glance:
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
            (tr("Bases"), join(f"{key.upper()}\u00a0{sheet.base(key)}" for key in BASES)),
            (tr("Organisation"), sheet.organisation),
        ),
    )


def _in_common(state: BrigadesState) -> tuple[Note, ...]:
    hub, name = state.hub, excerpt(state.hub.name, 60)
    capitals = join(f"{key.upper()}\u00a0{hub.capital(key)}" for key in CAPITALS)
    return reminders(
        (
            tr("{field}: {change}", field=HUB, change=name) if name else HUB,
            capitals if name or any(map(hub.capital, CAPITALS)) else "",
        ),
        (tr("Known weak points"), join(excerpt(one.words, 110) for one in state.weak_points)),
    )


AT_TABLE: AtTable[Brigadiste, BrigadesState] = AtTable(
    glance=_glance, settings_title=tr("Level, Hub and Autorité"), in_common=_in_common
)
