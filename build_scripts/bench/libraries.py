"""Libraries of a given size, made of the example characters and real rolls."""

from contextlib import closing
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace

from core.model.changes import Change, patches_of
from core.model.documents import new_id
from core.model.log.entry import AnyEntry
from core.play.rolls.active_roll import ActiveRoll
from core.play.roster import roster
from core.storage.library import Library
from core.workspace import Workspace

PARTY = 8
ROLLS_EACH = 50
_SYLLABLES = ("ma", "lo", "ri", "an", "ké", "su", "bel", "to", "ny", "ça", "dé", "vi", "or")


def made_up_name(number: int) -> str:
    return "".join(
        _SYLLABLES[number // len(_SYLLABLES) ** place % len(_SYLLABLES)] for place in range(4)
    ).title()


def sample_rolls(workspace: Workspace, campaign_id: str) -> list[AnyEntry]:
    entries = []
    for head in workspace.members(campaign_id) * 10:
        rolling = ActiveRoll(workspace, head.game, actor_id=head.id)
        rolling.stake = "Cross the yard before the patrol comes back"
        rolling.take(next(step.id for step in rolling.steps() if step.primary))
        rolling.finish()
        entries += [rolling.entry] if rolling.entry else []
    return entries


def build(folder: Path, characters: int) -> dict[str, str]:
    """Campaigns of eight, in turn of each game. Returns the id of a character of each game."""
    with closing(Library(folder.with_name(f"{folder.name}-models"))) as library:
        models = Workspace(library)
        roster.add_examples(models)
        tables = [(models.table(head.id), sample_rolls(models, head.id)) for head in models.campaigns()]
    shown = {}
    with closing(Library(folder)) as library:
        for number, (table, rolls) in zip(range(characters // PARTY), cycle(tables)):
            assert table.campaign is not None
            campaign = replace(table.campaign, id=new_id(), name=f"{table.campaign.name} {number}")
            party = [
                replace(model, id=new_id(), name=made_up_name(number * PARTY + seat), campaign=campaign.id)
                for seat, model in zip(range(PARTY), cycle(table.characters))
            ]
            log = [
                replace(
                    roll,
                    id=new_id(),
                    at=roll.at - 60 * turn,
                    campaign=campaign.id,
                    character=one.id,
                    players=(one.id,),
                    who=one.name,
                )
                for turn, roll, one in zip(range(PARTY * ROLLS_EACH), cycle(rolls), cycle(party))
            ]
            Workspace(library).apply(Change("", patches_of((None, one) for one in (campaign, *party, *log))))
            shown[campaign.game] = party[0].id
    return shown
