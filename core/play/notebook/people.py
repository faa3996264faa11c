"""The notebook's people: their game values, their names, and how they bear on a roll."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from core.model.changes import Change, patches_between
from core.model.documents import Page
from core.model.forms.fields import ActionButton, Choice, Field, FieldValue, Option, TextBox
from core.model.kinds import PAGE
from core.model.log.entry import AnyEntry, Involved
from core.model.markdown.links import linked_ids
from core.model.text import DisplayText, join, tr
from core.model.values import Stored, plain_fields, set_at
from core.play.notebook.notebook import target_of
from core.play.roster.roster import named
from core.play.roster.title_links import keeping_links
from core.rules.game import AnyGame
from core.rules.people import Influence
from core.rules.slots import AGAINST, HELPED_BY
from core.storage.library import LogScope
from core.workspace import Workspace

# The paths of the two fields that a roll's form gains, by whether the person helps.
ROLL_PATHS = {False: ("notebook", AGAINST), True: ("notebook", HELPED_BY)}
# How many of the log's entries are looked through for the people met lately.
_RECENT = 20


class PersonInRoll(Struct, frozen=True):
    # Its texts may be left out.
    page: Page
    influence: Influence

    @property
    def id(self) -> str:
        return f"{self.page.id}:{self.influence.id}"

    @property
    def logged(self) -> Involved:
        return Involved(self.page.id, self.page.name, self.influence.helps)


def is_npc(page: Page) -> bool:
    """The people of a player's diary have no game values."""
    return page.category == "person" and page.campaign is not None


def _values(game: AnyGame, page: Page) -> Stored:
    return page.person or game.people.values_type()


def value_fields(workspace: Workspace, page: Page) -> tuple[Field, ...]:
    game = workspace.game_of(page)
    return game.people.fields(workspace.table(page.campaign), _values(game, page)) if is_npc(page) else ()


def edit_value(workspace: Workspace, page_id: str, field: Field, value: FieldValue) -> None:
    """`field` comes from `value_fields`."""
    field.check(value)
    page = workspace.get(PAGE, page_id)
    after = replace(page, person=set_at(_values(workspace.game_of(page), page), field.path, value))
    label = tr("Edit {field} ({name})", field=field.label, name=named(page))
    burst = f"{page.id}:{('person', *field.path)}" if isinstance(field, TextBox) else ""
    workspace.apply(Change(label, patches_between(page, after), merge=burst))


def _influences(game: AnyGame, page: Page) -> tuple[Influence, ...]:
    return game.people.influences(_values(game, page)) if is_npc(page) else ()


def values_in_words(workspace: Workspace, page: Page) -> str:
    return str(join(one.label for one in _influences(workspace.game_of(page), page)))


def actions(workspace: Workspace, page: Page) -> tuple[ActionButton, ...]:
    game = workspace.game_of(page)
    return game.people.actions(workspace.table(page.campaign), _values(game, page)) if is_npc(page) else ()


def ways_to_roll(game: AnyGame, page: Page) -> list[PersonInRoll]:
    """Anyone can be rolled against, even with no value."""
    found = _influences(game, page)
    if is_npc(page) and all(one.helps for one in found):
        found = (Influence(id="", label=""), *found)
    return [PersonInRoll(page, one) for one in found]


def offered(workspace: Workspace, campaign_id: str) -> list[PersonInRoll]:
    pages = workspace.pages_without_texts(
        one for one in workspace.listed_pages(campaign_id) if one.category == "person"
    )
    game = workspace.game_of(workspace.campaign(campaign_id))
    return [way for page in pages for way in ways_to_roll(game, page)]


def chosen_in(entry: AnyEntry, everyone: list[PersonInRoll]) -> dict[bool, str]:
    """The ids of the entry's people who are still offered, by whether they help."""
    options = plain_fields(entry.roll.options) if entry.roll else {}
    involved = {(one.page, one.helps) for one in entry.people}
    found = [one for one in everyone if (one.page.id, one.influence.helps) in involved]
    # Of a person's influences, the last one here wins: one that the roll's options agree with.
    found.sort(key=lambda one: all(options.get(key) == value for key, value in one.influence.preset.items()))
    return {one.influence.helps: one.id for one in found}


def page_id_of(person_id: str) -> str:
    """From a `PersonInRoll.id`."""
    return person_id.rpartition(":")[0]


def likely(workspace: Workspace, campaign_id: str, open_page: str) -> list[str]:
    """Ids, likeliest first: the open page, what it links to, then the people of the latest rolls."""
    page = target_of(workspace, open_page) if open_page else None
    near = (page.id, *linked_ids(f"{page.text}\n\n{page.gm_text}")) if PAGE.holds(page) else ()
    log = workspace.log(LogScope(campaign_id), limit=_RECENT)
    return list(dict.fromkeys((*near, *(one.page for entry in log for one in entry.people))))


def roll_fields(everyone: list[PersonInRoll], chosen: Mapping[bool, str]) -> tuple[Choice, ...]:
    """Whom a roll is against, and who helps. Each is left out where the notebook has no such person."""

    def choice(helps: bool, label: DisplayText) -> Choice:
        options = [
            Option(one.id, join((named(one.page), one.influence.label)))
            for one in everyone
            if one.influence.helps == helps
        ]
        return Choice(
            path=ROLL_PATHS[helps],
            label=label,
            hint=tr("A person of the notebook. Players read the name only if they know that page."),
            value=next((one.id for one in options if one.id == chosen.get(helps)), ""),
            options=(Option("", "—"), *options),
        )

    both = (choice(False, tr("Against")), choice(True, tr("Helped by")))
    return tuple(one for one in both if len(one.options) > 1)


def random_name(workspace: Workspace, page: Page) -> str:
    """One that no page and no character of the campaign bears, while any is free."""
    owner_id = PAGE.owner_of(page) or ""
    taken = {header.name for header in (*workspace.owned(PAGE, owner_id), *workspace.members(owner_id))}
    return workspace.game_of(page).random_name(taken)


def draw_name(workspace: Workspace, page: Page) -> str:
    """Gives the person a random name, and returns it. It is its own Undo, apart from a title just typed."""
    name = random_name(workspace, page)
    patches = keeping_links(workspace, patches_between(page, replace(page, name=name)))
    workspace.apply(Change(tr("Rename {name}", name=named(page)), patches))
    return name
