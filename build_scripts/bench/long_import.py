"""Importing a long log into an empty library: each game, in both formats, by both commands."""

import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import cycle, product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import msgspec

from build_scripts.environment import ROOT
from core.exchange.exporting import export_campaign
from core.exchange.importing import import_file
from core.games import BUILT_IN
from core.model.documents import new_id
from core.storage.library import Library
from core.workspace import Workspace

SHORT, LONG = 5_000, 50_000
MOST_MEBIBYTES, MOST_TIMES = 250, 11
WAYS = {"window": "in the window", "cli": "by the command line"}
Line = tuple[str, str, str, str, bool]


def _models(scratch: Path, game: str) -> dict[int, Path]:
    """A campaign file of each format, with the same log."""
    old, new = ROOT / f"tests/fixtures/format-1/files/{game}-campaign.cartable", scratch / f"{game}.cartable"
    with closing(Library(scratch / game)) as library:
        workspace = Workspace(library)
        export_campaign(workspace, workspace.campaign(import_file(workspace, old).id), new)
    return {1: old, 2: new}


def lengthened(model: Path, count: int) -> bytes:
    """The file, with its log repeated under new ids up to that many entries."""
    fields = msgspec.json.decode(model.read_bytes())
    log = zip(range(count), cycle(fields["log"]))
    fields["log"] = [entry | {"id": new_id(), "at": 1.7e9 + 60 * turn} for turn, entry in log]
    return msgspec.json.encode(fields)


def _run(way: str, file: Path) -> tuple[float, float]:
    """Seconds, and the peak in MiB."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "build_scripts.bench.import_probe", way, folder, str(file)]
        printed = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
        with closing(Library(Path(folder))) as library:
            assert library.search((), 1), "Nothing was imported."
    seconds, peak = printed.splitlines()[-1].split()
    return float(seconds), float(peak)


def measure(scratch: Path, rounds: int) -> Iterator[Line]:
    """Each line is for the worst of the games and formats."""
    files = []
    for game in BUILT_IN.ids:
        for version, model in _models(scratch, game).items():
            pair = [scratch / f"{game}-{version}-{count}.cartable" for count in (SHORT, LONG)]
            for path, count in zip(pair, (SHORT, LONG), strict=True):
                path.write_bytes(lengthened(model, count))
            files.append(pair)
    runs: dict[tuple[str, Path], list[tuple[float, float]]] = defaultdict(list)
    for number, way, pair in product(range(1, rounds + 1), WAYS, files):
        print(f"Imports, round {number} of {rounds}: {way}, {pair[1].stem}", file=sys.stderr)
        # The short one on either side of the long one, since a machine's speed drifts.
        for file in (pair[0], pair[0], pair[1], pair[0], pair[0]):
            runs[way, file].append(_run(way, file))
    seconds = {key: median(time for time, _ in samples) for key, samples in runs.items()}
    for way, where in WAYS.items():
        peak = max(median(peak for _, peak in runs[way, long]) for _, long in files)
        ratio, time = max(
            (seconds[way, long] / seconds[way, short], seconds[way, long]) for short, long in files
        )
        what = f"Peak memory importing {LONG:,} log entries, {where}"
        yield what, f"{peak:.0f} MiB", "", f"≤ {MOST_MEBIBYTES} MiB", peak <= MOST_MEBIBYTES
        what = f"… its time, against {SHORT:,} entries"
        yield what, f"{time:.1f} s", f"{ratio:.1f} ×", f"≤ {MOST_TIMES} ×", ratio <= MOST_TIMES
