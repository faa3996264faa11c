"""What happens in play, in sentences. They count the cards of a hand, and name none."""

from collections.abc import Callable
from functools import partial

from core.games.impact.challenge import log_text
from core.games.impact.roll.pool import Options, Pool
from core.games.impact.sheet import Sheet
from core.games.impact.terms import dice_name
from core.games.impact.variant import Variant
from core.model.documents import shown_name
from core.model.log.entry import AnyEntry
from core.model.text import DisplayText, join, tr, trn
from core.rules.sentences import Predicates, Sentences, changed_rows, quoted

# How each wound is taken, and healed.
_WOUNDS = {
    "light": (tr("takes a Light wound"), tr("recovers from a Light wound")),
    "serious": (tr("takes a Serious wound"), tr("recovers from a Serious wound")),
    "critical": (tr("takes a Critical wound"), tr("recovers from a Critical wound")),
}
# How each trait is gained, and lost.
_TRAITS: dict[str, Callable[[DisplayText], tuple[DisplayText, DisplayText]]] = {
    "marques": lambda name: (
        tr("gains the Marque {name}", name=name),
        tr("loses the Marque {name}", name=name),
    ),
    "backpack": lambda name: (tr("now carries {name}", name=name), tr("no longer carries {name}", name=name)),
}


def _named(predicate: DisplayText, name: str) -> DisplayText:
    return join((predicate, tr("({name})", name=quoted(name)) if name.strip() else ""), " ")


def _wounds(level: str, before: Sheet, after: Sheet) -> Predicates:
    taken, healed = _WOUNDS[level]
    for old, new in changed_rows(getattr(before, level), getattr(after, level)):
        if old and new and getattr(old, "fresh", False) and not new.fresh:
            yield tr("is rid of the D10 of a Light wound")
        elif new and not old:
            yield _named(taken, new.name)
        elif old and not new:
            yield _named(healed, old.name)


def _traits(key: str, before: Sheet, after: Sheet) -> Predicates:
    for old, new in changed_rows(getattr(before, key), getattr(after, key)):
        for row, lost in ((old, True), (new, False)):
            if row and row.name.strip():
                yield _TRAITS[key](quoted(row.name))[lost]


def _sparks(before: Sheet, after: Sheet) -> Predicates:
    if (gain := after.sparks - before.sparks) > 0:
        yield trn("gains a Spark", "gains {n} Sparks", gain)
    else:
        yield trn("spends a Spark", "spends {n} Sparks", -gain)


def _bonuses(before: Sheet, after: Sheet) -> Predicates:
    for old, new in changed_rows(before.bonuses, after.bonuses):
        if new and new.scope == "next":
            yield _named(tr("gets {dice} for the very next roll", dice=dice_name(new.dice)), new.origin)
        elif new:
            yield _named(tr("gets {dice} for the next linked roll", dice=dice_name(new.dice)), new.origin)
        elif old:
            yield _named(tr("no longer has a bonus of {dice}", dice=dice_name(old.dice)), old.origin)


def _hand(before: Sheet, after: Sheet) -> Predicates:
    old, new = ({card.id for card in sheet.whole_hand} for sheet in (before, after))
    if old - new:
        yield trn("parts with a card", "parts with {n} cards", len(old - new))
    if new - old:
        yield trn("receives a card", "receives {n} cards", len(new - old))


def _event(entry: AnyEntry, who: DisplayText) -> DisplayText:
    player = shown_name(entry.who) if entry.character else ""
    played = tr("{name} plays a card.", name=player) if player else tr("A card is played.")
    return {
        "challenge_concede": tr("{name} concedes.", name=who),
        "challenge_surpass": tr("The players try to surpass the Challenge."),
        "challenge_pass": tr("A move is passed up."),
        "challenge_peripetie": tr("A Péripétie shakes up the Challenge."),
        "challenge_spark": tr("A Bonus card serves as a Spark."),
        "challenge_play_card": played,
        "cards_play": played,
        "challenge_delete": tr("The Intrigueur drops a prepared Challenge."),
        "cards_edit": tr("The Intrigueur edits a deck."),
        "cards_deal": tr("The Intrigueur deals cards."),
        "cards_shuffle": tr("The Intrigueur shuffles a deck."),
        "cards_draw": tr("A card is drawn."),
        "cards_give": tr("A card changes hands."),
        "cards_discard": tr("A card is discarded."),
        "cards_recover": tr("A card is taken back from the discards."),
    }.get(entry.event, "")


def sentences(variant: Variant) -> Sentences[Sheet, Options, Pool]:
    return Sentences(
        sheet={
            **{level: partial(_wounds, level) for level in _WOUNDS},
            **{key: partial(_traits, key) for key in _TRAITS},
            "contusion": lambda _, one: [
                tr("takes a Contusion") if one.contusion else tr("shakes off a Contusion")
            ],
            "out": lambda _, one: [tr("is out of play") if one.out else tr("is back in play")],
            "overflow": lambda _, one: [tr("takes one wound too many") if one.overflow else ""],
            "sparks": _sparks,
            "bonuses": _bonuses,
            "hand": _hand,
            "cards": _hand,
            "in_creation": lambda _, one: [
                tr("goes back to creation") if one.in_creation else tr("is ready to play")
            ],
        },
        event=_event,
        in_story=(
            "challenge_concede",
            "challenge_surpass",
            "challenge_peripetie",
            "challenge_play_card",
            "cards_play",
        ),
        news=partial(log_text.news, variant),
        outcomes={
            "complication": (
                tr("manages it, but things get complicated"),
                tr("It is done, but things get complicated."),
            ),
            "opportunity": (tr("fails, but another way opens"), tr("It fails, but another way opens.")),
        },
    )
