"""Pages, and files for the players."""

from msgspec.structs import replace

from core.exchange.for_players import export_for_players
from core.model.kinds import CAMPAIGN
from core.play.notebook import notebook


def _subject(workspace, document_id):
    return workspace.find(CAMPAIGN, document_id) or workspace.character(document_id)


def write_page(workspace, owner_id, name, **values):
    page = notebook.blank_page(workspace, _subject(workspace, owner_id), "note", name)
    return notebook.add_pages(workspace, replace(page, **values))


def hand_out(workspace, document_id, path):
    assert export_for_players(workspace, _subject(workspace, document_id), path) == ()
    return path
