"""The games of a table's own that a new campaign or character can be given."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from core.games.own.colours import accents
from core.games.own.starting_points import starting_definition, starting_points
from core.model.changes import Change, patches_between
from core.model.definition import OWN_GAME, Definition, shown
from core.model.documents import Campaign, Character, DocumentHeader, Rulebook, new_id
from core.model.errors import Refusal
from core.model.kinds import CAMPAIGN
from core.model.text import DisplayText, tr
from core.play import rulebooks
from core.play.roster.roster import named
from core.rules.content import agreement_of
from core.rules.game import AnyGame
from core.workspace import Workspace


class OtherGame(Struct, frozen=True):
    """A starting point, or else a game that the library or a file holds."""

    # Only its title, its pitch and its colour are to be read.
    look: AnyGame
    origin: DisplayText
    point_id: str = ""
    rulebook: Rulebook | None = None


def of_rulebook(workspace: Workspace, rulebook: Rulebook, origin: DisplayText) -> OtherGame:
    """Refuses house rules, and a game that cannot be played."""
    if rulebook.game != OWN_GAME:
        raise Refusal(tr("it holds house rules for {game}", game=workspace.games[rulebook.game].title))
    return OtherGame(workspace.games.under(OWN_GAME, rulebook.rules), origin, rulebook=rulebook)


def other_games(workspace: Workspace) -> list[OtherGame]:
    """Those of the library, each once, then the starting points."""
    found: dict[str, OtherGame] = {}
    for rulebook in rulebooks.rulebooks(workspace, OWN_GAME):
        with suppress(Refusal):
            owner = rulebooks.owner_of(workspace, rulebook)
            game = of_rulebook(workspace, rulebook, named(owner) if owner else tr("Imported"))
            found.setdefault(game.look.version, game)
    blank = workspace.games[OWN_GAME]
    looks = (
        (one.id, replace(blank, title=one.name, pitch=one.pitch, accent=accents(one.colour)))
        for one in starting_points()
    )
    return [*found.values(), *(OtherGame(look, tr("Starting point"), key) for key, look in looks)]


def rules_of(game: OtherGame) -> Rulebook:
    """A starting point gets an id of its own each time, since each table will make it another game."""
    if game.rulebook:
        return game.rulebook
    rules: Definition = replace(starting_definition(game.point_id), id=f"{game.point_id}-{new_id()[:4]}")
    return Rulebook(id=new_id(), game=OWN_GAME, name=str(shown(rules.name)), rules=rules)


def campaigns_playing(workspace: Workspace, game: OtherGame) -> list[DocumentHeader]:
    """Those whose rules are that very game. A starting point has none yet."""
    own = (one for one in workspace.campaigns() if one.game == OWN_GAME and game.rulebook)
    played = ((one, workspace.game_listed(CAMPAIGN, one.id, one.game)) for one in own)
    return [one for one, other in played if other and other.version == game.look.version]


def has_sample(game: OtherGame) -> bool:
    return game.rulebook is None or bool(game.rulebook.rules.sample)


def create_with_sample(workspace: Workspace, name: str, rules: Rulebook) -> str:
    """Adds a campaign and its game's sample character, as one Undo. Returns the campaign's id."""
    from core.games.own.sample import sample_name, sample_sheet

    game = workspace.games.under(OWN_GAME, rules.rules)
    campaign = Campaign(id=new_id(), game=OWN_GAME, name=name, state=game.state_type())
    called = sample_name(game)
    sample = Character(
        id=new_id(),
        game=OWN_GAME,
        name=called,
        agreement=agreement_of(called),
        sheet=sample_sheet(game),
        campaign=campaign.id,
        colour=0,
    )
    patches = (*rulebooks.starting(workspace, campaign, rules), *patches_between(None, sample))
    workspace.apply(Change(tr("Create {name}", name=named(campaign)), patches))
    return campaign.id
