"""Short ways to set a table and to roll chosen faces, for any game."""

import json
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from core.games import BUILT_IN
from core.model.changes import Change, patches_between
from core.model.forms.fields import find
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import editing, roster
from core.play.table.actions import ActionRun
from core.rules.dice import ListedFaces
from core.storage.library import Library
from core.workspace import Workspace

ROOT = Path(__file__).parent.parent


def cases(name, game=None):
    rows = json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text(encoding="utf-8"))
    return [row for row in rows if game in (None, row["game"])]


def add(workspace, game, name, sheet=None, campaign=None, **more):
    character_id = roster.create_character(workspace, game, name, campaign)
    character = workspace.character(character_id)
    given = replace(character, sheet=character.sheet if sheet is None else sheet, **more)
    workspace.apply(Change("set-up", patches_between(character, given)))
    return character_id


def sheet_of(workspace, character_id):
    return workspace.character(character_id).sheet


def edit(workspace, character_id, path, value):
    character = workspace.character(character_id)
    field = find(BUILT_IN.of(character).sheet_sections(character.sheet), path)
    editing.edit_sheet(workspace, character_id, field, value)


def start_roll(workspace, character_id, **options):
    return ActiveRoll(
        workspace, workspace.character(character_id).game, actor_id=character_id, preset=options
    )


def step_of(rolling, step_id):
    return next(step for step in (*rolling.steps(), *rolling.forgotten()) if step.id == step_id)


def take(rolling, step_id, faces=(), choice=""):
    source = ListedFaces(faces)
    thrown = [source(dice) for dice in step_of(rolling, step_id).dice]
    source.check_all_used()
    rolling.take(step_id, choice, thrown)


def do(workspace, action, campaign=None, actor=None, **answers):
    game = (workspace.character(actor) if actor else workspace.campaign(campaign)).game
    return ActionRun(workspace, game, action, campaign, actor, answers).run()


def reopened(workspace):
    """The library as another run of the app would find it."""
    return closing_workspace(Workspace(Library(workspace.library.folder, games=workspace.games)))


class closing_workspace(closing):
    def __exit__(self, *_):
        self.thing.library.close()
