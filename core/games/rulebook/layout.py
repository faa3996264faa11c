"""Places added fields on a game's sheet."""

from collections.abc import Collection, Sequence
from itertools import chain

from msgspec.structs import replace

from core.model.definition import FieldDefinition
from core.model.forms.fields import Field, Number, Picker, Rating, Section, walk
from core.model.text import fold, tr
from core.model.values import Path

OWN_TITLE = tr("House rules")
_WIDTH = 12
_NARROWEST = 2
# What a card of that width has room for.
_FEW_DOTS = 6
# What changes in play gets a small card of its own.
_TRACKS = ("counter", "die", "boxes")

Line = list[Section]


def placed(
    sections: Sequence[Section], added: Sequence[tuple[FieldDefinition, Field]], in_play: Collection[Path]
) -> tuple[Section, ...]:
    """The game's sections, with each field in the one that it names, by id or by title, or in a new one.

    `in_play` has the paths of the game's own party card: new tracks go beside the first of them.
    """
    named = {fold(str(one.paper_title or one.title)): one.id for one in sections}
    named |= {fold(one.id): one.id for one in sections}
    joining: dict[str, list[Field]] = {}
    tracks: list[Section] = []
    lists: list[Section] = []
    grouped: dict[str, list[Field]] = {}
    for field, editor in added:
        if field.section and fold(field.section) in named:
            joining.setdefault(named[fold(field.section)], []).append(editor)
        elif field.kind in (*_TRACKS, "list") and not field.section:
            (lists if field.kind == "list" else tracks).append(_alone(field, editor))
        else:
            grouped.setdefault(field.section, []).append(editor)
    lines = _lines([replace(one, fields=(*one.fields, *joining.get(one.id, ()))) for one in sections])
    cards = [
        Section(id=f"+{key}", title=key or OWN_TITLE, fields=tuple(some)) for key, some in grouped.items()
    ]
    # Before the notes, with which a sheet ends.
    end = max(len(lines) - 1, 1)
    lines[end:end] = spread(cards + lists, 2)
    at = next((n for n, line in enumerate(lines) if any(one.path in in_play for one in walk(line))), 0)
    if len(tracks) == 1 and lines and (shared := _with_room(lines[at], tracks[0])):
        lines[at] = shared
    else:
        lines[at + 1 : at + 1] = spread(tracks, 4)
    return tuple(chain.from_iterable(lines))


def _alone(field: FieldDefinition, editor: Field) -> Section:
    span = _WIDTH // 2
    if isinstance(editor, Rating) and editor.most <= _FEW_DOTS:
        span = _NARROWEST
    elif isinstance(editor, Number) or (isinstance(editor, Picker) and len(editor.options) <= 3):
        span = _WIDTH // 4
    fields = (replace(editor, bare=True, icon=""),)
    return Section(id=f"+:{field.id}", title=editor.label, icon=editor.icon, span=span, fields=fields)


def _lines(sections: Sequence[Section]) -> list[Line]:
    lines: list[Line] = []
    for section in sections:
        if not lines or sum(one.span for one in lines[-1]) + section.span > _WIDTH:
            lines.append([])
        lines[-1].append(section)
    return lines


def spread(sections: Sequence[Section], most: int) -> list[Line]:
    """Full lines of equal cards."""
    lines = [line[n : n + most] for line in _lines(sections) for n in range(0, len(line), most)]
    return [[replace(one, span=_WIDTH // len(line)) for one in line] for line in lines]


def _with_room(line: Line, track: Section) -> Line | None:
    """The line with that track before its last card, if its widest cards can make room and keep a third."""
    # Titles that all share their line with a control would be cut.
    if all(one.head for one in line):
        return None
    spans = [one.span for one in line]
    while sum(spans) + track.span > _WIDTH:
        if max(spans) <= _WIDTH // 3:
            return None
        spans[spans.index(max(spans))] -= 1
    narrowed = [replace(one, span=span) for one, span in zip(line, spans, strict=True)]
    narrowed.insert(max(len(line) - 1, 1), replace(track, span=_WIDTH - sum(spans)))
    return narrowed
