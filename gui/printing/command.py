"""`cartable --pdf`: one character's sheet, with no window."""

from pathlib import Path

from core.exchange.disk import write_atomically
from core.play.roster.lookup import find_character
from core.workspace import Workspace
from gui.printing.content import of_character
from gui.printing.output import pages_of, pdf_of, usual_paper


def write_pdf(workspace: Workspace, id_or_name: str, out: Path) -> None:
    """Needs a QGuiApplication. Raises Refusal."""
    sheet = of_character(workspace, find_character(workspace, id_or_name))
    paper = usual_paper()
    write_atomically(out, pdf_of(pages_of([sheet], paper), paper, sheet.name))
