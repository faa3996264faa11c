"""The hand on a sheet, and the list of names that it shares with the traits."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import replace

from core.games.impact.cards import ADVISED_HAND, CARD_KINDS, picture
from core.games.impact.decks.hands import playable
from core.games.impact.sheet import Named, Sheet
from core.games.impact.terms import TRAIT_HINTS
from core.model.forms.card_fields import Cards
from core.model.forms.fields import ActionButton, Buttons, Group, Note, Rows, Section, TextBox
from core.model.text import DisplayText, join, tr


def name_rows(
    key: str,
    label: DisplayText,
    each: DisplayText,
    add_label: DisplayText,
    values: Sequence[Named],
    actions: Sequence[ActionButton] = (),
) -> Rows:
    cells = (
        TextBox(
            path=(key, index, "name"),
            label=each,
            bare=True,
            value=one.name,
            hint=each,
            action=action,
            wraps=bool(action),
        )
        for index, (one, action) in enumerate(zip_longest(values, actions))
    )
    rows = tuple(Group(path=cell.path[:2], label=each, fields=(cell,)) for cell in cells)
    return Rows(
        path=(key,),
        label=label,
        bare=True,
        value=tuple(values),
        rows=rows,
        blank=Named(),
        add_label=add_label,
        hint=TRAIT_HINTS.get(key, ""),
    )


def hand_section(sheet: Sheet) -> Section:
    title, whole = tr("Cards in hand"), sheet.whole_hand
    draw = ActionButton(
        label=tr("Draw a card"), action_id="cards_draw", hint=tr("Pick a deck, and take its top card unseen.")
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
    real = name_rows("hand", title, tr("Card"), tr("Note a real card"), sheet.hand)
    kinds = tuple(rules.label for kind, rules in CARD_KINDS.items() if kind)
    rows = tuple(replace(row, fields=(replace(row.fields[0], suggestions=kinds),)) for row in real.rows)
    return Section(
        id="hand",
        title=title,
        span=12,
        head=Buttons(path=("draw",), label=draw.label, actions=(draw,)),
        fields=(faces, count, replace(real, rows=rows)),
    )
