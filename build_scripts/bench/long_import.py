"""Importing a long log into an empty library."""

import random
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import mkdtemp

import msgspec

from build_scripts.bench.earlier_release import Line, Usage, against_release, run, unpacked
from build_scripts.environment import ROOT
from core.model.documents import new_id

ENTRIES = 50_000
MOST_MEBIBYTES, MOST_TIMES = 400, 0.5
ENTRIES_A_SESSION = 100


def lengthened(game: str, count: int, path: Path, new_dice: bool = True) -> Path:
    """Writes the game's campaign of format 2, which both releases read, with that many entries.

    They are its own, repeated under new ids. With `new_dice`, their dice are thrown again.
    """
    fields = msgspec.json.decode(
        (ROOT / f"tests/fixtures/format-2/files/{game}-campaign.cartable").read_bytes()
    )
    chance, log = random.Random(1), list(fields["log"])
    for turn, model in enumerate(islice(cycle(map(msgspec.json.encode, log)), count)):
        entry = msgspec.json.decode(model)
        for move in entry["roll"]["moves"] if new_dice and entry["roll"] else ():
            for group in move.get("thrown", ()):
                group["faces"] = [face and chance.randint(1, group["sides"]) for face in group["faces"]]
        log.append(
            entry | {"id": new_id(), "at": 1.7e9 + 60 * turn, "session": 1 + turn // ENTRIES_A_SESSION}
        )
    # The first ones stay, since recaps refer to them.
    path.write_bytes(msgspec.json.encode(fields | {"log": log[:count], "session": log[-1]["session"]}))
    return path


def _compared(scratch: Path, file: Path, rounds: int) -> tuple[Usage, Usage]:
    """Now and then: the best of the rounds, which take the two releases in turn."""
    usages = [
        [
            run(source, "cli", Path(mkdtemp(dir=scratch)), "import", file)
            for source in (ROOT, unpacked(scratch))
        ]
        for _ in range(rounds)
    ]
    now, then = map(min, zip(*usages, strict=True))
    return now, then


def measure(scratch: Path, rounds: int) -> Iterator[Line]:
    """Equal rolls are put into words once, so a log that repeats a few is quicker than a played one."""
    for dice, new_dice in (("a few rolls repeated", False), ("all dice thrown again", True)):
        file = lengthened("loop", ENTRIES, scratch / "long.cartable", new_dice)
        now, then = _compared(scratch, file, rounds)
        yield against_release(f"Importing {ENTRIES:,} log entries, {dice}", now, then, MOST_TIMES)
    in_window = run(ROOT, "window", scratch / "import-window", file)
    for where, (_, peak) in (("by the command line", now), ("in the window", in_window)):
        yield (
            f"… its peak memory, {where}",
            f"{peak:.0f} MiB",
            "",
            f"≤ {MOST_MEBIBYTES} MiB",
            peak <= MOST_MEBIBYTES,
        )
