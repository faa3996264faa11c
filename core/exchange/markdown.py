"""A sheet or a log in Markdown."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime

from core.games import Games
from core.model.documents import AnyCharacter, shown_name
from core.model.forms.fields import Field, Group, Rating, Rows, Section
from core.model.markdown.escaping import escaped
from core.model.text import DisplayText, join, tr
from core.model.titles import titled
from core.play.words.log_text import EntrySummary


def one_line(words: DisplayText) -> str:
    return escaped(" ".join(str(words).split()))


def block(words: DisplayText, indent: str = "") -> str:
    """Line breaks and paragraphs are kept. Lines after the first are indented."""
    lines = map(str.strip, str(words).strip().splitlines())
    paragraphs = re.split(r"\n{2,}", escaped("\n".join(lines)))
    return f"\n\n{indent}".join(one.replace("\n", f"  \n{indent}") for one in paragraphs)


def sheet_markdown(games: Games, character: AnyCharacter) -> str:
    """What the player sees: the GM's notes are not in it."""
    game = games.of(character)
    player = tr("{field}: {change}", field=tr("Player"), change=character.player) if character.player else ""
    parts = [
        f"# {one_line(shown_name(character.name))}",
        one_line(join((game.title, game.headline(character.sheet), player))),
    ]
    for section in game.sheet_sections(character.sheet):
        if not section.screen_only:
            parts += _section(section)
    return "\n\n".join(parts) + "\n"


def _section(section: Section) -> list[str]:
    lines = [line for field in section.children for line in _lines(field, section)]
    if not lines:
        return []
    # A rule keeps a section with no title from reading as part of the one before.
    return [f"## {one_line(section.title)}" if section.title else "---", "\n".join(lines)]


def _lines(field: Field, section: Section) -> Iterator[str]:
    if field.hidden or field.screen_only:
        return
    if isinstance(field, Rows):
        rows = [text for row in field.rows if (text := block(row.shown(), "  " if field.bare else "    "))]
        if rows and not field.bare:
            yield f"- **{one_line(field.label)}**"
        yield from (f"{'' if field.bare else '  '}- {row}" for row in rows)
    elif isinstance(field, Group) and not all(cell.bare or cell.caption for cell in field.fields):
        for cell in field.fields:
            yield from _lines(cell, section)
    elif value := block(_value(field), "  "):
        alone = field.bare and len([one for one in section.children if not one.screen_only]) == 1
        label = f"**{one_line(join((field.label, field.badge), ' '))}**"
        yield f"- {value if alone else tr('{field}: {change}', field=label, change=value)}"


def _value(field: Field) -> DisplayText:
    if isinstance(field, Rating):
        dots = "●" * field.value + "○" * (field.most - field.value)
        return f"{field.value} {dots}"
    if isinstance(field, Group) and not any(getattr(cell, "value", "") for cell in field.fields[:1]):
        # What stands beside an empty name says nothing.
        return field.shown() if getattr(field.fields[0], "value", None) != "" else ""
    return field.shown()


def local_time(moment: float) -> datetime:
    try:
        return datetime.fromtimestamp(moment)
    except (OSError, OverflowError, ValueError):
        # Windows has no local time for the first day of 1970.
        return datetime.fromtimestamp(moment, UTC)


def log_markdown(
    title: str, entries: Iterable[EntrySummary], titles: Mapping[str, str] | None = None
) -> bytes:
    """Entries come oldest first."""
    parts = [f"# {one_line(join((tr('Log'), title)))}"]
    session = scene = None
    for entry in entries:
        moment = local_time(entry.at)
        if entry.session != session:
            session, scene = entry.session, None
            parts.append(f"## {one_line(titled(titles or {}, session))} · {moment:%Y-%m-%d}")
        if entry.scene != scene:
            scene = entry.scene
            parts.append(f"### {one_line(titled(titles or {}, session, scene))}")
        heading, *rest = entry.lines() or ["…"]
        lines = [f"{moment:%H:%M} **{one_line(heading) or '…'}**", *(block(line, "  ") for line in rest)]
        parts.append("- " + "  \n  ".join(filter(None, lines)))
    return ("\n\n".join(parts) + "\n").encode()
