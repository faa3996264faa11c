"""What a build holds besides the programs: the quick start, the starter files and the installer."""

import base64
import re
import shutil
from importlib.metadata import packages_distributions

import pytest
from packaging.utils import canonicalize_name

from build_scripts import freeze
from build_scripts.environment import ROOT, TaskFailed, requirements
from build_scripts.frozen import installer
from build_scripts.frozen.licences import licences
from build_scripts.frozen.quick_start import add_quick_start
from build_scripts.frozen.starter import add_starter, checked_starter
from tests.core.exchange.support import encoded, kid_file, png

FILES = ROOT / "tests" / "fixtures" / "format-1" / "files"
FORMAT_2 = ROOT / "tests" / "fixtures" / "format-2" / "files"
KID = FILES / "loop-character.cartable"


def test_each_quick_start_needs_no_other_file(tmp_path):
    add_quick_start(tmp_path)
    pages = [(tmp_path / name).read_text("utf-8") for name in ("Quick start.html", "Prise en main.html")]
    for language, page in zip(("en", "fr"), pages, strict=True):
        assert f'lang="{language}"' in page and "<table>" in page and "**" not in page
        linked = re.findall(r'(?:src|href)="([^"]*)"', page)
        assert linked
        for address in linked:
            assert base64.b64decode(address.removeprefix("data:image/png;base64,")).startswith(b"\x89PNG")
    assert pages[0].count("<h2>") == pages[1].count("<h2>")


def test_files_and_folders_become_the_starter_folder(tmp_path):
    (given := tmp_path / "given").mkdir()
    for name in ("loop-for-the-table", "impact-for-a-player"):
        shutil.copy(FORMAT_2 / f"{name}.cartable", given)
    add_starter(tmp_path, checked_starter([given, shutil.copy(KID, tmp_path / "Éloïse.json")]))
    assert {path.name for path in (tmp_path / "starter").iterdir()} == {
        "loop-for-the-table.cartable",
        "impact-for-a-player.cartable",
        "Éloïse.cartable",
    }
    assert (tmp_path / "starter" / "Éloïse.cartable").read_bytes() == KID.read_bytes()


FOR_PLAYERS = {"format": "cartable", "version": 3, "game": "loop", "for_players": True, "characters": []}


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (FOR_PLAYERS | {"for_players": False}, "the GM's whole campaign"),
        (FOR_PLAYERS | {"notes": "Le phare"}, "secrets"),
        (FOR_PLAYERS | {"clocks": [{"id": "a", "secret": True}]}, "secrets"),
        (FOR_PLAYERS | {"pages": [{"title": "Le phare"}]}, "secrets"),
        (FOR_PLAYERS | {"pages": [{"title": "Le phare", "known": True, "gm_text": "Habité"}]}, "secrets"),
        (FOR_PLAYERS | {"characters": [{"sheet": {}, "npc": True}]}, "NPC"),
        ({"type": "kid", "system": {"body": 2, "notes": '<p class="secret">Ment</p>'}}, "secrets"),
        (kid_file(portrait=base64.b64encode(png() + b"48.85 N, 2.35 E").decode()), "metadata"),
    ],
)
def test_a_file_that_gives_something_away_is_no_starter_file(tmp_path, file, cause):
    (tmp_path / "given.cartable").write_bytes(encoded(file))
    with pytest.raises(TaskFailed, match=cause):
        checked_starter([tmp_path])


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (["absent.cartable"], "absent.cartable cannot be handed out"),
        ([ROOT / "LICENSE"], "LICENSE cannot be handed out"),
        ([ROOT / "docs"], "holds no .cartable file"),
        ([KID, KID], "Two files"),
        (["dist/mine.cartable"], "would be lost"),
    ],
)
def test_a_bad_starter_file_stops_the_build_before_it_deletes_anything(tmp_path, monkeypatch, given, cause):
    monkeypatch.setattr(freeze, "DIST", tmp_path / "dist")
    monkeypatch.setattr(freeze, "WORK", tmp_path / "build")
    freeze.DIST.mkdir()
    kept = shutil.copy(KID, freeze.DIST / "mine.cartable")
    with pytest.raises(TaskFailed, match=cause):
        freeze.main([str(tmp_path / path) for path in given])
    assert kept.exists()


def test_every_dependency_has_a_licence_to_ship():
    needed = {"mdurl", *(canonicalize_name(one.partition(">")[0]) for one in requirements(False))}
    needed -= {"babel", "pyside6-essentials"}
    modules = [
        top for top, owners in packages_distributions().items() if canonicalize_name(owners[0]) in needed
    ]
    listed = re.findall(r"^- (\S+) [\d.]+$", licences(modules, []), re.MULTILINE)
    assert needed <= {*map(canonicalize_name, listed)}


@pytest.fixture
def built(tmp_path):
    for name in ("cartable.exe", "_internal/Qt/core.dll", "starter/Éloïse $0 ; 5$.cartable"):
        (path := tmp_path / "dossier d’été" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(name, encoding="utf-8")
    return tmp_path / "dossier d’été"


def test_the_uninstaller_removes_its_own_files_and_only_empty_folders(built):
    removed = installer.file_lists(built).partition("!macro RemoveFiles\n")[2].splitlines()[:-1]
    assert removed == [
        r'Delete "$INSTDIR\_internal\Qt\core.dll"',
        r'Delete "$INSTDIR\cartable.exe"',
        r'Delete "$INSTDIR\starter\Éloïse $$0 ; 5$$.cartable"',
        "!macroend",
        "!macro RemoveFolders",
        r'RMDir "$INSTDIR\starter"',
        r'RMDir "$INSTDIR\_internal\Qt"',
        r'RMDir "$INSTDIR\_internal"',
    ]


@pytest.mark.skipif(not installer.find_nsis(), reason="Needs NSIS.")
def test_nsis_makes_an_installer_that_asks_for_no_rights(qapp, built, tmp_path):
    installer.write_installer(installer.find_nsis(), built, tmp_path / "ours.exe", tmp_path)
    assert b'level="asInvoker"' in (tmp_path / "ours.exe").read_bytes()
