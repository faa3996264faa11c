"""What a successful roll gives: its effects and questions, and what they put on the sheets."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from core.games.loop.roll import effects
from core.games.loop.roll.pool import ailments, purpose
from core.games.loop.roll.roll_steps import LoopRoll, successes
from core.games.loop.sheet import MAX_BONUS, MAX_PASSED, Item, KeptDice, Kid, Relationship
from core.games.loop.state import LoopConsequence, LoopTable
from core.games.loop.variant import Variant
from core.model.documents import shown_name
from core.model.log.rolls import Decision
from core.model.rows import ListRow
from core.model.text import DisplayText, agreed, enumerated, say, signed, tr, trn
from core.rules.roll import Consequence, Offer
from core.rules.table import person_options, someone_else


def rewards(variant: Variant, table: LoopTable, roll: LoopRoll) -> Iterator[LoopConsequence]:
    if not (effect_ids := effects.apply_to(roll)):
        return
    making = purpose(roll.options) == "make"
    spare = successes(roll) - roll.options.needed
    budget = min(spare, MAX_BONUS - 1) if making else spare
    limits = {
        "insight": len(effects.QUESTIONS.get(roll.options.trait, ())) - effects.FREE_QUESTIONS,
        "serves": MAX_BONUS,
        "heal_own": len(variant.mild_marked(table.own_sheet)),
        "heal_theirs": len(_other_ailments(variant, table, roll)),
    }
    offers = tuple(
        Offer(one, *effects.EFFECTS[one], most=most)
        for one in effect_ids
        if one not in variant.lacking_effects and (most := min(budget, limits.get(one, budget)))
    )
    if not offers:
        yield from _gains(variant, table, roll, ())
        return
    # Where every pick does the same, there is nothing to lose by taking them all.
    obvious = effect_ids[:budget] if making else effect_ids * budget if len(effect_ids) == 1 else ()
    yield Consequence(
        id="effects",
        label=tr("Effects"),
        note=tr("The GM may refuse one."),
        offers=offers,
        budget=budget,
        default=Decision(picks=obvious),
        follow_ups=lambda decision: _gains(variant, table, roll, decision.picks),
    )


def _gains(
    variant: Variant, table: LoopTable, roll: LoopRoll, picks: Sequence[str]
) -> Iterator[LoopConsequence]:
    options = roll.options
    if options.trait in effects.QUESTIONS:
        yield _questions(options.trait, picks.count("insight"))
    if purpose(options) == "make":
        yield _made(options.trait, 1 + len(picks))
    if purpose(options) == "comfort":
        yield _comforted(variant, table, options.patient, options.ailment)
    if dice := sum(pick in ("insight", "more", "serves") for pick in picks):
        yield _kept(variant.names[options.trait], min(MAX_BONUS, dice))
    heals = (
        (
            "heal_theirs",
            tr("What else heals for them"),
            options.patient,
            _other_ailments(variant, table, roll),
        ),
        ("heal_own", tr("What heals for you"), table.actor_id, variant.mild_marked(table.own_sheet)),
    )
    for key, label, character_id, marked in heals:
        if key in picks:
            offers = tuple(Offer(one, variant.names[one]) for one in marked)
            yield _healing(key, label, character_id, offers, picks.count(key))
    yield from (_passed(table, number) for number in range(picks.count("pass")))
    yield from map(_bond, range(picks.count("bond")))


def _questions(skill: str, bought: int) -> LoopConsequence:
    count = effects.FREE_QUESTIONS + bought
    return Consequence(
        id="questions",
        label=trn("Ask the GM {n} question", "Ask the GM {n} questions", count),
        note=trn("2 for the success, {n} for an effect", "2 for the success, {n} for effects", bought)
        if bought
        else "",
        offers=tuple(Offer(key, words) for key, words in effects.QUESTIONS[skill].items()),
        budget=count,
        chips=True,
    )


def _new_row(
    key: str, label: DisplayText, prompt: DisplayText, list_name: str, row: Callable[[str], ListRow]
) -> LoopConsequence:
    """Asks for a few words, and adds the `row` made from them to that list of the actor's sheet."""

    def add(table: LoopTable, decision: Decision) -> LoopTable:
        new = row(decision.words.strip())
        return table.update(
            table.actor_id, lambda kid: replace(kid, **{list_name: (*getattr(kid, list_name), new)})
        )

    return Consequence(id=key, label=label, prompt=prompt, apply=add)


def _made(skill: str, bonus: int) -> LoopConsequence:
    label = tr("Add an item at {bonus} to the sheet", bonus=signed(bonus))
    unnamed = say("Home-made contraption") if skill == "tinker" else say("Home-made program")
    return _new_row("made", label, tr("What you made"), "items", lambda name: Item(name or unnamed, bonus))


def _kept(skill: DisplayText, dice: int) -> LoopConsequence:
    label, prompt = (
        trn("Keep {n} die on the sheet", "Keep {n} dice on the sheet", dice),
        tr("What they are for"),
    )
    return _new_row("kept", label, prompt, "kept_dice", lambda name: KeptDice(name or str(skill), dice))


def _bond(number: int) -> LoopConsequence:
    label, bond = tr("Add a relationship"), say("A lasting bond")
    return _new_row(f"bond:{number}", label, tr("Who"), "relationships", lambda who: Relationship(who, bond))


def _without(kid: Kid, healed: Sequence[str]) -> Kid:
    return replace(kid, conditions=tuple(one for one in kid.conditions if one not in healed))


def _other_ailments(variant: Variant, table: LoopTable, roll: LoopRoll) -> tuple[str, ...]:
    return tuple(one for one in ailments(variant, table, roll.options.patient) if one != roll.options.ailment)


def _comforted(variant: Variant, table: LoopTable, patient: str, ailment: str) -> LoopConsequence:
    kid, condition = table.find(patient), variant.names.get(ailment, ailment)
    if kid is None:
        label = tr(
            "The other {kid} unmarks “{condition}”, on their own sheet", condition=condition, kid=variant.kid
        )
        return Consequence(id="comfort", label=label, required=True)
    return Consequence(
        id="comfort",
        label=tr(
            "{name} unmarks “{condition}”",
            name=shown_name(kid.name),
            condition=agreed(condition, kid.agreement),
        ),
        apply=lambda now, _: now.update(patient, lambda sheet: _without(sheet, (ailment,))),
    )


def _healing(
    key: str, label: DisplayText, character_id: str | None, marked: tuple[Offer, ...], count: int
) -> LoopConsequence:
    return Consequence(
        id=key,
        label=label,
        offers=marked,
        budget=count,
        chips=True,
        default=Decision(picks=tuple(one.id for one in marked[:count])),
        apply=lambda table, decision: table.update(character_id, lambda kid: _without(kid, decision.picks)),
    )


def _passed(table: LoopTable, number: int) -> LoopConsequence:
    friends = (one for one in table.party if one.id != table.actor_id and not one.sheet.broken)
    choices = (*person_options(friends), someone_else())
    return Consequence(
        id=f"pass:{number}",
        label=tr("Pass a success to"),
        choices=choices,
        default=Decision(choice=str(choices[0].id)),
        apply=lambda now, decision: now.update(
            decision.choice, lambda kid: replace(kid, passed=min(MAX_PASSED, kid.passed + 1))
        ),
    )


def in_words(roll: LoopRoll, bought: Sequence[str], asked: Sequence[str]) -> tuple[DisplayText, ...]:
    """For the log. An imported entry can hold ids that mean nothing, which are left out."""
    names = enumerated(
        trn("“{effect}”", "“{effect}” {n} times", bought.count(one), effect=effects.EFFECTS[one][0])
        for one in dict.fromkeys(bought)
        if one in effects.EFFECTS
    )
    known = effects.QUESTIONS.get(roll.options.trait, {})
    questions = [tr("“{name}”", name=known[one]) for one in asked if one in known]
    answered = trn(
        "The GM answers the question {questions}",
        "The GM answers the questions {questions}",
        len(questions),
        questions=enumerated(questions),
    )
    lines = (names and tr("The spare successes buy {effects}.", effects=names), answered if questions else "")
    return tuple(line for line in lines if line)
