"""Setting the sides of a Compétition: their names, and who is on each."""

from msgspec.structs import replace

from core.games.impact.state import MAX_SIDES, Challenge, ImpactTable, Side
from core.model.documents import new_id, shown_name
from core.model.errors import Refusal
from core.model.forms.answers import Answers
from core.model.forms.fields import Chips, Counter, Field, TextBox
from core.model.text import excerpt, say, tr
from core.rules.table import person_options


def one_each(table: ImpactTable) -> tuple[Side, ...]:
    """A side for each player."""
    if not 2 <= len(table.party) <= MAX_SIDES:
        raise Refusal(tr("This takes from 2 to {most} players.", most=MAX_SIDES))
    return tuple(Side(id=new_id(), name=str(shown_name(one.name)), members=(one.id,)) for one in table.party)


def _answered(table: ImpactTable, challenge: Challenge, answers: Answers) -> list[Side]:
    """The sides as the answers have them, and otherwise as they are. A new one has no id yet."""
    known = {one.id for one in table.everyone}
    sides = []
    for index in range(min(MAX_SIDES, answers.number("count", len(challenge.sides) or 2))):
        side = challenge.sides[index] if index < len(challenge.sides) else Side(id="")
        members = tuple(one for one in answers.ids(f"members{index}", side.members) if one in known)
        sides.append(replace(side, name=answers.text(f"name{index}", side.name), members=members))
    return sides


def _usual_name(table: ImpactTable, side: Side, number: int) -> str:
    """Players read it, so it names no NPC."""
    names = [excerpt(shown_name(one.name), 30) for one in table.party if one.id in side.members]
    return ", ".join(names) or say("Side {number}", number=number)


def ask(table: ImpactTable, challenge: Challenge, answers: Answers) -> tuple[Field, ...]:
    sides = _answered(table, challenge, answers)
    fields: list[Field] = [
        Counter(
            path=("count",),
            label=tr("Sides, besides the Intrigueur"),
            hint=tr("With one side, all the players compete together."),
            value=len(sides),
            least=1,
            most=MAX_SIDES,
        )
    ]
    for index, side in enumerate(sides if len(sides) > 1 else ()):
        fields += (
            TextBox(
                path=(f"name{index}",),
                label=tr("Side {number}", number=index + 1),
                hint=_usual_name(table, side, index + 1),
                value=side.name,
            ),
            Chips(
                path=(f"members{index}",),
                label=tr("On side {number}", number=index + 1),
                bare=True,
                value=side.members,
                options=person_options(table.everyone),
            ),
        )
    return tuple(fields)


def chosen(table: ImpactTable, challenge: Challenge, answers: Answers) -> Challenge:
    """The Challenge with the sides that `ask` was given."""
    if challenge.kind != "competition":
        raise Refusal(tr("Only a Compétition has sides."))
    sides = _answered(table, challenge, answers)
    if len(sides) < 2:
        sides = []
    if any(side.cards for side in challenge.sides[len(sides) :]):
        raise Refusal(tr("A side that has taken cards cannot be removed."))
    members = [one for side in sides for one in side.members]
    if len(set(members)) < len(members):
        raise Refusal(tr("A character can be on one side only."))
    named = (
        replace(side, id=side.id or new_id(), name=side.name.strip() or _usual_name(table, side, number))
        for number, side in enumerate(sides, 1)
    )
    return replace(challenge, sides=tuple(named))
