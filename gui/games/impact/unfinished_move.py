"""A move that is half made, kept over a restart. No card has moved yet, so it is not the library's."""

import zlib

from PySide6.QtCore import QSettings

from core.games.impact.challenge import moves
from core.games.impact.state import Challenge


def _key(challenge: Challenge) -> str:
    return f"picking/{zlib.crc32(challenge.id.encode()):x}"


def _stamp(challenge: Challenge) -> str:
    """Changes with any card or waiting move, after which the picks mean nothing."""
    return str(zlib.crc32(ascii(challenge).encode()))


def forget(settings: QSettings, challenge: Challenge | None) -> None:
    if challenge:
        settings.remove(_key(challenge))


def keep(settings: QSettings, challenge: Challenge | None, move: moves.Move | None, cards: list[str]) -> None:
    if challenge and move:
        settings.setValue(_key(challenge), "\n".join((_stamp(challenge), move.id, *cards)))
    else:
        forget(settings, challenge)


def recall(settings: QSettings, challenge: Challenge | None) -> tuple[moves.Move | None, list[str]]:
    if challenge and challenge.earned:
        kept = str(settings.value(_key(challenge), "")).split("\n")
        for move in moves.offered(challenge, challenge.earned[0]):
            if kept[:2] == [_stamp(challenge), move.id]:
                return move, kept[2:]
    return None, []
