"""Puts changes into words, from the game's own description of each field.

`differences` compares two versions of a document, for History and for merges. `explain` does so for one
patch, whose document is not at hand. The log's own sentences are in `sentences`.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from core.games import Games
from core.model.changes import Patch, patches_between
from core.model.documents import Campaign, Character, Clock, EditedDocument, Page, Pin, Rulebook, shown_name
from core.model.errors import Refusal
from core.model.forms.fields import Chips, Field, Group, Note, Rows, Section, TextBox, Toggle, find
from core.model.kinds import KINDS, PAGE
from core.model.markdown import links
from core.model.markdown.display import plain_text
from core.model.own_values import is_mark
from core.model.text import DisplayText, excerpt, join, language, tr
from core.model.titles import titles_in_words
from core.model.values import Json, Path, own_part, set_at
from core.play.notebook.maps import PageNames
from core.play.notebook.notebook import CATEGORIES
from core.play.notebook.page_editing import TEXTS
from core.play.roster.editing import agreement_field
from core.play.rulebooks import rules_title
from core.play.words.sentences import moved_clocks
from core.rules.game import AnyGame
from core.rules.kept_values import kept_values
from core.rules.table import Table

_TICKS = {
    "known": tr("Known to the players"),
    "finished": tr("Played to its end"),
}
# Fields that are told with another: a scene of another session would mean nothing.
_TOLD_WITH = {"scene": "session", "position": "chapter"}


class Difference(Struct, frozen=True):
    # They go together.
    patches: tuple[Patch, ...]
    label: DisplayText
    # None where only the change itself can be told.
    before: DisplayText | None
    after: DisplayText
    # The whole of it on one short line.
    summary: DisplayText
    # A user's paragraph, such as a Pride, which may be a secret.
    prose: bool = False

    @property
    def patch(self) -> Patch:
        return self.patches[0]


def differences(
    games: Games,
    before: EditedDocument,
    after: EditedDocument,
    everything: bool = False,
    names: PageNames = lambda page_id: None,
) -> list[Difference]:
    """With `everything`, also what no field shows, which is then told as it is stored.

    `names` is for the pins of a map.
    """
    if isinstance(before, Rulebook) and isinstance(after, Rulebook):
        return _of_rules(games, before, after, everything)
    groups: dict[Path, list[Patch]] = {}
    for patch in patches_between(before, after):
        name = str(patch.path[0])
        depth = {"sheet": None, "person": None, "state": 2}.get(name, 1)
        depth = 3 if own_part(patch.path) else depth
        groups.setdefault((_TOLD_WITH.get(name, name), *patch.path[1:depth]), []).append(patch)
    if not groups:
        return []
    game = games.of(after)
    # Describing a whole sheet is slow, so it is done once.
    described = any(path[0] in ("sheet", "state") for path in groups)
    forms = [_form(game, one) if described else () for one in (before, after)]
    found: list[Difference] = []
    for path, patches in ((path, tuple(patches)) for path, patches in groups.items()):
        old, new = (find(form, patches[0].path[1:]) if len(patches) == 1 else None for form in forms)
        if own_part(path):
            found += _of_added_field(patches, forms)
        elif path == ("pins",) and isinstance(before, Page) and isinstance(after, Page):
            found.append(_of_pins(patches, before.pins, after.pins, names))
        elif path[0] in ("sheet", "state") and old and new:
            found.append(_of_fields(patches[0], old, new))
        elif told := _in_words(game, str(path[0]), patches, before, after):
            found.append(told)
        elif everything:
            found.append(_as_stored(path, patches))
    return found


def _of_added_field(
    patches: tuple[Patch, ...], forms: Sequence[Sequence[Section | Field]]
) -> Iterator[Difference]:
    """One for each value. The field's name and secrecy go with each, and are no change by themselves."""
    marks = tuple(one for one in patches if is_mark(one.path))
    for patch in (one for one in patches if one not in marks):
        old, new = (find(form, patch.path[1:]) for form in forms)
        # A field that the rules have dropped is described only where it holds something.
        blank = Note(
            path=patch.path,
            label=next((one.label for one in (old, new) if one), str(patch.path[2])),
            value="",
        )
        yield replace(_of_fields(patch, old or blank, new or blank), patches=(patch, *marks))


def _of_pins(
    patches: tuple[Patch, ...], before: Sequence[Pin], after: Sequence[Pin], names: PageNames
) -> Difference:
    """Only the pins that were added, moved or removed are told."""

    def name(pin: Pin) -> DisplayText:
        title = names(pin.page)
        return tr("an erased page") if title is None else excerpt(shown_name(title), 60)

    def place(pin: Pin) -> DisplayText:
        x, y = round(100 * pin.x), round(100 * pin.y)
        return tr("{name}, {x}% from the left and {y}% from the top", name=name(pin), x=x, y=y)

    changed = set(before) ^ set(after)
    if not changed:
        return Difference(patches, tr("Pins"), None, tr("in another order"), tr("Pins"))
    old, new = ({pin.page: pin for pin in side if pin in changed} for side in (before, after))
    moves = (
        tr("{name} (moved)", name=name(pin))
        if key in old and key in new
        else join(("+" if key in new else "−", name(pin)), "\u00a0")
        for key, pin in (old | new).items()
    )
    summary = tr("{field}: {change}", field=tr("Pins"), change=join(moves, ", "))
    was, now = (join(map(place, side.values()), "\n") for side in (old, new))
    return Difference(patches, tr("Pins"), was, now, summary)


def _of_rules(games: Games, before: Rulebook, after: Rulebook, together: bool) -> list[Difference]:
    """One patch can hold many changes, so each difference has them all. A merge takes them `together`."""
    from core.play.words.rule_changes import in_one_line, rule_changes  # Start-up does without it.

    patches = patches_between(before, after)
    changes = list(rule_changes(games[after.game].house_rules, before.rules, after.rules))
    if not (together and patches):
        return [Difference(patches, *change, in_one_line(change)) for change in changes]
    old, new = (
        join((tr("{field}: {change}", field=one[0], change=one[side] or "—") for one in changes), "\n")
        for side in (1, 2)
    )
    return [Difference(patches, rules_title(after.game), old or None, new or tr("in another order"), "")]


def _form(game: AnyGame, document: EditedDocument) -> Sequence[Section | Field]:
    if isinstance(document, Character):
        sections = game.sheet_sections(document.sheet)
        return (*sections, *kept_values(document.sheet, sections))
    return game.settings(document.state) if isinstance(document, Campaign) else ()


def _in_words(
    game: AnyGame, name: str, patches: tuple[Patch, ...], before: EditedDocument, after: EditedDocument
) -> Difference | None:
    """For the patches to the document's field of that `name`. None if there are no words for them."""
    patch = patches[0]
    if name == "state":
        words = join((game.explain_state(one.path[1:], one.before, one.after) for one in patches), "\n")
        return _worded(patches, tr("Play under way"), words)
    if name == "chapter":
        moved = tr("in another chapter") if patch.path == ("chapter",) else tr("in another order")
        return _worded(patches, tr("Place in the notebook"), moved)
    was, now = _shown(game, before, name), _shown(game, after, name)
    if was is None or now is None:
        return explain(game, patch)
    (label, old), (_, new) = was, now
    prose = name in (*TEXTS, "notes")
    if prose and old == new:
        # Only headings, emphasis or links have changed: their marks show how.
        old, new = (
            links.replaced(str(text), lambda one: f"[[{one.label}]]") for text in (patch.before, patch.after)
        )
    summary = label if name in ("titles", "recap_sentences") else _arrow(label, old, new)
    if name == "clocks":
        summary = _clock_moves(patch) or label
    return Difference(patches, label, old, new, summary, prose)


def _shown(game: AnyGame, document: EditedDocument, name: str) -> tuple[DisplayText, DisplayText] | None:
    """The label and the value of a field that the log tells only in part, or not at all."""
    match document, name:
        case Page(), "name":
            return tr("Title"), document.name
        case Page(), "category":
            return tr("Kind of page"), CATEGORIES[document.category]
        case Page(), "text":
            return tr("Text") if document.character else TEXTS["text"], _plain_text(document.text)
        case Page(), "gm_text":
            return TEXTS["gm_text"], _plain_text(document.gm_text)
        case Page(), "shared":
            return tr("Shared with {gm}", gm=game.gm), stored_value(document.shared)
        case Page(), "known" | "finished":
            return _TICKS[name], stored_value(getattr(document, name))
        case Page(), "recap_sentences":
            return tr("Taken from the log"), join((one.words for one in document.recap_sentences), "\n")
        case Campaign(), "notes":
            return tr("Notes"), _plain_text(document.notes)
        case Campaign(), "clocks":
            return tr("Clocks"), join(map(_clock_in_words, document.clocks), "\n")
        case Campaign(), "titles":
            return tr("Titles"), titles_in_words(document.titles)
        case Campaign() | Character(), "session":
            session = tr("Session {number}", number=document.session)
            return tr("Session"), join((session, tr("Scene {number}", number=document.scene)))
        case Character(), "colour":
            return tr("Colour"), stored_value(document.colour)
    return None


# A merge compares the same few texts for each of its questions.
_plain_text = lru_cache(maxsize=8)(plain_text)


def _clock_in_words(clock: Clock) -> DisplayText:
    secret = tr("secret") if clock.secret else ""
    return join((shown_name(clock.name), f"{clock.filled}/{clock.size}", secret, *clock.steps))


def _as_stored(path: Path, patches: tuple[Patch, ...]) -> Difference:
    if path[0] == "state":
        return Difference(patches, tr("Play under way"), None, tr("as in the file"), "")
    old, new = stored_value(patches[0].before), stored_value(patches[0].after)
    return Difference(patches, ".".join(map(str, path)), old, new, "")


def stored_value(value: Json) -> DisplayText:
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if isinstance(value, dict | list):
        return join(map(stored_value, value.values() if isinstance(value, dict) else value), ", ")
    return "" if value is None else str(value)


def explain(game: AnyGame, patch: Patch) -> Difference | None:
    """None for a change that means nothing to a player."""
    if patch.path == ("clocks",):
        return _worded((patch,), tr("Clocks"), _clock_moves(patch))
    if patch.path[:1] == ("state",) and (
        words := game.explain_state(patch.path[1:], patch.before, patch.after)
    ):
        return _worded((patch,), game.title, words)
    if patch.path[:1] == ("person",):
        return _of_person(game, patch)
    if patch.path == (KINDS[patch.kind].picture,):
        old, new = (tr("a picture") if value else "" for value in (patch.before, patch.after))
        label = tr("Picture") if patch.kind == PAGE.name else tr("Portrait")
        return Difference((patch,), label, old, tr("another picture") if old and new else new, label)
    before, after = _field(game, patch.path, patch.before), _field(game, patch.path, patch.after)
    return _of_fields(patch, before, after) if before and after else None


def _of_fields(patch: Patch, before: Field, after: Field) -> Difference:
    prose = isinstance(after, TextBox) and after.lines > 1
    return Difference((patch,), after.label, before.shown(), after.shown(), _summary(before, after), prose)


def _of_person(game: AnyGame, patch: Patch) -> Difference | None:
    """A page's game values are set whole the first time, and one by one after that."""

    def in_words(value: Json) -> DisplayText:
        values = set_at(game.people.values_type(), patch.path[1:], {} if value is None else value)
        fields = (one for one in game.people.fields(Table(), values) if patch.path[1:2] in ((), one.path[:1]))
        return join(
            (tr("{field}: {change}", field=one.label, change=one.shown() or "—") for one in fields), "\n"
        )

    try:
        old, new = in_words(patch.before), in_words(patch.after)
    except Refusal:
        return None
    return Difference((patch,), CATEGORIES["person"], old, new, tr("Game values"))


def _worded(patches: tuple[Patch, ...], label: DisplayText, words: DisplayText) -> Difference | None:
    return Difference(patches, label, None, words, words) if words else None


def _clock_moves(patch: Patch) -> DisplayText:
    return join(
        _arrow(shown_name(one.name), str(was), f"{one.filled}/{one.size}") for one, was in moved_clocks(patch)
    )


def _field(game: AnyGame, path: Path, value: Json) -> Field | None:
    """The field as it would stand on a blank sheet that held this value."""
    texts = {
        ("name",): tr("Name"),
        ("player",): tr("Player"),
        ("gm_notes",): tr("Notes for {gm}", gm=game.gm),
        ("notes",): tr("Campaign notes"),
    }
    flags = {("absent",): tr("Absent"), ("npc",): tr("NPC")}
    if path == ("agreement",):
        return replace(agreement_field("neutral"), value=str(value))
    if path in texts:
        return TextBox(path=path, label=texts[path], value=str(value))
    if path in flags:
        return Toggle(path=path, label=flags[path], value=bool(value))
    try:
        if path[:1] == ("sheet",):
            return _sheet_field(game, path[1:], msgspec.json.encode(value), language())
        if path[:1] == ("state",):
            return find(game.settings(set_at(game.state_type(), path[1:], value)), path[1:])
    except Refusal:
        pass
    return None


@lru_cache(maxsize=256)
def _sheet_field(game: AnyGame, path: Path, value: bytes, _language: str) -> Field | None:
    """Describing a whole sheet is slow, and a log keeps changing the same few values."""
    return find(game.sheet_sections(set_at(game.sheet_type(), path, msgspec.json.decode(value))), path)


def _short(words: DisplayText) -> str:
    return excerpt(words, 30) or "—"


def _arrow(label: DisplayText, before: DisplayText, after: DisplayText) -> DisplayText:
    return tr("{field}: {before} → {after}", field=label, before=_short(before), after=_short(after))


def _listed(field: Chips | Rows) -> list[str]:
    if isinstance(field, Chips):
        return [str(field.label_of(chosen)) for chosen in field.value]
    # A row with no name is only counted.
    return [_row_in_words(row) if row.fields[0].shown() else "1" for row in field.rows]


def _row_in_words(row: Group) -> str:
    """After a plus or a minus, a row that starts with a number would read as a gain or a penalty."""
    words = excerpt(row.shown(), 40)
    return str(tr("“{name}”", name=words)) if words.startswith(tuple("0123456789+-−")) else words


def _added_and_removed(before: Chips | Rows, after: Chips | Rows) -> DisplayText:
    gone, added = _listed(before), []
    for item in _listed(after):
        if item in gone:
            gone.remove(item)
        else:
            added.append(item)
    return join([*(f"+\u00a0{item}" for item in added), *(f"−\u00a0{item}" for item in gone)], ", ")


def _edited(before: Group, after: Group) -> DisplayText:
    """The row's name, then each cell that has changed."""
    cells = [
        _summary(old, new) if isinstance(new, Toggle) else f"{_short(old.shown())} → {_short(new.shown())}"
        for old, new in zip(before.fields, after.fields, strict=False)
        if not new.hidden and str(old.shown()) != str(new.shown())
    ]
    name = excerpt(after.fields[0].shown(), 30) if before.fields[0].shown() == after.fields[0].shown() else ""
    return join((name, *cells), ", ") if cells else ""


def _summary(before: Field, after: Field) -> DisplayText:
    if isinstance(before, Rows) and isinstance(after, Rows) and len(before.rows) == len(after.rows):
        change = join(map(_edited, before.rows, after.rows))
    elif isinstance(before, Chips | Rows) and isinstance(after, Chips | Rows):
        change = _added_and_removed(before, after)
    elif isinstance(after, Toggle):
        if after.told:
            return after.told[not after.value]
        change = after.shown()
    else:
        return _arrow(after.label, before.shown(), after.shown())
    return tr("{field}: {change}", field=after.label, change=change) if change else after.label
