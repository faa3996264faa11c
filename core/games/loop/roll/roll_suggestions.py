"""The options that one choice of a roll suggests. Each can then be changed."""

from msgspec.structs import replace

from core.games.loop.group import contest
from core.games.loop.roll.pool import Options, awaiting_trouble, items
from core.games.loop.state import LoopTable
from core.games.loop.variant import Variant


def suggest(variant: Variant, table: LoopTable, before: Options, after: Options) -> Options:
    if table.actor is None:
        # A quick roll can inherit a Kid's options.
        return replace(after, rival="", use="")
    kid, trait = after.suggested_for if len(after.suggested_for) == 2 else ("", "")
    if kid != table.actor.id:
        after = _for_kid(table, after, fresh=not kid)
    if (kid, trait) != (table.actor.id, after.trait):
        after = _for_trait(table, after, fresh=not kid)
    if (after.rival, after.trait) != (before.rival, before.trait) and (rival := table.find(after.rival)):
        theirs = replace(table, actor_id=rival.id)
        after = replace(after, rival_dice=variant.dice(rival.sheet, after.trait, theirs))
    specials = table.state.special_attributes if table.state else ()
    level = next((one.level for one in specials if one.id == after.special), None)
    if after.rival:
        after = replace(after, needed=1, special="")
    elif after.special != before.special:
        after = replace(after, needed=level or 1)
    elif level and level != after.needed:
        after = replace(after, special="")
    return replace(after, suggested_for=(table.actor.id, after.trait))


def _for_kid(table: LoopTable, options: Options, fresh: bool) -> Options:
    """A `fresh` roll keeps what it was opened with. Otherwise the options were another Kid's."""
    ongoing = contest.current(table)
    awaited = ongoing.rival_of(table.actor_id) if ongoing and ongoing.awaits(table.actor_id) else ""
    passed = (options.passed if fresh else 0) or table.own_sheet.passed
    rival = "" if options.rival == table.actor_id else options.rival
    return replace(options, passed=passed, rival=rival or awaited)


def _for_trait(table: LoopTable, options: Options, fresh: bool) -> Options:
    """Suggests the best item that is tied to the skill, in place of none or of one tied to the last skill."""
    owned, item = items(table.own_sheet), options.item
    if not item or (not fresh and item in owned and owned[item].skill):
        tied = (key for key, one in owned.items() if one.skill == options.trait)
        item = max(tied, key=lambda key: owned[key].bonus, default="")
    usual = "inspire" if options.trait == "lead" and not awaiting_trouble(table) else ""
    return replace(options, item=item, use=(options.use if fresh else "") or usual)
