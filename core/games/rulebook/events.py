"""Time passing under a rulebook: its events, and its fields' resets within the game's own actions."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.games.rulebook.effects import applied, reset, unticked, values_at
from core.games.rulebook.formulas import Effect
from core.games.rulebook.own_fields import OwnFields, choices_of, name_of
from core.games.rulebook.parsing import parse_effect
from core.model.definition import EventDefinition
from core.model.documents import AnyCharacter, shown_name
from core.model.errors import Refusal
from core.model.forms.answers import Answers, Preset
from core.model.forms.fields import Chips, Choice, Field, Option
from core.model.text import DisplayText, join, tr
from core.model.values import Stored
from core.rules.game import NEW_SCENE, NEW_SESSION, AnyTable, GameAction
from core.rules.table import person_options

Action = GameAction[Stored, Stored]
# A game's own rest has this id, and this answer for who takes it.
REST, RESTING = "rest", "resting"
_WHO = "who"


def actions(fields: OwnFields, of_game: tuple[Action, ...]) -> tuple[Action, ...]:
    """The game's actions with the resets, a rest if one is needed and it has none, then the events."""
    moments = {one.resets for one in fields.in_order if one.resets}
    if REST in moments and all(one.id != REST for one in of_game):
        of_game += (GameAction(id=REST, label=tr("Rest"), place="time", ask=_ask_rest, run=_rest),)
    own = (_resetting(fields, one) if moments and one.place == "time" else one for one in of_game)
    return (*own, *(_event(fields, one) for one in fields.definition.events))


def action_id(event: EventDefinition) -> str:
    return f"+{event.id}"


def _picked(table: AnyTable, answers: Answers, key: str) -> tuple[AnyCharacter, ...]:
    ids = answers.ids(key, tuple(one.id for one in table.party))
    return tuple(one for one in table.everyone if one.id in ids)


def _ask_who(table: AnyTable, answers: Answers, key: str, label: DisplayText) -> tuple[Field, ...]:
    ids = tuple(one.id for one in _picked(table, answers, key))
    return (Chips(path=(key,), label=label, value=ids, options=person_options(table.everyone)),) * bool(
        table.campaign
    )


def _ask_rest(table: AnyTable, answers: Answers) -> tuple[Field, ...]:
    return _ask_who(table, answers, RESTING, tr("Who rests"))


def _rest(table: AnyTable, answers: Answers) -> AnyTable:
    if not _picked(table, answers, RESTING):
        raise Refusal(tr("Choose who rests."))
    return table


def _resetting(fields: OwnFields, action: Action) -> Action:
    moments = {NEW_SCENE: ("scene",), NEW_SESSION: ("scene", "session"), REST: (REST,)}.get(action.id, ())

    def run(table: AnyTable, answers: Answers) -> AnyTable:
        after = action.run(table, answers)
        who = _picked(table, answers, RESTING) if action.id == REST else table.everyone
        # Other actions start a scene too, and move the counter themselves.
        passed = moments or (("scene",) if after.time != table.time else ())
        return reset(fields, after, passed, (one.id for one in who))

    names = join((name_of(one) for one in fields.definition.fields if one.resets in moments), ", ")
    hint = join((action.hint, names and tr("Back to the start: {fields}.", fields=names)), " ")
    return replace(action, run=run, hint=hint, resets=action.resets or bool(names))


def _is_personal(fields: OwnFields, effect: Effect) -> bool:
    """Whether it happens to each character. One that names only shared fields happens once."""
    return not all(fields.by_id[key].shared for key in fields.read_by(effect.target, effect.value))


def _event(fields: OwnFields, event: EventDefinition) -> Action:
    effects = [parse_effect(text) for text in event.effects]
    personal = any(_is_personal(fields, one) for one in effects)

    def play(table: AnyTable, answers: Answers) -> tuple[AnyTable, list[Field]]:
        """The table after the event, and the question that each `tick` asked on the way."""
        who, asked = _picked(table, answers, _WHO), list[Field]()
        for index, effect in enumerate(effects):
            for one in who if _is_personal(fields, effect) else (None,):
                question = (
                    _ask_box(fields, table, answers, index, effect, one) if effect.verb == "tick" else None
                )
                asked += [question] if question else []
                table = applied(
                    fields, table, one.id if one else None, effect, str(question and question.value)
                )
        return table, asked

    def ask(table: AnyTable, answers: Answers) -> tuple[Field, ...]:
        who = _ask_who(table, answers, _WHO, tr("For whom")) if personal else ()
        return (*who, *(play(table, answers)[1] if any(one.verb == "tick" for one in effects) else ()))

    def run(table: AnyTable, answers: Answers) -> AnyTable:
        if personal and not _picked(table, answers, _WHO):
            raise Refusal(tr("Choose a character first."))
        return play(table, answers)[0]

    return GameAction(
        id=action_id(event),
        label=name_of(event),
        place="time",
        resets=bool(effects) and all(one.verb == "=" for one in effects),
        ask=ask,
        run=run,
        draws=event.draw,
    )


def calling_for(action: Action, roll_ids: Sequence[str]) -> Action:
    """An event's action, after which each chosen character makes those rolls."""

    def ask(table: AnyTable, answers: Answers) -> tuple[Field, ...]:
        asked = action.ask(table, answers) if action.ask else ()
        has_who = any(one.path == (_WHO,) for one in asked)
        return asked if has_who else (*_ask_who(table, answers, _WHO, tr("For whom")), *asked)

    def opens(table: AnyTable, answers: Answers) -> tuple[tuple[str, Preset], ...]:
        return tuple((one.id, {"roll": key}) for one in _picked(table, answers, _WHO) for key in roll_ids)

    return replace(action, ask=ask, opens=opens)


def _ask_box(
    fields: OwnFields, table: AnyTable, answers: Answers, index: int, effect: Effect, who: AnyCharacter | None
) -> Choice | None:
    """None when every box is ticked."""
    field, key = fields.by_id[effect.target.id], f"{index}:{who.id if who else ''}"
    if not (free := unticked(values_at(fields, table, who.id if who else None), field)):
        return None
    return Choice(
        path=(key,),
        label=join((shown_name(who.name) if who and table.campaign else "", name_of(field))),
        value=answers.text(key) if answers.text(key) in free else free[0],
        options=tuple(Option(box.id, name_of(box)) for box in choices_of(field) if box.id in free),
    )
