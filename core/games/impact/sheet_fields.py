"""How a sheet and a party card are laid out."""

from msgspec.structs import replace

from core.games.impact import wounds
from core.games.impact.cards import ADVISED_HAND, CARD_KINDS, picture
from core.games.impact.decks.hands import playable
from core.games.impact.sheet import (
    ADVISED_TRAITS,
    MAX_BONUS,
    Bonus,
    LightWound,
    Named,
    Reaction,
    Sheet,
    Wound,
)
from core.games.impact.terms import SCOPES, TRAIT_HINTS, WOUNDS, dice_name
from core.games.impact.variant import Variant
from core.model.forms.card_fields import Cards
from core.model.forms.fields import (
    ActionButton,
    Buttons,
    Counter,
    Field,
    Group,
    Note,
    Section,
    TextBox,
    Toggle,
    options_of,
)
from core.model.text import DisplayText, excerpt, join, tr, trc, trn
from core.rules.creation_mark import creation_mark
from core.rules.record_fields import RecordFields, RowKind, keyed_rows, lone_button, section_of

_BONUS_DICE = options_of({dice: dice_name(dice) for dice in range(1, MAX_BONUS + 1)})
_TRAIT_ICONS = {"empreintes": "fingerprint-pattern", "marques": "bookmark", "backpack": "backpack"}
_RECEIVE = ActionButton(label=tr("Receive dice…"), icon="plus", action_id="receive_dice")


def _health(sheet: Sheet) -> DisplayText:
    return WOUNDS.get(wounds.worst(sheet), tr("Unhurt"))


def _wound_dice(sheet: Sheet) -> str:
    _, dice = wounds.wound_dice(sheet)
    return dice_name(dice, "wound") if dice and not sheet.out else ""


def summary(sheet: Sheet) -> DisplayText:
    return _health(sheet) if wounds.worst(sheet) or not sheet.concept else excerpt(sheet.concept, 40)


def headline(sheet: Sheet) -> DisplayText:
    return join((excerpt(sheet.concept, 40), trn("{n} Spark", "{n} Sparks", sheet.sparks), _health(sheet)))


def sheet_sections(variant: Variant, sheet: Sheet) -> tuple[Section, ...]:
    own = RecordFields(sheet)
    notes = own.text(
        "notes", tr("Notes"), bare=True, lines=4, hint=tr("Your story, and what you must not forget")
    )
    objective = _named(tr("Objective"), tr("Add an objective"))
    trame = (
        own.text("concept", tr("Concept"), lines=2, hint=tr("Who are you, in a few words?")),
        own.text("elan", "Élan", lines=2, hint=TRAIT_HINTS["elan"]),
        own.text("felure", "Fêlure", lines=2, hint=TRAIT_HINTS["felure"]),
    )
    bonuses = own.rows("bonuses", tr("Carried bonuses"), _BONUS, blank_counts=True)
    return (
        _condition(variant, sheet),
        section_of(_sparks(sheet), span=2),
        section_of(bonuses, head=lone_button("receive", _RECEIVE)),
        _slots(variant, sheet, "light", tr("Light wounds")),
        _slots(variant, sheet, "serious", tr("Serious wounds")),
        _slots(variant, sheet, "critical", tr("Critical wounds")),
        _traits(sheet, "empreintes", "Empreintes", "Empreinte", tr("Add an Empreinte")),
        _traits(sheet, "marques", "Marques", "Marque", tr("Add a Marque")),
        _traits(sheet, "backpack", "Backpack", tr("Backpack item"), tr("Add an item")),
        _hand(sheet),
        Section(id="trame", title=tr("Concept and Trame"), icon="drama", fields=trame),
        section_of(
            own.rows("reactions", tr("Reactions"), _REACTION, hint=TRAIT_HINTS["reactions"]), icon="zap"
        ),
        section_of(
            own.rows("objectives", tr("Objectives"), objective, hint=TRAIT_HINTS.get("objectives", ""))
        ),
        Section(id="notes", title=tr("Notes"), fields=(notes, creation_mark(sheet.in_creation))),
    )


def card(variant: Variant, sheet: Sheet) -> tuple[Field, ...]:
    carried = sum(bonus.dice for bonus in sheet.bonuses)
    return (
        _sparks(sheet),
        Note(
            path=("carried",),
            label=tr("Bonus"),
            value=f"+{dice_name(carried)}" if carried else "—",
            action=ActionButton(label="+", action_id="receive_dice", hint=tr("Receive dice")),
        ),
        Note(
            path=("health",),
            label=trc("impact", "Condition"),
            bare=True,
            value=join((_health(sheet), _wound_dice(sheet))),
            strong=bool(wounds.worst(sheet)),
            hint=variant.wound_hints.get(wounds.worst(sheet), ""),
        ),
        Buttons(
            path=("card_actions",), label=tr("Wounds"), actions=(_take(sheet, tr("Wound…")), _heal(sheet))
        ),
    )


def _sparks(sheet: Sheet) -> Counter:
    hint = tr("Before a throw, a Spark adds a D6*, or removes all D8 or all D10.")
    return RecordFields(sheet).counter("sparks", tr("Sparks"), hint=hint)


def _take(sheet: Sheet, label: DisplayText) -> ActionButton:
    out = tr("This character is already out of play.") if sheet.out else ""
    return ActionButton(label=label, action_id="take_wound", hint=tr("Take a wound"), disabled=out)


def _heal(sheet: Sheet) -> ActionButton:
    unhurt = "" if wounds.worst(sheet) else tr("There is nothing to heal.")
    return ActionButton(label=tr("Heal…"), action_id="heal", hint=tr("Heal a wound"), disabled=unhurt)


def _unseen(row: RecordFields, key: str, label: DisplayText) -> TextBox:
    return row.text(key, label, hidden=True, screen_only=True)


def _wound_effect(variant: Variant, row: RecordFields, level: str) -> Field:
    if level == "light":
        label, told = tr("Its D10 is still to be rolled"), (tr("D10 to roll"), tr("D10 rolled"))
        return row.toggle("fresh", label, caption="D10", told=told, hint=label, chip=True)
    dice = dice_name(wounds.LASTING_DICE[level], "wound")
    return Note(
        path=(*row.path, "effect"),
        label=tr("Wound dice"),
        bare=True,
        value=dice,
        hint=variant.die_hints["wound"],
    )


def _slots(variant: Variant, sheet: Sheet, level: str, plural: DisplayText) -> Section:
    def cells(row: RecordFields, _: Wound) -> tuple[Field, ...]:
        return (
            row.bare_text("name", name, hint=tr("Name of the wound")),
            _wound_effect(variant, row, level),
            _unseen(row, "id", tr("Identifier")),
            _unseen(row, "dealt", tr("Dealt as")),
        )

    name, hint, most = WOUNDS[level], variant.wound_hints[level], variant.slots[level]
    kind = RowKind(LightWound() if level == "light" else Wound(), name, tr("Note a wound"), cells, hint)
    title = name if most == 1 else plural
    taken = len(getattr(sheet, level))
    advice = trn(
        "These rules give {n} slot. The other wounds stay until they heal.",
        "These rules give {n} slots. The other wounds stay until they heal.",
        most,
    )
    rows = RecordFields(sheet).rows(
        level,
        name,
        kind,
        bare=True,
        blank_counts=True,
        most=max(most, taken),
        hint=hint,
        advice=advice if taken > most else "",
    )
    counted = join((title, f"{taken} / {most}"))
    return Section(id=level, title=counted, paper_title=title, span=4, fields=(rows,))


def _condition(variant: Variant, sheet: Sheet) -> Section:
    title, stacked = trc("impact", "Condition"), tr("Out of play by stacked wounds")
    told = {
        "contusion": (tr("Contusion taken"), tr("Contusion gone")),
        "out": (tr("Put out of play"), tr("Back in play")),
    }
    states = [
        RecordFields(sheet).toggle(key, WOUNDS[key], told=words, hint=variant.wound_hints[key], chip=True)
        for key, words in told.items()
    ]
    states.append(Toggle(path=("overflow",), label=stacked, value=bool(sheet.overflow), hidden=True))
    rework = ActionButton(label=tr("Work the wounds out again…"), action_id="rework_wounds")
    return Section(
        id="condition",
        title=join((title, _wound_dice(sheet))),
        paper_title=title,
        span=4,
        head=lone_button("take", replace(_take(sheet, tr("Take a wound…")), icon="plus")),
        fields=(
            Group(path=("states",), label=title, fields=tuple(states)),
            lone_button("rework", rework, hidden=not wounds.overstated(variant, sheet)),
        ),
    )


def _traits(sheet: Sheet, key: str, label: DisplayText, each: DisplayText, add_label: DisplayText) -> Section:
    options, single = list(keyed_rows(getattr(sheet, key))), key == "empreintes"

    def cells(row: RecordFields, trait: Named) -> tuple[Field, ...]:
        roll = ActionButton(
            label=f"+{dice_name(2 if single else 1)}",
            preset={"empreinte": options[row.index]} if single else {key: (options[row.index],)},
            hint=tr("Roll with “{trait}”", trait=excerpt(trait.name, 40)),
            disabled="" if trait.name.strip() else tr("Name this trait first."),
        )
        return (row.bare_text("name", each, action=roll, wraps=True),)

    advice = tr("The book allows six at most.") if len(options) > ADVISED_TRAITS else ""
    kind = RowKind(Named(), each, add_label, cells)
    return section_of(
        RecordFields(sheet).rows(key, label, kind, hint=TRAIT_HINTS[key], advice=advice),
        span=4,
        icon=_TRAIT_ICONS[key],
    )


def _hand(sheet: Sheet) -> Section:
    title, whole = tr("Cards in hand"), sheet.whole_hand
    draw = ActionButton(
        label=tr("Draw a card"),
        icon="plus",
        action_id="cards_draw",
        hint=tr("Pick a deck, and take its top card unseen."),
    )
    faces = Cards(
        path=("faces",),
        label=title,
        bare=True,
        cards=tuple(map(playable, whole)),
        # Real cards have their own lines.
        value=join((join((picture(card).title, card.text), " — ") for card in sheet.cards), "\n"),
        advice=tr("The book allows ten cards at most.") if len(whole) > ADVISED_HAND else "",
        hidden=not whole,
    )
    # The log and an action's preview read this one, so they only count the cards drawn.
    count = Note(path=("cards",), label=title, value=str(len(sheet.cards)), hidden=True)
    kinds = tuple(rules.label for kind, rules in CARD_KINDS.items() if kind)
    real = RecordFields(sheet).rows(
        "hand", title, _named(tr("Card"), tr("Note a real card"), kinds), bare=True
    )
    return Section(
        id="hand", title=title, span=12, head=lone_button("draw", draw), fields=(faces, count, real)
    )


def _named(label: DisplayText, add: DisplayText, names: tuple[DisplayText, ...] = ()) -> RowKind[Named]:
    return RowKind(Named(), label, add, lambda row, _: (row.bare_text("name", label, suggestions=names),))


def _bonus_cells(row: RecordFields, _: Bonus) -> tuple[Field, ...]:
    return (
        row.choice("dice", tr("Bonus dice"), _BONUS_DICE, bare=True),
        row.bare_text("origin", tr("Origin of the bonus"), hint=tr("Origin")),
        row.choice("scope", tr("Applies to"), options_of(SCOPES), bare=True),
        _unseen(row, "id", tr("Identifier")),
    )


def _reaction_cells(row: RecordFields, _: Reaction) -> tuple[Field, ...]:
    return (
        row.bare_text("title", tr("Reaction’s title")),
        row.bare_text("text", tr("Reaction"), lines=2, hint=tr("When… then I…")),
    )


_BONUS = RowKind(Bonus(), tr("Bonus"), tr("Add a bonus"), _bonus_cells)
_REACTION = RowKind(Reaction(), tr("Reaction"), tr("Add a Reaction"), _reaction_cells)
