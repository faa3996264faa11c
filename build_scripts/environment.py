"""The virtual environment that every task runs in. Standard library only: nothing is installed yet."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOCK = ROOT / "requirements.lock"
VENV = ROOT / ".venv"


class TaskFailed(Exception):
    """Its message is all that the user needs: no traceback is shown."""


def run_task(main: Callable[[], object]) -> None:
    try:
        main()
    except TaskFailed as failure:
        sys.exit(str(failure))


def program_in(venv: Path, name: str) -> Path:
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


def check_call(*command: str | Path, env: Mapping[str, str] | None = None, cwd: Path = ROOT) -> None:
    if code := subprocess.call(command, env=env, cwd=cwd):
        raise TaskFailed(f"{' '.join(map(str, command))} ended with code {code}.")


def requirements(development: bool) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    # Babel compiles the French, and the icons are taken from Lucide.
    return [
        *project["dependencies"],
        *(project["optional-dependencies"]["dev"] if development else ["babel", "lucide"]),
    ]


def make_venv(venv: Path) -> None:
    shutil.rmtree(venv, ignore_errors=True)
    check_call(sys.executable, "-m", "venv", venv)


def prepare(development: bool, venv: Path = VENV, lock: Path = LOCK) -> Path:
    """Returns the environment's Python. Another lock, Python or folder makes it start afresh."""
    python, stamp = program_in(venv, "python"), venv / "installed.txt"
    origin = hashlib.sha256(lock.read_bytes() + ascii((sys.version, venv)).encode()).hexdigest()
    installed = stamp.read_text(encoding="utf-8").splitlines() if stamp.exists() and python.exists() else []
    if origin not in installed:
        if Path(sys.prefix) == venv:
            raise TaskFailed(f"{venv.name} must be made again. Leave it (deactivate), and run this again.")
        print(f"Making {venv.name} from {lock.name}...", flush=True)
        make_venv(venv)
        installed = [origin]
    if lacking := [one for one in requirements(development) if one not in installed]:
        print("Installing", ", ".join(lacking), flush=True)
        check_call(python, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-c", lock, *lacking)
        # Written last, so that an interrupted install is done again.
        stamp.write_text("\n".join([*installed, *lacking]), encoding="utf-8")
    return python


def compile_resources(python: Path) -> None:
    check_call(python, "-m", "build_scripts.used_icons")
    french = ROOT / "resources" / "locale" / "fr"
    compiled, sources = french / "LC_MESSAGES" / "cartable.mo", [french, *french.glob("*.po")]
    if not compiled.exists() or compiled.stat().st_mtime <= max(path.stat().st_mtime for path in sources):
        check_call(python, "-c", "from build_scripts.translations import compile_french; compile_french()")
