"""Takes from the `lucide` package the icons that the source names. Run it after naming a new one.

Reading its whole archive would add a tenth to each launch, and a build would hold 1,500 icons.
"""

import json
import re
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile

_ROOT = Path(__file__).resolve().parent.parent


def gather_icons() -> None:
    """Writes `resources/icons/lucide.json`, with each SVG by name, and their licence beside it."""
    sources = (path for top in ("core", "gui") for path in (_ROOT / top).rglob("*.py"))
    words = {word for path in sources for word in re.findall(r'"([a-z0-9-]+)"', path.read_text("utf-8"))}
    package, folder = metadata.distribution("lucide"), _ROOT / "resources" / "icons"
    with ZipFile(str(package.locate_file("lucide/lucide.zip"))) as archive:
        names = sorted(words & {name.removesuffix(".svg") for name in archive.namelist()})
        icons = {name: " ".join(archive.read(f"{name}.svg").decode().split()) for name in names}
    texts = {"lucide.json": json.dumps(icons), "lucide.txt": str(package.read_text("licenses/LICENSE"))}
    for name, text in texts.items():
        # Only if it differs: another task may be reading it.
        if not (folder / name).exists() or (folder / name).read_text("utf-8") != text:
            (folder / name).write_text(text, "utf-8")


if __name__ == "__main__":
    gather_icons()
