# Run by `tasks.py build`. One analysis serves the single file and both programs of the folder.
from build_scripts.environment import ROOT
from build_scripts.frozen import contents, identity
from build_scripts.frozen.licences import licences
from build_scripts.frozen.names import LICENCES, MACOS
from core import __version__

found = Analysis(
    ["start_window.py", "start_cli.py"],
    pathex=[str(ROOT)],
    hiddenimports=[*contents.own_modules(), *contents.HIDDEN_MODULES],
    datas=contents.own_files(),
    runtime_hooks=[str(ROOT / "build_scripts" / "frozen" / "before_qt.py")],
    excludes=list(contents.EXCLUDED_MODULES),
)
binaries, files = contents.pruned(found.binaries, found.datas)
LICENCES.write_text(licences([name for name, _, _ in found.pure], binaries), encoding="utf-8")
files.append(("licences.txt", str(LICENCES), "DATA"))
modules = PYZ(found.pure)
icon = identity.icon_file()


def scripts(*left_out):
    # PyInstaller's hook for `inspect` would import it at every start, for nothing that we use.
    return [entry for entry in found.scripts if entry[0] not in ("pyi_rth_inspect", *left_out)]


def program(name, *parts, known_as="cartable", **options):
    version = identity.version_resource(known_as)
    return EXE(modules, *parts, name=name, icon=icon, version=version, upx=False, **options)


window = program("cartable", scripts("start_cli"), exclude_binaries=True, console=False)
without_qt = scripts("start_window", "before_qt", "pyi_rth_pyside6")
cli = program("cartable-cli", without_qt, known_as="cartable-cli", exclude_binaries=True)
folder = COLLECT(window, cli, binaries, files, name="folder", upx=False)
program("single", scripts("start_cli"), binaries, files, console=MACOS)
if MACOS:
    BUNDLE(
        folder,
        name="Cartable.app",
        icon=icon,
        version=__version__,
        bundle_identifier=identity.BUNDLE_ID,
        info_plist=identity.INFO_PLIST,
    )
