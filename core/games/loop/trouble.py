"""Extended Trouble: every Kid rolls once against one threat."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from msgspec.structs import replace

from core.documents import new_id
from core.entry import Entry, added_in_secret
from core.errors import Refusal
from core.fields import Answers, Chips, Choice, Counter, Field, Note, Option, TextBox
from core.game import WORDS, Verb
from core.games.loop import sheet
from core.games.loop.growth import condition_options
from core.games.loop.state import LoopTable, LoopVerb, Share, Trouble
from core.table import person_options
from core.text import Words, tr, trn
from core.values import Path, typed

Standing = Literal["rolling", "won", "buying", "partial", "lost"]

RESULTS: dict[str, Words] = {
    "won": tr("The Kids win"),
    "partial": tr("A partial win"),
    "lost": tr("The Kids lose"),
}


def current(table: LoopTable) -> Trouble | None:
    return table.state.trouble if table.state else None


def public(table: LoopTable, log: Callable[[], Iterable[Entry[Any, Any]]]) -> Trouble | None:
    """Without the successes of secret rolls, which the total would give away."""
    if (trouble := current(table)) is None:
        return None
    return replace(trouble, shares=tuple(one for one in trouble.shares if not added_in_secret(one, log())))


def waiting(table: LoopTable, trouble: Trouble) -> list[str]:
    """The Kids who have yet to roll. One who has left the campaign holds no one up."""
    return [kid for kid in trouble.kids if trouble.awaits(kid) and table.find(kid)]


def standing(table: LoopTable, trouble: Trouble) -> Standing:
    if trouble.result:
        return trouble.result
    if trouble.rolled >= trouble.threat:
        return "won"
    if waiting(table, trouble):
        return "rolling"
    if 2 * trouble.rolled < trouble.threat:
        return "lost"
    return "partial" if trouble.total >= trouble.threat else "buying"


def explanation(table: LoopTable, trouble: Trouble) -> Words:
    now = standing(table, trouble)
    if now == "rolling":
        return trn("{n} Kid has yet to roll.", "{n} Kids have yet to roll.", len(waiting(table, trouble)))
    if now == "buying":
        return trn(
            "{n} success short. Each condition taken buys one, toward a partial win.",
            "{n} successes short. Each condition taken buys one, toward a partial win.",
            trouble.threat - trouble.total,
        )
    return RESULTS[now]


def why_no_buying(table: LoopTable, trouble: Trouble, character_id: str | None) -> Words:
    kid = table.find(character_id)
    if standing(table, trouble) != "buying":
        return tr(
            "Successes are bought once all have rolled, with at least half of the threat but short of it."
        )
    if kid is None or kid.id not in trouble.kids:
        return tr("This Kid is not part of the Trouble.")
    return tr("Already Broken.") if kid.sheet.broken else ""


def _with(table: LoopTable, trouble: Trouble | None) -> LoopTable:
    if table.state is None:
        raise Refusal(tr("This needs a campaign."))
    return table.with_state(replace(table.state, trouble=trouble))


def _open(table: LoopTable) -> Trouble:
    trouble = current(table)
    if trouble is None or trouble.result:
        raise Refusal(tr("No Extended Trouble is under way."))
    return trouble


def add_share(table: LoopTable, successes: int) -> LoopTable:
    trouble = _open(table)
    if table.actor_id is None or not trouble.awaits(table.actor_id):
        raise Refusal(tr("Each Kid in the Trouble rolls once."))
    return _with(table, replace(trouble, shares=(*trouble.shares, Share(table.actor_id, successes))))


def _ask_start(table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    kids = tuple(answers.get("kids", (one.id for one in table.party)))
    factors = tuple(Option(factor, f"× {factor} = {factor * len(kids)}") for factor in (2, 3, 4))
    return (
        TextBox(path=(WORDS,), label=tr("What is at stake"), value=answers.get(WORDS, "")),
        Chips(path=("kids",), label=tr("Kids"), value=kids, options=person_options(table.party)),
        Choice(
            path=("factor",), label=tr("Threat"), value=answers.get("factor", 2), options=factors, chips=True
        ),
    )


def _start(table: LoopTable, answers: Answers) -> LoopTable:
    if (trouble := current(table)) and not trouble.result:
        raise Refusal(tr("An Extended Trouble is already under way."))
    if not answers["kids"]:
        raise Refusal(tr("Choose at least one Kid."))
    return _with(
        table, Trouble(id=new_id(), name=answers[WORDS], factor=answers["factor"], kids=answers["kids"])
    )


def _ask_purchase(table: LoopTable, answers: Answers) -> tuple[Field, ...]:
    options = condition_options(table.own_sheet)
    value = answers.get("condition", options[0].id)
    return (Choice(path=("condition",), label=tr("Condition"), value=value, options=options, chips=True),)


def _buy(table: LoopTable, answers: Answers) -> LoopTable:
    trouble = _open(table)
    if reason := why_no_buying(table, trouble, table.actor_id):
        raise Refusal(reason)
    table = table.update(table.actor_id, lambda kid: sheet.take_condition(kid, answers["condition"]))
    return _with(table, replace(trouble, bought=trouble.bought + 1))


def _ask_end(table: LoopTable, _: Answers) -> tuple[Field, ...]:
    """Nothing, unless ending it now would lose what can still be won."""
    trouble = _open(table)
    if standing(table, trouble) in RESULTS:
        return ()
    return (
        Note(path=("standing",), label=tr("Extended Trouble"), bare=True, value=explanation(table, trouble)),
    )


def _end(table: LoopTable, _: Answers) -> LoopTable:
    trouble = _open(table)
    now = standing(table, trouble)
    return _with(table, replace(trouble, result=now if now in RESULTS else "lost"))


def explain_state(path: Path, before: Any, after: Any) -> Words:
    try:
        if path == ("trouble",) and after:
            return tr("Threat {threat}", threat=typed(after, Trouble).threat)
        if path == ("trouble", "shares"):
            gained = sum(one["successes"] for one in after) - sum(one["successes"] for one in before)
        elif path == ("trouble", "bought"):
            gained = after - before
        else:
            return RESULTS.get(after, "") if path == ("trouble", "result") else ""
        return (
            trn("{n} success against the Trouble", "{n} successes against the Trouble", gained)
            if gained >= 0
            else ""
        )
    except (Refusal, LookupError, TypeError):
        return ""


VERBS: tuple[LoopVerb, ...] = (
    Verb(
        id="trouble_start",
        label=tr("Extended Trouble"),
        hint=tr("Each Kid rolls once. Reach the threat to win; under half of it, the Kids lose."),
        place="panel",
        ask=_ask_start,
        run=_start,
    ),
    Verb(
        id="trouble_tell",
        label=tr("Successes announced"),
        place="panel",
        ask=lambda _, answers: (
            Counter(path=("successes",), label=tr("Successes"), value=answers.get("successes", 0), most=61),
        ),
        run=lambda table, answers: add_share(table, answers["successes"]),
    ),
    Verb(id="trouble_buy", label=tr("Buy a success"), place="panel", ask=_ask_purchase, run=_buy),
    Verb(id="trouble_end", label=tr("End of the Trouble"), place="panel", ask=_ask_end, run=_end),
    Verb(
        id="trouble_clear",
        label=tr("Put the Trouble away"),
        place="panel",
        run=lambda table, _: _with(table, None),
    ),
)
