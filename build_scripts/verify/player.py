"""A user with no Python, who starts the builds."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from build_scripts.environment import ROOT, TaskFailed
from build_scripts.frozen import names

CHARACTER = ROOT / "tests" / "fixtures" / "format-1" / "files" / "loop-character.cartable"
_PATIENCE = 300
_NOBODY = 65534


def check(holds: object, what: str) -> None:
    if not holds:
        raise TaskFailed(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def open_to_all(folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    folder.chmod(0o777)
    return folder


def wait_for(holds: Callable[[], object]) -> bool:
    deadline = time.monotonic() + _PATIENCE
    while not holds():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.2)
    return True


class Player:
    """Starts programs with an empty home and an empty PATH."""

    def __init__(self, home: Path) -> None:
        self.home = open_to_all(home)
        kept = ("DISPLAY", "QT_QPA_PLATFORM", "SYSTEMROOT", "SYSTEMDRIVE", "WINDIR")
        self._variables = {name: os.environ[name] for name in kept if name in os.environ}
        self._variables |= dict.fromkeys(("PATH", "HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(home))
        self._options: dict[str, Any] = {"cwd": home, "stdin": subprocess.DEVNULL}
        # Nothing is read-only to root.
        if names.LINUX and os.geteuid() == 0:
            self._options |= {"user": _NOBODY, "group": _NOBODY, "extra_groups": []}

    def run(self, *command: str | Path, code: int = 0, **variables: str) -> str:
        """Returns what it printed: on stderr, if `code` says that it should fail."""
        done = subprocess.run(
            command,
            env=self._variables | variables,
            capture_output=True,
            timeout=_PATIENCE,
            check=False,
            **self._options,
        )
        if done.returncode != code:
            said = (done.stdout + done.stderr).decode(errors="replace")
            raise TaskFailed(f"FAILED: {' '.join(map(str, command))}: code {done.returncode}\n{said}")
        return str(done.stderr if code else done.stdout, errors="replace")

    def start(self, *command: str | Path) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(command, env=self._variables, **self._options)

    def characters(self, *cli: str | Path) -> list[str]:
        """Their ids."""
        return [one["id"] for one in json.loads(self.run(*cli, "list", "--json"))]
