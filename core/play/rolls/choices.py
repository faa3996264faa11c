"""What is chosen for a roll before it is thrown: its options, and the notebook's people who bear on it."""

from msgspec.structs import replace

from core.model.forms.answers import Preset
from core.model.forms.fields import Chips, Choice, Field, FieldValue, Toggle, walk
from core.model.log.entry import AnyEntry
from core.model.log.rolls import Roll
from core.model.values import Stored, plain_fields, set_at, typed
from core.play.notebook import people
from core.play.rolls.carried_options import from_the_character, from_the_scene
from core.rules.game import AnyGame, AnyTable
from core.rules.slots import Slots
from core.workspace import Workspace

# Up to this many people each have a place in the form. Of more, only so many do.
_ALL_IN_SIGHT, _FEW_IN_SIGHT = 12, 5


class Choices:
    """Each method is given the game and the table as they are now, since both can change during a roll."""

    def __init__(
        self, workspace: Workspace, game: AnyGame, table: AnyTable, preset: Preset | Stored | None
    ) -> None:
        self._workspace = workspace
        blank, given = game.rolls.options_type(), plain_fields(preset or {})
        carried = from_the_scene(workspace, game, table)
        if not any(key in given for key in game.rolls.personal):
            carried |= from_the_character(workspace, game, table.actor_id)
        chosen = typed(plain_fields(blank) | carried | given, game.rolls.options_type)
        self._options = game.rolls.suggest(table, blank, chosen)
        # The ids of the notebook's people who were chosen, by whether they help.
        self.people: dict[bool, str] = {}
        # The id of the page that was open when the roll was asked for, if any.
        self.open_page = ""
        # The ids of the likeliest people's pages. Found once, so that no one moves during the roll.
        self._likely: list[str] | None = None
        # `options` is asked for many times at each click, and builds the whole form.
        self._allowed = self._options
        self._allowed_for: tuple[AnyGame, AnyTable, Stored] | None = None
        # The roll that those options would make, once it has been asked for.
        self._prepared: Roll[Stored, Stored] | None = None

    def repeat(self, table: AnyTable, entry: AnyEntry) -> None:
        """Takes the options and the people of a roll in the log."""
        assert entry.roll is not None
        self._options = entry.roll.options
        self.people = people.chosen_in(entry, self._notebook(table)) if entry.people else {}

    def forget_scene(self, game: AnyGame) -> None:
        blank = game.rolls.options_type()
        self._options = replace(self._options, **{key: getattr(blank, key) for key in game.rolls.remembered})

    def options(self, game: AnyGame, table: AnyTable) -> Stored:
        """What was chosen, less whatever the sheet or the table no longer allows."""
        options = self._options
        if (game, table, options) != self._allowed_for:
            self._allowed_for, self._prepared = (game, table, options), None
            for field in walk(game.rolls.form(table, options)):
                if (value := allowed_value(field)) is not None:
                    options = set_at(options, field.path, value)
            self._allowed = options
        return self._allowed

    def roll(self, game: AnyGame, table: AnyTable) -> Roll[Stored, Stored]:
        """As it would be with these options. Raises the reason why it cannot be made."""
        options = self.options(game, table)
        if self._prepared is None:
            self._prepared = Roll(options, game.rolls.prepare(table, options))
        return self._prepared

    def with_people(self, table: AnyTable, fields: list[Field]) -> list[Field]:
        """The game's fields, with the notebook's people."""
        alone: list[Field] = []
        for person in people.roll_fields(self._notebook(table), self.people):
            searched = self._out_of_sight(table, person)
            for index, field in enumerate(fields):
                if isinstance(field, Slots) and field.path == person.path[-1:]:
                    fields[index] = replace(field, fields=(*field.fields, person), searched=searched)
                    break
            else:
                own = Slots(path=person.path[-1:], label=person.label, fields=(person,), searched=searched)
                alone.append(own)
        # First, since they set other options.
        return [*alone, *fields]

    def _out_of_sight(self, table: AnyTable, person: Choice) -> frozenset[str]:
        """The ids of its people who are left to a search: all but the likeliest, if they are many."""
        ids = [str(one.id) for one in person.options if one.id]
        if len(ids) <= _ALL_IN_SIGHT or table.campaign is None:
            return frozenset()
        if self._likely is None:
            self._likely = people.likely(self._workspace, table.campaign.id, self.open_page)
        ranks = {page_id: rank for rank, page_id in enumerate(self._likely)}
        ids.sort(key=lambda one: ranks.get(people.page_id_of(one), len(ranks)))
        return frozenset(ids[_FEW_IN_SIGHT:])

    def _notebook(self, table: AnyTable) -> list[people.PersonInRoll]:
        return people.offered(self._workspace, table.campaign.id) if table.campaign else []

    def involved(self, table: AnyTable) -> list[people.PersonInRoll]:
        return [one for one in self._notebook(table) if one.id in self.people.values()] if self.people else []

    def involve(self, game: AnyGame, table: AnyTable, person_id: str, helps: bool) -> None:
        before, blank = self.options(game, table), plain_fields(game.rolls.options_type())
        former = (one.influence for one in self.involved(table) if one.influence.helps == helps)
        given = {key: blank[key] for influence in former for key in influence.preset}
        self.people[helps] = person_id
        given |= plain_fields(
            next((one.influence.preset for one in self.involved(table) if one.id == person_id), {})
        )
        after = typed(plain_fields(before) | given, game.rolls.options_type)
        self._options = game.rolls.suggest(table, before, after)

    def choose(self, game: AnyGame, table: AnyTable, field: Field, value: FieldValue) -> None:
        field.check(value)
        if field.path in people.ROLL_PATHS.values():
            self.involve(game, table, str(value), helps=field.path == people.ROLL_PATHS[True])
        else:
            before = self.options(game, table)
            self._options = game.rolls.suggest(table, before, set_at(before, field.path, value))


def allowed_value(field: Field) -> FieldValue | None:
    """A value to replace one that is no longer offered, or None if it still is."""
    if isinstance(field, Toggle):
        return False if field.value and field.disabled else None
    if not isinstance(field, Choice | Chips):
        return None
    offered = [option.id for option in field.options if not option.disabled]
    if isinstance(field, Choice):
        return offered[0] if offered and field.value not in offered else None
    kept = tuple(chosen for chosen in field.value if chosen in offered)[: field.most]
    return None if kept == field.value else kept
