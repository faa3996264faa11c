"""A Challenge in words. The log never names a card that has stayed hidden."""

from collections.abc import Iterator

from core.games.impact.cards import CARD_KINDS
from core.games.impact.state import Card, Challenge, Earned, Kind, Row, Side, Surpass
from core.games.impact.terms import OUTCOMES, dice_name
from core.games.impact.variant import Variant
from core.model.changes import Patch
from core.model.errors import Refusal
from core.model.log.entry import AnyEntry
from core.model.text import DisplayText, enumerated, excerpt, join, sentence, tr, trn
from core.model.values import Json, Path, typed
from core.rules.roll import Tone
from core.rules.sentences import quoted

KINDS: dict[Kind, DisplayText] = {"obstacle": "Défi", "conflict": "Conflit", "competition": "Compétition"}
RESULTS: dict[str, tuple[DisplayText, Tone]] = {
    "won": (tr("The players win the Challenge"), "good"),
    "lost": (tr("The Intrigueur wins the Challenge"), "bad"),
    "draw": (tr("The Challenge ends in a draw"), "mixed"),
    "players_conceded": (tr("The players have conceded"), "bad"),
    "intrigueur_conceded": (tr("The Intrigueur has conceded: the players win"), "good"),
    "defeated": (tr("The Challenge is lost"), "bad"),
    "surpassed": (tr("The Challenge is surpassed"), "great"),
    "disaster": (tr("The Challenge is lost in a disaster"), "dire"),
}


def title(challenge: Challenge) -> DisplayText:
    kind = KINDS[challenge.kind]
    if len(challenge.rows) > 1:
        feminine = challenge.kind == "competition"
        kind = tr("Linked Compétition") if feminine else tr("Linked {kind}", kind=kind)
    return join((kind, excerpt(challenge.name, 80)))


def verdict(challenge: Challenge) -> tuple[DisplayText, Tone] | None:
    if challenge.result == "side_won":
        return _won_by(challenge.winner), "good"
    return RESULTS.get(challenge.result)


def _won_by(side: str) -> DisplayText:
    return tr("The Compétition goes to {side}", side=excerpt(side, 40))


def pile(name: DisplayText, count: int) -> DisplayText:
    return trn("{side}: {n} card", "{side}: {n} cards", count, side=excerpt(name, 30))


def tally(challenge: Challenge) -> DisplayText:
    hidden, visible = len(challenge.at("hidden")), len(challenge.at("visible"))
    return join((trn("{n} hidden", "{n} hidden", hidden), trn("{n} visible", "{n} visible", visible)))


def outcome_name(variant: Variant, earned: Earned) -> DisplayText:
    return join((variant.intentions["manoeuvre"] if earned.manoeuvre else "", OUTCOMES[earned.outcome][0]))


def _shifted(before: str, after: str, count: int) -> DisplayText:
    if not before:
        return trn("A card is added", "{n} cards are added", count)
    if after == before:
        return trn("A card is renamed", "{n} cards are renamed", count)
    return {
        "": trn("A card is removed", "{n} cards are removed", count),
        "hidden": trn("A card is turned face down", "{n} cards are turned face down", count),
        "visible": trn("A card is revealed", "{n} cards are revealed", count),
        "discarded": trn("A hidden card is discarded", "{n} hidden cards are discarded", count)
        if before == "hidden"
        else trn("A visible card is discarded", "{n} visible cards are discarded", count),
        "players": trn("The players take a card", "The players take {n} cards", count),
        "side": trn("A card is taken", "{n} cards are taken", count),
        "intrigueur": trn("The Intrigueur takes a card", "The Intrigueur takes {n} cards", count),
    }[after]


def _card_changes(before: tuple[Card, ...], after: tuple[Card, ...]) -> Iterator[DisplayText]:
    old, new = ({card.id: card for card in cards} for cards in (before, after))
    if after and old.keys().isdisjoint(new):
        # Another Challenge has taken the table.
        return
    changes: dict[tuple[str, str], list[str]] = {}
    for card_id, card in (old | new).items():
        if old.get(card_id) != new.get(card_id):
            was, now = (side[card_id].place if card_id in side else "" for side in (old, new))
            changes.setdefault((was, now), []).append(
                excerpt(card.label or (CARD_KINDS[card.kind].label if card.kind else ""), 30)
                if "visible" in (was, now)
                else ""
            )
    for (was, now), labels in changes.items():
        words, named = _shifted(was, now, len(labels)), enumerated(quoted(one) for one in labels if one)
        yield tr("{what}: {names}.", what=words, names=named) if named else sentence(words)


def _thrown(surpass: Surpass) -> DisplayText:
    dice, faces = dice_name(len(surpass.faces)), " ".join(map(str, surpass.faces))
    if surpass.real:
        return tr("The throw of {dice}, with real dice, gives [{faces}].", dice=dice, faces=faces)
    return tr("The throw of {dice} gives [{faces}].", dice=dice, faces=faces)


def _ending(result: Json, challenge: DisplayText) -> DisplayText:
    return {
        "won": tr("The players win {challenge}.", challenge=challenge),
        "lost": tr("The Intrigueur wins {challenge}.", challenge=challenge),
        "draw": tr("No one wins {challenge}: it is a draw.", challenge=challenge),
        "players_conceded": tr("The players concede {challenge}.", challenge=challenge),
        "intrigueur_conceded": tr(
            "The Intrigueur concedes {challenge}: the players win.", challenge=challenge
        ),
        "defeated": tr("The players lose {challenge}.", challenge=challenge),
        "surpassed": tr("The players surpass {challenge}.", challenge=challenge),
        "disaster": tr("The players lose {challenge}, and it is a disaster.", challenge=challenge),
    }.get(str(result), "")


def _named(name: str) -> DisplayText:
    return tr("the Challenge {name}", name=quoted(name)) if name.strip() else tr("the Challenge")


def _start(name: str) -> DisplayText:
    return (
        tr("The Challenge {name} begins.", name=quoted(name)) if name.strip() else tr("A Challenge begins.")
    )


def _explain_part(
    variant: Variant, part: str | int, before: Json, after: Json, name: str = ""
) -> Iterator[DisplayText]:
    """`name` is the Challenge's, where it is known."""
    match part:
        case "cards":
            yield from _card_changes(typed(before, tuple[Card, ...]), typed(after, tuple[Card, ...]))
        case "earned":
            waiting, earned = (typed(rows, tuple[Earned, ...]) for rows in (before, after))
            for one in earned:
                if one not in waiting:
                    yield tr("A move is to be made ({outcome}).", outcome=outcome_name(variant, one))
        case "rows":
            old, new = (typed(rows, tuple[Row, ...]) for rows in (before, after))
            if names := enumerated(quoted(row.name) for row in new if row.name and row not in old):
                yield tr("The Challenge now includes {names}.", names=names)
        case "sides":
            known, sides = (typed(rows, tuple[Side, ...]) for rows in (before, after))
            for side in sides:
                if side not in known:
                    count, own = len(side.cards), quoted(side.name)
                    yield trn(
                        "The side {side} has {n} card.", "The side {side} has {n} cards.", count, side=own
                    )
        case "winner" if after:
            yield tr(
                "The side {side} wins {challenge}.", side=quoted(typed(after, str)), challenge=_named(name)
            )
        case "result" if after:
            yield _ending(after, _named(name))
        case "id" if isinstance(after, str):
            yield _start(name)
        case "name" if after:
            yield tr("The Challenge is now called {name}.", name=quoted(typed(after, str)))
        case "kind":
            kinds = (label for kind, label in KINDS.items() if kind == after)
            yield from (tr("The Challenge changes kind: {kind}.", kind=label) for label in kinds)
        case "columns":
            yield tr("The cards are laid in columns.") if after else tr("The cards are laid in rows.")
        case "locked":
            yield tr("The lock is put back.") if after else tr("The lock is lifted.")
        case "surpass" if after:
            yield _thrown(typed(after, Surpass))


def news(variant: Variant, entry: AnyEntry, patch: Patch) -> DisplayText:
    """The start and the end of a Challenge, by its name."""
    match patch.path:
        case ("state", "challenge") if patch.after:
            return explain_state(variant, ("challenge",), patch.before, patch.after)
        case ("state", "challenge", "id" | "winner" | "result" as part):
            return join(_explain_part(variant, part, patch.before, patch.after, entry.about), " ")
    return ""


def explain_state(variant: Variant, path: Path, before: Json, after: Json) -> DisplayText:
    try:
        if path == ("challenge",):
            challenge = typed(after or before, Challenge)
            if after:
                return _start(challenge.name)
            return tr("The Intrigueur puts {challenge} away.", challenge=_named(challenge.name))
        if path == ("prepared",):
            # What is prepared stays a surprise, even in a log that is shared.
            old, new = (typed(rows, tuple[Challenge, ...]) for rows in (before, after))
            return tr("The Intrigueur prepares a Challenge.") if len(new) >= len(old) else ""
        return join(_explain_part(variant, path[1], before, after), " ") if len(path) == 2 else ""
    except (Refusal, LookupError):
        # The patches of an imported log entry can hold anything.
        return ""
