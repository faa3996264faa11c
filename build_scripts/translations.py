"""Sorts and compiles the French, and lists what it lacks: `python -m build_scripts.translations`."""

import ast
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
LOCALE = ROOT / "resources" / "locale"
COMPILED = LOCALE / "fr" / "LC_MESSAGES" / "cartable.mo"
_HEADER = rb"""msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"

"""

# A text's agreed French has one of these as its context, or after its context and a dot.
_FORMS = ("feminine", "masculine")

MessageKey = tuple[str | None, str | tuple[str, ...]]
"""A context, and an English text or its singular and plural."""


def catalogues() -> Iterator[tuple[Path, Catalog]]:
    """One file for each package, named after it."""
    for path in sorted((LOCALE / "fr").glob("*.po")):
        with path.open("rb") as source:
            yield path, read_po(source, locale="fr", abort_invalid=True)


def key_of(context: str | None, text: str | tuple[str, ...] | list[str]) -> MessageKey:
    return context, text if isinstance(text, str) else tuple(text)


def compile_french() -> None:
    merged = read_po(io.BytesIO(_HEADER), locale="fr")
    for _, catalogue in catalogues():
        for message in catalogue:
            if message.id:
                merged.add(message.id, message.string, context=message.context)
    # Replaced in one move: a running app or test may be reading it.
    COMPILED.parent.mkdir(exist_ok=True)
    draft = COMPILED.with_suffix(f".{os.getpid()}")
    with draft.open("wb") as target:
        write_mo(target, merged)
    draft.replace(COMPILED)


def messages_in(source: str) -> Iterator[MessageKey]:
    """Not Babel's extractor, which misses a call inside an f-string."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name("tr" | "say"), [ast.Constant(str(text)), *_]):
                yield None, text
            case ast.Call(ast.Name("trn"), [ast.Constant(str(one)), ast.Constant(str(many)), *_]):
                yield None, (one, many)
            case ast.Call(ast.Name("trc"), [ast.Constant(str(context)), ast.Constant(str(text)), *_]):
                yield context, text


def base_of(key: MessageKey) -> MessageKey:
    """The text of which this one is the feminine or masculine French. Otherwise, itself."""
    context, _, form = (key[0] or "").rpartition(".")
    return (context or None, key[1]) if form in _FORMS else key


def used_messages() -> dict[MessageKey, Path]:
    """Every text of the source, with the first file that uses it."""
    used: dict[MessageKey, Path] = {}
    for path in sorted([*(ROOT / "core").rglob("*.py"), *(ROOT / "gui").rglob("*.py")]):
        for key in messages_in(path.read_text(encoding="utf-8")):
            used.setdefault(key, path.relative_to(ROOT))
    return used


def sort_catalogues() -> None:
    """Moves each text to the catalogue of the first package that uses it, and drops the unused ones."""
    old = dict(catalogues())
    french = {key_of(one.context, one.id): one for catalogue in old.values() for one in catalogue}
    new: dict[Path, Catalog] = {}
    used = used_messages()
    for key, message in french.items():
        if source := used.get(base_of(key)):
            package = source.parent.parts[: 3 if source.parts[:2] == ("core", "games") else 2]
            catalogue = new.setdefault(LOCALE / "fr" / f"{'.'.join(package)}.po", Catalog())
            catalogue.add(message.id, message.string, context=message.context, flags=message.flags)
    for path in old:
        path.unlink()
    for path, catalogue in new.items():
        for message in catalogue:
            # Babel takes a percent sign for a placeholder.
            message.flags &= {"fuzzy"}
        with path.open("wb") as target:
            target.write(_HEADER)
            write_po(target, catalogue, width=0, omit_header=True, sort_output=True)


def faults() -> list[str]:
    used = used_messages()
    found = []
    seen: dict[MessageKey, Path] = {}
    for path, catalogue in catalogues():
        for message in catalogue:
            key = key_of(message.context, message.id)
            if not message.id:
                continue
            if key in seen:
                found.append(f"{path.name}: also in {seen[key].name}: {key}")
            elif base_of(key) not in used:
                found.append(f"{path.name}: unused: {key}")
            forms = message.string if isinstance(message.string, tuple | list) else [message.string]
            if all(forms) and not message.fuzzy:
                seen[key] = path
    for key, path in seen.items():
        base = base_of(key)
        pair = [(".".join(filter(None, (base[0], form))), key[1]) for form in _FORMS]
        if key != base and not all(one in seen for one in pair):
            found.append(f"{path.name}: needs both a feminine and a masculine: {base}")
    return found + [f"{path.as_posix()}: no French: {key}" for key, path in used.items() if key not in seen]


if __name__ == "__main__":
    sort_catalogues()
    compile_french()
    lines = faults()
    print("\n".join(lines) or "French is complete.")
    sys.exit(1 if lines else 0)
