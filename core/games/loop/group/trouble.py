"""Extended Trouble: every Kid rolls once against one threat."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from msgspec.structs import replace

from core.games.loop.group import lead
from core.games.loop.sheet_actions import ask_condition, take_chosen
from core.games.loop.state import LoopAction, LoopTable, Share, Trouble
from core.games.loop.variant import Variant
from core.model.documents import new_id, shown_name
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Field, Note, Option
from core.model.text import DisplayText, join, tr, trn
from core.model.values import Json, Path, typed
from core.rules.game import WORDS, GameAction
from core.rules.record_fields import Questions
from core.rules.table import has_left_play, person_options

Standing = Literal["rolling", "won", "buying", "partial", "lost"]

_Run = Callable[[LoopTable, Answers], LoopTable]


def _results(variant: Variant) -> dict[str, DisplayText]:
    return {
        "won": tr("The {kids} win", kids=variant.kids),
        "partial": tr("A partial win"),
        "lost": tr("The {kids} lose", kids=variant.kids),
    }


def current(table: LoopTable) -> Trouble | None:
    return table.state.trouble if table.state else None


def on_screen(table: LoopTable) -> Trouble | None:
    """The Trouble under way, if it began or was played in this scene."""
    trouble = current(table)
    if trouble is None or trouble.result:
        return None
    return trouble if table.time in (trouble.when, *(share.when for share in trouble.shares)) else None


def named_kids(table: LoopTable, trouble: Trouble) -> dict[str, DisplayText]:
    """By id: the Kids whose sheets are here, then those known only by their roll."""
    here = {one.id: shown_name(one.name) for one in table.characters if one.id in trouble.kids}
    return here | {
        one.character: one.name for one in trouble.shares if one.name and one.character not in here
    }


def put_away_if_ended(table: LoopTable) -> LoopTable:
    trouble = current(table)
    return _with(table, None) if trouble and trouble.result else table


def waiting(table: LoopTable, trouble: Trouble) -> list[str]:
    """The Kids who have yet to roll. One who has left the campaign or the story holds no one up."""
    # A player's copy holds no other Kid's sheet.
    copy = table.campaign is not None and table.campaign.for_players
    here = {one.id for one in table.characters if not has_left_play(one)}
    return [kid for kid in trouble.kids if trouble.awaits(kid) and (copy or kid in here)]


def standing(table: LoopTable, trouble: Trouble) -> Standing:
    if trouble.result:
        return trouble.result
    if trouble.rolled >= trouble.threat:
        return "won"
    if waiting(table, trouble):
        return "rolling"
    if 2 * trouble.rolled < trouble.threat + (not trouble.half_is_enough):
        return "lost"
    return "partial" if trouble.total >= trouble.threat else "buying"


def explanation(variant: Variant, table: LoopTable, trouble: Trouble) -> DisplayText:
    now = standing(table, trouble)
    if now == "rolling":
        count, kid, kids = len(waiting(table, trouble)), variant.kid, variant.kids
        return trn("{n} {kid} has yet to roll.", "{n} {kids} have yet to roll.", count, kid=kid, kids=kids)
    if now == "buying":
        return trn(
            "{n} success short. Each condition taken buys one, toward a partial win.",
            "{n} successes short. Each condition taken buys one, toward a partial win.",
            trouble.threat - trouble.total,
        )
    if variant.deadly and now == "lost" and not trouble.result:
        return tr("Under half of the threat: every {kid} will be Broken.", kid=variant.kid)
    return _results(variant)[now]


def why_no_buying(
    variant: Variant, table: LoopTable, trouble: Trouble, character_id: str | None
) -> DisplayText:
    kid = table.find(character_id)
    if standing(table, trouble) != "buying":
        return tr(
            "Successes are bought once all have rolled, with at least half of the threat but short of it."
        )
    if kid is None or kid.id not in trouble.kids:
        return tr("This {kid} is not part of the Trouble.", kid=variant.kid)
    if kid.sheet.broken:
        return tr("Already Broken.")
    able = {one.id for one in table.characters if not one.sheet.broken}
    rolled = {share.character: share.successes for share in trouble.shares if share.character in able}
    if variant.deadly and not trouble.bought and rolled.get(kid.id, 0) > min(rolled.values(), default=0):
        return tr("The {kid} with the fewest successes pays first.", kid=variant.kid)
    return ""


def _with(table: LoopTable, trouble: Trouble | None) -> LoopTable:
    return table.with_state(replace(table.own_state, trouble=trouble))


def _open(table: LoopTable) -> Trouble:
    trouble = current(table)
    if trouble is None or trouble.result:
        raise Refusal(tr("No Extended Trouble is under way."))
    return trouble


def add_share(variant: Variant, table: LoopTable, successes: int) -> LoopTable:
    trouble = _open(table)
    if table.actor is None or not trouble.awaits(table.actor_id):
        raise Refusal(tr("Each {kid} in the Trouble rolls once.", kid=variant.kid))
    share = Share(table.actor.id, successes, table.entry_id, table.actor.name, table.time)
    return _with(table, replace(trouble, shares=(*trouble.shares, share)))


def _ask_start(variant: Variant, table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    ask = Questions(answers, kids=tuple(one.id for one in table.party))
    kids = ask.chips("kids", variant.kids, person_options(table.party))
    factors = (Option(one, f"× {one} = {one * len(kids.value)}") for one in variant.threat_factors)
    return (
        ask.text(WORDS, tr("What is at stake")),
        kids,
        ask.choice("factor", tr("Threat"), factors, chips=True),
    )


def _start(variant: Variant, table: LoopTable, answers: Answers) -> LoopTable:
    if (trouble := current(table)) and not trouble.result:
        raise Refusal(tr("An Extended Trouble is already under way."))
    if not (kids := answers.ids("kids")):
        raise Refusal(tr("Choose at least one {kid}.", kid=variant.kid))
    factor = answers.one_of("factor", variant.threat_factors)
    started = Trouble(id=new_id(), name=answers.text(WORDS), factor=factor, kids=kids, when=table.time)
    return _with(table, replace(started, half_is_enough=variant.half_is_enough))


def _ask_successes(_: LoopTable, answers: Answers) -> tuple[Field, ...]:
    return (Questions(answers).counter("successes", tr("Successes"), most=61),)


def tell_and_buy(variant: Variant, prefix: str, tell: _Run, buy: _Run) -> tuple[LoopAction, ...]:
    """Two actions that a Trouble and a contest share: announcing a roll's successes, and buying one."""
    rows = (
        ("tell", tr("Successes announced"), _ask_successes, tell),
        ("buy", tr("Buy a success"), partial(ask_condition, variant), buy),
    )
    return tuple(
        GameAction(id=f"{prefix}_{name}", label=label, place="panel", is_play=True, ask=ask, run=run)
        for name, label, ask, run in rows
    )


def _tell(variant: Variant, table: LoopTable, answers: Answers) -> LoopTable:
    return add_share(variant, table, answers.number("successes"))


def _buy(variant: Variant, table: LoopTable, answers: Answers) -> LoopTable:
    trouble = _open(table)
    if reason := why_no_buying(variant, table, trouble, table.actor_id):
        raise Refusal(reason)
    return _with(
        take_chosen(variant, table, answers), replace(trouble, bought=trouble.bought + 1, when=table.time)
    )


def _ask_end(variant: Variant, table: LoopTable, _: Answers) -> tuple[Field, ...]:
    """Nothing, unless ending it now would lose what can still be won."""
    trouble = _open(table)
    if standing(table, trouble) in _results(variant):
        return ()
    words = explanation(variant, table, trouble)
    return (Note(path=("standing",), label=tr("Extended Trouble"), bare=True, value=words),)


def _end(variant: Variant, table: LoopTable, _: Answers) -> LoopTable:
    trouble = _open(table)
    now = standing(table, trouble)
    if variant.deadly and now == "lost":
        table = table.update_each(
            (one for one in table.characters if one.id in trouble.kids and not has_left_play(one)),
            variant.break_down,
        )
    return _with(
        lead.take_off_screen(table), replace(trouble, result=now if now in _results(variant) else "lost")
    )


def explain(variant: Variant, path: Path, before: Json, after: Json) -> DisplayText:
    if path == ("trouble",) and after:
        return tr("The threat is {threat}.", threat=typed(after, Trouble).threat)
    if path == ("trouble", "shares"):
        old, new = (typed(rows, tuple[Share, ...]) for rows in (before, after))
        gained = sum(one.successes for one in new) - sum(one.successes for one in old)
    elif path == ("trouble", "bought"):
        gained = typed(after, int) - typed(before, int)
    else:
        return _results(variant).get(str(after), "") if path == ("trouble", "result") else ""
    if gained < 0:
        return ""
    return trn(
        "That makes {n} success against the Trouble.", "That makes {n} successes against the Trouble.", gained
    )


def actions(variant: Variant) -> tuple[LoopAction, ...]:
    rule = tr(
        "Each {kid} rolls once. Reach the threat to win; under half of it, the {kids} lose.",
        kid=variant.kid,
        kids=variant.kids,
    )
    price = tr("Each one is then Broken, and takes a Scar.") if variant.deadly else ""
    return (
        GameAction(
            id="trouble_start",
            label=tr("Extended Trouble"),
            hint=join((rule, price), " "),
            place="panel",
            is_play=True,
            ask=partial(_ask_start, variant),
            run=partial(_start, variant),
        ),
        *tell_and_buy(variant, "trouble", partial(_tell, variant), partial(_buy, variant)),
        GameAction(
            id="trouble_end",
            label=tr("End of the Trouble"),
            place="panel",
            resets=True,
            ask=partial(_ask_end, variant),
            run=partial(_end, variant),
        ),
        GameAction(
            id="trouble_clear",
            label=tr("Put the Trouble away"),
            place="panel",
            run=lambda table, _: _with(table, None),
        ),
    )
