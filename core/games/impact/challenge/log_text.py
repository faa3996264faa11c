"""A Challenge in words. The log never names a card that has stayed hidden."""

from collections.abc import Iterator

from core.games.impact.cards import CARD_KINDS
from core.games.impact.state import Card, Challenge, Earned, Kind, Row, Side, Surpass
from core.games.impact.terms import INTENTIONS, OUTCOMES, dice_name
from core.model.errors import Refusal
from core.model.text import DisplayText, excerpt, join, tr, trc, trn
from core.model.values import Json, Path, typed
from core.rules.roll import Tone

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


def outcome_name(earned: Earned) -> DisplayText:
    return join((INTENTIONS["manoeuvre"] if earned.manoeuvre else "", OUTCOMES[earned.outcome][0]))


def _shifted(before: str, after: str, count: int) -> DisplayText:
    if not before:
        return trn("{n} card added", "{n} cards added", count)
    if after == before:
        return trn("{n} card renamed", "{n} cards renamed", count)
    return {
        "": trn("{n} card removed", "{n} cards removed", count),
        "hidden": trn("{n} card turned face down", "{n} cards turned face down", count),
        "visible": trn("{n} card revealed", "{n} cards revealed", count),
        "discarded": trn("{n} hidden card discarded", "{n} hidden cards discarded", count)
        if before == "hidden"
        else trn("{n} visible card discarded", "{n} visible cards discarded", count),
        "players": trn("{n} card to the players", "{n} cards to the players", count),
        "side": trn("{n} card taken", "{n} cards taken", count),
        "intrigueur": trn("{n} card to the Intrigueur", "{n} cards to the Intrigueur", count),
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
        words, named = _shifted(was, now, len(labels)), join(labels, ", ")
        yield tr("{field}: {change}", field=words, change=named) if named else words


def _waiting(before: tuple[Earned, ...], after: tuple[Earned, ...]) -> DisplayText:
    return join(
        tr("A move to make ({outcome})", outcome=outcome_name(one)) for one in after if one not in before
    )


def _thrown(surpass: Surpass) -> DisplayText:
    faces = f"{dice_name(len(surpass.faces))} [{' '.join(map(str, surpass.faces))}]"
    return join((faces, tr("real dice") if surpass.real else ""))


def _explain_part(part: str | int, before: Json, after: Json) -> DisplayText:
    match part:
        case "cards":
            return join(_card_changes(typed(before, tuple[Card, ...]), typed(after, tuple[Card, ...])))
        case "earned":
            return _waiting(typed(before, tuple[Earned, ...]), typed(after, tuple[Earned, ...]))
        case "rows":
            old = typed(before, tuple[Row, ...])
            return join(excerpt(row.name, 40) for row in typed(after, tuple[Row, ...]) if row not in old)
        case "sides":
            known, sides = (typed(rows, tuple[Side, ...]) for rows in (before, after))
            return join(pile(side.name, len(side.cards)) for side in sides if side not in known)
        case "winner" if after:
            return _won_by(typed(after, str))
        case "name":
            return excerpt(typed(after, str), 80)
        case "kind":
            return next(label for kind, label in KINDS.items() if kind == after)
        case "columns":
            return tr("In columns") if after else tr("In rows")
        case "locked":
            return tr("Rows locked") if after else tr("Lock lifted")
        case "surpass" if after:
            return _thrown(typed(after, Surpass))
        case "result" if after and after != "side_won":
            return RESULTS[typed(after, str)][0]
    return ""


def explain_state(path: Path, before: Json, after: Json) -> DisplayText:
    try:
        if path == ("challenge",):
            challenge = typed(after or before, Challenge)
            return join((title(challenge), tally(challenge) if after else ""))
        if path == ("prepared",):
            # What is prepared stays a surprise, even in a log that is shared.
            old, new = (typed(rows, tuple[Challenge, ...]) for rows in (before, after))
            return trc("impact", "Preparation") if len(new) >= len(old) else ""
        return _explain_part(path[1], before, after) if len(path) == 2 else ""
    except (Refusal, LookupError, StopIteration):
        # The patches of an imported log entry can hold anything.
        return ""
