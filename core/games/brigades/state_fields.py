"""How a campaign's level, Hub, avatars and weak points are laid out on the table."""

from functools import partial

from core.games.brigades.sheet import CampaignLevel
from core.games.brigades.state import Avatar, BrigadesState, WeakPoint, hub_path
from core.games.brigades.terms import BASES, CAMPAIGN_LEVELS, HUB, RANKS
from core.games.brigades.variant import Variant
from core.model.forms.fields import Choice, Counter, Field, Group, Option
from core.model.text import join, tr
from core.rules.kept_values import added_levels, kept_levels
from core.rules.record_fields import RecordFields, RowKind

RANK_HINT = tr("An avatar never rolls: its rank is an obstacle.")


def rank_options(variant: Variant) -> tuple[Option, ...]:
    return tuple(
        Option(key, join((name, variant.level_name(level, -1))), who)
        for key, (name, level, who) in RANKS.items()
    )


def level_choice(variant: Variant, level: CampaignLevel, hidden: bool = False) -> Choice:
    def option(number: int, key: str) -> Option:
        sides = variant.four_r[key]
        hint = tr("Level {number} of 4: a creative gesture adds a d{sides}.", number=number, sides=sides)
        return Option(key, f"{CAMPAIGN_LEVELS[key]} (d{sides})", hint)

    return Choice(
        path=("level",),
        label=tr("Campaign level"),
        hint=tr("It sets the size of the 4R die."),
        value=level,
        options=tuple(map(option, range(1, len(CAMPAIGN_LEVELS) + 1), CAMPAIGN_LEVELS)),
        hidden=hidden,
    )


def settings(variant: Variant, state: BrigadesState) -> tuple[Field, ...]:
    own = RecordFields(state)
    avatars = tr("Each is offered as an obstacle in the rolls. Players do not see this list.")
    avatar = RowKind(Avatar(), tr("Avatar’s name"), tr("Add an avatar"), partial(_avatar_cells, variant))
    learnt = tr("What the Brigade has learnt by watching the Autorité.")
    return (
        level_choice(variant, state.level),
        *_hub(variant, state),
        own.rows("avatars", tr("Avatars of the Autorité"), avatar, hint=avatars),
        own.rows(
            "weak_points", tr("Known weak points"), _WEAK_POINT, hint=learnt, hidden=not state.weak_points
        ),
    )


def _hub(variant: Variant, state: BrigadesState) -> tuple[Field, ...]:
    hub = state.hub
    name = RecordFields(hub, ("hub",)).bare_text("name", HUB, hint=tr("Where does the Brigade meet?"))
    capitals = tuple(
        Counter(
            path=hub_path(key),
            label=tr("The Hub’s {capital}", capital=variant.base_name(key)),
            value=hub.capital(key),
            caption=variant.base_name(key),
            hint=tr("What the Brigade holds in common: {domain}.", domain=base.domain or base.name),
            advice=variant.over_the_most(hub.capital(key)),
            most=max(variant.max_base, hub.capital(key)),
            hidden=key not in variant.bases,
        )
        for key, base in {**BASES, **variant.bases}.items()
        if key != "exp"
    )
    return (
        Group(path=("hub_name",), label=HUB, bare=False, fields=(name,)),
        Group(path=("hub_capitals",), label=tr("The Hub’s capitals"), bare=False, fields=capitals),
        kept_levels("hub_kept", variant.levels(state, hub.capital, variant.dropped(hub.added))),
        added_levels(
            ("hub", "added"), tr("The Hub’s capitals"), variant.levels(state, hub.capital, hub.added)
        ),
    )


def _avatar_cells(variant: Variant, row: RecordFields, _: Avatar) -> tuple[Field, ...]:
    rank = row.choice("rank", tr("Avatar’s rank"), rank_options(variant), bare=True, hint=RANK_HINT)
    return (row.bare_text("name", tr("Avatar’s name")), rank)


def _weak_point_cells(row: RecordFields, _: WeakPoint) -> tuple[Field, ...]:
    return (row.bare_text("words", tr("A weak point")),)


_WEAK_POINT = RowKind(WeakPoint(), tr("A weak point"), tr("Add a weak point"), _weak_point_cells)
