import ast
import configparser
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImageReader

from build_scripts import freeze
from build_scripts.environment import ROOT, TaskFailed
from build_scripts.frozen import contents, icons
from build_scripts.frozen.licences import licences
from build_scripts.frozen.start_window import restore_environment
from core import games
from gui.games import panels

posix_only = pytest.mark.skipif(os.name != "posix", reason="Needs links and a shell.")


def test_modules_imported_by_name_are_collected():
    assert {
        *(f"core.games.{one}" for one in games.BUILT_IN.ids),
        *panels.MODULES.values(),
        "gui.app.self_test",
    } <= set(contents.own_modules())


class WithoutTypeChecking(ast.NodeTransformer):
    def visit_If(self, node):
        return node.orelse if ast.unparse(node.test) == "TYPE_CHECKING" else self.generic_visit(node)


def test_the_app_imports_nothing_that_the_build_leaves_out():
    imported = set()
    for path in [*(ROOT / "core").rglob("*.py"), *(ROOT / "gui").rglob("*.py")]:
        for node in ast.walk(WithoutTypeChecking().visit(ast.parse(path.read_bytes()))):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module or "")
    assert "sqlite3" in imported
    assert not {*imported, *(name.partition(".")[0] for name in imported)} & {*contents.EXCLUDED_MODULES}


def test_every_resource_that_the_app_reads_is_shipped():
    shipped = {source for source, _ in contents.own_files()}
    for path in (ROOT / "resources").rglob("*.*"):
        for_the_build = path.parent.name in ("desktop", "licences") or path.suffix in (".py", ".pyc", ".po")
        assert for_the_build or str(path) in shipped


def test_only_the_faces_that_we_load_are_shipped_where_their_packages_look():
    faces = {(Path(folder).as_posix(), Path(source).name) for source, folder in contents.own_files()}
    fira = ("Regular", "Italic", "SemiBold", "Bold", "BoldItalic")
    assert {face for face in faces if not face[0].startswith("resources")} == {
        *(("fontpkg_fira_sans/files", f"FiraSans-{face}.ttf") for face in fira),
        ("fontpkg_ibm_plex_serif/files", "IBMPlexSerif-SemiBold.ttf"),
    }


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/platforminputcontexts/libcomposeplatforminputcontextplugin.so", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/plugins/tls/libqopensslbackend.so", False),
        ("PySide6/Qt/translations/qtbase_fr.qm", True),
        ("PySide6/Qt/translations/qtbase_de.qm", False),
        ("libfontconfig.so.1", False),
        ("libxcb-cursor.so.0", True),
    ],
)
def test_what_is_kept_of_qt(name, wanted):
    assert contents.is_wanted(name) is wanted


def test_a_library_is_kept_only_if_something_kept_links_to_it():
    links = {
        "QtGui.pyd": ["QT6GUI.DLL"],
        "Qt6Gui.dll": ["zlib.dll", "Qt6Gui.dll"],
        "Qt6Quick.dll": ["Qt6Qml.dll"],
    }
    names = ("zlib.dll", "Qt6Gui.dll", "Qt6Quick.dll", "Qt6Qml.dll", "python311.dll", "QtGui.pyd")
    binaries = [(name, name, "EXTENSION" if name.endswith(".pyd") else "BINARY") for name in names]
    kept = contents.reachable(binaries, lambda source: links.get(source, []))
    assert sorted(name for name, _, _ in kept) == ["Qt6Gui.dll", "QtGui.pyd", "python311.dll", "zlib.dll"]


@pytest.mark.parametrize(("kind", "largest"), [("ico", 256), ("icns", 1024)])
def test_qt_reads_our_icon_formats(kind, largest):
    stored = QBuffer()
    stored.setData(QByteArray(getattr(icons, kind)()))
    reader = QImageReader(stored, kind.encode())
    images = [reader.read() for index in range(reader.imageCount()) if reader.jumpToImage(index)]
    assert max(image.width() for image in images) == largest
    assert all(image.pixelColor(image.rect().center()).alpha() == 255 for image in images)


def test_the_licences_follow_what_is_bundled():
    text = licences(["core.model.text", "json", "msgspec.structs"], [("Qt/libicudata.so.73", "", "BINARY")])
    for words in (
        "GNU LESSER GENERAL PUBLIC LICENSE",
        "UNICODE LICENSE",
        "PYTHON SOFTWARE",
        "- msgspec",
        "rebuild",
    ):
        assert words in text
    assert "platformdirs" not in text and "{qt}" not in text


def test_the_seals_come_with_their_licences():
    text = licences(["nacl.secret"], [])
    for words in ("- PyNaCl", "Apache License", "Frank Denis", "- cffi"):
        assert words in text


def test_the_fonts_and_the_icons_come_with_their_licences():
    text = licences(["fontpkg_fira_sans", "fontpkg_ibm_plex_serif"], [])
    assert text.count("SIL OPEN FONT LICENSE Version 1.1") == 2
    for owner in ("Mozilla Foundation", "IBM Corp", "Lucide Contributors"):
        assert owner in text


@pytest.mark.parametrize("users", [{}, {"LD_LIBRARY_PATH": "/opt/lib"}])
def test_programs_that_we_start_get_the_users_libraries(users):
    variables = {"HOME": "/h", "LD_LIBRARY_PATH": "/bundle", "QT_PLUGIN_PATH": "/bundle/plugins"}
    variables |= {f"{name}_ORIG": value for name, value in users.items()}
    restore_environment(variables)
    assert variables == {"HOME": "/h", **users}


def test_a_build_never_deletes_a_portable_library(tmp_path, monkeypatch):
    library = tmp_path / "dist" / "folder" / "cartable-data"
    library.mkdir(parents=True)
    monkeypatch.setattr(freeze, "DIST", tmp_path / "dist")
    monkeypatch.setattr(freeze, "WORK", tmp_path / "build")
    with pytest.raises(TaskFailed, match="would be lost"):
        freeze.main()
    assert library.exists()


@posix_only
def test_the_archive_keeps_links_and_permissions(tmp_path):
    (folder := tmp_path / "folder").mkdir()
    (folder / "cartable").touch(0o700)
    (folder / "link").symlink_to("cartable")
    freeze.write_archive(folder, tmp_path / "build.tar.gz")
    subprocess.run(["tar", "xf", "build.tar.gz"], cwd=tmp_path, check=True)
    assert str((tmp_path / "Cartable" / "link").readlink()) == "cartable"
    assert os.access(tmp_path / "Cartable" / "cartable", os.X_OK)


@pytest.mark.skipif(sys.platform != "linux", reason="Desktop entries are Linux's.")
def test_the_menu_entry_points_at_the_folder_and_can_be_removed(tmp_path):
    (folder := tmp_path / 'Clé "1" $5 100%').mkdir()
    freeze.add_desktop_files(folder)
    data = tmp_path / "share"
    variables = {**os.environ, "XDG_DATA_HOME": str(data)}
    subprocess.run([folder / "add-to-menu.sh"], env=variables, check=True)
    installed = [
        data / "applications/cartable.desktop",
        data / "mime/packages/cartable.xml",
        data / "icons/hicolor/scalable/apps/cartable.svg",
    ]
    assert all(path.exists() for path in installed)
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(installed[0], encoding="utf-8")
    assert entry["Desktop Entry"]["Exec"] == rf'"{tmp_path}/Clé \\"1\\" \\$5 100%%/cartable" %F'
    assert f'type="{entry["Desktop Entry"]["MimeType"].rstrip(";")}"' in installed[1].read_text(
        encoding="utf-8"
    )
    subprocess.run([folder / "add-to-menu.sh", "--remove"], env=variables, check=True)
    assert not any(path.exists() for path in installed)
