"""The rules page of a table's own game, written from its definition."""

from collections.abc import Iterable, Iterator, Sequence

from core.games.own.sheet_fields import by_section, title_of
from core.games.rulebook.formula_words import FormulaWords, named
from core.games.rulebook.rules_text import LONGEST, TOO_LONG, RollText, Row, field_details, line, time_rows
from core.model.definition import Definition, FieldDefinition, RollDefinition
from core.model.markdown.display import verbatim
from core.model.text import DisplayText, excerpt, tr, trn

# In characters. The longest file would otherwise hold up the window for many seconds.
_LONGEST_PAGE = 100_000


def page(definition: Definition) -> str:
    """Markdown, in the current language."""
    blocks, room = list[str](), _LONGEST_PAGE
    for block in filter(None, _blocks(definition)):
        if (room := room - len(block)) < 0:
            blocks.append(_text(TOO_LONG))
            break
        blocks.append(block)
    if any("÷" in one for one in blocks):
        blocks.append(_text(tr("Divisions (÷) round down.")))
    return "\n\n".join(blocks) + "\n"


def _blocks(definition: Definition) -> Iterator[str]:
    yield _heading(1, named(definition.name, definition.id))
    yield _text(line(definition.pitch))
    yield _text(line(definition.credit))
    for roll in definition.rolls:
        yield from _roll(definition, roll)
    yield from _sheet(definition)
    if times := time_rows(definition):
        yield _heading(2, tr("Time passes"))
        yield _table((tr("When"), tr("What happens")), times)


def _text(words: DisplayText) -> str:
    return verbatim(excerpt(words, LONGEST))


def _heading(level: int, title: DisplayText) -> str:
    return f"{'#' * level} {_text(title)}"


def _listed(title: DisplayText, items: Sequence[str]) -> Iterator[str]:
    if items:
        yield _heading(3, title)
        yield "\n".join(f"- {_text(one)}" for one in items)


def _table(headings: Sequence[DisplayText], rows: Sequence[Row]) -> str:
    """Without its empty columns. Empty with no rows."""
    kept = [index for index in range(len(headings)) if any(row[index] for row in rows)]
    lines = [f"| {' | '.join(_text(row[index]) for index in kept)} |" for row in (headings, *rows)]
    return "\n".join((lines[0], "|---" * len(kept) + "|", *lines[1:])) if rows else ""


def _roll(definition: Definition, roll: RollDefinition) -> Iterator[str]:
    text = RollText(definition, roll)
    yield _heading(2, tr("Roll: {name}", name=text.title))
    yield from map(_text, (line(roll.hint), text.traits(), text.additions()))
    yield from _listed(tr("Before the throw"), text.options())
    yield from _listed(tr("The dice"), text.throw())
    if roll.outcomes:
        yield _heading(3, tr("Outcome: the first that holds") if roll.outcomes[1:] else tr("Outcome"))
    yield _table((tr("Outcome"), tr("When"), tr("What happens")), text.outcomes())
    yield _table((tr("As well"), tr("When"), tr("What happens")), text.flags())
    yield from _listed(tr("After the throw"), text.steps())


def _sheet(definition: Definition) -> Iterator[str]:
    words = FormulaWords(definition)

    def table(fields: Iterable[FieldDefinition]) -> str:
        rows = [(words.name(one.id), field_details(words, one), line(one.hint)) for one in fields]
        return _table((tr("Name"), tr("Value"), tr("What it is for")), rows)

    if sections := by_section(definition):
        yield _heading(2, tr("The sheet"))
    for section, fields in sections:
        yield _heading(3, title_of(section))
        yield _text(line(section.hint))
        if section.points:
            yield _text(
                trn(
                    "A new character has {n} point to add to these starting values.",
                    "A new character has {n} points to add to these starting values.",
                    section.points,
                )
            )
        yield table(fields)
    if shared := [one for one in definition.fields if one.shared]:
        yield _heading(2, tr("Shared by the table"))
        yield table(shared)
