"""All that the players' screen shows: the table, the page on show and the roll being prepared."""

from msgspec import Struct
from msgspec.structs import replace

from core.model.documents import Page, Pin
from core.model.errors import Refusal
from core.model.text import tr
from core.model.titles import title_key
from core.play.log.new_entries import new_entry
from core.play.log.visibility import with_people
from core.play.rolls.active_roll import ActiveRoll
from core.public.log import PublicEntry, public_entry, without_its_secrets
from core.public.pages import public_pins
from core.public.table import PublicTable, page_for_screen, public_table
from core.rules.game import AnyTable
from core.rules.roll import Bar
from core.workspace import Workspace


class PreparedRoll(Struct, frozen=True):
    """A roll that has no outcome yet."""

    # As the players' log would tell it.
    entry: PublicEntry
    chances: tuple[Bar, ...]


class ScreenView(Struct, frozen=True):
    table: PublicTable
    page: Page | None = None
    prepared: PreparedRoll | None = None
    # Of a map, each with the title and the kind of its page.
    pins: tuple[tuple[Pin, Page], ...] = ()

    @property
    def scene(self) -> str:
        """The title of the scene or, if it has none, of the game session."""
        if (campaign := self.table.table.campaign) is None:
            return ""
        keys = (title_key(campaign.session, campaign.scene), title_key(campaign.session))
        return next(filter(None, map(campaign.titles.get, keys)), "")


def screen_view(workspace: Workspace, campaign_id: str, rolling: ActiveRoll | None = None) -> ScreenView:
    """`rolling` is the roll that the GM has open, at this table or at another."""
    table = public_table(workspace, campaign_id)
    page = page_for_screen(workspace, campaign_id, workspace.campaign(campaign_id).shown_page)
    try:
        prepared = _prepared(workspace, table.table, rolling) if rolling else None
    except Refusal:
        # Its options make no roll, and the reason may name a secret.
        prepared = None
    if table.choices and table.roll and table.roll.display.tone not in ("good", "great"):
        display = replace(table.roll.display, title=tr("The roll is still open"), tone="open", story="")
        table = replace(table, roll=replace(table.roll, display=display))
    return ScreenView(table, page, prepared, tuple(public_pins(workspace, page)) if page else ())


def _prepared(workspace: Workspace, public: AnyTable, rolling: ActiveRoll) -> PreparedRoll | None:
    # A quick roll is often that of an NPC who has no sheet.
    if all(one.id != rolling.actor_id for one in public.characters):
        return None
    if rolling.orphaned or rolling.over or rolling.display().outcome:
        return None
    table, roll = rolling.table, rolling.roll
    entry = rolling.entry
    if entry is None:
        if not rolling.shown_early:
            return None
        entry = new_entry(workspace, rolling.game.id, table)
        entry = replace(entry, roll=roll, stake=rolling.stake, secret=rolling.secret, finished=False)
        entry = with_people(entry, table)
    told = public_entry(workspace, entry)
    if told is None:
        return None
    if without_its_secrets(workspace, entry):
        return PreparedRoll(told, ())
    # A chance that depends on a secret is left out: the true one would tell it, and the other is wrong.
    known = rolling.rules.odds(replace(public, actor_id=table.actor_id, entry_id=table.entry_id), roll)
    true = [(bar.label, bar.chance) for odds in rolling.odds()[:1] for bar in odds.bars]
    bars = (bar for odds in known[:1] for bar in odds.bars if (bar.label, bar.chance) in true)
    return PreparedRoll(told, tuple(Bar(bar.label, bar.chance, bar.tone) for bar in bars))
