"""A table's own game. `GAME` is what is left of one without its rulebook; `building` makes the real one."""

from importlib import import_module

from core.games.own.stored import Options, Person, Pool, Sheet, State
from core.model.definition import OWN_GAME, Definition
from core.model.forms.fields import Section, TextBox
from core.model.text import tr
from core.rules.at_table import AtTable
from core.rules.creation_mark import creation_mark
from core.rules.game import NEW_SCENE, NEW_SESSION, AnyGame, Game, GameAction
from core.rules.house import HouseRules
from core.rules.people import PeopleRules


def _notes(sheet: Sheet) -> tuple[Section, ...]:
    notes = TextBox(path=("notes",), label=tr("Notes"), bare=True, value=sheet.notes, lines=3)
    fields = (notes, creation_mark(sheet.in_creation))
    return (Section(id="notes", title=tr("Notes"), span=12, fields=fields),)


def _built(definition: Definition) -> AnyGame:
    game: AnyGame = import_module(".building", __name__).build(GAME, definition)
    return game


GAME: Game[Sheet, State, Options, Pool, Person] = Game(
    id=OWN_GAME,
    title=tr("Another game"),
    pitch="",
    accent=("#3f5a8a", "#9db8e8"),
    sheet_type=Sheet,
    state_type=State,
    new_sheet=lambda: Sheet(in_creation=True),
    in_creation=lambda sheet: sheet.in_creation,
    sheet_sections=_notes,
    card=lambda sheet: (),
    summary=lambda sheet: "",
    headline=lambda sheet: "",
    load_actions=lambda: tuple(
        GameAction(id=key, label=label, place="time", run=lambda table, _: table)
        for key, label in ((NEW_SCENE, tr("New scene")), (NEW_SESSION, tr("New game session")))
    ),
    load_rolls=lambda: import_module(".roll.roll_rules", __name__).without_rulebook(),
    load_at_table=lambda: AtTable(settings_title=tr("Shared by the table")),
    people=PeopleRules(values_type=Person, fields=lambda table, person: (), influences=lambda person: ()),
    content={},
    load_house_rules=lambda: HouseRules(figures=(), make=lambda house: GAME, sample_odds=lambda house: ()),
    from_definition=_built,
)
