"""One Markdown file, read into the parts of a page. Its links are not followed yet."""

import re
from pathlib import PurePosixPath

from msgspec import Struct

from core.exchange.markdown_folder import front_matter, markup, references
from core.exchange.markdown_folder.comments import Comments
from core.exchange.markdown_folder.files import PICTURE_SUFFIXES, tidy, title_of
from core.exchange.markdown_folder.fingerprint import digest_of
from core.exchange.markdown_folder.sides import Line, lines_of, text_of
from core.model.documents import PageCategory
from core.model.text import fold

_CATEGORY_WORDS: dict[PageCategory, str] = {
    "place": "place places location locations lieu lieux endroit endroits",
    "person": "person persons people npc npcs pnj pnjs personne personnes personnage personnages",
    "clue": "clue clues indice indices handout handouts",
    "map": "map maps carte cartes",
    "table": "table tables",
    "chapter": "chapter chapitre",
    "note": "note",
}
_CATEGORIES = {word: category for category, words in _CATEGORY_WORDS.items() for word in words.split()}
_PICTURE_KEYS = ("picture", "image", "cover", "banner", "portrait", "illustration")
# What an export writes, or once wrote. It is no part of the text.
_OUR_KEYS = (
    "cartable",
    "title",
    "kind",
    "order",
    "finished",
    "person",
    "pins",
    "fingerprint",
    "public_headings",
)
_YES = (["true"], ["yes"], ["oui"], ["vrai"])
_TAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")
_EMBED = re.compile(r"!\[|<img", re.IGNORECASE)
_FIRST_HEADING = re.compile(r"\A\s*(?:#{1,6}[^\S\n]+(.+)|(.+)\n={2,} *)$", re.MULTILINE)


class MarkdownNote(Struct, frozen=True):
    path: PurePosixPath
    # Of the file's text.
    digest: str
    title: str
    aliases: tuple[str, ...]
    category: PageCategory
    lines: tuple[Line, ...]
    # Its lines that bear no mark were taken as the players'.
    public: bool
    # The page's picture, as the note names it, unless that is the first one of the players' text.
    picture: str = ""
    # The properties of `_OUR_KEYS`, and `public`, for a note that an export wrote.
    exported: dict[str, str] = {}
    # Of an exported map: each is a link, then two numbers.
    pins: tuple[str, ...] = ()

    def text(self, for_players: bool) -> str:
        text = text_of(self.lines, for_players)
        return text if self.exported else markup.converted(text)


def words_of(text: str) -> str:
    """For comparing titles, whatever their case, accents and punctuation."""
    return " ".join(re.findall(r"[^\W_]+", fold(text)))


def read_note(path: PurePosixPath, source: str, in_public_folder: bool) -> MarkdownNote:
    properties, unread, body, unclosed = front_matter.split(source)
    by_key = {fold(key): values for key, values in properties.items()}

    def given(*keys: str) -> list[str]:
        return [tidy(value) for key in keys for value in by_key.get(key, ())]

    exported = {key: " ".join(given(key)) for key in (*_OUR_KEYS, "public")} if given("cartable") else {}
    tags = [*re.findall(r"[\w/-]+", " ".join(given("tags", "tag"))), *_TAG.findall(body)]
    folders = map(title_of, path.parts[-2::-1])
    hints = (*given("kind", "type", "category", "categorie"), *"/".join(tags).split("/"), *folders)
    category = next(
        filter(None, (_CATEGORIES.get(fold(hint).strip("0123456789 ._-")) for hint in hints)), None
    )
    # A note's own word comes before its folder's, even where it cannot be read.
    says_so = unclosed or "public" in by_key or re.search(r"(?im)^\W*public\W*[:=]", unread)
    public = list(map(fold, given("public"))) in _YES if says_so else in_public_folder
    comments = Comments(source)
    if exported:
        title = exported["title"] if "title" in by_key else tidy(path.stem)
    else:
        written = comments.without(" ".join(given("title", "titre")))
        title, body = _titled(" ".join(written.split()), path, body)
    lines = [*map(Line, comments.take()), *lines_of(body, public, bool(exported))]
    picture = next(iter(given(*_PICTURE_KEYS)), "").strip("![]").partition("|")[0]
    if not (picture or exported.get("public") or text_of(lines, True)) and _EMBED.search(body):
        # It is all that such a page can show. Beside a text for players, it could be a secret.
        picture = _first_picture(text_of(lines_of(body, True, bool(exported)), True))
    listed = [
        f"- {key}: {', '.join(values)}".rstrip()
        for key, values in properties.items()
        if fold(key) not in (*(_OUR_KEYS if exported else ("title", "titre")), "public")
    ]
    if category == "table" and not unread:
        # As a list, they would be rows of the table.
        unread, listed = "\n".join(one[2:] for one in listed if one != "- kind: table"), []
    # Properties, such as `culprit: yes`, are nothing to show to players.
    for line in ("", *(("---", "", *(f"    {one}" for one in unread.split("\n"))) if unread else listed)):
        lines += map(Line, tidy(line).split("\n"))
    return MarkdownNote(
        path,
        digest_of(source),
        title,
        tuple(alias.strip() for value in given("aliases", "alias") for alias in (value, *value.split(","))),
        category or "note",
        tuple(lines),
        public,
        picture,
        exported,
        tuple(given("pins")) if exported else (),
    )


def _titled(given: str, path: PurePosixPath, body: str) -> tuple[str, str]:
    """The note's title, and its body without a first heading that repeats it."""
    title, found = given or title_of(path.stem), _FIRST_HEADING.match(body)
    heading = (found[1] or found[2]).strip() if found else ""
    # Notion shortens a file's name, and drops its punctuation.
    from_notion = not given and title != tidy(path.stem)
    if from_notion and words_of(heading).startswith(words_of(title)) and not re.search("%%|<", heading):
        title = heading[:1000] or title
    repeated = found and words_of(heading) == words_of(title) and not re.search("%%|<", heading)
    return title, body[found.end() :] if found and repeated else body


def _first_picture(markdown: str) -> str:
    embeds = (one.target for one in references.found_in(markup.converted(markdown)) if one.embed)
    return next((one for one in embeds if one.lower().endswith(PICTURE_SUFFIXES) and "://" not in one), "")
