"""Gives any game a rulebook's added fields and events."""

from collections.abc import Callable
from functools import lru_cache, partial

from msgspec.structs import replace

from core.games.rulebook import creation, events
from core.games.rulebook.editors import editor
from core.games.rulebook.effects import with_starts
from core.games.rulebook.layout import placed
from core.games.rulebook.own_fields import OwnFields, name_of, path_of_value, sizes_of
from core.games.rulebook.values import Values
from core.model.errors import Refusal
from core.model.forms.fields import Field, Note, Number, Rating, Section, Toggle, find, walk
from core.model.log.entry import AnyEntry
from core.model.own_values import noted
from core.model.text import DisplayText, excerpt, join, tr
from core.model.values import Json, Path, Stored, own_part, set_at
from core.rules.at_table import AtTable, Glance
from core.rules.game import AnyGame
from core.rules.kept_values import kept_values
from core.rules.sentences import Sentences, quoted


def with_own_fields(game: AnyGame, fields: OwnFields) -> AnyGame:
    """For a game whose sheet and state are `HasOwnValues`."""
    personal = [one for one in fields.definition.fields if not one.shared]
    shared = [one for one in fields.definition.fields if one.shared]
    # The players' screen shows `card` too. A secret is left to the GM's glance.
    on_card = [one for one in personal if one.card and one.id not in fields.secret | fields.of_table]

    def sections(sheet: Stored) -> tuple[Section, ...]:
        values = Values(fields, sheet)
        in_play = {one.path for one in walk(game.card(sheet))}
        return placed(game.sheet_sections(sheet), [(one, editor(values, one)) for one in personal], in_play)

    def card(sheet: Stored) -> tuple[Field, ...]:
        values = Values(fields, sheet)
        return (*game.card(sheet), *(editor(values, one) for one in on_card))

    def settings(state: Stored) -> tuple[Field, ...]:
        values = Values(fields, state=state)
        described = (*(editor(values, one) for one in shared), *game.settings(state))
        return (*described, *kept_values(state, described))

    def explain_state(path: Path, before: Json, after: Json) -> DisplayText:
        if not own_part(path):
            return game.explain_state(path, before, after)
        try:
            old, new = (find(settings(set_at(game.state_type(), path, one)), path) for one in (before, after))
        except Refusal:
            return ""
        if not (old and new):
            return ""
        was, now = (excerpt(one.shown(), 30) or "—" for one in (old, new))
        return tr("“{field}” goes from {before} to {after}.", field=new.label, before=was, after=now)

    return replace(
        game,
        sheet_sections=sections,
        card=card,
        settle=lambda before, after: noted(game.settle(before, after), fields.marks),
        settings=settings,
        explain_state=explain_state,
        ladders={
            **game.ladders,
            **{
                path_of_value(one): tuple(sorted(sizes_of(one)))
                for one in fields.in_order
                if one.kind == "die"
            },
        },
        load_actions=lambda: events.actions(fields, game.actions),
        load_guide=lambda: creation.guide(fields, game.guide),
        load_at_table=lambda: _at_table(game, fields),
        load_sentences=lambda: _sentences(game, fields),
        own_marks=fields.marks,
        with_starts=partial(with_starts, fields),
    )


def following_the_table(fields: OwnFields, make: Callable[[OwnFields], AnyGame]) -> AnyGame:
    """The game that `make` gives for those fields, with its `in_state`."""
    shared = [name for name, field in fields.by_name.items() if field.shared]

    @lru_cache(maxsize=4)
    def reading(numbers: tuple[int, ...]) -> AnyGame:
        return make(fields.with_given(dict(zip(shared, numbers, strict=True))))

    def in_state(state: Stored) -> AnyGame:
        numbers = Values(fields, state=state).numbers
        return reading(tuple(numbers[name] for name in shared))

    return replace(make(fields), in_state=in_state if shared else None)


def _in_brief(field: Field) -> DisplayText:
    """Its value in a few words; empty if there is nothing to tell."""
    if isinstance(field, Toggle):
        return field.shown() if field.value else ""
    return f"{field.value}/{field.most}" if isinstance(field, Rating) else excerpt(field.shown())


def _labelled(field: Field) -> DisplayText:
    """A number stays on its label's line. Words may go to the next."""
    if isinstance(field, Number):
        return join((field.label, _in_brief(field)), "\u00a0")
    return tr("{field}: {change}", field=field.label, change=_in_brief(field))


def _at_table(game: AnyGame, fields: OwnFields) -> AtTable[Stored, Stored]:
    of_game = game.at_table
    on_card = [one for one in fields.definition.fields if one.card]

    def glance(sheet: Stored) -> Glance:
        values, seen = Values(fields, sheet), of_game.glance(sheet)
        parts = (editor(values, one) for one in on_card if one.id not in fields.of_table)
        line = join(_labelled(one) for one in parts if _in_brief(one))
        note = Note(path=("own",), label="", bare=True, value=line)
        return replace(seen, reminders=(note, *seen.reminders)) if line else seen

    def in_common(state: Stored) -> tuple[Note, ...]:
        values = Values(fields, state=state)
        parts = (editor(values, one) for one in on_card if one.shared and one.id not in fields.secret)
        notes = (
            Note(path=one.path, label=one.label, value=words) for one in parts if (words := _in_brief(one))
        )
        return (*of_game.in_common(state), *notes)

    def settings_in_play(state: Stored) -> DisplayText:
        values = Values(fields, state=state)
        parts = (editor(values, one) for one in fields.definition.fields if one.shared)
        return excerpt(join(join((one.label, _in_brief(one)), "\u00a0") for one in parts), 30)

    return replace(of_game, glance=glance, in_common=in_common, settings_in_play=settings_in_play)


def _sentences(game: AnyGame, fields: OwnFields) -> Sentences[Stored, Stored, Stored]:
    """An event of the rulebook opens with its name."""
    names = {events.action_id(one): name_of(one) for one in fields.definition.events}

    def event(entry: AnyEntry, who: DisplayText) -> DisplayText:
        if entry.event in names:
            return tr("Event: {name}.", name=quoted(names[entry.event]))
        return game.sentences.event(entry, who)

    return replace(game.sentences, event=event)
