"""A `.cartable` file as the lines of a letter, and back.

What all players get alike lies in sections of its own. Pictures go apart. The numbers that would change every
page of the GM's file at once are left out: the file's own is the letter's, and positions follow the order.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from core.exchange.cartable import reader, writer
from core.exchange.cartable.format import Ancestry, FileContents
from core.exchange.json_reader import not_ours
from core.exchange.shared_folder.letters import Letter, Parcel
from core.games import Games
from core.model.kinds import kind_of
from core.model.log.entry import AnyEntry

# Fields that can be long, and are cut like a text. Of the lists, each row is a line.
_LONG = ("characters", "rulebook", "rule_versions")
_LISTS = ("pages", "log")


def packed(contents: FileContents, like: Parcel | None = None) -> Parcel:
    """`like` is another player's parcel, made from the same table: its notebook and its log serve again."""
    notebook = contents.pages_of(contents.holder)
    named = (kind_of(one).picture_of(one) for one in contents.documents)
    pictures = {digest: contents.pictures.get(digest) for digest in named if digest}
    if contents.from_gm:
        numbered = {(one.kind, one.id): Ancestry() for one in (contents.holder, *notebook)}
        contents = replace(contents, ancestries={**contents.ancestries, **numbered})
    if like:
        contents = replace(contents, pages=tuple(one for one in contents.pages if one.character), log=())
    fields = msgspec.to_builtins(writer.file_record(replace(contents, in_letter=True)))
    for number, page in enumerate(fields["pages"], 1):
        if page["position"] == number:
            page["position"] = None
    sections: dict[str, Sequence[bytes]] = {
        name: msgspec.json.format(msgspec.json.encode(fields.pop(name)), indent=1).split(b"\n")
        for name in _LONG
        if name in fields
    }
    fields.pop("log", None)
    for name, rows in zip(_LISTS, (fields.pop("pages"), contents.log), strict=True):
        sections[name] = like.sections[name] if like else list(map(msgspec.json.encode, rows))
    return Parcel({"head": [msgspec.json.encode(fields)], **sections}, pictures)


def unpacked(games: Games, letter: Letter, merged: Iterable[AnyEntry] = ()) -> FileContents:
    """Checked like any other file, and refused likewise, but for the entries that are `merged` already."""
    sections = dict(letter.parcel.sections)
    if "head" not in sections:
        raise not_ours()
    lines = dict.fromkeys(sections.pop("log", ()))
    as_sent = (replace(one, from_gm=False) for one in merged)
    known = {line: one for one in as_sent if (line := msgspec.json.encode(one)) in lines}
    if new := [line for line in lines if line not in known]:
        sections["log"] = new
    fields = [b"".join(sections["head"]).removesuffix(b"}")]
    fields += [b'"%s":%s' % (name.encode(), b"".join(sections[name])) for name in _LONG if name in sections]
    fields += [
        b'"%s":[%s]' % (name.encode(), b",".join(sections[name])) for name in _LISTS if name in sections
    ]
    contents = reader.read_bytes(games, b",".join(fields) + b"}", pictures_apart=letter.parcel.pictures)
    log = sorted((*known.values(), *contents.log), key=attrgetter("at", "id")) if known else contents.log
    contents = replace(contents, log=tuple(log), in_letter=True)
    if not contents.for_players or contents.ancestry(contents.main) != Ancestry():
        return contents
    numbered = {
        (one.kind, one.id): replace(contents.ancestry(one), updated=letter.number)
        for one in (contents.holder, *contents.pages_of(contents.holder))
    }
    return replace(contents, ancestries={**contents.ancestries, **numbered})


def keeping_positions(contents: FileContents, ours: Mapping[str, float]) -> FileContents:
    """The notebook in the same order, but with `ours`, by id, wherever they fit: few pages then change."""
    notebook, last, placed = contents.pages_of(contents.holder), 0.0, []
    ahead = [inf]
    for page in reversed(notebook):
        ahead.append(ours.get(page.id, ahead[-1]))
    for page, following in zip(notebook, reversed(ahead[:-1]), strict=True):
        limit, position = following if following > last else inf, ours.get(page.id, last)
        if not last < position < limit:
            position = min(last + 1, (last + limit) / 2)
        last = position if position > last else last + 1
        placed.append(replace(page, position=last))
    return replace(contents, pages=(*placed, *(one for one in contents.pages if one.character)))
