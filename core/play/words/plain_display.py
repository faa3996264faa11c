"""Dice thrown outside any game's rules, as they are shown."""

from core.model.log.plain_roll import PlainRoll
from core.model.text import tr
from core.rules.formula import Formula
from core.rules.roll import Face, RollDisplay

_FUDGE_SIGNS = {1: "−", 2: "0", 3: "+"}


def unthrown(formula: Formula) -> RollDisplay:
    faces = tuple(Face(one.sides) for one in formula.dice for _ in range(one.count))
    return RollDisplay(subject="", breakdown="", total="", dice=faces)


def plain_display(roll: PlainRoll) -> RollDisplay:
    dice = []
    for sign, first, counting in roll.groups:
        chooses = counting.method in ("highest", "lowest", "at_least", "at_most")
        lit = counting.counted(first.faces) if chooses else []
        faces = [face for one in (first, *counting.extra) for face in one.faces]
        dice += [
            Face(
                first.sides,
                face,
                lit=place in lit,
                style="plain" if sign > 0 else "harm",
                caption=_FUDGE_SIGNS.get(face, "") if counting.method == "fudge" else "",
            )
            for place, face in enumerate(faces)
        ]
    title = tr("Total: {total}", total=roll.total)
    return RollDisplay(
        subject=Formula.of(roll).notation, breakdown="", total="", dice=tuple(dice), title=title, tone="plain"
    )
