"""A new Kid's relationships: one to each other Kid, and some to NPCs."""

from collections.abc import Collection, Sequence
from random import Random

from msgspec.structs import replace

from core.games.loop.creation.ideas import Ideas
from core.games.loop.sheet import Kid, Relationship
from core.games.loop.sheet_fields import relationship_cells
from core.model.forms.fields import Field, FieldValue
from core.model.text import excerpt, tr
from core.model.values import set_at
from core.rules.guide import Idea, Others, Question
from core.rules.record_fields import RecordFields

_IDEAS_SHOWN = 4


def _arranged(kid: Kid, names: Sequence[str], npcs: int) -> tuple[Relationship, ...]:
    """A row for each of those Kids, in order, then the other rows: `npcs` at least, blank if need be."""
    rest, first = list(kid.relationships), []
    for name in names:
        found = next((row for row in rest if row.name.strip() == name), None)
        first.append(found or Relationship(name))
        if found:
            rest.remove(found)
    return (*first, *rest, *[Relationship()] * (npcs - len(rest)))


def _question(
    rows: tuple[Relationship, ...],
    names: Sequence[str],
    npcs: int,
    index: int,
    taken: Collection[str],
    ideas: Ideas,
) -> Question[Kid]:
    """`taken` holds the names and the words of the other Kids' relationships, which a draw avoids."""
    row, path, npc = rows[index], ("relationships", index), index >= len(names)

    def arranged(kid: Kid) -> Kid:
        return replace(kid, relationships=_arranged(kid, names, npcs))

    def write(kid: Kid, field: Field, value: FieldValue) -> Kid:
        return set_at(arranged(kid), field.path, value)

    def idea(one: Relationship) -> Idea[Kid]:
        one = replace(one, id=row.id)
        label = f"{one.name}. {one.bond}" if npc else one.bond
        return Idea(label=label, chosen=one == row, apply=lambda kid: set_at(arranged(kid), path, one))

    def draw(kid: Kid, chance: Random) -> Kid:
        used = {one.bond for one in rows}
        free = [one for one in known if one.bond not in used] or known
        unshared = [one for one in free if (one.name if npc else one.bond) not in taken]
        return idea(chance.choice(unshared or free)).apply(kid)

    if npc:
        known = list(ideas.people)
        title = tr("NPC {number}", number=index - len(names) + 1)
    else:
        known = [Relationship(row.name, bond) for bond in ideas.bonds]
        title = tr("You and {name}", name=excerpt(row.name, 40))
    who, bond = relationship_cells(RecordFields(row, path), row)
    # Neighbouring questions show different ideas.
    start = index * _IDEAS_SHOWN % len(known)
    return Question(
        id=f"relationship {index}",
        title=title,
        parts=(replace(who, hidden=not npc), bond),
        write=write,
        ideas=tuple(map(idea, known[start : start + _IDEAS_SHOWN])),
        draw=draw,
        written=bool(row.bond.strip())
        and (row.name, row.bond) not in {(one.name, one.bond) for one in known},
        blank=not (row.name.strip() and row.bond.strip()),
        half=True,
        topic=tr("Relationships"),
    )


def questions(kid: Kid, others: Others[Kid], ideas: Ideas, npcs: int) -> list[Question[Kid]]:
    names = [name for one in others if (name := one.name.strip())]
    rows = _arranged(kid, names, npcs)
    taken = {text for one in others for row in one.sheet.relationships for text in (row.name, row.bond)}
    return [_question(rows, names, npcs, index, taken, ideas) for index in range(len(names) + npcs)]
