"""Times a launch from outside, as the folder build needs: no probe can run inside it."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from threading import Timer
from time import perf_counter, sleep

from build_scripts.bench.watch import SIZE
from build_scripts.environment import ROOT
from build_scripts.frozen.names import EXE, FOLDER, PROGRAMS

PROGRAM = FOLDER / PROGRAMS / f"cartable{EXE}"
BARE = (sys.executable, "-m", "build_scripts.bench.probe")
_LOGGING = {"QT_LOGGING_RULES": "qt.widgets.painting.info=true", "QT_FORCE_STDERR_LOGGING": "1"}
# What Qt logs once the whole window is drawn. A dialog that refuses the library has another size.
_DRAWN = "Flushing top level QRegion(0,0 {}x{})".format(*SIZE)
_MOST_SECONDS = 30


def measure(command: Sequence[str]) -> float:
    """The seconds from starting the process until its window is drawn."""
    start = perf_counter()
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env=os.environ | _LOGGING,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        bufsize=0,
    ) as process:
        assert process.stderr is not None
        giving_up = Timer(_MOST_SECONDS, process.kill)
        giving_up.start()
        logged = b""
        while not (drawn := _DRAWN.encode() in logged) and (more := process.stderr.read(2**16)):
            logged += more
            # A reader that woke for each of its hundreds of lines would slow the window down.
            if _DRAWN.encode() not in logged:
                sleep(0.002)
        seconds = perf_counter() - start
        giving_up.cancel()
        # Until it has started, it would not free the library as it ends.
        with suppress(subprocess.TimeoutExpired):
            process.communicate(timeout=1)
        process.terminate()
        process.communicate()
    assert drawn, "The window did not open. Is the build up to date?"
    return seconds
