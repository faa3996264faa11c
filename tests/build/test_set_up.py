import os
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from build_scripts import environment, system, tasks
from build_scripts.environment import LOCK, TaskFailed, prepare, program_in, requirements
from gui.app.system_packages import QT, WINDOWS_ON_SCREEN

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Other systems provide what Qt needs.")


def locked():
    lines = [line for line in LOCK.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    return {canonicalize_name(one.name): one for one in map(Requirement, lines)}


def test_the_lock_holds_exact_versions_and_no_address():
    for requirement in locked().values():
        assert requirement.url is None
        assert [one.operator for one in requirement.specifier] == ["=="]


@pytest.mark.parametrize("platform", ["linux", "win32", "darwin"])
def test_the_lock_covers_all_that_is_installed(platform):
    system_name = {"linux": "Linux", "win32": "Windows", "darwin": "Darwin"}[platform]
    markers = {"sys_platform": platform, "platform_system": system_name, "extra": ""}
    pins, seen = locked(), set()
    wanted = [Requirement(one) for one in requirements(development=True)]
    for requirement in wanted:
        name = canonicalize_name(requirement.name)
        if requirement.marker and not requirement.marker.evaluate(markers):
            continue
        assert name in pins, f"{name} is not locked"
        assert pins[name].marker is None or pins[name].marker.evaluate(markers)
        assert next(iter(pins[name].specifier)).version in requirement.specifier
        if name not in seen:
            seen.add(name)
            for package in metadata.distributions(name=name):
                wanted.extend(map(Requirement, package.requires or ()))


class Installer:
    """Stands in for venv and pip."""

    def __init__(self, folder, monkeypatch):
        self.venv, self.lock = folder / "venv", folder / "lock"
        self.lock.write_text("msgspec==1", encoding="utf-8")
        self.broken = False
        monkeypatch.setattr(environment, "make_venv", self._make)
        monkeypatch.setattr(environment, "check_call", self._install)

    def _make(self, venv):
        shutil.rmtree(venv, ignore_errors=True)
        program_in(venv, "python").parent.mkdir(parents=True)
        program_in(venv, "python").touch()
        self.done.append("venv")

    def _install(self, *command):
        if self.broken:
            raise TaskFailed("no network")
        self.done += [Requirement(one).name for one in command[command.index(self.lock) + 1 :]]

    def prepare(self, development):
        self.done = []
        prepare(development, self.venv, self.lock)
        return self.done


@pytest.fixture
def installer(tmp_path, monkeypatch):
    return Installer(tmp_path, monkeypatch)


def test_running_installs_no_development_tool_and_nothing_twice(installer):
    assert installer.prepare(False) == [
        "venv",
        "beautifulsoup4",
        "fontpkg-fira-sans",
        "fontpkg-ibm-plex-serif",
        "lark",
        "markdown-it-py",
        "msgspec",
        "Pillow",
        "platformdirs",
        "PyNaCl",
        "PySide6-Essentials",
        "PyYAML",
        "tomli-w",
        "babel",
        "lucide",
    ]
    assert installer.prepare(False) == []
    added = installer.prepare(True)
    assert "pytest" in added and "venv" not in added and "msgspec" not in added
    assert installer.prepare(True) == installer.prepare(False) == []


def test_another_lock_makes_another_environment(installer):
    first = installer.prepare(True)
    installer.lock.write_text("msgspec==2", encoding="utf-8")
    assert installer.prepare(True) == first


def test_a_failed_install_is_done_again(installer):
    installer.broken = True
    with pytest.raises(TaskFailed):
        installer.prepare(False)
    installer.broken = False
    assert "msgspec" in installer.prepare(False)


NEEDS = {"libc.so.6": "libc6", "libabsent.so.1": "libabsent1", "absent-program": "absent-tools"}


@linux_only
@pytest.mark.parametrize(("user", "apt"), [(1000, "/bin/apt-get"), (0, None)])
def test_what_is_missing_is_named_with_its_command(monkeypatch, user, apt):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.setattr(shutil, "which", {"apt-get": apt}.get)
    with pytest.raises(TaskFailed) as failure:
        system.require(NEEDS)
    assert str(failure.value) == (
        "This system lacks libabsent.so.1, absent-program.\n"
        "On Debian or Ubuntu: sudo apt-get install absent-tools libabsent1"
    )


@linux_only
def test_root_installs_what_is_missing_and_only_then(monkeypatch):
    commands = []
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(shutil, "which", {"apt-get": "/bin/apt-get"}.get)
    monkeypatch.setattr(subprocess, "call", lambda command, **_: commands.append(" ".join(command)))
    system.require({"libc.so.6": "libc6"})
    assert commands == []
    system.require(NEEDS)
    assert commands[0].startswith("apt-get update")
    assert re.fullmatch(r"apt-get install (-\S+ )+absent-tools libabsent1", commands[1])


@pytest.mark.parametrize("failing", ["check", "format", "mypy", "lint-imports", "pytest", None])
def test_any_failing_check_fails_the_test_task_and_the_rest_still_run(monkeypatch, tmp_path, failing):
    ran = []

    def call(command, **_):
        ran.append(command)
        return failing in (Path(word).stem for word in command)

    monkeypatch.setattr(tasks, "_ready", lambda *_: program_in(tmp_path, "python"))
    monkeypatch.setattr(subprocess, "call", call)
    assert tasks.main(["test"]) == (1 if failing else 0)
    assert len(ran) == 5


@pytest.mark.parametrize("broken", [None, "apt", "pip"])
def test_setting_up_covers_every_task_and_fails_if_either_installer_does(monkeypatch, broken):
    asked = set()

    def require(*groups):
        asked.update(*groups)
        if broken == "apt" and "Xvfb" in asked:
            raise TaskFailed("apt")

    def prepare(development):
        assert development
        if broken == "pip":
            raise TaskFailed("pip")

    monkeypatch.setattr(system, "require", require)
    monkeypatch.setattr(tasks, "prepare", prepare)
    monkeypatch.setattr(tasks, "compile_resources", lambda _: None)
    assert tasks.main(["set-up"]) == (1 if broken else 0)
    groups = [needs for _, needs in tasks._SCRIPTS.values()]
    assert asked == set().union(system.VENV, system.TESTING, system.XVFB, QT, WINDOWS_ON_SCREEN, *groups)


@linux_only
@pytest.mark.parametrize(
    ("failing", "ran"),
    [
        ("none", "set-up test build verify install-test"),
        ("set-up", "set-up"),
        ("test", "set-up test build verify install-test"),
        ("build", "set-up test build"),
        ("verify", "set-up test build verify"),
        ("install-test", "set-up test build verify install-test"),
    ],
)
def test_any_failing_task_fails_the_ci_whose_log_keeps_each_in_one_piece(tmp_path, failing, ran):
    shutil.copytree(environment.ROOT / ".ci", tmp_path / ".ci")
    (tmp_path / "build_scripts").mkdir()
    (tmp_path / "build_scripts" / "tasks.py").write_text(
        f"import sys; print('ran', sys.argv[1]); sys.exit(sys.argv[1] == {failing!r})", encoding="utf-8"
    )
    done = subprocess.run(["bash", tmp_path / ".ci" / "run"], capture_output=True, text=True, check=False)
    assert re.findall(r"ran (\S+)", done.stdout) == ran.split()
    assert done.returncode == (failing != "none")


def test_an_unknown_task_shows_the_usage(capsys):
    assert tasks.main(["dance"]) == 2
    assert "Usage" in capsys.readouterr().err
