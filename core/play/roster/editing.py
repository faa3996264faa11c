"""Edits made by hand, one field at a time."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from core.model.changes import Change, patches_between
from core.model.digests import sha256_of
from core.model.documents import Campaign, Clock, EditedDocument, new_id
from core.model.forms.fields import (
    Choice,
    Counter,
    Field,
    FieldValue,
    Group,
    Option,
    Rows,
    Section,
    TextBox,
    find,
    walk,
)
from core.model.kinds import PAGE, EditedKind
from core.model.own_values import noted, retyped
from core.model.text import Agreement, tr, trc
from core.model.values import Path, Stored, set_at
from core.play.roster.roster import named
from core.storage.codec import for_game
from core.workspace import Workspace


def _typed_in(field: Field, value: FieldValue) -> Path:
    """Successive edits at this path are one Undo. Empty for an edit that stands alone."""
    if isinstance(field, Rows) and not field.blank_counts and value == (*field.value, field.blank):
        # Undoing a new row's first words must not leave it blank.
        return (*field.path, len(field.value))
    if isinstance(field, TextBox) and any(isinstance(key, int) for key in field.path[-2:-1]):
        return field.path[:-1]
    return field.path if isinstance(field, TextBox | Counter) else ()


def _apply(
    workspace: Workspace, before: EditedDocument, after: EditedDocument, field: Field, value: FieldValue
) -> None:
    label = tr("Edit {field} ({name})", field=field.label, name=named(before))
    burst = f"{before.id}:{path}" if (path := _typed_in(field, value)) else ""
    workspace.apply(Change(label, patches_between(before, after), merge=burst))


def edit_sheet(workspace: Workspace, character_id: str, field: Field, value: FieldValue) -> None:
    """`field` comes from the game's `sheet_sections` or `card`."""
    field.check(value)
    character = workspace.character(character_id)
    edited = retyped(set_at(character.sheet, field.path, value), field.path)
    if isinstance(field, TextBox) and field.link is not None:
        from core.play.roster.sheet_links import after_typing  # Start-up does without it.

        edited = after_typing(workspace, character, edited, field, str(value))
    sheet = workspace.game_of(character).settle(character.sheet, edited)
    _apply(workspace, character, replace(character, sheet=sheet), field, value)


def blank_row(describe: Callable[[Stored], Iterable[Section | Field]], record: Stored, field: Rows) -> Group:
    """The cells that a blank row would have at the end of this list of a sheet or a state. Stores nothing."""
    longer = find(describe(set_at(record, field.path, (*field.value, field.blank))), field.path)
    assert isinstance(longer, Rows)
    return longer.rows[-1]


def edit_document(
    workspace: Workspace,
    kind: EditedKind,
    document_id: str,
    field: Field,
    value: FieldValue,
    under: Path = (),
) -> None:
    """For what lies outside a sheet: a player's name, a campaign's notes or, under "state", its settings."""
    field.check(value)
    document = workspace.get(kind, document_id)
    after = set_at(
        document, (*under, *field.path), value, for_game(workspace.games, type(document), document.game)
    )
    if isinstance(after, Campaign):
        state = retyped(after.state, field.path)
        after = replace(after, state=noted(state, workspace.game_of(after).own_marks))
    _apply(workspace, document, after, field, value)


def agreement_field(agreement: Agreement) -> Choice:
    """The chooser of `Character.agreement`, for `edit_document`."""
    return Choice(
        path=("agreement",),
        label=tr("Agreement in French"),
        hint=tr("How French sentences speak of this character."),
        value=agreement,
        options=(
            Option("neutral", trc("agreement", "Neutral"), "Camille a l’État Contrarié."),
            Option("feminine", trc("agreement", "Feminine"), "Camille est contrariée."),
            Option("masculine", trc("agreement", "Masculine"), "Camille est contrarié."),
        ),
    )


def set_picture(workspace: Workspace, kind: EditedKind, document_id: str, image: bytes | None) -> None:
    document = workspace.get(kind, document_id)
    pictures = {sha256_of(image): image} if image else {}
    patches = patches_between(document, replace(document, **{kind.picture: next(iter(pictures), "")}))
    label = tr(
        "Edit {field} ({name})", field=tr("Picture") if kind is PAGE else tr("Portrait"), name=named(document)
    )
    workspace.apply(Change(label, patches, pictures=pictures))


def new_clock() -> Clock:
    """Secret until the GM says otherwise: players cannot unsee it."""
    return Clock(new_id(), secret=True)


def put_clock(workspace: Workspace, campaign_id: str, clock: Clock) -> None:
    """Adds the clock, or replaces the one that has its id."""
    campaign = workspace.campaign(campaign_id)
    clocks = {one.id: one for one in campaign.clocks} | {clock.id: clock.moved(0)}
    label = tr("Set the clock “{name}”", name=clock.name[:40])
    workspace.apply(
        Change(label, patches_between(campaign, replace(campaign, clocks=tuple(clocks.values()))))
    )


def remove_clock(workspace: Workspace, campaign_id: str, clock: Clock) -> None:
    campaign = workspace.campaign(campaign_id)
    clocks = tuple(one for one in campaign.clocks if one.id != clock.id)
    label = tr("Remove the clock “{name}”", name=clock.name[:40])
    workspace.apply(Change(label, patches_between(campaign, replace(campaign, clocks=clocks))))


def suggestions(workspace: Workspace, character_id: str, field: TextBox) -> list[str]:
    """The game's own, then what the others at this table wrote in the same column."""

    def column(path: Path) -> Path:
        return tuple(key for key in path if isinstance(key, str))

    found = list(map(str, field.suggestions))
    for other in workspace.table(actor_id=character_id).others:
        for theirs in walk(workspace.game_of(other).sheet_sections(other.sheet)):
            if isinstance(theirs, TextBox) and column(theirs.path) == column(field.path):
                found.append(theirs.value.strip())
    return list(dict.fromkeys(filter(None, found)))
