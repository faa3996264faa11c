"""A `.cartable` file as the lines of a letter, and back.

What all players get alike lies in sections of its own. Pictures go apart. The numbers that would change every
page of the GM's file at once are left out: the file's own is the letter's, and positions follow the order.
"""

import msgspec
from msgspec.structs import replace

from core.exchange.cartable import reader, writer
from core.exchange.cartable.format import Ancestry, FileContents
from core.exchange.json_reader import not_ours
from core.exchange.shared_folder.letters import Letter, Parcel
from core.games import Games

# Fields that can be long, and are cut like a text. Of the lists, each row is a line.
_LONG = ("characters", "rulebook", "rule_versions")
_LISTS = ("pages", "log")


def packed(contents: FileContents) -> Parcel:
    notebook = contents.pages_of(contents.holder)
    if contents.from_gm:
        numbered = {(one.kind, one.id): Ancestry() for one in (contents.holder, *notebook)}
        contents = replace(contents, ancestries={**contents.ancestries, **numbered})
    fields = msgspec.to_builtins(writer.file_record(contents, pictures_apart=True))
    for number, page in enumerate(fields["pages"], 1):
        if page["position"] == number:
            page["position"] = None
    sections = {
        name: msgspec.json.format(msgspec.json.encode(fields.pop(name)), indent=1).split(b"\n")
        for name in _LONG
        if name in fields
    }
    fields.pop("log", None)
    sections["pages"] = list(map(msgspec.json.encode, fields.pop("pages")))
    sections["log"] = list(map(msgspec.json.encode, contents.log))
    return Parcel({"head": [msgspec.json.encode(fields)], **sections}, contents.pictures)


def unpacked(games: Games, letter: Letter) -> FileContents:
    """Checked like any other file, and refused likewise."""
    sections = letter.parcel.sections
    if "head" not in sections:
        raise not_ours()
    fields = [b"".join(sections["head"]).removesuffix(b"}")]
    fields += [b'"%s":%s' % (name.encode(), b"".join(sections[name])) for name in _LONG if name in sections]
    fields += [
        b'"%s":[%s]' % (name.encode(), b",".join(sections[name])) for name in _LISTS if name in sections
    ]
    contents = reader.read_bytes(games, b",".join(fields) + b"}", pictures_apart=letter.parcel.pictures)
    if not contents.for_players or contents.ancestry(contents.main) != Ancestry():
        return contents
    numbered = {
        (one.kind, one.id): replace(contents.ancestry(one), updated=letter.number)
        for one in (contents.holder, *contents.pages_of(contents.holder))
    }
    return replace(contents, ancestries={**contents.ancestries, **numbered})
