"""How a sheet and a party card are laid out."""

from msgspec.structs import replace

from core.games.impact import wounds
from core.games.impact.hand_fields import hand_section, name_rows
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
from core.games.impact.terms import DIE_HINTS, SCOPES, TRAIT_HINTS, WOUND_HINTS, WOUNDS, dice_name
from core.model.forms.fields import (
    ActionButton,
    Buttons,
    Choice,
    Counter,
    Field,
    Group,
    Note,
    Rows,
    Section,
    TextBox,
    Toggle,
    options_of,
    row_keys,
)
from core.model.text import DisplayText, excerpt, join, tr, trc, trn
from core.model.values import Path
from core.rules.creation_mark import creation_mark

_BONUS_DICE = options_of({dice: dice_name(dice) for dice in range(1, MAX_BONUS + 1)})
_RECEIVE = ActionButton(label=tr("Receive dice…"), action_id="receive_dice")


def _health(sheet: Sheet) -> DisplayText:
    return WOUNDS.get(wounds.worst(sheet), tr("Unhurt"))


def _wound_dice(sheet: Sheet) -> str:
    _, dice = wounds.wound_dice(sheet)
    return dice_name(dice, "wound") if dice and not sheet.out else ""


def summary(sheet: Sheet) -> DisplayText:
    return _health(sheet) if wounds.worst(sheet) or not sheet.concept else excerpt(sheet.concept, 40)


def headline(sheet: Sheet) -> DisplayText:
    return join((excerpt(sheet.concept, 40), trn("{n} Spark", "{n} Sparks", sheet.sparks), _health(sheet)))


def sheet_sections(sheet: Sheet) -> tuple[Section, ...]:
    notes = TextBox(path=("notes",), label=tr("Notes"), bare=True, value=sheet.notes, lines=4)
    objectives = name_rows(
        "objectives", tr("Objectives"), tr("Objective"), tr("Add an objective"), sheet.objectives
    )
    return (
        _condition(sheet),
        Section(id="sparks", title=tr("Sparks"), span=2, fields=(replace(_sparks(sheet), bare=True),)),
        _bonuses(sheet),
        _slots(sheet, "light", tr("Light wounds")),
        _slots(sheet, "serious", WOUNDS["serious"]),
        _slots(sheet, "critical", WOUNDS["critical"]),
        _traits(sheet, "empreintes", "Empreintes", "Empreinte", tr("Add an Empreinte")),
        _traits(sheet, "marques", "Marques", "Marque", tr("Add a Marque")),
        _traits(sheet, "backpack", "Backpack", tr("Backpack item"), tr("Add an item")),
        hand_section(sheet),
        _trame(sheet),
        _reactions(sheet),
        Section(id="objectives", title=objectives.label, fields=(objectives,)),
        Section(id="notes", title=tr("Notes"), fields=(notes, creation_mark(sheet.in_creation))),
    )


def card(sheet: Sheet) -> tuple[Field, ...]:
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
            hint=WOUND_HINTS.get(wounds.worst(sheet), ""),
        ),
        Buttons(
            path=("card_actions",), label=tr("Wounds"), actions=(_take(sheet, tr("Wound…")), _heal(sheet))
        ),
    )


def _sparks(sheet: Sheet) -> Counter:
    return Counter(
        path=("sparks",),
        label=tr("Sparks"),
        hint=tr("Before a throw, a Spark adds a D6*, or removes all D8 or all D10."),
        value=sheet.sparks,
    )


def _take(sheet: Sheet, label: DisplayText) -> ActionButton:
    out = tr("This character is already out of play.") if sheet.out else ""
    return ActionButton(label=label, action_id="take_wound", hint=tr("Take a wound"), disabled=out)


def _heal(sheet: Sheet) -> ActionButton:
    unhurt = "" if wounds.worst(sheet) else tr("There is nothing to heal.")
    return ActionButton(label=tr("Heal…"), action_id="heal", hint=tr("Heal a wound"), disabled=unhurt)


def _identifier(path: Path, value: str) -> TextBox:
    return TextBox(path=(*path, "id"), label=tr("Identifier"), value=value, hidden=True, screen_only=True)


def _wound_row(level: str, index: int, wound: Wound) -> Group:
    path = (level, index)
    cells: list[Field] = [
        TextBox(
            path=(*path, "name"),
            label=WOUNDS[level],
            bare=True,
            value=wound.name,
            hint=tr("Name of the wound"),
        )
    ]
    if isinstance(wound, LightWound):
        cells.append(
            Toggle(
                path=(*path, "fresh"),
                label=tr("Its D10 is still to be rolled"),
                caption="D10",
                told=(tr("D10 to roll"), tr("D10 rolled")),
                hint=tr("Its D10 is still to be rolled"),
                value=wound.fresh,
                chip=True,
            )
        )
    else:
        effect = dice_name(wounds.LASTING_DICE[level], "wound")
        cells.append(
            Note(
                path=(*path, "effect"),
                label=tr("Wound dice"),
                bare=True,
                value=effect,
                hint=DIE_HINTS["wound"],
            )
        )
    dealt = TextBox(
        path=(*path, "dealt"), label=tr("Dealt as"), value=wound.dealt, hidden=True, screen_only=True
    )
    fields = (*cells, _identifier(path, wound.id), dealt)
    return Group(path=path, label=WOUNDS[level], hint=WOUND_HINTS[level], fields=fields)


def _slots(sheet: Sheet, level: str, title: DisplayText) -> Section:
    taken: tuple[Wound, ...] = getattr(sheet, level)
    rows = Rows(
        path=(level,),
        label=WOUNDS[level],
        bare=True,
        value=taken,
        rows=tuple(_wound_row(level, index, wound) for index, wound in enumerate(taken)),
        blank=LightWound() if level == "light" else Wound(),
        blank_counts=True,
        add_label=tr("Note a wound"),
        most=wounds.SLOTS[level],
        hint=WOUND_HINTS[level],
    )
    counted = join((title, f"{len(taken)} / {rows.most}"))
    return Section(id=level, title=counted, paper_title=title, span=4, fields=(rows,))


def _condition(sheet: Sheet) -> Section:
    take = _take(sheet, tr("Take a wound…"))
    states = (
        Toggle(
            path=("contusion",),
            label=WOUNDS["contusion"],
            told=(tr("Contusion taken"), tr("Contusion gone")),
            hint=WOUND_HINTS["contusion"],
            value=sheet.contusion,
            chip=True,
        ),
        Toggle(
            path=("out",),
            label=WOUNDS["out"],
            told=(tr("Put out of play"), tr("Back in play")),
            hint=WOUND_HINTS["out"],
            value=sheet.out,
            chip=True,
        ),
        Toggle(
            path=("overflow",),
            label=tr("Out of play by stacked wounds"),
            value=bool(sheet.overflow),
            hidden=True,
        ),
    )
    rework = ActionButton(label=tr("Work the wounds out again…"), action_id="rework_wounds")
    return Section(
        id="condition",
        title=join((trc("impact", "Condition"), _wound_dice(sheet))),
        paper_title=trc("impact", "Condition"),
        span=4,
        head=Buttons(path=("take",), label=take.label, actions=(take,)),
        fields=(
            Group(path=("states",), label=trc("impact", "Condition"), fields=states),
            Buttons(
                path=("rework",), label=rework.label, actions=(rework,), hidden=not wounds.overstated(sheet)
            ),
        ),
    )


def _bonus_row(index: int, bonus: Bonus) -> Group:
    path = ("bonuses", index)
    return Group(
        path=path,
        label=tr("Bonus"),
        fields=(
            Choice(
                path=(*path, "dice"), label=tr("Bonus dice"), bare=True, value=bonus.dice, options=_BONUS_DICE
            ),
            TextBox(
                path=(*path, "origin"),
                label=tr("Origin of the bonus"),
                bare=True,
                value=bonus.origin,
                hint=tr("Origin"),
            ),
            Choice(
                path=(*path, "scope"),
                label=tr("Applies to"),
                bare=True,
                value=bonus.scope,
                options=options_of(SCOPES),
            ),
            _identifier(path, bonus.id),
        ),
    )


def _bonuses(sheet: Sheet) -> Section:
    bonuses = Rows(
        path=("bonuses",),
        label=tr("Carried bonuses"),
        bare=True,
        value=sheet.bonuses,
        rows=tuple(_bonus_row(index, bonus) for index, bonus in enumerate(sheet.bonuses)),
        blank=Bonus(),
        blank_counts=True,
        add_label=tr("Add a bonus"),
    )
    return Section(
        id="bonuses",
        title=bonuses.label,
        head=Buttons(path=("receive",), label=_RECEIVE.label, actions=(_RECEIVE,)),
        fields=(bonuses,),
    )


def _traits(sheet: Sheet, key: str, label: DisplayText, each: DisplayText, add_label: DisplayText) -> Section:
    values: tuple[Named, ...] = getattr(sheet, key)
    single = key == "empreintes"
    actions = [
        ActionButton(
            label=f"+{dice_name(2 if single else 1)}",
            preset={"empreinte": option} if single else {key: (option,)},
            hint=tr("Roll with “{trait}”", trait=excerpt(one.name, 40)),
            disabled="" if one.name.strip() else tr("Name this trait first."),
        )
        for one, option in zip(values, row_keys(one.name for one in values), strict=True)
    ]
    advice = tr("The book allows six at most.") if len(values) > ADVISED_TRAITS else ""
    rows = replace(name_rows(key, label, each, add_label, values, actions), advice=advice)
    return Section(id=key, title=label, span=4, fields=(rows,))


def _trame(sheet: Sheet) -> Section:
    return Section(
        id="trame",
        title=tr("Concept and Trame"),
        fields=(
            TextBox(
                path=("concept",),
                label=tr("Concept"),
                value=sheet.concept,
                lines=2,
                hint=tr("Who are you, in a few words?"),
            ),
            TextBox(path=("elan",), label="Élan", value=sheet.elan, lines=2, hint=TRAIT_HINTS["elan"]),
            TextBox(
                path=("felure",), label="Fêlure", value=sheet.felure, lines=2, hint=TRAIT_HINTS["felure"]
            ),
        ),
    )


def _reactions(sheet: Sheet) -> Section:
    rows = tuple(
        Group(
            path=("reactions", index),
            label=tr("Reaction"),
            fields=(
                TextBox(
                    path=("reactions", index, "title"),
                    label=tr("Reaction’s title"),
                    bare=True,
                    value=one.title,
                    hint=tr("Reaction’s title"),
                ),
                TextBox(
                    path=("reactions", index, "text"),
                    label=tr("Reaction"),
                    bare=True,
                    value=one.text,
                    lines=2,
                    hint=tr("When… then I…"),
                ),
            ),
        )
        for index, one in enumerate(sheet.reactions)
    )
    field = Rows(
        path=("reactions",),
        label=tr("Reactions"),
        bare=True,
        value=sheet.reactions,
        rows=rows,
        blank=Reaction(),
        hint=TRAIT_HINTS["reactions"],
        add_label=tr("Add a Reaction"),
    )
    return Section(id="reactions", title=tr("Reactions"), fields=(field,))
