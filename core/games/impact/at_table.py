"""An IMPACT character's compact card, and when the table shows the game's panel."""

from core.games.impact import wounds
from core.games.impact.challenge import log_text
from core.games.impact.sheet import Sheet
from core.games.impact.state import ImpactState, ImpactTable
from core.games.impact.terms import WOUNDS, dice_name
from core.model.forms.fields import Note
from core.model.text import DisplayText, join, tr, trc, trn
from core.rules.at_table import AtTable, Glance, reminders


def _glance(sheet: Sheet) -> Glance:
    worst, carried = wounds.worst(sheet), sum(bonus.dice for bonus in sheet.bonuses)
    hurts = (*sheet.overflow, *sheet.critical, *sheet.serious, *sheet.light)
    sparks = trn("{n} Spark", "{n} Sparks", sheet.sparks)
    return Glance(
        health=Note(
            path=("health",),
            label=trc("impact", "Condition"),
            value=WOUNDS.get(worst, tr("Unhurt")),
            strong=bool(worst),
        ),
        resource=Note(
            path=("sparks",),
            label=tr("Bonus"),
            value=join((sparks, f"+{dice_name(carried)}" if carried else "")),
        ),
        reminders=reminders(
            (tr("Wounds"), join((one.name.strip() for one in hurts), ", ")),
            ("Élan", sheet.elan),
            ("Fêlure", sheet.felure),
        ),
    )


def _in_play(table: ImpactTable) -> dict[str, DisplayText]:
    """A move that waits has a key too, so that it brings the board forward."""
    challenge = table.own_state.challenge
    if challenge is None:
        return {}
    left = trn("{n} card left", "{n} cards left", len(challenge.on_table))
    standing = join((log_text.KINDS[challenge.kind], trc("challenge", "over") if challenge.result else left))
    return {challenge.id: standing} | {move.id: "" for move in challenge.earned}


AT_TABLE: AtTable[Sheet, ImpactState] = AtTable(
    glance=_glance, panel_title=tr("Challenges and cards"), in_play=_in_play
)
