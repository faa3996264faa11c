"""`install-test` stops before pip unless the checkout has its whole history."""

import subprocess

import pytest
import yaml

from build_scripts import installs
from build_scripts.environment import ROOT, TaskFailed


@pytest.mark.parametrize(
    ("answer", "message"),
    [("true\n", "git fetch --unshallow"), ("", "needs a git checkout"), ("false\n", "began")],
)
def test_nothing_is_built_or_installed_unless_git_says_that_the_history_is_whole(
    monkeypatch, answer, message
):
    def git(command, **_):
        assert command == ["git", "rev-parse", "--is-shallow-repository"]
        return subprocess.CompletedProcess(command, 0, answer)

    def begin(*_, **__):
        raise TaskFailed("began")

    monkeypatch.setattr(subprocess, "run", git)
    monkeypatch.setattr(installs, "check_call", begin)
    with pytest.raises(TaskFailed, match=message):
        installs.main()


def test_the_job_that_runs_it_fetches_the_whole_history():
    jobs = yaml.safe_load((ROOT / ".github/workflows/build.yml").read_text(encoding="utf-8"))["jobs"]
    [steps] = [job["steps"] for job in jobs.values() if {"run": "bash .ci/run"} in job["steps"]]
    assert (steps[0]["uses"].startswith("actions/checkout"), steps[0]["with"]) == (True, {"fetch-depth": 0})
