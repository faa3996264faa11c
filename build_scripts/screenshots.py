"""`tasks.py screenshots`: the pictures of the docs, taken from the real window over the examples."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QWidget

from build_scripts.environment import ROOT, TaskFailed, run_task
from core.games import brigades, impact
from core.model.kinds import CAMPAIGN, CHARACTER, PAGE
from core.model.text import language
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import roster
from core.play.roster.creation import Creation, create_random
from core.play.roster.other_games import create_with_sample, other_games, rules_of
from core.play.table import showing
from core.play.table.actions import ActionRun
from core.rules.dice import ListedFaces
from core.storage.library import Library
from core.workspace import Workspace
from gui import preferences
from gui.app.session import AppSession
from gui.app.settings_file import settings_in
from gui.app.startup import application
from gui.rules.page import RulesPage
from gui.shell.window import MainWindow
from gui.table.main_area import MainArea

FOLDER = ROOT / "docs" / "pictures"
_PARTY = 5
_STAKES = {
    "fence": ("Get over the fence unseen", "Passer la clôture sans être vu"),
    "robot": ("Wake the robot up", "Réveiller le robot"),
    "crowd": ("Keep the picket from breaking up", "Empêcher le piquet de se disperser"),
    "patrol": ("Slip past the patrol", "Échapper à la ronde"),
}


@contextmanager
def _examples(choice: str, theme: str) -> Iterator[MainWindow]:
    with TemporaryDirectory() as name:
        settings = settings_in(Path(name))
        settings.setValue(preferences.THEME, theme)
        preferences.apply_language(choice)
        preferences.apply_look(settings)
        session = AppSession(Library(Path(name)), settings)
        session.deferred.finish()
        session.window.handlers.add_examples()
        workspace = session.context.workspace
        for campaign in workspace.campaigns():
            for seed in range(len(workspace.members(campaign.id)), _PARTY):
                create_random(workspace, campaign.game, campaign_id=campaign.id, seed=seed)
        try:
            yield session.window
        finally:
            session.window.close()
            session.stop()


def _save(widget: QWidget, name: str) -> None:
    for _ in range(10):
        QApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    path = FOLDER / f"{name}.png"
    if not widget.grab().save(str(path), quality=0):
        raise TaskFailed(f"{path} cannot be written.")
    print(path.relative_to(ROOT))


def _roll(workspace: Workspace, name: str, stake: str, faces: list[int], **options: Any) -> ActiveRoll:
    """Chosen faces, so that the pictures change only when the app does."""
    head = workspace.search(name)[0]
    rolling = ActiveRoll(workspace, head.game, actor_id=head.id, preset=options)
    rolling.stake = _STAKES[stake][language() == "fr"]
    step = next(one for one in rolling.steps() if one.primary)
    rolling.take(step.id, real=list(map(ListedFaces(faces), step.dice)))
    return rolling


def _save_roll(window: MainWindow, rolling: ActiveRoll, name: str) -> None:
    window.select(CHARACTER, rolling.actor_id or "")
    window.context.roll_asked.emit(rolling)
    assert window.rolls.panel is not None
    _save(window.rolls.panel.window(), name)
    window.rolls.close()


def _loop(window: MainWindow, suffix: str) -> None:
    workspace = window.context.workspace
    _roll(workspace, "Malik", "fence", [2, 6, 4, 1, 6, 3, 5, 2], trait="move").finish()
    _save_roll(
        window, _roll(workspace, "Éloïse", "robot", [3, 5, 1, 4, 2, 5], trait="program"), f"roll{suffix}"
    )
    _save(window, f"sheet{suffix}")


def _guide(window: MainWindow) -> None:
    workspace = window.context.workspace
    character_id = roster.create_character(workspace, "loop", "Maja")
    creation = Creation(workspace, character_id, seed=4)
    creation.draw(creation.steps()[0].questions)
    window.context.guide_asked.emit(character_id)
    _save(window, "guide")


def _notebook(window: MainWindow) -> None:
    workspace = window.context.workspace
    campaign_id = next(head.id for head in workspace.campaigns() if head.game == "loop")
    page = next(
        one for one in workspace.pages(campaign_id) if one.picture and one.known and one.category != "map"
    )
    showing.reveal(workspace, page.id)
    window.context.select(PAGE, page.id)
    _save(window, "notebook")
    _save_players_screen(window, "players")
    atlas = next(one for one in workspace.pages(campaign_id) if one.category == "map")
    showing.reveal(workspace, atlas.id)
    window.context.select(PAGE, atlas.id)
    _save(window, "map")
    _save_players_screen(window, "players-map")
    area = window.findChild(MainArea)
    assert area is not None
    area.tabs["links"].click()
    _save(window, "links")


def _save_players_screen(window: MainWindow, name: str) -> None:
    window.handlers.show_players_screen()
    assert window.players_screen is not None
    _save(window.players_screen, name)
    window.players_screen.close()


def _brigades(window: MainWindow) -> None:
    workspace = window.context.workspace
    skill = (
        brigades.GAME.own(workspace.table(actor_id=workspace.search("Nadia")[0].id)).own_sheet.skills[0].name
    )
    rolling = _roll(workspace, "Nadia", "crowd", [7, 3, 9, 17], base="cs", skill=f"1:{skill}", obstacle="n4")
    _save_roll(window, rolling, "brigades")


def _impact(window: MainWindow) -> None:
    workspace = window.context.workspace
    campaign = workspace.campaign(next(head.id for head in workspace.campaigns() if head.game == "impact"))
    ActionRun(
        workspace,
        "impact",
        "challenge_start",
        campaign.id,
        None,
        {"challenge": impact.GAME.own(workspace.table(campaign.id)).own_state.prepared[0].id},
    ).run()
    marque = (
        impact.GAME.own(workspace.table(actor_id=workspace.search("Orso")[0].id)).own_sheet.marques[1].name
    )
    _roll(workspace, "Orso", "patrol", [2, 5, 3, 4], marques=[f"1:{marque}"], chaos=1, modifier=1).finish()
    window.select(CAMPAIGN, campaign.id)
    _save(window, "challenge")
    _save_players_screen(window, "players-challenge")


def _open_rules(window: MainWindow, campaign_id: str, part: str) -> RulesPage:
    window.select(CAMPAIGN, campaign_id)
    window.handlers.rules.open()
    page = window.handlers.rules.page
    assert page is not None
    next(one for one in page.parts.buttons if one.words == part).click()
    return page


def _house_rules(window: MainWindow) -> None:
    campaign_id = next(head.id for head in window.context.workspace.campaigns() if head.game == "loop")
    page = _open_rules(window, campaign_id, "The roll")
    page.draft.put_all({("set", "success_from"): 5, ("set", "pushes"): 2, ("set", "luck_base"): 16})
    page.refresh()
    _save(window, "house-rules")


def _editor(window: MainWindow) -> None:
    workspace = window.context.workspace
    start = next(one for one in other_games(workspace) if one.point_id == "sixes")
    _open_rules(window, create_with_sample(workspace, "Cold Nights", rules_of(start)), "Test")
    _save(window, "editor")


def main() -> None:
    screen = application().primaryScreen()
    # Whatever is under the pointer would be drawn highlighted.
    QCursor.setPos(screen.geometry().bottomRight())
    FOLDER.mkdir(exist_ok=True)
    with _examples("en", "light") as window:
        _loop(window, "")
        _brigades(window)
        _notebook(window)
        _guide(window)
    with _examples("en", "light") as window:
        _house_rules(window)
        _editor(window)
    with _examples("en", "dark") as window:
        _impact(window)
    with _examples("fr", "light") as window:
        _loop(window, "-fr")


if __name__ == "__main__":
    run_task(main)
