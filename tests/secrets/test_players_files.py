"""After any play, no file for the players holds a secret, nor a digest of one."""

import hashlib
import random

import pytest

from core.exchange import exporting
from core.exchange.cartable.reader import read_file
from core.exchange.for_players import export_for_players
from core.games import MODULES
from core.model import links
from core.model.kinds import CHARACTER, PAGE
from core.model.values import plain
from tests.core.exchange.support import change
from tests.core.exchange.table_support import write_page
from tests.secrets.evening import Evening, markers_in
from tests.secrets.test_secrets import SEEDS, check


def link_and_file(evening):
    """A known page that is filed under a secret chapter, and cites it."""
    workspace = evening.workspace
    chapter = write_page(workspace, evening.campaign, evening.write(), category="chapter")
    text = f"{evening.write()} {links.link(chapter, 'there')}"
    write_page(workspace, evening.campaign, evening.write(), chapter=chapter, text=text, known=True)
    evening.plant()
    change(workspace, chapter, PAGE, text=evening.write())
    evening.plant()


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", MODULES)
def test_no_file_for_players_holds_a_secret(workspace, tmp_path, monkeypatch, game, seed):
    dice = random.Random(seed)
    monkeypatch.setattr(random, "SystemRandom", lambda: dice)
    evening, reached = Evening(workspace, game, seed), set()
    link_and_file(evening)
    for _ in range(2):
        for _ in range(20):
            evening.step()
        table = evening.table
        # It leaves versions of every secret in the library.
        exporting.export_campaign(workspace, table.campaign, tmp_path / "whole.cartable")
        hidden_pages = {page.id for page in workspace.pages(evening.campaign) if not page.known}
        for subject in (table.campaign, *table.party[:1]):
            own = markers_in(plain(getattr(subject, "sheet", "")))
            forbidden = evening.forbidden - own
            for suffix in (".md", ".csv", ".cartable"):
                path = tmp_path / f"players{suffix}"
                export_for_players(workspace, subject, path)
                written = path.read_text(encoding="utf-8")
                check(evening, suffix, written, forbidden)
                assert [one for one in evening.hidden_entries | hidden_pages if one in written] == []
                reached |= {suffix} if markers_in(written) else set()
            versions = str([one.versions for one in read_file(path).ancestries.values()])
            # A player's own versions outline their own sheet as it was, cards since played included.
            past = workspace.library.history(CHARACTER, subject.id)
            forbidden -= markers_in([plain(one.document.sheet) for one in past])
            assert [
                one for one in forbidden if hashlib.sha256(one.encode()).hexdigest()[:10] in versions
            ] == []
    assert len(reached) == 3
