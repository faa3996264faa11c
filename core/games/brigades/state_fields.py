"""How a campaign's level, Hub, avatars and weak points are laid out on the table."""

from core.games.brigades.sheet import MAX_BASE, CampaignLevel
from core.games.brigades.state import Avatar, BrigadesState, Hub, WeakPoint
from core.games.brigades.terms import BASES, CAMPAIGN_LEVELS, CAPITALS, HUB, LEVEL_HINTS, RANKS, level_name
from core.model.forms.fields import Choice, Counter, Field, Group, Option, Rows, TextBox
from core.model.text import join, tr

RANK_OPTIONS = tuple(
    Option(key, join((name, level_name(level, -1))), who) for key, (name, level, who) in RANKS.items()
)


def level_choice(level: CampaignLevel, hidden: bool = False) -> Choice:
    return Choice(
        path=("level",),
        label=tr("Campaign level"),
        hint=tr("It sets the size of the 4R die."),
        value=level,
        options=tuple(
            Option(key, f"{name} (d{sides})", LEVEL_HINTS[key])
            for key, (name, sides) in CAMPAIGN_LEVELS.items()
        ),
        hidden=hidden,
    )


def settings(state: BrigadesState) -> tuple[Field, ...]:
    return (level_choice(state.level), *_hub(state.hub), _avatars(state), _weak_points(state))


def _hub(hub: Hub) -> tuple[Field, ...]:
    name = TextBox(
        path=("hub", "name"), label=HUB, bare=True, value=hub.name, hint=tr("Where does the Brigade meet?")
    )
    capitals = tuple(
        Counter(
            path=("hub", key),
            label=tr("The Hub’s {capital}", capital=key.upper()),
            caption=key.upper(),
            hint=tr("What the Brigade holds in common: {domain}.", domain=BASES[key]),
            value=hub.capital(key),
            most=MAX_BASE,
        )
        for key in CAPITALS
    )
    return (
        Group(path=("hub_name",), label=HUB, bare=False, fields=(name,)),
        Group(path=("hub_capitals",), label=tr("The Hub’s capitals"), bare=False, fields=capitals),
    )


def _avatars(state: BrigadesState) -> Rows:
    rows = []
    for index, avatar in enumerate(state.avatars):
        label = tr("Avatar’s name")
        name = TextBox(path=("avatars", index, "name"), label=label, bare=True, value=avatar.name, hint=label)
        rank = Choice(
            path=("avatars", index, "rank"),
            label=tr("Avatar’s rank"),
            bare=True,
            hint=tr("An avatar never rolls: its rank is an obstacle."),
            value=avatar.rank,
            options=RANK_OPTIONS,
        )
        rows.append(Group(path=("avatars", index), label=label, fields=(name, rank)))
    return Rows(
        path=("avatars",),
        label=tr("Avatars of the Autorité"),
        hint=tr("Each is offered as an obstacle in the rolls. Players do not see this list."),
        value=state.avatars,
        rows=tuple(rows),
        blank=Avatar(),
        add_label=tr("Add an avatar"),
    )


def _weak_points(state: BrigadesState) -> Rows:
    label, rows = tr("A weak point"), []
    for index, point in enumerate(state.weak_points):
        words = TextBox(
            path=("weak_points", index, "words"), label=label, bare=True, value=point.words, hint=label
        )
        rows.append(Group(path=("weak_points", index), label=label, fields=(words,)))
    return Rows(
        path=("weak_points",),
        label=tr("Known weak points"),
        hint=tr("What the Brigade has learnt by watching the Autorité."),
        value=state.weak_points,
        rows=tuple(rows),
        blank=WeakPoint(),
        add_label=tr("Add a weak point"),
        hidden=not rows,
    )
