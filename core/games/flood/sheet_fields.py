"""What a Teen's sheet and card have that a Kid's do not."""

from msgspec.structs import replace

from core.games.flood.sheet import SIDES, Scar, Teen, as_teen
from core.games.flood.variant import FloodVariant, risk_in_words
from core.games.loop import sheet_fields as kids
from core.games.loop.sheet import Kid
from core.model.forms.fields import ActionButton, Buttons, Field, Note, Section
from core.model.text import DisplayText, join, tr, trc, trn
from core.rules.record_fields import RecordFields, RowKind

_REMOVED = trc("teen", "Out of play")


def can_be_saved(variant: FloodVariant, teen: Teen) -> bool:
    fell = any(0 < scar.die <= scar.risk for scar in teen.scars)
    return variant.long_campaign and teen.removed and fell and len(teen.scars) < SIDES


def standing(teen: Teen) -> DisplayText:
    """In a few words. Empty for a Teen with no Scar."""
    count = trn("{n} Scar", "{n} Scars", len(teen.scars)) if teen.scars else ""
    due = tr("a d6 to throw") if any(scar.awaits_die for scar in teen.scars) else ""
    return join((count, _REMOVED if teen.removed else due))


def _buttons(variant: FloodVariant, teen: Teen, erase: bool) -> Buttons:
    actions = []
    if due := next((scar for scar in teen.scars if scar.awaits_die), None):
        throw = ActionButton(
            label=tr("Throw the Scar’s d6"), icon="dices", action_id="scar_die", hint=risk_in_words(due.risk)
        )
        actions += [throw, replace(throw, label=tr("Enter a real d6…"), icon="pencil", preset={"real": True})]
    if can_be_saved(variant, teen):
        actions.append(ActionButton(label=tr("Saved by a friend…"), icon="life-buoy", action_id="rescue"))
    if erase and any(scar.accepted for scar in teen.scars):
        actions.append(ActionButton(label=tr("Erase Scars…"), icon="eraser", action_id="erase_scars"))
    return Buttons(path=("scar_actions",), label=tr("Scars"), actions=tuple(actions), hidden=not actions)


def _scar_cells(row: RecordFields, _: Scar) -> tuple[Field, ...]:
    return (
        row.bare_text("name", tr("Scar"), hint=tr("What it left in you")),
        row.toggle("accepted", tr("Accepted"), chip=True, hint=tr("It has given its success.")),
        row.counter("risk", tr("Faces that remove from play"), most=SIDES, hidden=True),
        row.counter("die", tr("The Scar’s d6"), most=SIDES, hidden=True),
    )


def _scars(variant: FloodVariant, teen: Teen) -> Section:
    on, label = RecordFields(teen), tr("Scars")
    kind = RowKind(Scar(), tr("Scar"), tr("Add a Scar"), _scar_cells)
    risk = next((scar.risk for scar in teen.scars if scar.awaits_die), 0)
    meaning = tr("The table says what that means. Nothing is deleted.")
    fields = (
        on.rows("scars", label, kind, bare=True, hint=variant.hints["scars"], blank_counts=True),
        Note(
            path=("scar_risk",),
            label=tr("The Scar’s d6"),
            bare=True,
            value=risk_in_words(risk),
            strong=True,
            hidden=not risk,
            screen_only=True,
        ),
        _buttons(variant, teen, erase=True),
        on.toggle("removed", _REMOVED, hint=meaning, chip=True, hidden=not (teen.scars or teen.removed)),
        on.toggle("was_broken", tr("Broken in this game session"), hidden=True),
        # A Kid's values, which a Teen's sheet stores too.
        on.text("hideout", tr("Hideout"), hidden=True),
        *([] if variant.luck_base else [on.counter("luck", tr("Luck"), hidden=True)]),
    )
    return Section(id="scars", title=label, fields=fields, span=12)


def sheet_sections(variant: FloodVariant, kid: Kid) -> tuple[Section, ...]:
    teen, sections = as_teen(kid), list(kids.sheet_sections(variant, kid))
    place = 1 + next(
        index for index, one in enumerate(sections) if one.id == ("pride" if kid.in_creation else "mind")
    )
    sections.insert(place, _scars(variant, teen))
    return tuple(sections)


def card(variant: FloodVariant, kid: Kid) -> tuple[Field, ...]:
    teen = as_teen(kid)
    words = standing(teen)
    scars = Note(path=("scars",), label=tr("Scars"), bare=True, value=words, hidden=not words)
    return (*kids.card(variant, kid), scars, _buttons(variant, teen, erase=False))


def summary(variant: FloodVariant, kid: Kid) -> DisplayText:
    return join((kids.summary(variant, kid), _REMOVED if as_teen(kid).removed else ""))


def headline(variant: FloodVariant, kid: Kid) -> DisplayText:
    return join((kids.headline(variant, kid), standing(as_teen(kid))))
