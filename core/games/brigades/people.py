"""A person of the notebook. With a rank, they are an avatar of the Autorité."""

from functools import partial
from typing import Literal

from core.games.brigades.sheet import Brigadiste
from core.games.brigades.state import BrigadesState, BrigadesTable, Rank
from core.games.brigades.state_fields import RANK_HINT, rank_options
from core.games.brigades.terms import RANKS
from core.games.brigades.variant import Variant
from core.model.forms.fields import Field, Option
from core.model.text import join, tr
from core.model.values import Stored
from core.rules.people import Influence, PeopleRules
from core.rules.record_fields import RecordFields


class Person(Stored, frozen=True):
    rank: Literal[Rank, ""] = ""


def _fields(variant: Variant, table: BrigadesTable, person: Person) -> tuple[Field, ...]:
    ranks = (Option("", tr("Not an avatar of the Autorité")), *rank_options(variant))
    return (RecordFields(person).choice("rank", tr("Avatar’s rank"), ranks, hint=RANK_HINT),)


def _influences(person: Person) -> tuple[Influence, ...]:
    if not person.rank:
        return ()
    name, level, _ = RANKS[person.rank]
    return (
        Influence(
            id="rank",
            label=join((name, f"N{level}"), " "),
            preset={"obstacle": person.rank, "avatar_name": ""},
        ),
    )


def people(variant: Variant) -> PeopleRules[Brigadiste, BrigadesState, Person]:
    return PeopleRules(values_type=Person, fields=partial(_fields, variant), influences=_influences)
