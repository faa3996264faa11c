"""A campaign's notes, which are Markdown, as a page. Formats 1 and 2 held them as plain text."""

import re

from core.model.documents import AnyCampaign, Page
from core.model.markdown.escaping import escaped_line_starts
from core.model.text import say
from core.model.values import MAX_TEXT

# Bullets, boxes and links keep their meaning.
_PLAIN_LINE = re.compile(r"^(?:(?P<bullet> {0,3}- )(?=\S)|(?P<indent>[ \t]*))(?P<words>\S.*)", re.MULTILINE)
_MARK = re.compile(r"[\\*_`~]|&(?=#?\w+;)")


def from_plain_text(notes: str) -> str:
    """Markdown that reads as those notes did. They stay as they are if it would be too long to store."""

    def escaped(line: re.Match[str]) -> str:
        start = line["bullet"] or line["indent"].replace(" ", "&nbsp;").replace("\t", "&emsp;")
        return start + escaped_line_starts(_MARK.sub(r"\\\g<0>", line["words"]))

    markdown = _PLAIN_LINE.sub(escaped, notes)
    return markdown if len(markdown) <= MAX_TEXT else notes


def notes_page(campaign: AnyCampaign) -> Page:
    """It is not stored, and has the campaign's id."""
    name = say("Campaign notes")
    return Page(id=campaign.id, game=campaign.game, campaign=campaign.id, name=name, gm_text=campaign.notes)
