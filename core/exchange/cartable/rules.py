"""The rules in a file: those that its campaign or its character plays by, and those that its log names."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

import msgspec

from core.exchange.cartable.format import FileContents
from core.exchange.json_reader import child
from core.exchange.text_files import decode_text
from core.games import Games, digest_of, encoded
from core.model.definition import OWN_GAME, Definition, shown
from core.model.documents import Character, Rulebook, new_id
from core.model.log.entry import AnyEntry
from core.model.text import DisplayText, tr
from core.model.values import InvalidValue, Json, typed
from core.play.rulebooks import Holder, by_the_book, draft_of, own_rulebook
from core.storage.errors import LibraryError
from core.workspace import Workspace

TOML = ".toml"
"""The suffix of a rulebook alone."""


def rules_as_shared(workspace: Workspace, holder: Holder) -> Rulebook:
    """What a file's owner plays by, as if it were its own rulebook. By the book, that changes nothing."""
    if isinstance(holder, Character):
        # Its campaign's settings do not come with it in any other way.
        return own_rulebook(holder, draft_of(workspace, holder))
    rulebook = workspace.rulebook_of(holder)
    return own_rulebook(holder, rulebook.rules if rulebook else by_the_book(holder))


def rules_to_send(workspace: Workspace, holder: Holder) -> Rulebook | None:
    """None if it has always played by the book. Going back to the book is news, and is sent."""
    with suppress(LibraryError):
        rulebook, source = rules_as_shared(workspace, holder), workspace.rules_holder(holder) or holder
        if holder.game == OWN_GAME:
            # A game that is missing or unplayable here must not replace the one that the reader has.
            return rulebook if workspace.game_of(holder).version else None
        if (
            source.rulebook
            or rulebook.rules != by_the_book(holder)
            or workspace.library.shared_versions((rulebook.kind, rulebook.id))
        ):
            return rulebook
    return None


def versions_named(games: Games, log: Iterable[AnyEntry]) -> dict[str, Definition]:
    """By digest, in order. One that is missing or damaged is left out: its entries read by the book."""
    found = {}
    for digest in sorted({entry.rules for entry in log} & games.versions.keys()):
        if digest_of(games.versions[digest]) == digest:
            found[digest] = msgspec.json.decode(games.versions[digest], type=Definition)
    return found


def read_rules(games: Games, content: bytes) -> FileContents:
    """A refusal names the line or the key at fault."""
    from core.games.rulebook.toml_file import from_toml  # Loads the parser of formulas.

    notes: list[DisplayText] = []
    rules = from_toml(decode_text(content, notes), games)
    rulebook = Rulebook(id=new_id(), game=rules.game, name=str(shown(rules.name)), rules=rules)
    return FileContents(characters=(), rulebook=rulebook, notes=tuple(notes))


def read_definition(games: Games, data: Json, game_id: str, where: str) -> Definition:
    """Refuses rules that the game cannot play, and any unknown key: leaving it out would change them."""
    try:
        definition = typed(data, Definition)
        if definition.game != game_id:
            raise InvalidValue("based_on", tr("must be the file’s game"))
        games.under(game_id, definition)
    except InvalidValue as error:
        raise InvalidValue(".".join(filter(None, (where, error.where))), error.cause) from None
    return definition


def read_versions(games: Games, data: Json, game_id: str) -> Mapping[str, Definition]:
    """Each is checked against its digest, so that no file changes how a library's log reads."""
    if not isinstance(data, dict | None):
        raise InvalidValue("rule_versions", tr("must be a group of named fields"))
    versions = {}
    for digest, written in (data or {}).items():
        where = child("rule_versions", digest)
        versions[digest] = read_definition(games, written, game_id, where)
        if digest_of(encoded(versions[digest])) != digest:
            raise InvalidValue(where, tr("these past rules have been altered; change “rulebook” instead"))
    return versions
