"""Throwing and showing dice outside any game's rules: `2d6+1`, `d60`."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.model.changes import Change, patches_between
from core.model.plain_roll import PlainRoll
from core.model.rolls import Thrown
from core.model.text import tr
from core.play.actions import start_session_if_ended
from core.play.new_entries import new_entry
from core.rules.dice import FaceSource, random_source
from core.rules.formula import Formula
from core.rules.roll import Face, RollDisplay
from core.workspace import Workspace

_FUDGE_SIGNS = {1: "−", 2: "0", 3: "+"}


def parse(typed: str) -> Formula:
    from core.rules import formula_parser  # The log needs this module at start-up, but no parser.

    return formula_parser.parse(typed)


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


def throw(
    workspace: Workspace,
    formula: Formula,
    campaign_id: str | None = None,
    actor_id: str | None = None,
    stake: str = "",
    secret: bool = False,
    real: Sequence[Thrown] | None = None,
    source: FaceSource | None = None,
) -> str:
    """Logs the throw, and returns its entry's id. `source` gives the faces that `real` does not."""
    roll = replace(formula.roll(source or random_source(), real), real=real is not None)
    start_session_if_ended(workspace, campaign_id, actor_id)
    table = workspace.table(campaign_id, actor_id)
    owner = table.campaign or table.actor
    entry = replace(
        new_entry(workspace, owner.game if owner else "", table),
        plain=roll,
        stake=" · ".join(filter(None, (formula.words, stake))),
        secret=secret,
    )
    workspace.apply(
        Change(tr("Roll ({what})", what=formula.notation), patches_between(None, entry), happened=True)
    )
    return entry.id
