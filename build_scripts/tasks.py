"""Usage: python3 build_scripts/tasks.py TASK [ARGUMENT...]

  run          open Cartable; the arguments are its own
  test         ruff, mypy, the import rules and the tests; with arguments, only pytest, given those
  build        make the single file, the folder and Windows' installer, in dist/;
               the arguments are .cartable files, or folders of them, to hand out with the program
  verify       self-test what is in dist/, as a player would run it
  install-test install a wheel and a git URL outside the checkout, and self-test both
  set-up       install all that the other tasks need, so that several can then run at once
  bench        measure the speed
  screenshots  make the pictures of the docs

Each makes .venv from requirements.lock if it has to. Only Python 3.11 or later is needed.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Cartable needs Python 3.11 or later.")
if not __package__:
    sys.path[0] = str(Path(__file__).resolve().parent.parent)

from build_scripts import system
from build_scripts.environment import ROOT, TaskFailed, compile_resources, prepare, program_in
from gui.app.system_packages import QT, WINDOWS_ON_SCREEN, Needs

_SCRIPTS = {
    "build": ("freeze", system.FREEZING),
    "verify": ("verify", {}),
    "install-test": ("installs", system.GIT),
    "bench": ("bench", {}),
    "screenshots": ("screenshots", {}),
}


def _ready(*needs: Needs, development: bool = True) -> Path:
    system.require(system.VENV, QT, *needs)
    python = prepare(development)
    compile_resources(python)
    return python


def set_up() -> int:
    """The system's packages are fetched while pip works."""
    system.require(system.VENV)
    needs = (QT, WINDOWS_ON_SCREEN, system.TESTING, system.FREEZING, system.GIT, system.XVFB)
    with ThreadPoolExecutor() as pool:
        packages = pool.submit(system.require, *needs)
        compile_resources(prepare(development=True))
        packages.result()
    return 0


def run(arguments: Sequence[str]) -> int:
    python = _ready(WINDOWS_ON_SCREEN if system.has_display() else {}, development=False)
    # From the caller's folder, to which the paths among the arguments are relative.
    return subprocess.call(
        [python, "-P", "-m", "gui", *arguments], env={**os.environ, "PYTHONPATH": str(ROOT)}
    )


def test(arguments: Sequence[str]) -> int:
    python = _ready(system.TESTING)
    checks: dict[str, list[str | Path]] = {
        "ruff check": [python, "-m", "ruff", "check"],
        "ruff format": [python, "-m", "ruff", "format", "--check"],
        # The same verdict on every system.
        "mypy": [python, "-m", "mypy", "--platform", "linux"],
        "import rules": [program_in(python.parent.parent, "lint-imports")],
        "pytest": [python, "-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal"],
    }
    if arguments:
        checks = {"pytest": [python, "-m", "pytest", *arguments]}
    variables = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "PYTHONIOENCODING": "utf-8"}
    failed = []
    for name, command in checks.items():
        print(f"== {name}", flush=True)
        if subprocess.call(command, cwd=ROOT, env=variables):
            failed.append(name)
    if failed:
        raise TaskFailed(f"Failed: {', '.join(failed)}.")
    return 0


def script(task: str, arguments: Sequence[str]) -> int:
    module, needs = _SCRIPTS[task]
    if task == "build":
        # The script runs in another folder.
        arguments = [word if word.startswith("-") else str(Path(word).absolute()) for word in arguments]
    python = _ready(WINDOWS_ON_SCREEN, needs)
    # The checks always have a display of their own: it is X11, and nobody clicks on it.
    checking = task in ("verify", "install-test") and sys.platform == "linux"
    virtual = checking or not (task == "build" or system.has_display())
    with system.virtual_display() if virtual else nullcontext(dict[str, str]()) as display:
        command = [str(python), "-m", f"build_scripts.{module}", *arguments]
        return subprocess.call(command, cwd=ROOT, env={**os.environ, **display})


def main(words: Sequence[str]) -> int:
    task, *arguments = words or [""]
    try:
        if task in _SCRIPTS:
            return script(task, arguments)
        if task == "set-up":
            return set_up()
        if task in ("run", "test"):
            return (run if task == "run" else test)(arguments)
    except TaskFailed as failure:
        print(failure, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    asked = task in ("-h", "--help")
    print(__doc__, file=sys.stdout if asked else sys.stderr)
    return 0 if asked else 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
