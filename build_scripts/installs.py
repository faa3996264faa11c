"""`tasks.py install-test`: a wheel, then the last commit by its git URL, each run outside the checkout."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from build_scripts.environment import LOCK, ROOT, TaskFailed, check_call, make_venv, program_in, run_task


def require_whole_history() -> None:
    """pip makes a partial clone. Of a shallow repository, that has git 2.39 start processes without end."""
    command = ["git", "rev-parse", "--is-shallow-repository"]
    answer = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False).stdout.strip()
    if answer == "true":
        raise TaskFailed("This checkout is shallow, which pip cannot clone. Run: git fetch --unshallow")
    if answer != "false":
        raise TaskFailed(f"install-test needs a git checkout, and git cannot read {ROOT} as one.")


def main() -> None:
    require_whole_history()
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with tempfile.TemporaryDirectory() as name:
        scratch, venv = Path(name), Path(name, "été")

        def run(program: str, *arguments: str | Path) -> None:
            check_call(program_in(venv, program), *arguments, env=variables, cwd=scratch)

        check_call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", scratch)
        make_venv(venv)
        pip = ("-m", "pip", "-q", "--disable-pip-version-check")
        for source in (str(next(scratch.glob("*.whl"))), f"git+{ROOT.as_uri()}"):
            print(f"== {source}", flush=True)
            run("python", *pip, "install", "--no-compile", "-c", LOCK, source)
            run("cartable", "--self-test")
            run("cartable-cli", "--lang", "fr", "odds", "loop", "dice=4")
            run("python", *pip, "uninstall", "-y", "cartable")


if __name__ == "__main__":
    run_task(main)
