"""A Teen's compact card, which counts Scars where a Kid's has Luck."""

from msgspec.structs import replace

from core.games.flood.sheet import as_teen
from core.games.flood.sheet_fields import standing
from core.games.flood.variant import FloodVariant
from core.games.loop import at_table as kids
from core.games.loop.sheet import Kid
from core.games.loop.state import LoopState
from core.model.forms.fields import Note
from core.model.text import tr, trn
from core.rules.at_table import AtTable, Glance


def at_table(variant: FloodVariant) -> AtTable[Kid, LoopState]:
    shared = kids.at_table(variant)

    def glance(kid: Kid) -> Glance:
        seen, words = shared.glance(kid), standing(as_teen(kid))
        scars = Note(
            path=("scars",), label=tr("Scars"), bare=True, value=words or trn("{n} Scar", "{n} Scars", 0)
        )
        if seen.resource is None:
            return replace(seen, resource=scars)
        return replace(seen, reminders=(scars, *seen.reminders))

    return replace(shared, glance=glance, panel_title=tr("Extended Trouble and Friction"))
