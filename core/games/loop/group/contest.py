"""Kid against Kid, at the table: both roll, and the most successes wins."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from core.games.loop.group.trouble import tell_and_buy
from core.games.loop.sheet_actions import take_chosen
from core.games.loop.state import LoopAction, LoopTable, Score, emptied
from core.games.loop.variant import Variant
from core.model.documents import new_id, shown_name
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.log.entry import Deed
from core.model.text import DisplayText, tr, trn
from core.model.values import Json, typed
from core.rules.game import GameAction

OUTCOME_NAMES: dict[str, DisplayText] = {"win": tr("wins"), "lose": tr("Lose"), "tie": tr("Tie")}


class Contest(Struct, frozen=True):
    scores: tuple[Score, ...]

    @property
    def kids(self) -> tuple[str, str]:
        return self.scores[0].character, self.scores[0].rival

    def rival_of(self, character_id: str | None) -> str:
        return self.kids[character_id == self.kids[0]]

    def roll_of(self, character_id: str | None) -> Score | None:
        return next((one for one in self.scores if one.character == character_id and not one.bought), None)

    def awaits(self, character_id: str | None) -> bool:
        return character_id in self.kids and self.roll_of(character_id) is None

    @property
    def dice_tied(self) -> bool:
        first, second = map(self.roll_of, self.kids)
        return first is not None and second is not None and first.successes == second.successes

    def total(self, character_id: str) -> int:
        """Bought successes count only as long as the rolls are tied, since a roll can be corrected."""
        counted = (one for one in self.scores if self.dice_tied or not one.bought)
        return sum(one.successes for one in counted if one.character == character_id)

    @property
    def winner(self) -> str | None:
        if any(map(self.awaits, self.kids)) or len(set(map(self.total, self.kids))) == 1:
            return None
        return max(self.kids, key=self.total)


def current(table: LoopTable) -> Contest | None:
    scores = table.state.scores if table.state else ()
    return Contest(tuple(one for one in scores if one.contest == scores[-1].contest)) if scores else None


def awaiting(table: LoopTable, rival: str) -> Contest | None:
    """The contest that waits for the actor's roll against that Kid."""
    contest = current(table)
    if contest and contest.awaits(table.actor_id) and contest.rival_of(table.actor_id) == rival:
        return contest
    return None


def to_beat(table: LoopTable, rival: str) -> int | None:
    """None until the rival has rolled."""
    contest = awaiting(table, rival)
    score = contest.roll_of(rival) if contest else None
    return score.successes if score else None


def name_of(variant: Variant, table: LoopTable, character_id: str) -> DisplayText:
    """Where the sheet is missing, as in a player's copy, the name that the Kid rolled under."""
    if kid := table.find(character_id):
        return shown_name(kid.name)
    scores = table.state.scores if table.state else ()
    named = next((one.name for one in scores if one.character == character_id), "")
    return named or tr("The other {kid}", kid=variant.kid)


def explanation(variant: Variant, table: LoopTable, contest: Contest) -> DisplayText:
    if late := next(filter(contest.awaits, contest.kids), None):
        return tr("{name} has yet to roll.", name=name_of(variant, table, late))
    if contest.winner is None and not variant.pushes:
        return tr("A tie. Each may buy successes with conditions. If that fails, something interrupts them.")
    if contest.winner is None:
        return tr(
            "A tie. Each may push, then buy successes with conditions. "
            "If that fails, something interrupts them."
        )
    name = name_of(variant, table, contest.winner)
    if contest.dice_tied:
        return tr("{name} wins, unless the other buys a success too.", name=name)
    return tr("{name} wins.", name=name)


def why_no_buying(
    variant: Variant, table: LoopTable, contest: Contest, character_id: str | None
) -> DisplayText:
    kid = table.find(character_id)
    if kid is None or kid.id not in contest.kids or not contest.dice_tied:
        return tr("Successes are bought only by two {kids} whose rolls are tied.", kids=variant.kids)
    if contest.winner == kid.id:
        return tr("This {kid} is already ahead.", kid=variant.kid)
    return tr("Already Broken.") if kid.sheet.broken else ""


def _with(table: LoopTable, score: Score) -> LoopTable:
    state = table.own_state
    return table.with_state(replace(state, scores=(*state.scores, score)))


def add_roll(table: LoopTable, rival: str, successes: int) -> LoopTable:
    """Answers the contest that waits for this roll, or else starts one."""
    if table.actor is None:
        raise Refusal(tr("Choose a character first."))
    contest = awaiting(table, rival)
    contest_id = contest.scores[0].contest if contest else new_id()
    score = Score(
        contest=contest_id,
        character=table.actor.id,
        name=table.actor.name,
        rival=rival,
        successes=successes,
        entry=table.entry_id,
    )
    return _with(table, score)


def _open(table: LoopTable) -> Contest:
    if (contest := current(table)) is None:
        raise Refusal(tr("No contest is under way."))
    return contest


def _tell(variant: Variant, table: LoopTable, answers: Answers) -> LoopTable:
    contest = _open(table)
    if not contest.awaits(table.actor_id):
        raise Refusal(tr("Each of the two {kids} rolls once.", kids=variant.kids))
    return add_roll(table, contest.rival_of(table.actor_id), answers.number("successes"))


def _buy(variant: Variant, table: LoopTable, answers: Answers) -> LoopTable:
    contest = _open(table)
    if reason := why_no_buying(variant, table, contest, table.actor_id):
        raise Refusal(reason)
    rolled = contest.roll_of(table.actor_id)
    assert rolled is not None
    return _with(
        take_chosen(variant, table, answers), replace(rolled, successes=1, bought=True, entry=table.entry_id)
    )


def outcome(variant: Variant, table: LoopTable, _: Answers) -> tuple[Deed, ...]:
    """Nothing for a contest that one Kid never answered."""
    contest = current(table)
    if contest is None or any(map(contest.awaits, contest.kids)):
        return ()
    totals = "–".join(map(str, sorted(map(contest.total, contest.kids), reverse=True)))
    sources = tuple(score.entry for score in contest.scores if score.entry)
    if contest.winner is None:
        return (Deed("tie", words=totals, sources=sources),)
    sides = {"win": contest.winner, "lose": contest.rival_of(contest.winner)}
    return tuple(
        Deed(kind, str(name_of(variant, table, kid)), totals, kid, sources) for kind, kid in sides.items()
    )


def explain(variant: Variant, before: Json, after: Json) -> DisplayText:
    """Tells the one score that was added, and not who wins, which a secret roll may decide."""
    old, new = (typed(rows, tuple[Score, ...]) for rows in (before, after))
    if len(new) <= len(old):
        return ""
    return trn(
        "That makes {n} success against the other {kid}.",
        "That makes {n} successes against the other {kid}.",
        new[-1].successes,
        kid=variant.kid,
    )


def actions(variant: Variant) -> tuple[LoopAction, ...]:
    return (
        *tell_and_buy(variant, "contest", partial(_tell, variant), partial(_buy, variant)),
        GameAction(
            id="contest_end",
            label=tr("End of the contest"),
            place="panel",
            resets=True,
            deeds=partial(outcome, variant),
            deed_names=OUTCOME_NAMES,
            run=lambda table, _: emptied(table, "scores"),
        ),
    )
