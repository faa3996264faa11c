"""Played campaigns of any game, pictures, and second libraries."""

import json
import random
import struct
import zlib
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from core.exchange import exporting
from core.exchange.cartable import writer
from core.exchange.cartable.reader import read_bytes
from core.exchange.merge.comparing import compare
from core.games import BUILT_IN
from core.model.changes import Change, patches_between
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN, CHARACTER
from core.play.rolls import plain_dice
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import editing, roster
from core.play.table.actions import ActionRun
from core.rules import formula_parser
from core.rules.dice import random_source
from core.storage.library import Library, LogScope
from core.workspace import Workspace
from tests.helpers import add, do


def png(width=2, height=2, shade=0, claimed=None):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", *(claimed or (width, height)), 8, 0, 0, 0, 0)
    pixels = zlib.compress((b"\0" + bytes([shade]) * width) * height)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


@contextmanager
def library_in(folder, **more):
    library = Library(folder, patience=0.02)
    try:
        yield Workspace(library, **more)
    finally:
        library.close()


def change(workspace, document_id, kind=CHARACTER, **values):
    document = workspace.find(kind, document_id)
    workspace.apply(Change("set-up", patches_between(document, replace(document, **values))))


def change_sheet(workspace, character_id, **values):
    change(workspace, character_id, sheet=replace(workspace.character(character_id).sheet, **values))


def played(workspace, game_id, rolls=8, seed=1):
    """The game's example after an evening of seeded play. Returns the campaign's id and the characters'."""
    game, chance, source = BUILT_IN[game_id], random.Random(seed), random_source(seed)
    example = game.example()
    campaign = roster.create_campaign(workspace, game_id, "L’été « 84 »")
    change(workspace, campaign, CAMPAIGN, state=example.state, notes="Le phare\n\nest habité 🎲")
    editing.put_clock(workspace, campaign, replace(editing.new_clock(), name="Marée", filled=2, secret=True))
    ids = [add(workspace, game_id, name, sheet, campaign) for name, sheet in example.sheets.items()]
    change(workspace, ids[0], player="Zoé", gm_notes="Ment sur son âge")
    editing.set_picture(workspace, CHARACTER, ids[0], png())
    ids.append(add(workspace, game_id, "Le Gardien", campaign=campaign, npc=True, absent=True))
    if game_id == "impact":
        do(workspace, "challenge_new", campaign, name="Fuite", kind="obstacle", hidden=3, visible=2)
        do(workspace, "challenge_announce", campaign, ids[0], outcome=next(iter(game.rolls.outcomes)))
    for number in range(rolls):
        rolling = ActiveRoll(workspace, game_id, campaign, chance.choice(ids[:-1]))
        rolling.stake, rolling.secret = f"Enjeu n° {number}", number == 1
        for _ in range(4):
            steps = [step for step in rolling.steps() if not step.unavailable]
            if steps and (rolling.display().outcome is None or chance.random() < 0.5):
                step = chance.choice(steps)
                choice = next((one.id for one in step.choices if not one.disabled), "")
                rolling.take(step.id, choice, [source(dice) for dice in step.dice])
        rolling.finish()
    for action in game.actions:
        if action.place != "panel" or action.id == "trouble_start":
            with suppress(Refusal):
                ActionRun(workspace, game_id, action.id, campaign, ids[0]).run()
    formula = formula_parser.parse("2d6-d4+1")
    plain_dice.throw(workspace, formula, campaign, real=[source(dice) for dice in formula.dice])
    return campaign, ids


def contents(workspace, campaign_id):
    """All that a campaign is, read without the code that exports it."""
    members = workspace.table(campaign_id).characters
    images = [workspace.picture(one.portrait) for one in members]
    return workspace.campaign(campaign_id), members, images, list(workspace.whole_log(LogScope(campaign_id)))


def send(workspace, document_id, path):
    if campaign := workspace.find(CAMPAIGN, document_id):
        exporting.export_campaign(workspace, campaign, path, secrets=True)
    else:
        exporting.export_character(workspace, workspace.character(document_id), path, secrets=True)
    return path


def packed(workspace, character_id):
    return writer.encode(
        writer.character_contents(workspace, workspace.character(character_id), private_pages=True)
    )


def kid_file(sheet=None, **more):
    data = {"format": "cartable", "version": 1, "id": "ab" * 16, "game": "loop", "name": "Éloïse Cœur"}
    own = {"age": 11, "attributes": {"tech": 4}, "conditions": ["scared"], "luck": 2, "pride_used": True}
    return data | {"sheet": own | (sheet or {})} | more


def encoded(data):
    return json.dumps(data, ensure_ascii=False, indent=1).encode()


def compared(workspace, content, **more):
    return compare(workspace, read_bytes(BUILT_IN, content), **more)


def ticks(comparison):
    return {str(line.difference.label): line.ticked for line in comparison.lines}
