"""A system that lacks a library or a screen is told so in one line."""

import ctypes
import os
import re
import subprocess
import sys

import pytest
from pypdf import PdfReader

from gui.app.crash_report import CrashReporter
from gui.app.system_needs import missing_library
from tests.gui.driver import all_text, answering, pressing
from tests.helpers import ROOT, add

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Other systems come with all that Qt needs.")
ABSENT = "libxcb-icccm.so.4: cannot open shared object file: No such file or directory"


def refused(folder, *arguments, **variables):
    inherited = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    done = subprocess.run(
        [sys.executable, "-m", "gui", "--lang", "en", "--data-dir", folder, *arguments],
        env=inherited | {name: str(value) for name, value in variables.items()},
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    return done.stderr


@linux_only
@pytest.mark.parametrize("arguments", [(), ("--pdf", "Maja", "out.pdf"), ("--self-test",)])
def test_a_library_that_qt_needs_is_named_with_its_package(tmp_path, arguments):
    (tmp_path / "libEGL.so.1").touch()
    said = refused(tmp_path, *arguments, LD_LIBRARY_PATH=tmp_path)
    assert "library libEGL.so.1 is missing" in said and "apt-get install libegl1" in said


@linux_only
@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libX11.so.6", "libx11-6"),
        ("libxcb.so.1", "libxcb1"),
        ("libfreetype.so.6", "libfreetype6"),
        ("libgthread-2.0.so.0", "libglib2.0-0"),
    ],
)
def test_the_libraries_that_a_build_leaves_to_the_desktop_have_their_package(library, package):
    refusal = missing_library(ImportError(f"{library}: cannot open shared object file"))
    assert str(refusal).endswith(f"apt-get install {package}")


@linux_only
def test_the_library_that_x11_lacks_is_named_and_not_the_one_that_qt_blames(tmp_path):
    (tmp_path / "libxcb-keysyms.so.1").touch()
    said = refused(tmp_path, LD_LIBRARY_PATH=tmp_path, QT_QPA_PLATFORM="xcb")
    named = re.search(r"library (\S+) is missing", said)[1]
    if named != "libxcb-keysyms.so.1":
        # A machine with no desktop really lacks others.
        with pytest.raises(OSError, match=re.escape(named)):
            ctypes.CDLL(named)


@linux_only
def test_another_failure_to_reach_the_screen_gives_qts_reason(tmp_path):
    said = refused(tmp_path, QT_QPA_PLATFORM="parchment")
    assert "parchment" in said or "is missing" in said


@linux_only
def test_a_system_with_no_font_still_gets_its_pdf(workspace, folder, tmp_path):
    add(workspace, "loop", "Maja")
    (fonts := tmp_path / "fonts.conf").write_text("<fontconfig/>", encoding="utf-8")
    command = [sys.executable, "-m", "gui", "--data-dir", folder, "--pdf", "Maja", tmp_path / "out.pdf"]
    subprocess.run(command, cwd=ROOT, env=os.environ | {"FONTCONFIG_FILE": str(fonts)}, check=True)
    assert "Maja" in PdfReader(tmp_path / "out.pdf").pages[0].extract_text()


@linux_only
def test_after_a_double_click_the_desktop_shows_the_message(qtbot, tmp_path):
    (tmp_path / "libEGL.so.1").touch()
    (box := tmp_path / "kdialog").write_text(f'#!/bin/sh\necho "$@" > "{tmp_path}/shown"\n', encoding="utf-8")
    box.chmod(0o755)
    refused(tmp_path, LD_LIBRARY_PATH=tmp_path, PATH=tmp_path, WAYLAND_DISPLAY=tmp_path / "screen")
    shown = tmp_path / "shown"
    qtbot.waitUntil(lambda: shown.exists() and b"libEGL.so.1" in shown.read_bytes())


@linux_only
def test_a_library_missed_later_is_named_in_the_window(qapp, tmp_path):
    def read(dialog):
        assert "apt-get install libxcb-icccm4" in all_text(dialog)
        pressing("Close")(dialog)

    with answering(read):
        CrashReporter(tmp_path).show(ImportError(ABSENT), written=False)


def test_a_missing_module_is_not_taken_for_a_system_library():
    assert missing_library(ImportError("No module named 'library.sort'")) is None
