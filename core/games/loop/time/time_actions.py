"""Game sessions, Mysteries and the scenes that heal."""

from msgspec.structs import replace

from core.games.loop.group import trouble
from core.games.loop.sheet import heal
from core.games.loop.state import LoopAction, LoopTable
from core.games.loop.time import awards, hideout, mystery
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Chips, Choice, Field, Note, Toggle
from core.model.text import excerpt, tr
from core.rules.game import NEW_SCENE, NEW_SESSION, GameAction
from core.rules.table import person_options


def _new_scene(table: LoopTable, _: Answers) -> LoopTable:
    """Passed successes, a contest and an ended Trouble belong to the scene that ends."""
    table = trouble.put_away_if_ended(table)
    if table.state:
        table = table.with_state(replace(table.state, scores=()))
    return table.update_each(table.everyone, lambda kid: replace(kid, passed=0))


def _new_session(table: LoopTable, answers: Answers) -> LoopTable:
    table = _new_scene(table, answers)
    return table.update_each(
        table.everyone,
        lambda kid: replace(kid, luck=kid.max_luck, pride_used=False, pride_used_earlier=False),
    )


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
    place = hideout.of_gang(table)
    return (
        Note(path=("place",), label=tr("Hideout"), bare=True, value=excerpt(place, 200), hidden=not place),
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
    GameAction(id=NEW_SCENE, label=tr("New scene"), place="time", is_play=True, run=_new_scene),
    GameAction(
        id=NEW_SESSION,
        label=tr("New game session"),
        hint=tr("Luck is refilled, and Pride is available again."),
        place="time",
        resets=True,
        run=_new_session,
    ),
    awards.AWARD_XP,
    mystery.NEW_MYSTERY,
    GameAction(
        id="anchor_scene",
        label=tr("Anchor scene"),
        hint=tr("Heals all the conditions of one Kid."),
        place="time",
        resets=True,
        is_play=True,
        ask=_ask_anchor,
        run=_anchor,
    ),
    GameAction(
        id="hideout_scene",
        label=tr("Hideout scene"),
        hint=tr("Heals all the conditions of two or more Kids together."),
        place="time",
        resets=True,
        is_play=True,
        ask=_ask_hideout,
        run=_hideout,
    ),
    hideout.MOVE_IN,
)
