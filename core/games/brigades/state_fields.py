"""How a campaign's level, Hub, avatars and weak points are laid out on the table."""

from core.games.brigades.sheet import MAX_BASE, CampaignLevel
from core.games.brigades.state import Avatar, BrigadesState, WeakPoint
from core.games.brigades.terms import BASES, CAMPAIGN_LEVELS, CAPITALS, HUB, LEVEL_HINTS, RANKS, level_name
from core.model.forms.fields import Choice, Field, Group, Option
from core.model.text import join, tr
from core.rules.record_fields import RecordFields, RowKind

RANK_HINT = tr("An avatar never rolls: its rank is an obstacle.")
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
    own = RecordFields(state)
    avatars = tr("Each is offered as an obstacle in the rolls. Players do not see this list.")
    learnt = tr("What the Brigade has learnt by watching the Autorité.")
    return (
        level_choice(state.level),
        *_hub(RecordFields(state.hub, ("hub",))),
        own.rows("avatars", tr("Avatars of the Autorité"), _AVATAR, hint=avatars),
        own.rows(
            "weak_points", tr("Known weak points"), _WEAK_POINT, hint=learnt, hidden=not state.weak_points
        ),
    )


def _hub(hub: RecordFields) -> tuple[Field, ...]:
    name = hub.bare_text("name", HUB, hint=tr("Where does the Brigade meet?"))
    capitals = tuple(
        hub.counter(
            key,
            tr("The Hub’s {capital}", capital=key.upper()),
            caption=key.upper(),
            hint=tr("What the Brigade holds in common: {domain}.", domain=BASES[key]),
            most=MAX_BASE,
        )
        for key in CAPITALS
    )
    return (
        Group(path=("hub_name",), label=HUB, bare=False, fields=(name,)),
        Group(path=("hub_capitals",), label=tr("The Hub’s capitals"), bare=False, fields=capitals),
    )


def _avatar_cells(row: RecordFields, _: Avatar) -> tuple[Field, ...]:
    rank = row.choice("rank", tr("Avatar’s rank"), RANK_OPTIONS, bare=True, hint=RANK_HINT)
    return (row.bare_text("name", tr("Avatar’s name")), rank)


def _weak_point_cells(row: RecordFields, _: WeakPoint) -> tuple[Field, ...]:
    return (row.bare_text("words", tr("A weak point")),)


_AVATAR = RowKind(Avatar(), tr("Avatar’s name"), tr("Add an avatar"), _avatar_cells)
_WEAK_POINT = RowKind(WeakPoint(), tr("A weak point"), tr("Add a weak point"), _weak_point_cells)
