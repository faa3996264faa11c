"""Erases documents of the bin for good, with what they own and what only they needed."""

import sqlite3
from collections.abc import Collection, Iterator

from core.model.changes import Key
from core.model.kinds import CHARACTER, EDITED_KINDS, KINDS, PAGE
from core.model.merge.shared_versions import ERASED, SharedVersion
from core.storage import search_index, shared_table
from core.storage.history_table import picture_in

# Entries made while it was a player's list it as one. Only its sheet, about to go, says that it is an NPC.
_KEEP_NPC_HIDDEN = """
UPDATE entries SET body = json_set(
    body,
    '$.players', json((SELECT json_group_array(value) FROM json_each(body, '$.players') WHERE value != :id)),
    '$.with_npc', json(iif(character IS :id AND NOT json_extract(body, '$.with_npc'), 'false', 'true'))
)
WHERE campaign IS NOT NULL
AND (
    SELECT iif(json_valid(body), json_extract(body, '$.npc'), 0) FROM characters
    WHERE id = :id AND deleted IS NOT NULL
)
AND iif(json_valid(body), :id IN (SELECT value FROM json_each(body, '$.players')), 0)
"""
_UNUSED_VERSIONS = """
DELETE FROM rule_versions
WHERE id NOT IN (SELECT coalesce(iif(json_valid(body), json_extract(body, '$.rules'), ''), '') FROM entries)
"""


def purge(
    connection: sqlite3.Connection,
    keys: Collection[Key],
    pictures: Collection[str],
    histories: Collection[Key],
) -> set[Key]:
    """Returns all that went. Spares those pictures and histories, which Undo may still need."""
    gone: set[Key] = set()
    for key in keys:
        # Another program may have taken it out of the bin since it was listed.
        query = f"DELETE FROM {KINDS[key[0]].table} WHERE id = ? AND deleted IS NOT NULL"
        if key[0] == CHARACTER.name:
            connection.execute(_KEEP_NPC_HIDDEN, {"id": key[1]})
        elif key[0] == PAGE.name:
            _keep_ids_of_versions(connection, key)
        if connection.execute(query, key[1:]).rowcount:
            gone |= {key, *_erase_owned(connection, key)}
    search_index.erase(connection, gone)
    used = set(pictures)
    for kind in EDITED_KINDS.values():
        query = f"SELECT document FROM history WHERE kind = ? EXCEPT SELECT id FROM {kind.table}"
        orphans = [(kind.name, orphan) for (orphan,) in connection.execute(query, (kind.name,))]
        connection.executemany(
            "DELETE FROM history WHERE kind = ? AND document = ?",
            [key for key in orphans if key not in histories or key in gone],
        )
        connection.execute(
            f"DELETE FROM shared WHERE kind = ? AND document NOT IN (SELECT id FROM {kind.table})",
            (kind.name,),
        )
        used.update(
            picture_in(body) for (body,) in connection.execute(f"SELECT CAST(body AS BLOB) FROM {kind.table}")
        )
    connection.execute(_UNUSED_VERSIONS)
    connection.execute("DELETE FROM folder_links WHERE campaign NOT IN (SELECT id FROM campaigns)")
    spare = connection.execute("SELECT id FROM pictures EXCEPT SELECT picture FROM history").fetchall()
    connection.executemany("DELETE FROM pictures WHERE id = ?", [row for row in spare if row[0] not in used])
    return gone


def _keep_ids_of_versions(connection: sqlite3.Connection, page: Key) -> None:
    """Of a diary's page. By them, another library tells whether its own edits were seen here."""
    query = "SELECT owner FROM pages WHERE id = ? AND owner IN (SELECT id FROM characters)"
    author = connection.execute(query, page[1:]).fetchone()
    if author and (ids := tuple(one.id for one in shared_table.load(connection, page) if one.skeleton)):
        row: shared_table.ByDocument = {(CHARACTER.name, author[0]): [SharedVersion(ERASED, page[1], ids)]}
        # The page may have come back since it was last erased.
        shared_table.remove(connection, row)
        shared_table.add(connection, row)


def _erase_owned(connection: sqlite3.Connection, owner: Key) -> Iterator[Key]:
    for kind in KINDS.values():
        if kind.erased_with_owner and owner[0] in kind.owners:
            # A character's rolls in a campaign belong to that campaign's log.
            earlier = "".join(f" AND +{name} IS NULL" for name in kind.owners[: kind.owners.index(owner[0])])
            test = "owner = ?" if kind.name in EDITED_KINDS else f"{owner[0]} = ?{earlier}"
            owned = connection.execute(f"SELECT id FROM {kind.table} WHERE {test}", owner[1:]).fetchall()
            connection.execute(f"DELETE FROM {kind.table} WHERE {test}", owner[1:])
            yield from ((kind.name, owned_id) for (owned_id,) in owned)
