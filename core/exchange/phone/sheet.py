"""A character's sheet with the odds of each pool, and the reminders of the rules, as HTML."""

from collections.abc import Collection, Iterable, Sequence

from core.exchange.phone.markup import Html, anchor, dots, filled, icon, tag, together
from core.model.errors import Refusal
from core.model.forms.answers import Preset
from core.model.forms.card_fields import Cards
from core.model.forms.fields import (
    Chips,
    Field,
    Group,
    Number,
    Picker,
    Rating,
    Rows,
    Section,
    TextBox,
    Toggle,
)
from core.model.own_values import holds_a_secret
from core.model.text import DisplayText, join, percent, tr
from core.public.pools import pool_odds
from core.rules.game import AnyGame, AnyTable
from core.rules.play_aid import PlayAid
from core.rules.roll import Bar, Odds

# A longer value goes under its label, not beside it.
_SHORT = 24


def card(title: DisplayText, icon_name: str, *content: DisplayText) -> Html:
    return tag("section.card", filled("h3", icon(icon_name), title), *content)


def aid_card(aid: PlayAid) -> Html:
    if aid.headings:
        head = tag("tr", *(tag("th", one) for one in aid.headings))
        table = tag("table", head, *(tag("tr", *(tag("td", one) for one in row)) for row in aid.rows))
    else:
        table = together(*(labelled(name, join(cells, "\n")) for name, *cells in aid.rows))
    return card(aid.title, aid.icon, table, *(tag("p.words", one) for one in aid.sentences))


def labelled(label: DisplayText, words: DisplayText) -> Html:
    return tag("p.words", filled("b.label", label), words)


def _shown(fields: Iterable[Field]) -> list[Field]:
    return [one for one in fields if not (one.hidden or one.screen_only)]


def _label(field: Field) -> Html:
    mark = filled("span.mark", icon(field.icon), role="img", aria_label=field.hint or field.badge)
    return Html() if field.bare else together(field.caption or field.label, mark or field.badge)


def _value(field: Field) -> DisplayText:
    if isinstance(field, Rating):
        return dots(field.value, field.most)
    if isinstance(field, Chips):
        return together(*(tag("span.chip", field.label_of(one)) for one in field.value)) or "—"
    return filled("b", field.shown())


def _cell(field: Field) -> DisplayText:
    """A value that shares its line with others. A tick that is off says nothing."""
    if isinstance(field, Toggle):
        if field.value:
            return tag("span.chip", field.caption or field.label)
        return filled("span.muted", field.available and icon("star"), field.available)
    return together(filled("span.muted", _label(field)), _value(field))


def _bar(bar: Bar) -> Html:
    other = "" if bar.other is None else tag("span.other", percent(bar.other))
    figures = tag("span", bar.label), tag("b", percent(bar.chance)), other
    return tag(f"p.bar.{bar.tone}", *figures, style=f"--part:{float(bar.chance):.1%}")


def _odds(odds: Odds) -> Html:
    heading = filled("p.bars", tag("b.label", odds.title), filled("span.other", odds.alternative))
    return together(heading, *map(_bar, odds.bars), filled("p.muted", odds.note))


class SheetCards:
    def __init__(self, game: AnyGame, table: AnyTable, page_ids: Collection[str]) -> None:
        """The sheet is that of the table's actor. Its rows may link to these pages."""
        self._game, self._table, self._page_ids = game, table, page_ids

    def html(self) -> Html:
        game, state = self._game, self._table.state
        # What a shared secret may bear on is left to the table.
        if game.in_state and state and not holds_a_secret(state):
            game = game.in_state(state)
        sections = game.sheet_sections(self._table.own_sheet)
        return together(*(self._section(one) for one in sections if not one.screen_only))

    def _section(self, section: Section) -> Html:
        head, fields = _shown(filter(None, [section.head])), _shown(section.fields)
        if len(fields) == 1 and fields[0].bare and isinstance(fields[0], Number | Picker):
            # The title is its label, so they share a line.
            head, fields = [*fields, *head], []
        body = together(*map(self._field, fields))
        title = filled("h3", icon(section.icon), section.title)
        line = self._line(title, map(_cell, head), head)
        return tag("section.card", line, body) if body or head else Html()

    def _field(self, field: Field) -> Html:
        if isinstance(field, Cards):
            return together(*(labelled(one.title, one.text or one.hint) for one in field.cards))
        if isinstance(field, Rows):
            rows = together(*(self._row(_shown(row.fields)) for row in field.rows))
            return rows and together(filled("b.label", _label(field)), rows)
        if isinstance(field, Group):
            cells = _shown(field.fields)
            if not all(one.bare or one.caption or isinstance(one, Toggle) for one in cells):
                return together(*map(self._field, cells))
            # What stands beside an empty name says nothing.
            return self._row(cells) if cells and cells[0].shown() else Html()
        if not field.shown() and not isinstance(field, Chips):
            return Html()
        if isinstance(field, TextBox) or (len(str(field.shown())) > _SHORT and not isinstance(field, Chips)):
            return self._line(labelled(_label(field), field.shown()), (), [field])
        return self._line(_label(field), [_value(field)], [field])

    def _row(self, cells: Sequence[Field]) -> Html:
        """Its first text names it, and any other goes underneath."""
        texts = [one for one in cells if isinstance(one, TextBox) and one.value.strip()]
        name: DisplayText = texts[0].value if texts else ""
        if texts and texts[0].link and texts[0].link in self._page_ids:
            name = tag("a", name, href=f"#{anchor(texts[0].link)}")
        words = filled("span.words", name, *(tag("small", one.value) for one in texts[1:]))
        values = together(*(_cell(one) for one in cells if not isinstance(one, TextBox)))
        return self._line(words, [values or ("" if words else "—")], cells)

    def _line(self, name: Html, values: Iterable[DisplayText], fields: Sequence[Field]) -> Html:
        """If one of the fields can be rolled, the line shows its pool, and unfolds into its odds."""
        parts = filled("div.name", name), filled("div.values", *values)
        for field in fields:
            if (button := field.action) and not (button.action_id or button.disabled):
                # Nothing is thrown from this page, and a number that stands beside it needs no repeating.
                beside = {str(one.shown()).replace("-", "−") for one in fields if not isinstance(one, Rating)}
                idle = button.label == tr("Throw") or str(button.label) in beside
                return self._pool(together(*parts), icon("dices") if idle else button.label, button.preset)
        return filled("div.line", *parts)

    def _pool(self, line: Html, dice: DisplayText, preset: Preset) -> Html:
        try:
            display, odds = pool_odds(self._game, self._table, preset)
        except Refusal as refusal:
            chance, body = None, tag("p.muted", refusal.reason)
        else:
            chance = odds[0].success if odds else None
            pool = tag("p", display.breakdown, " → " if display.breakdown else "", tag("b", display.total))
            body = together(pool, *map(_odds, odds))
        pill = tag("span.pool", tag("b", dice), tag("span", "" if chance is None else percent(chance)))
        return tag("details", tag("summary.line", line, pill), tag("div.odds", body))


def how_to_read(sheet: Html) -> Html:
    words = tr("Each pool shows its chance of success as the sheet stands. Tap it for all its odds.")
    return tag("p.hint", icon("dices"), words) if "<details>" in sheet else Html()
