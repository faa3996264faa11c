"""One Markdown file, read into the parts of a page. Its links are not followed yet."""

import hashlib
import re
from pathlib import PurePosixPath

from msgspec import Struct

from core.exchange.markdown_folder import front_matter
from core.exchange.markdown_folder.files import tidy
from core.exchange.markdown_folder.gm_text import parted, speaks_of_secrets
from core.model.documents import PageCategory
from core.model.text import fold

_CATEGORY_WORDS: dict[PageCategory, str] = {
    "place": "place places location locations lieu lieux endroit endroits",
    "person": "person persons people npc npcs pnj pnjs personne personnes personnage personnages",
    "clue": "clue clues indice indices handout handouts",
    "chapter": "chapter chapitre",
    "note": "note",
}
_CATEGORIES = {word: category for category, words in _CATEGORY_WORDS.items() for word in words.split()}
_PICTURE_KEYS = ("picture", "image", "cover", "banner", "portrait", "illustration")
# What an export writes. It is no part of the text.
_OUR_KEYS = ("cartable", "title", "kind", "order", "finished", "person", "fingerprint", "public_headings")
_TAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")


class MarkdownNote(Struct, frozen=True):
    path: PurePosixPath
    # Of the file's text.
    digest: str
    title: str
    aliases: tuple[str, ...]
    category: PageCategory
    text: str
    gm_text: str
    # As the front matter names it.
    picture: str = ""
    # The properties of `_OUR_KEYS`, for a note that an export wrote.
    exported: dict[str, str] = {}


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def read_note(path: PurePosixPath, source: str) -> MarkdownNote:
    properties, unread, body = front_matter.split(source)
    by_key = {fold(key): values for key, values in properties.items()}

    def given(*keys: str) -> list[str]:
        return [tidy(value) for key in keys for value in by_key.get(key, ())]

    exported = {key: " ".join(given(key)) for key in _OUR_KEYS} if given("cartable") else {}
    tags = [*re.findall(r"[\w/-]+", " ".join(given("tags", "tag"))), *_TAG.findall(body)]
    hints = (*given("kind", "type", "category", "categorie"), *"/".join(tags).split("/"), *path.parts[-2::-1])
    category = next(
        filter(None, (_CATEGORIES.get(fold(hint).strip("0123456789 ._-")) for hint in hints)), None
    )
    text, gm_text = parted(body, bool(exported), exported.get("public_headings", "").split())
    if not exported and any(map(speaks_of_secrets, (*given("tags", "tag"), *path.parts[:-1]))):
        text, gm_text = "", body.strip("\n")
    listed = "\n".join(
        f"- {key}: {', '.join(values)}".rstrip()
        for key, values in properties.items()
        if not (exported and key in _OUR_KEYS)
    )
    unread = "\n".join(f"    {line}" for line in unread.split("\n")) if unread else ""
    title = " ".join(" ".join(given("title", "titre")).split())
    return MarkdownNote(
        path,
        digest_of(source),
        exported["title"] if exported and "title" in by_key else title or tidy(path.stem),
        tuple(alias.strip() for value in given("aliases", "alias") for alias in (value, *value.split(","))),
        category or "note",
        text,
        # Properties, such as `culprit: yes`, are nothing to show to players.
        tidy("\n\n".join(filter(None, (gm_text, f"---\n\n{unread}" if unread else listed)))),
        next(iter(given(*_PICTURE_KEYS)), "").strip("![]").partition("|")[0],
        exported,
    )
