"""Writing the players' file of a long campaign."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from build_scripts.bench import earlier_release
from build_scripts.bench.earlier_release import Line, against_release, run
from build_scripts.bench.long_import import ENTRIES_A_SESSION, lengthened
from build_scripts.environment import ROOT

SESSIONS = 40
MOST_TIMES = 0.25


def measure(scratch: Path, rounds: int) -> Iterator[Line]:
    """The best of three runs a round, which take the two releases in turn."""
    file = lengthened("loop", SESSIONS * ENTRIES_A_SESSION, scratch / "sessions.cartable")
    name = msgspec.json.decode(file.read_bytes())["name"]
    libraries = {ROOT: scratch / "players-now", earlier_release.unpacked(scratch): scratch / "players-then"}
    for source, library in libraries.items():
        run(source, "cli", library, "import", file)
    export = ("export", "--for-players", name, scratch / "players.cartable")
    usages = [
        [run(source, "cli", one, *export) for source, one in libraries.items()] for _ in range(3 * rounds)
    ]
    now, then = map(min, zip(*usages, strict=True))
    yield against_release(f"The players’ file of {SESSIONS} game sessions", now, then, MOST_TIMES)
