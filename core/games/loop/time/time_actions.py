"""Game sessions, Mysteries and the scenes that heal."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from core.games.loop.group import contest, trouble
from core.games.loop.sheet import Kid
from core.games.loop.state import LoopAction, LoopTable, emptied
from core.games.loop.time import awards, mystery, shared_text
from core.games.loop.variant import Variant
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Field, Note
from core.model.log.entry import Deed
from core.model.text import excerpt, tr
from core.rules.game import NEW_SCENE, NEW_SESSION, GameAction
from core.rules.record_fields import Questions
from core.rules.table import person_options


def _heal(kid: Kid) -> Kid:
    return replace(kid, conditions=())


def _new_scene(table: LoopTable, _: Answers) -> LoopTable:
    """Passed successes, a contest and an ended Trouble belong to the scene that ends."""
    table = emptied(trouble.put_away_if_ended(table), "scores")
    return table.update_each(table.everyone, lambda kid: replace(kid, passed=0))


def _new_session(variant: Variant, table: LoopTable, answers: Answers) -> LoopTable:
    def refreshed(kid: Kid) -> Kid:
        luck = variant.max_luck(kid) if variant.luck_base else kid.luck
        return variant.on_new_session(replace(kid, luck=luck, pride_used=False, pride_used_earlier=False))

    table = _new_scene(table, answers)
    return table.update_each(table.everyone, refreshed)


def _ask_anchor(variant: Variant, table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    if not table.campaign or not table.party:
        return ()
    neediest = max(table.party, key=lambda one: (one.id == table.actor_id, len(one.sheet.conditions)))
    return (Questions(answers, kid=neediest.id).choice("kid", variant.kid, person_options(table.party)),)


def _anchor(variant: Variant, table: LoopTable, answers: Answers) -> LoopTable:
    if not table.party:
        raise Refusal(tr("Choose at least one {kid}.", kid=variant.kid))
    return table.update(answers.text("kid") or table.actor_id, _heal)


def _ask_hideout(variant: Variant, table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    if not table.campaign:
        return ()
    ask = Questions(answers, kids=tuple(one.id for one in table.party), guest=len(table.party) < 2)
    place = shared_text.of_gang(variant, table) if variant.has_hideout else ""
    return (
        Note(path=("place",), label=tr("Hideout"), bare=True, value=excerpt(place, 200), hidden=not place),
        ask.chips("kids", variant.kids, person_options(table.party)),
        ask.toggle("guest", tr("With a {kid} who has no sheet here", kid=variant.kid)),
    )


def _hideout(variant: Variant, table: LoopTable, answers: Answers) -> LoopTable:
    # A lone player's friends keep their sheets elsewhere.
    if not table.campaign:
        return table.update(table.actor_id, _heal)
    if len(answers.ids("kids")) + answers.flag("guest") < 2:
        raise Refusal(tr("This scene takes two {kids} or more.", kids=variant.kids))
    return table.update_each((one for one in table.party if one.id in answers.ids("kids")), _heal)


def _present(table: LoopTable, ids: Iterable[str | None]) -> tuple[Deed, ...]:
    """A Kid with no condition to heal is still in the scene."""
    return tuple(Deed("present", kid.name, character=kid.id) for kid in filter(None, map(table.find, ids)))


def actions(variant: Variant) -> tuple[LoopAction, ...]:
    return (
        GameAction(
            id=NEW_SCENE,
            label=tr("New scene"),
            place="time",
            resets=True,
            is_play=True,
            deeds=partial(contest.outcome, variant),
            deed_names=contest.OUTCOME_NAMES,
            run=_new_scene,
        ),
        GameAction(
            id=NEW_SESSION,
            label=tr("New game session"),
            hint=tr("Luck is refilled, and {pride} is available again.", pride=variant.pride)
            if variant.luck_base
            else tr("{pride} available again", pride=variant.pride),
            place="time",
            resets=True,
            deeds=partial(contest.outcome, variant),
            deed_names=contest.OUTCOME_NAMES,
            run=partial(_new_session, variant),
        ),
        awards.action(variant),
        mystery.action(variant),
        GameAction(
            id="anchor_scene",
            label=tr("Anchor scene"),
            hint=tr("Heals all the conditions of one {kid}.", kid=variant.kid),
            place="time",
            resets=True,
            is_play=True,
            ask=partial(_ask_anchor, variant),
            run=partial(_anchor, variant),
            deeds=lambda table, answers: _present(table, [answers.text("kid") or table.actor_id]),
            deed_names={"present": ""},
        ),
        GameAction(
            id="hideout_scene",
            label=tr("Hideout scene") if variant.has_hideout else tr("Together in a safe place"),
            hint=tr("Heals all the conditions of two or more {kids} together.", kids=variant.kids),
            place="time",
            resets=True,
            is_play=True,
            ask=partial(_ask_hideout, variant),
            run=partial(_hideout, variant),
            deeds=lambda table, answers: _present(table, answers.ids("kids")),
            deed_names={"present": ""},
        ),
        shared_text.action(variant),
    )
