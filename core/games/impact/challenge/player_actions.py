"""What players do in a Challenge: announce an outcome, make its move, use a card."""

from functools import partial

from msgspec.structs import replace

from core.games.impact.challenge import board, earned_moves, moves
from core.games.impact.decks import playing
from core.games.impact.sheet import gain_bonus, gain_spark
from core.games.impact.state import Card, Challenge, Earned, ImpactAction, ImpactTable
from core.games.impact.terms import ALL_OUTCOMES, INTENTIONS, OUTCOMES
from core.games.impact.variant import Variant
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Field, TextBox, Toggle
from core.model.text import say, tr
from core.rules.game import WORDS, GameAction
from core.rules.record_fields import Questions


def _announce(variant: Variant, table: ImpactTable, answers: Answers) -> ImpactTable:
    board.running(table)
    intention = answers.text("intention", "act")
    if answers.text("outcome") not in OUTCOMES or intention not in INTENTIONS or intention in variant.hidden:
        raise Refusal(tr("Choose an outcome."))
    outcome = answers.one_of("outcome", ALL_OUTCOMES)
    if earned_moves.earned_by(variant, table, intention, outcome) is None:
        raise Refusal(tr("This outcome allows no move now."))
    return earned_moves.earn(variant, table, intention, outcome)


def _oldest(table: ImpactTable) -> tuple[Challenge, Earned]:
    """The Challenge without its oldest waiting move, and that move."""
    challenge = board.running(table)
    if not challenge.earned:
        raise Refusal(tr("No move is waiting."))
    return replace(challenge, earned=challenge.earned[1:]), challenge.earned[0]


def _earning_entry(table: ImpactTable, _: Answers) -> str | None:
    return _oldest(table)[1].entry


def _move(table: ImpactTable, answers: Answers) -> ImpactTable:
    challenge, earned = _oldest(table)
    move = next((one for one in moves.offered(challenge, earned) if one.id == answers.text("move")), None)
    if move is None:
        raise Refusal(tr("This outcome does not allow that move."))
    table = board.put(table, moves.made(challenge, move, answers.ids("cards")))
    if move is moves.BONUS_DIE:
        origin = say("The Challenge")
        table = table.update(earned.character, lambda sheet: gain_bonus(sheet, 1, origin, "next"))
    return table


def _hidden_card(table: ImpactTable, answers: Answers) -> Card:
    card = board.card_of(board.running(table), answers.text("card"))
    if card.place != "hidden":
        raise Refusal(tr("A Péripétie reveals a hidden card."))
    return card


def _ask_peripetie(_: ImpactTable, answers: Answers) -> tuple[Field, ...]:
    return (TextBox(path=(WORDS,), label=tr("What happens"), value=answers.text(WORDS), lines=2),)


def _peripetie(table: ImpactTable, answers: Answers) -> ImpactTable:
    return board.put(table, board.moved(board.running(table), _hidden_card(table, answers), "visible"))


def _visible_card(table: ImpactTable, answers: Answers) -> Card:
    card = board.card_of(board.running(table), answers.text("card"))
    if card.place != "visible":
        raise Refusal(tr("Only a visible card can be played."))
    return card


def _ask_discard(table: ImpactTable, answers: Answers, usually: bool) -> Toggle:
    stays = board.why_stays(board.running(table), _visible_card(table, answers))
    ask = Questions(answers, discard=usually and not stays)
    return ask.toggle(
        "discard", tr("The card is discarded"), hint=tr("The Intrigueur decides."), disabled=stays
    )


def _ask_play(variant: Variant, table: ImpactTable, answers: Answers) -> tuple[Field, ...]:
    card = _visible_card(table, answers)
    questions = playing.questions(variant, table, answers, card.face, real=not card.source)
    return (*questions, _ask_discard(table, answers, usually=False))


def _play(variant: Variant, table: ImpactTable, answers: Answers) -> ImpactTable:
    return playing.play(
        variant, _discarded_if_asked(table, answers), answers, _visible_card(table, answers).face
    )


def _discarded_if_asked(table: ImpactTable, answers: Answers) -> ImpactTable:
    return board.discard(table, _visible_card(table, answers)) if answers.flag("discard") else table


def _as_spark(table: ImpactTable, answers: Answers) -> ImpactTable:
    if not _visible_card(table, answers).bonus:
        raise Refusal(tr("Only a Bonus card can stand in for a Spark."))
    return _discarded_if_asked(table, answers).update(table.actor_id, gain_spark)


def actions(variant: Variant) -> tuple[ImpactAction, ...]:
    return (
        GameAction(
            id="challenge_announce",
            label=tr("Outcome announced"),
            place="panel",
            run=partial(_announce, variant),
        ),
        GameAction(
            id="challenge_move",
            label=tr("A move in the Challenge"),
            place="panel",
            run=_move,
            follows=_earning_entry,
        ),
        GameAction(
            id="challenge_pass",
            label=tr("A move passed up"),
            place="panel",
            run=lambda table, _: board.put(table, _oldest(table)[0]),
            follows=_earning_entry,
        ),
        GameAction(
            id="challenge_peripetie",
            label="Péripétie",
            hint=tr("A turn in the story reveals a card, with no roll."),
            place="panel",
            ask=_ask_peripetie,
            run=_peripetie,
        ),
        GameAction(
            id="challenge_play_card",
            label=tr("Play a card of the Challenge"),
            hint=tr("Anyone may play a visible card as if from their hand."),
            place="panel",
            ask=partial(_ask_play, variant),
            run=partial(_play, variant),
        ),
        GameAction(
            id="challenge_spark",
            label=tr("A Bonus card as a Spark"),
            hint=tr("The Spark goes on the sheet, ready for the roll."),
            place="panel",
            ask=lambda table, answers: (_ask_discard(table, answers, usually=True),),
            run=_as_spark,
        ),
    )
