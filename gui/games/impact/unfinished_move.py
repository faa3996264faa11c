"""A move that is half made, kept over a restart. No card has moved yet, so it is not the library's."""

import zlib

from msgspec.structs import replace
from PySide6.QtCore import QSettings

from core.games.impact.challenge.picking import Picking
from core.games.impact.state import Challenge


def _key(challenge: Challenge) -> str:
    return f"picking/{zlib.crc32(challenge.id.encode()):x}"


def _stamp(challenge: Challenge) -> str:
    """Changes with any card or waiting move, after which the picks mean nothing."""
    return str(zlib.crc32(ascii(challenge).encode()))


def keep(settings: QSettings, picking: Picking) -> None:
    challenge = picking.challenge
    if picking.move and not picking.complete and picking != Picking.start(challenge):
        settings.setValue(_key(challenge), "\n".join((_stamp(challenge), picking.move.id, *picking.cards)))
    else:
        settings.remove(_key(challenge))


def recall(settings: QSettings, challenge: Challenge) -> Picking:
    picking, kept = Picking.start(challenge), str(settings.value(_key(challenge), "")).split("\n")
    for move in picking.offered:
        if kept[:2] == [_stamp(challenge), move.id]:
            return replace(picking, move=move, cards=tuple(kept[2:]))
    return picking
