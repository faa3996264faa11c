"""Importing a long log into an empty library."""

import random
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import mkdtemp

import msgspec

from build_scripts.bench.earlier_release import Line, against_release, run, unpacked
from build_scripts.environment import ROOT
from core.model.documents import new_id

ENTRIES = 50_000
MOST_MEBIBYTES, MOST_TIMES = 400, 0.5
ENTRIES_A_SESSION = 100


def lengthened(game: str, count: int, path: Path) -> Path:
    """Writes the game's campaign of format 2, which both releases read, with that many entries.

    They are its own, repeated under new ids, with their dice thrown again.
    """
    fields = msgspec.json.decode(
        (ROOT / f"tests/fixtures/format-2/files/{game}-campaign.cartable").read_bytes()
    )
    chance, log = random.Random(1), list(fields["log"])
    for turn, model in enumerate(islice(cycle(map(msgspec.json.encode, log)), count)):
        entry = msgspec.json.decode(model)
        for move in entry["roll"]["moves"] if entry["roll"] else ():
            for group in move.get("thrown", ()):
                group["faces"] = [face and chance.randint(1, group["sides"]) for face in group["faces"]]
        log.append(
            entry | {"id": new_id(), "at": 1.7e9 + 60 * turn, "session": 1 + turn // ENTRIES_A_SESSION}
        )
    # The first ones stay, since recaps refer to them.
    path.write_bytes(msgspec.json.encode(fields | {"log": log[:count], "session": log[-1]["session"]}))
    return path


def measure(scratch: Path, rounds: int) -> Iterator[Line]:
    """The best of the rounds, which take the two releases in turn."""
    file, sources = lengthened("loop", ENTRIES, scratch / "long.cartable"), (ROOT, unpacked(scratch))
    usages = [
        [run(source, "cli", Path(mkdtemp(dir=scratch)), "import", file) for source in sources]
        for _ in range(rounds)
    ]
    now, then = map(min, zip(*usages, strict=True))
    yield against_release(f"Importing {ENTRIES:,} log entries", now, then, MOST_TIMES)
    in_window = run(ROOT, "window", scratch / "import-window", file)
    for where, (_, peak) in (("by the command line", now), ("in the window", in_window)):
        yield (
            f"… its peak memory, {where}",
            f"{peak:.0f} MiB",
            "",
            f"≤ {MOST_MEBIBYTES} MiB",
            peak <= MOST_MEBIBYTES,
        )
