"""Runs every measure in turn, round after round, and prints the medians beside their targets."""

import argparse
import compileall
import os
import platform
import subprocess
import sys
from collections import defaultdict
from collections.abc import Collection
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from build_scripts.bench import (
    chapter_links,
    exact_odds,
    folder_launch,
    libraries,
    long_import,
    long_page,
    notebook_library,
    own_odds,
    own_pools,
    players_file,
    shared_folder,
)
from build_scripts.environment import ROOT
from build_scripts.freeze import mebibytes
from core.games import BUILT_IN

SIZES = {"usual": 1_000, "tenfold": 10_000}
MEMORY_LIMIT = 1.8
# The Flood has the Loop's dice, log and table, so only its launch and its sheet's gestures are measured.
IN_FULL = tuple(exact_odds.ROLLS)
# Each with its limit, then its limit the first time after a launch.
GESTURES = {
    "switch": ("Switch character", 0.25, 0.5),
    "other_game": ("Switch to a character of another game", 0.25, 0.5),
    "search": ("Search", 0.25, 0.5),
    "roll": ("Open the roll dialog", 0.25, 0.5),
    "table_roll": ("Open a roll at the table", 0.25, 0.5),
    "edit": ("An edit, stored and repainted", 0.1, 0.1),
    "odds": ("The odds panel refreshed", 0.1, 0.1),
}
NOTEBOOK_GESTURES = {
    "table": "Open the table, with 2,000 pages, 200 pictures and 50,000 entries",
    "page": "Open one of its pages, with a picture",
    "everything": "Search everything, for a word in all its pages and entries",
    "log": "Search its log",
    "roll": "Open a roll at that table, with its 500 people to choose from",
}
Samples = dict[tuple[str, str], list[float]]
"""By measure and game."""


def _launch(*arguments: str) -> dict[str, float]:
    command = [sys.executable, "-m", "build_scripts.bench.probe", *arguments]
    start = perf_counter()
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as probe:
        assert probe.stdout is not None
        painted = probe.stdout.readline()
        launch = perf_counter() - start
        assert painted == "painted\n", "The window did not open."
        return {"launch": launch} | {name: float(value) for name, value in map(str.split, probe.stdout)}


def _opening(folder: Path, character_id: str) -> tuple[str, ...]:
    """The arguments of a launch on that character's sheet."""
    (folder / "settings.ini").write_text(f"[window]\nselection=character:{character_id}\n", encoding="utf-8")
    return "--data-dir", str(folder), "--lang", "fr"


def _launch_on(folder: Path, character_id: str) -> dict[str, float]:
    return _launch(*_opening(folder, character_id))


def _sample(scratch: Path, rounds: int, games: Collection[str], sizes: Collection[str]) -> Samples:
    print("Making the libraries…", file=sys.stderr)
    with ProcessPoolExecutor() as pool:
        sized = {size: pool.submit(libraries.build, scratch / size, SIZES[size]) for size in sizes if games}
        folders = [scratch / f"notebook-{game}" for game in IN_FULL]
        outsiders = dict(zip(IN_FULL, pool.map(notebook_library.build, folders, IN_FULL), strict=True))
    shown = {size: made.result() for size, made in sized.items()}
    samples: Samples = defaultdict(list)
    # Warms the disk's cache.
    _launch_on(folders[0], outsiders[IN_FULL[0]])
    for number in range(1, rounds + 1):
        print(f"Round {number} of {rounds}", file=sys.stderr)
        for game in BUILT_IN.ids if games else IN_FULL:
            measured = {"bare": _launch()}
            for size, ids in shown.items():
                if game in IN_FULL or size == "usual":
                    measured[size] = _launch_on(scratch / size, ids[game])
            if game in IN_FULL:
                measured["notebook"] = _launch_on(scratch / f"notebook-{game}", outsiders[game])
            for what, figures in measured.items():
                for name, value in figures.items():
                    samples[f"{what} {name}", "" if what == "bare" else game].append(value)
            if not games:
                continue
            if folder_launch.PROGRAM.exists():
                built = (str(folder_launch.PROGRAM), *_opening(scratch / "usual", shown["usual"][game]))
                samples["bare drawn", ""].append(folder_launch.measure(folder_launch.BARE))
                samples["folder drawn", game].append(folder_launch.measure(built))
            if game in IN_FULL:
                for who, seconds in zip(("ours", "icepool"), exact_odds.measure(game), strict=True):
                    samples[who, game].append(seconds)
    return samples


def _sample_own_games(folder: Path, rounds: int) -> Samples:
    samples: Samples = defaultdict(list)
    character_id = own_pools.build_library(folder)
    for _ in range(rounds):
        samples["bare launch", ""].append(_launch()["launch"])
        for name, seconds in _launch_on(folder, character_id).items():
            samples[name, ""].append(seconds)
        for point in own_pools.LARGEST:
            for who, seconds in zip(("ours", "icepool"), own_odds.measure(point), strict=True):
                samples[who, point].append(seconds)
    return samples


def _report_own_games(samples: Samples) -> None:
    bare = median(samples["bare launch", ""])
    print("\n| Starting point | Median | Ratio | Target | Holds |\n|---|---|---|---|---|")
    for point in own_pools.LARGEST:
        ours, theirs = median(samples["ours", point]), median(samples["icepool", point])
        faster, panel = f"{theirs / ours:.1f} × faster than icepool", median(samples[f"{point}_again", ""])
        _line(f"Exact odds, {point}", f"{ours * 1000:.2f} ms", faster, "≥ 10 ×", theirs >= 10 * ours)
        _line(
            "… its panel refreshed",
            f"{panel * 1000:.0f} ms",
            f"{panel / bare:.2f} ×",
            "≤ 0.1 ×",
            panel <= bare / 10,
        )


def _line(what: str, measured: str, ratio: str, target: str, holds: bool) -> None:
    print(f"| {what} | {measured} | {ratio} | {target} | {'yes' if holds else '**no**'} |")


def _report(samples: Samples, games: Collection[str]) -> None:
    def worst(name: str) -> float:
        return max(median(values) for (measure, _), values in samples.items() if measure == name)

    def at_most(what: str, name: str, reference: str, limit: float) -> None:
        value, ratio = worst(name), worst(name) / worst(reference)
        measured = f"{value:.0f} MiB" if "memory" in name else f"{value * 1000:.0f} ms"
        _line(what, measured, f"{ratio:.2f} ×", f"≤ {limit} ×", ratio <= limit)

    def without_target(what: str, name: str) -> None:
        print(f"| {what} | {worst(name) * 1000:.0f} ms | {worst(name) / worst('bare launch'):.2f} × | | |")

    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(f"Bare window: {worst('bare launch') * 1000:.0f} ms, {worst('bare memory'):.0f} MiB\n")
    print("| What | Median | Ratio | Target | Holds |\n|---|---|---|---|---|")
    for name, what in NOTEBOOK_GESTURES.items():
        at_most(what, f"notebook {name}_again", "bare launch", 0.25)
        at_most("… the first time after a launch", f"notebook {name}_first", "bare launch", 0.5)
    at_most(
        "Open that table when it is not the one kept ready", "notebook table_unprepared", "bare launch", 0.5
    )
    at_most("Open a map of 2,560 pixels with 200 pins", "notebook map", "bare launch", 0.5)
    for shape in long_page.SHAPES:
        at_most(
            f"Show players a page of 100,000 characters: {shape}", f"notebook long_{shape}", "bare launch", 1
        )
    at_most("Peak memory with that table open", "notebook table_memory", "bare memory", MEMORY_LIMIT)
    if not games:
        return
    at_most("Launch, 1,000 characters and 50,000 rolls", "usual launch", "bare launch", 1.8)
    rest = worst("usual panes") * 1000
    print(f"| … then the roster, the menus and the log | {rest:.0f} ms more | | | |")
    if ("bare drawn", "") in samples:
        at_most("The same launch, as the folder build", "folder drawn", "bare drawn", 2.0)
    if ("tenfold launch", next(iter(games))) in samples:
        at_most(
            "Launch with ten times the data, against the usual one", "tenfold launch", "usual launch", 1.2
        )
        at_most("Peak memory with ten times the data", "tenfold memory", "bare memory", MEMORY_LIMIT)
        without_target("Search with ten times the data", "tenfold search_again")
    else:
        at_most("Peak memory", "usual memory", "bare memory", MEMORY_LIMIT)
    for name, (what, limit, first) in GESTURES.items():
        at_most(what, f"usual {name}_again", "bare launch", limit)
        at_most(
            "… the first time after a launch",
            f"usual {name}_first",
            "bare launch",
            first,
        )
    for game in games:
        ours, theirs = median(samples["ours", game]), median(samples["icepool", game])
        _line(
            f"Exact odds, {game}",
            f"{ours * 1000:.2f} ms",
            f"{theirs / ours:.0f} × faster than icepool",
            "≥ 5 ×",
            theirs >= 5 * ours,
        )
    for what, path, limit in (("The single file", "cartable", 60), ("The folder", "folder", 150)):
        _report_size(what, ROOT / "dist" / path, limit)


def _report_size(what: str, path: Path, limit: int) -> None:
    if path.exists():
        size = mebibytes(path)
        _line(what, f"{size:.0f} MiB", "", f"≤ {limit} MiB", size <= limit)
    else:
        print(f"{what} is not built, so not measured.", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench")
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--notebook", action="store_true", help="only the lines of the long campaign")
    parser.add_argument("--imports", action="store_true", help="only the long import and the players’ file")
    parser.add_argument("--short", action="store_true", help="without ten times the data")
    parser.add_argument("--own", action="store_true", help="only the odds of the starting points")
    parser.add_argument("--folder", action="store_true", help="only the exchanges through a shared folder")
    arguments = parser.parse_args()
    games = () if arguments.notebook else IN_FULL
    # As in an installed app, whatever the environment says about writing bytecode.
    for package in ("core", "gui", "resources", "build_scripts"):
        compileall.compile_dir(ROOT / package, quiet=1)
    with TemporaryDirectory() as scratch:
        if not (arguments.imports or arguments.own or arguments.notebook):
            logs = shared_folder.LOGS[:1] if arguments.short else shared_folder.LOGS
            print("| Shared folder | Measured | Ratio | Target | Holds |\n|---|---|---|---|---|")
            for line in shared_folder.measure(Path(scratch), lambda: _launch()["launch"], logs):
                _line(*line)
            print()
        if arguments.folder:
            return
        if not (arguments.imports or arguments.own):
            sizes = ("usual",) if arguments.short else tuple(SIZES)
            _report(_sample(Path(scratch), arguments.rounds, games, sizes), games)
            for line in chapter_links.measure(
                Path(scratch), max(3, arguments.rounds // 4), lambda: _launch()["launch"]
            ):
                _line(*line)
        for measure in (
            () if arguments.notebook or arguments.own else (long_import.measure, players_file.measure)
        ):
            for line in measure(Path(scratch), max(1, arguments.rounds // 20)):
                _line(*line)
        if not (arguments.imports or arguments.notebook):
            _report_own_games(_sample_own_games(Path(scratch) / "own", arguments.rounds))


if __name__ == "__main__":
    main()
