"""What happens to Teens in play, where it differs from Kids."""

from msgspec.structs import replace

from core.games.flood.sheet import as_teen
from core.games.flood.variant import FloodVariant
from core.games.loop import sentences as kids
from core.games.loop.roll.pool import Options, Pool
from core.games.loop.sheet import Kid
from core.model.text import tr
from core.rules.sentences import Predicates, Sentences, changed_rows, quoted


def _scars(before: Kid, after: Kid) -> Predicates:
    for old, new in changed_rows(as_teen(before).scars, as_teen(after).scars):
        scar = new or old
        which = tr("the Scar {name}", name=quoted(scar.name)) if scar and scar.name.strip() else tr("a Scar")
        if new is None:
            yield tr("leaves behind {scar}", scar=which)
        elif old is None:
            yield tr("is marked by {scar}", scar=which)
        elif new.die != old.die and new.die:
            yield tr("throws a {face} for {scar}", face=new.die, scar=which)
            yield tr("pulls through") if new.die > new.risk else ""
        elif new.accepted != old.accepted:
            yield tr("accepts {scar}", scar=which) if new.accepted else tr("can use {scar} again", scar=which)
        elif new.name != old.name:
            # Only the roll that gave a Scar logs its words, just after telling of it.
            yield tr("names it {name}", name=quoted(new.name))


def sentences(variant: FloodVariant) -> Sentences[Kid, Options, Pool]:
    told = kids.sentences(variant)
    return replace(
        told,
        sheet={
            **told.sheet,
            "pride_used": lambda _, kid: [
                tr("faces their Shame") if kid.pride_used else tr("can face their Shame again")
            ],
            "scars": _scars,
            "removed": lambda _, kid: [tr("leaves play") if as_teen(kid).removed else tr("is back in play")],
            "was_broken": lambda *_: [],
        },
        in_story=(*told.in_story, "scar_die", "rescue", "erase_scars"),
    )
