"""Labels for every difference between two copies, even one that the log leaves out."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from core.exchange.page_labels import page_differences
from core.games import Games
from core.model.changes import Patch, patches_between
from core.model.documents import AnyCampaign, AnyCharacter, Campaign, Character, EditedDocument, Page
from core.model.forms.fields import Field, Section, find
from core.model.log.entry import AnyEntry
from core.model.text import DisplayText, excerpt, join, tr
from core.model.titles import titles_in_words
from core.model.values import Json, Path
from core.play.words.differences import clocks_in_words, explain


class MergeDifference(Struct, frozen=True):
    """One thing in which two copies differ. Its patches go together."""

    label: DisplayText
    ours: DisplayText
    theirs: DisplayText
    patches: tuple[Patch, ...]
    # The new entries of a log, which have no patches.
    added: tuple[AnyEntry, ...] = ()

    @staticmethod
    def joined(some: Sequence["MergeDifference"]) -> "MergeDifference":
        if len(some) == 1:
            return some[0]
        return MergeDifference(
            join((one.label for one in some), ", "),
            join((one.ours for one in some), "\n"),
            join((one.theirs for one in some), "\n"),
            tuple(patch for one in some for patch in one.patches),
        )


def differences_between(games: Games, ours: EditedDocument, theirs: EditedDocument) -> list[MergeDifference]:
    if isinstance(ours, Campaign) and isinstance(theirs, Campaign):
        return list(_campaign_differences(games, ours, theirs))
    if isinstance(ours, Page) and isinstance(theirs, Page):
        return [MergeDifference(*one) for one in page_differences(games, ours, theirs)]
    return _field_differences(games, ours, theirs)


def settled(games: Games, character: AnyCharacter) -> tuple[AnyCharacter, list[DisplayText]]:
    """The character brought into line with its game, and what that changed."""
    after = replace(character, sheet=games.of(character).settle(character.sheet, character.sheet))
    notes = []
    for found in _field_differences(games, character, after):
        patch = found.patches[0]
        # A field may show the settled value of both.
        shown = (found.ours, found.theirs) if str(found.ours) != str(found.theirs) else _raw_pair(patch)
        old, new = patch.before, patch.after
        if not (
            isinstance(old, list) and isinstance(new, list) and sorted(map(str, old)) == sorted(map(str, new))
        ):
            notes.append(adjustment(found.label, *shown))
    return after, notes


def adjustment(label: DisplayText, before: object, after: object) -> DisplayText:
    old, new = (excerpt(str(value)) or "—" for value in (before, after))
    change = tr("{field}: {before} → {after}", field=label, before=old, after=new)
    return tr("Adjusted to the rules. {change}", change=change)


def _field_differences(games: Games, ours: EditedDocument, theirs: EditedDocument) -> list[MergeDifference]:
    patches = patches_between(ours, theirs)
    if not patches:
        return []
    game = games.of(ours)
    sheets = [game.sheet_sections(one.sheet) for one in (ours, theirs) if isinstance(one, Character)]
    found = []
    for patch in patches:
        difference = _described(patch, *sheets) if patch.path[0] == "sheet" else None
        if difference is None and (told := explain(game, patch)):
            difference = MergeDifference(told.label, told.before, told.after, (patch,))
        found.append(difference or MergeDifference(_raw_label(patch.path), *_raw_pair(patch), (patch,)))
    return found


def _campaign_differences(games: Games, ours: AnyCampaign, theirs: AnyCampaign) -> Iterator[MergeDifference]:
    game = games.of(ours)
    groups: dict[Path, list[Patch]] = {}
    for patch in patches_between(ours, theirs):
        # Half of a scene under way, or a scene of another session, would mean nothing.
        groups.setdefault(("session",) if patch.path == ("scene",) else patch.path[:2], []).append(patch)
    simple = {
        "name": (tr("Name"), ours.name, theirs.name),
        "notes": (tr("Notes"), ours.notes, theirs.notes),
        "session": (tr("Session"), _time(ours), _time(theirs)),
        "titles": (tr("Titles"), titles_in_words(ours.titles), titles_in_words(theirs.titles)),
        "clocks": (tr("Clocks"), clocks_in_words(ours.clocks), clocks_in_words(theirs.clocks)),
    }
    for path, patches in groups.items():
        if path[0] in simple:
            yield MergeDifference(*simple[str(path[0])], tuple(patches))
        elif len(patches) == 1 and (
            setting := _described(patches[0], game.settings(ours.state), game.settings(theirs.state))
        ):
            yield setting
        else:
            told = join((game.explain_state(one.path[1:], one.before, one.after) for one in patches), "\n")
            yield MergeDifference(
                tr("Play under way"), tr("as it is here"), told or tr("as in the file"), tuple(patches)
            )


def _time(campaign: AnyCampaign) -> DisplayText:
    return join(
        (tr("Session {number}", number=campaign.session), tr("Scene {number}", number=campaign.scene))
    )


def _described(
    patch: Patch, ours: Sequence[Section | Field], theirs: Sequence[Section | Field]
) -> MergeDifference | None:
    before, after = find(ours, patch.path[1:]), find(theirs, patch.path[1:])
    return MergeDifference(after.label, before.shown(), after.shown(), (patch,)) if before and after else None


def _raw_label(path: Path) -> DisplayText:
    known: dict[Path, DisplayText] = {
        ("session",): tr("Session"),
        ("scene",): tr("Scene"),
        ("colour",): tr("Colour"),
    }
    return known.get(path) or ".".join(map(str, path))


def _raw_pair(patch: Patch) -> tuple[DisplayText, DisplayText]:
    return _raw(patch.before), _raw(patch.after)


def _raw(value: Json) -> DisplayText:
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if isinstance(value, dict | list):
        return join(map(_raw, value.values() if isinstance(value, dict) else value), ", ")
    return "" if value is None else str(value)
