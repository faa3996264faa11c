"""`cartable --pdf`: a character's sheet or a campaign's GM's screen, with no window."""

from pathlib import Path

from core.exchange.disk import write_atomically
from core.model.documents import AnyCharacter, Character, DocumentHeader, shown_name
from core.model.errors import Refusal
from core.play.roster.lookup import find_character, find_character_or_campaign
from core.play.table.gm_screen import gm_screen
from core.workspace import Workspace
from gui.printing.content import of_character
from gui.printing.gm_screen import lay_out_screen
from gui.printing.output import pages_of, pdf_of, size_of, usual_paper


def _named(workspace: Workspace, id_or_name: str) -> AnyCharacter | DocumentHeader:
    """A name that a character and a campaign both bear is the character's."""
    try:
        return find_character(workspace, id_or_name)
    except Refusal:
        return find_character_or_campaign(workspace, id_or_name)


def write_pdf(workspace: Workspace, id_or_name: str, out: Path) -> None:
    """Needs a QGuiApplication. Raises Refusal."""
    found = _named(workspace, id_or_name)
    paper = usual_paper()
    if isinstance(found, Character):
        pages = pages_of([of_character(workspace, found)], paper)
    else:
        pages = lay_out_screen(gm_screen(workspace, found.id), size_of(paper))
    write_atomically(out, pdf_of(pages, paper, shown_name(found.name)))
