"""A game's rules page, as its table plays it."""

from collections.abc import Iterator
from string import Template

import resources
from core.model.definition import Definition, shown
from core.model.markdown.display import verbatim
from core.model.markdown.escaping import escaped_inline
from core.model.text import DisplayText, excerpt, join, language, tr
from core.rules.game import AnyGame

_LONGEST = 2000


def rules_page(game: AnyGame) -> str:
    """Markdown, in the current language: its house rules, then its page. Empty if it has neither."""
    if game.write_page:
        return game.write_page()
    file = resources.FOLDER / "rules" / language() / f"{game.id}.md"
    values = {key: escaped_inline(excerpt(str(one), _LONGEST)) for key, one in game.page_values().items()}
    page = Template(file.read_text(encoding="utf-8")).safe_substitute(values) if file.exists() else ""
    changes = _changes(game, game.definition) if game.definition else ()
    if not (lines := [f"- {verbatim(excerpt(one, _LONGEST))}" for one in changes]):
        return page
    return "\n".join((f"# {tr('This table’s house rules')}", "", *lines, "", page))


def _line(name: DisplayText, *details: DisplayText) -> DisplayText:
    return tr("{field}: {change}", field=name, change=join(details)) if any(details) else name


def _changes(game: AnyGame, definition: Definition) -> Iterator[DisplayText]:
    # Loads the formulas' parser, which a game played by the book does without.
    from core.games.rulebook.building import house_of
    from core.games.rulebook.formula_words import FormulaWords
    from core.games.rulebook.rules_text import field_details

    rules, house = game.house_rules, house_of(game, definition)
    for figure in rules.figures:
        if (value := house.figures[figure.id]) != figure.usual:
            now, usual = figure.in_words(value), figure.in_words(figure.usual)
            yield _line(figure.label, tr("{value}, instead of {usual}", value=now, usual=usual))
    for addition in rules.additions:
        for added in house.added[addition.id]:
            keys = (_line(one.label, one.shown()) for one in addition.fields(house, added) if one.shown())
            yield _line(addition.title, shown(added.name) or added.id, *keys, shown(added.hint))
    for key, name in house.renamed.items():
        yield tr("“{usual}” is called “{name}”.", usual=rules.terms[key], name=name)
    for key in definition.hidden:
        yield tr("“{name}” is not used.", name=rules.terms[key])
    words = FormulaWords(definition)
    for field in definition.fields:
        place = tr("shared by the table") if field.shared else tr("on each sheet")
        yield _line(shown(field.name) or field.id, place, field_details(words, field), shown(field.hint))
    for event in definition.events:
        yield _line(tr("Event"), shown(event.name) or event.id, words.effects(event.effects, event.draw))
    for modifier in definition.modifiers:
        yield _line(tr("Added to every roll"), shown(modifier.name), words.amount(modifier.value))
