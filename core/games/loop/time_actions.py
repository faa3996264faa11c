"""Game sessions, Mysteries and the scenes that heal."""

from msgspec.structs import replace

from core.games.loop.sheet import MAX_XP, Kid, heal
from core.games.loop.state import LoopAction, LoopTable
from core.model.answers import Answers
from core.model.documents import shown_name
from core.model.errors import Refusal
from core.model.fields import Chips, Choice, Field, Rating, TextBox, Toggle
from core.model.text import tr
from core.rules.game import NEW_SCENE, NEW_SESSION, GameAction
from core.rules.table import person_options


def _new_session(table: LoopTable, _: Answers) -> LoopTable:
    return table.update_each(table.everyone, lambda kid: replace(kid, luck=kid.max_luck, pride_used=False))


def _ask_awards(table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    return tuple(
        Rating(path=(one.id,), label=shown_name(one.name), value=answers.number(one.id, 1), most=5)
        for one in table.party
    )


def _award(table: LoopTable, answers: Answers) -> LoopTable:
    for one in table.party:
        awarded = replace(one.sheet, xp=min(MAX_XP, one.sheet.xp + answers.number(one.id)))
        table = table.with_sheet(one.id, awarded)
    return table


def _ask_mystery(table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    prides = (
        TextBox(
            path=(one.id,),
            label=tr("{name}’s Pride", name=shown_name(one.name)),
            value=answers.text(one.id, one.sheet.pride),
            lines=2,
        )
        for one in table.party
    )
    return (
        Toggle(path=("drop_items",), label=tr("Drop ordinary items"), value=answers.flag("drop_items")),
        *prides,
    )


def _new_mystery(table: LoopTable, answers: Answers) -> LoopTable:
    for one in table.everyone:
        kid: Kid = replace(
            heal(one.sheet), pride=answers.text(one.id, one.sheet.pride), pride_used=False, iconic_lost=False
        )
        table = table.with_sheet(one.id, replace(kid, items=()) if answers.flag("drop_items") else kid)
    return table


def _ask_anchor(table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    if not table.campaign or not table.party:
        return ()
    neediest = max(table.party, key=lambda one: (one.id == table.actor_id, len(one.sheet.conditions)))
    return (
        Choice(
            path=("kid",),
            label=tr("Kid"),
            value=answers.text("kid", neediest.id),
            options=person_options(table.party),
        ),
    )


def _anchor(table: LoopTable, answers: Answers) -> LoopTable:
    if not table.party:
        raise Refusal(tr("Choose at least one Kid."))
    return table.update(answers.text("kid") or table.actor_id, heal)


def _ask_hideout(table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    if not table.campaign:
        return ()
    kids = answers.ids("kids", tuple(one.id for one in table.party))
    return (
        Chips(path=("kids",), label=tr("Kids"), value=kids, options=person_options(table.party)),
        Toggle(
            path=("guest",),
            label=tr("With a Kid who has no sheet here"),
            value=answers.flag("guest", len(table.party) < 2),
        ),
    )


def _hideout(table: LoopTable, answers: Answers) -> LoopTable:
    # A lone player's friends keep their sheets elsewhere.
    if not table.campaign:
        return table.update(table.actor_id, heal)
    if len(answers.ids("kids")) + answers.flag("guest") < 2:
        raise Refusal(tr("A hideout scene takes two Kids or more."))
    return table.update_each((one for one in table.party if one.id in answers.ids("kids")), heal)


ACTIONS: tuple[LoopAction, ...] = (
    GameAction(id=NEW_SCENE, label=tr("New scene"), place="time", run=lambda table, _: table),
    GameAction(
        id=NEW_SESSION,
        label=tr("New game session"),
        hint=tr("Luck is refilled, and Pride is available again."),
        place="time",
        resets=True,
        run=_new_session,
    ),
    GameAction(
        id="end_session",
        label=tr("End of the game session"),
        hint=tr("Each Kid earns from 0 to 5 XP."),
        place="time",
        ask=_ask_awards,
        run=_award,
    ),
    GameAction(
        id="new_mystery",
        label=tr("New Mystery"),
        hint=tr("Conditions heal, lost iconic items are back, and Pride is available and may be rewritten."),
        place="time",
        resets=True,
        ask=_ask_mystery,
        run=_new_mystery,
    ),
    GameAction(
        id="anchor_scene",
        label=tr("Anchor scene"),
        hint=tr("Heals all the conditions of one Kid."),
        place="time",
        resets=True,
        ask=_ask_anchor,
        run=_anchor,
    ),
    GameAction(
        id="hideout_scene",
        label=tr("Hideout scene"),
        hint=tr("Heals all the conditions of two or more Kids together."),
        place="time",
        resets=True,
        ask=_ask_hideout,
        run=_hideout,
    ),
)
