"""A campaign's notes as a page. They are stored as plain text, or as Markdown under a line that says so.

Formats 1 and 2 had plain text alone, in which a star is a star. The line is part of the text, so that
History, a merge and a file never part the two.
"""

import re

from core.model.documents import AnyCampaign, Page
from core.model.markdown.escaping import escaped_line_starts, unescaped
from core.model.text import say

_IS_MARKDOWN = "<!-- -->"
_THAT_LINE = re.compile(f"^{_IS_MARKDOWN}$\n?", re.MULTILINE)
# Bullets, boxes and links mean the same in plain text.
_PLAIN_LINE = re.compile(r"^(?:(?P<bullet> {0,3}- )(?=\S)|(?P<indent>[ \t]*))(?P<words>\S.*)", re.MULTILINE)
_MARK = re.compile(r"[\\*_`~]|&(?=#?\w+;)")


def markdown_of(notes: str) -> str:
    def escaped(line: re.Match[str]) -> str:
        start = line["bullet"] or line["indent"].replace(" ", "&nbsp;").replace("\t", "&emsp;")
        return start + escaped_line_starts(_MARK.sub(r"\\\g<0>", line["words"]))

    markdown, is_markdown = _THAT_LINE.subn("", notes, count=1)
    return markdown if is_markdown else _PLAIN_LINE.sub(escaped, notes)


def stored_as(markdown: str, like: str = "") -> str:
    """The notes whose `markdown_of` is this. They stay plain if they can, unless `like` is not."""
    plain = unescaped(markdown.replace("&nbsp;", " ").replace("&emsp;", "\t"))
    stays_plain = markdown_of(plain) == markdown and not _THAT_LINE.search(like)
    return plain if stays_plain else f"{_IS_MARKDOWN}\n{markdown}"


def notes_page(campaign: AnyCampaign) -> Page:
    """It is not stored, and has the campaign's id."""
    name, text = say("Campaign notes"), markdown_of(campaign.notes)
    return Page(id=campaign.id, game=campaign.game, campaign=campaign.id, name=name, gm_text=text)
