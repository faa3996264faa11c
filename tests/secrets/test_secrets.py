"""After any play, no output for players holds a secret."""

import os
import random
from itertools import chain, count

import pytest
from msgspec.structs import replace

from core.exchange import exporting
from core.games import BUILT_IN
from core.model.marks import without_secrets
from core.model.values import plain
from core.public.chat import for_chat
from core.public.log import public_log
from core.public.pages import public_pages
from core.public.recap import written_recap
from core.public.screen import screen_view
from core.public.table import public_table
from core.storage.library import LogScope
from gui.printing import content
from gui.table.players_screen import PlayersScreen
from tests.gui.driver import all_text, settle
from tests.secrets import places
from tests.secrets.evening import Evening, markers_in

STEPS = 90
# Raise it to search further.
SEEDS = int(os.environ.get("CARTABLE_SEEDS", "1"))


def exported_log(evening, path):
    exporting.export_log(evening.workspace, LogScope(evening.campaign), "Log", path)
    return path.read_text(encoding="utf-8")


def recaps(evening):
    sessions = sorted({entry.session for entry in evening.log})[-3:]
    pages = [written_recap(evening.workspace, LogScope(evening.campaign), one) for one in sessions]
    return [(page.name, page.text) for page in pages]


def outputs(evening, screen, folder):
    """All that players are given. A new output for them gets a line here."""
    workspace, campaign = evening.workspace, evening.campaign
    screen.show_view(screen_view(workspace, campaign))
    settle()
    return {
        "screen": all_text(screen, hidden_too=True),
        "chat": list(map(for_chat, public_log(workspace, evening.log))),
        "markdown": exported_log(evening, folder / "log.md"),
        "csv": exported_log(evening, folder / "log.csv"),
        "print-out": content.of_party(workspace, campaign) if evening.table.party else "",
        "recap": recaps(evening),
        "pages": public_pages(workspace, campaign),
    }


def check(evening, name, output, forbidden):
    leaked = {one: evening.secret.get(one, "a hidden entry") for one in markers_in(output) & forbidden}
    near = [str(output)[max(0, str(output).find(one) - 150) :][:300] for one in leaked]
    assert not leaked, f"{name} shows {leaked}: {near[0]}"


def check_state(evening, public):
    """Secrets that are not words: the order of a deck, or what a secret roll has added."""
    state = evening.table.campaign.state
    assert without_secrets(places.scrambled(state), bool) == without_secrets(state, bool)
    assert not [one for one in evening.hidden_entries if one in str(plain(public.table.state))]


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", BUILT_IN.ids)
def test_no_output_for_players_holds_a_secret(qtbot, workspace, tmp_path, monkeypatch, game, seed):
    monkeypatch.setattr(random, "SystemRandom", lambda: dice)
    dice = random.Random(seed)
    evening, ticks = Evening(workspace, game, seed), count(1_700_000_000)
    monkeypatch.setattr(workspace, "now", lambda: float(next(ticks)))
    monkeypatch.setattr(workspace, "clock", workspace.now)
    screen = PlayersScreen(BUILT_IN[game], lambda digest: None)
    qtbot.addWidget(screen)
    # Its parts are built only while it is visible.
    screen.show()
    reached = set()
    moves = chain((evening.step() for _ in range(STEPS)), evening.do_the_rest(), ["everything"])
    for step, move in enumerate(moves, 1):
        public, forbidden = public_table(workspace, evening.campaign), evening.forbidden
        check(evening, f"after {move}, the screen", public, forbidden)
        check_state(evening, public)
        unknown = markers_in([page.name for page in workspace.pages(evening.campaign) if not page.known])
        forbidden |= unknown
        check(evening, f"after {move}, the page", screen_view(workspace, evening.campaign).page, forbidden)
        check(evening, f"after {move}, the clues", public.clues, forbidden)
        reached |= {"clues"} if markers_in(public.clues) else set()
        while evening.previews:
            (before, *during), hidden = evening.previews.pop()
            for view in during:
                # Neither its choices nor its Danger, nor even that there is a roll.
                assert not hidden or view == before
                check(evening, "the open roll", (view.prepared, view.table.choices), forbidden)
                reached |= {"prepared"} if markers_in(view.prepared) else set()
                reached |= {"choices"} if view.table.choices else set()
                reached |= {"danger"} if view.table.roll and view.table.roll.display.danger else set()
        if step % 15 and move != "everything":
            continue
        for name, output in outputs(evening, screen, tmp_path).items():
            check(evening, name, output, forbidden)
            reached |= {name} if markers_in(output) else set()
        hidden = [entry for entry in evening.log if entry.id in evening.hidden_entries]
        assert not list(public_log(workspace, hidden))
    # Format 1 cannot tell that today's player was once an NPC.
    in_format_1 = [
        replace(entry, players=None, with_npc=False, shown=False)
        for entry in evening.log
        if not any(one in str(plain(entry)) for one in evening.promoted)
    ]
    check(evening, "an old log", list(public_log(workspace, in_format_1)), evening.never_seen)
    # The search is not in vain: public markers do get through, and every action was done.
    assert reached >= {"screen", "prepared", "chat", "markdown", "csv", "recap", "print-out", "clues"}
    assert reached >= {"loop": {"choices"}, "flood": {"choices"}, "impact": {"danger"}}.get(game, set())
    assert evening.done == {action.id for action in evening.game.actions}
